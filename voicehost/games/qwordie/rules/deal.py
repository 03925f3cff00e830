"""Starting a game, drawing a card and shaking the tin."""

from collections.abc import Sequence
from dataclasses import replace

from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.memory import recall
from voicehost.games.qwordie.rules.refusal import Refused
from voicehost.games.qwordie.rules.state import FEWEST_SEATS, MOST_SEATS, Board, Game, Seat, chance
from voicehost.games.qwordie.rules.tiles import TIN, in_order, without

TABLE_TILES = 15
HAND_TILES = 5


def new_game(
    seats: Sequence[Seat], *, first: int, goal: int, virtual: bool, seed: int, tin: str = TIN
) -> Game:
    """A game that is dealt, and waits for its first card."""
    if not FEWEST_SEATS <= len(seats) <= MOST_SEATS:
        raise Refused(f"Qwordie takes {FEWEST_SEATS} to {MOST_SEATS} players.")
    if not virtual and any(seat.strength for seat in seats):
        raise Refused("Computer players can't move real tiles.")
    board = Board(hands=("",) * len(seats), stacks=(0,) * len(seats), turn=first)
    return Game(tuple(seats), goal, virtual, seed, _dealt(board, tin, seed) if virtual else board)


def draw_card(game: Game, card: QwordieCard) -> Game:
    """Open a card, and fix what each computer player remembers of its answers."""
    if game.over or game.card:
        raise Refused("It isn't time for a new card.")
    memories = tuple(
        recall(card, seat.strength, chance(game.seed, f"memory{number}", game.cards_drawn))
        if seat.strength
        else ()
        for number, seat in enumerate(game.seats)
    )
    return replace(game, card=card, memories=memories, cards_drawn=game.cards_drawn + 1)


def shake(game: Game) -> Game:
    tin = _shuffled(game.board.tin, game.seed, "shake", game.shakes)
    return replace(game, board=replace(game.board, tin=tin), shakes=game.shakes + 1)


def _dealt(board: Board, tin: str, seed: int) -> Board:
    letters = [tile for tile in _shuffled(tin, seed, "deal", 0) if tile.isalpha()]
    table = "".join(letters[:TABLE_TILES])
    rest = _shuffled(without(tin, table), seed, "deal", 1)
    dealt = HAND_TILES * len(board.hands)
    hands = tuple(in_order(rest[at : at + HAND_TILES]) for at in range(0, dealt, HAND_TILES))
    return replace(board, hands=hands, table=in_order(table), tin=rest[dealt:])


def _shuffled(tiles: str, seed: int, purpose: str, counter: int) -> str:
    return "".join(chance(seed, purpose, counter).sample(tiles, len(tiles)))
