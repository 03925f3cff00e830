"""What is said outside the game itself reaches a real speaker too."""

import numpy as np
import pytest

from tests.app import fakes
from tests.command import DUCK, run
from tests.soundcard import SoundCard
from voicehost.app.audio.recogniser import FALLBACK_NOTICE

pytestmark = pytest.mark.soundcard


@pytest.fixture
def voice(monkeypatch):
    fake = fakes.Voice()
    monkeypatch.setattr("voicehost.app.audio.voice.open_speech", lambda *_, **__: fake)
    return fake


@pytest.fixture
def tape(monkeypatch):
    with SoundCard() as card:
        card.attach(monkeypatch)
        yield card.record()


def sounded(tape):
    return np.abs(tape.stop()).max() > fakes.LOUD


def test_an_error_is_spoken_as_well_as_printed(voice, tape, tmp_path):
    refused = run(*DUCK, "--deck", tmp_path / "absent.csv")
    assert refused.status == 2
    assert voice.rendered == [refused.err.strip()]
    assert sounded(tape)


def test_download_progress_and_the_fallback_are_spoken(voice, tape, monkeypatch):
    progress = ["Downloading the hearing model.", "50 percent.", "I couldn't download it."]

    def failing_download(report, download):
        assert download
        for line in progress:
            report(line)

    monkeypatch.setattr("voicehost.models.find_vosk", failing_download)
    monkeypatch.setattr("voicehost.models.find_voice", lambda *_, **__: None)
    monkeypatch.setattr("voicehost.hearing.open_listener", lambda _: fakes.Listener())
    # Nothing is typed, so that nothing cuts the host short; the game ends once all is said.
    monkeypatch.setattr("voicehost.app.loop.Loop.out_of_input", True)
    hosted = run()
    assert " ".join(voice.rendered).startswith(" ".join([*progress, FALLBACK_NOTICE]))
    assert hosted.out.split() == " ".join(voice.rendered).split()
    assert sounded(tape)
