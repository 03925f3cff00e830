"""Whole games through the page, by keyboard alone, against the real process."""

import pytest
from playwright.sync_api import expect

from tests.display.looking import axe_violations, spills
from tests.display.table import Table

FOUR_PLAYERS = ["--players", "Ann,Ben,Cy,Di", "--first", "Ann"]


@pytest.fixture
def table(page):
    table = Table(page)
    yield table
    table.close()


def scores(page):
    return page.locator(".seat .score")


def reveal(table, **words):
    table.press("Ready")
    while (turn := table.view["turn"]) in words:
        table.type(words.pop(turn))


def test_a_game_of_duck(table, page, deck):
    table.open("play", "duck", *deck("word\ncat\ntoe\nbed\nsun\n"))
    for name in ("Ann", "Ben", "Cy", "Di"):
        table.reach("Add a name")
        table.type(name)
    table.press("That's everyone")
    table.press("Ann")
    table.press("American")
    table.press("No")  # the tutorial
    expect(page.locator("#card-text")).to_have_text("cat")

    reveal(table, Ann="hat", Ben="hat", Cy="mat", Di="rat")
    expect(scores(page)).to_have_text(["4 of 20.", "5 of 20.", "0 of 20.", "0 of 20."])
    expect(page.locator(".group.matched")).to_contain_text(["hat Ann and Ben"])
    assert axe_violations(page) == []
    reveal(table, Ann="go", Ben="go", Cy="so", Di="no")
    reveal(table, Ann="red", Ben="red", Cy="fed", Di="led")
    reveal(table, Ann="fun", Ben="run", Cy="bun", Di="fun")

    expect(page.locator("#card-text")).to_have_text("Ann wins!")
    expect(scores(page)).to_have_text(["17 of 20.", "12 of 20.", "0 of 20.", "4 of 20."])
    expect(page.locator(".seat").nth(2).locator(".earned")).to_have_text(list("QUACK"))
    assert spills(page) == []
    table.press("Finish")
    table.press("Yes")
    assert table.process.wait(60) == 0
    expect(page.locator("#card-text")).to_have_text("Goodbye!")
    expect(page.locator("#trouble")).to_be_hidden()


def test_a_game_of_qwordie_shows_no_answer_before_the_verdict(table, page, deck):
    cards = deck("question,answers\nName an animal,mole|zebu\nName a fruit,kumquat\n")
    seats = ["--players", "Ann,Ben", "--first", "Ann"]
    table.open("play", "qwordie", *cards, *seats, "--seed", "1", "--win-at", "4")
    assert table.view["seats"][0]["tiles"] == "ELMO?"
    table.press("Take A")
    table.press("Pass")
    table.press("Tin and pass")
    for control in ("Repeat", "Help", "Scores"):
        table.press(control)
    before_spelling = table.everything_received()
    assert "name an animal" in before_spelling
    assert "mole" not in before_spelling

    table.reach("Spell")
    table.type("mole")
    expect(page.locator("#spelling")).to_have_text("MOLE")
    assert "zebu" not in table.everything_received()
    table.press("Yes")

    expect(page.locator("#card-text")).to_have_text("Ann wins!")
    expect(page.locator("#captions")).to_contain_text("zebu")
    expect(page.locator(".winner .stacked")).to_have_count(4)
    assert "kumquat" not in table.everything_received()


def test_secret_words_stay_secret_through_a_crash_and_the_page_recovers(table, page, deck):
    table.open("play", "duck", *deck("word\ncat\ntoe\n"), *FOUR_PLAYERS)
    table.reach("Secret word")
    table.reach("Cy")
    table.type("gnat")
    table.type("secret Di")
    expect(page.get_by_label("Type to the host")).to_have_attribute("type", "password")
    table.type("sprat")
    table.type("what did you hear")

    table.kill()
    expect(page.locator("#trouble")).to_contain_text("The host has stopped")
    table.start("resume")
    expect(page.locator("#trouble")).to_be_hidden()
    expect(page.get_by_text("secret word in")).to_have_count(2)
    table.press("Ready")
    received = table.everything_received()
    assert "secret word in" in received
    assert "gnat" not in received
    assert "sprat" not in received

    table.type("hat")
    expect(page.locator(".answer")).to_have_text(["Said hat.", "Said gnat.", "Said sprat."])
