"""A simulated room, which is the loop's speaker, its microphone and its clock.

Time passes only as sound is listened to, so a game runs as fast as it can be computed.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voicehost.app.audience import Audience
from voicehost.app.audio.capture import Capture
from voicehost.app.audio.device_watch import DeviceWatch
from voicehost.app.audio.playback import Playback
from voicehost.app.audio.recogniser import Recogniser
from voicehost.app.audio.spoken import Spoken
from voicehost.app.inbox import Inbox
from voicehost.app.loop import Keeper, Loop
from voicehost.audio import HEARING_RATE, Samples
from voicehost.audio.samples import resample, silence, to_samples
from voicehost.speaking import Speech

HISS = 8.0  # in sample units; no microphone gives pure zeros
LEAK = 0.4  # how much of the host's voice reaches the microphone
BUFFER_SECONDS = 0.04  # a speaker is handed sound this long before it plays it


class Room:
    """`next_speech` is asked for 16 kHz sound, or None for none, `gap` seconds after the host has
    spoken, and again whenever `patience` seconds pass with no reply. `record` gets all sound, and
    `echo` turns each block played into what the microphone gets of it."""

    def __init__(
        self,
        next_speech: Callable[[], Samples | None],
        record: Callable[[Samples], None] = lambda _: None,
        *,
        gap: float = 0.35,
        patience: float = 3.0,
        echo: Callable[[Samples], NDArray[Any]] = lambda played: LEAK * played,
    ) -> None:
        self.wait_for_voice: Callable[[], None] = lambda: None  # rendering takes no simulated time
        self._next_speech = next_speech
        self._record = record
        self._gap, self._patience = gap + BUFFER_SECONDS, patience
        self._echo = echo
        self._noise = np.random.default_rng(0)
        self._lock = threading.Lock()
        self._elapsed = 0  # samples
        self._queued = self._being_said = silence(0, HEARING_RATE)
        self._played = self._buffer = silence(BUFFER_SECONDS, HEARING_RATE)
        self._next_turn = gap

    def clock(self) -> float:
        return self._elapsed / HEARING_RATE

    def open(self) -> None:
        """A simulated room is always there."""

    check = open

    def advice(self, waiting: bool) -> str | None:
        return None

    @property
    def queued_seconds(self) -> float:
        return len(self._queued) / HEARING_RATE

    @property
    def busy(self) -> bool:
        return len(self._queued) > 0

    def play(self, samples: Samples, rate: int) -> None:
        with self._lock:
            self._queued = np.append(self._queued, resample(samples, rate, HEARING_RATE))
            self._next_turn = self.clock() + self.queued_seconds + self._gap

    def stop(self) -> None:
        with self._lock:
            self._queued = self._queued[:0]
            self._next_turn = min(self._next_turn, self.clock() + self._patience)

    def played(self) -> Samples:
        played, self._played = self._played, self._played[:0]
        return played

    def speak(self, sound: Samples) -> None:
        """A player starts now, whatever the host is doing."""
        self._being_said = sound

    def read(self, timeout: float) -> Samples | None:
        self.wait_for_voice()
        if self.clock() >= self._next_turn:
            if (speech := self._next_speech()) is not None:
                self.speak(speech)
            self._next_turn = self.clock() + len(self._being_said) / HEARING_RATE + self._patience
        count = round(timeout * HEARING_RATE)
        with self._lock:
            handed, self._queued = _split(self._queued, count)
        self._played = np.append(self._played, handed)
        sounding, self._buffer = _split(np.append(self._buffer, handed), count)
        said, self._being_said = _split(self._being_said, count)
        self._record(to_samples(sounding + said.astype(float)))
        self._elapsed += count
        return to_samples(self._echo(sounding) + said + self._noise.normal(0, HISS, count))


def _split(sound: Samples, count: int) -> tuple[Samples, Samples]:
    """The first `count` samples, made up with silence, and the rest."""
    first = np.zeros(count, np.int16)
    first[: len(sound)] = sound[:count]
    return first, sound[count:]


@contextmanager
def loop_in(
    room: Room,
    speech: Speech,
    recogniser: Recogniser,
    audience: Sequence[Audience],
    keeper: Keeper | None = None,
    inbox: Inbox | None = None,
) -> Iterator[Loop]:
    """The loop, with the room for its sound card."""
    inbox = Inbox() if inbox is None else inbox
    with closing(Playback(speech, room, room.clock)) as playback, closing(recogniser):
        room.wait_for_voice = playback.wait_until_rendered
        recogniser.wait()
        watch = DeviceWatch(inbox, lambda: None, room.clock)
        watch.open("speaker", room)
        watch.open("microphone", room)
        sound = Spoken(playback, Capture(room, room, recogniser), watch, room.clock)
        yield Loop(inbox, sound, audience, keeper, clock=room.clock)
