"""The phones' routes and guards, over real HTTP on loopback, with no host behind them."""

import json
import socket
import threading
from contextlib import ExitStack
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.display.client import JSON, Client, boards, give, seated, status_of
from voicehost.display.guard import Allowance
from voicehost.display.phones import SEATS_FILE, Phones, lan_address
from voicehost.display.phones.routes import (
    GUESSES_FROM_ALL,
    GUESSES_FROM_ONE,
    LINES,
    STREAMS_A_PHONE,
)
from voicehost.display.phones.seats import KEPT_SECONDS, MOST_PHONES, SeatRefused, Seats
from voicehost.display.web import LARGEST_BODY
from voicehost.errors import UserError
from voicehost.events import PhoneFreed, PlayersChanged, Say
from voicehost.players import NEWCOMER
from voicehost.view import SeatView, View


def table(*names):
    seats = (SeatView(name, name == "Robo", id=number) for number, name in enumerate(names))
    return View(game="duck", prompt="Think", goal=20, seats=tuple(seats), secret_for=names)


TABLE = table("Ann", "Ben", "Zoë", "Robo")


@pytest.fixture
def client(phones):
    give(phones, TABLE)
    return lambda name=None: Client(phones.invitation.url, phones.invitation.code, name)


def test_a_phone_speaks_and_hands_in_as_its_own_player(client, sent):
    ben = client("ben")
    assert ben.post("/word", word=" luck\x1b ", name="Ann")[0] == 204
    assert ben.post("/say", text="scores", sender=0)[0] == 204
    assert [sent.get_nowait(), sent.get_nowait()] == [("secret: luck", 1), ("scores", 1)]
    assert ben.now()["you"] == {"name": "Ben", "seated": True}


def test_nothing_but_the_page_is_had_without_a_token(client, phones, sent):
    stranger, ben = client(), client("Ben")
    for token in (None, "", "nonsense", ben.token[:-1], phones.invitation.code):
        stranger.token = token
        for route in ("/word", "/say", "/sit", "/leave"):
            assert stranger.post(route, word="luck", text="quit")[0] == 401
        assert status_of(stranger, "GET", "/events", headers=stranger.headers) == 401
    for route in ("/hush", "/talk", "/phones.svg", "/page/index.html", f"/page/{SEATS_FILE}"):
        assert status_of(ben, "GET", route, headers=ben.headers) == 404
    assert sent.empty()


def test_a_seat_is_one_phone_s_until_it_is_freed(client, phones):
    zoe, other = client("Zoë"), client()
    assert [other.join(name) for name in ("Zoë", "ZOE ", "Robo")] == [409, 409, 409]
    listed = json.loads(other.post("/seats", code=other.code)[1])["seats"]
    assert [(each["name"], each["taken"]) for each in listed] == [
        ("Ann", False),
        ("Ben", False),
        ("Zoë", True),
    ]
    with zoe.stream() as stream:
        next(boards(stream))
        phones.event(PhoneFreed("Zoë"))
        assert list(boards(stream)) == []
    assert zoe.post("/say", text="ready")[0] == 401
    assert other.join("Zoë") == 200
    assert other.post("/leave")[0] == 204
    assert phones.invitation.joined == ()


def test_wrong_codes_are_limited_and_then_even_the_right_one_tells_nothing(client):
    guesser, ben = client(), client("Ben")
    wrong = ["000000", "", "ünknown", 12, guesser.code[:-1]]
    assert len(wrong) == GUESSES_FROM_ONE[0]
    assert [guesser.post("/join", code=code, name="Ann")[0] for code in wrong] == [403] * 5
    assert guesser.join("Ann") == guesser.post("/seats", code=guesser.code)[0] == 429
    assert ben.post("/say", text="ready")[0] == 204


def test_guesses_from_many_addresses_are_limited_together(client):
    statuses = []
    for number in range(2, GUESSES_FROM_ALL[0] * 2):
        guesser = client()
        guesser.source = (f"127.0.0.{number}", 0)
        statuses.append(guesser.post("/seats", code="0")[0])
    assert statuses[: GUESSES_FROM_ALL[0]] == [403] * GUESSES_FROM_ALL[0]
    assert 429 in statuses


