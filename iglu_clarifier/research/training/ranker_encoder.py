"""Fine-tunes the sentence encoder to tell apart the questions that words alone confuse."""

from __future__ import annotations

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch.nn.functional import cross_entropy, normalize
from transformers import AutoTokenizer, BertModel

from iglu_clarifier.models.ranking.dense import query_text
from iglu_clarifier.models.store.hub import ENCODER, fetch
from iglu_clarifier.research.training.augment import random_palette, recolor_text
from iglu_clarifier.research.training.export import trained_tensors
from iglu_clarifier.research.training.job import Job
from iglu_clarifier.research.training.loop import optimise, with_lora
from iglu_clarifier.research.training.ranker_data import Example, questions_of

_LORA_TARGETS = ["query", "key", "value", "dense"]
_MAX_TOKENS = 128
_TEXTS_PER_PASS = 8
_COSINE_SCALE = 10.0
# Below 1, hard negatives are drawn from further down the lexical ranking.
_NEGATIVE_SHARPNESS = 0.7


class TrainableEncoder:
    """The default encoder in torch. It is the published one until `fit` is called."""

    def __init__(self, job: Job) -> None:
        base, self._job = fetch(ENCODER), job
        torch.manual_seed(job.recipe.seed)
        model = BertModel.from_pretrained(
            base,
            add_pooling_layer=False,
            hidden_dropout_prob=job.recipe.dropout,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",
        )
        self._model = with_lora(model, job.recipe, _LORA_TARGETS).to(job.torch_device)
        self._tokenizer: Any = AutoTokenizer.from_pretrained(base)

    def fit(
        self, examples: Sequence[Example], lexical: torch.Tensor, checkpoint: Path
    ) -> dict[str, torch.Tensor]:
        """Returns the trained tensors.

        `lexical` scores each of `questions_of(examples)` for each example. It is added to the
        cosine in the loss, so the encoder learns only what the words do not already show.
        """
        recipe, questions = self._job.recipe, questions_of(examples)
        answers = torch.tensor([questions.index(example.question) for example in examples])
        wordings = [example.wording for example in examples]
        # Another person's question about the same command is no wrong answer.
        is_right = torch.zeros_like(lexical, dtype=torch.bool)
        for row, wording in enumerate(wordings):
            is_right[row, answers[[other == wording for other in wordings]]] = True
        wrong_ones = (_NEGATIVE_SHARPNESS * lexical).masked_fill(is_right, -1e4).softmax(1)

        def loss(group: list[tuple[int, Example]], _: object) -> torch.Tensor:
            rows = [row for row, _ in group]
            drawn = torch.multinomial(wrong_ones[rows], 1)[:, 0]
            columns, places = torch.unique(torch.cat([answers[rows], drawn]), return_inverse=True)
            targets = places[: len(rows)]
            palette = random_palette(random.Random(int(torch.randint(2**31, ()))))
            cosines = self._cosines(
                [recolor_text(query_text(example.request), palette) for _, example in group],
                [recolor_text(questions[column], palette) for column in columns.tolist()],
            )
            left_out = is_right[rows][:, columns].scatter(1, targets[:, None], False)
            scores = _COSINE_SCALE * cosines + lexical[rows][:, columns]
            return cross_entropy(scores.masked_fill(left_out, -torch.inf), targets)

        rng, size, steps = random.Random(recipe.seed), recipe.batch_size, []
        for _ in range(recipe.epochs):
            order = rng.sample(list(enumerate(examples)), len(examples))
            steps += [[order[start : start + size]] for start in range(0, len(order), size)]
        start_from = trained_tensors(self._job.start) if self._job.start else None
        return optimise(
            self._model.train(), steps[: recipe.max_steps], loss, recipe, checkpoint, start_from
        )

    @torch.no_grad()
    def similarities(self, examples: Sequence[Example], questions: list[str]) -> torch.Tensor:
        """A row for each example, and a column for each question."""
        self._model.float().eval()
        return self._cosines([query_text(example.request) for example in examples], questions)

    def _cosines(self, queries: list[str], questions: list[str]) -> torch.Tensor:
        vectors = self._embed([*queries, *questions])
        with torch.autocast(vectors.device.type, enabled=False):
            return (vectors[: len(queries)] @ vectors[len(queries) :].T).cpu()

    def _embed(self, texts: list[str]) -> torch.Tensor:
        order, sums = torch.tensor([len(text) for text in texts]).argsort(stable=True), []
        for alike in torch.split(order, _TEXTS_PER_PASS):
            inputs = self._tokenizer(
                [texts[n] for n in alike.tolist()],
                padding=True,
                pad_to_multiple_of=8,
                truncation=True,
                max_length=_MAX_TOKENS,
                return_tensors="pt",
            ).to(self._model.device)
            states = self._model(**inputs).last_hidden_state.float()
            sums.append((states * inputs["attention_mask"][..., None]).sum(1))
        return normalize(torch.cat(sums))[order.argsort()]
