"""Ten minutes of babble and chatter at every kind of prompt: what does the host say or do?

python -m benchmarks.babble [--minutes 10] [--verbose] [PROMPT ...]

It is the real loop, recogniser and dialogue, but time is counted in samples and the host's speech
takes none, so all ten minutes are listened to. Nobody puts the host right.
"""

import argparse
import sys
from collections import Counter

import numpy as np

from benchmarks.bench import RECORDINGS, private_home, vosk_model
from tests.e2e.kills import new_host
from tests.e2e.people import People
from voicehost.app.audience import Follower
from voicehost.app.audio.sound import Sound
from voicehost.app.inbox import Inbox
from voicehost.app.loop import Loop
from voicehost.audio.files import read_audio
from voicehost.audio.samples import HEARING_RATE, to_samples
from voicehost.events import GameOver, InputHeard, Say, TilesChanged, Verdict
from voicehost.hearing import open_listener
from voicehost.language.heard import Heard, Reading
from voicehost.language.parser import parse

BLOCK = HEARING_RATE // 25
DUCK = {"game": "duck", "players": ("Ann", "Ben", "Cy", "Di"), "first": "Ann", "seed": 0}
QWORDIE = {"game": "qwordie", "players": ("Ann", "Ben"), "first": "Ann", "seed": 0, "win_at": 3}
PHYSICAL = {**QWORDIE, "tiles": "physical"}
ROUND = ("ready", "lift", "shift", "drift", "sift")
# How each prompt is reached. A line with "|" is spoken, and the host can't tell which half it was.
PROMPTS = {
    "kiosk-asleep": (None, ()),
    "which-game": ({}, ()),
    "who-is-playing": ({"game": "duck"}, ()),
    "duck-ready": (DUCK, ROUND),
    "duck-answer": (DUCK, ROUND[:2]),
    "duck-which-word": (DUCK, (*ROUND[:-1], "sift|shift")),
    "duck-last-answer": (DUCK, (*("ready", *["no answer"] * 4) * 3, "ready", *["no answer"] * 3)),
    "paused": (DUCK, ("pause",)),
    "quit-confirmation": (DUCK, ("quit",)),
    "another-game": (DUCK, ("ready", *["no answer"] * 4) * 4),
    "qwordie-take": (QWORDIE, ()),
    "qwordie-pass": (QWORDIE, ("tin",)),
    "qwordie-spelling": (QWORDIE, ("spell",)),
    "qwordie-declaration": (PHYSICAL, ()),
    "qwordie-read-back": (PHYSICAL, ("Ann spells cat",)),
}


class NoisyRoom(Sound):
    hears = True
    poll_interval = 0.0

    def __init__(self, listener, noise):
        self._listener, self._noise, self._at = listener, noise, 0
        self._expectation = None

    def clock(self):
        return self._at / HEARING_RATE

    def over(self):
        return self._at >= len(self._noise)

    @property
    def may_nudge(self):
        return not self._listener.in_speech

    def say(self, events, expectation):
        speaks = any(isinstance(event, Say) for event in events)
        if expectation and (speaks or expectation != self._expectation):
            self._expectation = expectation
            self._listener.expect(expectation)

    def poll(self):
        self._at += BLOCK
        return self._listener.feed(self._noise[self._at - BLOCK : self._at])


class Witness(Follower):
    """Counts what the host hears, says and changes."""

    def __init__(self, host, clock, verbose):
        self.tally = Counter()
        self._host, self._clock, self._verbose = host, clock, verbose
        self._position = self._game_now()

    def event(self, event):
        if isinstance(event, InputHeard):
            self.tally["ignored" if event.ignored else "taken up"] += 1
            if not event.ignored:
                self._show(f"heard: {event.text}")
        elif isinstance(event, Say):
            self.tally["lines said"] += 1
            self._show(f"host:  {event.text}")
        self.tally["tile moves"] += isinstance(event, TilesChanged | Verdict)
        self.tally["games ended"] += isinstance(event, GameOver)

    def show(self, view):
        position, self._position = self._position, self._game_now()
        self.tally["changes"] += position != self._position

    def _game_now(self):
        host = self._host
        return host.view().seats, host.view().card, host.view().game, host.preferences, host.asleep

    def _show(self, text):
        if self._verbose:
            print(f"    {self._clock():5.0f} s  {text}")


def noise_of(people, minutes):
    """Every chatter recording, close by over the table's babble, and then party babble alone."""
    talk = np.concatenate([read_audio(path) for path in people.chatter]).astype(float)
    length = round(minutes * 60 * HEARING_RATE)
    talk = np.resize(talk, min(len(talk), length * 9 // 10))
    party = np.resize(people.babble("party"), length - len(talk))
    return np.concatenate([to_samples(talk), party])


def host_at(options, lines):
    host = new_host(**options or {})
    host.sleep(None) if options is None else host.play() if options else host.welcome(None)
    for line in lines:
        host.hear(_in_doubt(line.split("|"), host.expectation) if "|" in line else host.read(line))
    return host


def _in_doubt(texts, expectation):
    readings = tuple(Reading(parse(text, expectation, typed=False), text, 0.5) for text in texts)
    return Heard(texts[0], readings, "ask")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("prompts", nargs="*", metavar="PROMPT", help=", ".join(PROMPTS))
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--verbose", action="store_true", help="show all that the host responds to")
    args = parser.parse_args()
    columns = ("ignored", "taken up", "lines said", "changes", "tile moves", "games ended")
    print(f"{'prompt':20} {'expects':12}", *(f"{column:>11}" for column in columns))
    harm = 0
    with private_home():
        listener = open_listener(vosk_model())
        noise = noise_of(People(RECORDINGS), args.minutes)
        for name in args.prompts or PROMPTS:
            host = host_at(*PROMPTS[name])
            expects = host.expectation.kind
            listener.enter_room(noise[:HEARING_RATE])
            room = NoisyRoom(listener, noise)
            witness = Witness(host, room.clock, args.verbose)
            Loop(Inbox(), room, [witness], clock=room.clock).run(host, host.again(), room.over)
            tally = witness.tally
            tally["games ended"] += host.done
            harm += tally["tile moves"] + tally["games ended"]
            print(f"{name:20} {expects:12}", *(f"{tally[each]:11}" for each in columns), flush=True)
    sys.exit(harm and "Noise ended a game or moved a tile.")


if __name__ == "__main__":
    main()
