"""A deck with no header: a list of words, or pairs as flash-card programs export them."""

import re
from collections.abc import Sequence
from itertools import islice

from voicehost.decks.format import MOST_CARDS, DeckFormat, Problem, Unreadable
from voicehost.decks.header import is_name_of, plain_name
from voicehost.decks.rows import (
    MOST_TITLE_ROWS,
    SEPARATORS,
    DeckRow,
    Sheet,
    check_count,
    filled_cells,
    filled_lines,
    records,
    split,
)

_LIST_MARK = re.compile(r"^\s*(?:\d+[.)]|[-*\u2022])\s")
_ANKI_SETTING = re.compile(r"#(separator|html|tags|columns|notetype|deck|\w+ column):(.*)")
_ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":"}
_WIDEST = 4  # columns in which a pair is looked for
_Line = tuple[int, list[str]]


def without_header(lines: list[str], formats: Sequence[DeckFormat]) -> Sheet:
    for format_ in formats:
        if len(format_.required) == 2 and (sheet := _pairs(lines, format_)):
            return sheet
    return _bare_list(lines, formats)


def _words(text: str) -> int:
    """In its first item, so that a list of answers doesn't pass for a sentence."""
    return len(re.split(r"[|\n/;]|<br|</div| or |,(?!.*[.?]$)", text.strip())[0].split())


def _separator(lines: list[str]) -> str | None:
    """Prose has commas, so a rarer separator wins if most rows have it."""
    sample = [line for _, line in islice(filled_lines(lines), 2 * MOST_TITLE_ROWS)]
    for separator in reversed(SEPARATORS):
        parted = sum(sum(map(bool, split(line, separator))) > 1 for line in sample)
        if 2 * parted > len(sample):
            return separator
    return None


def _pairs(lines: list[str], format_: DeckFormat) -> Sheet | None:
    """The wordier column is the format's first: a question, beside its answer."""
    settings = list(filter(None, map(_ANKI_SETTING.match, lines[:MOST_TITLE_ROWS])))
    ankis_own = [each[2].strip() for each in settings if each[1].endswith(" column")]
    lines = ["" if _ANKI_SETTING.match(line) else line for line in lines]
    named = "".join(each[2].strip().lower() for each in settings if each[1] == "separator")
    if not (separator := _ANKI_SEPARATORS.get(named) or _separator(lines)):
        return None
    found: list[_Line] = []
    for number, cells, _ in records(lines, 0, separator):
        cells = [cell for at, cell in enumerate(cells, 1) if str(at) not in ankis_own]
        if any(cell.strip() for cell in cells):
            found.append((number, cells + [""] * _WIDEST))
    columns = [at for at in range(_WIDEST) if any(cells[at] for _, cells in found)]
    if (
        len(columns) > 2
        and sum(cells[0].strip().isdecimal() for _, cells in found) > len(found) / 2
    ):
        del columns[0]  # the rows are numbered
    if len(columns) < 2:
        return None
    left, right = columns[:2]
    both = [(cells[left], cells[right]) for _, cells in found if cells[right]]
    asks = [sum(_words(pair[side]) > 1 for pair in both) for side in (0, 1)]
    numbers = sum(first.strip(" .)").isdecimal() for first, _ in both)
    is_export = bool(settings) or (separator == "\t" and len(found) > 1 and len(columns) == 2)
    if 2 * numbers > len(both) or (2 * max(asks) <= len(both) and not is_export):
        return None
    if len(found) == 1 and separator != "\t" and max(map(_words, both[0])) < 3:
        return None  # "ice cream, cake"
    longer = sum(_words(b) > max(_words(a), 2) and "?" not in a for a, b in both)
    order = (right, left) if 2 * longer > len(both) else (left, right)
    return _paired_rows(found, order, format_)


