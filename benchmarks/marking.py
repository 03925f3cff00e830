"""The lists of recordings, and marking what was heard against what was said."""

import csv
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from voicehost.phonetics import pronunciations, sound_key

LISTS = (
    "answers-quiet",
    "answers-table",
    "answers-party",
    "british-quiet",
    "british-room",
    "children-quiet",
    "children-room",
    "non-rhymes-table",
    "spelling-table",
    "spelling-tiles-table",
    "yes-no-table",
    "chatter-table",
)
_FIRST_SPELLING_OF_SECOND_HALF = 83


class Row(NamedTuple):
    file: str
    expect: str
    card: str
    said: str  # empty for chatter
    tiles: str = ""
    talker: str = ""


class Outcome(NamedTuple):
    heard: str  # the first guess, as `voicehost hear` prints it
    action: str


def read_rows(folder, name, sample=None, talker=None):
    """A list's rows. A sample is evenly spaced, so it is the same every time."""
    with (folder / f"{name}.csv").open(newline="") as stream:
        rows = [Row(**cells) for cells in csv.DictReader(stream)]
    rows = [row for row in rows if not talker or f"/{talker}_" in row.file]
    count = min(sample or len(rows), len(rows))
    return [rows[at * len(rows) // count] for at in range(count)]


def half_of(row):
    """0 or 1, for fitting on some talkers and reporting on the others.

    The spellings are in order of talker. The yes-no list names none, and has a few words from each
    of a great many, so some of those may be in both halves.
    """
    folder, name = row.file.split("/")[0], Path(row.file).stem
    if folder == "answers":
        return int(name.startswith("M3"))
    if folder == "british":
        return int(row.talker == "s3")
    if folder == "spelling":
        return int(int(name) >= _FIRST_SPELLING_OF_SECOND_HALF)
    return zlib.crc32((row.talker or name).encode()) >> 8 & 1


def is_right(row, outcome):
    if not row.said:
        return outcome.action == "ignore"
    if row.expect == "yes-no" and row.said not in ("yes", "no"):
        return outcome.heard not in ("yes", "no")
    if row.expect == "answer" and outcome.heard:
        return not sounds_of(outcome.heard).isdisjoint(sounds_of(row.said))
    return outcome.heard == row.said


def sounds_of(text):
    return frozenset(sound_key(phones, "us") for phones in pronunciations(text))


@dataclass
class Tally:
    marks: list = field(default_factory=list)  # for each clip: whether right, and the action

    def add(self, row, outcome):
        right = is_right(row, outcome)
        self.marks.append((right, outcome.action))
        return right

    @property
    def right(self):
        return self._share(right for right, _ in self.marks)

    @property
    def asks(self):
        return self._share(action == "ask" for _, action in self.marks)

    @property
    def wrong(self):
        """Accepted without a question, and not right."""
        return self._share(action == "accept" and not right for right, action in self.marks)

    def _share(self, flags):
        return sum(flags) / len(self.marks)
