import numpy as np
from piper import PiperVoice, SynthesisConfig

from tests.conftest import absent
from voicehost import models
from voicehost.speaking.piper_engine import FRAME, MOST_FRAMES, PiperEngine


def test_a_model_run_in_two_parts_sounds_the_same_as_piper_running_it_whole():
    weights = models.find_voice("linda", print, download=False) or absent("Linda isn't installed")
    text = "Think of a rhyme, and say ready when everyone has one."
    plain = SynthesisConfig(noise_scale=0, noise_w_scale=0, normalize_audio=False)
    (whole,) = PiperVoice.load(weights).synthesize(text, plain)
    split = PiperEngine(weights).render([(text, ())])
    assert len(split) > MOST_FRAMES * FRAME  # so it has a join
    assert np.abs(split - whole.audio_float_array * 32_768).max() < 8
