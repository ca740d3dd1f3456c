# Utterances that must build nothing.
negated: |
  12* {don't|don't|don't|do not|do not|never|please don't|please do not} <action>
  5* {no need to|I don't want you to|you shouldn't|you must not|you don't have to|let's not} <action>
  2* {there's no need to|try not to|make sure you don't|be careful not to|you can't|I'd rather you didn't} <action>
  1.5* {could you not|can you please not|I didn't ask you to|I never said to|better not|we won't} <action>
  {whatever you do, don't|don't ever|I told you not to|you'd better not|under no circumstances} <action>
  2* {avoid|refrain from|don't bother|hold off on|no more|I'm against} <action:ing>
  2* {keep|leave} <target> {||alone|as is|in place|there|untouched}
  0.7* {don't|do not} touch <target>
  0.7* I {don't|do not} {want|need} <thing> <spot>
  0.3* I {don't|do not} want <target> {removed|gone|moved}
  0.5* <spot>, {don't|do not} <put> <thing>
  0.5* <facing> {don't|do not} <action>
  0.4* {<put>|<remove>} {nothing|no <tint> <blocks>|none of the <blocks>}
  0.3* <basic> {should stay|stays|must not be removed|shouldn't be moved}
social: |
  {hello|hi|hey|good morning|good evening|hi there|hey there|goodbye|bye|see you later|good night} {||robot}
  {thanks|thank you|thanks a lot|thank you very much|cheers|many thanks|thanks for watching} {|||robot}
  {good job|well done|nice|great|perfect|that looks good|awesome|that's it|excellent|lovely|wow|cool}
  {okay|yes|yeah|alright|right|sure|hmm|uh|um|oh|huh|mm-hmm|so|you|the|and|well|please|sorry|oops}
  {how are you|what's your name|can you hear me|are you there|what can you do|who made you|are you ready}?
  {what time is it|what's the weather like|where are my keys|is it lunchtime|who won the game}?
  {I'm|we're|she's|he is|they are} {tired|hungry|running late|in the kitchen|on the phone|almost done|back}
  {it's|it is|it was} {cold|raining|late|a nice day|noisy|so hot} {|today|in here|outside}
  {Anna|Tom|Mum|Sam|honey|guys|Maria|Dave}, {come here|dinner's ready|look at this|call me back|pass the salt|did you see that}
  {testing|one two three testing|is this thing on|let me think|let me see|I'm thinking|where was I}
  {I like|I love|I hate|my favourite colour is|my car is|her dress was|the sky is} <color>
  {I live|we walked|the shop is|I parked} <n> blocks {away|from here|down the road}
errand: |
  {make|get|bring|fetch} me {a coffee|a sandwich|some water|the newspaper|a cup of tea}
  {play some music|tell me a joke|set a timer|call my mother|order a pizza|sing a song|book a flight}
  {turn on|turn off|open|close|clean|fix} the {light|door|window|TV|radio|oven|fridge}
  {put|place|leave} the {kettle|milk|book|plate|laundry|keys} {on the shelf|in the fridge|in the sink|away}
  {remove|delete|take off|move|pick up} {your shoes|my alarm|the email|the meeting|the kids|the stain}
  {take a break|break a leg|block that number|build me a website|add milk to the list|take out the trash}
remark: |
  4* <plain_one> is <spot>
  2* <plain_one> {is|looks} {nice|too tall|wobbly|fine|pretty|my favourite|in the way|<color>|on the <hand>}
  2* {there is|there's|I see|I can see|we already have} <thing> <spot>
  {there are|I count|we have} <n> <tint> <blocks>
  {I like|I love|nice job on|I'm happy with|look at} <target>
  2* {I|he|she|they|you|somebody} {already|just|} {placed|built|added} <thing> <spot>
  1.5* {I|he|she|they|you|somebody} {already|just|} {removed|broke|moved|took away} <target>
  0.5* <basic> {fell over|was removed|has been moved|is gone}
question: |
  2* how many <tint> <blocks> {are there|are left|do you see|do you have|are <spot>}?
  3* {did you|why did you|when did you|did I tell you to|why would you|should I|how do I} <action>?
  {where is|where's|can you see|do you see|what colour is|how tall is|what is on|what's next to} <plain_one>?
  {is there|do we have} <thing> <spot>?
  0.7* is <basic> <spot>?
  0.4* which {<tower> is the tallest|<block> is <color>|way is <compass>}?
  0.4* have you {removed|moved|seen} <target>?
deferred: |
  3* {later we might|maybe later we'll|tomorrow we will|someday I'll|I might ask you to|I was going to} <action>
  2* {what if we|what would happen if you|I wonder if we should|imagine you|suppose we|I'm not sure whether to} <action>
  {I'll|I will|he wants to|I'm going to} <action> {myself|later|tomorrow}
  {I'm thinking about|we talked about|I regret|thanks for} <action:ing>
  0.7* <action>, but not {yet|now|until I say so}
junk: |
  {[BLANK_AUDIO]|[BLANK_AUDIO]|[MUSIC]|[Music]|[silence]|[inaudible]|[NOISE]|[ Silence ]|[Applause]|...}
  ({music|coughs|laughs|sighs|wind blowing|door closes|beeping|upbeat music|clears throat|static})
  0.3* {*coughs*|*laughs*|asdf|blah blah blah|la la la|qwerty zxcv|lorem ipsum}
no_command: |
  36* <negated> {|||||<closer>} => none
  7* {<opener>|no,|actually,|wait,} <negated> => none
  16* <social> => none
  3* <social>{,|.} <social.2> => none
  6* {||please|can you|could you} <errand> => none
  11* <remark> => none
  10* <question> => none
  8* <deferred> => none
  4* <junk> => none
no_answer: |
  5* <no_command>
  2* {I don't know|hmm|not sure|I'm not sure|let me think|good question|no idea|what?|say that again|what do you mean?} => none
  2* not {the <color> one|the <rank> one|<color>|<n>|<spot>|that one|to the <flat>} => none
  0.5* {don't|do not} {make it <color>|put it <spot>|use <color>} => none
cancelling: |
  3* {never mind|nevermind|forget it|cancel|cancel that|forget about it|scratch that|forget that}
  2* {skip it|don't bother|leave it|I changed my mind|ignore that|disregard that|drop it|cancel the command}
  {don't do it|don't do that|forget what I said|let's not|no thanks|do nothing|call it off|no|nope}
cancel: |
  {||||oh,|actually,|okay,|no,|sorry,|ah, just} <cancelling> <tail> => cancel
refusal: |
  3* <cancel>
  {no|no|nope|neither|neither of them|none|none of them|neither one|nothing|nowhere} => cancel
stop: |
  3* {|||robot,|please|no,|wait,|hey,|whoa,} {stop|stop|stop it|stop that|stop now|halt|freeze|stop, stop} {||!|please} => stop
  2* {hold it|hold on|wait|pause|stop moving|stop building|abort|emergency stop|stop right there|don't move|wait, wait|that's enough}{|!} => stop
  0.4* stop {placing|removing|stacking|moving} {the <tint>|} <blocks> => stop
unsayable: |
  3* {copy|duplicate|mirror|rotate|flip|clone|reflect|spin|invert} the <unit> {||<way>|<area>}
  {rotate|turn} the <unit> {by|} {90 degrees|ninety degrees|180 degrees|upside down|around|clockwise}
  4* <build> a <tint> {pyramid|staircase|house|castle|bridge|circle|heart|tree|spiral|arch|star|triangle|dog|cross|chair} {||<spot>|out of <blocks>}
  2* {write|build|draw|make} {the letter|a <color> letter|a capital} {A|B|E|H|L|T|U|X|O} {|<area>}
  2* {undo|undo that|undo the last step|redo that|put it back|do that again|repeat that|revert that}
  {swap|switch} <basic> and <basic.2>
  {make it symmetrical|sort the <blocks> by colour|spell my name|make a checkerboard|build something nice}
unknown: |
  {||||please|could you|now|let's} <unsayable> <tail> => unknown
