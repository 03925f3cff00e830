"""Declaring from a keyboard, where a line may be mistyped but never misheard."""

import pytest

from tests.games.qwordie.dialogue.tables import holding, real_tiles


@pytest.mark.parametrize(
    ("line", "letters"),
    [
        ("Ben spells well!", "W, E, L, L."),
        ("Ben spells x ray", "X, R, A, Y."),
        ("Ben spels red", "R, E, D."),
        ("Ben R E D", "R, E, D."),
    ],
)
def test_a_typed_word_is_read_back_as_its_own_letters(line, letters):
    assert real_tiles(2).type(line).startswith(f"Ben spells {letters}")


def test_a_bungled_declaration_is_not_met_with_silence():
    assert real_tiles(2).type("Zebedee spells red") == "Did you mean spell red?"


@pytest.mark.parametrize("line", ["it smells good", "Ben, your turn", "pass the crisps"])
def test_chat_is_still_passed_over(line):
    assert real_tiles(2).type(line) == ""


def test_a_stray_word_does_not_replace_the_one_read_back():
    table = holding("RED", "")
    table.type("spell red", "banana", "yes")
    assert table.last("verdict")["word"] == "red"


def test_another_move_drops_the_word_read_back():
    assert holding("RED", "").type("spell red", "take K").startswith("Ann takes K.")


def test_after_a_no_anyone_may_declare_and_a_yes_is_no_word():
    table = real_tiles(2)
    table.type("Ben spells red", "no", "yes")
    assert (table.last("listen")["expects"], table.last("listen")["player"]) == (
        "declaration",
        None,
    )


def test_spell_again_is_not_the_word_again():
    table = real_tiles(2)
    assert table.type("Ben spells red", "no", "spell again") == "Spell it out, Ben."
