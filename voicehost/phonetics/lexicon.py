"""Which words are real, how common they are, and which are fit for a family."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from voicehost.phonetics.phones import normalise
from voicehost.phonetics.tables import SortedLines, data_lines, data_text

EVERYDAY, RARE, FIRST_NAME, OTHER = "e", "r", "n", "o"


class Entry(NamedTuple):
    word: str
    zipf: float
    kind: str


@cache
def _lexicon() -> SortedLines:
    return SortedLines(data_text("lexicon.txt"))


def _commonest_first(lines: Iterable[str]) -> list[Entry]:
    fields = (line.split(" ", 3) for line in lines)
    entries = {Entry(word, int(centizipf) / 100, kind) for word, centizipf, kind, *_ in fields}
    return sorted(entries, key=lambda entry: (-entry.zipf, entry.word))


@lru_cache(maxsize=8192)
def entry_for(word: str) -> Entry:
    found = _commonest_first(_lexicon().starting(f"{word} ")) if word.split() == [word] else []
    return found[0] if found else Entry(word, 0.0, OTHER)


def filed_under(tags: Iterable[str]) -> list[Entry]:
    """The words with any of these rhyme endings, commonest first."""
    return _commonest_first(line for tag in tags for line in _lexicon().containing(f"/{tag}/"))


@lru_cache(maxsize=64)
def words_ending(letters: str) -> tuple[str, ...]:
    """The everyday words that end in these letters, commonest first."""
    lines = _lexicon().containing(f"{letters} ")
    entries = _commonest_first(line for line in lines if f" {EVERYDAY}" in line)
    return tuple(e.word for e in entries if e.kind == EVERYDAY and e.word.endswith(letters))


def words_of_kind(kind: str) -> tuple[str, ...]:
    """Commonest first."""
    found = re.findall(rf"^(\S+) (\d+) {kind}\b", _lexicon().text, flags=re.MULTILINE)
    return tuple(word for word, _ in sorted(found, key=lambda fields: -int(fields[1])))


@cache
def _everyday_words() -> tuple[str, ...]:
    return words_of_kind(EVERYDAY)


def common_words(count: int) -> tuple[str, ...]:
    """The commonest everyday words, commonest first."""
    return _everyday_words()[:count]


def frequency(word: str) -> float:
    """The Zipf frequency: 3 is once in a million words, 6 once in a thousand, 0 unknown."""
    return entry_for(normalise(word)).zipf


@cache
def unsafe_words() -> frozenset[str]:
    return frozenset(word for line in data_lines("unsafe.txt") for word in line.split())


def family_safe(word: str) -> bool:
    """False for an obscenity or a slur, or for text with one in it."""
    words = re.findall(r"[a-z]+", normalise(word))
    stems = (stem for each in words for stem in (each, each.removesuffix("s")))
    return unsafe_words().isdisjoint(stems)
