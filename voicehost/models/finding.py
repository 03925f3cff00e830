"""Getting a model when the host starts: from disk if possible, by download if need be."""

import os
import threading
from contextlib import suppress
from pathlib import Path

from voicehost import paths
from voicehost.models import catalogue, store, vosk_folder
from voicehost.models.catalogue import HEARING, ModelError, Report
from voicehost.models.download import fetch, offline

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 15.0, 600.0


def title_of(name: str) -> str:
    return "the hearing model" if name == HEARING else f"the voice {name.capitalize()}"


def named_vosk() -> Path | None:
    named = os.environ.get("VOICEHOST_VOSK_MODEL")
    return vosk_folder.model_within(Path(named).expanduser()) if named else None


def find_vosk(report: Report, download: bool = True) -> Path | None:
    """The folder that VOICEHOST_VOSK_MODEL names, else ours, else a download. Never raises."""
    if named := named_vosk():
        flaw = vosk_folder.flaw(named)
        if not flaw:
            return named
        report(f"VOICEHOST_VOSK_MODEL names {named}, which {flaw}.")
    if stored := store.stored_vosk():
        return stored
    for unusable in store.stored_vosk_folders():
        report(f"The folder {unusable} {vosk_folder.flaw(unusable)}.")
    # Somebody who names a folder has chosen not to download.
    if named or not download:
        return None
    return _downloaded(HEARING, report)


def find_voice(name: str, report: Report, download: bool = True) -> Path | None:
    """The weights of a Piper voice, by its short name or Piper's. Never raises."""
    voice = catalogue.voice_called(name)
    if voice is None:
        report(f"There is no voice called {name}.")
        return None
    stored = store.stored_voice(voice)
    if stored or not download:
        return stored
    return _downloaded(voice.name, report)


def download_model(name: str, report: Report) -> Path:
    """Raises ModelError."""
    with store.staging() as folder:
        if name == HEARING:
            archive = fetch(catalogue.VOSK, folder, title_of(name), report)
            unpacked = store.unpack(archive, folder / "unpacked")
            return store.keep_vosk(vosk_folder.model_within(unpacked))
        voice = catalogue.VOICES[name]
        if store.is_intact(name):  # another process fetched it while we waited our turn
            return paths.models() / voice.weights.name
        for asset in reversed(voice.assets):  # the large file last, so that it is never lost
            fetch(asset, folder, title_of(name), report)
        return store.keep_voice(voice, folder)


def keep_trying(voice: str, report: Report, stop: threading.Event) -> None:
    """Fetch what is missing, quietly, for a kiosk that was up before its network. Blocks."""
    pause = FIRST_PAUSE_SECONDS
    while not offline() and (missing := _missing(voice)) and not stop.wait(pause):
        for name in missing:
            with suppress(ModelError):
                download_model(name, lambda _: None)
                report(f"Downloaded {title_of(name)}. I'll use it from the next time I start.")
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)


def _missing(voice_name: str) -> list[str]:
    voice = catalogue.voice_called(voice_name)
    missing = [] if named_vosk() or store.stored_vosk() else [HEARING]
    return [*missing, voice.name] if voice and not store.stored_voice(voice) else missing


def _downloaded(name: str, report: Report) -> Path | None:
    if offline():
        return None
    try:
        found = download_model(name, report)
    except ModelError as error:
        report(f"I couldn't download {title_of(name)}: {error}.")
        return None
    report(f"Downloaded {title_of(name)}.")
    return found
