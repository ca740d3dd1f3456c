"""The words of each question. Every statement in them comes from the evidence."""

from __future__ import annotations

from collections.abc import Sequence

from iglu_clarifier.dialogue.questions.choices import area_noun
from iglu_clarifier.dialogue.questions.question import Choice
from iglu_clarifier.english import capitalised, counted, in_words, listed, with_article
from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.shapes import has_sides
from iglu_clarifier.planning.states import structures
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.vocabulary import BLOCK, CUBE

REPHRASE = "I am not sure what to build. Could you say it another way, or one step at a time?"
START_OVER = "I still cannot work that out. Could you give me the whole command again?"

_NOUNS = {
    None: "block",
    "column": "tower",
    "line": "row",
    "group": "structure",
    "cluster": "cluster",
}
_VERBS = {
    s.Remove: "remove",
    s.Replace: "replace",
    s.Swap: "swap",
    s.Copy: "copy",
    s.Mirror: "mirror",
    s.Gather: "use",
    s.Rotate: "turn",
    s.Sort: "sort",
    s.Dismantle: "take apart",
    s.Invert: "turn over",
    s.Resize: "change",
    s.Extend: "extend",
    s.Fill: "fill",
    s.Restore: "put back",
}
_MOST_SPOKEN, MOST_WORDS_NAMED = 4, 5


def not_understood(words: Sequence[str]) -> str:
    """A sentence with its closing space, or nothing if naming the words would not help."""
    return f'I did not understand "{" ".join(words)}". ' * (0 < len(words) <= MOST_WORDS_NAMED)


def tool_of(world: World) -> str:
    return "fingers" if world.settings.gripper == "fingers" else "gripper"


def offered(choices: Sequence[Choice]) -> str:
    """Such as "the left or the right one". Nothing if there are too many to take in."""
    texts = [choice.text for choice in choices]
    if not 1 < len(texts) <= _MOST_SPOKEN:
        return ""
    ending = texts[-1].rpartition(" ")[2]
    if all(text.startswith("the ") and text.endswith(f" {ending}") for text in texts):
        texts = [*(text.removesuffix(f" {ending}") for text in texts[:-1]), texts[-1]]
    return listed(texts, "or")


def gap_question(gap: Gap, program: s.Program, world: World, choices: Sequence[Choice]) -> str:
    about_blocks = isinstance(gap.subject, s.Select | s.Pronoun)
    question = (
        _about_blocks(gap, world, choices) if about_blocks else _about_step(gap, world, choices)
    )
    numbers = [n for n, step in enumerate(program.actions, 1) if step is gap.step]
    if len(program.actions) > 1 and numbers and gap.cause is not Cause.NO_CHANGE:
        return f"About step {in_words(numbers[0])}. {question}"
    return question


