"""Recorded ends for the loop: a room that is its speaker, its microphone and its clock.

Time passes only as sound is played or listened to, so a game runs as fast as it can be computed.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager

import numpy as np

from voicehost.app.audience import Audience
from voicehost.app.audio.device_watch import DeviceWatch
from voicehost.app.audio.ears import Ears
from voicehost.app.audio.mouth import Mouth
from voicehost.app.audio.recogniser import Recogniser
from voicehost.app.audio.spoken import Spoken
from voicehost.app.inbox import Inbox
from voicehost.app.loop import Keeper, Loop
from voicehost.audio import HEARING_RATE, Samples
from voicehost.audio.samples import resample, silence, to_samples
from voicehost.speaking import Speech

HISS = 8.0  # in sample units; no microphone gives pure zeros
LEAK = 0.4  # how much of the host's voice reaches the microphone


class Room:
    """`next_speech` is asked for 16 kHz sound, or None for none, `gap` seconds after the host has
    spoken, and again whenever `patience` seconds pass with no reply. `record` gets all sound."""

    busy = False

    def __init__(
        self,
        next_speech: Callable[[], Samples | None],
        record: Callable[[Samples], None] = lambda _: None,
        *,
        gap: float = 0.35,
        patience: float = 3.0,
    ) -> None:
        self._next_speech = next_speech
        self._record = record
        self._gap, self._patience = gap, patience
        self._noise = np.random.default_rng(0)
        self._lock = threading.Lock()
        self._elapsed = 0  # samples
        self._leaked: list[Samples] = []
        self._being_said = silence(0, HEARING_RATE)
        self._next_turn = gap

    def clock(self) -> float:
        return self._elapsed / HEARING_RATE

    def open(self) -> None:
        """A recorded room is always there."""

    check = stop = open

    def play(self, samples: Samples, rate: int) -> None:
        sound = resample(samples, rate, HEARING_RATE)
        with self._lock:
            self._leaked.append(self._caught(sound * LEAK))
            self._pass(sound)
            self._being_said = self._being_said[:0]  # a player gives way to the host
            self._next_turn = self.clock() + self._gap

    def read(self, timeout: float) -> Samples | None:
        with self._lock:
            leaked, self._leaked = self._leaked, []
        if leaked or not timeout:
            return np.concatenate(leaked) if leaked else None
        if self.clock() >= self._next_turn:
            speech = self._next_speech()
            self._being_said = self._being_said if speech is None else speech
            self._next_turn = self.clock() + len(self._being_said) / HEARING_RATE + self._patience
        block = silence(timeout, HEARING_RATE)
        said, self._being_said = np.split(self._being_said, [len(block)])
        block[: len(said)] = said
        self._pass(block)
        return self._caught(block)

    def _pass(self, sound: Samples) -> None:
        self._record(sound)
        self._elapsed += len(sound)

    def _caught(self, sound: np.typing.NDArray[np.number]) -> Samples:
        return to_samples(sound + self._noise.normal(0, HISS, len(sound)))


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
    with closing(Mouth(speech, room, room.clock)) as mouth, closing(recogniser):
        recogniser.wait()
        watch = DeviceWatch(inbox, lambda: None, room.clock)
        watch.open("speaker", room)
        watch.open("microphone", room)
        sound = Spoken(mouth, Ears(room, recogniser), watch)
        yield Loop(inbox, sound, audience, keeper, clock=room.clock)
