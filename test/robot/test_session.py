"""The session's rules, with a scripted parser and a clock that the test moves."""

import pytest
from helpers import ONE_RED, TWO_REDS, edits

from iglu_clarifier import Block, Scene
from iglu_clarifier.core.dialogue.calibration import FEATURES, Calibration
from iglu_clarifier.core.dialogue.questions import REPHRASE, START_OVER
from iglu_clarifier.core.dialogue.state import Options
from iglu_clarifier.core.requests import Judge, Judgement, Parse, Parsing
from iglu_clarifier.core.robot.faults import Fault, fault_of
from iglu_clarifier.core.robot.frame import GridFrame
from iglu_clarifier.core.robot.perception import Detection, Perception
from iglu_clarifier.core.robot.ports import Limits, Utterance
from iglu_clarifier.core.robot.session import Session
from iglu_clarifier.core.verdict import RankedQuestion

CALIBRATION = Calibration(
    1, "test", dict.fromkeys(FEATURES, 0.0) | {"generator": 1.0}, 0.0, (0.5,), 0.5, 0.7, 0.9
)
ON_RED = "place 1 blue above the red"


class World:
    """A session's ports. An utterance is its own program, unless `meanings` has it."""

    def __init__(self, scene, **options):
        self.time, self.up = 100.0, {"generator", "ranker", "executor"}
        self.waiting, self.reports, self.said = [], [], []
        self.goals, self.cancelled, self.outcomes = [], [], []
        self.meanings, self.doubts, self.bank = {}, {}, ["Which block?"]
        options = Options(CALIBRATION, require_plan=True, rank="questions", **options)
        self.session = Session(self, options, Limits(max_queue=3), Perception(GridFrame(), 2.0))
        if scene is not None:
            self.see(scene)

    def now(self):
        return self.time

    def is_up(self, peer):
        return peer in self.up

    def request(self, request, on_reply):
        entry = (request, on_reply)
        self.waiting.append(entry)
        return lambda: self.waiting.remove(entry)

    def report(self, report):
        self.reports.append(report)

    def say(self, text):
        self.said.append(text)

    def send_goal(self, report):
        self.goals.append(report)

    def cancel_goal(self, goal_id):
        self.cancelled.append(goal_id)

    def announce(self, goal_id, status, message):
        self.outcomes.append(status)

    def see(self, scene, after=0.01):
        self.time += after
        self.scene = scene
        blocks = [Detection("b", b.color, GridFrame().center_of(b.cell)) for b in scene.blocks]
        self.session.perception.observe(blocks, "world", self.time)
        self.session.update()

    def answer_models(self, most=100):
        while self.waiting and (most := most - 1) >= 0:
            request, on_reply = self.waiting.pop(0)
            if isinstance(request, Parse):
                on_reply(Parsing(self.meanings.get(request.text, ((request.text, 0.99),)), True))
            elif isinstance(request, Judge):
                doubt = self.doubts.get(request.command)
                on_reply(Judgement(0.9 if doubt else 0.1, 0.5, doubt or "Which?", True))
            else:
                on_reply(tuple(RankedQuestion(text, text, 1.0) for text in self.bank))

    def hear(self, text):
        self.session.submit(Utterance(text))
        self.answer_models()
        return self.reports[-1] if self.reports else None

    def finish(self, status="succeeded", message=""):
        goal = self.goals[-1]
        self.session.builder.finished(goal.utterance.id, status, message)
        self.see(self.scene.apply(goal.turn.verdict.plan) if status == "succeeded" else self.scene)
        self.answer_models()

    def plans(self):
        return [edits(goal.turn.verdict.plan) for goal in self.goals]


def test_a_clear_command_is_built_and_the_result_is_told():
    world = World(ONE_RED)
    assert world.hear(ON_RED).goal_sent
    world.finish()
    assert world.plans() == [[("place", 0, 0, 1, "blue")]]
    assert world.said == ["Done."]
    assert not world.session.busy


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


