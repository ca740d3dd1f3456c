"""The question that a gap asks. Each statement in it comes from the gap's evidence."""

from __future__ import annotations

from iglu_clarifier.core.program import syntax as s
from iglu_clarifier.core.program.gap import Cause, Gap
from iglu_clarifier.core.program.geometry import Unit
from iglu_clarifier.core.scene import Scene
from iglu_clarifier.core.wording import counted, in_words, listed

REPHRASE = "I am not sure what to build. Could you say it another way?"
START_OVER = "I still cannot work that out. Could you give me the whole command again?"

_NOUNS = {None: "block", "column": "tower", "line": "row", "group": "structure"}
_AXIS_ENDS = (("western", "eastern"), ("southern", "northern"), ("bottom", "top"))


def gap_question(gap: Gap, program: s.Program, scene: Scene) -> str:
    question = _about_blocks(gap, scene) if gap.subject and not _is_area(gap) else _about_step(gap)
    actions = [step for step in program.steps if not isinstance(step, s.Face)]
    numbers = [n for n, step in enumerate(actions, 1) if step is gap.step]
    whole_plan = gap.cause in (Cause.UNSUPPORTED, Cause.LOAD_BEARING, Cause.NO_CHANGE)
    if len(actions) > 1 and numbers and not whole_plan:
        return f"About step {in_words(numbers[0])}. {question}"
    return question


def _is_area(gap: Gap) -> bool:
    return isinstance(gap.subject, s.Area)


def _about_step(gap: Gap) -> str:
    thing, options = _new_thing(gap.step), listed(gap.options, "or")
    instead = f"Where should {thing} go instead?"
    color = gap.colors[0] if gap.colors else ""
    match gap.cause:
        case Cause.COLOR:
            return f"What colour should {thing} be?"
        case Cause.NUMBER:
            return _how_many(gap.step, thing)
        case Cause.POSITION if isinstance(gap.subject, s.Area):
            return f"Which {'corner' if gap.subject.kind == 'corner' else 'edge'}: {options}?"
        case Cause.POSITION if gap.units:
            return f"There is room in several places. Where exactly should {thing} go?"
        case Cause.SIDE:
            return f"On which side should {thing} go: {options}?"
        case Cause.HEADING if isinstance(gap.step, s.Shift):
            return "In which direction should I move it?"
        case Cause.HEADING:
            return f"In which direction should {thing} run{options and ': '}{options}?"
        case Cause.OCCUPIED:
            verb = "would be" if gap.after_edits else "is"
            return f"{_a(color).capitalize()} block {verb} in the way. {instead}"
        case Cause.OFF_GRID:
            below = gap.units[0][0][2] < 0
            return f"That would {'be below the ground' if below else 'go off the grid'}. {instead}"
        case Cause.TOO_MANY:
            return "That many blocks do not fit on the grid. How many should I place?"
        case Cause.UNSUPPORTED:
            return f"Nothing would hold the {color} block up. Where should it go instead?"
        case Cause.LOAD_BEARING:
            return f"{_a(color).capitalize()} block rests on that. Which should I take instead?"
        case Cause.NO_CHANGE:
            return "That would change nothing. What should I do instead?"
    return f"Where should {thing} go?"


def _a(word: str) -> str:
    return f"{'an' if word[:1] in 'aeiou' else 'a'} {word}"


def _new_thing(step: s.Step) -> str:
    if isinstance(step, s.Replace):
        return "the replacement"
    if not isinstance(step, s.Place):
        return "it"
    color = "" if step.color in (s.OPEN, s.MATCHING) else f"{step.color} "
    if step.shape in ("tower", "row", "wall"):
        return f"the {color}{step.shape}"
    return f"the new {color}block{'' if step.size == (1,) else 's'}"


def _how_many(step: s.Step, thing: str) -> str:
    shape = step.shape if isinstance(step, s.Place) else None
    if shape in ("tower", "row"):
        return f"How many blocks {'high' if shape == 'tower' else 'long'} should {thing} be?"
    if shape is not None:
        return "How many blocks should it have on each side?"
    return f"How many {thing.removeprefix('the new ').removesuffix('s')}s should I place?"


def _about_blocks(gap: Gap, scene: Scene) -> str:
    words = gap.subject
    verb = {s.Remove: "remove", s.Replace: "replace", s.Place: "use"}.get(type(gap.step), "move")
    if not isinstance(words, s.Select):
        if gap.cause is Cause.ANCHOR:
            return f"Next to which of those blocks should it start? {_choices(gap)}".strip()
        return f"Which block should I {verb}?"
    shared = set(words.colors)
    noun = f"{listed(words.colors, 'or')} {_NOUNS[words.unit]}".strip()
    # "There are" is said only of a count that can be seen in the scene as it stands.
    in_scene = sum(not shared or block.color in shared for block in scene.blocks)
    found = counted(len(gap.units), noun)
    countable = words.unit is None and len(gap.units) == in_scene and not gap.after_edits
    there_are = f"There {'is' if len(gap.units) == 1 else 'are'}"
    if gap.cause is Cause.ANCHOR:
        return f"At which {' '.join([*words.colors[:1], 'block'])} should it go? {_choices(gap)}".strip()
    if gap.cause is Cause.SEVERAL:
        lead = f"{there_are} {found}." if countable else f"{found.capitalize()} fit that."
        if gap.wanted > 1:
            return f"{lead} Which {in_words(gap.wanted)} should I {verb}?"
        return f"{lead} {_choices(gap) or f'Which one should I {verb}?'}"
    if gap.cause is Cause.TOO_FEW:
        lead = f"{there_are} only {found}." if countable else f"I find only {found} like that."
        return f"{lead} Which should I {verb}?"
    if in_scene == 0 and not gap.after_edits:
        absent = f"{listed(words.colors, 'or')} block".strip()
        return f"There are {counted(0, absent)}. Which should I {verb}?"
    return f"I cannot find the {noun} that you mean. Which should I {verb}?"


def _choices(gap: Gap) -> str:
    """Such as "The eastern or the western one?", where a word each tells the candidates apart."""
    count = len(gap.units)
    if count > 3:
        return ""
    names: list[str] = []
    if len(set(gap.colors)) == count and all(len(unit) == 1 for unit in gap.units):
        names = list(gap.colors)
    else:
        spots = [sorted(_position(unit, axis) for unit in gap.units) for axis in range(3)]
        distinct = [axis for axis in range(3) if len(set(spots[axis])) == count]
        if distinct:
            low, high = _AXIS_ENDS[max(distinct, key=lambda a: spots[a][-1] - spots[a][0])]
            names = [high, *["middle"] * (count - 2), low]
    if not names or not all(names):
        return ""
    return listed([f"the {name}" for name in names], "or").capitalize() + " one?"


def _position(unit: Unit, axis: int) -> float:
    values = [cell[axis] for cell in unit]
    return max(values) if axis == 2 else sum(values) / len(values)
