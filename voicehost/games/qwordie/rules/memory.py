"""What a computer player remembers of a card: a few of the answers, not always well spelled."""

import random
from dataclasses import dataclass

from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.state import Strength
from voicehost.games.qwordie.rules.tiles import tile_spelling
from voicehost.games.qwordie.rules.variants import distinct_answers

VOWELS = "AEIOU"
SHORTEST_MISSPELLED = 5  # nobody believes in a player who can't spell "red"


@dataclass(frozen=True)
class Recall:
    knows: float  # the chance of knowing any one answer
    most: int  # how many it can keep in mind
    misspells: float


RECALL: dict[Strength, Recall] = {
    "easy": Recall(knows=0.5, most=3, misspells=0.15),
    "hard": Recall(knows=0.85, most=8, misspells=0.03),
}
HARD_CARD = 0.7  # scales the chance of knowing an answer


def recall(card: QwordieCard, strength: Strength, chance: random.Random) -> tuple[str, ...]:
    ability = RECALL[strength]
    knows = ability.knows * (HARD_CARD if card.level == "hard" else 1)
    words = [word for word in map(tile_spelling, distinct_answers(card)) if word]
    if not words:
        return ()
    # Cards list their main answers first and tolerated variants last, which few would think of.
    # One always comes to mind, or a card could drain the tin with nobody playing for it.
    first = chance.choice(words[: len(words) // 2 + 1])
    others = [
        word
        for at, word in enumerate(words)
        if word != first and chance.random() < knows * (1 - (at / len(words)) ** 3)
    ]
    known = [first, *chance.sample(others, len(others))]
    return tuple(
        _misspelled(word, chance)
        if len(word) >= SHORTEST_MISSPELLED and chance.random() < ability.misspells
        else word
        for word in known[: ability.most]
    )


def _misspelled(word: str, chance: random.Random) -> str:
    """A slip that a person might make: a double made single, two vowels swapped, a wrong vowel."""
    slips = []
    for at in range(1, len(word) - 1):
        before, letter, following, after = word[:at], word[at], word[at + 1], word[at + 2 :]
        if letter == following:
            slips.append(before + letter + after)
        elif letter in VOWELS and following in VOWELS:
            slips.append(before + following + letter + after)
        elif letter in VOWELS and at > 1:
            slips.append(before + ("A" if letter == "E" else "E") + following + after)
    return chance.choice(slips) if slips else word + "E"
