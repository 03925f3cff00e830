"""Lines that come from one player's phone."""

import pytest

from tests.dialogue.transcript import duck

ANN, BEN, CY, DI = range(4)


def test_words_come_in_change_and_start_the_reveals_by_themselves():
    table = duck()
    assert table.type("secret muck", sender=BEN) == "I have Ben's word."
    assert table.type("secret luck", sender=BEN) == "I have Ben's new word."
    table.type("secret luck", sender=CY)
    assert table.type("secret yuck", sender=ANN) == "I have Ann's word. That leaves Di."
    assert [seat.ready for seat in table.host.view().seats] == [True, True, True, False]
    assert table.type("who's still thinking").startswith("I have no word yet from Di.")
    assert "Ben, luck. Cy, luck. Di, truck. Ann, yuck." in table.type("secret truck", sender=DI)
    assert table.count("round") == 1


def test_they_start_when_the_last_thinker_leaves_too():
    table = duck(players=("Ann", "Ben"), bots=3)
    table.type("secret luck", sender=ANN)
    assert "Ann, luck." in table.type("Ben is leaving")


def test_but_not_during_a_pause():
    table = duck(players=("Ann",), bots=3)
    table.type("pause")
    table.type("secret luck", sender=ANN)
    assert "luck" not in repr(table.events)
    assert table.type("carry on", "ready").startswith("Ann, luck.")


def test_phones_and_voices_mix():
    table = duck()
    table.type("secret luck", sender=CY)
    assert table.type("ready", "muck") == "Ben, muck. Cy, luck. Di?"
    assert table.type("secret yuck", sender=DI) == "Di, yuck. Ann?"
    assert table.type("truck", sender=ANN).startswith("Ann, truck.")


@pytest.mark.parametrize(
    ("sent", "kept"),
    [(word, word) for word in ("di", "ben", "no", "yes", "ready", "undo", "hot dog", "nunchuck")]
    + [("Luck.", "luck"), ("my word is luck", "luck"), ("2", "two"), ("no answer", "no answer")],
)
def test_any_word_is_kept_and_changes_nothing_that_others_are_sent(sent, kept):
    table, other = duck(), duck()
    table.type(f"secret {sent}", sender=BEN)
    other.type("secret muck", sender=BEN)
    assert table.host.view(BEN).own.word == kept
    assert (table.events, table.host.expectation) == (other.events, other.host.expectation)
    assert all(table.host.view(each) == other.host.view(each) for each in (None, ANN, CY))


@pytest.mark.parametrize(
    "line",
    [
        "muck", "no answer", "same as Ben", "no", "Ben said muck", "Cy said muck", "secret Cy muck",
        "give Di 5 points", "take a letter off Di", "play to 1", "undo",
    ],
)  # fmt: skip
def test_a_phone_cannot_act_for_another_seat(line):
    table = duck()
    table.type("ready", "luck")
    saved = table.stored()
    assert table.type(line, sender=DI)
    assert table.stored() == saved
    assert "muck" not in repr(table.events)


@pytest.mark.parametrize("undoer", [None, BEN, CY])
def test_nobody_can_tell_a_repeated_word_from_a_changed_one(undoer):
    tables = duck(), duck()
    for table, first in zip(tables, ("luck", "muck"), strict=True):
        table.type(f"secret {first}", "secret luck", sender=BEN)
        table.type("undo", sender=undoer)
    assert tables[0].events == tables[1].events
    assert tables[0].host.view() == tables[1].host.view()


def test_a_phone_corrects_and_undoes_its_own_word():
    table = duck()
    table.type("ready", "lock", "muck")
    assert table.type("no, I said luck", sender=BEN) == "Ben, luck. Di?"
    assert table.type("undo", sender=BEN) == "Undone: Ben's word. Ben, lock. Di?"


def test_a_phone_cannot_agree_to_its_own_change_or_answer_anothers_question():
    table = duck()
    table.type("secret muck", "ready", "secret luck", sender=DI)
    assert table.type("yes", sender=DI).startswith("Somebody else has to agree")
    assert table.type("yes", sender=CY).startswith("I have Di's new word.")
    table.type("Ann")
    assert "its own seat" in table.type("yes", sender=CY)


def test_a_phones_word_is_not_taken_for_a_card():
    table = duck()
    table.type("the word is luck", sender=BEN)
    assert "luck" not in repr(table.events)


def test_allow_it_is_offered_exactly_when_it_works():
    def offered():
        return "allow it" in [button.says for button in table.host.view().buttons]

    table = duck(play_to=4)
    lines = ["ready", "nunchuck", "luck", "luck", "muck", "ready", "hat", "hat", "mat", "combat"]
    shown = []
    for line in [*lines, "allow it"]:
        table.type(line)
        shown.append(offered())
        works = "I'll allow" in repr(table.host.preview(table.host.read("host, allow it")))
        assert shown[-1] == works, line
    assert shown == [False, *[True] * 5, *[False] * 3, True, False]


def test_a_word_can_be_mended_by_touch_once_it_is_revealed_and_after_scoring():
    table = duck()
    table.type("ready", "lock")
    assert [seat.mend for seat in table.host.view().seats] == ["", "Ben said ", "", ""]
    assert "To correct a word" in table.type("luck", "muck", "truck", "help")
    table.type(table.host.view().seats[BEN].mend + "luck")
    assert table.last("round")["scores"]["Ben"] == 3
