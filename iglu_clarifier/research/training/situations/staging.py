"""Gives each example the context that the parser would be shown with it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice
from random import Random

from iglu_clarifier.dialogue.describing.directions import SPEAKERS_WORDS
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.language.version import COLOR_SLOTS
from iglu_clarifier.models.readers.context import ParserContext
from iglu_clarifier.models.readers.view import MOST_SHOWN
from iglu_clarifier.research.training.example import Example
from iglu_clarifier.research.training.situations.answers import answering, choosing
from iglu_clarifier.research.training.situations.corrections import Corrector
from iglu_clarifier.research.training.situations.drills import inserted, summed
from iglu_clarifier.research.training.situations.questions import Asked, questions_about
from iglu_clarifier.research.training.synthetic.grammar import expand
from iglu_clarifier.research.training.synthetic.mix import as_written

# Examples that are labelled with a fragment say only what kind of answer they are.
_ANSWER_KINDS = ("color", "number", "position", "direction", "which")
_TRIES = 12
# The shares of examples that get a context which has no bearing on them.
_AFTER_A_BUILD, _ON_A_TABLE, _FACING, _STRAY_CLICK = 0.2, 0.2, 0.04, 0.02
# A lone value after a build may be a correction or a remark. Such doubt is read back.
_LONE_VALUE, _A_REMARK = 1, 0.25
_OWN_VIEW = re.compile(
    r"\bmy (left|right|side|point of view)\b|\b(to|from|towards?|near|nearest|closest|facing) me\b",
    re.IGNORECASE,
)
_BOTH = re.compile(r"\bboth\b(?! (sides|ends|ways|directions|legs|the \w+ (\w+ )?and))", re.I)
_POINTING = re.compile(r"\b(this|that|these|those|t?here|it)\b", re.IGNORECASE)
_GOES_ON = re.compile(r"\W*(and|then|also|now|next|no|yes|ok|okay|actually|sorry)\b", re.IGNORECASE)

# Makers of examples, each with its weight.
_Ways = dict[Callable[[Random], Example | None], float]

_meaning = lru_cache(maxsize=100_000)(read_program)


@dataclass(frozen=True)
class Stage:
    # Commands to have under discussion, and questions about some.
    programs: Sequence[s.Program]
    questions: Sequence[Asked]

    @classmethod
    def of(cls, examples: Sequence[Example], questions: int, rng: Random) -> Stage:
        texts = (each.program.removeprefix("instead ") for each in examples)
        short = (t for t in texts if len(t.split()) <= rng.choice((9, 12, 16, MOST_SHOWN)))
        found = (_meaning(text) for text in short if _is_plain(text))
        programs = [each for each in found if isinstance(each, s.Program) and each.actions]
        asked = questions_about(programs, questions, rng)
        return cls([each for each in programs if s.OPEN not in str(each)], asked)

    def staged(self, example: Example, rng: Random) -> Example | None:
        """None for a fragment that no command was found to take."""
        meaning = _meaning(example.program)
        if isinstance(meaning, s.Answer):
            found = _first(lambda: _if_natural(self._with_fragment(example, meaning, rng)))
        elif example.context in (*_ANSWER_KINDS, "confirm"):
            found = example._replace(context=str(self._context_of_kind(example.context, rng)))
        else:
            found = example
        return found and self._dressed(found, rng)

    def made_up(self, count: int, rng: Random) -> Iterator[Example]:
        """Corrections, further steps, choices by their order, and words with clicks."""
        ways: _Ways = {
            self._corrected: 12,
            self._restated: 1.5,
            self._continued: 2.5,
            lambda rng: choosing(rng.choice(self.questions), rng): 2,
            _clicked: 2,
            _lifted_off: 0.6,
        }
        return self._drawn(ways, count, rng)

    def drills(self, count: int, rng: Random) -> Iterator[Example]:
        return self._drawn({summed: 4, inserted: 1}, count, rng)

    def _drawn(self, ways: _Ways, count: int, rng: Random) -> Iterator[Example]:
        for way in rng.choices(list(ways), list(ways.values()), k=count):
            if found := _first(partial(way, rng)):
                yield self._dressed(found, rng)

    def _read_back(self, rng: Random) -> ParserContext:
        return ParserContext("confirm", str(rng.choice(self.programs)))

    def _asked(self, kind: str, rng: Random) -> Asked:
        drawn = (rng.choice(self.questions) for _ in range(20 * _TRIES))
        return next((q for q in drawn if q.gap.cause.asks_for == kind), self.questions[0])

    def _context_of_kind(self, kind: str, rng: Random) -> ParserContext:
        if kind != "confirm":
            return self._asked(kind, rng).context
        return self._read_back(rng) if rng.random() < 0.9 else ParserContext(kind)

    def _with_fragment(self, example: Example, answer: s.Answer, rng: Random) -> Example | None:
        if example.context in _ANSWER_KINDS:
            return answering(self._asked(example.context, rng), example.text, answer)
        if not example.context and (not answer.correction or rng.random() < 0.05):
            return example._replace(program="none")  # Nothing is under discussion.
        program = rng.choice(self.programs)
        revised = Corrector(program, rng).by_fragment(answer)
        found = Example(f"confirm : {program}", example.text, f"instead {revised}")
        return found if revised else None

    def _corrected(self, rng: Random) -> Example | None:
        program = rng.choice(self.programs)
        found = Corrector(program, rng).any()
        return found and Example(f"confirm : {program}", found[0], f"instead {found[1]}")

    def _restated(self, rng: Random) -> Example | None:
        wording, text = expand("plain", rng)
        program = _meaning(text.replace("@", ""))
        assert isinstance(program, s.Program)
        wrong, said = Corrector(program, rng).misheard(), expand("restating", rng)[0]
        whole = as_written(f"{said} {wording}", rng)
        return Example(f"confirm : {wrong}", whole, f"instead {text}") if wrong else None

    def _continued(self, rng: Random) -> Example:
        wording, steps = expand("following", rng)
        # Steps that point back go on from the command, with or without a word that says so.
        is_bare = "it" in steps.split() and rng.random() < 0.4
        text = wording if is_bare else f"{expand('going_on', rng)[0]} {wording}"
        return Example(str(self._read_back(rng)), as_written(text, rng), f"also {steps}")

    def _dressed(self, example: Example, rng: Random) -> Example:
        context, text = ParserContext.read(example.context), example.text
        program = example.program if context.kind == "load" else _with_both(text, example.program)
        verb = program.split()[0]
        if context.kind == "confirm" and context.command and verb != "yes" and rng.random() < 0.45:
            context, program = replace(context, kind="built"), program.removeprefix("also ")
            if verb == "instead" and len(text.split()) <= _LONE_VALUE and rng.random() < _A_REMARK:
                program = "none"
        elif not context.kind and rng.random() < _AFTER_A_BUILD:
            before = self._read_back(rng)
            # About the colours just used, such words would be a correction.
            if verb != "replace" or not {*before.program} & {*program.split()} & {*COLOR_SLOTS}:
                is_open = verb in ("place", "move", "remove") and rng.random() < 0.1
                is_open &= not (_POINTING.search(text) or _GOES_ON.match(text))
                context = replace(context, kind=("built", "confirm")[is_open])
                context = replace(context, command=before.command)
        points = {"this", "there"} & {*program.split()} - {*context.program}
        if not (context.clicks or _POINTING.search(text)) and rng.random() < _STRAY_CLICK:
            context = replace(context, clicks=(rng.choice((*COLOR_SLOTS, "floor")),))
        elif not context.clicks and points and rng.random() < 0.5:
            clicked = rng.choice(COLOR_SLOTS) if "this" in program.split() else "floor"
            context = replace(context, clicks=(clicked,))
        if rng.random() < _ON_A_TABLE and not re.search(r"\b(off|down)\b", text):
            context = replace(context, table=True)
        names_own = _OWN_VIEW.search(text) and _has_bare_sides(program)
        if rng.random() < (0.5 if names_own else _FACING):
            context = replace(context, facing=True)
            program = f"face speaker ; {program}" if names_own else program
        return Example(str(context), text, program)


def _first(attempt: Callable[[], Example | None]) -> Example | None:
    """The robot's own left, which "@" marks, is left to the whole commands of the grammar."""
    tried = islice(iter(attempt, ()), _TRIES)
    return next((each for each in tried if each and "@" not in each.program), None)


