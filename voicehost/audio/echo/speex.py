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
from voicehost.audio.samples import HEARING_RATE, Samples

FRAME = HEARING_RATE // 50
TAIL_FRAMES = 20  # how long a room may ring
_SET_SAMPLING_RATE, _GET_RESPONSE = 24, 29
_SILENCE = np.zeros(FRAME, np.int16)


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
        self._learner, self._bystander = self._new_state(TAIL_FRAMES), self._new_state(1)
        self._curve = STRAIGHT

    def cancel(self, caught: Samples, played: Samples) -> Samples:
        """One frame, less its echo."""
        return self._run(self._learner, caught, self._curve.take(played))

    def uncancelled(self, caught: Samples) -> Samples:
        """One frame, through Speex's high-pass alone. It differs from `cancel` by just the echo."""
        return self._run(self._bystander, caught, _SILENCE)

    def study(self, frames: list[tuple[Samples, Samples]]) -> None:
        """Speex learns slowly, so take it over these frames, caught and played, twice more.
        In between, it knows the room well enough for the speaker's distortion to be fitted."""
        for frame in frames:
            self.cancel(*frame)
        if len(frames) > 3 * TAIL_FRAMES:
            caught = np.concatenate([self.uncancelled(each) for each, _ in frames])
            played = np.concatenate([each for _, each in frames])
            self._curve = fitted_curve(caught, played, self._response())
        for frame in frames:
            self.cancel(*frame)

    def _response(self) -> NDArray[np.float64]:
        """The echo of a single sample, as learnt so far."""
        taps = np.zeros(TAIL_FRAMES * FRAME, np.int32)
        self._speex.speex_echo_ctl(self._learner, _GET_RESPONSE, ctypes.c_void_p(taps.ctypes.data))
        return taps / (32767 * 2 * FRAME)  # its inverse transform is not scaled

    def _new_state(self, frames: int) -> ctypes.c_void_p:
        state = ctypes.c_void_p(self._speex.speex_echo_state_init(FRAME, frames * FRAME))
        rate = ctypes.c_int(HEARING_RATE)
        self._speex.speex_echo_ctl(state, _SET_SAMPLING_RATE, ctypes.byref(rate))
        weakref.finalize(self, self._speex.speex_echo_state_destroy, state)
        return state

    def _run(self, state: ctypes.c_void_p, caught: Samples, played: Samples) -> Samples:
        left = ctypes.create_string_buffer(2 * FRAME)
        self._speex.speex_echo_cancellation(state, caught.tobytes(), played.tobytes(), left)
        return np.frombuffer(left.raw, np.int16)
