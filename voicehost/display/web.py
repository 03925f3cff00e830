"""What the display's routes and the phones' share: files, bodies and the stream of events."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from voicehost.display.board import Board
from voicehost.display.server import Content

PAGE = Path(__file__).parent / "page"
# Our own table, because the system's calls a script plain text on some Windows machines.
MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
COMMON = "<!-- common.html -->"

LONGEST_LINE = 500
LARGEST_BODY = 8192
GATHER_SECONDS = 0.02  # one move is a burst of changes, which should arrive as one

Body = TypeVar("Body", bound=msgspec.Struct)


class SayBody(msgspec.Struct):
    text: Annotated[str, msgspec.Meta(max_length=LONGEST_LINE)]


def site(front_page: str, content: Content, routes: Sequence[Route]) -> Starlette:
    """These routes, with a page and the files that it needs."""
    files = _files(content)
    html = (PAGE / front_page).read_text("utf-8")
    html = html.replace(COMMON, (PAGE / "common.html").read_text("utf-8"))

    async def front(request: Request) -> Response:
        return Response(html, media_type="text/html")

    async def file(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in files:
            raise HTTPException(404)
        return Response(files[name], media_type=MEDIA_TYPES[Path(name).suffix])

    every = [Route("/", front), Route("/page/{name}", file), *routes]
    return Starlette(routes=every, max_body_size=LARGEST_BODY)


def _files(content: Content) -> dict[str, bytes]:
    """Served side by side, so a game's script imports the shared ones as "./dom.js"."""
    files = {
        file.name: file.read_bytes()
        for file in PAGE.rglob("*")
        if file.suffix in MEDIA_TYPES and file.suffix != ".html"
    }
    imports, entries, styles = [], [], []
    for number, (name, folder) in enumerate(content.games.items()):
        if (script := folder / "page.js").is_file():
            files[f"game-{name}.js"] = script.read_bytes()
            imports.append(f'import game{number} from "./game-{name}.js";')
            entries.append(f'["{name}", game{number}]')
        if (style := folder / "page.css").is_file():
            styles.append(style.read_bytes())
    listing = [*imports, f"export default new Map([{', '.join(entries)}]);"]
    return files | {"games.js": "\n".join(listing).encode(), "games.css": b"\n".join(styles)}


async def body_of(request: Request, shape: type[Body], usage: str) -> Body:
    # A form on another site can't send this type, even in a browser that omits Origin.
    media_type = request.headers.get("content-type", "").partition(";")[0]
    if media_type.strip().lower() != "application/json":
        raise HTTPException(415, "Send application/json.")
    try:
        return msgspec.json.decode(await request.body(), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError, ClientDisconnect):
        raise HTTPException(400, usage) from None


def printable(text: str, what: str) -> str:
    """One line. It may be echoed to a terminal, which would obey control characters."""
    words = ("".join(filter(str.isprintable, word)) for word in text.split())
    if line := " ".join(filter(None, words)):
        return line
    raise HTTPException(400, f"The {what} is empty.")


async def line_of(request: Request) -> str:
    usage = f'Send {{"text": "..."}}, with at most {LONGEST_LINE} characters.'
    return printable((await body_of(request, SayBody, usage)).text, "text")


async def messages(
    board: Board, latest: Callable[[], dict[str, Any] | None], repeat: float | None = None
) -> AsyncIterator[str]:
    """Always the latest message and never a queue, so a stalled page costs no memory.

    It ends when `latest` gives None. An unchanged one is sent again only after `repeat` seconds.
    """
    loop, changed = asyncio.get_running_loop(), asyncio.Event()
    sent = None
    with board.watched(lambda: loop.call_soon_threadsafe(changed.set)):
        while True:
            changed.clear()
            last = board.closed
            if (message := latest()) is None:
                return
            if message != sent:
                sent, due = message, repeat and loop.time() + repeat
                yield f"data: {json.dumps(message)}\n\n"
            if last:
                return
            try:
                async with asyncio.timeout_at(due):
                    await changed.wait()
            except TimeoutError:
                sent = None
            await asyncio.sleep(GATHER_SECONDS)
