# Moving blocks that are on the table. "The red block" is moved, and "a red block" is placed.
# A bare relation would read as the destination, so only `mover` has one, before "to" or "onto".
held: |
  20* <definite>
  6* the <tint> <noun> <that_is> <clause> => the <tint> <noun> <clause>
  1.2* <part>
  2* {it|it|it|that|that one|them} => it
  {this|this one|this block} => this
  2* {the|all the} <color> <items> => all <color> <items>
  0.6* both <color> <items> => both <color> <items>
  0.8* the <tint> <items> on the <hand> => those <hand>most <tint> <items>
  0.5* the top <small> <tint> <nouns> => <small> top <tint> <nouns>
  0.5* the <small> <color> <nouns> => <small> <color> <nouns>
  0.5* <basic> and <basic.2> => <basic> and <basic.2>
  0.8* <lost> => ?
picked: |
  10* <definite>
  5* the <tint> <noun> <that_is> <clause> => the <tint> <noun> <clause>
  4* the <tint> <noun> <clause> => the <tint> <noun> <clause>
  2.5* <sourced>
  <part>
  0.5* {this|this one|this block} => this
  0.5* <lost> => ?
sourced: |
  4* the <tint> <noun> {from the top of|from on top of|off|off the top of} <landmark> => the <tint> <noun> above <landmark>
  the <tint> <noun> from <corner> => the <tint> <noun> in <corner>
  0.7* the <tint> <noun> {from|out of} <vessel> => the <tint> <noun> inside <vessel>
  0.7* the top <noun> {from|off} the <unit> => the top <noun> of the <unit>
  0.3* the <tint> <noun> from <address> => the <tint> <noun> in <address>
mover: |
  12* <held>
  2* the <tint> <noun> <clause> => the <tint> <noun> <clause>
  0.5* {a <color> <block>|one of the <color> <blocks>} => the <color>
  0.4* any <color> <noun> => any <color> <noun>
  0.3* everything => all
goal: |
  8* {on|on|on top of|on top of|onto|above|over} <landmark> => above <landmark>
  2* {on|on top of} the <tint> <noun> <that_is> <clause> => above the <tint> <noun> <clause>
  2* {on|on top of} <basic> in <corner> => above <basic> in <corner>
  9* <spot>
  2* {in|into|inside} <vessel> => inside <vessel>
  2.5* <vague>
  0.7* {on the table|on the floor|down on the table|on the ground} => at floor
  0.3* {on|on top of} <basic> <oops> {on|on top of} <basic.2> => above <basic.2>
