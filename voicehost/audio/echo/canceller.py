"""Takes the host's voice out of the microphone's sound, and knows how far to trust the result."""

import enum
import logging
from collections import deque
from itertools import islice
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from voicehost.audio.echo import speex
from voicehost.audio.echo.alignment import KEPT, LEAD, LONGEST_DELAY, SAME_DELAY, Alignment, Floats, Tape
from voicehost.audio.echo.residue import BANDS, WINDOW, Moment, Residue, bin_powers, is_covered
from voicehost.audio.echo.speex import FRAME, TAIL_FRAMES, EchoFilter
from voicehost.audio.samples import HEARING_RATE, Samples, to_samples

log = logging.getLogger(__name__)

Origin = Literal["player", "covered", "host"]

AUDIBLE = 60  # sample units, in what is played
_USUAL_DELAY = HEARING_RATE // 8
_RINGING = HEARING_RATE // 10
_SEARCHED = 4 * HEARING_RATE

# In frames.
_STRETCH = 10  # the host's speech is weighed this much at a time
_LESSONS = (30, 75, 150, 300)  # after this much of it, the filter goes over it all again
_LOOK_AHEAD = 12  # a word's first sound may be too faint to notice until its vowel comes
_WORD_END = 10
_PAUSE = 40  # after a word nothing is held back, so that its end is noticed on time
_REMEMBERED = 400
_UNHEARD_AFTER = 75

# In decibels. Trust is harder to gain than to keep.
_ENOUGH_REMOVED, _NEAR_NOISE, _LEEWAY = 13.0, 3.0, 3.0
_LEAST_STRETCHES, _TRIES = 6, 4
_CHANGED = 0.35  # the share of what is left that is a copy of the expected echo

_NONE = np.zeros(BANDS)
_LULL = Moment(np.zeros((3, FRAME + 1)), _NONE, _NONE, _NONE, _NONE, sounding=False, muted=False)


class Path(enum.Enum):
    """What is known of the way from the speaker to the microphone."""

    UNKNOWN = enum.auto()
    UNHEARD = enum.auto()  # headphones, or a device that cancels its own echo
    MANGLED = enum.auto()  # the delay is known, but the waveform doesn't survive
    FOUND = enum.auto()


