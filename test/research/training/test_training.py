import json
import random
import shutil
from dataclasses import replace

import pytest
import torch
from helpers import GREEN_TOWER, TWO_REDS, batch_line, cli
from transformers import BartConfig, BartForConditionalGeneration

from iglu_clarifier import Clarifier, ClarifierError
from iglu_clarifier.cli.main import main
from iglu_clarifier.formats.calibration import SHIPPED_CALIBRATION, read_calibration
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.language.version import LANGUAGE
from iglu_clarifier.models.bart.network import load_bart
from iglu_clarifier.models.bart.prompts import written_program
from iglu_clarifier.models.bart.tokens import load_tokenizer, program_tokens
from iglu_clarifier.models.store.adapter import Adapter
from iglu_clarifier.models.store.hub import BART, fetch
from iglu_clarifier.research.data.iglu import Row, read_split
from iglu_clarifier.research.training import loop
from iglu_clarifier.research.training.augment import vary_meaning
from iglu_clarifier.research.training.bart_fit import fit
from iglu_clarifier.research.training.counterfactual import counterfactual_rows, drill_epochs
from iglu_clarifier.research.training.export import export, trained_tensors
from iglu_clarifier.research.training.job import Job
from iglu_clarifier.research.training.packed_bart import decoder_states
from iglu_clarifier.research.training.parser_data import (
    Corpus,
    built_by,
    labelled_programs,
    pair_of,
)
from iglu_clarifier.research.training.recipe import Pair, Recipe
from iglu_clarifier.research.training.rounds import FIRST_ROUND, SECOND_ROUND, Mix, in_two_rounds
from iglu_clarifier.research.training.validation import cut_validation

PAIRS = [[Pair(f"place {n} blocks", f" {n} red") for n in range(24)]]
RECIPE = Recipe(epochs=1, learning_rate=1e-2, lora_rank=2, batch_size=4)


@pytest.fixture(scope="module")
def tiny_base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    sizes = {"layers": 1, "attention_heads": 1, "ffn_dim": 8}
    both = {f"{side}_{k}": v for side in ("encoder", "decoder") for k, v in sizes.items()}
    BartForConditionalGeneration(BartConfig(d_model=8, **both)).save_pretrained(folder)
    (folder / "tokenizer.json").symlink_to(fetch(BART) / "tokenizer.json")
    return folder


@pytest.mark.parametrize("changes", [{}, {"lora_rank": None}, {"muon": True}])
def test_an_interrupted_run_resumes_to_the_same_weights(tiny_base, tmp_path, monkeypatch, changes):
    recipe, save = replace(RECIPE, **changes), loop._save
    unbroken = fit(tiny_base, PAIRS, recipe, tmp_path / "a", "cpu")

    def save_then_stop(path, run_id, done, *state):
        save(path, run_id, done, *state)
        if done == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(loop, "_SECONDS_BETWEEN_CHECKPOINTS", -1)
    monkeypatch.setattr(loop, "_save", save_then_stop)
    with pytest.raises(KeyboardInterrupt):
        fit(tiny_base, PAIRS, recipe, tmp_path / "b", "cpu")
    resumed = fit(tiny_base, PAIRS, recipe, tmp_path / "b", "cpu")
    torch.testing.assert_close(resumed, unbroken)
    assert all(tensor.any() for name, tensor in resumed.items() if "lora_B" in name)
    with pytest.raises(ClarifierError, match="other data or settings"):
        fit(tiny_base, PAIRS, replace(recipe, seed=1), tmp_path / "b", "cpu")
    with pytest.raises(ClarifierError, match="other data or settings"):
        fit(tiny_base, PAIRS, recipe, tmp_path / "b", "cpu", start_from=unbroken)


@pytest.fixture
def own_rows(tmp_path):
    lines = [
        batch_line(f"Break {n} green blocks.", scene, question=question)
        for n in range(15)
        for scene, question in ((GREEN_TOWER, None), (TWO_REDS, "Which ones?"))
    ]
    (tmp_path / "own.jsonl").write_text("\n".join(lines))
    return tmp_path / "own.jsonl"


