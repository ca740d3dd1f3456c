"""From words to candidate meanings, each with the parser's and the accountant's view of it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from iglu_clarifier.dialogue.readings import FULL_FIT, NONE
from iglu_clarifier.dialogue.requests import Account, Exchange, Fit, Parse, Parsing
from iglu_clarifier.errors import InputError
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.reader import read_program
from iglu_clarifier.language.slots import Slotted, fill_slots
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.language.word_lists import word_list
from iglu_clarifier.planning.stage import Stage
from iglu_clarifier.scene.vocabulary import BLOCK, CUBE

# Less likely readings cannot change a decision, and are not worth running.
NEGLIGIBLE = 0.002
# A less likely one is never built or read back on its own strength.
_WORTH_CHECKING = 0.01
# Where no accountant is asked or answers, every plan is in doubt.
_UNCHECKED = Fit(0.3)
# Vosk's "[unk]" is no word that anybody said.
_UNHEARD = "unk"


class Heard(NamedTuple):
    meaning: s.Meaning
    probability: float = 1.0
    fit: Fit = FULL_FIT


def listen(text: str, context: str, stage: Stage) -> Exchange[list[Heard]]:
    """The candidates that the grammar accepts. `context` is the kind of the open question."""
    shapes = {block.shape for block in stage.scene.blocks}
    present = {CUBE, *shapes, *(block.color for block in stage.scene.blocks)}
    slotted = fill_slots(text, stage.vocabulary, present)
    parsing: Parsing = yield Parse(context, slotted.text)
    heard: dict[str, Heard] = {}
    for program, probability in parsing.candidates:
        with suppress(InputError):
            if probability > NEGLIGIBLE:
                meaning = read_program(slotted.restore(program), stage.vocabulary)
                heard[program] = Heard(
                    meaning, probability, FULL_FIT if meaning == NONE else _UNCHECKED
                )
    likely = (program for program, each in heard.items() if each.probability >= _WORTH_CHECKING)
    if checked := tuple(program for program in likely if heard[program].meaning != NONE):
        fits: tuple[Fit, ...] | None = yield Account(context, slotted.text, checked)
        for program, fit in zip(checked, fits or (), strict=False):
            named = (word for word in fit.unaccounted if word != _UNHEARD)
            words = tuple(slotted.restore(word).replace("_", " ") for word in named)
            heard[program] = heard[program]._replace(fit=Fit(fit.probability, words))
    found = list(heard.values())
    if shapes - {CUBE}:
        found = [each._replace(meaning=_as_blocks(each.meaning, slotted)) for each in found]
    found = [_with_new_shapes(each, slotted, stage) for each in found]
    said = set(words_of(text))
    if not stage.has_feeder and said & word_list("unstacking") and not said & word_list("away"):
        found = [one for each in found for one in _kept_on_the_table(each)]
    return found


def _with_new_shapes(heard: Heard, slotted: Slotted, stage: Stage) -> Heard:
    """Give a replacement or a copy the thing that was said after its colour.

    The parser writes only the colour, and "with a blue prism" would otherwise keep the old shape.
    """
    meaning, explained = heard.meaning, set[str]()
    mixed = any(block.shape != CUBE for block in stage.scene.blocks)
    words = [(word, slotted.restore(word.removesuffix("s"))) for word in words_of(slotted.text)]
    for step in [node for node in s.walk(meaning) if isinstance(node, s.Replace | s.Copy)]:
        own = {n.noun for n in s.walk(step) if step.color in getattr(n, "colors", ())}
        for (color, _), (word, noun) in pairwise(words):
            shapes = stage.vocabulary.things_called(noun)
            is_thing = shapes and (mixed or CUBE not in shapes)
            if is_thing and slotted.restore(color) == step.color and noun not in own:
                meaning = s.substitute(meaning, step, replace(step, noun=noun))
                explained |= {noun.replace("_", " "), slotted.restore(word)}
                break
    rest = tuple(word for word in heard.fit.unaccounted if word not in explained)
    return heard._replace(meaning=meaning, fit=Fit(heard.fit.probability, rest))


def _kept_on_the_table(heard: Heard) -> list[Heard]:
    """With no feeder a removal is for good, and "take the top one off" may not ask for that."""
    match heard.meaning:
        case s.Program((s.Remove(blocks),)):
            beside = s.Program((s.Move(blocks, s.At(s.Area("floor"))),))
            # Under a half each, so that neither is built unasked. The gentler one goes first.
            half = heard._replace(probability=heard.probability * 0.49)
            return [half._replace(meaning=beside, probability=half.probability + NEGLIGIBLE), half]
    return [heard]


def _as_blocks(meaning: s.Meaning, slotted: Slotted) -> s.Meaning:
    """Among other shapes, "the red block" prefers a cube, and "the red one" does not."""
    said = {slotted.restore(a) for a, b in pairwise(words_of(slotted.text)) if b == BLOCK}

    def is_plain(node: object) -> bool:
        single = (
            isinstance(node, s.Select) and node.quantifier == "the" and not (node.noun or node.unit)
        )
        return single and not said.isdisjoint(getattr(node, "colors", ()))

    while words := next(filter(is_plain, s.walk(meaning)), None):
        meaning = s.substitute(meaning, words, replace(words, noun=BLOCK))
    return meaning
