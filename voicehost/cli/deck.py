"""`voicehost deck check`: what is wrong with a deck, row by row."""

import argparse
from collections.abc import Callable
from functools import cache
from pathlib import Path

from voicehost.errors import UserError


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    summary = "report what is wrong with a deck, by row; exit 0 if it can be played"
    check = actions.add_parser("check", help=summary, description=summary)
    check.add_argument("file", type=Path, metavar="FILE", help="a deck for any game")
    check.add_argument(
        "--accent", choices=("us", "gb"), default="us", help="whose rhymes to count (default: us)"
    )
    check.add_argument(
        "--show-answers", action="store_true", help="quote the hidden answers that are at fault"
    )


def _recogniser_knows() -> Callable[[str], bool]:
    from voicehost import hearing, models

    try:
        if model := models.find_vosk(print, download=False):
            return hearing.open_listener(model).knows
    except UserError as error:
        print(error)
    print("Without the hearing model, I can't check which words the recogniser knows.")
    return lambda _: True


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def run(args: argparse.Namespace) -> int:
    from voicehost import games
    from voicehost.decks.format import Checks
    from voicehost.decks.reader import advice, read_deck

    deck = read_deck(args.file, games.deck_formats())
    recogniser = cache(_recogniser_knows)  # loaded only for a game whose cards must be heard
    checks = Checks(lambda word: recogniser()(word), args.accent, args.show_answers)
    warnings = advice(deck, checks)
    found = [(problem, "error") for problem in deck.errors]
    found += [(problem, "warning") for problem in warnings]
    for problem, severity in sorted(found, key=lambda each: each[0].row):
        place = f"Row {problem.row}" if problem.row else "Whole file"
        print(f"{place}, {severity}: {problem.cause}.", flush=True)
    if deck.errors:
        errors = _count(len(deck.errors), "error")
        raise UserError(
            f"{args.file} can't be played: it has {errors}, from row {deck.errors[0].row}."
        )
    cards = _count(len(deck.cards), f"{deck.format.title} card")
    print(f"{args.file} can be played: {cards}, {_count(len(warnings), 'warning')}.")
    return 0
