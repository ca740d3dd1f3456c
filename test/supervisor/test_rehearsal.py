"""What is said and sent when the robot objects to a plan."""

from helpers import ONE_RED

from iglu_clarifier import Block, Scene
from iglu_clarifier.dialogue.requests import Objection
from supervisor.world import ON_RED, World

FAR = "That place is out of my reach."


def within(is_in_reach):
    def objects(steps):
        cells = (end.cell for step in steps for end in (step.before, step.after) if end)
        beyond = [cell for cell in cells if not is_in_reach(*cell)]
        return Objection(FAR, beyond[0]) if beyond else None

    return objects


def say(world, text):
    world.hear(text)
    world.answer_models()
    return world.reports[-1].turn.verdict


def test_what_the_robot_may_choose_is_chosen_again():
    scene = Scene([Block(0, 0, 0, "red"), Block(2, 0, 0, "blue"), Block(-4, 0, 0, "blue")])
    assert say(World(scene, stock="table"), ON_RED).plan[0].x == 2
    world = World(scene, stock="table", objects=within(lambda x, y, z: x < 2))
    say(world, ON_RED)
    assert world.plans() == [[("remove", -4, 0, 0, "blue"), ("place", 0, 0, 1, "blue")]]


def test_a_named_place_is_asked_about_and_the_answer_is_built():
    world = World(ONE_RED, objects=within(lambda x, y, z: z == 0))
    assert say(world, ON_RED).question == f"{FAR} Where should the new blue block go instead?"
    assert not world.goals
    say(world, "instead place 1 blue east of the red")
    assert world.plans() == [[("place", 1, 0, 0, "blue")]]


def test_an_objection_with_no_place_ends_the_command():
    world = World(ONE_RED, objects=lambda _: Objection("I have no bin."))
    assert say(world, "remove the red").question == "I have no bin. What should I do instead?"
    assert not (world.goals or world.supervisor.state.is_asking)


def test_a_yes_is_for_the_plan_that_was_read_back_and_no_other():
    world = World(ONE_RED, objects=lambda _: None, confirm="always")
    assert say(world, ON_RED).proposal
    world.objects = within(lambda *_: False)
    assert say(world, "yes").question == f"{FAR} What should I do instead?"
    assert not world.goals
