"""Where the Duck dialogue stands. These fields are the saved format."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from voicehost.dialogue.options import Table
from voicehost.dialogue.reply import Reply
from voicehost.games.duck.rules.card import DuckCard
from voicehost.games.duck.rules.state import Duck, Round

Step = Literal["card", "thinking", "reveal"]


@dataclass(frozen=True)
class Guess:
    word: str
    probability: float


@dataclass(frozen=True)
class Evidence:
    """What the host knows about one seat's word, beyond its best guess."""

    planned: str | None = None  # a computer's word or a typed secret, not yet revealed
    guesses: tuple[Guess, ...] = ()  # empty where the word is certain
    rejected: tuple[str, ...] = ()  # the player has said that it was none of these
    follows: int | None = None  # "same as" this seat


@dataclass(frozen=True)
class Aside:
    """A question to one seat that comes before the step's own prompt."""

    seat: int
    scored: bool  # it concerns the scored round, not the one in play
    offered: tuple[str, ...] = ()  # the words to choose from; none asks for the word again
    rejected: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()  # not offered, but the question must tell its word from them
    is_name: bool = False  # the one word offered is a player's name, which may have been a tag


@dataclass(frozen=True)
class State:
    game: Duck
    evidence: tuple[Evidence, ...]
    drawn: int  # how many cards have been taken from the deck
    step: Step = "thinking"
    aside: Aside | None = None
    latest: int | None = None  # whose word the host last read back: what "no" objects to
    latest_scored: bool = False
    questions: int = 0  # put in this round
    own_cards: bool = False

    @property
    def just_scored(self) -> bool:
        """A "no" now would object to a word of the scored round."""
        return self.latest is not None and self.latest_scored


@dataclass
class Play:
    """One input's worth of work: the state as it changes, with all that the change needs."""

    state: State
    table: Table
    deck: tuple[DuckCard, ...]
    reply: Reply

    @property
    def game(self) -> Duck:
        return self.state.game

    def round(self, scored: bool) -> Round:
        return self.game.scored if scored and self.game.scored else self.game.round

    def name(self, seat: int) -> str:
        return self.table.players[seat]

    def update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def note(self, seat: int, evidence: Evidence) -> None:
        old = self.state.evidence
        self.update(evidence=(*old[:seat], evidence, *old[seat + 1 :]))
