"""Capture: any microphone, delivered as 16 kHz mono."""

import sys
import time
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voicehost.audio.channels import ChannelMixer
from voicehost.audio.devices import BLOCK_SECONDS, KEPT_SECONDS, DeviceStream
from voicehost.audio.samples import FULL_SCALE, HEARING_RATE, LiveResampler, Samples

SILENT_SECONDS = 12.0  # no live microphone in a room gives nothing at all for so long

MUTED = "The microphone is muted, so it gives only silence. Unmute it in the sound settings."
ONLY_SILENCE = "The microphone gives only silence. " + {
    "darwin": "Unmute it, or let this program use it, in Privacy and Security in System Settings.",
    "win32": "Unmute it, or let desktop apps use it, in the privacy settings.",
}.get(sys.platform, "Unmute it, if it has a button for that.")
HEARING_AGAIN = "The microphone is working again."


class Microphone(DeviceStream):
    kind = "microphone"
    _stream_class = "Recorder"

    def __init__(self, name: str = "") -> None:
        super().__init__(name)
        self._unread = self._frames
        self._mixer: ChannelMixer | None = None
        self._waiting = False
        self._silent_seconds = 0.0
        self._patience = SILENT_SECONDS
        self._told: str | None = None

    def read(self, timeout: float) -> Samples | None:
        """All that has arrived since the last read, or None if nothing comes within `timeout`."""
        deadline = time.monotonic() + timeout
        while not len(sound := self._take()):
            if time.monotonic() >= deadline:
                self.check()
                return None
            time.sleep(BLOCK_SECONDS / 4)
        if np.abs(sound).max() > 1:  # dither is silence too
            self._silent_seconds = 0.0
        elif self._waiting:
            self._silent_seconds += len(sound) / self._rate
        self._mixer = self._mixer or ChannelMixer(self._rate, sound.shape[1])
        samples = self._resampler.convert(self._mixer.mix(sound))
        return samples if len(samples) else None

    def advice(self, waiting: bool) -> str | None:
        """What to tell the table about muting, once. Ask often, saying if speech is expected.

        Silence counts only then, because a speakerphone shuts its microphone while it plays.
        """
        self._waiting = waiting
        if not self.working:
            return None
        if (route := self.route) and route.muted:
            told, self._told, self._silent_seconds = self._told, MUTED, 0.0
            return None if told == MUTED else MUTED
        if self._told == MUTED:
            self._told = None
            return HEARING_AGAIN
        if self._silent_seconds < self._patience:
            self._told = None if not self._silent_seconds else self._told
        elif not self._told:
            # A noise gate gives pure silence too, and mustn't bring a complaint at every lull.
            self._told, self._patience = ONLY_SILENCE, 2 * self._patience
            return ONLY_SILENCE
        return None

    def discard(self) -> None:
        """Forget what has been heard so far, such as the host's own voice."""
        self._take()
        self._resampler = LiveResampler(self._rate or HEARING_RATE)

    def _take(self) -> NDArray[np.float32]:
        with self._ring_lock:
            self._move()
            sound, self._unread = self._unread, self._unread[:0]
        return sound

    def _begin(self, rate: int) -> None:
        self._resampler, self._mixer = LiveResampler(rate), None

    def _attach(self, stream: Any) -> Any:
        self._unread = self._frames[:0]
        return stream.record_ringbuffer(self._ring)

    def _move(self) -> None:
        if self._ring is not None and (count := self._ring.read_available):
            arrived = np.empty_like(self._frames[:count])
            self._ring.readinto(arrived)
            unread = np.concatenate([self._unread, FULL_SCALE * arrived])
            self._unread = unread[-round(KEPT_SECONDS * self._rate) :]
