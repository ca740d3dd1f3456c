# Commands. An "action" starts with its verb, so that it can be framed or negated.
single: |
  30* {a|a|a|a|a|a|one|one|a single|1} <paint> <noun> => 1 <paint> <noun>
  2.5* {another|one more} <hue> <item> => 1 <hue> <item>
  1.5* a <color> {one|one|} => 1 <color>
  0.5* a <noun> {in|that is|coloured} <color> => 1 <color> <noun>
  0.8* a <color.x>{| <block>} <oops> a <color> <noun> => 1 <color> <noun>
  0.4* a {matching <block>|<block> of the same {colour|color}} => 1 matching
  0.4* a <noun> {of any colour|in any color|in whatever colour you like} => 1 whatever <noun>
  0.2* a <color> or <color.2> <noun>, {either is fine|your choice|whichever you like}, => 1 whatever <noun>
  0.3* a <color> or a <color.2> <noun> => 1 ? <noun>
several: |
  20* <count> <paint> <nouns> => <count> <paint> <nouns>
  2* <n> more <hue> <nouns> => <n> <hue> <nouns>
  2* <n> <color>{ ones|s} => <n> <color>
  0.7* {a pair of|a couple of} <paint> <nouns> => 2 <paint> <nouns>
  2.5* <some> <paint> <nouns> => ? <paint> <nouns>
  2* <no_count> <paint> <nouns> => ? <paint> <nouns>
tall: |
  8* a <paint> <tower> {of|of|with|made of} <count> <blocks> => <count> <paint>
  8* a {|||vertical} <tower> of <count> <paint> <blocks> => <count> <paint>
  5* a <paint> <tower> {|that is} <count> {<blocks>|} {high|tall} => <count> <paint>
  3* a <n>{-block|-high|-block-tall| block high| block|-tall} <paint> <tower> => <n> <paint>
  a <paint> <tower> of {height|} <n> => <n> <paint>
  a <tower> of <paint> <blocks>{,|} <n> {high|tall} => <n> <paint>
  a vertical <row> of <n> <paint> <blocks> => <n> <paint>
  2* <n> <paint> <blocks> {vertically|in a <tower>|stacked up|on top of each other} => <n> <paint>
  3.5* a {|||tall|small|little|big} <paint> <tower> => ? <paint>
  1.5* a <tower> of <paint> <blocks> => ? <paint>
  3* a <tower> of <count> <paint> <solid>s => <count> <paint> <solid>
  0.8* a <paint> <tower> <measure> {high|tall} => <measure> <paint>
  0.8* a <tower> of <no_count> <paint> <blocks> => ? <paint>
long: |
  10* a {|||horizontal|straight} <row> of <count> <paint> <blocks> => <count> <paint>
  3* a <paint> <row> of <count> {<blocks>|} => <count> <paint>
  2* a <paint> <row> <count> {<blocks>|} long => <count> <paint>
  a <n>{-block|-long| block long} <paint> <row> => <n> <paint>
  4* <n> <paint> <blocks> {in a row|in a line|horizontally|side by side} => <n> <paint>
  1.5* a {|||long|short} <paint> <row> => ? <paint>
  1.5* a <row> of <paint> <blocks> => ? <paint>
  3* a <row> of <count> <paint> <solid>s => <count> <paint> <solid>
  0.7* a <paint> <row> <measure> long => <measure> <paint>
square: |
  3* <small>{ by | by |-by-}<small> => <small> by <small>
  2* <side_digit>{x| x }<side_digit> => <side_digit> by <side_digit>
oblong: |
  2* <small> by <small.2> => <small> by <small.2>
  <side_digit>x<side_digit.2> => <side_digit> by <side_digit.2>
figure: |
  3* a <square> <paint> {square|square|platform|floor|slab} => <square> <paint>
  a <paint> <square> square => <square> <paint>
  2* a <square> square of <paint> <blocks> => <square> <paint>
  2* a <oblong> <paint> {rectangle|platform|slab} => <oblong> <paint>
  a <oblong> rectangle of <paint> <blocks> => <oblong> <paint>
  0.5* a <paint> square <small> <blocks> {wide|on a side} => <small> by <small> <paint>
  1.5* a <side_digit>{ by <side_digit> by |x<side_digit>x}<side_digit> <paint> cube => <side_digit> by <side_digit> by <side_digit> <paint>
  0.5* a <paint> cube <small> <blocks> on each side => <small> by <small> by <small> <paint>
  0.5* a <oblong> by <small> <paint> solid => <oblong> by <small> <paint>
  1.5* a hollow <square> <paint> square => hollow <square> <paint>
  a <oblong> <paint> {frame|outline} => hollow <oblong> <paint>
  0.5* the outline of a <square> <paint> square => hollow <square> <paint>
  0.7* a <paint> {square|rectangle|platform} => ? <paint>
