"""`voicehost service`: start the kiosk at boot, as a systemd user unit."""

import argparse
import getpass
import os
import shutil
import subprocess

from voicehost.cli import screen, units
from voicehost.cli.hosting import DISPLAY_PORT
from voicehost.errors import UserError


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", title="actions", required=True)
    install = actions.add_parser("install", help="run `voicehost kiosk` now and at every boot")
    install.add_argument(
        "--display",
        nargs="?",
        type=_port,
        const=DISPLAY_PORT,
        metavar="PORT",
        help="also show the table display, full screen",
    )
    actions.add_parser("remove", help="stop the kiosk and remove its units; saves are kept")
    show = actions.add_parser("screen", help="open a running host's display, full screen")
    show.add_argument("port", nargs="?", type=_port, default=DISPLAY_PORT, metavar="PORT")


def run(args: argparse.Namespace) -> int:
    if args.action == "screen":
        screen.show(args.port)
    if not shutil.which("systemctl"):
        raise UserError("This computer has no systemd, so start voicehost kiosk another way.")
    if args.action == "install":
        _install(args.display)
    else:
        _remove()
    return 0


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65_536):
        raise argparse.ArgumentTypeError(f"{text} is not a port from 1 to 65535")
    return int(text)


def _install(port: int | None) -> None:
    if port:
        screen.browser()  # better to refuse now than to fail unseen at boot
    for name in units.NAMES:
        if (units.folder() / name).exists() and name not in units.installed():
            raise UserError(
                f"{units.folder() / name} wasn't written by voicehost, so move it first."
            )
    _systemctl("daemon-reload")  # fails, before anything is written, where there is no user manager
    ours_to_undo = units.began_lingering()
    lingering = _loginctl("show-user", "--property=Linger", "--value") == "yes"
    if not lingering:
        lingering = ours_to_undo = _loginctl("enable-linger") is not None
    wanted = units.contents(port, began_lingering=ours_to_undo)
    _take_down([name for name in units.installed() if name not in wanted])
    for name, text in wanted.items():
        units.write(name, text)
        print(f"Wrote {units.folder() / name}.")
    _systemctl("daemon-reload")
    _systemctl("enable", *wanted)
    units.sync_folders()
    _systemctl("restart", *wanted)
    if lingering:
        print("The kiosk has started, and will start at every boot.")
    else:
        print("The kiosk has started, but it will run only while you are logged in.")
        print(f"To start it at boot, run: sudo loginctl enable-linger {getpass.getuser()}")
    print(f"To read its log, run: journalctl --user-unit {units.KIOSK}")


def _remove() -> None:
    if not (names := units.installed()):
        print("The kiosk service isn't installed.")
        return
    ours_to_undo = units.began_lingering()
    _take_down(names)
    _systemctl("daemon-reload")
    if ours_to_undo:
        _loginctl("disable-linger")
    print("Removed the kiosk service. Saved games, settings and models are kept.")


def _take_down(names: list[str]) -> None:
    if names:
        _systemctl("disable", "--now", *names)
    for name in names:
        (units.folder() / name).unlink(missing_ok=True)


def _systemctl(*arguments: str) -> None:
    done = subprocess.run(["systemctl", "--user", *arguments], capture_output=True, text=True)
    if done.returncode:
        cause = done.stderr.strip().partition("\n")[0].rstrip(".") or "no reason given"
        advice = (
            ", so run this from your own login, without sudo" if "SUDO_USER" in os.environ else ""
        )
        raise UserError(f"systemctl --user {arguments[0]} failed ({cause}){advice}.")


def _loginctl(verb: str, *options: str) -> str | None:
    """What it printed, or None if it failed."""
    if not shutil.which("loginctl"):
        return None
    command = ["loginctl", verb, getpass.getuser(), *options]
    done = subprocess.run(command, capture_output=True, text=True)
    return None if done.returncode else done.stdout.strip()
