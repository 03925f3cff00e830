"""Which phone holds which seat, and what each may see. It outlasts a restart of the host.

A seat is held by name, because an id lasts for only one game and a phone stays for the evening.
"""

import hashlib
import logging
import secrets
import threading
import time
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import msgspec

from voicehost.view import SeatView, View

log = logging.getLogger(__name__)

MOST_PHONES = 16
KEPT_SECONDS = 12 * 3600  # unused for this long, a seat is free and the code is replaced
REWRITE_SECONDS = 600


class SeatRefused(Exception):
    """Its message is for the player."""


class Holder(msgspec.Struct):
    name: str
    seen: float
    # A digest of the word that lay at the seat before this phone did, which it is never shown.
    # Otherwise anybody with the code could read a keyboard player's word by taking their seat.
    inherited: str | None = None


class _Kept(msgspec.Struct):
    code: Annotated[str, msgspec.Meta(pattern=r"^[0-9]{6}\Z")]
    written: float
    holders: dict[str, Holder]  # by the digest of the token


class Seats:
    """Any thread may call these methods."""

    def __init__(
        self, file: Path, on_change: Callable[[], None], clock: Callable[[], float] = time.time
    ) -> None:
        self._file = file
        self._on_change = on_change
        self._clock = clock
        self._lock = threading.RLock()
        self._public: View | None = None
        self._own: Mapping[int, View] = {}
        self._kept = self._read() or _Kept(str(100_000 + secrets.randbelow(900_000)), 0, {})
        self._write()

    @property
    def code(self) -> str:
        return self._kept.code

    @property
    def public(self) -> View | None:
        """None until the host has begun."""
        return self._public

    @property
    def held(self) -> tuple[str, ...]:
        with self._lock:
            return tuple(holder.name for holder in self._holders().values())

    def follow(self, public: View, own: Mapping[int, View]) -> None:
        with self._lock:
            self._public, self._own = public, own
            changed = False
            for key, holder in self._holders().items():
                changed |= self._settle(key, holder)
            if changed or self._clock() - self._kept.written > REWRITE_SECONDS:
                self._write()
        self._on_change()

    def take(self, name: str) -> str:
        """Hold this name's seat, which may have yet to be made, and return its token."""
        with self._lock:
            holders, seat = self._holders(), self._seat(name)
            if seat and seat.computer:
                raise SeatRefused(f"The computer is playing as {seat.name}.")
            if self._key_of(name):
                name = seat.name if seat else name
                raise SeatRefused(
                    f"Another phone has {name}'s seat. Tell the host, \"Free {name}'s phone\"."
                )
            if len(holders) >= MOST_PHONES:
                waiting = [key for key, each in holders.items() if not self._seat(each.name)]
                if not waiting:
                    raise SeatRefused("There is no room for another phone.")
                del holders[waiting[0]]
            token = secrets.token_urlsafe(32)
            holder = holders[_digest(token)] = Holder(name, self._clock())
            self._settle(_digest(token), holder)
            self._write()
        self._on_change()
        return token

    def free(self, name: str) -> None:
        with self._lock:
            self._kept.holders.pop(self._key_of(name), None)
            self._write()
        self._on_change()

    def rename(self, old: str, new: str) -> None:
        """A phone that was waiting under the new name doesn't inherit the seat."""
        with self._lock:
            if not same_name(old, new):
                self._kept.holders.pop(self._key_of(new), None)
            if key := self._key_of(old):
                self._kept.holders[key].name = new
            self._write()
        self._on_change()

    def look(self, token: str) -> tuple[str, SeatView | None, View] | None:
        """This token's name, its seat if it has one now, and all that it may see."""
        key = _digest(token)
        with self._lock:
            if (holder := self._holders().get(key)) is None:
                return None
            holder.seen = self._clock()
            public = self._public or View()
            if (seat := self._seat(holder.name)) is None:
                seats = tuple(replace(each, mend="") for each in public.seats)
                return (
                    holder.name,
                    None,
                    replace(public, seats=seats, buttons=(), menu=(), secret_for=()),
                )
            view = self._own[seat.id]
            if view.own and (seat.computer or _digest(key + view.own.word) == holder.inherited):
                view = replace(view, own=replace(view.own, word=""))
            return holder.name, seat, view

    def _settle(self, key: str, holder: Holder) -> bool:
        """Take the host's spelling of the name and note what lay there. True if that is news."""
        seat = self._seat(holder.name)
        if seat is None or (holder.name == seat.name and holder.inherited is not None):
            return False
        holder.name, own = seat.name, self._own[seat.id].own
        if holder.inherited is None:
            holder.inherited = _digest(key + own.word) if own and own.word else ""
        return True

    def _seat(self, name: str) -> SeatView | None:
        seats = self._public.seats if self._public else ()
        return next((seat for seat in seats if same_name(seat.name, name)), None)

    def _key_of(self, name: str) -> str:
        return next(
            (key for key, each in self._holders().items() if same_name(each.name, name)), ""
        )

    def _holders(self) -> dict[str, Holder]:
        holders = self._kept.holders
        for key in [key for key, each in holders.items() if self._is_old(each.seen)]:
            del holders[key]
        return holders

    def _is_old(self, when: float) -> bool:
        return self._clock() - when > KEPT_SECONDS

    def _read(self) -> _Kept | None:
        try:
            kept = msgspec.json.decode(self._file.read_bytes(), type=_Kept)
        except FileNotFoundError:
            return None
        except (OSError, ValueError, msgspec.DecodeError) as error:
            log.warning("Phones must join again, as %s can't be read: %s", self._file, error)
            return None
        return None if self._is_old(kept.written) else kept

    def _write(self) -> None:
        self._kept.written = self._clock()
        draft = self._file.with_suffix(".new")
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            draft.touch(0o600)
            draft.write_bytes(msgspec.json.encode(self._kept))
            draft.replace(self._file)
        except OSError as error:
            log.warning("Phones will have to join again after a restart: %s", error)


def same_name(one: str, other: str) -> bool:
    return _folded(one) == _folded(other)


def _folded(name: str) -> str:
    """As a phone's keyboard may vary it: in capitals, accents, apostrophes and spacing."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold()))) or name


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