wall: |
  2* a <paint> wall <n> {<blocks>|} {wide|long} and <small> {high|tall} => wall <n> by <small> <paint>
  a <paint> wall <small> {<blocks>|} {high|tall} and <n> {wide|long} => wall <n> by <small> <paint>
  2* a <oblong> <paint> wall => wall <oblong> <paint>
  a <oblong> wall of <paint> <blocks> => wall <oblong> <paint>
  0.7* a <paint> wall => wall ? <paint>
thing: |
  10* <single>
  4* <several>
  4* <tall> => tower <tall>
  1.5* <long> => row <long>
pile: |
  {stack|stack|stack|stack up|pile|pile up}
piled: |
  8* <count> <paint> <nouns> => <count> <paint> <nouns>
  <n> more <hue> <nouns> => <n> <hue> <nouns>
  <some> <paint> <nouns> => ? <paint> <nouns>
  0.5* <no_count> <paint> <nouns> => ? <paint> <nouns>
placing: |
  30* <put> <single> <where> => place <single> <where>
  11* <put> <several> <where> => place <several> <where>
  13* <build> <tall> <where> => place tower <tall> <where>
  9* <pile> <piled> <where> => place tower <piled> <where>
  stack <single> <above> <anchor> => place <single> above <anchor>
  1.5* <build> a <paint> <tower> <spot>, <n> {<blocks>|} {high|tall} => place tower <n> <paint> <spot>
  4* <lay> <long> <where> => place row <long> <where>
  4* <lay> <long> <spot>{,|} <heading> => place row <long> <spot> <heading>
  2* <lay> <long> <start>{,|} <heading> => place row <long> <start> <heading>
  <lay> <long> <heading> <start> => place row <long> <start> <heading>
  0.5* <lay> <long> <heading> => place row <long> at ? <heading>
  0.6* <lay> <long> {going|extending} <flat> from <basic> => place row <long> <flat> of <basic>
  0.7* line up <piled> <where> => place row <piled> <where>
  1.5* <put> <several> <spot>{,|} <heading> => place <several> <spot> <heading>
  3.5* <lay> <figure> <where> => place <figure> <where>
  1.2* <build> <wall> <where> => place <wall> <where>
  0.8* <build> <wall> <spot>{,|} <heading> => place <wall> <spot> <heading>
  0.3* <lay> a <oblong> <paint> rectangle <start>, going <east_west> and <north_south> => place <oblong> <paint> <start> going <east_west> by <north_south>
  6* <filling> => place <filling>
  6* <spanning> => place <spanning>
  0.5* {top|cap|crown} <anchor> with <single> => place <single> above <anchor>
  0.8* add <several> to the {|top of the} <tint> <tower> => place <several> above the <tint> column
  0.3* <put> <paint> <blocks> <above> <basic> => place ? <paint> above <basic>
  0.6* <put> <paint> <blocks> <above> the <plural> => place enough <paint> above all <plural>
  0.5* <put> <color> <blocks> <above> <each> => place 1 <color> above <each>
  0.5* {take|grab|get} <single> and {put|place|set} it <spot> => place <single> <spot>
  5* <resizing>
  5* <drawing>
  2* <put> {another|another one|one more|another <block>|one more <block>} <spot> => place 1 previous <spot>
  0.5* <put> another <solid> <spot> => place 1 previous <solid> <spot>
  0.7* <put> <small> more {|<blocks>} <spot> => place <small> previous <spot>
  0.6* {fill|line} <edge> with <paint> <blocks>{,|} {except|except for|but not|leaving out|skipping} the corners => place enough <paint> at <edge> sparing corners
  0.3* {fill|cover} the {floor|board|table} with <paint> <blocks>{,|} {except|except for|but not} the {center|middle} => place enough <paint> at floor sparing center
  0.3* <put> a <color> <block> in {each|every} corner <but> <corner> => place 1 <color> at corners sparing <corner>
