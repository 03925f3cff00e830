"""Renders and plays on a thread of its own, and knows how far it has got."""

import math
import queue
import re
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from voicehost.app.audio.device_watch import Output
from voicehost.audio import AudioFault, Samples
from voicehost.events import Earcon, Event, Say
from voicehost.preferences import Preferences
from voicehost.speaking import Speech
from voicehost.speech import Line, Part, plain

CLOSE_SECONDS = 0.2  # a render that takes longer ends when the voice is closed
LAST_SYLLABLE = 0.15  # seconds; a sentence cut off this near its end has been understood
ABOUT_TO_END = 0.4  # seconds; a reply with no prompt hands the turn back this near its end

_FULL_STOP = re.compile(r"(?<!\b(?:Mr|Ms|Dr|St|Mt))(?<!\bMrs)[.!?]\Z")


@dataclass(eq=False)
class Passage:
    """A sentence or an earcon, and when the speaker is handed it."""

    event: Say | Earcon
    line: Line = ()
    prompt: bool = False
    start: float = math.inf
    end: float = math.inf
    hushed: bool = False


class Playback:
    def __init__(
        self, speech: Speech, speaker: Output, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.speech = speech
        self.begun = threading.Event()  # the latest reply's first words are on their way
        self._speaker = speaker
        self._clock = clock
        self._earcons = True
        self._jobs: queue.SimpleQueue[tuple[int, list[Passage]] | None] = queue.SimpleQueue()
        self._changed = threading.Condition()
        self._unfinished = 0
        self._hushes = 0
        self._failure: Exception | None = None
        self._sentences: deque[Passage] = deque(maxlen=200)
        self._last_end = -math.inf
        self._thread = threading.Thread(target=self._work, name="playback", daemon=True)
        self._thread.start()

    @property
    def rendering(self) -> bool:
        if self._failure:
            raise self._failure
        return self._unfinished > 0

    @property
    def busy(self) -> bool:
        return self.rendering or self._speaker.busy

    @property
    def seconds_left(self) -> float:
        return math.inf if self.rendering else self._speaker.queued_seconds

    def wait_until_rendered(self, timeout: float | None = None) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._unfinished, timeout)

    def configure(self, preferences: Preferences) -> None:
        self._earcons = preferences.earcons
        self.speech.configure(preferences)

    def say(self, events: Sequence[Event]) -> None:
        passages = [passage for event in events for passage in _passages(event)]
        with self._changed:
            self._unfinished += 1
            self._sentences += (each for each in passages if each.line)
        self.begun.clear()
        self._jobs.put((self._hushes, passages))

    def hush(self) -> list[Say]:
        """Stop. Returns what wasn't said, from the start of the sentence that was cut off."""
        with self._changed:
            now = self._clock()
            self._hushes += 1
            self._speaker.stop()
            unsaid = [each for each in self._sentences if each.end > now + LAST_SYLLABLE]
            begun = [
                replace(each, end=min(each.end, now), hushed=each.hushed or bool(unsaid))
                for each in self._sentences
                if each.start < now
            ]
            self._sentences = deque(begun, self._sentences.maxlen)
            self._last_end = -math.inf
        return [_rejoined(list(rest)) for _, rest in groupby(unsaid, lambda each: id(each.event))]

    def over(self, moment: float) -> Literal["", "prompt", "speech"]:
        """What somebody who began at this moment was talking over."""
        with self._changed:
            to_come = [each for each in self._sentences if each.end > moment]
        if not to_come:
            return ""
        first, last = to_come[0], to_come[-1]
        closing = first.prompt and first.start <= moment + LAST_SYLLABLE
        ending = last.end < moment + ABOUT_TO_END and not last.hushed
        return "prompt" if closing or ending else "speech"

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
            self.begun.set()
            with self._changed:
                for passage in job[1]:
                    if passage.start == math.inf or passage.end == math.inf:  # it made no sound
                        passage.end = self._clock()
                self._unfinished -= 1
                self._changed.notify_all()

    def _perform(self, hushes: int, passages: list[Passage]) -> None:
        follows_on = self._last_end > self._clock()
        for passage in passages:
            if hushes != self._hushes:
                return
            if passage.line and follows_on:
                self._play(hushes, self.speech.pause())
            for samples in self._sounds(passage):
                if (start := self._play(hushes, samples)) is None:
                    return
                passage.start = min(passage.start, start)
                if passage.line:
                    self.begun.set()
                    follows_on = True
            passage.end = self._last_end

    def _sounds(self, passage: Passage) -> Iterator[Samples]:
        if isinstance(passage.event, Say):
            yield from self.speech.render(passage.line)
        elif self._earcons:
            yield self.speech.earcon(passage.event.sound)

    def _play(self, hushes: int, samples: Samples) -> float | None:
        """When the sound will start, or None if the host has been hushed meanwhile."""
        if hushes != self._hushes:
            return None
        self._speaker.play(samples, self.speech.rate)
        with self._changed:
            if hushes != self._hushes:
                self._speaker.stop()
                return None
            self._last_end = self._clock() + self._speaker.queued_seconds
            return self._last_end - len(samples) / self.speech.rate


def _passages(event: Event) -> Iterator[Passage]:
    if isinstance(event, Earcon):
        yield Passage(event)
    elif isinstance(event, Say):
        at = len(event.line) if event.prompt_at is None else event.prompt_at
        yield from (Passage(event, each) for each in _sentences(event.line[:at]))
        yield from (Passage(event, each, prompt=True) for each in _sentences(event.line[at:]))


def _sentences(line: Line) -> list[Line]:
    """Each keeps the space that follows it, so that they join up again."""
    sentences: list[list[Part]] = [[]]
    for part in line:
        for bit in filter(None, re.split("( +)", part)) if isinstance(part, str) else [part]:
            ended = _FULL_STOP.search(plain(tuple(sentences[-1][-2:])))
            sentences[-1].append(bit)
            if ended and isinstance(bit, str) and bit.isspace():
                sentences.append([])
    return [tuple(each) for each in sentences if plain(tuple(each)).strip()]


def _rejoined(sentences: list[Passage]) -> Say:
    whole = sentences[0].event
    assert isinstance(whole, Say)
    line = tuple(part for each in sentences for part in each.line)
    before_prompt = sum(len(each.line) for each in sentences if not each.prompt)
    return replace(whole, line=line, prompt_at=before_prompt if sentences[-1].prompt else None)
