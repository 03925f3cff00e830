"""Engines that are really missing, corrupt, killed or frozen."""

import os
import re
import subprocess
import sys
import threading
from contextlib import closing

import psutil
import pytest

from tests.conftest import absent
from tests.soundcard import wait_until
from voicehost import models
from voicehost.preferences import Preferences
from voicehost.speaking import open_speech, voices
from voicehost.speaking.process import EngineDied, EngineProcess


def workers(parent=None):
    children = psutil.Process(parent).children()
    alive = [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
    return {child for child in alive if "voicehost.speaking.worker" in child.cmdline()}


class Host:
    def __init__(self, voice):
        self.said, self._others = [], workers()
        self.speech = open_speech(Preferences(voice=voice), self.said.append, download=False)

    @property
    def workers(self):
        return workers() - self._others

    def speaks(self, text):
        return len(self.speech.whole((text,))) > self.speech.rate / 5


@pytest.fixture
def start():
    hosts = []
    yield lambda voice="": hosts.append(Host(voice)) or hosts[-1]
    for host in hosts:
        host.speech.close()
        assert not host.workers


@pytest.fixture
def linda():
    return models.find_voice("linda", print, download=False) or absent("Linda isn't installed")


def test_with_no_piper_voice_the_system_voice_speaks_time_after_time(
    start, tmp_path, monkeypatch, capfd
):
    monkeypatch.setenv("VOICEHOST_MODELS", str(tmp_path))
    host = start()
    assert all(host.speaks(f"Line number {number}.") for number in range(12))
    assert host.speech.voices == ("system",)
    assert capfd.readouterr() == ("", "")


def test_an_unknown_voice_is_the_default(start, linda):
    assert start("siri").speech.voice == "linda"


def test_corrupt_weights_give_way_to_the_system_voice(start, linda, tmp_path, monkeypatch, caplog):
    caplog.set_level("INFO")
    with (tmp_path / linda.name).open("wb") as zeros:
        zeros.truncate(linda.stat().st_size)
    (tmp_path / f"{linda.name}.json").symlink_to(f"{linda}.json")
    monkeypatch.setenv("VOICEHOST_MODELS", str(tmp_path))
    host = start()
    assert host.speaks("Hello.")
    assert host.said == ["My usual voice has stopped working, so I'm using this one."]
    assert "ValueError: this is not an ONNX model" in host.speech.failure
    assert "model_split.py" in caplog.text


def test_an_error_while_speaking_is_logged_without_the_words(caplog):
    caplog.set_level("INFO")
    engine = EngineProcess(None)
    with closing(engine), pytest.raises(EngineDied, match="KeyError"):
        engine.render([("luck", ("SECRET",))])
    assert "phonemes.py" in caplog.text
    assert not re.search("luck|SECRET", caplog.text)


def test_on_windows_the_engine_has_a_process_group_that_ctrl_c_does_not_reach(monkeypatch):
    popen, flags = subprocess.Popen, []
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(
        subprocess,
        "Popen",
        lambda *command, creationflags, **rest: (
            flags.append(creationflags) or popen(*command, **rest)
        ),
    )
    EngineProcess(None).close()
    assert flags == [0x200]


def test_a_killed_engine_is_started_again_without_fuss(start):
    host = start("system")
    assert host.speaks("Before.")
    host.workers.pop().kill()
    assert host.speaks("After.")
    assert (host.speech.voice, host.said) == ("system", [])


def test_a_frozen_piper_gives_way_and_is_tried_again_later(start, linda, monkeypatch):
    host = start()
    assert host.speaks("Before.")
    (frozen,) = host.workers
    frozen.suspend()
    host.speech._voices._running[1].piece_seconds = 0.2
    assert host.speaks("After.")
    assert (host.speech.voice, len(host.said), frozen.is_running()) == ("system", 1, False)
    monkeypatch.setattr(voices, "REST_SECONDS", 0)
    assert host.speech.voice == "linda"


def test_when_the_last_voice_hangs_the_host_says_so_once_in_print(start, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEHOST_MODELS", str(tmp_path))
    host = start()
    assert host.speaks("Before.")
    host.workers.pop().suspend()
    host.speech._voices._running[1].piece_seconds = 0.2
    assert not host.speaks("After.")
    assert not host.speaks("And again.")
    assert host.said == ["No voice is working, so I'll carry on in print. Run voicehost doctor."]


def test_closing_frees_a_thread_that_waits_on_a_frozen_engine(start):
    host = start("system")
    host.workers.pop().suspend()
    waiting = threading.Thread(target=host.speaks, args=["Hello."])
    waiting.start()
    host.speech.close()
    waiting.join(20)
    assert (waiting.is_alive(), host.said) == (False, [])


def test_a_host_that_is_killed_leaves_no_engine_and_no_file(tmp_path):
    program = """
from voicehost.preferences import Preferences
from voicehost.speaking import open_speech
print(len(open_speech(Preferences(voice="system"), print).whole(("Hello.",))), flush=True)
input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", program], env=environment, **pipes) as host:
        assert int(host.stdout.readline())
        (worker,) = workers(host.pid)
        host.kill()

    def ended():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(ended, "the engine to end")
    assert not list(tmp_path.glob("voicehost-*"))