spanning: |
  3* {<lay>|run|draw} a <paint> {<row>|<row>|path} from <span_end> {to|to|up to|across to|all the way to} <span_end.2> => row enough <paint> at <span_end> until <span_end.2>
  1.5* <lay> a <row> of <paint> <blocks> {from|starting at} <span_end> {to|and ending at|through} <span_end.2> => row enough <paint> at <span_end> until <span_end.2>
  <lay> a <row> of <n> <paint> <blocks> from <span_end> to <span_end.2> => row <n> <paint> at <span_end> until <span_end.2>
  1.5* {fill|cover} {|the cells|everything|the squares} {from|} <named_cell> {to|through} <named_cell.2> with <paint> <blocks> => enough <paint> at <named_cell> until <named_cell.2>
filling: |
  2* {fill|fill in|close} the {gap|space} between <pair> with <paint> <blocks> => enough <paint> between <pair>
  {connect|join|link} <pair> with <paint> <blocks> => enough <paint> between <pair>
  <lay> a <row> of <paint> <blocks> between <pair> => row enough <paint> between <pair>
  1.5* {surround|encircle|ring} <plain_one> with <paint> <blocks> => enough <paint> surrounding <plain_one>
  0.5* <lay> a ring of <paint> <blocks> around <basic> => enough <paint> surrounding <basic>
  <put> <paint> <blocks> {around|on all four sides of} <plain_one> => enough <paint> around <plain_one>
  0.5* <put> {four|4} <paint> <blocks> around <basic> => 4 <paint> around <basic>
  0.5* <put> a <paint> <block> on each side of <basic> => enough <paint> around <basic>
  0.5* {encase|enclose|cover every face of} <basic> {with|in} <paint> <blocks> => enough <paint> covering <basic>
  0.7* cover the top of the <unit> with <paint> <blocks> => enough <paint> above the <unit>
  {fill|line|cover} <edge> with <paint> <blocks> => enough <paint> at <edge>
  0.7* <lay> a <paint> <row> {all along|the whole length of|across all of} <edge> => row enough <paint> at <edge>
  0.5* {fill|cover|tile} the {whole|entire|} {floor|ground|board} with <paint> <blocks> => enough <paint> at floor
  0.5* {line|fill} the {border|perimeter|whole border} with <paint> <blocks> => enough <paint> at border
  <lay> a <paint> <row> <flat> {of|from} <basic> {to the edge|until you hit something|as far as it goes|all the way to the border} => row enough <paint> <flat> of <basic> until blocked
  0.5* <build> a <paint> <tower> <below> <basic> {down to|until it reaches} the ground => tower enough <paint> below <basic> until blocked
  <build> a <paint> <tower> <spot> {as tall as|as high as|the same height as|until it is level with} <basic> => tower enough <paint> <spot> until level <basic>
  0.4* <pile> <paint> <blocks> <spot> {up to the ceiling|as high as you can|all the way up} => tower enough <paint> <spot> until blocked
removing: |
  40* <remove> <target> {|||||||||||from the <board>} => remove <target>
  3* take <target> {away|off|out|off the <board>} => remove <target>
  {knock|tear|pull} the <unit> down => remove the <unit>
  0.4* clear {the|all the|all} <color> <items> => remove all <color> <items>
  {clear|empty|wipe|clean|clear off|reset} the {|whole|entire} <board> => remove all
  <remove> {everything|it all|all of it|every <block>|the lot} => remove all
  0.4* <remove> {something|<some> <tint> <blocks>|some stuff} => remove ?
  0.8* take the top <block> from the <unit> => remove the top of the <unit>
  0.5* take <small> <blocks> off {|the top of} the <unit> => remove <small> top of the <unit>
  0.3* make <target> {disappear|go away} => remove <target>
  0.7* <remove> <basic.x> <oops> <basic> => remove <basic>
  5* <remove> <excepting> => remove <excepting>
  2* <shortening>
  0.8* take <basic> out of <vessel> => remove <basic> inside <vessel>
  0.4* empty <vessel> => remove all inside <vessel>
  0.6* {put|throw} <definite> away => remove <definite>
  <remove> {only|just|nothing but|nothing except} <kept> => remove <kept>
  0.5* {clear|empty|wipe} the <board> <but> <kept_list> => remove all except <kept_list>
