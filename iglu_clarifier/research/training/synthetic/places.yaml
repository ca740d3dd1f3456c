# Where blocks go.
corner: |
  6* the <diagonal>{|||ern} corner {|||of the <board>} => <diagonal> corner
  4* the {back|far|far|rear|top|upper|furthest} <hand>{|||-hand} corner {||||of the <board>} => back <hand> corner
  3* the {front|near|bottom|lower|closest|nearest} <hand>{|||-hand} corner {||||of the <board>} => front <hand> corner
  0.3* the <hand> {back|far|rear} corner => back <hand> corner
  0.3* the corner {nearest|closest to} me on the <hand> => front <hand> corner
  0.2* the <hand> corner {nearest|closest to} {you|the robot} => front@ <hand>@ corner
edge: |
  4* the <compass>{|ern} {edge|edge|border|boundary|side of the <board>} => <compass> edge
  the <hand> {edge|border|side of the <board>} => <hand> edge
  0.4* the {back|far} edge => back edge
  0.4* the {front|near} edge => front edge
area: |
  8* {in|in|at} the {|||very|exact} {center|centre|middle} {||of the <board>} => center
  0.5* {dead center|on the center square|right in the middle|on the middle cell} => center
  9* {in|in|in|at|on} <corner>
  1.2* {in|at|on} {each corner|every corner|all four corners|the four corners|all the corners} => corners
  1.2* {in a|in the|in one|in some|at a} corner => ? corner
  0.2* in the <compass>{|ern} corner => <compass> corner
  1.5* {on|at|along|against} <edge>
  0.3* {on|at|along} {the|an} edge => ? edge
  {in|at} the {middle|center|midpoint} of the <compass>{|ern} {edge|border} => <compass> midpoint
  0.2* halfway along the <flat> edge => <flat> midpoint
  0.4* {on the ground|on the floor|on the table} => floor
  2.5* {at|on|in} <address>
  0.7* {in|on} the <flat> half {|of the <board>} => <flat> half
above: |
  {on|on|on|on top of|on top of|on top of|above|onto|atop|over|directly above|right on top of} => up
side: |
  7* {to the|to the|just|directly|immediately to the|directly to the|} <compass> of => <compass>
  2* {on|against|at} the <compass>{|ern} {side|side|face} of => <compass>
  5* {to the|to the|on the|just to the|directly to the} <hand> {||side} of => <hand>
  0.7* left of => left
  0.3* right of => right
  1.5* {|||directly|just|right} in front of => front
  1.5* {behind|behind|behind|just behind|right behind|in back of|at the back of} => back
  {|to the|diagonally} <diagonal> of => <diagonal>
below: |
  {under|below|beneath|underneath|directly under|right below}
beside: |
  {next to|next to|next to|beside|beside|adjacent to|by|alongside|right next to|near|touching}
gap: |
  3* {a one-block gap|a gap of one|one empty space|one gap|a one cell gap|one free square} => 2 cells
  {a two-block gap|a gap of two|two empty spaces|2 empty cells} => 3 cells
  0.4* {a gap of three|three empty spaces} => 4 cells
sides: |
  3* {|to the} <compass> and <compass.2> of => <compass> and <compass.2>
  on the <compass> and <compass.2> sides of => <compass> and <compass.2>
  2* {to the left and right of|left and right of|on both sides of} => left and right
  0.7* above and below => up and down
  0.7* in front of and behind => front and back
  0.7* north, south, east and west of => north and south and east and west
relative: |
  30* <above> <anchor> => above <anchor>
  20* <side> <anchor> => <side> of <anchor>
  2.5* <below> <anchor> => below <anchor>
  4* <beside> <anchor> => beside <anchor>
  <beside> <basic>{,|} {on its|on the} <flat> {side|side|} => <flat> of <basic>
  3* <small> <cell>s {|to the} <flat> of <one> => <small> cells <flat> of <one>
  0.6* {one|1} <cell> {|to the} <flat> of <one> => <flat> of <one>
  0.6* <small> <cell>s above <one> => <small> cells up of <one>
  0.3* <small> <cell>s behind <basic> => <small> cells back of <basic>
  0.3* <small> <cell>s in front of <basic> => <small> cells front of <basic>
  0.5* <steps> <north_south> and <steps.2> <east_west> of <basic> => <steps> <north_south> <steps.2> <east_west> of <basic>
  <side> <basic>, {leaving|with} <gap> {|between them|in between} => <gap> <side> of <basic>
  0.5* diagonally {up and to the|above and to the} <flat> of <basic> => <flat> up of <basic>
  2* <sides> <anchor> => <sides> of <anchor>
  2* {between|between|in between|in the gap between} <pair> => between <pair>
  0.4* {halfway|midway|in the middle} between <pair> => at middle between <pair>
  0.6* on the {ground|floor} <side> <plain_one> => at ground <side> of <plain_one>
  {|just|directly|to the} <compass> of the {center|middle|centre} => <compass> of center
  0.6* <small> <cell>s <flat> of the {center|middle|centre} => <small> cells <flat> of center
  0.3* <steps> <compass> of <corner> => <steps> <compass> of <corner>
  4* {in|in|inside} <vessel> => inside <vessel>
  0.7* on the <tint> plate => above the <tint> plate
  0.7* <side> <vessel> => <side> of <vessel>
  1.2* <measure> {|to the} <flat> of <plain_one> => <measure> <flat> of <plain_one>
  0.7* <small> <cell>s {away from|from} <plain_one> => <small> cells ? of <plain_one>
  0.6* {diagonal to|diagonally from|diagonally next to|kitty-corner to|on a diagonal from} <plain_one> => diagonal <plain_one>
  0.8* {|to the} <flat> or <flat.2> of <plain_one> => beside <plain_one>
  0.3* {in front of or behind|on one side of} <plain_one> => beside <plain_one>
  0.7* {to|on} your <hand> of <basic> => <hand>@ of <basic>
  0.6* {at|on} {the|one} end of the <tint> <row> => beyond the <tint> line
  0.5* at the <flat> end of the <tint> <row> => <flat> of the <tint> line
  0.3* <misheard> <cell>s <flat> of <basic> => <misheard> cells <flat> of <basic>
