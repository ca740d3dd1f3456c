# The only words that code matches. They must work before any model has run, or with none.

stop: [stop, halt, freeze, abort]
# Other calls to stop. Anywhere in what is said, they halt a moving robot.
pause: [
  wait, hold on, hang on, hold it, hold up, hold still, hold off, whoa, woah, pause, cancel, quit, cease,
  stopp, stahp, careful, watch out, watch it, look out, back off, back up, get back, get away, stay,
  stand still, keep still, stand by, slow down, enough, cut it out, knock it off, emergency, danger, help,
  ouch, ow, not yet, not now, not so fast, a moment, one moment, one second, one sec, a sec,
  just a second, give me a second, a minute, one minute, time out, timeout, shut down, shut it down,
  turn off, turn it off, switch off, switch it off, kill it, estop, my hand, my finger, my fingers,
  wrong,
]
# These halt it where they open or end a clause.
objection: [
  "no", nope, nah, not, dont, do not, oops, whoops, uh oh, never mind, nevermind, forget it,
  forget that, scratch that, leave it, let go, i meant,
]
# With only these around it, a call to stop holds no correction.
padding: [
  a, bit, second, sec, moment, minute, for, me, it, that, thats, this, is, its, there, right, be, i, said,
  you, are, youre, do, move, moving, go, where, one, the, way, like, down, up, "on", thanks, sorry, all,
]
negation: [dont, do not, never]
# However many of these come first, a stop word still opens the utterance.
outcry: ["no", oh, hey, wait, whoa, please, just, robot, ok, okay, um, uh, now]
# After these, a stop word ends a command: "two cells east, then stop".
sequence: [then, and]

# The answer to "Has it been taken away?", and the only other words that it may hold.
taken_away: ["yes", yeah, yep, yup, correct, gone, removed, took, taken]
still_there: ["no", nope, nah, not, hasnt, havent, still]
about_the_hidden: [
  it, its, is, has, have, they, theyre, theyve, them, are, i, ive, been, away, "off", there, thats, right, sorry,
]

# After chatter that names one of these, or a colour or a thing, "it" is read back.
structures: [tower, stack, pile, row, column, line, wall]
# What Whisper writes for silence.
silence: [you, bye, thanks, thank you, thanks for watching, thank you for watching]
# What Vosk writes for it. Alone, these may also be a hesitation within a sentence.
stray: [the, a, an, huh]
# No sentence ends in these.
dangling: [a, an, the, and, then, of, to, with, "on", in, at, from, but]

# The category of a question that the generator or a bank wrote: the first with a cue in it.
question_cues:
  block_missing: [are no, is no, not any, arent any, dont see, cannot find]
  impossible: [is taken, off the grid, in the way, no room, no space, instead]
  color: [color, colour, colors, colours]
  number: [how many, how tall, how high, how long, how big]
  direction: [direction, which way, which side, what side, stacked or]
  position: [where, which corner, which edge, position, location]
  which_block: [which]
