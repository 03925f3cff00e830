"""A small recurrent network's opinion of a whole line: its intent, and which words fill its slots.

Comparing lines is exact but brittle: one unlisted clause can hide a request. The network has read
many lines with such clauses. `benchmarks/fit_classifier.py` trains it.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voicehost.language.everyday.corpus import TALK
from voicehost.language.everyday.query import Query
from voicehost.language.everyday.terms import is_person
from voicehost.language.expectation import Expectation
from voicehost.language.fillers import FUNCTION_WORDS
from voicehost.language.sentence import Fill, Sentence
from voicehost.language.slots import fills_at
from voicehost.phonetics.lexicon import FIRST_NAME, entry_for

WEIGHTS = Path(__file__).with_name("classifier.npz")
SLOTS = (
    *("word", "player", "other_player", "tile", "letter", "new_letter", "number"),
    *("name", "names", "letters"),
)
UNLISTED, PLAYER, PLAYERS_OWN, LETTER = "{word}", "{player}", "{player}'s", "{letter}"

Numbers = NDArray[np.float32]


class Marks(NamedTuple):
    """What the network is told about a word, so that it needn't know the card or the players."""

    rhymes: bool
    revealed: bool
    is_card: bool
    is_speaker: bool
    is_name: bool
    is_tile: bool
    denies: bool
    # Speech has none of the rest.
    capital: bool
    after_break: bool
    in_question: bool
    in_writing: bool


class Opinion(NamedTuple):
    chances: dict[str, float]  # of each intent that the prompt takes, and of talk
    # For each slot, the chance that it is empty, and then that its value begins at each word.
    places: dict[str, list[float]]


def described(query: Query) -> Iterator[tuple[str, Marks]]:
    """Each of the line's words, as the network reads it."""
    said, expectation = query.said, query.said.expectation
    asked = said.text[said.tokens[-1].end :].lstrip("! ").startswith("?")
    written = said.typed and not (said.text.islower() and all(t.gap == " " for t in said.tokens))
    for at, (token, word) in enumerate(zip(said.tokens, query.words, strict=True)):
        owner = next((fill.value for fill in fills_at(said, PLAYERS_OWN, at)), None)
        player, key = query.players.get(at), token.key
        if player or (owner and key not in FUNCTION_WORDS):
            key = PLAYER if player else PLAYERS_OWN
        elif len(key) == 1 and key.isalpha() and key not in "ai":
            key = LETTER
        stem = word.removesuffix("'s")
        opens = not at or not set(".!?").isdisjoint(token.gap)
        marks = Marks(
            rhymes=word != expectation.card and bool(said.rhyme(word)),
            revealed=word in expectation.likely_words,
            is_card=word == expectation.card,
            is_speaker=key[0] == "{" and (player or owner or "") == expectation.speaker,
            is_name=key[0] != "{" and (is_person(stem) or entry_for(stem).kind == FIRST_NAME),
            is_tile=any(fill.end == at + 1 for fill in fills_at(said, "{tile}", at)),
            denies=at in query.denials,
            capital=written and token.raw[0].isupper() and not (opens or key[0] == "{"),
            after_break=written and bool(token.gap.strip()),
            in_question=asked,
            in_writing=written or asked,
        )
        yield key, marks


def settings(expectation: Expectation) -> tuple[str, ...]:
    """The prompt, as names that each have a vector."""
    read_back = ("after a word",) if expectation.likely_words else ()
    return expectation.kind, f"{expectation.kind}: {expectation.about}", *read_back


def intents_at(expectation: Expectation) -> list[str]:
    return [TALK, *dict.fromkeys(it.intent for it in expectation.wanted + expectation.commands)]


def fills_for(said: Sentence, slot: str, start: int) -> list[Fill]:
    owning = fills_at(said, f"{{{slot}}}'s", start) if slot.endswith("player") else []
    return [*fills_at(said, f"{{{slot}}}", start), *owning]


class Classifier:
    """A GRU in each direction. Its states score each word for the slots, and pooled, the intent."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._words, self._settings, self._intents = (
                {name: at for at, name in enumerate(stored[names].item().decode().splitlines())}
                for names in ("word_names", "setting_names", "intent_names")
            )
            self._vectors: NDArray[np.int8] = stored["words"]
            self._weights: dict[str, Numbers] = {
                name: weights.astype(np.float32)
                for name, weights in stored.items()
                if weights.dtype == np.float16
            }

    def opinion(self, query: Query) -> Opinion | None:
        """None at a prompt that it wasn't trained on, as in a game that was added since."""
        expectation, weights = query.said.expectation, self._weights
        wanted = {it.intent for it in expectation.wanted}
        if expectation.kind not in self._settings or not wanted <= self._intents.keys():
            return None
        keys, marks = zip(*described(query), strict=True)
        rows = [self._words.get(key, self._words[UNLISTED]) for key in keys]
        known = [self._settings[it] for it in settings(expectation) if it in self._settings]
        inputs = self._vectors[rows] * weights["word_scales"][rows, None]
        inputs += np.array(marks, np.float32) @ weights["marks"] + weights["settings"][known].sum(0)
        states = self._states(inputs)
        intents = [it for it in intents_at(expectation) if it in self._intents]
        pooled = np.append(states.max(0), states.mean(0))
        scores = pooled @ weights["intents"] + weights["intents_bias"]
        chances = _softmax(scores[[self._intents[it] for it in intents]])
        # The first row stands for "no word", against which each word's score counts.
        pointed = states @ weights["slots"] + weights["slots_bias"]
        places = _softmax(np.pad(pointed, ((1, 0), (0, 0)))).T
        return Opinion(
            dict(zip(intents, chances.tolist(), strict=True)),
            dict(zip(SLOTS, places.tolist(), strict=True)),
        )

    def _states(self, inputs: Numbers) -> Numbers:
        """Both directions are stepped together, which halves the calls to NumPy."""
        weights = self._weights
        gated = np.stack([inputs, inputs[::-1]]) @ weights["input"] + weights["input_bias"]
        size = gated.shape[-1] // 3
        state, states = np.zeros((2, 1, size), np.float32), []
        for step in gated.swapaxes(0, 1)[:, :, None]:
            carried = state @ weights["state"] + weights["state_bias"]
            gates = (1 + np.tanh((step + carried)[..., : 2 * size] / 2)) / 2
            new = np.tanh(step[..., 2 * size :] + gates[..., :size] * carried[..., 2 * size :])
            states.append(state := new + gates[..., size:] * (state - new))
        forwards, backwards = np.concatenate(states, axis=1)
        return np.hstack([forwards, backwards[::-1]])


def _softmax(scores: Numbers) -> Numbers:
    odds: Numbers = np.exp(scores - scores.max(0))
    odds /= odds.sum(0)
    return odds


@cache
def _classifier() -> Classifier:
    return Classifier(WEIGHTS)


@lru_cache(maxsize=32)
def opinion_of(query: Query) -> Opinion | None:
    return _classifier().opinion(query)
