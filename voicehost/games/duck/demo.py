"""Synthetic players of Rhymes with Duck."""

import random
import re
from collections import Counter
from collections.abc import Sequence

from voicehost.events import CardDrawn, Event
from voicehost.games.demo_players import Players, Remark, phonetic
from voicehost.games.duck.rules.card import DuckCard
from voicehost.games.duck.rules.legality import legal_rhymes
from voicehost.phonetics import pronunciation_for, pronunciations, sound_key
from voicehost.speech import Pronounced, line, plain

CHOICES = 5  # the commonest rhymes that a player picks from
MOST_CORRECTIONS = 3  # of one word; after that the table lets it go


class WrittenWords:
    """A card, and the word that each player has written down."""

    def __init__(self, card: DuckCard, names: Sequence[str], chance: random.Random) -> None:
        rhymes = legal_rhymes(card, "us")[:CHOICES] or ("banana",)
        self.card = card
        self.words = {name: chance.choice(rhymes) for name in names}
        self.corrections: Counter[str] = Counter()

    def said(self, name: str) -> Pronounced:
        word = self.words[name]
        return Pronounced(word, pronunciation_for(word, self.card.phones, "us"))

    def is_word_of(self, name: str, heard: str) -> bool:
        phones = pronunciation_for(heard, self.card.phones, "us")
        return sound_key(phones, "us") == sound_key(self.said(name).phones, "us")


class DuckPlayers(Players):
    def __init__(self, deck: Sequence[DuckCard], seed: int) -> None:
        super().__init__()
        self._cards = {card.word: card for card in deck}
        self._chance = random.Random(seed)
        self._rounds: dict[str, WrittenWords] = {}

    def event(self, event: Event) -> None:
        super().event(event)
        if isinstance(event, CardDrawn):
            self._rounds.pop(event.text, None)

    def play(self) -> Remark:
        expects, name = self.listen.expects, self.listen.player or ""
        if expects == "ready":
            return self._correct_scored() or self.remark(
                self.in_turn("We're ready.", "Everyone is ready.", "Ready.")
            )
        if expects == "card":
            return self.remark("Use your cards.", corrects=True)
        if expects == "answer":
            return self._correct_revealed() or self._reveal(name)
        if expects == "choice" and name:
            return self._pick(name)
        offered = re.search(r"was yours (\w+)|is (\w+) your word", self.view.prompt)
        return self.yes_or_no(
            offered is not None and self._asked_about().is_word_of(name, offered[1] or offered[2])
        )

    def after_the_game(self) -> Remark:
        if self.listen.player:
            return self.play()
        return self._correct_scored() or super().after_the_game()

    def _round(self, word: str) -> WrittenWords:
        if word not in self._rounds:
            card = self._cards.get(word) or DuckCard(word, pronunciations(word)[0])
            names = [seat.name for seat in self.view.seats]
            self._rounds[word] = WrittenWords(card, names, self._chance)
        return self._rounds[word]

    def _asked_about(self) -> WrittenWords:
        """Until this round's first reveal, the host may still be asking about the last."""
        view = self.view
        looking_back = view.groups_card and view.prompt.endswith(f"for {view.groups_card}.")
        checking = self.listen.expects != "answer" and not any(seat.answer for seat in view.seats)
        return self._round(view.groups_card if looking_back or checking else view.card)

    def _reveal(self, name: str) -> Remark:
        round_ = self._asked_about()
        if self.tries >= 3 or "spell" in plain(self.last_told):
            return self.remark(line("It's spelled {word}.", word=self.letters(round_.words[name])))
        wording = self._chance.choice(["My word is {word}.", "I wrote {word}.", "I've got {word}."])
        return self.remark(line(wording, word=round_.said(name)))

    def _pick(self, name: str) -> Remark:
        round_ = self._asked_about()
        for button, number in zip(self.view.buttons, ("one", "two", "three"), strict=False):
            if button.says.isdigit() and round_.is_word_of(name, button.label):
                return self.remark(f"Number {number}.")
        return self.remark(self.in_turn("Neither of those.", "Something else."), corrects=True)

    def _correct_revealed(self) -> Remark | None:
        heard = {seat.name: seat.answer for seat in self.view.seats if seat.answer or seat.note}
        heard.pop(self.listen.player or "", None)
        return self._correction(self.view.card, heard)

    def _correct_scored(self) -> Remark | None:
        heard = {name: group.word for group in self.view.groups for name in group.players}
        return self._correction(self.view.groups_card, heard) if heard else None

    def _correction(self, card: str, heard: dict[str, str]) -> Remark | None:
        round_ = self._round(card)
        for name, word in heard.items():
            if round_.corrections[name] < MOST_CORRECTIONS and not round_.is_word_of(name, word):
                round_.corrections[name] += 1
                said = line("{name} said {word}.", name=name, word=round_.said(name))
                if round_.corrections[name] > 1:
                    said = (f"{name} spelled {phonetic(round_.words[name])}.",)
                return self.remark(said, by=name, corrects=True)
        return None


NAMES = ("Alice", "Ben", "Maria", "Oscar")
PLAYERS = DuckPlayers
