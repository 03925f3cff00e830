"""Opening the table display full screen, from a unit that may start before the desktop does."""

import os
import shutil
import socket
import time
from pathlib import Path
from typing import NoReturn

from voicehost import paths
from voicehost.errors import UserError

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
FLAGS = (
    "--kiosk",
    "--incognito",  # so that a power cut leaves no offer to restore pages
    "--no-first-run",
    "--noerrdialogs",
    "--password-store=basic",  # or it asks to unlock a keyring
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def browser() -> str:
    for name in BROWSERS:
        if found := shutil.which(name):
            return found
    raise UserError("The full-screen display needs Chromium: run sudo apt install chromium.")


def show(port: int) -> NoReturn:
    """Wait for a desktop and for the host's page, then become the browser."""
    program = browser()
    if not (_desktop() and _serving(port)):
        print(f"Waiting for a desktop, and for a host with --display {port}.", flush=True)
    while not ((desktop := _desktop()) and _serving(port)):
        time.sleep(1)
    platform = "wayland" if "WAYLAND_DISPLAY" in desktop else "x11"
    folder = paths.cache() / "browser"
    _clear_foreign_lock(folder)
    profile = f"--user-data-dir={folder}"
    arguments = [*FLAGS, f"--ozone-platform={platform}", profile, f"http://127.0.0.1:{port}/"]
    os.execve(program, [program, *arguments], os.environ | desktop)


def _clear_foreign_lock(profile: Path) -> None:
    """Chromium won't start on a cloned or renamed Pi, whose lock names another computer."""
    lock = profile / "SingletonLock"
    if lock.is_symlink() and str(lock.readlink()).rpartition("-")[0] != socket.gethostname():
        for link in profile.glob("Singleton*"):
            link.unlink()


def _desktop() -> dict[str, str]:
    """The variable that names the desktop, which a unit isn't always given. Empty if none is up."""
    for name in ("WAYLAND_DISPLAY", "DISPLAY"):
        if os.environ.get(name):
            return {name: os.environ[name]}
    if runtime := os.environ.get("XDG_RUNTIME_DIR"):
        for wayland in sorted(Path(runtime).glob("wayland-[0-9]")):
            return {"WAYLAND_DISPLAY": wayland.name}
    return {"DISPLAY": ":0"} if Path("/tmp/.X11-unix/X0").exists() else {}


def _serving(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
