"""Files written by the first release. Every later one must open them, so never remake them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.command import DUCK, SCRIPTED, run
from voicehost.preferences import Preferences
from voicehost.storage.settings import Settings, load_settings

FIXTURES = Path(__file__).parent / "fixtures"


def resumed(home, fixture, lines):
    home.mkdir()
    shutil.copy(FIXTURES / fixture, home / "saves.sqlite3")
    outcome = run("resume", *SCRIPTED, lines=lines)
    assert (outcome.status, outcome.err) == (0, "")
    return outcome


def test_duck_goes_on_mid_round_with_its_secret_and_computer_words(home):
    game = resumed(home, "v1-duck.sqlite3", ["mat", "mat"])
    assert (game.of("listen")[0]["expects"], game.of("listen")[0]["player"]) == ("answer", "Di")
    assert [card["text"] for card in game.of("card")] == ["cat", "bed"]
    before, after = game.of("round")
    assert before["scores"] == {"Ann": 0, "Ben": 3, "Cy": 3, "Di": 0, "Pixel": 0}
    assert after["scores"] == {"Ann": 3, "Ben": 7, "Cy": 6, "Di": 5, "Pixel": 0}
    assert after["letters"] == {"Ann": 2, "Ben": 0, "Cy": 0, "Di": 1, "Pixel": 2}


def test_qwordie_goes_on_mid_turn_with_the_same_tin(home):
    game = resumed(home, "v1-qwordie.sqlite3", ["tin", "take S", "steal O from Ann", "pass", "tin"])
    assert (game.of("listen")[0]["expects"], game.of("listen")[0]["player"]) == ("turn", "Ben")
    assert [card["text"] for card in game.of("card")] == ["Spell a season."]
    first, *_, last = game.of("tiles")
    assert (first["table"], first["hands"]) == ("ACEEFGKLNPSUW", {"Ann": "LMO?", "Ben": "ADGIPU*"})
    assert (last["table"], last["hands"]) == ("ACEEFGKLNOPSUW", {"Ann": "HLM?", "Ben": "ADGIOPU"})
    assert last["stacks"] == {"Ann": 3, "Ben": 0}


def test_the_file_is_upgraded_by_the_first_move_and_keeps_its_played_cards(home):
    resumed(home, "v1-duck.sqlite3", ["mat"])
    with closing(sqlite3.connect(home / "saves.sqlite3")) as database:
        assert database.execute("PRAGMA user_version").fetchall() == [(2,)]
        assert database.execute("SELECT schema FROM games").fetchall() == [(2,)]
        assert database.execute("SELECT card FROM played").fetchall() == [("duck",), ("cat",)]
    assert run("resume", *SCRIPTED, lines=["mat"]).of("round")[-1]["scores"]["Ben"] == 7


def test_a_game_that_is_not_resumed_stays_in_schema_1_and_opens_later(home):
    home.mkdir()
    shutil.copy(FIXTURES / "v1-qwordie.sqlite3", home / "saves.sqlite3")
    assert run(*DUCK, *SCRIPTED, lines=["ready", "one", "two", "six", "ten"] * 4).of("game_over")
    assert run("resume", *SCRIPTED).of("tiles")[0]["table"] == "ACEEFGKLNPSUW"


def test_settings(home):
    home.mkdir()
    shutil.copy(FIXTURES / "v1-settings.toml", home / "settings.toml")
    warnings = []
    preferences = Preferences(
        voice="john",
        speed=1.5,
        volume=0.4,
        brief=True,
        phonetic_letters=True,
        earcons=False,
        push_to_talk=True,
        accent="gb",
        players=("Siobhan", "Ben"),
        name_sounds={"Siobhan": "shiv awn"},
    )
    assert load_settings(warnings.append) == Settings(preferences, "USB", "HDMI")
    assert warnings == []
