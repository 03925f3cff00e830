"""Signs, other than its words, that speech was not meant for the host."""

from collections import deque
from collections.abc import Sequence
from statistics import median

from voicehost.hearing.endpointing import Stretch
from voicehost.hearing.levels import frames
from voicehost.language.heard import Action

# Levels are in decibels, and the rest in log odds.
_PROMINENT = 15.0  # above the room
_PER_DECIBEL_BURIED = 1.5
_USUAL_RANGE = 8.0  # below the players' usual level
_PER_DECIBEL_DISTANT = 0.6
_MOST_FOR_DISTANCE = 7.0  # limited, so that turning the microphone down doesn't deafen the host
_FOLLOWING_TALK = 5.0

_TALK_RESUMES_WITHIN = frames(1.0)
_SHORTEST_TALK = frames(0.8)


class Asides:
    def __init__(self) -> None:
        self._usual_peaks: deque[float] = deque(maxlen=9)
        self._talk_ended: int | None = None
        self.own_peaks: Sequence[float] = ()  # of the player whose turn it is

    def log_odds(self, stretches: list[Stretch]) -> float:
        loudest = max(stretches, key=lambda stretch: stretch.peak)
        odds = _PER_DECIBEL_BURIED * max(0.0, _PROMINENT - loudest.prominence)
        if self._usual_peaks:
            # A quiet child isn't a bystander for being quieter than the adults.
            usual = min(median(peaks) for peaks in (self._usual_peaks, self.own_peaks) if peaks)
            distance = usual - _USUAL_RANGE - loudest.peak
            odds += min(_PER_DECIBEL_DISTANT * max(0.0, distance), _MOST_FOR_DISTANCE)
        return odds + _FOLLOWING_TALK * self._follows_talk(stretches)

    def learn(self, stretches: list[Stretch], action: Action) -> None:
        if action == "accept":
            self._usual_peaks.append(max(stretch.peak for stretch in stretches))
        start, end = stretches[0].start, stretches[-1].end
        if action != "ignore":
            self._talk_ended = None
        elif self._follows_talk(stretches) or end - start >= _SHORTEST_TALK:
            self._talk_ended = end

    def _follows_talk(self, stretches: list[Stretch]) -> bool:
        ended = self._talk_ended
        return ended is not None and stretches[0].start - ended < _TALK_RESUMES_WITHIN
