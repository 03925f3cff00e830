"""What a game says of its decks, and the readers of cells that any game can use."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from voicehost import phonetics
from voicehost.phonetics import Accent

MOST_CARDS = 20_000
_FOR_BOTH = ("", "both", "any", "either", "-")
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u02bc", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011", "-")
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
)


@dataclass(frozen=True, order=True)
class Problem:
    """No error quotes a cell: any cell might be a hidden answer."""

    row: int  # as a spreadsheet numbers it; 0 for the file as a whole
    cause: str  # a clause, with no capital or full stop

    def sentence(self, deck: object) -> str:
        return f"{deck}, row {self.row}: {self.cause}." if self.row else f"{deck}: {self.cause}."


class Unreadable(Exception):
    """A row can't be made into a card, or the file can't be made into rows."""

    def __init__(self, cause: str, row: int = 0) -> None:
        super().__init__(cause)
        self.problem = Problem(row, cause)


@dataclass(frozen=True)
class Checks:
    """What `deck check` was asked, and what it can look up."""

    knows: Callable[[str], bool]  # whether the recogniser has a word
    accent: Accent = "us"
    show_answers: bool = False


@dataclass(frozen=True)
class DeckFormat:
    """With one required column, a bare list is a deck too. With two, so are bare pairs."""

    title: str
    columns: tuple[str, ...]
    required: tuple[str, ...]
    free_text: tuple[str, ...]  # columns in which a comma may be part of the cell
    card: Callable[[dict[str, str]], Any]  # from a row's cells; raises Unreadable
    advice: Callable[[Any, Checks], Iterable[str]]  # what would make a card play badly
    identities: Callable[[Any], Iterable[str]]  # two cards that share one are duplicates
    # Other names for the columns, in lower case and without spaces, the surest first.
    aliases: Mapping[str, str] = field(default_factory=dict)
    listed: str = (
        ""  # a column that holds a list, an item to a line, and may be spread over several
    )
    advised_before_play: int = MOST_CARDS  # fewer, where advice is slow


def tidy(cell: str) -> str:
    """One line, with single spaces, straight quotes and each accent joined to its letter."""
    return " ".join(unicodedata.normalize("NFC", cell).translate(_PLAIN_MARKS).split())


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
