"""How any text is pronounced: from the dictionary where it can be, else from its letters."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, product

from voicehost.phonetics.accents import british_forms, cot_caught_swapped, regular_vowels
from voicehost.phonetics.dictionary import british_entries, look_up
from voicehost.phonetics.guessing import as_a_rhyme, guess
from voicehost.phonetics.lexicon import OTHER, entry_for
from voicehost.phonetics.numerals import in_words
from voicehost.phonetics.phones import (
    CONSONANTS,
    VOWELS,
    Accent,
    Phones,
    normalise,
    with_main_stress,
)
from voicehost.phonetics.sounds import rhymes_with

_MOST_WAYS = 8  # of saying several words: their product grows fast


def in_dictionary(word: str) -> bool:
    return bool(look_up(normalise(word)))


def _pieces(text: str) -> list[str]:
    if look_up(text):
        return [text]
    return re.findall(r"[a-z]+(?:'[a-z]+)*", in_words(text))


def _ways(word: str, accent: Accent) -> tuple[Phones, ...]:
    if accent == "gb" and (own := british_entries(word)):
        return own
    american = look_up(word) or guess(word)
    if entry_for(word).kind == OTHER and look_up(word) and word.isalpha():
        # An invented rhyme may happen to be a surname or an abbreviation that is said otherwise.
        american = tuple(dict.fromkeys([*american, *as_a_rhyme(word)]))
    if accent == "us":
        return american
    return tuple(dict.fromkeys(form for way in american for form in british_forms(word, way)))


@lru_cache(maxsize=8192)
def pronunciations(word: str, accent: Accent = "us") -> tuple[Phones, ...]:
    """Every way to say the text, the usual one first. Several words are joined.

    There is always at least one. It has no phones if the text has no Latin letter or digit.
    """
    each = [_ways(piece, accent) for piece in _pieces(normalise(word))]
    joined = (tuple(phone for part in parts for phone in part) for parts in product(*each))
    return tuple(islice(joined, _MOST_WAYS))


def pronunciation_for(word: str, card_phones: Phones, accent: Accent) -> Phones:
    """The pronunciation that rhymes with the card, else the usual one."""
    ways = pronunciations(word, accent)
    # Whoever offers "caught" as a rhyme for HOT says it as "cot".
    merged = tuple(map(cot_caught_swapped, ways)) if accent == "us" else ()
    return next((way for way in ways + merged if rhymes_with(way, card_phones, accent)), ways[0])


def pinned(word: str, written: Sequence[str]) -> Phones | None:
    """The ARPAbet that somebody wrote for a word, in the dictionary's form; None if it isn't valid.

    Case is free, and stress may be left out.
    """
    given = tuple(phone.upper() for phone in written)
    bare = [re.sub(r"[012]$", "", phone) for phone in given]
    sounds = zip(given, bare, strict=True)
    if VOWELS.isdisjoint(bare) or not all(p in CONSONANTS or b in VOWELS for p, b in sounds):
        return None
    if list(given) == bare:
        for way in pronunciations(word):
            if [phone.rstrip("012") for phone in way] == bare:
                return way
    stressed = tuple(f"{phone}0" if phone in VOWELS else phone for phone in given)
    return regular_vowels(normalise(word), with_main_stress(stressed))
