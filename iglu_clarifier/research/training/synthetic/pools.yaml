# Wording only: what the language cannot say, and what is said around a command.
unknown_verb: |
  {dust|polish|wash|rinse|scrub|dry|sand|glue|tape|weld|solder|drill|saw|carve|engrave|label|weigh|scan|photograph|film}
  {tilt|tip|roll|rock|shake|wiggle|jiggle|swing|wave|bounce|juggle|balance}
  {squeeze|pinch|poke|prod|tap|pat|stroke|tickle|rub|scratch|press|squash|bend|fold|stretch|shrink|enlarge|inflate|melt|burn}
  {heat|cool|chill|warm|bake|boil|cook|fry|toast|grill|soak|dip|spray|sprinkle|oil|grease|wax|varnish|laminate|disinfect}
  {sniff|smell|taste|lick|bite|eat|chew|kiss|hug|bless|greet|salute|admire|praise|serenade|feed|water|plant|bury|hide}
  {inspect|examine|test|calibrate|charge|magnetize|illuminate|x-ray|stamp|sign|number|tag|mark|decorate|sketch|trace|print|mail|sell|donate}
  {wrap|unwrap|tie|untie|lock|unlock|screw|unscrew|bolt|nail|staple|clamp|tighten|loosen|sharpen|file|grind|slice|chop|split}
  {repair|mend|patch|buff|brush|sterilize|iron|peel|crack|dent|hollow out|pierce|puncture|hammer|flick|kick|slap|whack|fling|hurl}
  {tip over|wipe down|dust off|point at|knock on|blow on|breathe on|lean on|hover over|dance with|play with|listen to|sing to|tidy up|shine up|wind up|light up}
  {vibrate|rattle|wobble|stir|whisk|knead|massage|caress|compress|flatten|dissolve|vaporize|levitate|hypnotize|animate|reshape|emboss}
unknown_noun: |
  {sponge|laptop|phone|keyboard|mouse|monitor|cable|charger|battery|remote|tablet|camera|speaker|headset|printer|router|lamp|torch|clock|watch}
  {pen|pencil|marker|crayon|eraser|ruler|stapler|notebook|book|folder|envelope|magazine|newspaper|card|sticker|calculator|paperclip|diary|poster|ticket}
  {screw|nail|bolt|washer|hammer|wrench|screwdriver|drill|saw|clamp|chisel|spanner|gear|spring|magnet|hinge|bracket|wire|pipe|motor}
  {apple|banana|lemon|pear|grape|tomato|potato|carrot|onion|egg|cookie|biscuit|sandwich|muffin|cake|sweet|pepper|melon|strawberry|sausage}
  {spoon|fork|knife|bottle|jar|kettle|pan|teapot|napkin|towel|lid|straw|jug|spatula|ladle|toaster|coaster|flask|grater|cork}
  {shoe|sock|hat|glove|scarf|jacket|shirt|belt|button|wallet|purse|bag|key|coin|umbrella|bracelet|necklace|helmet|backpack|slipper}
  {doll|teddy|car|truck|train|plane|boat|duck|dinosaur|balloon|kite|puzzle|whistle|drum|domino|pawn|puppet|rattle|frisbee|yo-yo}
  {chair|stool|shelf|sofa|cushion|pillow|blanket|rug|curtain|drawer|cupboard|desk|bench|vase|candle|picture|ladder|bucket|broom|mat}
  {cat|dog|hamster|fish|bird|frog|spider|flower|leaf|twig|stone|shell|feather|cactus|plant|acorn|mushroom|snail|rabbit|turtle}
  {toothbrush|comb|soap|razor|tissue|bandage|pill|syringe|pipette|beaker|sensor|chip|fuse|bulb|switch|valve|rope|ribbon|tape|badge}
  {parcel|letter|receipt|map|passport|lighter|matchstick|thimble|needle|peg|hanger|trophy|medal|guitar|flute|bell|compass|lens|funnel|sieve}
