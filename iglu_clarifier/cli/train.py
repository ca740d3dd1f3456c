"""`iglu-clarifier train`."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

import torch

from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.calibration import write_calibration
from iglu_clarifier.language.version import LANGUAGE
from iglu_clarifier.models.language_models import adapters_of
from iglu_clarifier.models.pipeline import Pipeline
from iglu_clarifier.models.store.adapter import MANIFEST_FILE, WEIGHTS_FILE, Adapter
from iglu_clarifier.research.data.iglu import read_split
from iglu_clarifier.research.data.labelled import read_labelled
from iglu_clarifier.research.data.outside import Outside
from iglu_clarifier.research.training import generator_run, parser_run, ranker_run, verifier_run
from iglu_clarifier.research.training.calibration_run import fit_calibration, recalibrate
from iglu_clarifier.research.training.folds import out_of_fold
from iglu_clarifier.research.training.job import Job
from iglu_clarifier.research.training.recipe import FULL_LEARNING_RATE
from iglu_clarifier.settings import Settings

_CALIBRATION = "calibration.json"
_RECIPES = {
    "parser": parser_run.RECIPE,
    "accountant": verifier_run.RECIPE,
    "generator": generator_run.RECIPE,
    "ranker": ranker_run.RECIPE,
    # For its folds.
    "calibration": generator_run.RECIPE,
}

# For `--task all`: each part's folder and its own flags. Later ones use the earlier ones' weights.
_PARTS: dict[str, dict[str, object]] = {
    "generator": {"task": "generator"},
    "parser": {"task": "parser"},
    "parser/accountant": {"task": "accountant"},
    "calibration": {"task": "calibration"},
    "ranker": {"task": "ranker"},
    "generator_no_md": {"task": "generator", "no_md": True, "epochs": 2},
}
_OF_ONE_TASK = ("start_from", "epochs", "learning_rate", "no_md", "generator", "parser")


def run(arguments: Namespace) -> int:
    if arguments.data.is_file() and arguments.task in ("parser", "accountant", "all"):
        raise InputError(
            f"--task {arguments.task} takes IGLU's folder, whose built worlds check the programs"
        )
    fits_fusion = arguments.task in ("calibration", "all") and not arguments.data.is_file()
    if arguments.folds and (not fits_fusion or arguments.folds < 2):
        raise InputError("--folds takes 2 or more, with --task calibration and IGLU's folder")
    if arguments.task != "all":
        _train(arguments)
        return 0
    if given := [name for name in _OF_ONE_TASK if getattr(arguments, name)]:
        raise InputError(f"--{given[0].replace('_', '-')} is for one task, and not for --task all")
    made: dict[str, str] = {}
    for name, flags in _PARTS.items():
        output = _output(arguments) / name
        part = Namespace(**vars(arguments) | made | flags | {"output": output})
        if arguments.overwrite or not _results(part)[-1].exists():
            _train(Namespace(**vars(part) | {"overwrite": True}))
        if name in ("generator", "parser", "calibration"):
            made[name] = str(output / _CALIBRATION if name == "calibration" else output)
    return 0


def _train(arguments: Namespace) -> None:
    task, own = arguments.task, arguments.data.is_file()
    _refuse_to_overwrite(arguments)
    job, settings = _job(arguments), Settings.of(vars(arguments))
    if settings.threads:
        torch.set_num_threads(settings.threads)
    if task == "calibration":
        print(_calibrate(job, settings, own, arguments.folds))
        return
    if task == "parser":
        parser_run.train_parser(job)
    elif task == "ranker":
        ranker_run.train_ranker(job, settings)
    elif task == "accountant":
        verifier_run.train_verifier(job)
    else:
        generator_run.train_generator(job, "command" if arguments.no_md else "md+command")
    # Or --overwrite would take the finished run up again.
    for pattern in ("checkpoint*.safetensors", "*_round/checkpoint.safetensors"):
        for path in job.output.glob(pattern):
            path.unlink()
    print(job.output)


def _calibrate(job: Job, settings: Settings, own: bool, folds: int | None) -> Path:
    generator = out_of_fold(job, folds, settings) if folds else None
    pipeline, path = Pipeline.load(settings, ranks=False), job.output / _CALIBRATION
    if own:
        fitted = recalibrate(pipeline, job.rows, job.data)
    else:
        fitted = fit_calibration(pipeline, job.rows, job.data, generator)
    adapters = {task: each.names[:1] for task, each in adapters_of(settings).items()}
    write_calibration(replace(fitted, adapters=adapters), path)
    return path


def _output(arguments: Namespace) -> Path:
    return Path(arguments.output or Path("runs", arguments.task))


def _results(arguments: Namespace) -> list[Path]:
    """In the order that they are written."""
    names = (_CALIBRATION,) if arguments.task == "calibration" else (WEIGHTS_FILE, MANIFEST_FILE)
    return [_output(arguments) / name for name in names]


def _refuse_to_overwrite(arguments: Namespace) -> None:
    """A run that was interrupted has left only checkpoints, and is resumed."""
    for path in _results(arguments):
        if path.exists() and not arguments.overwrite:
            raise InputError(f"{path} already exists; choose another --output, or give --overwrite")


def _job(arguments: Namespace) -> Job:
    recipe, own = _RECIPES[arguments.task], arguments.data.is_file()
    recipe = replace(
        recipe,
        epochs=arguments.epochs or recipe.epochs,
        seed=arguments.seed,
        max_steps=arguments.max_steps,
    )
    if arguments.full:
        recipe = replace(recipe, lora_rank=None, learning_rate=FULL_LEARNING_RATE)
    if (rate := arguments.learning_rate) is not None:
        if not 0 < rate < 1:
            raise InputError(f"--learning-rate must be between 0 and 1, not {rate}")
        recipe = replace(recipe, learning_rate=rate)
    if arguments.start_from and arguments.task == "calibration":
        raise InputError("a calibration starts from no adapter; drop --start-from")
    start = Adapter.open(arguments.task, arguments.start_from) if arguments.start_from else None
    if start and arguments.task == "parser" and start.manifest.language < LANGUAGE:
        raise InputError(f"{start.folder} writes an older language; drop --start-from")
    return Job(
        read_labelled(arguments.data) if own else read_split(arguments.data, "train"),
        recipe,
        _output(arguments),
        Settings.of(vars(arguments)).device,
        arguments.data.name if own else "IGLU single-turn, train split",
        _repeatable_command(arguments),
        Outside(arguments.outside) if arguments.outside else None,
        start,
    )


def _repeatable_command(arguments: Namespace) -> str:
    """The command for the manifest, without this machine's paths."""
    words = ["iglu-clarifier train --data DATA"]
    words += ["--outside OUTSIDE"] * bool(arguments.outside)
    words += ["--start-from ADAPTER"] * bool(arguments.start_from)
    for name in ("task", "epochs", "learning_rate", "seed", "max_steps", "full", "no_md"):
        value, flag = getattr(arguments, name), f"--{name.replace('_', '-')}"
        if value is not None and value is not False:
            words.append(flag if value is True else f"{flag} {value}")
    return " ".join(words)
