"""The settings file: TOML that people edit by hand, and that the host updates in place."""

import os
import tomllib
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from voicehost import paths
from voicehost.preferences import FASTEST, LOUDEST, QUIETEST, SLOWEST, Preferences
from voicehost.text_files import decoded

VERSION = 1
FILE_NAME = "settings.toml"
LARGEST_FILE = 1_000_000

TEMPLATE = f"""\
# voicehost's settings. Edit them here, or change them by voice during a game.
version = {VERSION}

# Devices, by any part of the name that `voicehost doctor` lists. Empty means the system's default.
microphone = ""
speaker = ""

# A voice that `voicehost models` lists, or "system". Empty means the default voice.
voice = ""
# From {SLOWEST} to {FASTEST}.
speed = {Preferences.speed}
# From {QUIETEST} to {LOUDEST}.
volume = {Preferences.volume}
# Shorter announcements.
brief = false
# Say "bravo" rather than "B".
phonetic_letters = false
# The short sounds for listening, accepted, match, letter and win.
earcons = true
# Listen only after the Tab key.
push_to_talk = false
# Let speech cut the host off.
interruptions = true

# Which answers sound the same, unless --accent says: "us" or "gb".
accent = "us"

# The last table, in seat order.
players = []
# How to say names, such as {{ Siobhan = "shiv awn" }}.
name_sounds = {{}}
"""


@dataclass(frozen=True)
class Settings:
    preferences: Preferences = field(default_factory=Preferences)
    microphone: str = ""
    speaker: str = ""


@dataclass(frozen=True)
class Rule:
    wanted: str
    allows: Callable[[Any], bool]


def _between(low: float, high: float) -> Rule:
    return Rule(
        f"a number from {low} to {high}",
        lambda value: type(value) in (int, float) and low <= value <= high,
    )


def _all_text(values: Any) -> bool:
    return all(isinstance(value, str) and value.strip() for value in values)


_TEXT = Rule("a name in quotes", lambda value: isinstance(value, str))
_SWITCH = Rule("true or false, without quotes", lambda value: isinstance(value, bool))
RULES = {
    "version": Rule("a whole number", lambda value: type(value) is int and value >= 1),
    "microphone": _TEXT,
    "speaker": _TEXT,
    "voice": _TEXT,
    "speed": _between(SLOWEST, FASTEST),
    "volume": _between(QUIETEST, LOUDEST),
    "brief": _SWITCH,
    "phonetic_letters": _SWITCH,
    "earcons": _SWITCH,
    "push_to_talk": _SWITCH,
    "interruptions": _SWITCH,
    "accent": Rule('"us" or "gb"', lambda value: value in ("us", "gb")),
    "players": Rule(
        "a list of names in quotes", lambda value: isinstance(value, list) and _all_text(value)
    ),
    "name_sounds": Rule(
        "a table of names and how they sound",
        lambda value: isinstance(value, dict) and _all_text(value.values()),
    ),
}


def settings_path() -> Path:
    return paths.home() / FILE_NAME


def load_settings(warn: Callable[[str], None]) -> Settings:
    """Read the file. Whatever is wrong in it is named to `warn` and takes its default."""
    try:
        written = tomllib.loads(_read(settings_path()))
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except (OSError, ValueError, RecursionError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        warn(f"I can't read {FILE_NAME}, so I'm using the default settings: {cause}.")
        return Settings()

    values = _usable(written, warn)
    if values.pop("version", VERSION) > VERSION:
        warn(f"{FILE_NAME} is from a newer voicehost, so I won't save changes to it.")
    by_hand = {key: values.pop(key) for key in ("microphone", "speaker") if key in values}
    values["players"] = tuple(name.strip() for name in values.get("players", ()))
    return Settings(Preferences(**values), **by_hand)


def create_settings() -> None:
    """Write the commented defaults if there is no file, so that there is something to edit."""
    if not settings_path().exists():
        _replace(settings_path(), TEMPLATE)


def save_preferences(before: Preferences, after: Preferences) -> None:
    """Write only what changed, so that comments, unknown keys and fresh edits survive.

    A file that `load_settings` could not read, or that a newer release wrote, is left alone.
    Raises OSError where the disk refuses.
    """
    import tomlkit

    create_settings()
    try:
        text = _read(settings_path())
        version = tomllib.loads(text).get("version")
    except (ValueError, RecursionError):
        return
    if isinstance(version, int) and version > VERSION:
        return

    document = tomlkit.parse(text)
    old = asdict(before)
    for key, value in asdict(after).items():
        if value == old[key]:
            continue
        if isinstance(value, dict):
            table = tomlkit.inline_table()
            table.update(value)
            document.setdefault(key, table)
            if isinstance(document[key], dict) and old[key].keys() <= value.keys():
                document[key].update(value)
            else:
                document[key] = table
        else:
            document[key] = list(value) if isinstance(value, tuple) else value
    _replace(settings_path(), tomlkit.dumps(document))


def _usable(written: dict[str, Any], warn: Callable[[str], None]) -> dict[str, Any]:
    values = {}
    for key, value in written.items():
        if key not in RULES:
            _mention_slip(key, value, warn)
        elif RULES[key].allows(value):
            values[key] = value.strip() if isinstance(value, str) else value
        else:
            shown = repr(value)[:40]
            warn(f"In {FILE_NAME}, {key} must be {RULES[key].wanted}, so I'm ignoring {shown}.")
    return values


def _mention_slip(key: str, value: Any, warn: Callable[[str], None]) -> None:
    """An unknown key may be a later release's, so only one that looks like ours is mentioned."""
    from difflib import get_close_matches

    if meant := get_close_matches(key.lower(), RULES, n=1, cutoff=0.8):
        warn(f"In {FILE_NAME}, I'm ignoring {key[:40]}, which may be meant as {meant[0]}.")
    elif isinstance(value, dict) and (strays := [name for name in value if name in RULES]):
        warn(f"In {FILE_NAME}, I'm ignoring {strays[0]}, which belongs above [{key[:40]}].")


def _read(path: Path) -> str:
    """The text, however an editor saved it."""
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise ValueError("it is larger than a megabyte")
    text = decoded(data)
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")


def _replace(path: Path, text: str) -> None:
    """Swap the new text in whole, so that a power cut leaves the old file or the new one."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".new")
    try:
        with draft.open("w", encoding="utf-8", errors="replace") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
