import math

import pytest
from hypothesis import given, settings, strategies as st

from iglu_clarifier import ClarifierError
from iglu_clarifier.demo.bag import message
from iglu_clarifier.formats.parameter_file import read_parameters
from iglu_clarifier.perception import poses
from iglu_clarifier.perception.detectors import open_detector
from iglu_clarifier.perception.labels import Label
from iglu_clarifier.scene.vocabulary import built_in
from perception.samples import (
    CUBE_LIST,
    DELETE,
    DELETE_ALL,
    MESH,
    TEXT,
    detection,
    detections,
    marker,
    markers,
    rgba,
    vector,
)

HERE, PIXELS = (0.1, 0.2, 0.025), (320.0, 240.0, 0.0)


def detector(kind, **given):
    changed = {f"blocks.{name}": value for name, value in {"type": kind, **given}.items()}
    return open_detector(read_parameters(None, "clarifier") | changed)


@pytest.mark.parametrize(
    ("where", "position"),
    [
        ({"box": HERE}, "auto"),
        ({"box": PIXELS, "position": HERE}, "auto"),
        ({"box": HERE, "position": PIXELS}, "bbox"),
    ],
)
def test_the_position_is_found_where_the_detector_put_it(where, position):
    frame = detector("detections", position=position).read(detections(detection("red", **where)), 0)
    assert [each.position for each in frame.detections] == [HERE]


def test_classes_become_colours_and_the_rest_are_named():
    found = [detection(name) for name in ("3", "Blue_block", "cup")] + [detection("red", 0.4)]
    frame = detector("detections", classes=["3 = Green"]).read(detections(*found), 0)
    assert [str(each.color) for each in frame.detections] == ["green", "blue"]
    assert "'cup' has no colour" in frame.skipped[0]
    assert "min_score" in frame.skipped[1]


def test_the_best_of_several_classes_counts():
    both = detection("red", 0.6, position=HERE)
    both.results += detection("blue", 0.8).results
    (found,) = detector("detections").read(detections(both), 0).detections
    assert (str(found.color), found.position) == ("blue", HERE)


@pytest.mark.parametrize(
    ("given", "cause"),
    [({"classes": ["red"]}, "as in '3=red'"), ({"classes": ["1=teal"]}, "unknown colour")],
)
def test_a_bad_class_map_is_explained(given, cause):
    with pytest.raises(ClarifierError, match=cause):
        detector("detections", **given)


@pytest.mark.parametrize(
    ("rgb", "name"),
    [
        ((0.4, 0.02, 0.05), "red"),
        ((1, 0.5, 0), "orange"),
        ((1, 0.65, 0), "orange"),
        ((1, 0.9, 0.1), "yellow"),
        ((0.1, 0.6, 0.3), "green"),
        ((0, 0, 1), "blue"),
        ((0.2, 0.6, 1), "blue"),
        ((0.5, 0, 0.5), "purple"),
        ((0.5, 0, 1), "purple"),
        ((0.6, 0.6, 0.62), "grey"),
        ((0, 0, 0), "black"),
        ((math.nan, 1, 0), None),
    ],
)
def test_a_colour_goes_to_the_nearest_hue(rgb, name):
    assert detector("markers").labels.nearest_color(*rgb) == name


@pytest.mark.parametrize("name", built_in().colors)
@pytest.mark.parametrize("light", [1.0, 0.85])
def test_each_colour_of_the_vocabulary_is_known_in_light_and_shade(name, light):
    rgb = (light * part for part in built_in().colors[name].rgb)
    assert detector("markers").labels.nearest_color(*rgb) == name


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (" Red ", Label("red")),
        ("red prism", Label("red", "prism")),
        ("white_bowl", Label("white", "bowl")),
        ("Light-Blue pyramid", Label("cyan", "prism")),
        ("gray_block_2", Label("grey")),
    ],
)
def test_a_label_names_a_colour_and_a_shape(text, label):
    labels = detector("blocks").labels
    assert labels.read(text) == labels.guess(text) == label


@pytest.mark.parametrize(
    ("text", "guess", "cause"),
    [
        ("red_wooden_thing", "red", "unknown colour"),
        ("red and blue", "", "unknown colour"),
        ("black cat", "", "unknown colour"),
        ("bowl", "", "as in 'white bowl'"),
    ],
)
def test_other_words_are_no_label(text, guess, cause):
    labels = detector("blocks").labels
    assert labels.guess(text).color == guess
    with pytest.raises(ClarifierError, match=cause):
        labels.read(text)


def test_markers_stand_until_they_are_deleted_or_expire():
    reader = detector("markers")

    def standing(*found, now=0.0):
        return [each.id for each in reader.read(markers(*found), now).detections]

    assert standing(marker(1), marker(2), marker(1, ns="b")) == ["a/1", "a/2", "b/1"]
    assert standing(marker(1, action=DELETE), marker(2)) == ["b/1", "a/2"]
    assert standing(marker(0, action=DELETE_ALL)) == ["b/1"]
    assert standing(marker(0, action=DELETE_ALL, ns=""), marker(3, seconds=1)) == ["a/3"]
    assert standing(now=1.5) == []


def test_a_cube_list_is_several_blocks_and_labels_and_tables_are_none():
    points = [message("geometry_msgs/Point", 0.0, y, 0.0) for y in (0.0, 2.0)]
    colors = [rgba(0.0, 0.0, 1.0), rgba(0.0, 1.0, 0.0)]
    row = marker(1, (1.0, 0.0, 0.0), type=CUBE_LIST, points=points, colors=colors)
    frame = detector("markers").read(markers(row, marker(2, type=TEXT), marker(3, side=1.0)), 0)
    found = [(str(each.color), each.position) for each in frame.detections]
    assert found == [("blue", (1, 0, 0)), ("green", (1, 2, 0))]
    assert frame.skipped == ["the marker 'a/3' is too large for a block"]


WHITE = rgba(1.0, 1.0, 1.0)


@pytest.mark.parametrize(
    ("fields", "labels"),
    [
        ({"color": WHITE}, ["white"]),
        ({"color": rgba(0.0, 0.0, 0.0)}, ["black"]),
        ({"color": rgba(0.0, 0.0, 0.0, 0.0)}, []),
        ({"color": WHITE, "type": MESH}, []),
        ({"color": WHITE, "scale": vector((0.05, 0.05, 0.001))}, []),
        ({"color": WHITE, "text": "bowl", "side": 0.15}, ["white bowl"]),
        ({"text": "green_cube"}, ["green"]),
        ({"text": "object 7"}, ["red"]),
    ],
)
def test_what_a_marker_stands_for(fields, labels):
    frame = detector("markers").read(markers(marker(1, **fields)), 0)
    assert [str(each.color) for each in frame.detections] == labels


def test_a_quarter_turn_about_z_takes_x_to_y():
    turn = poses.Pose((0, 0, 1), (0, 0, math.sqrt(0.5), math.sqrt(0.5)))
    assert turn.then(poses.Pose((1, 0, 0))).position == pytest.approx((0, 1, 1))


@settings(derandomize=True)
@given(st.tuples(*[st.floats(-1, 1)] * 7).filter(lambda v: math.hypot(*v[3:]) > 0.1))
def test_a_pose_and_its_inverse_cancel(values):
    pose = poses.Pose(values[:3], tuple(v / math.hypot(*values[3:]) for v in values[3:]))
    back = pose.inverse().then(pose.then(poses.Pose(HERE)))
    assert (*back.position, *back.orientation) == pytest.approx((*HERE, 0, 0, 0, 1), abs=1e-9)
