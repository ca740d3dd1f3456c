"""What holds for every command, answer and scene."""

from copy import copy
from itertools import islice

from hypothesis import given, settings, strategies as st
from planning.strategies import ANSWERS, MEANINGS, PROGRAMS, TABLE_PROGRAMS, quick, scenes, tables

from dialogue.talking import Talk
from iglu_clarifier.dialogue.questions.wording import START_OVER
from iglu_clarifier.dialogue.requests import Situation
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.planning.gap import Gap
from iglu_clarifier.research.training.situations.fragments import amend

stocks = st.sampled_from(["feeder", "table"])
ALL = PROGRAMS + 4 * TABLE_PROGRAMS
NEWER = [
    *TABLE_PROGRAMS,
    *map(
        read_program,
        ["redo", "restore it", "preview all", "undo", "whether it is left of any red"] * 8,
    ),
]
randoms = st.randoms(use_true_random=True)
few = settings(quick, max_examples=8)


def said(talk, meaning):
    return talk.say("so to speak", (str(meaning), 0.9999))


def assert_choices_work(talk, verdict, asked, depth):
    for choice in verdict.choices if depth else ():
        branch = copy(talk)
        branch.requests = []
        after = branch.say(choice)
        assert not any(isinstance(request, Situation) for request in branch.requests)
        assert after.decision != "ignore", (verdict, choice)
        assert after.question != START_OVER, (verdict, choice)
        topic = branch.turn.question and branch.turn.question.topic
        assert topic not in asked, (verdict, choice)
        assert_choices_work(branch, after, [*asked, topic], depth - 1)


def offering(programs, scene, stock):
    """A talk and a verdict for each sample program that gets a question with choices."""
    for program in programs:
        verdict = said(talk := Talk(scene, stock=stock), program)
        if verdict.choices:
            yield talk, verdict


def assert_questions_work(scene, stock, rng, count, depth):
    found = list(islice(offering(rng.sample(ALL, len(ALL)), scene, stock), count))
    assert len(found) == count
    for talk, verdict in found:
        assert len(set(verdict.choices)) == len(verdict.choices)
        assert_choices_work(talk, verdict, [talk.turn.question.topic], depth)


@few
@given(randoms, scenes(), stocks)
def test_every_offered_answer_makes_progress_and_no_question_repeats(rng, scene, stock):
    assert_questions_work(scene, stock, rng, count=8, depth=2)


@settings(quick, max_examples=4)
@given(randoms, tables)
def test_so_does_every_offered_answer_on_a_scattered_table(rng, scene):
    assert_questions_work(scene, "table", rng, count=8, depth=1)


def revision(talk, rng):
    """The open command with a random answer in it or, if that does not fit, any other."""
    reading, answer = talk.state.discussed, rng.choice(ANSWERS)
    fitted = (
        reading
        and isinstance(reading.result, Gap)
        and amend(reading.program, reading.result, answer)
    )
    return f"instead {fitted or rng.choice(PROGRAMS)}"


@few
@given(randoms, st.one_of(scenes(), tables), stocks)
def test_any_conversation_gives_plans_that_apply_and_programs_that_read(rng, scene, stock):
    talk = Talk(scene, stock=stock)
    for _ in range(80):
        pending = talk.state.pending is not None and rng.random() < 0.7
        verdict = said(
            talk, revision(talk, rng) if pending else rng.choice(rng.choice((MEANINGS, NEWER)))
        )
        if verdict.proposal and rng.random() < 0.7:
            verdict = talk.say("yes")
        assert bool(verdict.plan) == (verdict.decision == "execute")
        assert (verdict.question or "").endswith(("?", ".")) == (verdict.decision == "ask")
        assert str(read_program(verdict.program)) == verdict.program


def is_built(talk, program):
    verdict = said(talk, program)
    return (talk.say("yes") if verdict.proposal else verdict).decision == "execute"


def is_one_step(program):
    """Not those words that mean "in this command"."""
    plain = {"new", "old", "first", "last", "undo", "again", "repeat", "do"}.isdisjoint(
        str(program).split()
    )
    return plain and len(program.steps) == len(program.actions) == 1


STEPS = list(filter(is_one_step, PROGRAMS))
POINTING_BACK = [p for p in STEPS if {"it", "same", "previous", "other"} & {*str(p).split()}]
REVERSIBLE = [p for p in PROGRAMS if {"remove", "replace"}.isdisjoint(str(p).split())]


def built_in_two_turns(rng, scene):
    for first in rng.sample(STEPS, len(STEPS)):
        if is_built(begun := Talk(scene), first):
            for second in rng.sample(POINTING_BACK, 12):
                # Two steps that cancel out are asked about.
                if is_built(apart := copy(begun), second) and apart.scene != scene:
                    yield first, second, apart.scene


@few
@given(randoms, scenes(grids=((11, 11, 9),)))
def test_two_steps_in_one_breath_build_what_they_build_in_two_turns(rng, scene):
    found = list(islice(built_in_two_turns(rng, scene), 12))
    assert len(found) == 12
    for first, second, expected in found:
        assert is_built(together := Talk(scene), s.Program(first.steps + second.steps))
        assert together.scene == expected, f"{first} ; {second}"


@few
@given(randoms, tables)
def test_undo_brings_the_table_back(rng, scene):
    talks = ((Talk(scene, stock="table"), p) for p in rng.sample(REVERSIBLE, len(REVERSIBLE)))
    found = list(islice((pair for pair in talks if is_built(*pair)), 6))
    assert len(found) == 6
    for talk, program in found:
        assert talk.scene != scene
        assert talk.does("undo") == scene, str(program)


@few
@given(randoms, scenes(grids=((11, 11, 9),)))
def test_undo_brings_the_grid_back_whatever_was_done(rng, scene):
    talks = ((Talk(scene), p) for p in rng.sample(PROGRAMS, len(PROGRAMS)))
    found = list(islice((pair for pair in talks if is_built(*pair)), 10))
    assert len(found) == 10
    for talk, program in found:
        assert talk.does("undo") == scene, str(program)
