"""What keeps a recogniser listening and a synthesiser speaking.

Our own types stand for the stacks', so that these run where those are absent.
"""

from dataclasses import replace

import pytest
from helpers import ROOT
from rclpy.action import ActionClient, ActionServer, CancelResponse, GoalResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future
from std_msgs.msg import String
from std_srvs.srv import SetBool

from iglu_clarifier import action, msg
from iglu_clarifier.formats.parameter_file import read_parameters
from iglu_clarifier.nodes.speech import SpeechStack
from iglu_clarifier.speech import stacks
from iglu_clarifier.speech.speech_input import Transcript


def open_stack(rig, **speech):
    values = read_parameters(None, "clarifier") | {f"speech.{k}": v for k, v in speech.items()}
    return SpeechStack(rig.person, values, lambda _: None)


class Whisper:
    """As whisper_ros does, it takes one goal at a time and is deaf once speech has ended."""

    def __init__(self, node, has_switch):
        self.goal, self.goals, self.hears = None, 0, False
        self.server = ActionServer(
            node,
            action.Execute,
            "whisper/listen",
            self._listen,
            goal_callback=lambda _: GoalResponse.REJECT if self.goal else GoalResponse.ACCEPT,
            cancel_callback=lambda _: self.goal.set_result("") or CancelResponse.ACCEPT,
            callback_group=ReentrantCallbackGroup(),
        )
        if has_switch:
            node.create_service(SetBool, "whisper/enable_vad", self._switch)

    def transcribe(self, text):
        self.hears = False
        if text:
            self.goal.set_result(text)

    def _switch(self, request, response):
        self.hears = request.data
        return response

    async def _listen(self, handle):
        self.goal, self.goals, self.hears = Future(), self.goals + 1, True
        text, self.goal = await self.goal, None
        handle.succeed() if text else handle.canceled()
        return action.Execute.Result(error_msg=text)


@pytest.fixture
def _own_action_type(monkeypatch):
    source = replace(
        stacks.INPUTS["whisper_action"],
        type="iglu_clarifier/action/Execute",
        read=lambda result, _: result.error_msg and Transcript(result.error_msg),
    )
    monkeypatch.setitem(stacks.INPUTS, "whisper_action", source)


@pytest.mark.usefixtures("_own_action_type")
@pytest.mark.parametrize(("has_switch", "goals"), [(True, 1), (False, 2)])
def test_whisper_hears_again_after_an_empty_transcript(bare, has_switch, goals):
    whisper, heard = Whisper(bare.person, has_switch), bare.listen(String, "command")
    stack = open_stack(bare, input="whisper_action")
    for text in ("", "stop"):
        bare.retry(lambda: whisper.hears or stack.keep_listening(True))
        listened = whisper.goals
        whisper.transcribe(text)
    assert bare.person.wait_for("the words", lambda: heard) == [String(data="stop")]
    assert listened == goals
    stack.close()
    whisper.server.destroy()


@pytest.mark.usefixtures("_own_action_type")
def test_the_goal_of_a_killed_clarifier_does_not_leave_whisper_deaf(bare):
    whisper, heard = Whisper(bare.person, has_switch=True), bare.listen(String, "command")
    killed = ActionClient(bare.person, action.Execute, "whisper/listen")
    bare.person.wait_for("whisper", killed.server_is_ready)
    killed.send_goal_async(action.Execute.Goal())
    bare.person.wait_for("the old goal", lambda: whisper.goals)
    stack = open_stack(bare, input="whisper_action")
    bare.retry(lambda: whisper.goals == 2 or stack.keep_listening(True))
    whisper.transcribe("stop")
    assert bare.person.wait_for("the words", lambda: heard) == [String(data="stop")]
    for each in (stack.close, killed.destroy, whisper.server.destroy):
        each()


def test_the_presets_voice_detector_is_switched_on_and_kept_on(bare, monkeypatch):
    preset = read_parameters(ROOT / "config/speech/whisper_piper.yaml", "clarifier")["speech.input"]
    assert preset == "whisper_stream"
    source = replace(stacks.INPUTS[preset], type="std_msgs/msg/String")
    monkeypatch.setitem(stacks.INPUTS, preset, source)
    whisper, stack = Whisper(bare.person, has_switch=True), open_stack(bare, input=preset)
    for _ in ("at its start", "after its restart"):
        whisper.hears = False
        bare.retry(lambda: whisper.hears or stack.keep_listening(True))
    stack.close()
    whisper.server.destroy()


def test_rais_id_changes_only_when_its_synthesiser_is_told_to_stop(bare, monkeypatch):
    sink = replace(
        stacks.OUTPUTS["rai"],
        type="iglu_clarifier/msg/Exchange",
        fields=lambda text, turn: {"question": text, "answer": turn},
    )
    monkeypatch.setitem(stacks.OUTPUTS, "rai", sink)
    spoken = bare.listen(msg.Exchange, "to_human")
    stack = open_stack(bare, output="rai", input_name="words")

    def next_id(speaker=stack):
        seen = len(spoken)
        speaker.say("Done.")
        return bare.person.wait_for("speech", lambda: spoken[seen:])[0].answer

    first, commands = next_id(), bare.publisher(String, "voice_commands")
    bare.publisher(String, "words").publish(String(data="Remove it."))
    commands.publish(String(data="pause"))
    bare.person.pause(0.2)
    assert next_id() == first == next_id(open_stack(bare, output="rai"))
    commands.publish(String(data="stop"))
    assert bare.retry(lambda: next_id() != first)
