"""Which phrasing an utterance means."""

import pytest

from tests.language.prompts import answering, expecting, spoken, typed
from voicehost.language.expectation import Expectation, phrasing
from voicehost.language.heard import Heard, Reading, intent
from voicehost.language.parser import parse, read_typed, understand

YES = expecting("(yes|okay|right)", "that's right")
READY = expecting("[we're] ready", amid_chatter=True)


@pytest.mark.parametrize(
    "line",
    [
        "What's the card?",
        "WHAT\u2019S THE CARD",
        "whats the card",
        "  what's \t the\u00a0card \r",
        "\u201cwhat's the card\u201d ?",
        "what is the card",
        "Um, well, what's the card, please",
        "Host, what's the card?",
        "hey host: what's the card",
        "what's the card, host?",
    ],
)
def test_a_typed_command_survives_case_punctuation_and_padding(line):
    assert typed(line, YES) == "card"


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("know", "no"),
        ("write", "it"),
        ("paws", "pause"),
        ("good bye", "quit"),
        ("ok", "it"),
        ("[unk] yes", "it"),
        ("okay no", "no"),
        ("no no no", "no"),
        ("yes that's right", "it"),
        ("no that's wrong", "no"),
        ("yes no", "no"),
        ("now", None),
        ("[unk]", None),
        ("", None),
    ],
)
def test_spoken_replies(words, meant):
    assert spoken(words, YES) == meant


@pytest.mark.parametrize(
    "words", ["could you repeat that for me please", "um can you repeat", "repeat that again"]
)
def test_courtesies_are_passed_over(words):
    assert spoken(words, YES) == "repeat"
    assert typed(words, READY) == "repeat"
    assert spoken(f"host {words}", READY) == "repeat"


def test_a_typed_homophone_is_another_word():
    assert typed("know", YES) is None


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("repaet", "repeat"),
        ("tabel", "table"),
        ("my scroe", "score"),
        ("my store", "score"),
        ("yse", "it"),
        ("y", "it"),
        ("n", "no"),
        ("cable", None),
        ("yet", None),
        ("udno", None),
        ("Ben siad tow", None),
        ("Bne said tow", None),
    ],
)
def test_typos_are_mended_unless_they_are_words_or_the_move_is_costly(line, meant):
    assert typed(line, YES) == meant


def test_a_typo_between_two_commands_is_neither():
    expectation = Expectation("test", (phrasing("up", "faster"), phrasing("on", "fasten")))
    assert typed("fastex", expectation) is None
    assert typed("fatser", expectation) == "up"


def test_speech_is_not_mended_by_spelling():
    assert spoken("repaet", YES) is None


@pytest.mark.parametrize(
    "words",
    ["are you ready to order", "i'm not ready", "ready or not", "please stop that", "read", "red"],
)
def test_a_command_buried_in_chatter_is_not_input(words):
    assert parse(words, READY, typed=False) is None
    assert read_typed(words, READY).action == "ignore"


def test_more_literal_words_win_then_wanted_then_the_earlier():
    expectation = Expectation(
        "test",
        (phrasing("first", "go {word}", "stop"), phrasing("second", "go {word}")),
        (phrasing("command", "go back", "stop"),),
    )
    assert typed("go back", expectation) == "command"
    assert typed("go left", expectation) == "first left"
    assert typed("stop", expectation) == "first"
    assert typed("host, stop", expectation) == "command"


def test_the_wake_word_reaches_wanted_phrases_but_no_bare_slot():
    assert typed("host, ready", READY) == "it"
    assert typed("host, my word is luck", answering("duck")) == "it luck"
    assert typed("host, luck", answering("duck")) is None
    assert typed("host", answering("toast")) == "it host"


def test_text_is_typed_only_and_kept_as_it_was():
    assert typed("Secret Zoë, well!", YES) == "secret Zoë, well!"
    assert spoken("secret ann luck", YES) is None


def test_an_exact_template_beats_text_despite_a_filler():
    assert typed("spell blue please", expecting("spell ({word}|{text})")) == "it blue"


@pytest.mark.parametrize(
    ("words", "number"),
    [
        ("two", "2"),
        ("too", "2"),
        ("second", "2"),
        ("2nd", "2"),
        ("twenty-one", "21"),
        ("ninety nine", "99"),
        ("last", "last"),
    ],
)
def test_numbers(words, number):
    assert spoken(f"number {words}", expecting("number {number}")) == f"it {number}"


def test_a_typed_line_is_certain_or_asked_about_or_ignored():
    assert read_typed("Yes!", YES) == Heard(
        "Yes!", (Reading(intent("it"), "Yes!"),), "accept", True
    )
    assert read_typed("banana", YES) == Heard("banana", (), "ask", True)
    assert read_typed("  ", YES).action == "ignore"
    assert read_typed("banana", READY).action == "ignore"
    assert read_typed("host, banana", READY).action == "ask"


def test_hearing_is_told_how_far_to_trust_a_reading():
    def flags(words):
        found = understand(words, answering("duck"), typed=False)
        return {flag for flag in ("costly", "loose") if getattr(found, flag)}

    assert flags("luck") == set()
    assert flags("host undo") == {"costly"}
    assert flags("i rather fancy luck") == {"loose"}
