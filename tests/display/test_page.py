"""How the page behaves, against made-up views."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.display.looking import button, received, show
from tests.display.screens import LONG_NAMES, REVEALING, THINKING, TURN
from voicehost.events import InputHeard, Listen, Say
from voicehost.view import Button, GroupView, SeatView, View


@pytest.fixture(autouse=True)
def opened(display, page):
    page.goto(display.url)
    show(display, page, THINKING)


def tap(page, *names):
    for name in names:
        button(page, name).click()


def test_standing_controls_are_always_commands(display, page, sent):
    tap(page, "Repeat", "Help", "Scores", "Undo", "Pause")
    display.show(replace(THINKING, paused=True))
    tap(page, "Carry on", "Stop talking")
    page.keyboard.press("Escape")
    commands = ["repeat", "help", "scores", "undo", "pause", "carry on"]
    assert received(sent, 8) == [*(f"host, {each}" for each in commands), "/hush", "/hush"]


def test_touch_alone_takes_a_tile_and_spells_a_word(display, page, sent):
    show(display, page, TURN)
    tap(page, "Take E, 3 on the table", "Take blank", "Spell", "P", "E", "T", "Delete", "R", "U")
    page.get_by_role("dialog").get_by_role("button", name="Send").click()
    assert received(sent, 3) == ["take E", "take blank", "spell peru"]
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_push_to_talk_brings_a_talk_button_that_keeps_the_focus(display, page, sent):
    expect(button(page, "Talk")).to_be_hidden()
    display.status("gated")
    tap(page, "Talk")
    assert received(sent) == ["/talk"]
    display.status("listening")
    expect(page.locator("#status")).to_have_text("Listening")
    expect(button(page, "Talk")).to_be_focused()


def test_a_double_click_answers_once(page, sent):
    button(page, "Ready").dblclick()
    tap(page, "Stop talking")
    assert received(sent, 2) == ["ready", "/hush"]


def test_focus_and_half_typed_text_survive_updates(display, page):
    expect(button(page, "Ready")).to_be_focused()
    button(page, "Spell the card").focus()
    show(display, page, replace(THINKING, prompt="Well?", buttons=THINKING.buttons[::-1]))
    expect(button(page, "Spell the card")).to_be_focused()
    show(display, page, REVEALING)
    expect(button(page, "Type a word")).to_be_focused()
    page.keyboard.type("lu")
    show(display, page, THINKING)
    page.keyboard.type("ck")
    expect(page.get_by_label("Type to the host")).to_have_value("luck")


def test_a_secret_word_is_masked_and_sent_under_its_owners_name(page, sent):
    tap(page, "Secret word", LONG_NAMES[3])
    box = page.get_by_role("dialog").locator("input")
    expect(box).to_have_attribute("type", "password")
    page.keyboard.type("late\n")
    assert received(sent) == [f"secret {LONG_NAMES[3]} late"]


def test_a_secret_that_comes_too_late_is_dropped_unseen(display, page):
    tap(page, "Secret word", LONG_NAMES[0], "L", "A")
    show(display, page, REVEALING)
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator("#keyboard-line")).to_have_value("")


def test_the_text_box_is_masked_while_it_may_hold_a_secret(display, page):
    box = page.get_by_label("Type to the host")
    display.event(Listen("secret", hidden=True))
    expect(box).to_have_attribute("type", "password")
    page.keyboard.type("lat")
    display.event(Listen("ready"))
    expect(box).to_have_attribute("type", "text")
    expect(box).to_have_value("")
    page.keyboard.type("secret Ann late")
    expect(box).to_have_attribute("type", "password")
    expect(box).to_have_value("secret Ann late")


def test_live_regions_speak_only_when_the_host_has_no_voice(display, page):
    announced = page.locator("[aria-live] p")
    display.event(Say(("Said aloud.",)))
    expect(page.locator("#captions")).to_contain_text("Said aloud.")
    expect(announced).to_have_count(0)
    expect(page.locator("[role=alert], [role=status], [role=log], output")).to_have_count(0)
    display.status("waiting", aloud=False)
    display.event(InputHeard("scores"))
    display.event(Say(("Only printed.",)))
    expect(announced).to_have_text(["Only printed."])
    tap(page, "More")
    display.event(Say(("Faster.",)))
    expect(page.get_by_role("dialog").locator("[aria-live]")).to_have_text("Faster.")


def test_a_screen_reader_gets_each_seat_in_words(display, page):
    seat = SeatView("Ann", score=7, penalty="QU", chuck=True, answer="ate", note="void")
    show(display, page, replace(REVEALING, seats=(seat,), turn="Ann"))
    spoken = page.locator("#seats").aria_snapshot().replace(" ,", ",").replace(" .", ".")
    assert "Ann, Chuck, their turn. Letters: Q, U. Said ate. void. 7 of 20." in spoken


def test_names_and_cards_are_only_ever_text(display, page):
    markup = "<u>Ann</u> &amp; <img>"
    view = View(
        game="duck",
        title=markup,
        prompt=markup,
        card=markup,
        hint=markup,
        goal=20,
        seats=(SeatView(markup, answer=markup, note=markup),),
        groups=(GroupView(markup, (markup,)),),
        groups_card=markup,
        buttons=(Button(markup, markup),),
        secret_for=(markup,),
    )
    display.event(Say((markup,)))
    display.status("fault", markup)
    show(display, page, view)
    for place in ("#card-text", ".name", "#groups", "#replies", "#captions", "#trouble"):
        expect(page.locator(place)).to_contain_text(markup)
    expect(page.locator("u, img")).to_have_count(0)
