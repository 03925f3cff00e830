"""A game of Rhymes with Duck. Seats are numbers. These fields are the saved format."""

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


@dataclass(frozen=True)
class Round:
    number: int
    card: DuckCard
    chuck: int
    answers: tuple[Answer | None, ...]  # by seat; None until revealed
    allowed: tuple[Answer, ...] = ()  # void words that the table has let stand
    given: tuple[int, ...] = field(default=(), compare=False)  # seats, the latest word last

    @property
    def reveal_order(self) -> tuple[int, ...]:
        seats = len(self.answers)
        return tuple((self.chuck + step) % seats for step in range(1, seats + 1))

    @property
    def next_seat(self) -> int | None:
        return next((seat for seat in self.reveal_order if self.answers[seat] is None), None)


@dataclass(frozen=True)
class Standings:
    scores: tuple[int, ...]
    letters: tuple[int, ...]


@dataclass(frozen=True)
class Duck:
    accent: Accent
    relaxed: bool
    round: Round  # in play; once the game is over, the one that would have come next
    standings: Standings
    scored: Round | None  # the last round, which can still be corrected
    before_scored: Standings
