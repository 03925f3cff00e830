"""Splitting lines into rows of cells, and taking the markup out of a cell."""

import csv
import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from voicehost.decks.format import MOST_CARDS, DeckFormat, Problem, Unreadable, tidy

SEPARATORS = ",;\t"
MOST_TITLE_ROWS = 50

_ATTRIBUTES = r"(?:\s+[\w:-]+=(?:\"[^\"<>]*\"|'[^'<>]*'|[^\s<>\"']+))*\s*/?>"
_TAG = re.compile(rf"</?([a-z][a-z0-9]*){_ATTRIBUTES}", re.IGNORECASE)
_ENDS_A_LINE = ("br", "hr", "div", "p", "li", "tr", "td")
_MEDIA = re.compile(r"<img\s[^<>]*>|\[sound:[^\[\]]*\]", re.IGNORECASE)
_CLOZE = re.compile(r"\{\{c\d+::")
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#x[0-9a-f]{1,6}|\w+);", re.IGNORECASE)


@dataclass(frozen=True)
class DeckRow:
    number: int
    cells: dict[str, str]
    fault: str = ""  # why its cells can't be trusted


@dataclass(frozen=True)
class Sheet:
    format: DeckFormat
    rows: list[DeckRow]
    notes: list[Problem]  # guesses to own up to


def split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def filled_cells(line: str) -> list[str]:
    """The line's text, split at whichever separator it uses."""
    line = _ENTITY.sub(_character, line)  # their semicolons separate nothing
    cells = max((split(line, separator) for separator in SEPARATORS), key=len)
    return [cell for cell in map(tidy, cells) if cell]


def filled_lines(lines: list[str]) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(lines, 1) if re.search(r'[^\s,;"]', line))


def records(lines: list[str], above: int, separator: str) -> Iterator[tuple[int, list[str], str]]:
    """The number, cells and own text of each row, after the first `above` lines."""
    body = [f"{line}\n" for line in lines[above:]] + ["\n"]
    reader = csv.reader(body, delimiter=separator, skipinitialspace=True)
    number, start = above + 1, 0
    try:
        for cells in reader:
            spanned = body[start : reader.line_num]
            if len(spanned) > 1:
                # Stray quotes are forgiven within a line, but here they would swallow other rows.
                list(csv.reader(spanned, reader.dialect, strict=True))
            yield number, cells, "".join(spanned)
            number, start = number + 1, reader.line_num
    except csv.Error:
        raise Unreadable("a quotation mark opens a cell and none closes it", number) from None


def check_count(rows: list[DeckRow]) -> None:
    if len(rows) > MOST_CARDS:
        raise Unreadable(f"it has more than the limit of {MOST_CARDS:,} cards")


def has_media(cell: str) -> bool:
    return bool(_MEDIA.search(cell))


def without_markup(cell: str) -> str:
    """A tag that nothing closes is text, as in a question about HTML."""
    if _CLOZE.search(cell):
        raise Unreadable("it is a cloze note, which would be read out with its answer")
    closed = {name.lower() for name in re.findall(r"</(\w+)", cell)}

    def replacement(tag: re.Match[str]) -> str:
        name = tag[1].lower()
        if name not in (*closed, "br", "hr", "li"):
            return tag[0]
        return "\n" if name in _ENDS_A_LINE else ""

    return _ENTITY.sub(_character, _TAG.sub(replacement, _MEDIA.sub("", cell)))


def _character(entity: re.Match[str]) -> str:
    text = html.unescape(f"&{entity[1]};")
    return entity[0] if text.endswith(";") and len(text) > 1 else text
