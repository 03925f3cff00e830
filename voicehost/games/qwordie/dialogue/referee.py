"""Making a person's move, and playing on from it until the host must listen again."""

from collections.abc import Sequence

from voicehost.dialogue.reply import Reply
from voicehost.games.qwordie.dialogue import announcements, wording
from voicehost.games.qwordie.dialogue.progress import Progress, Request
from voicehost.games.qwordie.dialogue.requests import moves_of
from voicehost.games.qwordie.rules import undo, verdicts
from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.computer import computer_move
from voicehost.games.qwordie.rules.deal import draw_card
from voicehost.games.qwordie.rules.happenings import Move, Moved
from voicehost.games.qwordie.rules.state import Game, MoveKind


class Referee:
    """Lasts for one reply. Each method returns progress with no question left open."""

    def __init__(self, progress: Progress, deck: Sequence[QwordieCard], reply: Reply) -> None:
        self._before = progress
        self._deck = deck
        self._reply = reply
        self._card_opened_at = progress.card_opened_at

    def begin(self) -> Progress:
        game, reply = self._before.game, self._reply
        reply.emit(announcements.tiles_event(game))
        reply.say("The first stack to reach {goal} wins.", goal=game.goal)
        if not game.virtual:
            reply.say(
                "Lay 15 letters face up, with no blanks or steals among them, "
                "then deal five tiles to each player."
            )
        game = self._open_card(game)
        if game.virtual:
            announcements.deal(game, reply)
        else:
            reply.add(wording.how_to_declare(game))
        return self._play_on(game)

    def move(self, kind: MoveKind, *steps: Move) -> Progress:
        """The steps are one move to undo."""
        game = undo.checkpoint(self._before.game, kind)
        for step in steps:
            game = self._announced(step(game))
        return self._play_on(game)

    def grant(self, request: Request) -> Progress:
        before, reply = self._before.game, self._reply
        match request.move:
            case "skip":
                game = self._announced(verdicts.skip(before))
            case "undo":
                game = undo.undo(before)
                announcements.undone(before, game, reply)
            case "run_out":
                game = verdicts.run_out(undo.checkpoint(before, "ending"))
            case "recount":
                marked = undo.checkpoint(before, "recount")
                game = verdicts.recount(marked, request.seat, request.stack)
                reply.emit(announcements.tiles_event(game))
                reply.add(wording.stacks_of(game))
            case _:
                if request.move == "pass" and self._is_first_pass():
                    reply.say("A tip: you can take and pass in one breath, as in: tin and pass.")
                kind, moves = moves_of(request)
                return self.move(kind, *moves)
        return self._play_on(game)

    def _is_first_pass(self) -> bool:
        game = self._before.game
        opening = game.cards_drawn == 1 and game.turns_played < len(game.seats)
        passed = any(step.move == "pass" for step in game.history)
        return opening and bool(game.board.tin) and not (passed or self._reply.brief)

    def _announced(self, moved: Moved) -> Game:
        game, happened = moved
        announcements.happening(game, happened, self._reply)
        return game

    def _play_on(self, game: Game) -> Progress:
        while not game.over and (game.card is None or game.player.strength):
            game = self._announced(computer_move(game)) if game.card else self._open_card(game)
        if game.over:
            announcements.game_over(game, self._reply)
        elif self._needs_reminding(game):
            self._reply.add(wording.turn_and_hand(game))
        return Progress(self._before.table, game, self._card_opened_at)

    def _open_card(self, game: Game) -> Game:
        game = draw_card(game, self._deck[game.cards_drawn % len(self._deck)])
        self._card_opened_at = game.turns_played
        announcements.new_card(game, self._reply)
        if not game.virtual:
            self._reply.say("{name} moves first.", name=game.player.name)
        return game

    def _needs_reminding(self, game: Game) -> bool:
        """A new question makes old tiles matter afresh, so each hand is read once a card."""
        before = self._before.game
        moved_on = (game.turns_played, game.cards_drawn) != (
            before.turns_played,
            before.cards_drawn,
        )
        first_round = game.turns_played - self._card_opened_at < len(game.seats)
        just_dealt = game.turns_played == 0 and game.cards_drawn == 1
        return game.virtual and moved_on and first_round and not (just_dealt or self._reply.brief)
