"""Playback through one stream that stays open, because HDMI and Bluetooth outputs doze off."""

import threading
import time
from collections import deque
from typing import Any

import numpy as np

from voicehost.audio.devices import BLOCK_SECONDS, KEPT_BLOCKS, DeviceStream
from voicehost.audio.samples import HEARING_RATE, LiveResampler, Samples, resample, to_samples

QUEUED_SECONDS = 180  # `play` waits for room beyond this
LONGEST_DELAY = 2.0  # a driver that claims more is not believed
FADE_SECONDS = 0.01  # a sound cut dead clicks


class Speaker(DeviceStream):
    kind = "speaker"
    _stream_class = "OutputStream"
    _buffer_seconds = 0.06

    def __init__(self, name: str = "") -> None:
        super().__init__(name)
        self._queue: deque[Samples] = deque()
        self._queue_lock = threading.Lock()
        self._silent_at = 0.0
        self._played: deque[Samples] = deque(maxlen=KEPT_BLOCKS)
        self._resampler = LiveResampler(HEARING_RATE)

    def play(self, samples: Samples, rate: int) -> None:
        """Queue sound behind whatever is playing."""
        self.check()
        while self.queued_seconds > QUEUED_SECONDS:
            time.sleep(BLOCK_SECONDS)
            self.check()
        fitted = resample(samples, rate, self._rate)
        with self._queue_lock:
            self._queue.append(fitted)

    def played(self) -> Samples:
        """All that the device has taken since the last call, silence included, at 16 kHz."""
        with self._queue_lock:
            blocks, resampler = list(self._played), self._resampler
            self._played.clear()
        if not blocks:
            return np.zeros(0, np.int16)
        return resampler.convert(np.concatenate(blocks, dtype=np.float32))

    @property
    def queued_seconds(self) -> float:
        with self._queue_lock:
            return sum(map(len, self._queue)) / self._rate if self._queue else 0.0

    @property
    def busy(self) -> bool:
        """True until the last sample has left the device. A lost speaker is not busy."""
        with self._queue_lock:
            sounding = bool(self._queue) or time.monotonic() < self._silent_at
        return sounding and self.working

    def wait(self) -> None:
        """Return when all is played, or raise AudioFault if it couldn't be."""
        while self.busy:
            time.sleep(BLOCK_SECONDS / 2)
        self.check()

    def stop(self) -> None:
        """Fade out, and drop what is queued. What the device already holds still sounds."""
        with self._queue_lock:
            if self._queue:
                ending = self._queue[0][: round(FADE_SECONDS * self._rate)]
                self._queue = deque([to_samples(ending * np.linspace(1, 0, len(ending)))])

    def close(self) -> None:
        super().close()
        self._drop_queue()

    def check(self) -> None:
        if not self.working:
            self._drop_queue()  # half a sentence shouldn't burst out when the device returns
        super().check()

    def _drop_queue(self) -> None:
        with self._queue_lock:
            self._queue.clear()

    def _begin(self, rate: int) -> None:
        if rate != self._rate:
            self._drop_queue()
        with self._queue_lock:
            self._played.clear()
            self._resampler = LiveResampler(rate)

    def _move(self, block: Any, clock: Any) -> None:
        filled = 0
        with self._queue_lock:
            while self._queue and filled < len(block):
                sound = self._queue.popleft()
                count = min(len(sound), len(block) - filled)
                block[filled : filled + count] = sound[:count, None]
                filled += count
                if count < len(sound):
                    self._queue.appendleft(sound[count:])
            if filled:
                delay = clock.outputBufferDacTime - clock.currentTime
                if not 0 < delay < LONGEST_DELAY:
                    delay = self._buffer_seconds
                self._silent_at = time.monotonic() + delay + filled / self._rate
            block[filled:] = 0
            self._played.append(block[:, 0].copy())
