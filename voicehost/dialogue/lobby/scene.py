"""The lobby as a scene: puts the next open question, and can step back."""

from dataclasses import replace

from voicehost.dialogue.lobby.draft import Draft, Question
from voicehost.dialogue.lobby.questions import deck_words, next_question, offers_last_table
from voicehost.dialogue.reply import Reply
from voicehost.dialogue.scene import Prompt, Scene
from voicehost.dialogue.seating import roster_of
from voicehost.language.expectation import Phrasing, phrasing
from voicehost.language.heard import Heard
from voicehost.players import PlayerId, Roster
from voicehost.speech import line, listing, plain
from voicehost.view import SeatView, View

_ABOUT_A_GAME = ("whose_turn", "score", "scores", "last_round", "card", "allow")
_UNDO_DEPTH = 30
_AT_ANY_QUESTION = (
    phrasing(
        "level:kids", "[a] kids [game|cards|level|mode]", "(children's|for children) [game|cards]"
    ),
    phrasing("level:mixed", "(grown up|adult) (game|cards|level)"),
    phrasing("accent:gb", "british accent"),
    phrasing("accent:us", "american accent"),
)
_SETTLED = {
    "level:kids": "A game for children.",
    "level:mixed": "The usual cards.",
    "accent:gb": "British it is.",
    "accent:us": "American it is.",
}


class Lobby(Scene):
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._earlier: tuple[Draft, ...] = ()

    @property
    def settled(self) -> bool:
        return next_question(self.draft) is None

    @property
    def standing(self) -> tuple[Phrasing, ...]:  # type: ignore[override]
        decks = (
            phrasing(
                f"deck:{name}", f"use [the|our|my] {words} [deck|cards]", f"[the] {words} deck"
            )
            for name in self.draft.own_decks
            if (words := deck_words(name))
        )
        return (*_AT_ANY_QUESTION, *decks)

    @property
    def roster(self) -> Roster:
        """While the last table is on offer, a change is a change to that."""
        draft = self.draft
        if offers_last_table(draft):
            draft = draft.choosing(players=draft.remembered)
        return roster_of(draft.options)

    def reseat(self, roster: Roster, reply: Reply) -> None:
        people = tuple(player.name for player in roster.playing if not player.computer)
        bots = len(roster.playing) - len(people)
        draft = self.draft.choosing(players=people, bots=bots)
        seated = bool(people) and (draft.seated or offers_last_table(self.draft))
        self._step(replace(draft, seated=seated, rejected=()))

    def prompt(self, *, brief: bool, phonetic: bool) -> Prompt:
        return self._question.prompt

    def hear(self, heard: Heard, reply: Reply) -> None:
        name = heard.readings[0].intent.name
        option, _, value = name.partition(":")
        if name == "undo":
            self._undo(reply)
        elif name in _ABOUT_A_GAME:
            names = self.roster.names
            seated = line(" So far I have {names}.", names=listing(names)) if names else ""
            reply.say("We haven't started yet.{seated}", seated=seated)
        elif option in ("level", "accent", "deck"):
            reply.add(
                (_SETTLED[name],)
                if name in _SETTLED
                else line("The {deck} deck.", deck=deck_words(value))
            )
            draft = self.draft.choosing(**{option: value})
            if option == "accent":
                draft = replace(draft.choosing(ask_accent=False), accent_answered=True)
            self._step(draft)
        elif name != "carry_on" or self.draft.unfinished:
            self._step(self._question.answer(self.draft, heard, reply))

    def view(self, player: PlayerId | None) -> View:
        seats = tuple(SeatView(each.name, each.computer, id=each.id) for each in self.roster.seated)
        if (game := self.draft.options.game) is None:
            return View(title="voicehost", seats=seats)
        return View(game, plain((self.draft.game.title,)), seats=seats)

    @property
    def _question(self) -> Question:
        question = next_question(self.draft)
        assert question, "a settled lobby gives way to its game"
        return question

    def _step(self, draft: Draft) -> None:
        if draft != self.draft:
            self._earlier = (*self._earlier, self.draft)[-_UNDO_DEPTH:]
            self.draft = draft

    def _undo(self, reply: Reply) -> None:
        if not self._earlier:
            reply.say("There's nothing to undo.")
            return
        self.draft, self._earlier = self._earlier[-1], self._earlier[:-1]
        reply.say("Undone: the last step of the set-up.")
