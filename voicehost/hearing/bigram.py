"""The language model that a recogniser searches with.

Vosk accepts only a list of sentences, from which it estimates a bigram model. That is too blunt to
judge by, but knowing its cost for any words lets us take it out of their score again.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain, pairwise
from math import log

Words = tuple[str, ...]

START, END = "<s>", "</s>"
DISCOUNT = 0.5  # Vosk gives half of every state's probability to backing off


class Bigram:
    def __init__(self, phrases: Mapping[Words, int], once: frozenset[str] = frozenset()) -> None:
        """Each phrase is listed so many times, and each of thousands of plain words `once`."""
        self._phrases, self._once = phrases, once
        # Counted in bulk, as nearly all of the thousands of phrases are listed once.
        self._words = Counter(chain.from_iterable(phrases))
        self._pairs = Counter(chain.from_iterable([pairwise((*words, END)) for words in phrases]))
        for words, count in phrases.items():
            for pair in pairwise((*words, END)) if count > 1 else ():
                self._words[pair[0]] += count - 1
                self._pairs[pair] += count - 1
        self._words[END] = sum(phrases.values()) + len(once)
        self._total = self._words.total() + len(once)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Bigram):
            return NotImplemented
        return (self._phrases, self._once) == (other._phrases, other._once)

    def __hash__(self) -> int:
        return hash((self._total, len(self._phrases)))

    def sentences(self) -> list[str]:
        repeated = ([" ".join(words)] * count for words, count in self._phrases.items())
        return [*_in_order(self._once), *chain.from_iterable(repeated)]

    def unigrams(self) -> Iterator[tuple[str, float]]:
        words = dict.fromkeys([*self._words, *_in_order(self._once)])
        return ((word, self._probability(START, word)) for word in words)

    def bigrams(self) -> Iterator[tuple[str, str, float]]:
        pairs = dict.fromkeys([*self._pairs, *((word, END) for word in _in_order(self._once))])
        return ((*pair, self._probability(*pair)) for pair in pairs)

    def log_probability(self, words: Words) -> float:
        return sum(log(self._probability(*pair)) for pair in pairwise((START, *words, END)))

    def _count(self, word: str) -> int:
        # Never 0: a model that can't take a grammar gives words that weren't listed.
        return self._words[word] + (word in self._once) or 1

    def _probability(self, before: str, word: str) -> float:
        alone = DISCOUNT * self._count(word) / self._total
        if before == START:
            return alone
        together = self._pairs[before, word] + (word == END and before in self._once)
        return DISCOUNT * max(together / self._count(before), alone)


@lru_cache(maxsize=4)
def _in_order(words: frozenset[str]) -> list[str]:
    return sorted(words)
