"""Turns with virtual tiles, as the table hears them."""

import pytest

from tests.games.qwordie.dialogue.tables import dealt, holding
from tests.games.qwordie.positions import COMPASS, RAINBOW, SEASONS
from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.tiles import TIN
from voicehost.preferences import Preferences


def test_the_deal_names_the_card_the_table_and_the_starters_tiles():
    table = dealt().follow("""
        host: Hello! Let's play Qwordie.
        host: The first stack to reach 11 wins.
        host: First card. Spell a colour of the rainbow.
        host: On the table: A, C, D twice, E twice, F, G, K, L, N, P, R, S, U.
        host: Ann, it's your turn. You have E, L, M, O, a blank. Say take ..., or say tin.
    """)
    assert table.last("card")["text"] == RAINBOW.question
    assert table.last("tiles") == {
        "event": "tiles",
        "table": "ACDDEEFGKLNPRSU",
        "hands": {"Ann": "ELMO?", "Ben": "GIPU*"},
        "stacks": {"Ann": 0, "Ben": 0},
        "tin": len(TIN) - 25,
    }
    assert (table.last("listen")["expects"], table.last("listen")["player"]) == ("turn", "Ann")


def test_a_seed_deals_the_same_tiles_whatever_the_deck():
    tables = dealt(cards=[RAINBOW]), dealt(cards=[COMPASS, SEASONS], shuffle=True)
    for table in tables:
        table.type("tin and pass", "tin")
    assert tables[0].last("tiles") == tables[1].last("tiles")


@pytest.mark.parametrize(
    ("options", "goal"),
    [({}, 11), ({"length": "longer"}, 15), ({"length": "epic"}, 19), ({"win_at": 7}, 7)],
)
def test_the_flags_set_the_line(options, goal):
    assert dealt(**options).host.view().goal == goal


def test_the_level_picks_the_cards():
    cards = [QwordieCard(f"Spell {level}.", (level,), level) for level in ("easy", "hard")]
    assert dealt(cards=cards, level="hard").last("card")["text"] == "Spell hard."


def test_turns_are_brisk_and_name_every_tile_that_moves():
    table = holding("B", "C", tin="X?Z*QJ").follow("""
        Ann:  pass
        host: You must take a tile before you pass. Ann, say take and a letter ..., or say tin.
        Ann:  take K
        host: Ann takes K. Spell or pass?
        Ann:  tin
        host: Ann has already taken a tile this turn. Spell or pass?
        Ann:  pass
        host: A tip: you can take and pass in one breath, as in: tin and pass.
        host: Ben, it's your turn. You have C. Say take ...
        Ben:  tin and pass
        host: Ben draws X, and the table gets a blank. Ann's go.
        Ann:  take blank and pass
        host: Ann takes a blank. Ben to play.
        Ben:  take Q
        host: There is no Q on the table. Ben to play.
        Ben:  tin
        host: Ben draws Z, and the table gets a steal. Spell or pass?
        Ben:  pass
        host: Your move, Ann.
        Ann:  take steal
        host: Ann takes a steal. Will you steal, spell or pass?
        Ann:  steal Z from Ben
        host: Ann steals Z from Ben. Will you spell or pass?
    """)
    assert table.last("tiles")["hands"] == {"Ann": "BKZ?", "Ben": "CX"}


@pytest.mark.parametrize("seats", range(2, 7))
def test_no_player_is_called_the_same_way_twice_running(seats):
    table = dealt(seats)
    calls = [table.type("tin and pass").rsplit(". ", 1)[-1] for _ in range(seats * 5)]
    assert all(call != later for call, later in zip(calls, calls[seats:], strict=False))


def test_brief_mode_says_only_what_moved_and_who_is_next():
    holding("BLUE", "C", preferences=Preferences(brief=True)).follow("""
        Ann:  tin and pass
        host: Ann draws X; table, Y.
        host: Ben, it's your turn. You have C. Go ahead.
        Ben:  take K and pass
        host: Ben takes K. Ann?
        Ann:  spell blue
        host: B, L, U, E. Bravo, Lima, Uniform, Echo. Yes?
    """)


