"""The console's commands and RViz's clicks reach the dialogue. The node runs the same inputs."""

import math

import pytest
from helpers import TWO_REDS
from perception.samples import transform

from iglu_clarifier.demo.bag import header, message
from iglu_clarifier.errors import ModelError
from iglu_clarifier.formats.parameter_file import read_parameters
from iglu_clarifier.replay.bag import Bag
from iglu_clarifier.replay.player import Player
from iglu_clarifier.replay.topics import choose_topics
from iglu_clarifier.supervisor.inputs import dialogue_options
from replay.bags import frames, said, write


def point(*position):
    return message("geometry_msgs/Point", *map(float, position))


def click(time, *position, frame="world"):
    stamped = message("geometry_msgs/PointStamped", header(time, frame), point(*position))
    return ("/clicked_point", time, stamped)


@pytest.fixture
def pointings(tmp_path):
    situations = []

    def no_model(situation):
        situations.append(situation)
        return ModelError("only the pointing matters")

    def play(events, **parameters):
        values = read_parameters(None, "clarifier") | parameters
        with Bag(write(tmp_path / "bag", [*frames(TWO_REDS, 10, 30), *events])) as bag:
            choice = choose_topics(bag.topics, values, None, [])
            list(Player(choice, values, dialogue_options(values), no_model).play(bag))
        found = ((each.pointing.thing, each.pointing.place) for each in situations)
        return [[at and pytest.approx(at) for at in p] if any(p) else None for p in found]

    return play


def test_a_bag_of_the_console_alone_replays_with_its_pointing(pointings):
    typed = message("iglu_clarifier/PointedCommand", "", "Remove this.", [point(1, 2, 3)], [], "")
    assert pointings([("/pointed_command", 12, typed)]) == [[(1, 2, 3), None]]


def test_the_last_two_clicks_go_with_the_next_words_only(pointings):
    events = [click(11, 9, 9, 9), click(12, 1, 1, 0.5), click(13, 0, 2, 0.5)]
    events += [said("Put this there.", 14), said("Remove this.", 16)]
    events += [click(17, 1, 1, 1), said("Remove that one.", 35)]
    placed = {"grid.origin": [0.0, 1.0, 0.5], "grid.yaw": math.pi / 2}
    assert pointings(events, **placed) == [[(0, -1, 0), (1, 0, 0)], None, None]


def test_a_click_in_another_frame_is_transformed_or_else_cancels_those_before(pointings):
    events = [("/tf_static", 10, transform("world", "camera", (0.0, 0.0, 1.0)))]
    events += [click(11, 0.1, 0, -1, frame="camera"), said("Remove this.", 12)]
    events += [click(13, 0, 0, 0), click(14, 0, 0, 0, frame="lost"), said("Remove that.", 15)]
    assert pointings(events) == [[(0.1, 0, 0), None], None]
