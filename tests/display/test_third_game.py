"""The game that lives only in the tests is shown with its own script."""

import re

from playwright.sync_api import expect

from tests.display.looking import button
from tests.e2e.process import HostProcess, named
from tests.third_game.test_third_game import PLAY, WITH_THE_GAME


def test_it_is_shown_on_the_display_and_played_from_a_phone(page, handset):
    with HostProcess(*PLAY, "--text", "--display", 0, "--phones", 0, program=WITH_THE_GAME) as host:
        host.prompt()
        (opened,) = named(host.events, "phones")
        page.goto(re.search(r"display is at (\S+)", host.errors)[1])
        handset.goto(f"{opened['url']}#{opened['code']}")
        button(handset, "Ann").press("Enter")
        expect(page.locator("#scoreboard-heading")).to_contain_text("The opposite of hot")
        button(handset, "Type").press("Enter")
        handset.keyboard.type("cold\n")
        for each in (page, handset):
            expect(each.locator("#scoreboard-heading")).to_contain_text("The opposite of up")
            expect(each.locator(".seat .name")).to_have_text(["Ann", "Ben"])
