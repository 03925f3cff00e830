"""The state of each model, as a sentence that says how to mend it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from voicehost import paths
from voicehost.models import store, vosk_folder
from voicehost.models.catalogue import HEARING, VOICES
from voicehost.models.finding import named_vosk


@dataclass(frozen=True)
class Status:
    state: Literal["ready", "absent", "damaged"]
    sentence: str


def status(
    name: str, thorough: bool = False, loads: Callable[[Path], bool] | None = None
) -> Status:
    """A thorough check reads every byte. `loads` tries a Vosk model out."""
    return _hearing(thorough, loads) if name == HEARING else _voice(name, thorough)


def _hearing(thorough: bool, loads: Callable[[Path], bool] | None) -> Status:
    named = named_vosk()
    folder = named or store.stored_vosk() or next(iter(store.stored_vosk_folders()), None)
    if folder is None:
        return _absent("The hearing model", HEARING)
    flaw = vosk_folder.damage(folder) if thorough else vosk_folder.flaw(folder)
    if not flaw and loads and not loads(folder):
        flaw = "is damaged, and won't load"
    if flaw and named:
        return Status(
            "damaged", f"VOICEHOST_VOSK_MODEL names {named}, which {flaw}. Correct it or unset it."
        )
    if flaw:
        return Status("damaged", f"The hearing model {folder.name} {flaw}. {_mend(HEARING)}")
    return Status("ready", f"The hearing model is ready: {folder.name}.")


def _voice(name: str, thorough: bool) -> Status:
    voice = VOICES[name]
    title = f"The voice {name.capitalize()} ({voice.description})"
    if not any((paths.models() / asset.name).exists() for asset in voice.assets):
        return _absent(title, name)
    if store.is_intact(name) if thorough else store.stored_voice(voice):
        return Status("ready", f"{title} is ready.")
    return Status("damaged", f"{title} is damaged. {_mend(name)}")


def _absent(title: str, name: str) -> Status:
    return Status("absent", f"{title} isn't installed. {_mend(name)}")


def _mend(name: str) -> str:
    return f"Run voicehost models download {name}."
