"""Check that requirements/run.txt installs on other platforms. Needs the network, and uv."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

LOCK = Path(__file__).resolve().parents[1] / "requirements" / "run.txt"
UV = Path(sys.executable).with_name("uv")

# These have no wheel. Each must build into one that suits every platform.
PURE_SOURCE = ("srt",)

TARGETS = {
    "Raspberry Pi OS 12, 64-bit": ("aarch64-manylinux_2_36", "3.11"),
    "Raspberry Pi OS 13, 64-bit": ("aarch64-manylinux_2_40", "3.13"),
    "Linux, x86-64": ("x86_64-manylinux_2_36", "3.11"),
    "Linux, x86-64, without a natural voice": ("x86_64-manylinux_2_36", "3.15"),
    "Ubuntu 24.04, x86-64": ("x86_64-manylinux_2_39", "3.12"),
    "Ubuntu 24.04, ARM": ("aarch64-manylinux_2_39", "3.12"),
    "macOS 14, Apple silicon, without PocketSphinx": ("aarch64-apple-darwin", "3.14"),
    "macOS 14, Intel, without a natural voice": ("x86_64-apple-darwin", "3.14"),
    "Windows, x86-64, without PocketSphinx": ("x86_64-pc-windows-msvc", "3.14"),
    "macOS 14, Apple silicon": ("aarch64-apple-darwin", "3.13"),
    "macOS 14, Intel": ("x86_64-apple-darwin", "3.13"),
    "Windows, x86-64": ("x86_64-pc-windows-msvc", "3.13"),
}


def failure(*command: str | Path) -> str:
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": "14.0"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    return done.stderr if done.returncode else ""


def wheels_failure(platform: str, python: str, scratch: Path) -> str:
    return failure(
        *(UV, "pip", "install", "--dry-run", "--system-certs", "--requirement", LOCK),
        *("--python", sys.executable, "--target", scratch),
        *("--python-platform", platform, "--python-version", python, "--only-binary", ":all:"),
        *(f"--no-binary={name}" for name in PURE_SOURCE),
    )


def build_failure(name: str, scratch: Path) -> str:
    pin = next(line for line in LOCK.read_text().splitlines() if line.startswith(f"{name}=="))
    failed = failure(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", scratch, pin)
    if not failed and not any(scratch.glob(f"{name}-*-none-any.whl")):
        return "it has compiled code"
    return failed


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        failures = {f"{name} builds anywhere": build_failure(name, scratch) for name in PURE_SOURCE}
        for title, (platform, python) in TARGETS.items():
            failures[f"{title}, Python {python}"] = wheels_failure(platform, python, scratch)
    for title, failed in failures.items():
        print(f"{title}: {'FAILED' if failed else 'ok'}\n{failed}".strip())
    return int(any(failures.values()))


if __name__ == "__main__":
    sys.exit(main())
