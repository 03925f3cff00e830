"""A terminal's modes, on POSIX and on Windows. `restore` puts back what was found."""

import os
import sys
from contextlib import suppress

if sys.platform == "win32":
    import ctypes
    import msvcrt

    _ECHO_INPUT = 0x4
    _SPECIAL_KEY_PREFIXES = ("\x00", "\xe0")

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
            # Polled, because a waiting getwch would swallow Ctrl-C.
            while not msvcrt.kbhit():
                ctypes.windll.kernel32.Sleep(20)
            key = msvcrt.getwch()
            if key in _SPECIAL_KEY_PREFIXES and msvcrt.kbhit():
                msvcrt.getwch()
                return b"\0"
            return key.encode(errors="replace")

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
