"""Void answers: the rulebook's examples and our rulings."""

import pytest

from voicehost import phonetics
from voicehost.games.duck.rules.card import DuckCard
from voicehost.games.duck.rules.legality import breach, legal_rhymes


def card(word, phones=""):
    return DuckCard(word, tuple(phones.split()) or phonetics.pronunciations(word)[0])


@pytest.mark.parametrize("accent", ["us", "gb"])
@pytest.mark.parametrize(
    ("start", "answer", "expected"),
    [
        ("pant", "plant", None),
        ("cape", "crepe", None),
        ("pant", "rant", None),
        ("cape", "shape", None),
        ("pant", "ant", "deletion"),
        ("cape", "ape", "deletion"),
        ("plant", "pant", "deletion"),
        ("skate", "ate", "deletion"),
        ("skate", "eight", None),
        ("spa", "baa", None),
        ("duck", "nunchuck", "syllables"),
        ("duck", "good luck", "syllables"),
        ("table", "cab", "syllables"),
        ("duck", "duck", "same"),
        ("duck", "Duk", "same"),
        ("toe", "tow", "same"),
        ("prince", "prints", "same"),
        ("due", "dew", "same"),
        ("chance", "pants", None),
        ("duck", "fish", None),
        ("duck", "fruck", None),
        ("duck", "Bob", None),
        ("duck", "ducks", None),
        ("duck", "fire", None),
        ("table", "fire", None),
        ("hour", "flower", None),
        ("flower", "sour", None),
        ("owl", "towel", None),
        ("mile", "reptile", "syllables"),
        ("duck", "утка", None),
    ],
)
def test_breach(start, answer, expected, accent):
    assert breach(answer, card(start), accent) == expected


def test_the_cards_own_sound_depends_on_the_accent():
    assert breach("sore", card("saw"), "gb") == "same"
    assert breach("sore", card("saw"), "us") is None
    assert breach("do", card("dew"), "us") == "same"
    assert breach("do", card("dew"), "gb") is None


def test_the_cards_own_sound_is_the_pinned_one():
    assert breach("red", card("read", "R EH1 D"), "us") == "same"
    assert breach("reed", card("read", "R EH1 D"), "us") is None
    assert breach("zead", card("zead", "Z EY1 D"), "us") == "same"


def test_legal_rhymes_have_one_spelling_to_a_sound_and_no_void_ones():
    rhymes = legal_rhymes(card("skate"), "us")
    assert {"great", "wait", "eight"} <= set(rhymes)
    assert not {"grate", "weight", "ate", "skate", "debate"} & set(rhymes)


def test_legal_rhymes_leave_out_what_a_table_might_dispute():
    assert "higher" in legal_rhymes(card("fire"), "us")
    assert "desire" not in legal_rhymes(card("fire"), "us")
    assert "we're" not in legal_rhymes(card("deer"), "us")
