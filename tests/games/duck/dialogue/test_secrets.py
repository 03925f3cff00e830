"""Nobody can copy: computers reveal last, and a word handed in is locked."""

import re
from random import Random

import pytest

from tests.dialogue.transcript import duck
from voicehost.events import Say


def said_so_far(table):
    return " ".join(event.text for event in table.events if isinstance(event, Say))


def lone_score(seed, *, copying):
    """Four rounds. A copier gives the last word that it has heard for this card, if any."""
    table = duck("cat bed top sing", players=("Ann",), bots=3, first="Pixel", seed=seed)
    chance = Random(seed)
    for own in ("hat mat", "red fed", "hop mop", "ring king"):
        told = table.type("ready") + table.type("words so far") * (not table.count("round"))
        heard = re.findall(r"(?:Pixel|Turbo|Widget), (\w+)\.", told)
        honest = chance.choice(own.split())
        table.type(heard[-1] if copying and heard else honest)
        if table.count("game_over"):
            break
    return table.last("round")["scores"]["Ann"]


def test_a_copier_does_no_better_than_an_honest_player():
    honest = [lone_score(seed, copying=False) for seed in range(3)]
    assert [lone_score(seed, copying=True) for seed in range(3)] == honest
    assert sum(honest) > 0


def test_a_doubt_is_settled_before_the_computers_speak():
    table = duck("cat", players=("Ann",), bots=7)
    table.type("ready")
    assert table.speak("hat .5 | gnat .49") == "Ann, hat. Ann, was yours hat, H as in Hotel?"
    assert "Pixel, " in table.type("yes")


def test_a_secret_can_change_until_the_reveals_and_then_only_with_the_tables_yes():
    table = duck().follow("""
        Di:   secret Di muck
        Di:   secret Di truck
        host: I have Di's new word. ...
        Ann:  ready
        Ben:  luck
        Di:   secret Di pluck
        host: Di's word is locked. Does the table agree to change it?
        Ann:  no
        host: It stays as it was. Cy?
        Di:   secret Di yuck
        Ann:  yes
        host: I have Di's new word. Cy?
    """)
    assert not re.search("muck|truck|pluck|yuck", repr(table.events) + repr(table.host.view()))
    assert table.type("luck") == "Cy, luck. Di, yuck. Ann?"


@pytest.mark.parametrize("way_round", [["wait"], ["undo", "undo"]])
def test_going_back_does_not_unlock_it(way_round):
    table = duck()
    table.type("secret Di muck", "ready", "luck", *way_round)
    assert "Di" not in table.host.view().secret_for
    assert "locked" in table.type("secret Di luck")


def test_a_ready_that_is_taken_back_before_any_word_does():
    table = duck()
    assert "new word" in table.type("secret Di muck", "ready", "wait", "secret Di luck")


@pytest.mark.parametrize("later", [[], ["muck", "muck"]])
def test_correcting_a_revealed_secret_needs_a_yes_too(later):
    table = duck()
    assert "locked" in table.type("secret Ben truck", "ready", "luck", *later, "Ben said luck")
    assert table.type("yes").startswith("Ben, luck.")


def test_the_question_lapses_in_silence():
    table = duck()
    table.type("secret Di muck", "ready", "secret Di luck")
    assert table.silence().startswith("I'll leave that word as it was.")


def test_the_keyboard_goes_round_and_the_reveals_start_by_themselves():
    table = duck().follow("""
        Ann:  private words
        host: Pass the keyboard round... Ben, type your word and press Enter. It won't be shown.
        Ben:  luck
        host: I have Ben's word. Cy, type yours.
        Cy:   ready
    """)
    table.resume()
    assert table.last("listen")["hidden"]
    assert [button.label for button in table.host.view().buttons] == ["Cancel"]
    table.type("luck")
    assert "luck" not in repr(table.events)
    assert table.type("muck").startswith("I have Ann's word. Ben, luck. Cy, ready.")
    assert said_so_far(table).endswith("Cy, type your word and press Enter. It won't be shown.")


def test_somebody_can_let_the_keyboard_go_by():
    table = duck()
    table.type("private words", "luck", "", "muck", "muck")
    assert table.type("ready") == "Ben, luck. Cy?"
    assert "aloud" in table.type("luck", "host, private words off")
    assert not table.last("listen")["hidden"]


def test_a_lone_player_need_not_give_their_name():
    table = duck(players=("Ann",), bots=3)
    assert table.type("secret luck", "ready").startswith("Ann, luck. Pixel, ")
