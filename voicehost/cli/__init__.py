"""The command line. A command's module is imported only when that command is given."""

import argparse
import importlib
import io
import logging
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from types import ModuleType
from typing import Any, NoReturn

from voicehost import __version__, games
from voicehost.app.signals import SIGNALLED, Stopped, stoppable
from voicehost.cli import hosting
from voicehost.cli.hosting import fail
from voicehost.errors import UserError

COMMANDS = {
    "play": "play one game, asking only for what the flags leave open",
    "resume": "carry on the last unfinished game",
    "demo": "hear synthetic players play a whole game; needs no sound card",
    "kiosk": "run for ever: wait, host, and return to waiting",
    "hear": "say what the host makes of recordings",
    "doctor": "check the microphone, speaker and models, and say how to mend each",
    "models": "list, download, verify and import models",
    "deck": "check a deck of your own",
    "service": "install or remove the kiosk's systemd user unit",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command line, and return its exit status."""
    # NumPy's other threads would spin on the cores that the voice needs, after every small product.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        with stoppable():
            return _run(argv)
    except UserError as error:
        return fail(str(error))
    except Stopped as stop:
        return SIGNALLED + stop.number
    except KeyboardInterrupt:
        return SIGNALLED + signal.SIGINT
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        return 0
    except OSError as error:
        where = f" {error.filename}" if error.filename else " a file or stream"
        return fail(f"Can't use{where}: {(error.strerror or str(error)).lower()}.")
    finally:
        _flush_output()


def _run(argv: Sequence[str] | None) -> int:
    parser = _Parser(
        prog="voicehost",
        description=f"An offline voice host for {' and '.join(map(games.title, games.names()))}. "
        "With no command, it offers to resume, or else asks which game and who is playing.",
    )
    parser.add_argument("--version", action="version", version=f"voicehost {__version__}")
    hosting.configure(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary, description=_sentence(summary)).command = name
    try:
        args = parser.parse_args(argv)
    except SystemExit:  # --help or --version has printed
        return 0
    with logging_to_stderr() if getattr(args, "verbose", False) else nullcontext():
        status: int = _module(args.command).run(args)
    return status


def _module(command: str | None) -> ModuleType:
    hosts = command in (None, "play", "resume", "kiosk")
    return hosting if hosts else importlib.import_module(f"{__name__}.{command}")


@contextmanager
def logging_to_stderr() -> Iterator[None]:
    """Only our own log: a library's might quote a request, and so a secret."""
    logger, handler = logging.getLogger("voicehost"), logging.StreamHandler()
    handler.setFormatter(logging.Formatter("{asctime} {name}: {message}", style="{"))
    logger.addHandler(handler)
    logger.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(logging.NOTSET)


class _Parser(argparse.ArgumentParser):
    command = ""  # the module that has yet to add its flags

    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would stop us adding a flag tomorrow.
        super().__init__(**{**settings, "allow_abbrev": False})
        self.add_argument(
            "--verbose",
            action="store_true",
            default=argparse.SUPPRESS,
            help="log what the host is doing to standard error",
        )

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        if command := self.command:
            self.command = ""
            _module(command).configure(self)
        return super().parse_known_args(args, namespace)

    def error(self, message: str) -> NoReturn:
        raise UserError(_sentence(f"{message}; see {self.prog} --help"))


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def _flush_output() -> None:
    """Where standard output has gone, leave Python nothing to complain of as it exits."""
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
