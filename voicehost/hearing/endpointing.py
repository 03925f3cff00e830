"""Finding where speech starts and pauses, by its level against the room and against itself.

An utterance is one or more stretches of sound with pauses between them. Whether a pause ends the
utterance depends on the words, so that is for the listener to say.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from voicehost.audio.samples import Samples
from voicehost.hearing.levels import FRAME, Background, Level, floor_of, frames, measure

# Decibels above the room's floor.
_ONSET = 9.0
_AUDIBLE = Level(voice=7.0, hiss=10.0)
_CLEAR = 11.0
# Decibels below the talker's peak. Weaker sound than `_STRONG` may be somebody else's, so it only
# counts as the edge of a word: that is why background talk can't hold the microphone open.
_STRONG = 14.0
_TRAILING_OFF = 22.0  # a long phrase may sink this far, by degrees
_RECENT = frames(0.6)
_FAINT = Level(voice=30.0, hiss=40.0)
_LONGEST_EDGE = frames(0.3)

_SUSTAIN = 3  # frames that a level must last, so that a click is neither an onset nor a peak
_STEADY = frames(1.6)
_STEADY_RANGE = 10.0
_REJOIN_WITHIN = frames(0.3)
_REJOIN_SHORTER_THAN = frames(1.2)
_KEPT = frames(14)


@dataclass
class Stretch:
    """A run of sound. Times are frame numbers."""

    start: int
    end: int
    peak: float
    floor: Level
    last_strong: int
    strong: float  # the level at which sound is still the same talker
    sealed: bool = False  # it has been recognised, and only strong sound counts as more speech

    @property
    def length(self) -> int:
        return self.end - self.start

    @property
    def prominence(self) -> float:
        return self.peak - self.floor.voice

    @property
    def stands_out(self) -> bool:
        return self.prominence >= _CLEAR


class Endpointer:
    def __init__(self) -> None:
        self.room = Background()
        self.now = 0
        self.stretch: Stretch | None = None  # the latest of the utterance in progress
        self._sound: deque[Samples] = deque(maxlen=_KEPT)
        self._levels: deque[Level] = deque(maxlen=_KEPT)
        self._unread: Samples = np.zeros(0, np.int16)
        self._backdrop = Level(0.0, 0.0)  # what was sounding when the talker cut in

    def restart(self) -> None:
        """Forget all sound, but not how loud the room is."""
        self.stretch = None
        self._sound.clear()
        self._levels.clear()
        self._unread = np.zeros(0, np.int16)

    def advance(self, samples: Samples) -> Iterator[None]:
        """Take in sound, yielding after each frame. What the caller leaves unread is kept."""
        self._unread = np.concatenate([self._unread, samples])
        for level in measure(self._unread):
            self._sound.append(self._unread[:FRAME])
            self._unread = self._unread[FRAME:]
            self._levels.append(level)
            self.now += 1
            self._step(level)
            yield

    @property
    def pause(self) -> int:
        return self.now - self.stretch.end if self.stretch else 0

    def samples_since(self, frame: int) -> int:
        return (self.now - frame) * FRAME + len(self._unread)

    def sound(self, start: int, end: int) -> Samples:
        """As much of these frames as is still kept."""
        first = self.now - len(self._sound)
        kept = islice(self._sound, max(0, start - first), max(0, end - first))
        return np.concatenate([np.zeros(0, np.int16), *kept])

    def release(self, *, as_noise: bool) -> None:
        """End the utterance. Sound that was not meant for the host is part of the room."""
        if as_noise and self.stretch:
            self.room.add(self._since(self.stretch.start))
        self.stretch = None

    def _since(self, start: int) -> list[Level]:
        return list(islice(reversed(self._levels), self.now - start))[::-1]

    def _step(self, level: Level) -> None:
        sustained = min(self._since(self.now - _SUSTAIN)).voice
        stretch = self.stretch
        if stretch and not stretch.sealed:
            self._extend(stretch, level, sustained)
            return
        floor = self.room.floor
        onset = self.room.known and sustained >= floor.voice + _ONSET
        if stretch is None and onset:
            self._backdrop = floor
            self._begin(sustained)
        elif stretch is None:
            self.room.add([level])
        elif onset and sustained >= stretch.strong:
            gap = self.now - _SUSTAIN - stretch.end
            if gap <= _REJOIN_WITHIN and stretch.length < _REJOIN_SHORTER_THAN:
                stretch.sealed = False
                self._extend(stretch, level, sustained)
            else:
                self._begin(sustained, not_before=stretch.end)

    def _begin(self, peak: float, not_before: int = 0) -> None:
        floor, start = self.room.floor, self.now - _SUSTAIN
        earliest = max(not_before, start - _LONGEST_EDGE)
        for earlier in reversed(self._since(earliest)[:-_SUSTAIN]):
            if not _audible(earlier, floor, peak):
                break
            start -= 1
        self.stretch = Stretch(start, self.now, peak, floor, self.now, peak - _STRONG)

    def _extend(self, stretch: Stretch, level: Level, sustained: float) -> None:
        if sustained > stretch.peak:
            stretch.peak = sustained
            self._drop_weak_opening(stretch)
        floor = Level(*map(max, stretch.floor, self._backdrop))
        if sustained >= max(stretch.strong, floor.voice + _ONSET):
            stretch.last_strong = stretch.end = self.now
            recent = max(self._since(max(stretch.start, self.now - _RECENT))).voice
            stretch.strong = max(min(recent, stretch.peak) - _STRONG, stretch.peak - _TRAILING_OFF)
        elif self.now - stretch.last_strong <= _LONGEST_EDGE and _audible(
            level, floor, stretch.peak
        ):
            stretch.end = self.now
        if (self.now - stretch.start) % _STEADY == 0:
            self._drop_if_steady()

    def _drop_weak_opening(self, stretch: Stretch) -> None:
        levels = self._since(stretch.start)
        strong = next(at for at, it in enumerate(levels) if it.voice >= stretch.peak - _STRONG)
        if strong > _LONGEST_EDGE:
            self._backdrop = floor_of(levels[:strong])
            stretch.start += strong - _LONGEST_EDGE // 2

    def _drop_if_steady(self) -> None:
        """Speech rises and falls. What doesn't is a room that has grown louder."""
        levels = self._since(self.now - _STEADY)
        ordered = sorted(level.voice for level in levels)
        tenth = len(ordered) // 10
        if ordered[-1 - tenth // 2] - ordered[tenth] < _STEADY_RANGE:
            self.room.reset_to(levels)
            self.stretch = None


def _audible(level: Level, floor: Level, peak: float) -> bool:
    return any(
        heard >= max(room + above, peak - below)
        for heard, room, above, below in zip(level, floor, _AUDIBLE, _FAINT, strict=True)
    )
