"""With the shipped weights and no setting, nothing moves wrongly."""

import json

import pytest
from helpers import ONE_RED, batch_line, cli, edits

from iglu_clarifier import Block, Clarifier, Scene, load_scene
from iglu_clarifier.formats.scenes import scene_fields, scene_from

UNDER = Scene([Block(0, 0, 0, "red"), Block(0, 0, 1, "blue")])
BOWL = Block.at((0.15, 0.15, 0.025), "white", shape="bowl", id="bowl")
PRISM = Block.at((-0.1, 0.0, 0.025), "red", shape="prism", id="p", yaw=0.3, size=(0.05,) * 3)
GREEN = Block.at((0.0, -0.1, 0.025), "green", id="g")
HELD = Block.at((0.15, 0.15, 0.03), "red", id="r")
LADEN = Scene([BOWL, HELD, GREEN, Block.at((0.0, -0.1, 0.075), "blue", id="b")])


@pytest.fixture(scope="module")
def default():
    return Clarifier(device="cpu")


@pytest.fixture(scope="module")
def at_a_table():
    return Clarifier(stock="table", device="cpu")


def offered(verdict):
    return verdict.plan or verdict.proposal or ()


def test_no_block_is_pulled_from_under_another(default):
    verdict = default.ask("Remove the red block.", UNDER)
    assert verdict.question.startswith("A blue block rests on that.")


def test_the_flags_give_the_benchmarks_verdicts():
    vague = "Complete the pattern with three more red blocks going up."
    lines = "\n".join(batch_line(c, UNDER) for c in ("Remove the red block.", vague))

    def verdicts(*flags):
        shown = cli("batch", "-", *flags, stdin=lines).stdout
        return [(v["decision"], bool(v["plan"])) for v in map(json.loads, shown.splitlines())]

    assert verdicts() == [("ask", False), ("ask", False)]
    assert verdicts("--no-gravity", "--no-require-plan") == [("execute", True), ("execute", False)]


def test_blocks_float_in_iglus_world_files_unless_gravity_is_asked_for(default, tmp_path):
    world = {"worldEndingState": {"blocks": [[0, 63, 0, 60], [0, 64, 0, 57]]}}
    (path := tmp_path / "world").write_text(json.dumps(world))
    command, scene = "Remove the red block.", load_scene(path)
    assert edits(default.ask(command, scene).plan) == [("remove", 0, 0, 0, "red")]
    assert scene_from(scene_fields(scene.apply(()))).world == "iglu"
    assert "rests on that" in cli("ask", command, "--scene", path, "--gravity").stdout


def test_paper_mode_still_executes_with_no_plan(paper):
    verdict = paper.ask("Put a blue block on top of the red block.", ONE_RED)
    assert (verdict.decision, verdict.plan) == ("execute", None)


@pytest.mark.parametrize(
    "command",
    [
        "Empty the bowl.",
        "Remove the green block.",
        "Make the green block red.",
    ],
)
def test_nothing_leaves_a_table_unasked(at_a_table, command):
    verdict = at_a_table.ask(command, LADEN)
    assert verdict.decision == "ask"
    assert len(LADEN.apply(offered(verdict)).blocks) == 4 or "cannot be undone" in verdict.question


def test_to_free_a_block_is_to_move_what_is_on_it(at_a_table):
    edits = offered(at_a_table.ask("Free the green block.", LADEN))
    assert [(edit.op, edit.color) for edit in edits] == [("remove", "blue"), ("place", "blue")]


@pytest.mark.parametrize("settings", [{"confirm": "never"}, {"require_plan": False}])
def test_that_is_read_back_whatever_the_settings(settings):
    clarifier = Clarifier(stock="table", device="cpu", **settings)
    assert clarifier.ask("Remove the red block.", ONE_RED).proposal
    assert clarifier.ask("Remove the red block.", ONE_RED, ["yes"]).plan


