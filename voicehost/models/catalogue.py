"""The files that we download, pinned by hash."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

Report: TypeAlias = Callable[[str], None]  # takes one whole line, fit to be spoken

HEARING = "hearing"
DEFAULT_VOICE = "linda"


class ModelError(Exception):
    """A model can't be had. The message is a clause that names the cause."""


@dataclass(frozen=True)
class Asset:
    name: str
    sha256: str
    sources: tuple[str, ...]  # folders on the web, in the order tried
    size: int | None = None

    def matches(self, path: Path) -> bool:
        return path.is_file() and sha256_of(path) == self.sha256


@dataclass(frozen=True)
class PiperVoice:
    name: str  # as a player says it
    description: str
    weights: Asset
    config: Asset

    @property
    def assets(self) -> tuple[Asset, Asset]:
        return self.weights, self.config

    @property
    def piper_name(self) -> str:
        return self.weights.name.removesuffix(".onnx")


def sha256_of(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _piper_files(name: str, size: int, weights_hash: str, config_hash: str) -> tuple[Asset, Asset]:
    folder = name.replace("-", "/")
    sources = tuple(
        f"https://huggingface.co/rhasspy/piper-voices/resolve/{revision}/en/{folder}"
        for revision in ("v1.0.0", "main")  # main may be retrained, and then fails the hash
    )
    return (
        Asset(f"{name}.onnx", weights_hash, sources, size),
        Asset(f"{name}.onnx.json", config_hash, sources),
    )


VOSK = Asset(
    "vosk-model-small-en-us-0.15.zip",
    "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
    (
        "https://alphacephei.com/vosk/models",
        "https://huggingface.co/rhasspy/vosk-models/resolve/main/en",
    ),
)

VOICES = {
    voice.name: voice
    for voice in (
        PiperVoice(
            "linda",
            "an American woman",
            *_piper_files(
                "en_US-ljspeech-medium",
                63_531_379,
                "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
                "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
            ),
        ),
        PiperVoice(
            "john",
            "an American man",
            *_piper_files(
                "en_US-john-medium",
                63_531_379,
                "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
                "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
            ),
        ),
        PiperVoice(
            "cori",
            "a British woman, too slow for a Raspberry Pi",
            *_piper_files(
                "en_GB-cori-high",
                114_219_352,
                "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903",
                "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec",
            ),
        ),
    )
}


def voice_called(name: str) -> PiperVoice | None:
    """The voice with this short name or Piper name. No name is the default voice."""
    wanted = name.strip().casefold() or DEFAULT_VOICE
    for voice in VOICES.values():
        if wanted in (voice.name, voice.piper_name.casefold()):
            return voice
    return None
