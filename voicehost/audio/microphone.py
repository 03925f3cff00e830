"""Capture: any microphone, delivered as 16 kHz mono."""

import threading
from collections import deque
from typing import Any

import numpy as np

from voicehost.audio.devices import KEPT_BLOCKS, DeviceStream
from voicehost.audio.samples import HEARING_RATE, LiveResampler, Samples


class Microphone(DeviceStream):
    kind = "microphone"
    _stream_class = "InputStream"
    _buffer_seconds = 0.06  # with more, blocks arrive late and in pairs

    def __init__(self, name: str = "") -> None:
        super().__init__(name)
        self._blocks: deque[Samples] = deque(maxlen=KEPT_BLOCKS)
        self._arrived = threading.Condition()

    def read(self, timeout: float) -> Samples | None:
        """All that has arrived since the last read, or None if nothing comes within `timeout`."""
        with self._arrived:
            self._arrived.wait_for(lambda: self._blocks, timeout)
            blocks = list(self._blocks)
            self._blocks.clear()
        if not blocks:
            self.check()
            return None
        channels = np.concatenate(blocks, dtype=np.float32).T
        samples = self._resampler.convert(channels.sum(axis=0) / len(channels))
        return samples if len(samples) else None

    def discard(self) -> None:
        """Forget what has been heard so far, such as the host's own voice."""
        self._begin(self._rate or HEARING_RATE)

    def _begin(self, rate: int) -> None:
        with self._arrived:
            self._blocks.clear()
            self._resampler = LiveResampler(rate)

    def _move(self, block: Any, clock: Any) -> None:
        with self._arrived:
            self._blocks.append(block.copy())
            self._arrived.notify()
