"""`voicehost hear`: say what the host makes of recordings."""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from voicehost.errors import UserError

if TYPE_CHECKING:
    from voicehost.language.expectation import Expectation
    from voicehost.language.heard import Heard

COLUMNS = ("file", "expect", "card", "tiles", "played", "talker")
LONGEST_CELL = 100  # for a card or a hand of tiles


@dataclass(frozen=True)
class Clip:
    name: str  # as the user gave it
    path: Path
    expect: str
    card: str
    tiles: str
    played: Path | None  # what the speaker was sent meanwhile
    talker: str = ""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="WAV or FLAC recordings")
    parser.add_argument(
        "--expect",
        default="answer",
        metavar="KIND",
        help="answer (the default), ready, yes-no, spelling, turn, declaration, choice or wake",
    )
    parser.add_argument("--card", default="", metavar="WORD", help="the word to rhyme with")
    parser.add_argument(
        "--tiles", default="", metavar="LETTERS", help="the speller's tiles, with ? for a blank"
    )
    parser.add_argument(
        "--played",
        type=Path,
        metavar="FILE",
        help="what the speaker was sent, starting at the same moment as the recording",
    )
    parser.add_argument(
        "--batch",
        type=Path,
        metavar="LIST.csv",
        help="a list with the column file and, optionally, expect, card, tiles, played and talker",
    )
    parser.add_argument("--accent", choices=("us", "gb"), default="us", help="default: us")


def run(args: argparse.Namespace) -> int:
    from voicehost.audio.files import read_blocks
    from voicehost.hearing import has_fallback, hear_clip, open_listener
    from voicehost.hearing.over_host import hear_over_host
    from voicehost.models.finding import find_vosk

    if bool(args.files) == bool(args.batch):
        raise UserError("Give either recordings or --batch with a list of them.")
    defaults = Clip("", Path(), args.expect, args.card, args.tiles, args.played)
    if args.batch:
        clips = read_list(args.batch, defaults)
    else:
        clips = [replace(defaults, name=name, path=Path(name)) for name in args.files]
    # A mistake in the last row shouldn't wait for every row before it to be heard.
    for clip in clips:
        expectation_for(clip, args.accent)
        for path in filter(None, (clip.path, clip.played)):
            if not path.exists():
                raise UserError(f"There is no file {path}.")

    model = find_vosk(_warn)
    if model is None and has_fallback():
        _warn("Using PocketSphinx, which hears less well. Run voicehost models download.")
    listener = open_listener(model)
    for clip in clips:
        sound, expectation = read_blocks(clip.path), expectation_for(clip, args.accent)
        if clip.played:
            heard = hear_over_host(listener, sound, read_blocks(clip.played), expectation)
        else:
            heard = hear_clip(listener, sound, expectation)
        if clip.talker:
            listener.learn(clip.talker)
        print(json.dumps({"file": clip.name, **describe(heard)}), flush=True)
    return 0


def describe(heard: "Heard") -> dict[str, object]:
    from voicehost.games.lone_prompts import heard_as

    first, *others = dict.fromkeys(heard_as(each.intent) for each in heard.readings) or [""]
    described: dict[str, object] = {"heard": first, "action": heard.action, "alternatives": others}
    return described | ({"trouble": heard.trouble} if heard.trouble else {})


def expectation_for(clip: Clip, accent: str = "us") -> "Expectation":
    from voicehost.games.lone_prompts import for_kind

    tiles = "".join(clip.tiles.replace(",", " ").split()).upper()
    if max(len(clip.card), len(tiles)) > LONGEST_CELL:
        raise UserError(f"The card or tiles for {clip.name} are over {LONGEST_CELL} letters long.")
    if not all("A" <= tile <= "Z" or tile in "?*" for tile in tiles):
        raise UserError(f"Tiles are A to Z, ? for a blank and * for a steal, not {clip.tiles!r}.")
    expectation = for_kind(clip.expect.lower(), clip.card, tiles, "gb" if accent == "gb" else "us")
    return replace(expectation, speaker=clip.talker) if clip.talker else expectation


def read_list(path: Path, defaults: Clip) -> list[Clip]:
    """The clips of a list. Empty cells take their `defaults`."""
    clips = []
    for number, cells in _rows(path):
        if not (name := cells.pop("file", "")):
            raise UserError(f"Row {number} of {path} names no file.")
        played = path.parent / cells.pop("played") if "played" in cells else defaults.played
        clips.append(replace(defaults, name=name, path=path.parent / name, played=played, **cells))
    return clips


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's number and filled cells, passing over titles and empty rows as a deck does."""
    from voicehost.decks.format import Unreadable
    from voicehost.decks.table import rows_of

    try:
        yield from rows_of(path, COLUMNS)
    except Unreadable as error:
        raise UserError(error.problem.sentence(path)) from None


def _warn(line: str) -> None:
    print(line, file=sys.stderr)
