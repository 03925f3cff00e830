"""Rhymes with Duck as a scene: hands each input to its handler, and keeps the undo history."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from voicehost.dialogue.options import SavedTable, Table
from voicehost.dialogue.reply import Reply
from voicehost.dialogue.scene import GameScene, Prompt
from voicehost.errors import IllegalMove
from voicehost.games.duck.dialogue import asides, phrasings, queries, reveals, rounds, thinking
from voicehost.games.duck.dialogue.prompts import prompt
from voicehost.games.duck.dialogue.state import Play, State
from voicehost.games.duck.dialogue.view import view_of
from voicehost.games.duck.rules.card import DuckCard
from voicehost.games.duck.rules.moves import is_over
from voicehost.language.heard import Heard
from voicehost.players import PlayerId, Roster
from voicehost.speech import line
from voicehost.view import View

UNDO_DEPTH = 20

_HANDLERS: dict[str, Callable[[Play, Heard], None]] = {
    "ready": thinking.ready,
    "wait": thinking.wait,
    "own_card": thinking.own_card,
    "skip_card": thinking.skip_card,
    "use_box": thinking.use_box,
    "use_deck": thinking.use_deck,
    "answer": reveals.answer,
    "answer_spelled": reveals.answer,
    "name_alone": reveals.answer,
    "same_as": reveals.same_as,
    "no_answer": reveals.no_answer,
    "misheard": reveals.misheard,
    "correction": reveals.correction,
    "gave_none": reveals.correction,
    "allow": reveals.allow,
    **dict.fromkeys(("yes", "no", "pick", "pick_letter", "neither"), asides.respond),
    "carry_on": lambda play, _: asides.dismiss(play),
    **dict.fromkeys(("card", "spell_card", "hint"), queries.card),
    "whose_turn": queries.whose_turn,
    "score": queries.score,
    "scores": queries.scores,
    "last_round": queries.last_round,
    "so_far": queries.so_far,
}


@dataclass(frozen=True)
class Stored:
    table: Table
    state: State
    history: tuple[State, ...] = ()


class DuckScene(GameScene):
    standing = phrasings.STANDING
    takes_secrets = True
    weighs_doubt = ("correction",)

    def __init__(self, stored: Stored, deck: tuple[DuckCard, ...]) -> None:
        self._table, self._state, self._history = stored.table, stored.state, stored.history
        self._deck = deck
        self._saved_deck: list[Any] = msgspec.to_builtins(list(deck))
        self._typing_secret: str | None = None

    @property
    def scores(self) -> dict[PlayerId, int]:
        return dict(enumerate(self._state.game.standings.scores))

    def reseat(self, roster: Roster, reply: Reply) -> None:
        raise IllegalMove("The table can't change during this game.")

    @property
    def table(self) -> Table:
        return self._table

    @property
    def finished(self) -> bool:
        # A yes or no about a disputed word must not be taken for one about another game.
        return is_over(self._state.game) and not self._state.aside

    @property
    def played(self) -> tuple[str, ...]:
        unseen = is_over(self._state.game) and not self._state.own_cards
        return tuple(card.word for card in self._deck[: self._state.drawn - unseen])

    @property
    def deck(self) -> tuple[DuckCard, ...]:
        return self._deck

    @property
    def saved_deck(self) -> list[Any]:
        return self._saved_deck

    def saved_state(self) -> dict[str, Any]:
        state: dict[str, Any] = msgspec.to_builtins(
            {"table": SavedTable.of(self._table), "state": self._state, "history": self._history}
        )
        return state

    def prompt(self, *, brief: bool, phonetic: bool) -> Prompt:
        asked = prompt(self._play(Reply(brief=brief, phonetic=phonetic)))
        if (name := self._typing_secret) is None:
            return asked
        typing = line("{name}, type your word and press Enter. It won't be shown.", name=name)
        ways = line("To give no word, press Enter alone. Start a command with host.")
        return replace(asked, line=typing, nudge=typing, help=ways, secret_from=name)

    def view(self, player: PlayerId | None) -> View:
        play = self._play(Reply())
        return view_of(play, prompt(play).expectation.speaker)

    def hear(self, heard: Heard, reply: Reply) -> None:
        intent = heard.readings[0].intent
        if intent.name == "undo":
            self._undo(reply)
            return
        if intent.name == "carry_on" and heard.typed:
            self._typing_secret = None
        play = self._play(reply)
        try:
            if intent.name == "secret":
                self._take_secret(play, f"{intent['player']} {intent['text']}")
            else:
                _HANDLERS[intent.name](play, heard)
        except IllegalMove as refusal:
            reply.add((str(refusal),))
            return
        if play.state != self._state:
            # A step that only put a question is undone along with its answer.
            if not self._state.aside or self._state.game != play.game:
                self._history = (*self._history, self._state)[-UNDO_DEPTH:]
            self._state = play.state

    def unheard(self) -> None:
        """Once the table has moved on, a "no" is chat and no longer objects to the last word."""
        if self._state.latest_scored:
            self._state = replace(self._state, latest=None)

    def silence(self, reply: Reply) -> bool:
        self.unheard()
        aside = self._state.aside
        if not (aside and aside.scored):
            return False
        # Table talk may have reopened the round, and more of it mustn't be taken for the word.
        self._state = replace(self._state, aside=None)
        reply.say("I'll leave that round as it was.")
        return True

    def recap(self, reply: Reply) -> None:
        play = self._play(reply)
        round_ = play.game.round
        if is_over(play.game):
            rounds.emit_standings(play)
            rounds.announce_winners(play)
            return
        reply.say("It's round {number}.", number=round_.number)
        rounds.announce_card(play)
        if play.game.scored:
            rounds.emit_standings(play)
            queries.scores(play)
        if so_far := queries.revealed(play, round_):
            reply.say("So far: {words}", words=so_far)

    def _play(self, reply: Reply) -> Play:
        return Play(self._state, self._table, self._deck, reply)

    def _take_secret(self, play: Play, text: str) -> None:
        was_typing, self._typing_secret = self._typing_secret, None
        seat, word = thinking.secret_keeper(play, text)
        if word:
            thinking.keep_secret(play, seat, word)
        elif was_typing is None:
            self._typing_secret = play.name(seat)

    def _undo(self, reply: Reply) -> None:
        if not self._history:
            reply.say("There's nothing to undo.")
            return
        undone = self._state
        self._state, self._history = replace(self._history[-1], latest=None), self._history[:-1]
        play = self._play(reply)
        reply.say("Undone.")
        rescored = play.game.scored != undone.game.scored
        if rescored:
            rounds.emit_standings(play)
        if is_over(play.game):
            rounds.announce_winners(play)
        elif play.game.round.number != undone.game.round.number:
            reply.say("We're back in round {number}.", number=play.game.round.number)
            rounds.announce_card(play, chuck=False)
        elif play.game.round.card != undone.game.round.card or is_over(undone.game):
            rounds.announce_card(play, chuck=False)
        else:
            rounds.announce_restored(play, undone.game)
            if play.game.standings != undone.game.standings:
                queries.scores(play)
