"""Piper speaks, Whisper listens, and the nodes get what it wrote."""

import json

import pytest
from helpers import ROOT
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from iglu_clarifier import Block, Scene
from iglu_clarifier.harness.voices import spoken
from nodes.rig import PATIENT

pytest.importorskip("piper", reason="the piper-tts package is absent")
RECOGNISER, RATE = "openai/whisper-tiny", 16_000


def transcripts(texts):
    processor = WhisperProcessor.from_pretrained(RECOGNISER)
    whisper = WhisperForConditionalGeneration.from_pretrained(RECOGNISER)
    for text in texts:
        features = processor(spoken(text), sampling_rate=RATE, return_tensors="pt").input_features
        tokens = whisper.generate(features, language="en", max_new_tokens=60)
        yield processor.decode(tokens[0], skip_special_tokens=True)


def end_of(rig, text):
    verdict = rig.person.say(text)
    if verdict.goal_sent:
        rig.person.outcome_of(verdict)
    rig.person.say("Stop.")
    return verdict.decision, verdict.category, [(e.op, e.cell, e.color) for e in verdict.plan]


@pytest.mark.parametrize(
    ("count", "allowed"), [(10, 3), pytest.param(50, 10, marks=pytest.mark.slow)]
)
def test_spoken_commands_end_as_their_typed_forms_do(served, capsys, count, allowed):
    lines = (ROOT / "test/models/cases.jsonl").read_text().splitlines()
    cases = [c for c in map(json.loads, lines) if not {"grid", "answers"} & set(c)][:count]
    heard = list(transcripts(case["command"] for case in cases))
    served.start("clarifier", blocks={"settle_time": 0.0, "remember_hidden": False}, **PATIENT)
    served.wait_until_it_builds()
    different = []
    for case, text in zip(cases, heard, strict=True):
        served.show(Scene(Block(**block) for block in case["blocks"]))
        if (ending := end_of(served, text)) != end_of(served, case["command"]):
            different.append((ending[0], case["command"], text))
    with capsys.disabled():
        print(f"\n{len(cases) - len(different)} of {len(cases)} end as typed. The others:")
        print(*different, sep="\n")
    assert len(cases) == count
    # A mishearing may cost a question, and never a motion.
    assert [each for each in different if each[0] == "execute"] == []
    assert len(different) <= allowed
