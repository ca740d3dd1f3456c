"""The answers that a gap's question offers. Each is tried first, so that it works."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from iglu_clarifier.dialogue import holes
from iglu_clarifier.dialogue.describing.directions import Directions
from iglu_clarifier.dialogue.questions.distinguishing import candidate_choices
from iglu_clarifier.dialogue.questions.question import Choice, topic_of
from iglu_clarifier.dialogue.readings import Reading, Result
from iglu_clarifier.english import in_words, with_article
from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.planning.selection import cells_of
from iglu_clarifier.planning.shapes import has_sides
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.geometry import COMPASS, FIXED
from iglu_clarifier.scene.vocabulary import BLOCK, CUBE

_USUAL_NUMBERS = range(1, 6)
_CHANGES = (
    Choice("the colour", holes.Reopened("color")),
    Choice("the number", holes.Reopened("number")),
    Choice("the place", holes.Reopened("place")),
    Choice("the direction", holes.Reopened("direction")),
    Choice("which block", holes.Reopened("objects")),
)
# An object that leads to one of these cannot do what is asked of it.
_UNFIT = (Cause.UNSTACKABLE, Cause.HOLDS_NOTHING, Cause.IMMOVABLE, Cause.NO_SPAN, Cause.NO_LINE)
_WHOSE = (
    Choice("mine", holes.Viewpoint("speaker"), synonyms=("my left", "my right", "my side", "me")),
    Choice(
        "yours", holes.Viewpoint("robot"), synonyms=("your left", "your right", "your side", "you")
    ),
)
_ON_IT = s.Side((s.Offset.toward("up"),), s.IT)


def gap_choices(
    gap: Gap,
    reading: Reading,
    world: World,
    directions: Directions,
    refused: frozenset[Plan],
    asked: Collection[object],
) -> tuple[Choice, ...]:
    def works(choice: Choice, result: Result | None) -> bool:
        if gap.cause is Cause.VIEWPOINT:
            return True
        if isinstance(result, Gap):
            # A candidate is offered even where another question would follow, if it can serve.
            passes = not result.is_dead_end or (bool(choice.objects) and result.cause not in _UNFIT)
            is_new = topic_of(result) not in (topic_of(gap), *asked) and not _asks_again(
                gap, result
            )
            return passes and is_new and result.cause is not Cause.NO_CHANGE
        return isinstance(result, Plan) and not any(map(result.is_like, refused))

    tried = ((c, _result_of(c, reading, world)) for c in _offers(gap, reading, world, directions))
    return tuple(
        replace(choice, plan=result if isinstance(result, Plan) else None)
        for choice, result in tried
        if works(choice, result)
    )


def _asks_again(gap: Gap, following: Gap) -> bool:
    """Whether both ask which of the same objects is meant."""
    which = gap.category == following.category == "which_block" and gap.number == following.number
    return (
        which
        and bool(gap.units)
        and {*cells_of(following.units)} <= {*cells_of(gap.units)}
        and len(following.units) == len(gap.units)
    )


def change_choices(reading: Reading, world: World) -> tuple[Choice, ...]:
    """After a "no": each opens one slot of the command again."""
    return tuple(each for each in _CHANGES if isinstance(_result_of(each, reading, world), Gap))


def _result_of(choice: Choice, reading: Reading, world: World) -> Result | None:
    assert isinstance(choice.meaning, holes.Filling)
    found = holes.filled(reading, choice.meaning, world, world)
    return found.result if found else None


def like_colors(gap: Gap, world: World) -> list[str]:
    """The colours on the table that people may mean by one that is not there."""
    vocabulary, present = world.vocabulary, {block.color for block in world.scene.blocks}
    said = gap.subject.colors if isinstance(gap.subject, s.Select) else gap.options[:1]
    names = [name for word in said for name in vocabulary.colors_called(word)]
    alike = (other for name in names for other in vocabulary.colors[name].like)
    return [color for color in alike if color in present and present.isdisjoint(names)]


def lone_colors(gap: Gap, world: World) -> list[str]:
    """The colour of a block that is not found as described, if only one block has it."""
    words = gap.subject
    if gap.cause is not Cause.MISSING or gap.after_edits or not isinstance(words, s.Select):
        return []
    names = {name for word in words.colors for name in world.vocabulary.colors_called(word)}
    found = [block.color for block in world.scene.blocks if block.color in names]
    return found if len(found) == 1 and words.quantifier == "the" and not words.unit else []


def _offers(gap: Gap, reading: Reading, world: World, directions: Directions) -> Iterator[Choice]:
    # A bowl is no block to take or to build on, unless such a thing was named.
    shapes = world.vocabulary.things_called(getattr(gap.subject, "noun", None) or BLOCK)
    blocks = world.scene.blocks
    present = sorted({b.color for b in blocks if b.shape in shapes or world.space.role(b).block})
    at_hand = [*lone_colors(gap, world), *like_colors(gap, world), *present]
    match gap.cause:
        case Cause.COLOR:
            last = [c for c in gap.options if c == reading.referents.color]
            yield from _colors([*last, *gap.options])
        case Cause.VIEWPOINT:
            yield from _WHOSE
        case Cause.ANGLE:
            yield from (Choice(f"{n} degrees", holes.Angle(int(n))) for n in gap.options)
        case Cause.NUMBER | Cause.DISTANCE | Cause.TOO_MANY:
            yield from _numbers(map(int, gap.options) if gap.options else _USUAL_NUMBERS)
        case Cause.SHORT if getattr(gap.step, "figure", None) or has_sides(gap.step):
            yield from _things(gap, world) if gap.lacks_shape else _colors(at_hand)
        case Cause.SHORT if gap.lacks_shape:
            yield from _numbers([len(gap.units)] if gap.units else [])
            yield from _things(gap, world)
        case Cause.SHORT:
            yield from _numbers([len(gap.units)] if gap.units else [])
            yield from _colors(at_hand)
        case Cause.POSITION if isinstance(gap.subject, s.Area):
            for name in gap.options:
                text = f"the {directions.quarter(FIXED[name])} {area_noun(gap.subject)}"
                yield Choice(text, holes.Place(s.At(s.Area(gap.subject.kind, name))))
        case Cause.POSITION if gap.units:
            yield from _within_place(gap, world, directions)
        case Cause.POSITION if not world.scene.blocks and not gap.after_edits:
            # On a bare table there is little else to say.
            yield Choice("anywhere", holes.Place(s.At(s.Area("anywhere"))))
            yield Choice("in the centre", holes.Place(s.At(s.Area("center"))))
        case Cause.SIDE | Cause.HEADING:
            yield from _directions(gap, directions)
        case Cause.SEVERAL | Cause.ANCHOR:
            yield from candidate_choices(gap, world.space, directions)
            yield _all(gap)
        case Cause.TOO_FEW:
            yield _all(gap)
        case Cause.MISSING | Cause.UNNAMED | Cause.GONE | Cause.IMMOVABLE:
            yield from (
                Choice(f"the {name} one", holes.OfColor(_word(name)))
                for name in dict.fromkeys(at_hand)
            )
        case Cause.OCCUPIED | Cause.HOLDS_NOTHING:
            yield Choice("on top of it", holes.Place(_ON_IT))
        case Cause.UNSUPPORTED:
            ground = "table" if world.space.is_table else "ground"
            yield Choice(f"on the {ground}", holes.Place(s.At(s.Area("floor"))))
        case Cause.LOAD_BEARING:
            yield Choice("the top one", holes.Objects(s.Select("the", (s.Quality("top"),))))
            yield Choice("all of them", holes.Objects(s.Select("all")))


def area_noun(area: s.Area) -> str:
    return area.kind if area.kind in ("corner", "half") else "edge"


def _things(gap: Gap, world: World) -> Iterator[Choice]:
    """A cube of that colour, and that shape in the other colours."""
    color, kind = gap.options
    others = (b for b in world.scene.blocks if b.shape in world.vocabulary.things_called(kind))
    for name, shape in dict.fromkeys([(color, CUBE), *((b.color, b.shape) for b in others)]):
        if name:
            yield Choice(with_article(f"{name} {shape}"), holes.Thing(_word(name), _word(shape)))


def _colors(names: Iterable[str]) -> Iterator[Choice]:
    return (Choice(name, holes.Color(_word(name))) for name in dict.fromkeys(names))


def _word(name: str) -> str:
    return name.replace(" ", "_")


def _numbers(numbers: Iterable[int]) -> Iterator[Choice]:
    return (Choice(in_words(number), holes.Number(number)) for number in numbers)


def _all(gap: Gap) -> Choice:
    text = {1: "just that one", 2: "both"}.get(len(gap.units), "all of them")
    return Choice(text, holes.Objects(s.Select("all")))


def _directions(gap: Gap, directions: Directions) -> Iterator[Choice]:
    for name in gap.options or COMPASS:
        text = directions.toward(FIXED[name])
        if gap.cause is Cause.SIDE and (words := directions.sides.get(FIXED[name])):
            text = words.side.removesuffix(" of")
        yield Choice(text, holes.Direction(name))


def _within_place(gap: Gap, world: World, directions: Directions) -> Iterator[Choice]:
    """Free cells have only their order to tell them apart."""
    for choice in candidate_choices(gap, world.space, directions):
        assert isinstance(choice.meaning, holes.Objects)
        words = choice.meaning.selection
        is_ranks = words == s.Select("the", words.qualities)
        if is_ranks and not any(quality.modifier for quality in words.qualities):
            part = holes.PartOfPlace(tuple(quality.word for quality in words.qualities))
            yield Choice(f"{choice.text.removesuffix(' one')} spot", part)
    yield Choice("the middle spot", holes.PartOfPlace(("middle",)))
