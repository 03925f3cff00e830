"""What is said over the host, and the replies that its own words invite."""

from dataclasses import replace

import pytest

from tests.dialogue.transcript import duck
from voicehost.events import Say

ROUND = ("ready", "luck", "luck", "muck", "truck")


def over(table, what, guesses):
    table.take(table.host.hear(replace(table.heard(guesses), over=what)))
    return " ".join(table.unread)


def after_bens(word):
    table = duck()
    table.type("ready", word)
    return table


def test_a_word_over_the_read_back_may_be_its_player_insisting():
    table = after_bens("muck")
    assert over(table, "speech", "luck .99") == "Ben, did you just say luck?"
    assert table.type("yes") == "Ben, luck. Cy?"
    over(table, "speech", "truck .99")
    assert table.type("no") == "Cy?"
    assert [seat.answer for seat in table.host.view().seats] == ["", "luck", "", ""]


@pytest.mark.parametrize("said", ["luck .99", "snap .99"])
def test_the_same_word_over_it_is_offered_to_the_next_seat(said):
    table = after_bens("luck")
    assert over(table, "speech", said) == "Cy, is luck your word?"
    assert table.type("yes") == "Cy, luck. Di?"


def test_a_word_over_the_next_name_is_that_seats():
    assert over(after_bens("muck"), "prompt", "luck .99") == "Cy, luck. Di?"


def test_no_over_a_read_back_corrects_it_even_where_it_rhymes():
    assert over(after_bens("muck"), "speech", "no .99") == "Sorry. Ben, your word again?"
    table = duck("toe")
    table.type("ready", "go")
    assert over(table, "speech", "no .99") == "Sorry. Ben, your word again?"


def test_ready_over_the_card_starts_the_reveals():
    table = duck()
    table.type(*ROUND)
    assert table.host.interrupts(table.heard("ready .99"))
    table.host.cut_off([event for event in table.events if isinstance(event, Say)][-1:])
    assert over(table, "speech", "ready .99") == "Cy?"


def test_a_result_that_was_cut_off_is_still_told():
    table = duck()
    table.type(*ROUND[:-1])
    events = table.take(table.host.hear(table.host.read("truck")))
    table.host.cut_off([event for event in events if isinstance(event, Say)])
    told = over(table, "speech", "ready .99")
    assert "Ben and Cy match on luck" in told
    assert told.endswith("Ann gets Q and U; Di gets Q. Ben is Chuck. Cy?")


def test_yes_is_ready_when_it_answers_the_host_but_not_as_a_cheer_or_in_chat():
    assert duck().speak("yes .99") == ""
    table = duck()
    table.type(*ROUND)
    assert over(table, "speech", "yes .99") == ""
    table.type("have you got one yet")
    assert table.speak("yes .99") == ""
    table.silence()
    assert table.speak("yes .99") == "Cy?"


def test_hang_on_keeps_the_seat_open():
    table = after_bens("luck")
    assert table.type("hang on") == "Take your time."
    assert table.type("muck") == "Cy, muck. Di?"


def test_after_a_wait_a_plainly_given_word_needs_no_ready():
    assert after_bens("luck").type("wait", "my word is muck") == "Cy, muck. Di?"


@pytest.mark.parametrize("line", ["Sorry, I meant muck", "No, he said muck", "no, I said muck"])
def test_a_correction_goes_to_the_player_last_read_back(line):
    assert after_bens("luck").type(line) == "Ben, muck. Cy?"


@pytest.mark.parametrize(
    "line", ["sorry, it's muck", "sorry, muck", "Oops, muck", "Nope, mine's muck"]
)
def test_a_word_that_may_be_either_players_is_asked_about(line):
    table = after_bens("luck")
    assert table.type(line) == "Ben, did you just say muck?"
    assert table.type("yes") == "Ben, muck. Cy?"
    assert after_bens("luck").type(line, "no", "muck") == "Cy, muck. Di?"


def test_an_apology_before_the_same_word_is_the_next_players():
    assert after_bens("luck").type("sorry, luck") == "Cy, luck. Di?"


def test_what_somebody_had_is_confirmed_unless_it_is_like_their_word_or_rhymes():
    table = after_bens("luck")
    assert table.type("Ben had pizza") == "Ben, did you just say pizza?"
    assert table.type("yes").startswith("Ben, pizza.")
    assert after_bens("luck").type("Ben had pizza", "no", "Ben had muck") == "Ben, muck. Cy?"
    assert after_bens("luck").type("Ben had lug").startswith("Ben, lug.")
    assert after_bens("luck").type("Ben said pizza").startswith("Ben, pizza.")


def test_a_correction_answers_the_hosts_own_question():
    table = after_bens("luck")
    assert table.type("wrong", "I meant muck") == "Ben, muck. Cy?"
    table.speak("muck .5 | buck .49")
    assert "Cy, was yours muck" in table.type("tuck", "truck")
    assert table.type("no, I said yuck").startswith("Cy, yuck.")


def test_snap_follows_the_last_word_read_back():
    table = duck()
    table.type("secret Cy muck", "ready", "luck")
    assert table.type("Snap!") == "Di, muck. Ann?"
    table = after_bens("no answer")
    assert table.type("me too") == "Cy, no answer. Di?"


def test_that_should_count():
    table = after_bens("nunchuck")
    assert "If that should count, say allow it." in table.unread[0]
    assert table.type("that should count") == "I'll allow nunchuck. Cy?"
