"""A seeded, resumable fine-tuning loop."""

from __future__ import annotations

import hashlib
import random
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.helpers import disable_input_dtype_casting
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save, save_file
from tqdm import tqdm

from iglu_clarifier.errors import InputError
from iglu_clarifier.research.training.muon import Muon
from iglu_clarifier.research.training.recipe import Recipe

LORA_SCALE = 2.0
_SECONDS_BETWEEN_CHECKPOINTS = 60
_WARM_UP_SHARE = 0.05
# Each step's examples run as this many groups of like length, which saves padding.
_GROUPS_PER_STEP = 2
_STEPS_SORTED_TOGETHER = 40

Example = TypeVar("Example")


def with_lora(model: Any, recipe: Recipe, targets: list[str]) -> Any:
    if (rank := recipe.lora_rank) is not None:
        config = LoraConfig(r=rank, lora_alpha=int(rank * LORA_SCALE), target_modules=targets)
        inject_adapter_in_model(config, model)
    return model.train()


def grouped(
    epochs: Iterable[list[Example]], length: Callable[[Example], int] | None, recipe: Recipe
) -> list[list[list[Example]]]:
    """The steps, each as its groups of examples. With no `length`, each step is one group."""
    rng = random.Random(recipe.seed)
    size = max(1, recipe.batch_size // _GROUPS_PER_STEP)
    window = recipe.batch_size * _STEPS_SORTED_TOGETHER
    steps = []
    for examples in epochs:
        rng.shuffle(examples)
        if length is None:
            starts = range(0, len(examples), recipe.batch_size)
            steps += [[examples[start : start + recipe.batch_size]] for start in starts]
            continue
        groups = []
        for start in range(0, len(examples), window):
            alike = sorted(examples[start : start + window], key=length)
            groups += [alike[i : i + size] for i in range(0, len(alike), size)]
        rng.shuffle(groups)
        steps += [groups[i : i + _GROUPS_PER_STEP] for i in range(0, len(groups), _GROUPS_PER_STEP)]
    return steps[: recipe.max_steps]


def optimise(
    model: Any,
    steps: Sequence[list[list[Example]]],
    loss_of: Callable[[list[Example], list[list[Example]]], torch.Tensor],
    recipe: Recipe,
    checkpoint: Path,
    start_from: dict[str, torch.Tensor] | None = None,
) -> dict[str, torch.Tensor]:
    """Returns the trained tensors. `loss_of` is given one group, and the step that it is in."""
    trained = {name: p for name, p in model.named_parameters() if p.requires_grad}
    if start_from is not None:
        _start_from(start_from, trained)
    device = model.device.type
    in_bfloat16 = _narrow_frozen_layers(model, device)
    optimizers = _optimizers(trained, recipe)
    states = {
        name: optimizer.state[p]
        for optimizer in optimizers
        for name, p in trained.items()
        if any(p is own for own in optimizer.param_groups[0]["params"])
    }
    start = save(start_from) if start_from else b""
    run_id = hashlib.sha256(repr((recipe, steps)).encode() + start).hexdigest()
    done = _resume(checkpoint, run_id, trained, states)

    saved_at, smoothed = time.monotonic(), None
    progress = tqdm(range(done, len(steps)), "training", len(steps), initial=done, unit="step")
    for step in progress:
        # Seeding each step makes a resumed run equal to an unbroken one.
        torch.manual_seed(recipe.seed * 1_000_003 + step)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = recipe.learning_rate * _schedule(step, len(steps))
        loss = 0.0
        for part in steps[step]:
            with (
                torch.autocast(device, torch.bfloat16, enabled=in_bfloat16),
                # Widening each input to float32, only to narrow it again, takes a tenth of a step.
                disable_input_dtype_casting(model),
            ):
                part_loss = loss_of(part, steps[step])
            torch.autograd.backward(part_loss)
            loss += part_loss.item()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()
        smoothed = loss if smoothed is None else 0.97 * smoothed + 0.03 * loss
        progress.set_postfix(loss=f"{smoothed:.3f}", refresh=False)
        if step + 1 == len(steps) or time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
            _save(checkpoint, run_id, step + 1, trained, states)
            saved_at = time.monotonic()
    return {name: p.detach().cpu() for name, p in trained.items()}


def _optimizers(trained: dict[str, Any], recipe: Recipe) -> list[torch.optim.Optimizer]:
    factors = {name: p for name, p in trained.items() if recipe.muon and ".lora_" in name}
    others = [p for name, p in trained.items() if name not in factors]
    return [
        *([Muon(factors.values(), recipe.learning_rate)] if factors else []),
        *([torch.optim.AdamW(others, recipe.learning_rate, fused=True)] if others else []),
    ]


def _start_from(tensors: dict[str, torch.Tensor], trained: dict[str, Any]) -> None:
    if {n: t.shape for n, t in tensors.items()} != {n: p.shape for n, p in trained.items()}:
        raise InputError("the adapter to start from has another rank, or other layers")
    for name, tensor in tensors.items():
        trained[name].data.copy_(tensor)


def _narrow_frozen_layers(model: Any, device: str) -> bool:
    """Hold the frozen linear layers in bfloat16 if the device is faster so, and say whether."""
    fast = (
        torch.cuda.is_bf16_supported()
        if device == "cuda"
        else torch.cpu._is_avx512_bf16_supported()
    )
    for name, layer in model.named_modules() if fast else ():
        if (
            isinstance(layer, torch.nn.Linear)
            and not layer.weight.requires_grad
            and ".layer" in name
        ):
            layer.to(torch.bfloat16)
    return bool(fast)


def _schedule(step: int, total: int) -> float:
    warm_up = max(1.0, total * _WARM_UP_SHARE)
    return min(1.0, (step + 1) / warm_up, (total - step) / max(1.0, total - warm_up))


def _save(
    path: Path, run_id: str, done: int, trained: dict[str, Any], states: dict[str, Any]
) -> None:
    tensors = {}
    for name, parameter in trained.items():
        tensors[f"value/{name}"] = parameter.detach()
        tensors |= {f"{key}/{name}": value for key, value in states[name].items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    save_file(tensors, partial, metadata={"run": run_id, "done": str(done)})
    partial.replace(path)


def _resume(path: Path, run_id: str, trained: dict[str, Any], states: dict[str, Any]) -> int:
    """Load the checkpoint if there is one, and return the number of steps that it covers."""
    if not path.exists():
        return 0
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata()
    except SafetensorError as error:
        raise InputError(f"{path} is damaged ({error}); delete it to start again") from error
    if metadata["run"] != run_id:
        raise InputError(
            f"{path} belongs to a run with other data or settings; "
            "repeat that run's command, or choose another --output"
        )
    for key, tensor in load_file(path).items():
        kind, name = key.split("/", 1)
        if kind == "value":
            trained[name].data.copy_(tensor)
        else:
            states[name][kind] = tensor.to(trained[name].device)
    return int(metadata["done"])
