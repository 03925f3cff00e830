"""The documented line for an intent, with the values that the classifier points to."""

from collections import Counter, defaultdict
from functools import lru_cache
from math import prod

from voicehost.language.everyday.classifier import Opinion, fills_for
from voicehost.language.everyday.corpus import (
    REMARK,
    SLOT,
    TALK,
    Corpus,
    corpus_at,
    documented,
    with_samples,
)
from voicehost.language.everyday.meaning import NOTHING, Meaning, Purpose
from voicehost.language.expectation import Expectation
from voicehost.language.sentence import Sentence
from voicehost.language.slots import in_plain_words

_WORTH_READING = 0.02  # the chance of a word's filling a slot
_RUNS = ("letters", "names")  # the classifier finds where these begin, but not where they end


def filled_in(said: Sentence, opinion: Opinion, intent: str) -> tuple[Meaning, float]:
    """The likeliest documented line for an intent, and the chance that its values are right."""
    expectation = said.expectation
    labels = _labels(corpus_at(expectation), expectation.in_general).get(intent, {})
    values = {slot: _values(said, opinion, slot) for slot in frozenset[str]().union(*labels)}

    def chance(slots: frozenset[str]) -> float:
        return prod(
            max(found.values(), default=0.0) if slot in slots else opinion.places[slot][0]
            for slot, found in values.items()
        )

    slots = max(labels, key=chance, default=None)
    if slots is None or not chance(slots):
        return NOTHING, 0.0
    written = {
        slot: _written(slot, max(values[slot], key=values[slot].__getitem__)) for slot in slots
    }
    if not (found := documented(labels[slots], written, expectation)):
        return NOTHING, 0.0
    return Meaning(Purpose.REQUEST, 0.0, *found), chance(slots)


@lru_cache(maxsize=12)
def _labels(corpus: Corpus, at: Expectation) -> dict[str, dict[frozenset[str], str]]:
    """For each intent and set of slots, the label that most rows have, or else a template's."""
    rows = Counter[str]()
    for section in corpus.labelled:
        for meant, used in section.uses.items():
            rows.update(dict.fromkeys(meant.split(" | "), used.total()))
    labels: dict[str, dict[frozenset[str], str]] = defaultdict(dict)
    for label, _ in rows.most_common():
        if label not in (REMARK, TALK) and (found := with_samples(label, at)):
            slots = frozenset(SLOT.findall(label))
            if slots == {slot for slot, _ in found[1].intent.slots}:
                labels[found[1].phrasing.intent].setdefault(slots, label)
    for phrasing, section in corpus.listed.items():
        for label in section.uses:
            labels[phrasing.intent].setdefault(frozenset(SLOT.findall(label)), label)
    return labels


def _written(slot: str, value: str) -> str:
    plain = in_plain_words(f"{{{slot}}}", value)
    is_letters = "letter" in slot or slot == "tile"
    return " ".join(it.upper() if is_letters and len(it) == 1 else it for it in plain.split())


def _values(said: Sentence, opinion: Opinion, slot: str) -> dict[str, float]:
    """The chance of each value, wherever in the line it is said."""
    values = defaultdict[str, float](float)
    for start, chance in enumerate(opinion.places[slot][1:]):
        if chance > _WORTH_READING and (fills := fills_for(said, slot, start)):
            fill = max(fills, key=lambda it: it.end) if slot in _RUNS else fills[0]
            values[fill.value.removesuffix("'s") if slot == "name" else fill.value] += chance
    return values
