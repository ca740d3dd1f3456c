"""For random scenes and programs: every step of a plan is safe, and there are plans."""

from collections import Counter

import pytest

from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.interpreter import interpret
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.operation import as_edits
from iglu_clarifier.settings import Settings
from planning.physics import run_safely
from planning.strategies import PROGRAMS, TABLE_PROGRAMS, packed, scattered, stacked

_SCENES = 20
# These fit nearly any scene, whatever the random ones come to.
_HANDLING = [
    read_program(text)
    for color in ("red", "blue", "green")
    for text in (
        f"remove any {color}",
        f"move any {color} to at southwest corner",
        f"move any ground {color} to above any exposed yellow",
        f"swap any {color} with any purple",
        f"replace any {color} with orange",
        f"gather all {color} tower at northwest corner",
    )
]


def assert_safe_and_useful(planner, make_scene, **given):
    tried, planned = Counter(), Counter()
    for seed in range(_SCENES):
        scene = make_scene(seed)
        world = World(scene, Settings(**given))
        kinds = {"random": PROGRAMS[seed::_SCENES], "handling": _HANDLING}
        kinds["table"] = TABLE_PROGRAMS[seed % 3 :: 3]
        for kind, programs in kinds.items():
            for program in programs:
                tried[kind] += 1
                if isinstance(plan := planner(program, world), Gap):
                    continue
                planned[kind] += 1
                try:
                    after = run_safely(scene, as_edits(plan.steps, scene), world.settings.gripper)
                    change = Counter(op.kind for op in plan.operations)
                    assert (
                        len(after.blocks) == len(scene.blocks) + change["add"] - change["take away"]
                    )
                    assert not change["add"] or world.has_feeder
                except AssertionError as error:
                    raise AssertionError(f"`{program}` in scene {seed}") from error
    assert planned["random"] > 0.05 * tried["random"], "too few plans"
    assert planned["handling"] > 0.2 * tried["handling"], "too few plans"
    assert planned["table"] > 0.1 * tried["table"], "too few plans"


@pytest.mark.parametrize("stock", ["feeder", "table"])
@pytest.mark.parametrize("make_scene", [stacked, scattered, packed])
def test_after_every_step_nothing_floats_or_overlaps(make_scene, stock):
    assert_safe_and_useful(interpret, make_scene, stock=stock)


def test_nor_with_suction():
    assert_safe_and_useful(interpret, packed, stock="table", gripper="suction")


def test_a_planner_that_always_finds_a_gap_fails():
    with pytest.raises(AssertionError, match="too few plans"):
        assert_safe_and_useful(lambda p, _: Gap(Cause.NO_ROOM, p.steps[0]), stacked)


def test_a_planner_that_ignores_gravity_or_the_fingers_fails():
    def careless(**ignoring):
        return lambda program, world: interpret(program, World(world.scene, Settings(**ignoring)))

    with pytest.raises(AssertionError, match="in scene"):
        assert_safe_and_useful(careless(gravity=False), stacked)
    with pytest.raises(AssertionError, match="in scene"):
        assert_safe_and_useful(careless(gripper="suction"), packed)
