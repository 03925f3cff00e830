"""The game that lives only in the tests is shown with its own script."""

import re

from tests.e2e.process import HostProcess
from tests.third_game.test_third_game import PLAY, WITH_THE_GAME


def test_it_is_shown_with_its_own_script(page):
    with HostProcess(*PLAY, "--text", "--display", 0, program=WITH_THE_GAME) as host:
        host.prompt()
        page.goto(re.search(r"http://\S+", host.errors)[0])
        page.get_by_text("The opposite of hot", exact=True).wait_for()
        host.type("cold")
        page.get_by_text("The opposite of up", exact=True).wait_for()
        assert page.get_by_text("Ben").first.is_visible()
