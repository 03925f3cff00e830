"""What a prompt listens for: the chance of each form of words, and the recogniser's word list."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain, groupby
from math import exp
from typing import NamedTuple, Protocol

from voicehost import phonetics
from voicehost.caching import cached_method
from voicehost.hearing.bigram import Bigram, Words
from voicehost.hearing.engine import Engine
from voicehost.hearing.sayings import Fillings, sayings_at, slot_kind
from voicehost.hearing.slots.letters import LetterSlot, NumberSlot, SpellingSlot
from voicehost.hearing.slots.people import (
    NameSlot,
    PlayerSlot,
    first_names,
    is_near,
    stand_in_sounds,
)
from voicehost.hearing.slots.words import WordSlot, short_words
from voicehost.hearing.stand_ins import StandIns
from voicehost.hearing.talk import PADDING
from voicehost.language.expectation import Expectation, Phrasing
from voicehost.language.fillers import FUNCTION_WORDS
from voicehost.language.grammar import Form, Grammar, forms_of, is_slot
from voicehost.language.parser import WAKE_WORD
from voicehost.language.sentence import Fill, Sentence
from voicehost.language.slots import fills_at
from voicehost.language.templates import Expansion

_COMMANDS = 0.08  # of what is said to the host; the rest replies to the prompt
_FEWEST_COMMANDS = 20  # a command is no likelier for having few rivals
_FIRST_COMMAND = 6.0  # a prompt lists first what it invites, such as "no" to a read-back
_LETTERS_FIRST = 30.0  # a player who is asked for letters seldom says "cancel" instead
_PER_WORD = 0.2  # a way of saying something, against one a word shorter
_FIRST_WAY = 4.0  # the one that the host suggests
_LATER_TEMPLATE = 0.1

# Vosk's only weight is repetition. Everything is listed at least once, which lifts unlikely words
# into reach of the search; their true chances are applied afterwards.
_SENTENCES = 2500
_MOST_REPEATS = 250
_SMALL_TALK = 30  # the commonest words, which noise is often taken for
_SUSPECTED = 0.0004  # the chance given to a word that may be among a spelling's letters
_ANY_LETTER = 1 / 26
_SAME_SOUND, _OTHER_VOWEL = 0.5, 0.05  # that a name comes out as "die" for Di, or "been" for Ben
_WORDS_MATTER = 0.2  # how often {word} must be said for the longer word list to be worth its time


class Slot(Protocol):
    def phrases(self) -> Mapping[Words, float]:
        """What the recogniser must listen for, and how often each is said per use of the slot."""

    def log_chance(self, fill: Fill) -> float:
        """Of the slot's being filled with this value, in this way."""


class _Usage(NamedTuple):
    """How often each thing is said per use of one phrasing."""

    forms: dict[Expansion, float]
    runs: dict[Words, float]  # of literal words
    slots: dict[str, float]
    around_letters: frozenset[Words]
    letter_cues: frozenset[str]


