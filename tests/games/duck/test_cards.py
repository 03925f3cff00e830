"""What every card of the built-in Duck deck must be."""

import re
from collections import Counter

import pytest

from voicehost import phonetics
from voicehost.games import load_deck
from voicehost.games.duck.rules.computer import family_rhymes
from voicehost.games.duck.rules.family_words import FAVOURITES
from voicehost.games.duck.rules.legality import breach, legal_rhymes
from voicehost.phonetics.lexicon import unsafe_words

CARDS = load_deck("duck", None)
ACCENTS = ("us", "gb")
RHYMES_BY_SIDE = {"red": range(4, 11), "green": range(11, 100)}
ONE_SHORT = ("lime", "time")  # moving them to red would change what every seed deals


def rhymes(word, card, accent):
    said = phonetics.pronunciation_for(word, card.phones, accent)
    return phonetics.rhymes_with(said, card.phones, accent)


def test_there_are_enough_different_cards():
    sides = Counter(card.side for card in CARDS)
    assert set(sides) == {"red", "green"} and min(sides.values()) >= 150
    assert len({phonetics.sound_key(card.phones, "us") for card in CARDS}) == len(CARDS)


@pytest.mark.parametrize("accent", ACCENTS)
def test_each_has_its_sides_number_of_rhymes_that_the_recogniser_knows(vosk_model, accent):
    import vosk

    model = vosk.Model(str(vosk_model))
    for card in CARDS:
        known = [w for w in legal_rhymes(card, accent) if model.vosk_model_find_word(w) >= 0]
        expected = (10,) if card.word in ONE_SHORT else RHYMES_BY_SIDE[card.side]
        assert len(known) in expected, (card.word, known)
        assert model.vosk_model_find_word(card.word) >= 0


def test_each_leaves_a_computer_a_choice_and_a_childs_card_has_rhymes_that_a_child_knows():
    assert min(Counter(card.side for card in CARDS if card.level == "kids").values()) >= 50
    for card in CARDS:
        known = family_rhymes(card, "us")
        assert len(known) >= 2, card.word
        if card.level == "kids":
            assert card.word in FAVOURITES
            assert len(FAVOURITES.intersection(known)) >= 3, card.word


def test_each_is_pinned_to_a_dictionary_pronunciation():
    for card in CARDS:
        assert card.phones in phonetics.pronunciations(card.word), card.word


def test_each_hint_uses_the_word_and_gives_away_no_rhyme():
    for card in CARDS:
        words = re.findall(r"[a-z']+", card.hint.lower())
        assert card.word in words and 2 <= len(words) <= 7, card.word
        assert phonetics.family_safe(card.hint)
        others = set(words) - {card.word}
        assert not [w for w in others for accent in ACCENTS if rhymes(w, card, accent)], card.word


def test_none_invites_a_well_known_obscenity():
    well_known = [word for word in unsafe_words() if phonetics.frequency(word) >= 3]
    assert len(well_known) > 50
    for accent in ACCENTS:
        for card in CARDS:
            invited = [word for word in well_known if rhymes(word, card, accent)]
            assert all(breach(word, card, accent) for word in invited), (card.word, invited)
