"""Taking moves back. The card is no part of it: one whose answers were read never returns."""

from dataclasses import replace

from voicehost.games.qwordie.rules.deal import shake
from voicehost.games.qwordie.rules.refusal import Refused
from voicehost.games.qwordie.rules.state import Game, MoveKind, Step

STEPS_KEPT = 12  # every one is in every save


def checkpoint(game: Game, move: MoveKind) -> Game:
    """Mark the board before a person's move. Undo returns here, past any computer moves since."""
    return replace(game, history=(*game.history, Step(game.board, move))[-STEPS_KEPT:])


def last_step(game: Game) -> Step:
    if not game.history:
        raise Refused("There is nothing to undo.")
    return game.history[-1]


def undo(game: Game) -> Game:
    board = last_step(game).board
    undone = replace(game, board=board, history=game.history[:-1])
    if game.last and game.last.declaration and board.appeal:
        declared = game.last.declaration
        if (declared.seat, declared.word) == (board.appeal.seat, board.appeal.word):
            undone = replace(undone, last=replace(game.last, declaration=board.appeal))
    # Any difference means that the table has seen tiles come out of this tin.
    return shake(undone) if board.tin != game.board.tin else undone
