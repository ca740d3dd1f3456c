# Utterances that must build nothing.
negated: |
  12* {don't|don't|don't|do not|do not|never|please don't|please do not} <deed>
  5* {no need to|I don't want you to|you shouldn't|you must not|you don't have to|let's not} <deed>
  2* {there's no need to|try not to|make sure you don't|be careful not to|you can't|I'd rather you didn't} <deed>
  1.5* {could you not|can you please not|I didn't ask you to|I never said to|better not|we won't} <deed>
  {whatever you do, don't|don't ever|I told you not to|you'd better not|under no circumstances} <deed>
  2* {avoid|refrain from|don't bother|hold off on|no more|I'm against} <deed:ing>
  2* {keep|leave} {<definite>|<kept_list>} {||alone|as is|in place|as it is|untouched}
  0.7* {don't|do not} touch <target>
  0.7* I {don't|do not} {want|need} <thing> <spot>
  0.3* I {don't|do not} want <target> {removed|gone|moved}
  0.5* <spot>, {don't|do not} <put> <thing>
  0.5* <facing> {don't|do not} <deed>
  0.4* {<put>|<remove>} {nothing|no <tint> <blocks>|none of the <blocks>}
  0.3* <basic> {should stay|stays|must not be removed|shouldn't be moved}
  {<remove>|move|touch} neither <basic> nor <basic.2>
  0.5* neither <plain> nor <plain.2>
  {don't|do not} <plain> or <plain.2>
  0.4* {don't|do not} {undo that|do that again|swap them|repeat that|put it back}
social: |
  {hello|hi|hey|good morning|good evening|hi there|hey there|goodbye|bye|see you later|good night} {||robot}
  {thanks|thank you|thanks a lot|thank you very much|cheers|many thanks|thanks for watching} {|||robot}
  {good job|well done|nice|great|perfect|that looks good|awesome|that's it|excellent|lovely|wow|cool}
  {okay|all right|alright|sure|hmm|uh|um|oh|huh|mm-hmm|so|you|the|and|well|please|sorry|oops}
  {how are you|what's your name|can you hear me|are you there|who made you|are you ready}?
  {what time is it|what's the weather like|where are my keys|is it lunchtime|who won the game}?
  {I'm|we're|she's|he is|they are} {tired|hungry|running late|in the kitchen|on the phone|almost done|back}
  {it's|it is|it was} {cold|raining|late|a nice day|noisy|so hot} {|today|in here|outside}
  {<name>|<name>|honey|guys}, {come here|dinner's ready|look at this|call me back|pass the salt|did you see that}
  {testing|one two three testing|is this thing on|let me think|let me see|I'm thinking|where was I}
  {I like|I love|I hate|my favourite colour is|my car is|her dress was|the sky is} <color>
  {I live|we walked|the shop is|I parked} <n> blocks {away|from here|down the road}
errand: |
  {make|get|bring|fetch} me {a coffee|a sandwich|some water|the newspaper|a cup of tea}
  {play some music|tell me a joke|set a timer|call my mother|order a pizza|sing a song|book a flight}
  {turn on|turn off|open|close|clean|fix} the {light|door|window|TV|radio|oven|fridge}
  {put|place|leave} the {kettle|milk|book|laundry|keys} {on the shelf|in the fridge|in the sink|away}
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
  {should I|what if I} <deed>?
  0.4* do you like <color>?
  0.5* {where is|have you seen} my <unknown_noun>?
deferred: |
  3* {we might|maybe someday we could|someday I'll|I might ask you to|I was going to} <deed>
  2* {I'll|I will|I'm going to|let me} <deed> {myself|myself|later|tomorrow}
  {I'm thinking about|we talked about|I regret|thanks for} <deed:ing>
junk: |
  {[BLANK_AUDIO]|[BLANK_AUDIO]|[MUSIC]|[Music]|[silence]|[inaudible]|[NOISE]|[ Silence ]|[Applause]|...}
  ({music|coughs|laughs|sighs|wind blowing|door closes|beeping|upbeat music|clears throat|static})
  0.3* {*coughs*|*laughs*|asdf|blah blah blah|la la la|qwerty zxcv|lorem ipsum}
  {[unk]|[unk] [unk]|uh [unk]|the [unk]|[unk] [unk] [unk]|and [unk] so}
no_command: |
  24* <negated> {|||||<closer>} => none
  7* {<opener>|no,|actually,|wait,} <negated> => none
  11* <social> => none
  3* <social>{,|.} <social.2> => none
  3* {||please|can you|could you} <errand> => none
  8* <remark> => none
  3* <question> => none
  3* <deferred> => none
  4* <junk> => none
  30* <overheard>
  9* {||please|can you|now} <elsewhere>
no_answer: |
  3* <no_command>
  3* <musing> => none
  2* {ok|okay|all right|alright|okay then|sure|fine|I see|got it} => none
  1.5* {right|all right|okay|right then}, {let me think|let me see|hmm|so|um|good question|one second|where was I} => none
  0.6* {one second|one moment|just a sec|two seconds|give me five minutes|one sec} => none
  2.5* {||no,|well,|definitely|just} not {<color>|<n>|<plain_spot>|to the <flat>|<compass>|there} => none
  0.7* {don't|do not} {make it <color>|put it <spot>|use <color>|use <n>|go <flat>} => none
  0.5* {anything but <color>|anywhere but <plain_spot>|neither <color> nor <color.2>|I don't like <color>} => none
cancelling: |
  3* {never mind|nevermind|forget it|cancel|cancel that|forget about it|scratch that|forget that}
  2* {skip it|don't bother|leave it|I changed my mind|ignore that|disregard that|drop it|cancel the command}
  {don't do it|don't do that|forget what I said|let's not|do nothing|call it off}
cancel: |
  {||||oh,|actually,|okay,|no,|sorry,|ah, just} <cancelling> <tail> => cancel
refusal: |
  3* <cancel>
  0.6* {neither|neither of them|none|none of them|neither one|nothing|nowhere} => cancel
stop: |
  3* {|||robot,|please|no,|wait,|hey,|whoa,} {stop|stop|stop it|stop that|stop now|halt|freeze|stop, stop} {||!|please} => stop
  2* {hold it|hold on|wait|pause|stop moving|stop building|abort|emergency stop|stop right there|don't move|wait, wait|that's enough}{|!} => stop
  0.4* stop {placing|removing|stacking|moving} {the <tint>|} <blocks> => stop
unsayable: |
  4* {build|make|create} a <tint> {house|castle|circle|heart|tree|spiral|star|dog|chair|boat|rocket|smiley face|dome|maze|giraffe} {||<plain_spot>|out of <blocks>}
  2* {write|build|draw|make} {the letter|a <color> letter|a capital} {A|B|E|H|K|M|S|Z} {|<area>}
  2* {make it symmetrical|spell my name|build something nice|tidy up the table|make it look better|even out the towers|make a rainbow|spread the <blocks> out evenly}
  arrange the <color> <blocks> {in a circle|in a zigzag|in a pattern|like a flower}
unknown: |
  3* {||||please|could you|now|let's} <unsayable> <tail> => unknown
  4* {|||please|now} <manner_deed>{||,} <unknown_manner> => unknown
  <contradiction>
musing: |
  3* {||hmm,|um,|oh,|well,|uh} {I don't know|not sure|I'm not sure|let me think|good question|no idea|let me see|give me a second|I can't decide|that's a tough one|I haven't decided|maybe|one moment, I'm thinking}
  {hmm|um|uh|er|thank you|thanks|huh|oh|well}
  {<name>, what do you think|what would you pick, <name>|ask <name>|<name>, come here a second}
manner_deed: |
  {put|place|set} {a <color> <noun>|<basic>} <plain_spot>
  0.3* <shove> <basic> <steps> <flat>
  0.3* stack <small> <color> <blocks> <plain_spot>
