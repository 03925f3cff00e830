"""The seam between the host and a game: what a game's dialogue provides, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from voicehost.dialogue.options import Options, Table
from voicehost.dialogue.reply import Reply
from voicehost.language.expectation import Expectation, Phrasing
from voicehost.language.heard import Heard
from voicehost.phonetics import Accent
from voicehost.players import PlayerId, Roster
from voicehost.saved import NO_RECORDS, Records, SavedGame
from voicehost.speech import Line, Part
from voicehost.view import Button, View

YES_NO_BUTTONS = (Button("Yes", "yes"), Button("No", "no"))


@dataclass(frozen=True)
class Prompt:
    """What the host is waiting for. It follows from the state alone, so a save resumes at it."""

    line: Line  # ends every reply, so keep it short: "Cy?"
    nudge: Line  # the same in other, fuller words, after silence or a mishearing; also displayed
    help: Line  # "what can I say", for this moment
    expectation: Expectation  # the host adds the players and the standing commands
    buttons: tuple[Button, ...] = ()
    rescue: Line = ()  # takes the nudge's place from the second failure on
    patience: float = 20.0  # seconds of silence before the nudge
    secret_from: str = ""  # the player whose secret the keyboard's next line is


class Scene(ABC):
    """A stretch of dialogue.

    Attributes are rebound and never mutated, so a shallow copy can try an input out.
    """

    standing: tuple[Phrasing, ...] = ()  # commands that work at every prompt, even in a pause
    takes_secrets = False  # it wants the intent `secret`
    weighs_doubt: tuple[str, ...] = ()  # costly intents that the scene has confirmed by itself
    offers_guesses: tuple[str, ...] = ()  # and those that it asks about when they are only guessed

    @property
    @abstractmethod
    def roster(self) -> Roster: ...

    @abstractmethod
    def reseat(self, roster: Roster, reply: Reply) -> None:
        """Take a changed table, as a step that can be undone, or raise IllegalMove.

        The host has said what changed, and keeps between two and the game's most seats playing.
        """

    @abstractmethod
    def prompt(self, *, brief: bool, phonetic: bool) -> Prompt: ...

    @abstractmethod
    def hear(self, heard: Heard, reply: Reply) -> None:
        """Act on input that has a reading. The host adds the next prompt.

        The host has already had a doubtful `costly` phrasing confirmed, and keeps the commands
        that are the same in every game. Besides its own intents, a scene gets whose_turn, score,
        scores, last_round, card, undo, allow and carry_on, for which the prompt is answer enough.
        A typed secret comes as `secret`, with its `text`, and its `player` where that is known.
        """

    @property
    def standing_words(self) -> tuple[tuple[str, str], ...]:
        """Names and words that were read back and stood, from which hearing learns the voices."""
        return ()

    def prompted(self) -> None:  # noqa: B027
        """Note that the host has just put its prompt, so that a reply may be to that."""

    def unheard(self) -> None:  # noqa: B027
        """Note input that was ignored or not caught."""

    def silence(self, reply: Reply) -> bool:
        """The prompt's patience has run out. True if the scene moves on, so needs no nudge."""
        return False

    @abstractmethod
    def view(self, player: PlayerId | None) -> View:
        """The public view, or one player's. The host fills in the prompt and its buttons."""


class GameScene(Scene):
    """A game in play. Once it is finished the host asks about another game in place of the
    scene's prompt, and still passes on its standing commands, undo and allow."""

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @property
    @abstractmethod
    def table(self) -> Table:
        """The seats and settings, for another game like this one."""

    @property
    def roster(self) -> Roster:
        return self.table.roster

    @property
    @abstractmethod
    def scores(self) -> Mapping[PlayerId, int]:
        """Everybody's, leavers too."""

    @property
    def final_buttons(self) -> tuple[Button, ...]:
        """What the finished game offers beside another one."""
        return ()

    @property
    @abstractmethod
    def deck(self) -> Sequence[Any]:
        """The cards, for another game: after a resume they may exist nowhere else."""

    @property
    @abstractmethod
    def played(self) -> tuple[str, ...]:
        """The texts of the cards drawn so far, oldest first."""

    @property
    @abstractmethod
    def saved_deck(self) -> list[Any]:
        """The deck as plain data. Asked for at every move, so keep it ready."""

    @abstractmethod
    def saved_state(self) -> dict[str, Any]:
        """All the rest as plain data, in the present schema."""

    @abstractmethod
    def recap(self, reply: Reply) -> None:
        """Repeat the latest card and standings events, and say where the game stands."""


@dataclass(frozen=True)
class Alternative:
    value: str
    label: str  # on its button; typing it must match one of the templates
    templates: tuple[str, ...]


@dataclass(frozen=True)
class Choice:
    """A set-up question, put when the flags leave its option open."""

    option: str  # a shared option, or one of the game's own
    question: str
    help: str
    alternatives: tuple[Alternative, ...]
    applies: Callable[[Options], bool] = lambda _: True  # options.bots is settled by then


@dataclass(frozen=True)
class Game:
    """Everything the host knows of a game. Each game's game.py has one."""

    name: str
    title: Part
    called: tuple[str, ...]  # templates for choosing it
    fewest: int
    most: int
    starter_question: str
    tutorial: tuple[str, ...]  # paragraphs, under a minute in all; also the reply to "rules"
    card_text: Callable[[Any], str]
    suitable: Callable[[Any, Table], bool]  # is this card for this table? If none is, all are
    start: Callable[[Table, Sequence[Any], Reply], GameScene]  # given the cards in playing order
    restore: Callable[[SavedGame], GameScene]  # of any released schema
    choices: tuple[Choice, ...] = ()
    allows_computers: Callable[[Options], bool] = lambda _: True
    lines: Path | None = None  # examples of what people say in it, for language/everyday
    summary: str = ""  # a few words after the title and "is", for a table that must choose
    keeps_unsuitable: bool = False  # after the rest, as they may suit the table once it changes
    uses_accent: bool = False  # the table's accent bears on the result
    # For `hear`: what each kind of prompt listens for, given only a card and a hand of tiles.
    lone_prompts: Mapping[str, Callable[[str, str, Accent], Expectation]] = field(
        default_factory=dict
    )


@dataclass(frozen=True)
class Resources:
    """What the machine offers the host."""

    games: Mapping[str, Game]
    deck: Callable[[str], Sequence[Any]]  # a game's cards
    played: Callable[[str], Sequence[str]]  # the texts of a game's used cards, oldest first
    entropy: int  # the seed, where the options give none
    voices: tuple[str, ...] = ()  # the default first
    poor_hearing: bool = False  # the recogniser is the fallback, so confirm more
    records: Records = NO_RECORDS
    is_saved: Callable[[], bool] = lambda: True  # the latest move reached the disk
    how_to_join: Callable[[], Line] = tuple  # by phone; nothing, where phones are off
    own_decks: Callable[[str], Sequence[str]] = lambda _: ()  # a game's decks in the host's home
    own_deck: Callable[[str, str], Sequence[Any]] = lambda game, name: ()  # may raise UserError
