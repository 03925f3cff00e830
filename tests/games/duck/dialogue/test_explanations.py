"""Short answers to questions about the game, and the host's own remarks."""

import pytest

from tests.dialogue.transcript import duck
from voicehost.preferences import Preferences


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How do you win?", "The game ends when somebody reaches 12 points or spells QUACK."),
        ("How does scoring work?", "A pair gets 3 points each"),
        ("What are the letters for?", "You get a letter when you match nobody"),
        ("What does Chuck do?", "This round it's Ben."),
        ("What words are allowed?", "as many syllables as the card"),
        ("What if I have no word?", "Say no answer"),
        ("Why was that void?", "Nunchuck is void because it needs as many syllables as duck."),
        ("Why did I get two letters?", "Nobody matched Ann's truck, which costs two letters as"),
        ("Why did Di get a letter?", "Di's nunchuck was void, which costs a letter."),
        ("Why did Ben get a letter?", "Ben and Cy match on luck: 3 points each."),
        ("Why did I get those points?", "Ben and Cy match on luck: 3 points each."),
    ],
)
def test_a_question_gets_its_own_short_answer_and_changes_nothing(question, answer):
    table = duck(play_to=12)
    table.type("ready", "luck", "luck", "nunchuck", "truck")
    saved, told = table.stored(), table.type(question)
    assert answer in told
    assert len(told.split()) <= 35
    assert table.stored() == saved


def test_there_is_nothing_to_explain_before_a_round():
    assert duck().type("why did I get a letter").startswith("No round has been scored yet.")


def rounds(table, *words):
    return [table.type("ready", *each.split()) for each in words]


def test_the_host_notices_a_whole_table_a_streak_and_a_comeback():
    assert "The whole table matched!" in rounds(duck(), "fish fish fish fish")[0]
    streak = ("fish fish one two", "fish one two fish", "one two fish fish")
    assert "Three in a row for Ben and Cy!" in rounds(duck(), *streak)[-1]
    table = duck()
    table.type("give Di 7 points")
    told = rounds(table, "one two three four", "fish one two fish", "one fish two fish")
    assert "What a comeback, Cy!" in told[-1]


def test_but_not_in_brief():
    table = duck(preferences=Preferences(brief=True))
    assert "!" not in "".join(rounds(table, *["fish fish fish fish"] * 3))


@pytest.mark.parametrize(("brief", "lines"), [(False, 1), (True, 0)])
def test_a_computer_seldom_speaks(brief, lines):
    table = duck(players=("Ann", "Ben"), bots=2, preferences=Preferences(brief=brief))
    told = []
    for _ in range(4):
        told += rounds(table, "one two")
        table.type(*(f"take 2 letters off {seat.name}" for seat in table.host.view().seats))
    assert "".join(told).count(" says: ") == lines
