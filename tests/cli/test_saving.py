import json
import os
import resource
import signal
import sqlite3
import zlib
from contextlib import closing

import pytest

from tests.command import DUCK, QWORDIE, SCRIPTED, Child, run


def prompt_of(events):
    return events[-1]["expects"], events[-1]["player"]


def test_resume_repeats_the_card_and_scores_and_needs_no_deck_file(tmp_path):
    deck = tmp_path / "deck.csv"
    deck.write_text("duck\ncat\nbed\n")
    lines = ["ready", "luck", "luck", "truck", "stuck", "ready", "hat"]
    played = run(*DUCK, "--deck", deck, "--no-shuffle", *SCRIPTED, lines=lines)
    deck.unlink()
    resumed = run("resume", *SCRIPTED, lines=["hat", "mat", "mat"])
    assert resumed.of("round")[0]["scores"] == played.of("round")[-1]["scores"]
    assert resumed.of("listen")[0]["player"] == played.events[-1]["player"]
    assert [event["text"] for event in resumed.of("card")] == ["cat", "bed"]


def test_bare_voicehost_offers_the_unfinished_game_and_a_no_keeps_it():
    played = run(*QWORDIE, *SCRIPTED, lines=["tin", "pass"])
    assert prompt_of(run(*SCRIPTED, lines=["no"]).events) == ("game", None)
    resumed = run(*SCRIPTED, lines=["yes"])
    assert resumed.of("tiles")[0]["hands"] == played.of("tiles")[-1]["hands"]
    assert prompt_of(resumed.events) == ("turn", "Ben")


def test_a_resumed_game_that_is_played_out_is_not_offered_again():
    run(*DUCK, "--text")
    lonely = ["ready", "one", "two", "three", "four"] * 4
    assert run("resume", *SCRIPTED, lines=lonely).of("game_over")
    assert run("resume", "--text").status == 2


def test_cards_do_not_repeat_across_games_until_the_deck_is_used_up(tmp_path):
    deck = tmp_path / "deck.csv"
    deck.write_text("duck\ncat\nbed\ntoe\n")
    unseeded = (*DUCK[:-2], "--deck", deck, *SCRIPTED)
    drawn = [run(*unseeded).of("card")[0]["text"] for _ in range(5)]
    assert sorted(drawn[:4]) == ["bed", "cat", "duck", "toe"]


@pytest.mark.parametrize(
    ("stop", "status"),
    [(signal.SIGINT, 130), (signal.SIGTERM, 0), (signal.SIGHUP, 0), (signal.SIGKILL, -9)],
)
def test_a_signal_ends_it_quietly_with_every_announced_move_saved(stop, status):
    with Child(*DUCK, *SCRIPTED) as host:
        host.until_listen()
        for line in ("ready", "luck"):
            host.type(line)
            announced = host.until_listen()
        host.send_signal(stop)
        assert (host.wait(30), host.stderr.read()) == (status, "")
    assert prompt_of(run("resume", *SCRIPTED).events) == prompt_of(announced) == ("answer", "Cy")


def test_a_second_copy_is_told_so_and_harms_nothing(tmp_path, home):
    log = tmp_path / "events.jsonl"
    log.write_text("the first copy's")
    with Child(*DUCK, *SCRIPTED) as first:
        first.until_listen()
        before = {path: path.read_bytes() for path in [log, *home.iterdir()]}
        second = run(*QWORDIE, "--events", log)
        assert second.status == 2
        assert "already running" in second.err
        assert {path: path.read_bytes() for path in [log, *home.iterdir()]} == before
        first.type("ready")
        assert prompt_of(first.until_listen()) == ("answer", "Ben")


def test_resume_reports_a_damaged_save_and_keeps_it(home):
    run(*DUCK, "--text")
    (home / "saves.sqlite3").write_text("rubbish" * 200)
    refused = run("resume", "--text")
    assert refused.status == 2
    assert "saves-damaged-1.sqlite3" in refused.err
    assert (home / "saves-damaged-1.sqlite3").read_text() == "rubbish" * 200


def test_a_game_that_the_dialogue_cannot_read_is_set_aside_and_the_host_carries_on(home):
    run(*DUCK, "--text")
    state = json.dumps({"nonsense": 1})
    with closing(sqlite3.connect(home / "saves.sqlite3")) as database, database:
        database.execute(
            "UPDATE games SET state = ?, checksum = ?", (state, zlib.crc32(state.encode()))
        )
    welcomed = run(*SCRIPTED)
    assert "set it aside" in welcomed.said
    assert prompt_of(welcomed.events) == ("game", None)
    assert state.encode() in (home / "saves-damaged-1.sqlite3").read_bytes()


def test_a_disk_that_takes_no_more_gives_one_warning_and_keeps_the_last_save():
    run(*DUCK, "--text", lines=["ready"])

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    quiet = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    with Child("resume", *SCRIPTED, preexec_fn=no_room, env=quiet) as host:
        out, err = host.communicate("luck\nfaster\nluck\ntruck\nstuck\nquit\nyes\n", timeout=60)
    assert (host.returncode, err) == (0, "")
    assert out.count("can't save to the disk") == 1
    assert "I couldn't save the game. Goodbye!" in out
    assert "game is saved" not in out
    assert '"event": "round"' in out
    assert prompt_of(run("resume", *SCRIPTED).events) == ("answer", "Ben")
