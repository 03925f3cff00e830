"""The lobby as a scene: puts the next open question, and can step back."""

from voicehost.dialogue.lobby.draft import Draft, Question
from voicehost.dialogue.lobby.questions import next_question
from voicehost.dialogue.reply import Reply
from voicehost.dialogue.scene import Prompt, Scene
from voicehost.dialogue.seating import roster_of
from voicehost.language.heard import Heard
from voicehost.players import PlayerId, Roster
from voicehost.speech import line, listing, plain
from voicehost.view import SeatView, View

_ABOUT_A_GAME = ("whose_turn", "score", "scores", "last_round", "card", "allow")
_UNDO_DEPTH = 30


class Lobby(Scene):
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._earlier: tuple[Draft, ...] = ()

    @property
    def settled(self) -> bool:
        return next_question(self.draft) is None

    @property
    def roster(self) -> Roster:
        return roster_of(self.draft.options)

    def reseat(self, roster: Roster, reply: Reply) -> None:
        people = tuple(player.name for player in roster.playing if not player.computer)
        self._step(self.draft.choosing(players=people, bots=len(roster.playing) - len(people)))

    @property
    def _question(self) -> Question:
        question = next_question(self.draft)
        assert question, "a settled lobby gives way to its game"
        return question

    def prompt(self, *, brief: bool, phonetic: bool) -> Prompt:
        return self._question.prompt

    def hear(self, heard: Heard, reply: Reply) -> None:
        name = heard.readings[0].intent.name
        if name == "undo":
            self._undo(reply)
        elif name in _ABOUT_A_GAME:
            seated = line(" So far I have {names}.", names=listing(self.roster.names))
            reply.say("We haven't started yet.{seated}", seated=seated if self.roster.names else "")
        elif name != "carry_on" or self.draft.unfinished:
            self._step(self._question.answer(self.draft, heard, reply))

    def _step(self, draft: Draft) -> None:
        if draft != self.draft:
            self._earlier = (*self._earlier, self.draft)[-_UNDO_DEPTH:]
            self.draft = draft

    def _undo(self, reply: Reply) -> None:
        if not self._earlier:
            reply.say("There's nothing to undo.")
            return
        self.draft, self._earlier = self._earlier[-1], self._earlier[:-1]
        reply.say("Undone.")

    def view(self, player: PlayerId | None) -> View:
        options = self.draft.options
        if options.game is None:
            return View(title="voicehost")
        seats = tuple(SeatView(each.name, each.computer, id=each.id) for each in self.roster.seated)
        return View(options.game, plain((self.draft.game.title,)), seats=seats)
