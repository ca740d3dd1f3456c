# Wordings for the corrections in situations/corrections.py. OLD and NEW stand for the values.
objection: |
  5* =>
  6* {no,|no,|no|no no,|nope,|actually,|actually|sorry,|oops,|wait,|oh,|hang on,|hmm,|no wait,|argh,}
  {that's wrong,|not quite,|almost,|my mistake,|I changed my mind,|on second thought,|that's not it.|close, but|yes, but|okay but}
other_value: |
  3* NEW, not OLD
  2* not OLD, NEW
  2* {make it|use|it should be|I want|I meant|I said|do|} NEW {instead of|not|rather than} OLD
  2* {change|switch|make|turn} {|the} OLD {to|into} NEW
  {I didn't say|I didn't mean|I don't want|it shouldn't be} OLD, {I said|I meant|I want|make it|} NEW
  instead of OLD, {|use|do|make it} NEW
  {|the} OLD should {be|have been} NEW
  0.5* {when I said|by} OLD I meant NEW
  0.5* why OLD? {I said|I wanted|it should be} NEW
other_color: |
  4* <other_value>
  2* {swap|replace|switch|exchange} {|the} OLD {for|with} NEW
  2* {the|use the|I meant the} NEW {one|<block>}{,|} {not|instead of|rather than} the OLD {|one}
  not the OLD {one|<block>}, the NEW {|one}
  0.7* make the OLD {one|ones|<block>} NEW {|instead}
other_rank: |
  2* the NEW one{,|} {not|instead of} the OLD {|one}
  not the OLD one, the NEW {|one}
  {I meant|use|take|I said} the NEW one
higher: |
  3* {|make it|I want it|it should be|it needs to be} NEW {|<blocks>} {taller|higher}
lower: |
  3* {|make it|I want it|it should be|too tall,} NEW {|<blocks>} {shorter|lower}
longer: |
  {|make it|it should be|too short,} NEW {|<blocks>} longer
shorter: |
  {|make it|it should be|too long,} NEW {|<blocks>} shorter
more: |
  {I need|I wanted|it should be|there should be|make it|it needs} NEW more
  {you're|that's} NEW {short|too few}
