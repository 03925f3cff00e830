"""The saved form of a game, schema 2. Changing a shape here needs a new schema and an upgrade."""

from typing import Any, Literal

import msgspec

from voicehost.dialogue.options import SavedRoster, SavedTable, Table
from voicehost.games.duck import saves_1
from voicehost.games.duck.dialogue.state import Check, DuckState, Evidence, Guess
from voicehost.games.duck.rules.card import TWO_SOUNDS, DuckCard
from voicehost.games.duck.rules.state import Answer, Duck, Round, Standing, Standings
from voicehost.saved import SavedGame, Schema


class SavedDuckCard(Schema, frozen=True):
    word: str
    phones: tuple[str, ...]
    side: str
    hint: str
    level: str

    @classmethod
    def of(cls, card: DuckCard) -> "SavedDuckCard":
        return cls(card.word, card.phones, card.side, card.hint, card.level)

    def restored(self) -> DuckCard:
        return DuckCard(self.word, self.phones, self.side, self.hint, self.level)


class SavedAnswer(Schema, frozen=True):
    word: str
    phones: tuple[str, ...]
    breach: Literal["syllables", "deletion", "same"] | None
    private: bool

    @classmethod
    def of(cls, answer: Answer) -> "SavedAnswer":
        return cls(answer.word, answer.phones, answer.breach, answer.private)

    def restored(self) -> Answer:
        return Answer(self.word, self.phones, self.breach, self.private)


class SavedRound(Schema, frozen=True):
    number: int
    card: SavedDuckCard
    chuck: int
    players: tuple[int, ...]
    answers: tuple[tuple[int, SavedAnswer], ...]  # with its player, the latest last
    allowed: tuple[SavedAnswer, ...]
    excused: tuple[int, ...]

    @classmethod
    def of(cls, round_: Round) -> "SavedRound":
        return cls(
            number=round_.number,
            card=SavedDuckCard.of(round_.card),
            chuck=round_.chuck,
            players=round_.players,
            answers=tuple((who, SavedAnswer.of(each)) for who, each in round_.answers.items()),
            allowed=tuple(map(SavedAnswer.of, round_.allowed)),
            excused=round_.excused,
        )

    def restored(self) -> Round:
        return Round(
            number=self.number,
            card=self.card.restored(),
            chuck=self.chuck,
            players=self.players,
            answers={player: each.restored() for player, each in self.answers},
            allowed=tuple(each.restored() for each in self.allowed),
            excused=self.excused,
        )


class SavedStanding(Schema, frozen=True):
    player: int
    points: int
    letters: int
    streak: int
    deficit: int


class SavedEvidence(Schema, frozen=True):
    player: int
    planned: str | None
    sent: int
    by_phone: bool
    aloud: bool
    guesses: tuple[tuple[str, float], ...]
    rejected: tuple[str, ...]
    follows: int | None

    @classmethod
    def of(cls, player: int, known: Evidence) -> "SavedEvidence":
        guesses = tuple((guess.word, guess.probability) for guess in known.guesses)
        given = known.planned, known.sent, known.by_phone, known.aloud
        return cls(player, *given, guesses, known.rejected, known.follows)

    def restored(self) -> Evidence:
        guesses = tuple(Guess(*guess) for guess in self.guesses)
        return Evidence(
            self.planned, self.sent, self.by_phone, self.aloud, guesses, self.rejected, self.follows
        )


class SavedCheck(Schema, frozen=True):
    kind: Literal["doubt", "again", "offer", "insisted", "unlock", "sound"]
    player: int
    scored: bool
    offered: tuple[str, ...]
    rejected: tuple[str, ...]
    rivals: tuple[str, ...]

    @classmethod
    def of(cls, c: Check) -> "SavedCheck":
        return cls(c.kind, c.player, c.scored, c.offered, c.rejected, c.rivals)

    def restored(self) -> Check:
        return Check(self.kind, self.player, self.scored, self.offered, self.rejected, self.rivals)


