import random
from dataclasses import replace
from itertools import cycle

import pytest

from tests.games.qwordie.positions import COMPASS, NAMES, RAINBOW, SEASONS, position
from voicehost.games.qwordie.rules.card import QwordieCard, answer_spelled
from voicehost.games.qwordie.rules.computer import computer_move
from voicehost.games.qwordie.rules.dealing import new_game, open_card
from voicehost.games.qwordie.rules.memory import recall
from voicehost.games.qwordie.rules.state import Closed, Passed, TileGain
from voicehost.players import Roster


def remembering(words, *hands, **settings):
    game = position(*hands, bots={"Ann": "hard"}, **settings)
    return replace(game, memories={0: words})


def whole_turn(game):
    happenings = []
    while game.board.turn == 0:
        game, happened = computer_move(game)
        happenings.append(happened)
    return happenings


def finished_game(strengths, seed):
    roster = Roster.of((), NAMES[: len(strengths)])
    game = new_game(roster, first=seed % len(strengths), goal=19, virtual=True, seed=seed)
    game = game.changed(strengths=tuple(strengths))
    cards = cycle([RAINBOW, SEASONS, COMPASS])
    while not game.over:
        assert game.turns_played < 1000
        game, _ = computer_move(game if game.card else open_card(game, next(cards)))
    return game


def test_it_takes_the_tile_that_it_needs_and_declares():
    took, closed = whole_turn(remembering(("VIOLET", "RED"), "DR", "X"))
    assert took == TileGain(0, "E", "take")
    assert closed.declaration.word == "RED"


def test_it_tries_the_tin_when_the_table_is_no_help():
    assert whole_turn(remembering(("RED",), "ER", "X")) == [
        TileGain(0, "X", "draw", "Y"),
        Passed(0),
    ]


def test_it_steals_to_finish_a_word():
    *_, stole, closed = whole_turn(remembering(("RED",), "R*", "D"))
    assert stole == TileGain(0, "D", "steal", victim=1)
    assert closed.declaration.correct


def test_it_goes_by_its_memory_and_not_by_the_card():
    *_, last = whole_turn(remembering(("VIOLET",), "RED", "X"))
    assert last == Passed(0)
    [closed] = whole_turn(remembering(("YELOW",), "YELOW", "X"))
    assert isinstance(closed, Closed)
    assert not closed.declaration.correct


def test_memories_are_partial_and_fallible_and_the_easy_player_more_so():
    def tally(strength):
        memories = [recall(RAINBOW, strength, random.Random(seed)) for seed in range(200)]
        words = [word for memory in memories for word in memory]
        return len(words) / 200, sum(not answer_spelled(word, RAINBOW) for word in words) / len(
            words
        )

    (easy_size, easy_slips), (hard_size, hard_slips) = tally("easy"), tally("hard")
    assert 1 <= easy_size < hard_size < len(RAINBOW.answers)
    assert 0 < hard_slips < easy_slips < 0.2


def test_a_computer_knows_one_real_answer_of_a_childs_card():
    card = QwordieCard("Spell a pet.", ("cat", "dog", "fish"), "kids", lenient=("newt",))
    memories = {recall(card, "hard", random.Random(seed)) for seed in range(50)}
    assert memories == {("CAT",), ("DOG",)}


@pytest.mark.parametrize("count", range(2, 7))
def test_games_end_at_every_table_size(count):
    for seed in range(4):
        board = finished_game((["easy", "hard"] * 3)[:count], seed).board
        assert all(board.stacks[seat] == max(board.stacks) for seat in board.winners)


def test_the_hard_player_usually_beats_the_easy_one():
    wins = sum(finished_game(["easy", "hard"], seed).board.winners == (1,) for seed in range(40))
    assert wins > 25
