# Commands. An "action" starts with its verb, so that it can be framed or negated.
single: |
  30* {a|a|a|a|a|one|one|a single|another|1|one more} <paint> <block> => 1 <paint>
  1.5* a <color> one => 1 <color>
  0.5* a <block> {in|that is|coloured} <color> => 1 <color>
  0.8* a <color.x>{| <block>}, {no|sorry|I mean|no wait}, a <color> <block> => 1 <color>
  0.4* a {matching <block>|<block> of the same {colour|color}} => 1 matching
several: |
  20* <count> {||||||more} <paint> <blocks> => <count> <paint>
  <n> <color> ones => <n> <color>
  0.7* {a pair of|a couple of} <paint> <blocks> => 2 <paint>
  3* <some> <paint> <blocks> => ? <paint>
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
long: |
  10* a {|||horizontal|straight} <row> of <count> <paint> <blocks> => <count> <paint>
  3* a <paint> <row> of <count> {<blocks>|} => <count> <paint>
  2* a <paint> <row> <count> {<blocks>|} long => <count> <paint>
  a <n>{-block|-long| block long} <paint> <row> => <n> <paint>
  4* <n> <paint> <blocks> {in a row|in a line|horizontally|side by side} => <n> <paint>
  1.5* a {|||long|short} <paint> <row> => ? <paint>
  1.5* a <row> of <paint> <blocks> => ? <paint>
square: |
  2* <small>{ by |x| x |-by-}<small> => <small> by <small>
oblong: |
  <small>{ by |x| by }<small.2> => <small> by <small.2>
figure: |
  3* a <square> <paint> {square|square|platform|floor|slab} => <square> <paint>
  a <paint> <square> square => <square> <paint>
  2* a <square> square of <paint> <blocks> => <square> <paint>
  2* a <oblong> <paint> {rectangle|platform|slab} => <oblong> <paint>
  a <oblong> rectangle of <paint> <blocks> => <oblong> <paint>
  0.5* a <paint> square <small> <blocks> {wide|on a side} => <small> by <small> <paint>
  1.5* a <small>{ by <small> by |x<small>x}<small> <paint> cube => <small> by <small> by <small> <paint>
  0.5* a <paint> cube <small> <blocks> on each side => <small> by <small> by <small> <paint>
  0.5* a <oblong> by <small> <paint> {box|cuboid} => <oblong> by <small> <paint>
  1.5* a hollow <square> <paint> square => hollow <square> <paint>
  a <oblong> <paint> {frame|outline|ring} => hollow <oblong> <paint>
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
  8* <count> {|||||more} <paint> <blocks> => <count> <paint>
  1.5* {<some>|<some>|} <paint> <blocks> => ? <paint>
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
  0.5* {top|cap|crown} <anchor> with <single> => place <single> above <anchor>
  0.7* make the <color> <tower> <small> <blocks> {taller|higher} => place <small> matching above the <color> column
  0.3* make the <color> <tower> {taller|higher} => place ? matching above the <color> column
  0.8* add <several> to the {|top of the} <tint> <tower> => place <several> above the <tint> column
  0.6* extend the <tint> <row> {by|} <small> <blocks> to the <flat> => place <small> matching <flat> of the <tint> line
  0.3* <put> <paint> <blocks> <above> <basic> => place ? <paint> above <basic>
  0.6* <put> <paint> <blocks> <above> the <plural> => place enough <paint> above all <plural>
  0.5* <put> <color> <blocks> <above> <each> => place 1 <color> above <each>
  0.5* {take|grab|get} <single> and {put|place|set} it <spot> => place <single> <spot>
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
  {knock|tear|pull} the <unit> {down|over} => remove the <unit>
  {clear|empty|wipe|clean|clear off|reset} the {|whole|entire} <board> => remove all
  <remove> {everything|it all|all of it|every <block>|the lot} => remove all
  0.4* <remove> {something|<some> <tint> <blocks>|some stuff} => remove ?
  0.8* take the top <block> {off|off of|from} the <unit> => remove the top of the <unit>
  0.5* take <small> <blocks> off {|the top of} the <unit> => remove <small> top of the <unit>
  0.4* {take|lift} the <color> <block> off <basic> => remove the <color> above <basic>
  0.3* make <target> {disappear|go away} => remove <target>
  0.7* <remove> <basic.x>, {no|sorry|I mean|no wait}, <plain_one> => remove <plain_one>
new_color: |
  8* {a <hue> one|a <hue> <block>|<hue>|<hue> ones|<hue> <blocks>}
  0.7* {something else|another colour|a different color|a <odd_color> one} => ?