class Vocabulary:
    def __init__(self, expectation: Expectation, engine: Engine, stand_ins: StandIns) -> None:
        self.expectation = expectation
        taught = expectation.name_sounds + stand_in_sounds(expectation, stand_ins)
        self.with_stand_ins = replace(expectation, name_sounds=taught)
        self.grammar = Grammar(tuple(dict.fromkeys(expectation.wanted + expectation.commands)))
        self._engine, self._stand_ins = engine, stand_ins
        self._usages = {
            phrasing: (share, _usage(phrasing, phrasing in expectation.wanted, stand_ins))
            for phrasing, share in _shares(expectation).items()
        }
        replies = [form.steps for phrasing in expectation.wanted for form in forms_of(phrasing)]
        # The slots that reply to the prompt all by themselves.
        self.bare = {steps[0] for steps in replies if len(steps) == 1 and is_slot(steps[0])}
        self.open_ended = any(map(is_slot, chain.from_iterable(replies)))
        self.letter_cues: set[str] = set()  # words such as "spelled", which letters follow
        chances: dict[Words, float] = defaultdict(float, {**PADDING, (WAKE_WORD,): 0.02})
        uses: dict[str, float] = defaultdict(float)
        for share, usage in self._usages.values():
            self.letter_cues |= usage.letter_cues
            for words, chance in usage.runs.items():
                chances[words] += share * chance
            for token, use in usage.slots.items():
                uses[token] += share * use
        self.slots = {token: self._slot(token) for token in uses}
        for token, slot in self.slots.items():
            for words, chance in slot.phrases().items():
                chances[words] += uses[token] * chance
        for rank, word in enumerate(phonetics.common_words(_SMALL_TALK)):
            chances[(word,)] += 0.01 / (rank + 5)
        self.sayings = sayings_at(_without_favoured_commands(expectation), stand_ins)
        self.slots_of = cached_method(self._slots_of, 512)
        self._chances, self._words_matter = chances, uses["{word}"] > _WORDS_MATTER

    @cached_property
    def bigram(self) -> Bigram:
        ordinary = _ordinary_words(self._engine, self._words_matter)
        return Bigram(self._repeats(self._chances), ordinary, self.sayings.listed)

    def covers(self, other: "Vocabulary") -> bool:
        """Whether a search for this will do for the other, the same but for some last replies.

        Not if a slot is awaited, as its many words need all of their share to stay in the search.
        """
        mine, wanted = self.expectation, other.expectation.wanted
        longer = len(mine.wanted) > len(wanted) and not other.open_ended
        return longer and replace(mine, wanted=mine.wanted[: len(wanted)]) == other.expectation

    def chance_of(self, form: Form) -> float:
        """That something said to the host takes this form, whatever is in its slots."""
        share, usage = self._usages[form.phrasing]
        return share * usage.forms.get(form.expansion, 0.0)

    def for_spelling(self, suspected: Iterable[str]) -> Bigram:
        """Letters and little else: among thousands of words, "J O" is too easily "jail"."""
        around = (words for _, usage in self._usages.values() for words in usage.around_letters)
        chances = dict.fromkeys([*((word,) for word in suspected), *sorted(around)], _SUSPECTED)
        return Bigram(self._repeats(chances | dict(self.slots["{letters}"].phrases())))

    def _slots_of(self, word: str) -> Fillings:
        """The slots that this one word could fill, or that it could be a mishearing for."""
        said = Sentence.heard([word], self.with_stand_ins)
        found = {}
        for name in self.expectation.players:
            if "{player}" in self.slots and is_near(word, name):
                found["{player}"] = _OTHER_VOWEL / len(self.expectation.players), name.lower()
        for token, slot in self.slots.items():
            for fill in fills_at(said, token, 0):
                if not fill.doubt or "player" in token:
                    chance = _ANY_LETTER if token == "{letters}" else exp(slot.log_chance(fill))
                    found[slot_kind(token)] = chance * _SAME_SOUND**fill.doubt, word
        return found

    def _repeats(self, chances: Mapping[Words, float]) -> dict[Words, int]:
        return {
            words: min(round(chance * _SENTENCES), _MOST_REPEATS) or 1
            for words, chance in chances.items()
            if all(map(self._stand_ins.knows, words))
        }

    def _slot(self, token: str) -> Slot:
        expectation = self.expectation
        match token:
            case "{word}":
                return WordSlot(expectation, self._engine, awaited=token in self.bare)
            case "{letters}":
                return SpellingSlot(expectation.hand)
            case "{letter}":
                return LetterSlot()
            case "{new_letter}":
                return LetterSlot(expectation.hand)
            case "{tile}":
                return LetterSlot(expectation.on_offer, tiles=True)
            case "{number}":
                return NumberSlot()
            case "{name}" | "{names}":
                return NameSlot(expectation, self._stand_ins, several=token == "{names}")
            case _:
                return PlayerSlot(expectation, self._stand_ins, token.partition("}")[2])


@lru_cache(maxsize=2)
def _ordinary_words(engine: Engine, more_short_ones: bool) -> frozenset[str]:
    """These soak up table talk, which would otherwise be forced onto a command."""
    short = short_words(engine) if more_short_ones else ()
    names = list(first_names())[: engine.breadth // 5]
    words = [*phonetics.common_words(engine.breadth), *short, *names]
    return frozenset(filter(engine.knows, words))


def _without_favoured_commands(expectation: Expectation) -> Expectation:
    """Favouring "stop" adds nothing to what can be said, so such a prompt shares its sayings."""
    commands = {(it.intent, form.expansion) for it in expectation.commands for form in forms_of(it)}
    wanted = (
        it
        for it in expectation.wanted
        if not commands.issuperset((it.intent, form.expansion) for form in forms_of(it))
    )
    return replace(expectation, wanted=tuple(wanted))


def _shares(expectation: Expectation) -> dict[Phrasing, float]:
    letters = _LETTERS_FIRST if expectation.kind == "spelling" else 1.0
    odds = {it: letters if "{letters}" in it.templates[0] else 1.0 for it in expectation.wanted}
    per_command = _COMMANDS / max(len(expectation.commands), _FEWEST_COMMANDS)
    shares = {it: (1 - _COMMANDS) * each / sum(odds.values()) for it, each in odds.items()}
    for place, phrasing in enumerate(expectation.commands):
        shares.setdefault(phrasing, per_command * (1 + _FIRST_COMMAND / 3**place))
    return shares


@lru_cache(maxsize=512)
def _usage(phrasing: Phrasing, wanted: bool, stand_ins: StandIns) -> _Usage:
    """Short forms are likelier, and so are those listed first: "yes", then "yeah", then "sure"."""
    weights: dict[Expansion, float] = {}
    for form in forms_of(phrasing):
        if "{text}" not in form.expansion:
            rank = _FIRST_WAY if not weights else _LATER_TEMPLATE if form.template and wanted else 1
            weights[form.expansion] = rank * _PER_WORD ** len(form.expansion)
    total = sum(weights.values())
    forms = {expansion: weight / total for expansion, weight in weights.items()}
    runs: dict[Words, float] = defaultdict(float)
    slots: dict[str, float] = defaultdict(float)
    around_letters, cues = set(), set()
    for expansion, chance in forms.items():
        spoken = tuple(chain.from_iterable(map(stand_ins.in_pieces, expansion)))
        for token in filter(is_slot, spoken):
            slots[token] += chance
        own_runs = [tuple(run) for slot, run in groupby(spoken, is_slot) if not slot]
        for run in own_runs:
            runs[run] += chance
        if "{letters}" in spoken:
            around_letters.update(own_runs)
            cues.add(spoken[spoken.index("{letters}") - 1])
    return _Usage(forms, runs, slots, frozenset(around_letters), frozenset(cues - FUNCTION_WORDS))
