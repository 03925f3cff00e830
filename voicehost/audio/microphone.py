"""Capture: any microphone, delivered as 16 kHz mono."""

import sys
import threading
from collections import deque
from typing import Any

import numpy as np

from voicehost.audio.channels import ChannelMixer
from voicehost.audio.devices import KEPT_BLOCKS, DeviceStream
from voicehost.audio.samples import HEARING_RATE, LiveResampler, Samples

SILENT_SECONDS = 12.0  # no live microphone in a room gives nothing at all for so long

MUTED = "The microphone is muted, so it gives only silence. Unmute it in the sound settings."
ONLY_SILENCE = "The microphone gives only silence. " + {
    "darwin": "Unmute it, or let this program use it, in Privacy and Security in System Settings.",
    "win32": "Unmute it, or let desktop apps use it, in the privacy settings.",
}.get(sys.platform, "Unmute it, if it has a button for that.")
HEARING_AGAIN = "The microphone is working again."


class Microphone(DeviceStream):
    kind = "microphone"
    _stream_class = "InputStream"
    _buffer_seconds = 0.06  # with more, blocks arrive late and in pairs

    def __init__(self, name: str = "") -> None:
        super().__init__(name)
        self._blocks: deque[Samples] = deque(maxlen=KEPT_BLOCKS)
        self._arrived = threading.Condition()
        self._mixer: ChannelMixer | None = None
        self._waiting = False
        self._silent_seconds = 0.0
        self._patience = SILENT_SECONDS
        self._told: str | None = None

    def read(self, timeout: float) -> Samples | None:
        """All that has arrived since the last read, or None if nothing comes within `timeout`."""
        with self._arrived:
            self._arrived.wait_for(lambda: self._blocks, timeout)
            blocks = list(self._blocks)
            self._blocks.clear()
        if not blocks:
            self.check()
            return None
        sound = np.concatenate(blocks, dtype=np.float32)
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
        with self._arrived:
            self._blocks.clear()
            self._resampler = LiveResampler(self._rate or HEARING_RATE)

    def _begin(self, rate: int) -> None:
        with self._arrived:
            self._blocks.clear()
            self._resampler, self._mixer = LiveResampler(rate), None

    def _move(self, block: Any, clock: Any) -> None:
        with self._arrived:
            self._blocks.append(block.copy())
            self._arrived.notify()
