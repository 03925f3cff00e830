"""Who is at the table. A player keeps one id for the whole game, wherever they sit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

PlayerId: TypeAlias = int  # given out from 0, in order of arrival, and never reused
Presence = Literal["playing", "out", "left"]

TEAM_JOIN = " and "
NEWCOMER: PlayerId = -1  # a sender with no seat yet, who may only ask for one


@dataclass(frozen=True)
class Player:
    id: PlayerId
    name: str
    computer: bool = False
    presence: Presence = "playing"

    @property
    def plays(self) -> bool:
        return self.presence == "playing"

    @property
    def is_team(self) -> bool:
        """Two people in one seat, whose name takes a plural verb."""
        return TEAM_JOIN in self.name


@dataclass(frozen=True)
class Roster:
    players: tuple[Player, ...] = ()  # everybody who has sat down in this game, by id
    seating: tuple[PlayerId, ...] = ()  # going left; a leaver stays, so that a turn can pass on

    @classmethod
    def of(cls, people: Sequence[str], computers: Sequence[str] = ()) -> "Roster":
        names = (*people, *computers)
        players = tuple(Player(at, name, at >= len(people)) for at, name in enumerate(names))
        return cls(players, tuple(range(len(names))))

    def __getitem__(self, player: PlayerId) -> Player:
        return self.players[player]

    @property
    def seated(self) -> tuple[Player, ...]:
        """In seat order, with those who are sitting out but without leavers."""
        return tuple(self[each] for each in self.seating if self[each].presence != "left")

    @property
    def playing(self) -> tuple[Player, ...]:
        return tuple(player for player in self.seated if player.plays)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.seated)

    def named(self, name: str) -> Player | None:
        return next((player for player in self.players if player.name == name), None)

    def left_of(self, player: PlayerId) -> tuple[PlayerId, ...]:
        """Those who are playing, from this one's left all the way round to this one."""
        at = self.seating.index(player) + 1
        return tuple(each for each in self.seating[at:] + self.seating[:at] if self[each].plays)

    def afresh(self) -> "Roster":
        """For a new game: without the leavers, and numbered in seat order."""
        players = tuple(replace(player, id=at) for at, player in enumerate(self.seated))
        return Roster(players, tuple(range(len(players))))

    def changed(self, player: PlayerId, **changes: Any) -> "Roster":
        players = list(self.players)
        players[player] = replace(players[player], **changes)
        return replace(self, players=tuple(players))

    def joined(self, name: str, *, computer: bool = False) -> "Roster":
        """With a newcomer, who sits last."""
        newcomer = Player(len(self.players), name, computer)
        return Roster((*self.players, newcomer), (*self.seating, newcomer.id))

    def moved(self, player: PlayerId, neighbour: PlayerId, *, after: bool) -> "Roster":
        seating = [each for each in self.seating if each != player]
        seating.insert(seating.index(neighbour) + after, player)
        return replace(self, seating=tuple(seating))

    def swapped(self, one: PlayerId, other: PlayerId) -> "Roster":
        exchange = {one: other, other: one}
        return replace(self, seating=tuple(exchange.get(each, each) for each in self.seating))
