"""Those who follow a game without hearing it: the terminal, the events file and the page."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, Protocol, TextIO

from voicehost.app.audio.sound import State
from voicehost.errors import UserError
from voicehost.events import Event, InputHeard, Say
from voicehost.view import View

Mode = Literal["text", "spoken", "demo"]

# A name or a card must not be able to move the cursor or split a line.
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029], " ")


class Audience(Protocol):
    def event(self, event: Event) -> None: ...

    def show(self, view: View) -> None: ...

    def show_players(self, view_for: Callable[[int], View]) -> None:
        """`view_for` gives a player's own view, and may be called only during this call."""

    def status(self, state: State, detail: str = "", aloud: bool = True) -> None: ...


class Follower:
    """An audience that needs only some of what it is told."""

    def event(self, event: Event) -> None:
        pass

    def show(self, view: View) -> None:
        pass

    def show_players(self, view_for: Callable[[int], View]) -> None:
        pass

    def status(self, state: State, detail: str = "", aloud: bool = True) -> None:
        pass


class _Writer(Follower):
    """Whole lines, flushed at once. Only the loss of an `essential` stream ends the game."""

    def __init__(self, stream: TextIO | None, *, essential: bool) -> None:
        self._stream = stream
        self._essential = essential

    def _write(self, text: str) -> None:
        if self._stream is None:
            return
        try:
            self._stream.write(text + "\n")
            self._stream.flush()
        except OSError as error:
            if self._essential:
                raise
            name, self._stream = self._stream.name, None
            with suppress(OSError):
                print(f"I can't write to {name} any more: {error.strerror}.", file=sys.stderr)


class PlainLines(_Writer):
    """Plain lines. In text mode they are all that the host says, and nothing else."""

    def __init__(self, stream: TextIO | None, mode: Mode) -> None:
        super().__init__(stream, essential=mode != "spoken")
        self._mode = mode

    def event(self, event: Event) -> None:
        if isinstance(event, Say):
            label = "Host: " if self._mode == "demo" else ""
            self._write(label + event.text.translate(_CONTROLS))
        elif isinstance(event, InputHeard) and self._mode == "spoken" and not event.ignored:
            self._write(f"Heard: {event.text.translate(_CONTROLS) or '(unclear)'}")


class EventLog(_Writer):
    def event(self, event: Event) -> None:
        self._write(json.dumps({**event.record(), "time": round(time.time(), 3)}))


@contextmanager
def open_writers(events: str | None, mode: Mode) -> Iterator[list[Audience]]:
    """Standard output, and the file that `--events` names."""
    if events == "-":
        yield [EventLog(sys.stdout, essential=mode != "spoken")]
    elif events is None:
        yield [PlainLines(sys.stdout, mode)]
    else:
        try:
            file = Path(events).open("w", encoding="utf-8")  # noqa: SIM115
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise UserError(f"Can't write the events to {events}: {cause}.") from None
        try:
            yield [PlainLines(sys.stdout, mode), EventLog(file, essential=False)]
        finally:
            with suppress(OSError):  # a full disk has been reported already
                file.close()
