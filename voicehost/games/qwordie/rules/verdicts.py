"""How a card or a game ends: declaring, sharing out, skipping, and the table's own rulings."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle, islice

from voicehost.games.qwordie.rules.card import answer_spelled
from voicehost.games.qwordie.rules.dealing import shake
from voicehost.games.qwordie.rules.moves import against_the_line, check_in_play, tallest, turn_after
from voicehost.games.qwordie.rules.state import (
    Closed,
    Declaration,
    Moved,
    Overruled,
    QwordieGame,
    Refused,
    Spared,
    with_value,
)
from voicehost.games.qwordie.rules.tiles import (
    BLANK,
    can_lay,
    in_order,
    laid_out,
    tile_row,
    without,
)
from voicehost.players import PlayerId

SHORTEST_WITH_A_WILD_BLANK = 3


def declare(game: QwordieGame, player: PlayerId, word: str, ruling: bool = False) -> Moved:
    """Judge a word. Every refusal comes before the card's answers are looked at.

    With its own cards, the table has checked the word, and `ruling` is what it found.
    """
    word = tile_row(word)
    _check_declaration(game, player, word)
    if game.card and not game.board.own_cards:
        answer = answer_spelled(word, game.card)
        word, ruling = answer or word, bool(answer)
    declared = Declaration(
        player, word, laid_out(word, game.hand) if game.virtual else word, ruling
    )
    if ruling:
        return _settled(game, declared)
    if has_free_try(game, player):
        spared = replace(declared, spared=True)
        return game.changed(appeal=spared, spared=(*game.board.spared, player)), Spared(spared)
    return _settled(game, _shared_out(game, declared))


def has_free_try(game: QwordieGame, player: PlayerId) -> bool:
    return game.second_tries and not (game.roster[player].computer or player in game.board.spared)


def leaves_too_much_open(row: str) -> bool:
    """An unnamed BLANK is whichever letter fits, but a row of them would fit anything."""
    return row.count(BLANK) > (len(row) >= SHORTEST_WITH_A_WILD_BLANK)


def allow(game: QwordieGame) -> Moved:
    """Turn the last wrong verdict right, even one that ended the game."""
    board, wrong = game.board, game.board.appeal
    if wrong is None:
        raise Refused("There is no wrong answer to allow just now.")
    right = Declaration(wrong.player, wrong.word, wrong.tiles, correct=True)
    if wrong.spared:
        check_in_play(game)
        return _settled(game, right)
    gains = {wrong.player: len(wrong.tiles)} | {who: -share for who, share in wrong.shares.items()}
    game = _restacked(game, gains).changed(
        tin=board.tin + wrong.top_up, stacked=without(board.stacked, wrong.top_up), appeal=None
    )
    if game.last and game.last.declaration == wrong:
        game = replace(game, last=replace(game.last, declaration=right))
        game = game.changed(streak=(wrong.player,))
    return shake(game) if wrong.top_up else game, Overruled(wrong)


def skip(game: QwordieGame) -> Moved:
    """Give up the card. The turn stays, and so does a take already made."""
    check_in_play(game)
    # The card can't come back, and undoing some earlier move instead would be a surprise.
    return _close(replace(game.changed(dry_passes=0, appeal=None), history=()), None)


def recount(game: QwordieGame, player: PlayerId, stack: int) -> QwordieGame:
    """Take the table's word for a stack. Only the count changes: no tile moves."""
    stacks = with_value(game.board.stacks, player, stack)
    return against_the_line(game.changed(stacks=stacks, appeal=None))


def move_the_line(game: QwordieGame, goal: int) -> QwordieGame:
    """This may end the game, or reopen it."""
    if goal < 1:
        raise Refused("It must take at least one tile to win.")
    return against_the_line(game.changed(goal=goal))


def run_out(game: QwordieGame) -> QwordieGame:
    """A real tin and table are empty and everyone has passed: the tallest stack wins."""
    check_in_play(game)
    if game.virtual:
        raise Refused("I keep count of the tiles in this game.")
    return game.changed(winners=tallest(game.board), appeal=None)


def _check_declaration(game: QwordieGame, player: PlayerId, row: str) -> None:
    check_in_play(game)
    if not row:
        raise Refused("A word needs at least one letter.")
    if leaves_too_much_open(row):
        raise Refused("Say which letter each blank stands for.")
    if not game.roster[player].plays:
        raise Refused("{name} isn't playing just now.", name=game.roster[player].name)
    if game.virtual and player != game.board.turn:
        raise Refused("It's {name}'s turn.", name=game.player.name)
    if game.virtual and not can_lay(row, game.hand):
        raise Refused("{name}'s tiles can't make that.", name=game.player.name)


def _shared_out(game: QwordieGame, declared: Declaration) -> Declaration:
    opponents = game.opponents(declared.player)
    short_by = -len(declared.tiles) % len(opponents)
    top_up = game.board.tin[:short_by]
    to_deal = len(declared.tiles) + (len(top_up) if game.virtual else short_by)
    return replace(declared, shares=dict(Counter(islice(cycle(opponents), to_deal))), top_up=top_up)


def _settled(game: QwordieGame, declared: Declaration) -> Moved:
    board, player = game.board, declared.player
    if game.virtual:
        game = game.changed(
            hands=with_value(board.hands, player, without(game.hand, declared.tiles)),
            tin=board.tin[len(declared.top_up) :],
            stacked=in_order(board.stacked + declared.tiles + declared.top_up),
        )
    game = _restacked(game, {player: len(declared.tiles)} if declared.correct else declared.shares)
    streak = (*(who for who in board.streak if who == player), player) if declared.correct else ()
    game, closed = _close(
        game.changed(appeal=_appeal_after(game, declared), streak=streak), declared
    )
    return turn_after(game, player), closed


def _appeal_after(game: QwordieGame, declared: Declaration) -> Declaration | None:
    """A computer's verdict doesn't displace a person's that nobody has had time to question."""
    waiting, roster = game.board.appeal, game.roster
    if roster[declared.player].computer and waiting and not roster[waiting.player].computer:
        return waiting
    return None if declared.correct else declared


def _restacked(game: QwordieGame, gains: Mapping[PlayerId, int]) -> QwordieGame:
    stacks = tuple(stack + gains.get(who, 0) for who, stack in enumerate(game.board.stacks))
    return against_the_line(game.changed(stacks=stacks))


def _close(game: QwordieGame, declared: Declaration | None) -> tuple[QwordieGame, Closed]:
    own = game.board.own_cards
    closed = Closed(None if own else game.card, declared)
    # Undo never brings a card back, so it mustn't bring back what belonged to the card either.
    history = tuple(
        replace(step, board=step.board.between_cards())
        for step in game.history
        if step.move not in ("target", "try")
    )
    game = replace(game, board=game.board.between_cards(), history=history)
    game = replace(game, card_open=False, last=closed)
    return game if own else replace(game, card=None, memories={}), closed
