"""Drafts lessons from commands that people had to say again, or that a language model read."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.lessons import MAX_LESSONS
from iglu_clarifier.language.utterance import clean_command, words_of
from iglu_clarifier.research.evaluation.study.dialogues import Dialogue, has_no_program, of_kind
from iglu_clarifier.scene.vocabulary import built_in

# After a longer pause, the next command is taken to be about something else.
_PAUSE_SECONDS = 120.0
# How many attempts before the one that worked are taken to mean it.
_ATTEMPTS = 3


def draft_lessons(dialogues: Sequence[Dialogue]) -> list[str]:
    """The lines of a file for `teach`, commonest first. Each phrase gets its commonest meaning."""
    counts: Counter[tuple[str, str]] = Counter()
    first_spelling: dict[str, str] = {}
    for pair in _restatements(dialogues):
        said, means = (first_spelling.setdefault(" ".join(words_of(t)), t) for t in pair)
        if said != means:
            counts[said, means] += 1
    lines: dict[str, str] = {}
    for (said, means), times in counts.most_common():
        lesson = {"said": said, "means": means, "times": times}
        lines.setdefault(said, json.dumps(lesson, ensure_ascii=False))
    for (said, program), times in Counter(_accepted_readings(dialogues)).most_common():
        lesson = {"said": said, "program": program, "times": times}
        spelling = first_spelling.setdefault(" ".join(words_of(said)), said)
        lines.setdefault(spelling, json.dumps(lesson, ensure_ascii=False))
    return list(lines.values())[:MAX_LESSONS]


def _accepted_readings(dialogues: Sequence[Dialogue]) -> Iterator[tuple[str, str]]:
    """Commands that a language model read, with its program, where that was built and kept."""
    for number, dialogue in enumerate(dialogues):
        first, is_kept = dialogue.first, _is_kept(dialogue, dialogues[number + 1 : number + 2])
        is_own = first.reader != "parser" and first.program and words_of(first.words)
        if is_own and is_kept and [turn.program for turn in dialogue.builds] == [first.program]:
            yield first.words, str(first.program)


def _restatements(dialogues: Sequence[Dialogue]) -> Iterator[tuple[str, str]]:
    """Words that came to nothing, with the command that then got built."""
    failed: list[Dialogue] = []
    for number, dialogue in enumerate(dialogues):
        if failed and not _follows(dialogue, failed[-1]):
            failed = []
        kept = _is_kept(dialogue, dialogues[number + 1 : number + 2])
        if _is_misunderstood(dialogue) and not kept:
            failed.append(dialogue)
        elif dialogue.kind == "command":
            if kept and not dialogue.corrections and not _is_misunderstood(dialogue):
                yield from _pairs(failed[-_ATTEMPTS:], dialogue)
            failed = []


def _pairs(failed: Sequence[Dialogue], built: Dialogue) -> Iterator[tuple[str, str]]:
    for each in failed:
        try:
            said, means = clean_command(each.first.words), clean_command(built.first.words)
        except InputError:
            continue
        # Other colours mean another command, and with none, what was ignored was likely chatter.
        colors = _colors(said)
        if words_of(said) and colors <= _colors(means) and (colors or each.kind == "command"):
            yield said, means


def _follows(later: Dialogue, earlier: Dialogue) -> bool:
    pause = later.first.time - earlier.turns[-1].time
    return later.first.conversation == earlier.first.conversation and pause <= _PAUSE_SECONDS


def _is_misunderstood(dialogue: Dialogue) -> bool:
    first = dialogue.first
    if dialogue.kind != "command":
        return first.outcome == "ignored"
    return has_no_program(first) or bool(first.unaccounted)


def _is_kept(dialogue: Dialogue, following: Sequence[Dialogue]) -> bool:
    undone = any(undo.builds and _follows(undo, dialogue) for undo in of_kind(following, "undo"))
    return bool(dialogue.builds) and dialogue.result != "cancelled" and not undone


def _colors(text: str) -> set[str]:
    names = built_in().spoken_colors
    return {names[word][0] for word in words_of(text) if word in names}
