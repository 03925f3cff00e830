"""Set-up by voice."""

from dataclasses import replace

import pytest

from tests.command import SCRIPTED, run
from tests.dialogue.transcript import FOUR, Table, duck, duck_cards
from voicehost.dialogue.options import Options
from voicehost.dialogue.seating import check_options
from voicehost.errors import UserError
from voicehost.games import all_games
from voicehost.phonetics import pronunciation_for
from voicehost.preferences import Preferences
from voicehost.storage.settings import load_settings

CARDS = duck_cards("duck cat bed")


def test_from_hello_to_the_first_card():
    table = Table(CARDS).welcome()
    table.follow("""
        host: Hello! I'm your host. Shall we play Rhymes with Duck or Qwordie?
        Ann:  let's play duck
        host: Rhymes with Duck. Who's playing? ...
        Ann:  ~ ann .95
        host: Ann: A, N, N. Who's next? ...
        Ben:  I'm Ben
        host: Ben. Who's next?
        Ben:  that's everyone
        host: So that's Ann and Ben. This game needs 4 seats. Shall I add 2 computer players?
        Ann:  yes
        host: Say hello to Pixel and Turbo. Who's the youngest?
        Ann:  Ben
        host: Ben starts. For young children, say kids. Would you like to hear how to play?
        Ann:  no
        host: ...
        host: Ben is Chuck.
    """)
    assert table.host.preferences.players == ("Ann", "Ben")


def test_a_name_that_is_not_caught_can_be_spelled():
    Table(CARDS, game="duck").play().follow("""
        Ann:  ~ simon .5 | sharon .2
        host: Simon: ...
        Ann:  no
        host: Sorry. Say the name again, or say spelled, and then its letters.
        Ann:  ~ simon .5 | sharon .2
        host: Sharon: ...
        Ann:  no
        host: Sorry. Let's spell it. ...
        Ann:  ~ s i a n .9
        host: Sian: S, I, A, N. Who's next? ...
    """)


def test_names_that_could_be_confused_are_refused():
    Table(CARDS, game="duck").play().follow("""
        Ann:  Ann, Ben and Cy
        host: Ann, Ben and Cy. Who's next?
        Anne: Anne
        host: Anne and Ann sound alike, so one needs a nickname. Who's next?
        Ben:  ben
        host: Two players are called Ben, so one needs a nickname. Who's next?
    """)


def test_undo_steps_back_through_set_up():
    table = Table(CARDS, game="duck").play()
    table.type("Ann", "Ben", "undo")
    assert [seat.name for seat in table.host.view().seats] == ["Ann"]


def test_the_last_table_is_remembered():
    Table(CARDS, game="duck", preferences=Preferences(players=FOUR)).play().follow("""
        host: ...Same players as last time: Ann, Ben, Cy and Di?
        Ann:  yes
        host: Who's the youngest?
    """)


@pytest.mark.parametrize(
    ("answer", "seated"),
    [
        ("yes, plus Tom", [*FOUR, "Tom"]),
        ("yes, plus Tom and Sue", [*FOUR, "Tom", "Sue"]),
        ("yes, but not Cy", ["Ann", "Ben", "Di"]),
        ("add Tom after Ann", ["Ann", "Tom", "Ben", "Cy", "Di"]),
        ("swap Ben and Di", ["Ann", "Di", "Cy", "Ben"]),
        ("rename Di to Dot", ["Ann", "Ben", "Cy", "Dot"]),
    ],
)
def test_the_last_table_can_be_nearly_the_same(answer, seated):
    table = Table(CARDS, game="duck", preferences=Preferences(players=FOUR)).play()
    assert "Same players" not in table.type(answer)
    assert table.last("players")["names"] == seated
    assert "Same players" in table.type("undo")


def test_a_wrong_name_is_mended_or_removed():
    table = Table(CARDS, game="duck").play()
    table.type("Ann", "Dean", "no, it's Dee", "Priya", "Ben", "remove Prya")
    assert table.last("players")["names"] == ["Ann", "Dee", "Ben"]


def test_the_accent_is_asked_once_and_kept():
    set_up = ["duck", "Ann, Ben, Cy and Di", "that's everyone", "Ann"]
    assert "British or American" in run(*SCRIPTED, lines=[*set_up, "British", "no"]).said
    assert load_settings(pytest.fail).preferences.accent == "gb"
    assert "British or American" not in run(*SCRIPTED, lines=["no", "duck", "yes", "Ann"]).said


