"""Writes the models that runtimes load. This imports torch, so it runs as a child process."""

from __future__ import annotations

import shutil
import tempfile
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from transformers import AutoTokenizer, BertModel, GenerationConfig
from transformers.utils import logging as transformers_logging

from iglu_clarifier.models.bart.network import load_bart
from iglu_clarifier.models.bart.tokens import load_tokenizer, program_tokens
from iglu_clarifier.models.runtime.centering import center_activations, input_sizes
from iglu_clarifier.models.runtime.interface import BOS, EOS, EXECUTE_TOKEN, PAD
from iglu_clarifier.models.store.adapter import WEIGHTS_FILE, Adapter
from iglu_clarifier.models.store.prepared import EXECUTE_PENALTY
from iglu_clarifier.models.verifier.network import bare_network

_FORBIDDEN = -1e4


def merge_into(model: Any, adapter: Adapter) -> dict[str, torch.Tensor]:
    """Returns the model's own tensors."""
    tensors = {k: v.float() for k, v in load_file(adapter.folder / WEIGHTS_FILE).items()}
    weights: dict[str, torch.Tensor] = model.state_dict()
    for name, tensor in tensors.items():
        layer, _, kind = name.rpartition(".")
        if kind == "lora_A":
            change = tensors[f"{layer}.lora_B"] @ tensor
            weights[f"{layer}.weight"] += adapter.manifest.lora_scale * change
        elif kind != "lora_B":
            weights[name].copy_(tensor)
    return weights


def merged_model(base: Path, adapter: Adapter) -> Any:
    model = load_bart(base, adapter.manifest.decoder_layers).eval()
    # The base model's settings are for summaries.
    model.generation_config = GenerationConfig(
        bos_token_id=BOS, eos_token_id=EOS, pad_token_id=PAD, decoder_start_token_id=EOS
    )
    weights = merge_into(model, adapter)
    if adapter.manifest.task == "parser":
        # It was trained with a softmax over the language's tokens alone.
        allowed = program_tokens(load_tokenizer(base), adapter.manifest.language)
        weights["final_logits_bias"].fill_(_FORBIDDEN)[0, allowed] = 0.0
    return model


def write_torch(base: Path, adapter: Adapter, output: Path) -> None:
    merged_model(base, adapter).save_pretrained(output)
    shutil.copyfile(base / "tokenizer.json", output / "tokenizer.json")


def write_ctranslate2(base: Path, adapter: Adapter, output: Path) -> None:
    from ctranslate2.converters import TransformersConverter

    model = merged_model(base, adapter)
    model.config.normalize_before = False
    tokenizer = load_tokenizer(base)
    center_activations(model, tokenizer, adapter.manifest)

    class Converter(TransformersConverter):  # type: ignore[misc]
        def load_model(self, *_: Any, **__: Any) -> Any:
            return model

    with tempfile.TemporaryDirectory() as scratch:
        vocabulary_map = None
        if adapter.manifest.task == "parser":
            # Only these rows of the output layer are computed.
            vocabulary_map = Path(scratch, "vmap.txt")
            names = (
                tokenizer.id_to_token(token)
                for token in [BOS, *program_tokens(tokenizer, adapter.manifest.language)]
            )
            vocabulary_map.write_text("\t" + " ".join(map(str, names)) + "\n", "utf-8")
        else:
            model.final_logits_bias[0, EXECUTE_TOKEN] -= EXECUTE_PENALTY
        for precision in ("float32", "int8"):
            Converter(str(base)).convert(
                str(output / precision), vocabulary_map and str(vocabulary_map), precision
            )
    shutil.copyfile(base / "tokenizer.json", output / "tokenizer.json")


def write_onnxruntime(base: Path, adapter: Adapter, output: Path) -> None:
    from iglu_clarifier.models.runtime.bart_graphs import BartGraphs
    from iglu_clarifier.models.runtime.graph import Scaling

    model, tokenizer = merged_model(base, adapter), load_tokenizer(base)
    center_activations(model, tokenizer, adapter.manifest)
    weights = {name: tensor.numpy() for name, tensor in model.state_dict().items()}
    tokens = list(range(model.config.vocab_size))
    if adapter.manifest.task == "parser":
        tokens = program_tokens(tokenizer, adapter.manifest.language)
    sizes = input_sizes(model, tokenizer, adapter.manifest)
    # A program's probability is a product over many tokens, so the parser's errors add up.
    scaling: Scaling = "blocks" if adapter.manifest.task == "parser" else "rows"
    (folder := output / "int8").mkdir()
    graphs = BartGraphs(weights, sizes, model.config.num_attention_heads, scaling)
    graphs.write_encoder(folder / "encoder.onnx")
    graphs.write_decoder(folder / "decoder.onnx", tokens)
    tables = {"tokens": model.model.shared.weight, "vocabulary": torch.tensor(tokens)}
    for name in ("encoder", "decoder"):
        positions = getattr(model.model, name).embed_positions
        tables[f"{name}_positions"] = positions.weight[positions.offset :]
    save_file(tables, output / "embeddings.safetensors")
    shutil.copyfile(base / "tokenizer.json", output / "tokenizer.json")


def write_encoder(base: Path, output: Path, precision: str = "float32") -> None:
    from ctranslate2.converters import TransformersConverter

    TransformersConverter(str(base)).convert(str(output / precision), quantization=precision)
    shutil.copyfile(base / "tokenizer.json", output / "tokenizer.json")


def write_ranker(base: Path, adapter: Adapter, output: Path, runtime: str) -> None:
    model = BertModel.from_pretrained(base)
    merge_into(model, adapter)
    with tempfile.TemporaryDirectory() as scratch:
        merged = output if runtime == "torch" else Path(scratch)
        shutil.copytree(base, merged, copy_function=shutil.copyfile, dirs_exist_ok=True)
        model.save_pretrained(merged)
        if runtime != "torch":
            write_encoder(merged, output, "int8")


def write_verifier(base: Path, adapter: Adapter, output: Path, runtime: str) -> None:
    model = bare_network(base).eval()
    merge_into(model, adapter)
    shutil.copyfile(base / "tokenizer.json", output / "tokenizer.json")
    if runtime == "torch":
        model.save_pretrained(output)
        return
    from ctranslate2.converters import TransformersConverter

    with tempfile.TemporaryDirectory() as scratch:
        body = BertModel(model.config)
        body.load_state_dict(model.bert.state_dict(), strict=False)
        body.save_pretrained(scratch)
        AutoTokenizer.from_pretrained(base).save_pretrained(scratch)
        TransformersConverter(scratch).convert(str(output / "int8"), quantization="int8")
    save_file(model.classifier.state_dict(), output / "head.safetensors")


def main(kind: str, base: str, output: str, task: str = "", adapter: str = "") -> None:
    transformers_logging.set_verbosity_error()
    transformers_logging.disable_progress_bar()
    with torch.no_grad():
        if kind == "encoder":
            write_encoder(Path(base), Path(output))
        elif task == "ranker":
            write_ranker(Path(base), Adapter.open(task, adapter), Path(output), kind)
        elif task == "accountant":
            write_verifier(Path(base), Adapter.open(task, adapter), Path(output), kind)
        else:
            writers = {
                "torch": write_torch,
                "ctranslate2": write_ctranslate2,
                "onnxruntime": write_onnxruntime,
            }
            writers[kind](Path(base), Adapter.open(task, adapter), Path(output))
