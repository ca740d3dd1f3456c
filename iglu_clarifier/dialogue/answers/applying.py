"""The readings that an answer or a correction makes of an earlier one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from iglu_clarifier.dialogue.answers.amending import amend, names_support
from iglu_clarifier.dialogue.answers.correcting import corrections
from iglu_clarifier.dialogue.readings import Reading
from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.interpreter import new_workspace, run_steps
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.planning.spans import end_of
from iglu_clarifier.planning.world import World


def answered(earlier: Reading, answer: s.Answer, asked: World, world: World) -> Iterator[Reading]:
    """Run on `world`, and sharing the probability of `earlier`. Empty if the answer has no slot.

    `asked` is the table as it was when the question was put.
    """
    program, result = earlier.program, earlier.result
    if program is None:
        return
    gap = result if isinstance(result, Gap) else None
    if isinstance(result, Plan):
        # "The other one" is none of those that the plan names.
        referents = replace(earlier.referents, spoken_of=result.referents.spoken_of)
        if "opposite" in str(answer).split():
            referents = replace(referents, way=result.referents.way)
        earlier = replace(earlier, referents=referents)
    amended = amend(program, gap, answer) if gap and not answer.was else None
    if amended is not None and gap is not None:
        programs = [bind_picked(amended, gap, earlier, asked)]
    else:
        programs = (
            corrections(program, answer, world.has_feeder)
            if gap is None or answer.correction
            else []
        )
    found = [replace(earlier, program=each).run(world) for each in programs]
    possible = [each for each in found if not _changes_nothing(each)] or found
    found = [each for each in possible if isinstance(each.result, Plan)] or possible
    unsure = len(found) > 1 or found[:1] != possible[:1]
    # The speaker has been using the robot's left, and may now mean their own.
    two_frames = gap is not None and gap.facing != world.facing and s.Face("robot") in program.steps
    on_top = gap is not None and not answer.correction and names_support(gap, answer.pick)
    any_color = isinstance(answer.pick, s.Select) and not (answer.pick.colors or answer.pick.bound)
    strays = gap is not None and gap.cause is Cause.MISSING and not gap.kind_exists and any_color
    # A new place or size for "from here to there" could be meant for either end.
    names_end = gap is not None and isinstance(gap.subject, s.Area)
    reshapes = bool(answer.location or answer.size or answer.heading) and not names_end
    new_end = reshapes and any(map(end_of, program.steps))
    for each in found:
        guessed = each.guessed or unsure or two_frames or on_top or strays or new_end
        yield replace(
            each, probability=each.probability / len(found), guessed=guessed, continues=True
        )


def _changes_nothing(reading: Reading) -> bool:
    return isinstance(reading.result, Gap) and reading.result.cause is Cause.NO_CHANGE


def bind_picked(program: s.Program, gap: Gap, earlier: Reading, asked: World) -> s.Program:
    """With the blocks that the answer picked on that table, wherever they go afterwards."""
    if gap.cause is not Cause.SEVERAL:
        return program
    work = new_workspace(earlier.in_world(asked), program.steps, earlier.referents)
    run_steps(work, earlier.corrects)
    offered = {key for unit in gap.keys for key in unit}
    for words in [n for n in s.walk(program.steps[gap.number]) if isinstance(n, s.Select)]:
        keys = work.selected.get(id(words), ())
        if words.namely and keys and all(offered.issuperset(unit) for unit in keys):
            return s.substitute(program, words, replace(words, bound=keys))
    return program
