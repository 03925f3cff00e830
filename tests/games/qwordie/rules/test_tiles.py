from string import ascii_uppercase

import pytest

from voicehost.games.qwordie.rules.card import QwordieCard, answer_spelled, distinct_answers
from voicehost.games.qwordie.rules.tiles import TIN, can_spell, laid_out, tile_spelling


def test_the_tin_has_every_letter_and_both_special_tiles():
    assert set(TIN) == set(ascii_uppercase + "?*")


@pytest.mark.parametrize(
    ("answer", "tiles"),
    [
        ("New York", "NEWYORK"),
        ("Guinea-Bissau", "GUINEABISSAU"),
        ("Côte d'Ivoire", "COTEDIVOIRE"),
        ("Tromsø", "TROMSO"),
        ("Straße", "STRASSE"),
        ("42", ""),
    ],
)
def test_spaces_hyphens_and_accents_are_dropped(answer, tiles):
    assert tile_spelling(answer) == tiles


def test_a_tile_serves_once_and_a_steal_is_no_letter():
    assert can_spell("green", "EEGNR")
    assert not can_spell("green", "EGNRX")
    assert not can_spell("green", "EGNR*")
    assert not can_spell("", "ABC")


def test_a_blank_is_spent_only_where_the_letter_is_lacking():
    assert laid_out("green", "EEGNR?") == "GREEN"
    assert laid_out("green", "EGNR??") == "GRE?N"


@pytest.mark.parametrize(
    ("listed", "spelled", "correct"),
    [
        ("grey", "gray", True),
        ("gray", "grey", True),
        ("primary colours", "primarycolors", True),
        ("tyre", "tire", True),
        ("story", "storey", False),
        ("four", "for", False),
        ("violet", "violett", False),
        ("red", "reds", False),
    ],
)
def test_both_spellings_count_and_a_near_miss_does_not(listed, spelled, correct):
    assert bool(answer_spelled(spelled, QwordieCard("?", (listed,)))) is correct


def test_an_answer_listed_in_two_spellings_is_one_answer():
    card = QwordieCard("?", ("grey", "ice cream", "gray", "ice-cream", "red"))
    assert distinct_answers(card) == ["grey", "ice cream", "red"]
