from collections import Counter
from random import Random

import pytest

from tests.dialogue.transcript import duck_cards
from voicehost.games.duck.rules.computer import chosen_word
from voicehost.games.duck.rules.family_words import FAVOURITES, NOISES, OTHERS
from voicehost.games.duck.rules.legality import breach
from voicehost.phonetics import family_safe


def picks(word, taste="plain", **settings):
    (card,) = duck_cards(word)
    return Counter(chosen_word(card, "us", Random(seed), taste, **settings) for seed in range(200))


def test_no_word_that_a_computer_knows_is_dull_or_grim():
    known = FAVOURITES | OTHERS
    assert known >= NOISES
    assert family_safe(" ".join(known))
    assert known.isdisjoint(["be", "he", "we", "me", "to", "the", "is", "by", "than", "that"])
    assert known.isdisjoint(["trump", "kill", "stab", "noose", "gun", "dead", "die", "drug", "war"])


@pytest.mark.parametrize(("card", "word"), [("zoo", "moo"), ("tree", "bee"), ("jump", "bump")])
def test_what_a_child_would_say_is_among_the_likeliest(card, word):
    assert word in dict(picks(card).most_common(4))


def test_characters_differ_in_taste():
    def share(taste, words):
        return sum(count for word, count in picks("cash", taste).items() if word in words)

    assert share("playful", NOISES) > 1.5 * share("plain", NOISES)
    assert share("bookish", OTHERS) > 1.5 * share("plain", OTHERS)


def test_among_children_it_keeps_to_their_words():
    assert set(picks("cave", "bookish", kids=True)) <= FAVOURITES


@pytest.mark.parametrize("word", ["pant", "orange", "banana", "elephant"])
def test_any_card_gets_a_legal_word(word):
    (card,) = duck_cards(word)
    chosen = chosen_word(card, "us", Random(1))
    assert chosen
    assert breach(chosen, card, "us") is None
