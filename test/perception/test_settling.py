"""A noisy detector, with the default filter."""

import math
import random

import pytest
from helpers import GREEN_TOWER, ONE_RED, TWO_REDS
from supervisor.world import ON_RED, World

from iglu_clarifier import Block, ClarifierError, Scene
from iglu_clarifier.faults import Fault, fault_of
from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.scene_estimator import Perception
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.scene.operation import Operation
from iglu_clarifier.settings import Filtering
from iglu_clarifier.supervisor.ports import Utterance

FRAME = GridFrame()


def detected(scene, shift=0.0):
    return [
        Detection("", block.color, (x + shift * FRAME.cell_size, y, z))
        for block in scene.blocks
        for x, y, z in [FRAME.center_of(block.cell)]
    ]


class Camera:
    def __init__(self, scene=None, max_age=2.0, period=0.1, **settling):
        self.perception = Perception(FRAME, max_age, Filtering(**settling))
        self.time, self.period = 0.0, period
        if scene is not None:
            self.show(detected(scene), frames=12)

    def show(self, detections, frames=1):
        for _ in range(frames):
            self.wait(self.period)
            self.perception.observe(detections, self.time, self.time)

    def wait(self, seconds):
        self.time += seconds
        self.perception.tick(self.time)

    @property
    def scene(self):
        return self.perception.fresh(self.time).scene


@pytest.mark.parametrize("period", [1 / 30, 0.1, 1.0])
@pytest.mark.parametrize(
    "glitch",
    [
        [],
        detected(ONE_RED, 0.6),
        detected(ONE_RED) * 2,
        detected(ONE_RED) + detected(ONE_RED, 1),
        detected(Scene([Block(0, 0, 0, "orange")])),
    ],
    ids=["missing", "jitter", "twice", "ghost", "colour"],
)
def test_a_glitch_does_not_change_the_scene(glitch, period):
    camera = Camera(ONE_RED, period=period)
    first = camera.scene
    for detections in ([glitch] * 2 + [detected(ONE_RED)] * 3) * 5:
        camera.show(detections)
        assert camera.scene is first
    assert first == ONE_RED


def test_a_lasting_change_is_believed_after_the_settling_time():
    camera = Camera(ONE_RED, period=0.04)
    camera.show(detected(TWO_REDS), frames=7)
    assert camera.scene == ONE_RED
    camera.show(detected(TWO_REDS), frames=2)
    assert camera.scene == TWO_REDS
    assert camera.perception.unsettled_since == math.inf


def test_a_glitch_in_the_first_frame_is_never_shown():
    camera = Camera()
    camera.show(detected(TWO_REDS))
    assert camera.perception.view is None
    camera.show(detected(ONE_RED), frames=5)
    assert camera.scene == ONE_RED


@pytest.mark.parametrize("seed", range(5))
def test_a_block_on_the_border_of_two_cells_is_one_block(seed):
    camera, rng = Camera(period=1 / 30), random.Random(seed)
    for _ in range(300):
        camera.show(detected(ONE_RED, rng.gauss(0.5, 0.15)))
    assert len(camera.scene.blocks) == 1


def test_a_packed_scene_holds_under_noise_and_dropouts():
    rng, camera = random.Random(0), Camera(period=1 / 30)
    cells = [(x, y, z) for x in range(4) for y in range(3) for z in range(2)]
    scene = Scene(Block(*cell, rng.choice(["red", "blue"])) for cell in cells)
    for frame in range(600):
        kept = (each for each in detected(scene) if rng.random() > 0.1)
        camera.show([d._replace(position=[rng.gauss(p, 0.01) for p in d.position]) for d in kept])
        assert frame < 30 or camera.scene == scene


def test_a_hidden_block_is_kept_while_its_stack_stands():
    camera = Camera(GREEN_TOWER)
    camera.show(detected(Scene(b for b in GREEN_TOWER.blocks if b.cell != (1, 1, 0))), frames=100)
    assert camera.scene == GREEN_TOWER
    camera.show(detected(ONE_RED), frames=5)
    assert camera.perception.view.hidden == {b for b in GREEN_TOWER.blocks if b.color == "green"}


