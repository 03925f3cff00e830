"""Servers with no host behind them, and one Chromium for every test of the pages."""

import re
import shutil
from contextlib import ExitStack, contextmanager
from queue import Queue

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import absent
from voicehost.app.pages import content
from voicehost.display import Display
from voicehost.display.phones import Phones

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE_MILLISECONDS = 60_000
# A browser logs these itself, though the page has dealt with them.
REFUSED = re.compile(r"net::ERR_|status of (401|403|409|429)")


@pytest.fixture
def sent():
    """What pages have sent: a line, or the route of a key."""
    return Queue()


@pytest.fixture
def display(sent):
    display = Display(0, sent.put, lambda: sent.put("/hush"), lambda: sent.put("/talk"), content())
    display.start()
    yield display
    display.stop()


@pytest.fixture
def phones(sent, home):
    """It puts each line in `sent`, with its sender."""
    phones = Phones(0, home, lambda *line: sent.put(line), content=content())
    phones.start()
    yield phones
    phones.stop()


@pytest.fixture
def deck(tmp_path):
    def flags(text):
        (tmp_path / "deck.csv").write_text(text)
        return ["--deck", str(tmp_path / "deck.csv"), "--no-shuffle"]

    return flags


@pytest.fixture(scope="session")
def browser():
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    if not found:
        absent("Chromium is not on the PATH")
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=QUIET_CHROMIUM)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def tab(browser):
    """Shared, because a new one costs more than most tests do."""
    return browser.new_page(has_touch=True)


@pytest.fixture(scope="session")
def handset_tabs(browser):
    """Each has its own storage, as a phone does."""
    return [browser.new_page(has_touch=True, is_mobile=True) for _ in range(3)]


@contextmanager
def in_use(tab, width, height):
    """A script error or a breach of the content policy fails the test."""
    tab.set_default_timeout(PATIENCE_MILLISECONDS)
    tab.set_viewport_size({"width": width, "height": height})
    tab.emulate_media(reduced_motion="reduce", color_scheme="light")
    problems = []

    def note(problem):
        problems.append(str(problem))

    with ExitStack() as listeners:
        for event in ("pageerror", "console"):
            tab.on(event, note)
            listeners.callback(tab.remove_listener, event, note)
        yield tab
    tab.evaluate("location.protocol === 'http:' && localStorage.clear()")
    tab.goto("about:blank")
    assert [problem for problem in problems if not REFUSED.search(problem)] == []


@pytest.fixture
def page(tab):
    """A kiosk's touch screen."""
    with in_use(tab, 800, 480):
        yield tab


@pytest.fixture
def handset(handset_tabs):
    with in_use(handset_tabs[0], 360, 740):
        yield handset_tabs[0]


@pytest.fixture
def handsets(handset, handset_tabs):
    with in_use(handset_tabs[1], 320, 568), in_use(handset_tabs[2], 412, 915):
        yield handset_tabs
