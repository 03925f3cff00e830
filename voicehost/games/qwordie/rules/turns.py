"""The moves of a turn with virtual tiles: one take, any STEALs, and a pass."""

from dataclasses import replace

from voicehost.games.qwordie.rules.happenings import Drew, Moved, Passed, Stole, Took
from voicehost.games.qwordie.rules.refusal import Refused
from voicehost.games.qwordie.rules.state import Board, Game
from voicehost.games.qwordie.rules.tiles import STEAL, in_order, tile_name, without


def take(game: Game, tile: str) -> Moved:
    board = _before_the_take(game)
    if not _among(tile, board.table):
        raise Refused("There is no {tile} on the table.", tile=tile_name(tile))
    hands = with_hand(board.hands, board.turn, game.hand + tile)
    board = replace(board, hands=hands, table=without(board.table, tile), taken=True)
    return moved_on(game, board), Took(board.turn, tile)


def draw(game: Game) -> Moved:
    """Two from the tin: the first to the player, the second to the table."""
    board = _before_the_take(game)
    if not board.tin:
        raise Refused("The tin is empty.")
    kept, to_table = board.tin[0], board.tin[1:2]
    board = replace(
        board,
        hands=with_hand(board.hands, board.turn, game.hand + kept),
        table=in_order(board.table + to_table),
        tin=board.tin[2:],
        taken=True,
    )
    history = game.history[:-1] + tuple(replace(step, tin_drawn=True) for step in game.history[-1:])
    return replace(moved_on(game, board), history=history), Drew(board.turn, kept, to_table)


def steal(game: Game, tile: str, victim: int) -> Moved:
    check_steal(game)
    board = game.board
    if victim not in game.opponents(board.turn):
        raise Refused("You can only steal from another player.")
    if not _among(tile, board.hands[victim]):
        raise Refused("{name} has no {tile}.", name=game.seats[victim].name, tile=tile_name(tile))
    hands = with_hand(board.hands, board.turn, without(game.hand, STEAL) + tile)
    hands = with_hand(hands, victim, without(hands[victim], tile))
    board = replace(board, hands=hands, steals_used=board.steals_used + 1, dry_passes=0)
    return moved_on(game, board), Stole(board.turn, tile, victim)


def pass_turn(game: Game) -> Moved:
    board = _virtual_board(game)
    if can_take(board):
        raise Refused("You must take a tile before you pass.")
    dry_passes = 0 if board.table or board.tin else board.dry_passes + 1
    winners = tallest(board.stacks) if dry_passes >= len(game.seats) else ()
    board = replace(board, dry_passes=dry_passes, winners=winners)
    return turn_after(moved_on(game, board), board.turn), Passed(board.turn)


def can_take(board: Board) -> bool:
    return not board.taken and bool(board.table or board.tin)


def victims(game: Game, tile: str = "") -> list[int]:
    """The opponents who hold this tile, or any at all."""
    hands = game.board.hands
    return [seat for seat in game.opponents(game.board.turn) if hands[seat] and tile in hands[seat]]


def check_steal(game: Game) -> None:
    _virtual_board(game)
    if STEAL not in game.hand:
        raise Refused("{name} has no steal to use.", name=game.player.name)


def check_in_play(game: Game) -> None:
    if game.over:
        raise Refused("The game is over.")
    if game.card is None:
        raise Refused("No card has been drawn.")


def moved_on(game: Game, board: Board) -> Game:
    """The game after a move by the player whose turn it is.

    A person's move ends the time for "allow it". A computer's comes before anyone could speak.
    """
    return replace(game, board=board if game.player.strength else replace(board, appeal=None))


def turn_after(game: Game, seat: int) -> Game:
    board = replace(game.board, turn=game.opponents(seat)[0], taken=False)
    return replace(game, board=board, turns_played=game.turns_played + 1)


def tallest(stacks: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat, stack in enumerate(stacks) if stack == max(stacks))


def with_hand(hands: tuple[str, ...], seat: int, hand: str) -> tuple[str, ...]:
    return (*hands[:seat], in_order(hand), *hands[seat + 1 :])


def _among(tile: str, tiles: str) -> bool:
    return len(tile) == 1 and tile in tiles


def _virtual_board(game: Game) -> Board:
    check_in_play(game)
    if not game.virtual:
        raise Refused("You move the tiles yourselves in this game.")
    return game.board


def _before_the_take(game: Game) -> Board:
    board = _virtual_board(game)
    if board.taken:
        raise Refused("{name} has already taken a tile this turn.", name=game.player.name)
    return board
