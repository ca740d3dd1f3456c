"""The parameter `log`, on a real node."""

from diagnostic_msgs.msg import DiagnosticArray
from helpers import TWO_REDS
from std_srvs.srv import Trigger

from iglu_clarifier.formats.logs.reader import read_logs
from nodes.rig import ON_RED, PATIENT


def test_the_node_logs_each_turn_as_it_comes_and_then_how_its_build_ended(served, tmp_path):
    log, person = tmp_path / "log", served.person
    served.start("clarifier", log=str(log), **PATIENT)
    served.wait_until_it_builds()
    served.show(TWO_REDS)
    person.wait_for_scene(TWO_REDS)
    question = person.say(ON_RED)
    assert person.clarify(ON_RED, ["the western one"]).plan
    served.behaviour = "hold"
    built = person.say("the eastern one")
    person.wait_for("its line, in mid-build", lambda: built.id in log.read_text())
    person.call(person.create_client(Trigger, "stop"), Trigger.Request())
    person.wait_for("its end", lambda: '"cancelled"' in log.read_text())

    found = read_logs([log], scenes=True)
    (spoken,) = (turns for turns in found if turns[-1].outcome == "stopped")
    assert [(turn.words, turn.outcome) for turn in spoken] == [
        (ON_RED, "succeeded"),
        (ON_RED, "asked"),
        ("the eastern one", "cancelled"),
        ("", "stopped"),
    ]
    _, asked, answered, _ = spoken
    assert (asked.question, asked.verdict_id) == (question.question, question.id)
    assert [block.cell for block in asked.scene.blocks] == [(-3, 0, 0), (2, 1, 0)]
    assert (answered.answer, answered.plan[0].cell) == ("the eastern one", (2, 1, 1))
    assert answered.seconds > 0
    assert [(turn.answer, turn.outcome) for turn in found[-1]] == [
        (None, "asked"),
        ("the western one", "planned"),
    ]


def test_with_a_full_disk_the_robot_builds_and_the_node_says_what_is_wrong(served):
    heard = served.listen(DiagnosticArray, "/diagnostics")
    served.start("clarifier", log="/dev/full", **PATIENT)
    served.wait_until_it_builds()
    assert served.person.outcome_of(served.person.say(ON_RED)).status == "succeeded"
    warning = "the log is not being written: No space left on device"
    served.person.wait_for(warning, lambda: warning in [a.status[0].message for a in heard])
