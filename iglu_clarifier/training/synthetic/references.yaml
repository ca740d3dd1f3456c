# Which blocks. "Plain" selections have no relation, so anything may follow them.
tint: |
  5* <hue>
  =>
rank: |
  5* {top|top|topmost|highest|uppermost|upper|top-most|very top|higher} => top
  3* {bottom|bottom|lowest|bottommost|lower|base} => bottom
  5* <compass>{ern|ernmost|most|-most|} => <compass>ern
  0.5* {most|far|furthest} <compass>{ern|} => <compass>ern
  4* {<hand>|<hand>most|<hand>most|<hand>-hand|far <hand>|<hand>-most} => <hand>most
  0.7* <diagonal>{ern|ernmost|} => <diagonal>ern
  {nearest|closest|front|frontmost|nearer|closer} => nearest
  {farthest|furthest|back|rear|most distant|farther} => farthest
  1.5* {middle|middle|center|central|centre} => middle
  0.4* {outer|outermost|outside} => outer
  0.3* {inner|innermost} => inner
  0.4* end => end
  0.2* {cornermost|corner-most} => cornermost
rank_after: |
  2* {on top|at the top|at the very top|that is highest|highest up} => top
  {at the bottom|on the bottom|that is lowest} => bottom
  3* {on the|to the|on the far|furthest to the|farthest to the|on my} <hand> => <hand>most
  3* {in the|to the|furthest|farthest|farthest to the|that is furthest} <compass> => <compass>ern
  {closest to me|nearest to me|nearest me|at the front|in front} => nearest
  {farthest from me|furthest away|at the back|in the back} => farthest
  {in the middle|in the middle|that's in the middle} => middle
  0.3* {at the end|on the end} => end
ordinal: |
  4* {second|second|2nd} => second
  3* {third|third|3rd} => third
  {fourth|4th} => fourth
  0.6* {fifth|5th} => fifth
origin: |
  2* top => top
  2* {bottom|ground} => bottom
  2* <hand> => <hand>most
  2* <compass> => <compass>ern
state: |
  3* {floating|floating|hovering|hanging|unsupported} => floating
  {exposed|uncovered} => exposed
  {lone|isolated|solitary|lonely} => alone
  {new|newly placed} => new
  0.5* {old|original} => old
  0.5* {ground-level|ground level} => ground
  0.3* covered => not exposed
state_after: |
  3* {on the ground|on the floor|touching the ground|at ground level} => ground
  {not on the ground|not touching the ground|off the ground} => not ground
  {in the air|floating in the air|in mid-air} => floating
  {with nothing on top|with nothing above} => exposed
  0.6* {standing alone|sitting alone} => alone
  0.6* {you just placed|you just added|that you just put down} => new
height: |
  3* {tallest|taller|tall|highest} => tallest
  2* {shortest|shorter|short} => shortest
bulk: |
  {largest|biggest|bigger|big|larger} => largest
  {smallest|smaller|small|little} => smallest
length: |
  {longest|longer|long} => largest
  {shortest|shorter|short} => smallest
group: |
  {structure|structure|group|shape|cluster|construction}
unit: |
  6* <tint> <tower> => <tint> column
  2* <tower> of <color> <blocks> => <color> column
  3* <height> <tint> <tower> => <height> <tint> column
  2* <compass>{ern|ernmost} <tint> <tower> => <compass>ern <tint> column
  <hand>{|most} <tint> <tower> => <hand>most <tint> column
  <tint> <tower> on the <hand> => <hand>most <tint> column
  0.5* middle <tint> <tower> => middle <tint> column
  0.4* <ordinal> tallest <tower> => <ordinal> tallest column
  0.4* <ordinal> <tower> from the <hand> => <ordinal> <hand>most column
  0.5* <bulk> <tint> <tower> => <bulk> <tint> column
  0.7* <tower> of <small> <tint> <blocks> => <tint> column sized <small>
  0.4* <small>{-block|-high| block tall} <tint> <tower> => <tint> column sized <small>
  2* <tint> <row> => <tint> line
  <row> of <color> <blocks> => <color> line
  <rank> <tint> <row> => <rank> <tint> line
  0.4* <length> <tint> <row> => <length> <tint> line
  0.5* <row> of <small> <tint> <blocks> => <tint> line sized <small>
  1.5* <tint> <group> => <tint> group
  0.7* <bulk> <tint> <group> => <bulk> <tint> group
  0.3* group of <small> <tint> <blocks> => <tint> group sized <small>
basic: |
  8* the <color> <item> => the <color>
  the <color> <tower> => the <color> column
plain_one: |
  30* {the|the|the|the|the|the|that|this} <hue> <item> => the <hue>
  1.5* {a <color> <block>|one of the <color> <items>} => the <color>
  0.7* the {existing|only|single} <color> <block> => the <color>
  0.6* the <color> => the <color>
  0.4* the <block> {that is|that's|which is} <color> => the <color>
  {the|the|a|the existing} <block> => the
  12* the <rank> <tint> <item> => the <rank> <tint>
  4* the <tint> <item> <rank_after> => the <rank_after> <tint>
  1.2* the <ordinal> <tint> <block> from the <origin> => the <ordinal> <origin> <tint>
  0.3* the <ordinal> {highest|topmost} <tint> <block> => the <ordinal> top <tint>
  0.4* the top <hand> <tint> <block> => the top <hand>most <tint>
  0.3* the bottom <hand> <tint> <block> => the bottom <hand>most <tint>
  1.2* the <state> <tint> <item> => the <state> <tint>
  the <tint> <block> <state_after> => the <state_after> <tint>
  10* the {|||||whole|entire} <unit> => the <unit>
  {any|any one} <tint> <block> => any <tint>
  0.4* any one of the <color> <items> => any <color>
  0.4* whichever <color> <block> you {like|want|prefer} => any <color>
  0.2* a <color> <block> of your choice => any <color>
relation: |
  3* {next to|beside|touching|adjacent to|that touches|attached to} <basic> => touching <basic>
  3* {on|on top of|above|sitting on|that is on|that's on top of} <basic> => above <basic>
  2* {under|below|beneath|underneath|that is under} <basic> => below <basic>
  3* {|that is|that's} {to the|} <flat> of <basic> => <flat> of <basic>
  0.7* behind <basic> => back of <basic>
  0.7* in front of <basic> => front of <basic>
  between <pair> => between <pair>
  1.5* {closest to|nearest|nearest to|near} <basic> => near <basic>
  0.7* {farthest|furthest} {|away} from <basic> => far <basic>
  0.6* {not touching|that doesn't touch|not next to} <basic> => avoiding <basic>
  2* in <corner> => in <corner>
  0.5* in the corner => in corners
  {on|at|along} <edge> => in <edge>
  0.7* {in|at} the {center|centre|middle} of the <board> => in center
  0.4* {closest to|nearest} <edge> => near <edge>
  0.3* {closest to|nearest} the {center|centre} => near center
  0.3* {closest to|nearest} <corner> => near <corner>
pair: |
  3* <basic> and <basic.2> => <basic> and <basic.2>
  the <color> and {the|} <color.2> {<block>|<items>} => the <color> and the <color.2>
  the <color> <items> => all <color>
  the two <color> <items> => 2 <color>
  0.6* the {two|2} <tint> <tower>s => 2 <tint> column
part: |
  3* the <rank> <block> {of|in} the <unit> => the <rank> of the <unit>
  the <color> <block> {in|of} the <unit> => the <color> of the <unit>
  0.5* the <ordinal> <block> from the <origin> of the <unit> => the <ordinal> <origin> of the <unit>
  0.5* the <compass>{|ern} end of the <tint> <row> => the <compass>ern of the <tint> line
  0.5* the <hand> end of the <tint> <row> => the <hand>most of the <tint> line
one: |
  40* <plain_one>
  5* the <tint> <block> <relation> => the <tint> <relation>
  2.5* <part>
  0.3* the <tower> {with|containing|that has} the <color> <block> => the column containing the <color>
  0.6* the <tint> <tower> in <corner> => the <tint> column in <corner>
  0.7* {the <odd_color> <block>|the <odd_color> <tower>|that thing|the thing|the thingy} => ?
  0.4* {the last <block>|the last <block> you {placed|added|put down}} => last
  0.2* the first <block> {you placed|you added|you put down} => first
plural: |
  20* <hue> <items> => <hue>
  1.5* <blocks> =>
  3* <rank> <tint> <blocks> => <rank> <tint>
  2* <state> <tint> <blocks> => <state> <tint>
  1.5* <tint> <blocks> <state_after> => <state_after> <tint>
  1.5* <color> {and|and|or} <color.2> <items> => <color> <color.2>
  2* <tint> <tower>s => <tint> column
  0.4* <tint> <row>s => <tint> line
  0.4* <blocks> that are <color> => <color>
singular: |
  10* <hue> <item> => <hue>
  <block> =>
  <state> <tint> <block> => <state> <tint>
  2* <tint> <tower> => <tint> column
  0.5* <tint> <block> <state_after> => <state_after> <tint>
but: |
  {except|except for|but|apart from|other than|but not}
many: |
  14* the <plural> => all <plural>
  12* {all|all the|all the|all of the|both|both of the|those} <plural> => all <plural>
  3* {every|each|every single} <singular> => all <singular>
  3* {the|the|all|} <n> <hue> <blocks> => <n> <hue>
  0.5* one <hue> <block> => 1 <hue>
  0.4* <n> {|of the} <blocks> => <n>
  0.4* <small> of the <color> <items> => <small> <color>
  3* the <small> <rank> <tint> <blocks> => <small> <rank> <tint>
  2* the top <small> <tint> <blocks> => <small> top <tint>
  the bottom <small> <tint> <blocks> => <small> bottom <tint>
  the top <small> <blocks> {of|from|off} the <unit> => <small> top of the <unit>
  0.5* the <small> <rank> <blocks> {of|in} the <unit> => <small> <rank> of the <unit>
  {the|all the} <color> <blocks> {in|of} the <unit> => all <color> of the <unit>
  3* {the|all the|all} <tint> <blocks> <relation> => all <tint> <relation>
  0.6* everything <relation> => all <relation>
  1.5* {all|all the} <tint> <blocks> <but> <plain_one> => all <tint> except <plain_one>
  1.5* {everything|all the <blocks>} <but> the <plural> => all except all <plural>
  0.5* everything <but> <basic> => all except <basic>
  0.5* {everything that isn't|all <blocks> that are not} <color> => all except all <color>
  0.5* everything <color> => all <color>
  0.6* the {top|top|highest} {layer|level} => all top
  0.4* the {bottom|lowest} {layer|level} => all bottom
  0.3* both ends of the <tint> <row> => all end of the <tint> line
  2* <plain_one> and <plain_one.2> => <plain_one> and <plain_one.2>
  the <color> <blocks> and the <color.2> <items> => all <color> and all <color.2>
  0.5* the <color> <blocks> and <basic> => all <color> and <basic>
each: |
  5* {each|every} <singular> => each <singular>
  4* {each of the|all the|all|both|all of the|both of the|every one of the} <plural> => each <plural>
  0.4* {each end|both ends} of the <tint> <row> => each end of the <tint> line
pronoun: |
  {it|it|it|it|that|that one|them|those|that block} => it
target: |
  20* <one>
  16* <many>
  1.2* <pronoun>
anchor: |
  40* <one>
  6* <each>
  1.5* the <plural> => all <plural>
  2* <pronoun>
  0.5* <basic> and <basic.2> => <basic> and <basic.2>