spot: |
  3* <relative>
  <area> => at <area>
vague: |
  5* {over there|there|there|here|here|over here|right there|right here|on this spot|in that spot|where I'm pointing|in this square} => at there
  2.5* {somewhere|anywhere|wherever you like|anywhere you want|wherever|anywhere on the <board>|wherever there's room|in any free spot} => at anywhere
  on the {board|grid|table} => at floor
  {[unk]|in the [unk]|in the usual place|where it belongs|in the right place} => at ?
  0.7* <area> or <area.2> => at ?
  0.5* on <basic> or <area> => at ?
where: |
  90* <spot>
  8* => at ?
  9* <vague>
# After a first step.
there: |
  6* {on top of|on|above} {it|that|that one|them|those} => above it
  3* {on top|on top|on the top} => above it
  3* <side> {it|that|that one|them} => <side> of it
  {on|to} its <flat> {side|} => <flat> of it
  0.6* <beside> {it|that} => beside it
  0.4* <below> it => below it
  0.5* <side> the same <block> => <side> of same
  0.5* on top of the last {one|<block>} => above last
  0.3* on top of the first {one|<block>} => above first
  0.5* on {|top of} each new <tint> <block> => above each new <tint>
heading: |
  8* {going|heading|running|extending|pointing|stretching|that goes|that runs} <way> => going <way>
  1.5* {running|going|oriented} <axis> => along <axis>
  0.7* along the <axis> axis => along <axis>
start: |
  3* {starting|beginning} {at|in|from} <corner> => at <corner>
  2* {starting at|starting from|starting in|from} the {center|middle|centre} => at center
  from <corner> => at <corner>
  starting <side> <basic> => <side> of <basic>
letter: |
  A => A
  B => B
  C => C
  D => D
  E => E
  F => F
  G => G
  H => H
  0.6* I => I
  J => J
  K => K
rung: |
  {one|1} => 1
  6* <n>
signed: |
  4* <rung>
  {zero|0} => 0
  1.5* {minus|negative} <small> => minus <small>
  3* -<digit> => minus <digit>
  2* <digit>
row_number: |
  6* <digit>
  6 => 6
  8 => 8
  9 => 9
  10 => 10
  11 => 11
named_cell: |
  <letter><row_number> => cell <letter> <row_number>
span_end: |
  6* {||||cell|square} <named_cell> => <named_cell>
  <corner>
  0.4* the {middle|center} => center
address: |
  3* {|cell|square} <named_cell> => <named_cell>
  2* {cell|square|position} <letter> <rung> => cell <letter> <rung>
  0.5* column <letter>{,|} row <rung> => cell <letter> <rung>
  0.3* row <rung>{,|} column <letter> => cell <letter> <rung>
  x {|equals|=} <signed>{,| and|} y {|equals} <signed.2> => spot <signed> <signed.2>
  {position|coordinates|point} <signed>{,|,| comma} <signed.2> => spot <signed> <signed.2>
  2* (<signed>, <signed.2>) => spot <signed> <signed.2>
  0.6* y {|=} <signed.2>{,| and} x {|=} <signed> => spot <signed> <signed.2>
  0.4* the origin => center
vessel: |
  4* the <holder> => the <holder>
  4* the <color> <holder> => the <color> <holder>
  the <hand> <holder> => the <hand>most <holder>
  0.5* the <holder> on the <hand> => the <hand>most <holder>
  0.5* the {nearest|closest} <holder> => the nearest <holder>
  0.5* the <bulk> <holder> => the <bulk> <holder>
  0.3* the other <holder> => the other <holder>
