"""Random lines from voices, the keyboard and phones, at a table that keeps changing."""

from dataclasses import replace
from random import Random

import pytest

from tests.dialogue.transcript import duck
from voicehost.preferences import Preferences

WORDS = ("luck", "muck", "hat", "ate", "eight", "nunchuck", "no answer", "snap")
LINES = (
    *["ready"] * 6, *["{word}"] * 14, "yes", "yes", "no", "no", "two", "neither", "wait", "undo",
    "undo", "wrong", "allow it", "host, cancel", "same as {name}", "{name}", "{name} said {word}",
    "you misheard {name}", "secret {name} {word}", "secret {word}", "secret {name}", "add Tom",
    "add a computer", "{name} is leaving", "{name} is sitting out", "{name} is back",
    "swap {name} and Ann", "the computer plays for {name}", "give {name} 9 points",
    "take 9 points off {name}", "take a letter off {name}", "play to 8", "host, skip card",
    "use our cards", "host, use your cards", "the word is bow", "private words",
    "host, private words off", "why did {name} get a letter", "last round", "whose turn",
)  # fmt: skip


def some_input(table, chance):
    seats = table.host.view().seats
    text = chance.choice(LINES).format(word=chance.choice(WORDS), name=chance.choice(seats).name)
    roll = chance.random()
    if roll < 0.3 and "secret" not in text:
        rival = text.replace("luck", "muck")
        heard = table.heard(chance.choice([f"{text} .99", f"{text} .5 | {rival} .45"]))
        return replace(heard, over=chance.choice(["", "", "speech"]))
    return table.host.read(text, chance.choice(seats).id if roll < 0.45 else None)


@pytest.mark.parametrize("seed", (1, 16, 50))
def test_the_host_always_waits_for_somebody_who_can_answer_and_can_always_resume(seed):
    chance = Random(seed)
    table = duck("duck skate cat", bots=seed % 3, preferences=Preferences(brief=seed % 2 == 1))
    for _ in range(120):
        table.take(table.host.hear(some_input(table, chance)))
        if chance.random() < 0.03:
            table.silence()
        if table.host.done or table.host.saved is None:
            return
        listen, view = table.events[-1], table.host.view()
        people = [s.name for s in view.seats if s.presence == "playing" and not s.computer]
        assert listen.player in (*people, None)
        assert set(view.secret_for) <= set(people)
        if chance.random() < 0.3:
            saved = table.stored()
            table.resume()
            assert table.stored() == saved
