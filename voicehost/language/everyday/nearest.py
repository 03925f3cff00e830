"""The labelled lines most like a given one, by a weighted alignment that also fills their slots."""

from collections.abc import Iterable
from functools import lru_cache
from math import inf
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Indel

from voicehost.language.everyday.corpus import (
    Example,
    outline,
    senses,
    slot_name,
)
from voicehost.language.everyday.query import FOREIGN, SOMEBODY, YOU, Filling, Query
from voicehost.language.everyday.terms import (
    ASKING,
    DECISIVE,
    PADDING,
    PLAIN,
    SMALL,
    Term,
)

_SETTLED = 0.9

_EVERYWHERE = ("?", "{player}")  # too common to narrow the search
_SHORTLIST = 12
_WORTH_ALIGNING = 0.2  # how far an outline may fall short of the nearest
_SYNONYM = 0.1  # the cost of another word of the same sense
_MOVED = 0.7  # of its cost is given back for a word that both lines have, in different places
_SLOT_WEIGHT = 0.9
_AROUND_CUE, _FOREIGN_AROUND_CUE = 0.15, 0.5
_PARTLY, _AMPLE = 0.93, 3.0  # for a weighty word on one side only, unless they share this much
_DENIED = 0.9
_CUE_BEST = 0.88
_ANY_WORD = 1.8  # times the cost, when a slot has taken a word with nothing to recommend it


class Likeness(NamedTuple):
    score: float  # 1 for the same words
    example: Example
    values: dict[str, str]  # by slot, as a documented line would write them
    literals: int  # how many of the line's words the example has too
    mass: float  # the weight of what they share
    denied: bool  # the line has a "not", a "might" or a "she" that the example lacks
    queried: bool  # the line is a question, and the example isn't
    stray: bool  # the line has a word left over that no request has


_Step = tuple[int, Filling | None]


class _Tally:
    """What an alignment shares, and what is left over on each side."""

    def __init__(self, terms: tuple[Term, ...], example: Example, steps: list[_Step]) -> None:
        self.spare = dict(enumerate(terms))
        self.lacking: list[Term] = []
        self.values: dict[str, str] = {}
        self.mass = self.cost = 0.0
        self.loose = False
        self._example = example
        words, unplaced = set(), []
        for theirs, (start, filling) in zip(example.terms, steps, strict=True):
            if filling:
                self._fill(theirs, start, filling)
            elif start < 0:
                unplaced.append(theirs)
            else:
                ours = self.spare.pop(start)
                weight = (ours.weight + theirs.weight) / 2
                self.mass += weight
                self.cost += (ours.stem != theirs.stem) * min(_SYNONYM, weight)
                words.add(ours.token)
        self.literals = len(words - {-1})
        for theirs in unplaced:
            self._place_elsewhere(theirs)

    def _fill(self, slot: Term, start: int, filling: Filling) -> None:
        self.values[slot_name(slot.stem).replace("rhyme", "word")] = filling.value
        self.mass += _SLOT_WEIGHT / (1 + filling.loose)
        self.cost += filling.doubt
        self.loose |= filling.loose
        for at in range(start, filling.end):
            del self.spare[at]

    def _place_elsewhere(self, theirs: Term) -> None:
        moved = next((at for at, ours in self.spare.items() if ours.sense == theirs.sense), None)
        if moved is None:
            self.cost += theirs.weight * (2 if theirs.weight == DECISIVE else 1)
            self.lacking.append(theirs)
        else:
            weight = (self.spare.pop(moved).weight + theirs.weight) / 2
            self.mass += _MOVED * weight
            self.cost += 2 * (1 - _MOVED) * weight

    @property
    def lacks_chief_word(self) -> bool:
        words = [term for term in self._example.terms if term.stem[0] not in "{?"]
        return any(it in words and it.weight == max(w.weight for w in words) for it in self.lacking)


