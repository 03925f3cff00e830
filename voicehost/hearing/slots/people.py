"""`{player}`, `{name}` and `{names}`."""

from collections import defaultdict
from functools import cache, lru_cache
from importlib.resources import files
from math import inf, log

from voicehost import phonetics
from voicehost.hearing.bigram import Words
from voicehost.hearing.stand_ins import StandIns
from voicehost.language.expectation import Expectation
from voicehost.language.names import TITLES
from voicehost.language.numbers import CARDINALS
from voicehost.language.players import members
from voicehost.language.sentence import Fill, Way

_BY_SEAT = 0.02
_BY_PART = 0.2  # "Mary" for Mary Jane
_TITLED = 0.003
_KNOWN = 0.5  # of new names, once the host has met a tableful of people
_TABLEFUL = 6
_ANOTHER = 0.7  # that a list of names goes on
_SEAT_NUMBERS = {number: word for word, number in CARDINALS.items()}


def stand_in_sounds(expectation: Expectation, stand_ins: StandIns) -> tuple[tuple[str, str], ...]:
    """Names that the recogniser lacks, each with the words it will give, as if they were taught."""
    names = dict.fromkeys([*expectation.players, *expectation.known_names])
    return tuple(
        (name, " ".join(way))
        for name in names
        for sound in _sounds(name, expectation)
        for ending in (("", "'s") if name in expectation.players else ("",))
        for way in stand_ins.ways_to_say(sound + ending)
        if " ".join(way) != (sound + ending).lower()
    )


def is_near(word: str, name: str) -> bool:
    """Whether a word has the consonants of a name, and as many vowels in the same places."""
    shape = _consonants(name)
    return len(shape) > 2 and phonetics.in_dictionary(word) and shape == _consonants(word)


@lru_cache(maxsize=512)
def _consonants(word: str) -> tuple[str, ...]:
    phones = next(iter(phonetics.pronunciations(word)), ())
    return tuple("" if phone[-1].isdigit() else phone for phone in phones)


def _sounds(name: str, expectation: Expectation) -> dict[str, float]:
    people = [name, *members(name)]
    taught = [like for who, like in expectation.name_sounds if who in people]
    parts = [part for person in members(name) or [name] for part in person.split()]
    return dict.fromkeys(parts, _BY_PART) | dict.fromkeys([*people, *taught], 1.0)


class PlayerSlot:
    def __init__(self, expectation: Expectation, stand_ins: StandIns, ending: str = "") -> None:
        self._seats = len(expectation.players)
        self._weights: dict[Words, float] = defaultdict(float)
        for seat, name in enumerate(expectation.players, start=1):
            for sound, weight in _sounds(name, expectation).items():
                for way in stand_ins.ways_to_say(sound + ending):
                    self._weights[way] += weight
            if not ending and seat in _SEAT_NUMBERS:
                for place in ("seat", "player"):
                    self._weights[place, _SEAT_NUMBERS[seat]] = _BY_SEAT

    def phrases(self) -> dict[Words, float]:
        total = sum(self._weights.values())
        return {way: weight / total for way, weight in self._weights.items()}

    def log_chance(self, fill: Fill) -> float:
        return log((_BY_SEAT if Way("seat") in fill.ways else 1.0) / self._seats)


class NameSlot:
    """Somebody not yet at the table, or with `several`, a list of them."""

    def __init__(
        self, expectation: Expectation, stand_ins: StandIns, *, several: bool = False
    ) -> None:
        self._several = several
        known = [name for name in expectation.known_names if name not in expectation.players]
        self._known = dict.fromkeys(known, _KNOWN / max(len(known), _TABLEFUL))
        self._share_of_others = 1 - sum(self._known.values())
        self._known_ways = {
            way: chance
            for name, chance in self._known.items()
            for sound in _sounds(name, expectation)
            for way in stand_ins.ways_to_say(sound)
        }

    def phrases(self) -> dict[Words, float]:
        common = {(name,): chance * self._share_of_others for name, chance in first_names().items()}
        joiner: dict[Words, float] = {("and",): 0.3} if self._several else {}
        return common | self._known_ways | {(title,): _TITLED for title in sorted(TITLES)} | joiner

    def log_chance(self, fill: Fill) -> float:
        names = fill.value.split("\n")
        listed = log(1 - _ANOTHER) + (len(names) - 1) * log(_ANOTHER / 2) if self._several else 0.0
        return listed + sum(map(self._of_name, names))

    def _of_name(self, name: str) -> float:
        *titles, own = name.lower().split()
        common = first_names().get(own, 0.0) * _TITLED ** len(titles)
        chance = self._known.get(name, 0.0) + self._share_of_others * common
        return log(chance) if chance else -inf


@cache
def first_names() -> dict[str, float]:
    """Each with its chance, the likeliest first."""
    weights: dict[str, float] = {}
    listed = files("voicehost.hearing").joinpath("data/names.txt").read_text(encoding="utf-8")
    for line in listed.splitlines():
        if line and not line.startswith("#"):
            weight, *names = line.split()
            weights |= dict.fromkeys(names, float(weight))
    total = sum(weights.values())
    return {name: weight / total for name, weight in weights.items()}
