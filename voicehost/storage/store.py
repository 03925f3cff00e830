"""The user's data folder, held by one copy at a time. No fault in it stops a game."""

import itertools
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Self, TypeVar

from filelock import FileLock, Timeout

from voicehost import paths
from voicehost.errors import UserError
from voicehost.preferences import Preferences
from voicehost.saved import NO_RECORDS, Records, SavedGame
from voicehost.storage.saves import RESUMED, Damaged, DamagedGame, SaveFile, TooNew
from voicehost.storage.settings import (
    create_settings,
    load_settings,
    save_preferences,
    settings_path,
)

SAVES_NAME = "saves.sqlite3"

Result = TypeVar("Result")


class AlreadyRunning(UserError):
    """Another copy holds the data folder."""


class Store:
    """Use it in a `with`. Every trouble goes to `warn` as a sentence that can be spoken."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._home = paths.home()
        self._lock = FileLock(self._home / "voicehost.lock", timeout=0)
        self._file = SaveFile(self._home / SAVES_NAME)
        self._file_usable = True
        self._warned_of_disk = False
        self._rows: dict[int, int] = {}  # serial -> row
        self._written: SavedGame | None = None
        self._unwritten: SavedGame | None = None  # what the disk refused, kept for this run
        self._records: Records | None = None
        self._records_written = True
        self.settings = load_settings(warn)

    def __enter__(self) -> Self:
        try:
            self._lock.acquire()
            create_settings()
        except Timeout:
            raise AlreadyRunning(
                f"Another voicehost is already running on {self._home}; "
                "close it, or set VOICEHOST_HOME to another folder."
            ) from None
        except OSError as error:
            self._disk_refused(error)
        self._attempt(self._file.check)
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()
        self._lock.release()

    @property
    def files(self) -> tuple[Path, ...]:
        return self._file.path, settings_path()

    def unfinished(self, *, behind_finished: bool = True) -> SavedGame | None:
        """The game to carry on. This starts a new run of serials, as a new Host does.

        Without `behind_finished`, a game is passed over once a later one has been played out.
        """
        rows, self._rows, self._written = self._rows, {}, None
        if stranded := self._unwritten:
            if stranded.serial in rows:
                self._rows[RESUMED] = rows[stranded.serial]
            self._unwritten = replace(stranded, serial=RESUMED)
            return None if stranded.finished else self._unwritten
        try:
            found = self._attempt(lambda: self._file.unfinished(behind_finished=behind_finished))
        except DamagedGame as damage:
            self._rows[RESUMED] = damage.row
            self.set_aside_unfinished()
            return None
        if found is None:
            return None
        self._rows[RESUMED], saved = found
        return saved

    def set_aside_unfinished(self) -> None:
        """Keep a copy of the game that `unfinished` found, which can't be read, and drop it."""
        row = self._rows.pop(RESUMED, None)
        self._unwritten = None
        if row is not None and self._set_aside("The last saved game is", shutil.copyfile):
            self._attempt(lambda: self._file.remove(row))

    def played(self, game: str) -> list[str]:
        """The texts of the cards that earlier games drew, oldest first."""
        cards = self._attempt(lambda: self._file.played(game)) or []
        if self._unwritten and self._unwritten.game == game:
            latest = self._unwritten.played
            return [card for card in cards if card not in latest] + list(latest)
        return cards

    def save(self, saved: SavedGame | None) -> None:
        """Return once the game is on the disk, or the disk has refused it."""
        if saved is None or saved == self._written:
            return
        before = self._written
        known = before.played if before and before.serial == saved.serial else ()
        drawn = saved.played[len(known) :] if saved.played[: len(known)] == known else saved.played
        row = None
        if self._lock.is_locked:
            row = self._attempt(
                lambda: self._file.write(self._rows.get(saved.serial), saved, drawn)
            )
        if row is None:
            self._unwritten = saved
        else:
            self._rows = {RESUMED: self._rows[RESUMED]} if RESUMED in self._rows else {}
            self._rows[saved.serial] = row
            self._written, self._unwritten = saved, None

    def is_saved(self) -> bool:
        """Whether the latest move reached the disk."""
        return self._unwritten is None

    def records(self) -> Records:
        if self._records is None or self._records_written:  # an evening may have passed since
            self._records = self._attempt(self._file.records) or NO_RECORDS
        return self._records

    def keep_records(self, records: Records) -> None:
        if records == self._records and self._records_written:
            return
        self._records, self._records_written = records, False

        def write() -> None:
            self._file.write_records(records)
            self._records_written = True

        if self._lock.is_locked:
            self._attempt(write)

    def keep(self, preferences: Preferences) -> None:
        before = self.settings.preferences
        if preferences == before:
            return
        self.settings = replace(self.settings, preferences=preferences)
        try:
            if self._lock.is_locked:
                save_preferences(before, preferences)
        except OSError as error:
            self._disk_refused(error)

    def _attempt(self, action: Callable[[], Result]) -> Result | None:
        """Run something on the save file, a second time if it first has to be replaced."""
        for _ in range(2):
            if not self._file_usable:
                break
            try:
                return action()
            except Damaged:
                self._rows.clear()
                self._set_aside("The file of saved games is", _move_with_journal)
            except TooNew:
                self._file_usable = False
                self._warn(
                    "The saved games are from a newer voicehost, "
                    "so I'm leaving them alone and won't save this game."
                )
            except OSError as error:
                self._disk_refused(error)
                break
        return None

    def _set_aside(self, subject: str, transfer: Callable[[Path, Path], object]) -> bool:
        names = (self._home / f"saves-damaged-{number}.sqlite3" for number in itertools.count(1))
        aside = next(name for name in names if not name.exists())
        try:
            if not self._lock.is_locked:
                raise PermissionError
            self._file.close()
            transfer(self._file.path, aside)
        except OSError:
            self._file_usable = False
            self._warn(f"{subject} damaged, so I'm leaving it alone and won't save this game.")
            return False
        self._warn(f"{subject} damaged, so I have set it aside as {aside.name}.")
        return True

    def _disk_refused(self, error: OSError) -> None:
        if not self._warned_of_disk:
            self._warned_of_disk = True
            cause = str(error.strerror or error).lower()
            self._warn(f"I can't save to the disk ({cause}), so we'll play on without saving.")


def _move_with_journal(path: Path, aside: Path) -> None:
    path.rename(aside)
    for suffix in ("-journal", "-wal", "-shm"):
        if (journal := Path(f"{path}{suffix}")).exists():
            journal.rename(f"{aside}{suffix}")
