import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.command import DUCK, QWORDIE, SCRIPTED, VOICEHOST, Child, run

ROUND = ("ready", "luck", "luck", "truck", "stuck")


@pytest.fixture
def duck(tmp_path):
    deck = tmp_path / "deck.csv"
    deck.write_text("word\nduck\ncat\n")
    return (*DUCK, "--deck", deck, "--no-shuffle")


def timeless(events):
    return [{key: value for key, value in event.items() if key != "time"} for event in events]


def test_a_round_gives_its_events_in_order_and_end_of_input_exits_0(duck):
    played = run(*duck, *SCRIPTED, lines=ROUND)
    assert (played.status, played.err) == (0, "")
    assert [event["text"] for event in played.of("card")] == ["duck", "cat"]
    assert [event["text"] for event in played.of("heard")] == list(ROUND)
    assert [event["player"] for event in played.of("listen")][1:5] == ["Ben", "Cy", "Di", "Ann"]
    assert played.of("round")[0]["scores"] == {"Ann": 0, "Ben": 3, "Cy": 3, "Di": 0}
    assert played.events[-1]["event"] == "listen"


def test_every_line_gets_exactly_one_listen_even_if_it_is_ignored(duck):
    lines = ["", "what a lovely day", "\t", "\x1b[31m", "x" * 100_000, "ready", "", "?!"]
    names = [event["event"] for event in run(*duck, *SCRIPTED, lines=lines).events]
    assert [name for name in names if name in ("heard", "listen")] == [
        "listen",
        *["heard", "listen"] * len(lines),
    ]


def test_plain_lines_are_what_the_host_says_and_a_file_gets_the_same_events(duck, tmp_path):
    log = tmp_path / "events.jsonl"
    plain = run(*duck, "--text", "--events", log, lines=ROUND)
    events = [json.loads(line) for line in log.read_text().splitlines()]
    assert plain.out.splitlines() == [each["text"] for each in events if each["event"] == "say"]
    assert timeless(events) == timeless(run(*duck, *SCRIPTED, lines=ROUND).events)


@pytest.mark.parametrize(("game", "lines"), [(DUCK, ROUND), (QWORDIE, ("tin", "pass", "tin"))])
def test_the_same_seed_and_input_give_the_same_events(game, lines):
    first, second = (timeless(run(*game, *SCRIPTED, lines=lines).events) for _ in range(2))
    assert first == second


def test_quitting_exits_0_and_reads_no_further(duck):
    played = run(*duck, *SCRIPTED, lines=["quit", "yes", "ready"])
    assert played.status == 0
    assert [event["text"] for event in played.of("heard")] == ["quit", "yes"]


def test_a_secret_word_is_in_no_output_before_its_reveal(duck):
    played = run(*duck, *SCRIPTED, lines=["secret Cy pluck", "secret Di", "snuck", "ready"])
    assert "pluck" not in played.out
    assert "snuck" not in played.out


def test_a_preference_is_remembered_next_time(duck, home):
    run(*duck, "--text", lines=["brief"])
    assert "brief = true" in (home / "settings.toml").read_text()
    assert "Ann, Ben, Cy and Di" in run("play", "duck", "--text").out


def test_the_accent_comes_from_the_settings_unless_the_flag_is_given(tmp_path, home):
    home.mkdir()
    (home / "settings.toml").write_text('accent = "gb"\nspeed = "quick"\n')
    deck = tmp_path / "deck.csv"
    deck.write_text("door\n")
    game, lines = (*DUCK, "--deck", deck, *SCRIPTED), ["ready", "saw", "sore", "more", "four"]
    british = run(*game, lines=lines)
    assert british.of("round")[0]["scores"]["Ben"] == 3
    assert "speed must be a number" in british.said
    assert run(*game, "--accent", "us", lines=lines).of("round")[0]["scores"]["Ben"] == 0


def test_the_kiosk_waits_hosts_and_waits_again():
    lines = ["", "quit", "yes", "hello host"]
    served = run("kiosk", *SCRIPTED, lines=lines)
    expected = ["wake", "game", "yes-no", "wake", "game"]
    assert [event["expects"] for event in served.of("listen")] == expected


def test_text_mode_loads_no_audio_or_speech_library():
    script = (
        "import sys; from voicehost.cli import main; "
        f"main({[*DUCK, '--text']!r}); print(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], input="ready\nluck\n", capture_output=True, text=True
    )
    loaded = set(done.stdout.splitlines()[-1].split())
    assert "voicehost.dialogue.host" in loaded
    assert not loaded & {"sounddevice", "soundfile", "vosk", "pocketsphinx", "piper", "pyttsx3"}
    assert not loaded & {"voicehost.audio", "voicehost.speaking", "voicehost.hearing"}


def test_undecodable_input_and_an_ascii_terminal_are_survived():
    done = subprocess.run(
        [*VOICEHOST, "play", "duck", "--text", "--players", "Zoë,Ben,Cy,Di", "--first", "Di"],
        input=b"\xef\xbb\xbfready\r\n\xff\xfe\x00\x81\rcaf\xe9",
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b", caf?." in done.stdout


def test_a_reader_that_goes_away_ends_the_game_quietly_and_saved():
    with Child(*DUCK, *SCRIPTED) as host:
        host.until_listen()
        host.stdout.close()
        host.type("ready")
        assert (host.wait(30), host.stderr.read()) == (0, "")
    assert run("resume", *SCRIPTED).events[-1]["expects"] == "answer"


def test_a_closed_standard_input_counts_as_its_end():
    done = subprocess.run(
        ["sh", "-c", '"$@" <&-', "sh", *VOICEHOST, *DUCK, "--text"], capture_output=True, timeout=60
    )
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_events_file_gives_one_warning_and_play_goes_on(duck):
    played = run(*duck, "--text", "--events", "/dev/full", lines=ROUND)
    assert (played.status, played.err.count("\n")) == (0, 1)
    assert "cat" in played.out
