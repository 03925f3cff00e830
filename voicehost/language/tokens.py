"""Cutting a typed line or a recogniser's transcript into words that can be compared."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from voicehost.phonetics import normalise

UNKNOWN = "[unk]"  # the recogniser's word for a sound outside its vocabulary

_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc`\u00b4", "'"))
_HYPHENS = frozenset("-\u2010\u2011")
_COMMAS = frozenset(",;/\u3001\uff0c\u060c")
_BREAKS = r"\s\x00-\x1f,;/:.!?()\"\-\u2010-\u2015\u201c-\u201e\u2026\u3001\u3002\uff0c\u060c"
# Punctuation that stands alone is kept, because "?" is a tile and anything can be a name.
_TOKEN = re.compile(rf"[^{_BREAKS}]+|(?<!\S)[:.!?()\-]+(?![^\s,])")


class Token(NamedTuple):
    key: str  # for comparing: no case, accents, apostrophes or symbols around letters
    raw: str  # as written, with apostrophes made straight
    start: int
    end: int
    gap: str  # what lies between the token before and this one

    @property
    def hyphenated(self) -> bool:
        """Joined to the token before by a hyphen."""
        return self.gap in _HYPHENS

    @property
    def attached(self) -> bool:
        """Written as one with the token before, as in Mary-Jane or J.R."""
        return self.hyphenated or self.gap == "."

    @property
    def after_comma(self) -> bool:
        return not _COMMAS.isdisjoint(self.gap)

    @property
    def is_symbol(self) -> bool:
        return not any(map(str.isalnum, self.key))


def tokenise(text: str) -> tuple[Token, ...]:
    text = text.translate(_APOSTROPHES)
    tokens: list[Token] = []
    for found in _TOKEN.finditer(text):
        gap = text[tokens[-1].end : found.start()] if tokens else " "
        tokens.append(Token(_key(found[0]), found[0], found.start(), found.end(), gap))
    return tuple(tokens)


def tokens_of(words: Sequence[str]) -> tuple[Token, ...]:
    """Words that are already cut apart, placed as if a space were between each and the next."""
    tokens, start = [], 0
    for word in words:
        tokens.append(Token(_key(word), word, start, start + len(word), " "))
        start += len(word) + 1
    return tuple(tokens)


def keys_of(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple(token.key for token in tokens)


def spelling(tokens: Sequence[Token]) -> str:
    """One word, hyphenated or not, in lower case, with its accents and inner apostrophes."""
    return "-".join(_spelling(token.raw) for token in tokens)


@lru_cache(maxsize=4096)
def _spelling(raw: str) -> str:
    word = "".join(character for character in raw if character == "'" or _in_words(character))
    return unicodedata.normalize("NFC", word.strip("'").lower())


@lru_cache(maxsize=4096)
def _key(raw: str) -> str:
    if raw.lower() in (UNKNOWN, "<unk>", "[noise]", "[laughter]"):
        return UNKNOWN
    return "".join(filter(_in_words, normalise(raw).casefold())) or raw


def _in_words(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN"
