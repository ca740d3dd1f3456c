"""A hand over the table: commands that depend on what it hides wait, and then ask."""

import pytest
from helpers import ONE_RED, TWO_REDS

from iglu_clarifier import Block, Scene
from iglu_clarifier.supervisor.ports import Utterance
from supervisor.world import ON_RED, Watched

WEST_ONLY, EAST_ONLY = Scene(TWO_REDS.blocks[:1]), Scene(TWO_REDS.blocks[1:])
ON_EASTERN = "place 1 blue above the eastern red"
THE_EASTERN = f"instead {ON_RED} namely the eastern"
QUESTION = "I can no longer see one red block. Has it been taken away?"


@pytest.mark.parametrize(
    ("command", "plan"),
    [
        (ON_EASTERN, [("place", 2, 1, 1, "blue")]),
        ("remove all red", [("remove", -3, 0, 0, "red"), ("remove", 2, 1, 0, "red")]),
    ],
)
def test_a_command_waits_for_a_passing_hand(command, plan):
    world = Watched(TWO_REDS, WEST_ONLY)
    world.hear(command)
    world.show(WEST_ONLY, 3)
    assert not world.reports
    world.show(TWO_REDS, 0.1)
    assert [sorted(each) for each in world.plans()] == [plan]


def test_a_hidden_block_still_makes_a_command_unclear():
    world = Watched(TWO_REDS, WEST_ONLY)
    world.hear(ON_RED)
    world.show(TWO_REDS)
    assert [report.turn.verdict.category for report in world.reports] == ["which_block"]


def test_nothing_is_put_in_a_hidden_blocks_space():
    world = Watched(ONE_RED, Scene())
    world.hear("place 1 blue at center")
    world.show(Scene(), 6)
    assert (world.goals, world.said) == ([], [QUESTION])


def test_a_command_about_other_blocks_does_not_wait():
    assert Watched(TWO_REDS, WEST_ONLY).hear("place 1 blue at center").goal_sent


def test_a_hand_that_points_at_the_answer_does_not_change_it():
    world = Watched(TWO_REDS)
    world.meanings["the eastern one"] = ((THE_EASTERN, 0.99),)
    world.hear(ON_RED)
    world.show(WEST_ONLY, 12)
    world.hear("the eastern one")
    world.show(WEST_ONLY, 2)
    assert not world.goals
    world.show(TWO_REDS)
    assert world.plans() == [[("place", 2, 1, 1, "blue")]]


def test_a_block_that_is_carried_is_built_on_where_it_is_put_down():
    world = Watched(ONE_RED, Scene())
    world.hear(ON_RED)
    world.show(Scene(), 2)
    world.show(Scene([Block(4, 4, 0, "red")]))
    assert world.plans() == [[("place", 4, 4, 1, "blue")]]


def asked():
    world = Watched(TWO_REDS, WEST_ONLY)
    world.hear(ON_EASTERN)
    world.show(WEST_ONLY, 15)
    turn = world.reports[-1].turn
    assert (world.said, turn.verdict.choices, turn.about) == (
        [QUESTION],
        ("yes", "no"),
        ((2, 1, 0),),
    )
    return world


@pytest.mark.parametrize("answer", ["yes", "Yes, it's gone.", "I took it away."])
def test_the_command_goes_on_without_a_block_that_was_taken_away(answer):
    world = asked()
    assert world.hear(answer).utterance.text == answer
    assert world.plans() == [[("place", -3, 0, 1, "blue")]]


@pytest.mark.parametrize("answer", ["no", "No, it is still there.", "It's not gone."])
def test_the_command_waits_again_for_a_block_that_is_still_there(answer):
    world = asked()
    world.hear(answer)
    world.show(WEST_ONLY, 8)
    assert (world.goals, world.said[1:]) == ([], ["Then please clear my view."])
    world.show(TWO_REDS)
    assert world.plans() == [[("place", 2, 1, 1, "blue")]]


def test_a_block_that_stays_hidden_after_a_no_is_not_asked_about_again():
    world = asked()
    world.hear("no")
    world.show(WEST_ONLY, 11)
    assert world.said[-1].startswith("I still cannot see one red block.")
    assert (world.goals, world.reports[-1].turn.verdict.choices) == ([], ())


def test_a_block_that_has_been_out_of_sight_for_long_is_still_asked_about_and_only_once():
    world = Watched(TWO_REDS)
    world.show(WEST_ONLY, 120)
    assert world.hear(ON_RED).turn.verdict.question == QUESTION
    assert world.hear("yes").goal_sent
    world.finish("cancelled")
    world.show(WEST_ONLY)
    assert world.hear(ON_RED).goal_sent


def test_saying_the_command_again_does_not_make_the_block_go_away():
    world = asked()
    world.hear(ON_EASTERN)
    world.show(WEST_ONLY, 6)
    assert (world.goals, world.said) == ([], [QUESTION] * 2)


@pytest.mark.parametrize("end", [lambda w: w.hear("stop"), lambda w: w.show(WEST_ONLY, 31)])
def test_a_yes_after_the_question_was_dropped_builds_nothing(end):
    world = asked()
    end(world)
    world.meanings["yes"] = (("none", 0.99),)
    world.hear("yes")
    assert not world.goals
    assert not world.supervisor.busy


def test_a_caller_of_the_service_can_answer_too():
    world = Watched(TWO_REDS, WEST_ONLY)
    for answers in ((), ("yes",)):
        world.supervisor.submit(Utterance(ON_EASTERN, answers))
        world.show(WEST_ONLY, 5.5 if not answers else 0.2)
    assert world.reports[0].turn.verdict.question == QUESTION
    assert world.plans() == [[("place", -3, 0, 1, "blue")]]


