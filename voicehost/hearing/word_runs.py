"""Counting the pairs and triples of words in a prompt's lines.

A prompt has some twenty thousand lines, and a game a dozen kinds of prompt. So each part of the
corpus is turned into numbers once, and the counting is done in arrays.
"""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from voicehost.hearing.bigram import END, START, Words

Numbers: TypeAlias = NDArray[Any]  # a word's takes 16 bits, and a run's 64

WORD_BITS = 20  # a run's number is its words' numbers, side by side
_PLACE_BITS = 22
UNLISTED = (1 << WORD_BITS) - 1


class Numbering(dict[str, int]):
    """Gives each new word the next number."""

    def __missing__(self, word: str) -> int:
        self[word] = len(self)
        return self[word]

    def of(self, words: Iterable[str]) -> Numbers:
        return np.fromiter(map(self.__getitem__, words), np.uint16)


class NumberedLines:
    """Labelled lines end to end, each between two starts and an end."""

    def __init__(self, labelled: Iterable[tuple[str, Words]]) -> None:
        words, labels = Numbering(), Numbering()
        stream, label_numbers, lengths, hashes = array("H"), array("H"), array("H"), array("q")
        for label, line in labelled:
            stream.extend(map(words.__getitem__, (START, START, *line, END)))
            label_numbers.append(labels[label])
            lengths.append(len(line) + 3)
            hashes.append(hash(line))
        self._words, self.labels = tuple(words), tuple(labels)
        self._stream, self._label_numbers = np.array(stream), np.array(label_numbers)
        self._lengths, self._hashes = np.array(lengths), np.array(hashes)

    def labelled(self, labels: Container[str], words: Numbering) -> tuple[Numbers, ...]:
        """The words of the lines with these labels, and those lines' lengths and hashes."""
        chosen = np.array([label in labels for label in self.labels], bool)[self._label_numbers]
        stream = words.of(self._words)[self._stream[chosen.repeat(self._lengths)]]
        return stream, self._lengths[chosen], self._hashes[chosen]


def without_repeats(parts: Sequence[tuple[Numbers, ...]]) -> Numbers:
    """The words of all these lines, each line once."""
    stream, lengths, hashes = map(np.concatenate, zip(*parts, strict=True))
    kept: Numbers = stream[_is_first(hashes).repeat(lengths)]
    return kept


def triples_in(stream: Numbers, end: int) -> tuple[Numbers, Numbers]:
    """The numbers of the runs of three words within a line, in order, and their counts."""
    first, second, third = stream[:-2], stream[1:-1], stream[2:]
    runs = (first.astype(np.int64) << WORD_BITS | second) << WORD_BITS | third
    return np.unique(runs[(first != end) & (second != end)], return_counts=True)


def endings_of(runs: Numbers, length: int) -> tuple[Numbers, Numbers]:
    """The last so many words of these runs, in order, and how many runs have each."""
    return np.unique(runs & ((1 << length * WORD_BITS) - 1), return_counts=True)


class Followers:
    """What follows each context. Each word seen in one stands for `unseen` that weren't."""

    def __init__(self, runs: Numbers, counts: NDArray[np.number], unseen: float) -> None:
        contexts, places, kinds = np.unique(
            runs >> WORD_BITS, return_inverse=True, return_counts=True
        )
        totals = np.bincount(places, counts) + unseen * kinds
        self._seen = _Shares(runs, counts / totals[places])
        self._spare = _Shares(contexts, unseen * kinds / totals)

    def chance(self, context: int, word: int, otherwise: float) -> float:
        spare = self._spare[context]
        return self._seen[context << WORD_BITS | word] + spare * otherwise if spare else otherwise


class _Shares:
    """In Python's own arrays, which are quicker than NumPy's to search for one number."""

    def __init__(self, runs: Numbers, shares: NDArray[np.floating]) -> None:
        self._runs = array("q", runs.tobytes())
        self._shares = array("f", shares.astype(np.float32).tobytes())

    def __getitem__(self, run: int) -> float:
        at = bisect_left(self._runs, run)
        return self._shares[at] if at < len(self._runs) and self._runs[at] == run else 0.0


def covering(
    stream: Numbers, words: Iterable[str], spoken: Callable[[str], Words]
) -> Iterator[str]:
    """Pieces of the lines that hold each pair of words once, which is all that a search needs.

    `spoken` gives a word as the recogniser's one or two, or as none, where the line is broken.
    """
    said = Numbering({"": 0})
    ways = [[*map(said.__getitem__, spoken(word) or ("",)), -1][:2] for word in words]
    stream = np.array(ways, np.int16)[stream].ravel()
    stream = stream[stream >= 0]
    known = stream > 0
    joined = _is_first(stream[:-1].astype(np.int32) << 16 | stream[1:]) & known[:-1] & known[1:]
    spans = np.flatnonzero(np.diff(joined, prepend=False, append=False)).reshape(-1, 2)
    lone = np.flatnonzero(_is_first(stream)[1:-1] & known[1:-1] & ~known[:-2] & ~known[2:]) + 1
    text = list(said)
    for start, end in sorted(spans.tolist() + [[at, at] for at in lone.tolist()]):
        yield " ".join([text[word] for word in stream[start : end + 1].tolist()])


def _is_first(numbers: Numbers) -> NDArray[np.bool_]:
    """Whether each is the first with its value. Of a hash, only the low 42 bits count."""
    first = np.zeros(len(numbers), bool)
    # Sorting each with its place in the low bits is several times quicker than a stable sort.
    ordered = np.sort(numbers.astype(np.int64) << _PLACE_BITS | np.arange(len(numbers)))
    first[ordered[np.diff(ordered >> _PLACE_BITS, prepend=2**62) != 0] % 2**_PLACE_BITS] = True
    return first
