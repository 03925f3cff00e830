"""What a game says of its decks, and the readers of cells that any game can use."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from voicehost import phonetics
from voicehost.decks.problems import Unreadable
from voicehost.decks.text import tidy
from voicehost.phonetics import Accent

_FOR_BOTH = ("", "both", "any", "either", "-")


@dataclass(frozen=True)
class Checks:
    """What `deck check` was asked, and what it can look up."""

    knows: Callable[[str], bool]  # whether the recogniser has a word
    accent: Accent = "us"
    show_answers: bool = False


@dataclass(frozen=True)
class DeckFormat:
    title: str
    columns: tuple[str, ...]
    required: tuple[str, ...]  # with only one, a bare list is a deck too
    free_text: tuple[str, ...]  # columns in which a comma may be part of the cell
    card: Callable[[dict[str, str]], Any]  # from a row's cells; raises Unreadable
    advice: Callable[[Any, Checks], Iterable[str]]  # what would make a card play badly
    identities: Callable[[Any], Iterable[str]]  # two cards that share one are duplicates
    aliases: Mapping[str, str] = field(default_factory=dict)  # other names for the columns


def text_in(cells: dict[str, str], column: str, longest: int) -> str:
    text = tidy(cells.get(column, ""))
    if len(text) > longest:
        raise Unreadable(f"the {column} is over the limit of {longest} characters")
    return text


def choice_in(cells: dict[str, str], column: str, choices: tuple[str, ...]) -> str:
    given = phonetics.normalise(cells.get(column, "")).rstrip(".")
    for choice in choices:
        if given in (choice, choice[0]):
            return choice
    if given not in _FOR_BOTH:
        raise Unreadable(f"the {column} must be {', '.join(choices)} or empty")
    return ""
