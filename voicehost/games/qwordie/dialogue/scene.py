"""A game of Qwordie in play: each thing that is said is answered, or passed on as a move."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from voicehost.dialogue.options import Table
from voicehost.dialogue.reply import Reply
from voicehost.dialogue.scene import GameScene, Prompt
from voicehost.events import CardDrawn
from voicehost.games.qwordie import saves
from voicehost.games.qwordie.dialogue import (
    announcements,
    pauses,
    phrasings,
    prompts,
    queries,
    requests,
    spelling,
    targets,
    turns,
    wording,
)
from voicehost.games.qwordie.dialogue.pauses import CardPause
from voicehost.games.qwordie.dialogue.referee import Referee
from voicehost.games.qwordie.dialogue.state import MoveRequest, QwordieState, WordDraft, goal_of
from voicehost.games.qwordie.dialogue.view import view_of
from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.state import QwordieGame, Refused
from voicehost.language.heard import Heard
from voicehost.players import PlayerId, Roster
from voicehost.view import Button, View

MISSES_BEFORE_LAPSE = 3  # inputs ignored or not caught, while a move waits for its yes
MOST_DOUBTS = 3  # answered in a row, after which doubtful speech is taken for table talk
LIKELY = 0.8  # spelling seldom earns certainty, so a reading this good is not a doubt


class QwordieScene(GameScene):
    weighs_doubt = requests.TURN_INTENTS

    def __init__(
        self, state: QwordieState, deck: Sequence[QwordieCard], paused: bool = False
    ) -> None:
        self.state = state
        self.standing = phrasings.standing(state.game.virtual)
        self._deck = deck
        self._saved_deck = saves.saved_deck(deck)
        self._pause = CardPause() if paused else None
        self._just_named = False  # the reply has named the player, so the prompt need not
        self._misses = 0
        self._doubts = 0

    @property
    def game(self) -> QwordieGame:
        return self.state.game

    @property
    def scores(self) -> dict[PlayerId, int]:
        return dict(enumerate(self.game.board.stacks))

    @property
    def finished(self) -> bool:
        # Undoing the last move may need a yes, which must not be taken for "another game".
        return self.game.over and not self.state.question

    @property
    def final_buttons(self) -> tuple[Button, ...]:
        return prompts.allow_button(self.game)

    @property
    def table(self) -> Table:
        """With what the table has changed since, which holds for a rematch too."""
        table, board = self.state.table, self.game.board
        options = table.options.choosing(own_cards=board.own_cards)
        if board.goal != goal_of(table):
            options = options.choosing(win_at=board.goal)
        return replace(table, roster=board.roster, options=options)

    @property
    def played(self) -> tuple[str, ...]:
        return tuple(card.question for card in self._deck[: self.game.cards_drawn])

    @property
    def deck(self) -> Sequence[QwordieCard]:
        return self._deck

    @property
    def saved_deck(self) -> list[Any]:
        return list(self._saved_deck)

    def saved_state(self) -> dict[str, Any]:
        return saves.saved_state(self.state, paused=bool(self._pause))

    def prompt(self, *, brief: bool, phonetic: bool) -> Prompt:
        put = prompts.prompt(
            self.state, brief=brief, phonetic=phonetic, just_named=self._just_named
        )
        return pauses.prompt(self._pause, self.game, put) if self._pause else put

    def view(self, player: PlayerId | None) -> View:
        return view_of(self.state, player)

    def begin(self, reply: Reply) -> None:
        referee = Referee(self.state, self._deck, reply)
        self._adopt(referee.begin(), referee, reply)

    def recap(self, reply: Reply) -> None:
        game = self.game
        self.state = spelling.stop_waiting(self.state)
        card = None if game.board.own_cards else game.card
        if card:
            reply.emit(CardDrawn(card.question))
        reply.emit(announcements.tiles_event(game))
        reply.add(wording.standings(game))
        if game.over:
            reply.add(announcements.result(game))
            return
        if card:
            reply.say("The card is: {question}", question=wording.question_of(card))
        else:
            reply.say("You're using your own cards.")
        if not game.virtual:
            reply.add(wording.how_to_declare(game))
        elif reply.brief or not self._pause:  # otherwise the tiles are read after the pause
            reply.add(wording.table_of(game))
            reply.add(wording.turn_and_hand(game))
            reply.add(targets.reminder(game, game.board.turn))
        self._note_who_was_named(reply)

    def reseat(self, roster: Roster, reply: Reply) -> None:
        pause = pauses.catch_up(self._pause, reply) if self._pause else None
        referee = Referee(self.state, self._deck, reply)
        state, self._pause = referee.reseat(roster), pause
        self._adopt(state, referee, reply)

    def unheard(self) -> None:
        self._just_named = False
        self._misses += 1
        # Left open, a question that table talk raised could be answered by more table talk.
        if isinstance(self.state.question, MoveRequest) and self._misses >= MISSES_BEFORE_LAPSE:
            self.state = self.state.asking(None)

    def silence(self, reply: Reply) -> bool:
        self._just_named, self._doubts = False, 0
        if self._pause:
            self._pause = pauses.go_on(self._pause, self.game, reply)
            self._note_who_was_named(reply)
            return True
        before = self.state
        self.state = spelling.stop_waiting(before)
        if isinstance(before.question, MoveRequest):
            reply.say("I'll leave things as they are.")
            self.state = before.asking(None)
        return self.state != before

    def hear(self, heard: Heard, reply: Reply) -> None:
        doubtful = heard.action == "ask" and heard.readings[0].probability < LIKELY
        if (doubtful and self._doubts >= MOST_DOUBTS) or turns.is_table_talk(self.state, heard):
            reply.ignore()
            return
        self._misses = 0
        self._respond(heard, reply)
        self._note_who_was_named(reply)
        spoke = reply.lines or self.prompt(brief=reply.brief, phonetic=reply.phonetic).line
        self._doubts = self._doubts + bool(spoke) if doubtful else 0

    def _respond(self, heard: Heard, reply: Reply) -> None:
        name = heard.readings[0].intent.name
        if name in ("target", "no_target") and heard.sender is not None:
            self.state = targets.set_privately(self.state, heard, reply)
            return
        if self._pause and self._kept_for_the_pause(self._pause, heard, reply):
            return
        if name not in turns.OF_LETTERS and heard.sender is None:
            self.state = spelling.stop_waiting(self.state)
        if (answer := queries.answer(self.game, heard)) is not None:
            reply.add(answer)
            return
        referee = Referee(self.state, self._deck, reply)
        try:
            self._adopt(turns.after(self.state, heard, referee, reply), referee, reply)
        except Refused as refusal:
            reply.add(refusal.line)
            moved_instead = name in requests.TURN_INTENTS and heard.sender in (
                None,
                self.game.board.turn,
            )
            if isinstance(self.state.question, WordDraft) and moved_instead:
                self.state = self.state.asking(None)

    def _kept_for_the_pause(self, pause: CardPause, heard: Heard, reply: Reply) -> bool:
        """Whether this input is all about the pause. Any other first hears what it has missed."""
        name = heard.readings[0].intent.name
        # A player who is only listening would be playing for a card that has been won since.
        moves = name in (*requests.TURN_INTENTS, *turns.OF_LETTERS, "target", "skip")
        if name in ("go_on", "carry_on") or (moves and len(pause.untold) > 1 and not heard.typed):
            self._pause = pauses.go_on(pause, self.game, reply)
        elif name == "decline":
            self._pause = replace(pause, prolonged=True)
            reply.say("Take your time.")
        else:
            about_the_card = name in ("card", "answers", "last_round") or name.startswith(
                "explain:"
            )
            if len(pause.untold) > 1 or not about_the_card:
                self._pause = pauses.catch_up(pause, reply)
            return False
        return True

    def _adopt(self, state: QwordieState, referee: Referee, reply: Reply) -> None:
        """A pause ends once anybody gets on with the game."""
        if state != self.state or referee.breaks:
            self._pause = pauses.begin(reply, referee.breaks)
        self.state = state
        self._note_who_was_named(reply)

    def _note_who_was_named(self, reply: Reply) -> None:
        self._just_named = bool(reply.lines) and reply.lines[-1][0] == self.game.player.name
