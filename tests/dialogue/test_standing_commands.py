"""The commands that work at every prompt."""

import pytest

from tests.dialogue.transcript import FOUR, Table, duck, duck_cards
from voicehost.language.heard import Heard
from voicehost.preferences import FASTEST
from voicehost.speech import Pronounced


def mid_round():
    table = duck()
    table.type("ready", "luck", "luck", "muck", "tuck", "ready", "hat")
    return table


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("say that again", "Hat. Di?"),
        ("what did you hear?", "I heard hat: H, A, T. Di?"),
        ("whose go is it", "It's Di's turn. Ben is Chuck. Di?"),
        ("what's Ann's score", "Ann has 0 points and 2 letters: Q, U. Di?"),
        ("who's winning", "Scores: Ben and Cy 3; Ann and Di 0. Ann has Q, U; Di has Q. Di?"),
        ("spell the card", "The word is cat: C, A, T. Di?"),
        ("what happened last round", "The word was duck. Ben, luck. Cy, luck. Di, muck."),
        ("what can I say", "Di, say your word"),
        ("how do you play", "I read out a word."),
    ],
)
def test_questions(command, reply):
    assert mid_round().type(command).startswith(reply)


def test_nothing_is_played_in_a_pause():
    table = mid_round()
    table.type("pause")
    assert table.speak("mat .99") == ""
    assert table.silence() == ""
    assert table.type("carry on") == "Carrying on. Di?"


@pytest.mark.parametrize("command", ["quit", "start over"])
def test_leaving_is_confirmed_by_a_clear_yes(command):
    table = mid_round()
    assert table.type(command, "no") == "All right. Di?"
    table.type(command)
    assert "Say yes or no" in table.speak("yes .6")
    assert table.silence() == "Di, tell me your rhyme for cat."
    table.type(command, "yes")
    assert table.host.done or table.host.saved is None


@pytest.mark.parametrize(
    ("command", "setting", "value"),
    [
        ("speak faster", "speed", 1.25),
        ("slow down", "speed", 0.8),
        ("louder", "volume", 1.0),
        ("turn it down", "volume", 0.5),
        ("be brief", "brief", True),
        ("use the phonetic alphabet", "phonetic_letters", True),
        ("sounds off", "earcons", False),
        ("push to talk", "push_to_talk", True),
    ],
)
def test_adjustments(command, setting, value):
    table = mid_round()
    assert table.type(command).endswith("Di?")
    assert getattr(table.host.preferences, setting) == value


def test_speed_goes_up_to_what_screen_reader_users_like():
    table = duck()
    assert "my fastest" in table.type(*["faster"] * 8)
    assert table.host.preferences.speed == FASTEST == 2.5


def test_voices_are_taken_in_turn():
    table = duck(voices=("linda", "john"))
    table.type("change your voice")
    assert table.host.preferences.voice == "john"
    table.type("another voice")
    assert table.host.preferences.voice == "linda"


def test_a_name_can_be_taught():
    table = duck(players=("Ann", "Niamh", "Cy", "Di"))
    table.type("say Niamh like neve", "ready")
    assert Pronounced("Niamh", ("N", "IY1", "V")) in table.events[-2].line
    assert table.host.expectation.name_sounds == (("Niamh", "neve"),)


def test_names_stay_text():
    table = duck(players=("Ann", "{name} [[x]]", "Cy", "Di"))
    assert table.type("ready", "luck") == "{name} [[x]], luck. Cy?"


@pytest.mark.parametrize(("trouble", "advice"), [("quiet", "closer"), ("clipping", "too loud")])
def test_the_microphone_is_named_as_the_problem(trouble, advice):
    table = mid_round()
    table.take(table.host.hear(Heard("", (), "ask", trouble=trouble)))
    assert advice in table.unread[0]


def test_a_preview_is_the_reply_and_changes_nothing():
    table = mid_round()
    table.type("mat")
    saved, heard = table.stored(), table.heard("hat .999")
    previewed = table.host.preview(heard)
    assert table.stored() == saved
    assert table.host.hear(heard) == previewed


@pytest.mark.parametrize(("means", "waking"), [(Table.speak, "hello host .99"), (Table.type, "")])
def test_a_sleeping_host_wakes_only_to_its_phrase_or_a_key(means, waking):
    table = Table(duck_cards("duck"), players=FOUR)
    table.take(table.host.sleep(None))
    assert table.speak("hello host .5") == table.speak("ready .99") == table.silence() == ""
    assert means(table, waking).startswith("Hello!")
