"""The display as an 800 by 480 touch screen, against made-up views."""

from dataclasses import replace
from string import ascii_uppercase, digits

import pytest
from playwright.sync_api import expect

from tests.display.looking import EveryButton, Finger, button, received, show
from tests.display.screens import (
    ENDED,
    INVITATION,
    LONG_NAMES,
    REVEALING,
    SCREENS,
    THINKING,
    TURN,
    YOUNGEST,
)
from voicehost.app.pages import content
from voicehost.display import Display
from voicehost.events import Listen


@pytest.fixture
def finger(display, page):
    page.goto(display.url)
    show(display, page, THINKING)
    return Finger(page)


def box(page):
    return page.locator("#keyboard-line")


def send(page):
    return page.get_by_role("dialog").get_by_role("button", name="Send")


def test_every_button_acts_once_when_double_tapped_but_a_key_types_twice(display, page, finger):
    every = EveryButton(page)
    display.invite(INVITATION)
    display.status("gated")
    for view in SCREENS.values():
        show(display, page, view)
        every.on()
    show(display, page, THINKING)
    for path in (["Letters"], ["Secret word"], ["Phones"], ["More"], ["More", "History"]):
        every.opened_by(*path)
    every.opened_by("More", "Players and scores")
    keys = [*ascii_uppercase, *digits, "Apostrophe", "Hyphen", "Comma", "Space", "Delete"]
    assert {"Undo", "Pause", "Quit", "Take blank", "Add a player", *keys} <= set(every.clicks)
    assert set(every.not_once.values()) == {2}
    assert set(every.not_once) <= set(keys)


def test_a_second_tap_does_not_fall_through_into_the_keyboard(page, finger, sent):
    for name in LONG_NAMES[::2]:
        finger.double_tap("Secret word", name)
        finger.tap("W", "A")
        finger.double_tap("L", send(page))
        assert received(sent) == [f"secret {name} wall"]
        expect(page.get_by_role("dialog")).to_be_hidden()
    assert sent.empty()


def test_undo_and_pause_act_once_for_a_double_tap_and_twice_for_two_taps(finger, sent):
    finger.double_tap("Undo", "Pause")
    finger.tap("Undo", "Undo", "Stop talking")
    assert received(sent, 5) == ["host, undo", "host, pause", "host, undo", "host, undo", "/hush"]


def test_a_secret_keyed_on_the_letters_is_masked(page, finger):
    finger.tap("Letters", *"SEC")
    expect(box(page)).to_have_attribute("type", "text")
    finger.tap(*"RET", "Space", *"DI", "Space", *"LATE")
    expect(box(page)).to_have_attribute("type", "password")
    expect(box(page)).to_have_value("secret di late")


def test_a_scored_word_is_mended_by_tapping_it(page, finger, sent):
    finger.tap(page.locator(".group", has_text="pluck"), *"PUCK", send(page))
    finger.tap(page.locator(".group.matched"), f"Correct {LONG_NAMES[1]}'s word", "A", send(page))
    finger.tap(page.locator(".seat").nth(4), "O", send(page))
    said = [f"{LONG_NAMES[3]} said puck", f"{LONG_NAMES[1]} said a", f"{LONG_NAMES[4]} said o"]
    assert received(sent, 3) == said


def test_more_has_a_new_game_the_table_s_changes_and_the_speed(display, page, finger, sent):
    finger.tap("More", "Faster")
    display.show(replace(THINKING, speed=1.2, volume=0.4))
    expect(page.get_by_role("dialog")).to_contain_text("Speed 120%")
    expect(page.get_by_role("dialog")).to_contain_text("Volume 40%")
    finger.tap("New game", "More", "Players and scores", "Somebody is leaving", LONG_NAMES[2])
    finger.tap("More", "Players and scores", "Add a player", *"JO", send(page))
    lines = ["host, faster", "host, new game", f"{LONG_NAMES[2]} is leaving", "add jo"]
    assert received(sent, 4) == lines


@pytest.mark.parametrize("size", ["large", "huge"])
def test_enlarged_text_keeps_the_keys_the_prompt_and_the_way_back_in_sight(display, page, size):
    page.goto(f"{display.url}?size={size}")
    finger = Finger(page)
    for view, opener in ((REVEALING, "Type a word"), (TURN, "Spell")):
        show(display, page, view)
        finger.tap(opener, "Q", "Space")
        for control in page.locator("#keyboard :is(button, input)").all()[::3]:
            expect(control).to_be_in_viewport(ratio=1)
        for control in (box(page), send(page), button(page, "Space"), button(page, "P")):
            expect(control).to_be_in_viewport(ratio=1)
        finger.tap("Cancel")
    for view in (TURN, YOUNGEST):
        show(display, page, view)
        for end in (0, 100_000):
            page.evaluate("end => scrollTo(0, end)", end)
            expect(page.locator("#question")).to_be_in_viewport(ratio=0.99)
            expect(button(page, "Smaller")).to_be_in_viewport(ratio=1)
    finger.double_tap("Smaller")
    expect(page.locator("html")).to_have_attribute(
        "data-size", "large" if size == "huge" else "fit"
    )


def test_a_goodbye_is_not_an_error_and_offers_no_button(display, page, finger):
    finger.tap("More")
    display.show(ENDED)
    with page.expect_event("requestfailed"):
        display.stop()
    expect(page.locator("#card-text")).to_have_text("Goodbye!")
    expect(page.locator("#trouble")).to_be_hidden()
    expect(page.get_by_role("button")).to_have_count(0)


@pytest.mark.parametrize("asked_by", ["button", "host"])
def test_a_word_is_kept_while_the_host_is_away(display, page, finger, sent, asked_by):
    name = LONG_NAMES[1]
    if asked_by == "host":
        display.event(Listen("secret", name, hidden=True))
    finger.tap(*(["Secret word", name] if asked_by == "button" else ["Enter the word"]), *"ATE")
    display.stop()
    finger.tap(send(page))
    expect(page.locator("#keyboard .trouble")).to_be_in_viewport(ratio=1)
    expect(box(page)).to_have_value("ate")

    again = Display(display.port, sent.put, print, content=content())
    with page.expect_response("**/events"):
        again.start()
    try:
        again.show(THINKING)
        expect(page.locator("#keyboard .trouble")).to_be_hidden()
        expect(box(page)).to_have_attribute("type", "password")
        finger.tap(send(page))
        assert received(sent) == [f"secret {name} ate"]
    finally:
        again.stop()
