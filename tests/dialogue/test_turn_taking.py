"""Talking over the host, guesses, and two requests in one breath."""

from dataclasses import replace

from tests.dialogue.transcript import duck
from voicehost.events import Say
from voicehost.language.heard import Heard, Reading, intent
from voicehost.preferences import Preferences


def cut_off(table, heard_out, said):
    """The host gets through `heard_out` of its lines, and then somebody speaks."""
    reply = table.events[max(at for at, e in enumerate(table.events) if e.name == "heard") :]
    table.host.cut_off([event for event in reply if isinstance(event, Say)][heard_out:])
    table.take(table.host.hear(replace(table.heard(f"{said} .99"), over="speech")))
    return " ".join(table.unread)


def test_stop_brings_silence_and_repeat_gives_the_rest():
    table = duck()
    table.type("rules")
    first, *rest = table.unread
    assert cut_off(table, 1, "stop") == ""
    assert not table.host.view().paused
    assert table.type("repeat") == " ".join(rest)
    assert first not in table.unread


def test_skip_goes_straight_to_the_prompt():
    table = duck()
    table.type("ready", "luck", "rules")
    assert cut_off(table, 1, "skip") == "Cy?"


def test_a_penalty_that_was_cut_off_is_told_once():
    table = duck()
    table.type("ready", "luck", "luck", "muck", "tuck")
    penalty = next(said for said in table.unread if "Di" in said and "Q" in said)
    assert cut_off(table, 1, "stop") == ""
    assert penalty in table.type("ready")
    assert penalty not in table.type("hat")


def test_only_a_sure_request_interrupts():
    table = duck()
    saved, talk = table.stored(), Heard("pass the crisps", (), "ask", over="speech")
    assert table.host.interrupts(table.heard("ready .99"))
    assert not table.host.interrupts(table.heard("ready .5"))
    assert not table.host.interrupts(talk)
    assert table.stored() == saved

    polite = duck(preferences=Preferences(interruptions=False))
    assert not polite.host.interrupts(polite.heard("ready .99"))


def test_a_guess_is_offered_and_waits_for_a_yes():
    table = duck()
    guess = Heard("x", (Reading(intent("slower"), "slower", 0.6, guessed=True),), "ask", typed=True)
    table.take(table.host.hear(guess))
    assert table.unread == ["Did you mean slower?"]
    assert table.host.preferences.speed == 1.0
    table.type("yes")
    assert table.host.preferences.speed == 0.8


def test_a_second_request_in_the_same_breath_is_done_too():
    table = duck()
    table.take(
        table.host.hear(Heard("x", (Reading(intent("louder"), "", rest="ready"),), "accept"))
    )
    assert (table.host.preferences.volume, table.last("listen")["player"]) == (1.0, "Ben")
