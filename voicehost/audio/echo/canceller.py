"""Takes the host's voice out of the microphone's sound.

All the frames that have arrived are worked on together, as NumPy's cost is mostly for each call.
"""

from collections import deque
from itertools import islice, takewhile
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from voicehost.audio.echo.alignment import AUDIBLE, Alignment, Floats
from voicehost.audio.echo.learning import STRETCH, Echo, Learner
from voicehost.audio.echo.residue import (
    BANDS,
    WINDOW,
    Moment,
    Residue,
    bin_powers,
    is_covered,
    is_leak,
)
from voicehost.audio.echo.speex import FRAME, TAIL_FRAMES
from voicehost.audio.samples import HEARING_RATE, Samples, to_samples

# In frames.
_LOOK_AHEAD = 12  # a word's first sound may be too faint to notice until its vowel comes
_WORD_END = 10
_PAUSE = 40  # after a word nothing is held back, so that its end is noticed on time
_REMEMBERED = 400
_NOISE_EVERY = 5
_SOUNDING = 2  # the reference leads by a frame, and a window spans two

Spectrum: TypeAlias = NDArray[np.complex128]
Released: TypeAlias = list[tuple[Moment, Spectrum, bool]]  # with whether it is in a player's word

_NONE = np.zeros(BANDS)
_LULL = Moment(np.zeros((3, FRAME + 1)), _NONE, _NONE, _NONE, _NONE, sounding=False, muted=False)


