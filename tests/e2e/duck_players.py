"""Duck players who know their words, listen to each read-back, and put the host right."""

import re
from collections import Counter

from tests.e2e.people import Phrase
from voicehost.language.letters import NATO
from voicehost.phonetics import pronunciations, sound_key

NUMBERS = ("one", "two", "three")


def sound_alike(one, other):
    def sounds(word):
        return {sound_key(phones, "us") for phones in pronunciations(word)}

    return bool(sounds(one) & sounds(other))


def in_nato(word):
    return ", ".join(NATO[letter] for letter in word.upper())


class DuckPlayers:
    """`rounds` holds each round's words in seat order. A slip, keyed by round and name, is a word
    that comes out first by mistake, so that there is always something to correct."""

    def __init__(self, names, rounds, slips=()):
        self.corrections = 0
        self._names = list(names)
        self._rounds = [dict(zip(names, words, strict=True)) for words in rounds]
        self._slips = dict(slips)
        self._round = -1  # the one being revealed, or just scored
        self._scored = True
        self._over = False
        self._read_back = {}  # name -> word, the latest last
        self._called = None  # the seat last asked for its word
        self._asked = ""
        self._said = ""
        self._attempts = Counter()

    @property
    def finished(self):
        return self._over and not self._misheard

    def follow(self, event):
        if event["event"] == "listen" and event["expects"] == "answer":
            self._called = event["player"]
        match event:
            case {"event": "say", "text": text}:
                self._asked = text
                self._note_read_back(text)
            case {"event": "round"}:
                self._scored, self._over = True, False
            case {"event": "game_over"}:
                self._over = True
            case {"event": "listen", "expects": "answer"} if self._scored and not self._misheard:
                self._round, self._scored, self._read_back = self._round + 1, False, {}

    def reply(self, listen):
        name = listen["player"]
        text = self._reply(listen["expects"], name)
        self._said = text
        attempt = self._attempts[self._round, name, text]
        self._attempts[self._round, name, text] += 1
        return Phrase(text, self._names.index(name) if name else 0, attempt)

    @property
    def _words(self):
        return self._rounds[self._round]

    @property
    def _misheard(self):
        given = self._read_back.items()
        return [name for name, word in given if not sound_alike(word, self._words[name])]

    def _note_read_back(self, text):
        bare = re.match(r"(No answer|[\w']+)\.(?: |$)", text)  # the seat just called isn't named
        if bare and self._called and bare[1] not in ("Sorry", "Thanks", "Undone"):
            text = f"{self._called}, {bare[1].lower()}."
        found = re.match(r"(\w+), (no answer|[\w']+)[.:]", text)
        if found and found[1] in self._names:
            self._read_back.pop(found[1], None)
            self._read_back[found[1]] = found[2]

    def _reply(self, expects, name):
        if expects == "paused":
            return "carry on"
        if expects == "choice":
            offered = re.findall(r"(?:One|Two|Three): ([\w']+)", self._asked)
            right = [at for at, word in enumerate(offered) if sound_alike(word, self._words[name])]
            return f"number {NUMBERS[right[0]]}" if right else "neither of them"
        if expects == "yes-no" and (name or "Did you say" in self._asked):
            return "yes" if self._is_true(name) else "no"
        if others := [each for each in self._misheard if each != name]:
            return self._correction(others[-1], may_say_no=not self._over)
        if expects == "answer":
            return self._answer(name)
        return "we're ready"

    def _is_true(self, name):
        if offered := re.search(r"(?:was yours|, is) ([\w']+)", self._asked):
            return sound_alike(offered[1], self._words[name])
        return self._said.lower() in self._asked.lower()

    def _answer(self, name):
        if slip := self._slips.pop((self._round, name), None):
            return slip
        word = self._words[name]
        if "spell" in self._asked or self._attempts[self._round, name, word] >= 3:
            return f"spelled {in_nato(word)}"
        return word

    def _correction(self, name, *, may_say_no):
        self.corrections += 1
        self._attempts[self._round, name] += 1
        tries, word = self._attempts[self._round, name], self._words[name]
        if may_say_no and tries <= 2 and name == list(self._read_back)[-1]:
            return "no"
        return f"{name} said {word}" if tries % 2 else f"{name} spelled {in_nato(word)}"
