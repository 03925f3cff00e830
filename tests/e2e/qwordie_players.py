"""Qwordie players of whom one means to spell a word, and collects its tiles first if need be."""

import re
from collections import Counter

from tests.e2e.duck_players import in_nato
from tests.e2e.people import Phrase
from voicehost.games.qwordie.rules.tiles import lacking


class QwordiePlayers:
    def __init__(self, speller, word):
        self.finished = False
        self._speller, self._word = speller, word
        self._tiles = None
        self._told = ""
        self._meant = ""
        self._attempts = Counter()

    def follow(self, event):
        match event:
            case {"event": "say", "text": text}:
                self._told = text
            case {"event": "tiles"}:
                self._tiles = event
                self._attempts.clear()
            case {"event": "game_over"}:
                self.finished = True

    def reply(self, listen):
        text = self._meant = self._reply(listen["expects"], listen["player"])
        self._attempts[text] += 1
        return Phrase(text, attempt=self._attempts[text] - 1)

    def _reply(self, expects, player):
        name, word = self._speller, self._word
        letters = " ".join(word.upper())
        match expects:
            case "paused":
                return "carry on"
            case "declaration":
                return f"{name} has an answer"
            case "player":
                return f"it's {name}"
            case "turn":
                return self._move(player, word.upper() if player == name else None)
            case "yes-no" if asked := re.match(r"Did you say,? (\w+)(?:.* for (\w+))?", self._told):
                agreed = all(each.lower() in self._meant.lower() for each in asked.groups("")[:2])
                return "yes" if agreed else "no"
            case "yes-no":
                read_back = re.search(r"\b[A-Z](, [A-Z])*\.|$", self._told)[0]
                return (
                    "yes" if (player, read_back) == (name, f"{', '.join(word.upper())}.") else "no"
                )
        if player != name:
            return "never mind"
        if self._told.startswith("So far"):
            return "that's all"
        return letters if self._attempts[letters] < 2 else in_nato(word)

    def _move(self, player, word):
        needed = lacking(word, self._tiles["hands"][player]) if word else ""
        if word and not needed:
            return "I'd like to spell a word"
        if "pass" in self._told:
            return "end my turn"
        if wanted := [tile for tile in needed if tile in self._tiles["table"]]:
            return f"I'll take {in_nato(wanted[0])} and pass"
        return "two from the tin and pass"
