"""Plain HTTP to the display or the phones' port, as a script would send it."""

import json
from contextlib import closing, contextmanager
from dataclasses import replace
from http.client import HTTPConnection
from urllib.parse import urlsplit

from voicehost.view import OwnView

JSON = {"Content-Type": "application/json"}


@contextmanager
def requested(site, method, path, body=None, headers=JSON):
    source = getattr(site, "source", None)
    address = urlsplit(site.url).netloc
    with closing(HTTPConnection(address, timeout=60, source_address=source)) as connection:
        connection.request(method, path, body, headers)
        with connection.getresponse() as response:
            yield response


def status_of(*request, **more):
    with requested(*request, **more) as response:
        return response.status


def boards(stream):
    return (json.loads(line.removeprefix(b"data:")) for line in stream if line.strip())


def seated(view, **words):
    """A made-up view as the host gives it to phones: the public one, and each seat's."""
    own = {seat.id: OwnView(seat.name, words.get(seat.name, "")) for seat in view.seats}
    return view, {player: replace(view, own=each) for player, each in own.items()}


def give(phones, view, **words):
    public, own = seated(view, **words)
    phones.show(public)
    phones.show_players(own.get)


class Client:
    """A phone with no browser."""

    def __init__(self, url, code, name=None):
        self.url, self.code, self.token = url, code, None
        if name:
            assert self.join(name) == 200

    @property
    def headers(self):
        return JSON | ({} if self.token is None else {"Authorization": f"Bearer {self.token}"})

    def post(self, route, **body):
        with requested(self, "POST", route, json.dumps(body), self.headers) as response:
            return response.status, response.read().decode()

    def join(self, name):
        status, text = self.post("/join", code=self.code, name=name)
        if status == 200:
            self.token = json.loads(text)["token"]
        return status

    def stream(self):
        return requested(self, "GET", "/events", headers=self.headers)

    def now(self):
        with self.stream() as stream:
            return next(boards(stream))
