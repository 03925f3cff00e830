"""Playing without seeing the tiles: targets, short speeches, and the pause after a new card."""

from dataclasses import replace

import pytest

from tests.games.qwordie.dialogue.tables import dealt, holding
from tests.games.qwordie.positions import RAINBOW
from voicehost.events import Say
from voicehost.games import load_deck
from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.preferences import Preferences


def test_a_target_is_followed_from_turn_to_turn():
    holding("G", "I", table="KNT", tin="XYIZQJ").follow("""
        Ann:  I'm going for king
        host: Ann, for king you need I, K and N. The table has K and N. Ben has I. ...
        Ann:  take K
        host: Ann takes K.
        host: Ann, for king you need I and N. Spell or pass?
        Ann:  pass
        Ben:  take N and pass
        host: Ben takes N.
        host: Ann, for king you need I and N. Ben has I and N. ...
        Ann:  tin
        host: Ann draws X, and the table gets Y. ...
        Ann:  forget my target
        host: Ann has no target now. ...
        Ann:  undo
        host: Undone: Ann's target. ...
        Ann:  what do I need
        host: Ann, for king you need I and N. ...
    """)


@pytest.mark.parametrize(
    ("hand", "table", "told"),
    [
        ("KIN?", "T", "Ann, you can spell king."),
        ("KIN", "T", "Ann, for king you need G. It isn't in sight."),
        ("KI?", "G", "need G or N, with your blank. The table has G. There's no N in sight."),
        ("K?", "?", "need any 2 of G, I and N, with your blank. The table has a blank."),
    ],
)
def test_a_target_counts_blanks_and_says_where_each_letter_is(hand, table, told):
    assert told in holding(hand, "B", table=table).type("I'm going for king")


def test_a_target_is_saved_and_lasts_only_for_its_card():
    table = holding("RED", "C")
    table.type("Ben is going for blue")
    table.resume()
    assert table.host.view().seats[1].note == "going for blue"
    table.type("spell red", "yes", "undo")
    assert table.type("what does Ben need").startswith("Ben has no target.")


def test_a_single_letter_is_no_target():
    assert "must be a word" in holding("B", "C").type("I'm going for K")


def test_going_for_tin_is_a_target_and_never_a_draw():
    table = holding("B", "C")
    assert table.type("I'm going for tin").startswith("Ann, for tin you need")
    assert "for the tin you need" not in table.type("I'm going for the tin")


def test_what_did_i_take_is_about_the_last_person_to_get_a_tile():
    table = holding("B*", "C")
    assert table.type("tin and pass", "what did I take").startswith("Ann drew X from the tin, and")
    assert table.type("what's new on the table").startswith("New on the table: Y.")
    assert table.type("take K", "what did I take").startswith("Ben took K from the table.")
    table.type("pass", "steal K from Ben")
    assert table.type("what did Ann take").startswith("Ann stole K from Ben.")


@pytest.mark.parametrize("going_on", ["go on", "ready", "yes", "carry on", None])
def test_a_new_card_is_followed_by_a_pause_and_then_the_tiles(going_on):
    table = holding("RED", "C")
    assert table.type("spell red", "yes").endswith("Ben starts. Say go on for the tiles.")
    assert table.resume().endswith("Spell a season. Ben starts. Say go on for the tiles.")
    assert table.type("what's the card").startswith("Spell a season. Ben starts.")
    said = table.type(going_on) if going_on else table.silence()
    assert said.startswith("On the table: A, E, K, T. Ben, it's your turn. You have C.")


def test_not_yet_makes_the_pause_longer():
    table = holding("RED", "C")
    table.type("spell red", "yes")
    patience = table.host.patience
    assert table.type("not yet").startswith("Take your time.")
    assert table.host.patience > patience


def test_a_move_in_the_pause_is_simply_made():
    table = holding("RED", "C")
    table.type("spell red", "yes")
    assert (table.last("listen")["expects"], table.last("listen")["player"]) == ("turn", "Ben")
    assert table.type("take K").startswith("Ben takes K.")


