"""A simulated way from the speaker to the microphone: distortion, delay, drift and a room."""

import numpy as np

from voicehost.audio.samples import FULL_SCALE, HEARING_RATE

REACH = 12
SPEECH_LEVEL = 3000  # RMS of the host's voice as it is played


def made_up_room(seed=0, rt60=0.3):
    """The direct sound, and a tail of decaying noise that is nearly as strong."""
    time = np.arange(round(rt60 * HEARING_RATE)) / HEARING_RATE
    tail = np.random.default_rng(seed).normal(size=len(time)) * 10 ** (-3 * time / rt60)
    response = 0.8 * tail / np.linalg.norm(tail)
    response[0] = 1.0
    return response / np.linalg.norm(response)


def distorted(sound, drive):
    """An overdriven cone: it flattens peaks, one side sooner than the other."""
    if not drive:
        return sound
    bent = np.tanh(drive * sound / FULL_SCALE)
    return (bent + 0.1 * drive * bent**2 / (1 + drive)) * FULL_SCALE / drive


class EchoPath:
    """Call it with each block played, for the block that arrives. Change anything between calls."""

    def __init__(self, response=(1.0,), gain=0.4, delay=0.0, ppm=0.0, drive=0.0):
        self.response, self.gain, self.delay, self.ppm = response, gain, delay, ppm
        self.drive = drive
        self._sent = np.zeros(3 * HEARING_RATE)
        self._ringing = np.zeros(0)
        self._silent = 0  # samples
        self._slip = REACH + 1.0

    def __call__(self, played):
        count = len(played)
        self._silent = 0 if played.any() else self._silent + count
        if self._silent > len(self._sent) + len(self.response):
            self._slip += count * self.ppm / 1e6
            return np.zeros(count)
        self._sent = np.append(self._sent[-3 * HEARING_RATE :], distorted(1.0 * played, self.drive))
        slips = self._slip + np.arange(count) * self.ppm / 1e6
        self._slip += count * self.ppm / 1e6
        at = np.arange(-count, 0) + len(self._sent) - round(self.delay * HEARING_RATE) - slips
        size = count + len(self.response)
        ringing = np.pad(self._ringing, (0, max(0, size - len(self._ringing))))
        if count and self._sent[int(at[0]) - REACH : int(at[-1]) + REACH].any():
            padded = 1 << size.bit_length()
            spectrum = np.fft.rfft(self._read(at), padded) * np.fft.rfft(self.response, padded)
            ringing[:size] += self.gain * np.fft.irfft(spectrum)[:size]
        self._ringing = ringing[count:]
        return ringing[:count]

    def whole(self, played):
        return np.concatenate(
            [self(block) for block in np.array_split(played, len(played) // 8000)]
        )

    def _read(self, at):
        if not self.ppm:
            return self._sent[at.astype(int)]
        taps = at.astype(int)[:, None] + np.arange(1 - REACH, REACH + 1)
        offsets = taps - at[:, None]
        weights = np.sinc(offsets) * np.cos(np.pi * offsets / (2 * REACH)) ** 2
        return (self._sent[taps] * weights).sum(axis=1)
