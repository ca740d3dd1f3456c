"""Binds the words that point to what was clicked."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.pointing import Pointing
from iglu_clarifier.scene.vocabulary import CUBE

_CLICKED = s.Quality("clicked")


def clicked(pointing: Pointing, world: World) -> list[Block | None]:
    """The object at each click, in order. None is a place on the table."""
    points = (point for point in (pointing.thing, pointing.place) if point is not None)
    return [world.space.items.get(world.space.spot_at(point)) for point in points]


def names_of_clicked(pointing: Pointing, world: World) -> tuple[str, ...]:
    return tuple(
        "floor" if item is None else f"{item.color} {item.shape}".removesuffix(f" {CUBE}")
        for item in clicked(pointing, world)
    )


def says_there(meaning: object) -> bool:
    return any(isinstance(node, s.Area) and node.kind == "there" for node in s.walk(meaning))


def points(meaning: s.Meaning) -> bool:
    """Whether it has a word that stands for a click."""
    return not {"this", "that", "clicked", "there"}.isdisjoint(str(meaning).split())


def with_clicks(meaning: s.Meaning, pointing: Pointing, world: World) -> tuple[s.Meaning, bool]:
    """The meaning with those words bound, and whether the clicks and the words are at odds."""
    items = clicked(pointing, world)
    first, second = [*items, None, None][:2]
    # One click cannot be both what is moved and where it goes.
    is_place = says_there(meaning)
    left = [item for item in (items[:-1] if is_place and items[1:] else items) if item]
    things, at_odds = list(left), False
    while words := next((n for n in s.walk(meaning) if _CLICKED in _qualities(n)), None):
        fitting = [item for item in left if _fits(item, words, world)]
        fitting = fitting[:1] if words.quantifier == "the" else fitting
        left, at_odds = [item for item in left if item not in fitting], at_odds or not fitting
        meaning = s.substitute(meaning, words, bound_to(words, fitting))
    pronouns = [node for node in s.walk(meaning) if isinstance(node, s.Pronoun)]
    meant = {"this": left[0] if left else first, "that": second or (left[-1] if left else None)}
    pointers = [(each, meant.get(each.word)) for each in pronouns if each.word in meant]
    steps = meaning.actions[:1] if isinstance(meaning, s.Program) else []
    if not pointers and left == things and not (is_place and not items[1:]):
        # With nothing before it, "it" is what is pointed at.
        pointers = [(n, first) for n in s.walk(tuple(steps)) if n == s.Pronoun("it")][:1]
    for pronoun, item in pointers:
        if item is not None:
            meaning = s.substitute(meaning, pronoun, bound_to(s.Select("the"), [item]))
            left = [each for each in left if each is not item]
    # A pronoun that is left may well have meant the click that is left.
    leans_back = any(isinstance(node, s.Pronoun) for node in s.walk(tuple(steps)))
    return meaning, at_odds or (bool(left) and leans_back and not is_place)


def _qualities(node: object) -> tuple[s.Quality, ...]:
    return node.qualities if isinstance(node, s.Select) else ()


def _fits(item: Block, words: s.Select, world: World) -> bool:
    names = world.vocabulary
    colors = {name for word in words.colors for name in names.colors_called(word)}
    is_thing = words.noun is None or item.shape in names.things_called(words.noun)
    return is_thing and (not colors or item.color in colors or words.unit is not None)


def bound_to(words: s.Select, items: list[Block]) -> s.Select:
    """With no object that fits, the words stand as if nothing had been clicked."""
    rest = replace(words, qualities=tuple(q for q in words.qualities if q != _CLICKED))
    if not items:
        return rest
    colors = tuple(dict.fromkeys(item.color.replace(" ", "_") for item in items))
    keys = tuple((item.key,) for item in items)
    if words.unit is None:
        return replace(rest, colors=colors, bound=keys)
    inside = s.Link("containing", s.Select("the", colors=colors, bound=keys))
    return replace(rest, relations=(*rest.relations, inside))
