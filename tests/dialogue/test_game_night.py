"""People come and go, and the host keeps the night's tally."""

import sqlite3
from contextlib import closing

import pytest

from tests.command import SCRIPTED, Child, run
from tests.dialogue.transcript import FOUR, Table, duck
from tests.games.qwordie.positions import RAINBOW
from voicehost.players import NEWCOMER

EIGHT = (*FOUR, "Ed", "Flo", "Gus", "Hal")


def qwordie(*players, **options):
    return Table([RAINBOW], game="qwordie", players=players, first=players[0], **options).play()


def seats(table):
    return [seat.name for seat in table.host.view().seats if seat.presence == "playing"]


@pytest.mark.parametrize("game", [lambda *names: duck(players=names), qwordie])
@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("add Tom", "Ann Ben Cy Di Ed Tom"),
        ("add Tom after Ben", "Ann Ben Tom Cy Di Ed"),
        ("add Tom before Ann", "Tom Ann Ben Cy Di Ed"),
        ("Cy is leaving", "Ann Ben Di Ed"),
        ("Ann is sitting out", "Ben Cy Di Ed"),
        ("swap Ben and Di", "Ann Di Cy Ben Ed"),
        ("rename Di to Dee", "Ann Ben Cy Dee Ed"),
        ("the computer plays for Cy", "Ann Ben Cy Di Ed"),
        ("add a computer", "Ann Ben Cy Di Ed Pixel"),
    ],
)
def test_each_change_is_announced_saved_and_undone(game, line, names):
    table = game(*FOUR, "Ed")
    table.type(line)
    assert table.last("players")["names"] == seats(table) == names.split()
    table.resume()
    assert seats(table) == names.split()
    table.type("undo")
    assert table.last("players")["names"] == seats(table) == [*FOUR, "Ed"]
    assert not any(seat.computer for seat in table.host.view().seats)


def test_aloud_a_change_is_checked_first():
    duck(players=(*FOUR, "Ed")).follow("""
        Ann:  ~ cy is leaving .99
        host: Take Cy out of the game?
        Ann:  no
        host: All right. ...
        Tom:  ~ add tom .99
        host: Add Tom: T, O, M?
        Tom:  yes
        host: Welcome, Tom. You sit after Ed...
        Ann:  who's playing
        host: Going left: Ann, Ben, Cy, Di, Ed and Tom. ...
    """)


def test_below_the_fewest_seats_a_computer_is_offered():
    table = duck()
    assert table.type("Cy is leaving").endswith("Shall I add a computer?")
    table.type("yes")
    assert seats(table) == ["Ann", "Ben", "Di", "Pixel"]


def test_nobody_is_left_to_play_alone():
    table = qwordie("Ann", "Ben")
    assert "leave Ann alone" in table.type("Ben is leaving")
    table.type("no")
    assert seats(table) == ["Ann", "Ben"]
    table.type("Ben is leaving", "yes")
    assert seats(table) == ["Ann", "Pixel"]
    assert "no person playing" in table.type("Ann is leaving")


def test_above_the_most_seats_a_team_is_offered():
    table = duck(players=EIGHT)
    assert table.type("add Tom") == "This game seats 8. Shall Tom share a seat with Hal, as a team?"
    table.type("yes")
    assert seats(table)[-1] == "Hal and Tom"


def test_a_leaver_or_a_seat_lent_to_the_computer_can_come_back():
    table = duck(players=(*FOUR, "Ed"))
    table.type("the computer plays for Cy", "Cy is back", "Di is leaving", "Di is back")
    assert [(seat.name, seat.computer) for seat in table.host.view().seats] == [
        (name, False) for name in (*FOUR, "Ed")
    ]


def test_a_phone_changes_only_its_own_seat():
    table = duck(players=(*FOUR, "Ed"))
    for line in ("Cy is leaving", "rename Cy to Sam", "free Cy's phone", "swap Cy and Di"):
        assert "its own seat" in table.type(line, sender=1)
    assert "its own seat" in table.type("ready", sender=NEWCOMER)
    table.type("add Tom", sender=NEWCOMER)
    table.type("Ben is leaving", sender=1)
    assert seats(table) == ["Ann", "Cy", "Di", "Ed", "Tom"]


