"""A round through the sound card, with players who never wait for the host to finish."""

import re
import time

import numpy as np
import pytest

from tests.e2e.duck_players import DuckPlayers
from tests.e2e.people import Phrase
from tests.e2e.process import is_input, named, write_settings
from tests.e2e.table import MOST_ATTEMPTS, Table
from tests.e2e.tapes import AUDIBLE
from tests.soundcard import RATE, wait_until
from voicehost.audio.files import read_audio

pytestmark = pytest.mark.soundcard

NAMES = ("Ann", "Ben", "Cy", "Di")
WORDS = ("gold", "cold", "cold", "told")  # each is the card without its first sound
STUTTERING = 6  # lines of the canceller's log; steady sound gives two
READ_BACK = re.compile(r"\w+, \w+\. (\w+)\?")


def is_on_its_last_sentence(tape, start):
    """Whether sound has resumed after the pause that follows a read-back."""
    loud = np.flatnonzero(np.abs(tape.samples[start:]) > AUDIBLE)
    pauses = np.flatnonzero(np.diff(loud) > 0.22 * RATE)
    return any(pause > 0.35 * RATE for pause in pauses)


def echo_log(table):
    return re.findall(r"\.echo\.\w+: (.*)", table.errors)


def room_is_learnt(table):
    return echo_log(table)[-1:] == ["listening while talking"]


def talk_over(table, sound, said, outcomes):
    """Returns whether the host took anything in. If it was talking, and the sound didn't stutter,
    `outcomes` is told whether that was what was said."""
    mark, log = len(table.events), echo_log(table)
    fair = room_is_learnt(table) and not table.listening

    def understood():
        return [each["text"] for each in table.events[mark:] if is_input(each) and each["text"]]

    table.note(f"says over the host: {said}")
    table.card.play(sound, wait=False)
    table.happens(understood, len(sound) / RATE + 1.0)
    right = understood()[:1] == [said]
    if fair and (right or echo_log(table) == log):
        outcomes.append(right)
    return bool(understood())


def test_impatient_players_are_heard_over_the_rules_and_over_their_prompts(
    card, people, duck, home, speech
):
    """An overloaded machine's sound stutters, and the host then takes turns for a moment. Words
    said in such a moment needn't be heard, but the scores must be right whatever happens."""
    write_settings(home)  # at its ordinary pace, so that there is something to talk over
    stop, speaker = read_audio(speech / "stop" / "02.flac"), card.record("speaker")
    players, followed, outcomes, tried = DuckPlayers(NAMES, [WORDS]), 0, [], set()

    with Table(card, people, *duck("old"), "--verbose") as table:
        table.wait_for(lambda: table.events, "the greeting")
        table.skip_opening()  # it listens only once the recogniser has loaded
        table.type("rules", hear_out=False)
        for _ in range(3):
            deadline = time.monotonic() + 10
            wait_until(lambda by=deadline: room_is_learnt(table) or time.monotonic() > by)
            if talk_over(table, stop, "stop", outcomes):
                break
        table.type("ready")
        assert table.prompt()["player"] == "Ben"

        while not named(table.events, "round"):
            for event in table.events[followed:]:
                players.follow(event)
                followed += 1
            called = READ_BACK.fullmatch(named(table.events, "say")[-1]["text"])
            if not table.listening and called and called[1] not in tried:
                tried.add(called[1])
                seat, start = NAMES.index(called[1]), len(speaker.samples)
                sound = people.say(Phrase(WORDS[seat], seat))
                wait_until(lambda at=start: is_on_its_last_sentence(speaker, at) or table.listening)
                talk_over(table, sound, WORDS[seat], outcomes)
                table.wait_for(lambda: table.events[-1]["event"] != "heard", "the reply")
            elif table.listening:
                phrase = players.reply(table.prompt())
                assert phrase.attempt < MOST_ATTEMPTS, f"the host never understood {phrase.text!r}"
                table.say(phrase)
            else:
                table.happens(lambda seen=followed: len(table.events) > seen, 10)

        assert named(table.events, "round")[-1]["scores"] == {"Ann": 0, "Ben": 3, "Cy": 3, "Di": 0}
        if len(outcomes) < 2 and len(echo_log(table)) > STUTTERING:
            pytest.xfail("the sound stuttered too often for the host to be talked over")
        assert len(outcomes) >= 2 and outcomes.count(False) <= 1
