"""The commands that host a table: plain `voicehost`, `play`, `resume` and `kiosk`."""

import argparse
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from voicehost import games
from voicehost.app.signals import Stopped
from voicehost.errors import UserError

if TYPE_CHECKING:
    from voicehost.app.audio.voice import HostVoice
    from voicehost.dialogue.options import Options

BAD_USAGE = 2
DISPLAY_PORT, PHONES_PORT = 8765, 8766
LEVELS = ("kids", "easy", "hard", "mixed")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.strip().isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(
                f"{text!r} is not a whole number from {least} to {most}"
            )
        return int(text)

    return read


def configure(parser: argparse.ArgumentParser) -> None:
    """The flags have no defaults, so that a command's parser keeps those given before its name."""
    parser.add_argument(
        "--text",
        action="store_true",
        default=argparse.SUPPRESS,
        help="play by typed lines, with no sound",
    )
    add_events_flag(parser)
    for flag, usual, purpose in (
        ("--display", DISPLAY_PORT, "serve the table display on this computer"),
        ("--phones", PHONES_PORT, "let phones on the local network join, with a code"),
    ):
        parser.add_argument(
            flag,
            metavar="PORT",
            nargs="?",
            type=whole_number(0, 65535),
            const=usual,
            default=argparse.SUPPRESS,
            help=purpose,
        )
    if parser.prog.endswith(" play"):
        _add_game_flags(parser)


def add_events_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--events",
        metavar="FILE",
        default=argparse.SUPPRESS,
        help="write one JSON event a line; with -, to standard output in place of the plain lines",
    )


def _add_game_flags(parser: argparse.ArgumentParser) -> None:
    def choice(group: argparse._ActionsContainer, flag: str, *values: str, help: str) -> None:
        group.add_argument(flag, type=str.lower, choices=values, help=help)

    choice(parser, "game", *games.names(), help=", or ".join(map(games.title, games.names())))
    table = parser.add_argument_group("the table")
    table.add_argument("--players", metavar="NAMES", help="in seat order, such as Ann,Ben,Cy,Di")
    table.add_argument("--first", metavar="NAME", help="who starts")
    table.add_argument("--bots", metavar="N", type=whole_number(0, 8), help="add computer players")
    choice(table, "--accent", "us", "gb", help="which words sound the same (as in the settings)")

    cards = parser.add_argument_group("the cards")
    choice(cards, "--level", *LEVELS, help="which cards to play; kids also eases the rules (mixed)")
    cards.add_argument("--deck", metavar="FILE", type=Path, help="a deck of your own")
    cards.add_argument("--no-shuffle", action="store_true", help="keep the deck's order")
    cards.add_argument("--seed", metavar="N", type=int, help="make the game repeatable")

    for name in games.names():
        own = parser.add_argument_group(games.title(name))
        for flag in games.flags(name):
            written = "--" + flag.option.replace("_", "-")
            if flag.choices:
                choice(own, written, *flag.choices, help=flag.help)
            elif flag.most:
                own.add_argument(
                    written, metavar="N", type=whole_number(1, flag.most), help=flag.help
                )
            else:
                own.add_argument(written, action="store_true", help=flag.help)


def run(args: argparse.Namespace) -> int:
    """Open the voice first, and import the rest while that loads."""
    try:
        with ExitStack() as cleanup:
            voice = None
            if not getattr(args, "text", False):
                from voicehost.app.audio.voice import HostVoice

                voice = cleanup.enter_context(closing(HostVoice()))
            return _hosted(args, voice)
    except Stopped as stop:
        if stop.number == signal.SIGINT:
            raise
        return 0


def _hosted(args: argparse.Namespace, voice: "HostVoice | None") -> int:
    from voicehost.app import sessions
    from voicehost.app.wiring import Channels
    from voicehost.storage.store import AlreadyRunning

    asked = (getattr(args, flag, None) for flag in ("events", "display", "phones"))
    channels = Channels(voice, *asked)
    try:
        if args.command == "play":
            sessions.play(channels, _options(args), args.deck)
        else:
            getattr(sessions, args.command or "welcome")(channels)
    except UserError as error:
        # The copy that is running would take this one's voice for a player's.
        if voice is None or isinstance(error, AlreadyRunning):
            raise
        status = fail(str(error))
        voice.say_error(str(error))
        return status
    return 0


def _options(args: argparse.Namespace) -> "Options":
    from voicehost.dialogue.options import Options

    names = () if args.players is None else args.players.strip().rstrip(",").split(",")
    own = (flag.option for name in games.names() for flag in games.flags(name))
    return Options(
        game=args.game,
        players=tuple(_tidied(name) for name in names),
        first=None if args.first is None else _tidied(args.first),
        bots=args.bots,
        shuffle=not args.no_shuffle,
        seed=args.seed,
        accent=args.accent or Options.accent,
        ask_accent=args.accent is None,
        level=args.level,
        own={option: value for option in own if (value := getattr(args, option))},
    )


def _tidied(name: str) -> str:
    """Without stray spaces, and without the surrogates that stand for undecodable bytes."""
    return " ".join(name.encode(errors="replace").decode().split())


def fail(message: str) -> int:
    """Print a user's error as one line, and give its exit status."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(" ".join(message.splitlines()), file=sys.stderr, flush=True)
    return BAD_USAGE