def _about_step(gap: Gap, world: World, choices: Sequence[Choice]) -> str:
    thing, options = _thing(gap), offered(choices)
    among = f": {options}" if options else ""
    instead = f"Where should {thing} go instead?"
    found = gap.objects[0][0].noun if gap.objects and gap.objects[0] else "block"
    grid = "table" if world.space.is_table else "grid"
    match gap.cause:
        case Cause.COLOR:
            return f"What colour should {thing} be{among}?"
        case Cause.NUMBER if gap.options:
            return f"Of how many blocks should I make it: {listed(gap.options, 'or')}?"
        case Cause.NUMBER:
            return _how_many(gap.step, thing)
        case Cause.DISTANCE:
            size = f"{100 * world.scene.cell_size:g} cm"
            return f"That is less than one cell, which is {size}. How many cells should it be?"
        case Cause.POSITION if isinstance(gap.subject, s.Area):
            noun = area_noun(gap.subject)
            return (
                f"{'Up to which' if gap.side else 'Which'} {noun}{among.removesuffix(f' {noun}')}?"
            )
        case Cause.POSITION if gap.units:
            return f"There is room in several places. Where exactly should {thing} go{among}?"
        case Cause.SIDE:
            return f"On which side should {thing} go{among}?"
        case Cause.HEADING if isinstance(gap.step, s.Face | s.Stand):
            return "Which way are you facing: north, east, south or west?"
        case Cause.HEADING if isinstance(gap.step, s.Shift | s.Mirror | s.Rotate | s.Extend):
            return f"In which direction should I {_VERBS.get(type(gap.step), 'move')} it?"
        case Cause.HEADING:
            return f"In which direction should {thing} run{among}?"
        case Cause.OCCUPIED:
            verb = "would be" if gap.after_edits else "is"
            return f"{capitalised(with_article(found))} {verb} in the way. {instead}"
        case Cause.OFF_GRID | Cause.IMMOVABLE if (
            gap.units and (cell := world.space.cell_of(gap.units[0][0])) in world.barred
        ):
            if gap.cause is Cause.OFF_GRID:
                return f"{world.barred[cell] or 'That place is out of my reach.'} {instead}"
            reason = world.barred[cell] or f"The {found} is out of my reach."
            return f"{reason} Which should I take instead?"
        case Cause.OFF_GRID:
            below = gap.units[0][0][2] < 0
            return (
                f"That would {'be below the ground' if below else f'go off the {grid}'}. {instead}"
            )
        case Cause.TOO_MANY:
            return f"That does not fit on the {grid}. {_how_many(gap.step, thing)}"
        case Cause.SHORT:
            return _short(gap, world, among)
        case Cause.UNSUPPORTED:
            return f"Nothing would hold the {found} up. Where should it go instead?"
        case Cause.UNSTACKABLE:
            return f"Nothing can stand on the {found}. {instead}"
        case Cause.HOLDS_NOTHING:
            return f"Nothing can go inside the {found}. {instead}"
        case Cause.LOAD_BEARING:
            return f"{capitalised(with_article(found))} rests on that. Which should I take instead?"
        case Cause.IMMOVABLE:
            return f"I cannot move the {found}. Which should I take instead?"
        case Cause.NO_ROOM:
            return f"There is no room {f'at the {found}' if gap.units else 'for that'}. {instead}"
        case Cause.CRAMPED:
            return f"There would be no room for my {tool_of(world)} there. {instead}"
        case Cause.TOPPLES:
            return f"The {found} would tip over. {instead}"
        case Cause.UNEVEN:
            return f"Those two differ in height, so nothing lies flat across them. {instead}"
        case Cause.NO_SPAN:
            return f"The {found} is too short to rest on both. {instead}"
        case Cause.ANGLE:
            return f"By how much should I turn it{among}?"
        case Cause.VIEWPOINT:
            return "We face each other. Whose point of view do you mean: yours or mine?"
        case Cause.NO_CHANGE:
            return "That would change nothing. What should I do instead?"
    return f"Where should {thing} go?"


def _short(gap: Gap, world: World, among: str) -> str:
    color, kind = gap.options
    is_plain = kind == CUBE and all(block.shape == CUBE for block in world.scene.blocks)
    noun = f"{color} {BLOCK if is_plain else kind.replace('_', ' ')}".strip()
    shapes = world.vocabulary.things_called(kind)
    there = sum(b.shape in shapes and color in ("", b.color) for b in world.scene.blocks)
    free = len(gap.units)
    instead = f"What should I use instead{among if gap.lacks_shape else ''}?"
    if not there:
        supply = ", and my supply has only cubes" * world.has_feeder
        return f"There are {counted(0, noun)}{supply}. {instead}"
    have = f"there {'is' if there == 1 else 'are'} only {in_words(there)}"
    if free < there:
        have = f"{f'only {in_words(free)}' if free else 'none'} {'are' if free > 1 else 'is'} free"
    ask = "How many, or which colour, should I use?" if free else "Which colour should I use?"
    ask = instead if gap.lacks_shape else ask
    supply = ", but my supply has only cubes" * world.has_feeder
    return f"I need {counted(gap.wanted, noun)}{supply}, and {have}. {ask}"


def _thing(gap: Gap) -> str:
    step = gap.step
    if isinstance(step, s.Replace | s.Copy):
        return "the copy" if isinstance(step, s.Copy) else "the replacement"
    if not isinstance(step, s.Place):
        held = gap.objects[0] if gap.cause is Cause.POSITION and gap.objects else ()
        return f"the {held[0].noun}" if len(held) == 1 else "they" if held else "it"
    plain = step.color in s.NO_COLOR or step.then
    color = "" if plain else f"{step.color.replace('_', ' ')} "
    if step.figure or step.shape in ("tower", "row", "wall", "staggered", "bridge"):
        shape = "wall" if step.shape == "staggered" else step.shape
        return f"the {color}{'shape' if step.figure else shape}"
    return f"the new {color}block{'' if step.size == (1,) else 's'}"


