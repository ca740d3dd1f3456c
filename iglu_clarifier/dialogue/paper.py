"""The published method: the generator alone, with no plans and no dialogue."""

from __future__ import annotations

from iglu_clarifier.dialogue.questions.question import Kind, Question
from iglu_clarifier.dialogue.questions.screening import question_category
from iglu_clarifier.dialogue.questions.wording import REPHRASE
from iglu_clarifier.dialogue.requests import Exchange, Judge, Judgement, Write
from iglu_clarifier.dialogue.state import Options, Said, State, Turn
from iglu_clarifier.dialogue.verdict import Verdict
from iglu_clarifier.scene.description import describe


def paper_turn(said: Said, state: State, options: Options) -> Exchange[Turn]:
    """It reads a command and its answers as one text."""
    write: Write = "always" if options.rank == "always" else "if_unclear"
    judgement: Judgement = yield Judge(describe(state.scene), said.text, write)
    probability, written = judgement.ask_probability, judgement.question
    if not (judgement.unclear or options.settings.require_plan):
        return Turn(Verdict("execute", "complete", probability), state, said, generated=written)
    text = written if judgement.unclear and written else REPHRASE
    question = Question(Kind.GENERATED, text, question_category(text))
    verdict = Verdict("ask", question.category, probability, text)
    return Turn(verdict, state, said.asked(text), question, written)