def _if_natural(example: Example | None) -> Example | None:
    """Nobody asks for a row of one."""
    return None if example and re.search(r"(row|tower) 1 ", example.program) else example


def _is_plain(text: str) -> bool:
    """Whether it is a whole command that leans on no earlier one."""
    verb, *rest = text.split()
    is_step = verb in ("face", "place", "move", "remove", "replace", "swap", "gather", "copy")
    is_step |= verb in ("turn", "sort", "dismantle", "resize", "extend", "mirror", "undo")
    return is_step and not {"do", "again", "repeat", "this", "that", "clicked"} & {*rest}


def _has_bare_sides(program: str) -> bool:
    words = program.split()
    is_own = not {"face", "stand"} & {*words} and not SPEAKERS_WORDS.isdisjoint(words)
    return is_own and isinstance(_meaning(program), s.Program)


def _with_both(text: str, program: str) -> str:
    """Older labels have `all` or `each` for "both", which would pass for three."""
    words = program.split()
    found = [n for n, word in enumerate(words) if word in ("all", "each")]
    if len(found) != 1 or "both" in words or not _BOTH.search(text):
        return program
    rest = words[found[0] + 1 :]
    if rest[:1] == ["of"] or (len(rest) > 1 and {*rest[:2]} <= {*COLOR_SLOTS}):
        return program
    return " ".join((*words[: found[0]], "both", *rest))


def _clicked(rng: Random) -> Example:
    rule = rng.choice(("one_click", "two_clicks"))
    wording, program = expand(rule, rng)
    named = re.findall(rf"clicked ({'|'.join(COLOR_SLOTS)})", program)
    clicks = [*named, *rng.sample(COLOR_SLOTS, 2)][: 1 if rule == "one_click" else 2]
    clicks[-1] = "floor" if "there" in program and rng.random() < 0.8 else clicks[-1]
    return Example(str(ParserContext(clicks=tuple(clicks))), as_written(wording, rng), program)


def _lifted_off(rng: Random) -> Example:
    """With no supply, what is taken off a stack stays on the table."""
    wording, blocks = expand("lifting_off", rng)
    text = as_written(wording, rng)
    if rng.random() < 0.6:
        return Example("table", text, f"move {blocks} to at floor")
    return Example("", text, f"remove {blocks}")
