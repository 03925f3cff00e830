"""A table that changes in mid-game, and scores mended by hand."""

from dataclasses import replace

import pytest

from tests.dialogue.transcript import FOUR, Table, duck, duck_cards
from voicehost.games import load_deck

FIVE = (*FOUR, "Ed")
ROUND = ("ready", "luck", "luck", "muck", "truck")


def seat(table, name):
    return next(each for each in table.host.view().seats if each.name == name)


def test_a_newcomer_plays_this_round_if_its_reveals_have_not_begun():
    duck().follow("""
        Ann:  add Tom after Ben
        host: Welcome, Tom. ...
        host: The word is duck: D, U, C, K. ...
        Ann:  ready
        Ben:  luck
        host: Ben, luck. Tom?
    """)


def test_a_later_one_waits_a_round_and_starts_level_with_the_fewest_letters():
    table = duck()
    table.type("ready", "one", "two", "three", "four", "ready", "hat")
    assert "Tom has 0 points and 1 letter: Q. Tom plays from the next round. Di?" in (
        table.type("add Tom")
    )
    table.type("hat", "mat", "mat")
    assert table.last("round")["letters"]["Tom"] == 1
    assert table.type("Tom said hat").startswith("Tom hasn't revealed a word yet.")
    assert table.type("ready", "red") == "Red. Tom?"


def test_a_leavers_word_still_matches_but_costs_them_nothing():
    table = duck(players=FIVE)
    table.type("ready", "luck", "yuck", "Ben is leaving", "Cy is sitting out", "no", "luck")
    table.type("muck", "muck")
    assert table.last("round")["scores"] == {"Ann": 4, "Cy": 0, "Di": 3, "Ed": 5}
    assert set(table.last("round")["letters"].values()) == {0}


def test_chuck_and_the_turn_pass_on():
    table = duck(players=FIVE)
    assert table.type("Ann is leaving").startswith("Goodbye, Ann. Ben is Chuck.")
    assert table.type("ready").endswith("Cy, what's your word?")
    assert table.type("Cy is sitting out", "no").endswith("Di, what's your word?")


def test_the_round_is_scored_when_the_last_to_reveal_leaves():
    table = duck(players=FIVE)
    table.type("ready", "luck", "luck", "muck", "muck", "Ann is leaving")
    assert table.last("round")["scores"] == {"Ben": 4, "Cy": 5, "Di": 3, "Ed": 3}


def test_whoever_sits_out_keeps_everything_but_cannot_win_until_back():
    table = duck(players=FIVE)
    table.type("give Ed 9 points", "give Ed a letter", "Ed is sitting out", "play to 3", *ROUND)
    assert table.last("game_over")["winners"] == ["Ben", "Cy"]
    assert "Ed has 9 points and 1 letter" in table.type("play to 20", "Ed is back")


def test_a_swap_changes_the_order_and_a_new_name_keeps_the_score():
    table = duck()
    table.type(*ROUND, "swap Cy and Di", "rename Cy to Sam")
    assert table.type("ready", "hat") == "Hat. Sam?"
    assert seat(table, "Sam").score == 3


def test_the_computer_plays_a_seat_last_and_gives_it_back_without_its_word():
    table = duck()
    table.type("the computer plays for Ben", "ready", "luck", "luck")
    assert table.type("Ben is back").endswith("Ben?")
    table.type("undo", "muck")
    assert table.count("round") == 1


def test_an_open_question_leaves_with_its_player():
    table = duck(players=FIVE)
    table.type("ready", "luck")
    table.speak("luck .5 | muck .49")
    assert "Cy, was yours" in table.type("tuck", "truck", "yuck")
    table.type("Cy is leaving")
    assert table.count("round") == 1


def test_a_copied_word_outlasts_the_player_it_was_copied_from():
    table = duck(players=FIVE)
    table.type("ready", "luck", "snap", "you misheard Ben", "Ben is leaving", "luck", "muck")
    table.speak("muck .99")
    assert table.last("round")["scores"]["Cy"] == 3


