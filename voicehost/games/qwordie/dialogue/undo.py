"""Telling the table what an undo has put back."""

from collections.abc import Iterator

from voicehost.dialogue.reply import Reply
from voicehost.games.qwordie.dialogue import wording
from voicehost.games.qwordie.dialogue.announcements import tiles_event
from voicehost.games.qwordie.dialogue.wording import about
from voicehost.games.qwordie.rules.state import MoveKind, QwordieGame
from voicehost.games.qwordie.rules.tiles import without
from voicehost.speech import Line, line, listing

_UNDONE: dict[MoveKind, str] = {
    "take": "{name}'s take",
    "draw": "{name}'s draw",
    "steal": "{name}'s steal",
    "pass": "{name}'s pass",
    "word": "the last verdict",
    "try": "{name}'s first try",
    "allowance": "allowing the word",
    "recount": "the recount",
    "ending": "the end of the game",
    "goal": "moving the line",
    "cards": "the change of cards",
    "target": "{name}'s target",
    "seats": "the change of players",
}


def undone(before: QwordieGame, game: QwordieGame, reply: Reply) -> None:
    step, was, board = before.history[-1], before.board, game.board
    mover = game.player if step.player is None else game.roster[step.player]
    reply.emit(tiles_event(game))
    reply.add(line("Undone: {move}.", move=about(mover, _UNDONE[step.move])), essential=True)
    for change in _tiles_put_back(before, game):
        reply.add(change, essential=True)
    if game.shakes != before.shakes:
        reply.say("I've shaken the tin.")
    restacked = any(old != new for old, new in zip(was.stacks, board.stacks, strict=False))
    if restacked and not game.virtual and step.move != "recount":
        reply.say("Put the tiles back as they were.")
    if restacked:
        reply.add(wording.stacks_of(game))
    if step.move == "seats":
        reply.say("Playing: {names}.", names=listing(each.name for each in game.roster.playing))
    if step.move == "goal":
        reply.say("It takes {goal} to win.", goal=board.goal)
    if step.move == "word" and game.card and game.card_open and not board.own_cards:
        reply.say(
            "The old card's answers are out, so we keep this one. {question}",
            question=wording.question_of(game.card),
        )


def _tiles_put_back(before: QwordieGame, game: QwordieGame) -> Iterator[Line]:
    was, board = before.board, game.board
    for player, old, new in zip(before.roster.players, was.hands, (*board.hands, ""), strict=False):
        if lost := without(old, new):
            yield about(player, "{name} give{s} up {tiles}.", tiles=wording.heap(lost))
        if gained := without(new, old):
            yield about(player, "{name} get{s} {tiles} back.", tiles=wording.heap(gained))
    if lost := without(was.table, board.table):
        yield line("The table gives up {tiles}.", tiles=wording.heap(lost))
    if gained := without(board.table, was.table):
        yield line("The table gets {tiles} back.", tiles=wording.heap(gained))
