"""The phones' routes, which docs/phones.md lists."""

import asyncio
import math
import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Annotated, Any

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from voicehost.display.board import Board
from voicehost.display.guard import Allowance, Guard, client_of
from voicehost.display.phones.seats import SeatRefused, Seats, same_name
from voicehost.display.server import Content
from voicehost.display.web import body_of, line_of, messages, printable, site
from voicehost.players import NEWCOMER
from voicehost.view import SeatView, View

# Each is how many at once, and then the seconds between them.
GUESSES_FROM_ONE = (5, 12.0)
GUESSES_FROM_ALL = (30, 2.0)  # an address is easily changed
JOINS = (30, 1.0)
LINES = (100, 0.1)
REQUESTS = (1000, 0.01)

STREAMS_A_PHONE = 3
REPEAT_SECONDS = 15.0  # silence then tells a phone that its connection has died
STARTING_SECONDS = 10.0
SEATING_SECONDS = 2.0
LONGEST_NAME = 40
LONGEST_WORD = 60


class CodeBody(msgspec.Struct):
    code: str | int


class JoinBody(CodeBody):
    name: Annotated[str, msgspec.Meta(max_length=LONGEST_NAME)]


class WordBody(msgspec.Struct):
    word: Annotated[str, msgspec.Meta(max_length=LONGEST_WORD)]


