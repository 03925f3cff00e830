"""A table as far as set-up has got."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from voicehost.dialogue.options import Options
from voicehost.dialogue.reply import Reply
from voicehost.dialogue.scene import Game, Prompt
from voicehost.language.heard import Heard
from voicehost.saved import SavedGame


@dataclass(frozen=True)
class Draft:
    options: Options
    games: Mapping[str, Game] = field(default_factory=dict, compare=False)
    unfinished: SavedGame | None = None  # still to be offered
    resuming: bool = False
    remembered: tuple[str, ...] = ()  # the last table, still to be offered
    seated: bool = False  # every person has been named
    rejected: tuple[str, ...] = ()  # wrong guesses at the name now being taken
    tried: tuple[str, ...] = ()  # the wrong guesses that came before the last name
    use_defaults: bool = False
    accent_answered: bool = False
    tutorial_offered: bool = False
    decks: Callable[[str], Sequence[str]] = field(default=lambda _: (), compare=False)

    @classmethod
    def from_flags(
        cls, flags: Options, games: Mapping[str, Game], remembered: tuple[str, ...]
    ) -> "Draft":
        if not flags.players:
            return cls(flags, games, remembered=remembered)
        draft = cls(flags, games, seated=True, use_defaults=flags.first is not None)
        if draft.use_defaults and flags.bots is None:
            return draft.choosing(bots=draft.empty_seats)
        return draft

    @property
    def game(self) -> Game:
        return self.games[self.options.game or ""]

    @property
    def own_decks(self) -> Sequence[str]:
        return self.decks(self.options.game) if self.options.game else ()

    @property
    def taken_seats(self) -> int:
        return len(self.options.players) + (self.options.bots or 0)

    @property
    def empty_seats(self) -> int:
        """How many more the game needs."""
        return max(0, self.game.fewest - self.taken_seats)

    def choosing(self, **options: Any) -> "Draft":
        return replace(self, options=self.options.choosing(**options))


@dataclass(frozen=True)
class Question:
    prompt: Prompt
    answer: Callable[[Draft, Heard, Reply], Draft]
