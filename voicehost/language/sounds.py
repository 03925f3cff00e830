"""What the parser asks about a word's sound, cached because the same words keep coming."""

from functools import lru_cache

from voicehost import phonetics
from voicehost.phonetics import Accent, Phones

_EVERYDAY_ZIPF = 3.0  # once in a million words; common misspellings fall below it


@lru_cache(maxsize=2048)
def sounds_of(words: str, accent: Accent) -> frozenset[str]:
    """The sound keys of recogniser words. Empty outside the dictionary, where guessing is slow."""
    if not all(map(phonetics.in_dictionary, words.split())):
        return frozenset()
    return frozenset(phonetics.sound_key(said, accent) for said in phonetics.pronunciations(words))


@lru_cache(maxsize=2048)
def rhyme_sound(word: str, card_phones: Phones, accent: Accent) -> str | None:
    """The word's sound key if it rhymes with the card."""
    if not card_phones:
        return None
    phones = phonetics.pronunciation_for(word, card_phones, accent)
    if phones and phonetics.rhymes_with(phones, card_phones, accent):
        return phonetics.sound_key(phones, accent)
    return None


@lru_cache(maxsize=512)
def rhymes_in_full(words: str, card_phones: Phones, accent: Accent) -> bool:
    """Whether several words rhyme with the card, and have its number of syllables."""
    counts = phonetics.syllable_counts(card_phones) - {1}
    if not counts or not all(map(phonetics.in_dictionary, words.split())):
        return False
    first, last = (phonetics.pronunciations(word, accent) for word in words.split())
    # The last word may lose its stress, as in "know it".
    ways = [a + b for a in first for stressed in last for b in (stressed, _unstressed(stressed))]
    return any(
        phonetics.rhymes_with(way, card_phones, accent) and phonetics.syllable_counts(way) & counts
        for way in ways
    )


def _unstressed(phones: Phones) -> Phones:
    return tuple(phone.replace("1", "0") for phone in phones)


def has_homophone_starting(word: str, letter: str, accent: Accent) -> bool:
    """Whether the recogniser's "night" could have been a word that starts with K."""
    return phonetics.in_dictionary(word) and any(
        other.startswith(letter.lower()) and is_everyday(other)
        for phones in phonetics.pronunciations(word)
        for other in phonetics.spellings(phones, accent)
    )


def is_everyday(word: str) -> bool:
    return phonetics.frequency(word) >= _EVERYDAY_ZIPF and phonetics.in_dictionary(word)
