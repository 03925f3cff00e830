"""A game, and the question that the host has open about it."""

from dataclasses import dataclass, replace
from typing import Literal

from voicehost.dialogue.options import Table
from voicehost.games.qwordie.rules.state import GOALS, QwordieGame, Strength
from voicehost.players import PlayerId

SpellingStage = Literal[
    "who",  # physical tiles: the speller wasn't named
    "letters",  # waiting for the first letter, or quietly for the next
    "read_back",
    "mending",  # the read-back got a no, or what was heard can't be played
    "checking",  # the table is looking the word up on its own card
]
RequestKind = Literal["take", "draw", "steal", "pass", "skip", "undo", "run_out", "recount", "goal"]


@dataclass(frozen=True)
class WordDraft:
    stage: SpellingStage
    player: PlayerId
    letters: str = ""  # capitals, and ? for a BLANK whose letter wasn't named
    typed: bool = False
    announced: str = ""  # the word said before its letters, as the recogniser spells it


@dataclass(frozen=True)
class Stealing:
    """A steal that lacks its tile, its victim or both."""

    tile: str = ""
    victim: PlayerId | None = None


@dataclass(frozen=True)
class MoveRequest:
    """A move that has been asked for, and may have to wait for a yes."""

    move: RequestKind
    tile: str = ""
    then_pass: bool = False
    player: PlayerId = 0  # stolen from, or recounted
    number: int = 0  # the stack, or the line


@dataclass(frozen=True)
class QwordieState:
    table: Table  # as it was set up; the game has the present roster
    game: QwordieGame
    card_opened_at: int = 0  # the count of turns played by then
    question: WordDraft | Stealing | MoveRequest | None = None

    def asking(self, question: WordDraft | Stealing | MoveRequest | None) -> "QwordieState":
        return replace(self, question=question)


def goal_of(table: Table) -> int:
    return int(table.options["win_at"] or GOALS[table.options["length"] or "short"])


def strength_of(table: Table) -> Strength:
    return "hard" if table.options["bot_level"] == "hard" else "easy"