fewer: |
  2* {|I need|I wanted|make it|use} NEW {fewer|less}
  {|that's} NEW too many
further: |
  {|it should go|make it|it needs to go} NEW {|more} further
  not far enough, NEW more
less_far: |
  {that's|that was|} NEW too far
  not {so|that} far, NEW less
doubled: |
  {twice as many|double that|make it double|twice that}
left_out: |
  2* <missing> {it goes|it belongs|that goes|put it|NEW comes|NEW belongs|it should be} <in_stack> => <in_stack>
  {I also want|I need|there should be|we need|I meant to have} {a NEW one|NEW|a NEW <block>} <in_stack> => <in_stack>
missing: |
  {you left out|you missed|you skipped|you've forgotten|I forgot|I left out} {|the} NEW{,|.|!}
  {where's the NEW?|NEW is missing,|what about NEW?|there's no NEW,}
in_stack: |
  {first|at the bottom|under them both|before the LOW|underneath those two} => 0
  3* {in between|between them|between the two|in the middle of them|between LOW and HIGH|second|before the HIGH|after the LOW one} => 1
  {last|on top of them|at the very top|after the HIGH} => 2
other_way: |
  {the other way|other way|the opposite direction|the other side|wrong way|wrong side|the opposite side|the other direction|go the other way|it's on the wrong side|put it on the other side|that's the wrong direction|my other left}
backwards: |
  {the other way round|the other way around|other way round|you have that backwards|that's back to front|vice versa|reverse them|you got them the wrong way round|you mixed them up|it's the reverse|flip the two|the opposite order}
  0.7* {|put} the NEW {|one} {goes|should go|} {on|on top of} the OLD {|one}{|, not the other way round}
dropped: |
  {forget|skip|drop|leave out|never mind|don't do|scrap|lose|cancel|without} the OLD {one|part|step|bit|}
  {I don't want|we don't need|no need for|don't bother with} the OLD {one|part|step}
kept_only: |
  {just|only|do only|only do|I only want} the NEW {one|part|step|bit}
related: |
  3* {|put it|it goes|it should go|I want it|I meant} {on top|on top of it|on it|on top of that} => above it
  3* {|put it|it goes|it should go|I want it|I meant} {to|on} {the|its} <hand> {|side|of it} => <hand> of it
  {|put it|it should be} {|to the} <compass> of it => <compass> of it
  2* {|put it|it goes|I wanted it} behind {|it} => back of it
  2* {|put it|it goes|I wanted it} in front {|of it} => front of it
  2* {|put it|it goes|just} {next to|beside} it => beside it
  0.7* {|put it|it goes} {under|underneath|below} it => below it
not_there: |
  3* =>
  {not OLD,|not OLD it,|don't put it OLD it,|I didn't mean OLD it,}
touching: |
  {they should touch|closer, so they touch|no gap|without the gap|right up against it|push it flush|make them touch|it has to touch it}
keep_it: |
  {don't remove {it|them},|don't take {it|them} away,|I didn't say remove,|not off the table,|I still need {it|them},|keep {it|them},|} {|just} {put it|put them|move it|move them|they go|it goes} <plain_spot>
  0.5* {don't remove it,|not away,|I didn't mean remove,} {|just} <shove> it <steps> <flat> => by <steps> <flat>
lose_it: |
  {don't move it,|not move,|I didn't want it moved,|} {|just} {remove it|take it away|get rid of it|take it off the table} {altogether|instead|completely|instead}
copy_it: |
  {copy it, don't move it|I wanted a copy|leave the original where it is and make a copy|a copy, not the original|don't move it, duplicate it}
move_it: |
  {not a new one, move the one that's there|use the OLD one that's already there|I meant the OLD <block> on the table|don't add one, move the existing one|move the OLD one, don't get a new one}
another: |
  3* the other {one|one|<block>}
  {wrong one|wrong <block>|not that one}{|, the other one|, the other}
another_of: |
  {|I meant|use|not that one,} the other OLD {one|<block>|}
all_of_them: |
  {all of them|all the OLD ones|every OLD one|not just one, all of them|I meant all the OLD <blocks>|the other OLD ones too}
sparing_one: |
  {but leave|but not|except|but keep|apart from|don't touch} <spared>
wrong_color: |
  {wrong colour|the colour is wrong|not that colour|a different color|I don't like the colour|not OLD|change the color}
wrong_number: |
  {wrong number|that's too many|that's not enough|the number is wrong|a different number|not that many}
wrong_place: |
  {wrong place|not there|somewhere else|the position is wrong|that's the wrong spot|I don't want it there|it doesn't go there}
going_on: |
  {yes, and|yes, and then|yeah and|okay, then|good, and then|and then|and also|and after that|yes, then|sure, and also|fine, but also|don't forget to also|and}
following: |
  3* <plain>
  3* <coda>
  2* <put> <single> <there> => place <single> <there>
  2* <shove> it <steps> {|to the} <flat> => move it by <steps> <flat>
  {put|move} <basic> {where it was|in its place|in its old spot} => move <basic> to at it
restating: |
  0.5* {scrap that,|scratch that.|forget that,|start over.|that's all wrong.|none of that,|ignore what I said.|change of plan,}
  {no,|no, I said|I meant|no, I meant|sorry, I meant to say|that's not what I said. I said|no no,|wrong,|instead,}
by_order: |
  4* the first {one|one|option|choice|one you said|} => 1
  1.5* {the former|first|number one|option one|first one} => 1
  4* the second {one|one|option|choice|one you said|} => 2
  {second|number two|option two|second one} => 2
  1.5* the third {one|option|} => 3
  0.3* the fourth {one|option} => 4
  2.5* {the latter|the last one|the last one you said|the last option} => last
whose: |
  {from my side|as I see it|from where I am|my point of view|mine of course|my own|I mean my left|from here|the way I'm looking} => 1
  {from your side|as you see it|from where you are|your point of view|yours please|the robot's|your own|I mean your left|the way you're looking} => 2
angle_said: |
  {|by|turn it|make it|about} <degrees> <sense> => <degrees> <sense>
pointed: |
  3* {this|this|that} {one|<block>|} => this
  3* {this|that} <color> <item> => the clicked <color> <item>
  0.7* {this|that} <tower> => the clicked column
  0.5* the {one|<block>} {I clicked|I'm pointing at|I just pointed to} => this
one_click: |
  3* <remove> <pointed> => remove <pointed>
  3* {put|move} <pointed> <plain_spot> => move <pointed> to <plain_spot>
  2* <shove> <pointed> <steps> <flat> => move <pointed> by <steps> <flat>
  3* {put|place|add} a <color.2> <noun> {on|on top of} <pointed> => place 1 <color.2> <noun> above <pointed>
  2* {put|move} <basic> <side> <pointed> => move <basic> to <side> of <pointed>
  {put|move} <basic> {here|there|over here} => move <basic> to at there
two_clicks: |
  5* {put|move|stack|place} {this|this one|that|that one|this block} {on|on top of|onto} {that|that one|this|this one|that block} => move this to above that
  2* {put|move} {this|this one|that} <side> {that|that one|this one} => move this to <side> of that
  2* {swap|switch} {this|this one} {and|with} {that|that one|this one} => swap this with that
  {swap|switch} {these|these two|those two} => swap all clicked
  {<remove>} {these|these two|those|this and that} => remove all clicked
  3* {put|move} <pointed> {here|there|over there} => move <pointed> to at there
  {put|move} this <color> <item> on {that|this} <color.2> <item.2> => move the clicked <color> <item> to above the clicked <color.2> <item.2>
  0.6* {put|place} a <color> <block> between {these|these two|this and that} => place 1 <color> between this and that
lifting_off: |
  take the top {one|<block>} {off|down} => the top
  take the top <block> off {|of} the <unit> => the top of the <unit>
  {take|lift|get} <basic> {off|down} => <basic>
  {take|lift|get} <basic> {off|off of} <basic.2> => <basic> above <basic.2>
