"""A round through the sound card, with players who never wait for the host to finish."""

import re
from collections import Counter

import numpy as np
import pytest

from tests.e2e.duck_players import DuckPlayers
from tests.e2e.people import Phrase
from tests.e2e.process import is_input, named, write_settings
from tests.e2e.table import Table
from tests.e2e.tapes import AUDIBLE
from tests.soundcard import RATE, wait_until

pytestmark = pytest.mark.soundcard

NAMES = ("Ann", "Ben", "Cy", "Di")
WORDS = ("gold", "cold", "cold", "told")  # each is the card without its first sound
READ_BACK = re.compile(r"\w+, \w+\. (\w+)\?")


def is_on_its_last_sentence(tape, start):
    """Whether sound has resumed after the pause that follows a read-back."""
    loud = np.flatnonzero(np.abs(tape.samples[start:]) > AUDIBLE)
    pauses = np.flatnonzero(np.diff(loud) > 0.22 * RATE)
    return any(pause > 0.35 * RATE for pause in pauses)


def talk_over(table, sound):
    """Returns what the host took in, if it was still talking when the player began."""
    mark, talking = len(table.events), not table.listening

    def understood():
        return [each["text"] for each in table.events[mark:] if is_input(each) and each["text"]]

    table.card.play(sound, wait=False)
    table.happens(understood, len(sound) / RATE + 1.5)
    return understood() if talking else []


def talk_over_the_rules(table, sound):
    def room_is_learnt():
        return "listening while talking" in "".join(re.findall(r".*\.echo\..*", table.errors)[-1:])

    if table.listening or "rules" not in [event["text"] for event in named(table.events, "heard")]:
        table.type("rules", hear_out=False)
    wait_until(lambda: room_is_learnt() or table.listening, "the room to be learnt", 120)
    return not table.listening and talk_over(table, sound)


def test_impatient_players_are_heard_over_the_rules_and_over_their_prompts(
    card, people, duck, home
):
    """A busy machine's sound stutters, and the host then takes turns for a moment. So each player
    has a few tries, but the scores must be right whatever happens."""
    write_settings(home)  # at its ordinary pace, so that there is something to talk over
    ready, speaker = people.say(Phrase("we're ready")), card.record("speaker")
    players, followed, early, tries = DuckPlayers(NAMES, [WORDS]), 0, [], Counter()

    with Table(card, people, *duck("old"), "--verbose") as table:
        table.wait_for(lambda: table.events, "the greeting")
        assert any(talk_over_the_rules(table, ready) for _ in range(6))
        assert table.prompt()["player"] == "Ben"

        while not named(table.events, "round"):
            for event in table.events[followed:]:
                players.follow(event)
                followed += 1
            called = READ_BACK.fullmatch(named(table.events, "say")[-1]["text"])
            if not table.listening and called and tries[called[1]] < 3:
                tries[called[1]] += 1
                seat, start = NAMES.index(called[1]), len(speaker.samples)
                sound = people.say(Phrase(WORDS[seat], seat))
                wait_until(lambda at=start: is_on_its_last_sentence(speaker, at) or table.listening)
                table.note(f"says over the prompt: {WORDS[seat]}")
                mark = len(table.events)
                early += talk_over(table, sound)
                if not any(each["text"] for each in table.events[mark:] if is_input(each)):
                    table.prompt()
                    table.type("repeat", hear_out=False)
                table.wait_for(lambda: table.events[-1]["event"] != "heard", "the reply")
            elif table.listening:
                table.say(players.reply(table.prompt()))
            else:
                table.happens(lambda seen=followed: len(table.events) > seen, 10)

        assert named(table.events, "round")[-1]["scores"] == {"Ann": 0, "Ben": 3, "Cy": 3, "Di": 0}
        assert len(early) >= 2 and set(early) <= set(WORDS)
