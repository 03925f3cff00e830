"""A deck with no header: a word on each line, or all on one, perhaps under a title."""

import re
from collections.abc import Sequence
from itertools import islice

from voicehost.decks import limits
from voicehost.decks.format import DeckFormat
from voicehost.decks.problems import Problem, Unreadable
from voicehost.decks.rows import Row, Sheet, check_count, filled_cells, filled_lines

_LIST_MARK = re.compile(r"^\s*(?:\d+[.)]|[-*\u2022])\s")
_Line = tuple[int, list[str]]


def _lines_of_cells(lines: list[str], no_header: str) -> list[_Line]:
    found: list[_Line] = []
    with_columns = []
    for number, line in islice(filled_lines(lines), limits.CARDS + limits.ROWS_ABOVE_HEADER + 1):
        if cells := filled_cells(_LIST_MARK.sub("", line)):
            found.append((number, cells))
        if len(cells) > 1:
            with_columns.append(number)
        if len(with_columns) > 1:  # one such line may be a title, or the whole list
            raise Unreadable(no_header, with_columns[0])
    return found


def _is_title(line: _Line, below: list[_Line]) -> bool:
    """A card may be a phrase such as "ice cream", so two words are a title only if set apart."""
    number, cells = line
    text = " ".join(cells)
    if re.search(r"^#|:|=", text) or len(text.split()) > 3:
        return True
    gap_below = below[0][0] > number + 1
    only_phrase = not any(" " in later[0] for _, later in below)
    return " " in cells[0] and (gap_below or only_phrase)


def bare_list(lines: list[str], formats: Sequence[DeckFormat]) -> Sheet:
    headers = " or ".join(f"'{','.join(each.required)}' for {each.title}" for each in formats)
    no_header = f"there are several columns, but no header, such as {headers}"
    listed = min(formats, key=lambda each: len(each.required))
    found = _lines_of_cells(lines, no_header)
    titles: list[Problem] = []
    most = limits.ROWS_ABOVE_HEADER
    while len(found) > 1 and len(titles) < most and _is_title(found[0], found[1:most]):
        titles.append(Problem(found.pop(0)[0], "this is taken as a title, not a card"))
    rows: list[Row] = []
    for number, cells in found:
        if len(cells) > 1 and (len(found) > 1 or any(" " in cell for cell in cells)):
            raise Unreadable(no_header, number)
        rows.extend(Row(number, {listed.required[0]: cell}) for cell in cells)
    check_count(rows)
    return Sheet(listed, rows, titles)