def test_a_callers_yes_about_a_hidden_block_answers_no_later_question():
    world = Watched(Scene([*TWO_REDS.blocks, Block(0, 3, 0, "red")]), TWO_REDS)
    for answers in ((), ("yes",), ("yes", THE_EASTERN)):
        world.supervisor.submit(Utterance(ON_RED, answers))
        world.show(TWO_REDS, 5.5 if not answers else 0.2)
    assert world.reports[-1].turn.said.answers == (THE_EASTERN,)
    assert world.plans() == [[("place", 2, 1, 1, "blue")]]


def built(command, before, status="succeeded"):
    world = Watched(before)
    goal_id = world.hear(command).utterance.id
    world.supervisor.goals.accepted(goal_id)
    return world, lambda: world.supervisor.goals.finished(goal_id, status, "")


STACK = Scene([*ONE_RED.blocks, Block(0, 0, 1, "blue")])


def test_done_is_said_only_when_the_table_shows_it():
    world, finish = built(ON_RED, ONE_RED)
    finish()
    world.show(ONE_RED)
    assert (world.outcomes, world.said) == (["succeeded"], [])
    world.show(STACK)
    assert world.said == ["Done."]


@pytest.mark.parametrize(
    ("command", "before", "after", "difference"),
    [
        (ON_RED, ONE_RED, ONE_RED, "I do not see the blue block where it should be"),
        ("remove all red", TWO_REDS, EAST_ONLY, "the red block is still there"),
        ("remove all red", TWO_REDS, TWO_REDS, "two red blocks are still there"),
        (
            "place 1 blue at center",
            WEST_ONLY,
            Scene([Block(0, 0, 0, "blue"), Block(-4, 0, 0, "red")]),
            "the red block has moved",
        ),
    ],
)
def test_what_differs_is_said(command, before, after, difference):
    world, finish = built(command, before)
    world.show(after)
    finish()
    world.show(after, 3)
    assert world.said == [f"The robot has finished, but {difference}."]


def test_a_camera_that_is_silent_after_a_build_is_named():
    world, finish = built(ON_RED, ONE_RED)
    finish()
    world.time += 5
    world.supervisor.update()
    assert world.said == ["The robot has finished, but I cannot see the blocks to check that."]


def test_a_build_that_changed_nothing_neither_holds_up_nor_drops_the_next_command():
    world, finish = built(ON_RED, ONE_RED)
    world.hear("remove the red")
    finish()
    world.show(ONE_RED, 0.6)
    assert world.said[0].startswith("The robot has finished, but")
    assert world.plans()[1:] == [[("remove", 0, 0, 0, "red")]]


@pytest.mark.parametrize("status", ["succeeded", "cancelled"])
def test_what_the_robot_took_away_is_not_hidden(status):
    world, finish = built("remove the eastern red", TWO_REDS, status)
    world.show(WEST_ONLY)
    finish()
    world.show(WEST_ONLY)
    assert world.hear(ON_RED).goal_sent


def test_a_block_that_the_arm_hides_is_not_taken_for_the_one_that_it_brought():
    world, finish = built("place 1 red at center", WEST_ONLY)
    world.show(ONE_RED, 15)
    finish()
    world.show(ONE_RED)
    assert world.said == ["Done."]
    assert world.supervisor.scenes.view.hidden == set(WEST_ONLY.blocks)


def test_a_block_that_was_said_to_be_gone_counts_again_once_it_is_back():
    world = asked()
    world.hear("yes")
    world.finish("cancelled")
    world.show(TWO_REDS, 2)
    world.show(WEST_ONLY)
    world.hear(ON_EASTERN)
    world.show(WEST_ONLY, 6)
    assert (len(world.goals), world.said[-1]) == (1, QUESTION)


@pytest.mark.parametrize("answers", [["sure"], ["count all green", "yes"], ["pardon", "yes"]])
def test_a_yes_about_a_hidden_block_does_not_run_an_older_read_back(answers):
    green = Block(0, 3, 0, "green")
    world, covered = Watched(Scene([*TWO_REDS.blocks, green])), Scene([*WEST_ONLY.blocks, green])
    world.meanings = {"mumble": (("remove the green", 0.6),), "sure": (("yes", 0.99),)}
    assert world.hear("mumble").turn.verdict.proposal
    world.show(covered)
    world.hear(ON_EASTERN)
    world.show(covered, 6)
    for answer in answers:
        world.hear(answer)
    assert world.plans() == [[("place", -3, 0, 1, "blue")]]
    assert world.said.count(QUESTION) == 1 + ("pardon" in answers)


def test_a_call_is_not_answered_with_a_question_that_no_longer_stands():
    world = Watched(TWO_REDS, WEST_ONLY)
    world.call(ON_RED)
    world.show(WEST_ONLY, 6)
    world.show(TWO_REDS)
    world.call(ON_RED)
    assert world.call(ON_RED, THE_EASTERN).goal_sent


def test_an_obstacle_that_keeps_moving_elsewhere_holds_no_command_up():
    world = Watched(ONE_RED)
    world.supervisor.submit(Utterance(ON_RED))
    for n in range(40):
        ghost = Scene([*ONE_RED.blocks, Block(n % 5, 4, 0, "green")])
        world.see(ghost, after=0.1, obstacles=[(n % 9 - 4, -4, 0)])
        world.answer_models()
    assert world.plans() == [[("place", 0, 0, 1, "blue")]]
