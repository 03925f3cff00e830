"""How likely any run of words is at a prompt, learnt from the labelled lines that apply there."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache, partial
from math import log

from voicehost import phonetics
from voicehost.hearing import word_runs
from voicehost.hearing.bigram import END, START, Words
from voicehost.hearing.stand_ins import StandIns
from voicehost.hearing.word_runs import UNLISTED, WORD_BITS, Followers, NumberedLines, Numbering
from voicehost.language.everyday.corpus import (
    REMARK,
    TALK,
    Example,
    corpus_at,
    template_slot,
    with_samples,
)
from voicehost.language.expectation import Expectation, Phrasing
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
# Some slots, each with its chance of holding a word, and how that is then spelled.
Fillings = Mapping[str, tuple[float, str]]


class Sayings:
    """A model of each word's chance after the two before it. A slot counts as one word."""

    def __init__(self, expectation: Expectation, stand_ins: StandIns) -> None:
        words = Numbering({START: 0, END: 1})
        sections = [_numbered_section(each) for each in corpus_at(expectation).labelled]
        labels = {label for each in sections for label in each.labels}
        meant = {it for it in labels if it in (REMARK, TALK) or with_samples(it, expectation)}
        lines = [each.labelled(meant, words) for each in sections]
        stream, spellings = word_runs.without_repeats(lines), list(words)
        lone = stream[1:-1][(stream[:-2] == words[START]) & (stream[2:] == words[END])]
        self.alone = frozenset(spellings[it] for it in lone.tolist())
        self.listed = "\n".join(word_runs.covering(stream, words, partial(_spoken, stand_ins)))

        forms = map(_numbered_forms, expectation.wanted + expectation.commands)
        lines += [each.labelled(each.labels, words) for each in forms]
        stream = word_runs.without_repeats(lines)
        self._numbers = Numbering({START: 0, END: 1})
        stream = self._numbers.of(map(slot_kind, words))[stream]
        triples, counts = word_runs.triples_in(stream, words[END])
        # Failing a longer match, a word is likely where it is found in many different places.
        pairs, pair_counts = word_runs.endings_of(triples, 2)
        found, places = word_runs.endings_of(pairs, 1)
        spellings = list(self._numbers)
        self._anywhere = {
            spellings[word]: count / len(pairs)
            for word, count in zip(found.tolist(), places.tolist(), strict=True)
        }
        self._after_one = Followers(pairs, pair_counts, _UNSEEN_AFTER_ONE)
        self._after_two = Followers(triples, counts**_DAMPING, _UNSEEN_AFTER_TWO)
        self._by_sound: dict[str, Words] = {}
        for word in self._anywhere:
            if word[0].isalpha():
                self._by_sound[_sound(word)] = (*self._by_sound.get(_sound(word), ()), word)
        # Said quickly, "we're" is "were".
        self._contractions = {it.replace("'", ""): (it,) for it in self._anywhere if "'" in it}

    def step(self, so_far: Readings, word: str, slots: Fillings) -> Readings:
        """One word more. `slots` are those that it could fill."""
        # A recogniser can't tell "y" from "why", and often lists only one.
        alike = (*self._by_sound.get(_sound(word), ()), *self._contractions.get(word, ()))
        ways = {other: (_OTHER_SPELLING, other) for other in alike} | {word: (1.0, word), **slots}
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
        first, second, third = (self._numbers.get(it, UNLISTED) for it in (*before, word))
        chance = self._after_one.chance(second, third, chance)
        return self._after_two.chance(first << WORD_BITS | second, third, chance)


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


@cache
def _numbered_section(examples: Iterable[Example]) -> NumberedLines:
    return NumberedLines(
        (each.meant, tuple([template_slot(it) if it[0] == "{" else it for it in each.words]))
        for each in examples
    )


@lru_cache(maxsize=512)
def _numbered_forms(phrasing: Phrasing) -> NumberedLines:
    return NumberedLines((phrasing.intent, form.expansion) for form in forms_of(phrasing))


def _spoken(stand_ins: StandIns, word: str) -> Words:
    pieces = () if word in (START, END) or is_slot(word) else stand_ins.in_pieces(word)
    return pieces if all(map(stand_ins.knows, pieces)) else ()