class PhoneRoutes:
    def __init__(self, board: Board, seats: Seats, on_line: Callable[[str, int], None]) -> None:
        self._board = board
        self._seats = seats
        self._on_line = on_line
        self._guesses = Allowance(*GUESSES_FROM_ONE)
        self._all_guesses = Allowance(*GUESSES_FROM_ALL)
        self._joins = Allowance(*JOINS)
        self._lines = Allowance(*LINES)
        self._streams: dict[str, list[int]] = {}  # each token's newest
        self._stream_numbers = count()

    def application(self, content: Content) -> ASGIApp:
        posts = {
            "/seats": self._list_seats,
            "/join": self._join,
            "/sit": self._sit,
            "/leave": self._leave,
            "/word": self._word,
            "/say": self._say,
        }
        routes = [Route(path, answer, methods=["POST"]) for path, answer in posts.items()]
        app = site("phone.html", content, [*routes, Route("/events", self._events)])
        computer = socket.gethostname().lower().partition(".")[0]
        return Guard(app, ["localhost", f"{computer}.local"], Allowance(*REQUESTS))

    async def _list_seats(self, request: Request) -> Response:
        body = await body_of(request, CodeBody, 'Send {"code": "..."}.')
        view = await self._admit(request, body)
        held = self._seats.held
        people = (seat.name for seat in view.seats if not seat.computer)
        return JSONResponse({"seats": [{"name": name, "taken": name in held} for name in people]})

    async def _join(self, request: Request) -> Response:
        usage = f'Send {{"code": "...", "name": "..."}}, a name of up to {LONGEST_NAME} letters.'
        body = await body_of(request, JoinBody, usage)
        view = await self._admit(request, body)
        name = printable(body.name, "name")
        known = any(same_name(seat.name, name) for seat in view.seats)
        if not known and not any(map(str.isalpha, name)):
            raise HTTPException(400, "A name needs some letters.")
        try:
            token = self._seats.take(name)
        except SeatRefused as refusal:
            raise HTTPException(409, str(refusal)) from None

        def seated() -> bool:
            return bool((found := self._seats.look(token)) and found[1])

        if not known:
            self._on_line(f"add {name}", NEWCOMER)
            await _until(seated, SEATING_SECONDS)
        return JSONResponse({"token": token, "seated": seated()})

    async def _admit(self, request: Request, body: CodeBody) -> View:
        """Past the limit the right code is refused too, or the refusals would still tell."""
        client = client_of(request.scope)
        wait = max(self._guesses.wait(client), self._all_guesses.wait(""))
        _refuse_for(wait, "There have been too many wrong codes.")
        guess = "".join(str(body.code).replace("-", " ").split())
        if not secrets.compare_digest(guess.encode(), self._seats.code.encode()):
            self._guesses.spend(client)
            self._all_guesses.spend("")
            raise HTTPException(403, "That isn't the code.")
        _refuse_for(self._joins.wait(client), "That is too many tries at once.")
        self._joins.spend(client)
        await _until(lambda: self._seats.public is not None, STARTING_SECONDS)
        if self._seats.public is None:
            raise HTTPException(503, "The host is still starting. Try again in a moment.")
        return self._seats.public

    def _holder(self, request: Request) -> tuple[str, SeatView | None, View]:
        if (found := self._seats.look(_token_of(request))) is None:
            raise HTTPException(401, "This phone has no seat.", {"WWW-Authenticate": "Bearer"})
        return found

    async def _sender(self, request: Request) -> None:
        """Check the token and the rate, before any of the body is read."""
        name, _, _ = self._holder(request)
        _refuse_for(self._lines.wait(name), "That is too many lines at once.")
        self._lines.spend(name)
        await _until(lambda: self._seats.public is not None, STARTING_SECONDS)

    def _seated(self, request: Request) -> tuple[SeatView, View]:
        """Asked again once the body is in, as the seat may have been freed meanwhile."""
        name, seat, view = self._holder(request)
        if seat is None:
            raise HTTPException(409, f"{name} isn't at the table.")
        return seat, view

    async def _say(self, request: Request) -> Response:
        await self._sender(request)
        line = await line_of(request)
        self._on_line(line, self._seated(request)[0].id)
        return Response(status_code=204)

    async def _word(self, request: Request) -> Response:
        await self._sender(request)
        usage = f'Send {{"word": "..."}}, with at most {LONGEST_WORD} characters.'
        word = printable((await body_of(request, WordBody, usage)).word, "word")
        if not any(map(str.isalnum, word)):
            raise HTTPException(400, "A word needs some letters.")
        seat, view = self._seated(request)
        if seat.name not in view.secret_for:
            raise HTTPException(409, "A word can't be handed in or changed just now.")
        # The colon ends the keyword, so that the answer "word" isn't taken for more of it.
        self._on_line(f"secret: {word}", seat.id)
        return Response(status_code=204)

    async def _sit(self, request: Request) -> Response:
        await self._sender(request)
        name, seat, _ = self._holder(request)
        if seat is None:
            self._on_line(f"add {name}", NEWCOMER)
        return Response(status_code=204)

    async def _leave(self, request: Request) -> Response:
        self._seats.free(self._holder(request)[0])
        return Response(status_code=204)

    async def _events(self, request: Request) -> Response:
        """A phone that wakes leaves dead streams behind, so its newest ends its oldest."""
        self._holder(request)
        token, number = _token_of(request), next(self._stream_numbers)
        self._streams = {key: each for key, each in self._streams.items() if self._seats.look(key)}
        self._streams[token] = [*self._streams.get(token, ()), number][-STREAMS_A_PHONE:]
        self._board.notify()
        await _until(lambda: self._seats.public is not None, STARTING_SECONDS)

        def latest() -> dict[str, Any] | None:
            found = self._seats.look(token)
            if found is None or number not in self._streams.get(token, ()):
                return None
            name, seat, view = found
            message = self._board.snapshot(view)
            message["listen"]["hidden"] = False  # that is about the table's keyboard
            return message | {"you": {"name": name, "seated": seat is not None}}

        stream = messages(self._board, latest, REPEAT_SECONDS)
        return StreamingResponse(stream, media_type="text/event-stream")


def _token_of(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _refuse_for(seconds: float, cause: str) -> None:
    if seconds:
        whole = math.ceil(seconds)
        raise HTTPException(429, f"{cause} Try again in {whole} s.", {"Retry-After": str(whole)})


async def _until(holds: Callable[[], bool], seconds: float) -> None:
    """Give the host's thread this long to bring something about."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not holds():
                await asyncio.sleep(0.02)
