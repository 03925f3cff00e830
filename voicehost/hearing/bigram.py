"""The language model that a recogniser searches with.

Vosk accepts only a list of sentences, from which it estimates a bigram model. That is too blunt to
judge by, but knowing its cost for any words lets us take it out of their score again.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain, compress, pairwise
from math import log
from sys import intern
from typing import NamedTuple

from voicehost.caching import cached_method

Words = tuple[str, ...]

START, END = "<s>", "</s>"
DISCOUNT = 0.5  # Vosk gives half of every state's probability to backing off


class Bigram:
    def __init__(
        self, phrases: Mapping[Words, int], once: frozenset[str] = frozenset(), shared: str = ""
    ) -> None:
        """Each phrase is listed so many times, and each of thousands of plain words `once`.

        So is each line of `shared`. Many prompts have the same, so its counts are kept apart.
        """
        self._once, self._shared = once, shared
        counted = self._in_shared
        self._phrases = {
            words: count - (" ".join(words) in counted.lines) for words, count in phrases.items()
        }
        self._words: Counter[str] = Counter()
        self._pairs: Counter[tuple[str, str]] = Counter()
        for words, count in self._phrases.items():
            for pair in pairwise((*words, END)):
                self._words[pair[0]] = self._words.get(pair[0], 0) + count
                self._pairs[pair] = self._pairs.get(pair, 0) + count
        self._words[END] = sum(self._phrases.values()) + len(once) + len(counted.lines)
        self._total = self._words.total() + counted.words.total() + len(once)
        self.log_probability = cached_method(self._log_probability, 512)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Bigram):
            return NotImplemented
        own = (self._phrases, self._once, self._shared)
        return own == (other._phrases, other._once, other._shared)

    def __hash__(self) -> int:
        return hash((self._total, len(self._phrases)))

    def sentences(self) -> list[str]:
        repeated = ([" ".join(words)] * count for words, count in self._phrases.items())
        return [*_in_order(self._once), *self._in_shared.lines, *chain.from_iterable(repeated)]

    def unigrams(self) -> Iterator[tuple[str, float]]:
        words = dict.fromkeys([*self._in_shared.words, *self._words, *_in_order(self._once)])
        return ((word, self._probability(START, word)) for word in words)

    def bigrams(self) -> Iterator[tuple[str, str, float]]:
        endings = ((word, END) for word in _in_order(self._once))
        pairs = dict.fromkeys([*self._in_shared.pairs, *self._pairs, *endings])
        return ((*pair, self._probability(*pair)) for pair in pairs)

    def _log_probability(self, words: Words) -> float:
        return sum(log(self._probability(*pair)) for pair in pairwise((START, *words, END)))

    @property
    def _in_shared(self) -> "_Counted":
        return _counted(self._shared) if self._shared else _NOTHING

    def _count(self, word: str) -> int:
        # Never 0: a model that can't take a grammar gives words that weren't listed.
        return self._words[word] + self._in_shared.words[word] + (word in self._once) or 1

    def _probability(self, before: str, word: str) -> float:
        alone = DISCOUNT * self._count(word) / self._total
        if before == START:
            return alone
        together = self._pairs[before, word] + self._in_shared.pairs[before, word]
        together += word == END and before in self._once
        return DISCOUNT * max(together / self._count(before), alone)


@lru_cache(maxsize=4)
def _in_order(words: frozenset[str]) -> list[str]:
    return sorted(words)


class _Counted(NamedTuple):
    lines: dict[str, None]
    words: Counter[str]
    pairs: Counter[tuple[str, str]]


_NOTHING = _Counted({}, Counter(), Counter())


@lru_cache(maxsize=1)  # only the present prompt's, as each takes 2 MB
def _counted(text: str) -> _Counted:
    lines = dict.fromkeys(text.splitlines())
    words = [*map(intern, f" {END} ".join([*lines, ""]).split())]
    pairs = Counter(compress(pairwise(words), map(END.__ne__, words)))
    return _Counted(lines, Counter(filter(END.__ne__, words)), pairs)
