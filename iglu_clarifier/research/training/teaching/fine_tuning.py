"""From lessons to a parser folder that knows them, and to a report on it."""

from __future__ import annotations

import json
import logging
import random
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.formats.calibration import read_calibration
from iglu_clarifier.formats.lessons import LESSONS_FILE, Lesson, read_lessons, still_standing
from iglu_clarifier.formats.vocabulary import read_vocabulary
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.language.slots import fill_slots
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.language.version import LANGUAGE, language_words
from iglu_clarifier.models.bart.parser import BartParser
from iglu_clarifier.models.language_models import adapters_of, how_to_renew, verifier_for
from iglu_clarifier.models.protocols import Parse, Parser, Verifier
from iglu_clarifier.models.runtime.engine import Engine
from iglu_clarifier.models.store.adapter import MANIFEST_FILE, Adapter
from iglu_clarifier.models.verifier.verifier import EncoderVerifier
from iglu_clarifier.research.training import parser_run, verifier_run
from iglu_clarifier.research.training.example import Example
from iglu_clarifier.research.training.job import Job
from iglu_clarifier.research.training.parser_data import Corpus, misreadings, pair_of
from iglu_clarifier.research.training.rounds import Mix
from iglu_clarifier.research.training.teaching.checking import Understood, understood
from iglu_clarifier.research.training.teaching.variants import unseen_variants, variant
from iglu_clarifier.research.training.verifier_data import judged_pairs, misread_pair
from iglu_clarifier.scene.vocabulary import Vocabulary
from iglu_clarifier.settings import Settings

_log = logging.getLogger(__name__)
# Of each lesson; and of old examples, at least so many and so many for each new one.
_VARIANTS, _LEAST_REHEARSED, _REHEARSED = 24, 480, 2
# Written misreadings that the verifier rehearses.
_MISREAD = 320
_QUESTIONS, _SHARE_OF_AN_EPOCH = 200, 0.4
_PARSER = replace(parser_run.RECIPE, epochs=1, learning_rate=2e-4, batch_size=16)
_VERIFIER = replace(verifier_run.RECIPE, epochs=1, learning_rate=2e-4, batch_size=32)
_TRIED_VARIANTS, _TRIED_OLD = 4, 120
_LIKELY = 0.5
_NOT_COMMANDS = ("none", "unknown", "later", "either")


@dataclass(frozen=True)
class Learned:
    lesson: Lesson
    now: Understood
    is_right: bool
    is_sure: bool
    # Of its variants that were not trained on.
    carried_over: int
    variants: int


@dataclass(frozen=True)
class Result:
    learned: list[Learned]
    # Old examples that were understood before and are not now, with what is now made of them.
    worse: list[tuple[Example, str]]
    better: int
    tried: int = _TRIED_OLD


def teach(path: Path, output: Path, settings: Settings, seed: int = 0) -> Result:
    """A parser that was itself taught has its earlier lessons rehearsed."""
    lessons, start = read_lessons(path), Adapter.open("parser", settings.parser)
    _check(start, output)
    earlier = still_standing(start.folder / LESSONS_FILE, lessons)
    said = [words_of(lesson.said) for lesson in earlier]
    lost = [
        x for x in still_standing(output / LESSONS_FILE, lessons) if words_of(x.said) not in said
    ]
    if lost:
        raise InputError(
            f"{output} has learned {quoted(lost[0].said)}, which would be lost; "
            "give that folder as --parser too, or choose another --output"
        )
    rng, trust = random.Random(seed), read_calibration(settings.calibration).trust
    models = _load(settings)
    examples = _examples(lessons, models, settings, path)
    if earlier:
        examples += _examples(earlier, models, settings, start.folder / LESSONS_FILE)
    lessons += earlier
    new = [variant(each, rng) if n % 6 else each for each in examples for n in range(_VARIANTS)]
    old = Corpus.of(questions=_QUESTIONS).epoch(rng, Mix(_SHARE_OF_AN_EPOCH, _SHARE_OF_AN_EPOCH))
    rng.shuffle(old)
    old, kept_back = old[_TRIED_OLD:], old[:_TRIED_OLD]
    before = _understood(models, kept_back)
    del models
    _train(new, old, lessons, output, settings, rng)

    _log.info("checking what was learned")
    models = _load(replace(settings, parser=output))
    learned = []
    for lesson, example in zip(lessons, examples, strict=True):
        tried = [example, *unseen_variants(example, new, rng)[:_TRIED_VARIANTS]]
        found = _understood(models, tried)
        right, *others = (
            now.program == each.program for now, each in zip(found, tried, strict=True)
        )
        sure = found[0].is_sure(trust)
        learned.append(Learned(lesson, found[0], right, sure, sum(others), len(others)))
    changes = list(zip(kept_back, before, _understood(models, kept_back), strict=True))
    worse = [(e, now.program) for e, was, now in changes if was.program == e.program != now.program]
    return Result(
        learned, worse, sum(was.program != e.program == now.program for e, was, now in changes)
    )


