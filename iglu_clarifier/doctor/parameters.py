"""Values that have the right type, and would still keep a node from configuring."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from iglu_clarifier.doctor.finding import Finding
from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.formats.bank import read_bank
from iglu_clarifier.models.language_models import check_calibration
from iglu_clarifier.perception.detectors import open_detector
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.settings import Settings
from iglu_clarifier.speech import stacks as speech
from iglu_clarifier.supervisor.inputs import dialogue_options


def check_parameters(
    clarifier: Mapping[str, Any], generator: Mapping[str, Any], ranker: Mapping[str, Any]
) -> Finding:
    try:
        settings = Settings.of({**generator, **clarifier})
        check_calibration(dialogue_options(clarifier).calibration, settings)
        for read in (GridFrame.of, open_detector):
            read(clarifier)
        speech.chosen(clarifier, "speech.input", speech.INPUTS)
        speech.chosen(clarifier, "speech.output", speech.OUTPUTS)
        if ranker["bank"]:
            read_bank(ranker["bank"])
    except ClarifierError as error:
        return Finding("FAULT", "parameters", str(error), "correct the parameter file")
    return Finding("ok", "parameters", "the nodes can use them")
