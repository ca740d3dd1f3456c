"""Pretrained models from the model hub, checked before use."""

from __future__ import annotations

import hashlib
import logging
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from iglu_clarifier.errors import ModelError
from iglu_clarifier.models.store.disk import check_room
from iglu_clarifier.settings import Settings

_log = logging.getLogger(__name__)
_ENCODER_FILES = ["*.json", "*.txt", "*.model", "model.safetensors", "*_Dense/model.safetensors"]
_SHA256_DIGITS = 64


@dataclass(frozen=True)
class Source:
    """A hub repository or a local folder. Where `digests` are given, just those files."""

    name: str
    revision: str | None = None
    digests: Mapping[str, str] = field(default_factory=dict)
    megabytes: int | None = None


BART = Source(
    "facebook/bart-base",
    "aadd2ab0ae0c8268c7c9693540e9904811f36177",
    {
        "config.json": "c4022c931216afcb778991477332e5312aca8be478027ee3a8bf34b7004c44e2",
        "merges.txt": "1ce1664773c50f3e0cc8842619a93edc4624525b728b188a9e0be33b7726adc5",
        "model.safetensors": "1bd3ac8e5b3ac71c77cf18fbcd8b113e0bfceced94c5cfbbb9a2b4bb4781190b",
        "tokenizer.json": "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
        "vocab.json": "9e7f63c2d15d666b52e21d250d2e513b87c9b713cfa6987a82ed89e5e6e50655",
    },
    megabytes=560,
)
ENCODER = Source(
    Settings.encoder,
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    {
        "1_Pooling/config.json": (
            "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23"
        ),
        "config.json": "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
        "config_sentence_transformers.json": (
            "061ca9d39661d6c6d6de5ba27f79a1cd5770ea247f8d46412a68a498dc5ac9f3"
        ),
        "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
        "modules.json": "84e40c8e006c9b1d6c122e02cba9b02458120b5fb0c87b746c41e0207cf642cf",
        "sentence_bert_config.json": (
            "fc1993fde0a95c24ec6c022539d41cf6e2f7c9721e5415d6fb6897472a9cd4b7"
        ),
        "special_tokens_map.json": (
            "303df45a03609e4ead04bc3dc1536d0ab19b5358db685b6f3da123d05ec200e3"
        ),
        "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
        "tokenizer_config.json": (
            "acb92769e8195aabd29b7b2137a9e6d6e25c476a4f15aa4355c233426c61576b"
        ),
        "vocab.txt": "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
    },
    megabytes=92,
)
# Of seven encoders, this gave the paper's ranking its best MRR on held-out train rows.
PAPER_ENCODER = Source(
    "intfloat/e5-small-v2",
    "ffb93f3bd4047442299a41ebb6fa998a38507c52",
    {
        "1_Pooling/config.json": (
            "987f7a67a38fa564c849bb5d277c52ab9088a84368fc0be31a354125aebb12a0"
        ),
        "config.json": "5dfb0363cd0243be179c03bcaafd1542d0fbb95e8cbcf575fff3e229342adc2f",
        "model.safetensors": "45bfa60070649aae2244fbc9d508537779b93b6f353c17b0f95ceccb1c5116c1",
        "modules.json": "c6e29747481e8b5dd2b58401966aeac910de39092f90cda9a704b1545f902b04",
        "sentence_bert_config.json": (
            "948201d8329907aae938fa62f9ceeed53f5694dacc2b87b9f3b78b37ee986529"
        ),
        "special_tokens_map.json": (
            "b6d346be366a7d1d48332dbc9fdf3bf8960b5d879522b7799ddba59e76237ee3"
        ),
        "tokenizer.json": "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
        "tokenizer_config.json": (
            "ae83fa6ca0333117ff12606020af925d648667ef70d92ff7f27d781ba0ca4544"
        ),
        "vocab.txt": "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
    },
    megabytes=135,
)
WHISPER = Source(
    "openai/whisper-small",
    "973afd24965f72e36ca33b3055d56a652f456b4d",
    {
        "config.json": "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4",
        "generation_config.json": (
            "71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53"
        ),
        "model.safetensors": "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b",
        "preprocessor_config.json": (
            "9b5cd03a36fbb8a627c64d98a5b5b126ead95a77720723944487311f0110b666"
        ),
        "tokenizer.json": "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
        "tokenizer_config.json": (
            "2a4c4281cf9f51ac6ccc406fdc711a087afe6530f671fa7b80953edc498275ce"
        ),
        "special_tokens_map.json": (
            "e67ae3a0aaa99abcd9f187138e12db1f65c16a14761c50ef10eef2c174a7a691"
        ),
        "added_tokens.json": "9715fd2243b6f06a5858b5e32950d2853f73dd5bc201aafcf76f5082a2d8acd1",
    },
    megabytes=970,
)
CROSS_ENCODER = Source(
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    {
        "config.json": "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc",
        "model.safetensors": "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
        "tokenizer.json": "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
        "tokenizer_config.json": "a5c2e5a7b1a29a0702cd28c08a399b5ecc110c263009d17f7e3b415f25905fd8",
        "vocab.txt": "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
    },
    megabytes=92,
)


