"""The three ways in which an answer is void, and the rhymes that a card leaves open."""

from functools import lru_cache
from typing import Literal

from voicehost import phonetics
from voicehost.games.duck.rules.card import DuckCard
from voicehost.phonetics import Accent, Phones

Breach = Literal["syllables", "deletion", "same"]


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, phonetics.normalise(word)))


def _only_deletes(letters: str, card_letters: str) -> bool:
    remaining = iter(card_letters)
    return 0 < len(letters) < len(card_letters) and all(letter in remaining for letter in letters)


def _card_sound(card: DuckCard, accent: Accent) -> str:
    """The dictionary's phones are American; a British table says DUE as "dew", not as "do"."""
    phones = card.phones
    if accent == "gb" and phones in phonetics.pronunciations(card.word):
        phones = phonetics.pronunciation_for(card.word, phones, accent)
    return phonetics.sound_key(phones, accent)


def _syllable_counts(word: str, said: Phones, card: DuckCard, accent: Accent) -> set[int]:
    """A rhyme is held to the ways of saying it that rhyme; any other word may be said any way."""
    ways = (said, *phonetics.pronunciations(word, accent))
    rhyming = [way for way in ways if phonetics.rhymes_with(way, card.phones, accent)]
    return {count for way in rhyming or ways for count in phonetics.syllable_counts(way)}


def breach(word: str, card: DuckCard, accent: Accent) -> Breach | None:
    """Why this spelling is void on this card, if it is."""
    said = phonetics.pronunciation_for(word, card.phones, accent)
    letters, card_letters = _letters(word), _letters(card.word)
    if phonetics.sound_key(said, accent) == _card_sound(card, accent):
        return "same"
    if letters == card_letters and not phonetics.in_dictionary(word):
        return "same"
    counts = _syllable_counts(word, said, card, accent)
    if said and counts.isdisjoint(phonetics.syllable_counts(card.phones)):
        return "syllables"
    return "deletion" if _only_deletes(letters, card_letters) else None


@lru_cache(maxsize=64)
def legal_rhymes(card: DuckCard, accent: Accent) -> tuple[str, ...]:
    """Everyday rhymes that nobody would dispute, one spelling to a sound, commonest first."""
    shortest = min(phonetics.syllable_counts(card.phones))
    by_sound: dict[str, str] = {}
    for word in phonetics.everyday_rhymes(card.phones, accent):
        if "'" in word:  # nobody writes "he'll" for WHEEL
            continue
        said = phonetics.pronunciation_for(word, card.phones, accent)
        # "Desire" stands on FIRE, as both can have two syllables, but not in one mouth.
        if min(phonetics.syllable_counts(said)) == shortest and not breach(word, card, accent):
            by_sound.setdefault(phonetics.sound_key(said, accent), word)
    return tuple(by_sound.values())