def test_every_button_of_the_table_menu_is_understood():
    def leaves(buttons):
        return [leaf for each in buttons for leaf in (leaves(each.menu) if each.menu else [each])]

    host = duck(players=(*FOUR, "Ed")).host
    lines = [button.says for button in leaves(host.view().menu) if not button.says.endswith(" ")]
    assert len(lines) > 20
    assert [line for line in lines if not host.read(line).readings] == []


class Club:
    """The real program, which is killed and resumed whenever `crash` is called."""

    def __init__(self, *arguments):
        self.events, self.child = [], None
        self._start(*arguments)

    def _start(self, *arguments):
        self.child = Child(*arguments, *SCRIPTED)
        self.events += self.child.until_listen()

    def crash(self):
        awaited = self.last("listen")
        self.child.__exit__(None, None, None)
        self._start("resume")
        assert self.last("listen")["player"] == awaited["player"]

    def say(self, *lines):
        for line in lines:
            self.child.type(line)
            self.events += (reply := self.child.until_listen())
        return " ".join(event["text"] for event in reply if event["event"] == "say")

    def last(self, name):
        return next(event for event in reversed(self.events) if event["event"] == name)

    def round(self, **words):
        """The words are given in the order in which the host must ask for them."""
        self.say("ready")
        for name, word in words.items():
            assert self.last("listen")["player"] == name
            said = self.say(word)
        return said


def test_a_club_night_of_three_games(tmp_path):
    (deck := tmp_path / "deck.csv").write_text("duck\n")
    club = Club("play", "duck", "--players", ",".join(FOUR), "--first", "Ann", "--deck", deck)
    try:
        club.say("play to 6")
        club.round(Ben="luck", Cy="luck", Di="muck", Ann="tuck")
        club.say("add Tom after Ben")
        club.crash()
        club.round(Tom="luck", Cy="luck", Di="muck", Ann="muck", Ben="buck")
        assert club.last("round")["scores"] == {"Ann": 3, "Ben": 3, "Tom": 3, "Cy": 6, "Di": 3}
        assert club.last("game_over")["winners"] == ["Cy"]

        assert "Ben is Chuck" in club.say("yes")
        club.say("play to 6", "swap Ann and Di", "rename Di to Dot")
        club.round(Tom="luck", Cy="luck", Ann="muck", Dot="muck", Ben="buck")
        club.say("Cy is leaving")
        club.crash()
        club.round(Ann="muck", Dot="muck", Ben="buck", Tom="luck")
        assert sorted(club.last("game_over")["winners"]) == ["Ann", "Dot"]

        club.say("something different", "qwordie", "yes", "Ann", "real tiles", "short", "no")
        club.crash()
        club.say("Tom's stack is 11", "yes")
        assert club.last("game_over")["winners"] == ["Tom"]
        assert club.say("tonight's tally").startswith(
            "3 games tonight. Wins: Cy, Dot, Ann and Tom 1. "
            "Total scores: Tom 17; Ann, Cy and Dot 9; Ben 3."
        )
    finally:
        club.child.__exit__(None, None, None)


def test_bests_outlast_the_night_until_they_are_forgotten(home, tmp_path):
    (deck := tmp_path / "deck.csv").write_text("duck\n")
    play = (
        "play",
        "duck",
        "--players",
        ",".join(FOUR),
        "--first",
        "Ann",
        "--deck",
        deck,
        *SCRIPTED,
    )
    run(*play, lines=["play to 3", "ready", "luck", "luck", "muck", "tuck"])
    with closing(sqlite3.connect(home / "saves.sqlite3")) as database, database:
        database.execute("UPDATE records SET changed_at = changed_at - 86400")

    lines = ["tonight's tally", "play to 3", "ready", "luck", "muck", "tuck", "luck"]
    next_night = run(*play, lines=[*lines, "personal bests", "forget Ben's best", "yes"]).said
    assert "No game has been finished yet tonight." in next_night
    assert "A personal best for Ann and Ben!" in next_night
    assert "Ben 5; Ann 4; Cy 3; Di 0." in next_night
    assert "Duck: Ann 4; Cy 3; Di 0." in run(*play, lines=["personal bests"]).said
    run(*play, lines=["forget the personal bests", "yes"])
    assert "no personal bests" in run(*play, lines=["personal bests"]).said
