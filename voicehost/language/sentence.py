"""A typed line or a transcript being parsed, and the pieces that it can be read as."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from voicehost.language.expectation import Expectation
from voicehost.language.grammar import Grammar, compiled
from voicehost.language.sounds import rhyme_sound
from voicehost.language.tokens import Token, keys_of, tokens_of


@dataclass(frozen=True)
class Sentence:
    text: str  # the whole line, which the tokens' offsets refer to
    tokens: tuple[Token, ...]
    expectation: Expectation
    typed: bool
    mending: bool = False  # typos may be read as what they nearly spell

    @classmethod
    def heard(cls, words: Sequence[str], expectation: Expectation) -> "Sentence":
        """A recogniser's words, with one token for each."""
        return cls(" ".join(words), tokens_of(words), expectation, typed=False)

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return keys_of(self.tokens)

    @cached_property
    def grammars(self) -> tuple[Grammar, Grammar]:
        return compiled(self.expectation.wanted), compiled(self.expectation.commands)

    @cached_property
    def fills(self) -> dict[tuple[str, int], list["Fill"]]:
        """What each slot was found to take at each position, shared by all the grammars tried."""
        return {}

    def key(self, position: int) -> str:
        """The token's key, or an empty string past the end."""
        return self.keys[position] if position < len(self.keys) else ""

    def written(self, start: int, end: int) -> str:
        return " ".join(self.text[self.tokens[start].start : self.tokens[end - 1].end].split())

    def rhyme(self, word: str) -> str | None:
        """The word's sound, if it rhymes with the card."""
        return rhyme_sound(word, self.expectation.card_phones, self.expectation.accent)


class Fill(NamedTuple):
    """One way to fill a slot from a given token on."""

    end: int
    value: str
    doubt: int = 0  # settles ties between matches with as many literal words
    typos: int = 0
    fillers: int = 0  # filler words taken at face value
    real_word: bool = False  # what was taken for a typo is an everyday word
    opening: int = 0  # how many of a template's own words must come first for it to be read so
    ways: tuple["Way", ...] = ()  # how it was put, which hearing weighs


class Way(NamedTuple):
    """One thing about how a slot was filled: a letter's "nato" word, say, or a player's "seat"."""

    kind: str
    example: str = ""  # the word that a letter was said to be for
