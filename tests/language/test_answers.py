"""Answers as people really give them."""

import pytest

from tests.language.prompts import answering, spoken, typed
from voicehost.language.parser import parse

DUCK, TOE = answering("duck"), answering("toe")


@pytest.mark.parametrize(
    "words",
    [
        "luck",
        "um luck",
        "i wrote luck",
        "i've got luck too",
        "i have got luck",
        "ha ha luck",
        "[unk] luck [unk]",
        "luck that was an easy one",
        "i think i'll go with luck this time",
        "luck luck",
        "duck luck",
        "luck same as ben",
        "luck sorry everyone",
        "buck no luck",
        "buck sorry i mean luck",
        "luck not buck",
        "not buck luck",
    ],
)
def test_the_rhyme_is_found(words):
    assert spoken(words, DUCK) == "it luck"


@pytest.mark.parametrize(
    "words",
    ["cat", "um cat", "cat i think", "i wrote cat", "i wrote cat ha ha that's silly", "cat cat"],
)
def test_a_word_that_does_not_rhyme_is_an_answer_too(words):
    assert spoken(words, DUCK) == "it cat"


@pytest.mark.parametrize(
    "words",
    [
        "luck buck",
        "luck or buck",
        "luck no cat",
        "not luck",
        "what rhymes with duck",
        "my word is",
        "my word is ice cream",
        "i've got it",
        "it's so hard",
        "um",
        "okay",
        "oh well",
        "luck " + "and so on " * 12,
    ],
)
def test_doubtful_talk_is_no_answer(words):
    assert parse(words, DUCK, typed=False) is None


@pytest.mark.parametrize("words", ["i don't know", "i've got no idea", "oh i have no clue"])
def test_small_words_that_happen_to_rhyme_are_not_picked_out(words):
    assert parse(words, TOE, typed=False) is None


@pytest.mark.parametrize(
    ("card", "words", "meant"),
    [
        ("toe", "no", "it no"),
        ("toe", "um no", "it no"),
        ("toe", "so", "it so"),
        ("toe", "so i wrote go", "it go"),
        ("toe", "host no", "no"),
        ("toe", "no thanks", "no"),
        ("duck", "no", "no"),
        ("shop", "stop", "it stop"),
        ("shop", "stop please", "pause"),
        ("duck", "stop", "pause"),
        ("duck", "my word is stop", "it stop"),
        ("bell", "um well", "it well"),
        ("bell", "well shell", "it shell"),
    ],
)
def test_a_bare_rhyme_is_the_answer_even_if_it_is_a_command_or_a_filler(card, words, meant):
    assert spoken(words, answering(card)) == meant
    assert typed(words, answering(card)) == meant


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("\u2018Luck!\u2019", "luck"),
        ("Café", "café"),
        ("cafe\u0301", "café"),
        ("yo-yo", "yo-yo"),
        ("won\u2019t", "won't"),
        ("zorbuck", "zorbuck"),
        ("repaet", "repaet"),
        ("tabel", "tabel"),
        ("L U C K", "luck"),
    ],
)
def test_a_typed_answer_is_never_changed(line, word):
    assert typed(line, DUCK) == f"it {word}"


def test_nothing_is_picked_out_of_chatter():
    assert spoken("good luck everyone", answering("duck", amid_chatter=True)) is None
