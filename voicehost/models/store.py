"""The models folder. A model is put together aside and appears there whole, or not at all."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from voicehost import paths
from voicehost.models import vosk_folder
from voicehost.models.catalogue import HEARING, VOICES, ModelError, PiperVoice

LARGEST_UNPACKED_BYTES = 1_000_000_000


def stored_vosk_folders() -> list[Path]:
    """Usable or not, the latest to arrive first."""
    folders = [path for path in paths.models().glob("vosk-model*") if path.is_dir()]
    folders.sort(key=lambda folder: folder.stat().st_mtime, reverse=True)
    return [vosk_folder.model_within(folder) for folder in folders]


def stored_vosk() -> Path | None:
    return next((each for each in stored_vosk_folders() if not vosk_folder.flaw(each)), None)


def stored_voice(voice: PiperVoice) -> Path | None:
    """The voice's weights, if they are the right size. Hashing is too slow for every start."""
    weights, config = (paths.models() / asset.name for asset in voice.assets)
    try:
        whole = weights.stat().st_size == voice.weights.size and voice.config.matches(config)
    except OSError:
        return None
    return weights if whole else None


def is_intact(name: str) -> bool:
    """Whether the model is here, and every byte of it is right."""
    if name == HEARING:
        folder = stored_vosk()
        return folder is not None and not vosk_folder.damage(folder)
    return all(asset.matches(paths.models() / asset.name) for asset in VOICES[name].assets)


@contextmanager
def staging() -> Iterator[Path]:
    """An empty folder beside the models, for one process at a time."""
    from filelock import FileLock

    folder = paths.models() / ".partial"
    try:
        paths.models().mkdir(parents=True, exist_ok=True)
        with FileLock(paths.models() / ".lock"):
            shutil.rmtree(folder, ignore_errors=True)  # left by a process that was killed
            folder.mkdir()
            try:
                yield folder
            finally:
                shutil.rmtree(folder, ignore_errors=True)
    except OSError as error:
        cause = (error.strerror or "a file could not be copied").lower()
        raise ModelError(f"it can't be put in {paths.models()} ({cause})") from None


def unpack(archive: Path, folder: Path) -> Path:
    try:
        with zipfile.ZipFile(archive) as opened:
            if sum(member.file_size for member in opened.infolist()) > LARGEST_UNPACKED_BYTES:
                raise ModelError(f"{archive.name} unpacks to more than a gigabyte")
            opened.extractall(folder)  # drops any "../" and leading "/" from names
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise ModelError(f"{archive.name} is damaged or is not a zip file") from None
    return folder


def keep_vosk(staged: Path) -> Path:
    name = staged.name if staged.name.startswith("vosk-model") else "vosk-model-imported"
    target = paths.models() / name
    vosk_folder.write_manifest(staged)
    _flush(staged.rglob("*"))
    if target.is_symlink():
        target.unlink()
    elif target.exists():
        target.rename(paths.models() / ".partial" / "replaced")
    os.utime(staged)
    return staged.rename(target)


def keep_voice(voice: PiperVoice, staged: Path) -> Path:
    _flush(staged / asset.name for asset in voice.assets)
    for asset in voice.assets:
        (staged / asset.name).replace(paths.models() / asset.name)
    return paths.models() / voice.weights.name


def _flush(files: Iterator[Path]) -> None:
    """A kiosk is switched off at the wall, perhaps a moment from now."""
    for file in filter(Path.is_file, files):
        with file.open("rb+") as stream:
            os.fsync(stream.fileno())
