"""The fit of any words to a sound, from two views of it through Vosk's network."""

import json
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from math import log
from pathlib import Path

import numpy as np

from voicehost import phonetics
from voicehost.audio.samples import HEARING_RATE, Samples
from voicehost.hearing.acoustics import alignment, features, network
from voicehost.hearing.acoustics.alignment import Indices, Pronunciation, Words
from voicehost.hearing.acoustics.features import HOP, VoiceSummariser, VoiceTotals
from voicehost.hearing.acoustics.kaldi import Floats
from voicehost.phonetics.accents import without_final_r
from voicehost.phonetics.dictionary import weak_forms

DATA = Path(__file__).parents[1] / "data"
TUNING, TRUST = DATA / "tuning.npz", DATA / "trust.json"
LEAD_IN = network.BEFORE * HOP  # samples of context, before the first that is scored
GAIN = 2.5  # the network hears a room best above the level at which 16-bit sound would clip

_NETWORK_CRC = 0xA30BFFEF  # of am/final.mdl in vosk-model-small-en-us-0.15
_SHIFT = network.STRIDE * HOP // 2  # so that the second view errs differently
_WEAK = 0.3  # the chance of "c'n" for "can"
_USUAL_PITCH, _PITCHES = 180.0, (100.0, 320.0)
_USUAL_SECONDS, _SECONDS = 0.8, (0.6, 1.2)
_LEAST_TRUST = 0.3
_TRUST_IF_NARROW = 0.7
_TRUST_IN_LETTERS = 1.2


@dataclass(frozen=True)
class Scoring:
    """What the network made of one sound."""

    views: tuple[Floats, ...]
    totals: VoiceTotals
    conditions: dict[str, float]  # that bear on how far a difference of fit can be believed
    trust: float
    outputs: Indices
    spelled: bool

    def fits(self, sequences: Sequence[Words], british: float) -> dict[Words, float]:
        """`british` is the chance that the talker has that accent."""
        if not sequences:
            return {}
        ways = partial(ways_to_say, british=british, weak=0.0 if self.spelled else _WEAK)
        graph = alignment.graph_of(sequences, ways, self.outputs)
        mean = np.mean([alignment.fits(graph, view) for view in self.views], axis=0)
        return dict(zip(sequences, (self.trust * mean).tolist(), strict=True))


class Scorer:
    def __init__(
        self, folder: Path, tuning: Mapping[str, Floats], trust: Mapping[str, float]
    ) -> None:
        self._model = folder / "am" / "final.mdl"
        self._plain = network.narrowed(self.read_weights())
        self.summariser = VoiceSummariser(folder / "ivector")
        self._for_words, self._for_letters = (
            network.tuned(self._plain, _part_of(tuning, part)) for part in ("words/", "letters/")
        )
        self._outputs: Indices = tuning["outputs"].astype(np.intp)
        self._trust = trust

    def read_weights(self) -> dict[str, Floats]:
        return network.read_weights(self._model.read_bytes())

    def score(self, sound: Samples, known: VoiceTotals | None, *, spelled: bool = False) -> Scoring:
        """`sound` opens with the lead-in. `known` is what has been learnt of the talker."""
        louder = np.multiply(sound, GAIN, dtype=np.float32)
        frames = features.cepstra(features.spectra(louder))
        totals = self.summariser.totals(features.louder(frames[network.BEFORE :]))
        voice = self.summariser.summary(totals.plus(known) if known else totals)
        shifted = features.cepstra(features.spectra(louder[_SHIFT:]))
        tuned = self._for_letters if spelled else self._for_words
        # One word says little about a voice and can mislead, so the second view ignores it.
        views = (
            network.run(tuned, network.inputs(frames, voice)),
            network.run(self._plain, network.inputs(shifted, np.zeros_like(voice))),
        )
        speech = sound[LEAD_IN:]
        conditions = {
            "always": 1.0,
            "pitch": log(np.clip(features.pitch(speech), *_PITCHES) / _USUAL_PITCH),
            "length": log(np.clip(len(speech) / HEARING_RATE, *_SECONDS) / _USUAL_SECONDS),
        }
        trust = _TRUST_IN_LETTERS if spelled else trust_in(conditions, self._trust)
        trust *= _TRUST_IF_NARROW if features.is_narrow(speech) else 1.0
        return Scoring(views, totals, conditions, trust, self._outputs, spelled)


def trust_in(conditions: Mapping[str, float], weights: Mapping[str, float]) -> float:
    """The network is surer than it should be of high voices and long words."""
    return max(_LEAST_TRUST, sum(weights[name] * value for name, value in conditions.items()))


def open_scorer(folder: Path, tuning: Path = TUNING, trust: Path = TRUST) -> Scorer | None:
    """None for any model but the one that it was fitted to."""
    if zlib.crc32((folder / "am" / "final.mdl").read_bytes()) != _NETWORK_CRC:
        return None
    with np.load(tuning) as arrays:
        changes = {name: arrays[name].astype(np.float32) for name in arrays}
    return Scorer(folder, changes, json.loads(trust.read_bytes()))


def _part_of(tuning: Mapping[str, Floats], prefix: str) -> dict[str, Floats]:
    return {name.removeprefix(prefix): it for name, it in tuning.items() if name.startswith(prefix)}


def ways_to_say(word: str, british: float, weak: float) -> list[Pronunciation]:
    chances: dict[tuple[int, ...], float] = defaultdict(float)
    for ways, share in zip(_numbered_ways(word), (1 - british, british, weak), strict=True):
        for way in ways if share else ():
            chances[way] += share / len(ways)
    return list(chances.items()) or [((alignment.NOISE,), 1.0)]


@lru_cache(maxsize=2048)
def _numbered_ways(word: str) -> tuple[tuple[tuple[int, ...], ...], ...]:
    """American, British, and unstressed."""
    if word.startswith("["):  # the recogniser's mark for a sound that is no word
        return (), (), ()
    british = [without_final_r(way) for way in phonetics.pronunciations(word, "gb")]
    return tuple(
        tuple(dict.fromkeys(alignment.numbered(way) for way in ways if way))
        for ways in (phonetics.pronunciations(word), british, weak_forms(word))
    )
