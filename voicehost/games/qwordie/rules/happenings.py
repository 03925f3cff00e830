"""What a move did, for the dialogue to announce. All of it is public."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from voicehost.games.qwordie.rules.state import Closed, Declaration, Game


@dataclass(frozen=True)
class Took:
    seat: int
    tile: str


@dataclass(frozen=True)
class Drew:
    seat: int
    kept: str
    to_table: str  # empty where the tin held only one


@dataclass(frozen=True)
class Stole:
    seat: int
    tile: str
    victim: int


@dataclass(frozen=True)
class Passed:
    seat: int


@dataclass(frozen=True)
class Allowed:
    declaration: Declaration  # as it was first judged


Happening: TypeAlias = Took | Drew | Stole | Passed | Closed | Allowed
Moved: TypeAlias = tuple[Game, Happening]
Move: TypeAlias = Callable[[Game], Moved]
