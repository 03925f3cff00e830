"""Finds the echo, trains the filter on it, notices when it changes, and says when to trust it."""

import enum
import logging

import numpy as np

from voicehost.audio.echo import speex
from voicehost.audio.echo.alignment import LONGEST_DELAY, Alignment, Floats
from voicehost.audio.echo.residue import Moment, Residue
from voicehost.audio.echo.speex import FRAME, TAIL_FRAMES, EchoFilter
from voicehost.audio.samples import HEARING_RATE

log = logging.getLogger(__name__)

# In frames of the host's speech.
STRETCH = 10  # it is weighed this much at a time
_LESSONS = (30, 75, 150, 300)  # after this much, the filter goes over it all again
_UNHEARD_AFTER = 75

# In samples.
_USUAL_DELAY = HEARING_RATE // 8
_RINGING = HEARING_RATE // 10
_SEARCHED = 4 * HEARING_RATE
_SAME_DELAY, _SAME_WHILE_LEARNING = HEARING_RATE // 1000, 2

# In decibels. Trust is harder to gain than to keep.
_ENOUGH_REMOVED, _NEAR_NOISE, _LEEWAY = 13.0, 3.0, 3.0

_LEAST_STRETCHES, _TRIES = 6, 4
_SURPRISING = 6.0  # times what is usually left
_CHANGED = 0.35  # the share of what is left that is a copy of the expected echo


class Echo(enum.Enum):
    """What is known of the way from the speaker to the microphone."""

    UNKNOWN = enum.auto()
    UNHEARD = enum.auto()  # headphones, or a device that cancels its own echo
    MANGLED = enum.auto()  # the delay is known, but the waveform doesn't survive
    FOUND = enum.auto()