def test_several_gaps_take_several_turns():
    world = World(TWO_REDS)
    lines = ("place tower ? ? above the red", "answer green", "answer 2 blocks")
    assert [world.hear(line).turn.verdict.category for line in lines] == [
        "color",
        "number",
        "which_block",
    ]
    said = world.hear("answer pick the western").turn.said
    assert world.plans() == [[("place", -3, 0, 1, "green"), ("place", -3, 0, 2, "green")]]
    assert len(said.questions) == len(said.answers) == 3


def test_an_answer_is_run_on_the_scene_as_it_is_now():
    world = World(TWO_REDS)
    world.hear(ON_RED)
    world.see(Scene([Block(-3, 0, 0, "red"), Block(4, 4, 0, "red")]))
    world.hear("answer pick the eastern")
    assert world.plans() == [[("place", 4, 4, 1, "blue")]]


def test_a_scene_that_changes_while_the_models_run_is_judged_again():
    world = World(ONE_RED)
    world.session.submit(Utterance(ON_RED))
    world.see(Scene([Block(2, 2, 0, "red")]))
    world.answer_models()
    assert world.plans() == [[("place", 2, 2, 1, "blue")]]
    assert len(world.reports) == 1


def test_a_scene_that_never_rests_builds_nothing():
    world = World(ONE_RED)
    world.session.submit(Utterance(ON_RED))
    for x in range(1, 6):
        world.see(Scene([Block(x, 0, 0, "red")]))
        world.answer_models(most=2)
    assert [fault_of(report.error) for report in world.reports] == [Fault.SCENE_CHANGED]
    assert not world.goals


def test_chatter_leaves_a_question_open_and_never_mind_closes_it():
    world = World(TWO_REDS)
    for line in (ON_RED, "none", "answer pick the eastern"):
        world.hear(line)
    assert len(world.goals) == 1
    world = World(TWO_REDS)
    for line in (ON_RED, "cancel", "answer pick the eastern"):
        world.hear(line)
    assert not world.goals


def test_a_new_command_takes_the_place_of_an_answer():
    world = World(TWO_REDS)
    world.hear(ON_RED)
    assert world.hear("remove the western").turn.said.answers == ()
    assert world.plans() == [[("remove", -3, 0, 0, "red")]]


def test_an_unanswered_question_expires():
    world = World(TWO_REDS)
    world.hear(ON_RED)
    world.see(TWO_REDS, after=31)
    assert "dropped" in world.said[-1]
    assert world.hear("answer pick the eastern").turn.verdict.decision == "ignore"


def test_nothing_is_asked_twice():
    world = World(ONE_RED)
    world.hear("place 1 ? above the red")
    assert world.hear("answer 1 blocks").turn.verdict.question == START_OVER
    assert not world.session.busy


def test_the_questions_about_one_command_are_bounded():
    world = World(TWO_REDS, max_questions=1)
    world.hear("place 1 ? above the red")
    assert world.hear("answer blue").turn.verdict.question == START_OVER


def test_a_correction_after_a_build_rebuilds_it():
    world = World(ONE_RED)
    for line in (ON_RED, "instead yellow", "instead 2 blocks"):
        world.hear(line)
        world.finish()
    assert world.plans()[1:] == [
        [("remove", 0, 0, 1, "blue"), ("place", 0, 0, 1, "yellow")],
        [("place", 0, 0, 2, "yellow")],
    ]


def test_a_correction_during_a_build_cancels_it_first():
    world = World(ONE_RED)
    first = world.hear(ON_RED)
    world.hear("instead yellow")
    assert world.cancelled == [first.utterance.id]
    world.finish("cancelled")
    assert world.plans()[1] == [("place", 0, 0, 1, "yellow")]


def test_a_command_during_a_build_waits_for_the_scene_that_the_build_leaves():
    world = World(ONE_RED)
    first = world.hear(ON_RED)
    world.hear("place 1 green above it")
    world.session.builder.finished(first.utterance.id, "succeeded", "")
    world.session.update()
    world.answer_models()
    assert len(world.goals) == 1
    world.see(ONE_RED.apply(first.turn.verdict.plan))
    world.answer_models()
    assert world.plans()[1] == [("place", 0, 0, 2, "green")]


