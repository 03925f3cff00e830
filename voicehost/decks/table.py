"""From lines to rows of named cells: finding the header, the separator and the game."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from voicehost.decks import limits
from voicehost.decks.bare_list import bare_list
from voicehost.decks.format import DeckFormat
from voicehost.decks.problems import Problem, Unreadable
from voicehost.decks.rows import (
    SEPARATORS,
    Row,
    Sheet,
    check_count,
    filled_cells,
    filled_lines,
    split,
)


@dataclass(frozen=True)
class _Header:
    number: int
    separator: str
    names: list[str]
    format: DeckFormat

    @property
    def known(self) -> list[str]:
        return [name for name in self.names if name in self.format.columns]


def _column_name(cell: str, format_: DeckFormat) -> str:
    name = re.sub(r"\([^()]*\)|[\W_]", "", cell.casefold())
    alike = (column for column in format_.columns if column.rstrip("s") == name.removesuffix("s"))
    return next(alike, format_.aliases.get(name, name))


def _as_header(number: int, line: str, separator: str, formats: Sequence[DeckFormat]) -> _Header:
    """Read in the most demanding format that the line names a required column of."""
    cells = split(line, separator)
    ways = [
        _Header(number, separator, [_column_name(cell, each) for cell in cells], each)
        for each in sorted(formats, key=lambda each: -len(each.required))
    ]
    return next((way for way in ways if set(way.format.required) & set(way.names)), ways[-1])


def _find_header(lines: list[str], formats: Sequence[DeckFormat]) -> _Header | None:
    candidates = (
        _as_header(number, line, separator, formats)
        for number, line in islice(filled_lines(lines), limits.ROWS_ABOVE_HEADER + 1)
        for separator in SEPARATORS
    )
    # A title may be "Words" or "Questions", so the row that names most columns wins.
    headers = [header for header in candidates if header.format.required[0] in header.names]
    best = max(headers, key=lambda header: (len(header.known), len(header.names)), default=None)
    return None if best is None or _is_a_card(best, lines) else best


def _is_a_card(header: _Header, lines: list[str]) -> bool:
    """Whether a lone "word" or "question" is one of a bare list, and no header."""
    if len(header.known) > 1:
        return False
    cells = filled_cells(lines[header.number - 1])
    if len(cells) > 1:
        return next(filled_lines(lines[header.number :]), None) is None
    if len(header.format.required) > 1:
        return True
    above = [filled_cells(line) for _, line in filled_lines(lines[: header.number - 1])]
    words = [cells[0] for cells in above if len(cells) == 1 and cells[0].isalpha()]
    if len(words) != 1:
        return bool(words)
    # One word above it is a title if it is set apart, by a gap or by its capital.
    below = "".join(lines[header.number : header.number + 3])
    gap = not filled_cells(lines[header.number - 2])
    return not (gap or (below.islower() and not words[0].islower()))


def _records(lines: list[str], header: _Header) -> Iterator[tuple[int, list[str]]]:
    body = [f"{line}\n" for line in lines[header.number :]] + ["\n"]
    reader = csv.reader(body, delimiter=header.separator, skipinitialspace=True)
    number, start = header.number + 1, 0
    try:
        for cells in reader:
            if reader.line_num > start + 1:
                # Stray quotes are forgiven within a line, but here they would swallow other rows.
                spanned = body[start : reader.line_num]
                list(csv.reader(spanned, reader.dialect, strict=True))
            yield number, cells
            number, start = number + 1, reader.line_num
    except csv.Error:
        raise Unreadable("a quotation mark opens a cell and none closes it", number) from None


def _check_columns(header: _Header) -> None:
    for name in header.format.columns:
        if header.names.count(name) > 1:
            raise Unreadable(f"the header has two columns named {name}", header.number)
    if not set(required := header.format.required) <= set(header.known):
        raise Unreadable(f"the header needs the columns {' and '.join(required)}", header.number)


def _under_header(lines: list[str], header: _Header) -> Sheet:
    _check_columns(header)
    places = {name: header.names.index(name) for name in header.known}
    last_named = max(at for at, name in enumerate(header.names) if name)
    # Text after a hint or an answer may be the rest of it; elsewhere it is a note in the margin.
    may_run_on = header.names[last_named] in header.format.free_text
    width = last_named + 1 if may_run_on else len(header.names)
    rows: list[Row] = []
    for number, cells in _records(lines, header):
        named = {name: cells[at] if at < len(cells) else "" for name, at in places.items()}
        repeats_header = len(named) > 1 and all(
            _column_name(named[n], header.format) == n for n in named
        )
        overflows = any(cell.strip() for cell in cells[width:])
        if overflows or (any(cell.strip() for cell in named.values()) and not repeats_header):
            rows.append(Row(number, named, overflows))
            check_count(rows)
    unused = [str(at) for at, name in enumerate(header.names, 1) if name and name not in places]
    cause = f"column {', '.join(unused)} is not used; the columns are "
    notes = [Problem(header.number, cause + ", ".join(header.format.columns))] if unused else []
    return Sheet(header.format, rows, notes)


def sheet_of(lines: list[str], formats: Sequence[DeckFormat]) -> Sheet:
    header = _find_header(lines, formats)
    sheet = _under_header(lines, header) if header else bare_list(lines, formats)
    if not sheet.rows:
        raise Unreadable("it has no cards")
    return sheet
