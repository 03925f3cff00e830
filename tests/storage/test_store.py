import errno
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from voicehost.preferences import Preferences
from voicehost.saved import SavedGame
from voicehost.storage import saves
from voicehost.storage.store import SAVES_NAME, AlreadyRunning, Store

DECK = [{"word": f"card {number}"} for number in range(300)]


def game(serial=1, move=0, name="duck", finished=False, played=()):
    return SavedGame(serial, name, finished, DECK, {"serial": serial, "move": move}, played)


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def opened(warnings):
    return lambda: Store(warnings.append)


def query(home, statement):
    with closing(sqlite3.connect(home / SAVES_NAME)) as database, database:
        return database.execute(statement).fetchall()


def saved_once(opened, *games):
    with opened() as store:
        for each in games or [game()]:
            store.save(each)


def found(opened, **how):
    with opened() as store:
        return store.unfinished(**how)


def test_a_game_comes_back_as_it_was_last_saved(opened, home, warnings):
    saved_once(opened, game(move=1), game(move=2))
    assert found(opened) == replace(game(move=2), serial=0)
    assert query(home, "PRAGMA user_version") == [(2,)]
    assert warnings == []


def test_the_deck_is_written_once_for_each_game(opened):
    saved_once(opened, game(), replace(game(move=1), deck=[]))
    assert found(opened).deck == DECK


def test_a_resumed_game_goes_on_in_its_own_row(opened, home):
    saved_once(opened)
    with opened() as store:
        store.save(replace(store.unfinished(), finished=True))
    assert found(opened) is None
    assert query(home, "SELECT count(*) FROM games") == [(1,)]


def test_a_new_game_leaves_an_unfinished_one_to_be_resumed(opened):
    saved_once(opened, game(move=7))
    saved_once(opened, game(name="qwordie"))
    assert found(opened).game == "qwordie"
    with opened() as store:
        store.save(replace(store.unfinished(), finished=True))
    assert found(opened).state["move"] == 7
    assert found(opened, behind_finished=False) is None


def test_the_file_stops_growing(opened, home, monkeypatch):
    monkeypatch.setattr(saves, "GAMES_KEPT", 3)
    monkeypatch.setattr(saves, "CARDS_REMEMBERED", 5)
    games = [game(n, finished=n % 2 == 0, played=(f"c{n}",)) for n in range(1, 21)]
    saved_once(opened, *games)
    assert query(home, "SELECT count(*) FROM decks") == [(4,)]
    with opened() as store:
        assert store.played("duck") == ["c16", "c17", "c18", "c19", "c20"]
        assert store.unfinished().state["serial"] == 19


def test_played_cards_are_kept_for_each_game_oldest_first(opened):
    saved_once(opened, game(played=("a",)), game(played=("a", "b", "c")))
    saved_once(opened, game(played=("b",)), game(2, name="qwordie", played=("q",)))
    with opened() as store:
        assert (store.played("duck"), store.played("qwordie")) == (["a", "c", "b"], ["q"])


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + bytes(len(data) - 4096),
        lambda data: data.replace(b"CREATE TABLE games", b"CREATE \xff\xfeBLE games"),
        lambda data: data.replace(b'"move":0', b'"move":8'),
        lambda data: data.replace(b"card 17", b"card \xff7"),
    ],
)
def test_a_damaged_save_is_set_aside_whole_and_reported(opened, home, warnings, damage):
    for attempt in (1, 2):
        saved_once(opened)
        damaged = damage((home / SAVES_NAME).read_bytes())
        (home / SAVES_NAME).write_bytes(damaged)
        assert found(opened) is None
        assert (home / f"saves-damaged-{attempt}.sqlite3").read_bytes() == damaged
        assert len(warnings) == attempt
        assert f"saves-damaged-{attempt}" in warnings[-1]
    saved_once(opened, game(move=3))
    assert found(opened).state["move"] == 3


@pytest.mark.parametrize("mishap", [lambda path: path.write_text("x" * 999), lambda p: p.unlink()])
def test_a_file_spoilt_during_play_is_rebuilt_at_the_next_move(opened, home, mishap):
    with opened() as store:
        store.save(game())
        mishap(home / SAVES_NAME)
        store.save(game(move=1))
    assert found(opened) == replace(game(move=1), serial=0)


def test_a_newer_schema_is_left_alone(opened, home, warnings):
    saved_once(opened)
    query(home, "PRAGMA user_version = 3")
    before = (home / SAVES_NAME).read_bytes()
    saved_once(opened, game(move=1), game(move=2))
    assert (home / SAVES_NAME).read_bytes() == before
    assert len(warnings) == 1
    assert "newer" in warnings[0]


def test_a_home_that_cannot_be_made_gives_one_warning_and_keeps_the_game_in_memory(
    opened, home, warnings
):
    home.write_text("a file is in the way")
    with opened() as store:
        store.save(game(played=("a",)))
        store.keep(Preferences(brief=True))
        store.save(game(move=1, played=("a", "b")))
        assert store.unfinished().state["move"] == 1
        assert store.played("duck") == ["a", "b"]
        assert store.settings.preferences.brief
    assert len(warnings) == 1


def test_saving_resumes_when_the_disk_has_room_again(opened, warnings, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with opened() as store:
        store.save(game(played=("a",)))
        with monkeypatch.context() as patch:
            patch.setattr(saves.SaveFile, "write", full)
            store.save(game(move=1, played=("a", "b")))
            store.save(game(move=2, played=("a", "b")))
        store.save(game(move=3, played=("a", "b", "c")))
    assert len(warnings) == 1
    with opened() as store:
        assert store.unfinished().state["move"] == 3
        assert store.played("duck") == ["a", "b", "c"]


def test_a_second_copy_is_refused_until_the_first_has_gone(opened):
    with opened() as first:
        first.save(game())
        with pytest.raises(AlreadyRunning, match="already running"), opened():
            pass
        first.save(game(move=1))
    assert found(opened).state["move"] == 1
