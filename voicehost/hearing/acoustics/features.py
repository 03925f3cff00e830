"""What the network takes in: cepstra of the sound, and a summary of the voice (an i-vector).

Both are computed as Kaldi does, since the network was trained on Kaldi's.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicehost.audio.samples import HEARING_RATE, Samples
from voicehost.hearing.acoustics.kaldi import Floats, array_after, arrays_after

HOP = 160
_WINDOW, _FFT, _BANDS = 400, 512, 40
_LOWEST, _HIGHEST = 20.0, 7600.0
_TAPER = np.hanning(_WINDOW).astype(np.float32) ** 0.85
_ORDERS = np.arange(_BANDS)
_COSINES = np.cos(np.pi / _BANDS * np.outer(_ORDERS + 0.5, _ORDERS)) * np.sqrt(2 / _BANDS)
_COSINES[:, 0] /= np.sqrt(2)
_TO_CEPSTRA = (_COSINES * (1 + 11 * np.sin(np.pi * _ORDERS / 22))).astype(np.float32)

_PITCH_WINDOW, _PERIODS = 640, np.arange(36, 220)  # samples
_EITHER_SIDE = ((2200, 3400), (4500, 6500))  # of 4 kHz
_EMPTY = 10 ** (-30 / 10)

_SPLICE = 3  # frames either side
_USUAL_FRAMES = 200  # the weight of the training data's mean, in an utterance's own
_FRAME_WEIGHT = 0.1  # as neighbouring frames say much the same
_MOST_WEIGHT = 100.0


def spectra(sound: Samples | Floats) -> Floats:
    """The power spectrum of every hundredth of a second."""
    framed = sliding_window_view(sound.astype(np.float32), _WINDOW)[::HOP]
    framed = framed - framed.mean(axis=1, keepdims=True)
    framed[:, 1:] -= 0.97 * framed[:, :-1]
    return np.square(np.abs(np.fft.rfft(framed * _TAPER, _FFT)), dtype=np.float32)


def cepstra(power: Floats) -> Floats:
    return np.asarray(np.log(power @ _bands() + 1e-3) @ _TO_CEPSTRA, np.float32)


def louder(frames: Floats) -> Floats:
    """The frames that are the talker's, more than the room's."""
    room, most = np.percentile(frames[:, 0], [10, 100])
    return frames.compress(frames[:, 0] >= most - 0.6 * (most - room), axis=0)


def pitch(sound: Samples) -> float:
    """In hertz, over the loudest part of a sound."""
    framed = sliding_window_view(sound.astype(np.float32), _PITCH_WINDOW)[:: 2 * HOP]
    power = np.square(framed).sum(axis=1)
    loudest = framed[power >= power.max() / 4] * np.hanning(_PITCH_WINDOW)
    harmonics = np.abs(np.fft.rfft(loudest, 2048))[:, :200] ** 0.7  # flattened, below 1.6 kHz
    likeness = np.fft.irfft(harmonics.sum(axis=0), 2048)
    return HEARING_RATE / int(_PERIODS[likeness[_PERIODS].argmax()])


def is_narrow(sound: Samples) -> bool:
    """Whether it came through a telephone's band, as from a Bluetooth headset."""
    if len(sound) < _WINDOW:
        return False
    power = spectra(sound).sum(axis=0)
    hertz = np.fft.rfftfreq(_FFT, 1 / HEARING_RATE)
    within, above = (power[(hertz > low) & (hertz < high)].mean() for low, high in _EITHER_SIDE)
    return bool(above < _EMPTY * within)


@cache
def _bands() -> Floats:
    edges = np.linspace(np.log1p(_LOWEST / 700), np.log1p(_HIGHEST / 700), _BANDS + 2)
    bins = np.log1p(np.fft.rfftfreq(_FFT, 1 / HEARING_RATE) / 700)
    bands = [np.interp(bins, edges[at : at + 3], [0, 1, 0]) for at in range(_BANDS)]
    return np.array(bands, np.float32).T


@dataclass(frozen=True)
class VoiceTotals:
    """Sums over frames of speech. They hold no order, so no word can be recovered from them."""

    linear: Floats
    quadratic: Floats
    weight: float

    def plus(self, other: "VoiceTotals", share: float = 1.0) -> "VoiceTotals":
        return VoiceTotals(
            self.linear + share * other.linear,
            self.quadratic + share * other.quadratic,
            self.weight + share * other.weight,
        )


class VoiceSummariser:
    def __init__(self, folder: Path) -> None:
        self._projection = next(arrays_after((folder / "final.mat").read_bytes(), skip=2)).T
        sums = (folder / "global_cmvn.stats").read_text("ascii").split()[1 : _BANDS + 2]
        self._usual = np.array(sums[:-1], np.float32) / float(sums[-1])
        mixture = (folder / "final.dubm").read_bytes()
        self._constants = array_after(mixture, "<GCONSTS>")
        self._means = array_after(mixture, "<MEANS_INVVARS>").T
        self._precisions = array_after(mixture, "<INV_VARS>").T
        extractor = (folder / "final.ie").read_bytes()
        self._loadings = np.array(list(arrays_after(extractor, "<M>", skip=5)))
        self._weighted = np.array(list(arrays_after(extractor, "<SigmaInv>"))) @ self._loadings
        at = extractor.rindex(b"<IvectorOffset> ") + len("<IvectorOffset> ") + 1
        self._offset = float(np.frombuffer(extractor, "<f8", 1, at)[0])

    def totals(self, frames: Floats) -> VoiceTotals:
        usual = _USUAL_FRAMES * self._usual
        centred = self._projected(frames - (frames.sum(0) + usual) / (len(frames) + _USUAL_FRAMES))
        fits = self._constants + centred @ self._means - np.square(centred) @ self._precisions / 2
        shares = np.exp(np.maximum(fits - fits.max(axis=1, keepdims=True), -20))
        shares[shares < 0.025] = 0
        shares *= _FRAME_WEIGHT / shares.sum(axis=1, keepdims=True)
        used = shares.any(axis=0)
        shares, size = shares[:, used], self._loadings.shape[-1]
        weighted = self._weighted[used].reshape(-1, size)
        loadings = (self._loadings[used] * shares.sum(axis=0)[:, None, None]).reshape(-1, size)
        linear = (shares.T @ self._projected(frames)).ravel() @ weighted
        return VoiceTotals(linear, loadings.T @ weighted, _FRAME_WEIGHT * len(frames))

    def summary(self, totals: VoiceTotals) -> Floats:
        prior = max(1.0, totals.weight / _MOST_WEIGHT)
        identity = np.eye(len(totals.linear))
        usual = self._offset * identity[0]
        solved = np.linalg.solve(totals.quadratic + prior * identity, totals.linear + prior * usual)
        return np.asarray(solved - usual, np.float32)

    def _projected(self, frames: Floats) -> Floats:
        padded = np.pad(frames, ((_SPLICE, _SPLICE), (0, 0)), mode="edge")
        spliced = np.hstack([padded[at : at + len(frames)] for at in range(2 * _SPLICE + 1)])
        return np.asarray(spliced @ self._projection[:-1] + self._projection[-1], np.float32)