def source_named(name: str, revision: str | None = None) -> Source:
    for known in (BART, ENCODER, PAPER_ENCODER, CROSS_ENCODER, WHISPER):
        if name == known.name and revision in (None, known.revision):
            return known
    return Source(name, revision)


def sha256_of(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as stream:
        while chunk := stream.read(2**20):
            digest.update(chunk)
    return digest.hexdigest()


def fetch(source: Source) -> Path:
    """The model's folder. The network is used only for what is missing or damaged."""
    if Path(source.name).is_dir():
        return Path(source.name)
    try:
        folder = _download(source, None, local_files_only=True)
    except ModelError:
        size = f" ({source.megabytes} MB)" if source.megabytes else ""
        _log.info("downloading %s%s; this happens once", source.name, size)
        folder = _download(source, None)
    if damaged := _damaged(source, folder):
        _log.warning("%s: %s missing or damaged; fetching again", source.name, ", ".join(damaged))
        for name in damaged:
            (folder / name).resolve().unlink(missing_ok=True)
            (folder / name).unlink(missing_ok=True)
        folder = _download(source, damaged if source.digests else None)
        if damaged := _damaged(source, folder):
            raise ModelError(f"{source.name}: {', '.join(damaged)} arrived missing or damaged")
    return folder


def _download(source: Source, names: list[str] | None, local_files_only: bool = False) -> Path:
    from huggingface_hub import constants, snapshot_download

    # If the disk does fill up, our own error says so.
    warnings.filterwarnings("ignore", "Not enough free disk space", module="huggingface_hub")
    try:
        return Path(
            snapshot_download(
                source.name,
                revision=source.revision,
                allow_patterns=names or list(source.digests) or _ENCODER_FILES,
                local_files_only=local_files_only,
            )
        )
    except Exception as error:  # The hub client raises its HTTP library's errors as they come.
        if not local_files_only:
            check_room(Path(constants.HF_HUB_CACHE), error, "HF_HOME")
        raise ModelError(
            f"cannot download {source.name}: {(str(error) or repr(error)).splitlines()[0]} "
            "Run `iglu-clarifier download` once with a network connection."
        ) from error


def _damaged(source: Source, folder: Path) -> list[str]:
    digests = dict(source.digests)
    if not digests:
        # The hub's cache links a large file to a name that is its SHA-256. With Xet that is a
        # link again, to a name that is another hash.
        weights = folder / "model.safetensors"
        digests[weights.name] = weights.readlink().name if weights.is_symlink() else ""
    return [
        name
        for name, digest in digests.items()
        if not (folder / name).is_file()
        or (len(digest) == _SHA256_DIGITS and sha256_of(folder / name) != digest)
    ]
