"""A round through the sound card, with players who never wait for the host to finish."""

import time

import numpy as np
import pytest

from tests.e2e.duck_players import DuckPlayers
from tests.e2e.people import Phrase
from tests.e2e.process import is_input, named, write_settings
from tests.e2e.table import Table
from tests.e2e.tapes import AUDIBLE
from tests.soundcard import RATE, wait_until
from voicehost.audio.echo import speex

pytestmark = pytest.mark.soundcard

NAMES = ("Ann", "Ben", "Cy", "Di")
WORDS = ("gold", "cold", "cold", "told")  # each is the card without its first sound


def is_on_its_last_sentence(tape, start):
    """Whether sound has resumed after the pause that follows a read-back."""
    loud = np.flatnonzero(np.abs(tape.samples[start:]) > AUDIBLE)
    pauses = np.flatnonzero(np.diff(loud) > 0.22 * RATE)
    return any(pause > 0.35 * RATE for pause in pauses)


def talk_over(table, sound):
    """Returns what the host took in, if it was still talking when the player began."""
    mark, talking = len(table.events), not table.listening
    table.card.play(sound, wait=False)
    table.happens(lambda: any(map(is_input, table.events[mark:])), len(sound) / RATE + 2)
    return [event["text"] for event in table.events[mark:] if is_input(event) and talking]


def test_impatient_players_are_heard_over_the_card_and_over_their_prompts(card, people, duck, home):
    assert speex.library(), "libspeexdsp1 isn't installed"
    write_settings(home)  # at its ordinary pace, so that there is something to talk over
    ready = people.say(Phrase("we're ready"))
    players = DuckPlayers(NAMES, [WORDS])
    speaker = card.record("speaker")

    with Table(card, people, *duck("old"), "--verbose") as table:
        wait_until(lambda: "listening while talking" in table.errors, "the room to be learnt", 60)
        table.type("rules", hear_out=False)
        time.sleep(1.0)
        assert any(talk_over(table, ready) for _ in range(3)), "ready should cut the rules short"

        assert table.prompt()["player"] == "Ben"
        talk_over(table, people.say(Phrase("cold", 1)))
        early = []
        for seat in (2, 3, 0):
            sound, start = people.say(Phrase(WORDS[seat], seat)), len(speaker.samples)
            if not named(table.events, "say")[-1]["text"].endswith(f". {NAMES[seat]}?"):
                break  # the host has a question, which the patient players below will answer
            wait_until(lambda at=start: is_on_its_last_sentence(speaker, at) or table.listening)
            table.note(f"says over the prompt: {WORDS[seat]}")
            early += talk_over(table, sound)

        assert len(early) >= 2 and set(early) <= set(WORDS)
        followed = 0
        while not named(table.events, "round"):
            listen = table.prompt()
            for event in table.events[followed:]:
                players.follow(event)
                followed += 1
            table.say(players.reply(listen))
        assert named(table.events, "round")[-1]["scores"] == {"Ann": 0, "Ben": 3, "Cy": 3, "Di": 0}
        print(table.transcript, table.errors)
