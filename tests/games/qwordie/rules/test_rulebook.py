"""The rulebook's examples, and our rulings."""

from dataclasses import replace

import pytest

from tests.games.qwordie.positions import NAMES, SEASONS, physical, position
from voicehost.errors import IllegalMove
from voicehost.games.qwordie.rules.dealing import new_game, open_card
from voicehost.games.qwordie.rules.moves import draw, pass_turn, steal, take
from voicehost.games.qwordie.rules.undo import checkpoint, last_step, undo
from voicehost.games.qwordie.rules.verdicts import allow, declare, recount, run_out, skip
from voicehost.players import Roster

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def deal(count, seed):
    return new_game(Roster.of(NAMES[:count]), first=0, goal=11, virtual=True, seed=seed)


def test_the_deal_is_fifteen_letters_and_five_tiles_each_of_any_kind():
    boards = [deal(2 + seed % 5, seed).board for seed in range(50)]
    assert all(len(board.table) == 15 and board.table.isalpha() for board in boards)
    assert all(len(hand) == 5 for board in boards for hand in board.hands)
    assert {"?", "*"} <= {tile for board in boards for tile in "".join(board.hands)}


def test_the_seed_settles_the_deal():
    assert deal(3, 7) == deal(3, 7)
    assert deal(3, 7).board.tin != deal(3, 8).board.tin


@pytest.mark.parametrize("count", [1, 7])
def test_two_to_six_may_play(count):
    with pytest.raises(IllegalMove, match="2 to 6"):
        new_game(Roster.of("ABCDEFG"[:count]), first=0, goal=11, virtual=True, seed=0)


def test_a_turn_has_one_take():
    game, _ = take(position("B", "C"), "K")
    assert (game.hand, game.board.table) == ("BK", "AET")
    for second in (lambda: take(game, "A"), lambda: draw(game)):
        with pytest.raises(IllegalMove, match="already taken"):
            second()


def test_the_first_from_the_tin_is_kept_and_the_second_can_be_taken_from_the_table():
    game, _ = draw(position("B", "C", tin="X?Z"))
    assert (game.hand, game.board.table, game.board.tin) == ("BX", "AEKT?", "Z")
    game, _ = take(pass_turn(game)[0], "?")
    assert game.hand == "C?"


def test_the_last_tile_in_the_tin_goes_to_the_player():
    game, _ = draw(position("B", "C", tin="X"))
    assert (game.hand, game.board.table) == ("BX", "AEKT")
    with pytest.raises(IllegalMove, match="tin is empty"):
        draw(pass_turn(game)[0])


@pytest.mark.parametrize(("table", "tin"), [("A", ""), ("", "A")])
def test_pass_is_refused_while_there_is_something_to_take(table, tin):
    with pytest.raises(IllegalMove, match="take a tile"):
        pass_turn(position("B", "C", table=table, tin=tin))


def test_steals_work_before_and_after_the_take_and_leave_the_game():
    game, _ = steal(position("**", "B?"), "B", 1)
    game, _ = steal(take(game, "A")[0], "?", 1)
    assert game.board.hands == ("AB?", "")
    assert (game.board.steals_used, game.board.table) == (2, "EKT")


def test_a_steal_from_the_tin_can_be_used_at_once():
    game, _ = draw(position("", "B", tin="*A"))
    assert steal(game, "B", 1)[0].board.hands == ("B", "")


@pytest.mark.parametrize(
    ("hand", "tile", "victim", "why"),
    [("A", "B", 1, "no steal"), ("*", "C", 1, "Ben has no C"), ("A*", "A", 0, "another player")],
)
def test_a_steal_needs_the_tile_and_an_opponent_who_holds_the_loot(hand, tile, victim, why):
    with pytest.raises(IllegalMove, match=why):
        steal(position(hand, "B"), tile, victim)


def test_blue_wins_four_tiles_and_nobody_refills():
    game, closed = declare(position("BELUX", "C", "D"), 0, "blue")
    assert closed.declaration.correct
    assert (game.board.stacks, game.board.hands) == ((4, 0, 0), ("X", "C", "D"))
    assert (game.player.name, game.card) == ("Ben", None)


def test_a_blank_counts_in_the_stack_and_is_kept_if_not_needed():
    assert declare(position("BLE?", "C"), 0, "blue")[0].board.stacks == (4, 0)
    assert declare(position("BLUE?", "C"), 0, "blue")[0].board.hands[0] == "?"


def test_a_word_that_the_tiles_cannot_make_is_refused_alike_answer_or_not():
    refusals = set()
    for word in ("blue", "glue"):
        with pytest.raises(IllegalMove) as refusal:
            declare(position("XYZ", "C"), 0, word)
        refusals.add(str(refusal.value))
    assert len(refusals) == 1


def test_only_the_player_in_turn_declares_with_virtual_tiles():
    with pytest.raises(IllegalMove, match="Ann's turn"):
        declare(position("RED", "RED"), 1, "red")