class Canceller:
    def __init__(self) -> None:
        self.path = Path.UNKNOWN
        self.trusted = False  # a player can be heard over the host
        self.changes = 0  # how often the path has been lost
        self.alignment, self.residue = Alignment(), Residue()
        self._delay: float = _USUAL_DELAY
        self.alignment.place(0, -self._delay)
        self._filter: EchoFilter | None = None
        self._proven: EchoFilter | None = None  # the last that was trusted
        self._proof: list[Floats] = []  # the stretches that showed it
        self._tries = 0  # stretches left in which it may prove itself again
        self._at = 0  # the next caught sample to work on
        self._last_played = -KEPT  # the latest audible sample

        self._known_since = 0  # what was caught before this came by another path
        self._searched_at = self._unexplained = 0
        self._spoken = 0  # frames of the host's speech since then
        self._lessons: list[int] = []
        self._spoilt_until = -1
        self._surprises = 0  # stretches running in which more was left than expected

        self._quiet = TAIL_FRAMES + 2  # frames since the host's voice
        self._unvoiced = _PAUSE  # frames since a player's
        self._window = np.zeros((3, 2 * FRAME))  # caught, left and played
        self._moments: deque[Moment] = deque(maxlen=_REMEMBERED)
        self._stretch: list[tuple[Moment, Floats]] = []
        self._held: deque[tuple[Moment, NDArray[np.complex128]]] = deque()
        self._overlap: Floats | None = None  # the later half of the last window let through

    @property
    def delay(self) -> float:
        """Seconds from the speaker being handed a sound to the microphone delivering it."""
        return self._delay / HEARING_RATE

    @property
    def echoing(self) -> bool:
        """Some of what has been played has yet to arrive."""
        return self.alignment.source(self._at) < self._last_played

    def age(self, samples: int) -> float:
        """Seconds from a point so far before the end of what was returned, to the latest fed."""
        held = (len(self._held) + (self._overlap is not None)) * FRAME
        return (samples + held + self.alignment.caught.end - self._at) / HEARING_RATE

    def overlapped(self, seconds: float) -> bool:
        """Whether the host's voice arrived in the last so many seconds."""
        return self._quiet * FRAME < seconds * HEARING_RATE

    def feed(self, caught: Samples, played: Samples) -> Samples:
        """Take the next part of each stream, read in that order. Returns what is fit to hear."""
        alignment = self.alignment
        if len(loud := np.flatnonzero((played > AUDIBLE) | (played < -AUDIBLE))):
            self._last_played = alignment.played.end + int(loud[-1])
        alignment.caught.add(caught)
        alignment.played.add(played)
        if not -_USUAL_DELAY < alignment.delay < LONGEST_DELAY + _USUAL_DELAY:  # a stream stopped
            self._lose_path()
            alignment.place(alignment.caught.end, alignment.played.end - self._delay)
        elif not self._filter and abs(alignment.delay - self._delay) > _USUAL_DELAY:
            alignment.place(alignment.caught.end, alignment.played.end - self._delay)
        cleaned = [caught[:0]]
        while self._at + FRAME <= alignment.caught.end:
            cleaned += self._step()
        if self._worth_searching():
            self._search()
        return np.concatenate(cleaned)

    def flush(self) -> Samples:
        """What is being held back, when no more is coming."""
        return np.concatenate([np.zeros(0, np.int16), *self._release(0, player=False)])

    def origin(self, seconds: float) -> Origin:
        """Whose is the sound that began this long before the end of all that has been fed."""
        began = self.alignment.caught.end - round(seconds * HEARING_RATE)
        since_played = self.alignment.played.end - self._last_played - seconds * HEARING_RATE
        early = self.alignment.source(self._at) < self._last_played and self._quiet > TAIL_FRAMES
        if since_played < LONGEST_DELAY and (self.path is not Path.FOUND or early):
            self._search()
        count = max(0, self._at - began) // FRAME
        moments = self._latest(count + _STRETCH)
        if began < self._spoilt_until or self.residue.is_host(moments):
            return "host"
        return "covered" if is_covered(moments) else "player"

    def rewind(self) -> None:
        """Get ready to be fed the same recording again, keeping all that it has taught."""
        if self._filter and self.path is Path.FOUND:
            self._study()
        elif self.path is Path.UNKNOWN and not self.changes:
            self.path, self.trusted = Path.UNHEARD, True
        source = self.alignment.source(0)
        self.alignment.caught, self.alignment.played = Tape(), Tape()
        self.alignment.place(0, source)
        self._at = self._known_since = self._searched_at = 0
        self._last_played, self._spoilt_until, self._lessons = -KEPT, -1, []
        self._held.clear()
        self._overlap = None

    # One frame

    def _step(self) -> list[Samples]:
        caught, played = self.alignment.caught.read(self._at, FRAME), self._reference(self._at)
        self._at += FRAME
        self._quiet = 0 if np.abs(played).max() > AUDIBLE else self._quiet + 1
        window = self._window
        window[:, :FRAME] = window[:, FRAME:]
        if self._quiet > TAIL_FRAMES + 2 or self.path is Path.UNHEARD:
            window[:2, FRAME:], window[2, FRAME:] = caught, 0
            return self._pass_lull(caught)
        if self._filter and self.path is Path.FOUND:
            window[0, FRAME:] = self._filter.uncancelled(caught)
            window[1, FRAME:] = self._filter.cancel(caught, played)
        else:
            window[:2, FRAME:] = caught
        window[2, FRAME:] = played
        spectra = np.fft.rfft(window * WINDOW)
        sounding = self._quiet <= 2  # the reference leads by a frame, and a window spans two
        moment = self.residue.moment(bin_powers(spectra), sounding=sounding, trusted=self.trusted)
        if self._at % (5 * FRAME) == 0:
            self.residue.note_noise(moment.bins[1], lull=False)
        if sounding:
            self._stretch.append((moment, window[:2, FRAME:].copy()))
        if len(self._stretch) == _STRETCH:
            self._weigh_stretch()
        return self._let_through(moment, spectra[1])

    def _latest(self, count: int) -> list[Moment]:
        return list(islice(reversed(self._moments), count))[::-1]

    def _reference(self, at: int) -> Samples:
        if self.alignment.source(at) > self._last_played + TAIL_FRAMES * FRAME:
            return np.zeros(FRAME, np.int16)
        return self.alignment.reference(at)

    def _pass_lull(self, caught: Samples) -> list[Samples]:
        """With no echo about, sound is passed on untouched and at once."""
        if self._at % (5 * FRAME) == 0 or self._at < 10 * FRAME:
            left = bin_powers(np.fft.rfft(self._window[1] * WINDOW))
            self.residue.note_noise(left, lull=True)
        self._moments.append(_LULL)
        self._unvoiced += 1
        cleaned = self._release(0, player=False)
        if self._overlap is not None:
            cleaned.append(
                to_samples(self._overlap + self._window[1, :FRAME] * WINDOW[:FRAME] ** 2)
            )
            self._overlap = None
        return [*cleaned, caught]

    def _let_through(self, moment: Moment, spectrum: NDArray[np.complex128]) -> list[Samples]:
        sustained = moment.voiced and bool(self._moments) and self._moments[-1].voiced
        self._unvoiced = 0 if sustained else self._unvoiced + 1
        self._moments.append(moment)
        self._held.append((moment, spectrum))
        keep = _LOOK_AHEAD if self._unvoiced > _PAUSE else 0
        return self._release(keep, player=self._unvoiced <= _WORD_END)

    def _release(self, keep: int, *, player: bool) -> list[Samples]:
        cleaned = []
        while len(self._held) > keep:
            moment, spectrum = self._held.popleft()
            sound = np.fft.irfft(spectrum * self.residue.gains(moment, player=player)) * WINDOW
            if self._overlap is not None:
                cleaned.append(to_samples(self._overlap + sound[:FRAME]))
            self._overlap = sound[FRAME:]
        return cleaned

    # Learning

    def _weigh_stretch(self) -> None:
        moments, frames = zip(*self._stretch, strict=True)
        self._stretch = []
        self._spoken += _STRETCH
        if self._filter and self.path is Path.FOUND and self._follow(np.hstack(frames), moments):
            self._lose_path()
            return
        if self.path is Path.UNKNOWN and self._filter:
            return
        if self._tries:
            self._conclude_try(list(moments))
        if self._tries:
            return
        self.residue.learn(list(moments))
        if self._lessons and self._spoken >= self._lessons[0]:
            self._study()
        self._review_trust()

    def _follow(self, sound: Floats, moments: tuple[Moment, ...]) -> bool:
        """Track the echo's timing. True if the echo is no longer the one that was learnt."""
        caught, left = sound
        expected = caught - left
        slope = np.gradient(expected)
        power, steepness, remaining = (each @ each + 1 for each in (expected, slope, left))
        copied = (left @ expected) ** 2 / power + (left @ slope) ** 2 / steepness
        usual = sum(each.echo.sum() + self.residue.noise.sum() for each in moments)
        surprising = sum(each.left.sum() for each in moments) > 6 * usual
        self._surprises = self._surprises + 1 if self.trusted and surprising else 0
        if self._surprises and copied > _CHANGED * remaining:
            return True
        if self._surprises >= 3 and self.residue.is_host(self._latest(4 * _STRETCH)):
            return True
        self.alignment.nudge(self._at, left @ slope / steepness, 0.002 + remaining / steepness / 30)
        return False

    def _review_trust(self) -> None:
        residue, leeway = self.residue, _LEEWAY * self.trusted
        if self.path is Path.UNKNOWN or len(residue.stretches) < _LEAST_STRETCHES:
            trusted = False
        else:
            trusted = (
                residue.removed >= _ENOUGH_REMOVED - leeway
                or residue.above_noise <= _NEAR_NOISE + leeway
            )
        if trusted != self.trusted:
            log.info("echo: %s", "listening while talking" if trusted else "taking turns")
        self.trusted = trusted
        if trusted:
            self._proven, self._proof = self._filter, list(residue.stretches)

    def _lose_path(self) -> None:
        if self.path is Path.FOUND:
            log.info("echo: the sound from the speaker has changed")
            self.changes += 1
            self._spoilt_until = self._at
        self.path, self.trusted = Path.UNKNOWN, False
        self._known_since = self._searched_at = self._at - _STRETCH * FRAME
        self._spoken = self._unexplained = 0

    def _worth_searching(self) -> bool:
        recent = self.alignment.played.end - self._last_played < LONGEST_DELAY
        if not recent or (self.trusted and self.path is Path.FOUND):
            return False
        unsettled = self.path is Path.UNKNOWN or (self.path is Path.FOUND and bool(self._lessons))
        return self._at - self._searched_at >= HEARING_RATE * (0.3 if unsettled else 1.5)

    def _search(self) -> None:
        """Look for the host's voice in the last few seconds, at every possible delay."""
        alignment, end = self.alignment, self._at
        reach = HEARING_RATE if self.path is Path.FOUND else _SEARCHED
        start, self._searched_at = max(self._known_since, end - reach), end
        if end - start < _STRETCH * FRAME:
            return
        source, path = alignment.match_waves(start, end), Path.FOUND
        # Soon after a hiccup, the waveform is worth waiting for.
        patient = self.path is Path.FOUND or (self._proven and self._spoken < 4 * _STRETCH)
        if source is None and not patient:
            source, path = alignment.match_rhythm(start, end), Path.MANGLED
        if source is None:
            self._note_nothing_heard()
            return
        leeway = SAME_DELAY if path is Path.FOUND else 2 * FRAME
        moved = abs(source - alignment.source(end)) > leeway
        if not moved and self.path is path:
            return
        if self.path is Path.FOUND:
            self.changes += 1
            self._known_since, self._spoken = end - 2 * _STRETCH * FRAME, 0
        if moved or self.path is Path.UNHEARD:
            self._spoilt_until = end - max(0, source - self._last_played - _RINGING)
        self.path, self.trusted = path, False
        if path is Path.FOUND and self._proven:
            self._try_again(source)
        else:
            self._start_afresh(source)
        self._delay = alignment.delay
        log.info("echo: it arrives after %.3f s", self.delay)

    def _note_nothing_heard(self) -> None:
        if self.path is not Path.UNKNOWN or self._spoken < _UNHEARD_AFTER:
            return
        self._unexplained = self._unexplained or self._at
        if self._at - self._unexplained >= LONGEST_DELAY - HEARING_RATE // 2:
            self.path, self.trusted = Path.UNHEARD, True

    def _try_again(self, source: int) -> None:
        """After a mere hiccup in either stream, all that was learnt is still good."""
        expected = self.alignment.source(self._at)
        self.alignment.place(self._at, source if abs(source - expected) > 1 else expected)
        self._filter, self._tries = self._proven, _TRIES

    def _conclude_try(self, moments: list[Moment]) -> None:
        self._tries -= 1
        if self._tries == _TRIES - 2:  # it may have unlearnt a little before the hiccup was seen
            self._replay(2 * self._spoken_frames(self._known_since + _STRETCH * FRAME))
        if self.residue.removed_from(moments) > _ENOUGH_REMOVED - _LEEWAY:
            self._tries = 0
            self.residue.stretches.extend(self._proof)
        elif not self._tries:
            self._start_afresh(self.alignment.source(self._at))

    def _start_afresh(self, source: float) -> None:
        self.residue.stretches.clear()
        self._tries = 0
        self.alignment.place(self._at, source)
        self.alignment.doubt_drift()  # it may be another speaker
        library = speex.library() if self.path is Path.FOUND else None
        self._filter = EchoFilter(library) if library else None
        self._lessons = list(_LESSONS) if library else []
        self._spoken = len(self._spoken_frames(self._known_since))

    def _study(self) -> None:
        """Speex learns slowly, so it is taken over the same speech more than once."""
        self._lessons = [lesson for lesson in self._lessons if lesson > self._spoken]
        frames = self._spoken_frames(self._known_since)[-_LESSONS[-1] - TAIL_FRAMES :]
        if len(frames) > 2 * _STRETCH:
            self.alignment.measure_drift(frames)
            self._replay(frames)
            self._replay(frames)

    def _spoken_frames(self, since: int) -> list[int]:
        """Where each frame of echo begins."""
        oldest = max(since, self._at - KEPT + LONGEST_DELAY + HEARING_RATE)
        starts = range(self._at - (self._at - oldest) // FRAME * FRAME, self._at, FRAME)
        source = round(self.alignment.source(starts.start)) + LEAD
        played = self.alignment.played.read(source, len(starts) * FRAME).reshape(-1, FRAME)
        loud = np.append(played.max(axis=1) > AUDIBLE, False)
        ringing = np.convolve(loud, np.ones(TAIL_FRAMES))
        return [at for at, rings in zip(starts, ringing, strict=False) if rings]

    def _replay(self, frames: list[int]) -> None:
        assert self._filter
        for at in frames:
            self._filter.cancel(self.alignment.caught.read(at, FRAME), self.alignment.reference(at))
