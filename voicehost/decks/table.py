"""The rows under a header, each as cells named for the format's columns."""

import re
from collections.abc import Iterator
from pathlib import Path

from voicehost.decks.files import read_bytes, sheets_in
from voicehost.decks.format import DeckFormat, Problem, Unreadable
from voicehost.decks.header import Header, find_header, is_name_of, plain_name
from voicehost.decks.rows import DeckRow, Sheet, check_count, records

QUOTE_IT = "put quotation marks round a cell that holds a comma or a semicolon"
_OVERFLOW = f"it has more cells than the header has names; {QUOTE_IT}, or name the column"
_SENTENCE_END = re.compile(r"[.?!:][\"')\u201d]?\s*$")


def under_header(lines: list[str], header: Header) -> Sheet:
    _check_columns(header)
    format_, places, options = header.format, header.places, header.options
    last_named = max(at for at, name in enumerate(header.names) if name)
    # Text after a hint or an answer may be the rest of it; elsewhere it is a note in the margin.
    may_run_on = any(last_named in places.get(column, ()) for column in format_.free_text)
    width = last_named + 1 if may_run_on else len(header.names)
    spaced = f"{header.separator} " in lines[header.number - 1]
    rows: list[DeckRow] = []
    notes = list(_unused_columns(header))
    for number, cells, text in records(lines, header.number, header.separator):
        overflows = any(cell.strip() for cell in cells[width:])
        cells += [""] * (len(header.names) + 1 - len(cells))
        named = {column: "\n".join(cells[at] for at in ats) for column, ats in places.items()}
        if not overflows and (not "".join(named.values()).strip() or _is_header(cells, header)):
            continue
        if options and format_.listed:
            named[format_.listed] = _chosen(named[format_.listed], cells, options)
        fault = _OVERFLOW if overflows else ""
        for column, sure in _cut_short(cells, text, header, spaced):
            cause = f"the {column} {'runs' if sure else 'may run'} on into the next column"
            if sure:
                fault = fault or f"{cause}; {QUOTE_IT}"
            elif not fault:
                notes.append(Problem(number, f"{cause}; {QUOTE_IT}"))
        rows.append(DeckRow(number, named, fault))
        check_count(rows)
    return Sheet(format_, rows, notes)


def rows_of(path: Path, columns: tuple[str, ...]) -> Iterator[tuple[int, dict[str, str]]]:
    """The number and filled cells of each row of a list that is no deck. Raises Unreadable.

    The list must have the first of the columns.
    """
    format_ = DeckFormat("list", columns, columns[:1], (), dict, lambda *_: (), lambda _: ())
    for lines in sheets_in(read_bytes(path))[0]:
        if header := find_header(lines, [format_]):
            for row in under_header(lines, header).rows:
                if row.fault:
                    raise Unreadable(row.fault, row.number)
                yield row.number, {k: cell.strip() for k, cell in row.cells.items() if cell.strip()}
            return
    raise Unreadable(f"it has no column called {columns[0]}")


def _check_columns(header: Header) -> None:
    for column, places in header.places.items():
        if len(places) > 1 and column != header.format.listed:
            raise Unreadable(f"the header has two columns named {column}", header.number)
    if not header.complete:
        needed = " and ".join(header.format.required)
        raise Unreadable(f"the header needs the columns {needed}", header.number)


def _unused_columns(header: Header) -> Iterator[Problem]:
    used = [at for places in header.places.values() for at in places]
    if unused := [str(at + 1) for at, name in enumerate(header.names) if name and at not in used]:
        columns = ", ".join(header.format.columns)
        cause = f"column {', '.join(unused)} is not used; the columns are {columns}"
        yield Problem(header.number, cause)
    if header.options and header.format.listed:
        yield Problem(header.number, "this is a multiple-choice quiz, but no choices are read out")


def _is_header(cells: list[str], header: Header) -> bool:
    """Files that were pasted together repeat it."""
    return len(header.places) > 1 and all(
        (name := plain_name(cells[ats[0]])) == header.names[ats[0]] or is_name_of(column, name)
        for column, ats in header.places.items()
    )


def _chosen(cell: str, cells: list[str], options: dict[str, int]) -> str:
    """The text of the options that a cell such as "B" or "1, 3" points to."""
    if cell.strip().casefold() in (cells[at].strip().casefold() for at in options.values()):
        return cell
    labels = re.findall(r"\w+", re.sub("option|choice|answer|_", "", cell.casefold()))
    by_place = dict(zip("abcdefgh", options.values(), strict=False))
    by_place |= dict(zip("12345678", options.values(), strict=False)) | options
    if labels and all(label in by_place for label in labels):
        return "\n".join(cells[by_place[label]] for label in labels)
    return cell


def _cut_short(
    cells: list[str], text: str, header: Header, spaced: bool
) -> Iterator[tuple[str, bool]]:
    """The columns that an unquoted comma seems to have split, and whether that is sure.

    A comma in prose has a space after it, or digits on both sides; a separator seldom has.
    """
    separator = header.separator
    for column in header.format.free_text:
        if separator == "\t" or column not in header.places:
            continue
        at = header.places[column][-1]
        head, tail, after = [*cells, ""][at : at + 3]
        in_number = re.search(r"\d,\d{3}\b", f"{head[-1:]}{separator}{tail[:4]}")
        joined = f"{head}{separator}{'' if in_number else ' '}{tail}"
        if not (head and tail.strip() and joined in text) or _SENTENCE_END.search(head):
            continue
        into_list = at + 1 in header.places.get(header.format.listed, ())
        if into_list and not after.strip():
            continue
        tight = not spaced and (in_number or text.count(f"{separator} ") < text.count(separator))
        clause = " " in tail.strip() and tail[0].islower() and _SENTENCE_END.search(tail)
        ends_it = clause or tail.rstrip().endswith("?")
        list_follows = tight and separator == "," and "|" in after
        if into_list and "|" not in tail and (ends_it or list_follows):
            yield column, True
        elif tight:
            yield column, False
