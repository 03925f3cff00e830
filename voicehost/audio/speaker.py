"""Playback through one stream that stays open, because HDMI and Bluetooth outputs doze off."""

import time
from collections import deque
from typing import Any

import numpy as np

from voicehost.audio.devices import BLOCK_SECONDS, KEPT_SECONDS, DeviceStream
from voicehost.audio.samples import (
    FULL_SCALE,
    HEARING_RATE,
    LiveResampler,
    Samples,
    resample,
    to_samples,
)

QUEUED_SECONDS = 180  # `play` waits for room beyond this
FADE_SECONDS = 0.01  # a sound cut dead clicks
_STEP = np.float32(1 / FULL_SCALE)


class Speaker(DeviceStream):
    """The ring is always full: of the start of the queue, and then of silence. It is written over
    when the queue changes, so a sound starts or stops with the device's very next block."""

    kind = "speaker"
    _stream_class = "Mixer"

    def __init__(self, name: str = "") -> None:
        super().__init__(name)
        self._queue: Samples = np.zeros(0, np.int16)
        self._taken = self._offered = 0  # frames of this ring; the queue starts at `_taken`
        self._latency = self._silent_at = 0.0
        self._played: deque[Samples] = deque()
        self._unread = 0  # samples in `_played`
        self._resampler = LiveResampler(HEARING_RATE)

    def play(self, samples: Samples, rate: int) -> None:
        """Queue sound behind whatever is playing."""
        self.check()
        while self.queued_seconds > QUEUED_SECONDS:
            time.sleep(BLOCK_SECONDS)
            self.check()
        fitted = resample(samples, rate, self._rate)
        with self._ring_lock:
            self._catch_up()
            self._offer(np.concatenate([self._queue, fitted]), unchanged=len(self._queue))

    def played(self) -> Samples:
        """All that the device has taken since the last call, silence included, at 16 kHz."""
        with self._ring_lock:
            self._catch_up()
            blocks, resampler = self._played, self._resampler
            self._played, self._unread = deque(), 0
        if not blocks:
            return np.zeros(0, np.int16)
        return resampler.convert(np.concatenate(blocks, dtype=np.float32))

    @property
    def queued_seconds(self) -> float:
        with self._ring_lock:
            self._catch_up()
            return len(self._queue) / self._rate if len(self._queue) else 0.0

    @property
    def busy(self) -> bool:
        """True until the last sample has left the device. A lost speaker is not busy."""
        return (self.queued_seconds > 0 or time.monotonic() < self._silent_at) and self.working

    def wait(self) -> None:
        """Return when all is played, or raise AudioFault if it couldn't be."""
        while self.busy:
            time.sleep(BLOCK_SECONDS / 2)
        self.check()

    def stop(self) -> None:
        """Fade out, and drop what is queued. What the device already holds still sounds."""
        with self._ring_lock:
            self._catch_up()
            if len(ending := self._queue[: round(FADE_SECONDS * self._rate)]):
                self._offer(to_samples(ending * np.linspace(1, 0, len(ending))))

    def close(self) -> None:
        super().close()
        self._drop_queue()

    def check(self) -> None:
        if not self.working:
            self._drop_queue()  # half a sentence shouldn't burst out when the device returns
        super().check()

    def _drop_queue(self) -> None:
        with self._ring_lock:
            if len(self._queue):
                self._offer(self._queue[:0])

    def _begin(self, rate: int) -> None:
        self._catch_up()
        if rate != self._rate:
            self._drop_queue()
        self._played, self._unread, self._resampler = deque(), 0, LiveResampler(rate)

    def _attach(self, stream: Any) -> Any:
        self._taken, self._offered, self._latency = 0, 0, stream.latency
        self._offer(self._queue)
        return stream.play_ringbuffer(self._ring)

    def _move(self) -> None:
        self._catch_up()
        self._offer(self._queue, unchanged=len(self._frames))

    def _catch_up(self) -> None:
        """Move what the device has taken from the queue to what has been played."""
        if self._action is None or not (count := self._action.done_frames - self._taken):
            return
        self._taken += count
        sound, self._queue = self._queue[:count], self._queue[count:]
        if len(sound):
            since = (count - len(sound)) / self._rate
            self._silent_at = time.monotonic() - since + self._latency + BLOCK_SECONDS
        self._played += [sound.copy(), np.zeros(count - len(sound), np.int16)]
        self._unread += count
        while self._unread > KEPT_SECONDS * self._rate:
            self._unread -= len(self._played.popleft())

    def _offer(self, queue: Samples, unchanged: int = 0) -> None:
        """Fill the ring, but for so many frames at its start, if they are there already."""
        self._queue, size = queue, len(self._frames)
        kept = max(0, min(unchanged, self._offered - self._taken))
        at, wave = (self._taken + kept) % size, np.zeros(size - kept, np.float32)
        wave[: max(0, len(queue) - kept)] = queue[kept:size] * _STEP
        before, after = wave[: size - at], wave[size - at :]  # the ring's end
        for channel in self._frames.T:
            channel[at : at + len(before)], channel[: len(after)] = before, after
        self._ring.advance_write_index(self._taken + size - self._offered)
        self._offered = self._taken + size
