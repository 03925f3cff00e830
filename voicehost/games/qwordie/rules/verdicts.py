"""How a card or a game ends: declaring, sharing out, "allow it" and skipping."""

from dataclasses import replace

from voicehost.games.qwordie.rules.deal import shake
from voicehost.games.qwordie.rules.happenings import Allowed, Moved
from voicehost.games.qwordie.rules.refusal import Refused
from voicehost.games.qwordie.rules.state import Board, Closed, Declaration, Game
from voicehost.games.qwordie.rules.tiles import (
    can_spell,
    in_order,
    laid_out,
    tile_spelling,
    without,
)
from voicehost.games.qwordie.rules.turns import check_in_play, tallest, turn_after, with_hand
from voicehost.games.qwordie.rules.variants import is_answer


def declare(game: Game, seat: int, word: str) -> Moved:
    """Judge a word. Every refusal comes before the card's answers are looked at."""
    check_in_play(game)
    assert game.card
    board, word = game.board, tile_spelling(word)
    if not word:
        raise Refused("A word needs at least one letter.")
    if game.virtual and seat != board.turn:
        raise Refused("It's {name}'s turn.", name=game.player.name)
    if game.virtual and not can_spell(word, game.hand):
        raise Refused("{name}'s tiles can't make that.", name=game.player.name)

    tiles = laid_out(word, game.hand) if game.virtual else word
    declaration = Declaration(seat, word, tiles, is_answer(word, game.card))
    if declaration.correct:
        gains = _all_to_the_speller(game, declaration)
    else:
        declaration = _shared_out(game, declaration)
        gains = declaration.shares
    if game.virtual:
        board = replace(
            board,
            hands=with_hand(board.hands, seat, without(game.hand, tiles)),
            tin=board.tin[len(declaration.top_up) :],
            stacked=in_order(board.stacked + tiles + declaration.top_up),
        )
    stacks = tuple(stack + gain for stack, gain in zip(board.stacks, gains, strict=True))
    board = replace(_restacked(game, board, stacks), appeal=_appeal_after(game, declaration))
    closed = Closed(game.card, declaration)
    return turn_after(_close(game, board, closed), seat), closed


def allow(game: Game) -> Moved:
    """Turn the last wrong verdict right, even one that ended the game."""
    board, wrong = game.board, game.board.appeal
    if wrong is None:
        raise Refused("There is no wrong answer to allow just now.")
    gains = _all_to_the_speller(game, wrong)
    stacks = tuple(
        stack - share + gain
        for stack, share, gain in zip(board.stacks, wrong.shares, gains, strict=True)
    )
    board = replace(
        _restacked(game, board, stacks),
        tin=board.tin + wrong.top_up,
        stacked=without(board.stacked, wrong.top_up),
        appeal=None,
    )
    last = game.last
    if last and last.declaration == wrong:
        last = replace(last, declaration=replace(wrong, correct=True, shares=(), top_up=""))
    game = replace(game, board=board, last=last)
    return shake(game) if wrong.top_up else game, Allowed(wrong)


def skip(game: Game) -> Moved:
    """Give up the card. The turn stays, and so does a take already made."""
    check_in_play(game)
    assert game.card
    closed = Closed(game.card, None)
    board = replace(game.board, dry_passes=0, appeal=None)
    # The card can't come back, and undoing some earlier move instead would be a surprise.
    return replace(_close(game, board, closed), history=()), closed


def recount(game: Game, seat: int, stack: int) -> Game:
    """Take the table's word for a real stack, as when its tin ran short in a share-out."""
    _check_physical(game)
    stacks = (*game.board.stacks[:seat], stack, *game.board.stacks[seat + 1 :])
    return replace(game, board=replace(_restacked(game, game.board, stacks), appeal=None))


def run_out(game: Game) -> Game:
    """A real tin and table are empty and everyone has passed: the tallest stack wins."""
    _check_physical(game)
    board = replace(game.board, winners=tallest(game.board.stacks), appeal=None)
    return replace(game, board=board)


def _check_physical(game: Game) -> None:
    check_in_play(game)
    if game.virtual:
        raise Refused("I keep count of the tiles in this game.")


def _all_to_the_speller(game: Game, declaration: Declaration) -> tuple[int, ...]:
    return tuple(
        len(declaration.tiles) if seat == declaration.seat else 0 for seat in range(len(game.seats))
    )


def _shared_out(game: Game, declaration: Declaration) -> Declaration:
    opponents = game.opponents(declaration.seat)
    short_by = -len(declaration.tiles) % len(opponents)
    top_up = game.board.tin[:short_by]
    to_deal = len(declaration.tiles) + (len(top_up) if game.virtual else short_by)
    shares = [0] * len(game.seats)
    for dealt in range(to_deal):
        shares[opponents[dealt % len(opponents)]] += 1
    return replace(declaration, shares=tuple(shares), top_up=top_up)


def _appeal_after(game: Game, declaration: Declaration) -> Declaration | None:
    """A computer's verdict doesn't displace a person's that nobody has had time to question."""
    waiting = game.board.appeal
    if game.seats[declaration.seat].strength and waiting and not game.seats[waiting.seat].strength:
        return waiting
    return None if declaration.correct else declaration


def _restacked(game: Game, board: Board, stacks: tuple[int, ...]) -> Board:
    winners = tallest(stacks) if max(stacks) >= game.goal else ()
    return replace(board, stacks=stacks, winners=winners, dry_passes=0)


def _close(game: Game, board: Board, closed: Closed) -> Game:
    return replace(game, board=board, card=None, memories=(), last=closed)
