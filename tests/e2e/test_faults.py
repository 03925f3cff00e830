"""Faults, caused for real in the middle of a game."""

import signal

import pytest

from tests.e2e.kills import kill_repeatedly
from tests.e2e.process import HostProcess, has_ended, named, spoken
from tests.e2e.table import Table
from tests.soundcard import wait_until


def reveal(table, word, then):
    table.insist(word, lambda listen: listen["player"] == then)


@pytest.mark.soundcard
def test_the_game_waits_for_a_lost_sound_server_and_carries_on(card, people, duck):
    with Table(card, people, *duck("guest")) as table:
        table.type("ready")
        reveal(table, "test", then="Cy")

        mark = len(table.events)
        card.stop()
        table.wait_for(lambda: "paused" in spoken(table.events[mark:]), "word of the fault")
        assert "microphone" in spoken(table.events[mark:])

        mark = len(table.events)
        card.start()
        table.start_babble()
        speaker = card.record()
        table.wait_for(lambda: "Cy" in spoken(table.events[mark:]), "the prompt to be put again")
        assert "back" in spoken(table.events[mark:])
        wait_until(lambda: speaker.samples.any(), "the host to be heard")
        reveal(table, "best", then="Di")


@pytest.mark.soundcard
def test_however_it_is_stopped_no_child_is_left_and_the_game_resumes(card, people, duck):
    arguments = duck("guest")
    stops = ((signal.SIGINT, 130, "Cy"), (signal.SIGTERM, 0, "Di"), (signal.SIGKILL, -9, "Ann"))
    asked = "Ben"
    for stop, expected_status, following in stops:
        with Table(card, people, *arguments, room="quiet") as table:
            if table.skip_opening()["expects"] == "ready":
                table.type("ready")
            assert table.prompt()["player"] == asked
            children = table.children
            assert children, "the voice should have a process of its own"

            table.type("west", hear_out=False)  # so the signal comes as the host talks
            assert table.stop(stop) == expected_status
            if stop == signal.SIGKILL:
                wait_until(lambda left=children: all(map(has_ended, left)), "the orphans to end")
            assert all(map(has_ended, children))
            assert table.errors == ""
        arguments, asked = ("resume",), following

    with HostProcess("resume", "--text") as host:
        assert host.prompt()["player"] == "Ann"
        scores = named(host.type("west"), "round")[-1]["scores"]
        assert scores == {"Ann": 4, "Ben": 3, "Cy": 3, "Di": 3}


def test_random_kills_lose_no_announced_move():
    assert kill_repeatedly(8)["moves announced"] > 0
