"""Fixtures for every test: a private home, and the shared recordings and model where present."""

import gc
import importlib.util
import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

import voicehost  # noqa: F401 (turns onnxruntime's telemetry off, before a test loads Piper)

# As in the host. NumPy's other threads would spin on the cores that the other tests need.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
gc.set_threshold(50_000)  # at the usual 700, collecting takes an eighth of the tests' time

PROJECT = Path(__file__).resolve().parents[1]
SHARED = PROJECT.parent / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def absent(reason):
    """Skip for want of something outside the project, except in CI, which must have it."""
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and CI may not skip this test")
    pytest.skip(reason)


def needs_pocketsphinx():
    if not importlib.util.find_spec("pocketsphinx"):
        absent("PocketSphinx has no wheel for this Python")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("VOICEHOST_HOME", str(folder))
    monkeypatch.setenv("VOICEHOST_OFFLINE", "1")
    monkeypatch.setenv("VOICEHOST_PHONES_ADDRESS", "127.0.0.1")
    return folder


@pytest.fixture(scope="session")
def speech():
    """The folder of real people's recordings."""
    if not (SHARED / "speech").is_dir():
        absent("the recordings in ../shared/speech are absent")
    return SHARED / "speech"


@pytest.fixture(scope="session")
def vosk_model():
    """A Vosk model folder: the one named, else the one downloaded, else the one for tests."""
    if named := os.environ.get("VOICEHOST_VOSK_MODEL"):
        return Path(named)
    for downloaded in (PROJECT / "models").glob("vosk-model-*/am/final.mdl"):
        return downloaded.parents[1]
    if (SHARED / "test-vosk-model").is_file():
        found = subprocess.run(["bash", SHARED / "test-vosk-model"], capture_output=True, text=True)
        if found.returncode == 0:
            return Path(found.stdout.strip())
    return absent("no Vosk model could be had")
