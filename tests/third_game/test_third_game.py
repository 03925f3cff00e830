"""A game that no shared file has heard of can be chosen, played, shown, saved and resumed."""

import re
import sys
from pathlib import Path

import pytest

from tests.command import SCRIPTED, run
from tests.conftest import PROJECT
from voicehost import games

FOLDER = str(Path(__file__).with_name("games"))
WITH_THE_GAME = (
    sys.executable,
    "-c",
    "import sys; from voicehost import cli, games; "
    f"games.__path__.append({FOLDER!r}); sys.exit(cli.main())",
)
PLAY = ("play", "opposites", "--players", "Ann,Ben", "--first", "Ann", "--no-shuffle")


@pytest.fixture
def third_game(monkeypatch):
    monkeypatch.setattr(games, "__path__", [*games.__path__, FOLDER])


def test_it_is_chosen_by_name_and_played_out(third_game):
    opposite = {"hot": "cold", "up": "down", "wet": "dry"}
    set_up = ["opposites", "Ann", "Ben", "that's everyone", "Ben", "no"]
    started = run(*SCRIPTED, lines=set_up)
    assert "Opposites" in started.of("say")[0]["text"]

    answer = opposite[started.of("card")[0]["text"]]
    ended = run("resume", *SCRIPTED, lines=[answer, "zebra", "zebra", "zebra", "tonight's tally"])
    assert ended.of("game_over")[0]["winners"] == ["Ben"]
    assert "Wins: Ben 1." in ended.said


def test_its_flag_and_a_changed_table_are_saved(third_game):
    run(*PLAY, "--turns", "3", *SCRIPTED, lines=["cold", "add Cy after Ben", "zebra"])
    resumed = run("resume", *SCRIPTED, lines=["dry"])
    assert resumed.of("listen")[0]["player"] == "Cy"
    assert resumed.of("game_over")[0]["winners"] == ["Ann", "Cy"]


def test_its_decks_are_checked_and_played(third_game, tmp_path):
    deck = tmp_path / "deck.csv"
    deck.write_text("Clue;Opposite\nfast;slow\nsame;same\n")
    assert "Row 3, warning: it is its own opposite." in run("deck", "check", deck).out
    assert run(*PLAY, "--deck", deck, *SCRIPTED).of("card")[0]["text"] == "fast"


def test_shared_code_names_no_game():
    own = [games.folder(name) for name in games.names()]
    named = re.compile("|".join(games.names()), re.IGNORECASE)
    shared = [
        path
        for path in (PROJECT / "voicehost").rglob("*")
        if path.suffix in (".py", ".js", ".css", ".html") and not any(map(path.is_relative_to, own))
    ]
    assert len(shared) > 50
    assert [path.name for path in shared if named.search(path.read_text("utf-8"))] == []
