"""Spelling a word, aloud or typed, up to the read-back."""

import pytest

from tests.games.qwordie.dialogue.tables import holding
from voicehost.preferences import Preferences


def read_back(table):
    """The letters that wait for a yes."""
    assert table.last("listen")["expects"] == "yes-no"
    return table.host.view().seats[0].answer


@pytest.mark.parametrize(
    "line", ["spell B L U E", "spell blue", "spell b-l-u-e", "spell Blue", "spell blue B L U E"]
)
def test_a_typed_word_goes_straight_to_the_read_back(line):
    table = holding("BLUE", "C")
    said = table.type(line)
    assert said == "Ann spells B, L, U, E. Bravo, Lima, Uniform, Echo. Is that your word?"
    assert table.count("verdict") == 0


@pytest.mark.parametrize(
    ("typed", "letters"),
    [
        ("tea", "TEA"),
        ("echo", "ECHO"),
        ("North Sea", "NORTHSEA"),
        ("green tea", "GREENTEA"),
        ("x-ray", "XRAY"),
        ("right", "RIGHT"),
        ("épée", "EPEE"),
        ("o x", "OX"),
        ("a p e", "APE"),
        ("bee", "BEE"),
        ("red", "RED"),
    ],
)
def test_a_typed_word_that_sounds_like_letters_is_still_a_word(typed, letters):
    table = holding("?" * 8, "C")
    table.type(f"spell {typed}")
    assert read_back(table) == letters


@pytest.mark.parametrize(
    ("spoken", "letters"),
    [
        ("spell y e double l o w", "YELLOW"),
        ("spell yellow why echo el l as in lima oscar double you", "YELLOW"),
        ("spell zed oh oh", "ZOO"),
        ("spell zee double o", "ZOO"),
        ("spell yellow y e l o w", "YELOW"),
    ],
)
def test_the_ways_of_saying_letters_mix_and_a_misspelling_stands(spoken, letters):
    table = holding("YELLOWZO", "C")
    table.speak(f"{spoken} 1")
    assert read_back(table) == letters


def test_a_voice_that_already_uses_the_phonetic_alphabet_reads_the_letters_once():
    table = holding("RED", "C", preferences=Preferences(phonetic_letters=True))
    assert table.type("spell red") == "Ann spells R, E, D. Is that your word?"


def test_a_spoken_word_must_be_spelled():
    holding("BLUE", "C").follow("""
        Ann:  ~ spell blue 1
        host: Spell it out, Ann.
        Ann:  ~ blue 1
        host: I need it letter by letter. Spell it out, Ann.
        Ann:  ~ b l u e 1
        host: Ann spells B, L, U, E. Bravo, Lima, Uniform, Echo. Is that your word?
    """)


@pytest.mark.parametrize("ending", ["silence", "done"])
def test_the_host_does_not_talk_over_a_slow_speller(ending):
    table = holding("GREEN", "C")
    for piece in ("spell g", "r", "double e", "n"):
        assert table.speak(f"{piece} 1") == ""
        assert table.host.patience < 5
    table.silence() if ending == "silence" else table.speak("done 1")
    assert read_back(table) == "GREEN"


@pytest.mark.parametrize("opening", [["spell orange o r a"], ["spell orange", "o r a"]])
def test_with_the_word_said_first_the_host_waits_for_the_rest(opening):
    table = holding("ORANGE", "C")
    assert [table.speak(f"{piece} 1") for piece in opening][-1] == ""
    table.speak("n g e 1")
    assert read_back(table) == "ORANGE"


@pytest.mark.parametrize(
    ("first", "then", "letters"),
    [
        ("o r a", "n g e", "ORANGE"),
        ("o r a n g", "e", "ORANGE"),
        ("o r a n g", "add an e", "ORANGE"),
        ("o r a", "o r a n g e", "ORANGE"),
        ("o r a m g e", "o r a n g e", "ORANGE"),
        ("o r a m g e", "no o r a n g e", "ORANGE"),
        ("r e b", "not b d", "RED"),
        ("r e b", "d not b", "RED"),
        ("r e b", "change the b to delta", "RED"),
        ("r e b", "letter three is d", "RED"),
        ("r e b", "no the last letter is d as in dog", "RED"),
        ("r e e d", "remove the e", "RED"),
        ("r e a d", "remove letter three", "RED"),
        ("o r n g e", "put an a after the r", "ORANGE"),
        ("r a n g e", "add an o before the r", "ORANGE"),
    ],
)
def test_at_the_read_back_letters_can_be_added_or_corrected(first, then, letters):
    table = holding("ORANGEEMBD", "C")
    table.speak(f"spell {first} 1")
    table.speak(f"{then} 1")
    assert read_back(table) == letters


def test_a_no_keeps_the_letters_for_mending():
    holding("GREENM", "C").follow("""
        Ann:  ~ spell g r e e m 1
        Ann:  ~ no 1
        host: Change a letter, spell it again, or say cancel.
        Ann:  ~ not e n 1
        host: There is more than one E. Use its place, as in: letter 4. Change a letter, ...
        Ann:  ~ letter nine is n 1
        host: I only have 5 letters. ...
        Ann:  ~ not z n 1
        host: I have no Z in the word. ...
        Ann:  ~ not m n 1
        host: Ann spells G, R, E, E, N. Golf, Romeo, Echo, Echo, November. Is that your word?
        Ann:  ~ spell it again 1
        host: Spell it out, Ann.
        Ann:  ~ cancel 1
        host: All right. Ann, say take ...
    """)


def test_after_a_typed_no_the_turn_goes_on_as_before():
    table = holding("RED", "C")
    table.type("spell red", "no")
    assert table.last("listen")["expects"] == "turn"
    assert table.type("take K") == "Ann takes K. Spell or pass?"


def test_the_tiles_settle_letters_that_sound_alike():
    table = holding("BLUEN", "C")
    table.speak("spell p l u e .5 | spell d l u e .3 | spell b l u e .2")
    assert read_back(table) == "BLUE"


@pytest.mark.parametrize(
    ("hand", "guesses", "heard"),
    [
        ("BLUEP", "spell p l u e .5 | spell b l u e .4", "P, L, U, E."),
        ("BLUE", "spell b l o o .6 | spell b l u e .3", "B, L, O, O."),
        ("BLUE", "spell papa l u e .99 | spell b l u e .01", "P, L, U, E."),
    ],
)
def test_the_tiles_never_improve_a_spelling(hand, guesses, heard):
    assert heard in holding(hand, "C").speak(guesses)


def test_heard_letters_that_the_tiles_cannot_make_may_be_mended():
    holding("RED", "C").follow("""
        Ann:  ~ spell r e b 1
        host: I heard R, E, B. Your tiles can't make that: you lack B. Change a letter, ...
        Ann:  ~ not b d 1
        host: Ann spells R, E, D. Romeo, Echo, Delta. Is that your word?
    """)


def test_a_refusal_costs_nothing_and_is_the_same_for_an_answer_or_not():
    table = holding("XYZ", "C")
    saved = table.stored()
    refusal = table.type("spell blue")
    assert refusal.startswith("Your tiles can't make that, and it costs you nothing.")
    assert table.type("spell pink") == refusal
    assert table.stored() == saved


def test_an_endless_word_is_refused():
    assert "at most 45 letters" in holding("A", "C").type("spell " + "ab" * 30)
