"""The ways in which a turn ends, and what the dialogue then remembers."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from iglu_clarifier.dialogue.describing.summary import MOST_WORDS
from iglu_clarifier.dialogue.history import Entry, History
from iglu_clarifier.dialogue.questions.asking import about_gap, plan_summary, read_back
from iglu_clarifier.dialogue.questions.question import Kind, Question
from iglu_clarifier.dialogue.questions.wording import START_OVER, offered
from iglu_clarifier.dialogue.readings import Outcome, Reading
from iglu_clarifier.dialogue.state import Executed, Options, Pending, Said, State, Turn
from iglu_clarifier.dialogue.verdict import Verdict
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.language.word_lists import word_list
from iglu_clarifier.planning.gap import Gap, GapFound
from iglu_clarifier.planning.interpreter import new_workspace
from iglu_clarifier.planning.plan import Mention, Plan, Referents
from iglu_clarifier.planning.selection import resolve
from iglu_clarifier.planning.steps.viewpoint import turn_speaker
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.geometry import COMPASS
from iglu_clarifier.scene.objects import Edits
from iglu_clarifier.scene.operation import as_edits

_START_OVER = Question(Kind.AFRESH, START_OVER)
_FAINT = 0.5


@dataclass(frozen=True)
class Responder:
    """Ends the turn of one utterance, in one of its methods' ways."""

    words: str
    state: State
    world: World
    options: Options
    # The command that the words are, or belong to, and what has been asked about it.
    said: Said
    # As in `Words`.
    early: bool = False
    topics: tuple[object, ...] = ()
    ask_probability: float = 1.0
    typed: bool = False

    def keep_still(
        self,
        meaning: s.Meaning,
        reply: str = "",
        about: Sequence[Sequence[Mention]] = (),
        reason: str = "",
    ) -> Turn:
        """An open question stays open. `about` are the blocks or structures that a reply names."""
        history = self.state.history
        if reply:
            history = history.noting(Entry(self.words, reply, reason), self.world)
        referents = history.referents
        if about:
            touched = tuple(mention for unit in about for mention in unit)
            spots = {mention.spot for mention in touched}
            # After "What is under the green one?", "take it off" may mean either of the two.
            covered = any(set(self.world.space.load(m.spot)) - spots for m in touched)
            referents = replace(referents, touched=touched, vague=len(about) > 1 or covered)
        elif _names_objects(self.words, self.world):
            referents = replace(referents, vague=True)
        history = replace(history, referents=referents)
        return Turn.still(self.words, meaning, replace(self.state, history=history), reply)

    def build(self, reading: Reading | None, shown: s.Program | None) -> Turn:
        """With no reading the robot goes without a plan, so that nothing can be undone."""
        plan = reading.result if reading and isinstance(reading.result, Plan) else None
        sentence = plan_summary(reading, self.world) if reading else ""
        history = self._noting(Entry(self.words, summary=sentence), reading)
        reader = reading.reader if reading else "parser"
        if reading and plan:
            history = history.after(plan, self.world)
            # It has been built, so what was in doubt about it is past.
            reading = Reading(
                1.0,
                plan,
                reading.program and _repeatable(reading.program, self.world),
                corrects=bool(plan.build),
                referents=replace(reading.referents, vague=False),
                there=reading.there,
            )
        else:
            history = replace(history, builds=(), undone=(), referents=Referents())
        edits, program = self._edits(plan), str(shown or s.UNKNOWN)
        verdict = Verdict("execute", "complete", self.ask_probability, plan=edits, program=program)
        state = replace(self.state.afresh(), executed=Executed(self.said, reading), history=history)
        turn = Turn(verdict, state, self.said, meaning=shown, plan=plan, summary=sentence)
        return replace(turn, reader=reader)

    def bring_up(self, outcome: Outcome, others: Sequence[Outcome] = (), lead: str = "") -> Turn:
        """Read its plan back, or ask about its gap."""
        reading = outcome.first
        if isinstance(reading.result, Plan):
            question = read_back(reading, self.world, lead, self._rivals(others))
        else:
            question = about_gap(reading, self.world, self.state.refused, self.topics)
            question = replace(question, text=lead + question.text)
        rest = [each for other in others if other is not outcome for each in other.readings]
        return self.ask(question, reading, _as_believed(outcome), rest)

    def ask(
        self,
        question: Question,
        shown: Reading | None = None,
        readings: Sequence[Reading] = (),
        others: Sequence[Reading] = (),
    ) -> Turn:
        """Unless it was asked before or the questions are used up: then it starts afresh."""
        pending = self.state.pending
        if (
            pending
            and question.proposal
            and question.topic == pending.question.topic
            and self.topics
        ):
            return self.ask_again(pending, "As I understand it, that is what I offered. ")
        # A plan is worth one more question.
        most = self.options.max_questions + (question.proposal is not None)
        if question.topic in self.topics or len(self.topics) >= most:
            question = _START_OVER
        said, topics = self.said.asked(question.text), (*self.topics, question.topic)
        asked = Pending(said, question, self.world, tuple(readings), tuple(others), topics)
        return self._asking(asked, shown)

    def ask_again(self, pending: Pending, lead: str) -> Turn:
        """Put the open question a second time, with its choices. There is no third time."""
        question, shown = pending.question, next(iter(pending.readings), None)
        if pending.repeated:
            return self.ask(_START_OVER, shown)
        options = offered(question.choices)
        candidates = offered([choice for choice in question.choices if choice.objects])
        is_listed = any(o and o.lower() in question.text.lower() for o in (options, candidates))
        hint = f" You can say {options}." if options and not is_listed else ""
        text = f"{lead}{question.text}{'' if question.proposal else hint}"
        if shown and question.proposal and len(text.split()) > MOST_WORDS:
            text = read_back(shown, pending.world, lead, self._rivals(())).text
        said = self.said.asked(text)
        suggestion = question.suggestion and question.suggestion + hint
        question = replace(question, text=text, suggestion=suggestion)
        again = replace(pending, said=said, question=question, repeated=True)
        return self._asking(again, shown)

    def _asking(self, pending: Pending, shown: Reading | None) -> Turn:
        question, proposal = pending.question, pending.question.proposal
        history = self._noting(Entry(self.words, question.text, _reason(question)), shown)
        steps = shown.program.steps if shown and shown.program else ()
        turn = next((step for step in steps if isinstance(step, s.Stand)), history.unbuilt_turn)
        history = replace(history, referents=self._referents(shown), unbuilt_turn=turn)
        state = replace(self.state, pending=pending, executed=None, dropped=None, history=history)
        state = state.without_question() if question.kind is Kind.AFRESH else state
        meaning = shown.program if shown and shown.program else s.UNKNOWN
        verdict = Verdict(
            "ask",
            question.category,
            self.ask_probability,
            question.text,
            program=str(meaning),
            choices=tuple(choice.text for choice in question.choices),
            proposal=self._edits(proposal),
        )
        return Turn(
            verdict,
            state,
            pending.said,
            question,
            about=question.cells,
            labels=tuple((c.text, c.objects) for c in question.choices if c.objects),
            meaning=meaning,
            plan=proposal,
            summary=plan_summary(shown, pending.world) if proposal and shown else "",
            reader=shown.reader if shown else "parser",
        )

    def _rivals(self, others: Sequence[Outcome]) -> list[Plan]:
        """The other plans that these words might have got, or got already."""
        results: list[object] = [*(other.result for other in others), *self.state.refused]
        if pending := self.state.pending:
            results += [choice.plan for choice in pending.question.choices]
            results += [reading.result for reading in pending.others]
        return [r for r in results if isinstance(r, Plan) and r.applies_to(self.world.items)]

    def _noting(self, entry: Entry, reading: Reading | None) -> History:
        history = self.state.history.noting(entry, self.world)
        return replace(history, whose_left=(reading and reading.whose_left) or history.whose_left)

    def _edits(self, plan: Plan | None) -> Edits | None:
        return as_edits(plan.steps, self.world.scene, self.world.vocabulary) if plan else None

    def _referents(self, reading: Reading | None) -> Referents:
        """Now "it" is what the open command acts on, if that is known, and not the last build."""
        before = self.state.history.referents
        actions = reading.program.actions if reading and reading.program else []
        if reading is None or not actions:
            return replace(before, touched=(), reference=(), placed=())
        step, touched = actions[0], tuple[Mention, ...]()
        if reading.corrects:
            touched = before.touched
        elif len(actions) == 1 and isinstance(step, s.OnBlocks) and reading.program:
            work = new_workspace(self.world, reading.program.steps, reading.referents)
            with suppress(GapFound):
                turn_speaker(work, reading.program.steps)
                touched = work.mentions(resolve(work, step.blocks))
        return replace(before, touched=touched, reference=(), placed=())


