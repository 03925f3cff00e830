"""The kiosk's systemd user units. A user unit, because PipeWire belongs to a user's session."""

import os
import sys
from pathlib import Path

from voicehost.errors import UserError

KIOSK, SCREEN = NAMES = "voicehost.service", "voicehost-screen.service"

SIGNATURE = "# Written by `voicehost service install`. Change it with `systemctl --user edit`."
LINGER_NOTE = "# Lingering was turned on for this unit, and is turned off when it is removed."

FOLDER_VARIABLES = ("VOICEHOST_HOME", "VOICEHOST_MODELS", "VOICEHOST_VOSK_MODEL")
OTHER_VARIABLES = ("VOICEHOST_OFFLINE", "VOICEHOST_MIRROR")

KIOSK_UNIT = """\
{notes}
[Unit]
Description=voicehost kiosk
After=pipewire.service pipewire-pulse.service wireplumber.service pulseaudio.service
StartLimitIntervalSec=0

[Service]
ExecStart={command}
{environment}
Restart=on-failure
RestartSec=3
SuccessExitStatus=143
KillMode=mixed
TimeoutStopSec=10

[Install]
WantedBy=default.target
"""

SCREEN_UNIT = """\
{notes}
[Unit]
Description=voicehost full-screen display
After={kiosk}
StartLimitIntervalSec=0

[Service]
ExecStart={command}
Restart=always
RestartSec=5

[Install]
WantedBy=default.target
"""


def folder() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "systemd", "user")


def installed() -> list[str]:
    """The units there that we wrote."""
    return [name for name in NAMES if _text(name).startswith(SIGNATURE)]


def began_lingering() -> bool:
    return LINGER_NOTE in _text(KIOSK)


def contents(port: int | None, began_lingering: bool) -> dict[str, str]:
    """Name -> text. The kiosk gets the folders that this shell has chosen."""
    variables = {"PYTHONUNBUFFERED": "1"}
    for name in filter(os.environ.get, FOLDER_VARIABLES + OTHER_VARIABLES):
        value = os.environ[name]
        variables[name] = (
            str(Path(value).expanduser().absolute()) if name in FOLDER_VARIABLES else value
        )
    units = {
        KIOSK: KIOSK_UNIT.format(
            notes=f"{SIGNATURE}\n{LINGER_NOTE}" if began_lingering else SIGNATURE,
            command=_command(f"kiosk --display {port}" if port else "kiosk"),
            environment="\n".join(
                f"Environment={_quoted(f'{name}={value}')}" for name, value in variables.items()
            ),
        )
    }
    if port:
        command = _command(f"service screen {port}")
        units[SCREEN] = SCREEN_UNIT.format(notes=SIGNATURE, kiosk=KIOSK, command=command)
    return units


def write(name: str, text: str) -> None:
    """Whole or not at all: a kiosk is switched off at the wall."""
    folder().mkdir(parents=True, exist_ok=True)
    draft = folder() / f".{name}.new"
    draft.write_text(text, encoding="utf-8")
    _sync(draft)
    draft.replace(folder() / name)


def sync_folders() -> None:
    """The units' names, and the links that enable them."""
    for each in (folder(), *folder().glob("*.wants")):
        _sync(each)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _text(name: str) -> str:
    unit = folder() / name
    return unit.read_text(encoding="utf-8", errors="replace") if unit.is_file() else ""


def _command(arguments: str) -> str:
    if any(character in sys.executable for character in "\"'\\$"):
        raise UserError(f"systemd can't run {sys.executable}: its path has a quote, \\ or $ in it.")
    # -P keeps a folder called voicehost in the user's home from being taken for the package.
    return f"{_quoted(sys.executable)} -P -m voicehost {arguments}"


def _quoted(word: str) -> str:
    escapes = {"\\": "\\\\", '"': '\\"', "%": "%%", "\n": "\\n", "\r": "\\r"}
    return '"' + word.translate(str.maketrans(escapes)) + '"'
