"""Rhymes with Duck as a scene: hands each input to its handler, and keeps the undo history."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from voicehost.dialogue.options import Table
from voicehost.dialogue.reply import Reply
from voicehost.dialogue.scene import GameScene, Prompt
from voicehost.errors import IllegalMove
from voicehost.games.duck import saves
from voicehost.games.duck.dialogue import (
    checks,
    explanations,
    phrasings,
    prompts,
    queries,
    reveals,
    roster,
    rounds,
    secrets,
    thinking,
    undo,
)
from voicehost.games.duck.dialogue.state import DuckState, Play
from voicehost.games.duck.dialogue.view import view_of
from voicehost.games.duck.rules.card import DuckCard
from voicehost.games.duck.rules.state import WINNING_SCORE, Standing
from voicehost.language.heard import Heard
from voicehost.players import PlayerId, Roster
from voicehost.view import Button, View

UNDO_DEPTH = 20

_HANDLERS: dict[str, Callable[[Play, Heard], None]] = {
    "ready": thinking.ready,
    "agreed": thinking.ready,
    "wait": thinking.wait,
    "hang_on": thinking.hang_on,
    "own_card": thinking.own_card,
    "skip_card": thinking.skip_card,
    "use_box": thinking.use_box,
    "use_deck": thinking.use_deck,
    "secret": secrets.hand_in,
    "carry_on": secrets.cancel,
    "private_words_on": secrets.start_passing,
    "private_words_off": secrets.stop_passing,
    "answer": reveals.answer,
    "answer_spelled": reveals.answer,
    "name_alone": reveals.answer,
    "same_as": reveals.same_as,
    "no_answer": reveals.no_answer,
    "misheard": reveals.misheard,
    "correction": reveals.correction,
    "gave_none": reveals.correction,
    "allow": reveals.allow,
    **dict.fromkeys(("yes", "no", "pick", "pick_letter", "neither"), checks.respond),
    **dict.fromkeys(phrasings.SENSES, checks.respond),
    **{each.intent: roster.mend for each in phrasings.MENDS},
    "play_to": roster.play_to,
    **dict.fromkeys(("card", "spell_card", "hint"), queries.card),
    "whose_turn": queries.whose_turn,
    "still_thinking": queries.still_thinking,
    "score": queries.score,
    "scores": queries.scores,
    "last_round": queries.last_round,
    "so_far": queries.so_far,
    **{each.intent: explanations.explain for each in phrasings.EXPLAINED},
}


class DuckScene(GameScene):
    standing = phrasings.STANDING
    takes_secrets = True
    weighs_doubt = ("correction",)
    offers_guesses = ("answer",)

    def __init__(
        self,
        table: Table,
        deck: tuple[DuckCard, ...],
        state: DuckState,
        history: tuple[DuckState, ...] = (),
    ) -> None:
        self._table, self._deck, self._state, self._history = table, deck, state, history
        self._saved_deck = saves.plain_deck(deck)
        self._host_spoke_last = True  # so a "yes" is for the host, and not for a neighbour

    @property
    def table(self) -> Table:
        options = self._table.options.choosing(play_to=self._state.game.goal)
        return replace(self._table, roster=self._state.roster, options=options)

    @property
    def roster(self) -> Roster:
        return self._state.roster

    @property
    def scores(self) -> dict[PlayerId, int]:
        standings = self._state.game.standings
        return {each.id: standings.get(each.id, Standing()).points for each in self.roster.players}

    @property
    def finished(self) -> bool:
        # A yes or no about a disputed word must not be taken for one about another game.
        return self._state.game.over and not self._state.check

    @property
    def final_buttons(self) -> tuple[Button, ...]:
        return prompts.allow_button(self._play(Reply()))

    @property
    def played(self) -> tuple[str, ...]:
        state = self._state
        unseen = state.game.over and state.game.scored and not state.own_cards
        drawn = state.drawn[:-1] if unseen else state.drawn
        return tuple(self._deck[place].word for place in dict.fromkeys(drawn))

    @property
    def standing_words(self) -> tuple[tuple[str, str], ...]:
        state = self._state
        if state.game.scored is None or state.just_scored or state.check:
            return ()
        return tuple(
            (state.roster[player].name, answer.word)
            for player, answer in state.game.scored.answers.items()
            if answer.word and not (answer.private or state.roster[player].computer)
        )

    @property
    def deck(self) -> tuple[DuckCard, ...]:
        return self._deck

    @property
    def saved_deck(self) -> list[Any]:
        return self._saved_deck

    def saved_state(self) -> dict[str, Any]:
        return saves.plain_state(self.table, self._state, self._history)

    def prompt(self, *, brief: bool, phonetic: bool) -> Prompt:
        return prompts.prompt(self._play(Reply(brief=brief, phonetic=phonetic)))

    def view(self, player: PlayerId | None) -> View:
        play = self._play(Reply())
        return view_of(play, prompts.prompt(play).expectation.speaker, player)

    def hear(self, heard: Heard, reply: Reply) -> None:
        name, play = heard.readings[0].intent.name, self._play(reply)
        if name == "agreed" and not self._is_yes_to_the_host(heard):
            reply.ignore()
            return
        try:
            if name == "undo":
                self._undo(play, heard.sender)
            else:
                _HANDLERS[name](play, heard)
                self._keep(play.state)
        except IllegalMove as refusal:
            reply.add((str(refusal),))
            reply.private = heard.sender is not None  # it may be their word, sent too soon

    def reseat(self, seats: Roster, reply: Reply) -> None:
        play = self._play(reply)
        roster.reseat(play, seats)
        self._keep(play.state)

    def prompted(self) -> None:
        self._host_spoke_last = True

    def unheard(self) -> None:
        """Once the table has moved on, a "no" is chat and no longer objects to the last word."""
        self._host_spoke_last = False
        if self._state.latest_scored:
            self._state = replace(self._state, latest=None)

    def silence(self, reply: Reply) -> bool:
        self.unheard()
        check = self._state.check
        if not (check and (check.scored or check.kind in ("unlock", "insisted"))):
            return False
        # Table talk may have raised the question, and more of it mustn't be taken for the reply.
        play = self._play(reply)
        reply.say("I'll leave that {what} as it was.", what="round" if check.scored else "word")
        checks.dismiss(play)
        self._keep(play.state)
        return True

    def recap(self, reply: Reply) -> None:
        play = self._play(reply)
        game = play.game
        if game.over:
            rounds.emit_standings(play)
            rounds.announce_winners(play)
            return
        goal = "" if game.goal == WINNING_SCORE else f", and we're playing to {game.goal}"
        reply.say("It's round {number}{goal}.", number=game.round.number, goal=goal)
        rounds.announce_card(play)
        if game.scored or any(each.points or each.letters for each in game.standings.values()):
            rounds.emit_standings(play)
            queries.scores(play)
        if so_far := queries.revealed(play, game.round):
            reply.say("So far: {words}", words=so_far)

    def _is_yes_to_the_host(self, heard: Heard) -> bool:
        """Over the result it is a cheer, and in the first round people explain the game."""
        invited = self._host_spoke_last and self._state.game.round.number > 1
        return heard.typed or (invited and heard.over != "speech")

    def _play(self, reply: Reply) -> Play:
        return Play(self._state, self._table, self._deck, reply)

    def _keep(self, state: DuckState) -> None:
        old = self._state
        moved = (old.game, old.roster) != (state.game, state.roster)
        # A step that only put a question is undone along with its answer.
        if moved or (not old.check and replace(state, typing=old.typing) != old):
            self._history = (*self._history, old)[-UNDO_DEPTH:]
        self._state = state

    def _undo(self, play: Play, sender: PlayerId | None) -> None:
        if not self._history:
            raise IllegalMove("There's nothing to undo.")
        undo.step_back(play, self._history[-1], sender)
        self._state, self._history = play.state, self._history[:-1]
