"""`iglu-clarifier evaluate`."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import replace

from iglu_clarifier.dialogue.state import Options
from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.calibration import read_calibration
from iglu_clarifier.formats.vocabulary import read_vocabulary
from iglu_clarifier.models.language_models import check_calibration
from iglu_clarifier.models.pipeline import Pipeline
from iglu_clarifier.research.data.labelled import read_tasks
from iglu_clarifier.research.data.learned import refuse_training_rows
from iglu_clarifier.research.evaluation.building import attempts, task_tables
from iglu_clarifier.research.evaluation.figures import all_tables
from iglu_clarifier.research.evaluation.rating import (
    check_sheet_folder,
    rating_tables,
    write_rating_sheet,
)
from iglu_clarifier.research.evaluation.report import write_report
from iglu_clarifier.research.evaluation.systems import evaluate
from iglu_clarifier.settings import Settings


def run(arguments: Namespace) -> int:
    if arguments.ratings:
        if arguments.rating_sheet is None:
            raise InputError("--ratings needs --rating-sheet, the folder that the sheet came from")
        print(*rating_tables(arguments.rating_sheet, arguments.ratings), sep="\n\n")
        return 0
    if arguments.report and not arguments.report.resolve().parent.is_dir():
        raise InputError(f"cannot write {arguments.report}: its folder does not exist")
    if arguments.rating_sheet:
        check_sheet_folder(arguments.rating_sheet)
    settings = Settings.of(vars(arguments))
    check_calibration(read_calibration(settings.calibration), settings)
    if arguments.data.is_file():
        return _own_commands(arguments, settings)
    evaluation = evaluate(arguments.data, arguments.split, arguments.limit, settings)
    tables = all_tables(evaluation)
    print(*tables, sep="\n\n", flush=True)
    if arguments.report:
        write_report(evaluation, tables, arguments.report)
    if arguments.rating_sheet:
        write_rating_sheet(evaluation, arguments.rating_sheet)
    return 0


def _own_commands(arguments: Namespace, settings: Settings) -> int:
    if arguments.report or arguments.rating_sheet:
        raise InputError("--report and --rating-sheet need IGLU's folder as --data")
    vocabulary = read_vocabulary(settings.vocabulary)
    if not (tasks := read_tasks(arguments.data, vocabulary)[: arguments.limit]):
        raise InputError(f"{arguments.data} has no commands")
    refuse_training_rows(tasks, str(arguments.data))
    if settings.gravity is None and any(task.has_floating_blocks for task in tasks):
        settings = replace(settings, gravity=False)
    options = Options(read_calibration(settings.calibration), settings, vocabulary=vocabulary)
    tried = attempts(Pipeline.load(settings, ranks=False), tasks, options)
    print(*task_tables(tried), sep="\n\n")
    return 0
