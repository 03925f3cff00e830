"""A game of Qwordie as plain, frozen data, and what a move can do to it."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias, TypeVar

from voicehost.errors import IllegalMove
from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.players import Player, PlayerId, Roster
from voicehost.speech import Sayable, line, plain

Strength = Literal["easy", "hard"]
MoveKind = Literal[
    "take", "draw", "steal", "pass", "word", "try", "allowance", "recount", "ending",
    "goal", "cards", "target", "seats",
]  # fmt: skip

FEWEST_SEATS, MOST_SEATS = 2, 6
GOALS = {"short": 11, "longer": 15, "epic": 19}


class Refused(IllegalMove):
    """Keeps the reason in parts, so that the tile A is not read as the article."""

    def __init__(self, template: str, /, **values: Sayable) -> None:
        self.line = line(template, **values)
        super().__init__(plain(self.line))


@dataclass(frozen=True)
class Declaration:
    """A judged word, and where its tiles went."""

    player: PlayerId
    word: str  # capitals, with ? for a BLANK whose letter was never settled
    tiles: str  # as laid out, with ? where a BLANK stood in
    correct: bool
    shares: Mapping[PlayerId, int] = field(default_factory=dict)  # of a wrong word
    top_up: str = ""  # the tiles from a virtual tin that evened the shares out
    spared: bool = False  # wrong, but a child's first try, so no tile moved


@dataclass(frozen=True)
class TileGain:
    """A tile that came to a hand."""

    player: PlayerId
    tile: str
    how: Literal["take", "draw", "steal"]
    to_table: str = ""  # the second tile of a draw
    victim: PlayerId | None = None


@dataclass(frozen=True)
class Target:
    """The word that a player says they are collecting tiles for."""

    word: str = field(repr=False)  # as they gave it
    private: bool = False


@dataclass(frozen=True)
class Position:
    """All that undo puts back. With physical tiles every heap is empty, and only stacks count."""

    roster: Roster
    hands: tuple[str, ...]  # these three are by id, with leavers
    stacks: tuple[int, ...]
    strengths: tuple[Strength, ...]  # at which the computer plays, or would play, each seat
    turn: PlayerId
    goal: int
    table: str = ""
    tin: str = field(default="", repr=False)  # in drawing order
    stacked: str = ""  # the tiles that have gone to stacks
    steals_used: int = 0
    taken: bool = False  # this turn's one take is spent
    dry_passes: int = 0  # passes in a row with nothing left to take
    appeal: Declaration | None = None  # the wrong verdict that "allow it" would turn
    winners: tuple[PlayerId, ...] = ()  # empty until the game ends
    own_cards: bool = False  # the table reads and checks its own
    gains: tuple[TileGain, ...] = ()  # each player's latest, oldest first
    streak: tuple[PlayerId, ...] = ()  # one player, once for each card that they have won running
    # These two last for one card.
    targets: Mapping[PlayerId, Target] = field(default_factory=dict)
    spared: tuple[PlayerId, ...] = ()  # who has had their free try

    def between_cards(self) -> "Position":
        """Without what belongs to the open card, such as the appeal against a free try."""
        appeal = None if self.appeal and self.appeal.spared else self.appeal
        return replace(self, targets={}, spared=(), appeal=appeal)


@dataclass(frozen=True)
class UndoStep:
    """The position before one thing that a person did."""

    board: Position
    move: MoveKind
    player: PlayerId | None = None  # None for a decision of the whole table
    tin_drawn: bool = False  # by them, or by a computer player since


@dataclass(frozen=True)
class Closed:
    """A card that has been won, lost or skipped."""

    card: QwordieCard | None  # None for one of the table's own
    declaration: Declaration | None


@dataclass(frozen=True)
class QwordieGame:
    board: Position
    virtual: bool
    seed: int
    second_tries: bool = False
    # The two secrets stay out of repr, and so out of every log and traceback.
    # While the table plays its own cards, the host's waits here unread.
    card: QwordieCard | None = field(default=None, repr=False)
    memories: Mapping[PlayerId, tuple[str, ...]] = field(default_factory=dict, repr=False)
    card_open: bool = False  # False from a verdict until the next card
    last: Closed | None = None
    cards_drawn: int = 0  # from the host's deck
    turns_played: int = 0
    shakes: int = 0
    history: tuple[UndoStep, ...] = ()

    @property
    def over(self) -> bool:
        return bool(self.board.winners)

    @property
    def roster(self) -> Roster:
        return self.board.roster

    @property
    def player(self) -> Player:
        """Whose turn it is. With physical tiles, who opened the card."""
        return self.roster[self.board.turn]

    @property
    def hand(self) -> str:
        return self.board.hands[self.board.turn]

    def opponents(self, player: PlayerId) -> list[PlayerId]:
        """The others who are playing, starting on this one's left."""
        return [each for each in self.roster.left_of(player) if each != player]

    def changed(self, **of_the_board: Any) -> "QwordieGame":
        return replace(self, board=replace(self.board, **of_the_board))


@dataclass(frozen=True)
class Passed:
    player: PlayerId


@dataclass(frozen=True)
class Spared:
    declaration: Declaration


@dataclass(frozen=True)
class Overruled:
    declaration: Declaration  # as it was first judged


# What a move did, for the dialogue to announce. All of it is public.
Happening: TypeAlias = TileGain | Passed | Closed | Spared | Overruled
Moved: TypeAlias = tuple[QwordieGame, Happening]
Move: TypeAlias = Callable[[QwordieGame], Moved]

_Value = TypeVar("_Value")


def with_value(by_id: tuple[_Value, ...], player: PlayerId, value: _Value) -> tuple[_Value, ...]:
    return (*by_id[:player], value, *by_id[player + 1 :])


def chance(seed: int, purpose: str, counter: int) -> random.Random:
    """A stream for each purpose, so that the deck, say, has no bearing on the tiles."""
    return random.Random(f"{seed}:{purpose}:{counter}")
