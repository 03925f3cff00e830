"""From a file's bytes to lines of text, whichever program saved it."""

import json
import re
import subprocess
import sys
from pathlib import Path

from voicehost.decks import workbook
from voicehost.decks.format import Problem, Unreadable
from voicehost.text_files import decoded

# Far above real use, and low enough to refuse a wrong file at once.
MOST_MEGABYTES = 5
MOST_ROWS = 200_000  # with the empty ones, which a spreadsheet may save by the thousand
LONGEST_LINE = 10_000
WORKBOOK_SECONDS = 30

_MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FORMATS = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:(?P<PDF>%PDF-)|(?P<RTF>\{\\rtf)|(?P<JSON>[\[{][\[{\s]*\")"
    rb"|(?P<HTML><(?:!doctype|html|table))|(?P<XML><\?xml))",
    re.IGNORECASE,
)
_NOT_TEXT = "it holds control characters or garbled text; retype it, or save it as CSV (UTF-8)"
_LINE_END = re.compile("\r\r\n|\r\n|[\r\n\x85\u2028\u2029]")
_GARBLED = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffd]|[\u0300-\u036f]{10}")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
# What Mac Roman's accents and quotes look like when they are read as Windows-1252.
_ODD_LETTER = re.compile(
    "[\u017d\u017e\u0160\u0161\u0152\u0178\u0192\u2021\u02c6\u2030\u2039\u203a\u02dc\xd2]"
    "|[a-z][\u2018\u201c\u2020\xd1-\xd5\xd0]"
    "|[A-Za-z][\u0153\u2022\u2122\u2013\u2014\u201d][a-z]"
    "|[a-z]{2}\u2019(?!(?:s|t|d|m|ll|re|ve|n\u2019|am)(?:\\b|$))[a-z]"
)


def read_bytes(path: Path) -> bytes:
    """The file, or just enough of it to show that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(_MOST_BYTES + 1)
    except FileNotFoundError:
        raise Unreadable("there is no such file") from None
    except OSError as error:
        cause = "it is a folder" if isinstance(error, IsADirectoryError) else error.strerror
        raise Unreadable(f"it can't be read ({str(cause).lower()})") from None


def sheets_in(data: bytes) -> tuple[list[list[str]], list[Problem]]:
    """The lines of each sheet, of which a text file has one, and any doubts about its letters."""
    if len(data) > _MOST_BYTES:
        raise Unreadable(f"it is larger than the limit of {MOST_MEGABYTES} MB")
    if data.startswith(_WORKBOOKS):
        return [_lines(text) for text in _workbook_as_csv(data)], []
    if other := _OTHER_FORMATS.match(data):
        raise Unreadable(f"it is {other.lastgroup}; save it as CSV")
    text = decoded(data)
    lines = _lines(text)
    byte_to_a_letter = len(text) == len(data) and not text.isascii()
    cause = "a letter here looks wrong, as in a file from an old Mac; save it as CSV (UTF-8)"
    odd = (row for row, line in enumerate(lines, 1) if _ODD_LETTER.search(line))
    return [lines], [Problem(row, cause) for row in odd] if byte_to_a_letter else []


def _workbook_as_csv(data: bytes) -> list[str]:
    command = [sys.executable, "-P", workbook.__file__]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=WORKBOOK_SECONDS)
    except subprocess.TimeoutExpired:
        raise Unreadable(workbook.TOO_LARGE) from None
    read = workbook.TOO_LARGE if done.returncode else json.loads(done.stdout)
    if isinstance(read, str):
        raise Unreadable(read)
    return list(read)


def _lines(text: str) -> list[str]:
    lines = _LINE_END.split(text.rstrip("\x00\x1a"), maxsplit=MOST_ROWS + 1)
    if len(lines) - (not lines[-1]) > MOST_ROWS:
        raise Unreadable(f"it has more than the limit of {MOST_ROWS:,} rows")
    return [_tidied(row, line) for row, line in enumerate(lines, 1)]


def _tidied(row: int, line: str) -> str:
    if len(line) > LONGEST_LINE:
        raise Unreadable(f"it is over the limit of {LONGEST_LINE:,} characters", row)
    if not line.isascii():
        import ftfy

        # Rows pasted from a file in another encoding.
        line = _INVISIBLE.sub("", ftfy.fix_encoding(line)).replace("\u00a0", " ")
    if _GARBLED.search(line):
        raise Unreadable(_NOT_TEXT, row)
    # A deck pasted from a chat or a web page may come between code fences.
    return "" if line.startswith("```") else line
