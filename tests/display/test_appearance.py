"""Every screen, at its most crowded: accessible, and whole at every size."""

import pytest
from playwright.sync_api import expect

from tests.display.looking import axe_violations, show, spills
from tests.display.screens import INVITATION, LONG_NAMES, SCREENS, THINKING, TURN, WON
from voicehost.events import InputHeard, Say

STATUSES = [("listening",), ("speaking",), ("waiting", "No microphone: type or touch"), ("gated",)]


def every_screen(display, page):
    """Puts up each screen and dialog in turn, and yields its name."""
    display.event(InputHeard("luck"))
    display.event(Say((f"{LONG_NAMES[0]}, luck. {LONG_NAMES[1]}?",)))
    display.event(InputHeard("pass the crisps", ignored=True))
    page.goto(display.url)
    for number, (name, view) in enumerate(SCREENS.items()):
        display.status(*STATUSES[number % len(STATUSES)])
        if name == "names":
            display.invite(INVITATION)
        show(display, page, view)
        yield name
    seen = set()
    for view, presses in [
        (TURN, ["Spell"]),
        (THINKING, ["Secret word", LONG_NAMES[7]]),
        (THINKING, ["More", "History"]),
        (THINKING, ["More", "Players and scores", "Somebody is leaving"]),
        (THINKING, ["Phones"]),
    ]:
        show(display, page, view)
        for label in presses:
            page.get_by_role("button", name=label, exact=True).press("Enter")
            if label not in seen:
                seen.add(label)
                yield f"the dialog of {label}"
        page.keyboard.press("Escape")
    display.status("fault", "The microphone has gone, so I'll wait until it is plugged in again.")
    show(display, page, TURN)
    yield "fault"


def findings(display, page, look):
    return {name: found for name in every_screen(display, page) if (found := look(page))}


def test_axe_finds_nothing_on_any_screen_in_any_theme(display, page):
    assert findings(display, page, axe_violations) == {}


@pytest.mark.parametrize(("width", "height"), [(800, 480), (1920, 1080)])
def test_everything_is_in_sight_without_scrolling(display, page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    assert findings(display, page, spills) == {}


def test_at_400_percent_zoom_it_reflows_to_one_column(display, page):
    page.set_viewport_size({"width": 1280 // 4, "height": 1024 // 4})
    assert findings(display, page, lambda page: spills(page, sideways_only=True)) == {}


def test_a_long_reply_borrows_room_from_the_card(display, page):
    page.goto(display.url)
    show(display, page, THINKING)
    display.event(InputHeard("rules"))
    display.event(Say(("Think of a rhyme that just one other player will choose. " * 7,)))
    expect(page.locator("#captions").get_by_text("Think of a rhyme")).to_be_in_viewport(ratio=1)
    assert spills(page) == []


def test_a_reply_too_long_for_its_box_is_shown_from_the_start_a_page_at_a_time(display, page):
    page.goto(display.url)
    show(display, page, TURN)
    page.evaluate("() => { performance.now = () => 0 }")
    for number in range(1, 9):
        display.event(Say((f"Line {number}.",)))
    captions = page.locator("#captions")
    expect(captions.get_by_text("Line 8.")).to_be_attached()
    expect(captions.get_by_text("Line 1.")).to_be_in_viewport(ratio=0.9)
    expect(captions.get_by_text("Line 8.")).not_to_be_in_viewport()
    page.evaluate("() => { performance.now = () => 10_000 }")
    expect(captions.get_by_text("Line 8.")).to_be_in_viewport(ratio=0.9)


def test_nothing_moves_if_the_system_or_the_settings_say_so(display, page):
    confetti = page.locator("#confetti span").first
    page.goto(display.url)
    show(display, page, WON)
    expect(confetti).to_have_css("animation-name", "none")
    page.emulate_media(reduced_motion="no-preference")
    expect(confetti).to_have_css("animation-name", "fall")
    page.get_by_role("button", name="More").click()
    page.get_by_label("Off").check()
    expect(confetti).to_have_css("animation-name", "none")


def test_the_theme_follows_the_system_then_the_choice_then_the_address(display, page):
    root = page.locator("html")
    page.emulate_media(color_scheme="dark")
    page.goto(display.url + "?theme=nonsense")
    expect(root).to_have_css("color", "rgb(255, 255, 255)")
    page.get_by_role("button", name="More").click()
    page.get_by_label("Yellow on black").check()
    page.reload()
    expect(root).to_have_css("color", "rgb(255, 255, 0)")
    page.goto(display.url + "?theme=light&size=huge")
    expect(root).to_have_css("color", "rgb(28, 22, 66)")
    expect(root).to_have_css("font-size", "32px")