new_color: |
  8* {a <hue> one|a <hue> <block>|<hue>|<hue> ones|<hue> <blocks>}
  0.7* {something else|another colour|a different color|a <odd_color> one|a [unk] one|<color> or <color.2>} => ?
  0.3* {any other colour|whatever colour you like|any color} => whatever
replacing: |
  5* {replace|replace|swap|substitute} <target> with <new_color> => replace <target> with <new_color>
  2* {swap|exchange|switch|swap out|trade} <target> for <new_color> => replace <target> with <new_color>
  2* {replace|swap} <basic> {with|for} a <color> <solid> => replace <basic> with <color> <solid>
  2* {change|turn|convert|switch} <target> {to|into} <new_color> => replace <target> with <new_color>
  4* {make|turn|paint|recolour|recolor|colour|color|repaint} <target> <hue> => replace <target> with <hue>
  0.5* change the {colour|color} of <target> to <hue> => replace <target> with <hue>
  0.7* {replace|recolour|repaint|change the color of|paint} <target> => replace <target> with ?
  0.2* {paint|turn} <target> <odd_color> => replace <target> with ?
action: |
  33* <placing>
  17* <removing>
  5* <replacing>
  35* <moving>
  8* <arranging>
  14* <building>
stated: |
  5* <spot>{,|} <put> <single> => place <single> <spot>
  2* <spot>{,|} <put> <several> => place <several> <spot>
  2* <spot>{,|} <build> <tall> => place tower <tall> <spot>
  1.5* <spot>{,|} <pile> <piled> => place tower <piled> <spot>
  <start>, <lay> <long> <heading> => place row <long> <start> <heading>
  5* {I'd like|I want|I need|let's have|give me|can I have|we need|can I get|I would like} <thing> <where> => place <thing> <where>
  2* <thing> <spot> => place <thing> <spot>
  <single> {goes|should go|needs to go|should be placed} <spot> => place <single> <spot>
  {I want|I'd like|I need} <target> {gone|removed|taken away|off the table} => remove <target>
  0.7* <target> {can go|must go|should be removed|should go away} => remove <target>
  0.5* <basic> should {be|become} <color> {instead|now} => replace <basic> with <color>
  0.4* {I want|I'd like} <basic> {to be|painted|changed to} <color> => replace <basic> with <color>
  {find|go to|locate|look at} <one> and <remove> it => remove <one>
  {find|go to|locate|look at} <one> and <put> <thing> {on it|on top|on top of it} => place <thing> above <one>
  0.5* {find|go to|locate} <one>{ and|.} <put> <thing> <side> it => place <thing> <side> of <one>
  0.5* {see|you see} <one>? <remove> it => remove <one>
  0.5* there is a <color> <block> {here|on the <board>}. <put> <thing> on it => place <thing> above the <color>
  0.5* <spare>, {just|but} <placing> => <placing>
  0.5* <remove> <basic>, not <basic.x> => remove <basic>
  0.6* <put> a <block> <spot>{,|.| and} make it <color> => place 1 <color> <spot>
  0.5* <build> a <paint> <tower> <spot>. {make it|it should be} <n> {<blocks>|} {high|tall} => place tower <n> <paint> <spot>
  0.5* <put> <single> <spot.x> <oops> <spot> => place <single> <spot>
  1.2* {leave the <color.x> ones alone|keep the <color.x> <blocks>|don't touch the <color.x> ones}{,| and| but|.} {|just} <remove> the <color> <items> => remove all <color> <items>
  0.7* <remove> the <color> <items>{,| but| and} {leave|keep|don't touch|not} the <color.x> ones => remove all <color> <items>
  1.5* {<remove> everything|clear the <board>}{,|} but {keep|leave|spare|don't touch} <kept_list> => remove all except <kept_list>
  1.2* {keep|leave} {only|nothing but|nothing except} <kept_list> => remove all except <kept_list>
  1.2* {keep|leave|spare} <kept_list>{ and|,|.} <remove> {the rest|everything else|all the others} => remove all except <kept_list>
  0.6* {except for|apart from|other than} <kept_list>, <remove> everything => remove all except <kept_list>
  0.4* only <kept> should {stay|remain|be left} => remove all except <kept>
  0.6* {only|just} <remove> <kept>{||, nothing else} => remove <kept>
  0.3* don't {remove|take away} anything {but|except} <kept> => remove <kept>
  {another|another one|one more|and another|and one more} <spot> => place 1 previous <spot>
  0.6* <put> <single> <spot>, not <plain_spot> => place <single> <spot>
  17* <moved>
spare: |
  {leave the <color> <items> alone|keep the <color> <items>|don't touch the <color> <items>} =>
then: |
  {, then| and then| and|. Then|. Next,|. After that,|, and then|.| then|. Now}
next: |
  3* <action>
  3* <plain>
  4* <put> <thing> <there> => place <thing> <there>
  <pile> <piled> <there> => place tower <piled> <there>
sequence: |
  5* <action> <then> <action.2> => <action> ; <action.2>
  7* <put> <thing> <spot> <then> <next> => place <thing> <spot> ; <next>
  first <action>, {then|and then|and after that} <action.2> => <action> ; <action.2>
  2.5* <put> <thing> <spot> <then> <next> <then.2> <next.2> => place <thing> <spot> ; <next> ; <next.2>
  <removing> <then> <placing> <then.2> <next> => <removing> ; <placing> ; <next>
  3* <put> <thing> <spot>{,|} and <thing.2> <spot.2> => place <thing> <spot> ; place <thing.2> <spot.2>
  2* <put> <thing> <spot>{ and|, then| with} <single> <there> => place <thing> <spot> ; place <single> <there>
  0.7* <put> a <color> <block> <spot> and {another|one more|another one} <spot.2> => place 1 <color> <spot> ; place 1 previous <spot.2>
  1.5* <remove> <one> <then> <put> <thing> {in its place|in the same spot|where it was} => remove <one> ; place <thing> at it
  <remove> <target> and replace {it|them} with <new_color> => replace <target> with <new_color>
  0.5* <action>, but first <removing> => <removing> ; <action>
  0.4* after you <removing>, <placing> => <removing> ; <placing>
  0.4* before you <placing>, <removing> => <removing> ; <placing>
  stack {a <color>, a <color.2> and a <color.3> <block>|<color>, <color.2> and <color.3>|<color>, then <color.2>, then <color.3>} <spot> => place 1 <color> <spot> ; place 1 <color.2> above it ; place 1 <color.3> above it
  0.6* <build> a <tower> <spot>{:|,} <color> {at|on} the bottom, {then <color.2>|<color.2> in the middle}, and <color.3> on top => place 1 <color> <spot> ; place 1 <color.2> above it ; place 1 <color.3> above it
  0.6* stack a <color> <block> and {then|} a <color.2> {one|<block>} <spot> => place 1 <color> <spot> ; place 1 <color.2> above it
  0.8* {stack|<build> a <tower> of} <small> <color> {<blocks>|} {and|and then} <small.2> <color.2> <blocks> <spot> => place tower <small> <color> <spot> ; place tower <small.2> <color.2> above it
  4* <plain> <then> <plain.2> => <plain> ; <plain.2>
  3* <moving> <then> <next> => <moving> ; <next>
  3* <action> <then> <plain> <then.2> <coda> => <action> ; <plain> ; <coda>
  1.5* <plain> <then> <plain.2> <then.2> <plain.3>{, and finally|, and| and then|. Finally,} <coda> => <plain> ; <plain.2> ; <plain.3> ; <coda>
  3* <action> <then> <coda> => <action> ; <coda>
  0.5* <remove> <basic> <then> <put> <single> there => remove <basic> ; place <single> at there
  1.5* {put|move|place} <basic> <plain_spot>{,|} and <basic.2> <plain_spot.2> => move <basic> to <plain_spot> ; move <basic.2> to <plain_spot.2>
  2* <plain> <then> <doing> => <plain> ; <doing>
  0.7* <doing> <then> <plain> => <doing> ; <plain>
  0.8* <plain> <then> <unsayable> => <plain> ; do ?
  0.3* <unsayable> <then> <plain> => do ? ; <plain>
  1.5* <put> a <color> <noun> <plain_spot> <times> => place 1 <color> <noun> <plain_spot> ; repeat <times>
  <shove> <basic> <steps> <flat>{,|} <times> => move <basic> by <steps> <flat> ; repeat <times>
  0.6* <remove> the top <noun> <times> => remove the top <noun> ; repeat <times>
  0.7* <plain>{,|.} {do that|do it|and do this} <times> {in all|in total|altogether} => <plain> ; repeat <times>
  2* <plain>{,|.|} {and do the same|same|and the same|then do the same|and likewise|then the same thing} {for|with} <basic> => <plain> ; again pick <basic>
  0.5* {undo that|undo|undo the last step|take that back} <then> <plain> => undo ; <plain>
facing: |
  6* {facing|facing|facing|looking|while facing|as you face|when facing} <compass>{,|} => face <compass>
  2* {face|turn|look|turn to face|turn to the} <compass>{ and|,|.|, then} => face <compass>
order: |
  24* <plain>
  50* <action>
  14* <stated>
  15* <sequence>
  4* <doing>
  2.5* <facing> <deed> => <facing> ; <deed>
  0.5* <facing> <sequence> => <facing> ; <sequence>
  0.5* <deed>{,|} {while|} facing <compass> => face <compass> ; <deed>
  0.5* <standing>{,|.|, so} <deed> => <standing> ; <deed>
  0.5* {from your point of view|from your side|as you see it|from the robot's perspective|seen from where you are}, <plain> => face robot ; <plain>
opener: |
  {now|okay,|ok|okay robot,|robot,|hey robot,|alright,|next,|so|right,|and now|then|and|great, now}
  0.3* {thanks, now|good job. Now|hello,|well,|perfect.|nice, now|hi robot,|let's see,|finally,|first,|um,|uh|okay so}
closer: |
  {, please| please|, thanks|, thank you| for me| for me please| now|, robot|, if you can|, okay?|!}
command: |
  56* <order>
  9* <opener> <order>
  6* <order> <closer>
  1.5* <opener> <order> <closer>
  5* <harmless_before> <order>
  5* <order> <harmless_after>
  1.2* <harmless_before> <deed> <harmless_after>
  5* {|||<opener>} please <deed>
  7* {|||<opener>} {could|can|would|will} you {|||please|just|kindly} <deed>{?|?|| for me?|, please?}
  4* {let's|let's|we'll|now we'll|I'd like you to|I want you to|I need you to|go ahead and|just|you should|you can|try to} <deed>
  1.5* {why don't you|don't forget to|make sure to|time to|we need to|can we|be sure to|how about you|I'm asking you to} <deed>
  {would you mind|do you mind|how about|start by|try|finish by} <deed:ing>
  2.5* <corrected>
plain: |
  8* {put|place|add} a <color> <noun> <plain_spot> => place 1 <color> <noun> <plain_spot>
  2* {put|place|add} <n> <color> <nouns> <plain_spot> => place <n> <color> <nouns> <plain_spot>
  2* {stack <n> <color> <blocks>|build a <tower> of <n> <color> <blocks>|build a <color> tower <n> high} <plain_spot> => place tower <n> <color> <plain_spot>
  {make|build|lay} a <row> of <n> <color> <blocks> <plain_spot> => place row <n> <color> <plain_spot>
  7* {put|place|move} <basic> <plain_spot> => move <basic> to <plain_spot>
  2* <shove> <basic> <steps> {|to the} <flat> => move <basic> by <steps> <flat>
  4* <remove> <basic> => remove <basic>
  2* <remove> {the|all the|all} <color> <items> => remove all <color> <items>
plain_spot: |
  6* {on|on top of} <basic> => above <basic>
  3* <side> <basic> => <side> of <basic>
  {next to|beside} <basic> => beside <basic>
  2* in the {center|middle|centre} => at center
  2* in <corner> => at <corner>
  in <vessel> => inside <vessel>
coda: |
  2* <remove> <basic> => remove <basic>
  <remove> the <color>s => remove all <color>
  {put|add} {a|one} <color> {|one} on top => place 1 <color> above it
  {|put} {another|one more} on top => place 1 previous above it
  <shove> it <flat> => move it by <flat>
  {make|paint} it <color> => replace it with <color>
  0.6* {do it again|do that again|repeat that|once more} => again
  0.5* swap <basic> and <basic.2> => swap <basic> with <basic.2>
  0.7* <unknown_verb> it => do it
  0.3* clear the <board> => remove all
deed: |
  <plain>
  <action>
side_digit: |
  2 => 2
  3 => 3
  4 => 4
  5 => 5
