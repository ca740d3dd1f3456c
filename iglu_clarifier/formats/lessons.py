"""What `teach` learns from: JSON Lines of what people say, and a command that means the same."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.lines import line_fields, numbered_lines, open_lines
from iglu_clarifier.language.utterance import clean_command, words_of

# In a taught folder.
LESSONS_FILE = "lessons.jsonl"
MAX_LESSONS = 200
_MAX_PROBLEMS = 10


@dataclass(frozen=True)
class Lesson:
    said: str
    means: str
    # Where it stands in its file, from 1.
    line: int
    # The meaning itself, where there is no `means`.
    program: str = ""

    @property
    def fields(self) -> dict[str, str]:
        name, meaning = ("means", self.means) if self.means else ("program", self.program)
        return {"said": self.said, name: meaning}


def read_lessons(path: str | Path) -> list[Lesson]:
    """The file's lessons, in order; of one that is given twice, the first. Other keys are ignored.

    Raises InputError, naming each bad line up to ten, or if there are none or too many.
    """
    lessons: dict[tuple[str, ...], Lesson] = {}
    problems: list[str] = []
    with open_lines(Path(path)) as stream:
        for number, line in numbered_lines(stream):
            try:
                lesson = _lesson(line, number)
                first = lessons.setdefault(tuple(words_of(lesson.said)), lesson)
                if (words_of(first.means), first.program) != (
                    words_of(lesson.means),
                    lesson.program,
                ):
                    raise InputError(f"line {first.line} gives the same words another meaning")
            except InputError as error:
                problems.append(f"line {number}: {error}")
            if len(problems) == _MAX_PROBLEMS:
                break
            if len(lessons) > MAX_LESSONS:
                raise InputError(f"{path} holds more than the limit of {MAX_LESSONS} lessons")
    if problems:
        raise InputError(f"{path}, {'; '.join(problems)}")
    if not lessons:
        raise InputError(f"{path} holds no lessons")
    return list(lessons.values())


def still_standing(path: Path, new: Sequence[Lesson]) -> list[Lesson]:
    """The earlier lessons in this file, if there is one, that no new lesson replaces."""
    said = [words_of(lesson.said) for lesson in new]
    earlier = read_lessons(path) if path.is_file() else []
    kept = [lesson for lesson in earlier if words_of(lesson.said) not in said]
    if len(kept) + len(new) > MAX_LESSONS:
        raise InputError(f"with the {len(kept)} in {path}, that is over {MAX_LESSONS} lessons")
    return kept


def _lesson(line: str, number: int) -> Lesson:
    if line.strip("\ufeff \t\n") in ("[", "{") or line.lstrip("\ufeff \t").startswith("[{"):
        raise InputError('write one whole {"said": ..., "means": ...} on each line, with no [ ]')
    fields, texts = line_fields(line), []
    meaning = "program" if "program" in fields and "means" not in fields else "means"
    for name in ("said", meaning):
        if name not in fields:
            raise InputError(f'it has no "{name}"')
        texts.append(clean_command(fields[name], f'value of "{name}"'))
        if not words_of(texts[-1]):
            raise InputError(f'the value of "{name}" has no words')
    said, meant = texts
    return Lesson(said, meant, number) if meaning == "means" else Lesson(said, "", number, meant)
