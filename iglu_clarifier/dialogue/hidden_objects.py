"""Asks about what the camera cannot show, before a turn that depends on it stands."""

from __future__ import annotations

import math
from dataclasses import replace

from iglu_clarifier.dialogue.events import Words
from iglu_clarifier.dialogue.policies.common import SURE_YES
from iglu_clarifier.dialogue.questions.question import YES_OR_NO, Kind, Question
from iglu_clarifier.dialogue.requests import Exchange
from iglu_clarifier.dialogue.retaking import asking_instead, sharing_replies
from iglu_clarifier.dialogue.state import Missing, Options, State, Turn
from iglu_clarifier.dialogue.stop import is_stop
from iglu_clarifier.dialogue.turn import as_yes_or_no, take_turn
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.language.word_lists import word_list
from iglu_clarifier.scene.body import Body
from iglu_clarifier.scene.description import name_objects
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.vocabulary import Thing

# In cells, how far an underside may be from what it rests on.
_OFF_A_LEVEL = 0.3
_HAS_IT_GONE = "Has it been taken away?"
_IN_THE_WAY = "Something that I do not recognise is in the way. What should I do instead?"


def take_turn_minding_hidden(words: Words, state: State, options: Options) -> Exchange[Turn]:
    """The turn for `words`, or a question in its place if that needs an object that is hidden."""
    missing, vouched = state.missing, frozenset[Block]()
    is_gone = (yield from _is_gone(words, state, options)) if missing and not words.early else None
    answered = is_gone is not None
    if missing and answered:
        # The answer stands for the words that were asked about, which are taken again.
        words, vouched = missing.words, frozenset() if is_gone else missing.blocks
        state = replace(state, gone=state.gone | (missing.blocks - vouched))
    state, replies = replace(state, missing=None), dict[object, object]()
    turn = yield from sharing_replies(take_turn(words, state, options), replies)
    if turn.verdict.decision == "ignore" and not turn.withdraws and turn.meaning != s.LATER:
        turn = replace(turn, state=replace(turn.state, missing=None if answered else missing))
    if not turn.is_about_table:
        return turn
    hidden = state.table.hidden - state.gone
    needed = _touched(turn, hidden)
    if unsure := hidden - vouched if not needed else None:
        without = take_turn(
            words, replace(state, gone=state.gone | unsure), replace(options, rank="never")
        )
        if _outcome((yield from sharing_replies(without, replies))) != _outcome(turn):
            named = set(words_of(turn.verdict.program or ""))
            needed = frozenset(block for block in unsure if block.color in named) or unsure
    if needed:
        return _about_hidden(turn, Missing(words, needed), state, asked_before=needed <= vouched)
    if floating := _in_mid_air(turn, options):
        text = f"I see the {floating.noun} where nothing could rest. Is the camera set up right?"
        return replace(
            asking_instead(turn, Question(Kind.AFRESH, text, "impossible"), state.afresh()),
            about=(floating.cell,),
        )
    if obstacles := state.table.obstacles_to(turn.steps):
        question = Question(Kind.AFRESH, _IN_THE_WAY, "impossible")
        return replace(asking_instead(turn, question, state.afresh()), about=obstacles)
    return turn


def _about_hidden(turn: Turn, missing: Missing, state: State, asked_before: bool) -> Turn:
    blocks = sorted(missing.blocks, key=lambda block: block.cell)
    names = name_objects(blocks, definite=False)
    if asked_before:
        text = f"I still cannot see {names}. Please clear my view, and tell me again."
        question, state = Question(Kind.AFRESH, text, "block_missing"), state.afresh()
    else:
        subject = "Have they" if blocks[1:] else "Has it"
        text = f"I can no longer see {names}. {subject} been taken away?"
        question = Question(Kind.HIDDEN, text, "block_missing", choices=YES_OR_NO)
        # No "yes" may reach a read-back that these words have replaced.
        state = replace(state, missing=missing, pending=state.pending if turn.continued else None)
    cells = tuple(block.cell for block in blocks)
    asking = replace(asking_instead(turn, question, state), about=cells, if_seen=turn)
    request = "Then please clear my view." if asked_before else ""
    return replace(asking, awaits=missing.blocks, before_waiting=request)


def _in_mid_air(turn: Turn, options: Options) -> Block | None:
    """One that the plan needs, at a height that no stack of unseen blocks would give it."""
    scene, names = turn.state.table.scene, options.vocabulary
    if not (scene.in_metres and turn.steps and options.settings.gravity is not False):
        return None

    def body(block: Block) -> Body:
        return Body.of(block, names.things.get(block.shape, Thing()), scene.cell_size)

    slack = _OFF_A_LEVEL * scene.cell_size
    odd = frozenset(
        block
        for block in scene.blocks
        for own in [body(block)]
        if own.bottom < -slack
        or all(
            abs(math.remainder(own.bottom, side)) > slack for side in (scene.cell_size, own.size[2])
        )
    )
    for block in _touched(turn, odd):
        own = body(block)
        if not any(
            abs(body(o).seat - own.bottom) < slack and body(o).overlaps(own) for o in scene.blocks
        ):
            return block
    return None


def _outcome(turn: Turn) -> object:
    return turn.verdict.decision, turn.steps, turn.verdict.reply, turn.about


def _touched(turn: Turn, blocks: frozenset[Block]) -> frozenset[Block]:
    """Those that are at, over or under a place that the plan changes."""
    scene, ends = (
        turn.state.table.scene,
        (b for step in turn.steps for b in (step.before, step.after)),
    )
    places = {scene.center_of(block)[:2] for block in ends if block} if blocks else ()
    return frozenset(
        block
        for block in blocks
        for reach in [max(block.size[:2]) / 2 if block.size else scene.cell_size / 2]
        if any(math.dist(scene.center_of(block)[:2], place) <= reach for place in places)
    )


def _is_gone(answer: Words, state: State, options: Options) -> Exchange[bool | None]:
    """None for words that are no such answer, as "no, the blue one" is not."""
    words, gone, there = (
        set(words_of(answer.text)),
        word_list("taken_away"),
        word_list("still_there"),
    )
    if words <= gone | there | word_list("about_the_hidden"):
        return False if words & there else True if words & gone else None
    if options.settings.mode == "paper" or is_stop(answer.text):
        return None
    candidates = yield from as_yes_or_no(answer, _HAS_IT_GONE, state, options)
    yes, no = (
        sum(c.probability for c in candidates if c.meaning == word) for word in (s.YES, s.NO)
    )
    return True if yes >= SURE_YES else False if no >= SURE_YES else None
