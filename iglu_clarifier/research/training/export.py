"""Writes trained tensors as an adapter."""

from __future__ import annotations

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

from iglu_clarifier.language.version import LANGUAGE
from iglu_clarifier.models.store.adapter import FORMAT_VERSION, WEIGHTS_FILE, Adapter, Manifest
from iglu_clarifier.models.store.hub import BART, Source, sha256_of
from iglu_clarifier.research.training.loop import LORA_SCALE
from iglu_clarifier.research.training.recipe import Recipe

_PEFT_SUFFIX = ".default.weight"


def export(
    tensors: dict[str, torch.Tensor],
    folder: Path,
    recipe: Recipe,
    *,
    task: str,
    input_format: str,
    data: str,
    command: str,
    base: Source = BART,
) -> Adapter:
    """LoRA factors are stored in half precision, which halves the package."""
    if recipe.lora_rank is not None:
        tensors = {name.removesuffix(_PEFT_SUFFIX): value.half() for name, value in tensors.items()}
    folder.mkdir(parents=True, exist_ok=True)
    save_file(tensors, folder / WEIGHTS_FILE)
    manifest = Manifest(
        format_version=FORMAT_VERSION,
        task=task,
        base_model=base.name,
        base_revision=str(base.revision),
        input_format=input_format,
        lora_scale=0.0 if recipe.lora_rank is None else LORA_SCALE,
        weights_sha256=sha256_of(folder / WEIGHTS_FILE),
        data=data,
        command=command,
        seed=recipe.seed,
        threshold=0.5,
        language=LANGUAGE,
        decoder_layers=recipe.decoder_layers,
    )
    manifest.save(folder)
    return Adapter(folder.resolve(), manifest)


def trained_tensors(adapter: Adapter) -> dict[str, torch.Tensor]:
    """The inverse of `export`, to train on from an adapter."""
    return {
        name + _PEFT_SUFFIX * name.endswith((".lora_A", ".lora_B")): value.float()
        for name, value in load_file(adapter.folder / WEIGHTS_FILE).items()
    }
