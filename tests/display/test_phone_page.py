"""A phone's page, against made-up views: every screen, and how it behaves."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.display.client import Client, give
from tests.display.looking import EveryButton, Finger, axe_violations, button, received, spills
from tests.display.screens import LONG_NAMES, REVEALING, SCREENS, THINKING, TURN
from voicehost.events import InputHeard, PhoneFreed, Say
from voicehost.players import NEWCOMER
from voicehost.view import Button, SeatView, View

ME = LONG_NAMES[1]  # whose id is 1, and whose turn it is in TURN
HANDED_IN = replace(THINKING, seats=tuple(replace(s, ready=s.id < 3) for s in THINKING.seats))
WAITING = replace(TURN, turn=LONG_NAMES[0], prompt="Not yet.", buttons=())


def show(phones, page, view, word=""):
    give(phones, view, **{ME: word})
    expect(page.locator("#prompt")).to_have_text(view.prompt or "One moment")


def join(phones, page, query=""):
    give(phones, THINKING)
    page.goto(f"{phones.invitation.url}{query}#{phones.invitation.code}")
    Finger(page).tap(ME)
    expect(page.locator("#me")).to_contain_text(ME)


@pytest.fixture
def finger(phones, handset):
    join(phones, handset)
    return Finger(handset)


def every_screen(phones, page, query=""):
    """Puts up each screen and dialog in turn, and yields its name."""
    give(phones, THINKING)
    Client(phones.invitation.url, phones.invitation.code, LONG_NAMES[0])
    phones.event(InputHeard("luck"))
    phones.event(Say((f"{LONG_NAMES[0]}, luck. {ME}?",)))
    phones.status("listening")
    page.goto(phones.invitation.url + query)
    page.get_by_role("textbox").fill("1")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That isn't the code.")
    yield "code"
    page.get_by_role("textbox").fill(phones.invitation.code)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Who are you?")).to_be_focused()
    yield "name"
    button(page, ME).press("Enter")
    for name in ("welcome", "youngest", "thinking", "won", "spelling", "physical", "ended", "turn"):
        show(phones, page, SCREENS[name])
        yield name
    for label in ("Add blank", "Type", "More"):
        button(page, label).press("Enter")
        yield f"the dialog of {label}"
        page.keyboard.press("Escape")
    show(phones, page, HANDED_IN, "thunderstruck")
    yield "handed in"
    phones.stop()
    expect(page.locator("#trouble")).to_be_visible()
    yield "lost"


def findings(phones, page, look):
    return {name: found for name in every_screen(phones, page) if (found := look(page))}


def test_axe_finds_nothing_on_any_screen_in_any_theme(phones, handset):
    assert findings(phones, handset, axe_violations) == {}


def test_nothing_is_cut_off_at_320_pixels_with_text_at_200_percent(phones, handset):
    handset.set_viewport_size({"width": 320, "height": 568})
    for name in every_screen(phones, handset, "?size=huge"):
        expect(handset.locator("html")).to_have_css("font-size", "32px")
        assert spills(handset, sideways_only=True) == [], name
        assert handset.evaluate("innerWidth") == 320, name


def test_every_button_acts_once_when_double_tapped(phones, handset):
    give(phones, THINKING)
    handset.goto(phones.invitation.url)
    every = EveryButton(handset)
    handset.get_by_role("textbox").fill(phones.invitation.code)
    every.once("Next", ME)
    show(phones, handset, HANDED_IN, "luck")
    every.on()
    show(phones, handset, replace(TURN, table="A?", buttons=(Button("Take A", "take A"),)))
    every.on()
    every.opened_by("Type")
    show(phones, handset, View(prompt="Who is playing?"))
    every.once("Join the table", "Choose another name")
    handset.get_by_label("Your name").fill(ME)
    give(phones, THINKING)
    every.once("Join")
    expect(handset.locator("#word-heading")).to_be_visible()
    every.once("More", "Give up this seat")
    assert {"Hand it in", "Hide it", "Spell it", "Take A", "Undo", "Send"} <= set(every.clicks)
    assert every.not_once == {}


def test_a_word_is_handed_in_shown_to_its_owner_and_changed(phones, handset, finger, sent):
    expect(handset.locator("#word-heading")).to_be_focused()
    handset.get_by_label("A rhyme for straight").fill("Late.")
    finger.double_tap("Hand it in")
    assert received(sent) == [("secret: Late.", 1)]
    show(phones, handset, HANDED_IN, "late")
    expect(handset.locator("#kept-word")).to_have_text("late")
    expect(handset.locator("#screen [aria-live]")).to_have_text("Your word is in.")
    waiting = f"Still thinking: {LONG_NAMES[3]}, {LONG_NAMES[4]} and {LONG_NAMES[6]}"
    expect(handset.locator("#thinking")).to_have_text(waiting)
    finger.tap("Hide it")
    expect(handset.locator("#kept-word")).to_have_text("Hidden")
    handset.get_by_label("Change it to").fill("gate")
    handset.keyboard.press("Enter")
    assert received(sent) == [("secret: gate", 1)]
    show(phones, handset, REVEALING)
    expect(handset.locator("#word")).to_be_hidden()


def test_tiles_are_taken_stolen_and_spelled_by_tapping(phones, handset, finger, sent):
    seats = tuple(replace(seat, tiles="EPU?*") for seat in TURN.seats)
    show(phones, handset, replace(WAITING, seats=seats))
    finger.double_tap("Add P", "Add E", "Add blank", "R", "Add U")
    finger.tap("Spell it")
    expect(handset.locator("#hand-advice")).to_have_text("You can spell on your turn.")
    show(phones, handset, replace(TURN, seats=seats))
    finger.double_tap("Take E, 3 on the table", "Use a steal", "Spell it")
    assert received(sent, 3) == [("take E", 1), ("steal", 1), ("spell P E R U", 1)]
    assert sent.empty()


def test_the_target_and_notepad_stay_in_the_phone_until_the_next_card(
    phones, handset, finger, sent
):
    seats = (SeatView("Ann", tiles="GZ"), SeatView(ME, id=1, tiles="IO?"))
    view = replace(TURN, seats=seats, table="KQ")
    show(phones, handset, view)
    handset.get_by_label("Target word").fill("king")
    handset.get_by_label("Notepad").fill("queen, prince")
    handset.reload()
    expect(handset.locator("#needs")).to_have_text(
        "You need K (on the table), N (not in sight) and G (with Ann). "
        "Your blank can be one of them."
    )
    expect(handset.get_by_label("Notepad")).to_have_value("queen, prince")
    show(phones, handset, replace(view, card="Name a fruit", prompt="Next."))
    expect(handset.get_by_label("Notepad")).to_have_value("")
    assert sent.empty()


def test_it_buzzes_once_when_the_turn_comes(phones, handset, finger):
    handset.evaluate("window.buzzes = 0, navigator.vibrate = () => ++buzzes, null")
    for view in (WAITING, TURN, replace(TURN, prompt="Still you.")):
        show(phones, handset, view)
    assert handset.evaluate("buzzes") == 1
    expect(handset.locator("#screen [aria-live]")).to_have_text("Your turn.")


def test_a_phone_that_drops_off_keeps_its_word_and_its_seat(phones, handset, finger, sent):
    handset.locator("#word").fill("late")
    handset.context.set_offline(True)
    try:
        finger.tap("Hand it in")
        expect(handset.locator("#trouble")).to_contain_text("can't be reached")
        expect(handset.locator("#word")).to_have_value("late")
    finally:
        handset.context.set_offline(False)
    expect(handset.locator("#trouble")).to_be_hidden()
    finger.tap("Hand it in")
    assert received(sent) == [("secret: late", 1)]


def test_a_freed_phone_says_so_and_a_newcomer_s_name_is_only_text(phones, handset, finger, sent):
    assert "#" not in handset.url
    phones.event(PhoneFreed(ME))
    expect(handset.get_by_role("alert")).to_have_text("This phone no longer has a seat.")
    markup = "<u>Tom</u> &amp; <img>"
    handset.get_by_role("textbox").fill(phones.invitation.code)
    finger.tap("Next")
    handset.get_by_label("Your name").fill(markup)
    finger.tap("Join")
    assert received(sent) == [(f"add {markup}", NEWCOMER)]
    give(phones, replace(THINKING, seats=(SeatView(markup),)))
    for place in ("#me", "#seats"):
        expect(handset.locator(place)).to_contain_text(markup)
    expect(handset.locator("u, img")).to_have_count(0)
    assert phones.invitation.joined == (markup,)
