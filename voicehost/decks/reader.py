"""Reading a whole deck, keeping every row's error so that all can be mended in one go."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from voicehost import phonetics
from voicehost.decks.format import Checks, DeckFormat
from voicehost.decks.problems import Problem, Unreadable
from voicehost.decks.table import sheet_of
from voicehost.decks.text import lines_of, read_bytes
from voicehost.errors import UserError

_OVERFLOW = (
    "it has more cells than the header has names; put quotation marks round a cell that holds "
    "a comma or a semicolon, or name the column"
)


@dataclass
class Deck:
    format: DeckFormat
    cards: list[tuple[int, Any]] = field(default_factory=list)  # with their row numbers
    errors: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)


def parse_deck(data: bytes, formats: Sequence[DeckFormat]) -> Deck:
    """Raises Unreadable if there are no rows to speak of."""
    sheet = sheet_of(lines_of(data), formats)
    deck = Deck(sheet.format, notes=sheet.notes)
    for row in sheet.rows:
        try:
            if row.overflows:
                raise Unreadable(_OVERFLOW)
            deck.cards.append((row.number, sheet.format.card(row.cells)))
        except Unreadable as error:
            deck.errors.append(Problem(row.number, error.problem.cause))
    return deck


def read_deck(path: Path, formats: Sequence[DeckFormat]) -> Deck:
    """The deck in a file, in whichever format its header shows."""
    try:
        return parse_deck(read_bytes(path), formats)
    except Unreadable as error:
        raise UserError(error.problem.sentence(path)) from None


def playable_cards(
    path: Path, wanted: DeckFormat, formats: Sequence[DeckFormat]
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
    return tuple(card for _, card in deck.cards)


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