@pytest.mark.parametrize("then", ["go on", "tin", "my tiles", "add Tom"])
def test_the_computers_wait_to_be_heard_and_none_of_their_moves_is_lost(then):
    table = holding("RED", "B", bots={"Ben": "hard"})
    assert table.type("spell red", "yes").endswith("Spell a season. Say go on when you're ready.")
    assert len(table.last("tiles")["hands"]["Ben"]) == 2
    said = table.type(then)
    assert "Ben takes" in said or "Ben draws" in said


def test_aloud_nobody_plays_for_a_card_that_a_computer_has_won_since():
    table = holding("RED", "????????", bots={"Ben": "hard"}, goal=19)
    table.type("spell red", "yes")
    tiles = table.last("tiles")
    assert table.speak("take k 1").startswith("Ben spells")
    assert table.last("tiles") == tiles


@pytest.mark.parametrize("seed", range(3))
def test_a_solo_game_has_no_long_speech(seed):
    table = dealt(1, cards=load_deck("qwordie", None), bots=2, shuffle=True, seed=seed)
    while not table.count("game_over"):
        assert len(" ".join(table.unread).split()) <= 125
        offered = [button.says for button in table.host.view().buttons]
        table.type("go on" if "go on" in offered else "tin and pass")


def test_lenient_answers_count_but_are_never_read_out():
    card = QwordieCard("Spell a Beatle.", ("John", "Paul", "George", "Ringo"), lenient=("James",))
    table = holding("JAMES", "C", card=card)
    assert "The answers were John, Paul, George and Ringo." in table.type("spell james", "yes")
    assert table.last("verdict")["correct"]
    assert "James" not in table.type("answers")


def test_after_a_wrong_word_a_long_list_is_cut_short_and_the_rest_offered():
    card = replace(RAINBOW, answers=(*RAINBOW.answers, "purple", "mauve"))
    said = holding("PINK", "C", card=card).type("spell pink", "yes")
    assert "green, blue and 4 more. Say answers to hear them all." in said


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (("take K",), "Ann takes K."),
        (("spell pink", "yes"), "Sorry, that's not on the card."),
        (("spell pink", "yes"), "Ann loses P, I, N and K. That's 4 for Ben."),
    ],
)
def test_a_move_a_verdict_or_a_penalty_that_is_cut_off_is_still_told(lines, told):
    table = holding("PINK", "C")
    table.type(*lines[:-1])
    events = table.host.hear(table.host.read(lines[-1]))
    table.host.cut_off([event for event in events if isinstance(event, Say)])
    said = table.type("scores")
    assert told in said
    assert "The answers were" not in said


def test_no_over_a_take_offers_to_take_it_back():
    table = holding("B", "C")
    table.type("take K")
    table.take(table.host.hear(replace(table.heard("no 1"), over="speech")))
    assert table.unread[-1].endswith("Shall I take that move back?")
    table.type("yes")
    assert table.last("tiles")["hands"]["Ann"] == "B"


@pytest.mark.parametrize("brief", [False, True])
def test_a_comeback_and_a_streak_are_noticed_unless_the_host_is_brief(brief):
    table = holding("ORANGEFALL", "C", stacks=(0, 5), preferences=Preferences(brief=brief))
    assert ("What a comeback, Ann!" in table.type("spell orange", "yes")) != brief
    said = table.type("take K and pass", "spell fall", "yes")
    assert ("That's 2 in a row for Ann!" in said) != brief


@pytest.mark.parametrize("brief", [False, True])
def test_the_computers_speak_rarely_and_each_in_its_own_way(brief):
    quips, turns = {"Pixel": set(), "Turbo": set()}, 0
    for seed in range(4):
        table = dealt(1, bots=2, seed=seed, length="epic", preferences=Preferences(brief=brief))
        while not table.count("game_over"):
            table.type("tin and pass")
            turns += 1
        for event in table.events:
            if isinstance(event, Say) and " says: " in event.text:
                quips[event.line[0]].add(event.line[2])
    assert [bool(lines) for lines in quips.values()] == [not brief] * 2
    assert quips["Pixel"].isdisjoint(quips["Turbo"])
    assert sum(map(len, quips.values())) < turns / 5


def test_an_obscenity_is_not_spelled_out_in_code_or_in_tiles():
    table = holding("SHIT", "C")
    assert "Sierra" not in table.type("spell shit")
    assert "Ann loses H, I, S and T." in table.type("yes")
