"""Robots that do not stop, goals that are lost, a busy supervisor and a dead clock."""

import threading

import pytest
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from helpers import ONE_RED
from rclpy.executors import SingleThreadedExecutor
from rclpy.lifecycle import TransitionCallbackReturn
from rclpy.parameter import Parameter
from std_msgs.msg import String

from iglu_clarifier import action, msg
from iglu_clarifier.nodes.clarifier import ClarifierNode
from nodes.rig import ON_RED, PATIENT, Rig


def wait_for_error(rig, words):
    arrays = rig.listen(DiagnosticArray, "/diagnostics")
    found = rig.person.wait_for(
        words,
        lambda: [
            s for a in arrays for s in a.status if rig.namespace in s.name and words in s.message
        ],
    )
    assert found[0].level == DiagnosticStatus.ERROR


def test_a_refused_cancel_is_repeated_and_no_goal_follows_until_the_first_has_ended(models):
    rig = Rig(models.namespace)
    try:
        rig.serve("arm/build")
        limits = {"execute_action": "arm/build", "stop_timeout": 0.5, "build_timeout": 6.0}
        rig.start("clarifier", **PATIENT | limits)
        rig.wait_until_it_builds()
        rig.behaviour, rig.refuses_cancels = "hold", True
        running = rig.person.clarify(ON_RED, execute=True)
        rig.person.wait_for("the goal", lambda: rig.goals)
        assert rig.person.say("Hold on").generator_time == 0
        rig.person.wait_for("repeats", lambda: rig.cancel_requests >= 3)
        told = String(data="The robot has not stopped. Please keep clear of it.")
        rig.person.wait_for("the warning", lambda: told in rig.person.heard)
        wait_for_error(rig, "the robot has not stopped")

        assert rig.person.outcome_of(running).status == "lost"
        refused = rig.person.say("Remove the red block.")
        assert (refused.error_code, len(rig.goals)) == (msg.Verdict.NO_EXECUTOR, 1)
        assert "may still be running" in refused.error_msg

        rig.refuses_cancels = False
        rig.person.wait_for("the cancel", lambda: rig.cancels)
        rig.behaviour = "build"
        rig.wait_until_it_builds()
        assert [o.status for o in rig.person.outcomes if o.verdict_id == running.id] == ["lost"]
    finally:
        rig.close()


def test_a_dead_clock_is_named_and_nothing_is_built(bare):
    bare.serve()
    bare.start("clarifier", use_sim_time=True, clock_timeout=0.5, speech={"join_window": 0.5})
    bare.camera.scene = ONE_RED
    bare.person.wait_for_clarifier()
    wait_for_error(bare, "nothing publishes /clock")
    verdict = bare.person.say(ON_RED)
    assert (verdict.error_code, bare.goals) == (msg.Verdict.STALE_SCENE, [])


@pytest.fixture
def node():
    """A clarifier in this process, so that its worker can be kept busy."""
    node = ClarifierNode()
    yield node
    node.release()
    node.destroy_node()


def test_a_busy_supervisor_delays_no_cancel_and_its_next_goal_stays_in(bare, node):
    bare.serve()
    bare.behaviour, done, executor = "hold", threading.Event(), SingleThreadedExecutor()
    node.set_parameters([Parameter("execute_action", value=f"/{bare.namespace}/execute")])
    node.trigger_configure()
    node.trigger_activate()
    executor.add_node(node)

    def wait_for(what, condition):
        bare.person.wait_for(what, lambda: executor.spin_once(0.01) or condition())

    commands = bare.publisher(String, "/command")
    wait_for("the server", lambda: node.is_up("executor"))
    node._worker.post(done.wait)
    try:
        node._send(action.Execute.Goal(verdict_id="first"))
        wait_for("the goal", lambda: bare.goals)
        commands.publish(String(data="Hang on!"))
        wait_for("the cancel", lambda: bare.cancels and not node.is_winding_down())
        node._send(action.Execute.Goal(verdict_id="decided meanwhile"))
        assert not node.is_winding_down()
    finally:
        done.set()


def test_a_goal_that_was_decided_before_a_stop_stays_in_though_the_stop_has_been_heard(node):
    node.trigger_configure()
    node.trigger_activate()
    decided, sent = threading.Event(), []
    node._worker.post(decided.wait)
    node._worker.post(node._outbox.post, lambda: sent.append(not node._fast_stop.is_on))
    node._fast_stop.pull(lambda: None)
    decided.set()
    node._worker.ask(lambda: None).result(10)
    node._outbox.flush()
    assert (sent, node._fast_stop.is_on) == ([False], False)


def test_a_bad_action_name_fails_to_configure(node, capfd):
    node.set_parameters([Parameter("execute_action", value="my arm")])
    assert node.trigger_configure() == TransitionCallbackReturn.FAILURE
    assert "execute_action is no ROS name: 'my arm'" in capfd.readouterr().err
