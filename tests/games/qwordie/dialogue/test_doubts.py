"""Speech that the recogniser is unsure of, and table talk."""

import random
from dataclasses import replace

import pytest

from tests.games.qwordie.dialogue.tables import holding, real_tiles
from voicehost.language.heard import Heard


def test_a_doubtful_take_is_confirmed_in_the_phonetic_alphabet():
    holding("B", "C").follow("""
        Ann:  ~ take t and pass .6 | take e and pass .3
        host: Did you say take T for Tango, and pass?
        Ann:  ~ no 1
        host: All right. Ann, say take ...
        Ann:  ~ take echo .8
        host: Did you say take E for Echo?
        Ann:  ~ yes 1
        host: Ann takes E. Spell or pass?
    """)


@pytest.mark.parametrize("correction", ["no take e", "no i said echo", "take e"])
def test_the_right_tile_can_be_named_in_place_of_a_no(correction):
    table = holding("B", "C")
    table.speak("take t .6")
    assert table.speak(f"{correction} 1").startswith("Ann takes E.")


def test_a_rival_tile_that_is_not_on_the_table_is_no_reason_to_ask():
    assert holding("B", "C").speak("take t .85 | take p .14").startswith("Ann takes T.")


def test_only_a_legal_reading_is_put_to_the_player():
    holding("B", "C").follow("""
        Ann:  ~ take p .5 | take t .4
        host: Did you say take T for Tango?
        Ann:  ~ no 1
        Ann:  ~ pass .6
        host: You must take a tile before you pass. ...
    """)


@pytest.mark.parametrize("said", ["tin", "take k", "steal c from ben", "undo"])
def test_no_doubtful_move_is_made_without_a_sure_yes(said):
    table = holding("B*", "C")
    table.type("take A and pass", "take E and pass")
    tiles = table.last("tiles")
    table.speak(f"{said} .7")
    table.speak("yes .7")
    assert table.last("tiles") == tiles
    table.speak("yes 1")
    assert table.last("tiles") != tiles


def test_a_letter_by_itself_is_offered_as_a_take_if_it_is_on_the_table():
    table = holding("B", "C")
    assert table.speak("oh 1") == ""
    assert table.speak("the k 1") == "Did you say take K for Kilo?"
    assert table.type("no", "K").startswith("Ann takes K.")


def test_a_poor_recogniser_has_more_confirmed():
    table = holding("B", "C")
    table.host.resources = replace(table.resources, poor_hearing=True)
    assert table.speak("tin .92") == "Did you say tin?"


@pytest.mark.parametrize("word", ["okay", "right", "sure"])
def test_a_passing_word_is_not_a_yes_to_the_read_back(word):
    table = holding("RED", "C")
    table.type("spell red")
    table.speak(f"{word} 1")
    assert table.count("verdict") == 0


def test_a_question_that_nobody_answers_lapses():
    table = holding("B", "C")
    table.speak("skip card .6")
    assert table.silence().startswith("I'll leave things as they are.")
    table.speak("tin .6")
    for _ in range(3):
        table.take(table.host.hear(Heard("the weather", (), "ignore")))
    table.speak("yes 1")
    assert table.last("tiles")["hands"]["Ann"] == "B"


def test_the_read_back_waits_for_as_long_as_it_takes():
    table = holding("RED", "C")
    table.type("spell red")
    for _ in range(5):
        table.silence()
    table.type("yes")
    assert table.last("verdict")["correct"]


@pytest.mark.parametrize(
    "lines", [(), ("take K",), ("steal",), ("spell",), ("spell red",), ("skip card",), None]
)
def test_doubtful_babble_spends_nothing_and_the_host_soon_stops_answering(lines):
    table = real_tiles(3) if lines is None else holding("RED*", "C", "D")
    table.type(*lines or ())
    tiles, chance = table.last("tiles"), random.Random(1)
    babble = ["tin", "pass", "take a", "yes", "table", "skip card", "spell r e d", "a", "ben", "hm"]
    babble += ["ann spells r e d", "steal c", "no"]
    replies = [table.speak(f"{chance.choice(babble)} .5") for _ in range(100)]
    assert table.last("tiles") == tiles
    assert table.count("card") == 1
    assert sum(map(bool, replies)) <= 12
