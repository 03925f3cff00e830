"""`{letter}`, `{tile}`, `{letters}` and `{number}`, which is most often a letter's place."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from math import log
from string import ascii_lowercase

from voicehost import phonetics
from voicehost.hearing.bigram import Words
from voicehost.hearing.talk import log_chance_in_talk
from voicehost.language import letters as tables
from voicehost.language.numbers import CARDINALS, ORDINALS, TENS
from voicehost.language.sentence import Fill, Way
from voicehost.language.spelling import BLANK

# How often a letter is given in each way.
_NAME, _NATO, _EXAMPLE, _DOUBLE = 0.9, 0.04, 0.03, 0.03
_SLIP = 0.003  # "um" or "sorry" between letters
_LINKS = (("as", "in"), ("for",), ("like",))
_CORRECTION = "sorry"
_BLANK_PHRASES: dict[Words, float] = dict.fromkeys(
    [("blank",), ("a", "blank", "and"), ("blank", "for", "the"), ("using", "my", "blank", "as")],
    0.01,
)
_AS_LIKELY_AS_LAST = 4

_NOT_HELD = 0.008  # a letter that the speller lacks, against one that they hold
_NOT_HELD_AGAIN = 0.1  # once they have shown that they aren't going by their tiles
_KNOWN_ZIPF = 2.0
_BY_BLANK = 0.15
_NOT_OFFERED = 0.1
_ENGLISH = 0.7  # below 1, as players misspell, and names and answers aren't everyday words
_STOPPING = (0.0, 0.03, 0.05, 0.2)  # after no letters, one, two, and more
_REAL_WORD = 2.5  # log odds: enough to settle a doubt, too little to mend a clear misspelling
_RUN_TOGETHER = 0.3  # log odds for each letter, as the recogniser drops more than it invents

_WAYS = {
    "name": _NAME,
    "nato": _NATO,
    "example": _EXAMPLE,
    "overruled": _EXAMPLE * 0.02,  # by its example: "D as in bravo"
    "double": 0.5,  # of the letters that are doubled
    "twice": 0.01,
    "blank": 0.1,  # of the letters that a blank stands for
    "note": 0.1,
    "pause": _SLIP,
    "withdrawn": _SLIP / 10,
    "restarted": 0.1,  # for each further letter that is thrown away
}
_NATO_WORDS = [tuple(word.split("-")) for word in tables.NATO.values()]


class LetterSlot:
    """One letter or tile, of which those in `likely` are the likeliest."""

    def __init__(self, likely: str = "", *, tiles: bool = False) -> None:
        self._special = {"blank": "?", "steal": "*"} if tiles else {}
        weights = {
            tile: 1.0 if tile in likely.lower() else _NOT_OFFERED
            for tile in (*ascii_lowercase, *self._special.values())
        }
        self._chances = _normalised(weights)

    def phrases(self) -> dict[Words, float]:
        special = {(word,): self._chances[tile] for word, tile in self._special.items()}
        return _phrases(self._chances) | special

    def log_chance(self, fill: Fill) -> float:
        chance = self._chances[fill.value.lower()]
        return log(chance) + sum(map(_of_way, fill.ways))


class SpellingSlot:
    """A run of letters, likelier where it looks like English and the hand can make it."""

    def __init__(self, hand: str) -> None:
        self._hand = "".join(sorted(hand.lower().replace("*", "")))

    def phrases(self) -> dict[Words, float]:
        weights = {
            letter: max(_holding(self._hand, letter), 0.05) ** 0.7 for letter in ascii_lowercase
        }
        per_spelling = {letter: 2 * chance for letter, chance in _normalised(weights).items()}
        phrases = _phrases(per_spelling) | {("double",): _DOUBLE, (_CORRECTION,): _SLIP}
        return phrases | (_BLANK_PHRASES if BLANK in self._hand else {})

    def log_chance(self, fill: Fill) -> float:
        letters = fill.value
        ending = log(_stopping(letters)) + _as_a_word(letters)
        return _of_opening(self._hand, letters) + ending + sum(map(_of_way, fill.ways))


class NumberSlot:
    """Mostly small, as it picks a choice or a letter's place."""

    def __init__(self) -> None:
        values: dict[Words, int] = {
            (word,): value for word, value in (CARDINALS | ORDINALS).items()
        }
        units = {unit: value for unit, value in CARDINALS.items() if 0 < value < 10}
        self._values: dict[Words, int] = {
            **values,
            **{(tens, unit): TENS[tens] + units[unit] for tens in TENS for unit in units},
            ("last",): _AS_LIKELY_AS_LAST,
        }
        self._total = sum(map(self._weight, self._values.values()))

    def phrases(self) -> dict[Words, float]:
        return {said: self._weight(value) / self._total for said, value in self._values.items()}

    def log_chance(self, fill: Fill) -> float:
        value = _AS_LIKELY_AS_LAST if fill.value == "last" else int(fill.value)
        return log(self._weight(value) / self._total)

    @staticmethod
    def _weight(value: int) -> float:
        return float(max(value or 20, 2) ** -1.5)