toward: |
  6* {onto|onto|to the top of|on to|over onto} <landmark> => above <landmark>
  onto <one> => above <one>
  2* to the <flat> {|side} of <landmark> => <flat> of <landmark>
  3* {to|into|over to} <corner> => at <corner>
  2* {to|into} the {center|middle|centre} {||of the <board>} => at center
  0.6* to <edge> => at <edge>
  1.5* to <address> => at <address>
  1.5* {into|to} <vessel> => inside <vessel>
  0.4* {to|into} {a|the} corner => at ? corner
  0.4* to the {space|square|spot} {next to|beside} <basic> => beside <basic>
  0.3* {to here|to this spot|to where I'm pointing} => at there
travel: |
  10* <steps> <any_way> => <steps> <any_way>
  3* <any_way> {by|by|} <steps> => <steps> <any_way>
  1.5* <any_way> {by|} <small> => <small> cells <any_way>
  1.2* <small> {to the|} <flat> => <small> cells <flat>
  0.6* <flat> {by|} one => 1 cells <flat>
  2* <steps> {forward|forwards|ahead} => <steps> forward
  {<steps> back|back <steps>|back by <steps>} => <steps> backward
  3* {|||a bit|a little|slightly|a touch} <shift>
  <steps> <north_south> and <steps.2> <east_west> => <steps> <north_south> <steps.2> <east_west>
  0.7* <steps> forward and <steps.2> {|to the} <hand> => <steps> forward <steps.2> <hand>
  0.8* {minus|negative} <small> <cell>s <reversed> => <small> cells <reversed>
  0.8* -<digit> <cell>s <reversed> => <digit> cells <reversed>
  0.5* <steps> <flat.x> <oops> <flat> => <steps> <flat>
  0.8* {|by} <steps> {|over} => <steps> ?
  0.3* <steps> {[unk]|<flat> or <flat.2>} => <steps> ?
  0.4* {a bit|a little|over|sideways} => ?
  0.4* {|a bit|a little} further => further
  0.3* <steps> further => <steps> further
  0.3* <steps> {the other way|in the opposite direction} => <steps> opposite
shift: |
  3* {|to the} <flat>
  <upright>
  {forward|forwards} => forward
  0.5* {backward|backwards} => backward
  0.5* {toward me|towards me|closer to me} => front
  1.2* {|further|farther} away from me => back
  0.4* {toward you|towards the robot|closer to you} => front@
  0.4* to your <hand> => <hand>@
reversed: |
  east => west
  west => east
  north => south
  south => north
  left => right
  right => left
moving: |
  12* {put|put|put|place|place|set|move|move|drop|stick|position} <held> <goal> => move <held> to <goal>
  1.2* stack <definite> {on|on top of|onto} <landmark> => move <definite> to above <landmark>
  12* <grab> <picked>{ and| and| and|, and|, then| and then|,} <set> it <goal> => move <picked> to <goal>
  0.7* {pick|lift} <basic> up and <set> it <goal> => move <basic> to <goal>
  0.6* <grab> {the|all the} <color> <nouns> and <set> them <goal> => move all <color> <nouns> to <goal>
  7* {move|move|move|bring|carry|relocate|transfer|shift|slide|take} <mover> <toward> => move <mover> to <toward>
  2.5* {move|move|transfer|take|bring} <sourced> <toward> => move <sourced> to <toward>
  9* <shove> <held> <travel> => move <held> by <travel>
  0.8* <grab> <picked> and {move|shift|slide} it <travel> => move <picked> by <travel>
  0.4* {raise|lift} <definite> {by|} <steps> => move <definite> by <steps> up
  0.2* lower <definite> {by|} <steps> => move <definite> by <steps> down
  2.5* {pick up|pick up|pick up|grab|lift|take|lift up|grasp} <definite> => move <definite> to at ?
  0.8* {pick up|grab} the <tint> <noun> <that_is> <clause> => move the <tint> <noun> <clause> to at ?
  0.5* {pick|lift} {it|that} up => move it to at ?
  0.3* pick <basic> up => move <basic> to at ?
  0.5* {put|set} {it|that|them} down => move it to at floor
  0.4* {put|set} <basic> down => move <basic> to at floor
  0.8* {put|move|place} <excepting> {into|in} <vessel> => move <excepting> to inside <vessel>
  0.6* {put|place} the <tint> <unknown_noun> {on|on top of} <basic> => move ? to above <basic>
  0.3* <grab> <definite> and {throw it away|take it off the table|get rid of it|put it away} => remove <definite>
  0.4* move <held> {somewhere else|elsewhere} => move <held> to at ?
  0.8* {move|push|set|shift} <basic> {away|aside|out of the way} => move <basic> to at anywhere
  0.4* move {away|aside} <basic> => move <basic> to at anywhere
  {clear|free|uncover|free up|clear the top of} the <color> <noun> => move all above the <color> <noun> to at floor
  0.5* {pick up|grab|lift} the <tint> <noun> {on|from|off} the {table|floor} => move the ground <tint> <noun> to at ?
  0.4* move <basic> => move <basic> to at ?
  0.1* move {it|that} => move it to at ?
moved: |
  5* <grab> <picked>. {|Now|Then|And} <set> it <goal> => move <picked> to <goal>
  2* {find|look for|see|locate} <definite>{ and|.} <set> it <goal> => move <definite> to <goal>
  {there is|there's} a <color> <noun> <clause>. <set> it <goal> => move the <color> <noun> <clause> to <goal>
  0.7* {you see|see} <definite>? <set> it <goal> => move <definite> to <goal>
  2* <definite> {goes|should go|needs to go|belongs|has to go|must be moved|should be placed} <goal> => move <definite> to <goal>
  1.5* {I want|I'd like|I need|let's have} <definite> {|moved|placed} <plain_spot> => move <definite> to <plain_spot>
  1.5* <plain_spot>, {put|place|set} <definite> => move <definite> to <plain_spot>
  0.5* <basic> <toward> => move <basic> to <toward>
  0.5* move <basic> so that it {is|sits|ends up} <plain_spot> => move <basic> to <plain_spot>
