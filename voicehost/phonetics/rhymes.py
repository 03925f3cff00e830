"""The real words that rhyme with a card, and the spellings of a sound."""

from functools import lru_cache

from voicehost.phonetics.accents import cot_caught_swapped
from voicehost.phonetics.lexicon import EVERYDAY, Entry, filed_under
from voicehost.phonetics.phones import Accent, Phones
from voicehost.phonetics.sounds import endings, rhymes_with, sound_key
from voicehost.phonetics.words import pronunciations


def ending_tags(phones: Phones, accent: Accent) -> set[str]:
    """What the lexicon files a word under: its endings, cut short to keep the file small."""
    return {"".join(ending.split(".")[:4]) for ending in endings(phones, accent)}


@lru_cache(maxsize=64)
def _rhyming(phones: Phones, accent: Accent, *, everyday: bool) -> tuple[Entry, ...]:
    return tuple(
        entry
        for entry in filed_under(ending_tags(phones, accent))
        if (entry.kind == EVERYDAY) == everyday
        and any(rhymes_with(way, phones, accent) for way in pronunciations(entry.word, accent))
    )


def everyday_rhymes(card_phones: Phones, accent: Accent) -> tuple[str, ...]:
    """Well-known, family-safe words that rhyme, of any length, commonest first."""
    return tuple(entry.word for entry in _rhyming(card_phones, accent, everyday=True))


def all_rhymes(card_phones: Phones, accent: Accent) -> tuple[str, ...]:
    """The everyday rhymes, then rarer words, first names, and what only some Americans rhyme."""
    cards = (card_phones, cot_caught_swapped(card_phones)) if accent == "us" else (card_phones,)
    lists = (_rhyming(card, accent, everyday=it) for card in cards for it in (True, False))
    return tuple(dict.fromkeys(entry.word for entries in lists for entry in entries))


@lru_cache(maxsize=1024)
def spellings(phones: Phones, accent: Accent) -> tuple[str, ...]:
    """The everyday spellings of this sound, commonest first; failing those, the rarer ones."""
    key = sound_key(phones, accent)
    for everyday in (True, False):
        alike = tuple(
            entry.word
            for entry in _rhyming(phones, accent, everyday=everyday)
            if any(sound_key(way, accent) == key for way in pronunciations(entry.word, accent))
        )
        if alike:
            break
    return alike
