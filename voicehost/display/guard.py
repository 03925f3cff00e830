"""Keeps other web sites out, and keeps any one client from using up the server."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Callable, Collection
from typing import cast

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_CONNECTIONS = 128  # a Mac allows a process only 256 open files
MOST_CLIENTS = 1024

RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Allowance:
    """For each client, `burst` at once and then one every `interval` seconds."""

    def __init__(
        self, burst: int, interval: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._burst = burst
        self._interval = interval
        self._clock = clock
        self._whole_at: dict[str, float] = {}  # when each will have all of its burst again

    def wait(self, client: str) -> float:
        """Seconds until this client may go on, which is 0 if it may now."""
        owed = self._whole_at.get(client, 0.0) - self._clock()
        return max(0.0, owed - (self._burst - 1) * self._interval)

    def spend(self, client: str) -> None:
        whole_at = max(self._whole_at.pop(client, 0.0), self._clock())
        self._whole_at[client] = whole_at + self._interval
        if len(self._whole_at) > MOST_CLIENTS:
            del self._whole_at[next(iter(self._whole_at))]


def is_foreign(scope: Scope, names: Collection[str]) -> bool:
    """Checking the name defeats DNS rebinding. Any port will do, so that a forwarded one works."""
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    name = re.sub(r":[0-9]{1,5}$", "", host).lower()
    if name != scope["server"][0] and name not in names:
        return True
    return any(origin != f"http://{host}" for origin in headers.getlist("origin"))


class Guard:
    """Answers only to the address that was reached, and to these names."""

    def __init__(
        self, app: ASGIApp, names: Collection[str], requests: Allowance | None = None
    ) -> None:
        self._app = app
        self._names = names
        self._requests = requests

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(RESPONSE_HEADERS)
            await send(message)

        await self._admitted(scope)(scope, receive, send_guarded)

    def _admitted(self, scope: Scope) -> ASGIApp:
        if is_foreign(scope, self._names):
            return PlainTextResponse("The host answers only its own page, at its own address.", 403)
        if self._requests:
            if self._requests.wait(client_of(scope)):
                return PlainTextResponse("That is too many requests at once.", 429)
            self._requests.spend(client_of(scope))
        return self._app


def client_of(scope: Scope) -> str:
    return str(scope["client"][0]) if scope["client"] else ""


class BoundedConnection(H11Protocol):
    """Past the limit, the address that has most connections loses its least useful one.

    Uvicorn's own limit refuses the newest, so a client that only opened sockets would shut out all.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._opened = time.monotonic()
        self._peer = self.client[0] if self.client else ""
        every = cast(set[BoundedConnection], self.connections)
        if len(every) > MOST_CONNECTIONS:
            held = Counter(each._peer for each in every)
            least = min(every, key=lambda each: (-held[each._peer], each._sending, each._opened))
            every.discard(least)
            least.transport.abort()

    @property
    def _sending(self) -> bool:
        return bool(self.cycle) and self.cycle.response_started and not self.cycle.response_complete
