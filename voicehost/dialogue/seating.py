"""Who may sit down: names that can be told apart, seat counts, and the computer players."""

import unicodedata
from collections.abc import Sequence
from itertools import islice

from voicehost.dialogue.options import Options, Table
from voicehost.dialogue.scene import Game
from voicehost.errors import UserError
from voicehost.phonetics import Accent, normalise, pronunciations, sound_key
from voicehost.players import Roster
from voicehost.speech import counted, plain

LONGEST_NAME = 40
COMPUTER_NAMES = (
    "Pixel", "Turbo", "Widget", "Marble", "Domino", "Cosmo", "Rocket", "Button",
    "Noodle", "Pepper", "Ziggy", "Biscuit", "Comet", "Waffle", "Juniper", "Maple",
)  # fmt: skip


def _sounds(name: str, accent: Accent) -> set[str]:
    return {sound_key(phones, accent) for phones in pronunciations(name) if phones}


def namesake(name: str, others: Sequence[str], accent: Accent) -> str | None:
    """The seated player that this name could be taken for."""
    digits = [character for character in name if character.isdigit()]
    for other in others:
        if normalise(other) == normalise(name):
            return other
        numbered_alike = digits == [character for character in other if character.isdigit()]
        if numbered_alike and _sounds(name, accent) & _sounds(other, accent):
            return other
    return None


def objection(name: str, others: Sequence[str], accent: Accent) -> str | None:
    """Why this name can't join the others, as a sentence."""
    if len(name) > LONGEST_NAME:
        return f"A name can have at most {LONGEST_NAME} characters, and one has {len(name)}."
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        return f"The name {name!a} has a character that can't be shown or said."
    if not any(character.isalnum() for character in name):
        return f"A name needs a letter or a digit, and {name!r} has none."
    if (other := namesake(name, others, accent)) is None:
        return None
    if normalise(other) == normalise(name):
        return f"Two players are called {other}, so one needs a nickname."
    return f"{name} and {other} sound alike, so one needs a nickname."


def seat_of(name: str, players: Sequence[str]) -> int | None:
    folded = [normalise(player) for player in players]
    wanted = normalise(name.strip())
    return folded.index(wanted) if wanted in folded else None


def computer_names(others: Sequence[str], count: int, accent: Accent) -> tuple[str, ...]:
    free = (name for name in COMPUTER_NAMES if not namesake(name, others, accent))
    return tuple(islice(free, count))


def roster_of(options: Options) -> Roster:
    computers = computer_names(options.players, options.bots or 0, options.accent)
    return Roster.of(options.players, computers)


def seat(options: Options, seed: int) -> Table:
    roster = roster_of(options)
    return Table(roster, seat_of(options.first or "", roster.names) or 0, seed, options)


def check_options(game: Game, options: Options) -> None:
    """Raise UserError for flags that the game could not follow."""
    _check_seat_count(game, options)
    for index, name in enumerate(options.players):
        if problem := objection(name, options.players[:index], options.accent):
            raise UserError(problem)
    first = options.first
    if options.players and first is not None and seat_of(first, roster_of(options).names) is None:
        raise UserError(f"--first names {first!r}, who is not one of the players.")


def _check_seat_count(game: Game, options: Options) -> None:
    bots = options.bots or 0
    if bots < 0:
        raise UserError("--bots can't be negative.")
    if bots and not game.allows_computers(options):
        raise UserError("Computer players can't move real pieces, so --bots needs virtual ones.")
    seats = max(len(options.players), 1) + bots
    could_fill = options.bots is None and game.allows_computers(options)
    if seats > game.most or (options.players and seats < game.fewest and not could_fill):
        raise UserError(
            f"{plain((game.title,))} seats {game.fewest} to {game.most}, "
            f"computer players included, and this table has {counted(seats, 'seat')}."
        )
