# What leans on the turn before, where the speaker stands, and questions to the robot.
undoing: |
  6* {undo|undo that|undo it|undo the last {step|move|one|thing}|revert that|reverse that|undo what you just did|go back one step|roll that back|take that last move back} => undo
  2* {put it back|put them back|move it back|put that back} {||where it was|the way it was} => undo
  2* {undo|revert|reverse|take back} the last <small> {steps|moves|things|commands} => undo <small>
  {undo <small> steps|go back <small> steps|undo <small> times} => undo <small>
  0.3* undo {that|} twice => undo 2
  2.5* {redo|redo that|redo it|undo the undo|undo that undo|cancel the undo|take back the undo|build it back again|bring back what you undid|redo the last step} => redo
  0.4* redo {the last|} <small> {steps|moves} => redo <small>
  1.5* {undo everything|undo it all|undo all of that|revert everything|put everything back {|the way it was}|undo all your moves} => undo everything
varied: |
  4* <basic> => pick <basic>
  the <color> ones => pick all <color>
  2* <choice> => pick <choice>
  the other {one|<block>} => pick the other
  0.6* this one => pick this
  2* <plain_spot>
  {in <color>|a <color> one|<color>} => <color>
  0.7* to the <flat> => going <flat>
  0.7* {the other way|in the opposite direction|on the other side} => going opposite
repeating: |
  4* {again|do it again|do that again|once more|one more time|same again|repeat that|repeat|the same thing again|do the same again} => again
  4* {||and|add|put|give me|just} {another|another one|one more|one more <block>|another <block>} => again 1 blocks
  2* {||and|add|give me} <small> more {||<blocks>|of those} => again <small> blocks
  2* {do that|do it|repeat that|} <small> more times => repeat <small>
  {repeat that|repeat it|do that again|repeat} <times> => repeat <times>
  0.3* {do that|} twice more => repeat 2
  6* {and|and|then|now|and now|and then|also|and also} <varied> => again <varied>
  3* {||and} <varied> {too|as well} => again <varied>
  3* {same|the same|do the same|now the same|same thing|do that again|likewise} {for|with} <choice_or_basic> => again pick <choice_or_basic>
  0.7* {same|do the same} {for|with} the <color> <items> => again pick all <color> <items>
  1.5* {same|do the same|same again|do it again|again} {|but} in <color> => again <color>
  1.5* {do the same|same thing|do that again|again} <plain_spot> => again <plain_spot>
  0.5* {again|do it again|same again}{,|} but {|with} <small> {<blocks>|high} => again <small> blocks
  0.5* {do the same|same thing|do that again} {on the other side|the other way} => again going opposite
  2* {further|a bit further|a little further|a little more|keep going a bit|farther|a bit more} => move it by further
  <steps> further => move it by <steps> further
  0.4* another <measure> => move it by <measure> further
  0.7* <small> more {cells|squares|spaces} => move it by <small> cells further
  {a bit|a little|a little more|slightly|further} {to the|} <flat> => move it by <flat>
  0.5* too far, back <steps> => move it by <steps> opposite
choice_or_basic: |
  2* <basic>
  <choice>
  0.5* the other one => the other
standing: |
  3* {I'm|I am|I'm now|now I'm} {|standing|sitting} {on|at} the <compass> {side|side of the table|end} => stand <compass>
  2* {I've moved to|I've walked round to|I'm now on|I'm standing on|I went over to} the {other|opposite} side {|of the table} => stand opposite
  {I've moved to|I've come round to|I'm now standing on} the <hand> side of the table => stand <hand>
viewpoint: |
  3* <standing>
  2* {face|I'm facing|I'm looking|from now on I'm facing|turn to face|assume I'm facing} <compass> => face <compass>
  {use your point of view|use your left and right|directions are from your side|take the robot's perspective} {|from now on} => face robot
inquiry: |
  4* how many <plural> {are there|are left|do you see|are on the table|can you see|do we have}? => count all <plural>
  1.5* {count|tell me the number of|can you count} the <plural> => count all <plural>
  1.5* how many <tint> <nouns> are <clause>? => count all <tint> <nouns> <clause>
  0.7* how many <plural> are {there|} on the <hand>? => count all <plural> in <hand> half
  where {will|would} the <plural> {go|end up}? => preview all <plural>
  0.6* where {will|would} {it|that} {go|end up}? => preview it
  {is|will} {it|that} {|be} <plain_spot>? => whether it is <plain_spot>
  0.6* is <basic> <plain_spot>? => whether <basic> is <plain_spot>
  1.5* {can you|are you able to|do you know how to} <ability> {<blocks>|things|<blocks> at all}? => help <ability>
  0.7* how many <nouns> are in the <unit>? => count all <nouns> of the <unit>
  2* {is there|do you see|can you see|do we have} a <color> <item>? => count all <color> <item>
  {are there|do you see} any <plural>? => count all <plural>
  {is there|do you see} a <tint> <noun> <clause>? => count all <tint> <noun> <clause>
  3* {what is|what's|tell me what is} <clause>? => describe all <clause>
  2* {what colour is|what color is|what shape is} <uncoloured>? => describe <uncoloured>
  0.7* {describe|tell me about} <definite> => describe <definite>
  {what do you see|what's on the table|describe the scene|what is on the board|tell me what you can see}? => describe all
  0.4* {what is this|what's this one|what colour is this}? => describe this
  4* {where is|where's|tell me where to find|whereabouts is} <definite>? => locate <definite>
  where are the <plural>? => locate all <plural>
  which <tower> is {the|} <height>? => locate the <height> column
  0.6* which <noun> is <clause>? => locate the <noun> <clause>
  3* {how tall is|how high is|what's the height of} the <tint> <tower>? => measure the <tint> column
  {how tall is|how big is} the <height> <tower>? => measure the <height> column
  {how long is|what's the length of} the <tint> <row>? => measure the <tint> line
  0.4* how {tall|high|big|long} is {it|that}? => measure it
  2* {what did you just do|what did you do|what was that last move|what have you done|tell me what you just did|what was your last step|what did you change}? => recap
  2* {why|why not|why can't you|how come|what's the problem|what went wrong|why didn't that work|what's wrong|why won't you do it}? => why
  2* {what can you do|help|what can I say|how does this work|what commands do you know|how do I use you|what are you able to do|I need help}? => help
  2.5* {say that again|pardon|sorry, what|what did you say|come again|could you repeat the question|what was the question|I didn't catch that|what|can you say that again}? => pardon
uncoloured: |
  3* the <rank> {one|<block>} => the <rank>
  2* the <noun> <clause> => the <noun> <clause>
  the <height> <tower> => the <height> column
  the <rank> <block> of the <tower> => the <rank> of the column
asked: |
  {|||||robot,|hey,|so|okay,|um,|quick question,} <inquiry>
  0.06* {did you|did I tell you to} <deed>? => recap
  0.02* have you {removed|moved} <target>? => recap
  0.05* {why did you|why would you|who told you to} <deed>? => why
  0.02* how do I <deed>? => help
  0.05* {when did you|is it safe to|would it be bad to} <deed>? => describe ?
followup: |
  5* {|||||okay,|good,|great,|please} <repeating> {||||please}
  2* <undone>
  0.8* {|||okay,|by the way,} <viewpoint>
undone: |
  {|||||no,|oops,|please|can you|sorry,|that's wrong,|actually,} <undoing> {||||please}
