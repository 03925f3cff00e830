"""The table display: a live page, served on loopback from a thread of its own."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from voicehost.display.board import Board, Invitation
from voicehost.display.server import LOOPBACK, NO_CONTENT, Content, Server
from voicehost.view import View

if TYPE_CHECKING:
    from starlette.types import ASGIApp


class Display(Server):
    """Any thread may call these methods. The callbacks run on the display's, and must not block."""

    def __init__(
        self,
        port: int,
        on_line: Callable[[str], None],
        on_hush: Callable[[], None],
        on_talk: Callable[[], None] = lambda: None,
        content: Content = NO_CONTENT,
    ) -> None:
        super().__init__("--display", LOOPBACK, port, Board(content.secret_pattern))
        self._content = content
        self._inputs = on_line, on_hush, on_talk

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/"

    def show(self, view: View) -> None:
        self._board.show(view)

    def show_players(self, view_for: Callable[[int], View]) -> None:
        """The display is public."""

    def invite(self, invitation: Invitation) -> None:
        self._board.invite(invitation)

    def _application(self) -> "ASGIApp":
        from voicehost.display.routes import DisplayRoutes

        return DisplayRoutes(self._board, *self._inputs).application(self._content)
