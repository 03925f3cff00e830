"""`{word}`: most often a rhyme for the card, or a word that the speller's tiles can make."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from math import exp, inf, log
from pathlib import Path

from voicehost import phonetics
from voicehost.caching import cached_method
from voicehost.hearing.bigram import Words
from voicehost.hearing.engine import Engine
from voicehost.language.expectation import Expectation
from voicehost.language.fillers import FUNCTION_WORDS, HESITATIONS
from voicehost.language.sentence import Fill
from voicehost.phonetics import lexicon
from voicehost.phonetics.phones import vowel_positions

WEIGHTS = Path(__file__).parents[1] / "data" / "word_weights.json"

_RHYMING = 0.95  # of answers
_RHYMING_OTHERWISE = 0.6  # of words in commands, which may be corrections or a new card
_SPELLABLE = 0.7  # of the words that a player with tiles names
_OTHER_WORDS = 4000  # about the total weight of the words that aren't favoured
_FEWEST_CHOICES = 5.0  # with fewer, people go further afield
_MOST_RHYMES = 200  # that are scored whether or not the recogniser proposed them

_DEPTH = 7  # short and spellable words are sought this many times further down the frequency list
_MOST_SPELLABLE = 1500
_SILENT_E = re.compile(r"(?<=[^aeiouy])e$|(?<=[^aeiouytd])ed$|(?<=[^aeiouyscxzgh])es$")
_VOWELS = re.compile(r"[aeiouy]+")


class WordSlot:
    def __init__(self, expectation: Expectation, engine: Engine, *, awaited: bool) -> None:
        self._engine, self._awaited = engine, awaited
        self.card, self._accent = expectation.card_phones, expectation.accent
        self._likely = expectation.likely_words
        self._elsewhere: set[str] = set()  # rhymes in the other accent only
        self._favoured: set[str] = set()  # sounds
        self._listened_for: dict[Words, float] = {}
        self._scale, self._scale_of_others = 0.0, -log(_OTHER_WORDS)
        self.rhymes: list[str] = []  # likeliest first, including those that the recogniser lacks
        self._weight = cached_method(self._log_weight, 1024)
        if self.card:
            self._favour(self._all_rhymes(), _RHYMING if awaited else _RHYMING_OTHERWISE)
        elif expectation.hand:
            self._favour(_spellable(expectation.hand.lower(), engine.breadth * _DEPTH), _SPELLABLE)
        elif self._likely:
            self._favour(list(self._likely), _SPELLABLE)

    def phrases(self) -> dict[Words, float]:
        return self._listened_for

    def log_chance(self, fill: Fill) -> float:
        word = fill.value
        if len(word) < 2 or word in HESITATIONS:
            return -inf
        return self._weight(word) + (
            self._scale if self._is_favoured(word) else self._scale_of_others
        )

    def traits(self, word: str) -> dict[str, float]:
        """What bears on a word's being chosen. `benchmarks.fit_decision` fits their weights."""
        entry, favoured = lexicon.entry_for(word), self._is_favoured(word)
        if word in self._likely:
            entry = entry._replace(zipf=max(entry.zipf, 4.5), kind=lexicon.EVERYDAY)
        phones = phonetics.pronunciation_for(word, self.card, self._accent)
        traits = {
            "frequency" if favoured else "frequency of others": min(max(entry.zipf, 2), 5) - 3.5,
            "very common": min(max(entry.zipf - 5, 0), 1),
            "function word": word in FUNCTION_WORDS,
            "rare": entry.kind == lexicon.RARE,
            "name": entry.kind in (lexicon.FIRST_NAME, lexicon.OTHER),
            "inflected": _is_inflected(word),
            "contraction": "'" in word,
        }
        if self.card and self._awaited:
            legal = phonetics.syllable_counts(phones) & phonetics.syllable_counts(self.card)
            longer = len(phones) - len(self.card)
            traits |= {"no rhyme": not favoured, "void": not legal, "longer": min(longer, 2)}
        if self.card and not favoured:
            # A room smothers a last consonant, and its ringing can pass for a second one.
            coda = len(phones) - 1 - max(vowel_positions(phones), default=0)
            traits |= {"no last consonant": coda == 0, "several last consonants": coda > 1}
        if self.card and favoured:
            usual = phonetics.pronunciations(word, self._accent)[0]
            traits |= {
                "the card": self._sound(word) == phonetics.sound_key(self.card, self._accent),
                "rhymes for some": not phonetics.rhymes_with(usual, self.card, self._accent),
                "other accent": word in self._elsewhere,
            }
        return traits

    def _log_weight(self, word: str) -> float:
        return sum(weights()[name] * value for name, value in self.traits(word).items())

    def _sound(self, word: str) -> str:
        return sound_of(word, self.card, self._accent)

    def _is_favoured(self, word: str) -> bool:
        return self._sound(word) in self._favoured

    def _all_rhymes(self) -> list[str]:
        own = [*phonetics.all_rhymes(self.card, self._accent), *self._likely]
        other = phonetics.everyday_rhymes(self.card, "gb" if self._accent == "us" else "us")
        self._elsewhere = set(other) - set(own)
        return [*dict.fromkeys([*own, *other])]

    def _favour(self, words: list[str], share: float) -> None:
        self._favoured = set(map(self._sound, words))
        words = sorted((word for word in words if len(word) > 1), key=self._weight, reverse=True)
        best = {self._sound(word): self._weight(word) for word in reversed(words)}
        total = sum(map(exp, best.values()))
        self._scale = log(share / max(total, _FEWEST_CHOICES))
        self._scale_of_others += log(1 - total * exp(self._scale))
        # One spelling of each pronunciation is enough: the likeliest.
        spellings = defaultdict(list)
        for word in words:
            spellings[phonetics.pronunciations(word)].append(word)
        for alike in spellings.values():
            if known := next(filter(self._engine.knows, alike), None):
                self._listened_for[(known,)] = exp(self._weight(known) + self._scale)
        if self.card:
            self.rhymes = [alike[0] for alike in spellings.values()][:_MOST_RHYMES]


@cache
def weights() -> Mapping[str, float]:
    return dict(json.loads(WEIGHTS.read_bytes()))


@lru_cache(maxsize=4096)
def sound_of(word: str, card: phonetics.Phones, accent: phonetics.Accent) -> str:
    return phonetics.sound_key(phonetics.pronunciation_for(word, card, accent), accent)


@lru_cache(maxsize=4096)
def _is_inflected(word: str) -> bool:
    stems = (word.removesuffix("s"), word.removesuffix("ed"), word.removesuffix("d"))
    regular = word.endswith(("s", "ed")) and not word.endswith(("ss", "eed"))
    common = phonetics.frequency(word) - 0.5
    return "'" in word or (
        regular and any(2 < len(s) < len(word) and phonetics.frequency(s) > common for s in stems)
    )


def short_words(engine: Engine) -> list[str]:
    """Words that look to have one syllable. Pronouncing them all would take seconds."""
    return [
        word
        for word in phonetics.common_words(engine.breadth * _DEPTH)
        if len(_VOWELS.findall(_SILENT_E.sub("", word))) <= 1
    ][: engine.breadth * 3 // 2]


def _spellable(hand: str, among: int) -> list[str]:
    tiles, blanks, letters = Counter(hand), hand.count("?"), set(hand)
    return [
        word
        for word in phonetics.common_words(among)
        if len(set(word) - letters) <= blanks and (Counter(word) - tiles).total() <= blanks
    ][:_MOST_SPELLABLE]
