# Numbers, colours, directions, nouns and verbs. grammar.py explains the notation.
n: |
  8* {two|two|2} => 2
  10* {three|three|3} => 3
  6* {four|four|4} => 4
  5* {five|five|5} => 5
  2* {six|six|6} => 6
  1.5* {seven|seven|7} => 7
  1* {eight|eight|8} => 8
  1* {nine|nine|9} => 9
  1* {ten|ten|10} => 10
  0.7* {eleven|eleven|11} => 11
  0.4* {twelve|twelve|12} => 12
small: |
  4* {two|2} => 2
  5* {three|3} => 3
  3* {four|4} => 4
  2* {five|5} => 5
  0.5* {six|6} => 6
big: |
  {thirteen|13} => 13
  {fourteen|14} => 14
  {fifteen|15} => 15
  {sixteen|16} => 16
  {eighteen|18} => 18
  {twenty|20} => 20
  {twenty-five|25} => 25
  {thirty|30} => 30
  {forty|40} => 40
  {fifty|50} => 50
  {ninety-nine|99} => 99
  {a hundred|one hundred|100} => 100
  {two hundred|200} => 200
  {five hundred|500} => 500
  {a thousand|one thousand|1000} => 1000
  {ten thousand|10000} => 10000
  {a million|one million|1000000} => 1000000
  {a billion|1000000000} => 1000000000
  {zero|0} => 0
  {a dozen|12} => 12
  {half a dozen|6} => 6
diagonal: |
  {northeast|northeast|north-east|north east} => northeast
  {northwest|northwest|north-west|north west} => northwest
  {southeast|southeast|south-east|south east} => southeast
  {southwest|southwest|south-west|south west} => southwest
count: |
  30* <n>
  1.5* <big>
  0.7* <n.x>, {no|sorry|I mean|no wait|make that}, <n> => <n>
steps: |
  {one|1|a} <cell> => 1 cells
  3* <small> <cell>s => <small> cells
cell: |
  {cell|space|square|step|block|spot|place|position|tile}
color: |
  blue => blue
  red => red
  green => green
  yellow => yellow
  orange => orange
  {purple|purple|purple|purple|violet} => purple
odd_color: |
  {white|black|pink|brown|grey|gray|silver|gold|turquoise|beige|teal|cyan|magenta|transparent}
hue: |
  40* <color>
  <color.x>, {no|sorry|I mean|no wait|or rather|actually}, <color> => <color>
  0.4* <color>{-coloured|-colored| colored}
paint: |
  88* <hue>
  14* => ?
  2* <odd_color> => ?
  0.3* {colourful|nice|new|coloured} => ?
compass: |
  north => north
  south => south
  east => east
  west => west
north_south: |
  north => north
  south => south
east_west: |
  east => east
  west => west
hand: |
  left => left
  right => right
flat: |
  2* <compass>
  <hand>
way: |
  5* {|to the|towards the|toward the} <compass>
  <compass>{ward|wards}
  3* {|to the|to my|towards the} <hand>
  0.6* {|to the|towards the} <diagonal>
  0.6* {toward me|towards me|to the front|towards the front} => front
  0.6* {away from me|to the back|towards the back|back|backwards} => back
  0.3* {from|from the} west to east => east
  0.3* from left to right => right
upright: |
  2* {up|upward|upwards|straight up} => up
  {down|downward|downwards} => down
any_way: |
  6* <way>
  <upright>
axis: |
  {east to west|east-west|west-east|east and west} => east
  {north to south|north-south|south-north|north and south} => north
block: |
  12* block
  3* {cube|brick}
  {box|piece}
blocks: |
  12* blocks
  3* {cubes|bricks}
  {boxes|pieces}
item: |
  4* <block>
  one
items: |
  4* <blocks>
  ones
tower: |
  {tower|tower|stack|stack|column|column|pillar|pile}
row: |
  {row|row|line}
board: |
  {board|grid|table|field|area|map|floor|build area|workspace}
some: |
  {some|a few|several|a bunch of|a handful of|a number of|lots of|some more|a lot of}
put: |
  10* {put|place}
  3* {add|set|build}
  3* {drop|lay|pop|stick|plop|position|put down|set down|lay down|plonk|throw|insert|attach}
build: |
  6* {build|build|make|put|place}
  3* {add|create|erect|construct|put up|set up|build me|make me|form|assemble|raise}
lay: |
  3* {build|make|put|place|lay}
  {add|create|lay out|lay down|run|draw|form|set|construct|make me}
remove: |
  8* remove
  8* {break|destroy|delete|take away|get rid of|take off|take out}
  4* {knock down|pick up|clear|lose|scrap|clear away|erase|demolish|take down|tear down}
  1.5* {knock off|smash|ditch|eliminate|discard|throw away|pull out|lift off|dismantle|wipe out}
move: |
  {move|move|move|move|shift|slide|push|nudge|drag|scoot}
