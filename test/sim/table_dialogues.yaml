# Model-written dialogues for `stock: table`. The speaker stands in the south, so left is west.
# A piece is "x y yaw", in millimetres and degrees, and then the height of its underside if not 0.
# After each line, every piece lies as before, except for what the line has under
#   then: where the pieces must be once the robot is done; placement.py has the relations.
#         If it reads a plan back, the answer is "Yes." only if that plan would put them there.
# A line without `then` must send no goal, and may have
#   asks: the category of the question that must come, or
#   proposes: as `then`, for a plan that must be read back. The next line answers it.

tables:
  - &mixed
    white bowl: 160 130 0
    red 1: -190 -60 26
    red 2: 200 -100 -17
    blue: -30 20 -34
    yellow: 70 -200 14
    green: -180 150 40
    black: -180 150 20 50
    pink: -110 -190 -11
    cyan: -40 200 9
    orange prism: 80 -50 23
  - &stacks
    blue bowl: -160 -130 0
    grey: 150 140 -28
    white: 150 140 -20 50
    brown: 150 140 -35 100
    purple: -20 170 33
    magenta: -20 170 12 50
    green 1: -190 90 -41
    green 2: 40 10 18
    yellow: 190 -70 37
    grey prism: 30 -170 -62
  - &crowded
    brown bowl: 0 170 0
    pink: 10 160 15 5
    white: -120 -20 8
    black: -66 -12 8
    wood: 130 30 -44
    cyan 1: -200 -160 30
    cyan 2: 190 -150 -25
    purple: 20 -130 41
    red prism: -190 140 100

dialogues:
  one block onto another:
    start: *mixed
    steps:
      - {say: Put the pink block on the blue one., then: {pink: on blue}}

  a block that is there already:
    start: *mixed
    steps:
      - {say: "Can you put a yellow block on the light blue one?", then: {yellow: on cyan}}

  a tower with a roof:
    start: *mixed
    steps:
      - {say: Stack the yellow cube on the pink cube., then: {yellow: on pink}}
      - {say: Now put the orange prism on top of it., then: {orange prism: on yellow}}

  the tallest stack:
    start: *stacks
    steps:
      - {say: Place the gray pyramid on top of the tallest stack., then: {grey prism: on brown}}

  two moves in one breath:
    start: *crowded
    steps:
      - say: Put the purple block on the wooden one and then the white block on the purple one.
        then: {purple: on wood, white: on purple}

  next to:
    start: *mixed
    steps:
      - {say: Move the cyan block next to the yellow one., then: {cyan: beside yellow}}

  to the left and in front:
    start: *stacks
    steps:
      - say: Put the prism to the left of the yellow block.
        then: {grey prism: left yellow}
      - say: Set the brown one down in front of the purple block.
        then: {brown: front purple}

  into the bowl:
    start: *mixed
    steps:
      - {say: Pick up the blue block and put it in the bowl., then: {blue: in white bowl}}

  the prism into the bowl:
    start: *stacks
    steps:
      - {say: "Drop the prism into the blue bowl, please.", then: {grey prism: in blue bowl}}

  out of the bowl:
    start: *crowded
    steps:
      - say: Take the pink block out of the bowl and put it on the purple block.
        then: {pink: on purple}

  a swap:
    start: *mixed
    steps:
      - say: Swap the pink block and the yellow block.
        then: {pink: at yellow, yellow: at pink}

  a covered block:
    start: *mixed
    steps:
      - {say: Put the green block on the blue block., then: {green: on blue, black: aside}}

  off the table:
    start: *crowded
    steps:
      - {say: Take the black block off the table., then: {black: "off"}}

  which block to move:
    start: *mixed
    steps:
      - {say: Put the red block in the bowl., asks: which_block}
      - {say: The one on the left., then: {red 1: in white bowl}}

  which block to build on:
    start: *stacks
    steps:
      - {say: Move the yellow block onto the green block., asks: which_block}
      - {say: The right one., then: {yellow: on green 2}}

  a read-back that is confirmed:
    start: *crowded
    settings: {confirm: always}
    steps:
      - {say: Put the red prism on the white block., proposes: {red prism: on white}}
      - {say: "Yes, go ahead.", then: {red prism: on white}}

  a read-back that is refused:
    start: *stacks
    settings: {confirm: always}
    steps:
      - {say: Put the magenta block on the yellow block., proposes: {magenta: on yellow}}
      - {say: "No."}
      - {say: Put the yellow block on the magenta block., then: {yellow: on magenta}}

  undo:
    start: *stacks
    steps:
      - {say: Put the brown block in the bowl., then: {brown: in blue bowl}}
      - {say: Undo that., then: {brown: at brown}}

  a correction:
    start: *crowded
    steps:
      - {say: Put the left cyan block on the purple block., then: {cyan 1: on purple}}
      - {say: "No, I meant the other one.", then: {cyan 1: at cyan 1, cyan 2: on purple}}

  noisy perception:
    start: *mixed
    settings: {noise: 0.001, dropout: 0.1}
    steps:
      - {say: Put the black block on the rightmost red block., then: {black: on red 2}}

with a plank:
  a bridge:
    start:
      red: -50 -40 10
      blue: 50 -20 10
      yellow cuboid: -60 140 -25
      green: 190 -150 30
    steps:
      - say: Make a bridge with the plank, from the red block to the blue one.
        then: {yellow cuboid: across red and blue}

  a turn:
    start:
      yellow cuboid: -20 0 15
      green: 190 -150 30
    steps:
      - say: Rotate the plank by 45 degrees clockwise.
        then: {yellow cuboid: turned -45}

  a touching row:
    start:
      red: -100 -40 0
      blue: 120 120 35
      green: 190 -150 -20
    steps:
      # The parser overlooks the red block in this, so the person says it another way.
      - say: Push the blue and the green block up against the red one, in a line with no gaps.
      - say: No. Put the blue block against the red one, and the green one against the blue one.
        then: {blue: touching red, green: touching blue}
