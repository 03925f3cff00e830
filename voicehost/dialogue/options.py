"""What set-up settles: the options, and the table that a game starts with."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

import msgspec

from voicehost.phonetics import Accent
from voicehost.players import Player, PlayerId, Presence, Roster
from voicehost.saved import Schema


@dataclass(frozen=True)
class Options:
    """None leaves a matter open, for the host to ask about or to settle by default."""

    game: str | None = None
    players: tuple[str, ...] = ()
    first: str | None = None
    bots: int | None = None
    shuffle: bool = True
    seed: int | None = None
    accent: Accent = "us"
    ask_accent: bool = False
    level: str | None = None
    deck: str | None = None  # one of the host's own decks, by name
    own: Mapping[str, Any] = field(default_factory=dict)  # those in a game's options.py

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name) if name in _SHARED else self.own.get(name)

    def choosing(self, **values: Any) -> "Options":
        shared = {name: values.pop(name) for name in _SHARED & values.keys()}
        return replace(self, **{"own": {**self.own, **values}, **shared})


_SHARED = frozenset(each.name for each in fields(Options))


@dataclass(frozen=True)
class Table:
    roster: Roster
    first: PlayerId
    seed: int
    options: Options  # with the answers to the game's choices; None means the default


class SavedPlayer(Schema, frozen=True):
    name: str
    computer: bool
    presence: Presence


class SavedRoster(Schema, frozen=True):
    players: tuple[SavedPlayer, ...]  # by id
    seating: tuple[int, ...]

    @classmethod
    def of(cls, roster: Roster) -> "SavedRoster":
        players = (SavedPlayer(each.name, each.computer, each.presence) for each in roster.players)
        return cls(tuple(players), roster.seating)

    def restored(self) -> Roster:
        if sorted(self.seating) != list(range(len(self.players))):
            raise ValueError("the saved seats don't match the saved players")
        players = (Player(at, p.name, p.computer, p.presence) for at, p in enumerate(self.players))
        return Roster(tuple(players), self.seating)


class SavedTable(Schema, frozen=True):
    """The part of a save that is the same in every game."""

    roster: SavedRoster
    first: int
    seed: int
    given_seed: int | None
    shuffle: bool
    accent: Accent
    level: str | None
    own: dict[str, str | int | bool | None]

    @classmethod
    def of(cls, table: Table) -> "SavedTable":
        options = table.options
        settled = options.seed, options.shuffle, options.accent, options.level, dict(options.own)
        return cls(SavedRoster.of(table.roster), table.first, table.seed, *settled)

    @classmethod
    def from_schema_1(cls, old: dict[str, Any], own: tuple[str, ...]) -> "SavedTable":
        """Seat numbers become ids. `own` names the options that are this game's."""
        options = old["options"]
        players = [
            {"name": name, "computer": name in old["computers"], "presence": "playing"}
            for name in old["players"]
        ]
        upgraded = {
            "roster": {"players": players, "seating": list(range(len(players)))},
            "given_seed": options["seed"],
            "own": {name: options[name] for name in own},
            **{name: old[name] for name in ("first", "seed")},
            **{name: options[name] for name in ("shuffle", "accent", "level")},
        }
        return msgspec.convert(upgraded, cls)

    def restored(self, game: str) -> Table:
        options = Options(
            game,
            shuffle=self.shuffle,
            seed=self.given_seed,
            accent=self.accent,
            level=self.level,
            own=self.own,
        )
        return Table(self.roster.restored(), self.first, self.seed, options)
