"""The save schema, and the way to and from it. Changing a shape here needs a new schema number."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self, TypeAlias

import msgspec

from voicehost.dialogue.options import SavedRoster, SavedTable
from voicehost.games.qwordie import saves_1
from voicehost.games.qwordie.dialogue.state import MoveRequest, QwordieState, Stealing, WordDraft
from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.state import (
    Closed,
    Declaration,
    Position,
    QwordieGame,
    Target,
    TileGain,
    UndoStep,
)
from voicehost.saved import SavedGame, Schema

Heap = Annotated[str, msgspec.Meta(pattern=r"^[A-Z?*]*\Z")]
Count = Annotated[int, msgspec.Meta(ge=0)]


class SavedQwordieCard(Schema, frozen=True):
    question: str
    answers: tuple[str, ...]
    level: str
    lenient: tuple[str, ...]

    @classmethod
    def of(cls, card: QwordieCard) -> Self:
        return cls(card.question, card.answers, card.level, card.lenient)

    def restored(self) -> QwordieCard:
        return QwordieCard(self.question, self.answers, self.level, self.lenient)


class SavedDeclaration(Schema, frozen=True):
    player: Count
    word: Heap
    tiles: Heap
    correct: bool
    shares: tuple[tuple[Count, Count], ...]  # player and tiles, from the speller's left
    top_up: Heap
    spared: bool

    @classmethod
    def of(cls, it: Declaration) -> Self:
        shares = tuple(it.shares.items())
        return cls(it.player, it.word, it.tiles, it.correct, shares, it.top_up, it.spared)

    def restored(self) -> Declaration:
        return Declaration(
            self.player,
            self.word,
            self.tiles,
            self.correct,
            dict(self.shares),
            self.top_up,
            self.spared,
        )


class SavedTileGain(Schema, frozen=True):
    player: Count
    tile: Heap
    how: Literal["take", "draw", "steal"]
    to_table: Heap
    victim: Count | None


class SavedTarget(Schema, frozen=True):
    player: Count
    word: str
    private: bool


class SavedPosition(Schema, frozen=True):
    roster: SavedRoster
    hands: tuple[Heap, ...]
    stacks: tuple[Count, ...]
    strengths: tuple[Literal["easy", "hard"], ...]
    turn: Count
    goal: Count
    table: Heap
    tin: Heap
    stacked: Heap
    steals_used: Count
    taken: bool
    dry_passes: Count
    appeal: SavedDeclaration | None
    winners: tuple[Count, ...]
    own_cards: bool
    gains: tuple[SavedTileGain, ...]
    streak: tuple[Count, ...]
    targets: tuple[SavedTarget, ...]
    spared: tuple[Count, ...]

    @classmethod
    def of(cls, board: Position) -> Self:
        return cls(
            roster=SavedRoster.of(board.roster),
            hands=board.hands,
            stacks=board.stacks,
            strengths=board.strengths,
            turn=board.turn,
            goal=board.goal,
            table=board.table,
            tin=board.tin,
            stacked=board.stacked,
            steals_used=board.steals_used,
            taken=board.taken,
            dry_passes=board.dry_passes,
            appeal=SavedDeclaration.of(board.appeal) if board.appeal else None,
            winners=board.winners,
            own_cards=board.own_cards,
            gains=tuple(
                SavedTileGain(g.player, g.tile, g.how, g.to_table, g.victim) for g in board.gains
            ),
            streak=board.streak,
            targets=tuple(SavedTarget(who, t.word, t.private) for who, t in board.targets.items()),
            spared=board.spared,
        )

    def restored(self) -> Position:
        roster = self.roster.restored()
        sizes = {len(roster.players), len(self.hands), len(self.stacks), len(self.strengths)}
        if len(sizes) > 1 or len(roster.playing) < 2 or not roster[self.turn].plays:
            raise ValueError("the saved seats don't make a game")
        return Position(
            roster=roster,
            hands=self.hands,
            stacks=self.stacks,
            strengths=self.strengths,
            turn=self.turn,
            goal=self.goal,
            table=self.table,
            tin=self.tin,
            stacked=self.stacked,
            steals_used=self.steals_used,
            taken=self.taken,
            dry_passes=self.dry_passes,
            appeal=self.appeal.restored() if self.appeal else None,
            winners=self.winners,
            own_cards=self.own_cards,
            gains=tuple(
                TileGain(g.player, g.tile, g.how, g.to_table, g.victim) for g in self.gains
            ),
            streak=self.streak,
            targets={each.player: Target(each.word, each.private) for each in self.targets},
            spared=self.spared,
        )


class SavedUndoStep(Schema, frozen=True):
    board: SavedPosition
    move: Literal[
        "take", "draw", "steal", "pass", "word", "try", "allowance", "recount", "ending",
        "goal", "cards", "target", "seats",
    ]  # fmt: skip
    player: Count | None
    tin_drawn: bool


class SavedClosed(Schema, frozen=True):
    card: SavedQwordieCard | None
    declaration: SavedDeclaration | None

    @classmethod
    def of(cls, it: Closed) -> Self:
        card = SavedQwordieCard.of(it.card) if it.card else None
        return cls(card, SavedDeclaration.of(it.declaration) if it.declaration else None)

    def restored(self) -> Closed:
        card = self.card.restored() if self.card else None
        return Closed(card, self.declaration.restored() if self.declaration else None)


class SavedWordDraft(Schema, frozen=True, tag="spelling"):
    stage: Literal["who", "letters", "read_back", "mending", "checking"]
    player: Count
    letters: Heap
    typed: bool
    announced: Heap


class SavedStealing(Schema, frozen=True, tag="stealing"):
    tile: Heap
    victim: Count | None


class SavedMoveRequest(Schema, frozen=True, tag="confirming"):
    move: Literal["take", "draw", "steal", "pass", "skip", "undo", "run_out", "recount", "goal"]
    tile: Heap
    then_pass: bool
    player: Count
    number: Count


SavedOpenQuestion: TypeAlias = SavedWordDraft | SavedStealing | SavedMoveRequest | None


class SavedQwordie(Schema, frozen=True):
    table: SavedTable
    board: SavedPosition
    virtual: bool
    seed: int
    second_tries: bool
    card: SavedQwordieCard | None
    memories: tuple[tuple[Count, tuple[Heap, ...]], ...]  # player and words
    card_open: bool
    last: SavedClosed | None
    cards_drawn: Count
    turns_played: Count
    shakes: Count
    history: tuple[SavedUndoStep, ...]
    card_opened_at: Count
    question: SavedOpenQuestion
    paused: bool


def saved_deck(deck: Sequence[QwordieCard]) -> list[Any]:
    return list(msgspec.to_builtins([SavedQwordieCard.of(card) for card in deck]))


def saved_state(state: QwordieState, *, paused: bool = False) -> dict[str, Any]:
    game, last = state.game, state.game.last
    saved = SavedQwordie(
        table=SavedTable.of(state.table),
        board=SavedPosition.of(game.board),
        virtual=game.virtual,
        seed=game.seed,
        second_tries=game.second_tries,
        card=SavedQwordieCard.of(game.card) if game.card else None,
        memories=tuple(game.memories.items()),
        card_open=game.card_open,
        last=SavedClosed.of(last) if last else None,
        cards_drawn=game.cards_drawn,
        turns_played=game.turns_played,
        shakes=game.shakes,
        history=tuple(
            SavedUndoStep(SavedPosition.of(step.board), step.move, step.player, step.tin_drawn)
            for step in game.history
        ),
        card_opened_at=state.card_opened_at,
        question=_saved_question(state.question),
        paused=paused,
    )
    return dict(msgspec.to_builtins(saved))


def restored(saved: SavedGame) -> tuple[QwordieState, list[QwordieCard], bool]:
    """The state, the deck, and whether the host was pausing after a card.

    Raises ValidationError, LookupError, TypeError or ValueError for a damaged save.
    """
    deck, state = saved.deck, saved.state
    if saved.schema == 1:
        deck, state = saves_1.upgraded(deck, state)
    cards = [card.restored() for card in msgspec.convert(deck, list[SavedQwordieCard])]
    it = msgspec.convert(state, SavedQwordie)
    game = QwordieGame(
        board=it.board.restored(),
        virtual=it.virtual,
        seed=it.seed,
        second_tries=it.second_tries,
        card=it.card.restored() if it.card else None,
        memories=dict(it.memories),
        card_open=it.card_open,
        last=it.last.restored() if it.last else None,
        cards_drawn=it.cards_drawn,
        turns_played=it.turns_played,
        shakes=it.shakes,
        history=tuple(
            UndoStep(step.board.restored(), step.move, step.player, step.tin_drawn)
            for step in it.history
        ),
    )
    if not (cards and (game.over or (game.card_open and (game.card or game.board.own_cards)))):
        raise ValueError("the saved cards don't make a game")
    table = it.table.restored("qwordie")
    return QwordieState(table, game, it.card_opened_at, _question(it.question)), cards, it.paused


def _saved_question(it: WordDraft | Stealing | MoveRequest | None) -> SavedOpenQuestion:
    if isinstance(it, WordDraft):
        return SavedWordDraft(it.stage, it.player, it.letters, it.typed, it.announced)
    if isinstance(it, Stealing):
        return SavedStealing(it.tile, it.victim)
    return SavedMoveRequest(it.move, it.tile, it.then_pass, it.player, it.number) if it else None


def _question(it: SavedOpenQuestion) -> WordDraft | Stealing | MoveRequest | None:
    if isinstance(it, SavedWordDraft):
        return WordDraft(it.stage, it.player, it.letters, it.typed, it.announced)
    if isinstance(it, SavedStealing):
        return Stealing(it.tile, it.victim)
    return MoveRequest(it.move, it.tile, it.then_pass, it.player, it.number) if it else None
