import numpy as np
import pytest
from piper import PiperVoice, SynthesisConfig

from tests.conftest import absent
from voicehost import models
from voicehost.speaking import model_split
from voicehost.speaking.piper_engine import FRAME, MOST_FRAMES, PiperEngine


def spectrum(sound):
    frames = sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME)
    return np.abs(np.fft.rfft(frames * np.hanning(FRAME))).mean(axis=0)


def test_a_model_run_in_parts_sounds_the_same_as_piper_running_it_whole(monkeypatch):
    weights = models.find_voice("linda", print, download=False) or absent("Linda isn't installed")
    text = "Think of a rhyme, and say ready when everyone has one."
    plain = SynthesisConfig(noise_scale=0, noise_w_scale=0, normalize_audio=False)
    (whole,) = PiperVoice.load(weights).synthesize(text, plain)
    narrowed = PiperEngine(weights).render([(text, ())])
    monkeypatch.setattr(model_split, "LARGE_WEIGHT_BYTES", np.inf)
    split = PiperEngine(weights).render([(text, ())])
    assert len(split) > MOST_FRAMES * FRAME  # so it has a join
    assert np.abs(split - whole.audio_float_array * 32_768).max() < 8
    # With 16-bit weights a sound may last one frame more or less, so compare their spectra.
    assert len(narrowed) == pytest.approx(len(split), abs=3 * FRAME)
    assert np.corrcoef(spectrum(narrowed), spectrum(split))[0, 1] > 0.999
