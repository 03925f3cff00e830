"""Turns keystrokes into lines and keys, and works out what to echo."""

import re
from collections.abc import Callable

from voicehost import typed_secrets
from voicehost.app.inbox import Key, Message, Typed

LONGEST_LINE = 1000  # characters; the rest of a longer line is dropped

# An arrow or function key arrives whole, as an escape sequence, so a lone escape is the key.
_KEYSTROKE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[A-Z]|.", re.DOTALL)
_ESCAPE, _END_OF_TRANSMISSION, _KILL_LINE = "\x1b", "\x04", "\x15"
_BACKSPACES = ("\b", "\x7f")


class LineEditor:
    """Without `keys`, as in text mode, Tab is a space and only whole lines come out."""

    def __init__(self, echo: Callable[[str], None], *, keys: bool) -> None:
        self.hidden = False
        self._echo = echo
        self._keys = keys
        self._line = ""
        self._shown = 0  # how much of the line was echoed
        self._previous = ""

    def feed(self, text: str) -> list[Message]:
        messages = [self._press(keystroke) for keystroke in _KEYSTROKE.findall(text)]
        found = [message for message in messages if message is not None]
        return found or ([Key.OTHER] if self._keys and text.strip("\r\n") else [])

    def finish(self) -> list[Message]:
        """Input has ended, perhaps in the middle of a line."""
        return [self._enter(), Key.END_OF_INPUT] if self._line else [Key.END_OF_INPUT]

    def _press(self, keystroke: str) -> Message | None:
        previous, self._previous = self._previous, keystroke
        if keystroke in ("\r", "\n"):
            return None if previous + keystroke == "\r\n" else self._enter()
        if self._keys and keystroke in (_ESCAPE, "\t"):
            return Key.HUSH if keystroke == _ESCAPE else Key.TALK
        if self._keys and keystroke == _END_OF_TRANSMISSION and not self._line:
            return Key.END_OF_INPUT
        if keystroke in _BACKSPACES:
            self._erase(1)
        elif keystroke == _KILL_LINE:
            self._erase(len(self._line))
        elif keystroke.isspace() or keystroke.isprintable():
            self._add(" " if keystroke.isspace() else keystroke)
        return None

    def _add(self, character: str) -> None:
        if len(self._line) >= LONGEST_LINE:
            return
        secret = self.hidden or typed_secrets.has_begun(self._line)
        if self._shown == len(self._line) and not secret:
            self._echo(character)
            self._shown += 1
        self._line += character

    def _erase(self, count: int) -> None:
        self._line = self._line[: max(0, len(self._line) - count)]
        if self._shown > len(self._line):
            self._echo("\b \b" * (self._shown - len(self._line)))
            self._shown = len(self._line)

    def _enter(self) -> Typed:
        line, self._line, self._shown = self._line, "", 0
        self._echo("\n")
        return Typed(line.strip())
