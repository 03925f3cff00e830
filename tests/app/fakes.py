"""A voice and a recogniser that cost nothing, so that tests of the loop can play whole games."""

import zlib
from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from tests.e2e.tapes import find
from voicehost.audio import HEARING_RATE
from voicehost.audio.samples import silence, to_samples
from voicehost.language.parser import read_typed
from voicehost.speech import plain

LOUD = 500  # anything above this is taken for speech


def babble(text, seconds=0.6):
    """Chirps with a speech-like rhythm, different for each text."""
    chance = np.random.default_rng(zlib.crc32(text.encode()))
    chirps = []
    while sum(map(len, chirps)) < seconds * HEARING_RATE:
        moments = np.arange(chance.integers(500, 1500)) / HEARING_RATE
        chirps.append(
            sum(np.sin(2 * np.pi * hertz * moments) for hertz in chance.uniform(300, 4000, 3))
        )
    return to_samples(np.concatenate(chirps) * 3000)


WORD = babble("a player's word", 0.3)


class Voice:
    rate, voice, voices = HEARING_RATE, "fake", ("fake",)

    def __init__(self, seconds=0.6):
        self.seconds = seconds
        self.rendered, self.prepared, self.earcons, self.preferences = [], [], [], None

    def configure(self, preferences):
        self.preferences = preferences

    def render(self, line):
        self.rendered.append(plain(line).strip())
        yield babble(plain(line), self.seconds)

    def prepare(self, lines):
        self.prepared += map(plain, lines)

    def pause(self, seconds=0.2):
        return silence(seconds, self.rate)

    def earcon(self, name):
        self.earcons.append(name)
        return babble(name)[:900]

    def close(self):
        pass


class Listener:
    """Takes WORD for the next of `lines`, noting how long it lasted, and any other loud sound,
    which can only be the host's own voice, for a command."""

    engine, utterance_seconds = "vosk", len(WORD) / HEARING_RATE

    def __init__(self, lines=()):
        self.lines, self.lengths, self.expected = list(lines), [], []
        self._sound = silence(0, HEARING_RATE)
        self.tentative = self.utterance_age = None
        self.learnt = []

    def learn(self, speaker, word):
        self.learnt.append((speaker, word))

    def expect(self, expectation):
        self.expected.append(expectation)
        self._sound, self.tentative = self._sound[:0], None

    @property
    def in_speech(self):
        return len(self._sound) > 0

    def feed(self, samples):
        sound = np.concatenate([self._sound, samples])
        loud = np.flatnonzero(np.abs(sound) > LOUD)
        self._sound = sound[loud[0] :] if len(loud) else sound[:0]
        self.utterance_age = len(self._sound)
        pause = (len(sound) - loud[-1]) / HEARING_RATE if len(loud) else 0
        if pause > 0.1 and self.tentative is None and self.lines and self._is_word():
            self.tentative = self._read(self.lines[0])
        return self.finish() if pause > 0.3 else None

    def finish(self):
        if not self.in_speech:
            return None
        line = "repeat"
        if self._is_word():
            self.lengths.append(int(np.flatnonzero(np.abs(self._sound) > LOUD)[-1]) + 1)
            line = self.lines.pop(0) if self.lines else ""
        self._sound, self.tentative = self._sound[:0], None
        return self._read(line)

    def _is_word(self):
        return find(WORD[-len(WORD) // 2 :], self._sound)[1] > 0.7

    def _read(self, line):
        return replace(read_typed(line, self.expected[-1]), typed=False)


def loaded(listener):
    def nothing():
        pass

    return SimpleNamespace(
        listener=listener,
        lack=None,
        poor_hearing=False,
        start_loading=nothing,
        wait=nothing,
        close=nothing,
    )
