"""Made-up sound, and a recogniser that hears what it is told to, for tests that need no model."""

import numpy as np

from voicehost.audio.samples import HEARING_RATE, to_samples
from voicehost.hearing import Listener


def hiss(seconds, decibels=30.0, seed=0):
    count = round(seconds * HEARING_RATE)
    return np.random.default_rng(seed).normal(0, 10 ** (decibels / 20), count)


def voice(seconds, decibels=65.0):
    """A buzz that rises and falls four times a second, as syllables do."""
    time = np.arange(round(seconds * HEARING_RATE)) / HEARING_RATE
    syllables = 0.1 + np.abs(np.sin(4 * np.pi * time))
    return np.sin(2 * np.pi * 500 * time) * syllables * 10 ** (decibels / 20)


def scene(seconds, *parts, room=30.0):
    """Sounds, each given with its start time, over the room's hiss."""
    sound = hiss(seconds, room)
    for start, part in parts:
        at = round(start * HEARING_RATE)
        sound[at : at + len(part)] += part
    return to_samples(sound)


def listen(listener, sound, block=320):
    """Everything heard, each with the time at which it was."""
    heard = []
    for at in range(0, len(sound), block):
        if result := listener.feed(sound[at : at + block]):
            heard.append(((at + block) / HEARING_RATE, result))
    return heard


class Scripted:
    """Each conclusion is the next of `script`: a text, or several with their fit to the sound."""

    name, sharpness, breadth, suspects = "scripted", 1.0, 200, 1

    def __init__(self, *script, unknown=()):
        self.script, self.unknown = list(script), unknown
        self.bigram, self.last = None, {}
        self.sound = []

    def knows(self, word):
        return word.isascii() and word not in self.unknown

    def load(self, bigram):
        self.bigram = bigram

    def feed(self, samples):
        self.sound.append(samples)

    def conclude(self):
        if (
            "people" in self.bigram.sentences()
        ):  # else it is the same sound, heard again for its letters
            said = self.script.pop(0)
            self.last = {said: 0.0} if isinstance(said, str) else said
        return {tuple(text.split()): fit + self._weight(text) for text, fit in self.last.items()}

    def _weight(self, text):
        return self.bigram.log_probability(tuple(text.split()))

    def forget(self):
        pass


def scripted(expectation, *script):
    listener = Listener(Scripted(*script))
    listener.expect(expectation)
    return listener
