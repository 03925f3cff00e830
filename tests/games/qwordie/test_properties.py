"""What holds for any run of moves, legal or not."""

import copy
import json
from collections import Counter
from contextlib import suppress

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from tests.games.qwordie.positions import NAMES
from voicehost.errors import IllegalMove
from voicehost.games.qwordie.rules import turns, verdicts
from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.deal import draw_card, new_game
from voicehost.games.qwordie.rules.state import Game, Seat
from voicehost.games.qwordie.rules.tiles import TIN
from voicehost.games.qwordie.rules.undo import checkpoint, undo

# So that random declarations are often right.
ANY_TWO_LETTERS = QwordieCard("?", tuple(a + b for a in "ABCDEFGHI" for b in "AEILNORSTU"))
# Small enough to run dry, and rich in special tiles.
SMALL_TIN = "AABCDEEEFGHIILMNNOOPRRSSTTUAEIOULNRST?????*******"


def pick(tiles, number):
    return (tiles + "Z")[number % (len(tiles) + 1)]


def steal(game, number):
    victim = number % len(game.seats)
    return turns.steal(game, pick(game.board.hands[victim], number), victim)[0]


MOVES = {
    "take": lambda game, number: turns.take(game, pick(game.board.table, number))[0],
    "draw": lambda game, _: turns.draw(game)[0],
    "draw and pass": lambda game, _: turns.pass_turn(turns.draw(game)[0])[0],
    "steal": steal,
    "pass": lambda game, _: turns.pass_turn(game)[0],
    "declare": lambda game, number: verdicts.declare(
        game, game.board.turn, game.hand[: number % 5] + pick(game.hand, number)
    )[0],
    "allow": lambda game, _: verdicts.allow(game)[0],
    "skip": lambda game, _: verdicts.skip(game)[0],
}


def make(game, move, number):
    game = undo(game) if move == "undo" else MOVES[move](checkpoint(game, "take"), number)
    return game if game.over or game.card else draw_card(game, ANY_TWO_LETTERS)


@st.composite
def plays(draw):
    tin = draw(st.sampled_from([TIN, SMALL_TIN]))
    seats = list(map(Seat, NAMES[: draw(st.integers(2, 6))]))
    game = new_game(seats, first=0, goal=11, virtual=True, seed=draw(st.integers(0, 999)), tin=tin)
    move = st.tuples(st.sampled_from([*MOVES, "undo"]), st.integers(0, 59))
    return tin, draw_card(game, ANY_TWO_LETTERS), draw(st.lists(move, min_size=20, max_size=80))


@given(plays())
def test_tiles_are_conserved(play):
    tin, game, moves = play
    for move in moves:
        with suppress(IllegalMove):
            game = make(game, *move)
        board = game.board
        heaps = (board.tin, board.table, *board.hands, board.stacked, "*" * board.steals_used)
        assert Counter("".join(heaps)) == Counter(tin)
        assert sum(board.stacks) == len(board.stacked)
        assert min(board.stacks) >= 0
        assert game.over or max(board.stacks) < game.goal


@given(plays())
def test_an_illegal_move_changes_nothing(play):
    """A game that also meets every refused move stays equal to one that never does."""
    _, game, moves = play
    spared = copy.deepcopy(game)
    for move in moves:
        try:
            game = make(game, *move)
        except IllegalMove as refusal:
            assert str(refusal).endswith(".")
        else:
            spared = make(spared, *move)
        assert game == spared


@given(plays())
def test_any_game_survives_being_saved_as_json(play):
    _, game, moves = play
    for move in moves:
        with suppress(IllegalMove):
            game = make(game, *move)
    assert msgspec.convert(json.loads(json.dumps(msgspec.to_builtins(game))), Game) == game
