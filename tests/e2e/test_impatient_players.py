"""A round through the sound card, with players who never wait for the host to finish."""

import re

import numpy as np
import pytest

from tests.e2e.duck_players import DuckPlayers
from tests.e2e.people import Phrase
from tests.e2e.process import is_input, named
from tests.e2e.table import MOST_ATTEMPTS, Table
from tests.e2e.tapes import AUDIBLE
from tests.soundcard import RATE, SoundCard, wait_until
from voicehost.audio.files import read_audio

pytestmark = pytest.mark.soundcard

NAMES = ("Ann", "Ben", "Cy", "Di")
WORDS = ("gold", "cold", "cold", "told")  # each is the card without its first sound
READ_BACK = re.compile(r"\w+, \w+\. (\w+)\?")


@pytest.fixture
def card(vosk_model, monkeypatch):
    """The echo comes late, so that on a busy computer the card doesn't drop sound of its own."""
    monkeypatch.setenv("VOICEHOST_VOSK_MODEL", str(vosk_model))
    with SoundCard() as card:
        loop = "source=speaker.monitor", "sink=room", "latency_msec=120", "adjust_time=0"
        card.pactl("load-module", "module-loopback", *loop)
        yield card


def is_on_its_last_sentence(tape, start):
    """Whether sound has resumed after the pause that follows a read-back."""
    loud = np.flatnonzero(np.abs(tape.samples[start:]) > AUDIBLE)
    pauses = np.flatnonzero(np.diff(loud) > 0.22 * RATE)
    return any(pause > 0.35 * RATE for pause in pauses)


def room_is_learnt(table):
    return re.findall(r"\.echo\.\w+: (.*)", table.errors)[-1:] == ["listening while talking"]


def talk_over(table, sound, said):
    """Whether this was begun over the host, and was the first thing that it took in."""
    mark, talking = len(table.events), not table.listening

    def understood():
        return [each["text"] for each in table.events[mark:] if is_input(each) and each["text"]]

    table.note(f"says over the host: {said}")
    table.card.play(sound, wait=False)
    table.happens(understood, len(sound) / RATE + 2.0)
    return talking and understood()[:1] == [said]


def test_impatient_players_are_heard_over_the_rules_and_over_their_prompts(
    card, people, duck, home, speech
):
    """The babble differs from run to run, so one "stop" and one word may have to be said again."""
    stop, speaker = read_audio(speech / "stop" / "02.flac"), card.record("speaker")
    players, followed, heard = DuckPlayers(NAMES, [WORDS]), 0, {}

    with Table(card, people, *duck("old"), "--verbose") as table:
        table.wait_for(lambda: table.events, "the greeting")
        table.skip_opening()  # it listens only once the recogniser has loaded
        table.type("rules", hear_out=False)
        wait_until(lambda: room_is_learnt(table), "the room to be learnt")
        assert talk_over(table, stop, "stop") or talk_over(table, stop, "stop")
        table.type("ready")
        assert table.prompt()["player"] == "Ben"

        while not named(table.events, "round"):
            for event in table.events[followed:]:
                players.follow(event)
                followed += 1
            called = READ_BACK.fullmatch(named(table.events, "say")[-1]["text"])
            if not table.listening and called and called[1] not in heard:
                seat, start = NAMES.index(called[1]), len(speaker.samples)
                sound = people.say(Phrase(WORDS[seat], seat))
                wait_until(lambda at=start: is_on_its_last_sentence(speaker, at) or table.listening)
                heard[called[1]] = talk_over(table, sound, WORDS[seat])
                table.wait_for(lambda: table.events[-1]["event"] != "heard", "the reply")
            elif table.listening:
                phrase = players.reply(table.prompt())
                assert phrase.attempt < MOST_ATTEMPTS, f"the host never understood {phrase.text!r}"
                table.say(phrase)
            else:
                table.happens(lambda seen=followed: len(table.events) > seen, 10)

        assert named(table.events, "round")[-1]["scores"] == {"Ann": 0, "Ben": 3, "Cy": 3, "Di": 0}
        assert sum(heard.values()) >= 2, heard
