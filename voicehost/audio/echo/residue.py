"""What the filter leaves of the echo: how much to expect, and whether a sound is more than that.

Sound is measured here as power, in bands of pitch, frame by frame.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voicehost.audio.echo.alignment import Floats
from voicehost.audio.echo.speex import FRAME

WINDOW = np.sin(np.pi * (np.arange(2 * FRAME) + 0.5) / (2 * FRAME))
BANDS = 28
_CENTRES = np.geomspace(6 + 24, FRAME - 20 + 24, BANDS) - 24  # bins of 25 Hz
SPREAD = np.array([np.interp(np.arange(FRAME + 1), _CENTRES, row) for row in np.eye(BANDS)])
_GATHER = (SPREAD * (np.arange(FRAME + 1) >= 4)).T / FRAME**2  # hum is left out

_RINGING = 0.7  # of a sound's power is left a frame later, in a lively room
_LINGERING = 0.93  # the same of the filter's own errors, which are spread over its whole length
_DISTORTION = 0.02  # a small speaker spreads each sound over other pitches
_RINGING_TAKEN_OUT = 0.1  # of it, before a word: more would take a faint first consonant too
_WORST_ECHO = 8.0  # times what is expected
_HIDDEN = 2.0  # times the noise
_STRETCHES = 20  # that the estimates look back over

_ABOVE_ECHO, _ABOVE_NOISE = 8.0, 6.0
_LEAST_BANDS = 3
_SHORTEST_WORD, _SHORTEST_WEAK_WORD = 5, 8  # frames
_ABOVE_ECHO_AND_NOISE = 3.0  # of all the bands together
_SAME_VOICE, _SAME_RHYTHM, _LIKE_RHYTHM = 0.68, 0.82, 0.55
_WEAK, _TOO_WEAK, _BURSTS = 13.0, 25.0, 9.0  # decibels
_ADDED = 1.4  # times what was caught
_DROWNED = 0.25


def bin_powers(spectra: NDArray[np.complex128]) -> Floats:
    return np.asarray(spectra.real**2 + spectra.imag**2)


@dataclass
class Moment:
    bins: Floats  # caught, left and played, finely enough to show a voice's pitch
    caught: Floats
    left: Floats  # after the filter
    played: Floats  # spread out as a room and a speaker would spread it
    echo: Floats  # how much of `left` is expected to be the host
    sounding: bool  # the host's voice is arriving, and not just ringing on
    muted: bool  # ...and can't be cancelled
    voiced: bool = False  # there is more in it than echo and noise


class Residue:
    def __init__(self) -> None:
        self.noise = np.ones(BANDS)
        self.stretches: deque[Floats] = deque(maxlen=_STRETCHES)  # caught, left and played
        self._shares = np.ones((2, BANDS))  # of `played` in `caught` and in `left`
        self._ringing = self._lingering = np.zeros(BANDS)
        self._lulls: deque[Floats] = deque(maxlen=60)
        self._lately: deque[Floats] = deque(maxlen=60)

    def note_noise(self, bins: Floats, *, lull: bool) -> None:
        if not (self._lately or bins.any()):  # a microphone may start with pure silence
            return
        left = bins @ _GATHER
        self._lately.append(left)
        if lull:
            self._lulls.append(left)
        self.noise = 3 * np.sort(self._lately, axis=0)[len(self._lately) // 5] + 0.01
        if self._lulls:
            quiet = 2 * np.sort(self._lulls, axis=0)[len(self._lulls) * 3 // 10] + 0.01
            self.noise = np.minimum(self.noise, quiet)

    def is_quiet(self, bins: Floats) -> bool:
        """Whether this is no louder than the lulls so far."""
        return not self._lulls or (bins @ _GATHER).sum() < _ABOVE_NOISE * self.noise.sum()

    def moments(self, bins: Floats, sounding: list[bool], *, trusted: bool) -> list[Moment]:
        """`bins` has the frames of what was caught, left and played."""
        caught, left, played = bins @ _GATHER
        ringing = played + _DISTORTION / BANDS * played.sum(axis=1, keepdims=True)
        lingering = np.empty_like(ringing)
        for at, frame in enumerate(ringing):
            self._ringing = ringing[at] = self._ringing * _RINGING + frame
            self._lingering = self._lingering * _LINGERING + self._ringing * (1 - _LINGERING)
            lingering[at] = self._lingering
        echo = (np.maximum(ringing, lingering) if trusted else ringing) * self._shares[int(trusted)]
        above = left > _ABOVE_ECHO * echo + _ABOVE_NOISE * self.noise
        loud = (left * above).sum(axis=1) > _ABOVE_ECHO_AND_NOISE * (echo + self.noise).sum(axis=1)
        muted = np.array(sounding) & (not trusted)
        voiced = loud & (above.sum(axis=1) >= _LEAST_BANDS) & ~muted
        flags = sounding, muted.tolist(), voiced.tolist()
        kept = bins.swapaxes(0, 1).astype(np.float32)  # hundreds are remembered
        return list(map(Moment, kept, caught, left, ringing, echo, *flags))

    def learn(self, moments: list[Moment]) -> None:
        """Take in a stretch of the host's speech. Medians see past a player's word."""
        self.stretches.append(self._stretch(moments))
        caught, left, played = np.swapaxes(np.array(self.stretches), 0, 1)
        weights = np.sqrt(played) + 1e-9
        self._shares = np.array(
            [_median(heard / (played + 1e-9), weights) for heard in (caught, left)]
        )

    def resume(self, stretches: list[Floats], removed: float) -> None:
        """Go back to what was learnt before, but expect no more to be removed than is now."""
        self.stretches = deque(stretches, _STRETCHES)
        worse = np.array([[1], [10 ** (max(0.0, self.removed - removed) / 10)], [1]])
        self.stretches = deque((each * worse for each in stretches), _STRETCHES)

    def removed_from(self, moments: list[Moment]) -> float:
        caught, left, _ = self._stretch(moments).sum(axis=1)
        return float(10 * np.log10(caught / left))

    @property
    def removed(self) -> float:
        """Decibels of echo that the filter takes out, in its better moments."""
        caught, left, _ = np.array(self.stretches).sum(axis=2).T
        return float(10 * np.log10(_percentile(caught / left, 65)))

    @property
    def above_noise(self) -> float:
        """Decibels by which what is left stands out of the room's noise."""
        left = np.array(self.stretches)[:, 1].sum(axis=1)
        return float(10 * np.log10(_percentile(left, 35) / self.noise.sum()))

    def gains(self, moments: Sequence[Moment], player: Sequence[bool]) -> Floats:
        """For each bin. What may be echo is taken out, but only where the room's noise wouldn't
        hide it, as a faint consonant goes with it. A player's word is barely touched."""
        left, echo = np.array([(each.left, each.echo) for each in moments]).swapaxes(0, 1)
        left += 1e-9
        taken, most = np.array(list(map(_suppression, moments, player))).T[..., None]
        kept = np.minimum(
            left - np.maximum(taken * echo - _HIDDEN * self.noise, 0), most * self.noise
        )
        return np.asarray(np.sqrt(np.minimum(np.maximum(kept, self.noise) / left, 1)) @ SPREAD)

    def is_host(self, moments: list[Moment]) -> bool:
        """Whether a sound is the host's voice, though louder than expected."""
        if not any(each.sounding and each.voiced for each in moments):
            return False
        if speaker_has_changed(*np.sum([(it.left, it.caught) for it in moments if it.voiced], 2).T):
            return True
        rhythm = self._shared_rhythm(moments)
        # Distortion has the host's rhythm but other pitches, and is seldom much above the usual.
        under = _under_the_host(moments)
        usual = bool(self.stretches) and under > self.removed - _BURSTS
        distortion = under > _WEAK and rhythm > (_LIKE_RHYTHM if usual else _SAME_RHYTHM)
        faint = usual and under > _TOO_WEAK  # `is_leak` isn't asked about what begins in a lull
        return bool(faint or distortion or _shared_pitches(moments) + rhythm / 4 > _SAME_VOICE)

    def _stretch(self, moments: list[Moment]) -> Floats:
        stretch = np.mean([(each.caught, each.left, each.played) for each in moments], axis=0)
        stretch[:2] = np.maximum(stretch[:2] - self.noise, 0.1 * self.noise)
        return np.asarray(stretch)

    def _shared_rhythm(self, moments: list[Moment]) -> float:
        """How closely what is left rises and falls with the host's voice, band by band."""
        left = np.array([each.left for each in moments])
        played = np.array([each.played for each in moments])
        floor = 2 * self.noise + 0.03 * left.mean(axis=0)
        scaled = played * left.sum(axis=0) / (played.sum(axis=0) + 1e-9)
        one, other = np.log(left + floor), np.log(scaled + floor)
        one, other = one - one.mean(axis=0), other - other.mean(axis=0)
        return float((one * other).sum() / np.sqrt((one**2).sum() * (other**2).sum() + 1e-9))


