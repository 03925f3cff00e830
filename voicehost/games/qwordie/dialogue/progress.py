"""A game and the conversation about it, as they are saved. Add fields, never rename them."""

from dataclasses import dataclass
from typing import Literal

from voicehost.dialogue.options import Table
from voicehost.games.qwordie.rules.state import Game

SpellingStage = Literal[
    "who",  # physical tiles: the speller wasn't named
    "letters",  # waiting for the first letter, or quietly for the next
    "read_back",
    "mending",  # the read-back got a no, or the tiles can't make what was heard
]


@dataclass(frozen=True)
class Spelling:
    stage: SpellingStage
    seat: int
    letters: str = ""  # capitals
    typed: bool = False
    announced: str = ""  # the word said before its letters, as the recogniser spells it


@dataclass(frozen=True)
class Stealing:
    """A steal that lacks its tile, its victim or both."""

    tile: str = ""
    victim: int | None = None


@dataclass(frozen=True)
class Request:
    """A move that has been asked for, and may have to wait for a yes."""

    move: Literal["take", "draw", "steal", "pass", "skip", "undo", "run_out", "recount"]
    tile: str = ""
    then_pass: bool = False
    seat: int = 0  # stolen from, or recounted
    stack: int = 0


@dataclass(frozen=True)
class Progress:
    table: Table
    game: Game
    card_opened_at: int = 0  # the count of turns played by then
    # At most one of these is set.
    spelling: Spelling | None = None
    stealing: Stealing | None = None
    confirming: Request | None = None