def test_a_hidden_block_can_be_set_to_be_forgotten():
    camera, top = Camera(GREEN_TOWER, remember_hidden=False), Scene([Block(1, 1, 1, "green")])
    camera.show(detected(top), frames=110)
    assert camera.perception.view.shown == top


def test_what_the_robot_did_out_of_sight_is_known():
    camera, top = Camera(GREEN_TOWER), Scene([Block(1, 1, 1, "green"), Block(3, 3, 1, "red")])
    green, blue = Block(1, 1, 0, "green").with_key(1), Block(3, 3, 0, "blue").with_key(2)
    plan = (Operation(green, None), Operation(None, blue))
    camera.perception.built(plan, camera.time)
    camera.show(detected(top), frames=20)
    assert camera.perception.view.shown == top.with_blocks([*top.blocks, blue])


def test_a_publisher_that_speaks_only_of_changes_is_believed():
    camera = Camera(max_age=0.0, period=0.0)
    for scene in (ONE_RED, TWO_REDS, Scene()):
        camera.show(detected(scene))
        camera.wait(0.31)
        assert camera.scene == scene


def test_the_last_frame_of_a_stalled_stream_is_not_believed():
    camera = Camera(ONE_RED)
    camera.show([])
    camera.wait(1.5)
    assert camera.scene == ONE_RED


def test_a_single_old_message_is_stale_and_the_remedy_is_named():
    camera = Camera()
    camera.show(detected(ONE_RED))
    camera.wait(3)
    with pytest.raises(ClarifierError, match="set that to 0"):
        camera.perception.fresh(camera.time)


@pytest.mark.parametrize("seed", range(5))
def test_whatever_the_frames_every_block_has_a_pose(seed):
    rng, camera = random.Random(seed), Camera(ONE_RED, period=1 / 30)
    cells = [(x, 0, z) for x in range(3) for z in range(2)]
    for _ in range(1000):
        blocks = [
            Block(*c, rng.choice(["red"] * 4 + ["blue"])) for c in cells if rng.random() < 0.6
        ]
        camera.show(detected(Scene(blocks)), frames=rng.choice([1, 1, 1, 12]))
        camera.wait(rng.choice([0, 0, 0, 0.5]))
        view = camera.perception.view
        assert {block.cell for block in view.scene.blocks} <= view.detections.keys()


def watching(scene):
    world = World(scene, Filtering())
    for _ in range(5):
        world.see(scene, after=0.1)
    return world


def test_a_command_waits_for_a_moving_block_to_come_to_rest():
    world = watching(ONE_RED)
    for step, x in enumerate([1, 1, 2, 2, 3, 3, 4, 4] + [5] * 6):
        world.see(Scene([Block(x, 0, 0, "red")]), after=0.1)
        if not step:
            world.supervisor.submit(Utterance(ON_RED))
        world.answer_models()
    assert world.plans() == [[("place", 5, 0, 1, "blue")]]


def test_a_block_that_never_rests_ends_the_wait():
    world = watching(ONE_RED)
    for step in range(80):
        world.see(Scene([Block(2 + step // 2 % 3, 0, 0, "red")]), after=0.1)
        if not step:
            world.supervisor.submit(Utterance(ON_RED))
        world.answer_models()
    assert [fault_of(report.error) for report in world.reports] == [Fault.SCENE_CHANGED]


def test_a_change_seen_in_one_frame_while_the_models_run_holds_the_goal_back():
    world = watching(ONE_RED)
    world.supervisor.submit(Utterance(ON_RED))
    for _ in range(60):
        world.see(Scene(), after=0.1)
        world.answer_models()
    assert not world.goals
    assert world.reports[0].turn.verdict.category == "block_missing"


def test_a_command_during_the_first_frames_waits_for_the_scene():
    world = World(ONE_RED, Filtering())
    world.supervisor.submit(Utterance(ON_RED))
    for _ in range(5):
        world.see(ONE_RED, after=0.1)
    world.answer_models()
    assert len(world.goals) == 1