unknown_modifier: |
  6* <flaw>
  {slightly|very|really|rather} {sticky|heavy|dirty|dusty|shiny|worn|rough|smooth|wet|warm|faded|crooked|wobbly|damaged|scratched|fragile|valuable|ugly|greasy|battered}
  {half|badly|freshly|newly|partly}-{painted|glued|washed|sanded|marked|wrapped|cleaned|chewed}
flaw: |
  {sticky|cracked|heavy|broken|dirty|dusty|shiny|wet|dry|warm|cold|hot|soft|hard|rough|smooth|chipped|scratched|dented|bent}
  {magnetic|metal|plastic|rubber|foam|glass|hollow|fake|spare|faulty|defective|damaged|wobbly|crooked|tilted|sideways|upside-down|glued|taped|painted}
  {prettiest|ugliest|nicest|cheapest|heaviest|lightest|cleanest|dirtiest|shiniest|softest|best|worst|favourite|lucky|special|important|expensive|dangerous|suspicious|boring}
  {numbered|labelled|marked|dotted|glittery|fuzzy|furry|glossy|matte|faded|stained|greasy|muddy|rusty|burnt|melted|frozen|glowing|blinking|smelly}
  {borrowed|stolen|forgotten|missing|rejected|approved|inspected|finished|unfinished|sanded|polished|varnished|wrapped|sealed|signed|chewed|slippery|squishy|noisy|fragile}
unknown_manner: |
  3* {upside down|at an angle|halfway|on its side|on its edge|on its corner|back to front|inside out|face down|face up|askew|crooked|tilted|off-centre|partway|in a spiral|in a zigzag|in a circle|in a curve|at random intervals|in alphabetical order|sorted by weight}
  2* without {touching|disturbing|bumping|lifting|crossing|passing over|going near|shaking|covering|blocking} {anything|the others|the table|the tower|the middle|the edge|my hand|the cable|its neighbours|the camera}
  2* {tilted by|leaning by|tipped by} {ten|15|twenty|thirty|45|forty-five|sixty|ninety|90|180} degrees
  2* with {the label|the logo|the hole|its point|the flat side|the sticker|the number|the long side|the scratch} {facing me|facing up|facing down|facing the wall|showing|hidden|pointing outward|turned away}
  2* {using|with} {the other arm|both hands|the suction cup|the tongs|glue|tape|a magnet|a spoon|your elbow|a twist|a spin|two newtons of force|your eyes shut}
  2* so that it {overhangs|sticks out|leans|wobbles|balances|hangs over the edge|casts a shadow|looks like a face|hides the mark|catches the light|is half on and half off|bridges the crack}
  {leaning against|hanging from|wedged under|glued to|tied to|pointing at|lined up with|angled toward} {the wall|the lamp|the door|the window|the cable|the camera|my hand|the ceiling}
  {by way of|going around|passing under|going over the top of} {the lamp|the camera|my hand|the cable|the far side|the fence}
name: |
  {Anna|Tom|Sam|Maria|Dave|Priya|Chen|Olga|Ahmed|Lucy|Jack|Emma|Noah|Sofia|Liam|Mia|Ben|Zoe|Raj|Kate}
  {Hannah|Peter|Yuki|Carlos|Fatima|George|Ingrid|Kwame|Laura|Mohammed|Nina|Oscar|Paul|Rosa|Steve|Tina|Victor|Wei|Julia|Max}
  {Alice|Bob|Charlie|Diego|Elena|Frank|Grace|Henry|Isabel|James|Karen|Leo|Megan|Nick|Omar|Pablo|Rachel|Sarah|Tim|Will}
  0.4* {Mum|Mom|Dad|Grandma|Grandad|Professor|Doctor Lee|Mrs Patel|Mr Brown|Uncle Joe}
device: |
  {Alexa|Siri|hey Siri|OK Google|hey Google|Cortana|Bixby|Echo|hey Alexa}
event: |
  3* I {say so|say go|give the word|tell you|clap|nod|come back|get back|leave|wave|press the button|count to three|raise my hand|finish my coffee|give the signal|have checked|am out of the way}
  3* the {light|lamp|led} {turns|goes|is} {on|off|<color>} =>
  3* the {timer rings|bell rings|door opens|door is closed|glue is dry|camera is on|music stops|conveyor stops|alarm goes off|battery is full|others arrive|meeting ends|paint dries|table is clear|video starts}
  2* <name> {arrives|says so|agrees|is ready|gets here|leaves|is done|comes back|gives the okay|is watching}
  3* <basic> {is gone|falls|is free|is in place|moves|has been moved|is clear|is stable|is <plain_spot>} =>