def _suppression(moment: Moment, player: bool) -> tuple[float, float]:
    """How many times the expected echo to take out, and how many times the noise may be kept."""
    if moment.muted:
        return 0.0, 1.0
    if player:
        return 1.0 if moment.sounding else _RINGING_TAKEN_OUT, np.inf
    return _WORST_ECHO, _ABOVE_NOISE


def _shared_pitches(moments: list[Moment]) -> float:
    """The share of what is left that lies on the host's own harmonics, whatever the room."""
    _, left, played = np.swapaxes(np.array([each.bins for each in moments]), 0, 1)
    for at in range(1, len(played)):
        played[at] += 0.6 * played[at - 1]
    total = left.sum(axis=0) @ SPREAD.T + 1e-9
    played *= (total / (played.sum(axis=0) @ SPREAD.T + 1e-3)) @ SPREAD
    weights = np.outer([each.voiced for each in moments], (total @ SPREAD) ** -0.5)
    weights[:, :6] = 0
    return float((np.minimum(left, 2 * played) * weights).sum() / ((left * weights).sum() + 1e-9))


def speaker_has_changed(left: Floats, caught: Floats) -> bool:
    """Whether the filter took away an echo that didn't come, in the loudest frames or in most."""
    return bool(left.sum() > _ADDED * caught.sum() or np.median(left - _ADDED * caught) > 0)


