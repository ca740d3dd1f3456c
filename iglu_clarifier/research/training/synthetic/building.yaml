# Building at a table: contact, spans, turns, sequences of colours, and whole structures.
ability: |
  {turn|rotate} => turn
  sort => sort
  {stack|line up} => gather
  swap => swap
  copy => copy
  {take apart|dismantle} => dismantle
  {juggle|glue|throw|weigh|paint stripes on} => ?
degrees: |
  4* {90|ninety} degrees => 90 degrees
  3* {45|forty-five} degrees => 45 degrees
  {180 degrees|half a turn} => 180 degrees
  2* a quarter turn => 90 degrees
  {30|thirty} degrees => 30 degrees
  {60|sixty} degrees => 60 degrees
  {15|fifteen} degrees => 15 degrees
  {10|ten} degrees => 10 degrees
sense: |
  3* =>
  2* {clockwise|clockwise|to the right} => clockwise
  2* {anticlockwise|counterclockwise|counter-clockwise|to the left} => anticlockwise
turned: |
  4* the <tint> plank => the <tint> plank
  4* <basic>
  2* {it|that} => it
  the <tint> <row> => the <tint> line
spacing: |
  3* {touching|touching each other|with no gaps|packed tight|pushed together|flush} => tight
  2* {with gaps|spaced out|not touching|with some space between them} => spaced
  2* {<small> cm apart|with <small> cm between them|with gaps of <small> centimetres} => gaps <small> cm
colors_in_turn: |
  4* <color>{,| and|, then} <color.2> => <color> then <color.2>
  3* <color>, <color.2>{,| and|, then} <color.3> => <color> then <color.2> then <color.3>
listed: |
  <color>{,|} <color.2>{,|} <color.3>{,| and} <color.4> => 4 <color> then <color.2> then <color.3> then <color.4>
  <color>{,|} <color.2>{,|} <color.3>{,|} <color.4>{,| and} <color.5> => 5 <color> then <color.2> then <color.3> then <color.4> then <color.5>
  <color>, <color.2>, <color.3>, <color.4>, <color.5>{,| and} <color.6> => 6 <color> then <color.2> then <color.3> then <color.4> then <color.5> then <color.6>
  0.4* <color>, <color.2>, <color.3>, <color.4>, <color.5>, <color.6> and <color.7> => 7 <color> then <color.2> then <color.3> then <color.4> then <color.5> then <color.6> then <color.7>
supports: |
  3* <basic> and <basic.2> => <basic> and <basic.2>
  2* the two <tint> <tower>s => 2 <tint> column
  2* the two <color> <items> => 2 <color> <items>
  both <tower>s => 2 column
contact: |
  4* {against|right up against|flush with|flush against|so that it touches} <basic> => against <basic>
  3* {against|flush with|tight against} the <hand> {side|face} of <basic> => against <hand> of <basic>
  {to the|} <hand> of <basic>, {touching it|with no gap|so they touch} => against <hand> of <basic>
  {to the|} <hand> of <basic>, {leaving|with} a {<small> cm gap|gap of <small> cm} => against <small> cm <hand> of <basic>
  2* on the <hand> end of the <tint> plank => at <hand>most above the <tint> plank
  0.5* on the middle of the <tint> plank => at middle above the <tint> plank
  0.7* in {an empty|a free|the emptiest} corner => at free corner
structure: |
  4* the <tint> <tower> => the <tint> column
  the <height> <tower> => the <height> column
  2* the <tint> <row> => the <tint> line
  the <tint> wall => the <tint> group
  {it|that} => it
property: |
  4* {colour|color} => color
  shape => shape
  size => size
