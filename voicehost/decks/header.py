"""Finding a table's header: its row, its separator, its game and what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from voicehost.decks.format import DeckFormat
from voicehost.decks.rows import MOST_TITLE_ROWS, SEPARATORS, filled_cells, filled_lines, split

_REMARK = re.compile(r"^#columns:|\([^()]*\)|\s-\s.*")  # as in "Hint (optional)"
_OPTION = re.compile(r"(?:option|choice|answer|opt)?([a-h1-9])")


@dataclass(frozen=True)
class Header:
    number: int
    separator: str
    format: DeckFormat
    names: list[str]  # as they are written, less case, spaces and remarks
    places: dict[str, list[int]]  # for each of the format's columns that it has

    def has(self, column: str) -> bool:
        """Under its own name, and not an alias."""
        return any(is_name_of(column, name) for name in self.names)

    @property
    def complete(self) -> bool:
        return all(column in self.places for column in self.format.required)

    @property
    def options(self) -> dict[str, int]:
        """The columns of a multiple-choice quiz, by their letters or numbers."""
        used = [at for places in self.places.values() for at in places]
        found = ((_OPTION.fullmatch(name), at) for at, name in enumerate(self.names))
        options = {label[1]: at for label, at in found if label and at not in used}
        return options if len(options) > 1 else {}


def plain_name(cell: str) -> str:
    return re.sub(r"[\W_]", "", _REMARK.sub("", cell.casefold()))


def is_name_of(column: str, name: str) -> bool:
    return column.rstrip("s") == name.removesuffix("s")


def _places(column: str, names: list[str], format_: DeckFormat) -> list[int]:
    """An alias counts only where the column's own name is missing."""
    own = [at for at, name in enumerate(names) if is_name_of(column, name)]
    aliases = [alias for alias, meant in format_.aliases.items() if meant == column]
    others = [at for alias in aliases for at, name in enumerate(names) if is_name_of(alias, name)]
    if column != format_.listed:
        return own or others[:1]
    stem = column.rstrip("s")
    further = re.compile(rf"(?:correct|right|accepted)?{stem}s?(?:\d+|[a-h]|one|two|three|four)")
    numbered = [at for at, name in enumerate(names) if further.fullmatch(name)]
    # Beside a column that says which is correct, numbered ones are a quiz's options.
    marked = [at for at, name in enumerate(names) if re.match("correct|right", name)]
    if numbered and (marked := marked or ([] if own else others[:1])):
        return [at for at in marked if at in (*others, *numbered)] or marked[:1]
    if own and numbered and min(numbered) < own[0]:  # "answer A, answer B, answer"
        return own
    return sorted({*own, *numbered}) or others[:1]


def _as_header(number: int, line: str, separator: str, formats: Sequence[DeckFormat]) -> Header:
    """Read in the most demanding of the formats that the line fits best."""
    names = [plain_name(cell) for cell in split(line, separator)]
    ways = []
    for format_ in formats:
        places = {column: _places(column, names, format_) for column in format_.columns}
        found = {column: at for column, at in places.items() if at}
        ways.append(Header(number, separator, format_, names, found))

    def fit(way: Header) -> tuple[bool, bool, bool, int]:
        named = [way.has(column) for column in way.format.required]
        return all(named), any(named), way.complete, len(named)

    return max(ways, key=fit)


def find_header(lines: list[str], formats: Sequence[DeckFormat]) -> Header | None:
    candidates = (
        _as_header(number, line, separator, formats)
        for number, line in islice(filled_lines(lines), MOST_TITLE_ROWS + 1)
        for separator in SEPARATORS
    )
    headers = [each for each in candidates if _may_be_header(each)]
    # A title may be "Words" or "Questions", so the row that names most columns wins.
    best = max(headers, key=_how_sure, default=None)
    return None if best is None or _is_a_card(best, lines) else best


def _how_sure(header: Header) -> tuple[int, bool, int]:
    return len(header.places), header.has(header.format.required[0]), len(header.names)


def _may_be_header(header: Header) -> bool:
    if header.has(header.format.required[0]):
        return True
    # An alias by itself, such as "card", is left for the reader of bare lists to judge.
    several = len(header.places) > 1 or (header.number == 1 and sum(map(bool, header.names)) > 1)
    return header.complete and several and max(map(len, header.names)) < 40


def _is_a_card(header: Header, lines: list[str]) -> bool:
    """Whether a lone "word" or "question" is one of a bare list, and no header."""
    last = next(filled_lines(lines[header.number :]), None) is None
    if len(header.places) > 1:
        return last and not header.has(header.format.required[0])
    cells = filled_cells(lines[header.number - 1])
    if len(cells) > 1:
        return last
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
