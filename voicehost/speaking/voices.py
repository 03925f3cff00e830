"""Which voice is speaking, and which takes over when it fails."""

import importlib.util
import logging
import threading
import time
from collections import deque
from pathlib import Path

from voicehost import models
from voicehost.audio.samples import Samples, silence
from voicehost.models.catalogue import voice_called
from voicehost.speaking.pieces import Script
from voicehost.speaking.process import EngineDied, EngineHung, EngineProcess
from voicehost.speaking.shaping import RATE

SYSTEM = "system"
REST_SECONDS = 600.0  # before a voice that failed is tried again

log = logging.getLogger(__name__)


def piper_installed() -> bool:
    return importlib.util.find_spec("piper") is not None


def short_name(name: str) -> str:
    voice = voice_called(name)
    return voice.name if voice else name.strip().casefold()


def installed_voices() -> dict[str, Path | None]:
    """Name -> Piper's weights, the default first and the system voice last."""
    found: dict[str, Path | None] = {
        name: weights
        for name in (models.VOICES if piper_installed() else ())
        if (weights := models.find_voice(name, print, download=False))
    }
    return found | {SYSTEM: None}


class Voices:
    """Runs one engine at a time, to save memory."""

    def __init__(self, wanted: str) -> None:
        self.installed = installed_voices()
        self.notices: deque[str] = deque(maxlen=4)  # for the table, about voices that failed
        self.failure = ""
        self._wanted = short_name(wanted)
        self._failed_at: dict[str, float] = {}
        self._running: tuple[str, EngineProcess] | None = None
        self._lock = threading.Lock()
        self._closed = False
        if self.current:
            self._engine(self.current)  # it loads while the host does

    @property
    def usable(self) -> list[str]:
        rested = time.monotonic() - REST_SECONDS
        return [name for name in self.installed if self._failed_at.get(name, rested) <= rested]

    @property
    def current(self) -> str | None:
        usable = [] if self._closed else self.usable
        # One Piper voice failing is no reason to hope for another.
        first = self._wanted if self._wanted in self.installed else next(iter(self.installed))
        return next((name for name in (first, SYSTEM, *usable) if name in usable), None)

    def choose(self, wanted: str) -> None:
        if short_name(wanted) != self._wanted:
            self.installed = installed_voices()
            self._wanted = short_name(wanted)

    def render(self, name: str, script: Script) -> Samples | None:
        """None if interrupted, or if this voice has failed and `current` has moved on."""
        for _ in range(2):  # a process that was killed deserves a second chance
            try:
                return self._engine(name).render(script)
            except (EngineDied, OSError) as failure:
                self._stop()
                if self._closed:
                    return silence(0, RATE)
                self.failure = f"The voice {name} failed: {failure}"
                log.info("%s", self.failure)
                if isinstance(failure, EngineHung):
                    break
        first_failure = name not in self._failed_at
        self._failed_at[name] = time.monotonic()
        if first_failure:
            self.notices.append(self._notice(name))
        return None

    def interrupt(self) -> None:
        if running := self._running:
            running[1].interrupt()

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _notice(self, failed: str) -> str:
        if self.current is None:
            return "No voice is working, so I'll carry on in print. Run voicehost doctor."
        if failed == SYSTEM:
            return "The system voice isn't working, so I'm using this one."
        return "My usual voice has stopped working, so I'm using this one."

    def _engine(self, name: str) -> EngineProcess:
        if self._running and self._running[0] != name:
            self._stop()
        with self._lock:
            if self._closed:
                raise EngineDied
            if self._running is None:
                self._running = name, EngineProcess(self.installed.get(name))
            return self._running[1]

    def _stop(self) -> None:
        with self._lock:
            running, self._running = self._running, None
            if running:
                running[1].close()
