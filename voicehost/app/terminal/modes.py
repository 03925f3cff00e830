"""A terminal's modes, on POSIX and on Windows. `restore` puts back what was found."""

import os
import struct
import sys
from contextlib import suppress

# Windows' INPUT_RECORD: the kind of event, key down, the key's code and its character.
_KEY_RECORD = struct.Struct("<H2xi2xH2xH4x")
_KEY_EVENT = 1
_MODIFIER_KEYS = (0x10, 0x11, 0x12, 0x14, 0x5B, 0x5C, 0x90, 0x91)  # Shift, Ctrl, Alt and the like


def windows_key(record: bytes) -> bytes:
    """What a console event typed: nothing, a character, or NUL for a key such as an arrow."""
    kind, down, key, character = _KEY_RECORD.unpack(record)
    if kind != _KEY_EVENT or not down or key in _MODIFIER_KEYS:
        return b""
    return chr(character).encode(errors="replace")


if sys.platform == "win32":
    import ctypes
    import msvcrt

    _ECHO_INPUT = 0x4

    class Terminal:
        def __init__(self, descriptor: int) -> None:
            self._handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
            self._found = ctypes.c_ulong()
            # NUL claims to be a terminal, but has no console mode.
            found = ctypes.byref(self._found)
            self.usable = bool(ctypes.windll.kernel32.GetConsoleMode(self._handle, found))

        def set_mode(self, *, keys: bool, echo: bool) -> None:
            self._keys = keys
            mode = self._found.value if echo else self._found.value & ~_ECHO_INPUT
            ctypes.windll.kernel32.SetConsoleMode(self._handle, mode)

        def restore(self) -> None:
            ctypes.windll.kernel32.SetConsoleMode(self._handle, self._found.value)

        def read(self) -> bytes:
            if not self._keys:
                return sys.stdin.readline().encode(errors="replace")
            # Not getwch, which swallows Ctrl-C and can't tell an arrow key from an a with a grave.
            record, count = ctypes.create_string_buffer(_KEY_RECORD.size), ctypes.c_ulong()
            read = ctypes.windll.kernel32.ReadConsoleInputW
            while read(self._handle, record, 1, ctypes.byref(count)):
                if typed := windows_key(record.raw):
                    return typed
            return b""

        def write(self, text: str) -> None:
            with suppress(OSError):
                for character in text.replace("\n", os.linesep):
                    msvcrt.putwch(character)

else:
    import termios

    _LOCAL_FLAGS, _CONTROL_CHARACTERS = 3, 6

    class Terminal:
        def __init__(self, descriptor: int) -> None:
            self._descriptor = descriptor
            self._found = termios.tcgetattr(descriptor)

        @property
        def usable(self) -> bool:
            """A background job that touches its terminal is stopped."""
            try:
                return os.tcgetpgrp(self._descriptor) == os.getpgrp()
            except OSError:
                return True

        def set_mode(self, *, keys: bool, echo: bool) -> None:
            mode = list(self._found)
            if not echo:
                mode[_LOCAL_FLAGS] &= ~termios.ECHO
            if keys:
                mode[_LOCAL_FLAGS] &= ~termios.ICANON
                characters = mode[_CONTROL_CHARACTERS] = list(mode[_CONTROL_CHARACTERS])
                characters[termios.VMIN], characters[termios.VTIME] = 1, 0
            elif not echo:
                mode[_LOCAL_FLAGS] |= termios.ECHONL
            self._apply(mode)

        def restore(self) -> None:
            self._apply(self._found)

        def read(self) -> bytes:
            return os.read(self._descriptor, 4096)

        def write(self, text: str) -> None:
            with suppress(OSError):
                os.write(self._descriptor, text.encode())

        def _apply(self, mode: list[object]) -> None:
            if self.usable:
                with suppress(termios.error):  # the terminal has hung up
                    termios.tcsetattr(self._descriptor, termios.TCSANOW, mode)  # type: ignore[arg-type]
