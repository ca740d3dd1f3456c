"""Puts back what the shipped parser leaves out of its programs, since it does not see the table."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from iglu_clarifier.dialogue.requests import NEGLIGIBLE, Candidate, Fit, Situation
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.slots import Slotted
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.language.word_lists import word_list
from iglu_clarifier.planning.ranks import EXTREMES
from iglu_clarifier.scene.geometry import COMPASS, UP, reverse
from iglu_clarifier.scene.vocabulary import BLOCK, CUBE, Vocabulary


def repaired(found: list[Candidate], slotted: Slotted, situation: Situation) -> list[Candidate]:
    mixed = any(block.shape != CUBE for block in situation.scene.blocks)
    if mixed:
        found = [each._replace(meaning=_as_blocks(each.meaning, slotted)) for each in found]
    found = [_with_new_shapes(each, slotted, situation.vocabulary, mixed) for each in found]
    said = set(words_of(situation.words))
    found = [each._replace(meaning=_counting_a_side(each.meaning)) for each in found]
    face_each_other = COMPASS.get(situation.robot_facing) == reverse(
        COMPASS.get(situation.facing, UP)
    )
    if face_each_other and said & word_list("first_person"):
        found = [each._replace(meaning=_from_the_speaker(each.meaning)) for each in found]
    if not situation.has_feeder and said & word_list("unstacking") and not said & word_list("away"):
        found = [one for each in found for one in _kept_on_the_table(each)]
    return found


def _counting_a_side(meaning: s.Meaning) -> s.Meaning:
    """ "How many on the left?" is about that half of the table, and not the leftmost block."""
    match meaning:
        case s.Inquiry("count", s.Blocks((s.Select("all", (s.Quality(rank, None),)) as words,))):
            if (side := EXTREMES.get(rank)) in (*COMPASS, "left", "right", "front", "back"):
                within = (s.Link("in", s.Area("half", side)), *words.relations)
                return s.substitute(meaning, words, replace(words, qualities=(), relations=within))
    return meaning


def _from_the_speaker(meaning: s.Meaning) -> s.Meaning:
    """The parser writes "my left" as it does a bare "left"."""
    if not isinstance(meaning, s.Program) or any(
        isinstance(x, s.Face | s.Stand) for x in meaning.steps
    ):
        return meaning
    return s.Program((s.Face("speaker"), *meaning.steps))


def _with_new_shapes(
    candidate: Candidate, slotted: Slotted, names: Vocabulary, mixed: bool
) -> Candidate:
    """Give a replacement or a copy the thing that was said after its colour.

    The parser writes only the colour, and "with a blue prism" would otherwise keep the old shape.
    """
    meaning, explained = candidate.meaning, set[str]()
    words = [(word, slotted.restore(word.removesuffix("s"))) for word in words_of(slotted.text)]
    for step in [node for node in s.walk(meaning) if isinstance(node, s.Replace | s.Copy)]:
        own = {n.noun for n in s.walk(step) if step.color in getattr(n, "colors", ())}
        for (color, _), (word, noun) in pairwise(words):
            shapes = names.things_called(noun)
            is_thing = shapes and (mixed or CUBE not in shapes)
            if is_thing and slotted.restore(color) == step.color and noun not in own:
                meaning = s.substitute(meaning, step, replace(step, noun=noun))
                explained |= {noun.replace("_", " "), slotted.restore(word)}
                break
    rest = tuple(word for word in candidate.fit.unaccounted if word not in explained)
    return candidate._replace(meaning=meaning, fit=Fit(candidate.fit.probability, rest))


def _kept_on_the_table(candidate: Candidate) -> list[Candidate]:
    """With no feeder a removal is for good, and "take the top one off" may not ask for that."""
    match candidate.meaning:
        case s.Program((s.Remove(blocks),)):
            beside = s.Program((s.Move(blocks, s.At(s.Area("floor"))),))
            # Under a half each, so that neither is built unasked. The gentler one goes first.
            half = candidate._replace(probability=candidate.probability * 0.49)
            return [half._replace(meaning=beside, probability=half.probability + NEGLIGIBLE), half]
    return [candidate]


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
