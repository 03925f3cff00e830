"""Synthetic players of Qwordie, with virtual tiles. They know the answers, as good players do."""

from collections.abc import Sequence
from dataclasses import dataclass

from voicehost.games.demo_players import Players, Remark, phonetic
from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.tiles import BLANK, STEAL, can_spell, lacking, tile_spelling
from voicehost.speech import Letter, line


@dataclass(frozen=True)
class Take:
    """A take that was asked for, and how things stood before it."""

    player: str
    tile: str
    hand: str
    table: str


class QwordiePlayers(Players):
    def __init__(self, deck: Sequence[QwordieCard], seed: int = 0) -> None:
        super().__init__()
        self._answers = {card.question: card.answers for card in deck}
        self._take: Take | None = None

    def play(self) -> Remark:
        name = self.listen.player or self.view.turn or ""
        hand = self._hand(name)
        words = [tile_spelling(answer) for answer in self._answers[self.view.card]]
        # A word of two letters sounds like the start of a slow spelling.
        word = min(words, key=lambda each: (len(each) < 3, self._distance(each, hand), -len(each)))
        offered = {button.says for button in self.view.buttons}

        if "go on" in offered and not self.tries:
            return self.remark("Go on.")
        if self.listen.expects == "yes-no":
            read_back = "".join(part.text for part in self.last_told if isinstance(part, Letter))
            return self.yes_or_no(read_back == word)
        if self.listen.expects == "spelling" and can_spell(word, hand):
            return self.remark("That's all." if "done" in offered else (*self.letters(word), "."))
        if "cancel" in offered:
            return self.remark(self.in_turn("Never mind.", "Cancel."), corrects=True)
        return self._correct_take() or self._move(name, word, hand, offered)

    def _move(self, name: str, word: str, hand: str, offered: set[str]) -> Remark:
        if can_spell(word, hand):
            if self.tries % 3 == 2:
                return self.remark("I have an answer.")
            return self.remark(line("I'd like to spell {word}.", word=self.letters(word)))
        needed, table = lacking(word, hand), self.view.table or ""
        for seat in self.view.seats if STEAL in hand else ():
            loot = [tile for tile in needed if tile in (seat.tiles or "")]
            if loot and seat.name != name and self.tries < 2:
                return self.remark(f"I'll steal {phonetic(loot[0])} from {seat.name}.")
        if not any(says == "tin" or says.startswith("take ") for says in offered):
            return self.remark(self.in_turn("I'll pass.", "End my turn.", "Next player."))

        ending = " and pass." if self._distance(word, hand) > 1 and self.tries % 2 == 0 else "."
        wanted = [tile for tile in needed + BLANK if tile in table]
        if not wanted and "tin" in offered:
            return self.remark(self.in_turn("Two from the tin", "I'll take the tin") + ending)
        tile = wanted[0] if wanted else table[0]
        self._take = Take(name, tile, hand, table)
        spoken = {BLANK: "the blank", STEAL: "the steal"}.get(tile) or phonetic(tile)
        return self.remark(self.in_turn("I'll take", "Give me", "Take") + f" {spoken}{ending}")

    def _correct_take(self) -> Remark | None:
        take, self._take = self._take, None
        if take is None or len(self.view.table or "") != len(take.table) - 1:
            return None
        if self._hand(take.player).count(take.tile) > take.hand.count(take.tile):
            return None
        return self.remark("No, you misheard me.", by=take.player, corrects=True)

    def _hand(self, name: str) -> str:
        return next((seat.tiles or "" for seat in self.view.seats if seat.name == name), "")

    def _distance(self, word: str, hand: str) -> int:
        """Roughly how many turns away a word is: a letter that isn't on the table costs more."""
        missing = lacking(word, hand.replace(BLANK, ""))
        elsewhere = lacking(missing, (self.view.table or "").replace(BLANK, ""))
        short = len(missing) - hand.count(BLANK)
        return max(0, short) + 3 * max(0, len(elsewhere) - hand.count(BLANK))


NAMES = ("Alice", "Ben")
PLAYERS = QwordiePlayers
