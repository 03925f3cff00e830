"""Finds the host's own voice in what the microphone caught.

Drivers misreport their delays, wireless speakers add more, and a busy machine notices late that
playback has ended. Lining the two sounds up shows to a hundredth of a second where the host
stopped, so none of it is taken for a player and none of a quick answer is thrown away.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from voicehost.audio.samples import HEARING_RATE, Samples

_HOP = HEARING_RATE // 100
_WINDOW = 256
_BAND_EDGES = sorted({int(edge) for edge in np.geomspace(4, 100, 21)})  # FFT bins: 250 Hz to 6 kHz
_RANGE = 1e-2  # power this far under the loud parts is drowned in any real room
_LEAST_OVERLAP = 20  # frames
_LEAST_LIKENESS = 0.33


def own_voice_end(caught: Samples, played: Samples, earliest: int, latest: int) -> int | None:
    """Where `played` ends in `caught`, between two indexes that may lie beyond what has been
    caught so far. None if the microphone didn't hear it, as with headphones."""
    played = np.pad(played, (_LEAST_OVERLAP * _HOP, 0))  # so that its first onset counts
    heard, said = _onsets(caught), _onsets(played)
    best, best_end = _LEAST_LIKENESS, None
    for end in range(max(0, earliest), latest, _HOP):
        shift = round((end - len(played)) / _HOP)
        first, last = max(0, shift), min(len(heard), shift + len(said))
        if last - first < _LEAST_OVERLAP:
            continue
        likeness = _correlation(heard[first:last], said[first - shift : last - shift])
        # A short overlap matches by chance more easily.
        likeness -= 0.6 / np.sqrt(last - first)
        if likeness > best:
            best, best_end = likeness, shift * _HOP + len(played)
    return best_end


def _onsets(samples: Samples) -> NDArray[np.float64]:
    """How sharply each band rises, frame by frame: a room blurs endings, but not beginnings."""
    if len(samples) < _WINDOW + 2 * _HOP:
        return np.zeros((0, len(_BAND_EDGES) - 1))
    frames = np.lib.stride_tricks.sliding_window_view(samples, _WINDOW)[::_HOP]
    power = np.abs(np.fft.rfft(frames * _taper())) ** 2
    bands = np.add.reduceat(power, _BAND_EDGES, axis=1)[:, :-1]
    levels = np.log(bands + _RANGE * np.sort(bands, axis=None)[bands.size * 19 // 20] + 1.0)
    return np.asarray(np.maximum(levels[2:] - levels[:-2], 0.0))


@functools.cache
def _taper() -> NDArray[np.float64]:
    return np.hanning(_WINDOW)


def _correlation(one: NDArray[np.float64], other: NDArray[np.float64]) -> float:
    one, other = one - one.mean(axis=0), other - other.mean(axis=0)
    scale = np.sqrt(np.square(one).sum() * np.square(other).sum())
    return float((one * other).sum() / scale) if scale else 0.0
