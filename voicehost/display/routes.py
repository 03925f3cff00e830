"""The display's routes, which docs/display.md lists."""

import io
from collections.abc import Callable

import segno
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from voicehost.display.board import Board
from voicehost.display.guard import Guard
from voicehost.display.server import Content
from voicehost.display.web import line_of, messages, site

MOST_PAGES = 16


class _Pages:
    """Counts a page in the same step as it checks the limit, so a rush can't slip past."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._open = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._open >= MOST_PAGES:
            full = PlainTextResponse(f"The display already has {MOST_PAGES} pages open.", 503)
            await full(scope, receive, send)
            return
        self._open += 1
        try:
            stream = messages(self._board, self._board.snapshot)
            await StreamingResponse(stream, media_type="text/event-stream")(scope, receive, send)
        finally:
            self._open -= 1


class DisplayRoutes:
    def __init__(
        self,
        board: Board,
        on_line: Callable[[str], None],
        on_hush: Callable[[], None],
        on_talk: Callable[[], None],
    ) -> None:
        self._board = board
        self._on_line = on_line
        self._on_hush = on_hush
        self._on_talk = on_talk

    def application(self, content: Content) -> ASGIApp:
        routes = [
            Route("/events", _Pages(self._board), methods=["GET"]),
            Route("/phones.svg", self._qr_code),
            Route("/say", self._say, methods=["POST"]),
            Route("/hush", self._hush, methods=["POST"]),
            Route("/talk", self._talk, methods=["POST"]),
        ]
        return Guard(site("index.html", content, routes), ["localhost"])

    async def _qr_code(self, request: Request) -> Response:
        if self._board.invitation is None:
            raise HTTPException(404, "Phones are off. Start the host with --phones.")
        picture = io.BytesIO()
        code = segno.make_qr(self._board.invitation.link, error="m")
        code.save(picture, kind="svg", light="white", omitsize=True)
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def _say(self, request: Request) -> Response:
        self._on_line(await line_of(request))
        return Response(status_code=204)

    async def _hush(self, request: Request) -> Response:
        self._on_hush()
        return Response(status_code=204)

    async def _talk(self, request: Request) -> Response:
        self._on_talk()
        return Response(status_code=204)
