"""What the robot says where no answer would mend the command, so that it needs a new one."""

from __future__ import annotations

from collections.abc import Sequence

from iglu_clarifier.dialogue.questions.wording import not_understood, tool_of
from iglu_clarifier.english import counted, in_words
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import keywords
from iglu_clarifier.language.version import reserved_words
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.world import World


def refusal(gap: Gap, unaccounted: Sequence[str], world: World) -> str:
    """Empty for a gap that a question can close."""
    if gap.cause is Cause.NO_PAST:
        return f"{_no_past(gap)} What should I do?"
    reason = _unknown(unaccounted) if gap.cause is Cause.UNKNOWN_ACTION else _reason(gap, world)
    return reason and f"{reason} What should I do instead?"


def _reason(gap: Gap, world: World) -> str:
    found = [block for unit in gap.objects for block in unit]
    what = f"the {found[0].noun}" if found else "something"
    match gap.cause:
        case Cause.ENCLOSED:
            room = f"There is no room for my {tool_of(world)} at {what}"
            return f"{room}, and I cannot clear what is around it."
        case Cause.IRREVERSIBLE:
            verb = {s.Redo: "redo that", s.Restore: "put it back"}.get(type(gap.step), "undo that")
            why = "is in the way now" if gap.units else "is no longer on the table"
            return f"I cannot {verb}, because {what} {why}."
        case Cause.UPRIGHT:
            return "I cannot stand a block on end or turn it over. I can only turn it flat."
        case Cause.NEEDS_METRES:
            return "I cannot build that here, where each block fills one cell."
        case Cause.NO_SPAN if not found:
            return "I have no block that is long enough for a bridge."
        case Cause.NO_CONTAINER:
            have = counted(len(found), found[0].shape)
            return f"That makes {in_words(gap.wanted)} groups, and I find only {have}."
        case Cause.NO_LINE:
            return "Those blocks are no tower, row or wall."
        case Cause.NOT_MOVED:
            return "I have not moved that, so I do not know where it was."
    return ""


def _no_past(gap: Gap) -> str:
    if not isinstance(gap.step, s.Undo | s.Redo):
        return "I have no last step to repeat."
    verb = "undo" if isinstance(gap.step, s.Undo) else "redo"
    return (
        f"I can {verb} only the last {gap.wanted}."
        if gap.wanted
        else f"There is nothing to {verb}."
    )


def _unknown(words: Sequence[str]) -> str:
    is_verb = 0 < len(words) <= 2 and words[0].isalpha()
    if is_verb and not (words[0] in keywords() and words[0] in reserved_words()):
        return f'I don\'t know how to "{" ".join(words)}" a block.'
    return f"{not_understood(words)}I don't know how to do that."
