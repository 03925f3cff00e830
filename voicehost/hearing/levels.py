"""How loud each moment is, and how loud the room is. Decibels are relative to one 16-bit step."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from voicehost.audio.samples import HEARING_RATE, Samples

FRAME = 320
FRAME_SECONDS = FRAME / HEARING_RATE

_WINDOW = np.hanning(FRAME + 2)[1:-1] ** 0.5
_HERTZ = np.fft.rfftfreq(FRAME, 1 / HEARING_RATE)
_BANDS = np.array([(_HERTZ >= 200) & (_HERTZ < 3500), (_HERTZ >= 3500) & (_HERTZ < 7600)], float)
_POWER_IN_BANDS = _BANDS.T * 2 / (FRAME * np.square(_WINDOW).sum())

_MEMORY = 250  # frames of room sound
_FLOOR_PERCENTILE = 30
_ROOM_SPREAD = 10.0


class Level(NamedTuple):
    voice: float  # above hum and thumps
    hiss: float  # where s, sh and the burst of a t stand clear of other people's talk


def frames(seconds: float) -> int:
    return round(seconds / FRAME_SECONDS)


def measure(samples: Samples) -> list[Level]:
    """The level of each whole frame. Digital silence measures 0."""
    framed = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME).astype(np.float64)
    framed -= framed.mean(axis=1, keepdims=True)
    power = np.square(np.abs(np.fft.rfft(framed * _WINDOW))) @ _POWER_IN_BANDS
    return [Level(*pair) for pair in (10 * np.log10(power + 1)).tolist()]


def floor_of(levels: Iterable[Level]) -> Level:
    voices, hisses = map(sorted, zip(*levels, strict=True))
    at = len(voices) * _FLOOR_PERCENTILE // 100
    return Level(voices[at], hisses[at])


class Background:
    """The level of the sound that is not meant for the host, over the last few seconds of it."""

    def __init__(self) -> None:
        self._levels: deque[Level] = deque(maxlen=_MEMORY)
        self._floor = Level(0.0, 0.0)
        self._unsorted = 0

    @property
    def known(self) -> bool:
        return len(self._levels) >= 3

    @property
    def floor(self) -> Level:
        if self._unsorted > len(self._levels) // 25:
            self._floor, self._unsorted = floor_of(self._levels), 0
        return self._floor

    def add(self, levels: list[Level]) -> None:
        self._levels.extend(levels)
        self._unsorted += len(levels)

    def reset_to(self, levels: list[Level]) -> None:
        """Start again from the quiet parts of this sound."""
        self._levels.clear()
        self._unsorted = 0
        if levels:
            quiet = sorted(levels)[len(levels) // 10].voice
            self.add([level for level in levels if level.voice < quiet + _ROOM_SPREAD])
