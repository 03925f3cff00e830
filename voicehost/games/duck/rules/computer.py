"""A computer player's word, which depends on the card alone."""

from random import Random

from voicehost.games.duck.rules.card import DuckCard
from voicehost.games.duck.rules.legality import breach, legal_rhymes
from voicehost.phonetics import Accent, common_words

SHORTLIST = 10  # people who want to match reach for the obvious rhymes


def chosen_word(card: DuckCard, accent: Accent, chance: Random) -> str:
    shortlist = list(legal_rhymes(card, accent)[:SHORTLIST])
    if not shortlist:  # a card such as ORANGE: there are no wrong answers
        shortlist = [word for word in common_words(400)[200:] if not breach(word, card, accent)]
    weights = [1 / (rank + 2) for rank in range(len(shortlist))]
    return chance.choices(shortlist, weights)[0] if shortlist else ""