@pytest.mark.slow
def test_a_users_own_lines_train_an_adapter_that_loads(own_rows, tmp_path, monkeypatch):
    monkeypatch.setenv("IGLU_CLARIFIER_CACHE", str(tmp_path / "cache"))
    shown = cli("train", "--data", own_rows, "--output", tmp_path / "run", "--max-steps", 1)
    assert shown.returncode == 0, shown.stderr
    manifest = json.loads((tmp_path / "run/manifest.json").read_text())
    assert manifest["data"].startswith("own.jsonl")
    assert str(tmp_path) not in json.dumps(manifest)
    assert not list((tmp_path / "run").glob("checkpoint*"))
    verdict = Clarifier(mode="paper", generator=tmp_path / "run").ask("Go.", TWO_REDS)
    # One step cannot teach "I can execute it.", so this is not the shipped adapter's answer.
    assert verdict.ask_probability > 0.99


@pytest.mark.parametrize("rate", ["0", "3", "nan"])
def test_an_absurd_learning_rate_is_refused(own_rows, rate, capsys):
    assert main(["train", "--data", str(own_rows), "--learning-rate", rate]) != 0
    assert "--learning-rate must be between 0 and 1" in capsys.readouterr().err


def test_a_users_own_lines_recalibrate_the_miss_rate(own_rows, tmp_path):
    shown = cli("train", "--task", "calibration", "--data", own_rows, "--output", tmp_path)
    calibration = read_calibration(shown.stdout.strip())
    assert len(calibration.unclear_scores) == 15
    assert calibration.weights == read_calibration().weights


def test_a_counterfactual_twin_lacks_the_blocks_that_its_command_names():
    row = Row("1", "Put a blue block on the green tower.", GREEN_TOWER, unclear=False)
    clear, twin = counterfactual_rows({row: "place 1 blue above the green column"}, 0)
    assert clear == row
    assert twin.question.startswith("There are no green blocks.")
    assert not {"green", "blue"} & {block.color for block in twin.scene.blocks}


def test_the_drill_asks_exactly_when_the_named_colour_is_absent():
    rows = [Row("1", "Break the green blocks.", GREEN_TOWER, unclear=False)]
    pairs = [pair for epoch in drill_epochs(rows, 0) for pair in epoch]
    assert len({target for _, target in pairs}) == 7
    for source, target in pairs:
        assert (f"no {source.split()[-2]} blocks" in source) == (target != "I can execute it.")


def test_a_varied_pair_stays_consistent():
    rng = random.Random(0)
    pair = ("Put a red block at least north-east of the blue", "place 1 red northeast of the blue")
    variants = {vary_meaning(*pair, rng) for _ in range(50)}
    assert len(variants) > 20
    for text, program in variants:
        _, _, new, way, _, _, old = program.split()
        assert text == f"Put a {new} block at least {way[:5]}-{way[5:]} of the {old}"
    assert vary_meaning("break the violet", "remove the purple", rng)[1] == "remove the purple"


def test_every_training_program_parses_and_can_be_written():
    tokenizer = load_tokenizer(fetch(BART))
    allowed = set(program_tokens(tokenizer, LANGUAGE))
    rng = random.Random(0)
    corpus = Corpus.of(questions=100)
    for program in {example.program for example in (*corpus.written, *corpus.hard)}:
        assert str(read_program(program)) == program
    for example in corpus.epoch(rng, Mix(0.25, 1)):
        target = pair_of(example, rng).target
        assert str(read_program(example.program)) == written_program(target)
        assert set(tokenizer.encode(target).ids[1:]) <= allowed


