"""SpeexDSP's adaptive filter, without its preprocessor, which would eat short words.

The library is the system's: Debian keeps it up, and ALSA's plug-ins already depend on it.
"""

import ctypes
import ctypes.util
import functools
import weakref

import numpy as np
from numpy.typing import NDArray

from voicehost.audio.echo.distortion import STRAIGHT, fitted_curve
from voicehost.audio.samples import HEARING_RATE, Samples, to_samples

FRAME = HEARING_RATE // 50
TAIL_FRAMES = 20  # how long a room may ring
_SET_SAMPLING_RATE, _GET_RESPONSE = 24, 29
_NOTCH_RADIUS, _NOTCH_TAPS = 0.982, 512


def _notch() -> NDArray[np.float32]:
    """The response of the high-pass that Speex puts what is caught through, at this rate."""
    radius, delay = _NOTCH_RADIUS, np.exp(-2j * np.pi * np.fft.rfftfreq(_NOTCH_TAPS))
    feedback = 1 - 2 * radius * delay + (radius**2 + 0.7 * (1 - radius) ** 2) * delay**2
    return np.fft.irfft(radius * (1 - delay) ** 2 / feedback).astype(np.float32)


@functools.cache
def library() -> ctypes.CDLL | None:
    if (name := ctypes.util.find_library("speexdsp")) is None:
        return None
    speex = ctypes.CDLL(name)
    speex.speex_echo_state_init.restype = ctypes.c_void_p
    return speex


class EchoFilter:
    """Learns how the speaker and the room change what is played, and subtracts the result."""

    def __init__(self, speex: ctypes.CDLL) -> None:
        self._speex = speex
        self._state = ctypes.c_void_p(speex.speex_echo_state_init(FRAME, TAIL_FRAMES * FRAME))
        rate = ctypes.c_int(HEARING_RATE)
        speex.speex_echo_ctl(self._state, _SET_SAMPLING_RATE, ctypes.byref(rate))
        weakref.finalize(self, speex.speex_echo_state_destroy, self._state)
        self._notch, self._earlier = _notch(), np.zeros(_NOTCH_TAPS - 1, np.float32)
        self._curve = STRAIGHT

    def cancel(self, caught: Samples, played: Samples) -> Samples:
        """One frame, less its echo."""
        left, bent = ctypes.create_string_buffer(2 * FRAME), self._curve.take(played)
        self._speex.speex_echo_cancellation(self._state, caught.tobytes(), bent.tobytes(), left)
        return np.frombuffer(left.raw, np.int16)

    def uncancelled(self, caught: Samples) -> Samples:
        """Sound through Speex's high-pass alone. It differs from `cancel` by just the echo."""
        sound = np.concatenate([self._earlier, caught])
        self._earlier = sound[len(caught) :]
        return to_samples(np.convolve(sound, self._notch, "valid"))

    def study(self, caught: Samples, played: Samples) -> None:
        """Speex learns slowly, so take it over these frames twice more.
        In between, it knows the room well enough for the speaker's distortion to be fitted."""
        frames = list(zip(caught, played, strict=True))
        for frame in frames:
            self.cancel(*frame)
        if len(frames) > 3 * TAIL_FRAMES:
            plain = self.uncancelled(caught.ravel())
            self._curve = fitted_curve(plain, played.ravel(), self._response())
        for frame in frames:
            self.cancel(*frame)

    def _response(self) -> NDArray[np.float64]:
        """The echo of a single sample, as learnt so far."""
        taps = np.zeros(TAIL_FRAMES * FRAME, np.int32)
        self._speex.speex_echo_ctl(self._state, _GET_RESPONSE, ctypes.c_void_p(taps.ctypes.data))
        return taps / (32767 * 2 * FRAME)  # its inverse transform is not scaled
