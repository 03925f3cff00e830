"""What holds for any run of moves, legal or not, at a table that keeps changing."""

import copy
import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.qwordie.positions import NAMES
from voicehost.dialogue.options import Options, Table
from voicehost.errors import IllegalMove
from voicehost.games.qwordie import saves
from voicehost.games.qwordie.dialogue.state import QwordieState
from voicehost.games.qwordie.rules import moves, verdicts
from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.computer import computer_move
from voicehost.games.qwordie.rules.dealing import choose_cards, new_game, open_card, reseat
from voicehost.games.qwordie.rules.state import Target
from voicehost.games.qwordie.rules.tiles import TIN
from voicehost.games.qwordie.rules.undo import checkpoint, undo
from voicehost.players import Roster
from voicehost.saved import SavedGame

# So that random declarations are often right.
ANY_TWO_LETTERS = QwordieCard("?", tuple(a + b for a in "ABCDEFGHI" for b in "AEILNORSTU"))
# Small enough to run dry, and rich in special tiles.
SMALL_TIN = "AABCDEEEFGHIILMNNOOPRRSSTTUAEIOULNRST?????*******"


def pick(tiles, number):
    return (tiles + "Z")[number % (len(tiles) + 1)]


def someone(game, number):
    return number % len(game.roster.players)


def steal(game, number):
    victim = someone(game, number)
    return moves.steal(game, pick(game.board.hands[victim], number), victim)[0]


def declare(game, number):
    word = game.hand[: number % 5] + pick(game.hand, number)
    return verdicts.declare(game, game.board.turn, word, ruling=number % 2 == 0)[0]


def changing(**changes):
    return lambda game, number: reseat(game, game.roster.changed(someone(game, number), **changes))


MOVES = {
    "take": lambda game, number: moves.take(game, pick(game.board.table, number))[0],
    "draw": lambda game, _: moves.draw(game)[0],
    "draw and pass": lambda game, _: moves.pass_turn(moves.draw(game)[0])[0],
    "steal": steal,
    "pass": lambda game, _: moves.pass_turn(game)[0],
    "declare": declare,
    "allow": lambda game, _: verdicts.allow(game)[0],
    "skip": lambda game, _: verdicts.skip(game)[0],
    "target": lambda game, number: moves.aim(game, someone(game, number), Target("king")),
    "cards": lambda game, number: choose_cards(game, own=number % 3 == 0),
    "goal": lambda game, number: verdicts.move_the_line(game, number % 20),
}
CHANGES = {
    "join": lambda game, _: reseat(game, game.roster.joined(f"P{len(game.roster.players)}")),
    "leave": changing(presence="left"),
    "sit out": changing(presence="out"),
    "come back": changing(presence="playing", computer=False),
    "hand over": changing(computer=True),
    "rename": lambda game, number: changing(name=f"N{someone(game, number)}")(game, number),
    "swap": lambda game, number: reseat(game, game.roster.swapped(0, someone(game, number))),
}


def make(game, move, number):
    if move == "undo":
        game = undo(game)
    elif move in MOVES and game.player.computer and not game.over:
        game = computer_move(game)[0]
    else:
        game = (MOVES | CHANGES)[move](checkpoint(game, "take"), number)
    return game if game.over or game.card_open else open_card(game, ANY_TWO_LETTERS)


@st.composite
def plays(draw):
    tin = draw(st.sampled_from([TIN, SMALL_TIN]))
    roster = Roster.of(NAMES[: draw(st.integers(2, 6))])
    game = new_game(roster, first=0, goal=11, virtual=True, seed=draw(st.integers(0, 999)), tin=tin)
    game = replace(game, second_tries=draw(st.booleans()))
    move = st.tuples(
        st.sampled_from([*MOVES, *MOVES, *CHANGES, "undo", "undo"]), st.integers(0, 59)
    )
    return tin, open_card(game, ANY_TWO_LETTERS), draw(st.lists(move, min_size=30, max_size=80))


def steps(play):
    _, game, made = play
    for move, number in made:
        with suppress(IllegalMove):
            before, game = game, make(game, move, number)
            yield before, move, game


@settings(max_examples=50)
@given(plays())
def test_tiles_are_conserved_and_only_those_who_play_can_move_or_win(play):
    for before, move, game in steps(play):
        board = game.board
        heaps = (board.tin, board.table, *board.hands, board.stacked, "*" * board.steals_used)
        assert Counter("".join(heaps)) == Counter(play[0])
        assert sum(board.stacks) == len(board.stacked)
        assert min(board.stacks) >= 0
        assert game.player.plays
        assert game.over or all(board.stacks[each.id] < board.goal for each in game.roster.playing)
        assert not any(
            board.hands[each.id] for each in game.roster.players if each.presence == "left"
        )
        if game.over and not before.over and move != "undo":
            assert all(game.roster[who].plays for who in board.winners)


@settings(max_examples=50)
@given(plays())
def test_nothing_comes_to_or_from_a_player_who_is_away(play):
    for before, move, game in steps(play):
        away = [each.id for each in before.roster.players if not each.plays]
        for who in away if move in MOVES else ():
            assert game.board.hands[who] == before.board.hands[who]
            # Allowing a word takes back a share, even from somebody who has since gone.
            assert move == "allow" or game.board.stacks[who] == before.board.stacks[who]


@settings(max_examples=50)
@given(plays())
def test_a_change_of_the_table_keeps_every_stack_and_can_be_undone(play):
    for before, move, game in steps(play):
        if move in CHANGES:
            assert game.board.stacks[: len(before.board.stacks)] == before.board.stacks
            back = undo(game).board
            assert sorted(back.tin) == sorted(before.board.tin)
            assert replace(back, tin="") == replace(before.board, tin="")


@settings(max_examples=25)
@given(plays())
def test_an_illegal_move_changes_nothing(play):
    """A game that also meets every refused move stays equal to one that never does."""
    _, game, made = play
    spared = copy.deepcopy(game)
    for move in made:
        try:
            game = make(game, *move)
        except IllegalMove as refusal:
            assert str(refusal).endswith(".")
        else:
            spared = make(spared, *move)
        assert game == spared


@settings(max_examples=25)
@given(plays())
def test_any_game_survives_being_saved_as_json(play):
    table, deck = (
        Table(play[1].roster, 0, 1, Options("qwordie")),
        saves.saved_deck([ANY_TWO_LETTERS]),
    )
    for _, _, game in list(steps(play))[::5]:
        state = QwordieState(table, game)
        stored = json.loads(json.dumps(saves.saved_state(state)))
        assert saves.restored(SavedGame(0, "qwordie", False, deck, stored))[0] == state
