"""The queue, the scene and the running goal."""

import pytest
from helpers import ONE_RED, TWO_REDS

from iglu_clarifier import Block, Scene
from iglu_clarifier.faults import Fault, fault_of
from iglu_clarifier.supervisor.ports import Utterance
from supervisor.world import IN_YELLOW, ON_EASTERN, ON_RED, World


def test_a_clear_command_is_built_and_the_result_is_told():
    world = World(ONE_RED)
    assert world.hear(ON_RED).goal_sent
    world.finish()
    assert world.plans() == [[("place", 0, 0, 1, "blue")]]
    assert world.said == ["Done."]
    assert not world.supervisor.busy


def test_a_failure_is_told_in_the_robots_words():
    world = World(ONE_RED)
    world.hear(ON_RED)
    world.finish("failed", "The gripper jammed.")
    assert world.said == ["I could not finish that. The gripper jammed."]


@pytest.mark.parametrize(
    ("scene", "down", "wait", "fault"),
    [
        (None, None, 0, Fault.NO_SCENE),
        (ONE_RED, None, 3, Fault.STALE_SCENE),
        (ONE_RED, None, -50, Fault.STALE_SCENE),
        (ONE_RED, "generator", 0, Fault.NO_GENERATOR),
        (ONE_RED, "executor", 0, Fault.NO_EXECUTOR),
    ],
)
def test_what_is_missing_is_named_and_nothing_moves(scene, down, wait, fault):
    world = World(scene)
    world.up.discard(down)
    world.time += wait
    assert fault_of(world.hear(ON_RED).error) is fault
    assert len(world.reports) == 1
    assert not world.goals


def test_a_scene_that_changes_while_the_models_run_is_judged_again():
    world = World(ONE_RED)
    world.supervisor.submit(Utterance(ON_RED))
    world.see(Scene([Block(2, 2, 0, "red")]))
    world.answer_models()
    assert world.plans() == [[("place", 2, 2, 1, "blue")]]
    assert len(world.reports) == 1


def test_a_scene_that_never_rests_builds_nothing():
    world = World(ONE_RED)
    world.supervisor.submit(Utterance(ON_RED))
    for x in range(1, 6):
        world.see(Scene([Block(x, 0, 0, "red")]))
        world.answer_models(most=1)
    assert [fault_of(report.error) for report in world.reports] == [Fault.SCENE_CHANGED]
    assert not world.goals


def test_an_unanswered_question_expires():
    world = World(TWO_REDS)
    world.hear(ON_RED)
    world.see(TWO_REDS, after=31)
    assert "dropped" in world.said[-1]
    assert world.hear(ON_EASTERN).turn.verdict.plan is None


def test_commands_behind_a_failed_build_are_dropped():
    world = World(ONE_RED)
    world.hear(ON_RED)
    world.hear("remove the red")
    world.finish("failed")
    assert len(world.goals) == 1
    assert fault_of(world.reports[1].error) is Fault.CANCELLED


def test_a_correction_of_a_waiting_command_leaves_the_running_build_alone():
    world = World(ONE_RED)
    for line in (ON_RED, "place 1 green east of the red", "instead place 1 yellow east of the red"):
        world.hear(line)
    assert not world.cancelled
    world.finish()
    assert (world.cancelled, world.plans()[1:]) == ([], [[("place", 1, 0, 0, "yellow")]])


def test_a_scene_from_before_a_build_is_stale_even_where_scenes_never_age():
    world = World(ONE_RED)
    world.supervisor.scenes.max_age = 0
    world.supervisor.goals.finished(world.hear(ON_RED).utterance.id, "succeeded", "")
    world.time += 5
    assert fault_of(world.hear(ON_RED).error) is Fault.STALE_SCENE


def test_a_correction_during_a_build_cancels_it_first():
    world = World(ONE_RED)
    first = world.hear(ON_RED)
    world.hear(IN_YELLOW)
    assert world.cancelled == [first.utterance.id]
    world.finish("cancelled")
    assert world.plans()[1] == [("place", 0, 0, 1, "yellow")]


def test_a_command_during_a_build_waits_for_the_scene_that_the_build_leaves():
    world = World(ONE_RED)
    first = world.hear(ON_RED)
    world.hear("place 1 green above it")
    world.supervisor.goals.finished(first.utterance.id, "succeeded", "")
    world.supervisor.update()
    world.answer_models()
    assert len(world.goals) == 1
    world.see(ONE_RED.apply(first.turn.verdict.plan))
    world.answer_models()
    assert world.plans()[1] == [("place", 0, 0, 2, "green")]


def test_a_mere_query_just_after_a_build_waits_for_the_new_scene():
    world = World(ONE_RED)
    world.supervisor.goals.finished(world.hear(ON_RED).utterance.id, "succeeded", "")
    world.supervisor.submit(Utterance("remove the red", answers=(), may_execute=False))
    world.see(ONE_RED)
    world.answer_models()
    assert (world.reports[1].error, len(world.goals)) == (None, 1)


def test_stop_waits_for_no_model_and_drops_what_was_queued():
    world = World(ONE_RED)
    first = world.hear(ON_RED)
    world.supervisor.submit(Utterance("remove all"))
    world.supervisor.submit(Utterance("Stop!"))
    assert world.cancelled == [first.utterance.id]
    assert fault_of(world.reports[1].error) is Fault.CANCELLED
    assert world.reports[2].turn.verdict.program == "stop"
    assert not world.waiting


def test_a_stop_in_other_words_is_heard_during_a_build_that_hides_the_blocks():
    world = World(ONE_RED)
    world.meanings["hold it"] = (("stop", 0.9),)
    first = world.hear(ON_RED)
    world.supervisor.goals.accepted(first.utterance.id)
    world.time += 10
    world.hear("hold it")
    assert world.cancelled == [first.utterance.id]


def test_a_full_queue_refuses_at_once_and_every_command_gets_one_verdict():
    world = World(TWO_REDS)
    utterances = [Utterance("none") for _ in range(5)]
    for utterance in utterances:
        world.supervisor.submit(utterance)
    assert [fault_of(report.error) for report in world.reports] == [Fault.QUEUE_FULL] * 2
    world.answer_models()
    assert sorted(r.utterance.id for r in world.reports) == sorted(u.id for u in utterances)


def test_a_late_generator_is_an_error_but_a_late_ranker_is_not():
    world = World(TWO_REDS)
    world.supervisor.submit(Utterance(ON_RED))
    world.see(TWO_REDS, after=11)
    assert fault_of(world.reports[0].error) is Fault.NO_GENERATOR
    world.supervisor.submit(Utterance(ON_RED))
    world.answer_models(most=1)
    world.see(TWO_REDS, after=1.5)
    verdict = world.reports[1].turn.verdict
    assert (verdict.category, verdict.ranking) == ("which_block", None)


def test_a_goal_that_is_never_accepted_is_given_up():
    world = World(ONE_RED)
    first = world.hear(ON_RED)
    world.see(ONE_RED, after=6)
    assert (world.outcomes, world.cancelled) == (["lost"], [first.utterance.id])
