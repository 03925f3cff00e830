"""Taking moves back. The card is no part of it: one whose answers were read never returns."""

from dataclasses import replace

from voicehost.games.qwordie.rules.dealing import shake
from voicehost.games.qwordie.rules.memory import with_memories
from voicehost.games.qwordie.rules.state import (
    Closed,
    MoveKind,
    Position,
    QwordieGame,
    Refused,
    UndoStep,
)
from voicehost.players import PlayerId

STEPS_KEPT = 12  # every one is in every save


def checkpoint(game: QwordieGame, move: MoveKind, player: PlayerId | None = None) -> QwordieGame:
    """Mark the board before a person's move. Undo returns here, past any computer moves since."""
    return replace(game, history=(*game.history, UndoStep(game.board, move, player))[-STEPS_KEPT:])


def last_step(game: QwordieGame) -> UndoStep:
    if not game.history:
        raise Refused("There is nothing to undo.")
    return game.history[-1]


def undo(game: QwordieGame) -> QwordieGame:
    board = _with_private_targets(last_step(game).board, game.board)
    undone = replace(
        game,
        board=board,
        history=game.history[:-1],
        last=game.last and _as_it_stood(game.last, board),
        card_open=game.card_open and board.own_cards == game.board.own_cards,
        memories={who: words for who, words in game.memories.items() if who < len(board.hands)},
    )
    # Any difference means that the table has seen tiles come out of this tin.
    return with_memories(shake(undone) if board.tin != game.board.tin else undone)


def _with_private_targets(then: Position, now: Position) -> Position:
    """Nobody heard these being set, so the table's undo leaves them as they are."""
    heard = {who: target for who, target in then.targets.items() if not target.private}
    private = {
        who: target
        for who, target in now.targets.items()
        if target.private and who < len(then.hands)
    }
    return replace(then, targets=heard | private)


def _as_it_stood(last: Closed, board: Position) -> Closed:
    declared, appeal = last.declaration, board.appeal
    if declared is None:
        return last
    if max([declared.player, *declared.shares]) >= len(board.hands):
        return replace(last, declaration=None)  # it involved a player whose arrival is undone
    if (
        appeal
        and not appeal.spared
        and (declared.player, declared.word) == (appeal.player, appeal.word)
    ):
        return replace(last, declaration=appeal)
    return last