@lru_cache(maxsize=32)
def ranked(query: Query) -> list[Likeness]:
    """Likest first. Of equals, the line written for this very prompt leads."""
    corpus, own, terms = query.corpus, senses(query.terms), query.delexicalised()
    found = _near(query, terms, _SHORTLIST)
    found += filter(None, (_compared(query, cue) for needed, cue in corpus.cues if needed <= own))
    # A word that the corpus uses may be somebody's word all the same: "it's score".
    plain = [at for at, it in enumerate(terms) if it.weight == PLAIN and _may_be_open(query, it)]
    if plain and len(terms) > 1 and all(each.score < _SETTLED for each in found):
        at = plain[-1]
        opened = (*terms[:at], Term("{word}", "{word}", PLAIN), *terms[at + 1 :])
        found += _near(query, opened, _SHORTLIST // 3, any_word=True)
    about = query.said.expectation.about

    def rank(each: Likeness) -> float:
        # Endings are dropped to compare, but they settle a tie: "I want it", "I wanted it".
        verbatim = all(word in query.words or word[0] == "{" for word in each.example.words)
        local = bool(each.example.at) + (about in each.example.at)
        return each.score + 0.01 * local + 0.001 * verbatim

    return sorted(found, key=rank, reverse=True)


def _near(
    query: Query, terms: tuple[Term, ...], most: int, *, any_word: bool = False
) -> list[Likeness]:
    """Strings are compared first, which is quick, and only the nearest few are aligned."""
    chief = tuple(it for it in terms if it.weight > SMALL and it.sense not in _EVERYWHERE)
    near = process.extract(
        outline(terms),
        query.corpus.sharing(outline(chief if _has_word(chief) else terms), any_word=any_word),
        scorer=Indel.normalized_similarity,
        limit=most,
        score_cutoff=0.45,
    )
    shortlist = (
        each
        for key, similarity, _ in near
        if similarity >= near[0][1] - _WORTH_ALIGNING
        for each in _likest(query, query.corpus.with_outline(key))
    )
    return list(filter(None, (_compared(query, each) for each in shortlist)))


def _likest(query: Query, alike: list[Example]) -> Iterable[Example]:
    """Of examples that differ only in padding and synonyms, the nearest for each label."""
    if len(alike) == 1:
        return alike
    words = set(query.words)
    furthest_first = sorted(alike, key=lambda each: -len(words.symmetric_difference(each.words)))
    return {(each.meant, each.at, each.slots): each for each in furthest_first}.values()


def _compared(query: Query, example: Example) -> Likeness | None:
    costs = list(map(_around_cue, query.costs)) if example.cue else query.costs
    steps = _aligned(query, example, costs)
    if steps is None:
        return None
    tally = _Tally(query.terms, example, steps)
    if not tally.mass or (tally.lacking and not tally.literals):
        return None
    spare, theirs = tally.spare, senses(example.terms)
    turning = {DECISIVE} if "not" not in theirs else set()
    named = {"he", "him"} & theirs or any(slot.startswith("{player") for slot in example.words)
    others = set() if named else {"he", "him"}
    own = any(it.sense == "i" and it.weight > PADDING for it in tally.lacking[:1])
    if own or ("not" in theirs and query.terms[0].sense == "you"):
        others.add("you")  # "you can't go" is not "I can't go"
    denials = [
        at
        for at, term in spare.items()
        if example.for_host
        and (term.weight in turning or (term.sense in others and term.weight > PADDING))
    ]
    cost = tally.cost + sum(_DENIED if at in denials else costs[at] for at in spare)
    score = 2 * tally.mass / (2 * tally.mass + cost * (_ANY_WORD if tally.loose else 1))
    stray = any(term in query.foreign for term in spare.values())
    if example.cue:
        score *= _CUE_BEST
    if tally.mass < _AMPLE and example.for_host:
        unexplained = stray or any(costs[at] >= PLAIN for at in spare)
        score *= _PARTLY ** (unexplained + tally.lacks_chief_word + (ASKING in tally.lacking))
    queried = ASKING in spare.values()
    shared = tally.values, tally.literals, tally.mass
    return Likeness(score, example, *shared, bool(denials), queried, stray)


def _aligned(query: Query, example: Example, costs: list[float]) -> list[_Step] | None:
    """Where each of the example's terms falls among ours, or -1. None if a slot can't."""
    count = len(query.terms)
    # For each number of our terms used: the greatest saving, and the steps that gave it.
    row: list[tuple[float, tuple[_Step, ...]]] = [(0.0, ())] * (count + 1)
    for theirs in example.terms:
        if theirs.stem[0] == "{":
            following = [(-inf, row[0][1])] * (count + 1)
            for at in range(count):
                saving, steps = row[at]
                for filling in query.fillings_at(theirs.stem, at):
                    total = saving + sum(costs[at : filling.end]) - filling.doubt
                    if total > following[filling.end][0]:
                        following[filling.end] = total, (*steps, (at, filling))
        else:
            following = [(saving, (*steps, (-1, None))) for saving, steps in row]
            for at, ours in enumerate(query.terms):
                if ours.sense == theirs.sense:
                    total = row[at][0] + costs[at] + theirs.weight
                    total += 0.01 * (ours.stem == theirs.stem)
                    if total > following[at + 1][0]:
                        following[at + 1] = total, (*row[at][1], (at, None))
        for at in range(count):
            if following[at][0] > following[at + 1][0]:
                following[at + 1] = following[at]
        row = following
    return list(row[count][1]) if row[count][0] > -inf else None


def _may_be_open(query: Query, term: Term) -> bool:
    """A word of the corpus's own may fill a slot, and Grandad may be a newcomer."""
    return term.sense[0] != "{" or (term.sense == "{player}" and not query.players)


def _around_cue(cost: float) -> float:
    if cost in (DECISIVE, SOMEBODY, YOU):
        return cost
    return cost * (_FOREIGN_AROUND_CUE if cost == FOREIGN else _AROUND_CUE)


def _has_word(terms: tuple[Term, ...]) -> bool:
    return any(term.sense[0] != "{" and term.weight >= PLAIN for term in terms)
