import pytest

from iglu_clarifier import action, msg
from iglu_clarifier.nodes.messages import grid_pose
from iglu_clarifier.sim.failure import BuildError
from iglu_clarifier.sim.goals import grid_plan, table_plan
from iglu_clarifier.sim.layout import FRAME


def goal(*plan):
    """Of (op, id, x), for pink blocks."""
    request = action.Execute.Goal(has_plan=True)
    request.header.frame_id = FRAME.frame_id
    for op, name, x in plan:
        where = {"cell": msg.Cell(x=x), "pose": grid_pose(FRAME, FRAME.center_of((x, 0, 0)))}
        request.plan.append(msg.Edit(op=op, color="pink", block_id=name, **where))
    return request


def test_a_removal_is_paired_with_the_placement_that_follows_it():
    _, (binned, moved) = table_plan(goal(("remove", "a", 0), ("remove", "b", 1), ("place", "b", 2)))
    assert (binned.source.id, binned.target) == ("a", None)
    assert (moved.source.position[0], moved.target.position[0]) == (0.05, 0.1)


@pytest.mark.parametrize(
    ("plan", "problem"),
    [
        ([("place", "a", 0)], "no new pink block"),
        ([("remove", "a", 0), ("place", "b", 1)], "no new pink block"),
        ([("remove", "", 0), ("place", "", 1)], "no new pink block"),
        ([("remove", "a", 0), ("place", "a", 1), ("place", "a", 2)], "no new pink block"),
        ([("remove", "a", 0), ("place", "a", 6)], "beyond my reach"),
    ],
)
def test_a_table_has_only_what_is_there_and_in_reach(plan, problem):
    with pytest.raises(BuildError, match=problem):
        table_plan(goal(*plan))


def test_the_supply_has_six_colours():
    with pytest.raises(BuildError, match="the supply has no pink blocks"):
        grid_plan(goal(("place", "", 0)))
