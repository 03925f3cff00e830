"""All that a page is told. The host's thread writes it, and the server's thread reads it."""

import threading
import uuid
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from itertools import count
from typing import Any, Literal

from voicehost.events import Event, InputHeard, Listen, Say
from voicehost.view import View

# "gated" is push-to-talk, waiting for the push.
State = Literal["speaking", "listening", "gated", "waiting", "fault"]

CAPTIONS_KEPT = 100
LONGEST_CAPTION = 2000


@dataclass(frozen=True)
class Caption:
    number: int
    side: Literal["host", "table"]
    text: str
    ignored: bool


@dataclass(frozen=True)
class Invitation:
    """How a phone joins, and whose have."""

    url: str
    code: str
    joined: tuple[str, ...] = ()
    reachable: bool = True  # the address is on a network, and not only on this computer

    @property
    def link(self) -> str:
        """A browser keeps a fragment to itself, so the code is in no request line."""
        return f"{self.url}#{self.code}"


class Board:
    def __init__(self, secret_pattern: str, captions_kept: int = CAPTIONS_KEPT) -> None:
        self._secret_pattern = secret_pattern
        self._lock = threading.Lock()
        self._run = uuid.uuid4().hex  # tells a page that the host has restarted
        self._view = View()
        self._captions: deque[Caption] = deque(maxlen=captions_kept)
        self._numbers = count(1)
        self._status = {"state": "waiting", "detail": "", "aloud": True}
        self._listen = Listen("")
        self._watchers: list[Callable[[], object]] = []
        self.invitation: Invitation | None = None
        self.closed = False

    def show(self, view: View) -> None:
        with self._changing():
            self._view = view

    def invite(self, invitation: Invitation) -> None:
        with self._changing():
            self.invitation = invitation

    def notify(self) -> None:
        """Have every page's message made again, because something beside the board has changed."""
        with self._changing():
            pass

    def status(self, state: State, detail: str, aloud: bool) -> None:
        status = {"state": state, "detail": detail, "aloud": aloud}
        if status != self._status:
            with self._changing():
                self._status = status

    def event(self, event: Event) -> None:
        """Keep what is said aloud and what is awaited. No other event reaches a page."""
        with self._changing():
            if isinstance(event, Say):
                self._caption("host", event.text)
            elif isinstance(event, InputHeard):
                self._caption("table", event.text, event.ignored)
            elif isinstance(event, Listen):
                self._listen = event

    def close(self) -> None:
        with self._changing():
            self.closed = True

    def snapshot(self, view: View | None = None) -> dict[str, Any]:
        """The whole board, so that a page that missed a change misses nothing."""
        with self._lock:
            view, status, listen = view or self._view, self._status, self._listen
            captions, invitation = tuple(self._captions), self.invitation
        return {
            "run": self._run,
            "view": asdict(view),
            "status": status,
            "listen": asdict(listen),
            "captions": [vars(caption) for caption in captions],
            "secret_pattern": self._secret_pattern,
            "phones": invitation and asdict(invitation),
        }

    @contextmanager
    def watched(self, on_change: Callable[[], object]) -> Iterator[None]:
        with self._lock:
            self._watchers.append(on_change)
        try:
            yield
        finally:
            with self._lock:
                self._watchers.remove(on_change)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            yield
            for on_change in self._watchers:
                on_change()

    def _caption(self, side: Literal["host", "table"], text: str, ignored: bool = False) -> None:
        if not text.strip():
            return
        # Table talk replaces table talk, or a chatty minute would push the game out of the history.
        if ignored and self._captions and self._captions[-1].ignored:
            self._captions.pop()
        self._captions.append(Caption(next(self._numbers), side, text[:LONGEST_CAPTION], ignored))
