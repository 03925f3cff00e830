"""Lining up what was played with what was caught, by the sound alone.

Drivers misreport their delays, wireless speakers add more, and a speaker and a microphone count
samples by different clocks. Each stream is numbered from its own first sample.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from voicehost.audio.echo.speex import FRAME, TAIL_FRAMES
from voicehost.audio.samples import HEARING_RATE, Samples, to_samples

Floats: TypeAlias = NDArray[np.float64]

AUDIBLE = 60  # sample units, in what is played
LONGEST_DELAY = 2 * HEARING_RATE  # a speaker 1.5 s late, and both devices' buffers
KEPT = 16 * HEARING_RATE
LEAD = FRAME  # the filter starts this far before the strongest path, which may not be the first
MOST_DRIFT = 1e-3

_REACH, _PHASES = 16, 256
_OFFSETS = np.arange(1 - _REACH, _REACH + 1) - np.arange(_PHASES)[:, None] / _PHASES
_INTERPOLATORS = np.sinc(_OFFSETS) * np.cos(np.pi * _OFFSETS / (2 * _REACH)) ** 2

_LEAST_PEAK = 11.0  # in standard deviations of a chance match
_HOP, _WINDOW = HEARING_RATE // 100, 256
_BAND_EDGES = sorted({int(edge) for edge in np.geomspace(4, 100, 21)})  # 250 Hz to 6 kHz
_LEAST_LIKENESS, _CHANCE_LIKENESS = 0.25, 1.5

# Variances, in samples and seconds, of how a speaker's clock may stray from the microphone's.
_UNKNOWN_DRIFT, _MEASURED_DRIFT = 2.0, 0.01
_WANDER = np.diag([1e-4, 2e-6])


class Tape:
    """The latest part of a stream. Anything outside it reads as silence."""

    def __init__(self) -> None:
        self.end = 0
        self._samples = np.zeros(2 * KEPT, np.int16)
        self._length = 0

    def add(self, samples: Samples) -> None:
        self.end += len(samples)
        samples = samples[-KEPT:]
        if self._length + len(samples) > len(self._samples):
            self._samples[:KEPT] = self._samples[self._length - KEPT : self._length]
            self._length = KEPT
        self._samples[self._length : self._length + len(samples)] = samples
        self._length += len(samples)

    def read(self, start: int, count: int) -> Samples:
        at = start - (self.end - self._length)
        if 0 <= at <= self._length - count:
            return self._samples[at : at + count].copy()
        found = np.zeros(count, np.int16)
        first, last = max(0, at), min(self._length, at + count)
        if first < last:
            found[first - at : last - at] = self._samples[first:last]
        return found


class Alignment:
    def __init__(self) -> None:
        self.caught, self.played = Tape(), Tape()
        self.last_played = -KEPT  # the latest audible sample
        self.drift = 0.0  # how much faster the speaker's clock runs, as a fraction
        self._anchor, self._offset = 0, 0.0
        self._doubt = np.diag([0.0, _UNKNOWN_DRIFT])  # covariance of offset, and samples a second

    def add(self, caught: Samples, played: Samples) -> None:
        if len(loud := np.flatnonzero((played > AUDIBLE) | (played < -AUDIBLE))):
            self.last_played = self.played.end + int(loud[-1])
        self.caught.add(caught)
        self.played.add(played)

    def rewind(self) -> None:
        self.caught, self.played, self.last_played = Tape(), Tape(), -KEPT
        self.place(0, self.source(0))

    def may_echo(self, at: int) -> bool:
        """Whether, at some delay, the host's voice could arrive after this caught sample."""
        return self.played.end - self.last_played < LONGEST_DELAY + self.caught.end - at

    def source(self, at: int) -> float:
        """Which played sample is heard in this caught one."""
        return at + self._offset + self.drift * (at - self._anchor)

    @property
    def delay(self) -> float:
        """In samples, from being handed to the speaker to being read from the microphone."""
        return self.played.end - self.source(self.caught.end)

    def place(self, at: int, source: float) -> None:
        self._anchor, self._offset = at, source - at
        self._doubt[0, 0] = 0.25

    def reference(self, frames: Sequence[int]) -> Samples:
        """For each of these caught frames, the played one whose echo is about to arrive."""
        found = np.zeros((len(frames), FRAME))
        for row, source in enumerate(map(self.source, frames)):
            if source <= self.last_played + TAIL_FRAMES * FRAME:
                whole, phase = divmod(round((source + LEAD) * _PHASES), _PHASES)
                sound = self.played.read(whole + 1 - _REACH, FRAME + 2 * _REACH - 1)
                found[row] = np.correlate(sound, _INTERPOLATORS[phase])
        return to_samples(found)

    def frames_of_echo(self, since: int, now: int) -> list[int]:
        """Where each caught frame begins that holds the host's voice or its ringing."""
        oldest = max(since, now - KEPT + LONGEST_DELAY + HEARING_RATE)
        starts = range(now - (now - oldest) // FRAME * FRAME, now, FRAME)
        source = round(self.source(starts.start)) + LEAD
        played = self.played.read(source, len(starts) * FRAME).reshape(-1, FRAME)
        loud = np.append(played.max(axis=1) > AUDIBLE, False)
        ringing = np.convolve(loud, np.ones(TAIL_FRAMES))
        return [at for at, rings in zip(starts, ringing, strict=False) if rings]

    def nudge(self, at: int, error: float, variance: float) -> None:
        """The echo came `error` samples earlier than expected. This is a Kalman filter's step, so
        it corrects boldly after a long silence, and hardly at all while somebody talks."""
        seconds = abs(at - self._anchor) / HEARING_RATE
        step = np.array([[1, seconds], [0, 1]])
        doubt = step @ self._doubt @ step.T + _WANDER * seconds
        gain = doubt[0] / (doubt[0, 0] + variance)
        self._anchor, self._offset = at, self.source(at) - at + gain[0] * error
        self._add_drift(gain[1] * error / HEARING_RATE)
        self._doubt = doubt - np.outer(gain, doubt[0])

    def measure_drift(self, frames: list[int]) -> None:
        """Compare the echo's timing in the earlier and later of these frames."""
        caught = np.array([self.caught.read(at, FRAME) for at in frames], float)
        for _ in range(3):  # each estimate sharpens the next
            played = self.reference(frames).astype(float)
            weights = np.sqrt(np.square(played).sum(axis=1)) + 1
            middle = int(np.searchsorted(weights.cumsum(), weights.sum() / 2))
            halves = slice(None, max(1, middle)), slice(max(1, middle), None)
            early, late = (_response(caught[half].ravel(), played[half].ravel()) for half in halves)
            then, now = (np.average(frames[half], weights=weights[half]) for half in halves)
            shift = _shift(early, late)
            variance = 0.05 / ((now - then) / HEARING_RATE) ** 2
            share = self._doubt[1, 1] / (self._doubt[1, 1] + variance)
            self.place(round(now), self.source(round(now)))
            self._add_drift(share * shift / (now - then))
        self._doubt = np.diag([0.05, max(_MEASURED_DRIFT, share * variance)])

    def doubt_drift(self) -> None:
        self._doubt = np.diag([0.25, _UNKNOWN_DRIFT])

    def match_waves(self, start: int, end: int, slack: int) -> int | None:
        """Which played sample is heard at `end`, if this stretch holds a copy of the waveform.
        One within `slack` samples of what is expected is preferred."""
        caught, played, first = self._pair(start, end)
        size = _fast_size(len(played))
        heard, said = (_whitened(np.fft.rfft(sound, size)) for sound in (caught, played))
        match = np.abs(np.fft.irfft(said * heard.conj(), size)[: LONGEST_DELAY + 1])
        # By chance, a lag matches better the more of the two sounds' loud parts it lays together.
        loud_heard, loud_said = (
            np.square(np.fft.irfft(spectrum, size)).reshape(-1, 256).mean(axis=1)
            for spectrum in (heard, said)
        )
        shared = np.fft.irfft(np.fft.rfft(loud_said) * np.fft.rfft(loud_heard).conj())
        chance = np.sqrt(256 * (np.abs(shared) + 0.2 * shared.max()) + 1e-20)
        scores = match / np.repeat(chance, 256)[: len(match)]
        match[scores < _LEAST_PEAK] = 0
        best, expected = int(match.argmax()), round(self.source(start)) - first
        if not match[best]:
            return None
        # A reflection may be as strong as the direct sound, and is no reason to start again.
        nearby = match[max(0, expected - slack) : max(0, expected + slack + 1)]
        if nearby.max(initial=0) > 0.6 * match[best]:
            best = max(0, expected - slack) + int(nearby.argmax())
        return first + best + len(caught)

    def match_rhythm(self, start: int, end: int) -> int | None:
        """The same, to a hundredth of a second, for an echo whose waveform has been mangled."""
        caught, played, first = self._pair(start, end)
        heard, said = _onsets(caught), _onsets(played)
        heard -= heard.mean(axis=0)
        lags = np.lib.stride_tricks.sliding_window_view(said, heard.shape)[:, 0]
        products = np.einsum("ltb,tb->l", lags, heard)
        energy = np.einsum("ltb,ltb->l", lags, lags)
        likeness = products / np.sqrt((energy + 0.1 * energy.max()) * np.square(heard).sum() + 1e-9)
        best = int(likeness.argmax())
        sounding = np.count_nonzero(lags[best].any(axis=1)) + 1
        if likeness[best] < _LEAST_LIKENESS + _CHANCE_LIKENESS / np.sqrt(sounding):
            return None
        return first + best * _HOP + len(caught)

    def _pair(self, start: int, end: int) -> tuple[Floats, Floats, int]:
        """A stretch of what was caught, all that could be heard in it, and where that begins."""
        first = self.played.end - (self.caught.end - start) - LONGEST_DELAY
        played = self.played.read(first, end - start + LONGEST_DELAY)
        return self.caught.read(start, end - start).astype(float), played.astype(float), first

    def _add_drift(self, change: float) -> None:
        self.drift = min(MOST_DRIFT, max(-MOST_DRIFT, self.drift + float(change)))


def _fast_size(length: int) -> int:
    return -(-length // 8192) * 8192


def _whitened(spectrum: NDArray[np.complex128]) -> NDArray[np.complex128]:
    """With every pitch from 200 Hz to 4 kHz as strong as any other, and the rest gone."""
    width = (len(spectrum) - 1) // 512
    groups = spectrum[: 256 * width].reshape(256, width)
    level = np.sqrt(np.square(np.abs(groups)).mean(axis=1, keepdims=True))
    flat = groups / (level + 0.03 * level[13:].mean() + 1e-9)
    flat[:13] = 0
    return np.pad(flat.ravel(), (0, len(spectrum) - flat.size))


def _response(caught: Floats, played: Floats) -> Floats:
    """A rough copy of the room's first tenth of a second."""
    size = _fast_size(len(caught) + 2048)
    heard, said = (_whitened(np.fft.rfft(sound, size)) for sound in (caught, played))
    return np.fft.irfft(heard * said.conj(), size)[:2048]


def _shift(early: Floats, late: Floats) -> float:
    """How many samples sooner the late response comes, to a sixty-fourth."""
    match = np.fft.irfft(np.fft.rfft(early) * np.fft.rfft(late).conj(), 64 * len(early))
    reach = 64 * 40
    return (int(np.roll(match, reach)[: 2 * reach].argmax()) - reach) / 64


def _onsets(sound: Floats) -> Floats:
    """How sharply each band rises, frame by frame: a room blurs endings, but not beginnings."""
    frames = np.lib.stride_tricks.sliding_window_view(sound, _WINDOW)[::_HOP]
    power = np.abs(np.fft.rfft(frames * np.hanning(_WINDOW))) ** 2
    bands = np.add.reduceat(power, _BAND_EDGES, axis=1)[:, :-1]
    levels = np.log(bands + 0.01 * np.percentile(bands, 95) + 1e4)
    return np.asarray(np.maximum(levels[2:] - levels[:-2], 0.0))
