"""A supervisor with a scripted parser and a clock that the test moves."""

from helpers import edits
from scripted import read

from iglu_clarifier.dialogue.calibration import FEATURES, Calibration
from iglu_clarifier.dialogue.requests import Fit, Judge, Judgement, Rehearse, Situation
from iglu_clarifier.dialogue.state import Options
from iglu_clarifier.dialogue.verdict import RankedQuestion
from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.scene_estimator import Perception
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.settings import Filtering, Limits, Settings
from iglu_clarifier.supervisor.clock import ClockWatch
from iglu_clarifier.supervisor.ports import Utterance
from iglu_clarifier.supervisor.supervisor import Supervisor

CALIBRATION = Calibration(
    1, "test", dict.fromkeys(FEATURES, 0.0) | {"generator": 1.0}, 0.0, (0.5,), 0.5, 0.7, 0.9
)
ON_RED = "place 1 blue above the red"
# Its answers and corrections, as a reader writes them.
ON_EASTERN, ON_WESTERN = (f"instead {ON_RED} namely the {side}" for side in ("eastern", "western"))
IN_YELLOW = "instead place 1 yellow above the red"
UNFILTERED = Filtering(settle_time=0.0, remember_hidden=False)


class World:
    """A supervisor's ports. An utterance is its own program, unless `meanings` has it."""

    def __init__(
        self, scene, filtering=UNFILTERED, max_questions=5, announce=False, objects=None, **settings
    ):
        """`objects` gives the robot's Objection to some steps, if it has one."""
        self.objects = objects
        self.time, self.up = 100.0, {"generator", "ranker", "executor", "clock"}
        self.stood = 0.0
        self.waiting, self.reports, self.said = [], [], []
        self.goals, self.cancelled, self.outcomes = [], [], []
        self.meanings, self.doubts, self.fits, self.bank = {}, {}, {}, ["Which block?"]
        settings = Settings(**settings)
        options = Options(
            CALIBRATION, settings, max_questions, rank="questions", may_rehearse=bool(objects)
        )
        perception = Perception(GridFrame(), 2.0, filtering)
        clock = ClockWatch(
            self.now, 5.0, lambda: self.time + self.stood, lambda: "clock" in self.up
        )
        self.supervisor = Supervisor(
            self, options, Limits(max_queue=3), perception, clock, announce
        )
        if scene is not None:
            self.see(scene)

    def now(self):
        return self.time

    def is_up(self, peer):
        return peer in self.up

    def request(self, request, on_reply):
        entry = (request, on_reply)
        self.waiting.append(entry)
        return lambda: self.waiting.remove(entry)

    def report(self, report):
        self.reports.append(report)

    def say(self, text):
        self.said.append(text)

    def send_goal(self, report):
        self.goals.append(report)

    def cancel_goal(self, goal_id):
        self.cancelled.append(goal_id)

    def announce(self, goal_id, status, message):
        self.outcomes.append(status)

    def see(self, scene, after=0.01, obstacles=()):
        self.time += after
        self.scene = scene
        blocks = [Detection("b", b.color, GridFrame().center_of(b.cell)) for b in scene.blocks]
        unknown = [Detection("", "", GridFrame().center_of(cell)) for cell in obstacles]
        self.supervisor.scenes.observe(blocks, self.time, self.time, obstacles=unknown)
        self.supervisor.update()

    def stand_still(self, seconds):
        """Only the steady clock moves."""
        self.stood += seconds
        self.supervisor.update()

    def answer_models(self, most=100):
        while self.waiting and (most := most - 1) >= 0:
            request, on_reply = self.waiting.pop(0)
            if isinstance(request, Situation):
                on_reply(read(request, self._programs_for, self._fit_for))
            elif isinstance(request, Rehearse):
                on_reply(self.objects(request.steps))
            elif isinstance(request, Judge):
                doubt = self.doubts.get(request.command)
                on_reply(Judgement(0.9 if doubt else 0.1, 0.5, doubt or "Which?"))
            else:
                on_reply(tuple(RankedQuestion(text, text, 1.0) for text in self.bank))

    def _programs_for(self, request):
        in_context = self.meanings.get((request.context, request.text))
        return in_context or self.meanings.get(request.text, ((request.text, 0.99),))

    def _fit_for(self, request):
        return self.fits.get(request.text, Fit(0.99))

    def hear(self, text):
        self.supervisor.submit(Utterance(text))
        self.answer_models()
        return self.reports[-1] if self.reports else None

    def call(self, command, *answers):
        self.supervisor.submit(Utterance(command, answers))
        self.answer_models()
        return self.reports[-1] if self.reports else None

    def finish(self, status="succeeded", message=""):
        goal = self.goals[-1]
        self.supervisor.goals.finished(goal.utterance.id, status, message)
        self.see(self.scene.apply(goal.turn.verdict.plan) if status == "succeeded" else self.scene)
        self.answer_models()

    def plans(self):
        return [edits(goal.turn.verdict.plan) for goal in self.goals]


class Watched(World):
    """With the default filter, and a camera that sends ten frames a second."""

    def __init__(self, *scenes, **settings):
        super().__init__(None, Filtering(), **settings)
        for scene in scenes:
            self.show(scene)

    def show(self, scene, seconds=1.0):
        for _ in range(round(10 * seconds)):
            self.see(scene, after=0.1)
            self.answer_models()
