"""`voicehost service`, with a private configuration folder and stand-ins for systemd's clients."""

import os
import shutil
import socket
import subprocess
import sys

import pytest

from tests.conftest import absent
from voicehost.cli import main, screen

SYSTEMD_ANALYZE = shutil.which("systemd-analyze")
KIOSK, SCREEN = "voicehost.service", "voicehost-screen.service"


class Computer:
    def __init__(self, folder):
        self.folder, self.programs = folder, folder / "bin"
        self.units = folder / "config" / "systemd" / "user"
        self.programs.mkdir()
        for name in ("systemctl", "loginctl", "chromium"):
            self.provide(name)

    def provide(self, name, script=""):
        program = self.programs / name
        program.write_text(f'#!/bin/sh\necho "{name} $*" >>"{self.folder}/calls"\n{script}\n')
        program.chmod(0o755)

    @property
    def calls(self):
        return (self.folder / "calls").read_text().splitlines()

    @property
    def unit_names(self):
        return sorted(unit.name for unit in self.units.glob("*"))


@pytest.fixture(autouse=True)
def computer(tmp_path, monkeypatch):
    computer = Computer(tmp_path)
    monkeypatch.setenv("PATH", str(computer.programs))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("LOGNAME", "pi")
    return computer


def test_install_starts_a_lingering_unit_and_remove_undoes_it(computer):
    assert main(["service", "install"]) == 0
    unit = (computer.units / KIOSK).read_text().splitlines()
    assert f'ExecStart="{sys.executable}" -P -m voicehost kiosk' in unit
    assert "Restart=on-failure" in unit
    assert "loginctl enable-linger pi" in computer.calls
    assert computer.calls[-2:] == [
        f"systemctl --user {verb} {KIOSK}" for verb in ("enable", "restart")
    ]

    computer.provide("loginctl", "echo yes")
    assert main(["service", "install"]) == 0
    assert main(["service", "remove"]) == 0
    assert computer.unit_names == []
    assert f"systemctl --user disable --now {KIOSK}" in computer.calls
    assert computer.calls[-1] == "loginctl disable-linger pi"


def test_lingering_that_was_already_on_is_left_on(computer):
    computer.provide("loginctl", "echo yes")
    main(["service", "install"])
    main(["service", "remove"])
    assert not [call for call in computer.calls if "able-linger" in call]


def test_refused_lingering_is_explained(computer, capsys):
    computer.provide("loginctl", "exit 1")
    assert main(["service", "install"]) == 0
    assert "sudo loginctl enable-linger pi" in capsys.readouterr().out


def test_systemd_accepts_both_units_even_with_awkward_paths(computer, tmp_path, monkeypatch):
    if not SYSTEMD_ANALYZE:
        absent("systemd-analyze isn't installed")
    python = tmp_path / "100% my games" / "python"
    python.parent.mkdir()
    python.symlink_to(sys.executable)
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setenv("VOICEHOST_HOME", '/saves/"50%" off')
    assert main(["service", "install", "--display", "8000"]) == 0
    assert (
        r'Environment="VOICEHOST_HOME=/saves/\"50%%\" off"' in (computer.units / KIOSK).read_text()
    )
    checked = subprocess.run(
        [
            SYSTEMD_ANALYZE,
            "--user",
            "--generators=no",
            "verify",
            computer.units / KIOSK,
            computer.units / SCREEN,
        ],
        capture_output=True,
        text=True,
    )
    assert checked.returncode == 0, checked.stderr
    assert "voicehost" not in checked.stderr  # a misspelt setting is only a warning


def test_installing_again_without_the_display_takes_the_screen_away(computer):
    main(["service", "install", "--display"])
    assert computer.unit_names == [SCREEN, KIOSK]
    main(["service", "install"])
    assert computer.unit_names == [KIOSK]


def test_somebody_elses_unit_is_neither_replaced_nor_removed(computer):
    computer.units.mkdir(parents=True)
    (computer.units / KIOSK).write_text("[Unit]\n")
    assert main(["service", "install"]) == 2
    assert main(["service", "remove"]) == 0
    assert (computer.units / KIOSK).read_text() == "[Unit]\n"


@pytest.mark.parametrize(
    ("program", "cause"), [("systemctl", "no systemd"), ("chromium", "Chromium")]
)
def test_a_missing_program_is_named_and_nothing_is_written(computer, capsys, program, cause):
    (computer.programs / program).unlink()
    assert main(["service", "install", "--display"]) == 2
    assert cause in capsys.readouterr().err
    assert computer.unit_names == []


def test_no_user_session_is_named_and_nothing_is_written(computer, capsys):
    computer.provide("systemctl", "echo 'Failed to connect to bus' >&2; exit 1")
    assert main(["service", "install"]) == 2
    assert "Failed to connect to bus" in capsys.readouterr().err
    assert computer.unit_names == []


def test_the_screen_waits_for_the_desktop_and_the_page(computer, tmp_path, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    computer.provide("chromium", "echo $WAYLAND_DISPLAY")
    with socket.socket() as page:
        page.bind(("127.0.0.1", 0))
        port = page.getsockname()[1]
        command = [sys.executable, "-m", "voicehost", "service", "screen", str(port)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as shown:
            first_line = shown.stdout.readline()
            (tmp_path / "wayland-1").touch()
            page.listen()
            assert first_line.startswith("Waiting")
            assert shown.stdout.read() == "wayland-1\n"
    assert computer.calls[0].startswith("chromium --kiosk")
    assert computer.calls[0].endswith(f"http://127.0.0.1:{port}/")


def test_units_and_their_links_are_on_the_disk_before_install_ends(computer, monkeypatch):
    synced = []
    (computer.units / "default.target.wants").mkdir(parents=True)
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_ino))
    assert main(["service", "install", "--display"]) == 0
    assert set(synced) == {
        path.stat().st_ino for path in (computer.units, *computer.units.iterdir())
    }


@pytest.mark.parametrize(("host", "kept"), [("another-pi", False), (socket.gethostname(), True)])
def test_a_cloned_pis_browser_lock_is_cleared(home, monkeypatch, host, kept):
    lock = home / "cache" / "browser" / "SingletonLock"
    lock.parent.mkdir(parents=True)
    lock.symlink_to(f"{host}-1234")
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(screen, "_serving", lambda _: True)
    monkeypatch.setattr(os, "execve", lambda *_: None)
    screen.show(8000)
    assert lock.is_symlink() == kept
