"""Loads the recogniser on a thread of its own, so that the greeting needn't wait for it."""

import ctypes
import gc
import platform
import threading
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from voicehost.errors import UserError

if TYPE_CHECKING:
    from voicehost.hearing import Listener

FALLBACK_NOTICE = (
    "I don't have my usual hearing model, so I hear less well and will check more often. "
    "To mend that, run: voicehost models download."
)
CLOSE_SECONDS = 3.0
LARGE_BLOCK = 2_000_000  # bytes

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def _release_large_blocks_when_freed() -> None:
    """Having seen a model's 24 MB file freed, glibc would let every thread keep twice that."""
    if _glibc:
        _glibc.mallopt(_M_TRIM_THRESHOLD, LARGE_BLOCK)
        _glibc.mallopt(_M_MMAP_THRESHOLD, LARGE_BLOCK)


def release_freed_memory() -> None:
    """Each discarded vocabulary leaves holes in the heap, which a long session adds up."""
    gc.collect(1)  # only what is new, as going through everything takes a tenth of a second
    if _glibc:
        _glibc.malloc_trim(ctypes.c_size_t(0))


class Recogniser:
    """Vosk if the model loads, else PocketSphinx. The table is told of the fallback, once."""

    def __init__(self, report: Callable[[str], None], vosk_model: Path | None = None) -> None:
        self.vosk_model = vosk_model
        self.when_loaded: Callable[[], None] = lambda: None
        self._report = report
        self._told = False
        self._listener: Listener | None = None
        self._failure: Exception | None = None
        self.lack: UserError | None = None  # why there is no recogniser at all
        self._thread = threading.Thread(target=self._load, name="load recogniser", daemon=True)

    @property
    def listener(self) -> "Listener | None":
        """None until it has loaded."""
        if self._failure:
            raise self._failure
        return self._listener

    @property
    def poor_hearing(self) -> bool:
        """It has turned out to be the poor one."""
        return self._listener is not None and self._listener.engine != "vosk"

    def tell_of_fallback(self, tell: Callable[[str], None]) -> None:
        """Say now what is already known, so as not to interrupt the game with it."""
        if self.vosk_model is None and not self._told and find_spec("pocketsphinx"):
            self._told = True
            tell(FALLBACK_NOTICE)

    def start_loading(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def wait(self) -> None:
        self.start_loading()
        self._thread.join()
        if self.lack:
            raise self.lack

    def close(self) -> None:
        """Python can crash if it exits while a thread is inside the recogniser's library."""
        if self._thread.is_alive():
            self._thread.join(CLOSE_SECONDS)

    def _load(self) -> None:
        _release_large_blocks_when_freed()
        try:
            from voicehost.hearing import open_listener

            try:
                listener = open_listener(self.vosk_model)
            except UserError as error:
                if self.vosk_model is None:
                    raise
                self._report(
                    f"{error} {FALLBACK_NOTICE}" if find_spec("pocketsphinx") else f"{error}"
                )
                listener = open_listener(None)
            self.tell_of_fallback(self._report)
            self.when_loaded()
            self._listener = listener
        except UserError as lack:
            self.lack = lack
            self._report(f"{lack} Please type your replies.")
        except Exception as failure:
            self._failure = failure
