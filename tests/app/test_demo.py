import json
import wave
from dataclasses import replace

import pytest

from tests.command import run
from tests.conftest import needs_pocketsphinx
from voicehost import games
from voicehost.dialogue import options
from voicehost.dialogue.host import Host
from voicehost.dialogue.options import Options
from voicehost.dialogue.scene import Resources
from voicehost.events import RoundScored, Verdict
from voicehost.games import all_games, load_deck
from voicehost.games.duck.demo import DuckPlayers
from voicehost.games.qwordie.demo import QwordiePlayers
from voicehost.preferences import Preferences
from voicehost.speech import plain


def typed_game(game, seed, mishear=lambda said, count: None, unsure=False):
    """The synthetic players' game, with their lines typed, or else what `mishear` gives."""
    deck = load_deck(game, None)
    flags = Options(
        game, games.demo_names(game), "Alice", seed=seed, level="easy", own={"win_at": 6}
    )
    host = Host(flags, Resources(all_games(), lambda _: deck, lambda _: (), seed), Preferences())
    players = DuckPlayers(deck, seed) if game == "duck" else QwordiePlayers(deck)
    events, remarks, reply = [], [], host.play()
    while not host.done and len(remarks) < 400:
        players.show(host.view())
        for event in reply:
            players.event(event)
        events += reply
        remarks.append(players.next_remark(host.expectation))
        said = plain(remarks[-1].line)
        heard = host.read(mishear(said, len(remarks)) or said)
        if unsure and host.expectation.kind in ("answer", "turn"):
            halved = tuple(replace(reading, probability=0.5) for reading in heard.readings)
            heard = replace(heard, readings=halved, action="ask", typed=False)
        reply = host.hear(heard)
    assert host.done
    assert players.view.winners is not None
    return events, remarks


def last(kind, events):
    return [event for event in events if isinstance(event, kind)][-1]


@pytest.mark.parametrize("seed", range(3))
def test_duck_players_correct_every_mishearing(seed):
    def mishear(said, count):
        return "banana" if count % 4 == 1 and said.startswith(("My word", "I wrote")) else None

    events, remarks = typed_game("duck", seed, mishear)
    assert any(remark.corrects for remark in remarks)
    well_heard = typed_game("duck", seed)[0]
    assert last(RoundScored, events) == last(RoundScored, well_heard)


@pytest.mark.parametrize("seed", range(3))
def test_qwordie_players_refuse_a_wrong_read_back(seed):
    spellings = []

    def mishear(said, count):
        if not said.startswith("I'd like to spell"):
            return None
        spellings.append(said)
        return said.rsplit(",", 1)[0] if len(spellings) == 1 else None

    events, remarks = typed_game("qwordie", seed, mishear)
    assert any(remark.corrects for remark in remarks)
    assert all(event.correct for event in events if isinstance(event, Verdict))


@pytest.mark.parametrize("game", games.names())
def test_players_confirm_what_an_unsure_host_heard_rightly(game):
    _, remarks = typed_game(game, 1, unsure=True)
    assert len(remarks) > len(typed_game(game, 1)[1])
    assert not any(remark.corrects for remark in remarks)


@pytest.mark.parametrize(("game", "engine"), [("duck", "PocketSphinx"), ("qwordie", "Vosk")])
def test_the_demo_plays_and_records_a_whole_game(
    game, engine, request, monkeypatch, tmp_path, home
):
    monkeypatch.setenv("VOICEHOST_OFFLINE", "1")
    if engine == "Vosk":
        monkeypatch.setenv("VOICEHOST_VOSK_MODEL", str(request.getfixturevalue("vosk_model")))
    else:
        needs_pocketsphinx()
        monkeypatch.setattr("voicehost.models.find_vosk", lambda report: None)
    # The quickest of games, since rendering speech is most of the cost.
    monkeypatch.setattr("voicehost.games.duck.demo.CHOICES", 2)
    monkeypatch.setattr(
        options,
        "Options",
        lambda *a, **k: replace(Options(*a, **k), own={"win_at": 2, "play_to": 3}),
    )
    monkeypatch.setattr(
        "voicehost.preferences.Preferences", lambda **k: Preferences(brief=True, **k)
    )

    out, log = tmp_path / "game.wav", tmp_path / "events.jsonl"
    demo = run("demo", game, "--out", out, "--events", log)
    assert (demo.status, demo.err) == (0, "")
    assert f"heard by {engine}" in demo.out
    assert ("hear less well" in demo.out) == (engine == "PocketSphinx")
    assert "game_over" in [json.loads(line)["event"] for line in log.read_text().splitlines()]
    with wave.open(str(out)) as recording:
        assert recording.getnframes() > 10 * recording.getframerate()
    assert not (home / "saves.sqlite3").exists()
    assert not (home / "settings.toml").exists()


def test_an_unwritable_recording_is_refused_before_anything_loads(tmp_path):
    refused = run("demo", "--out", tmp_path / "absent" / "game.wav")
    assert (refused.status, refused.out) == (2, "")
    assert "game.wav" in refused.err
