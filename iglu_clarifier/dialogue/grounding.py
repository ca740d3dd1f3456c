"""Grounds a reader's candidates: joins each to the dialogue so far, and runs it on the scene."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from iglu_clarifier.dialogue.answers.applying import answered
from iglu_clarifier.dialogue.holes import Filling, filled
from iglu_clarifier.dialogue.questions.question import Choice
from iglu_clarifier.dialogue.readings import Outcome, Reading, pool_by_result
from iglu_clarifier.dialogue.repeating import written_out
from iglu_clarifier.dialogue.requests import NEGLIGIBLE, Candidate, Fit
from iglu_clarifier.dialogue.state import Pending, State
from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.pointing import Pointing


class Context(NamedTuple):
    """What words are grounded in."""

    state: State
    world: World
    pointing: Pointing = Pointing()
    # As in `Words`.
    early: bool = False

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
    """The outcomes of the words, likeliest first. "Yes" to a suggestion takes that choice."""
    return pool_by_result(reading for each in candidates for reading in _readings(each, context))


def ground_choice(choice: Choice, context: Context) -> list[Outcome]:
    """The outcomes of an offered answer that is sent back as it stands."""
    if not isinstance(choice.meaning, Filling):
        return ground([Candidate.certain(choice.meaning)], context)
    return pool_by_result(_fill(choice.meaning, Reading(1.0), context))


def _fill(filling: Filling, blank: Reading, context: Context) -> Iterator[Reading]:
    pending = context.state.pending
    assert pending is not None
    return _continue_readings(pending.readings, filling, blank, pending.world, context.world)


def _readings(candidate: Candidate, context: Context) -> Iterator[Reading]:
    state, world, pointing, early = context
    pending, executed = state.pending, state.executed
    if pending and pending.question.suggestion and candidate.meaning == s.YES and not early:
        suggested, blank = (
            pending.question.choices[0].meaning,
            Reading(candidate.probability, fit=candidate.fit),
        )
        assert isinstance(suggested, Filling)
        yield from _fill(suggested, blank, context)
        return
    said = _as_answer(candidate.meaning, pending)
    meaning = _with_pointing(said, context)
    # An answer that points for another reason leaves its command's "there" as it was.
    takes_point = _says_there(meaning) or not isinstance(meaning, s.Answer)
    there = (pointing.place or pointing.thing) if takes_point else None
    # Where the words have no use for the block that is pointed at, that may be what "it" is.
    guessed = (
        said is not candidate.meaning and said is meaning and not there and bool(pointing.thing)
    )
    referents = state.history.referents
    blank = Reading(
        candidate.probability, fit=candidate.fit, referents=referents, there=there, guessed=guessed
    )
    if isinstance(meaning, s.Signal | s.Inquiry):
        yield replace(blank, result=meaning)
    elif isinstance(meaning, s.Program):
        yield _read_command(meaning, blank, context)
    elif pending is not None:
        yield from _continue_readings(pending.readings, meaning, blank, pending.world, world)
    elif meaning.correction and executed is not None:
        built = [executed.reading] if executed.reading else []
        yield from _continue_readings(built, meaning, blank, world, world)
    else:
        yield replace(blank, result=s.NONE)


def _read_command(program: s.Program, blank: Reading, context: Context) -> Reading:
    executed, world = context.state.executed, context.world
    last = executed.reading if executed else None
    written = written_out(program, last.program if last else None, world.has_feeder)
    if written is None:
        return blank
    if written.goes_on and last and isinstance(last.result, Plan):
        blank = replace(blank, referents=last.result.referents, there=blank.there or last.there)
    program = _without_open_relations(written.program)
    # While a question is open, "put it back" may be about the command and not the last build.
    undoes = context.state.pending is not None and isinstance(program.steps[0], s.Undo)
    guessed = written.guessed or undoes or program is not written.program
    reading = replace(blank, program=program, guessed=guessed).run(world)
    if isinstance(reading.result, Gap) and reading.result.cause is Cause.UNKNOWN_ACTION:
        return _understood_part(reading, world) or reading
    return _from_new_side(reading, context.state.history.unbuilt_turn, world)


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


def _continue_readings(
    earlier: Iterable[Reading],
    answer: s.Answer | Filling,
    blank: Reading,
    asked: World,
    world: World,
) -> Iterator[Reading]:
    """Each earlier reading with the answer in it.

    One that has no slot for it becomes a reading with no program, so that its probability counts.
    """
    for before in earlier or [Reading(1.0)]:
        probability = blank.probability * before.probability
        if probability > NEGLIGIBLE:
            # A read-back has named the command's words, and once is enough.
            unnamed = () if isinstance(before.result, Plan) else before.fit.unaccounted
            words = blank.fit.unaccounted or unnamed
            fit = Fit(min(blank.fit.probability, before.fit.probability), words)
            there, guessed = blank.there or before.there, blank.guessed or before.guessed
            # In its own words, "blue" may mean a blue prism or a blue cube.
            lacks_shape = isinstance(before.result, Gap) and before.result.lacks_shape
            guessed |= lacks_shape and not isinstance(answer, Filling)
            start = replace(before, probability=probability, fit=fit, there=there, guessed=guessed)
            lost = replace(blank, probability=probability, continues=True)
            if isinstance(answer, Filling):
                yield filled(start, answer, asked, world) or lost
            else:
                yield from list(answered(start, answer, asked, world)) or [lost]


def _as_answer(meaning: s.Meaning, pending: Pending | None) -> s.Meaning:
    """While a place is open, "put it on the blue one" is about what waits to be put."""
    if (
        pending
        and pending.readings
        and pending.question.context in ("position", "direction", "confirm", "")
        and not _only_takes_away(pending.readings[0].program)
    ):
        match meaning:
            case s.Program((s.Move(blocks, location),)) if blocks == s.IT:
                return s.Answer(location=location)
    return meaning


def _says_there(meaning: s.Meaning) -> bool:
    return any(isinstance(node, s.Area) and node.kind == "there" for node in s.walk(meaning))


def _only_takes_away(program: s.Program | None) -> bool:
    return program is not None and all(isinstance(a, s.Remove | s.Replace) for a in program.actions)


def _with_pointing(meaning: s.Meaning, context: Context) -> s.Meaning:
    """ "This" is the object that is pointed at, and so is an "it" that nothing comes before."""
    world, point = context.world, context.pointing.thing
    item = None if point is None else world.space.items.get(world.space.spot_at(point))
    if item is None:
        return meaning
    # One point cannot be both what is moved and where it goes.
    is_place = context.pointing.place is None and _says_there(meaning)
    first = meaning.actions[:1] if isinstance(meaning, s.Program) and not is_place else []
    pronouns = [node for node in s.walk(meaning) if node == s.Pronoun("this")]
    pronouns = pronouns or [node for node in s.walk(tuple(first)) if node == s.Pronoun("it")][:1]
    for pronoun in pronouns:
        words = s.Select("the", colors=(item.color.replace(" ", "_"),), bound=((item.key,),))
        meaning = s.substitute(meaning, pronoun, words)
    return meaning
