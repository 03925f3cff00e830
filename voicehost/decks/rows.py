"""Rows of cells, and splitting a line into them."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from voicehost.decks import limits
from voicehost.decks.format import DeckFormat
from voicehost.decks.problems import Problem, Unreadable
from voicehost.decks.text import tidy

SEPARATORS = ",;\t"


@dataclass(frozen=True)
class Row:
    number: int
    cells: dict[str, str]
    overflows: bool = False  # it has text where the header names no column


@dataclass(frozen=True)
class Sheet:
    format: DeckFormat
    rows: list[Row]
    notes: list[Problem]  # guesses that `deck check` should own up to


def split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def filled_cells(line: str) -> list[str]:
    """The line's text, split at whichever separator it uses."""
    cells = max((split(line, separator) for separator in SEPARATORS), key=len)
    return [cell for cell in map(tidy, cells) if cell]


def filled_lines(lines: list[str]) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(lines, 1) if re.search(r'[^\s,;"]', line))


def check_count(rows: list[Row]) -> None:
    if len(rows) > limits.CARDS:
        raise Unreadable(f"it has more than the limit of {limits.CARDS:,} cards")
