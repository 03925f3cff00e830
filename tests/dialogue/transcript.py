"""Drives a Host so that a test reads as the table sounds.

    host: Ben?
    Ben:  tow
    host: Ben, tow. Cy?

A `host:` line is the host's next line, whole; `...` in it stands for any words, and alone it
passes over lines. Any other line is typed, or with `~` spoken in doubt: `Ben: ~ luck .6 | muck .3`.
"""

import json
import re
from dataclasses import replace

from voicehost.dialogue.host import Host
from voicehost.dialogue.options import Options
from voicehost.dialogue.scene import Resources
from voicehost.events import Say
from voicehost.games import all_games
from voicehost.games.duck.rules.card import DuckCard
from voicehost.language.heard import Heard, Reading
from voicehost.language.parser import parse
from voicehost.phonetics import pronunciation_for
from voicehost.preferences import Preferences

FOUR = ("Ann", "Ben", "Cy", "Di")


def duck_cards(words):
    return [DuckCard(word, pronunciation_for(word, (), "us")) for word in words.split()]


class Table:
    def __init__(self, cards, *, preferences=None, played=(), voices=(), **options):
        self.options = Options(shuffle=False, seed=1).choosing(**options)
        self.resources = Resources(all_games(), lambda game: cards, lambda game: played, 7, voices)
        self.host = Host(self.options, self.resources, preferences or Preferences())
        self.events = []
        self.unread = []

    def take(self, events):
        self.events += events
        self.unread = [event.text for event in events if isinstance(event, Say)]
        return events

    def play(self):
        self.take(self.host.play())
        return self

    def welcome(self, unfinished=None):
        self.take(self.host.welcome(unfinished))
        return self

    def type(self, *lines, sender=None):
        for line in lines:
            self.take(self.host.hear(self.host.read(line, sender)))
        return " ".join(self.unread)

    def heard(self, guesses):
        """Speech as hearing would give it, from "luck .6 | muck .3"."""
        readings = []
        for guess in guesses.split("|"):
            text, probability = guess.strip().rsplit(" ", 1)
            if intent := parse(text, self.host.expectation, typed=False):
                readings.append(Reading(intent, text, float(probability)))
        sure = readings and readings[0].probability >= 0.9
        return Heard(
            readings[0].text if readings else "", tuple(readings), "accept" if sure else "ask"
        )

    def speak(self, guesses):
        self.take(self.host.hear(self.heard(guesses)))
        return " ".join(self.unread)

    def silence(self):
        self.take(self.host.silence())
        return " ".join(self.unread)

    def stored(self):
        """The saved game, having been through JSON."""
        saved = self.host.saved
        deck, state = json.loads(json.dumps([saved.deck, saved.state]))
        return replace(saved, serial=0, deck=deck, state=state)

    def resume(self):
        saved = self.stored()
        self.host = Host(Options(), self.resources, self.host.preferences)
        self.take(self.host.resume(saved))
        return " ".join(self.unread)

    def last(self, name):
        return [event.record() for event in self.events if event.name == name][-1]

    def count(self, name):
        return sum(event.name == name for event in self.events)

    def follow(self, script):
        skipping = False
        for row in filter(str.strip, script.splitlines()):
            speaker, text = (part.strip() for part in row.split(":", 1))
            if speaker != "host":
                self.speak(text[1:]) if text.startswith("~") else self.type(text)
                skipping = False
            elif text == "...":
                skipping = True
            else:
                self._expect(text, skipping)
                skipping = False
        return self

    def _expect(self, text, skipping):
        pattern = ".*".join(map(re.escape, text.split("...")))
        candidates = self.unread if skipping else self.unread[:1]
        found = [at for at, said in enumerate(candidates) if re.fullmatch(pattern, said)]
        assert found, f"expected {text!r}, but the host said {self.unread}"
        self.unread = self.unread[found[0] + 1 :]


class Twins:
    """One game twice: unbroken, and resumed from its save before every line."""

    def __init__(self, cards, **options):
        self.unbroken, self.resumed = (Table(cards, **options).play() for _ in (1, 2))
        self.last = self.unbroken.last

    def type(self, line):
        prompt = self.last("listen")
        self.resumed.resume()
        assert self.resumed.last("listen") == prompt
        ours, theirs = (self._reply(table, line) for table in (self.unbroken, self.resumed))
        assert ours == theirs or line == "host repeat"
        assert ours[-1]["event"] == "listen"
        return ours

    @staticmethod
    def _reply(table, line):
        start = len(table.events)
        table.type(line)
        return [event.record() for event in table.events[start:]]

    @property
    def awaited(self):
        return self.last("listen")["expects"], self.last("listen")["player"]


def duck(words="duck cat bed", players=FOUR, **options):
    """A Duck game at its first card. Ann is Chuck, so Ben reveals first."""
    options = {"game": "duck", "players": players, "first": players[0], **options}
    return Table(duck_cards(words), **options).play()
