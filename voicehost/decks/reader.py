"""Reading a whole deck, keeping every row's error so that all can be mended in one go."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from voicehost import phonetics
from voicehost.decks.files import read_bytes, sheets_in
from voicehost.decks.format import Checks, DeckFormat, Problem, Unreadable
from voicehost.decks.header import find_header
from voicehost.decks.headerless import without_header
from voicehost.decks.rows import Sheet, filled_lines, has_media, without_markup
from voicehost.decks.table import under_header
from voicehost.errors import UserError

WARNINGS_BEFORE_PLAY = 3
_NUMBER = re.compile(r"\s*[#(]?\d+(?:[.):]\s*|\s+[-\u2013]\s+|\s+)(?=[^\W\d])")


@dataclass
class Deck:
    format: DeckFormat
    cards: list[tuple[int, Any]] = field(default_factory=list)  # with their row numbers
    errors: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)


def parse_deck(data: bytes, formats: Sequence[DeckFormat]) -> Deck:
    """Raises Unreadable if there are no rows to speak of."""
    sheets, doubts = sheets_in(data)
    sheet = _sheet_of_cards(sheets, formats)
    deck = Deck(sheet.format, notes=[*doubts, *sheet.notes])
    if len(sheet.format.required) == 1:
        _drop_numbering(sheet)
    for row in sheet.rows:
        try:
            if row.fault:
                raise Unreadable(row.fault)
            cells = {column: without_markup(cell) for column, cell in row.cells.items()}
            deck.cards.append((row.number, sheet.format.card(cells)))
        except Unreadable as error:
            deck.errors.append(Problem(row.number, error.problem.cause))
        if any(map(has_media, row.cells.values())):
            deck.notes.append(Problem(row.number, "its picture or sound is left out"))
    return deck


def _sheet_of_cards(sheets: list[list[str]], formats: Sequence[DeckFormat]) -> Sheet:
    """The first sheet with a header, or else the first with anything."""
    filled = [
        (place, lines, find_header(lines, formats))
        for place, lines in enumerate(sheets, 1)
        if any(filled_lines(lines))
    ]
    if filled:
        place, lines, header = max(filled, key=lambda each: bool(each[2] and each[2].complete))
        sheet = under_header(lines, header) if header else without_header(lines, formats)
        if len(filled) > 1:
            sheet.notes.append(Problem(0, f"it has several sheets, and only sheet {place} is read"))
        if sheet.rows:
            return sheet
    raise Unreadable("it has no cards")


def _drop_numbering(sheet: Sheet) -> None:
    """One "7 up" is a card. Where most words have a number, the list is numbered."""
    column = sheet.format.required[0]
    marks = [(row, mark) for row in sheet.rows if (mark := _NUMBER.match(row.cells[column]))]
    if len({mark[0] for _, mark in marks}) > max(1, len(sheet.rows) / 2):
        for row, mark in marks:
            row.cells[column] = row.cells[column][mark.end() :]


def read_deck(path: Path, formats: Sequence[DeckFormat]) -> Deck:
    """The deck in a file, in whichever format its header shows."""
    try:
        return parse_deck(read_bytes(path), formats)
    except Unreadable as error:
        raise UserError(error.problem.sentence(path)) from None


def playable_cards(
    path: Path,
    wanted: DeckFormat,
    formats: Sequence[DeckFormat],
    warn: Callable[[str], None] | None = None,
) -> tuple[Any, ...]:
    """The cards in the file's order, or a UserError for the first thing that is wrong."""
    deck = read_deck(path, formats)
    if deck.format is not wanted:
        needs = " and ".join(wanted.required)
        cause = f"it is not a {wanted.title} deck, whose header would have {needs}"
        raise UserError(Problem(0, cause).sentence(path))
    if deck.errors:
        first, more = deck.errors[0], len(deck.errors) - 1
        rest = f" ('voicehost deck check' lists {more} more)" if more else ""
        raise UserError(Problem(first.row, first.cause + rest).sentence(path))
    if warn:
        for sentence in _warnings_before_play(deck, path.name):
            warn(sentence)
    return tuple(card for _, card in deck.cards)


def _warnings_before_play(deck: Deck, name: str) -> Iterator[str]:
    """Few enough to be listened to. The recogniser isn't loaded yet, so it isn't consulted."""
    advised = replace(deck, cards=deck.cards[: deck.format.advised_before_play])
    found = advice(advised, Checks(knows=lambda _: True))
    found.sort(key=lambda problem: problem not in deck.notes)
    yield from (problem.sentence(name) for problem in found[:WARNINGS_BEFORE_PLAY])
    if (more := len(found) - WARNINGS_BEFORE_PLAY) > 0:
        yield f"{name} has {more} more to warn of: run voicehost deck check."


def advice(deck: Deck, checks: Checks) -> list[Problem]:
    """What would make a readable deck play badly, in row order."""
    found = [*deck.notes, *_duplicates(deck)]
    for row, card in deck.cards:
        found += (Problem(row, cause) for cause in deck.format.advice(card, checks))
    return sorted(dict.fromkeys(found), key=lambda problem: problem.row)


def _duplicates(deck: Deck) -> Iterator[Problem]:
    first_with: dict[str, int] = {}
    for row, card in deck.cards:
        for key in map(phonetics.normalise, deck.format.identities(card)):
            if key in first_with:
                yield Problem(row, f"this card is a duplicate of the one in row {first_with[key]}")
            first_with.setdefault(key, row)