def _paired_rows(found: list[_Line], order: tuple[int, int], format_: DeckFormat) -> Sheet:
    places = dict(zip(format_.required, order, strict=True))
    read = " and ".join(f"column {at + 1} as the {column}" for column, at in places.items())
    notes: list[Problem] = []
    rows: list[DeckRow] = []
    wordy = all(_words(cells[order[0]]) > 1 for _, cells in found[1:][-5:])
    for number, cells in found:
        named = {column: cells[at] for column, at in places.items()}
        if not rows and number != found[-1][0]:
            names = wordy and all(re.fullmatch(r"\w+", cell.strip()) for cell in named.values())
            if names or not all(cell.strip() for cell in named.values()):
                notes.append(Problem(number, "this is taken as a title, not a card"))
                continue
        more = any(cell.strip() for cell in cells[max(order) + 1 :])
        header = ",".join(format_.required)
        fault = f"it has more than two cells, and there is no header, such as '{header}'"
        rows.append(DeckRow(number, named, fault if more else ""))
        check_count(rows)
    return Sheet(format_, rows, [*notes, Problem(0, f"it has no header, so I take {read}")])


def _lines_of_cells(lines: list[str], no_header: str) -> list[_Line]:
    found: list[_Line] = []
    with_columns = []
    for number, line in islice(filled_lines(lines), MOST_CARDS + MOST_TITLE_ROWS + 1):
        cells = filled_cells(_LIST_MARK.sub("", line))
        if len(cells) == 2 and cells[0].rstrip(".)").isdecimal():
            del cells[0]
        if cells:
            found.append((number, [_LIST_MARK.sub("", cell) for cell in cells]))
        if len(cells) > 1 or re.search(r"[^\W\d][.?]? [-\u2013\u2014|] \w", line):
            with_columns.append(number)
        if len(with_columns) > 1:  # one such line may be a title, or the whole list
            raise Unreadable(no_header, with_columns[0])
    return found


def _names_the_column(text: str, format_: DeckFormat) -> bool:
    return any(is_name_of(name, plain_name(text)) for name in (*format_.aliases, "name", "list"))


def _is_title(line: _Line, below: list[_Line], format_: DeckFormat) -> bool:
    """A card may be "ice cream" or "card", so those are titles only if they are set apart."""
    number, cells = line
    text = " ".join(cells)
    if re.match(r"\W?\d+\W", text) and re.match(r"\W?\d+\W", below[0][1][0]):
        return False
    if re.search(r"^#|:|=|_", text) or len(text.split()) > 3:
        return True
    gap_below = below[0][0] > number + 1
    if _names_the_column(text, format_):
        cased = any(
            all(case(text) != case(later[0]) for _, later in below)
            for case in (str.islower, str.isupper)
        )
        if cased or gap_below or len(text) > len("card"):
            return True
    only_phrase = not any(" " in later[0] for _, later in below)
    return " " in cells[0] and (gap_below or only_phrase)


def _bare_list(lines: list[str], formats: Sequence[DeckFormat]) -> Sheet:
    headers = " or ".join(f"'{','.join(each.required)}' for {each.title}" for each in formats)
    no_header = f"there are several columns, but no header, such as {headers}"
    format_ = min(formats, key=lambda each: len(each.required))
    found = _lines_of_cells(lines, no_header)
    notes: list[Problem] = []
    most = MOST_TITLE_ROWS
    while len(found) > 1 and len(notes) < most and _is_title(found[0], found[1:most], format_):
        notes.append(Problem(found.pop(0)[0], "this is taken as a title, not a card"))
    if len(found) > 1:
        number, (first, *_) = found[0]
        set_apart = not first.islower() and all(cells[0].islower() for _, cells in found[1:])
        if set_apart or _names_the_column(first, format_):
            notes.append(Problem(number, "this is taken as a card; delete it if it is a title"))
    elif found and len(found[0][1]) == 1 and len(words := found[0][1][0].split()) > 2:
        if re.search(r"[^\d][.?!]$", words[-1]):
            raise Unreadable(f"it is a sentence, with no header such as {headers}", found[0][0])
        found = [(found[0][0], [word for word in words if re.search(r"[^\W\d]", word)])]
        notes.append(Problem(found[0][0], "each word of this line is taken as a card"))
    rows: list[DeckRow] = []
    for number, cells in found:
        if len(cells) > 1 and (len(found) > 1 or any(" " in cell for cell in cells)):
            raise Unreadable(no_header, number)
        rows.extend(DeckRow(number, {format_.required[0]: cell}) for cell in cells)
    check_count(rows)
    return Sheet(format_, rows, notes)