def _how_many(step: s.Step, thing: str) -> str:
    if not isinstance(step, s.Place):
        return "How many should it be?"
    if has_sides(step):
        return "How many blocks should it have on each side?"
    if step.shape is not None:
        return f"How many blocks {'high' if step.shape == 'tower' else 'long'} should {thing} be?"
    noun = thing.removeprefix("the ").removeprefix("new ").removesuffix("s")
    return f"How many {noun}s should I place?"


def _about_blocks(gap: Gap, world: World, choices: Sequence[Choice]) -> str:
    words, verb = gap.subject, _verb(gap)
    options = offered([choice for choice in choices if choice.objects])
    which = f"{capitalised(options)}?" if options and len(gap.units) <= _MOST_SPOKEN else ""
    if gap.cause is Cause.GONE:
        return f"The one that you chose is no longer there. Which should I {verb}?"
    if not isinstance(words, s.Select):
        if gap.cause is Cause.ANCHOR:
            return f"Next to which of those blocks should it start? {which}".strip()
        return f"Which block should I {verb}?"
    vocabulary = world.vocabulary
    colors = {name for word in words.colors for name in vocabulary.colors_called(word)}
    shapes = vocabulary.things_called(words.noun or BLOCK)
    single = gap.units and all(len(unit) == 1 for unit in gap.units)
    thing = BLOCK if words.noun in (None, CUBE) else words.noun
    kind = thing if single or not (words.unit or gap.units) else _NOUNS[words.unit or "group"]
    noun = f"{listed(words.colors, 'or')} {kind}".strip().replace("_", " ")
    # "There are" is said only of a count that can be seen in the scene as it stands.
    in_scene = sum(
        b.shape in shapes and (not colors or b.color in colors) for b in world.scene.blocks
    )
    found = counted(len(gap.units), noun)
    countable = single and len(gap.units) == in_scene and not gap.after_edits
    there_are = f"There {'is' if len(gap.units) == 1 else 'are'}"
    if gap.cause is Cause.ANCHOR:
        return f"At which {noun} should it go? {which}".strip()
    if gap.cause is Cause.SEVERAL:
        lead = f"{there_are} {found}." if countable else f"{capitalised(found)} fit that."
        if gap.wanted > 1:
            return f"{lead} Which {in_words(gap.wanted)} should I {verb}?"
        return f"{lead} {which or f'Which one should I {verb}?'}"
    if gap.cause is Cause.TOO_FEW:
        lead = f"{there_are} only {found}." if countable else f"I find only {found} like that."
        return f"{lead} Which should I {verb}?"
    if in_scene == 0 and not gap.after_edits:
        absent = f"{listed(words.colors, 'or')} {words.noun or BLOCK}".strip().replace("_", " ")
        return f"There are {counted(0, absent)}. Which should I {verb}?"
    if gap.after_edits:
        return f"After the steps before it, there is no {noun} like that. Which should I {verb}?"
    # Say what is there, since the person is looking at it.
    plain = [
        s
        for s, b in world.space.items.items()
        if b.shape in shapes and (not colors or b.color in colors)
    ]
    if units := structures(world.space, plain, words.unit):
        fits = "it does not fit" if len(units) == 1 else "none fits"
        seen = f"I see {counted(len(units), noun)}, but {fits} the rest of that."
        return f"{seen} Which should I {verb}?"
    blocks = counted(len(plain), f"{listed(words.colors, 'or')} {thing}".strip().replace("_", " "))
    return f"I see {blocks}, but no {kind} of just those. Which should I {verb}?"


def _verb(gap: Gap) -> str:
    """What is done to the blocks in question; those that only mark a place are used."""
    step = gap.step
    for part in step.blocks.parts if isinstance(step, s.OnBlocks) else ():
        words: s.Selection | None = part
        while isinstance(words, s.Select) and words is not gap.subject:
            words = words.namely
        if words is gap.subject:
            return _VERBS.get(type(step), "move")
    return "use"
