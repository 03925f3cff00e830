"""A microphone or a recording with one bad channel."""

import numpy as np
import pytest
import soundfile

from tests.conftest import PROJECT
from voicehost.audio.channels import ChannelMixer
from voicehost.audio.files import read_audio

WORD = np.pad(read_audio(PROJECT / "audio_fixtures/answer/my_word_is_luck.flac"), 16_000) * 0.5


def hiss(level, seed=0):
    return np.random.default_rng(seed).normal(0, level, len(WORD))


CRACKLE = np.where(np.arange(len(WORD)) % 2_500 < 30, hiss(9_000), 0)
HUM = 5_000 * np.sin(2 * np.pi * 50 * np.arange(len(WORD)) / 16_000)
FAULTS = {
    "inverted": -WORD + hiss(10),
    "inverted and weaker": -0.7 * WORD,
    "only noise": hiss(3_000),
    "speech under noise": WORD + hiss(2_000),
    "hum": HUM,
    "crackle": CRACKLE + hiss(10),
    "dead": 0 * WORD,
}


def live(channels):
    mixer = ChannelMixer(16_000, channels.shape[1])
    blocks = np.split(channels.astype(np.float32), range(320, len(channels), 320))
    return np.concatenate([mixer.mix(block) for block in blocks])


def likeness(sound):
    return abs(np.corrcoef(sound, WORD)[0, 1])


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("fault", FAULTS)
def test_the_speech_survives_a_bad_channel(fault, side, tmp_path):
    channels = np.column_stack([FAULTS[fault], WORD + hiss(10, seed=1)][::side])
    soundfile.write(tmp_path / "a.wav", channels / 32_768, 16_000)
    # Live, the first speech shows which channel is good: usually the host's own greeting.
    for sound in (read_audio(tmp_path / "a.wav"), live(np.tile(channels, (2, 1)))[len(WORD) :]):
        assert likeness(sound) > 0.99
        assert sound.std() > 0.4 * WORD.std()


def test_two_sound_channels_are_averaged_throughout():
    channels = np.column_stack([WORD + hiss(50), 0.8 * np.roll(WORD, 1) + hiss(50, seed=1)])
    assert live(channels) == pytest.approx(channels.mean(axis=1), abs=0.01)