building: |
  4* {put|move|push|slide|place} <basic> <contact> => move <basic> to <contact>
  2* {put|place|add} a <color> <noun> <contact> => place 1 <color> <noun> <contact>
  3* {lay|put|place|rest} the <tint> plank {across|across|over|spanning|across the top of} <supports> => move the <tint> plank to bridging <supports>
  0.7* {put|place} a <color> <noun> {across|half on each of|straddling} <supports> => place 1 <color> <noun> bridging <supports>
  {build|make} a <paint> bridge <small> {|<blocks>} {high|tall} <open_site> => place bridge <small> <paint> <open_site>
  {build|make} a <paint> bridge <open_site> => place bridge ? <paint> <open_site>
  0.7* {build|make} a <paint> {staggered|brick} wall <n> {wide|long} and <small> {high|tall} <open_site> => place staggered <n> by <small> <paint> <open_site>
  2* <lay> a <row> of <n> <color> <blocks> <plain_spot>{,|} <spacing> => place <spacing> row <n> <color> <plain_spot>
  1.5* line up <crowd> <site>{,|} <spacing> => gather <crowd> <spacing> row <site>
  0.7* push <crowd> together => gather <crowd> tight row
  2* <lay> a <row> of <n> {|<blocks>} <plain_spot>, alternating <colors_in_turn> => place row <n> <colors_in_turn> <plain_spot>
  2* <build> a <tower> of <n> {|<blocks>} <plain_spot>, {alternating|going} <colors_in_turn> => place tower <n> <colors_in_turn> <plain_spot>
  2* {stack|<build> a <tower> of} <listed> <plain_spot> => place tower <listed> <plain_spot>
  1.5* {line up|<lay> a <row> of} <listed> <plain_spot> => place row <listed> <plain_spot>
  0.7* <lay> a <square> {checkerboard|chessboard} of <color> and <color.2> <plain_spot> => place <square> <color> then <color.2> <plain_spot>
  0.6* <build> a <oblong> wall <plain_spot> {with|in} {layers of|alternating layers of} <colors_in_turn> => place wall <oblong> <colors_in_turn> layered <plain_spot>
  0.6* stack the <color>, the <color.2>, the <color.3>, the <color.4> and the <color.5> {one|<block>} => gather the <color> and the <color.2> and the <color.3> and the <color.4> and the <color.5> tower
  4* {turn|rotate|spin|twist} <turned> {|by} <degrees> <sense> => turn <turned> by <degrees> <sense>
  {turn|rotate} <turned> {||a bit} => turn <turned> by ?
  {turn|point|aim} <turned> {toward|towards|so it points at} <basic.2> => turn <turned> toward <basic.2>
  {turn|make|rotate} <turned> {parallel to|in line with} <basic.2> => turn <turned> parallel <basic.2>
  0.7* {turn|rotate} <turned> {at right angles|perpendicular} to <basic.2> => turn <turned> crosswise <basic.2>
  {straighten|square up|straighten out} <turned> => turn <turned> straight
  0.6* stand the <tint> plank {up|on end|upright} => turn the <tint> plank upright
  2* {sort|group|separate|organise} {the <blocks>|everything|all the <blocks>} by <property> => sort all by <property>
  0.7* sort {the <blocks>|everything} into <tower>s by <property> => sort all by <property> tower
  0.7* sort {the <blocks>|everything} into the bowls {|by colour} => sort all by color inside all bowl
  0.8* stack <crowd>{,|} {biggest|largest} {first|at the bottom} => gather <crowd> tower sorted largest
  0.6* line up <crowd> from {smallest to biggest|small to large} => gather <crowd> row sorted smallest
  2.5* {dismantle|take apart|unstack|break up|disassemble} <structure> => dismantle <structure>
  {reverse|invert|reverse the order of} <structure> => invert <structure>
  1.5* make the <tint> <tower> {|exactly} <n> {<blocks>|} {high|tall} => resize the <tint> column to <n>
  0.7* {double|double the size of} <structure> => resize <structure> to double
  0.7* {halve <structure>|cut <structure> down by half} => resize <structure> to half
  make the <color> <tower> {as tall as|the same height as|level with} the <color.2> {one|<tower>} => resize the <color> column to level the <color.2> column
  0.7* continue the pattern of <structure> {for|by} <small> {more|<blocks>} => extend <structure> by <small>
  {fill|fill in|plug} the {gap|hole|holes} in the <color> {<row>|wall} => fill all <color>
  1.5* {put|move} <basic> back {where it was|to where it was before|in its old place} => restore <basic>
  2* {pass|hand|give|bring} me <basic> => move <basic> to at speaker
  0.5* <remove> half {|of} the <color> <items> => remove half <color> <items>
  0.5* {move|shift} the {cluster|clump} of <blocks> <steps> <flat> => move the cluster by <steps> <flat>
open_site: |
  2* => at ?
  2* <plain_spot>
