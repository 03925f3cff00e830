"""The host's modes. It is in exactly one, and all but Hosting put a prompt of their own."""

from dataclasses import dataclass, replace
from typing import TypeAlias

from voicehost.dialogue.phrasings import CARRY_ON, NO, WAKE, YES
from voicehost.dialogue.scene import YES_NO_BUTTONS, Prompt
from voicehost.language.expectation import Expectation, phrasing
from voicehost.language.heard import Heard
from voicehost.saved import SavedGame
from voicehost.speech import Line, line
from voicehost.view import Button


@dataclass(frozen=True)
class Hosting:
    """The scene has the floor."""


@dataclass(frozen=True)
class Done:
    """The host has said goodbye."""


@dataclass(frozen=True)
class Asleep:
    unfinished: SavedGame | None  # to offer on waking

    prompt = Prompt(
        line("Say, hello host, when you'd like a game."),
        line("Say “hello host”, press Enter or touch Start."),
        (),
        Expectation("wake", (WAKE,), amid_chatter=True),
        (Button("Start", "hello host"),),
    )


@dataclass(frozen=True)
class Paused:
    prompt = Prompt(
        line("We're paused. Say carry on when you're back."),
        line("Paused. Say carry on to go on with the game."),
        line("Say carry on to go back to the game."),
        Expectation("paused", (CARRY_ON,), amid_chatter=True),
        (Button("Carry on", "carry on"),),
        patience=300.0,
    )


@dataclass(frozen=True)
class Confirming:
    """A request that waits for a yes. Silence or any other command lets it lapse."""

    question: Line
    request: Heard
    about: str  # "we're done" is a yes to one question and a no to another
    behind: Hosting | Paused

    @property
    def prompt(self) -> Prompt:
        return Prompt(
            self.question,
            line("{question} Say yes or no.", question=self.question),
            line("Say yes to go ahead, or no to leave things as they are."),
            Expectation("yes-no", (replace(YES, costly=True), NO), about=self.about),
            YES_NO_BUTTONS,
        )


Mode: TypeAlias = Hosting | Paused | Confirming | Asleep | Done

ANOTHER_GAME = Prompt(
    line("Would you like another game?"),
    line("Shall we play again? Say yes, no, or something different."),
    line(
        "Say yes for the same game again, no to finish, or something different to change the game "
        "or the players. You can still correct the last result."
    ),
    Expectation(
        "yes-no",
        (YES, replace(NO, costly=True)),
        (
            phrasing(
                "yes", "[play] again", "(another game|same again|rematch|[the] same game [again])"
            ),
            phrasing("change", "something (different|else)", "(different|new) players"),
            phrasing("change", "[a|the] (different|other) game", "change the (game|players)"),
            phrasing("no", "finish", costly=True),
        ),
        about="again",
    ),
    (
        Button("Play again", "yes"),
        Button("Something different", "something different"),
        Button("Finish", "quit"),
    ),
    patience=45.0,
)
