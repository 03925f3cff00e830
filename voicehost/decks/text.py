"""From a file's bytes to lines of text, whichever program saved it."""

import re
import unicodedata
from pathlib import Path

from voicehost.decks import limits
from voicehost.decks.problems import Unreadable
from voicehost.text_files import decoded

_MOST_BYTES = limits.FILE_MEGABYTES * 1024 * 1024
_OTHER_FORMATS = {
    b"PK\x03\x04": "a workbook or a zip file",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}
_NOT_TEXT = "it holds control characters or garbled text; retype it, or save it as CSV (UTF-8)"
_LINE_END = re.compile("\r\r\n|\r\n|[\r\n\x85\u2028\u2029]")
_GARBLED = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffd]|[\u0300-\u036f]{10}")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u02bc", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011", "-")
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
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


def _decode(data: bytes) -> str:
    if len(data) > _MOST_BYTES:
        raise Unreadable(f"it is larger than the limit of {limits.FILE_MEGABYTES} MB")
    for start, name in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise Unreadable(f"it is {name}; save the deck as CSV")
    try:
        return decoded(data)
    except ValueError:
        raise Unreadable(_NOT_TEXT) from None


def lines_of(data: bytes) -> list[str]:
    text = _INVISIBLE.sub("", _decode(data)).rstrip("\x00\x1a").replace("\u00a0", " ")
    lines = _LINE_END.split(text, maxsplit=limits.ROWS + 1)
    if len(lines) - (not lines[-1]) > limits.ROWS:
        raise Unreadable(f"it has more than the limit of {limits.ROWS:,} rows")
    for row, line in enumerate(lines, 1):
        if _GARBLED.search(line):
            raise Unreadable(_NOT_TEXT, row)
        if len(line) > limits.LINE_LENGTH:
            raise Unreadable(f"it is over the limit of {limits.LINE_LENGTH:,} characters", row)
    # A deck pasted from a chat or a web page may come between code fences.
    return ["" if line.startswith("```") else line for line in lines]


def tidy(cell: str) -> str:
    """One line, with single spaces, straight quotes and each accent joined to its letter."""
    return " ".join(unicodedata.normalize("NFC", cell).translate(_PLAIN_MARKS).split())
