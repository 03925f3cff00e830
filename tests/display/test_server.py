"""The display's routes and guards, over real HTTP."""

import json
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.display.client import JSON, boards, requested, status_of
from voicehost.display import Display
from voicehost.display.board import CAPTIONS_KEPT
from voicehost.display.guard import MOST_CONNECTIONS
from voicehost.display.routes import MOST_PAGES
from voicehost.display.web import LARGEST_BODY, LONGEST_LINE
from voicehost.errors import UserError
from voicehost.events import InputHeard, Say, Verdict
from voicehost.view import View

ROUTES = [("GET", "/"), ("GET", "/events"), ("POST", "/say"), ("POST", "/hush"), ("POST", "/talk")]


def board_now(display):
    with requested(display, "GET", "/events") as stream:
        return next(boards(stream))


def test_a_page_gets_the_board_at_once_and_again_when_it_changes(display):
    display.show(View(card="duck"))
    with requested(display, "GET", "/events") as stream:
        assert next(boards(stream))["view"]["card"] == "duck"
        display.show(View(card="toe"))
        assert next(boards(stream))["view"]["card"] == "toe"


def test_only_what_is_said_is_passed_on(display):
    display.event(Verdict("Ann", "mauve", correct=True))
    display.event(InputHeard("yes"))
    display.event(Say(("Right!",)))
    board = board_now(display)
    assert [(each["side"], each["text"]) for each in board["captions"]] == [
        ("table", "yes"),
        ("host", "Right!"),
    ]
    assert "mauve" not in json.dumps(board)


def test_history_is_bounded_and_table_talk_does_not_flush_it(display):
    for number in range(CAPTIONS_KEPT * 2):
        display.event(Say((f"line {number}",)))
    for number in range(CAPTIONS_KEPT):
        display.event(InputHeard(f"chatter {number}", ignored=True))
    texts = [each["text"] for each in board_now(display)["captions"]]
    assert len(texts) == CAPTIONS_KEPT
    assert texts[-2:] == [f"line {CAPTIONS_KEPT * 2 - 1}", f"chatter {CAPTIONS_KEPT - 1}"]


def test_what_is_sent_arrives_as_one_printable_line(display, sent):
    assert status_of(display, "POST", "/say", json.dumps({"text": " Zoë\nsaid\x1b luck "})) == 204
    assert status_of(display, "POST", "/hush") == 204
    assert [sent.get_nowait(), sent.get_nowait()] == ["Zoë said luck", "/hush"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com"},
        {"Host": "localhost.example.com"},
        {"Host": "example.com", "Origin": "http://example.com"},
        {"Origin": "http://example.com"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused(display, sent, headers):
    for method, path in ROUTES:
        assert status_of(display, method, path, '{"text": "quit"}', JSON | headers) == 403
    assert sent.empty()


def test_localhost_is_not_foreign(display):
    host = f"localhost:{urlsplit(display.url).port}"
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert status_of(display, "POST", "/hush", headers=headers) == 204


def test_bad_bodies_are_refused(display, sent):
    too_long = json.dumps({"text": "a" * (LONGEST_LINE + 1)})
    malformed = ["", "ready", "[]", '{"text": 1}', '{"text": " "}', r'{"text": "\ud800"}']
    for body in [*malformed, b'{"text": "\xff"}', '{"a":' + "[" * 5000, too_long]:
        assert status_of(display, "POST", "/say", body) == 400, body
    assert status_of(display, "POST", "/say", " " * (LARGEST_BODY + 1)) == 413
    assert status_of(display, "POST", "/say", '{"text": "ready"}', {}) == 415
    assert sent.empty()


def test_only_the_page_is_served_and_it_may_load_nothing_foreign(display):
    with requested(display, "GET", "/") as response:
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert "unsafe" not in response.headers["Content-Security-Policy"]
    for path in ["/page/../board.py", "/page/..%2Fboard.py", "/page/", "/board.py"]:
        assert status_of(display, "GET", path) == 404


def test_pages_are_limited_and_a_closed_one_frees_its_place(display):
    with ExitStack() as pages:
        for _ in range(MOST_PAGES):
            next(boards(pages.enter_context(requested(display, "GET", "/events"))))
        assert status_of(display, "GET", "/events") == 503
    assert any(status_of(display, "GET", "/events") == 200 for _ in range(1000))


def test_a_rush_of_pages_is_limited_too(display):
    with ExitStack() as pages:
        address = urlsplit(display.url).netloc
        rush = [pages.enter_context(closing(HTTPConnection(address))) for _ in range(40)]
        for connection in rush:
            connection.connect()
        for connection in rush:
            connection.request("GET", "/events")
        statuses = [pages.enter_context(each.getresponse()).status for each in rush]
    assert sorted(statuses) == [200] * MOST_PAGES + [503] * (40 - MOST_PAGES)


@pytest.mark.parametrize("media_type", ["Application/JSON", "application/json ; charset=UTF-8"])
def test_a_media_type_is_read_in_any_case(display, media_type):
    headers = {"Content-Type": media_type}
    assert status_of(display, "POST", "/say", '{"text": "ready"}', headers) == 204


def test_idle_connections_are_dropped_and_shut_nobody_out(display):
    with requested(display, "GET", "/events") as stream, ExitStack() as sockets:
        next(boards(stream))
        idle = [
            sockets.enter_context(socket.create_connection(("127.0.0.1", display.port), 60))
            for _ in range(MOST_CONNECTIONS + 10)
        ]
        assert status_of(display, "POST", "/hush") == 204
        assert idle[0].recv(1) == b""
        display.show(View(card="toe"))
        assert next(boards(stream))["view"]["card"] == "toe"


def test_stopping_delivers_the_goodbye_ends_the_stream_and_frees_the_port(display):
    with requested(display, "GET", "/events") as stream:
        next(boards(stream))
        display.event(Say(("Goodbye!",)))
        display.stop()
        assert list(boards(stream))[-1]["captions"][-1]["text"] == "Goodbye!"
    again = Display(urlsplit(display.url).port, print, print)
    again.start()
    assert board_now(again)["captions"] == []
    again.stop()


def test_an_unusable_port_is_named(display):
    for port in (urlsplit(display.url).port, 70000):
        with pytest.raises(UserError, match=str(port)):
            Display(port, print, print).start()
