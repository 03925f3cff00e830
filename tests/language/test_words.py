"""What `{word}` takes besides one plain word."""

import pytest

from tests.language.prompts import answering, expecting, spoken, typed
from voicehost.language.parser import parse


@pytest.mark.parametrize(
    ("card", "words", "answer"),
    [
        ("dream", "my word is ice cream", "ice cream"),
        ("poet", "know it", "know it"),
        ("daydream", "ice cream", "ice cream"),
        ("pocket", "i wrote lock it", "lock it"),
        ("duck", "my word is um luck", "luck"),
        ("letter", "um better", "better"),
    ],
)
def test_a_rhyme_can_be_two_words(card, words, answer):
    assert spoken(words, answering(card)) == f"it {answer}"
    assert typed(words, answering(card)) == f"it {answer}"


def test_two_words_with_too_many_syllables_are_no_answer_by_themselves():
    assert typed("bad luck", answering("duck")) != "it bad luck"


@pytest.mark.parametrize(
    ("line", "word"),
    [("2", "two"), ("30", "thirty"), ("21", "twenty-one"), ("3rd", "third"), ("100", "hundred")],
)
def test_typed_digits_are_their_words(line, word):
    assert typed(line, expecting("{word}")) == f"it {word}"
    assert typed(f"Ben said {line}", expecting("yes")) == f"correction Ben {word}"


def test_digits_are_a_number_where_one_is_wanted_and_no_word_if_they_are_several():
    assert parse("2", expecting("{word}", "{number}"), typed=True)["number"] == "2"
    assert typed("1066", expecting("{word}")) is None