class Canceller:
    def __init__(self) -> None:
        self.alignment, self.residue = Alignment(), Residue()
        self.learner = Learner(self.alignment, self.residue)
        self._at = 0  # the next caught sample to work on
        self._quiet = TAIL_FRAMES + _SOUNDING  # frames since the host's voice
        self._unvoiced = _PAUSE  # frames since a player's
        self._last = np.zeros((3, 1, FRAME))  # the latest frame: caught, left and played
        self._moments: deque[Moment] = deque(maxlen=_REMEMBERED)
        self._stretch: list[tuple[Moment, Floats]] = []
        self._held: deque[tuple[Moment, Spectrum]] = deque()
        self._overlap: Floats | None = None  # the later half of the last window let through

    @property
    def trusted(self) -> bool:
        """A player can be heard over the host. Otherwise nothing is, while its voice arrives."""
        return self.learner.trusted

    @property
    def delay(self) -> float:
        """Seconds from the speaker being handed a sound to the microphone delivering it."""
        return max(0.0, self.alignment.delay / HEARING_RATE)

    @property
    def echoing(self) -> bool:
        """Some of what has been played has yet to arrive."""
        return self.alignment.source(self._at) < self.alignment.last_played

    def age(self, samples: int) -> float:
        """Seconds from a point so far before the end of what was returned, to the latest fed."""
        held = (len(self._held) + (self._overlap is not None)) * FRAME
        return (samples + held + self.alignment.caught.end - self._at) / HEARING_RATE

    def overlapped(self, seconds: float) -> bool:
        """Whether the host's voice arrived in the last so many seconds."""
        return self._quiet * FRAME < seconds * HEARING_RATE

    def feed(self, caught: Samples, played: Samples) -> Samples:
        """Take the next part of each stream, read in that order. Returns what is fit to hear."""
        self.alignment.add(caught, played)
        self.learner.keep_in_step(self._at)
        cleaned = [caught[:0]]
        while count := (self.alignment.caught.end - self._at) // FRAME:
            cleaned += self._advance(min(count, self._most_at_once))
        self.learner.search_if_due(self._at)
        return np.concatenate(cleaned)

    def flush(self) -> Samples:
        """What is being held back, when no more is coming."""
        return np.concatenate([np.zeros(0, np.int16), *self._suppressed(self._release())])

    def origin(self, seconds: float) -> Literal["player", "covered", "host"]:
        """Whose is the sound that began this long before the end of all that has been fed."""
        began = self.alignment.caught.end - round(seconds * HEARING_RATE)
        if self.alignment.may_echo(began):  # the delay may have jumped this very moment
            self.learner.search(began, self._at)
        moments = self._latest(max(0, self._at - began) // FRAME + STRETCH)
        leak = all(each is not _LULL for each in moments[: 3 * STRETCH]) and is_leak(moments)
        if leak or began < self.learner.spoilt_until or self.residue.is_host(moments):
            return "host"
        return "covered" if is_covered(moments) else "player"

    def rewind(self) -> None:
        """Get ready to be fed the same recording again, keeping all that it has taught."""
        self.learner.rewind(self._at)
        self.alignment.rewind()
        self._held.clear()
        self._at, self._overlap = 0, None

    def _latest(self, count: int) -> list[Moment]:
        return list(islice(reversed(self._moments), count))[::-1]

    @property
    def _most_at_once(self) -> int:
        """While the room is being learnt, each stretch is heard with all that the last taught."""
        return 2 * STRETCH if self.trusted else STRETCH - len(self._stretch)

    def _advance(self, most: int) -> list[Samples]:
        """Work on up to so many frames, as far as they all have echo in them or all have none."""
        played = self.alignment.reference(range(self._at, self._at + most * FRAME, FRAME))
        quiet = [self._quiet]
        for loud in (np.abs(played).max(axis=1) > AUDIBLE).tolist():
            quiet.append(0 if loud else quiet[-1] + 1)
        lull = self._is_lull(quiet[1])
        quiet = list(takewhile(lambda frames: self._is_lull(frames) == lull, quiet[1:]))
        caught = self.alignment.caught.read(self._at, len(quiet) * FRAME).reshape(-1, FRAME)
        sound = np.array([caught, caught, played[: len(quiet)]], float)
        if not lull and self.learner.filter and self.learner.echo is Echo.FOUND:
            sound[0] = self.learner.filter.uncancelled(caught.ravel()).reshape(-1, FRAME)
            sound[1] = list(map(self.learner.filter.cancel, caught, played))
        earlier = np.concatenate([self._last, sound[:, :-1]], axis=1)
        windows = np.concatenate([earlier, sound], axis=2) * WINDOW
        first = self._at // FRAME + 1
        self._at, self._quiet, self._last = self._at + caught.size, quiet[-1], sound[:, -1:]
        if lull:
            return [*self._pass_lull(windows[1], first), caught.ravel()]
        return self._let_through(sound, windows, [it <= _SOUNDING for it in quiet], first)

    def _is_lull(self, quiet: int) -> bool:
        return quiet > TAIL_FRAMES + _SOUNDING or self.learner.echo is Echo.UNHEARD

    def _pass_lull(self, windows: Floats, first: int) -> list[Samples]:
        """With no echo about, sound is passed on untouched. This gives what was held before it."""
        # Until the delay is known, what seems a lull may hold the host's voice.
        sure = self.learner.echo is not Echo.UNKNOWN or not self.alignment.may_echo(self._at)
        for number, window in enumerate(windows, first):
            if number % _NOISE_EVERY == 0 or number < 2 * _NOISE_EVERY:
                left = bin_powers(np.fft.rfft(window))
                self.residue.note_noise(left, lull=sure or self.residue.is_quiet(left))
        self._moments += [_LULL] * len(windows)
        self._unvoiced += len(windows)
        cleaned = self._suppressed(self._release())
        if self._overlap is not None:
            cleaned.append(to_samples(self._overlap + (windows[0] * WINDOW)[:FRAME]))
            self._overlap = None
        return cleaned

    def _let_through(
        self, sound: Floats, windows: Floats, sounding: list[bool], first: int
    ) -> list[Samples]:
        spectra = np.fft.rfft(windows)
        moments = self.residue.moments(bin_powers(spectra), sounding, trusted=self.trusted)
        released: Released = []
        for at, moment in enumerate(moments):
            if (first + at) % _NOISE_EVERY == 0:
                self.residue.note_noise(moment.bins[1], lull=False)
            if moment.sounding:
                self._stretch.append((moment, sound[:2, at]))
            sustained = moment.voiced and bool(self._moments) and self._moments[-1].voiced
            self._unvoiced = 0 if sustained else self._unvoiced + 1
            self._moments.append(moment)
            self._held.append((moment, spectra[1, at]))
            keep = _LOOK_AHEAD if self._unvoiced > _PAUSE else 0
            released += self._release(keep, player=self._unvoiced <= _WORD_END)
        while len(self._stretch) >= STRETCH:
            stretch, frames = zip(*self._stretch[:STRETCH], strict=True)
            del self._stretch[:STRETCH]
            latest = self._latest(4 * STRETCH)
            self.learner.weigh(self._at, np.hstack(frames), latest, list(stretch))
        return self._suppressed(released)

    def _release(self, keep: int = 0, *, player: bool = False) -> Released:
        return [(*self._held.popleft(), player) for _ in range(len(self._held) - keep)]

    def _suppressed(self, released: Released) -> list[Samples]:
        if not released:
            return []
        moments, spectra, player = zip(*released, strict=True)
        sound = np.fft.irfft(np.array(spectra) * self.residue.gains(moments, player)) * WINDOW
        cleaned = sound[:, :FRAME]
        cleaned[1:] += sound[:-1, FRAME:]
        if self._overlap is None:
            cleaned = cleaned[1:]
        else:
            cleaned[0] += self._overlap
        self._overlap = sound[-1, FRAME:]
        return [to_samples(cleaned.ravel())]
