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
  0.7* <misheard>
steps: |
  6* {one|one|1|a} <cell> => 1 cells
  14* <small> <cell>s => <small> cells
  <n> <cell>s => <n> cells
  <misheard> <cell>s => <misheard> cells
  0.2* won <cell> => 1 cells
  0.4* a couple of <cell>s => 2 cells
  0.4* <small.x>{,|} {no|sorry|I mean|no wait}{,|} <small> <cell>s => <small> cells
  4* <measure>
  0.4* half a {cell|square|space|step} => 0 point 5 cells
  0.2* {one and a half <cell>s|a <cell> and a half} => 1 point 5 cells
  0.3* <small> and a half <cell>s => <small> point 5 cells
cell: |
  {cell|cell|space|space|square|square|square|step|block|spot|place|position|tile}
color: |
  3* blue => blue
  3* red => red
  3* green => green
  3* yellow => yellow
  2* orange => orange
  2* purple => purple
  2* white => white
  2* grey => grey
  black => black
  brown => brown
  pink => pink
  cyan => cyan
  magenta => magenta
odd_color: |
  {chartreuse|taupe|ochre|transparent|striped|indigo|vermilion|khaki|burgundy|peach|coral|bronze|copper|olive|rainbow|puce|sepia|mustard|amber|plum|salmon|periwinkle|spotted}
hue: |
  40* <color>
  <color.x> <oops> <color> => <color>
  0.4* <color>{-coloured|-colored| colored}
paint: |
  88* <hue>
  11* => ?
  1.2* <odd_color> => ?
  0.8* [unk] => ?
  <color> or <color.2> => ?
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
  0.3* {from|from the} west to east => east
  0.3* from left to right => right
  1.6* {away from me|further away from me|farther from me|to the back|towards the back} => back
  1.6* {forward|forward|forwards} => forward
  0.8* {backward|backwards} => backward
  0.6* to {your|the robot's} <hand> => <hand>@
  0.4* {toward you|towards you|towards the robot|toward yourself} => front@
  0.3* away from {you|the robot|yourself} => back@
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
  14* block
  {piece|piece|piece|object|item}
blocks: |
  14* blocks
  {pieces|pieces|pieces|objects|items}
item: |
  9* <block> =>
  3* one =>
  0.2* {thing|shape} =>
  7* <solid>
items: |
  8* <blocks> =>
  3* ones =>
  0.2* things =>
  3* <solid>s
tower: |
  {tower|tower|stack|stack|column|column|pillar|pile}
row: |
  {row|row|line}
board: |
  {board|grid|table|field|area|table|table|build area|workspace}
some: |
  {some|a few|several|a bunch of|a handful of|a number of|lots of|a lot of}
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
  4* {knock down|lose|scrap|clear away|erase|demolish|take down|tear down}
  1.5* {knock off|smash|ditch|eliminate|discard|throw away|pull out|wipe out}
misheard: |
  2* {to|too} => 2
  2* {for|for|fore} => 4
  0.5* {tree|free} => 3
  0.5* ate => 8
no_count: |
  <small> or <small.2> =>
  {two and a half|one and a half|2.5|1.5|3.7|three point five|four and a half|0.5|two and a quarter} =>
  {minus|negative} <small> =>
  0.4* -<digit> =>
  [unk] =>
metric: |
  5* {centimeters|centimetres|cm} => cm
  2* {millimeters|millimetres|mm} => mm
  2* inches => inches
  0.4* {meters|metres} => meters
measure: |
  8* <n> <metric> => <n> <metric>
  2* {fifteen|15} <metric> => 15 <metric>
  {twenty|20} <metric> => 20 <metric>
  {thirty|30} <metric> => 30 <metric>
  {fifty|50} <metric> => 50 <metric>
  <small> and a half <metric> => <small> point 5 <metric>
  <digit>.<digit.2> <metric> => <digit> point <digit.2> <metric>
  0.6* <small> point five <metric> => <small> point 5 <metric>
  0.6* {an|one} inch => 1 inches
  0.6* {a|one} {centimeter|centimetre} => 1 cm
  0.4* half an inch => 0 point 5 inches
  0.3* half a {meter|metre} => 0 point 5 meters
  0.2* a quarter of an inch => 0 point 25 inches
digit: |
  1 => 1
  2 => 2
  3 => 3
  4 => 4
  5 => 5
  7 => 7
times: |
  3* {twice|two times} => 2
  0.2* thrice => 3
  4* <small> times => <small>
  <n> times => <n>
oops: |
  3* , {no|sorry|I mean|no wait|or rather|actually|oops|no, sorry|er, I mean|I meant},
  2* {,||| uh} {no|sorry|I mean|no wait|no sorry|or rather|wait no|oops I mean}
solid: |
  12* cube => cube
  5* prism => prism
  2* pyramid => pyramid
  2* cylinder => cylinder
  cone => cone
  ball => ball
  2* plank => plank
holder: |
  4* bowl => bowl
  cup => cup
  2* tray => tray
noun: |
  5* <block> =>
  2* <solid>
nouns: |
  7* <blocks> =>
  2* <solid>s
shove: |
  {move|move|move|move|move|shift|slide|push|nudge|drag|scoot|bump|pull}
grab: |
  6* {pick up|pick up|take|grab}
  2* {lift|lift up|get|pick|fetch|take hold of|grasp}
set: |
  8* {put|place}
  3* {set|drop|stick|position|lay|pop|leave|move|set down|rest|sit}