def test_a_steal_can_be_put_together_piece_by_piece():
    holding("***", "DR", "CR").follow("""
        Ann:  steal
        host: Steal from Ben or Cy?
        Ann:  Ben
        host: Ben has D, R. Which one?
        Ann:  Z
        host: Ben has no Z. Ben has D, R. Which one?
        Ann:  cancel
        host: All right. Ann, say take ...
        Ann:  steal R
        host: Steal from Ben or Cy?
        Ann:  from Cy
        host: Ann steals R from Cy. ...
        Ann:  steal D
        host: Ann steals D from Ben. ...
        Ann:  steal Q
        host: There is no Q in anyone else's hand. ...
    """)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("my tiles", "Ann has D, E twice, R, a blank."),
        ("Ben's tiles", "Ben has C, 2 steals."),
        ("everyone's tiles", "Ann has D, E twice, R, a blank. Ben has C, 2 steals."),
        ("table", "On the table: A, G twice, T 3 times."),
        ("is there a G", "Yes, the table has G twice."),
        ("is there a B", "No, the table has no B."),
        ("who has a C", "Ben has C."),
        ("can I make reed", "Yes, Ann's tiles make reed."),
        ("can I make greed", "Yes, Ann's tiles make greed, with a blank for G."),
        (
            "can I make green",
            "Not yet. For green, Ann needs G and N, and has a blank to cover some. "
            "The table has G. There's no N in sight.",
        ),
        ("what vowels are there", "The table has A."),
        ("what consonants are there", "The table has G twice, T 3 times."),
        ("what vowels do I have", "Ann has E twice."),
        ("what vowels does Ben have", "Ben has no vowels."),
        ("do I have an E", "Yes, Ann has E twice."),
        ("where's the C", "Not on the table. Ben has C."),
        ("how many tiles do I have", "Ann's hand holds 5 tiles."),
        ("how many are on the table", "The table holds 6 tiles."),
        ("what did I take", "Ann hasn't taken a tile yet."),
        ("what do I need", "Ann has no target."),
        ("how many do I need to win", "It takes 11 to win, so Ann needs 8 more."),
        ("what does the blank do", "A blank stands for any letter."),
        ("how many tiles in the tin", "The tin holds 5 tiles."),
        ("stacks", "Stacks: Ben 5, Ann 3. It takes 11 to win."),
        ("scores", "Stacks: Ben 5, Ann 3. It takes 11 to win."),
        ("my score", "Ann has stacked 3 tiles, and needs 8 more."),
        ("what's the card", "Spell a colour of the rainbow."),
        ("whose turn", "It's Ann's turn, and then Ben's."),
        ("what happened last round", "We're still on the first card."),
        ("answers", "The answers stay hidden until a word is judged or the card is skipped."),
    ],
)
@pytest.mark.parametrize("before", [(), ("spell red",), ("skip card",), ("pause",)])
def test_questions_are_answered_at_any_prompt_and_change_nothing(before, question, answer):
    table = holding("REED?", "C**", table="TGTAGT", stacks=(3, 5))
    table.type(*before)
    saved, listen = table.stored(), table.last("listen")
    assert table.type(question).startswith(answer)
    assert table.type(f"host, {question}").startswith(answer)
    assert (table.stored(), table.last("listen")) == (saved, listen)


def test_skipping_is_confirmed_reads_the_answers_and_keeps_the_turn():
    table = holding("B", "C").follow("""
        Ann:  skip card
        host: Skip this card, and hear its answers?
        Ann:  no
        host: All right. ...
        Ann:  skip card
        Ann:  yes
        host: Card skipped. The answers were red, orange, yellow, green, blue, indigo and violet.
        host: Here's another. Spell a season. Ann starts. Say go on for the tiles.
        Ann:  go on
        host: On the table: A, E, K, T.
        host: Ann, it's your turn. You have B. ...
    """)
    assert table.count("verdict") == 0


def test_a_deck_that_runs_out_starts_again():
    table = dealt(cards=[RAINBOW, SEASONS])
    table.type("skip card", "yes", "skip card", "yes")
    assert table.last("card")["text"] == RAINBOW.question
    assert table.host.saved.played == (RAINBOW.question, SEASONS.question)


