"""A table that changes in mid-game, and its own rulings on stacks and the line."""

import pytest

from tests.games.qwordie.dialogue.tables import dealt, holding, real_tiles


def test_a_newcomer_draws_five_tiles_and_plays_in_their_seat():
    table = holding("B", "C", tin="XYZQJVW").follow("""
        Ann:  add Tom after Ann
        host: Welcome, Tom. You sit after Ann.
        host: Tom draws J, Q, X, Y and Z. ...
        Ann:  take K and pass
    """)
    assert table.last("listen")["player"] == "Tom"
    assert table.last("tiles")["tin"] == 2


def test_a_leavers_tiles_go_back_the_turn_passes_and_they_cannot_win():
    table = holding("AB", "", "", table="", tin="", stacks=(9, 1, 2)).follow("""
        Ann:  Ann is leaving
        host: Goodbye, Ann.
        host: The tin gets A and B back.
    """)
    assert (table.last("listen")["player"], table.last("tiles")["tin"]) == ("Ben", 2)
    assert list(table.last("tiles")["hands"]) == ["Ben", "Cy"]
    table.type("tin and pass")
    table.type(f"take {table.host.view().table} and pass", "pass")
    assert table.last("game_over")["winners"] == ["Cy"]


def test_whoever_sits_out_keeps_everything_and_is_neither_robbed_nor_paid():
    table = holding("PINK*", "A", "E", stacks=(0, 3, 0))
    table.type("Ben is sitting out")
    assert table.type("steal A from Ben").startswith("Nobody can steal from Ben")
    table.type("spell pink", "yes")
    assert table.last("tiles")["stacks"] == {"Ann": 0, "Ben": 3, "Cy": 4}
    assert table.last("listen")["player"] == "Cy"
    table.type("Ben is back", "take K and pass", "take A and pass")
    assert (table.last("listen")["player"], table.last("tiles")["hands"]["Ben"]) == ("Ben", "A")


def test_tiles_stacks_and_the_turn_follow_a_player_through_a_swap_and_a_rename():
    table = holding("A", "B", "C", stacks=(1, 2, 3))
    table.type("swap Ann and Cy", "rename Ann to Jo", "take K and pass")
    table.resume()
    assert table.last("tiles")["hands"] == {"Cy": "C", "Ben": "B", "Jo": "AK"}
    assert table.last("tiles")["stacks"] == {"Cy": 3, "Ben": 2, "Jo": 1}
    assert table.last("listen")["player"] == "Cy"


def test_the_computer_finishes_a_turn_that_it_is_handed():
    table = holding("B", "C")
    table.type("take K", "the computer plays for Ann")
    assert table.last("listen")["player"] == "Ben"
    assert table.last("tiles")["hands"]["Ann"] == "BK"


def test_a_word_being_read_back_outlasts_a_newcomer_but_not_its_speller():
    table = holding("RED", "C", "D")
    assert table.type("spell red", "add Tom").endswith("Is that your word?")
    table.type("Ann is sitting out")
    assert (table.last("listen")["expects"], table.last("listen")["player"]) == ("turn", "Ben")


def test_undoing_the_arrival_of_a_player_who_has_spelled_leaves_a_sound_game():
    table = real_tiles(2)
    table.type("add Tom", "Tom spells red", "yes", "undo", "undo")
    table.resume()
    assert table.last("tiles")["stacks"] == {"Ann": 0, "Ben": 0}
    assert "The answers were red" in table.type("last round")


def test_with_real_tiles_the_table_is_told_what_to_move():
    table = real_tiles(3)
    assert "Tom, draw five tiles." in table.type("add Tom")
    assert "Put Cy's hand back in the tin." in table.type("Cy is leaving")
    assert table.type("Ben is sitting out", "Ben spells red").startswith("Ben isn't playing")


def test_a_team_takes_plural_verbs():
    table = holding("B", "C")
    assert table.type("Tom plays with Ann", "take K").startswith("Ann and Tom take K.")


def test_a_change_after_the_end_does_not_announce_the_win_again():
    table = holding("RED", "C", goal=3)
    table.type("spell red", "yes", "add Tom")
    assert table.count("game_over") == 1
    table.type("yes")
    assert [len(hand) for hand in table.last("tiles")["hands"].values()] == [5, 5, 5]


@pytest.mark.parametrize(
    ("line", "stack"),
    [
        ("Ben's stack is 7", 7),
        ("give Ben 2 points", 6),
        ("give Ben two tiles", 6),
        ("take 1 off Ben's stack", 3),
        ("take 9 points off Ben", 0),
    ],
)
def test_a_stack_is_mended_after_a_yes_and_can_be_put_back(line, stack):
    table = holding("B", "C", stacks=(0, 4))
    table.type(line, "yes")
    table.resume()
    assert table.last("tiles")["stacks"]["Ben"] == stack
    table.type("undo")
    assert table.last("tiles")["stacks"]["Ben"] == 4


def test_the_line_can_be_moved_which_may_end_a_game_or_reopen_it():
    table = holding("B", "C", stacks=(0, 8)).follow("""
        Ann:  play to 10
        host: It takes 10 to win now. ...
        Ann:  play to 7
        host: A stack has 7 tiles already, so that ends the game. Is that what you want?
        Ann:  yes
        host: ...
        host: Ben wins with 8 tiles! ...
        Ann:  play to 15
    """)
    assert not table.host.saved.finished
    table.type("undo", "yes")
    assert (table.host.view().goal, table.last("tiles")["stacks"]) == (7, {"Ann": 0, "Ben": 0})


@pytest.mark.parametrize("before", [(), ("use our cards",), ("I'm going for king",)])
def test_every_button_of_the_menu_does_something(before):
    def leaves(buttons):
        return [leaf for button in buttons for leaf in leaves(button.menu) or [button]]

    def table():
        fresh = dealt(3)
        fresh.type(*before)
        return fresh

    more = {"for ": "queen", "is ": "3", "play to ": "9", "to ": "Jo", "add ": "Tom"}
    for button in leaves(table().host.view().menu):
        tried, says = table(), button.says
        saved = tried.stored()
        said = tried.type(says + next((more[end] for end in more if says.endswith(end)), ""))
        assert tried.stored() != saved or "can't join" in said, (says, said)
