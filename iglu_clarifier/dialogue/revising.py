"""Compares a revised command with the one that it replaces."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.dialogue.readings import Reading
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.tree import holds
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.interpreter import new_workspace, run_steps
from iglu_clarifier.planning.spans import end_of
from iglu_clarifier.planning.world import World

_KEPT = ("color", "location")
_WHERE = {"location", "heading", "offset", "goal", "how", "direction"}
# By the kind of answer that a question asks for, the parts of a step that it may change.
_ASKED_PARTS = {
    "color": {"color", "then", "noun"},
    "number": {"size", "offset", "limit"},
    "position": _WHERE | {"shape"},
    "direction": _WHERE | {"shape"},
}


def with_bindings(old: s.Program, new: s.Program) -> s.Program:
    """`new`, where words that an answer or a click had bound to objects still mean those."""
    before = [node for node in s.walk(old) if isinstance(node, s.Select)]
    for bound in (words for words in before if words.bound is not None):
        twins = [words for words in before if words == bound]
        found = [node for node in s.walk(new) if node == bound]
        # Like words in two places are told apart by their order, if both are still there.
        if len(found) == len(twins):
            same = next(b for a, b in zip(twins, found, strict=True) if a is bound)
            if same.bound is None:
                new = s.substitute(new, same, replace(same, bound=bound.bound))
    return new


def with_parts_kept(old: s.Program, new: s.Program) -> s.Program:
    """`new` with the old colour and place, if it leaves those open and changes something else."""
    kept = new
    for before, after in zip(old.steps, new.steps, strict=False):
        left_open = (n for n in _KEPT if s.OPEN in str(getattr(after, n, "")).split())
        parts = {name: getattr(before, name) for name in left_open if getattr(before, name, None)}
        kept = s.substitute(kept, after, replace(after, **parts)) if parts else kept
    return new if str(kept) in (str(old), str(new)) else kept


def goes_beyond(old: s.Program, new: s.Program, gap: Gap) -> bool:
    """Whether `new` changes anything that the gap's question did not ask about."""
    if len(old.steps) != len(new.steps):
        return True
    pairs = list(zip(old.steps, new.steps, strict=True))
    if any(before != after for before, after in pairs if before is not gap.step):
        return True
    return any(_goes_beyond(a, b, gap) for a, b in pairs if a is gap.step)


def _changed(old: s.Step, new: s.Step) -> set[str]:
    before, after = vars(old), vars(new)
    return {name for name in before | after if before.get(name) != after.get(name)}


def _goes_beyond(old: s.Step, new: s.Step, gap: Gap) -> bool:
    if type(old) is not type(new) and {type(old), type(new)} != {s.Move, s.Shift}:
        return True
    changed = _changed(old, new)
    if not isinstance(gap.subject, s.Select | s.Pronoun) or not holds(old, gap.subject):
        asked = _ASKED_PARTS.get(gap.cause.asks_for, {"goal", "sense"})
        if gap.cause is Cause.LOAD_BEARING:
            asked = {"blocks"}
        # A colour or a size that the command left open would be asked about next.
        asked = asked | {name for name in changed if getattr(old, name, None) == s.OPEN}
        return bool(
            changed - asked - (_ASKED_PARTS["color"] if gap.cause is Cause.SHORT else set())
        )
    picked = _in_its_place(gap, new)
    if gap.cause is Cause.SEVERAL and isinstance(gap.subject, s.Select):
        return not isinstance(picked, s.Select) or picked.colors != gap.subject.colors
    # Where none has the colour, "the left one" may be of any.
    is_vague = isinstance(picked, s.Select) and not (picked.colors or picked.bound)
    return picked is None or (gap.cause is Cause.MISSING and not gap.kind_exists and is_vague)


def _in_its_place(gap: Gap, new: s.Step) -> s.Selection | None:
    """The words that `new` has for those that were asked about, if it changes nothing else."""
    named = (node for node in s.walk(new) if isinstance(node, s.Select | s.Pronoun))
    return next((n for n in named if str(s.substitute(gap.step, gap.subject, n)) == str(new)), None)


def bind_picked(program: s.Program, gap: Gap, earlier: Reading, asked: World) -> s.Program:
    """With the blocks that the answer picked on that table, wherever they go afterwards."""
    if gap.cause is not Cause.SEVERAL or gap.number >= len(program.steps):
        return program
    work = new_workspace(earlier.in_world(asked), program.steps, earlier.referents)
    run_steps(work, earlier.corrects)
    offered = {key for unit in gap.keys for key in unit}
    step = program.steps[gap.number]
    picked = _in_its_place(gap, step)
    for words in [n for n in s.walk(step) if isinstance(n, s.Select)]:
        keys = work.selected.get(id(words), ())
        if (
            (words.namely or words is picked)
            and keys
            and all(offered.issuperset(unit) for unit in keys)
        ):
            return s.substitute(program, words, replace(words, bound=keys))
    return program


def is_unclear_edit(earlier: Reading, program: s.Program, world: World) -> bool:
    """Whether the change from `earlier` to `program` could have been meant in another way."""
    gap = earlier.result if isinstance(earlier.result, Gap) else None
    # The speaker has been using the robot's left, and may now mean their own.
    is_robots = gap and gap.facing != world.facing and s.Face("robot") in program.steps
    if is_robots and not (earlier.whose_left or world.whose_left):
        return True
    before = earlier.program.steps if earlier.program else ()
    pairs = list(zip(before, program.steps, strict=False))
    # The language can tell a colour only by the block that is built on, whichever was meant.
    if any(getattr(b, "color", "") == s.MATCHING != getattr(a, "color", "") for a, b in pairs):
        return True
    # A new place or size for "from here to there" could be meant for either end.
    reshapes = any(end_of(old) and _changed(old, new) - _ASKED_PARTS["color"] for old, new in pairs)
    return reshapes and not (gap and gap.subject)