def test_stop_waits_for_no_model_and_drops_what_was_queued():
    world = World(ONE_RED)
    first = world.hear(ON_RED)
    world.session.submit(Utterance("remove all"))
    world.session.submit(Utterance("Stop!"))
    assert world.cancelled == [first.utterance.id]
    assert fault_of(world.reports[1].error) is Fault.CANCELLED
    assert world.reports[2].turn.verdict.program == "stop"
    assert not world.waiting


def test_a_stop_in_other_words_is_heard_during_a_build_that_hides_the_blocks():
    world = World(ONE_RED)
    world.meanings["hold it"] = (("stop", 0.9),)
    first = world.hear(ON_RED)
    world.session.builder.accepted(first.utterance.id)
    world.time += 10
    world.hear("hold it")
    assert world.cancelled == [first.utterance.id]


def test_a_full_queue_refuses_at_once_and_every_command_gets_one_verdict():
    world = World(TWO_REDS)
    utterances = [Utterance("none") for _ in range(5)]
    for utterance in utterances:
        world.session.submit(utterance)
    assert [fault_of(report.error) for report in world.reports] == [Fault.QUEUE_FULL] * 2
    world.answer_models()
    assert sorted(r.utterance.id for r in world.reports) == sorted(u.id for u in utterances)


def test_a_late_generator_is_an_error_but_a_late_ranker_is_not():
    world = World(TWO_REDS)
    world.session.submit(Utterance(ON_RED))
    world.see(TWO_REDS, after=11)
    assert fault_of(world.reports[0].error) is Fault.NO_GENERATOR
    world.session.submit(Utterance(ON_RED))
    world.answer_models(most=2)
    world.see(TWO_REDS, after=1.5)
    verdict = world.reports[1].turn.verdict
    assert (verdict.category, verdict.ranking) == ("which_block", None)


def test_a_goal_that_is_never_accepted_is_given_up():
    world = World(ONE_RED)
    first = world.hear(ON_RED)
    world.see(ONE_RED, after=6)
    assert (world.outcomes, world.cancelled) == (["lost"], [first.utterance.id])


def test_readings_that_build_the_same_add_up_and_readings_that_differ_ask():
    world = World(ONE_RED)
    world.meanings["same"] = ((ON_RED, 0.5), ("place 1 blue above all red", 0.4), ("red red", 0.1))
    world.meanings["split"] = ((ON_RED, 0.5), ("place 1 blue east of the red", 0.4))
    assert world.hear("split").turn.verdict.question == REPHRASE
    assert world.hear("same").goal_sent


def test_doubt_about_a_command_outlasts_the_answer():
    world = World(ONE_RED)
    world.meanings["mumble"] = (
        ("place 1 ? above the red", 0.5),
        ("place 1 ? east of the red", 0.4),
    )
    assert world.hear("mumble").turn.verdict.category == "color"
    assert world.hear("answer blue").turn.verdict.decision == "ask"


def test_words_that_may_be_no_command_move_nothing():
    world = World(ONE_RED)
    world.meanings["hm"] = (("remove the red", 0.6), ("none", 0.4))
    assert world.hear("hm").turn.verdict.decision == "ignore"


@pytest.mark.parametrize(
    ("generated", "spoken"),
    [("How should it look?", "How should it look?"), ("There are no red blocks.", REPHRASE)],
)
def test_the_generators_question_is_the_fallback_unless_it_is_false(generated, spoken):
    world = World(ONE_RED)
    world.doubts["unknown"] = generated
    assert world.hear("unknown").turn.verdict.question == spoken


def test_only_a_true_bank_question_is_spoken_when_the_wording_is_approved():
    world = World(TWO_REDS, bank_only=True)
    world.bank = ["There are no red blocks.", "Where to?", "Which red block do you mean?"]
    assert world.hear(ON_RED).turn.verdict.question == "Which red block do you mean?"
    world.up.remove("ranker")
    assert fault_of(world.hear(ON_RED).error) is Fault.MODEL_FAILED
