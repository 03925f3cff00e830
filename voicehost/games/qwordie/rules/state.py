"""A game of Qwordie as plain, frozen data. This is the save format: add fields, never rename."""

import random
from dataclasses import dataclass, field
from typing import Literal

from voicehost.games.qwordie.rules.card import QwordieCard

Strength = Literal["easy", "hard"]
MoveKind = Literal["take", "draw", "steal", "pass", "word", "allowance", "recount", "ending"]

FEWEST_SEATS, MOST_SEATS = 2, 6
GOALS = {"short": 11, "longer": 15, "epic": 19}


@dataclass(frozen=True)
class Seat:
    name: str
    strength: Strength | None = None  # None for a person


@dataclass(frozen=True)
class Declaration:
    """A judged word, and where its tiles went."""

    seat: int
    word: str  # capitals
    tiles: str  # as laid out, with ? where a BLANK stood in
    correct: bool
    shares: tuple[int, ...] = ()  # of a wrong word: what each seat's stack gained
    top_up: str = ""  # the tiles from a virtual tin that evened the shares out


@dataclass(frozen=True)
class Board:
    """All that undo puts back. With physical tiles every heap is empty, and only stacks count."""

    hands: tuple[str, ...]
    stacks: tuple[int, ...]
    turn: int
    table: str = ""
    tin: str = field(default="", repr=False)  # in drawing order
    stacked: str = ""  # the tiles in all the stacks together
    steals_used: int = 0
    taken: bool = False  # this turn's one take is spent
    dry_passes: int = 0  # passes in a row with nothing left to take
    appeal: Declaration | None = None  # the wrong verdict that "allow it" would turn
    winners: tuple[int, ...] = ()  # empty until the game ends


@dataclass(frozen=True)
class Step:
    """The board before one thing that a person did."""

    board: Board
    move: MoveKind
    tin_drawn: bool = False  # by them, or by a computer player since


@dataclass(frozen=True)
class Closed:
    """A card whose answers are out."""

    card: QwordieCard
    declaration: Declaration | None  # None where it was skipped


@dataclass(frozen=True)
class Game:
    seats: tuple[Seat, ...]
    goal: int
    virtual: bool
    seed: int
    board: Board
    # The two secrets stay out of repr, and so out of every log and traceback.
    card: QwordieCard | None = field(default=None, repr=False)  # None until the next is drawn
    memories: tuple[tuple[str, ...], ...] = field(default=(), repr=False)  # by seat
    last: Closed | None = None
    cards_drawn: int = 0
    turns_played: int = 0
    shakes: int = 0
    history: tuple[Step, ...] = ()

    @property
    def over(self) -> bool:
        return bool(self.board.winners)

    @property
    def player(self) -> Seat:
        """Whose turn it is. With physical tiles, who opened the card."""
        return self.seats[self.board.turn]

    @property
    def hand(self) -> str:
        return self.board.hands[self.board.turn]

    def opponents(self, seat: int) -> list[int]:
        """The other seats, starting on this one's left."""
        return [(seat + step) % len(self.seats) for step in range(1, len(self.seats))]


def chance(seed: int, purpose: str, counter: int) -> random.Random:
    """A stream for each purpose, so that the deck, say, has no bearing on the tiles."""
    return random.Random(f"{seed}:{purpose}:{counter}")