replacing: |
  5* {replace|replace|swap|substitute} <target> with <new_color> => replace <target> with <new_color>
  2* {swap|exchange|switch|swap out|trade} <target> for <new_color> => replace <target> with <new_color>
  2* {change|turn|convert|switch} <target> {to|into} <new_color> => replace <target> with <new_color>
  4* {make|turn|paint|recolour|recolor|colour|color|repaint} <target> <hue> => replace <target> with <hue>
  0.5* change the {colour|color} of <target> to <hue> => replace <target> with <hue>
  0.7* {replace|recolour|repaint|change the color of|paint} <target> => replace <target> with ?
  0.2* {paint|turn} <target> <odd_color> => replace <target> with ?
mover: |
  8* <plain_one>
  {the|all the} <color> <blocks> => all <color>
  {it|that} => it
moving: |
  4* <move> <mover> <steps> <any_way> => move <mover> by <steps> <any_way>
  1.5* <move> <mover> <any_way> by <steps> => move <mover> by <steps> <any_way>
  0.5* <move> <mover> <any_way> {by|} <small> => move <mover> by <small> cells <any_way>
  <move> <mover> <shift> => move <mover> by <shift>
  0.4* {raise|lift} <mover> {by|} <steps> => move <mover> by <steps> up
  0.2* lower <mover> {by|} <steps> => move <mover> by <steps> down
  3* {move|move|bring|carry|relocate} <mover> {onto|on top of|to the top of} <plain_one> => move <mover> to above <plain_one>
  2* <move> <mover> <side> <basic> => move <mover> to <side> of <basic>
  0.7* <move> <mover> {next to|beside} <basic> => move <mover> to beside <basic>
  2* <move> <mover> {to|into|over to} <corner> => move <mover> to at <corner>
  1.5* <move> <mover> {to|into} the {center|middle|centre} => move <mover> to at center
  {put|place|set} <basic> <above> <basic.2> => move <basic> to above <basic.2>
  0.7* {take|pick up|grab} <basic> and {put|place|set|move} it <spot> => move <basic> to <spot>
  0.8* move <mover> {||somewhere else|over there|elsewhere} => move <mover> to at ?
  0.4* <move> <mover> {a bit|a little|over|by <steps>} => move <mover> by ?
shift: |
  3* <flat>
  <upright>
  to the <flat>
action: |
  56* <placing>
  27* <removing>
  8* <replacing>
  7* <moving>