class SavedDuckState(Schema, frozen=True):
    """One moment of the game: the present, or one that undo can return to."""

    roster: SavedRoster
    relaxed: bool
    goal: int
    round: SavedRound
    scored: SavedRound | None
    standings: tuple[SavedStanding, ...]
    before_scored: tuple[SavedStanding, ...]
    winners: tuple[int, ...] | None
    drawn: tuple[int, ...]
    evidence: tuple[SavedEvidence, ...]
    phase: Literal["card", "thinking", "reveal"]
    check: SavedCheck | None
    latest: int | None
    latest_scored: bool
    questions: int
    own_cards: bool
    passing: bool
    typing: int | None
    exposed: bool

    @classmethod
    def of(cls, state: DuckState) -> "SavedDuckState":
        game = state.game
        return cls(
            roster=SavedRoster.of(state.roster),
            relaxed=game.relaxed,
            goal=game.goal,
            round=SavedRound.of(game.round),
            scored=SavedRound.of(game.scored) if game.scored else None,
            standings=_saved_standings(game.standings),
            before_scored=_saved_standings(game.before_scored),
            winners=game.winners,
            drawn=state.drawn,
            evidence=tuple(SavedEvidence.of(*each) for each in state.evidence.items()),
            phase=state.phase,
            check=SavedCheck.of(state.check) if state.check else None,
            latest=state.latest,
            latest_scored=state.latest_scored,
            questions=state.questions,
            own_cards=state.own_cards,
            passing=state.passing,
            typing=state.typing,
            exposed=state.exposed,
        )

    def restored(self, table: Table) -> DuckState:
        roster = self.roster.restored()
        game = Duck(
            accent=table.options.accent,
            relaxed=self.relaxed,
            goal=self.goal,
            seating=tuple(each.id for each in roster.playing),
            computers=tuple(each.id for each in roster.playing if each.computer),
            round=self.round.restored(),
            standings=_restored_standings(self.standings),
            scored=self.scored.restored() if self.scored else None,
            before_scored=_restored_standings(self.before_scored),
            winners=self.winners,
        )
        return DuckState(
            roster=roster,
            game=game,
            drawn=self.drawn,
            evidence={each.player: each.restored() for each in self.evidence},
            phase=self.phase,
            check=self.check.restored() if self.check else None,
            latest=self.latest,
            latest_scored=self.latest_scored,
            questions=self.questions,
            own_cards=self.own_cards,
            passing=self.passing,
            typing=self.typing,
            exposed=self.exposed,
        )


class SavedDuck(Schema, frozen=True):
    table: SavedTable
    state: SavedDuckState
    history: tuple[SavedDuckState, ...]  # the latest last


def plain_deck(deck: tuple[DuckCard, ...]) -> list[Any]:
    return list(msgspec.to_builtins([SavedDuckCard.of(card) for card in deck]))


def plain_state(table: Table, state: DuckState, history: tuple[DuckState, ...]) -> dict[str, Any]:
    earlier = tuple(map(SavedDuckState.of, history))
    return dict(
        msgspec.to_builtins(SavedDuck(SavedTable.of(table), SavedDuckState.of(state), earlier))
    )


def restored(
    saved: SavedGame,
) -> tuple[Table, tuple[DuckCard, ...], DuckState, tuple[DuckState, ...]]:
    """The table, the deck, the state and its history, from any released schema."""
    cards, rest = saved.deck, saved.state
    if saved.schema == 1:
        cards, rest = saves_1.upgraded(cards, rest)
    deck = tuple(card.restored() for card in msgspec.convert(cards, tuple[SavedDuckCard, ...]))
    whole = msgspec.convert(rest, SavedDuck)
    table = whole.table.restored("duck")
    states = [each.restored(table) for each in (*whole.history, whole.state)]
    if not (deck and all(_is_whole(state, len(deck)) for state in states)):
        raise ValueError("the parts of the saved game don't agree")
    return table, deck, states[-1], tuple(states[:-1])


def _is_whole(state: DuckState, cards: int) -> bool:
    """Damage must show now, and not as a crash some moves into the resumed game."""
    game, check, round_ = state.game, state.check, state.game.round
    named = {state.latest, state.typing, check.player if check else None} - {None}
    scored = set(game.scored.players if game.scored else ())
    return (
        {*game.seating, *round_.players, *scored, *named, *(game.winners or ())}
        <= game.standings.keys()
        <= set(range(len(state.roster.players)))
        and round_.answers.keys() <= set(round_.players)
        and round_.chuck in set(round_.players) & set(game.seating)
        and (not game.scored or game.scored.chuck in scored == game.scored.answers.keys())
        and scored <= game.before_scored.keys()
        and all(0 <= place < cards for place in state.drawn)
        and (not check or check.kind in ("again", "unlock") or bool(check.offered))
        and (not check or check.kind != "sound" or check.offered[0] in TWO_SOUNDS)
    )


def _saved_standings(standings: Standings) -> tuple[SavedStanding, ...]:
    return tuple(
        SavedStanding(player, each.points, each.letters, each.streak, each.deficit)
        for player, each in standings.items()
    )


def _restored_standings(saved: tuple[SavedStanding, ...]) -> Standings:
    return {s.player: Standing(s.points, s.letters, s.streak, s.deficit) for s in saved}
