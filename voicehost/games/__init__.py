"""The registry. Each folder here is a game, and nothing outside that folder names it.

| File | Offers |
| --- | --- |
| options.py | `TITLE`, and `FLAGS`: the game's own flags for `play` |
| game.py | `GAME`, a `dialogue.scene.Game`: how to start, restore and set it up |
| cards.py, cards.csv | `FORMAT`, a `decks.format.DeckFormat`; the built-in deck |
| demo.py | `NAMES` and `PLAYERS`, the synthetic players |
| page.js | Its part of the display and of the phones' page |
| saves.py, rules/, dialogue/ | Whatever `GAME` needs |

Each part is imported when it is first wanted, so that the voice can start loading sooner.
"""

import pkgutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from voicehost.errors import UserError

if TYPE_CHECKING:
    from voicehost.decks.format import DeckFormat
    from voicehost.dialogue.scene import Game
    from voicehost.games.demo_players import Players


@dataclass(frozen=True)
class Flag:
    """With neither `choices` nor `most`, it is a switch."""

    option: str  # its key in `Options.own`; the flag has hyphens for underscores
    help: str
    choices: tuple[str, ...] = ()
    most: int = 0  # it takes a whole number from 1 to this


def names() -> tuple[str, ...]:
    return tuple(sorted(found.name for found in pkgutil.iter_modules(__path__) if found.ispkg))


def folder(name: str) -> Path:
    return Path(import_module(f"{__name__}.{name}").__path__[0])


def title(name: str) -> str:
    return str(_part(name, "options").TITLE)


def flags(name: str) -> tuple[Flag, ...]:
    return tuple(_part(name, "options").FLAGS)


def all_games() -> "dict[str, Game]":
    return {name: _part(name, "game").GAME for name in names()}


def deck_formats() -> "list[DeckFormat]":
    return [_part(name, "cards").FORMAT for name in names()]


def load_deck(
    name: str, path: Path | None, warn: Callable[[str], None] | None = None
) -> tuple[Any, ...]:
    """The cards to play with, in the file's order; the built-in ones if there is no path."""
    from voicehost.decks.reader import playable_cards

    path = path or folder(name) / "cards.csv"
    return playable_cards(path, _part(name, "cards").FORMAT, deck_formats(), warn)


def decks_in(place: Path, name: str) -> dict[str, Path]:
    """A folder's decks for this game, by name. One that can't be read is offered for every game,
    so that choosing it brings the reason."""
    from voicehost.decks.reader import read_deck

    found = {}
    for path in sorted(place.glob("[!.~]*")):
        with suppress(UserError):
            if read_deck(path, deck_formats()).format is not _part(name, "cards").FORMAT:
                continue
        found[path.stem] = path
    return found


def demo_names(name: str) -> tuple[str, ...]:
    return tuple(_part(name, "demo").NAMES)


def synthetic_players(name: str, deck: Any, seed: int) -> "Players":
    players: Players = _part(name, "demo").PLAYERS(deck, seed)
    return players


def _part(name: str, module: str) -> Any:
    return import_module(f"{__name__}.{name}.{module}")
