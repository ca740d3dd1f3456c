"""A trained adapter: a folder with its weights and its manifest."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from iglu_clarifier.dialogue.calibration import UNRECORDED
from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.formats.records import read_record
from iglu_clarifier.language.version import LANGUAGE

FORMAT_VERSION = 3
SHIPPED = Path(__file__).resolve().parents[2] / "weights"
WEIGHTS_FILE = "adapter.safetensors"
MANIFEST_FILE = "manifest.json"
_INPUT_FORMATS = {
    "generator": ("md+command", "command"),
    "parser": ("context+utterance",),
    # The verifier, under the name that folders and manifests have for it.
    "accountant": ("utterance+program",),
    "ranker": ("gap+command",),
}


@dataclass(frozen=True)
class Manifest:
    format_version: int
    task: str
    base_model: str
    base_revision: str
    input_format: str
    # The weights are LoRA factors with this scale, or whole tensors if it is 0.
    lora_scale: float
    weights_sha256: str
    data: str
    command: str
    seed: int
    # The generator asks from this probability up. The parser's are in the calibration file.
    threshold: float
    # The version of the language that a parser writes. The first release's manifests have none.
    language: int = 1
    # What `teach` first began with, as the last of its `names`. That one's calibration holds.
    taught_from: str = ""
    # The layers of the base model's decoder that it keeps; all, if none is named.
    decoder_layers: tuple[int, ...] = ()

    def save(self, folder: Path) -> None:
        (folder / MANIFEST_FILE).write_text(json.dumps(asdict(self), indent=2) + "\n", "utf-8")


@dataclass(frozen=True)
class Adapter:
    folder: Path
    manifest: Manifest

    @property
    def names(self) -> tuple[str, ...]:
        """What a calibration may record that holds for this adapter, its origin last."""
        manifest = self.manifest
        older = UNRECORDED if manifest.format_version == 1 else ""
        return tuple(filter(None, (manifest.weights_sha256, manifest.taught_from, older)))

    @classmethod
    def open(cls, task: str, folder: str | Path | None = None) -> Adapter:
        """The adapter in `folder`, or the shipped one for the task."""
        folder = Path(folder).expanduser().resolve() if folder else SHIPPED / task
        path = folder / MANIFEST_FILE
        manifest = read_record(path, Manifest, FORMAT_VERSION)
        if manifest.task != task:
            raise InputError(f"{folder} holds a {quoted(manifest.task)} adapter, not a {task}")
        if manifest.input_format not in _INPUT_FORMATS[task]:
            raise InputError(f"{path}: unknown input_format {quoted(manifest.input_format)}")
        if not 0 <= manifest.threshold <= 1:
            raise InputError(f"{path}: the threshold must be between 0 and 1")
        if task == "parser" and not 1 <= manifest.language <= LANGUAGE:
            raise InputError(
                f"{path}: it writes language {manifest.language}, and this release reads up to "
                f"{LANGUAGE}; upgrade iglu_clarifier"
            )
        return cls(folder, manifest)