def test_an_allowance_comes_back_with_time():
    clock = SimpleNamespace(now=1000.0)
    allowance = Allowance(2, 10.0, lambda: clock.now)
    for _ in range(2):
        assert allowance.wait("one") == 0
        allowance.spend("one")
    assert (allowance.wait("one"), allowance.wait("another")) == (10.0, 0)
    clock.now += 10
    assert allowance.wait("one") == 0


def test_one_phone_s_flood_is_refused_and_the_others_go_on(client):
    ann, ben = client("Ann"), client("Ben")
    assert any(ben.post("/say", text="repeat")[0] == 429 for _ in range(LINES[0] * 8))
    assert ann.post("/say", text="ready")[0] == 204


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com"},
        {"Host": "192.0.2.7"},
        {"Origin": "http://example.com"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused(client, sent, headers):
    ben = client("Ben")
    body = json.dumps({"code": ben.code, "name": "Ann", "text": "quit", "word": "luck"})
    for route in ("/", "/events", "/seats", "/join", "/say", "/word"):
        method = "GET" if route in ("/", "/events") else "POST"
        assert status_of(ben, method, route, body, ben.headers | headers) == 403
    assert sent.empty()


def test_bad_bodies_are_refused(client, sent):
    ben = client("Ben")
    for word in ("", " \n", "?", "a" * 61, 7, None):
        assert ben.post("/word", word=word)[0] == 400
    for name in ("", "?!", "a" * 41, ["Ann"]):
        assert client().join(name) == 400
    for route in ("/join", "/word", "/say"):
        assert status_of(ben, "POST", route, "[", ben.headers) == 400
        assert status_of(ben, "POST", route, " " * (LARGEST_BODY + 1), ben.headers) == 413
    assert status_of(ben, "POST", "/join", "{}", JSON | {"Content-Type": "text/plain"}) == 415
    assert sent.empty()


def test_a_word_is_refused_once_the_host_takes_none(client, phones, sent):
    ben = client("Ben")
    give(phones, replace(TABLE, secret_for=("Ann",)))
    assert ben.post("/word", word="luck")[0] == 409
    assert sent.empty()


def test_a_join_waits_for_the_host_to_begin(phones, sent):
    late = threading.Timer(0.3, give, (phones, TABLE))
    late.start()
    assert Client(phones.invitation.url, phones.invitation.code, "Ben").now()["you"]["seated"]
    late.join()
    assert sent.empty()


def test_a_newcomer_asks_for_a_seat_and_can_do_nothing_else_without_one(client, phones, sent):
    def seat_tom():
        assert sent.get(timeout=60) == ("add tom", NEWCOMER)
        give(phones, table("Ann", "Ben", "Tom"))

    host = threading.Thread(target=seat_tom)
    host.start()
    tom = client("tom")
    host.join()
    assert tom.now()["you"] == {"name": "Tom", "seated": True}

    give(phones, table("Ann", "Ben"))
    assert tom.post("/say", text="quit")[0] == tom.post("/word", word="luck")[0] == 409
    assert tom.now()["view"]["secret_for"] == []
    assert tom.post("/sit")[0] == 204
    assert sent.get_nowait() == ("add Tom", NEWCOMER)


def test_a_seat_follows_a_new_name_and_a_new_game_but_not_a_stranger(client, phones, sent):
    ben = client("Ben")
    give(phones, table("Ann", "Benny", "Zoë", "Robo"))
    phones.event(PlayersChanged([], [], {"Ben": "Benny"}))
    give(phones, View(prompt="Which game?"))
    give(phones, table("Ann", "Kim", "Zoë", "Robo"))
    assert ben.now()["you"] == {"name": "Benny", "seated": False}
    give(phones, table("Benny", "Kim"))
    ben.post("/say", text="ready")
    assert sent.get_nowait() == ("ready", 0)


def test_taking_a_seat_does_not_show_the_word_that_lay_there(client, phones):
    give(phones, TABLE, Ben="gnat")
    taker = client("Ben")
    assert "gnat" not in json.dumps(taker.now())
    give(phones, TABLE, Ben="sprat")
    assert taker.now()["view"]["own"]["word"] == "sprat"


def test_a_restart_keeps_the_code_and_the_seats_but_no_token(client, phones, home):
    ben = client("Ben")
    phones.stop()
    assert ben.token not in (home / SEATS_FILE).read_text()
    again = Phones(phones.port, home, print)
    again.start()
    give(again, TABLE)
    try:
        assert again.invitation.code == ben.code
        assert ben.now()["you"] == {"name": "Ben", "seated": True}
    finally:
        again.stop()


def test_another_evening_has_another_code_and_free_seats(home):
    def seats_at(now):
        return Seats(home / SEATS_FILE, lambda: None, lambda: now)

    tonight = seats_at(0)
    token = tonight.take("Ben")
    assert seats_at(KEPT_SECONDS - 1).look(token)
    assert seats_at(KEPT_SECONDS + 1).look(token) is None
    assert len({seats_at(KEPT_SECONDS * 3 * day).code for day in range(1, 4)}) > 1


@pytest.mark.parametrize(
    "damage", [b"", b"\xff", b"[]", b'{"code": "", "written": 9e99, "holders": {}}']
)
def test_a_damaged_file_costs_only_the_seats(tmp_path, damage):
    (tmp_path / SEATS_FILE).write_bytes(damage)
    assert len(Seats(tmp_path / SEATS_FILE, lambda: None).code) == 6


def test_phones_are_bounded_and_work_where_nothing_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    seats = Seats(tmp_path / "file" / SEATS_FILE, lambda: None)
    names = [f"Player {number}" for number in range(MOST_PHONES + 1)]
    tokens = [seats.take(name) for name in names]
    assert [bool(seats.look(token)) for token in tokens] == [False] + [True] * MOST_PHONES
    seats.follow(*seated(table(*names)))
    with pytest.raises(SeatRefused, match="no room"):
        seats.take(names[0])


def test_a_phone_s_newest_stream_ends_its_oldest(client):
    ben = client("Ben")
    with ExitStack() as streams:
        opened = []
        for _ in range(STREAMS_A_PHONE + 1):
            opened.append(streams.enter_context(ben.stream()))
            next(boards(opened[-1]))
        assert list(boards(opened[0])) == []


def test_a_phone_that_stops_reading_holds_up_nobody(client, phones):
    ann, ben = client("Ann"), client("Ben")
    with socket.socket() as stalled, ann.stream() as stream:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", phones.port))
        request = f"GET /events HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {ben.token}"
        stalled.sendall(request.encode() + b"\r\n\r\n")
        for batch in range(15):  # about 7 MB, which is more than a socket holds
            for _ in range(40):
                phones.event(Say((f"{batch} " + "é" * 1990,)))
            assert any(
                board["captions"] and board["captions"][-1]["text"].startswith(f"{batch} ")
                for board in boards(stream)
            )


@pytest.mark.parametrize(
    ("interfaces", "chosen"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "172.20.10.2"}, "172.20.10.2"),
        ({"virbr0": "192.168.122.1", "utun3": "10.8.0.2", "en0": "10.9.0.4"}, "10.9.0.4"),
        ({"eth0": "169.254.3.4", "eth1": "10.0.0.2", "wlan0": "192.168.1.20"}, "192.168.1.20"),
        ({"lo": "127.0.0.1", "wlan0": ("fe80::1", 0, 2)}, None),
    ],
)
def test_the_address_given_out_is_the_room_s(monkeypatch, interfaces, chosen):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in interfaces.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert lan_address() == chosen


def test_a_bad_address_or_a_taken_port_is_named(phones, home, monkeypatch):
    with pytest.raises(UserError, match=f"{phones.port}.*--phones"):
        Phones(phones.port, home, print).start()
    monkeypatch.setenv("VOICEHOST_PHONES_ADDRESS", "my wifi")
    with pytest.raises(UserError, match="my wifi"):
        Phones(0, home, print)
