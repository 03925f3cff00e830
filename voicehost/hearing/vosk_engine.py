"""Vosk, set up to keep its runners-up."""

import json
from pathlib import Path
from typing import Any
from weakref import WeakSet

import numpy as np
import vosk

from voicehost.audio.samples import HEARING_RATE, Samples, to_samples
from voicehost.hearing.bigram import Bigram
from voicehost.hearing.engine import RECENT_BIGRAMS, Scores
from voicehost.hearing.vosk_folder import load_model

_ALTERNATIVES = 60
_GRAPH_SCALE = 0.9  # Vosk scales the language model by this in the scores that it reports

# The network looks 0.14 s ahead and works in chunks of 0.21 s. Room noise pushes the last real
# sound through it without closing the stream, which would lose what it has learnt of the voice.
_FLUSH = round(0.3 * HEARING_RATE)
_TAIL = round(0.1 * HEARING_RATE)
_PHASES = np.exp(2j * np.pi * np.random.default_rng(0).random(_FLUSH // 2 + 1))


class VoskEngine:
    name = "vosk"
    sharpness = 1.0
    breadth = 3000
    suspects = 6

    def __init__(self, folder: Path) -> None:
        self._model = load_model(folder)
        self._bigram = Bigram({})
        self._recogniser: Any = None
        self._recent: dict[Bigram, Any] = {}  # recognisers, the latest last
        self._tail: Samples | None = None  # the last sound fed, until the talker is forgotten
        self._stale = False
        # Dropping a talker takes 20 ms, and most recognisers are never used again.
        self._with_talker: WeakSet[Any] = WeakSet()

    def knows(self, word: str) -> bool:
        return word.isprintable() and bool(self._model.vosk_model_find_word(word) > 0)

    def load(self, bigram: Bigram) -> None:
        # Each takes megabytes, so one is set aside only in mid-utterance, to be come back to.
        if self._tail is None or self._stale:
            self._recent = {key: it for key, it in self._recent.items() if key == bigram}
        self._recogniser = None
        self._recogniser = self._recent.pop(bigram, None) or self._new_recogniser(bigram)
        self._recent = dict([*self._recent.items(), (bigram, self._recogniser)][-RECENT_BIGRAMS:])
        self._bigram = bigram
        self._drop_talker()

    def _new_recogniser(self, bigram: Bigram) -> Any:
        # Always a new one: changing the grammar of a recogniser can abort the process.
        sentences = json.dumps(bigram.sentences(), ensure_ascii=False)
        recogniser = vosk.KaldiRecognizer(self._model, HEARING_RATE, sentences)
        recogniser.SetMaxAlternatives(_ALTERNATIVES)
        return recogniser

    def feed(self, samples: Samples) -> None:
        if self._stale:
            self._drop_talker()
        self._tail = np.concatenate([samples] if self._tail is None else [self._tail, samples])
        self._tail = self._tail[-_TAIL:]
        self._with_talker.add(self._recogniser)
        self._recogniser.AcceptWaveform(samples.tobytes())

    def conclude(self) -> Scores:
        if self._tail is None or self._stale:
            return {}
        self.feed(_noise_like(self._tail))
        scores: Scores = {}
        for alternative in json.loads(self._recogniser.Result()).get("alternatives", ()):
            words = tuple(alternative["text"].split())
            unscaled = (1 - _GRAPH_SCALE) * self._bigram.log_probability(words)
            scores.setdefault(words, alternative["confidence"] + unscaled)
        return scores

    def forget(self) -> None:
        self._stale = True  # the work can wait until the host's reply is under way

    def _drop_talker(self) -> None:
        if self._recogniser in self._with_talker:
            self._with_talker.remove(self._recogniser)
            # Only a final result drops the talker, and only a running recogniser gives one.
            self._recogniser.Reset()
            self._recogniser.AcceptWaveform(b"")
            self._recogniser.FinalResult()
        self._tail, self._stale = None, False


def _noise_like(sound: Samples) -> Samples:
    """Steady noise of the same level and colour."""
    spectrum = np.abs(np.fft.rfft(sound, _FLUSH)) * np.sqrt(_FLUSH / max(len(sound), 1))
    return to_samples(np.fft.irfft(spectrum * _PHASES, _FLUSH))
