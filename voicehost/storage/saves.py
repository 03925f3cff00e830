"""The SQLite file of saved games and played cards.

A move is one append to a write-ahead log, and so one sync: an SD card takes long over each. The
log is folded back on closing, as a file without one can still be read on a full or read-only disk.
"""

import json
import sqlite3
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from voicehost.saved import NO_RECORDS, SCHEMA, Records, SavedGame

GAMES_KEPT = 20  # unfinished ones; of the finished, only the latest stays
CARDS_REMEMBERED = 50_000  # for each game; more than any deck may hold
EVENING_GAP = 8 * 3600  # seconds after its last game that an evening's tally is dropped
RESUMED = 0  # the serial of a game that was read from the file

_FIRST_TABLES = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        finished INTEGER NOT NULL,
        recency INTEGER NOT NULL,
        state TEXT NOT NULL,
        checksum INTEGER NOT NULL
    )""",
    # Apart from `games`, because SQLite rewrites a whole row whenever part of it changes.
    """CREATE TABLE decks (
        id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        cards TEXT NOT NULL,
        checksum INTEGER NOT NULL
    )""",
    """CREATE TABLE played (
        position INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        card TEXT NOT NULL,
        UNIQUE (game, card) ON CONFLICT REPLACE
    )""",
)
# What takes the file from each version to the next. A game's own JSON is upgraded as it is resumed.
_UPGRADES = (
    _FIRST_TABLES,
    (
        "ALTER TABLE games ADD COLUMN schema INTEGER NOT NULL DEFAULT 1",
        """CREATE TABLE records (
            id INTEGER PRIMARY KEY,
            document TEXT NOT NULL,
            checksum INTEGER NOT NULL,
            changed_at REAL NOT NULL
        )""",
    ),
)
# SQLITE_ERROR is what a missing table or column gives.
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Damaged(Exception):
    """The file as a whole is not a sound save file."""


class DamagedGame(Exception):
    """One game is not as it was written."""

    def __init__(self, row: int) -> None:
        self.row = row


class TooNew(Exception):
    """A later release wrote the file."""


class SaveFile:
    """Every method may raise Damaged, TooNew, or OSError where the disk refuses."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._database: sqlite3.Connection | None = None
        self._left_as: object = None

    def close(self) -> None:
        database, self._database = self._database, None
        if database:
            with closing(database), suppress(sqlite3.Error, UnicodeDecodeError):
                database.rollback()
                if database.execute("PRAGMA user_version").fetchone() <= (SCHEMA,):
                    database.execute("PRAGMA journal_mode = DELETE")

    def check(self) -> None:
        if self._read("PRAGMA quick_check(1)") not in ([], [("ok",)]):
            raise Damaged

    def unfinished(self, *, behind_finished: bool) -> tuple[int, SavedGame] | None:
        """The unfinished game last played, and its row."""
        schema = "schema" if self._version() > 1 else "1"
        games = self._read(f"SELECT id, game, finished, {schema} FROM games ORDER BY recency DESC")
        for row, game, finished, version in games if behind_finished else games[:1]:
            if not finished:
                state = self._document("SELECT state, checksum FROM games WHERE id = ?", row)
                deck = self._document("SELECT cards, checksum FROM decks WHERE id = ?", row)
                return row, SavedGame(RESUMED, game, False, deck, state, schema=version)
        return None

    def records(self) -> Records:
        rows = self._read("SELECT * FROM records") if self._version() > 1 else []
        for _, text, checksum, changed_at in rows:
            if not _is_whole(text, checksum):
                raise Damaged
            records = msgspec.json.decode(text, type=Records)
            stale = time.time() - changed_at > EVENING_GAP
            return msgspec.structs.replace(records, tonight=()) if stale else records
        return NO_RECORDS

    def write_records(self, records: Records) -> None:
        values = (*_encoded(msgspec.to_builtins(records)), time.time())
        with self._transaction() as database:
            database.execute("INSERT OR REPLACE INTO records VALUES (1, ?, ?, ?)", values)

    def played(self, game: str) -> list[str]:
        rows = self._read("SELECT card FROM played WHERE game = ? ORDER BY position", game)
        return [card for (card,) in rows]

    def write(self, row: int | None, saved: SavedGame, drawn: Sequence[str]) -> int:
        """Store a game durably, in its row or a new one, with the cards newly drawn."""
        with self._transaction() as database:
            was = database.execute("SELECT schema FROM games WHERE id = ?", (row,)).fetchone()
            rewrite_deck = was != (saved.schema,)
            (recency,) = database.execute("SELECT max(recency) FROM games").fetchone()
            document = (*_encoded(saved.state), saved.schema)
            values = (saved.game, saved.finished, (recency or 0) + 1, *document)
            columns = "game, finished, recency, state, checksum, schema"
            update = f"UPDATE games SET ({columns}) = (?, ?, ?, ?, ?, ?)"
            if (
                row is None
                or not database.execute(f"{update} WHERE id = ?", (*values, row)).rowcount
            ):
                row = _insert(database, values, saved.deck)
            elif rewrite_deck:
                _put_deck(database, row, saved.deck)
            if drawn:
                _remember(database, saved.game, drawn)
        return row

    def remove(self, row: int) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM games WHERE id = ?", (row,))

    def _document(self, query: str, row: int) -> Any:
        for text, checksum in self._read(query, row):
            if _is_whole(text, checksum):
                return json.loads(text)
        raise DamagedGame(row)

    def _version(self) -> int:
        return sum(version for (version,) in self._read("PRAGMA user_version"))

    def _read(self, query: str, *values: object) -> list[Any]:
        if not self.path.exists():
            return []
        with self._connection() as database:
            return database.execute(query, values).fetchall() if _version_of(database) else []

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._connection() as database:
            version = _version_of(database)
            database.execute("PRAGMA foreign_keys = ON")
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = FULL")
            database.execute("BEGIN IMMEDIATE")
            if version < SCHEMA:
                for statement in chain(*_UPGRADES[version:], [f"PRAGMA user_version = {SCHEMA}"]):
                    database.execute(statement)
            yield database
            database.execute("COMMIT")

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        """Opened afresh after any fault, or if the file has been moved or changed by others."""
        try:
            if self._left_as != self._identity():
                self.close()
            if self._database is None:
                self._database = sqlite3.connect(self.path, timeout=1, isolation_level=None)
                self._database.text_factory = lambda data: data.decode(errors="replace")
            try:
                yield self._database
            except BaseException:
                self.close()
                raise
            self._left_as = self._identity()
        except UnicodeDecodeError as error:  # SQLite's complaint quoted the damaged bytes
            raise Damaged from error
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE_CODES:
                raise Damaged from error
            raise OSError(str(error)) from error

    def _identity(self) -> object:
        found = self.path.stat() if self.path.exists() else None
        return found and (found.st_ino, found.st_size, found.st_mtime_ns)


