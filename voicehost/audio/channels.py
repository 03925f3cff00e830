"""Making one channel of several, when one may be noisy, dead or wired backwards."""

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float32]

FRAME_SECONDS = 0.02
REMEMBERED_FRAMES = 3_000  # a minute, which nearly always holds some speech
SUSTAINED_FRAMES = 4  # a vowel lasts this long, and a crackle doesn't
LULL_FRAMES = 10  # noise is averaged over these, so that crackle counts
QUIETEST = 1.0  # the power of one step of 16 bits
# Every change makes the echo canceller learn the room again, so each needs a clear reason.
CLEARER = 4.0  # 6 dB
OPPOSED = 0.5  # correlation


class ChannelMixer:
    """Averages the channels, unless one alone has its speech much further above its noise."""

    def __init__(self, rate: int, channels: int) -> None:
        self._frame = round(FRAME_SECONDS * rate)
        self._unmeasured = np.zeros((0, channels), np.float32)
        self._covariances = np.zeros((0, channels, channels), np.float32)  # one for each frame
        self._signs = np.ones(channels, np.float32)
        self._alone: int | None = None

    def mix(self, block: Wave) -> Wave:
        """Frames by channels, on the scale of 16 bits. It is judged first, then mixed as one."""
        if not len(self._covariances) and (block[:, 1:] == block[:, :1]).all():
            return block[:, 0]  # the usual case: a sound server doubles a mono microphone
        self._measure(block)
        weights = self._signs / len(self._signs)
        if self._alone is not None:
            weights = self._signs * (np.arange(len(self._signs)) == self._alone)
        return np.asarray(block @ weights, np.float32)

    def _measure(self, block: Wave) -> None:
        sound = np.concatenate([self._unmeasured, block])
        count = len(sound) // self._frame
        if count < SUSTAINED_FRAMES:
            self._unmeasured = sound
            return
        self._unmeasured = sound[count * self._frame :]
        frames = sound[: count * self._frame].reshape(count, self._frame, -1).transpose(0, 2, 1)
        frames = np.ascontiguousarray(frames)
        frames = frames - frames.mean(axis=2, keepdims=True)
        latest = frames @ frames.transpose(0, 2, 1) / self._frame
        latest = latest[latest.any(axis=(1, 2))]  # a muted spell says nothing about noise
        self._covariances = np.concatenate([self._covariances, latest])[-REMEMBERED_FRAMES:]
        self._choose_signs()
        if len(self._covariances) >= LULL_FRAMES:
            self._choose_channel()

    def _choose_signs(self) -> None:
        total = self._covariances.sum(axis=0)
        spread = np.sqrt(total.diagonal() + QUIETEST)
        with_first = total[0] / (spread[0] * spread)
        self._signs = np.where(abs(with_first) > OPPOSED, np.sign(with_first), self._signs)

    def _choose_channel(self) -> None:
        channels = len(self._signs)
        mixes = np.vstack([np.eye(channels, dtype=np.float32), self._signs / channels])
        pairs = (mixes[:, :, None] * mixes[:, None, :]).reshape(len(mixes), -1)
        powers = pairs @ self._covariances.reshape(len(self._covariances), -1).T + QUIETEST
        speech = np.minimum.reduce(_runs(powers, SUSTAINED_FRAMES)).max(axis=1)
        lulls = np.mean(_runs(powers, LULL_FRAMES), axis=0)
        quiet = lulls.shape[1] // 10
        noise = np.partition(lulls, quiet, axis=1)[:, quiet]
        *each, together = speech / noise
        best = int(np.argmax(each))
        if each[best] > CLEARER * (together if self._alone is None else each[self._alone]):
            self._alone = best
        elif together >= each[best] > CLEARER:
            self._alone = None


def _runs(powers: Wave, length: int) -> list[Wave]:
    """The first, second and later frames of every run of this length."""
    count = powers.shape[1] - length + 1
    return [powers[:, start : start + count] for start in range(length)]