def _as_believed(outcome: Outcome) -> Sequence[Reading]:
    """Readings that the scene has raised must stay likely enough for an answer to count."""
    if outcome.likelihood <= outcome.confidence or outcome.confidence >= _FAINT:
        return outcome.readings
    gain = outcome.likelihood / outcome.confidence
    return [replace(r, probability=r.probability * gain, guessed=True) for r in outcome.readings]


def _names_objects(text: str, world: World) -> bool:
    known = world.vocabulary
    return any(
        known.colors_called(word) or known.things_called(word) or word in word_list("structures")
        for said in words_of(text)
        for word in (said, said.removesuffix("s"))
    )


def _repeatable(program: s.Program, world: World) -> s.Program:
    """A built program as a correction or "again" must run it: no second undo, no second turn."""
    if any(not isinstance(step, s.Undo) for step in program.actions):
        program = s.Program(tuple(step for step in program.steps if not isinstance(step, s.Undo)))
    first = program.steps[0]
    is_fixed = isinstance(first, s.Face) and first.direction in COMPASS
    if not is_fixed and any(isinstance(step, s.Stand) for step in program.steps):
        return s.Program((s.Face(world.turned_to or world.settings.facing), *program.steps))
    return program


def _reason(question: Question) -> str:
    """What "why?" is told."""
    if isinstance(question.subject, Gap):
        return f"{'I need to know more. ' * (not question.subject.is_dead_end)}{question.text}"
    if question.proposal is not None:
        return "I was not sure that I had understood you, so I asked first."
    return "I did not understand what you asked for."
