"""How likely any run of words is at a prompt, learnt from the labelled lines that apply there."""

from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, groupby, pairwise
from math import log

from voicehost import phonetics
from voicehost.hearing.bigram import END, START, Words
from voicehost.hearing.stand_ins import StandIns
from voicehost.language.everyday import sentences
from voicehost.language.expectation import Expectation
from voicehost.language.fillers import HESITATIONS
from voicehost.language.grammar import forms_of, is_slot

_NOVEL = 0.3  # the share of words that are drawn from English at large
# Each different word that was seen in a context stands for so many that weren't.
_UNSEEN_AFTER_ONE, _UNSEEN_AFTER_TWO = 0.7, 1.5
_DAMPING = 0.75  # one template can repeat a few words hundreds of times
_RAREST_ZIPF = 2.5
_ANOTHER_LETTER = 0.75
_OTHER_SPELLING = 0.7
_MOST_READINGS = 4

# Slots that take the same words are counted together.
_SAME_SLOT = {
    "{other_player}": "{player}",
    "{other_player}'s": "{player}'s",
    "{letter}": "{tile}",
    "{new_letter}": "{tile}",
    "{names}": "{name}",
}

# Some words, by what the last two are read as: their chance, and how they are spelled.
Readings = dict[tuple[str, str], tuple[float, Words]]
NOTHING_YET: Readings = {(START, START): (1.0, ())}


class Sayings:
    """A model of each word's chance after the two before it. A slot counts as one word."""

    def __init__(self, expectation: Expectation, stand_ins: StandIns) -> None:
        lines = dict.fromkeys(sentences(expectation))
        self.alone = frozenset(words[0] for words in lines if len(words) == 1)
        self.listed = tuple(_covering(lines, stand_ins))
        for phrasing in expectation.wanted + expectation.commands:
            lines |= dict.fromkeys(form.expansion for form in forms_of(phrasing))
        padded = ((START, START, *map(slot_kind, words), END) for words in lines)
        triples = Counter(
            chain.from_iterable(zip(it, it[1:], it[2:], strict=False) for it in padded)
        )
        # Failing a longer match, a word is likely where it is found in many different places.
        pairs = Counter(triple[1:] for triple in triples)
        places = Counter(word for _, word in pairs)
        self._anywhere = {word: count / len(pairs) for word, count in places.items()}
        self._after_one = _Followers(pairs.items(), _UNSEEN_AFTER_ONE)
        damped = ((triple, count**_DAMPING) for triple, count in triples.items())
        self._after_two = _Followers(damped, _UNSEEN_AFTER_TWO)
        self._by_sound: dict[str, Words] = {}
        for word in places:
            if word[0].isalpha():
                self._by_sound[_sound(word)] = (*self._by_sound.get(_sound(word), ()), word)

    def step(self, so_far: Readings, word: str, slots: Mapping[str, float]) -> Readings:
        """One word more. `slots` are those it could fill, each with its chance of being this."""
        # A recogniser can't tell "y" from "why", and often lists only one.
        ways = {other: (_OTHER_SPELLING, other) for other in self._by_sound.get(_sound(word), ())}
        ways |= {word: (1.0, word)} | {slot: (chance, word) for slot, chance in slots.items()}
        options = [
            (chance * within * self._next(before, token), (before[1], token), (*words, written))
            for before, (chance, words) in so_far.items()
            for token, (within, written) in ways.items()
        ]
        return {last: (chance, words) for chance, last, words in sorted(options)[-_MOST_READINGS:]}

    def ended(self, so_far: Readings) -> tuple[float, Words]:
        """The log chance of the words as a whole line, and their likeliest spelling."""
        chance, words = max(
            (chance * self._next(last, END), words) for last, (chance, words) in so_far.items()
        )
        return log(chance), words

    def _next(self, before: tuple[str, str], word: str) -> float:
        if before[1] == word == "{letters}":
            return _ANOTHER_LETTER
        chance = (1 - _NOVEL) * self._anywhere.get(word, 0.0) + _NOVEL * _in_english(word)
        return self._after_two.chance(
            before, word, self._after_one.chance(before[1:], word, chance)
        )


class _Followers:
    """What follows each context. Held by hash in arrays, a tenth of the size of a dictionary."""

    def __init__(self, counts: Iterable[tuple[Words, float]], unseen: float) -> None:
        runs = dict(counts)
        totals: dict[Words, float] = defaultdict(float)
        spare: dict[Words, float] = defaultdict(float)
        for run, count in runs.items():
            totals[run[:-1]] += count + unseen
            spare[run[:-1]] += unseen
        shares = {hash(run): count / totals[run[:-1]] for run, count in runs.items()}
        shares |= {hash(context): spare[context] / total for context, total in totals.items()}
        self._keys = array("q", sorted(shares))
        self._shares = array("f", map(shares.__getitem__, self._keys))

    def chance(self, context: Words, word: str, otherwise: float) -> float:
        spare = self._share(context)
        return self._share((*context, word)) + spare * otherwise if spare else otherwise

    def _share(self, run: Words) -> float:
        at = bisect_left(self._keys, key := hash(run))
        return self._shares[at] if at < len(self._keys) and self._keys[at] == key else 0.0


def sayings_at(expectation: Expectation, stand_ins: StandIns) -> Sayings:
    return _sayings(expectation.in_general, stand_ins)


_sayings = lru_cache(maxsize=12)(Sayings)


def slot_kind(token: str) -> str:
    return _SAME_SLOT.get(token, token)


@lru_cache(maxsize=4096)
def _sound(word: str) -> str:
    if not phonetics.in_dictionary(word):
        return word
    return " ".join(phone.rstrip("012") for phone in phonetics.pronunciations(word)[0])


@lru_cache(maxsize=4096)
def _in_english(word: str) -> float:
    if is_slot(word) or word == END:
        return 0.0
    zipf = 7.0 if word in HESITATIONS else max(phonetics.frequency(word), _RAREST_ZIPF)
    return float(10 ** (zipf - 9))


def _covering(lines: Iterable[Words], stand_ins: StandIns) -> Iterator[Words]:
    """Pieces of the lines that hold each pair of words once, which is all that a search needs."""
    pairs: set[tuple[str, str]] = set()
    words: set[str] = set()
    for line in lines:
        spoken = [piece for word in line for piece in stand_ins.in_pieces(word)]
        for known, group in groupby(spoken, lambda it: not is_slot(it) and stand_ins.knows(it)):
            run = tuple(group) if known else ()
            if len(run) == 1 and run[0] not in words:
                yield run
            for seen, together in groupby(list(pairwise(run)), pairs.__contains__):
                if not seen:
                    new = list(together)
                    yield new[0][0], *(second for _, second in new)
            pairs.update(pairwise(run))
            words.update(run)
