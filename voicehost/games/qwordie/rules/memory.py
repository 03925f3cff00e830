"""What a computer player remembers of a card: a few of the answers, not always well spelled."""

import random
from dataclasses import dataclass, replace

from voicehost.games.qwordie.rules.card import QwordieCard, distinct_answers
from voicehost.games.qwordie.rules.state import QwordieGame, Strength, chance
from voicehost.games.qwordie.rules.tiles import VOWELS, tile_spelling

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


def with_memories(game: QwordieGame) -> QwordieGame:
    """Fix what each computer player remembers of the open card, if that isn't fixed yet."""
    if game.card is None:
        return game
    memories = dict(game.memories)
    for player in game.roster.playing:
        if player.computer and player.id not in memories:
            luck = chance(game.seed, f"memory{player.id}", game.cards_drawn - 1)
            memories[player.id] = recall(game.card, game.board.strengths[player.id], luck)
    return replace(game, memories=memories)


def recall(card: QwordieCard, strength: Strength, luck: random.Random) -> tuple[str, ...]:
    ability = RECALL[strength]
    knows = ability.knows * (HARD_CARD if card.level == "hard" else 1)
    words = [word for word in map(tile_spelling, distinct_answers(card)) if word]
    if not words:
        return ()
    # Decks tend to list the best-known answers first.
    # One always comes to mind, or a card could drain the tin with nobody playing for it.
    first = luck.choice(words[: len(words) // 2 + 1])
    others = [
        word
        for at, word in enumerate(words)
        if word != first and luck.random() < knows * (1 - (at / len(words)) ** 3)
    ]
    # Every child knows a child's card, so a computer that knew it well would leave them no time.
    known = [first, *luck.sample(others, len(others))]
    return tuple(
        _misspelled(word, luck)
        if len(word) >= SHORTEST_MISSPELLED and luck.random() < ability.misspells
        else word
        for word in known[: 1 if card.level == "kids" else ability.most]
    )


def _misspelled(word: str, luck: random.Random) -> str:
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
    return luck.choice(slips) if slips else word + "E"
