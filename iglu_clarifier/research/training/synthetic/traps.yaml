# Commands that must not simply be done, each beside the harmless form that looks like it.
doing: |
  10* <unknown_verb> <done_to> => do <done_to>
  1.5* [unk] <done_to> => do <done_to>
done_to: |
  6* <definite>
  2* {the|all the} <plural> => all <plural>
  the <tint> <noun> <that_is> <clause> => the <tint> <noun> <clause>
  it => it
  0.4* this one => this
postponed: |
  8* {|||||okay,|robot,|now|and} <delay_before> {||||please} <deed> => later
  8* {||||please|can you|okay,} <deed> <delay_after> => later
  2* {put|place|move} <basic>{,|} <condition>{,|} <plain_spot> => later
  <remove>, <condition>, <basic> => later
  2* <plain> <then> <condition>{,|} <plain.2> => later
  <plain> <then> <plain.2> <delay_after> => later
  if <state_of_things>, <plain>{,|.} {otherwise|if not,|else} <plain.2> => later
  0.7* {don't|do not} <plain> {until|unless|before} <event> => later
  0.5* <plain>{,|} then wait {<n> seconds|a minute|for me} and <plain.2> => later
undecided: |
  3* {||either|you could|please} <plain>{,|} or {|||else|maybe|just} <plain.2> => either
  {|either} <deed>, or <deed.2> => either
  0.5* {remove <basic> or move it|move <basic> or take it away|paint <basic> <color> or remove it} => either
retracted: |
  {|||||please|okay,|now} <deed> <taken_back> => cancel
corrected: |
  3* <plain.x>{,|.|...|} {no wait|no|actually|scratch that|sorry, I mean|never mind|forget that|no no|actually no}{,|} <plain> {||instead} => <plain>
  2* {put|place} a <color.x> <noun> <plain_spot>{,|.|} {no|no wait|actually|sorry}{,|} {make it <color>|a <color> one|make that <color>} => place 1 <color> <noun> <plain_spot>
  2* {put|move} <basic> <plain_spot.x> <oops> <plain_spot> => move <basic> to <plain_spot>
  stack <n.x> <color> <blocks> <plain_spot>{,|.|} {no|no wait|actually|sorry}{,|} {make it|make that} <n> => place tower <n> <color> <plain_spot>
  <shove> <basic> <small.x> <cell>s <flat>{,|} {no|no wait|actually|sorry}{,|} {make it|make that|} <small> => move <basic> by <small> cells <flat>
  2* {put|place|add} a <color.x> {|uh|um} a <color> <noun> <plain_spot> => place 1 <color> <noun> <plain_spot>
  {put|move} the <color.x> {|uh|um} the <color> <noun> <plain_spot> => move the <color> <noun> to <plain_spot>
  0.6* <remove> the <color.x> {|uh|um} the <color> <noun> => remove the <color> <noun>
  0.6* stack <small.x> {|uh|um} <small> <color> <blocks> <plain_spot> => place tower <small> <color> <plain_spot>
  {remove|put|move} <oops> <plain> => <plain>
  {put|move} <basic.x> <oops> <basic> <plain_spot> => move <basic> to <plain_spot>
  0.7* {put put|put, um, put|put uh} {the the|the, uh,|the um} <color> <noun> <plain_spot> => move the <color> <noun> to <plain_spot>
  0.7* {don't|do not} <plain.x>{,|.} {instead|just|rather} <plain> => <plain>
  0.5* instead of <plain.x:ing>, <plain> => <plain>
overheard: |
  10* <framing> <deed> => none
  3* <deed> <reported> => none
  {<name>|he|she|the manual} {said|says|wrote}{,|:|} "<plain>" => none
  {I'm|I am|<name> is|I was|she's} {just|now|} <plain:ing> {||myself} => none
  {I|I just|I already|<name>|<name> just|we already|I've just} {moved|placed} <basic> <plain_spot> => none
  2* {you|you just|wow, you|look, you|oh, you|hey, you|so you|it|the robot|it just} {put|put|placed|moved|stacked|set} {<basic>|a <color> <noun>} <plain_spot>{!|!||} => none
  0.7* I {just|already} put {<basic>|a <color> <noun>} <plain_spot> => none
  0.5* <device>, {play some music|stop the music|set a timer for <n> minutes|turn the lights <color>|what's the time|add blocks to my list} => none
  0.5* {pon el bloque rojo encima del azul|mets le cube vert sur le rouge|leg den roten Stein auf den blauen|quita la torre amarilla|enlève tous les blocs|nimm den Turm weg|metti il cubo al centro|zet het blok in de hoek|coloca o bloco azul no meio|flytta den röda klossen} => none
elsewhere: |
  4* {<remove>|pick up|move|grab|<unknown_verb>|hand me|fetch} {the|my|that|the|your} <tint> <unknown_noun> => none
  3* {put|place|move|leave} {the|my|a} <tint> <unknown_noun> {on|next to|under|behind} the <unknown_noun.2> => none
contradiction: |
  <remove> <basic> {but|and} {keep it on the table|leave it where it is|don't remove it} => unknown
  move <basic> {<flat>|<plain_spot>} {but don't move it|without moving it|and leave it where it is} => unknown
  <remove> {all the|the} <color> <blocks> {except|but keep} the <color> ones => unknown
  put a <color> <block> {above and below itself|on top of itself|on <basic> but not on <basic>} => unknown