def test_four_wrong_tiles_among_three_opponents_are_topped_up_to_two_each():
    game, closed = declare(position("PINK", "A", "B", "C"), 0, "pink")
    assert (game.board.stacks, game.board.hands[0]) == ((0, 2, 2, 2), "")
    assert (closed.declaration.top_up, game.board.tin) == ("XY", "ZQJ")
    assert game.player.name == "Ben"


def test_a_short_tin_deals_what_there_is_from_the_spellers_left():
    game = position("A", "B", "PINK", "C", tin="X")
    game = replace(game, board=replace(game.board, turn=2))
    assert declare(game, 2, "pink")[0].board.stacks == (2, 1, 0, 2)


@pytest.mark.parametrize(
    ("stacks", "winners"),
    [((0, 8, 8), ()), ((0, 9, 8), (1,)), ((0, 9, 10), (2,)), ((0, 9, 9), (1, 2))],
)
def test_of_those_at_the_line_the_tallest_wins_and_equals_share(stacks, winners):
    assert declare(position("PINK", "A", "B", stacks=stacks), 0, "pink")[0].board.winners == winners


def test_allow_it_returns_the_shares_and_the_top_up():
    start = position("PINK", "A", "B", "C")
    game, _ = allow(open_card(declare(start, 0, "pink")[0], SEASONS))
    assert game.board.stacks == (4, 0, 0, 0)
    assert sorted(game.board.tin) == sorted(start.board.tin)
    assert (game.player.name, game.card) == ("Ben", SEASONS)
    with pytest.raises(IllegalMove):
        allow(game)


@pytest.mark.parametrize(("stacks", "winners"), [((0, 9), ()), ((7, 9), (0,))])
def test_allow_it_reopens_or_reverses_a_finished_game(stacks, winners):
    game, _ = declare(position("PINK", "A", stacks=stacks), 0, "pink")
    assert game.board.winners == (1,)
    assert allow(game)[0].board.winners == winners


def test_a_persons_move_ends_the_time_to_allow_but_a_computers_does_not():
    def after_bens_take(**bots):
        game, _ = declare(position("PINK", "A", bots=bots), 0, "pink")
        return take(open_card(game, SEASONS), "K")[0]

    assert allow(after_bens_take(Ben="easy"))[0].board.stacks == (4, 0)
    with pytest.raises(IllegalMove):
        allow(after_bens_take())


def test_skipping_keeps_the_turn_and_the_take():
    game, closed = skip(take(position("A", "B"), "K")[0])
    assert (game.player.name, game.board.taken, closed.declaration) == ("Ann", True, None)


def test_with_nothing_to_take_a_round_of_passes_gives_it_to_the_tallest():
    game = position("A", "B", "C", table="", tin="", stacks=(1, 5, 2))
    for _ in range(3):
        assert not game.over
        game, _ = pass_turn(game)
    assert game.board.winners == (1,)


def test_a_steal_starts_the_round_of_passes_again():
    game, _ = pass_turn(position("A", "*", table="", tin=""))
    game, _ = pass_turn(steal(game, "A", 0)[0])
    assert not game.over


def test_undoing_a_tin_draw_puts_both_back_and_shakes_the_tin():
    start = position("A", "B", tin=ALPHABET)
    drawn, _ = draw(checkpoint(start, "draw"))
    assert last_step(drawn).tin_drawn
    board = undo(drawn).board
    assert board.tin != ALPHABET
    assert replace(board, tin="".join(sorted(board.tin))) == start.board


def test_undoing_a_table_take_leaves_the_tin_alone():
    start = position("A", "B", tin=ALPHABET)
    assert undo(take(checkpoint(start, "take"), "K")[0]) == start


def test_undoing_a_verdict_returns_the_tiles_but_not_the_card():
    start = position("RED", "B")
    game, _ = declare(checkpoint(start, "word"), 0, "red")
    undone = undo(open_card(game, SEASONS))
    assert (undone.board, undone.card) == (start.board, SEASONS)


def test_with_physical_tiles_anyone_declares_and_the_next_seat_opens():
    game, closed = declare(physical(4), 2, "pink")
    assert closed.declaration.shares == {3: 2, 0: 2, 1: 2}
    assert game.board.stacks == (2, 2, 0, 2)
    assert game.player.name == "Di"
    assert allow(game)[0].board.stacks == (0, 0, 4, 0)


def test_a_physical_table_can_put_the_count_right_and_run_out():
    game = recount(physical(3), 1, 6)
    assert not game.over
    assert run_out(game).board.winners == (1,)
    assert recount(game, 2, 11).board.winners == (2,)


def test_each_kind_of_tiles_refuses_the_others_moves():
    with pytest.raises(IllegalMove):
        draw(physical(2))
    with pytest.raises(IllegalMove):
        run_out(position("A", "B"))
