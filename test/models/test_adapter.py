import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from iglu_clarifier import Clarifier, ClarifierError
from iglu_clarifier.formats.calibration import read_calibration
from iglu_clarifier.models.store.adapter import SHIPPED, Adapter


def test_the_shipped_weights_fit_in_45_mb():
    assert sum(path.stat().st_size for path in SHIPPED.rglob("*")) < 45e6


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format_version": 4, "task": []}, "format version 4.*upgrade"),
        ({"threshold": "high"}, "threshold is missing or of the wrong type"),
        ({"threshold": 7}, "between 0 and 1"),
        ({"input_format": "pixels"}, "unknown input_format"),
        ({"task": "parser"}, "not a generator"),
    ],
)
def test_a_bad_manifest_names_the_cause(tmp_path, change, cause):
    manifest = json.loads((SHIPPED / "generator/manifest.json").read_text())
    (tmp_path / "manifest.json").write_text(json.dumps(manifest | change))
    with pytest.raises(ClarifierError, match=cause):
        Adapter.open("generator", tmp_path)


def test_weights_that_do_not_match_their_manifest_are_never_loaded(tmp_path):
    shutil.copy(SHIPPED / "generator/manifest.json", tmp_path)
    (tmp_path / "adapter.safetensors").write_bytes(b"cut short")
    with pytest.raises(ClarifierError, match="does not match its manifest"):
        Clarifier(generator=tmp_path)


@pytest.mark.parametrize("rate", [0.05, 0.2, 0.5])
def test_the_conformal_threshold_misses_no_more_than_it_was_allowed(rate):
    shipped, draws = read_calibration(), np.random.default_rng(0).random((4000, 31))
    missed = [new < replace(shipped, unclear_scores=seen).threshold(rate) for new, *seen in draws]
    assert rate - 1 / 31 - 0.02 < np.mean(missed) < rate + 0.01


def test_a_miss_rate_that_the_calibration_cannot_back_is_refused():
    with pytest.raises(ClarifierError, match=r"with 9 unclear calibration commands, at least 0\.1"):
        replace(read_calibration(), unclear_scores=(0.5,) * 9).threshold(0.05)
