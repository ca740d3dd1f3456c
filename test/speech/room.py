"""A listener in front of the scripted supervisor."""

from helpers import ONE_RED
from supervisor.world import ON_WESTERN, World

from iglu_clarifier.settings import Speech
from iglu_clarifier.speech.speech_input import SpeechInput, Transcript
from iglu_clarifier.supervisor.speech_sink import SpeechSink


class Room(World):
    def __init__(self, scene=ONE_RED, announce=False, **hearing):
        super().__init__(scene, announce=announce)
        self.listener = SpeechInput(SpeechSink(self.supervisor, self), Speech(**hearing))
        self.supervisor.is_listening = lambda: self.listener.busy
        self.meanings["the western one"] = ((ON_WESTERN, 0.99),)

    def speak(self, text, after=0.1, **details):
        self.wait(after)
        self.listener.hear(Transcript(text, **details))
        self.answer_models()

    def wait(self, seconds):
        self.see(self.scene, after=seconds)
        self.listener.update()
        self.answer_models()
        self.listener.update()