@pytest.mark.parametrize(
    ("line", "told", "undone"),
    [
        ("give Ben 2 points", "Ben has 5 points and no letters.", "the change to Ben's score"),
        ("take a point off Cy", "Cy has 2 points and no letters.", "the change to Cy's score"),
        ("set Di's score to 12", "Di has 12 points and 1 letter: Q.", "the change to Di's score"),
        ("take a letter off Ann", "Ann has 0 points and 1 letter: Q.", "the change to Ann's score"),
        ("give Ben two letters", "Ben has 3 points and 2 letters", "the change to Ben's score"),
        ("play to 10", "We're playing to 10 points.", "playing to 10"),
        ("add Tom", "Welcome, Tom.", "Tom joining"),
        ("swap Ben and Di", "Ben and Di swap seats.", "the change of seats"),
        ("rename Di to Dee", "I'll call Di Dee", "calling Di Dee"),
        ("the computer plays for Cy", "I'll play for Cy", "the computer playing for Cy"),
        ("skip card", "The word is bed", "the new card"),
        ("use our cards", "We'll use your cards.", "the change of cards"),
        ("secret Di hat", "I have Di's word.", "Di's word"),
        ("ready", "Cy?", "the start of the reveals"),
    ],
)
def test_each_change_is_told_saved_and_undone_by_name(line, told, undone):
    table = duck()
    table.type(*ROUND)
    before = table.host.view()
    assert table.type(line).startswith(told)
    after = table.host.view()
    table.resume()
    assert table.host.view() == after != before
    assert table.type("undo").startswith(f"Undone: {undone}.")
    assert table.host.view() == before


def test_a_mend_can_end_the_game_and_reopen_it():
    table = duck()
    assert "Ben wins with 23 points" in table.type(*ROUND, "give Ben 20 points")
    assert "So the game goes on." in table.type("take 10 points off Ben")
    assert table.last("listen")["expects"] == "ready"


def test_a_rematch_keeps_the_winning_score():
    table = duck(play_to=10)
    assert table.host.view().goal == 10
    assert "We're playing to 3 points." in table.type("play to 3", *ROUND, "yes")


@pytest.mark.parametrize("line", ["play to 0", "play to 999", "give Ben 999 points"])
def test_an_absurd_number_is_refused(line):
    table = duck()
    saved = table.stored()
    assert "200" in table.type(line)
    assert table.stored() == saved


def test_every_entry_of_the_menu_does_something():
    def entries(buttons):
        for button in buttons:
            yield from entries(button.menu) if button.menu else [button.says]

    table = duck()
    table.type(*ROUND)
    own = [each for each in table.host.view().menu if each.label not in FOUR]
    for says in entries(each for each in own if not each.label.startswith("Add")):
        before = table.host.view()
        table.type(says + "7" * says.endswith(" "))
        assert table.host.view() != before or says == "host, play to 20", says
        table.type(*["host, undo"] * (table.host.view() != before))


def test_a_team_takes_a_plural_verb():
    table = duck()
    assert "Ben and Sue are Chuck." in table.type("Sue plays with Ben", *ROUND)


def test_children_get_familiar_cards_and_no_void_words():
    deck = load_deck("duck", None)
    table = Table(deck, game="duck", players=FOUR, first="Ann", level="kids", shuffle=True).play()
    table.type(*["skip card"] * 8)
    drawn = {event.text for event in table.events if event.name == "card"}
    assert drawn <= {card.word for card in deck if card.level == "kids"}
    assert "but it stands" in table.type("ready", "elephant")


def test_a_table_that_grows_past_five_moves_to_the_green_cards():
    sides = zip(duck_cards("duck cat bed"), ("red", "red", "green"), strict=True)
    deck = [replace(card, side=side) for card, side in sides]
    table = Table(deck, game="duck", players=FIVE, first="Ann").play()
    assert "The word is bed" in table.type("add Tom", "skip card")
