"""`{word}`: most often a rhyme for the card, or a word that the speller's tiles can make."""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from math import inf, log

from voicehost import phonetics
from voicehost.hearing.bigram import Words
from voicehost.hearing.engine import Engine
from voicehost.language.expectation import Expectation
from voicehost.language.fillers import FUNCTION_WORDS, HESITATIONS
from voicehost.language.sentence import Fill

_RHYMING = 0.95  # of answers
_RHYMING_OTHERWISE = 0.6  # of words in commands, which may be corrections or a new card
_SPELLABLE = 0.7  # of the words that a player with tiles names
_RARE = 0.25  # a rhyme that few people would think of, against an everyday one
_VOID = 0.05  # a word with the wrong number of syllables
_CARD_ITSELF = 0.1
_SECOND_SPELLING = 2.0  # it may have been recognised by a pronunciation that doesn't rhyme
_INFLECTED = 0.25
_SMALL = 0.25  # "his" and "the" are common in sentences, not as answers
_BY_FREQUENCY = 0.25
_OTHER_WORDS = 4000  # about the total weight of the words that aren't favoured

_DEPTH = 7  # short and spellable words are sought this many times further down the frequency list
_MOST_SPELLABLE = 1500
_SILENT_E = re.compile(r"(?<=[^aeiouy])e$|(?<=[^aeiouytd])ed$|(?<=[^aeiouyscxzgh])es$")
_VOWELS = re.compile(r"[aeiouy]+")


class WordSlot:
    def __init__(self, expectation: Expectation, engine: Engine, *, awaited: bool) -> None:
        self._engine, self._awaited = engine, awaited
        self._card, self._accent = expectation.card_phones, expectation.accent
        self._favoured: dict[str, float] = {}  # the chance of each sound
        self._listened_for: dict[Words, float] = {}
        self._share_of_others = 1.0
        if self._card:
            self._favour(self._rhymes(expectation), _RHYMING if awaited else _RHYMING_OTHERWISE)
        elif expectation.hand:
            spellable = _spellable(expectation.hand.lower(), engine.breadth * _DEPTH)
            self._favour({word: _appeal(word) for word in spellable}, _SPELLABLE)
        elif expectation.likely_words:
            self._favour(dict.fromkeys(expectation.likely_words, 1.0), _SPELLABLE)

    def phrases(self) -> dict[Words, float]:
        return self._listened_for

    def log_chance(self, fill: Fill) -> float:
        word = fill.value
        if len(word) < 2 or word in HESITATIONS:
            return -inf
        if chance := self._favoured.get(self._sound(word)):
            if (word,) not in self._listened_for:
                chance /= _SECOND_SPELLING * len(phonetics.pronunciations(word)) ** 2
            elif self._card and not self._rhymes_for_everyone(word):
                chance /= _SECOND_SPELLING
            return log(chance)
        weight = _appeal(word) * self._fit_to_card(word) * (_INFLECTED ** _is_inflected(word))
        return log(self._share_of_others * weight / _OTHER_WORDS)

    def _sound(self, word: str) -> str:
        return sound_of(word, self._card, self._accent)

    def _rhymes_for_everyone(self, word: str) -> bool:
        """On HOT, "tot" does and "taught" doesn't."""
        usual = phonetics.pronunciations(word, self._accent)[0]
        return phonetics.rhymes_with(usual, self._card, self._accent)

    def _fit_to_card(self, word: str) -> float:
        if not (self._card and self._awaited):
            return 1.0
        phones = phonetics.pronunciation_for(word, self._card, self._accent)
        legal = phonetics.syllable_counts(phones) & phonetics.syllable_counts(self._card)
        return 1.0 if legal else _VOID

    def _rhymes(self, expectation: Expectation) -> dict[str, float]:
        everyday = {*phonetics.everyday_rhymes(self._card, self._accent)}
        weights = {
            word: _appeal(word) * self._fit_to_card(word) * (1 if word in everyday else _RARE)
            for word in phonetics.all_rhymes(self._card, self._accent)
        }
        for word in expectation.likely_words:
            weights[word] = max(weights.get(word, 0), 1.0)
        own_sound = phonetics.sound_key(self._card, self._accent)
        return {
            word: weight * (_CARD_ITSELF if self._sound(word) == own_sound else 1)
            for word, weight in weights.items()
        }

    def _favour(self, weights: dict[str, float], share: float) -> None:
        """Listen for one spelling of each pronunciation: the first that can be read only so."""
        spellings = defaultdict(list)
        for word in sorted(weights, key=_has_several_sounds):
            if len(word) > 1 and self._engine.knows(word):
                spellings[self._sound(word)].append(word)
        best = {sound: max(map(weights.__getitem__, words)) for sound, words in spellings.items()}
        total = max(sum(best.values()), 5.0)  # with few to choose from, people go further afield
        for sound, words in spellings.items():
            chance = share * best[sound] / total
            self._favoured[sound] = chance
            ways = {phonetics.pronunciations(word)[0]: word for word in reversed(words)}
            self._listened_for |= {(word,): chance / len(ways) for word in ways.values()}
        self._share_of_others = 1 - share * sum(best.values()) / total


@lru_cache(maxsize=4096)
def sound_of(word: str, card: phonetics.Phones, accent: phonetics.Accent) -> str:
    return phonetics.sound_key(phonetics.pronunciation_for(word, card, accent), accent)


def _has_several_sounds(word: str) -> bool:
    return len(phonetics.pronunciations(word)) > 1


def _appeal(word: str) -> float:
    """How readily a word is chosen: far more evenly than it is used. 1 is middling."""
    zipf = min(max(phonetics.frequency(word), 2.0), 5.0)
    return float(10 ** (_BY_FREQUENCY * (zipf - 3.5))) * (_SMALL if word in FUNCTION_WORDS else 1)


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
