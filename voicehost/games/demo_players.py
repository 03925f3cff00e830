"""What synthetic players do in any game. They go by what the host shows and says."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass

from voicehost.events import Event, Listen, Say
from voicehost.language.expectation import Expectation
from voicehost.language.letters import NATO
from voicehost.language.parser import parse
from voicehost.speech import Line, plain, spelled
from voicehost.view import View


@dataclass(frozen=True)
class Remark:
    player: str
    line: Line
    corrects: bool = False  # it puts a mishearing right


def phonetic(word: str) -> str:
    return ", ".join(NATO[letter].capitalize() for letter in word.upper() if letter in NATO)


class Players(ABC):
    def __init__(self) -> None:
        self.view = View()
        self.listen = Listen("")
        self.last_told: Line = ()
        self.tries = 0  # remarks since the game last moved on
        self._positions: set[object] = set()
        self._meant: tuple[str, Expectation] | None = None

    def show(self, view: View) -> None:
        self.view = view

    def show_players(self, view_for: object) -> None:  # noqa: B027
        """They have no phones."""

    def status(self, state: str, detail: str = "", aloud: bool = True) -> None:  # noqa: B027
        """They wait to be asked."""

    def event(self, event: Event) -> None:
        if isinstance(event, Listen):
            self.listen = event
        elif isinstance(event, Say):
            self.last_told = event.line

    def next_remark(self, expectation: Expectation) -> Remark:
        view = self.view
        position = (view.card, view.seats, view.table, view.winners, view.turn)
        self.tries = self.tries + 1 if position in self._positions else 0
        self._positions.add(position)

        quoted = re.match(r"Did you say,? (.*?)\?", view.prompt)
        if quoted and self._meant:
            said, then = self._meant
            return self.yes_or_no(
                parse(quoted[1], then, typed=True) == parse(said, then, typed=True)
            )
        if view.paused:
            return self.remark("Let's carry on.", corrects=True)
        remark = self.play() if view.winners is None else self.after_the_game()
        self._meant = plain(remark.line), expectation
        return remark

    @abstractmethod
    def play(self) -> Remark:
        """The reply to the present prompt."""

    def after_the_game(self) -> Remark:
        if self.view.prompt.startswith("Do you want to stop"):
            return self.yes_or_no(True)
        return self.remark(self.in_turn("No, thank you.", "No.", "No thanks."))

    def remark(self, said: str | Line, *, by: str = "", corrects: bool = False) -> Remark:
        player = by or self.listen.player or self.view.turn or self.view.seats[0].name
        return Remark(player, (said,) if isinstance(said, str) else said, corrects)

    def yes_or_no(self, yes: bool) -> Remark:
        if yes:
            return self.remark(self.in_turn("Yes, that's right.", "Yes.", "Yes, it is."))
        return self.remark(
            self.in_turn("No, that's wrong.", "No.", "That's not right."), corrects=True
        )

    def letters(self, word: str) -> Line:
        """A spelling, in another style each time that it has been heard and refused."""
        styles = (phonetic(word),), spelled(word), (phonetic(word).replace(",", "."),)
        return styles[self.tries // 2 % len(styles)]

    def in_turn(self, *wordings: str) -> str:
        """Another wording at each try, as one that was misheard would be misheard again."""
        return wordings[self.tries % len(wordings)]
