"""A game of Qwordie in play: each thing that is said becomes a move, a question or an answer."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from voicehost.dialogue.options import SavedTable, Table
from voicehost.dialogue.reply import Reply
from voicehost.dialogue.scene import GameScene, Prompt
from voicehost.errors import IllegalMove
from voicehost.events import CardDrawn
from voicehost.games.qwordie.dialogue import (
    announcements,
    expectations,
    prompts,
    requests,
    spelling,
    wording,
)
from voicehost.games.qwordie.dialogue.progress import Progress, Request, Spelling, Stealing
from voicehost.games.qwordie.dialogue.queries import QUERIES, seat_named
from voicehost.games.qwordie.dialogue.referee import Referee
from voicehost.games.qwordie.rules import turns, verdicts
from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.refusal import Refused
from voicehost.games.qwordie.rules.state import Game
from voicehost.games.qwordie.rules.undo import last_step
from voicehost.language.heard import Heard
from voicehost.players import PlayerId, Roster
from voicehost.view import SeatView, View

TITLE = "Qwordie"
MISSES_BEFORE_LAPSE = 3  # inputs ignored or not caught, while a move waits for its yes
MOST_DOUBTS = 3  # answered in a row, after which doubtful speech is taken for table talk
LIKELY = 0.8  # spelling seldom earns certainty, so a reading this good is not a doubt

_LETTERS = ("letters", "add_letters", "respell", "whole_word", "spell_again")
_DECLARING = ("spell", "spell_word", "begin_spelling")


class QwordieScene(GameScene):
    weighs_doubt = requests.TURN_INTENTS

    def __init__(self, progress: Progress, deck: Sequence[QwordieCard]) -> None:
        self.progress = progress
        self.standing = expectations.standing(progress.game.virtual)
        self._deck = deck
        self._saved_deck = msgspec.to_builtins(list(deck))
        self._just_named = False  # the reply has named the player, so the prompt need not
        self._misses = 0
        self._doubts = 0

    @property
    def game(self) -> Game:
        return self.progress.game

    @property
    def scores(self) -> dict[PlayerId, int]:
        return dict(enumerate(self.game.board.stacks))

    def reseat(self, roster: Roster, reply: Reply) -> None:
        raise IllegalMove("The table can't change during this game.")

    @property
    def finished(self) -> bool:
        # Undoing the last move may need a yes, which must not be taken for "another game".
        return self.game.over and not self.progress.confirming

    @property
    def table(self) -> Table:
        return self.progress.table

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
        return {
            **msgspec.to_builtins(self.progress),
            "table": msgspec.to_builtins(SavedTable.of(self.table)),
        }

    def prompt(self, *, brief: bool, phonetic: bool) -> Prompt:
        return prompts.prompt(
            self.progress, brief=brief, phonetic=phonetic, just_named=self._just_named
        )

    def view(self, player: PlayerId | None) -> View:
        game, board = self.game, self.game.board
        card = game.card or (game.last and game.last.card)
        draft = self.progress.spelling
        speller = draft.seat if draft and draft.stage != "who" else None
        in_turn = board.turn if game.virtual and not game.over else speller
        seats = tuple(
            SeatView(
                seat.name,
                computer=bool(seat.strength),
                score=board.stacks[at],
                answer=draft.letters if draft and at == speller else "",
                tiles=board.hands[at] if game.virtual else None,
            )
            for at, seat in enumerate(game.seats)
        )
        return View(
            game="qwordie",
            title=TITLE,
            card=card.question if card else "",
            turn=None if in_turn is None else seats[in_turn].name,
            seats=seats,
            goal=game.goal,
            table=board.table if game.virtual else None,
            tin=len(board.tin) if game.virtual else None,
            winners=tuple(seats[at].name for at in board.winners) or None,
        )

    def recap(self, reply: Reply) -> None:
        game = self.game
        self._stop_waiting_for_letters()
        if game.card:
            reply.emit(CardDrawn(game.card.question))
        reply.emit(announcements.tiles_event(game))
        reply.say(
            "{stacks} It takes {goal} to win.", stacks=wording.stacks_of(game), goal=game.goal
        )
        if game.over:
            reply.add(announcements.result(game))
        elif game.card:
            reply.say("The card is: {question}", question=wording.question_of(game.card))
            if game.virtual:
                reply.add(wording.table_of(game))
                reply.add(wording.turn_and_hand(game))
            else:
                reply.add(wording.how_to_declare(game))
        self._just_named = self._names_the_player(reply)

    def unheard(self) -> None:
        self._just_named = False
        self._misses += 1
        # Left open, a question that table talk raised could be answered by more table talk.
        if self.progress.confirming and self._misses >= MISSES_BEFORE_LAPSE:
            self.progress = self._asking()

    def silence(self, reply: Reply) -> bool:
        self._just_named, self._doubts = False, 0
        before = self.progress
        self._stop_waiting_for_letters()
        if before.confirming:
            reply.say("I'll leave things as they are.")
            self.progress = self._asking()
        return self.progress != before

    def hear(self, heard: Heard, reply: Reply) -> None:
        doubtful = heard.action == "ask" and heard.readings[0].probability < LIKELY
        if doubtful and self._doubts >= MOST_DOUBTS:
            reply.ignore()
            return
        self._misses = 0
        self._respond(heard, reply)
        self._just_named = self._names_the_player(reply)
        spoke = reply.lines or self.prompt(brief=reply.brief, phonetic=reply.phonetic).line
        self._doubts = self._doubts + bool(spoke) if doubtful else 0

    def begin(self, reply: Reply) -> None:
        self.progress = Referee(self.progress, self._deck, reply).begin()
        self._just_named = self._names_the_player(reply)

    def _names_the_player(self, reply: Reply) -> bool:
        return bool(reply.lines) and reply.lines[-1][0] == self.game.player.name

    def _respond(self, heard: Heard, reply: Reply) -> None:
        intent = heard.readings[0].intent
        if intent.name not in _LETTERS + _DECLARING:
            self._stop_waiting_for_letters()
        if query := QUERIES.get(intent.name):
            reply.add(query(self.game, intent))
            return
        try:
            self.progress = self._after(heard, Referee(self.progress, self._deck, reply), reply)
        except Refused as refusal:
            if intent.name == "tile_alone" and not heard.typed:
                reply.ignore()
                return
            reply.add(refusal.line)
            if self.progress.spelling and intent.name in requests.TURN_INTENTS:
                self.progress = self._asking()

    def _after(self, heard: Heard, referee: Referee, reply: Reply) -> Progress:
        intent, progress = heard.readings[0].intent, self.progress
        name, draft = intent.name, progress.spelling
        asking = draft or progress.stealing or progress.confirming
        if name == "carry_on":
            return progress
        if name == "objection":
            reply.say("If I misheard a move, say undo.")
            return progress
        if asking and (name in ("cancel", "undo") or (name == "no" and not draft)):
            reply.say("All right.")
            return self._asking()
        if name == "yes" and progress.confirming:
            return referee.grant(progress.confirming)
        if name == "undo":
            undo = Request("undo")
            return self._asking(undo) if last_step(self.game).tin_drawn else referee.grant(undo)
        if name == "allow":
            return referee.move("allowance", verdicts.allow)
        turns.check_in_play(self.game)
        if name in _DECLARING:
            return self._declaring(heard, reply)
        if draft and name in (*_LETTERS, *spelling.EDITS, "yes", "no", "finished", "speller"):
            return self._spelling(draft, heard, referee, reply)
        if name in requests.TURN_INTENTS:
            request = requests.requested(progress, heard)
            if isinstance(request, Stealing) or requests.in_doubt(heard, reply.poor_hearing):
                return self._asking(request)
            return referee.grant(request)
        if request_to_confirm := requests.always_confirmed(self.game, intent):
            return self._asking(request_to_confirm)
        reply.not_caught()
        return progress

    def _declaring(self, heard: Heard, reply: Reply) -> Progress:
        game, draft = self.game, self.progress.spelling
        seat = game.board.turn if game.virtual else seat_named(game, heard.readings[0].intent)
        if seat is None and draft and draft.stage != "who":
            seat = draft.seat
        draft = spelling.with_letters(game, Spelling("letters", seat or 0), heard)
        if seat is None:
            return self._asking(replace(draft, stage="who"))
        return self._taken_down(draft, reply)

    def _spelling(self, draft: Spelling, heard: Heard, referee: Referee, reply: Reply) -> Progress:
        game, intent = self.game, heard.readings[0].intent
        match intent.name:
            case "yes" if draft.stage == "read_back":
                declare = partial(verdicts.declare, seat=draft.seat, word=draft.letters)
                return referee.move("word", declare)
            case "no":
                return self._asking(replace(draft, stage="mending"))
            case "yes" | "finished":
                return self.progress
            case "speller":
                draft = replace(draft, stage="letters", seat=seat_named(game, intent) or 0)
                return self._asking(spelling.finished(game, draft) if draft.letters else draft)
            case name if name in spelling.EDITS:
                return self._asking(spelling.edited(game, draft, intent))
        if intent.name == "whole_word" and not heard.typed:
            reply.say("I need it letter by letter.")
        return self._taken_down(spelling.with_letters(game, draft, heard), reply)

    def _taken_down(self, draft: Spelling, reply: Reply) -> Progress:
        if draft.stage == "mending" and draft.typed:
            # Typing can't be misheard, so there is nothing to mend.
            reply.say("Your tiles can't make that, and it costs you nothing.")
            reply.add(wording.hand_of(self.game, draft.seat))
            return self._asking()
        return self._asking(draft)

    def _stop_waiting_for_letters(self) -> None:
        draft = self.progress.spelling
        if draft and draft.stage == "letters" and draft.letters:
            self.progress = self._asking(spelling.finished(self.game, draft))

    def _asking(self, question: Spelling | Stealing | Request | None = None) -> Progress:
        """The progress with this question open, and no other."""
        return replace(
            self.progress,
            spelling=question if isinstance(question, Spelling) else None,
            stealing=question if isinstance(question, Stealing) else None,
            confirming=question if isinstance(question, Request) else None,
        )
