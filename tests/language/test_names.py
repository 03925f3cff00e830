"""Names, of players at the table and of people joining it."""

import pytest

from tests.language.prompts import expecting, spoken, typed
from voicehost.language.expectation import phrasing

AWKWARD = (
    *("Mary-Jane", "Zoë", "O'Brien", "<b>", "李明", "Саша", "प्रिया", "Uncle Bob", "R2D2", "James"),
    *("Bea", "Kay", "Jay", "Dee", "Di", "Cy", "Will", "Mike", "Victor", "Host", "Table", "Well"),
)
STEALING = expecting("steal {tile} from {player}", "steal {player}'s {tile}", players=AWKWARD)
TABLE = expecting("{player}")
JOINING = expecting("[i'm] {name}", "{names}", players=())


@pytest.mark.parametrize("name", AWKWARD)
def test_any_name_works_wherever_a_player_can_stand(name):
    for written in (name, name.lower(), name.upper()):
        assert typed(f"{written} said tow", STEALING) == f"correction {name} tow"
        assert typed(f"{written}\u2019s score", STEALING) == f"score {name}"
        assert typed(f"steal K from {written}", STEALING) == f"it {name} K"
        assert typed(f"steal {written}'s B", STEALING) == f"it {name} B"


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("mary jane's", "Mary-Jane"),
        ("mary's", "Mary-Jane"),
        ("zoes", "Zoë"),
        ("obriens", "O'Brien"),
        ("james'", "James"),
        ("bob's", "Uncle Bob"),
        ("vicotr's", "Victor"),
        ("seat 2's", "Zoë"),
        ("player three", "O'Brien"),
    ],
)
def test_typed_names_need_not_be_exact(line, name):
    assert typed(f"{line} score", STEALING) == f"score {name}"


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("sigh", "it Cy"),
        ("anne said tow", "correction Ann tow"),
        ("same as die", "same Di"),
        ("size score", "score Cy"),
        ("same as seat to", "same Ben"),
        ("same as seat five", None),
        ("and said tow", None),
        ("size", None),
        ("d i", None),
    ],
)
def test_spoken_names_are_matched_by_sound(words, meant):
    assert spoken(words, TABLE) == meant


def test_a_taught_pronunciation_names_its_player():
    table = expecting("{player}", players=("Niamh", "Ben"), name_sounds=(("Niamh", "knee eve"),))
    assert spoken("same as knee eve", table) == "same Niamh"


@pytest.mark.parametrize(
    ("players", "name"),
    [(("Jon", "Joan"), "Jonn"), (("Sam Lee", "Sam Day"), "Sam"), (("Ben", "Di"), "Ken")],
)
def test_no_guess_is_made_between_names(players, name):
    assert typed(f"same as {name}", expecting("yes", players=players)) is None


def test_an_exact_name_beats_a_possessive_or_an_unaccented_one():
    table = expecting("yes", players=("Jame", "James", "Rene", "René"))
    assert typed("same as james", table) == "same James"
    assert typed("same as rené", table) == "same René"


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("ann", ["Ann"]),
        ("I'm mary-jane", ["Mary-Jane"]),
        ("o'brien", ["O'Brien"]),
        ("de Souza", ["de Souza"]),
        ("J.R.", ["J.R."]),
        ("<b>", ["<b>"]),
        ("Ann, Ben, and Cy.", ["Ann", "Ben", "Cy"]),
        ("ann ben cy di", ["Ann", "Ben", "Cy", "Di"]),
        ("Ann & Ben", ["Ann", "Ben"]),
        ("Mary Jane, Bob the Builder, So", ["Mary Jane", "Bob the Builder", "So"]),
        ("李明、Саша", ["李明", "Саша"]),
    ],
)
def test_typed_new_names(line, names):
    assert typed(line, JOINING) == "it " + "\n".join(names)


def test_spoken_new_names():
    assert spoken("um ann j and uncle bob", JOINING) == "it Ann\nJay\nUncle Bob"


@pytest.mark.parametrize("words", ["what are you doing", "me and you", "yes"])
def test_talk_is_not_a_name(words):
    assert typed(words, JOINING) is None
    assert spoken(words, JOINING) is None


@pytest.mark.parametrize("words", ["ann", "anne", "tom", "ann and tom", "tom and ann"])
def test_a_team_answers_to_either_name(words):
    table = expecting("yes", players=("Ann and Tom", "Ben"))
    assert spoken(f"same as {words}", table) == "same Ann and Tom"
    assert spoken(f"{words}'s score", table) == "score Ann and Tom"


def test_a_name_is_its_own_players_before_it_is_a_teams():
    table = expecting("yes", players=("Ann and Tom", "Tom"))
    assert typed("Tom's score", table) == "score Tom"


def test_two_players_can_be_named_at_once():
    assert spoken("swap ben and di", expecting("swap {player} and {other_player}")) == "it Di Ben"


def test_a_request_with_a_slip_in_its_name_seats_nobody():
    removing = (phrasing("remove", "remove {player}"),)
    table = expecting("{name}", "{names}", players=("Priya", "Ben"), commands=removing)
    assert typed("remove Prya", table) == "remove Priya"
    assert typed("remove Zed", table) is None


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("anne", "Ann"),
        ("mary jane", "Mary Jane"),
        ("mary", "Mary"),
        ("knee eve", "Niamh"),
        ("tom and mary jane and knee eve", "Tom\nMary Jane\nNiamh"),
    ],
)
def test_people_whom_the_host_has_met_keep_their_spelling(words, names):
    known, taught = ("Ann", "Mary Jane", "Niamh"), (("Niamh", "knee eve"),)
    joining = expecting("add {names}", players=(), known_names=known, name_sounds=taught)
    assert spoken(f"add {words}", joining) == f"it {names}"


def test_a_new_name_may_sound_like_a_seated_players():
    renaming = expecting("rename {player} to {name}", known_names=("Di",))
    assert spoken("rename di to dee", renaming) == "it Dee Di"