def looks_spelled(words: Words, share: float) -> bool:
    """Whether so many of the words are the names of letters."""
    letters = sum(word in tables.BY_NAME for word in words)
    return letters >= max(1, share * len(words))


def _normalised(weights: Mapping[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}


def _phrases(chances: Mapping[str, float]) -> dict[Words, float]:
    phrases: dict[Words, float] = dict.fromkeys(_LINKS, _EXAMPLE / len(_LINKS))
    for letter, nato in zip(ascii_lowercase, _NATO_WORDS, strict=True):
        phrases[(letter,)] = _NAME * chances[letter]
        phrases[nato] = (_NATO + _EXAMPLE) * chances[letter]
    return phrases | {("zed",): _NAME * chances["z"]}


def _of_way(way: Way) -> float:
    if not way.example:
        return log(_WAYS[way.kind])
    which = log(0.5) if way.example in tables.BY_NATO else log_chance_in_talk(way.example) + log(10)
    return log(_WAYS[way.kind]) + which


@lru_cache(maxsize=2048)
def _of_opening(hand: str, letters: str) -> float:
    """The log chance that a spelling begins so."""
    if not letters:
        return 0.0
    before, letter = letters[:-1], letters[-1]
    chance = _next_letters(hand, before).get(letter, 1.0 if BLANK in hand else _NOT_HELD)
    return _of_opening(hand, before) + log(chance * (1 - _stopping(before))) + _RUN_TOGETHER


def _holding(tiles: str, letter: str) -> float:
    return tiles.count(letter) ** 0.5 or (_BY_BLANK if "?" in tiles else _NOT_HELD)


@lru_cache(maxsize=1024)
def _next_letters(hand: str, letters: str) -> dict[str, float]:
    left, lacking = hand, _NOT_HELD
    for letter in letters:
        if letter not in left and "?" not in left:
            lacking = _NOT_HELD_AGAIN
        left = left.replace(letter if letter in left else "?", "", 1)
    english = _english_after(f"^^{letters}"[-2:])
    weights = {
        letter: english[letter] * max(_holding(left, letter), lacking) for letter in ascii_lowercase
    }
    if hand and not left:  # with the tiles used up, any further letter is a surprise
        return {letter: chance * 0.05 for letter, chance in _normalised(weights).items()}
    return _normalised(weights)


def _as_a_word(letters: str) -> float:
    return _REAL_WORD if len(letters) > 2 and phonetics.frequency(letters) >= _KNOWN_ZIPF else 0.0


def _stopping(letters: str) -> float:
    """The chance that the spelling ends here: few words end in I or V."""
    ending = f"^^{letters}"[-2:]
    runs = _letter_runs()
    by_last = (runs[f"{ending[1]}^"] + 1) / (runs[ending[1]] + 7)
    by_both = (runs[f"{ending}^"] + 20 * by_last) / (runs[ending] + 20)
    usual = _STOPPING[min(len(letters), len(_STOPPING) - 1)]
    return float(min(usual * (by_both * 7) ** (_ENGLISH / 2), 0.6))


@cache
def _english_after(context: str) -> dict[str, float]:
    chances = dict.fromkeys(ascii_lowercase, 1 / 26)
    for shorter in ("", context[1:], context):
        counts = {letter: _letter_runs()[shorter + letter] for letter in ascii_lowercase}
        total = sum(counts.values()) + 20
        chances = {
            letter: 0.8 * (counts[letter] + 20 * chance) / total + 0.2 * chance
            for letter, chance in chances.items()
        }
    return {letter: chance**_ENGLISH for letter, chance in chances.items()}


@cache
def _letter_runs() -> Counter[str]:
    text = "".join(f"^^{word}" for word in phonetics.common_words(8000))
    return Counter(text[at : at + size] for size in (1, 2, 3) for at in range(len(text)))
