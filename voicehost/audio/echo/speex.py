"""SpeexDSP's adaptive filter, without its preprocessor, which would eat short words.

The library is the system's: Debian keeps it up, and ALSA's plug-ins already depend on it.
"""

import ctypes
import ctypes.util
import functools
import weakref

import numpy as np

from voicehost.audio.samples import HEARING_RATE, Samples

FRAME = HEARING_RATE // 50
TAIL_FRAMES = 20  # how long a room may ring
_SET_SAMPLING_RATE = 24
_SILENCE = np.zeros(FRAME, np.int16)


@functools.cache
def library() -> ctypes.CDLL | None:
    if (name := ctypes.util.find_library("speexdsp")) is None:
        return None
    speex = ctypes.CDLL(name)
    speex.speex_echo_state_init.restype = ctypes.c_void_p
    return speex


class EchoFilter:
    """Learns how the room changes what is played, and subtracts the result."""

    def __init__(self, speex: ctypes.CDLL) -> None:
        self._speex = speex
        self._learner, self._bystander = self._new_state(TAIL_FRAMES), self._new_state(1)

    def cancel(self, caught: Samples, played: Samples) -> Samples:
        """One frame, less its echo."""
        return self._run(self._learner, caught, played)

    def uncancelled(self, caught: Samples) -> Samples:
        """One frame, through Speex's high-pass alone. It differs from `cancel` by just the echo."""
        return self._run(self._bystander, caught, _SILENCE)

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