def test_a_script_that_knows_nothing_of_the_accent_still_reaches_the_card():
    set_up = ["duck", "Ann, Ben, Cy and Di", "that's everyone", "Ann", "no"]
    assert run(*SCRIPTED, lines=set_up).events[-1]["expects"] == "ready"
    assert "British or American" not in run(*SCRIPTED, lines=["no", "duck", "yes", "Ann"]).said


def test_a_kids_game_is_offered():
    table = Table(CARDS, game="duck", players=FOUR).play()
    assert "say kids" in table.type("Ann")
    table.type("kids", "no")
    assert table.stored().state["table"]["level"] == "kids"


def test_a_deck_in_the_home_folder_is_chosen_by_name(home):
    (home / "decks").mkdir(parents=True)
    (home / "decks" / "Farm_Animals.csv").write_text("word\npig\n")
    (home / "decks" / "quiz.csv").write_text("question,answers\nA pet,cat\n")
    (home / "decks" / "broken.csv").write_text("word,side\npig,blue\n")
    start = ("play", "duck", "--players", ",".join(FOUR), "--accent", "us", *SCRIPTED)
    played = run(*start, lines=["Ann", "use farm animals", "no"])
    assert "broken or farm animals" in played.said
    assert played.of("card")[0]["text"] == "pig"
    assert "row 2: the side" in run(*start, lines=["Ann", "use broken", "no"]).said


def test_the_host_asks_how_to_say_a_name_that_its_voice_cannot_read():
    table = duck(players=("Ann", "李", "王", "Di"))
    assert "I can't read 王 aloud, so for now it's player 3. How is it said?" in " ".join(
        table.unread
    )
    table.type("say player 2 like lee", "ready", "luck")
    said = {part.text: part.phones for part in table.events[-2].line if not isinstance(part, str)}
    assert said["李"] == ("L", "IY1")
    assert said["王"] == pronunciation_for("player 3", (), "us") != ()


def test_flags_with_too_few_players_fill_the_table_and_start():
    assert [seat.computer for seat in duck(players=("Ann",)).host.view().seats] == [False] + [
        True
    ] * 3


def test_an_unfinished_game_is_offered_first():
    earlier = duck()
    earlier.type("ready", "luck")
    Table(CARDS).welcome(earlier.stored()).follow("""
        host: ...Shall we carry on with your unfinished game of Rhymes with Duck?
        Ann:  yes
        host: ...
        host: So far: Ben, luck. Cy?
    """)


def test_a_save_that_makes_no_sense_leads_to_the_menu():
    table = Table(CARDS).welcome(replace(duck().stored(), state={"table": 3}))
    assert "damaged, so it can't be resumed. Shall we play" in table.type("yes")


def test_used_cards_come_last_unless_the_order_is_fixed():
    flags = {"game": "duck", "players": FOUR, "first": "Ann", "played": ("cat", "duck")}
    assert Table(CARDS, shuffle=True, seed=None, **flags).play().host.view().card == "bed"
    assert Table(CARDS, **flags).play().host.view().card == "duck"


@pytest.mark.parametrize(("bots", "word"), [(1, "duck"), (2, "cat")])
def test_red_cards_are_for_up_to_five_seats_and_green_for_more(bots, word):
    cards = [replace(CARDS[0], side="red"), replace(CARDS[1], side="green")]
    table = Table(cards, game="duck", players=FOUR, first="Ann", bots=bots).play()
    assert table.host.view().card == word


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_a_tutorial_is_short_enough_for_a_minute(game):
    assert len(" ".join(game.tutorial).split()) <= 150


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ({"players": ("Ann", "ann", "Cy", "Di")}, "Two players are called Ann"),
        ({"players": ("Jon", "John", "Cy", "Di")}, "sound alike"),
        ({"players": FOUR, "bots": 5}, "seats 4 to 8"),
        ({"players": FOUR[:2], "bots": 0}, "seats 4 to 8"),
        ({"players": FOUR, "first": "Ed"}, "'Ed'"),
        ({"players": ("A" * 41,)}, "at most 40"),
        ({"players": ("?!",)}, "needs a letter"),
    ],
)
def test_flags_that_no_game_could_follow(flags, complaint):
    with pytest.raises(UserError, match=complaint):
        check_options(all_games()["duck"], Options("duck", **flags))


def test_numbered_and_non_latin_names_are_not_taken_for_each_other():
    names = ("Player 1", "Player 2", "李", "王")
    check_options(all_games()["duck"], Options("duck", names))
    assert duck(players=names).host.expectation.players == names
