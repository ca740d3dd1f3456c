"""Small evaluations, built by hand."""

from iglu_clarifier.dialogue.calibration import FEATURES, Calibration
from iglu_clarifier.dialogue.state import Said, State, Turn
from iglu_clarifier.dialogue.verdict import Verdict
from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.research.data.labelled import Task
from iglu_clarifier.research.evaluation.results import GROUNDED, PAPER, Evaluation, Prediction
from iglu_clarifier.research.evaluation.speaker import Attempt
from iglu_clarifier.scene.objects import Block, Edit, Scene

SCENE = Scene([Block(0, 0, 0, "red")])
BLUE_ON_TOP = (Edit("place", 0, 0, 1, "blue"),)
# The threshold of a miss rate r is then r itself, from 0.1 up.
CALIBRATION = Calibration(
    format_version=1,
    data="by hand",
    weights=dict.fromkeys(FEATURES, 1.0),
    bias=0.0,
    unclear_scores=tuple(n / 10 for n in range(1, 10)),
    max_miss_rate=0.3,
    plan_confidence=0.5,
    gap_confidence=0.9,
)


def clear(command="Put a blue block on the red one."):
    row = Row("game-1", command, SCENE, unclear=False)
    vars(row)["built"] = SCENE.apply(BLUE_ON_TOP)
    return row


def unclear(command="Add a block.", question="In what colour?", **fields):
    return Row("game-2", command, SCENE, unclear=True, question=question, **fields)


def asks(question="Where?", category="position", probability=0.9, **fields):
    return Prediction(True, probability, question, category=category, **fields)


def executes(probability=0.1, **fields):
    return Prediction(False, probability, category="complete", **fields)


def tried(row, plan=None, proposal=None, confidence=0.0, category="other", question=None):
    """An attempt that got no answer."""
    verdict = Verdict(
        "execute" if plan else "ask", category, 0.5, question, plan=plan, proposal=proposal
    )
    return Attempt(
        Task.of(row), (Turn(verdict, State(), Said(row.command), confidence=confidence),)
    )


def evaluation_of(rows, grounded, paper=None, builds=(), unseen=None):
    return Evaluation(
        split="dev",
        runtime="no model",
        calibration=CALIBRATION,
        rows=rows,
        unseen=unseen or [False] * len(rows),
        systems={GROUNDED: grounded, PAPER: paper or grounded},
        builds=list(builds),
    )
