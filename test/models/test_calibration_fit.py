"""A calibration is used only with the adapters that it was fitted to."""

import json
import shutil

import pytest
from helpers import ONE_RED

from iglu_clarifier import Clarifier, ClarifierError
from iglu_clarifier.formats.calibration import read_calibration
from iglu_clarifier.models.language_models import check_calibration
from iglu_clarifier.models.store.adapter import SHIPPED
from iglu_clarifier.settings import Settings


def retrained(folder, task, **fields):
    """The shipped adapter's manifest, as if it were of other weights."""
    manifest = json.loads((SHIPPED / task / "manifest.json").read_text())
    (folder := folder / task).mkdir()
    changed = manifest | {"format_version": 2, "weights_sha256": "0" * 64, **fields}
    (folder / "manifest.json").write_text(json.dumps(changed))
    return folder


@pytest.mark.parametrize("task", ["parser", "generator"])
def test_another_adapter_is_refused_before_it_loads(tmp_path, task):
    with pytest.raises(ClarifierError, match=f"fitted to another {task}"):
        Clarifier(**{task: retrained(tmp_path, task)})


def test_a_parser_that_was_only_taught_keeps_its_calibration(tmp_path):
    calibration = read_calibration(None)
    taught = retrained(tmp_path, "parser", taught_from=calibration.adapters["parser"][0])
    assert check_calibration(calibration, Settings(parser=taught)) is None


def calibration_for_another_parser(folder):
    path = shutil.copy(SHIPPED / "calibration.json", folder / "calibration.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"adapters": {"parser": ["0" * 64]}}))
    return path


def test_another_calibration_is_refused_but_paper_mode_needs_none(tmp_path):
    path = calibration_for_another_parser(tmp_path)
    with pytest.raises(ClarifierError, match="fitted to another parser"):
        Clarifier(calibration=path)
    assert Clarifier(mode="paper", calibration=path).ask("Remove it.", ONE_RED).decision
