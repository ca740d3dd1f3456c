"""What a reader is given is the same on both sides of the `parse` service."""

from dataclasses import asdict, replace

from rclpy.serialization import deserialize_message, serialize_message

from iglu_clarifier import Block, Scene, srv
from iglu_clarifier.dialogue.requests import Candidate, Fit, Situation
from iglu_clarifier.formats.vocabulary import read_vocabulary
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.nodes import situations
from iglu_clarifier.scene.pointing import Pointing


def crossed(message):
    return deserialize_message(serialize_message(message), type(message))


def test_the_whole_situation_crosses(tmp_path):
    (tmp_path / "site.yaml").write_text("colors: {teal: {rgb: [0, 0.5, 0.5]}}")
    names = read_vocabulary(tmp_path / "site.yaml")
    prism = Block.at((0.1, 0.0, 0.025), "teal", id="a", shape="prism", yaw=0.4, vocabulary=names)
    situation = Situation(
        "no, this one",
        Scene([prism]),
        names,
        has_feeder=False,
        facing="east",
        pointing=Pointing(thing=(0.1, 0.0, 0.05)),
        earlier=(("Move it north.", "Move the teal prism north."),),
        last_program="move it by north",
        open_program="remove the teal",
        question="Which one?",
        choices=("the left one", "the right one"),
        question_kind="which",
    )
    received = situations.situation_of(crossed(situations.parse_request(situation)))
    assert replace(received, vocabulary=names) == situation
    assert asdict(received.vocabulary) == asdict(names)


def test_so_do_the_candidates():
    names = read_vocabulary(None)
    candidates = (
        Candidate(read_program("remove the red"), 0.75, Fit(0.5, ("gingerly", "top hat"))),
        Candidate(read_program("none"), 0.25, Fit(1.0)),
    )
    situations.write_candidates(candidates, response := srv.Parse.Response())
    assert situations.candidates_of(crossed(response), names) == candidates
