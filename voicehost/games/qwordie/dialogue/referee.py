"""Making a person's move, and playing on from it until the host must listen again."""

from collections.abc import Sequence
from dataclasses import replace

from voicehost.dialogue.reply import Reply
from voicehost.games.qwordie.dialogue import announcements, targets, wording
from voicehost.games.qwordie.dialogue.requests import moves_of
from voicehost.games.qwordie.dialogue.roster import reseated, with_draft_kept
from voicehost.games.qwordie.dialogue.state import MoveRequest, QwordieState, WordDraft, strength_of
from voicehost.games.qwordie.dialogue.undo import undone
from voicehost.games.qwordie.rules import dealing, undo, verdicts
from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.computer import computer_move
from voicehost.games.qwordie.rules.state import Moved, QwordieGame, Spared
from voicehost.players import PlayerId, Roster
from voicehost.speech import line


class Referee:
    """Lasts for one reply. Each move returns a state with no question left open."""

    def __init__(self, state: QwordieState, deck: Sequence[QwordieCard], reply: Reply) -> None:
        self._state = state
        self._before = state.game
        self._deck = deck
        self._reply = reply
        self._card_opened_at = state.card_opened_at
        self.breaks: list[int] = []  # where in the reply each new card has been read

    def begin(self) -> QwordieState:
        game, reply = self._before, self._reply
        reply.emit(announcements.tiles_event(game))
        reply.say("The first stack to reach {goal} wins.", goal=game.board.goal)
        if not game.virtual:
            reply.say(
                "Lay 15 letters face up, with no blanks or steals among them, "
                "then deal five tiles to each player."
            )
        game = self._open_card(game)
        self.breaks.clear()
        reply.add(wording.table_of(game) if game.virtual else wording.how_to_declare(game))
        if game.virtual and not game.player.computer:
            reply.add(wording.turn_and_hand(game))
        return self._play_on(game)

    def declare(self, draft: WordDraft, *, ruling: bool = False) -> QwordieState:
        marked = undo.checkpoint(self._before, "word", draft.player)
        game, happened = verdicts.declare(marked, draft.player, draft.letters, ruling)
        if isinstance(happened, Spared):
            game = replace(game, history=undo.checkpoint(self._before, "try", draft.player).history)
        return self._play_on(self._announced((game, happened)))

    def allow(self) -> QwordieState:
        return self._play_on(
            self._announced(verdicts.allow(undo.checkpoint(self._before, "allowance")))
        )

    def choose_cards(self, *, own: bool) -> QwordieState:
        game = dealing.choose_cards(undo.checkpoint(self._before, "cards"), own=own)
        self._reply.say(
            "Your cards, then. You check each word, and I'll keep the stacks."
            if own
            else "Back to my cards."
        )
        return self._play_on(game)

    def reseat(self, roster: Roster) -> QwordieState:
        marked = undo.checkpoint(self._before, "seats")
        game = dealing.reseat(marked, roster, strength_of(self._state.table))
        reseated(self._before, game, self._reply)
        return with_draft_kept(self._state, self._play_on(game))

    def grant(self, request: MoveRequest) -> QwordieState:
        before, reply = self._before, self._reply
        match request.move:
            case "skip":
                game = self._announced(verdicts.skip(before))
            case "undo":
                game = undo.undo(before)
                undone(before, game, reply)
            case "run_out":
                game = verdicts.run_out(undo.checkpoint(before, "ending"))
            case "recount":
                marked = undo.checkpoint(before, "recount")
                game = verdicts.recount(marked, request.player, request.number)
                reply.emit(announcements.tiles_event(game))
                reply.add(wording.stacks_of(game), essential=True)
            case "goal":
                game = verdicts.move_the_line(undo.checkpoint(before, "goal"), request.number)
                reply.add(line("It takes {goal} to win now.", goal=request.number), essential=True)
            case _:
                game = self._in_turn(request)
        return self._play_on(game)

    def _in_turn(self, request: MoveRequest) -> QwordieGame:
        """The steps of a request are one move to undo."""
        before, reply = self._before, self._reply
        if request.move == "pass" and self._is_first_pass():
            reply.say("A tip: you can take and pass in one breath, as in: tin and pass.")
        kind, steps = moves_of(request)
        game = undo.checkpoint(before, kind, before.board.turn)
        for step in steps:
            game = self._announced(step(game))
        if game.turns_played == before.turns_played:
            reply.add(targets.progress(before, game))
        return game

    def _is_first_pass(self) -> bool:
        game = self._before
        opening = game.last is None and game.turns_played < len(game.roster.playing)
        passed = any(step.move == "pass" for step in game.history)
        return opening and bool(game.board.tin) and not (passed or self._reply.brief)

    def _announced(self, moved: Moved) -> QwordieGame:
        game, happened = moved
        announcements.happening(game, happened, self._reply)
        return game

    def _play_on(self, game: QwordieGame) -> QwordieState:
        before = self._before
        while not game.over and (game.player.computer or not game.card_open):
            game = self._announced(computer_move(game)) if game.card_open else self._open_card(game)
        if game.over:
            self.breaks.clear()
            if _outcome(game) != _outcome(before):
                announcements.game_over(game, self._reply)
        elif game.virtual and game.turns_played != before.turns_played and not self.breaks:
            self._open_turn(game)
        return replace(self._state, game=game, card_opened_at=self._card_opened_at, question=None)

    def _open_card(self, game: QwordieGame) -> QwordieGame:
        game = dealing.open_card(game, self._deck[game.cards_drawn % len(self._deck)])
        self._card_opened_at = game.turns_played
        announcements.new_card(game, self._reply)
        if game.virtual:
            self.breaks.append(len(self._reply.events))
        else:
            self._reply.add(wording.about(game.player, "{name} move{s} first."))
        return game

    def _open_turn(self, game: QwordieGame) -> None:
        """A new question makes old tiles matter afresh, so each hand is read once a card."""
        first_round = game.turns_played - self._card_opened_at < len(game.roster.playing)
        if reminder := targets.reminder(game, game.board.turn):
            self._reply.add(reminder)
        elif first_round and not (self._reply.brief and game.last):
            self._reply.add(wording.turn_and_hand(game))


def _outcome(game: QwordieGame) -> dict[PlayerId, int]:
    return {who: game.board.stacks[who] for who in game.board.winners}
