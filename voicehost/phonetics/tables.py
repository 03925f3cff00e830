"""Our data files. The large ones are sorted and searched where they lie, so they load at once."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path

DATA = Path(__file__).with_name("data")


def data_text(name: str) -> str:
    """A data file without the comments at its top."""
    return re.sub(r"\A(?:#.*\n)*", "", (DATA / name).read_text("utf-8"), count=1)


def data_lines(name: str) -> list[str]:
    return [line for line in data_text(name).splitlines() if line and not line.startswith("#")]


class SortedLines:
    """Sorted lines kept as one string: a dictionary of them would take ten times the memory."""

    def __init__(self, text: str, block: int = 2048) -> None:
        self.text = text  # every line ends in a newline
        self._block = block  # characters between the lines that are indexed
        self._firsts = [self._line_around(at) for at in range(0, len(text), block)]

    def _line_around(self, at: int) -> str:
        return self.text[self.text.rfind("\n", 0, at) + 1 : self.text.find("\n", at)]

    def starting(self, prefix: str) -> Iterator[str]:
        block = bisect_left(self._firsts, prefix)
        start, end = max(0, block - 1) * self._block, block * self._block + len(prefix)
        at = self.text.find(f"\n{prefix}", start, end) + 1 if block else 0
        while self.text.startswith(prefix, at):
            line = self._line_around(at)
            yield line
            at += len(line) + 1

    def containing(self, piece: str) -> Iterator[str]:
        at = self.text.find(piece)
        while at != -1:
            yield self._line_around(at)
            at = self.text.find(piece, self.text.find("\n", at))
