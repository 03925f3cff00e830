"""A computer player's word, which depends on the card and on its character alone."""

from functools import lru_cache
from random import Random
from typing import Literal

from voicehost import phonetics
from voicehost.games.duck.rules.card import DuckCard
from voicehost.games.duck.rules.family_words import AVOIDED, FAVOURITES, NOISES, OTHERS
from voicehost.games.duck.rules.legality import breach, legal_rhymes
from voicehost.phonetics import Accent

# Plain goes for the obvious rhyme, playful for the noises, and bookish looks further afield.
Taste = Literal["plain", "playful", "bookish"]

SHORTLIST = 10  # people who want to match reach for the obvious rhymes
_OTHER_WEIGHT: dict[Taste, float] = {"plain": 0.1, "playful": 0.15, "bookish": 0.5}
_NOISE_WEIGHT = 3.0


@lru_cache(maxsize=64)
def family_rhymes(card: DuckCard, accent: Accent) -> tuple[str, ...]:
    """The legal rhymes that a family would think of, one to a sound, the likeliest first."""
    known = [
        word for word in phonetics.all_rhymes(card.phones, accent) if word in FAVOURITES | OTHERS
    ]
    by_sound: dict[str, str] = {}
    for word in sorted(known, key=lambda word: _rank(word, card)):
        said = phonetics.pronunciation_for(word, card.phones, accent)
        if phonetics.rhymes_with(said, card.phones, accent) and not breach(word, card, accent):
            by_sound.setdefault(phonetics.sound_key(said, accent), word)
    return tuple(by_sound.values())


def _rank(word: str, card: DuckCard) -> tuple[bool, bool, int]:
    """People mostly change a word's first letter, so rhymes spelled like the card come first."""
    return word not in FAVOURITES, word[-2:] != card.word[-2:], len(word)


def chosen_word(
    card: DuckCard, accent: Accent, chance: Random, taste: Taste = "plain", *, kids: bool = False
) -> str:
    rhymes = family_rhymes(card, accent)
    if kids:
        rhymes = tuple(word for word in rhymes if word in FAVOURITES) or rhymes
    rhymes = rhymes or tuple(word for word in legal_rhymes(card, accent) if word not in AVOIDED)
    if not rhymes:  # a card such as ORANGE: there are no wrong answers
        anything = chance.sample(sorted(FAVOURITES), len(FAVOURITES))
        return next((word for word in anything if not breach(word, card, accent)), "")
    shortlist = rhymes[:SHORTLIST]
    weights = [_liking(word, taste) / (rank + 2) for rank, word in enumerate(shortlist)]
    return chance.choices(shortlist, weights)[0]


def _liking(word: str, taste: Taste) -> float:
    if taste == "playful" and word in NOISES:
        return _NOISE_WEIGHT
    return 1.0 if word in FAVOURITES else _OTHER_WEIGHT[taste]
