"""`voicehost hear`: say what the host makes of recordings."""

import argparse
import csv
import io
import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from voicehost.errors import UserError

if TYPE_CHECKING:
    from voicehost.language.expectation import Expectation
    from voicehost.language.heard import Heard

LARGEST_LIST_MB = 20
LONGEST_CELL = 100  # for a card or a hand of tiles


@dataclass(frozen=True)
class Clip:
    name: str  # as the user gave it
    path: Path
    expect: str
    card: str
    tiles: str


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
        "--batch",
        type=Path,
        metavar="LIST.csv",
        help="a list with the columns file, expect, card and, optionally, tiles",
    )
    parser.add_argument("--accent", choices=("us", "gb"), default="us", help="default: us")


def run(args: argparse.Namespace) -> int:
    from voicehost.audio.files import read_audio
    from voicehost.hearing import hear_clip, open_listener
    from voicehost.models.finding import find_vosk

    if bool(args.files) == bool(args.batch):
        raise UserError("Give either recordings or --batch with a list of them.")
    defaults = Clip("", Path(), args.expect, args.card, args.tiles)
    if args.batch:
        clips = read_list(args.batch, defaults)
    else:
        clips = [Clip(name, Path(name), args.expect, args.card, args.tiles) for name in args.files]
    # A mistake in the last row shouldn't wait for every row before it to be heard.
    for clip in clips:
        expectation_for(clip, args.accent)
        if not clip.path.exists():
            raise UserError(f"There is no file {clip.path}.")

    model = find_vosk(_warn)
    if model is None:
        _warn("Using PocketSphinx, which hears less well. Run voicehost models download.")
    listener = open_listener(model)
    for clip in clips:
        heard = hear_clip(listener, read_audio(clip.path), expectation_for(clip, args.accent))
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
    return for_kind(clip.expect.lower(), clip.card, tiles, "gb" if accent == "gb" else "us")


def read_list(path: Path, defaults: Clip) -> list[Clip]:
    """The clips of a CSV list. Empty cells take the values of `defaults`."""
    with path.open("rb") as stream:
        data = stream.read(LARGEST_LIST_MB * 2**20 + 1)
    if len(data) > LARGEST_LIST_MB * 2**20:
        raise UserError(f"{path} is larger than {LARGEST_LIST_MB} MB.")
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    try:
        table = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    except csv.Error as error:
        raise UserError(f"{path} is not a CSV list: {error}.") from None
    rows = [(number, row) for number, row in enumerate(table, start=1) if "".join(row).strip()]
    header = [cell.strip().lower() for cell in rows[0][1]] if rows else []
    if "file" not in header:
        raise UserError(f"{path} has no column called file.")
    clips = []
    for number, row in rows[1:]:
        cells = dict(zip(header, map(str.strip, row), strict=False))
        name = cells.get("file", "")
        if not name or "\0" in name:
            raise UserError(f"Row {number} of {path} names no file.")
        expect, card, tiles = (
            cells.get(column) or getattr(defaults, column) for column in ("expect", "card", "tiles")
        )
        clips.append(Clip(name, path.parent / name, expect, card, tiles))
    return clips


def _warn(line: str) -> None:
    print(line, file=sys.stderr)
