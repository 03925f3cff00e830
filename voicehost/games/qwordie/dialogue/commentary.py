"""What makes it a game night: the computers' characters, streaks and comebacks.

Brief mode has none of it. It goes by what the table has seen, never by what a computer knows.
"""

from typing import NamedTuple

from voicehost.dialogue.seating import COMPUTER_NAMES
from voicehost.games.qwordie.rules.state import (
    Closed,
    Declaration,
    Happening,
    QwordieGame,
    TileGain,
    chance,
)
from voicehost.players import PlayerId
from voicehost.speech import Line, line

SPEAKS_UP = 0.3  # the chance of a line, on the few occasions that have one
COMEBACK = 4  # how far behind a new leader must have been


class Quips(NamedTuple):
    right: tuple[str, ...]
    wrong: tuple[str, ...]
    stealing: tuple[str, ...]
    robbed: tuple[str, ...]


# In the order of the computers' names: precise, hasty, curious, calm, theatrical and dreamy.
CHARACTERS = (
    Quips(
        ("Just as I calculated.", "Every tile in its place."),
        ("That does not compute.", "I must check my sums."),
        ("A logical choice.",),
        ("I had plans for that.",),
    ),
    Quips(
        ("Zoom!", "Too quick for you!"),
        ("Too fast again!", "Whoops, no brakes!"),
        ("Coming through!",),
        ("Hey, come back!",),
    ),
    Quips(
        ("Ooh, it worked!", "So that's how it goes!"),
        ("Well, now I know.", "It was worth a try!"),
        ("What does this one do?",),
        ("I was looking at that!",),
    ),
    Quips(
        ("Slow and steady.", "All in good time."),
        ("Never mind.", "These things happen."),
        ("Do excuse me.",),
        ("You're welcome to it.",),
    ),
    Quips(
        ("Ta-da!", "Thank you, thank you!"),
        ("Oh, the shame!", "Alas!"),
        ("Now you see it, now you don't!",),
        ("Stop, thief!",),
    ),
    Quips(
        ("It was in the stars.", "Was that me?"),
        ("I was miles away.", "Lost in space again."),
        ("It just floated over.",),
        ("Where did that go?",),
    ),
)


def comment(game: QwordieGame, happened: Happening) -> Line:
    """At most one short line on what led to this game."""
    if isinstance(happened, TileGain) and happened.victim is not None:
        return _quip(game, happened.player, "stealing") or _quip(game, happened.victim, "robbed")
    if not (isinstance(happened, Closed) and (declared := happened.declaration)):
        return ()
    noticed = _noticed(game, declared) if declared.correct else ()
    return noticed or _quip(game, declared.player, "right" if declared.correct else "wrong")


def _noticed(game: QwordieGame, declared: Declaration) -> Line:
    board, name = game.board, game.roster[declared.player].name
    now = board.stacks[declared.player]
    best_rival = max(board.stacks[who] for who in game.opponents(declared.player))
    if now > best_rival >= now - len(declared.tiles) + COMEBACK:
        return line("What a comeback, {name}!", name=name)
    if len(board.streak) > 1:
        return line("That's {count} in a row for {name}!", count=len(board.streak), name=name)
    return ()


def _quip(game: QwordieGame, who: PlayerId, occasion: str) -> Line:
    """A computer that is minding a person's seat has no character of its own."""
    player = game.roster[who]
    luck = chance(game.seed, f"{occasion}{game.board.steals_used}", game.turns_played)
    if not (player.computer and player.name in COMPUTER_NAMES and luck.random() < SPEAKS_UP):
        return ()
    character = CHARACTERS[COMPUTER_NAMES.index(player.name) % len(CHARACTERS)]
    return line(
        "{name} says: {quip}", name=player.name, quip=luck.choice(getattr(character, occasion))
    )
