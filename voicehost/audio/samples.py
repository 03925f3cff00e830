"""Sound in memory, as 16-bit mono arrays, and changing its rate."""

import functools
import math
from typing import Any, TypeAlias

import numpy as np
import soxr
from numpy.typing import NDArray

Samples: TypeAlias = NDArray[np.int16]

HEARING_RATE = 16_000
FULL_SCALE = 32_768

DELAY_SECONDS = 0.004  # half the length of the live resampler's filter
PASSBAND = 0.96
LONGEST_BLOCK = 0.28  # seconds; each length of transform leaves tables of that size in memory


def to_samples(wave: NDArray[Any]) -> Samples:
    """Round to 16 bits, clipping what would otherwise wrap round."""
    return np.asarray(np.rint(wave).clip(-FULL_SCALE, FULL_SCALE - 1), dtype=np.int16)


def resample(samples: NDArray[Any], rate: int, new_rate: int) -> Samples:
    if rate == new_rate:
        return to_samples(samples)
    # In floats, because soxr dithers integers at random.
    return to_samples(soxr.resample(samples.astype(np.float32), rate, new_rate))


def silence(seconds: float, rate: int) -> Samples:
    return np.zeros(round(seconds * rate), np.int16)


def frame_levels(samples: NDArray[Any], frame: int) -> NDArray[np.float32]:
    """The level of each whole frame, in decibels below full scale."""
    frames = samples[: len(samples) // frame * frame].astype(np.float32).reshape(-1, frame)
    power = np.square(frames / FULL_SCALE).mean(axis=1)
    return np.asarray(10 * np.log10(power + 1e-12), dtype=np.float32)


@functools.lru_cache(maxsize=16)
def _low_pass(rate: int, length: int) -> NDArray[np.complex128]:
    """The spectrum of a windowed sinc that stops what 16 kHz can't carry."""
    reach = int(DELAY_SECONDS * rate)
    taps = np.sinc(np.arange(-reach, reach + 1) * PASSBAND * min(1, HEARING_RATE / rate))
    taps *= np.kaiser(len(taps), 6)
    return np.fft.rfft(taps / taps.sum(), length)


class LiveResampler:
    """To 16 kHz, holding back 4 ms where soxr's stream holds back up to 40.

    It filters by overlap and save, and changes the rate by changing the length of the transform.
    """

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._unit = rate // math.gcd(rate, HEARING_RATE)  # converts to whole samples
        self._overlap = math.ceil(2.5 * DELAY_SECONDS * rate / self._unit) * self._unit
        self._held = np.zeros(self._overlap, np.float32)

    def convert(self, block: NDArray[np.float32]) -> Samples:
        most = round(LONGEST_BLOCK * self._rate)
        starts = range(0, max(1, len(block)), most)
        return np.concatenate([self._converted(block[at : at + most]) for at in starts])

    def _converted(self, block: NDArray[np.float32]) -> Samples:
        sound = np.concatenate([self._held, block])
        length = len(sound) // self._unit * self._unit
        self._held = sound[length - self._overlap :]
        new_length, overlap = (
            count * HEARING_RATE // self._rate for count in (length, self._overlap)
        )
        spectrum = np.fft.rfft(sound[:length]) * _low_pass(self._rate, length)
        return to_samples(np.fft.irfft(spectrum, new_length)[overlap:] * (new_length / length))
