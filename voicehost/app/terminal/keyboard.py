"""Standard input as a source of lines and keys, whether it is a terminal, a pipe or absent."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import Self

from voicehost.app.inbox import Inbox
from voicehost.app.signals import handling
from voicehost.app.terminal.line_editor import LineEditor
from voicehost.app.terminal.modes import Terminal
from voicehost.text_files import decoded

BACKLOG = 200  # lines read ahead of the loop


class Keyboard:
    """With `keys`, single keys act at once. Without, the terminal edits the line as it always
    does, which is what screen readers know."""

    def __init__(self, inbox: Inbox, *, keys: bool) -> None:
        self._inbox = inbox
        self._keys = keys
        self._editor = LineEditor(self._echo, keys=keys)
        self._terminal: Terminal | None = None
        self._closed = threading.Event()
        self._cleanup = ExitStack()

    @property
    def has_keys(self) -> bool:
        """Somebody could press Tab."""
        return self._terminal is not None

    def __enter__(self) -> Self:
        descriptor = _input_descriptor()
        if descriptor is not None and os.isatty(descriptor):
            terminal = Terminal(descriptor)
            if terminal.usable:
                self._take_over(terminal)
            elif self._keys and sys.platform != "win32":  # a background job has no keyboard
                return self
        source = self._blocks(descriptor)
        threading.Thread(target=self._read, args=(source,), name="keyboard", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._cleanup.close()

    def hide(self, hidden: bool) -> None:
        """Stop or resume echoing what is typed."""
        if hidden != self._editor.hidden:
            self._editor.hidden = hidden
            self._set_mode()

    def _take_over(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._cleanup.callback(terminal.restore)
        if sys.platform != "win32":  # after Ctrl-Z, the shell has put its own mode back
            self._cleanup.enter_context(handling([signal.SIGCONT], lambda _: self._set_mode()))
        self._set_mode()

    def _set_mode(self) -> None:
        if self._terminal:
            self._terminal.set_mode(keys=self._keys, echo=not (self._keys or self._editor.hidden))

    def _echo(self, text: str) -> None:
        if self._terminal and self._keys:
            self._terminal.write(text)

    def _blocks(self, descriptor: int | None) -> Iterator[bytes]:
        # Unbuffered: a thread that waits inside sys.stdin can abort Python as it exits.
        with suppress(OSError, ValueError):
            if self._terminal:
                yield from iter(self._terminal.read, b"")
            elif descriptor is not None:
                yield from iter(lambda: _read_waiting(descriptor), b"")
            elif sys.stdin is not None:
                yield from (line.encode(errors="replace") for line in sys.stdin)

    def _read(self, blocks: Iterator[bytes]) -> None:
        for text in _decoded(blocks):
            while len(self._inbox) > BACKLOG and not self._closed.wait(0.01):
                pass
            if self._closed.is_set():
                return
            for message in self._editor.feed(text):
                self._inbox.put(message)
            if self._closed.is_set():  # the descriptor may be somebody else's by the next read
                return
        for message in self._editor.finish():
            self._inbox.put(message)


def _input_descriptor() -> int | None:
    try:
        return sys.stdin.fileno()
    except (AttributeError, OSError, ValueError):
        return None


def _read_waiting(descriptor: int) -> bytes:
    """Read, even from a pipe that the parent left non-blocking."""
    while True:
        try:
            return os.read(descriptor, 65536)
        except BlockingIOError:
            threading.Event().wait(0.02)


def _decoded(blocks: Iterator[bytes]) -> Iterator[str]:
    """A line at a time, so that a stray byte in one can't garble another."""
    for block in blocks:
        is_wide = block.count(0) > len(block) / 4  # UTF-16 can't be cut at a byte
        yield from map(decoded, [block] if is_wide else block.splitlines(keepends=True))
