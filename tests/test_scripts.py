"""scripts/start in a copy of the checkout, with stand-ins for everything that it would install."""

import os
import shutil
import subprocess

import pytest

from tests.conftest import PROJECT

# Each stand-in logs its call, then does the least that the script relies on.
STAND_INS = {
    "id": "echo 1000",
    "sudo": '"$@"',
    "dpkg-query": 'for name; do :; done; grep -qs "install .*$name" "$CALLS" && echo installed',
    "apt-get": "echo chatter; cat >/dev/null",
    # NO_WHEEL is a pattern for the lock's lines, and BROKEN the name of a Python that fails.
    "python3": """
case "$*" in
  *Py_GIL_DISABLED*) case "${0##*/}" in
    python3) [ -n "${TOO_OLD:-}" ] || echo "3 $0" ;;
    python3.13) echo "1 $0" ;;
    esac ;;
  *python_version*) echo "Python called ${0##*/}" ;;
  "-m venv"*) mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; cp "$HOST" "$4/bin/voicehost"
    echo "${0##*/}" >"$4/made-by" ;;
  "-m pip index"*) [ -z "${NO_NETWORK:-}" ] ;;
  "-m pip install"*) echo "pip's reason"
    [ -z "${NO_NETWORK:-}" ] && ! grep -qx "${BROKEN:-none}" "${0%/*}/../made-by" || exit 1
    for word; do
      case "$word" in *.txt) ! grep -qE "^${NO_WHEEL:-none}" "$word" || exit 1 ;; esac
    done ;;
esac""",
}


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "my games" / "voicehost"
    for folder in ("scripts", "requirements"):
        shutil.copytree(PROJECT / folder, root / folder)
    shutil.copy(PROJECT / "pyproject.toml", root)
    return root


@pytest.fixture
def start(checkout, tmp_path):
    """Runs the script from elsewhere. Gives the result, and the installing that it did."""
    programs, calls = tmp_path / "bin", tmp_path / "calls"
    programs.mkdir()
    scripts = {name: f'echo "{name} $*" >>"$CALLS"\n{body}' for name, body in STAND_INS.items()}
    for minor in range(11, 20):  # hides this computer's own
        scripts[f"python3.{minor}"] = "exit 127"
    scripts["python"] = "exit 127"
    for name, script in {**scripts, "host": 'pwd; printf "%s\\n" "$@"; cat'}.items():
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)

    def run(*arguments, root=checkout, **variables):
        before = calls.read_text() if calls.exists() else ""
        path = f"{programs}:{os.defpath}"
        done = subprocess.run(
            [root / "scripts/start", *arguments],
            env={"PATH": path, "CALLS": calls, "HOST": programs / "host", **variables},
            cwd=tmp_path,
            input="ready\n",
            capture_output=True,
            text=True,
        )
        new = calls.read_text().removeprefix(before).splitlines()
        return done, [call for call in new if " install " in call or "-m venv" in call]

    return run


def test_the_first_run_installs_and_the_second_does_not(start, tmp_path):
    done, installs = start("play", "--players", "Mary Ann,Ben")
    assert done.stdout == f"{tmp_path}\nplay\n--players\nMary Ann,Ben\nready\n"
    assert "installing system packages: libportaudio2" in done.stderr
    assert installs[0].startswith("sudo ")
    assert "--requirement requirements/run.txt" in installs[-1]

    done, installs = start("resume")
    assert (done.returncode, done.stderr, installs) == (0, "", [])


def test_text_mode_needs_no_system_package(start):
    assert not [call for call in start("play", "duck", "--text")[1] if "apt-get" in call]


def test_without_sudo_it_says_what_to_ask_for_and_carries_on(start, tmp_path):
    (tmp_path / "bin/sudo").write_text("#!/bin/sh\nexit 1\n")
    done, _ = start()
    assert done.returncode == 0
    assert "apt-get install libportaudio2" in done.stderr


def test_a_failed_install_is_explained_and_tried_again(start):
    done, _ = start("--text", NO_NETWORK="1")
    assert (done.returncode, done.stdout) == (2, "")
    assert "the package index can't be reached" in done.stderr
    assert start("--text")[1]


def test_a_changed_lock_file_or_a_moved_checkout_installs_again(start, checkout):
    start("--text")
    (checkout / "requirements/run.txt").write_text("numpy\n")
    assert start("--text")[1]
    moved = checkout.rename(checkout.with_name("moved"))
    assert "-m venv" in start("--text", root=moved)[1][0]


@pytest.mark.parametrize(
    ("package", "outcome"),
    [("pocketsphinx", "once it has its hearing model"), ("onnxruntime", "the system voice")],
)
def test_a_package_that_can_be_spared_never_blocks_an_install(start, package, outcome):
    done, _ = start("--text", NO_WHEEL=package)
    (told,) = [line for line in done.stderr.splitlines() if "has no wheel" in line]
    assert (done.returncode, package in told, outcome in told) == (0, True, True)


def test_a_needed_package_with_no_wheel_is_not_blamed_on_the_network(start):
    done, _ = start("--text", NO_WHEEL="vosk")
    assert done.returncode == 2
    assert "pip's reason" in done.stderr and "index" not in done.stderr


@pytest.mark.parametrize(("broken", "used"), [("none", "python3.13"), ("python3.13", "python3")])
def test_the_best_python_that_works_is_used(start, checkout, tmp_path, broken, used):
    shutil.copy(tmp_path / "bin/python3", tmp_path / "bin/python3.13")
    assert start("--text", BROKEN=broken)[0].returncode == 0
    assert (checkout / ".venv/made-by").read_text() == f"{used}\n"


def test_a_python_that_is_too_old_is_named(start):
    done, installs = start("--text", TOO_OLD="1")
    assert (done.returncode, installs) == (2, [])
    assert "3.11 or later is needed" in done.stderr and "Python called python3" in done.stderr
