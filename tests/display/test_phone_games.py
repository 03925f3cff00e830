"""Both games, against the real process on a sound card: three phones, the display, and a player
who speaks. Each goes through a reload and a killed host."""

import re
import signal
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.display.looking import Finger, button
from tests.e2e.conftest import card, people  # noqa: F401 (fixtures)
from tests.e2e.process import named
from tests.e2e.table import Table

pytestmark = pytest.mark.soundcard


class Party:
    """Di has no phone."""

    def __init__(self, start, display, handsets):
        self._start = start
        self.display = display
        self.phones = dict(zip(("Ann", "Ben", "Cy"), handsets, strict=True))
        self._fingers = {page: Finger(page) for page in (display, *handsets)}

    def begin(self, *arguments):
        self.host = self._start(*arguments, "--display", 0, "--phones", 0)
        self.host.skip_opening()
        (opened,) = named(self.host.events, "phones")
        address = re.search(r"display is at (\S+)", self.host.errors)[1]
        self._ports = "--display", urlsplit(address).port, "--phones", urlsplit(opened["url"]).port
        self.display.goto(address)
        for phone in self.phones.values():
            phone.goto(f"{opened['url']}#{opened['code']}")

    def restart(self):
        self.host.stop(signal.SIGKILL)
        for page in self._fingers:
            expect(page.locator("#trouble")).to_be_visible()
        self.host = self._start("resume", *self._ports)
        self.host.skip_opening()
        for page in self._fingers:
            expect(page.locator("#trouble")).to_be_hidden()

    def tap(self, who, *names):
        self._fingers[self.phones.get(who, self.display)].double_tap(*names)

    def hand_in(self, who, word):
        self.phones[who].locator("#word").fill(word)
        self.tap(who, "Hand it in")
        expect(self.phones[who].locator("#kept-word")).to_have_text(word)

    def speak(self, text, worked):
        self.host.hush()
        self.host.insist(text, worked)

    def everybody_sees(self, place, text):
        for page in self._fingers:
            expect(page.locator(place)).to_have_text(text)


@pytest.fixture
def party(card, people, page, handsets):  # noqa: F811
    with ExitStack() as hosts:
        yield Party(
            lambda *arguments: hosts.enter_context(Table(card, people, *arguments, room="quiet")),
            page,
            handsets,
        )


def test_duck(party, deck):
    party.begin(
        "play", "duck", *deck("word\nguest\ntoe\n"), "--players", "Ann,Ben,Di,Ed", "--first", "Ann"
    )
    _, ben, cy = party.phones.values()
    party.tap("Ann", "Ann")
    party.tap("Ben", "Ben")
    cy.get_by_label("Your name").fill("Cy")
    party.tap("Cy", "Join")
    party.tap("display", "More", "Players and scores", "Ed", "Leave")
    party.everybody_sees(".seat .name", ["Ann", "Ben", "Di", "Cy"])

    party.hand_in("Ann", "pest")
    party.hand_in("Ben", "vest")
    party.hand_in("Ann", "nest")
    ben.reload()
    party.restart()
    expect(ben.locator("#kept-word")).to_have_text("vest")
    expect(ben.locator("#thinking")).to_have_text("Still thinking: Di and Cy")
    party.hand_in("Cy", "nest")
    for page in (party.display, ben):
        assert not re.search(r"\b[np]est\b", page.content())

    party.speak("we're ready", lambda listen: listen["player"] == "Di")
    party.speak("west", lambda listen: listen["expects"] != "answer")
    if (asked := party.host.prompt()["expects"]) != "ready":  # Ben's "vest" would have matched
        party.host.type("yes" if asked == "yes-no" else "1")
    party.everybody_sees(".seat .score", ["4 of 20.", "0 of 20.", "0 of 20.", "5 of 20."])

    party.host.type("play to 8", hear_out=False)
    party.tap("display", "Secret word", "Di", *"GO", "Send")
    for who, word in (("Ann", "low"), ("Cy", "low")):
        party.hand_in(who, word)
    ben.locator("#word").fill("so")
    party.tap("Ben", "Hand it in")
    party.everybody_sees("#card-text", "Cy wins!")


def test_qwordie(party, deck):
    cards = deck("question,answers\nName an animal.,mole|zebu\n")
    seats = ("--players", "Ann,Di,Ben,Cy", "--first", "Ann")
    party.begin("play", "qwordie", *cards, *seats, "--seed", 1, "--win-at", 4)
    ann, ben, cy = party.phones.values()
    for name in party.phones:
        party.tap(name, name)
    ann.get_by_label("Target word").fill("mole")
    expect(ann.locator("#needs")).to_have_text("You can spell it.")
    party.tap("Ann", "Tin and pass")

    party.host.wait_for(lambda: len(named(party.host.events, "tiles")) > 1, "Ann's tile")
    party.speak("tin and pass", lambda listen: listen["player"] == "Ben")
    expect(ben.locator("#your-turn")).to_be_visible()
    expect(button(cy, "Tin")).to_have_count(0)
    party.tap("Ben", ben.locator("#table button").first, "Pass")
    expect(cy.locator("#your-turn")).to_be_visible()

    ann.reload()
    party.restart()
    expect(ann.get_by_label("Target word")).to_have_value("mole")
    party.tap("display", "Tin and pass")  # for Cy, whose phone is in his pocket
    expect(ann.locator("#your-turn")).to_be_visible()
    for letter in "MOLE":
        party.tap("Ann", button(ann, f"Add {letter}").first)
    party.tap("Ann", "Spell it")
    party.everybody_sees("#spelling", "MOLE")
    assert not any("zebu" in page.content() for page in (party.display, ann, ben, cy))
    party.tap("Ann", "Yes")
    party.everybody_sees("#card-text", "Ann wins!")