def _version_of(database: sqlite3.Connection) -> int:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > SCHEMA:
        raise TooNew
    if version < 1 and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Damaged
    return max(0, int(version))


def _encoded(document: object) -> tuple[str, int]:
    text = json.dumps(document, separators=(",", ":"))
    return text, zlib.crc32(text.encode())


def _insert(database: sqlite3.Connection, values: tuple[object, ...], deck: list[Any]) -> int:
    row = database.execute("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?)", values).lastrowid
    assert row is not None
    _put_deck(database, row, deck)
    database.execute(
        """DELETE FROM games WHERE id != ? AND id NOT IN
           (SELECT id FROM games WHERE NOT finished ORDER BY recency DESC LIMIT ?)""",
        (row, GAMES_KEPT),
    )
    return row


def _put_deck(database: sqlite3.Connection, row: int, deck: list[Any]) -> None:
    database.execute("INSERT OR REPLACE INTO decks VALUES (?, ?, ?)", (row, *_encoded(deck)))


def _is_whole(text: object, checksum: object) -> bool:
    return isinstance(text, str) and zlib.crc32(text.encode()) == checksum


def _remember(database: sqlite3.Connection, game: str, drawn: Sequence[str]) -> None:
    database.executemany(
        "INSERT INTO played (game, card) VALUES (?, ?)", [(game, card) for card in drawn]
    )
    database.execute(
        """DELETE FROM played WHERE position IN
           (SELECT position FROM played WHERE game = ? ORDER BY position DESC LIMIT -1 OFFSET ?)""",
        (game, CARDS_REMEMBERED),
    )
