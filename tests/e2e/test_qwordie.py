import itertools
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.conftest import absent
from tests.e2e.process import VOICEHOST, named
from tests.e2e.qwordie_players import QwordiePlayers
from tests.e2e.table import Table
from voicehost.games.qwordie.rules.dealing import new_game
from voicehost.games.qwordie.rules.tiles import BLANK, STEAL, lacking
from voicehost.players import Roster

pytestmark = pytest.mark.soundcard

NO_NETWORK = ("unshare", "--map-root-user", "--net")
# -D leaves the host as our own child, so that the test can stop it.
TRACE_SOCKETS = ("strace", "-D", "-f", "--trace", "connect,sendto,sendmsg,sendmmsg")
# Any internet address, which takes in a proxy or a name server on loopback, or a local resolver.
OUTWARD = re.compile(r"sa_family=AF_INET|sun_path=\S*(resolve|avahi)")


@pytest.fixture
def qwordie(tmp_path):
    deck = tmp_path / "qwordie.csv"
    deck.write_text("question,answers\nName a gospel.,Matthew|Mark|Luke|John\n")
    table = ("--players", "Ann,Ben", "--first", "Ann")
    return "play", "qwordie", *table, "--deck", deck, "--no-shuffle", "--win-at", "4"


def seed_that_leaves_ann_one_take_from(word):
    def suits(seed):
        seats = Roster.of(("Ann", "Ben"))
        board = new_game(seats, first=0, goal=4, virtual=True, seed=seed).board
        needed, specials = lacking(word, board.hands[0]), {BLANK, STEAL} & set(board.hands[0])
        return len(needed) == 1 and needed in board.table and not specials

    return next(filter(suits, itertools.count()))


def namespace_of(process):
    return Path(f"/proc/{process}/ns/net").readlink()


def verdicts(table):
    return [(v["player"], v["word"].lower(), v["correct"]) for v in named(table.events, "verdict")]


def test_virtual_tiles_are_taken_and_spelled_aloud(card, people, qwordie):
    seed = seed_that_leaves_ann_one_take_from("MARK")

    with Table(card, people, *qwordie, "--seed", seed) as table:
        table.skip_opening()
        table.play(QwordiePlayers("Ann", "mark"))

        dealt, *_, last = named(table.events, "tiles")
        assert verdicts(table) == [("Ann", "mark", True)]
        assert last["stacks"] == {"Ann": 4, "Ben": 0}
        assert len(last["hands"]["Ben"]) > len(dealt["hands"]["Ben"])
        assert named(table.events, "game_over")[-1]["winners"] == ["Ann"]


def test_physical_tiles_go_to_the_opponent_after_a_wrong_answer(card, people, qwordie):
    with Table(card, people, *qwordie, "--tiles", "physical") as table:
        table.skip_opening()
        table.play(QwordiePlayers("Ben", "eric"))

        assert verdicts(table) == [("Ben", "eric", False)]
        assert named(table.events, "tiles")[-1]["stacks"] == {"Ann": 4, "Ben": 0}
        assert named(table.events, "game_over")[-1]["winners"] == ["Ann"]


def test_a_spoken_game_reaches_for_no_network(card, people, qwordie, monkeypatch, tmp_path):
    calls, cache = tmp_path / "calls", tmp_path / "cache"
    watched = (*NO_NETWORK, *TRACE_SOCKETS, "--output", calls)
    if not shutil.which("strace") or subprocess.run([*watched, "true"]).returncode:
        absent("this machine can't trace a process in a network namespace")
    # With its models in place, it must need no telling.
    monkeypatch.delenv("VOICEHOST_OFFLINE")
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))

    program = (*watched, *VOICEHOST)
    with Table(card, people, *qwordie, "--tiles", "physical", program=program) as table:
        table.skip_opening()
        assert namespace_of(table.process.pid) != namespace_of("self")
        table.play(QwordiePlayers("Ben", "mark"))

        assert verdicts(table) == [("Ben", "mark", True)]
        assert table.errors == ""

    assert "AF_UNIX" in calls.read_text(), "the trace should show the sound server, at least"
    assert [call for call in calls.read_text().splitlines() if OUTWARD.search(call)] == []
    assert list(cache.rglob("deviceid")) == []