stated: |
  5* <spot>{,|} <put> <single> => place <single> <spot>
  2* <spot>{,|} <put> <several> => place <several> <spot>
  2* <spot>{,|} <build> <tall> => place tower <tall> <spot>
  1.5* <spot>{,|} <pile> <piled> => place tower <piled> <spot>
  <start>, <lay> <long> <heading> => place row <long> <start> <heading>
  5* {I'd like|I want|I need|let's have|give me|can I have|we need|can I get|I would like} <thing> <where> => place <thing> <where>
  2* <thing> <spot> => place <thing> <spot>
  <single> {goes|should go|needs to go|should be placed} <spot> => place <single> <spot>
  {I want|I'd like|I need} <target> {gone|removed|taken away|out of the way} => remove <target>
  0.7* <target> {can go|must go|should be removed|should go away} => remove <target>
  0.5* <basic> should {be|become} <color> {instead|now} => replace <basic> with <color>
  0.4* {I want|I'd like} <basic> {to be|painted|changed to} <color> => replace <basic> with <color>
  {find|go to|locate|look at} <one> and <remove> it => remove <one>
  {find|go to|locate|look at} <one> and <put> <thing> {on it|on top|on top of it} => place <thing> above <one>
  0.5* {find|go to|locate} <one>{ and|.} <put> <thing> <side> it => place <thing> <side> of <one>
  0.5* {see|you see} <one>? <remove> it => remove <one>
  0.5* there is a <color> <block> {here|on the <board>}. <put> <thing> on it => place <thing> above the <color>
  1.2* {leave the <color.x> <items> alone|keep the <color.x> <items>|don't touch the <color.x> ones}{,| and| but|.} {|just} <remove> the <color> <items> => remove all <color>
  0.7* <remove> the <color> <items>{,| but| and} {leave|keep|don't touch|not} the <color.x> ones => remove all <color>
  0.5* <spare>, {just|but} <placing> => <placing>
  0.5* <remove> <basic>, not <basic.x> => remove <basic>
  0.4* <remove> everything but {keep|leave} the <color> <items> => remove all except all <color>
  0.3* {keep|leave} {only the <color> <items>|the <color> <items> and <remove> the rest} => remove all except all <color>
  0.6* <put> a <block> <spot>{,|.| and} make it <color> => place 1 <color> <spot>
  0.5* <build> a <paint> <tower> <spot>. {make it|it should be} <n> {<blocks>|} {high|tall} => place tower <n> <paint> <spot>
  0.5* <put> <single> <spot.x>, {no|sorry|I mean|no wait}, <spot> => place <single> <spot>
spare: |
  {leave the <color> <items> alone|keep the <color> <items>|don't touch the <color> <items>} =>
then: |
  {, then| and then| and|. Then|. Next,|. After that,|, and then|.| then|. Now}
next: |
  5* <action>
  4* <put> <thing> <there> => place <thing> <there>
  <pile> <piled> <there> => place tower <piled> <there>
sequence: |
  8* <action> <then> <action.2> => <action> ; <action.2>
  7* <put> <thing> <spot> <then> <next> => place <thing> <spot> ; <next>
  first <action>, {then|and then|and after that} <action.2> => <action> ; <action.2>
  2.5* <put> <thing> <spot> <then> <next> <then.2> <next.2> => place <thing> <spot> ; <next> ; <next.2>
  <removing> <then> <placing> <then.2> <next> => <removing> ; <placing> ; <next>
  3* <put> <thing> <spot>{,|} and <thing.2> <spot.2> => place <thing> <spot> ; place <thing.2> <spot.2>
  2* <put> <thing> <spot>{ and|, then| with} <single> <there> => place <thing> <spot> ; place <single> <there>
  0.7* <put> a <color> <block> <spot> and {another|one more|another one} <spot.2> => place 1 <color> <spot> ; place 1 <color> <spot.2>
  1.5* <remove> <one> <then> <put> <thing> {in its place|there|where it was} => remove <one> ; place <thing> at it
  <remove> <target> and replace {it|them} with <new_color> => replace <target> with <new_color>
  0.5* <action>, but first <removing> => <removing> ; <action>
  0.4* after you <removing>, <placing> => <removing> ; <placing>
  0.4* before you <placing>, <removing> => <removing> ; <placing>
  stack {a <color>, a <color.2> and a <color.3> <block>|<color>, <color.2> and <color.3>|<color>, then <color.2>, then <color.3>} <spot> => place 1 <color> <spot> ; place 1 <color.2> above it ; place 1 <color.3> above it
  0.6* <build> a <tower> <spot>{:|,} <color> {at|on} the bottom, {then <color.2>|<color.2> in the middle}, and <color.3> on top => place 1 <color> <spot> ; place 1 <color.2> above it ; place 1 <color.3> above it
  0.6* stack a <color> <block> and {then|} a <color.2> <item> <spot> => place 1 <color> <spot> ; place 1 <color.2> above it
  0.8* {stack|<build> a <tower> of} <small> <color> {<blocks>|} {and|and then} <small.2> <color.2> <blocks> <spot> => place tower <small> <color> <spot> ; place tower <small.2> <color.2> above it
facing: |
  6* {facing|facing|facing|looking|while facing|as you face|when facing} <compass>{,|} => face <compass>
  2* {face|turn|look|turn to face|turn to the} <compass>{ and|,|.|, then} => face <compass>
order: |
  62* <action>
  14* <stated>
  13* <sequence>
  6* <facing> <action> => <facing> ; <action>
  <facing> <sequence> => <facing> ; <sequence>
  0.7* <action>{,|} {while|} facing <compass> => face <compass> ; <action>
opener: |
  {now|okay,|ok|okay robot,|robot,|hey robot,|alright,|next,|so|right,|and now|then|and|great, now}
  0.3* {thanks, now|good job. Now|hello,|well,|perfect.|nice, now|hi robot,|let's see,|finally,|first,}
closer: |
  {, please| please|, thanks|, thank you| for me| for me please| now|, robot|, if you can|, okay?|!}
command: |
  55* <order>
  11* <opener> <order>
  8* <order> <closer>
  2* <opener> <order> <closer>
  6* {|||<opener>} please <action>
  8* {|||<opener>} {could|can|would|will} you {|||please|just|kindly} <action>{?|?|| for me?|, please?}
  5* {let's|I'd like you to|I want you to|I need you to|go ahead and|just|you should|you can|try to} <action>
  1.5* {why don't you|don't forget to|make sure to|time to|we need to|can we|be sure to|how about you} <action>
  {would you mind|do you mind|how about|start by|try|finish by} <action:ing>