state_of_things: |
  3* {there is|there's|there isn't|you see|you find|you can't find} a <color> <noun> {|<plain_spot>} =>
  3* <basic> {is|isn't|is not|is still} {there|free|<plain_spot>|covered|on the table|<color>|heavy} =>
  2* the <tint> <tower> is {taller|shorter|higher} than <small> =>
  2* there are {more than|fewer than|at least|exactly|still} <small> <tint> <nouns> =>
  2* {there's room|there is space|it fits|it's safe|the spot is empty|nothing is in the way|it won't fall|nobody is near|it's raining|the corner is free|that doesn't work|it's needed}
condition: |
  5* {when|once|as soon as|after|if|whenever|the moment|only when|only after|every time} <event>
  5* {if|if|if|only if|unless|provided|as long as|in case|assuming|provided that} <state_of_things>
  3* {in|after} {<n>|fifteen|twenty|thirty|a few|a couple of} {seconds|minutes|minutes|hours} =>
  2* {later|later on|tomorrow|in a minute|in a moment|in a while|after lunch|tonight|next week|this afternoon|at noon|on Monday|in an hour|on my signal|on my mark|on the count of three|at the end of the day|after the break|at some point}
  at <n> {o'clock|pm|am|thirty} =>
delay_before: |
  8* <condition>{,|,|}
  2* wait {until|till} <event>{, then| and then|. Then}
  1.5* {wait|hold on|pause for|give it} {<n> seconds|a minute|a moment|<small> minutes}{, then| and then| and} =>
  {ask me first|check with me|get my okay|ask <name>|confirm with me first}{, then| and then| before you}
  0.5* {not now, but later|not yet, but soon|get ready to|be prepared to|stand by to}
delay_after: |
  8* {||,} <condition>
  2* {,|} but {not yet|not now|not right now|not just yet|wait for my signal|ask me first|check with me first|only later|wait a minute first|let me check first}
  2* {,|} but {not until|wait until|only when|only once|not before} <event>
framing: |
  5* {<name>|<name>|hey <name>|okay <name>}{,|,|} {|||please|could you|can you|would you}
  2* <device>{,|} {||please}
  3* {<name>|he|she|my boss|the teacher|the manual|the sign|the last user|somebody} {said|says|told me to|wrote|keeps saying|wanted me to|shouted}
  3* {I'll|I will|I'm going to|let me|I'm about to|I think I'll|I'd better|I'm gonna|now I'll|watch me|I'm trying to}
  2* {for example, you could say|you can say things like|a typical command is|try telling it|people usually say|yesterday I told it to|it understands things like|just say to it|the example was|earlier I said}
  2* {what if we|what would happen if you|I wonder if we should|imagine you|suppose we|I'm not sure whether to|it would be silly to|I was going to|I almost asked you to|in theory you could|pretend to|I dreamt you would}
  2* {write down|take a note|type this|spell out|translate|explain how to|just describe how you would|simulate this|as a test only, without moving|practice in your head|repeat after me|how long would it take to}{:|,|}
  {not you|this is not for you|I'm talking to <name>|that's for <name>|ignore this, robot}{:|,|.}
  0.5* {should I|ought I to}
  4* {|||after that,|later,|just so you know,} {the|our|your|my} {following|last|final|second|other|upcoming} {step|task|job|move|stage|exercise|instruction|part} {will be|will be|is going to be|would be|was going to be|might be|was} to
  2* {the|our|your} {next|plan for the next} {task|job|lesson|round|session|exercise} {will be|is going to be|would be} to
  2* {can I|could I|may I|am I allowed to|is it okay if I|do you mind if I|do I|would it work to|can I just}
  {<name> will|<name> is going to|the other robot will|she wants to|they usually|the kids like to}
taken_back: |
  5* {,|.|...||} {no wait|no|wait|actually|oh|hmm|sorry|on second thought|nah|actually no|hang on}{,|} {don't|never mind|forget it|cancel that|scratch that|leave it|don't do that|forget that|skip it|ignore that|do nothing|let's not}
  2* {,|.|} {never mind|scratch that|cancel that|forget it|just kidding|only joking|I take that back|or rather don't|actually don't|actually no|no, cancel|forget I said that}
  {,|.|...} {no wait|wait, no|oh wait|hang on|hold on|no, hold on|actually, wait}
reported: |
  2* {,|} {<name>|he|she|the manual|my boss|the teacher} {said|says|told me|wrote}
  2* {,|} {is what I would say|is just an example|is what I said yesterday|is the kind of thing it understands|was the last command|is what <name> wants me to say}
  2* , {<name>|will you, <name>|please, <name>|<device>}
  {,|.|?} {yeah right|as if|said no one ever|like that would work|in your dreams|what a terrible idea|certainly not|not a chance}
spoiler_before: |
  6* <delay_before> =>
  6* <framing> =>
  0.4* {did you|why did you|why would you|how do I|did I tell you to|is it safe to|would it be bad to|who told you to}
  {don't|do not|never|no need to|you mustn't|let's not|I don't want you to|please don't|try not to}
  0.4* {oh sure, wreck it all and|yeah right, as if I'd say|oh brilliant idea, ruin everything and|like I'd ever ask you to}
  0.5* either <plain> or =>
spoiler_after: |
  6* <delay_after> =>
  3* <taken_back> =>
  2.5* <reported> =>
  0.7* {,||} {north|south|east|west|left|right|two|three|the other way|the other one}{,|} {I mean|I meant|rather|sorry}
  1.5* {,|} or {||else|maybe} <plain> =>
praise: |
  {perfect|great|nice|good|lovely|excellent|well done|good job|nice work|awesome|brilliant|that's it|looks good|that's better|beautiful|cool|very good|spot on|thanks|thank you|that worked|exactly}
reason: |
  3* {it's in my way|I need the space|it looks better that way|that's the last bit|we're nearly done|I want to see how it looks|it's for the demo|that's the plan|I like it that way|we're running late|I can't reach|my hands are full|it's part of the design|I want to take a photo|it's getting crowded|that will look nice}
  <name> {is watching|will love it|wants to see how you work|is filming this|is impressed}
harmless_before: |
  4* <praise>{,|.|!} {||now|next|and now|okay|so}
  3* {um|uh|er|hmm|okay|ok|so|well|right|alright|let's see|let me see|you know what|okay then|all right|listen}{,|} {||now|so|um|just|please}
  2* {hi|hello|hey|good morning|okay|hey there} {robot|robot|buddy|my friend|there}{,|.|!} {||please}
  2* {if you can|if you don't mind|when you're ready|if you would|if it's no trouble|if you please|whenever you're ready|if possible|if you'd be so kind}{,|,|}
  2* <reason>{, so|.|, so please}
  1.5* {carefully|slowly|gently|quickly|very carefully|nice and slowly|right now|this time|for now|as a next step|after that|to finish}{,|}
  {here's the next step|one more thing|next step|here's what I want|do me a favour|I have a job for you|last thing|sorry to bother you|I know it's late but}{,|.|:}
harmless_after: |
  3* {,|.|} {please|thanks|thank you|thanks a lot|cheers|thank you very much|thanks robot|please and thank you|many thanks}
  3* {,||} {carefully|slowly|gently|quickly|nice and slowly|very gently|right now|right away|now|for me|straight away|with care} {|||please}
  2* {,|,|} {if you can|if you don't mind|when you're ready|if you would|if that's okay|if possible|whenever you're ready|if you please}
  3* {,|.| because| since} <reason>
  2* {,|.} {take your time|no rush|be careful|that's all|that would be great|you're doing great|and that's it|good robot|that should do it|and we're done|easy does it}
  {,|} {okay?|alright?|will you?|would you?|yeah?|robot|buddy}
  {so I can see better|so it looks nicer|so we can finish|to make some room|to finish it off|for the photo}
