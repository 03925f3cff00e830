import numpy as np
import pytest

from voicehost.audio.samples import DELAY_SECONDS, LiveResampler


def converted(rate, hertz):
    """One second of a tone, fed in blocks of uneven size."""
    wave = (10_000 * np.sin(2 * np.pi * hertz * np.arange(rate) / rate)).astype(np.float32)
    cuts = np.sort(np.random.default_rng(0).integers(rate, size=60))
    resampler = LiveResampler(rate)
    return np.concatenate([resampler.convert(block) for block in np.split(wave, cuts)])


@pytest.mark.parametrize("rate", [8_000, 16_000, 22_050, 32_000, 44_100, 48_000, 96_000])
def test_speech_comes_through_without_seams_and_only_a_little_late(rate):
    samples = converted(rate, 3_000)
    time = np.arange(16_000) / 16_000 - int(DELAY_SECONDS * rate) / rate
    assert len(samples) == 16_000
    assert np.abs(samples - 10_000 * np.sin(2 * np.pi * 3_000 * time))[500:].max() < 20


@pytest.mark.parametrize("rate", [44_100, 48_000])
def test_sibilants_are_kept_and_higher_sounds_leave_no_alias(rate):
    assert converted(rate, 7_300)[500:].std() > 7_000
    assert converted(rate, 9_000)[500:].std() < 10
