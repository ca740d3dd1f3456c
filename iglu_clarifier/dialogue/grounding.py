"""Grounds a reader's candidates: joins each to the dialogue so far, and runs it on the scene."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from iglu_clarifier.dialogue.clicks import points, says_there, with_clicks
from iglu_clarifier.dialogue.holes import Filling, filled
from iglu_clarifier.dialogue.questions.question import Choice, Question
from iglu_clarifier.dialogue.readings import Outcome, Reading, pool_by_result
from iglu_clarifier.dialogue.repeating import written_out
from iglu_clarifier.dialogue.requests import Candidate, Fit
from iglu_clarifier.dialogue.revising import (
    bind_picked,
    goes_beyond,
    is_unclear_edit,
    with_bindings,
    with_parts_kept,
)
from iglu_clarifier.dialogue.state import State
from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.grid import Point
from iglu_clarifier.scene.pointing import Pointing


class Context(NamedTuple):
    """What words are grounded in."""

    state: State
    world: World
    pointing: Pointing = Pointing()
    # As in `Words`.
    early: bool = False
    typed: bool = False

    def with_words_explained(self, words: Collection[str]) -> Context:
        """Where an answer says a word again, its own fit tells whether that is understood."""
        pending = self.state.pending
        if pending is None:
            return self
        readings = tuple(replace(r, fit=_without(words, r.fit)) for r in pending.readings)
        return self._replace(state=replace(self.state, pending=replace(pending, readings=readings)))


def _without(words: Collection[str], fit: Fit) -> Fit:
    return Fit(fit.probability, tuple(word for word in fit.unaccounted if word not in words))


def ground(candidates: Iterable[Candidate], context: Context) -> list[Outcome]:
    """The outcomes of the words, likeliest first."""
    return pool_by_result(reading for each in candidates for reading in _readings(each, context))


def ground_choice(choice: Choice, context: Context) -> list[Outcome]:
    """The outcomes of an offered answer that is sent back as it stands."""
    if not isinstance(choice.meaning, Filling):
        return ground([Candidate.certain(choice.meaning)], context)
    return ground_filling(choice.meaning, context)


def ground_filling(
    filling: Filling, context: Context, there: Point | None = None, guessed: bool = False
) -> list[Outcome]:
    """The outcomes of the open command with this in its hole."""
    return pool_by_result(_fill(filling, Reading(1.0, there=there, guessed=guessed), context))


def _fill(filling: Filling, blank: Reading, context: Context) -> Iterator[Reading]:
    """A reading with no such hole loses its program, but its probability still counts."""
    pending = context.state.pending
    assert pending is not None
    for before in pending.readings or [Reading(1.0)]:
        start = _carried_on(before, blank)
        lost = replace(blank, probability=start.probability, continues=True)
        yield filled(start, filling, pending.world, context.world) or lost


def _readings(candidate: Candidate, context: Context) -> Iterator[Reading]:
    state, world, pointing, early, _ = context
    pending = state.pending
    blank = Reading(candidate.probability, fit=candidate.fit, referents=state.history.referents)
    if pending and (choice := _choice_meant(candidate.meaning, pending.question, early)):
        assert isinstance(choice.meaning, Filling)
        # Choices that were not spoken have no order that the person could know.
        is_spoken = choice.text.removesuffix(" one") in pending.question.text.lower()
        yield from _fill(choice.meaning, replace(blank, guessed=not is_spoken), context)
        return
    meaning, guessed = with_clicks(candidate.meaning, pointing, world)
    # An answer that points for another reason leaves its command's "there" as it was.
    takes_point = says_there(meaning) or not isinstance(meaning, s.Revision)
    there = (pointing.place or pointing.thing) if takes_point else None
    # A click that no word refers to may still have been meant as the answer.
    guessed |= bool(pending and pointing.thing) and not points(candidate.meaning)
    blank = replace(blank, there=there, guessed=guessed)
    if isinstance(meaning, s.Signal | s.Inquiry):
        yield replace(blank, result=meaning)
    elif isinstance(meaning, s.Program):
        yield _read_command(meaning, blank, context)
    elif isinstance(meaning, s.Revision):
        yield _revised(meaning, blank, context)
    elif pending is None and isinstance(meaning, s.Answer) and not meaning.correction:
        yield replace(blank, result=s.NONE)
    else:  # A choice that was not offered, or an older parser's part of a step.
        yield replace(blank, continues=pending is not None)


def _choice_meant(meaning: s.Meaning, question: Question, early: bool) -> Choice | None:
    """ "Yes" to a suggestion takes the first choice."""
    number = 1 if meaning == s.YES and question.suggestion else getattr(meaning, "number", 0)
    choice = question.choices[number - 1] if 0 < number <= len(question.choices) else None
    return choice if choice and isinstance(choice.meaning, Filling) and not early else None


def _revised(revision: s.Revision, blank: Reading, context: Context) -> Reading:
    """The command under discussion, with these steps in its place or after it."""
    state, before = context.state, context.state.discussed
    is_built = not (state.pending or state.dropped)
    if before is None or before.program is None or (revision.adds and is_built):
        unsure = replace(blank, guessed=blank.guessed or not revision.adds)
        return _read_command(revision.program, unsure, context)
    old, result = before.program, before.result
    steps = (*old.steps, *revision.program.steps) if revision.adds else revision.program.steps
    written = written_out(s.Program(steps), None, context.world.has_feeder)
    start = replace(_carried_on(before, blank), continues=True, reader="parser", lead="")
    points_anew = blank.there or any(getattr(node, "bound", None) for node in s.walk(revision))
    is_same = written is not None and str(written.program) == str(old) and not points_anew
    if written is None or (isinstance(result, Gap) and is_same):
        return Reading(start.probability, fit=start.fit, continues=True)
    whole = with_parts_kept(old, written.program)
    program = with_bindings(old, whole)
    # A build that changed nothing of its own, such as an undo, cannot be taken back first.
    guessed = revision.adds or written.guessed or (is_built and not before.corrects)
    guessed |= whole is not written.program
    guessed |= state.dropped is not None or is_unclear_edit(before, program, context.world)
    if isinstance(result, Plan):  # "The other one" is none of those that the plan names.
        start = replace(
            start, referents=replace(start.referents, spoken_of=result.referents.spoken_of)
        )
    elif isinstance(result, Gap):
        guessed |= goes_beyond(old, program, result) or result.lacks_shape
        if state.pending:
            program = bind_picked(program, result, start, state.pending.world)
    return replace(start, program=program, guessed=start.guessed or guessed).run(context.world)


def _carried_on(before: Reading, blank: Reading) -> Reading:
    """An earlier reading, with the doubt about an answer added to its own."""
    # A read-back has named the command's words, and once is enough.
    unnamed = () if isinstance(before.result, Plan) else before.fit.unaccounted
    fit = min(blank.fit.probability, before.fit.probability)
    return replace(
        before,
        probability=blank.probability * before.probability,
        fit=Fit(fit, blank.fit.unaccounted or unnamed),
        there=blank.there or before.there,
        guessed=blank.guessed or before.guessed,
        # The two readers agreed on the command, and not on what it now becomes.
        reader="parser" if before.reader == "both" else before.reader,
    )


def _read_command(program: s.Program, blank: Reading, context: Context) -> Reading:
    executed, world = context.state.executed, context.world
    last = executed.reading if executed else None
    written = written_out(program, last.program if last else None, world.has_feeder)
    if written is None:
        return blank
    if written.goes_on and last and isinstance(last.result, Plan):
        blank = replace(blank, referents=last.result.referents, there=blank.there or last.there)
    program = _without_open_relations(written.program)
    guessed = _may_be_an_answer(program, context.state)
    guessed |= blank.guessed or written.guessed or program is not written.program
    reading = replace(blank, program=program, guessed=guessed).run(world)
    if isinstance(reading.result, Gap) and reading.result.cause is Cause.UNKNOWN_ACTION:
        return _understood_part(reading, world) or reading
    return _from_new_side(reading, context.state.history.unbuilt_turn, world)


def _may_be_an_answer(program: s.Program, state: State) -> bool:
    """While a question is open, "put it back" or "put it there" may be about that command."""
    if state.pending is None:
        return False
    step, before = program.steps[0], state.pending.discussed
    is_alike = before and before.program and type(before.program.steps[-1]) is type(step)
    return isinstance(step, s.Undo) or (s.Pronoun("it") in s.walk(step) and not is_alike)


def _from_new_side(reading: Reading, turn: s.Stand | None, world: World) -> Reading:
    """The speaker said that they had moved. Where that matters, it is read back."""
    assert reading.program is not None
    if turn is None or any(isinstance(step, s.Stand | s.Face) for step in reading.program.steps):
        return reading
    program = s.Program((turn, *reading.program.steps))
    turned = replace(reading, program=program, guessed=True).run(world)
    old, new = reading.result, turned.result
    same = isinstance(old, Plan) and isinstance(new, Plan) and old.is_like(new)
    return reading if same else turned


def _without_open_relations(program: s.Program) -> s.Program:
    """In "the red block on the [unk]", what is asked about is the red block."""
    unnamed = s.Blocks((s.Pronoun(s.OPEN),))
    for words in [node for node in s.walk(program) if isinstance(node, s.Select)][::-1]:
        kept = tuple(r for r in words.relations if getattr(r, "reference", None) != unnamed)
        if kept != words.relations and words.quantifier == "the":
            program = s.substitute(program, words, replace(words, relations=kept))
    return program


def _understood_part(reading: Reading, world: World) -> Reading | None:
    """The other steps, to be read back."""
    assert reading.program is not None
    rest = s.Program(tuple(step for step in reading.program.steps if not isinstance(step, s.Do)))
    # A pronoun may point back to the step that is left out.
    if not rest.actions or any(isinstance(node, s.Pronoun) for node in s.walk(rest)):
        return None
    part = replace(reading, program=rest, lead="I can do only a part of that. ", guessed=True)
    part = part.run(world)
    return part if isinstance(part.result, Plan) else None
