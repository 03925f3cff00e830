"""Seeded random walks through both games: no prompt is a dead end, and every one can be resumed."""

from collections import deque
from copy import deepcopy
from itertools import chain
from random import Random

import pytest

from tests.dialogue.transcript import Table, duck, duck_cards
from voicehost.dialogue.host import Host
from voicehost.dialogue.scene import Resources
from voicehost.events import Listen, Say
from voicehost.games import all_games
from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.language.heard import Heard, Reading
from voicehost.language.parser import parse
from voicehost.language.templates import expand, slot_of
from voicehost.preferences import Preferences

DECKS = {
    "duck": duck_cards("duck skate pant"),
    "qwordie": [QwordieCard("Spell a small word.", ("a", "at", "to")), QwordieCard("Or?", ("e",))],
}
EVERYWHERE = (
    "repeat", "what can I say", "what did you hear", "whose turn", "my score", "scores",
    "what happened last round", "rules", "what's the card", "pause", "carry on",
)  # fmt: skip
FILLINGS = {
    "word": ("luck", "muck", "ate", "ant", "nunchuck", "ann"),
    "name": ("Ann", "Ben", "Cy", "Di", "Ed"),
    "names": ("Ann, Ben and Cy",),
    "letters": ("a t", "t o", "e", "l u c k"),
    "letter": tuple("aetol"),
    "new_letter": tuple("aetol"),
    "tile": (*"aetoirsn", "blank", "steal"),
    "number": ("one", "two", "three"),
    "text": ("Ann luck", "Ben"),
}
KINDS = {"game", "name", "player", "choice", "yes-no", "paused"}
KINDS |= {"ready", "answer", "card", "turn", "declaration"}


def utterance(expectation, chance):
    """Something that this prompt understands, more often than not a reply to it."""
    phrasings = expectation.wanted if chance.random() < 0.6 else expectation.commands
    own = [each for each in phrasings if each.intent not in ("quit", "restart")]
    tokens = chance.choice(expand(chance.choice(chance.choice(own).templates)))
    fillings = FILLINGS | dict.fromkeys(("player", "other_player"), expectation.players or ("Ann",))
    return " ".join(chance.choice(fillings[s]) if (s := slot_of(t)) else t for t in tokens)


def some_input(host, chance):
    text = utterance(host.expectation, chance)
    intent = parse(text, host.expectation, typed=False)
    if intent is None or chance.random() < 0.6:
        return host.read(text)
    probability = chance.choice([0.5, 0.99])
    return Heard(
        text, (Reading(intent, text, probability),), "accept" if probability > 0.9 else "ask"
    )


def walk(seed, steps):
    chance = Random(seed)
    table = Table([], win_at=3)
    table.resources = Resources(all_games(), DECKS.get, lambda game: (), seed)
    host = table.host = Host(table.options, table.resources, Preferences())
    host.welcome(None)
    for _ in range(steps):
        yield table
        events = host.silence() if chance.random() < 0.03 else host.hear(some_input(host, chance))
        if host.done:
            return
        assert isinstance(events[-1], Listen)
        assert sum(isinstance(event, Listen) for event in events) == 1


def rare_prompts():
    """Those that a walk seldom comes to."""
    table = duck()
    table.type("use our cards")
    yield table
    table.type("duck", "ready")
    table.speak("luck .4 | tuck .3 | truck .29")
    table.type("luck", "tuck", "truck")
    yield table
    table.type("neither")
    yield table
    options = {"players": ("Ann", "Ben"), "first": "Ann", "tiles": "physical"}
    yield Table(DECKS["qwordie"], game="qwordie", **options).play()


@pytest.fixture(scope="module")
def prompts():
    """A few copies of the host at each distinct kind of prompt."""
    found = {}
    for table in chain(rare_prompts(), *(walk(seed, 90) for seed in range(16))):
        host = table.host
        kind = (host.view().game, host.expectation.kind, host.expectation.wanted)
        if len(found.setdefault(kind, [])) < 2:
            found[kind].append(deepcopy(table))
    return [table for tables in found.values() for table in tables]


def test_the_walks_reach_every_kind_of_prompt(prompts):
    assert {table.host.expectation.kind for table in prompts} >= KINDS


@pytest.mark.parametrize("command", EVERYWHERE)
def test_every_prompt_answers(prompts, command):
    for table in prompts:
        for line in (command, f"host, {command}"):
            events = table.host.preview(table.host.read(line))
            said = " ".join(event.text for event in events if isinstance(event, Say))
            assert said, (table.host.view().prompt, line)
            assert "didn't understand" not in said, (table.host.view().prompt, line)


def test_every_prompt_leads_on_by_its_buttons_alone(prompts):
    def progress(view):
        return (view.game, view.card, view.seats, view.table, view.winners, view.turn)

    for table in prompts:
        start, hosts = progress(table.host.view()), deque([table.host])
        for _ in range(300):
            host = hosts.popleft()
            if host.done or progress(host.view()) != start:
                break
            for button in host.view().buttons:
                hosts.append(deepcopy(host))
                hosts[-1].hear(host.read(button.says + "tea" * button.says.endswith(" ")))
        else:
            pytest.fail(f"no way on from: {table.host.view().prompt}")


def test_quit_works_at_every_prompt(prompts):
    for table in map(deepcopy, prompts):
        table.type("quit", "yes")
        assert table.host.done


def test_a_game_resumes_as_it_was_saved(prompts):
    for table in map(deepcopy, prompts):
        if table.host.saved and not table.host.saved.finished:
            saved, seats = table.stored(), table.host.view().seats
            asked = saved.state.get("question") or {}
            mid_word = asked.get("stage") == "letters"  # resumes at its read-back
            table.resume()
            assert table.host.view().seats == seats
            assert table.stored().state == saved.state or mid_word
