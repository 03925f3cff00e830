"""Renders and plays on a thread of its own, so that the loop stays free for keys and faults."""

import queue
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from voicehost.app.audio.device_watch import Output
from voicehost.audio import HEARING_RATE, AudioFault, Samples
from voicehost.audio.samples import resample
from voicehost.events import Earcon, Event, Say
from voicehost.preferences import Preferences
from voicehost.speaking import Speech

REMEMBERED_SECONDS = 2
CLOSE_SECONDS = 0.2  # a render that takes longer ends when the voice is closed


@dataclass(frozen=True)
class Utterance:
    """The end of what the host has just said."""

    samples: Samples  # at the hearing rate
    cue: int  # how many of them are the listening earcon
    seconds_ago: float
    cut_short: bool


class Mouth:
    def __init__(
        self, speech: Speech, speaker: Output, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.speech = speech
        self.begun = threading.Event()  # the latest reply's first words are on their way
        self._speaker = speaker
        self._clock = clock
        self._earcons = True
        self._jobs: queue.SimpleQueue[tuple[int, Sequence[Event]] | None] = queue.SimpleQueue()
        self._changed = threading.Condition()
        self._unfinished = 0
        self._hushes = 0
        self._failure: Exception | None = None
        self._recent = speech.pause(0)
        self._cue = 0
        self._cut_short = False
        self._ended_at = 0.0
        self._thread = threading.Thread(target=self._work, name="mouth", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        if self._failure:
            raise self._failure
        return self._unfinished > 0

    def wait(self, timeout: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._unfinished, timeout)

    def configure(self, preferences: Preferences) -> None:
        self._earcons = preferences.earcons
        self.speech.configure(preferences)

    def say(self, events: Sequence[Event]) -> None:
        with self._changed:
            self._unfinished += 1
        self.begun.clear()
        self._jobs.put((self._hushes, events))

    def hush(self) -> None:
        if self._unfinished:
            self._hushes += 1
            self._cut_short = True
            self._speaker.stop()

    def last_utterance(self) -> Utterance:
        """Ask only when the mouth isn't busy."""
        rate = self.speech.rate
        ending, self._recent = resample(self._recent, rate, HEARING_RATE), self._recent[:0]
        cue = self._cue * HEARING_RATE // rate
        return Utterance(ending, cue, self._clock() - self._ended_at, self._cut_short)

    def close(self) -> None:
        self.hush()
        self._jobs.put(None)
        self._thread.join(CLOSE_SECONDS)

    def _work(self) -> None:
        while (job := self._jobs.get()) is not None:
            try:
                with suppress(AudioFault):  # the loop's own check finds it, and says so
                    self._perform(*job)
            except Exception as bug:
                self._failure = bug
            self._ended_at = self._clock()
            self.begun.set()
            with self._changed:
                self._unfinished -= 1
                self._changed.notify_all()

    def _perform(self, hushes: int, events: Sequence[Event]) -> None:
        if hushes != self._hushes:
            return
        follows_on, self._cut_short = self._speaker.busy and not self._cut_short, False
        for event, samples in self._sounds(events, follows_on):
            if hushes != self._hushes:
                break
            self._speaker.play(samples, self.speech.rate)
            remembered = REMEMBERED_SECONDS * self.speech.rate
            self._recent = np.concatenate([self._recent, samples])[-remembered:]
            self._cue = len(samples) if event == Earcon("listening") else 0
            if isinstance(event, Say):
                self.begun.set()
        while self._speaker.busy and hushes == self._hushes and self._jobs.empty():
            time.sleep(0.005)
        if hushes != self._hushes:
            self._cut_short = True
            self._speaker.stop()

    def _sounds(self, events: Sequence[Event], follows_on: bool) -> Iterator[tuple[Event, Samples]]:
        for event in events:
            if isinstance(event, Say):
                if follows_on:
                    yield event, self.speech.pause()
                for piece in self.speech.render(event.line):
                    yield event, piece
                follows_on = True
            elif isinstance(event, Earcon) and self._earcons:
                yield event, self.speech.earcon(event.sound)
