"""Words that the recogniser knows, to stand in for a name or a word that it doesn't."""

import re
from functools import cached_property, lru_cache
from itertools import combinations, islice, pairwise, product

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voicehost import phonetics
from voicehost.hearing.bigram import Words
from voicehost.hearing.engine import Engine
from voicehost.phonetics.dictionary import look_up

_POOL = 6000
_MOST_WAYS = 3
_MOST_PIECES = 3
_LONGEST = 16  # phones
_COST_OF_A_PIECE = 0.6

# Every phone is written as two symbols, its family and itself, so that edit distance counts a
# like sound as half of an unlike one.
_FAMILIES = """P T K|B D G|F TH HH|V DH|S Z|SH ZH CH JH|M N NG|L W|R ER
    |Y IY IH|EY EH AE|AH AA AY AW|AO OW OY|UH UW"""
_SYMBOLS = {
    phone: chr(0x100 + family) + chr(0x200 + 8 * family + member)
    for family, phones in enumerate(_FAMILIES.split("|"))
    for member, phone in enumerate(phones.split())
}


class StandIns:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.knows = lru_cache(maxsize=4096)(engine.knows)
        self._sound_alikes = lru_cache(maxsize=256)(self._find_sound_alikes)

    def ways_to_say(self, text: str) -> list[Words]:
        """The words of the text if they are known, else the nearest in sound. Possibly none."""
        words = re.findall(r"[a-z0-9']+", phonetics.normalise(text))
        each = [[(word,)] if self.knows(word) else self._sound_alikes(word) for word in words]
        return [sum(parts, ()) for parts in islice(product(*each), _MOST_WAYS) if parts]

    def in_pieces(self, word: str) -> Words:
        """A template's word, as two known words if it isn't one: "unpause" is "un pause"."""
        if self.knows(word) or not word.isalpha():
            return (word,)
        halves = ((word[:at], word[at:]) for at in range(2, len(word) - 1))
        known = (pair for pair in halves if all(map(self.knows, pair)))
        return max(known, key=lambda pair: min(map(phonetics.frequency, pair)), default=(word,))

    @cached_property
    def _pool(self) -> dict[str, str]:
        short = [word for word in phonetics.common_words(4 * _POOL) if len(word) <= 5]
        return {
            _written((look_up(word) or phonetics.pronunciations(word))[0]): word
            for word in reversed(short[:_POOL])
            if self._engine.knows(word)
        }

    def _find_sound_alikes(self, word: str) -> list[Words]:
        phones = phonetics.pronunciations(word)[0][:_LONGEST]
        sounds = list(self._pool)
        nearest: dict[tuple[int, int], tuple[str, float]] = {}
        for start, end in combinations(range(len(phones) + 1), 2):
            piece = _written(phones[start:end])
            if found := process.extractOne(piece, sounds, scorer=Levenshtein.distance):
                nearest[start, end] = (self._pool[found[0]], found[1] + _COST_OF_A_PIECE)
        costs: dict[Words, float] = {}
        for count in range(_MOST_PIECES if nearest else 0):
            for cuts in combinations(range(1, len(phones)), count):
                pieces = [nearest[span] for span in pairwise((0, *cuts, len(phones)))]
                way, cost = tuple(word for word, _ in pieces), sum(cost for _, cost in pieces)
                costs[way] = min(cost, costs.get(way, cost))
        near = min(costs.values(), default=0.0) + _COST_OF_A_PIECE / 2
        return [way for way in sorted(costs, key=costs.__getitem__) if costs[way] <= near]


def _written(phones: phonetics.Phones) -> str:
    return "".join(_SYMBOLS[phone.rstrip("012")] for phone in phones)
