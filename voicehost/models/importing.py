"""Copying models in from a folder, a zip or a USB stick. The source is only ever read."""

import ctypes
import shutil
import sys
import zipfile
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from voicehost.errors import UserError
from voicehost.models import catalogue, store, vosk_folder
from voicehost.models.catalogue import HEARING, ModelError, PiperVoice, Report
from voicehost.models.finding import title_of

SEARCH_DEPTH = 6  # from /media, through the user and the drive, into a copied checkout
MOST_FOLDERS = 1000  # the shallowest: what is mounted may be a whole hard disk
MOUNT_FOLDERS = ("/media", "/run/media", "/mnt", "/Volumes")
_TELLING_NAMES = ("vosk-model", "voicehost", "models")
_REMOVABLE_DRIVE, _CD_DRIVE = 2, 5  # as Windows numbers them

Trial = Callable[[Path], bool]  # whether a Vosk model loads


def removable_drives() -> list[Path]:
    if sys.platform == "win32":
        kind = ctypes.windll.kernel32.GetDriveTypeW
        drives = [f"{letter}:\\" for letter in "DEFGHIJKLMNOPQRSTUVWXYZ"]
        places = [drive for drive in drives if kind(drive) in (_REMOVABLE_DRIVE, _CD_DRIVE)]
    else:
        places = list(MOUNT_FOLDERS)
    return [folder for folder in map(Path, places) if folder.is_dir()]


def import_models(sources: list[Path], report: Report, loads: Trial) -> bool:
    """Install every model found. False if one of them was unusable."""
    for source in sources:
        if not source.exists():
            raise UserError(f"{source} doesn't exist.")
    found = [model for source in sources for model in _models_in(source)]
    if not found:
        places = " or ".join(map(str, sources)) or "any drive"
        raise UserError(f"There is no Vosk model, and none of the host's voices, in {places}.")
    failures = []
    for model in found:
        try:
            with store.staging() as folder:
                names = _install(model, folder, loads)
        except ModelError as error:
            failures.append(f"Couldn't import {model}: {error}.")
        else:
            for name in names:
                report(f"Imported {title_of(name)} from {model.name}.")
    if len(failures) == len(found):
        raise UserError(failures[0])
    for failure in failures:
        report(failure)
    return not failures


def _voice_of(path: Path) -> PiperVoice | None:
    voices = catalogue.VOICES.values()
    return next((voice for voice in voices if voice.weights.name == path.name), None)


def _models_in(source: Path) -> Iterator[Path]:
    waiting, opened = deque([(source, 0)]), 0
    while waiting:
        path, depth = waiting.popleft()
        with suppress(OSError):  # such as lost+found
            if path.is_file():
                # A stick holds many zips. Open one only if it was named, or its name is telling.
                telling = depth == 0 or path.name.lower().startswith(_TELLING_NAMES)
                if _voice_of(path) or (
                    telling and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path))
                ):
                    yield path
            elif vosk_folder.is_model(path):
                yield path
            # A Mac lists its system disk among the drives, as a link.
            elif (
                depth < SEARCH_DEPTH and opened < MOST_FOLDERS and not (depth and path.is_symlink())
            ):
                opened += 1
                children = sorted(path.glob("[!.]*"))
                waiting.extend((child, depth + 1) for child in children)


def _install(model: Path, folder: Path, loads: Trial) -> list[str]:
    if model.is_dir():
        return [_install_vosk(model, folder, loads)]
    if voice := _voice_of(model):
        return [_install_voice(voice, model.parent, folder)]
    if model.name == catalogue.VOSK.name and not catalogue.VOSK.matches(model):
        raise ModelError("it fails its hash check, so download it again")
    unpacked = store.unpack(model, folder / "unpacked")
    inside = [each for each in _models_in(unpacked) if each.is_dir() or _voice_of(each)]
    if not inside:
        raise ModelError("it holds no Vosk model and none of the host's voices")
    return [name for each in inside for name in _install(each, folder, loads)]


def _install_vosk(source: Path, folder: Path, loads: Trial) -> str:
    if damage := vosk_folder.damage(source):
        raise ModelError(f"it {damage}")
    if not loads(source):  # it would take the place of one that works
        raise ModelError("it is damaged, and won't load")
    copy = folder / "copy" / source.resolve().name
    for file in filter(Path.is_file, source.rglob("*")):
        target = copy / file.relative_to(source)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)  # not its permissions: a stick may be read-only
    store.keep_vosk(copy)
    return HEARING


def _install_voice(voice: PiperVoice, source: Path, folder: Path) -> str:
    for asset in voice.assets:
        if not (source / asset.name).is_file():
            raise ModelError(f"{asset.name} should be beside it")
        if not asset.matches(shutil.copyfile(source / asset.name, folder / asset.name)):
            raise ModelError(f"{asset.name} fails its hash check, so download it again")
    store.keep_voice(voice, folder)
    return voice.name
