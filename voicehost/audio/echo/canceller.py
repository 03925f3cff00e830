"""Takes the host's voice out of the microphone's sound, frame by frame."""

from collections import deque
from itertools import islice
from typing import Literal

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
_SOUNDING = 2  # the reference leads by a frame, and a window spans two

_NONE = np.zeros(BANDS)
_LULL = Moment(np.zeros((3, FRAME + 1)), _NONE, _NONE, _NONE, _NONE, sounding=False, muted=False)


class Canceller:
    def __init__(self) -> None:
        self.alignment, self.residue = Alignment(), Residue()
        self.learner = Learner(self.alignment, self.residue)
        self._at = 0  # the next caught sample to work on
        self._quiet = TAIL_FRAMES + _SOUNDING  # frames since the host's voice
        self._unvoiced = _PAUSE  # frames since a player's
        self._window = np.zeros((3, 2 * FRAME))  # caught, left and played
        self._moments: deque[Moment] = deque(maxlen=_REMEMBERED)
        self._stretch: list[tuple[Moment, Floats]] = []
        self._held: deque[tuple[Moment, NDArray[np.complex128]]] = deque()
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
        while self._at + FRAME <= self.alignment.caught.end:
            cleaned += self._step()
        self.learner.search_if_due(self._at)
        return np.concatenate(cleaned)

    def flush(self) -> Samples:
        """What is being held back, when no more is coming."""
        return np.concatenate([np.zeros(0, np.int16), *self._release(0, player=False)])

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

    def _step(self) -> list[Samples]:
        learner, window = self.learner, self._window
        caught = self.alignment.caught.read(self._at, FRAME)
        played = self.alignment.reference(self._at)
        self._at += FRAME
        self._quiet = 0 if np.abs(played).max() > AUDIBLE else self._quiet + 1
        window[:, :FRAME] = window[:, FRAME:]
        window[:2, FRAME:], window[2, FRAME:] = caught, played
        if self._quiet > TAIL_FRAMES + _SOUNDING or learner.echo is Echo.UNHEARD:
            return self._pass_lull(caught)
        if learner.filter and learner.echo is Echo.FOUND:
            window[0, FRAME:] = learner.filter.uncancelled(caught)
            window[1, FRAME:] = learner.filter.cancel(caught, played)
        spectra = np.fft.rfft(window * WINDOW)
        sounding = self._quiet <= _SOUNDING
        moment = self.residue.moment(bin_powers(spectra), sounding=sounding, trusted=self.trusted)
        if self._at % (5 * FRAME) == 0:
            self.residue.note_noise(moment.bins[1], lull=False)
        if sounding:
            self._stretch.append((moment, window[:2, FRAME:].copy()))
        if len(self._stretch) == STRETCH:
            moments, frames = zip(*self._stretch, strict=True)
            self._stretch = []
            learner.weigh(self._at, np.hstack(frames), self._latest(4 * STRETCH), list(moments))
        return self._let_through(moment, spectra[1])

    def _pass_lull(self, caught: Samples) -> list[Samples]:
        """With no echo about, sound is passed on untouched and at once."""
        if self._at % (5 * FRAME) == 0 or self._at < 10 * FRAME:
            left = bin_powers(np.fft.rfft(self._window[1] * WINDOW))
            # Until the delay is known, what seems a lull may hold the host's voice.
            sure = self.learner.echo is not Echo.UNKNOWN or not self.alignment.may_echo(self._at)
            self.residue.note_noise(left, lull=sure or self.residue.is_quiet(left))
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
