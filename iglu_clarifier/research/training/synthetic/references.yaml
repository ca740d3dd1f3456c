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
  0.8* {nearest|closest to|nearest to|that is closest to} {you|the robot} => nearest@
  0.4* {farthest|furthest} {|away} from {you|the robot} => farthest@
  0.6* on {your|the robot's} <hand> => <hand>most@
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
  {isolated|lonely} => isolated
  {new|newly placed} => new
  0.5* {old|original} => old
  0.5* {ground-level|ground level} => ground
  0.3* covered => not exposed
  3* {single|single|single|single|lone|loose|unstacked|individual|solitary} => single
  2* {other|other|other} => other
  0.4* stacked => not single
state_after: |
  3* {on the ground|on the floor|touching the ground|at ground level} => ground
  {not on the ground|not touching the ground|off the ground} => not ground
  {in the air|floating in the air|in mid-air} => floating
  {with nothing on top|with nothing above} => exposed
  0.6* {standing alone|sitting alone|on its own|by itself} => isolated
  0.6* {you just placed|you just added|that you just put down} => new
  0.6* {not in a stack|not part of a tower} => single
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
  {structure|structure|group|cluster|construction}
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
  1.5* <color> and <color.2> <tower> => <color> <color.2> column
  <tower> of <color> <solid>s => <color> <solid> column
  0.6* <tower> of <color> and <color.2> <nouns> => <color> <color.2> <nouns> column
  0.3* <color>, <color.2> and <color.3> <tower> => <color> <color.2> <color.3> column
  0.5* <color> <solid> <tower> => <color> <solid> column
  0.4* <row> of <tint> <solid>s => <tint> <solid> line
  0.5* other <tint> <tower> => other <tint> column
  0.6* {nearest|closest} <tint> <tower> => nearest <tint> column
  0.3* <tint> <tower> {nearest|closest to} {you|the robot} => nearest@ <tint> column
basic: |
  10* the <color> <item> => the <color> <item>
  0.6* the <solid> => the <solid>
  0.6* the <color> => the <color>
  the <color> <tower> => the <color> column
  0.5* the <height> <tower> => the <height> column
plain_one: |
  64* <definite>
  3* the <unit> => the <unit>
  the <tint> <noun> <state_after> => the <state_after> <tint> <noun>
  {any|any one} <tint> <noun> => any <tint> <noun>
  0.4* any one of the <color> <items> => any <color> <items>
  0.4* whichever <color> <noun> you {like|want|prefer} => any <color> <noun>
  0.2* a <color> <noun> of your choice => any <color> <noun>
  0.2* any <color> or <color.2> <noun> => any <color> <color.2> <noun>
  0.7* a <color> <noun> => the <color> <noun>
  0.6* one of the <color> <items> => the <color> <items>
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
  {in|inside|that is in} <vessel> => inside <vessel>
  0.3* {on|in} <address> => in <address>
  0.3* {in|on} the <flat> half {|of the <board>} => in <flat> half
pair: |
  3* <basic> and <basic.2> => <basic> and <basic.2>
  the <color> and {the|} <color.2> {<block>|one|<blocks>} => the <color> and the <color.2>
  the <color> <items> => all <color> <items>
  the two <color> <items> => 2 <color> <items>
  0.6* the {two|2} <tint> <tower>s => 2 <tint> column
part: |
  3* the <rank> <noun> {of|in} the <unit> => the <rank> <noun> of the <unit>
  1.5* the <color> <noun> {in|of} the <unit> => the <color> <noun> of the <unit>
  0.5* the <ordinal> <noun> from the <origin> of the <unit> => the <ordinal> <origin> <noun> of the <unit>
  0.5* the <compass>{|ern} end of the <tint> <row> => the <compass>ern of the <tint> line
  0.5* the <hand> end of the <tint> <row> => the <hand>most of the <tint> line
  0.4* the <block> at the end of the <tint> <row> => the end of the <tint> line
  0.3* the {base|foot|bottom} of the <tint> <tower> => the bottom of the <tint> column
  0.3* the {middle|centre} of the <tint> <row> => the middle of the <tint> line
  0.3* the <hand> leg of the <tint> structure => the <hand>most column of the <tint> group
  0.2* the {tip|peak} of the <tint> <tower> => the top of the <tint> column
one: |
  40* <plain_one>
  4* the <tint> <noun> <relation> => the <tint> <noun> <relation>
  2* the <tint> <noun> <that_is> <clause> => the <tint> <noun> <clause>
  2.5* <part>
  0.4* the <tower> {with|containing|that has} the <color> <noun> => the column containing the <color> <noun>
  the <tint> <tower> in <corner> => the <tint> column in <corner>
  1.5* <basic> in <corner> => <basic> in <corner>
  1.5* <lost> => ?
  0.8* {this|this one|this block|this one here} => this
  0.4* {the last <block>|the last <block> you {placed|added|put down}} => last
  0.2* the first <block> {you placed|you added|you put down} => first
plural: |
  20* <hue> <items> => <hue> <items>
  2* <color>s => <color>
  3* <nouns>
  1.5* <compass>{ernmost|most} <tint> <nouns> => <compass>ern <tint> <nouns>
  {topmost|highest|uppermost} <tint> <nouns> => top <tint> <nouns>
  0.5* {lowest|bottom} <tint> <nouns> => bottom <tint> <nouns>
  2* <state> <tint> <nouns> => <state> <tint> <nouns>
  1.5* <tint> <nouns> <state_after> => <state_after> <tint> <nouns>
  2* <color> and <color.2> <items> => <color> <color.2> <items>
  0.3* <color>, <color.2> and <color.3> <items> => <color> <color.2> <color.3> <items>
  2* <tint> <tower>s => <tint> column
  0.4* <tint> <row>s => <tint> line
  0.4* <nouns> that are <color> => <color> <nouns>
singular: |
  10* <hue> <item> => <hue> <item>
  1.5* <noun>
  <state> <tint> <noun> => <state> <tint> <noun>
  2* <tint> <tower> => <tint> column
  0.5* <tint> <noun> <state_after> => <state_after> <tint> <noun>
but: |
  {except|except for|but|apart from|other than|but not|excluding|besides|aside from|with the exception of|save for}
many: |
  14* the <plural> => all <plural>
  12* {all|all the|all the|all of the|all of the|those} <plural> => all <plural>
  1.5* both {|of the} <color> <items> => both <color> <items>
  3* {the|the|all the} <tint> <items> {on the|to the|at the|over on the} <hand> {||side} => those <hand>most <tint> <items>
  the <hand>{||-hand} <tint> <items> => those <hand>most <tint> <items>
  0.6* the <tint> <items> {at the front|nearest me|in front} => those nearest <tint> <items>
  0.6* the <tint> <items> {at|in} the back => those farthest <tint> <items>
  0.6* the <tint> <items> {in|to} the <compass> => those <compass>ern <tint> <items>
  the top <tint> <nouns> => the top <tint> <nouns> of each column
  0.8* {the|all the|all} <color>, <color.2>, <color.3>, <color.4> and <color.5> <items> => all <color> <color.2> <color.3> <color.4> <color.5> <items>
  3* {every|each|every single} <color> <noun> => all <color> <noun>
  {every|each} <singular> => all <singular>
  3* {the|the|all|} <n> <hue> <nouns> => <n> <hue> <nouns>
  0.5* one <hue> <noun> => 1 <hue> <noun>
  0.4* <n> {|of the} <nouns> => <n> <nouns>
  0.4* <small> of the <color> <items> => <small> <color> <items>
  2* the <small> <rank> <tint> <nouns> => <small> <rank> <tint> <nouns>
  2* the top <small> <tint> <nouns> => <small> top <tint> <nouns>
  the bottom <small> <tint> <nouns> => <small> bottom <tint> <nouns>
  the top <small> <nouns> {of|from|off} the <unit> => <small> top <nouns> of the <unit>
  0.4* the first <small> <color> <nouns> => <small> earliest <color> <nouns>
  0.4* the last <small> <tint> <nouns> => <small> latest <tint> <nouns>
  0.5* the <small> <rank> <nouns> {of|in} the <unit> => <small> <rank> <nouns> of the <unit>
  {the|all the} <color> <nouns> {in|of} the <unit> => all <color> <nouns> of the <unit>
  3* {the|all the|all} <tint> <nouns> <relation> => all <tint> <nouns> <relation>
  0.6* everything <relation> => all <relation>
  4* <excepting>
  0.5* everything <color> => all <color>
  0.4* {everything that is|all <blocks> that are} {|either} <color> or <color.2> => all <color> <color.2>
  0.6* the {top|top|highest} {layer|level} => all top
  0.4* the {bottom|lowest} {layer|level} => all bottom
  0.3* both ends of the <tint> <row> => all end of the <tint> line
  0.4* the top {|<block>} of {each|every} <tint> <tower> => the top of each <tint> column
  2* <definite> and <definite.2> => <definite> and <definite.2>
  0.7* <basic>, <basic.2> and <basic.3> => <basic> and <basic.2> and <basic.3>
  the <color> <nouns> and the <color.2> <items> => all <color> <nouns> and all <color.2> <items>
  0.5* the <color> <nouns> and <basic> => all <color> <nouns> and <basic>
each: |
  5* {each|every} <singular> => each <singular>
  4* {each of the|all the|all|all of the|every one of the} <plural> => each <plural>
  1.5* {both|both of the} <plural> => both <plural>
  0.4* {each end|both ends} of the <tint> <row> => each end of the <tint> line
  0.5* {each leg|both legs|every leg} => each column
  0.3* each leg of the <tint> structure => each column of the <tint> group
  0.3* each {tip|end} of the <tint> structure => each end of the <tint> group
  0.3* each corner of the <tint> structure => each cornermost of the <tint> group
pronoun: |
  {it|it|it|it|that|that one|them|those|that block} => it
target: |
  20* <one>
  16* <many>
  1.2* <pronoun>
anchor: |
  40* <one>
  6* <each>
  0.9* the <tint> <unknown_noun> => ?
  1.5* the <plural> => all <plural>
  2* <pronoun>
  0.5* <basic> and <basic.2> => <basic> and <basic.2>
definite: |
  34* {the|the|the|the|the|the|the|the|that|this} <hue> <item> => the <hue> <item>
  0.5* the {existing|only} <color> <noun> => the <color> <noun>
  1.5* the <color> => the <color>
  0.4* the <noun> {that is|that's|which is} <color> => the <color> <noun>
  2.5* the <noun> => the <noun>
  9* the <rank> <tint> <item> => the <rank> <tint> <item>
  4* the <tint> <item> <rank_after> => the <rank_after> <tint> <item>
  the <ordinal> <tint> <noun> from the <origin> => the <ordinal> <origin> <tint> <noun>
  0.3* the <ordinal> {highest|topmost} <tint> <noun> => the <ordinal> top <tint> <noun>
  0.4* the top <hand> <tint> <noun> => the top <hand>most <tint> <noun>
  0.3* the bottom <hand> <tint> <noun> => the bottom <hand>most <tint> <noun>
  3.5* the <state> <tint> <item> => the <state> <tint> <item>
  0.3* the <rank> single <color> <noun> => the <rank> single <color> <noun>
  0.6* the <bulk> <tint> <noun> => the <bulk> <tint> <noun>
  0.6* the first <color> <noun> => the earliest <color> <noun>
  0.5* the {last|latest|most recent} <color> <noun> => the latest <color> <noun>
  0.5* the <ordinal> <color> <noun> => the <ordinal> earliest <color> <noun>
  0.7* {|either} the <color> or {the|} <color.2> <item> => the <color> <color.2> <item>
  6* the {|||||whole|entire} <unit> => the <unit>
clause: |
  5* {on|on top of|on top of|sitting on|above|resting on} <landmark> => above <landmark>
  {under|below|underneath} <basic> => below <basic>
  2* {next to|beside|touching|adjacent to} <landmark> => touching <landmark>
  2* {to the|} <flat> of <basic> => <flat> of <basic>
  0.6* behind <basic> => back of <basic>
  0.6* in front of <basic> => front of <basic>
  {closest to|nearest|nearest to} <basic> => near <basic>
  0.4* {farthest|furthest} from <basic> => far <basic>
  2* in <corner> => in <corner>
  0.5* {on|at} <edge> => in <edge>
  0.6* in the {center|centre} {|of the <board>} => in center
  0.6* in <vessel> => inside <vessel>
  0.4* between <pair> => between <pair>
that_is: |
  {that is|that is|that's|which is|that is currently}
landmark: |
  6* <basic>
  4* the <unit> => the <unit>
  2* <definite>
  <basic> in <corner> => <basic> in <corner>
lost: |
  the <odd_color> {<noun>|<tower>} =>
  2* the <unknown_modifier> <tint> <noun> =>
  {the [unk]|the [unk] <noun>|the <color> [unk]|the [unk] one|[unk]} =>
  0.4* the <noun> {I like|from yesterday|with the sticker|with the dent|that <name> touched|we talked about|with the letter on it|that wobbles} =>
  0.2* {the thingy|the whatsit|you know what} =>
kept: |
  5* the <color> {ones|<blocks>} => all <color>
  2* the <color>s => all <color>
  1.5* the <tint> <solid>s => all <tint> <solid>
  4* <basic>
  2* the <rank> {one|<block>} => the <rank>
  the <rank> <color> <noun> => the <rank> <color> <noun>
  0.5* the <tower>s => all column
  0.3* this one => this
  0.2* the <unknown_modifier> one => ?
kept_list: |
  4* <kept>
  4* <kept> {and|and|and|and also|as well as} <kept.2> => <kept> nor <kept.2>
  2* <kept>{,|,|} <kept.2>{,|} and <kept.3> => <kept> nor <kept.2> nor <kept.3>
  0.7* <kept> and the one in <corner> => <kept> nor the in <corner>
  0.5* the {one|<block>} <clause> => the <clause>
  0.5* the ones <clause> => all <clause>
  the <color> and <color.2> {ones|<blocks>} => all <color> <color.2>
  0.6* <color> and <color.2> => all <color> <color.2>
  0.5* the <color>, <color.2> and <color.3> {ones|<blocks>} => all <color> <color.2> <color.3>
excepting: |
  5* {everything|all the <blocks>|all <blocks>|every <block>|all of them}{||,} <but> <kept_list> => all except <kept_list>
  {all|all the} <solid>s <but> <kept_list> => all <solid> except <kept_list>
  1.5* {all|all the} <color> <nouns> <but> the <rank> one => all <color> <nouns> except the <rank>
  {all|all the} <color> <nouns> <but> the <rank> {one|} and the <rank.2> one => all <color> <nouns> except the <rank> nor the <rank.2>
  0.7* {all|all the} <color> <nouns> <but> the one <clause> => all <color> <nouns> except the <clause>
  {everything that isn't|all <blocks> that are not|whatever is not|anything that's not} <color> => all except all <color>
  {everything that is|all <blocks> that are|whatever is|the <blocks> that are} neither <color> nor <color.2> => all except all <color> <color.2>
  0.6* {everything that isn't|all <blocks> that aren't} <color> or <color.2> => all except all <color> <color.2>
  0.3* the non-<color> <nouns> => all <nouns> except all <color>