def test_the_second_round_goes_on_from_the_first_more_gently_with_the_hard_pairs(tmp_path):
    job, rounds = Job([], replace(RECIPE, epochs=2), tmp_path, "cpu", "", ""), []

    def fit_round(job, epochs):
        rounds.append((job, epochs))
        tensors = {"fc1.lora_A": torch.full((2,), float(len(rounds)))}
        names = {"task": "parser", "input_format": "context+utterance", "data": "", "command": ""}
        return export(tensors, job.output, job.recipe, **names)

    assert in_two_rounds(job, lambda mix, _: [mix], fit_round).folder == tmp_path
    (mean,) = trained_tensors(Adapter.open("parser", tmp_path)).values()
    assert mean.tolist() == [1.5, 1.5]
    (first, usual), (second, hard) = rounds
    assert (usual, hard) == ([[FIRST_ROUND]] * 2, [[SECOND_ROUND]])
    assert (first.start, second.start.folder) == (None, first.output)
    assert second.recipe.learning_rate < first.recipe.learning_rate


@pytest.mark.parametrize("rank", [2, None])
def test_the_unpadded_pass_equals_transformers_own(tiny_base, rank):
    model = loop.with_lora(load_bart(tiny_base), replace(RECIPE, lora_rank=rank), ["q_proj", "fc1"])
    for parameter in model.eval().parameters():
        torch.nn.init.normal_(parameter)
    sources, inputs = [[0, 9, 8, 7, 2], [0, 5, 2]], [[2, 0], [2, 0, 6, 4]]
    alone = [
        model.model(torch.tensor([s]), decoder_input_ids=torch.tensor([i])).last_hidden_state[0]
        for s, i in zip(sources, inputs, strict=True)
    ]
    packed = decoder_states(model, sources, inputs)
    torch.testing.assert_close(packed, torch.cat(alone), atol=1e-4, rtol=1e-4)


def test_the_committed_programs_build_their_targets_and_none_is_for_dev(iglu_folder):
    train = read_split(iglu_folder, "train")
    built = {r: built_by(p, r.scene) for r, p in labelled_programs(train).items() if r.agreed}
    assert sum(scene == row.built for row, scene in built.items()) > 1500
    assert [row.game_id for row, scene in built.items() if scene not in (None, row.built)] == []
    keys = {row.key for row in train}
    assert not [
        row for row in labelled_programs(read_split(iglu_folder, "dev")) if row.key not in keys
    ]
    learn, choose = cut_validation(train)
    assert not {row.command for row in learn} & {row.command for row in choose}


@pytest.mark.parametrize(
    ("task", "name"), [("generator", "adapter.safetensors"), ("calibration", "calibration.json")]
)
def test_train_overwrites_nothing_unasked(tmp_path, task, name):
    (tmp_path / name).write_text("a day of work")
    shown = cli("train", "--data", tmp_path, "--task", task, "--output", tmp_path)
    assert (shown.returncode, "give --overwrite" in shown.stderr) == (1, True)
    assert (tmp_path / name).read_text() == "a day of work"


@pytest.mark.slow
def test_one_command_makes_each_part_that_is_not_yet_there(iglu_folder, tmp_path):
    shipped = SHIPPED_CALIBRATION.parent
    for name in ("generator", "parser", "parser/accountant", "ranker"):
        shutil.copytree(shipped / name.removeprefix("parser/"), tmp_path / name)
    (tmp_path / "calibration").mkdir()
    shutil.copy(SHIPPED_CALIBRATION, tmp_path / "calibration")
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.*")}
    flags = ("--data", iglu_folder, "--output", tmp_path, "--max-steps", 1)
    shown = cli("train", "--task", "all", *flags)
    assert shown.returncode == 0, shown.stderr
    assert {path: path.stat().st_mtime_ns for path in before} == before
    manifest = json.loads((tmp_path / "generator_no_md/manifest.json").read_text())
    assert manifest["input_format"] == "command"


def test_a_flag_for_one_task_is_refused_with_all(tmp_path, capsys):
    assert main(["train", "--data", str(tmp_path), "--task", "all", "--epochs", "1"]) == 1
    assert "--epochs is for one task" in capsys.readouterr().err
