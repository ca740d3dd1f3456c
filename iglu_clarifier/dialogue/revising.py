"""Compares a revised command with the one that it replaces."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.tree import holds
from iglu_clarifier.planning.gap import Cause, Gap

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


def goes_beyond(old: s.Program, new: s.Program, gap: Gap) -> bool:
    """Whether `new` changes anything that the gap's question did not ask about."""
    if len(old.steps) != len(new.steps):
        return True
    pairs = list(zip(old.steps, new.steps, strict=True))
    if any(before != after for before, after in pairs if before is not gap.step):
        return True
    return any(_goes_beyond(a, b, gap) for a, b in pairs if a is gap.step)


def _goes_beyond(old: s.Step, new: s.Step, gap: Gap) -> bool:
    if type(old) is not type(new) and {type(old), type(new)} != {s.Move, s.Shift}:
        return True
    before, after = vars(old), vars(new)
    changed = {name for name in before | after if before.get(name) != after.get(name)}
    if not isinstance(gap.subject, s.Select | s.Pronoun) or not holds(old, gap.subject):
        asked = _ASKED_PARTS.get(gap.cause.asks_for, {"goal", "sense"})
        if gap.cause is Cause.LOAD_BEARING:
            asked = {"blocks"}
        return bool(
            changed - asked - (_ASKED_PARTS["color"] if gap.cause is Cause.SHORT else set())
        )
    picked = next(
        (n for n in s.walk(new) if str(s.substitute(old, gap.subject, n)) == str(new)), None
    )
    if gap.cause is Cause.SEVERAL and isinstance(gap.subject, s.Select):
        return not isinstance(picked, s.Select) or picked.colors != gap.subject.colors
    # Where none has the colour, "the left one" may be of any.
    is_vague = isinstance(picked, s.Select) and not (picked.colors or picked.bound)
    return picked is None or (gap.cause is Cause.MISSING and not gap.kind_exists and is_vague)