def _check(start: Adapter, output: Path) -> None:
    if start.manifest.language < LANGUAGE:
        raise InputError(f"{start.folder} writes an older language. {how_to_renew(start)}")
    if output.exists() and not output.is_dir():
        raise InputError(f"{output} is a file; --output takes a folder")
    was_taught = (output / LESSONS_FILE).is_file() and (output / MANIFEST_FILE).is_file()
    if output.is_dir() and any(output.iterdir()) and not was_taught:
        raise InputError(f"{output} holds other files; choose an empty folder")


def _load(settings: Settings) -> tuple[Parser, Verifier]:
    parser = BartParser(Engine(Adapter.open("parser", settings.parser), settings))
    return parser, EncoderVerifier.load(verifier_for(settings), settings)


def _understood(models: tuple[Parser, Verifier], examples: Sequence[Example]) -> list[Understood]:
    return understood(*models, [Parse(each.context, each.text) for each in examples])


def _examples(
    lessons: Sequence[Lesson], models: tuple[Parser, Verifier], settings: Settings, path: Path
) -> list[Example]:
    """Each lesson's words with the program of its `means`. Raises InputError, by line."""
    vocabulary, trust = (
        read_vocabulary(settings.vocabulary),
        read_calibration(settings.calibration).trust,
    )
    slotted, writable = partial(fill_slots, vocabulary=vocabulary), set(language_words())
    meanings = [slotted(lesson.means or lesson.said) for lesson in lessons]
    found = understood(*models, [Parse("", each.text) for each in meanings])
    examples, problems = [], list[str]()
    for lesson, means, (program, probability, fit) in zip(lessons, meanings, found, strict=True):
        words = program.split()
        doubted = probability < _LIKELY or fit.probability < trust.least_fit or fit.unaccounted
        if lesson.program:
            words = _given_program(lesson, vocabulary, problems)
        elif doubted or words[0] in _NOT_COMMANDS or "do" in words:
            which = f", above all {quoted(' '.join(fit.unaccounted))}" * bool(fit.unaccounted)
            problems.append(f"line {lesson.line}: {quoted(lesson.means)} is not understood{which}")
            continue
        said = slotted(lesson.said)
        slot_of = {word: slot for slot, word in said.words.items()}
        names = words if lesson.program else map(means.restore, words)
        words = [slot_of.get(name, name) for name in names]
        if unsaid := [word for word in words if not (word in writable or word.isdecimal())]:
            problems.append(f"line {lesson.line}: {quoted(unsaid[0])} must be in what is said, too")
        examples.append(Example("", said.text, " ".join(words)))
    if problems:
        raise InputError(f"{path}, {'; '.join(problems)}. Give a plainer command as its means")
    return examples


def _given_program(lesson: Lesson, vocabulary: Vocabulary, problems: list[str]) -> list[str]:
    """Its words, as the parser would spell them. What is wrong with it joins `problems`."""
    try:
        meaning = read_program(lesson.program, vocabulary)
    except InputError as error:
        problems.append(f"line {lesson.line}: {error}")
        return []
    if not isinstance(meaning, s.Program):
        problems.append(f"line {lesson.line}: {quoted(lesson.program)} is no command")
    return str(meaning).split()


def _train(
    new: Sequence[Example],
    old: Sequence[Example],
    lessons: Sequence[Lesson],
    output: Path,
    settings: Settings,
    rng: random.Random,
) -> None:
    """`output` changes only once both models are done."""
    mixed = [*new, *old[: max(_LEAST_REHEARSED, _REHEARSED * len(new))]]
    data, command = (
        f"{len(lessons)} lessons",
        f"iglu-clarifier teach {LESSONS_FILE} --output FOLDER",
    )
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "parser")
        job = Job(
            (),
            _PARSER,
            folder,
            settings.device,
            data,
            command,
            start=Adapter.open("parser", settings.parser),
        )
        _log.info("step 1 of 2: learning what the words mean")
        pairs = [pair_of(each, rng) for each in mixed]
        parser_run.fit_parser(job, [pairs], data, parser_run.words_known(new, least=1))
        job = replace(
            job, recipe=_VERIFIER, output=folder / "accountant", start=verifier_for(settings)
        )
        _log.info("step 2 of 2: learning that they leave nothing unexplained")
        # Altered pairs alone are too easy, and leave it surer of wrong readings than it was.
        written = rng.sample(misreadings() + misreadings(hard=True), _MISREAD)
        misread = [misread_pair(each, rng) for each in written]
        verifier_run.fit_verifier(job, [judged_pairs(mixed, (), rng) + misread], data)
        for task, part in (("parser", folder), ("accountant", folder / "accountant")):
            origin = adapters_of(settings)[task].names[-1]
            replace(Adapter.open(task, part).manifest, taught_from=origin).save(part)
        lines = (json.dumps(each.fields) + "\n" for each in lessons)
        (folder / LESSONS_FILE).write_text("".join(lines), "utf-8")
        shutil.copytree(
            folder, output, ignore=shutil.ignore_patterns("checkpoint.*"), dirs_exist_ok=True
        )
