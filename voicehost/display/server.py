"""A port and a thread that serves it, for the display and for the phones alike."""

import logging
import os
import socket
import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from voicehost.display.board import Board, State
from voicehost.errors import UserError
from voicehost.events import Event

if TYPE_CHECKING:
    from starlette.types import ASGIApp

LOOPBACK = "127.0.0.1"
STOP_SECONDS = 2.0


class Content(NamedTuple):
    """What the pages need from parts of the host that this package doesn't import."""

    games: Mapping[str, Path]  # each game's folder, which may hold a page.js and a page.css
    secret_pattern: str  # finds a secret in a typed line


NO_CONTENT = Content({}, "")


class Server(ABC):
    def __init__(self, flag: str, address: str, port: int, board: Board) -> None:
        self.port = port
        self._flag = flag
        self._address = address
        self._board = board
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        """Take the port and return at once. A page that connects early waits for the server."""
        listener = self._listen()
        self.port = listener.getsockname()[1]
        self._thread = threading.Thread(
            target=self._serve, args=(listener,), name=self._flag.lstrip("-"), daemon=True
        )
        self._thread.start()

    def stop(self) -> None:
        self._board.close()
        if self._thread is not None:
            self._thread.join(STOP_SECONDS)

    def event(self, event: Event) -> None:
        self._board.event(event)

    def status(self, state: State, detail: str = "", aloud: bool = True) -> None:
        """`aloud` is whether the host has a voice, which a screen reader must not talk over."""
        self._board.status(state, detail, aloud)

    @abstractmethod
    def _application(self) -> "ASGIApp": ...

    def _listen(self) -> socket.socket:
        if not 0 <= self.port <= 65535:
            raise UserError(f"The port for {self._flag} must be from 0 to 65535, not {self.port}.")
        try:
            return socket.create_server((self._address, self.port))
        except OSError as error:
            cause = os.strerror(error.errno).lower() if error.errno else str(error)
            raise UserError(
                f"I can't use port {self.port} on {self._address} ({cause}), "
                f"so give {self._flag} another number."
            ) from error

    def _serve(self, listener: socket.socket) -> None:
        # Imported here, so that loading the web libraries doesn't hold up the host's first words.
        import uvicorn

        from voicehost.display.guard import BoundedConnection

        # The terminal belongs to the game, and may be read out by a screen reader.
        logging.getLogger("uvicorn").addHandler(logging.NullHandler())
        server = uvicorn.Server(
            uvicorn.Config(
                self._application(),
                loop="asyncio",
                http=BoundedConnection,
                ws="none",
                lifespan="off",
                log_config=None,
                access_log=False,
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=1,
            )
        )

        def exit_if_closed() -> None:
            if self._board.closed:
                server.should_exit = True

        with listener, self._board.watched(exit_if_closed):
            if not self._board.closed:
                server.run(sockets=[listener])
