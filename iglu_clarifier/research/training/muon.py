"""Muon (Jordan et al. 2024) for LoRA's factors.

torch has one from 2.9 on, but it computes in bfloat16, which most CPUs only emulate.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import torch

_MOMENTUM, _WEIGHT_DECAY = 0.95, 0.1
# An orthogonal step of this size for each entry is about as long as AdamW's.
_AS_ADAMW = 0.2
# Of the iteration that takes every singular value to near 1.
_QUINTIC, _ROUNDS = (3.4445, -4.775, 2.0315), 5


class Muon(torch.optim.Optimizer):
    """Steps along the orthogonalised momentum of each matrix."""

    def __init__(self, matrices: Iterable[torch.Tensor], learning_rate: float) -> None:
        super().__init__(matrices, {"lr": learning_rate})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for matrix in group["params"]:
                state = self.state[matrix]
                if not state:
                    state["momentum"] = torch.zeros_like(matrix)
                state["momentum"].lerp_(matrix.grad, 1 - _MOMENTUM)
                way = _orthogonal(matrix.grad.lerp(state["momentum"], _MOMENTUM))
                matrix.mul_(1 - group["lr"] * _WEIGHT_DECAY)
                matrix.add_(way, alpha=-group["lr"] * _AS_ADAMW * max(matrix.shape) ** 0.5)


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    """The iteration runs on the small Gram matrix, so the long side is multiplied only twice."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    gram = (matrix @ matrix.T).double()
    total = one = torch.eye(len(gram), dtype=gram.dtype, device=gram.device)
    for _ in range(_ROUNDS):
        factor = _QUINTIC[0] * one + _QUINTIC[1] * gram + _QUINTIC[2] * gram @ gram
        total, gram = factor @ total, factor @ gram @ factor
    return total.float() @ matrix
