"""The host's end of an engine's process: start it, ask with a time-out, and end it."""

import json
import logging
import os
import queue
import shutil
import struct
import subprocess
import sys
import tempfile
import threading
import uuid
from contextlib import suppress
from pathlib import Path
from typing import IO

import numpy as np

from voicehost.audio.samples import Samples
from voicehost.speaking.pieces import Script

HEADER = struct.Struct("<i")
INTERRUPTED = -1

# Several times what a Raspberry Pi should need.
LOAD_SECONDS = 45.0
PIECE_SECONDS = 15.0
SYSTEM_PIECE_SECONDS = 8.0

log = logging.getLogger(__name__)


class EngineDied(Exception):
    """The engine's process has gone."""


class EngineHung(EngineDied):
    """It didn't answer in time."""


class EngineProcess:
    """Piper with these weights, or the system voice for None. It loads in the background."""

    def __init__(self, weights: Path | None) -> None:
        self.piece_seconds = PIECE_SECONDS if weights else SYSTEM_PIECE_SECONDS
        self._scratch = Path(tempfile.gettempdir(), f"voicehost-{uuid.uuid4().hex}")
        arguments = ["piper", str(weights)] if weights else ["system", str(self._scratch)]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "voicehost.speaking.worker", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            # Python's own allocator wouldn't give back the memory in which the model was cut up.
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1", "PYTHONMALLOC": "malloc"},
            # Ctrl-C is for the host, which may yet have something to say. Windows needs the flag.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._replies: queue.SimpleQueue[Samples | EngineDied | None] = queue.SimpleQueue()
        self._sending = threading.Lock()
        self._loaded = False
        self._last_error = ""
        self._logging = threading.Thread(target=self._log, args=[self._process.stderr], daemon=True)
        self._logging.start()
        threading.Thread(target=self._collect, args=[self._process.stdout], daemon=True).start()

    def render(self, script: Script) -> Samples | None:
        """None if interrupted. One thread at a time."""
        if not self._loaded:
            self._reply(LOAD_SECONDS)
            self._loaded = True
        self._send(json.dumps(script))
        return self._reply(self.piece_seconds)

    def interrupt(self) -> None:
        if self._loaded:
            self._send("")

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with self._sending, suppress(OSError):
            self._process.stdin.close()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _send(self, request: str) -> None:
        assert self._process.stdin
        with self._sending, suppress(OSError, ValueError):  # its death shows in the replies
            self._process.stdin.write(f"{request}\n".encode())
            self._process.stdin.flush()

    def _reply(self, seconds: float) -> Samples | None:
        try:
            reply = self._replies.get(timeout=seconds)
        except queue.Empty:
            raise EngineHung(f"it gave no answer in {seconds:g} seconds") from None
        if isinstance(reply, EngineDied):
            self._replies.put(reply)
            raise reply
        return reply

    def _collect(self, output: IO[bytes]) -> None:
        with output:
            while len(header := output.read(HEADER.size)) == HEADER.size:
                (size,) = HEADER.unpack(header)
                if size == INTERRUPTED:
                    self._replies.put(None)
                elif len(sound := output.read(size)) == size:
                    self._replies.put(np.frombuffer(sound, np.int16))
        self._logging.join(1)
        self._replies.put(EngineDied(self._last_error or "its process ended"))

    def _log(self, errors: IO[bytes]) -> None:
        with errors:
            for line in errors:
                self._last_error = line.decode(errors="replace").rstrip()
                log.info("The voice's process: %s", self._last_error)