def test_undo_names_what_goes_back_and_a_tin_draw_needs_the_tables_yes():
    table = holding("B", "C")
    start = table.last("tiles")
    table.follow("""
        Ann:  undo
        host: There is nothing to undo. ...
        Ann:  take K and pass
        Ben:  tin
        Ben:  undo
        host: That puts tiles back in the tin, and I'll shake it. Does everyone agree?
        Ann:  yes
        host: Undone: Ben's draw.
        host: Ben gives up X.
        host: The table gives up Y.
        host: I've shaken the tin. Ben, say take ...
        Ann:  undo
        host: Undone: Ann's take.
        host: Ann gives up K.
        host: The table gets K back.
    """)
    assert table.last("tiles") == start
    assert table.last("listen")["player"] == "Ann"


def test_when_the_tiles_run_out_a_round_of_passes_ends_the_game():
    table = holding("B", "C", table="A", tin="X", stacks=(2, 4)).follow("""
        Ann:  tin and pass
        host: Ann draws X.
        host: The tin is empty now.
        host: Ben, it's your turn. You have C. Say take and a letter from the table.
        Ben:  take A and pass
        host: Ben takes A.
        host: That was the last tile. If everyone passes now, the tallest stack wins.
        host: Ben passes. Ann, spell or pass?
        Ann:  pass
        host: Ann passes.
        host: The tiles have run out, so the tallest stack takes it.
        host: Ben wins with 4 tiles! Everyone, bow to the mighty Ben! Would you like another game?
    """)
    assert table.last("game_over")["winners"] == ["Ben"]


def test_a_computer_plays_its_turn_aloud_and_undo_goes_back_past_it():
    table = dealt(1, bots=1)
    start = table.last("tiles")
    table.follow("""
        Ann:  take K and pass
        host: Ann takes K.
        host: Pixel ...
    """)
    assert table.last("listen")["player"] == "Ann"
    table.type("undo")
    if table.last("listen")["expects"] == "yes-no":
        table.type("yes")
    assert table.last("tiles") == start


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_computers_beat_a_player_who_never_spells(level):
    table = dealt(1, bots=2, bot_level=level)
    for _ in range(60):
        if not table.count("game_over"):
            table.type("tin and pass")
    assert table.last("game_over")["winners"] in (["Pixel"], ["Turbo"])


@pytest.mark.parametrize(
    "lines",
    [
        (),
        ("take K",),
        ("steal",),
        ("steal from Ben",),
        ("spell",),
        ("spell red",),
        ("spell red", "no"),
        ("skip card",),
        ("tin", "undo"),
    ],
)
def test_resume_recaps_and_returns_to_the_same_prompt(lines):
    table = holding("RED*", "C", "D")
    table.type(*lines)
    saved, listen, view = table.stored(), table.last("listen"), table.host.view()
    table.events.clear()
    recap = table.resume()
    assert [event.name for event in table.events if event.name != "say"] == [
        "card",
        "tiles",
        "listen",
    ]
    assert RAINBOW.question in recap
    assert "Ann, it's your turn" in recap
    assert (table.stored(), table.last("listen"), table.host.view()) == (saved, listen, view)


def test_every_button_at_every_prompt_is_understood():
    def explore(lines, depth):
        table = holding("RED*", "C?", "D", table="A?*")
        table.type(*lines)
        buttons = table.host.view().buttons
        assert buttons
        for button in buttons:
            says = button.says + "red" * button.says.endswith(" ")
            assert table.host.read(says).readings, (lines, says)
            if depth:
                explore((*lines, says), depth - 1)

    explore((), 2)


@pytest.mark.parametrize("objection", ["that's wrong", "no, I said D"])
def test_objecting_to_a_move_is_told_the_way_out_and_moves_nothing(objection):
    table = dealt()
    table.type("take G")
    tiles = table.last("tiles")
    table.follow(f"""
        Ann:  {objection}
        host: If I misheard a move, say undo. ...
    """)
    assert table.last("tiles") == tiles
