# Replies to a pending question, and corrections.
lead: |
  7* =>
  2* {oh,|well,|okay,|I think|let's say|um,|uh|right,|let's go with|how about|just|I'd say|go with}
tail: |
  8* =>
  {, please| please|, thanks|, I think|, I guess|!}
color_said: |
  8* <hue>
  4* {make it|make them|use|in|it should be|they should be|I want|I'd like|paint it|the colour is} <hue>
  3* {<hue> ones|a <hue> one|<hue> <blocks>|use <hue> <blocks>|use a <hue> one|<hue> is fine|<hue> would be nice}
  0.5* <color>, not <color.x> => <color>
  0.5* not <color.x>, <color> => <color>
size_said: |
  8* <count> => <count> blocks
  {one|1|just one|only one|a single <block>|one <block>} => 1 blocks
  4* <count> {<blocks>|of them|high|tall|<blocks> high|<blocks> tall|long|<blocks> long} => <count> blocks
  2* make it <n> {||high|tall|long|<blocks> high|<blocks>} => <n> blocks
  2* {use|put|I want|only|exactly|a height of|it should be|add} <n> => <n> blocks
  0.3* {a couple|a pair} => 2 blocks
  {|make it} <oblong> => <oblong> blocks
  0.6* {|make it} <square> => <square> blocks
  0.3* <n> wide and <small> {high|tall} => <n> by <small> blocks
  0.5* <misheard> <blocks> => <misheard> blocks
  0.5* <measure> {|high|long} => <measure> blocks
  0.4* {not <n.x>, <n>|<n>, not <n.x>} => <n> blocks
both_said: |
  3* <n> <color> {ones|<blocks>|<blocks>|} => <n> blocks <color>
  {|make it} <color>{,| and} <n> {high|tall|of them|<blocks>} => <n> blocks <color>
  <color>, <spot> => <color> <spot>
  <n>, <spot> => <n> blocks <spot>
  0.5* <n> <color> ones <spot> => <n> blocks <color> <spot>
place_said: |
  10* <spot>
  4* {put|place|build|set} {it|them} <spot>
  {it goes|they go|it should go|I want it|I want them} <spot>
  2* {|the} {center|middle|centre} => at center
  2* <corner> => at <corner>
  <diagonal> corner => at <diagonal> corner
  0.4* <edge> => at <edge>
  2.5* {stack them|stacked|in a <tower>|pile them up|as a tower|vertically} <spot> => tower <spot>
  0.5* <spot>, {stacked|in a <tower>|on top of each other} => tower <spot>
  {in a <row>|line them up|put them in a <row>} <spot> => row <spot>
  1.2* {in a <row>|as a <row>|line them up} <start>{,|} <heading> => row <start> <heading>
  0.7* in a <row> <spot>, <heading> => row <spot> <heading>
  0.7* <spot>, <heading> => <spot> <heading>
  2* {|put it|put them|right|just} {here|there|over there|over here} => at there
  0.5* {this spot|where I'm pointing|that square} => at there
  {anywhere|somewhere|wherever you like|anywhere is fine|put it anywhere|wherever} => at anywhere
  <address> => at <address>
  0.7* {on the table|on the ground|on the floor|just put it down} => at floor
  0.7* {on top of|on} {it|that} => above it
  0.5* <vessel> => inside <vessel>
  0.6* {not <plain_spot.x>, <plain_spot>|<plain_spot>, not <plain_spot.x>} => <plain_spot>
way_said: |
  8* <way> => going <way>
  3* <flat> => going <flat>
  {|the} <diagonal> => going <diagonal>
  3* {on its|on the|the|put it on the|to its} <flat> side => going <flat>
  {on the|on its|put it on the|put it to the} <flat> => going <flat>
  2* {going|heading|go|make it go|run it|it should go|have it run} <way> => going <way>
  1.5* {<upright>|going <upright>} => going <upright>
  0.5* {on top|above} => going up
  0.5* {behind|behind it|at the back} => going back
  0.5* {in front|in front of it|front} => going front
  1.2* {<axis>|<axis> axis|along the <axis> axis|running <axis>} => along <axis>
  1.5* {stacked|stack them|vertically|vertical|as a <tower>|on top of each other|stack them up} => tower
  0.6* {in a <row>|horizontally|side by side|flat|horizontal} => row
  in a <row> <heading> => row <heading>
  0.6* {not <flat.x>, <flat>|<flat>, not <flat.x>} => going <flat>
  0.4* {the other way|the opposite way|the other side} => going opposite
choice: |
  10* {the|the|the|} <rank> one => the <rank>
  1.5* the <rank> => the <rank>
  4* the one <rank_after> => the <rank_after>
  2* the <height> {one|one|} => the <height>
  0.6* the <bulk> one => the <bulk>
  0.3* the {longer|longest} one => the largest
  6* the one <relation> => the <relation>
  0.6* the one {in|at} the {center|centre} => the in center
  0.7* the <ordinal> {one|} from the <origin> => the <ordinal> <origin>
  0.6* the <state> one => the <state>
  0.6* the one <state_after> => the <state_after>
  0.7* the <rank> <color> one => the <rank> <color>
  0.5* the <diagonal> one => the <diagonal>ern
  2* the one {|that is|that's} <clause> => the <clause>
  0.4* the {first one you placed|oldest one|one you put down first} => the earliest
  0.4* the {latest one|newest one|one you put down last} => the latest
  0.6* the other one => the other
choices: |
  20* <choice>
  2* the <color> {one|one|<block>|} => the <color>
  the <color> ones => all <color>
  2.5* {both|both of them|all|all of them|every one|each of them|all of those|each one} => all
  the top <small> => <small> top
  0.5* the bottom <small> => <small> bottom
  0.6* the <small> <rank> {ones|} => <small> <rank>
  0.6* the <hand> ones => those <hand>most
  0.3* the top ones => all top
  0.5* the ones <relation> => all <relation>
  the <rank> <noun> => the <rank> <noun>
  1.5* the <tint> <noun> <relation> => the <tint> <noun> <relation>
  the <tint> <solid> => the <tint> <solid>
  0.5* the <height> <tower> => the <height> column
  1.5* {this one|this|this one here|the one I'm pointing at|this block} => this
  0.6* {that one|that} => it
  1.2* all <small> {|of them} => <small>
  1.2* the <small> {on the|to the} <hand> => <small> <hand>most
  0.5* the <small> <clause> => <small> <clause>
  0.4* the first <small> => <small> earliest
  2* {not|keep|leave|no, not|anything but} <spared> => the except <spared>
  0.8* {all|all of them} {but|except} <spared> => all except <spared>
  0.8* {<choice>, not <spared>|not <spared>, <choice>} => <choice>
whatever: |
  {either|either one|any|any of them|any one|whichever|whichever you like|either is fine} => any
  {doesn't matter|it doesn't matter|you choose|you pick|up to you|I don't care|your choice|you decide} => any
color_answer: |
  12* <color_said>
  0.7* the <color> {one|ones} => <color>
  2* <both_said>
  0.4* <size_said>
  0.4* <spot>
number_answer: |
  12* <size_said>
  2* <both_said>
  0.5* {stack|a <tower> of} <n> => tower <n> blocks
  0.3* a <row> of <n> => row <n> blocks
  0.5* <color_said>
  0.4* <spot>
position_answer: |
  14* <place_said>
  5* <way_said>
  0.5* the <diagonal>{|ern} one => going <diagonal>
  0.6* <both_said>
  0.3* <color_said>
direction_answer: |
  14* <way_said>
  1.5* <place_said>
  0.3* <color_said>
which_answer: |
  20* <choices> => pick <choices>
  3* {remove|take|use|pick|choose|it's|I want|move|on|put it on|on top of} <choice> => pick <choice>
  0.5* {remove|take|do|on} {both|all of them|them all|both of them} => pick all
  1.5* {|the|to the|in the} <compass> => pick the <compass>ern
  1.2* {|on the|to the} <hand> => pick the <hand>most
  0.4* {|the} <diagonal> => pick the <diagonal>ern
  <rank> => pick the <rank>
  0.5* <color> => pick the <color>
  0.7* {in|} <corner> => pick the in <corner>
  0.5* {next to|beside} <basic> => pick the touching <basic>
  1.2* <choice>, and {put|move} it <plain_spot> => <plain_spot> pick <choice>
  0.4* <choice>, and make it <color> => <color> pick <choice>
  0.3* <hand> one => pick the <hand>most
color_reply: |
  30* <lead> <color_answer> <tail> => answer <color_answer>
  <odd_color> <tail> => none
  0.6* <whatever> => answer pick any
  {<color> or <color.2>|[unk]|make it [unk]|a nice one|something bright} => none
number_reply: |
  30* <lead> <number_answer> <tail> => answer <number_answer>
  {a few|some|a lot|lots|not many|pretty tall|several} => none
  0.4* <whatever> => answer pick any
  <no_count> {|<blocks>} => none
position_reply: |
  30* <lead> <position_answer> <tail> => answer <position_answer>
  0.6* <whatever> => answer pick any
  0.6* {<area> or <area.2>|on the [unk]|[unk]|in the usual place} => none
direction_reply: |
  30* <lead> <direction_answer> <tail> => answer <direction_answer>
  0.4* {that way|this way|over there} => none
  0.6* <whatever> => answer pick any
which_reply: |
  30* <lead> <which_answer> <tail> => answer <which_answer>
  3* <whatever> => answer pick any
  {I mean|I meant} <choice> => answer pick <choice>
  0.4* {the [unk] one|the <unknown_modifier> one|the <unknown_modifier> one|you know which} => none
fragment: |
  2* <color> => answer <color>
  2* <choice> => answer pick <choice>
  <n> => answer <n> blocks
  <spot> => answer <spot>
  {|to the} <flat> => answer going <flat>
  0.5* the <color> one => answer pick the <color>
  0.3* this one => answer pick this
  0.3* {here|over there|right there} => answer at there
sorry: |
  {no,|no,|no, no,|actually,|actually|sorry,|sorry, I meant|no, I meant|wait,|oops,|no, I said|no wait,|I meant|no}
change: |
  5* {||make it|make them|make that|use} <color> {|||instead}
  <color>, not <color.2> => <color> was <color.2>
  0.7* not <color.2>, <color> => <color> was <color.2>
  0.5* <color> instead of <color.2> => <color> was <color.2>
  3* {||make it|make that} <n> {||<blocks>|high|of them} => <n> blocks
  0.3* {just|only} one => 1 blocks
  3* <choice> => pick <choice>
  1.2* the <color> <item> => pick the <color> <item>
  1.2* the other {one|<block>} => pick the other
  0.4* this one => pick this
  0.3* {both|all of them} => pick all
  2* {||going} <way> => going <way>
  3* {||put it|put them} <spot>
  0.5* {here|over there|over here} => at there
  0.4* <n> <color> {ones|<blocks>} => <n> blocks <color>
correction: |
  12* <sorry> <change> <tail> => instead <change>
  {|make it|use} <color> instead => instead <color>
  0.5* {|make it} <n> instead => instead <n> blocks
  0.5* {|put it} <spot> instead => instead <spot>
  0.3* <choice> instead => instead pick <choice>
  1.2* {no,|actually,|wait,|never mind,|forget that,|scratch that,} <fresh>
  0.8* {<color>, not <color.2>|I said <color>, not <color.2>|it should be <color>, not <color.2>} => instead <color> was <color.2>
  0.4* {wrong one|not that one}, the other one => instead pick the other
fresh: |
  <put> <thing> <spot> => place <thing> <spot>
  <remove> the <color> <blocks> => remove all <color>
spared: |
  3* the <rank> one => the <rank>
  the <color> one => the <color>
  the one <clause> => the <clause>
agreeing: |
  {||||oh|um,|well,} {yes|yes|yes|yeah|yep|yup|yes please|yes, thanks|yes yes|yes indeed|affirmative} => yes
refusing: |
  {||||oh|um,|hmm,} {no|no|no|nope|nah|no thanks|no thank you|no no|negative|no way} => no
verdict: |
  <agreeing>
  <refusing>
confirm_reply: |
  5* <agreeing>
  9* {|||yes,|yeah,|okay,|yep,|sure,} {ok|okay|sure|go ahead|do it|that's right|all right|alright|correct|exactly|go for it|sounds good|please do|that's it|right|fine|go on|that's what I meant|of course|absolutely|proceed|that's fine|perfect|confirmed|no problem} {||||please|thanks} => yes
  4* <refusing>
  4* {||no,|no,|nope,} {that's wrong|that's not right|not that|that's not what I meant|wrong|not quite|not like that|that's not it|incorrect|definitely not|I don't think so|not okay|that isn't what I said} => no
  5* {yes, but|yeah but|okay, but|yes but|sure, but|almost,|close, but} <change> => instead <change>
  5* <sorry> <change> => instead <change>
  1.5* {||make it} <color> => instead <color>
  0.7* <n> {|<blocks>} => instead <n> blocks
  <plain_spot> => instead <plain_spot>
  <choice> => instead pick <choice>
  1.2* {yes|okay|sure|go ahead|do it} <delay_after> => later
  4* <musing> => none
  1.5* {shall I|shall I <plain>?|shall I go ahead?|is that right?|do you want me to <plain>?} => none
  {<overheard>|<remark>|<junk>|<errand>} => none
  0.4* {yes and no|yes, no, I don't know|maybe, maybe not|yes or no} => none
  0.5* {yes|okay}{,|} {no wait|actually no|wait, no|I mean no} => no
