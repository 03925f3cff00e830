"""The program that holds one engine, so that a hang or a crash in it can't stop the game.

Each input line is a script in JSON, or empty to interrupt the one in hand. Each reply is a count of
bytes and then the samples. An empty reply comes first, once the engine has loaded.
"""

import json
import logging
import os
import queue
import shutil
import sys
import threading
import traceback
from pathlib import Path
from typing import Protocol

from voicehost.audio.samples import Samples
from voicehost.errors import UserError
from voicehost.speaking.pieces import Script
from voicehost.speaking.process import HEADER, INTERRUPTED


class Synthesiser(Protocol):
    def render(self, script: Script) -> Samples | None:
        """None if interrupted."""

    def interrupt(self) -> None: ...


def serve(kind: str, path: Path) -> None:
    """`path` is Piper's weights, or a scratch folder that the system voice makes and removes."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # pyttsx3 prints
    logging.disable()  # Piper's warnings quote what is being said
    engine: Synthesiser
    if kind == "piper":
        from voicehost.speaking.piper_engine import PiperEngine

        engine = PiperEngine(path)
    else:
        from voicehost.speaking.system_engine import SystemEngine

        path.mkdir(mode=0o700)
        engine = SystemEngine(path)
    scripts: queue.SimpleQueue[Script] = queue.SimpleQueue()

    def take_requests() -> None:
        for request in sys.stdin.buffer:
            if request.strip():
                scripts.put([(text, tuple(phones)) for text, phones in json.loads(request)])
            else:
                engine.interrupt()
        if kind != "piper":
            shutil.rmtree(path, ignore_errors=True)
        os._exit(0)  # the host has gone, however it went

    threading.Thread(target=take_requests, daemon=True).start()
    reply = HEADER.pack(0)
    while True:
        replies.write(reply)
        replies.flush()
        try:
            samples = engine.render(scripts.get())
        except Exception as error:
            # Most messages could quote the script, and the host logs whatever is written here.
            about_files = isinstance(error, OSError | UserError)
            traceback.print_tb(error.__traceback__)
            print(type(error).__name__, error if about_files else "", file=sys.stderr, flush=True)
            os._exit(1)
        if samples is None:
            reply = HEADER.pack(INTERRUPTED)
        else:
            reply = HEADER.pack(samples.nbytes) + samples.tobytes()


if __name__ == "__main__":
    try:
        serve(sys.argv[1], Path(sys.argv[2]))
    except Exception:
        traceback.print_exc()
        os._exit(1)  # an orderly exit would wait for the thread that holds standard input
