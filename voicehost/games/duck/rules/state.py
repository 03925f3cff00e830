"""A game of Rhymes with Duck. Players are their ids, which say nothing of where they sit."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from voicehost.games.duck.rules.card import DuckCard
from voicehost.games.duck.rules.legality import Breach
from voicehost.phonetics import Accent, Phones

FEWEST_SEATS, MOST_SEATS = 4, 8
WINNING_SCORE = 20
PENALTY_WORD = "QUACK"


@dataclass(frozen=True)
class Answer:
    """A word as it was judged when given, so that another dictionary can't change a saved game."""

    word: str  # empty for "no answer"
    phones: Phones = ()
    breach: Breach | None = None
    private: bool = False  # handed in unseen, so there was nothing to mishear


@dataclass(frozen=True)
class Round:
    number: int
    card: DuckCard
    chuck: int
    players: tuple[int, ...]  # in seat order
    answers: Mapping[int, Answer] = field(default_factory=dict)  # revealed so far, the latest last
    allowed: tuple[Answer, ...] = ()  # void words that the table has let stand
    excused: tuple[int, ...] = ()  # they left after revealing: their word counts, but no letter


@dataclass(frozen=True)
class Standing:
    points: int = 0
    letters: int = 0
    streak: int = 0  # rounds in a row with a match
    deficit: int = 0  # the furthest behind the leader since last leading


Standings = Mapping[int, Standing]


@dataclass(frozen=True)
class Duck:
    accent: Accent
    relaxed: bool
    goal: int
    seating: tuple[int, ...]  # who is playing now, in seat order
    computers: tuple[int, ...]
    round: Round  # in play; once the game is over, the one that would have come next
    standings: Standings  # of everybody who has played in this game
    scored: Round | None  # the last round, which can still be corrected
    before_scored: Standings
    winners: tuple[int, ...] | None = None  # empty where everybody has spelled the penalty word

    @property
    def over(self) -> bool:
        return self.winners is not None

    @property
    def next_player(self) -> int | None:
        waiting = (each for each in self.reveal_order(self.round) if each not in self.round.answers)
        return next(waiting, None)

    def reveal_order(self, round_: Round) -> tuple[int, ...]:
        """From Chuck's left round to Chuck, with the computers last so that nobody copies one."""
        return tuple(
            sorted(ring_from(round_.players, round_.chuck), key=self.computers.__contains__)
        )


def ring_from(seating: tuple[int, ...], player: int) -> tuple[int, ...]:
    """Once round the table, from this player's left."""
    start = seating.index(player) + 1
    return seating[start:] + seating[:start]
