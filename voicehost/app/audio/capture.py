"""Feeds the recogniser with everything that the microphone catches, bar the host's own voice."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np

from voicehost.app.audio.device_watch import Input, Output
from voicehost.app.audio.recogniser import Recogniser, release_freed_memory
from voicehost.audio import HEARING_RATE, AudioFault, Samples
from voicehost.audio.echo import Canceller
from voicehost.language.expectation import Expectation
from voicehost.language.heard import Heard

if TYPE_CHECKING:
    from voicehost.hearing import Listener

HELD = 6 * HEARING_RATE  # while the recogniser loads, or builds a vocabulary
FIRST_REPEAT = 0.75  # seconds; a second press this soon is the key repeating
BETWEEN_REPEATS = 0.3
_NOTHING: Samples = np.zeros(0, np.int16)


class Capture:
    def __init__(self, microphone: Input, speaker: Output, recogniser: Recogniser) -> None:
        self.microphone = microphone
        self.recogniser = recogniser
        self.canceller = Canceller()
        self._speaker = speaker
        self._held = _NOTHING
        self._expectation: Expectation | None = None
        self._primed = False

    @property
    def listener(self) -> "Listener | None":
        """None until it has this turn's vocabulary."""
        return self.recogniser.listener if self._primed else None

    @property
    def in_speech(self) -> bool:
        return self.listener is not None and self.listener.in_speech

    @property
    def seconds_since_start(self) -> float:
        """How long ago the speaker was handed what could be heard as the last utterance began."""
        assert self.listener
        return self.canceller.age(self.listener.utterance_age or 0) + self.canceller.delay

    def expect(self, expectation: Expectation, *, afresh: bool) -> None:
        if afresh or expectation != self._expectation:
            self._expectation, self._primed = expectation, False
        if afresh:
            self.forget()  # what was said while the recogniser loaded isn't a reply to this

    def prime(self) -> None:
        """Build the vocabulary, which takes a while, so is best done once the host is talking."""
        self.recogniser.start_loading()
        if not self._primed and self._expectation and (listener := self.recogniser.listener):
            listener.expect(self._expectation)
            release_freed_memory()
            self._primed = True

    def gather(self, timeout: float, *, speaker_works: bool) -> None:
        caught = None
        with suppress(AudioFault):  # the watch on the devices reports it
            caught = self.microphone.read(timeout)
        if caught is not None:
            played = self._speaker.played() if speaker_works else np.zeros_like(caught)
            self._held = np.concatenate([self._held, self.canceller.feed(caught, played)])[-HELD:]

    def forget(self) -> None:
        self._held = _NOTHING

    def hear(self) -> Heard | None:
        if not len(self._held) or self.listener is None:
            return None
        block, self._held = self._held, _NOTHING
        return self.vetted(self.listener.feed(block))

    def vetted(self, heard: Heard | None) -> Heard | None:
        from voicehost.hearing.over_host import vetted  # loaded with the recogniser, by now

        return vetted(heard, self.listener, self.canceller) if self.listener else None


class TalkKey:
    """Push-to-talk from a terminal, which reports a key going down and repeating, not coming up.

    Hold it while you talk; or tap it, talk, and let the pause or a second tap end the turn.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._pressed_at = float("-inf")
        self._on = self._held = False

    @property
    def on(self) -> bool:
        return self._on and not (self._held and self._since_press > BETWEEN_REPEATS)

    def press(self) -> bool:
        """True for a new press, false for a repeat."""
        repeat = self._since_press < FIRST_REPEAT
        if not repeat:
            self._on = not self.on
        self._held, self._pressed_at = repeat, self._clock()
        return not repeat

    def reset(self) -> None:
        self._on = False

    @property
    def _since_press(self) -> float:
        return self._clock() - self._pressed_at
