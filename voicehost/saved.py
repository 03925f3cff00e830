"""What the dialogue hands to storage, and gets back: games as plain data, and the records."""

from dataclasses import dataclass
from typing import Any

import msgspec

SCHEMA = 2


@dataclass(frozen=True)
class SavedGame:
    serial: int  # counts the games of this run; a new number means a new game, so a new deck
    game: str
    finished: bool
    deck: list[Any]  # every card, in playing order; fixed for the whole game
    state: dict[str, Any]
    played: tuple[str, ...] = ()  # the texts of the cards drawn so far, oldest first
    schema: int = SCHEMA  # of `deck` and `state`; each game upgrades its own


class Schema(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A stored shape. Its fields have no defaults, so a renamed one is an error and not a reset."""


class Result(Schema, frozen=True):
    """A finished game."""

    game: str
    scores: dict[str, int]  # leavers too
    winners: tuple[str, ...]


class Records(Schema, frozen=True):
    """What the host remembers from game to game."""

    tonight: tuple[Result, ...]
    bests: dict[str, dict[str, int]]  # game -> name -> score
    names: tuple[str, ...]  # everybody met, the latest last
    accent_asked: bool


NO_RECORDS = Records((), {}, (), False)