def _under_the_host(moments: list[Moment]) -> float:
    """Decibels from the peak of what is left to the peak of what was caught."""
    left, caught = np.sum([(each.left, each.caught) for each in moments], axis=2).max(axis=0)
    return float(10 * np.log10((caught + 1) / (left + 1)))


def is_leak(moments: list[Moment]) -> bool:
    """Whether too little rose above the echo to be a word, whatever a recogniser made of it."""
    voiced, under = sum(each.voiced for each in moments), _under_the_host(moments)
    # While the delay is being found again, the host's last syllable may come after its time.
    late = any(each.muted for each in moments) and not is_covered(moments)
    shortest = _SHORTEST_WEAK_WORD if under > _WEAK or late else _SHORTEST_WORD
    return voiced < shortest or under > _TOO_WEAK  # such as a loud speaker's longest ringing


def is_covered(moments: list[Moment]) -> bool:
    """Whether the echo may have hidden part of the word in these moments."""
    voiced = [at for at, each in enumerate(moments) if each.voiced]
    if not voiced:
        return False
    loudest = max((moments[at].left for at in voiced), key=np.sum)
    first = next(at for at in voiced if moments[at].left.sum() > 0.02 * loudest.sum())
    if any(each.muted for each in moments[max(0, first - 2) : voiced[-1]]):
        return True
    before = moments[max(0, first - 3) : first + 1]
    hidden = np.mean([np.minimum(each.echo, each.left) for each in before], axis=0)
    return bool(np.minimum(hidden, loudest).sum() > _DROWNED * loudest.sum())


def _percentile(values: Floats, percent: float) -> float:
    """As NumPy's own, which takes ten times as long over so few values."""
    return float(np.interp(percent / 100 * (len(values) - 1), range(len(values)), np.sort(values)))


def _median(values: Floats, weights: Floats) -> Floats:
    """The weighted median of each column."""
    order = values.argsort(axis=0)
    running = np.take_along_axis(weights, order, axis=0).cumsum(axis=0)
    middle = (running < running[-1] / 2).sum(axis=0)
    columns = np.arange(values.shape[1])
    return np.asarray(values[order[middle, columns], columns])
