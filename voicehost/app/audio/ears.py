"""Feeds the recogniser with everything that the microphone catches, bar the host's own voice."""

from collections import deque
from contextlib import suppress
from statistics import median_high
from typing import TYPE_CHECKING

import numpy as np

from voicehost.app.audio.device_watch import Input
from voicehost.app.audio.memory import release_freed_memory
from voicehost.app.audio.mouth import Utterance
from voicehost.app.audio.own_voice import own_voice_end
from voicehost.app.audio.recogniser import Recogniser
from voicehost.audio import HEARING_RATE, AudioFault, Samples
from voicehost.language.expectation import Expectation
from voicehost.language.heard import Heard

if TYPE_CHECKING:
    from voicehost.hearing import Listener


def _samples(seconds: float) -> int:
    return round(seconds * HEARING_RATE)


HELD = _samples(6.0)  # while the host talks, or the recogniser loads
ECHO_EARLIEST, ECHO_LATEST = _samples(0.4), _samples(0.7)  # either side of the driver's word
RING = _samples(0.11)  # the room rings on after the last word; an answer may start at 0.15 s
CUE_RING = _samples(0.02)
CUT_SHORT_RING = _samples(0.2)  # the speaker's buffer, and then the room
_NOTHING: Samples = np.zeros(0, np.int16)


class Ears:
    def __init__(self, microphone: Input, recogniser: Recogniser) -> None:
        self._microphone = microphone
        self.recogniser = recogniser
        self._held = _NOTHING
        self._to_skip = 0
        self._expectation: Expectation | None = None
        self._primed = False
        self._lags: deque[int] = deque(maxlen=5)  # how much later than reported the voice ended

    @property
    def attentive(self) -> "Listener | None":
        """The listener, once it has this turn's vocabulary and the host's voice has passed."""
        return self.recogniser.listener if self._primed and not self._to_skip else None

    def expect(self, expectation: Expectation, *, afresh: bool) -> None:
        if afresh or expectation != self._expectation:
            self._expectation, self._primed = expectation, False

    def prime(self) -> None:
        """Build the vocabulary, which takes a while, so is best done as the host talks."""
        self.recogniser.start_loading()
        if not self._primed and self._expectation and (listener := self.recogniser.listener):
            listener.expect(self._expectation)
            release_freed_memory()
            self._primed = True

    def gather(self, timeout: float) -> None:
        block = None
        with suppress(AudioFault):  # the watch on the devices reports it
            block = self._microphone.read(timeout)
        if block is not None:
            skipped = min(self._to_skip, len(block))
            self._to_skip -= skipped
            self._held = np.concatenate([self._held, block[skipped:]])[-HELD:]

    def forget(self) -> None:
        self._held = _NOTHING

    def pass_over(self, said: Utterance) -> None:
        """Drop the host's voice, and keep whatever has come since."""
        self.gather(0)
        start = self._first_sample_after(said)
        self._held, self._to_skip = self._held[max(0, start) :], max(0, start - len(self._held))

    def hear(self) -> Heard | None:
        self.prime()
        if not len(self._held) or (listener := self.attentive) is None:
            return None
        block, self._held = self._held, _NOTHING
        return listener.feed(block)

    def _first_sample_after(self, said: Utterance) -> int:
        reported = max(0, len(self._held) - _samples(said.seconds_ago))
        if said.cut_short:
            return reported + CUT_SHORT_RING
        end = own_voice_end(
            self._held, said.samples, reported - ECHO_EARLIEST, reported + ECHO_LATEST
        )
        if end is not None:
            self._lags.append(end - reported)
        elif self._lags:  # a single quick word is too little to line up
            end = reported + median_high(self._lags)
        else:
            return reported
        return max(end - said.cue + RING, end + CUE_RING)