def test_a_feeder_cannot_bring_a_prism_back(default):
    talk, scene = default.conversation(), Scene([PRISM, GREEN])
    assert "cannot be undone" in talk.say("Remove the red prism.", scene).question
    scene = scene.apply(talk.say("yes", scene).plan)
    assert talk.say("Undo that.", scene).question.startswith("I cannot undo that")


@pytest.mark.parametrize("stock", ["feeder", "table"])
@pytest.mark.parametrize("in_metres", [False, True])
def test_a_yes_does_not_take_a_tower_from_under_a_new_block(stock, in_metres):
    def tower(*colors):
        if in_metres:
            return Scene(Block.at((0, 0, 0.05 * z + 0.025), c) for z, c in enumerate(colors))
        return Scene(Block(0, 0, z, color) for z, color in enumerate(colors))

    talk = Clarifier(stock=stock, confirm="always", device="cpu").conversation()
    assert len(talk.say("Remove the red tower.", tower("red", "red")).proposal) == 2
    verdict = talk.say("yes", tower("red", "red", "blue"))
    assert verdict.decision == "ask"
    assert verdict.question.startswith("The table has changed.")


@pytest.mark.parametrize(
    ("command", "lacking"),
    [
        ("Make the red prism blue.", "blue prisms"),
        ("Copy the red prism to the north west corner.", "red prism"),
        ("Mirror the red prism to the east.", "red prism"),
        ("Replace the green block with a blue cylinder.", "blue cylinders"),
    ],
)
def test_a_shape_that_the_supply_lacks_is_not_made_a_cube(default, command, lacking):
    verdict = default.ask(command, Scene([PRISM, GREEN]))
    assert offered(verdict) == ()
    assert lacking in verdict.question
    assert "my supply has only cubes" in verdict.question


def test_a_new_object_has_the_shape_that_was_meant(default, at_a_table):
    spare = Block.at((0.2, -0.2, 0.025), "blue", shape="prism", id="q")
    scene = Scene([PRISM, spare, Block.at((-0.1, 0.1, 0.025), "blue", id="c")])
    placed = offered(at_a_table.ask("Make the red prism blue.", scene))[-1]
    assert (placed.id, placed.shape, placed.position, placed.yaw) == (
        "q",
        "prism",
        PRISM.position,
        0.3,
    )
    placed = offered(default.ask("Replace the red prism with a blue cube.", scene))[-1]
    assert (placed.id, placed.shape, placed.size) == (None, "cube", (0.05, 0.05, 0.05))


def test_a_move_keeps_its_id_shape_and_size_with_a_feeder(default):
    lifted, placed = default.ask(
        "Put the red prism on the green block.", Scene([PRISM, GREEN])
    ).plan
    assert (lifted.op, placed.op) == ("remove", "place")
    assert {(e.id, e.shape, e.size) for e in (lifted, placed)} == {("p", "prism", PRISM.size)}


def test_each_block_of_a_moved_tower_is_set_down_as_it_is_taken(default):
    plan = default.ask("Move the tower two cells east.", UNDER).plan
    assert [edit.op for edit in plan] == ["remove", "place"] * 3
    assert [edit.color for edit in plan] == ["blue", "blue", "red", "red", "blue", "blue"]


def test_an_empty_table_stays_in_metres(default):
    emptied = Scene([GREEN])
    emptied = emptied.apply(default.ask("Remove the green block.", emptied).plan)
    for scene in (emptied, Scene(cell_size=0.05), scene_from({"blocks": [], "cell_size": 0.05})):
        (edit,) = default.ask("Put a red block in the middle.", scene).plan
        assert edit.position == (0.0, 0.0, 0.025)


def test_a_grid_with_a_cell_size_stays_a_grid_when_it_is_emptied_and_saved(default):
    scene = Scene(ONE_RED.blocks, cell_size=0.03)
    scene = scene_from(scene_fields(scene.apply(default.ask("Remove the red block.", scene).plan)))
    assert (scene.in_metres, scene.cell_size) == (False, 0.03)
