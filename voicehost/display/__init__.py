"""The table display: a live page, served on loopback from a thread of its own."""

import os
import socket
import threading
from collections.abc import Callable

from voicehost.display.board import Board, State
from voicehost.display.inputs import Inputs
from voicehost.errors import UserError
from voicehost.events import Event
from voicehost.view import View

DEFAULT_PORT = 8765
LOOPBACK = "127.0.0.1"
STOP_SECONDS = 2.0


class Display:
    """Any thread may call these methods. The callbacks run on the display's, and must not block."""

    def __init__(
        self,
        port: int,
        on_line: Callable[[str], None],
        on_hush: Callable[[], None],
        on_talk: Callable[[], None] = lambda: None,
    ) -> None:
        self._port = port
        self._inputs = Inputs(on_line, on_hush, on_talk)
        self._board = Board()
        self._thread: threading.Thread | None = None

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self._port}/"

    def start(self) -> None:
        """Take the port and return at once. A page that connects early waits for the server."""
        listener = _listen(self._port)
        self._port = listener.getsockname()[1]
        self._thread = threading.Thread(
            target=self._serve, args=(listener,), name="display", daemon=True
        )
        self._thread.start()

    def stop(self) -> None:
        self._board.close()
        if self._thread is not None:
            self._thread.join(STOP_SECONDS)

    def show(self, view: View) -> None:
        self._board.show(view)

    def show_players(self, view_for: object) -> None:
        """The table's display is public."""

    def event(self, event: Event) -> None:
        self._board.event(event)

    def status(self, state: State, detail: str = "", aloud: bool = True) -> None:
        """`aloud` is whether the host has a voice, which a screen reader must not talk over."""
        self._board.status(state, detail, aloud)

    def _serve(self, listener: socket.socket) -> None:
        # Imported here, so that loading the web libraries doesn't hold up the host's first words.
        from voicehost.display.server import serve

        with listener:
            serve(listener, self._board, self._inputs)


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise UserError(f"The display's port must be from 0 to 65535, not {port}.")
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno).lower() if error.errno else str(error)
        raise UserError(
            f"The display can't use port {port} ({cause}), so give --display another number."
        ) from error
