"""Where the Duck dialogue stands."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from voicehost.dialogue.options import Table
from voicehost.dialogue.reply import Reply
from voicehost.games.duck.rules.card import DuckCard
from voicehost.games.duck.rules.state import Duck, Round
from voicehost.players import PlayerId, Roster
from voicehost.speech import Line, listing

LEARNING_ROUNDS = 2  # after these the table knows what to say

Phase = Literal["card", "thinking", "reveal"]
CheckKind = Literal[
    "doubt",  # which of the offered words was it?
    "again",  # what was the word, in the scored round?
    "offer",  # is this your word? It may be a name, a remark or somebody else's talk
    "insisted",  # was that you, correcting the read-back?
    "unlock",  # does the table agree to change a private word? What is offered stays secret
    "sound",  # which way is the table's own card said?
]


@dataclass(frozen=True)
class Guess:
    word: str
    probability: float


@dataclass(frozen=True)
class Evidence:
    """What the host knows about one player's word, beyond its best guess."""

    planned: str | None = None  # a computer's word or a secret, not yet revealed
    sent: int = 0  # counts the secrets, so that the same word again looks like a new one
    by_phone: bool = False
    aloud: bool = False  # they let the keyboard go by, and will say their word
    guesses: tuple[Guess, ...] = ()  # empty where the word is certain
    rejected: tuple[str, ...] = ()  # the player has said that it was none of these
    follows: PlayerId | None = None  # "same as" this player


@dataclass(frozen=True)
class Check:
    """A question about one player's word, which comes before the phase's own prompt."""

    kind: CheckKind
    player: PlayerId
    scored: bool = False  # it concerns the scored round, not the one in play
    offered: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()  # not offered, but the question must tell its word from them


@dataclass(frozen=True)
class DuckState:
    roster: Roster
    game: Duck
    drawn: tuple[int, ...]  # the places in the deck of the cards taken so far
    evidence: Mapping[PlayerId, Evidence] = field(default_factory=dict)
    phase: Phase = "thinking"
    check: Check | None = None
    latest: PlayerId | None = None  # whose word the host last read back: what "no" objects to
    latest_scored: bool = False
    questions: int = 0  # put in this round
    own_cards: bool = False
    passing: bool = False  # the keyboard goes round for everybody's word
    typing: PlayerId | None = None  # has asked to type a secret on the next line
    exposed: bool = False  # words for this card were heard, though that has been undone

    @property
    def just_scored(self) -> bool:
        """A "no" now would object to a word of the scored round."""
        return self.latest is not None and self.latest_scored

    @property
    def begun(self) -> bool:
        """Whether this round's reveals have."""
        return self.phase == "reveal" or bool(self.game.round.answers)

    def known(self, player: PlayerId) -> Evidence:
        return self.evidence.get(player, Evidence())


@dataclass
class Play:
    """One input's worth of work: the state as it changes, with all that the change needs."""

    state: DuckState
    table: Table  # as the game began
    deck: tuple[DuckCard, ...]
    reply: Reply

    @property
    def game(self) -> Duck:
        return self.state.game

    @property
    def kids(self) -> bool:
        return self.table.options.level == "kids"

    @property
    def prompt_gives_card(self) -> bool:
        """In brief, after the first round, one sentence is both the card and the prompt."""
        state = self.state
        plain = not (state.begun or state.check or state.passing or state.typing is not None)
        return self.reply.brief and plain and self.game.round.number > 1

    def round(self, scored: bool) -> Round:
        return self.game.scored if scored and self.game.scored else self.game.round

    def name(self, player: PlayerId) -> str:
        return self.state.roster[player].name

    def names(self, players: Iterable[PlayerId]) -> Line:
        return listing(map(self.name, players))

    def id_of(self, name: str) -> PlayerId:
        return next(each.id for each in self.state.roster.players if each.name == name)

    def verb(self, players: Iterable[PlayerId], one: str, several: str) -> str:
        first, *more = players
        return several if more or self.state.roster[first].is_team else one

    def update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def note_secret(self, player: PlayerId, word: str, **more: Any) -> None:
        known = self.state.known(player)
        self.note(player, replace(known, planned=word, sent=known.sent + 1, **more))

    def note(self, player: PlayerId, evidence: Evidence) -> None:
        self.update(evidence={**self.state.evidence, player: evidence})