class Learner:
    """`now` is always the number of the next caught sample to be worked on."""

    def __init__(self, alignment: Alignment, residue: Residue) -> None:
        self.echo = Echo.UNKNOWN
        self.trusted = False  # a player can be heard over the host
        self.changes = 0  # how often the echo has been lost
        self.filter: EchoFilter | None = None
        self.spoilt_until = -1  # a sound that began before this may be the host's own voice
        self._alignment, self._residue = alignment, residue
        self._delay: float = _USUAL_DELAY  # as last found
        alignment.place(0, -self._delay)

        self._known_since = 0  # what was caught before this came another way
        self._spoken = 0  # frames of the host's speech since then
        self._searched_at = self._unheard_since = 0
        self._lessons: list[int] = []
        self._surprises = 0  # stretches running in which more was left than expected
        self._proven: EchoFilter | None = None  # the last that was trusted
        self._proof: list[Floats] = []  # the stretches that showed it
        self._tries = 0  # stretches left in which it may prove itself again

    def keep_in_step(self, now: int) -> None:
        """Either stream may start late, or stop for a while."""
        alignment = self._alignment
        stopped = not -_USUAL_DELAY < alignment.delay < LONGEST_DELAY + _USUAL_DELAY
        if stopped:
            self._lose(now)
        if stopped or (not self.filter and abs(alignment.delay - self._delay) > _USUAL_DELAY):
            alignment.place(alignment.caught.end, alignment.played.end - self._delay)

    def weigh(self, now: int, sound: Floats, latest: list[Moment], stretch: list[Moment]) -> None:
        """Learn from a stretch of the host's speech. `sound` is what was caught, and left."""
        self._spoken += STRETCH
        if self.filter and self.echo is Echo.FOUND and self._follow(now, sound, latest, stretch):
            self._lose(now)
        if self.filter and self.echo is Echo.UNKNOWN:
            return
        if self._tries:
            self._try_proven_filter(now, stretch)
        if self._tries:
            return
        self._residue.learn(stretch)
        if self._lessons and self._spoken >= self._lessons[0]:
            self._study(now)
        self._review_trust()

    def search_if_due(self, now: int) -> None:
        found = self.echo is Echo.FOUND
        if (found and self.trusted and self._surprises < 2) or not self._alignment.may_echo(now):
            return
        hopeful = self.echo is Echo.UNKNOWN or (found and (self._lessons or self._proven))
        if now - self._searched_at >= HEARING_RATE * (0.3 if hopeful else 1.5):
            self.search(now - HEARING_RATE * (2 if hopeful else 3) // 3, now)

    def search(self, start: int, now: int) -> None:
        """Look for the host's voice at every possible delay. Until it is found, look far back."""
        alignment, found = self._alignment, self.echo is Echo.FOUND
        start = max(self._known_since, now - _SEARCHED, start if found else 0)
        self._searched_at = now
        if now - start < STRETCH * FRAME:
            return
        # Soon after a hiccup, the waveform is worth waiting for.
        patient = found or (self._proven and self._spoken < 4 * STRETCH)
        # A sound server may drop a few samples as it starts, which mustn't be learnt as drift.
        learning = self._lessons and not self.trusted and now - start <= HEARING_RATE
        slack = _SAME_WHILE_LEARNING if learning else _SAME_DELAY
        if (source := alignment.match_waves(start, now, slack)) is not None:
            self._take_up(now, source, Echo.FOUND, slack)
        elif not patient and (source := alignment.match_rhythm(start, now)) is not None:
            self._take_up(now, source, Echo.MANGLED, slack)
        elif self.echo is Echo.UNKNOWN and self._spoken >= _UNHEARD_AFTER:
            self._unheard_since = self._unheard_since or now
            if now - self._unheard_since >= LONGEST_DELAY * 3 // 4:
                self.echo, self.trusted = Echo.UNHEARD, True

    def rewind(self, now: int) -> None:
        """Make the most of a recording that has ended, as it is about to be fed again."""
        if self.filter and self.echo is Echo.FOUND:
            self._study(now)
        elif self.echo is Echo.UNKNOWN and not self.changes:
            self.echo, self.trusted = Echo.UNHEARD, True
        self._known_since = self._searched_at = 0
        self.spoilt_until, self._lessons = -1, []

    def _follow(self, now: int, sound: Floats, latest: list[Moment], stretch: list[Moment]) -> bool:
        """Track the echo's timing. True if the echo is no longer the one that was learnt."""
        caught, left = sound
        expected = caught - left
        slope = np.gradient(expected)
        power, steepness, remaining = (each @ each + 1 for each in (expected, slope, left))
        copied = (left @ expected) ** 2 / power + (left @ slope) ** 2 / steepness
        usual = sum(each.echo.sum() + self._residue.noise.sum() for each in stretch)
        surprising = sum(each.left.sum() for each in stretch) > _SURPRISING * usual
        self._surprises = self._surprises + 1 if self.trusted and surprising else 0
        if self._surprises and copied > _CHANGED * remaining:
            return True
        if self._surprises >= 3 and self._residue.is_host(latest):
            return True
        self._alignment.nudge(now, left @ slope / steepness, 0.002 + remaining / steepness / 30)
        return False

    def _review_trust(self) -> None:
        residue, leeway = self._residue, _LEEWAY * self.trusted
        known = self.echo is not Echo.UNKNOWN and len(residue.stretches) >= _LEAST_STRETCHES
        trusted = known and (
            residue.removed >= _ENOUGH_REMOVED - leeway
            or residue.above_noise <= _NEAR_NOISE + leeway
        )
        if trusted != self.trusted:
            log.info("%s", "listening while talking" if trusted else "taking turns")
        self.trusted = trusted
        if trusted:
            self._proven, self._proof = self.filter, list(residue.stretches)

    def _lose(self, now: int) -> None:
        if self.echo is Echo.FOUND:
            log.info("the sound from the speaker has changed")
            self.changes += 1
            self.spoilt_until = now
        self.echo, self.trusted = Echo.UNKNOWN, False
        self._known_since = self._searched_at = now - STRETCH * FRAME
        self._spoken = self._unheard_since = self._tries = 0

    def _take_up(self, now: int, source: int, echo: Echo, slack: int) -> None:
        alignment = self._alignment
        expected = alignment.source(now)
        moved = abs(source - expected)
        if self.echo is echo and moved <= (slack + 1 if self.filter else 2 * FRAME):
            return
        if self.echo is Echo.FOUND:
            self.changes += 1
            self._known_since, self._spoken = now - 2 * STRETCH * FRAME, 0
        if moved > 2 * FRAME or self.trusted:
            self.spoilt_until = now - max(0, source - alignment.last_played - _RINGING)
        self.echo, self.trusted = echo, False
        alignment.place(now, source if moved > 1 else expected)
        if echo is Echo.FOUND and self._proven:
            self.filter, self._tries = self._proven, _TRIES
        else:
            self._start_afresh(now)
        self._delay = alignment.delay
        log.info("the echo arrives after %.3f s", self._delay / HEARING_RATE)

    def _try_proven_filter(self, now: int, stretch: list[Moment]) -> None:
        """After a mere hiccup in either stream, nearly all that was learnt is still good."""
        self._tries -= 1
        if (removed := self._residue.removed_from(stretch)) > _ENOUGH_REMOVED - _LEEWAY:
            self._tries = 0
            self._residue.resume(self._proof, removed)
        elif self._tries == _TRIES - 2:  # it may have unlearnt a little before the hiccup was seen
            self._replay(self._alignment.frames_of_echo(self._known_since + STRETCH * FRAME, now))
        elif not self._tries:
            self._start_afresh(now)

    def _start_afresh(self, now: int) -> None:
        self._residue.stretches.clear()
        self._alignment.doubt_drift()  # it may be another speaker
        library = speex.library() if self.echo is Echo.FOUND else None
        self.filter = EchoFilter(library) if library else None
        self._lessons, self._tries = list(_LESSONS) if library else [], 0
        self._spoken = len(self._alignment.frames_of_echo(self._known_since, now))

    def _study(self, now: int) -> None:
        self._lessons = [lesson for lesson in self._lessons if lesson > self._spoken]
        frames = self._alignment.frames_of_echo(self._known_since, now)
        frames = frames[-_LESSONS[-1] - TAIL_FRAMES :]
        if len(frames) > 2 * STRETCH:
            self._alignment.measure_drift(frames)
            self._replay(frames)

    def _replay(self, frames: list[int]) -> None:
        assert self.filter
        caught = np.array([self._alignment.caught.read(at, FRAME) for at in frames], np.int16)
        self.filter.study(caught, self._alignment.reference(frames))
