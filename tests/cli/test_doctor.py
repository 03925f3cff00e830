"""`voicehost doctor` on the virtual sound card, with a recording for its patient."""

import subprocess
import sys

import numpy as np
import pytest

from tests.conftest import PROJECT, needs_pocketsphinx
from tests.soundcard import SoundCard
from voicehost.audio.files import read_audio
from voicehost.audio.samples import to_samples
from voicehost.cli.doctor import level_problem

WORD = read_audio(PROJECT / "audio_fixtures/answer/truck.flac")
DOCTOR = [sys.executable, "-m", "voicehost", "doctor"]


def write_settings(home, text):
    home.mkdir()
    (home / "settings.toml").write_text(text)


@pytest.mark.soundcard
def test_a_healthy_computer_passes_aloud(home, vosk_model, monkeypatch):
    write_settings(home, 'voice = "system"\nspeed = 2.5\nmicrophone = "table_mic"\n')
    monkeypatch.setenv("VOICEHOST_VOSK_MODEL", str(vosk_model))
    printed = ""
    with SoundCard(loop=True) as card:
        tape = card.record()
        with subprocess.Popen(DOCTOR, env=card.env, stdout=subprocess.PIPE, text=True) as doctor:
            for line in doctor.stdout:
                printed += line
                if line.startswith("Listening"):
                    card.play(WORD)
        assert np.count_nonzero(tape.stop()) > 4 * 16_000  # far more than the tone
    assert doctor.returncode == 0, printed
    for said in (
        "called table_microphone.",
        "The microphone heard it.",
        "I heard truck,",
        "talk over me",
    ):
        assert said in printed


@pytest.mark.soundcard
def test_each_fault_is_printed_with_its_cure(home, tmp_path, monkeypatch):
    needs_pocketsphinx()
    write_settings(home, 'microphone = "Jabra"\nspeaker = "HDMI"\nspeed = 9\n')
    monkeypatch.setenv("VOICEHOST_OFFLINE", "1")
    monkeypatch.setenv("VOICEHOST_MODELS", str(tmp_path))
    monkeypatch.setenv("VOICEHOST_VOSK_MODEL", str(tmp_path))
    with SoundCard() as card:
        done = subprocess.run(DOCTOR, env=card.env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
    for said in (
        "table_microphone; table_speaker; default.",
        "microphone called Jabra. Check that it is plugged in, or give one of the names above",
        "speaker called HDMI.",
        "Run voicehost models download linda.",
        "it has no am/final.mdl. Correct it or unset it.",
        "I use PocketSphinx",
        "I found 5 problems.",
    ):
        assert said in done.stdout


@pytest.mark.parametrize(
    ("gain", "hiss", "advice"),
    [
        (1, 30, None),
        (0, 0, "Unmute it"),
        (0, 30, "nobody speak"),
        (0.02, 1, "input level up"),
        (20, 30, "input level down"),
        (1, 1_200, "hardly louder than the room"),
    ],
)
def test_a_bad_level_is_named(gain, hiss, advice):
    room = np.random.default_rng(0).normal(0, hiss, len(WORD))
    problem = level_problem(to_samples(WORD * float(gain) + room), to_samples(room))
    assert advice in problem if advice else problem is None
