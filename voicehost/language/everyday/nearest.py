"""The labelled lines most like a given one, by a weighted alignment that also fills their slots."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from math import inf
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Indel

from voicehost.language.everyday.corpus import (
    Example,
    Index,
    corpus_at,
    outline,
    senses,
    slot_name,
    template_slot,
)
from voicehost.language.everyday.terms import (
    ASKING,
    DECISIVE,
    PADDING,
    PLAIN,
    SMALL,
    Term,
    is_person,
    terms_of,
)
from voicehost.language.fillers import FILLERS, FUNCTION_WORDS
from voicehost.language.letters import BY_NAME
from voicehost.language.sentence import Sentence
from voicehost.language.slots import fills_at
from voicehost.language.tokens import spelling
from voicehost.phonetics.lexicon import EVERYDAY, entry_for

_SETTLED = 0.9
_EVERYWHERE = ("?", "{player}")  # too common to narrow the search
_SHORTLIST = 15
_WORTH_ALIGNING = 0.2  # how far an outline may fall short of the nearest
_SYNONYM = 0.1  # the cost of another word of the same sense
_MOVED = 0.7  # of its cost is given back for a word that both lines have, in different places
_SLOT_WEIGHT = 0.9
_PLAYER_WEIGHT = 1.2  # a stray name suggests that the line is for them
_FOREIGN = 1.5  # a word that no request has: "kettle", "knitting"
_AROUND_CUE, _FOREIGN_AROUND_CUE = 0.15, 0.5
_WITHOUT_CHIEF_WORD, _AMPLE = 0.92, 2.5  # unless they share this much else
_DENIED = 0.9
_CUE_BEST = 0.88
_ANY_WORD = 1.8  # times the cost, when a slot has taken a word with nothing to recommend it


class Likeness(NamedTuple):
    score: float  # 1 for the same words
    example: Example
    values: dict[str, str]  # by slot, as a documented line would write them
    literals: int  # how many of the line's words the example has too
    mass: float  # the weight of what they share
    denied: (
        bool  # the line has a "not" or a "might" that the example lacks, which the score leaves out
    )


class _Filling(NamedTuple):
    end: int  # a position among the terms
    value: str
    doubt: float
    loose: bool  # almost any word would have done


class Query:
    """A line, or a clause of one, ready to be compared."""

    def __init__(self, said: Sentence) -> None:
        self.said = said
        self.corpus = corpus_at(said.expectation)
        self.words = [spelling([token]) or token.key for token in said.tokens]
        self.words = [w if w[:1].isalnum() else "um" for w in self.words]
        if self.words == ["mm", "hmm"]:  # two noises that make a word
            self.words = ["mhm", "um"]
        after = said.text[said.tokens[-1].end :].lstrip("! ")
        self.terms = terms_of(self.words, asked=after.startswith("?"))
        self._fillings: dict[tuple[str, int], list[_Filling]] = {}
        self.players = {
            at: fill.value
            for start in range(len(said.tokens))
            for fill in fills_at(said, "{player}", start)
            if said.keys[start] not in FUNCTION_WORDS
            for at in range(start, fill.end)
        }

    @cached_property
    def foreign(self) -> list[Term]:
        """The words that have no part in any request."""
        return [
            term
            for term in self.terms
            if term.weight == PLAIN
            and term.sense not in self.corpus.host_senses
            and self._placeholder(term) in ("", "{word}")
            and not self._rhymes(self.words[term.token])
        ]

    @cached_property
    def ranked(self) -> list[Likeness]:
        """Likest first. Of equals, the line written for this very prompt leads."""
        corpus, own, terms = self.corpus, senses(self.terms), self._delexicalised()
        found = self._near(terms, corpus.every, _SHORTLIST)
        found += filter(None, (self._compared(cue) for needed, cue in corpus.cues if needed <= own))
        # A word that the corpus uses may be somebody's word all the same: "it's duck".
        plain = [at for at, it in enumerate(terms) if it.weight == PLAIN and it.sense[0] != "{"]
        if plain and len(terms) > 1 and all(each.score < _SETTLED for each in found):
            at = plain[-1]
            opened = (*terms[:at], Term("{word}", "{word}", PLAIN), *terms[at + 1 :])
            found += self._near(opened, corpus.open, _SHORTLIST // 3)
        about = self.said.expectation.about
        return sorted(
            found,
            key=lambda it: -it.score - 0.01 * (bool(it.example.at) + (about in it.example.at)),
        )

    def _near(self, terms: tuple[Term, ...], index: Index, most: int) -> list[Likeness]:
        """Strings are compared first, which is quick, and only the nearest few are aligned."""
        chief = tuple(it for it in terms if it.weight > SMALL and it.sense not in _EVERYWHERE)
        places = index.sharing(outline(chief if _has_word(chief) else terms))
        near = process.extract(
            outline(terms),
            [index.outlines[at] for at in places],
            scorer=Indel.normalized_similarity,
            limit=most,
            score_cutoff=0.45,
        )
        shortlist = (
            each
            for _, similarity, at in near
            if similarity >= near[0][1] - _WORTH_ALIGNING
            for each in self._likest(index.examples[places[at]])
        )
        return list(filter(None, map(self._compared, shortlist)))

    def _likest(self, alike: list[Example]) -> Iterable[Example]:
        """Of examples that differ only in padding and synonyms, the nearest for each label."""
        if len(alike) == 1:
            return alike
        words = set(self.words)
        furthest_first = sorted(
            alike, key=lambda each: -len(words.symmetric_difference(each.words))
        )
        return {(each.meant, each.at, each.slots): each for each in furthest_first}.values()

    def _delexicalised(self) -> tuple[Term, ...]:
        terms: list[Term] = []
        for term in self.terms:
            slot = self._placeholder(term)
            if slot == "{tile}" and terms and terms[-1].sense in ("{tile}", "{letters}"):
                terms[-1] = Term("{letters}", "{letters}", PLAIN)
            else:
                terms.append(Term(slot, slot, PLAIN) if slot else term)
        return tuple(terms)

    def _placeholder(self, term: Term) -> str:
        """The slot that a word most probably belongs in, if any."""
        if term is ASKING:
            return ""
        said, at = self.said, term.token
        key = said.keys[at]
        if at in self.players or (is_person(key) and said.expectation.kind != "name"):
            return "{player}"
        if self._is_article(at):
            return ""
        if len(key) == 1 and key.isalpha():
            is_word = key in "ai" and len(said.key(at + 1)) > 1 and said.key(at + 1) != "please"
            named = at > 0 and (said.keys[at - 1] in ("the", "an") or said.tokens[at].raw == "A")
            return "" if is_word and not named else "{tile}"
        if key.isdigit() and len(self.words) > 1 and term.sense not in self.corpus.senses:
            return "{number}"
        if self._is_plain_rhyme(term) and len(self.words) > 1:
            return "{word}"
        if term.sense in self.corpus.senses:
            return ""
        if fills_at(said, "{number}", at):
            return "{number}"
        return "{tile}" if key in BY_NAME or key.removesuffix("s") in BY_NAME else "{word}"

    @cached_property
    def _costs(self) -> list[float]:
        """What it costs to leave each term out."""
        speaker = self.said.expectation.speaker
        return [
            (PADDING * 3 if self.players[term.token] == speaker else _PLAYER_WEIGHT)
            if term.token in self.players
            else _PLAYER_WEIGHT
            if term.sense == "he"
            else _FOREIGN
            if term in self.foreign or self._is_plain_rhyme(term)
            else term.weight
            for term in self.terms
        ]

    @cached_property
    def _costs_around_cue(self) -> list[float]:
        return [
            cost
            if term.weight == DECISIVE or term.token in self.players or term.sense == "he"
            else cost * (_FOREIGN_AROUND_CUE if cost == _FOREIGN else _AROUND_CUE)
            for term, cost in zip(self.terms, self._costs, strict=True)
        ]

    def _compared(self, example: Example) -> Likeness | None:
        costs = self._costs_around_cue if example.cue else self._costs
        steps = self._aligned(example, costs)
        if steps is None:
            return None
        spare = dict(enumerate(self.terms))
        values, shared, lacking = {}, set(), []
        mass, cost, loose = 0.0, 0.0, False
        for theirs, (start, filling) in zip(example.terms, steps, strict=True):
            if filling:
                values[slot_name(theirs.stem).replace("rhyme", "word")] = filling.value
                mass, cost = mass + _SLOT_WEIGHT / (1 + filling.loose), cost + filling.doubt
                loose = loose or filling.loose
                for at in range(start, filling.end):
                    del spare[at]
            elif start < 0:
                lacking.append(theirs)
            else:
                ours = spare.pop(start)
                weight = (ours.weight + theirs.weight) / 2
                mass, cost = (
                    mass + weight,
                    cost + (ours.stem != theirs.stem) * min(_SYNONYM, weight),
                )
                shared.add(ours.token)
        unmoved = []
        for theirs in lacking:
            moved = next((at for at, ours in spare.items() if ours.sense == theirs.sense), None)
            if moved is None:
                cost += theirs.weight
                unmoved.append(theirs)
            else:
                weight = (spare.pop(moved).weight + theirs.weight) / 2
                mass, cost = mass + _MOVED * weight, cost + 2 * (1 - _MOVED) * weight
        denials = [at for at, ours in spare.items() if ours.weight == DECISIVE]
        denied = bool(denials) and example.for_host and "not" not in senses(example.terms)
        cost += sum(_DENIED if denied and at in denials else costs[at] for at in spare)
        if any(term.sense == "not" and term.weight > PLAIN for term in unmoved):
            cost += DECISIVE
        if not mass or (lacking and not shared - {-1}):
            return None
        score = 2 * mass / (2 * mass + cost * (_ANY_WORD if loose else 1))
        score *= _CUE_BEST if example.cue else 1
        heaviest = (
            max(term.weight for term in example.terms if term.stem[0] != "{") if unmoved else 0
        )
        if (
            any(term.weight == heaviest and term is not ASKING for term in unmoved)
            and mass < _AMPLE
        ):
            score *= _WITHOUT_CHIEF_WORD
        return Likeness(score, example, values, len(shared - {-1}), mass, denied)

    def _aligned(
        self, example: Example, costs: list[float]
    ) -> list[tuple[int, _Filling | None]] | None:
        """Where each of the example's terms falls among ours, or -1. None if a slot can't."""
        count = len(self.terms)
        # For each number of our terms used: the greatest saving, and the steps that gave it.
        row: list[tuple[float, tuple[tuple[int, _Filling | None], ...]]] = [(0.0, ())] * (count + 1)
        for theirs in example.terms:
            if theirs.stem[0] == "{":
                following = [(-inf, row[0][1])] * (count + 1)
                for at in range(count):
                    saving, steps = row[at]
                    for filling in self._fillings_at(theirs.stem, at):
                        total = saving + sum(costs[at : filling.end]) - filling.doubt
                        if total > following[filling.end][0]:
                            following[filling.end] = total, (*steps, (at, filling))
            else:
                following = [(saving, (*steps, (-1, None))) for saving, steps in row]
                for at, ours in enumerate(self.terms):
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

    def _fillings_at(self, slot: str, at: int) -> list[_Filling]:
        if (slot, at) not in self._fillings:
            token = self.terms[at].token
            begins_word = token >= 0 and (at == 0 or self.terms[at - 1].token != token)
            self._fillings[slot, at] = [
                _Filling(sum(term.token < end for term in self.terms), *rest)
                for end, *rest in (self._filled(slot, at) if begins_word else ())
            ]
        return self._fillings[slot, at]

    def _filled(self, slot: str, at: int) -> Iterator[tuple[int, str, float, bool]]:
        """As the grammar's own slots, but wary of the small words that any sentence has."""
        said, term = self.said, self.terms[at]
        start, expectation = term.token, said.expectation
        narrow, kind = slot_name(slot).rstrip("23"), slot_name(template_slot(slot))
        small = said.keys[start] in FUNCTION_WORDS or said.keys[start] in FILLERS
        if kind in ("name", "names"):
            yield from self._names(slot, at)
            return
        if narrow == "player" and is_person(said.keys[start]) and start not in self.players:
            yield start + 1, self.words[start], 0.1, False
        for fill in fills_at(said, template_slot(slot), start):
            end, value = fill.end, fill.value
            if fill.opening:
                continue
            if kind == "word":
                rhymes, revealed = self._rhymes(value), value in expectation.likely_words
                if (narrow == "revealed" and not revealed) or (narrow == "rhyme" and not rhymes):
                    continue
                if rhymes or revealed:
                    yield end, value, 1.0 if small else 0.1 * (narrow != "revealed"), small
                elif self._could_be_any_word(term) and " " not in value:
                    yield end, value, 0.08 + 0.12 * (term.sense in self.corpus.senses), True
            elif kind.endswith("player"):
                if narrow != "speaker" or value == expectation.speaker:
                    yield end, value, (0.8 if small else 0.0) + 0.02 * (narrow == kind), False
            elif kind == "letters":
                wordy = sum(len(key) > 1 and key in FUNCTION_WORDS for key in said.keys[start:end])
                if len(value) > 1 + self._is_article(start):
                    letters = " ".join(_TILES.get(letter, letter) for letter in value.upper())
                    yield end, letters, 0.5 * wordy + 0.4 * (len(value) == 2), False
            elif kind == "number":
                yield end, value, 0.3 * small, False
            else:
                is_word = self._placeholder(term) != "{tile}" and end == start + 1
                doubt = (1.0 if small else 0.1) if is_word else 0.0
                yield end, _TILES.get(value, value), doubt, is_word and small

    def _is_article(self, position: int) -> bool:
        """The "a" of "a K", which begins no spelling."""
        said = self.said
        lone = len(said.key(position + 1)) == 1 and len(said.key(position + 2)) != 1
        return said.tokens[position].raw == "a" and lone and len(said.key(position - 1)) != 1

    def _could_be_any_word(self, term: Term) -> bool:
        key = self.said.keys[term.token]
        if term.weight != PLAIN or key in FUNCTION_WORDS or key in FILLERS or len(key) == 1:
            return False
        if key.endswith("thing") or key in ("none", "loads", "lots"):
            return False
        return term.token not in self.players and key != self.said.expectation.card

    def _names(self, slot: str, at: int) -> Iterator[tuple[int, str, float, bool]]:
        said, start = self.said, self.terms[at].token
        asked = said.expectation.kind == "name"
        owning = slot.endswith("'s")
        for end, value, *_ in fills_at(said, template_slot(slot).removesuffix("'s"), start):
            if value.endswith("'s") != owning:
                continue
            value = value.removesuffix("'s")
            terms = [term for term in self.terms if start <= term.token < end]
            evident = all(self.is_name(term.token) for term in terms if term.stem != "and")
            if evident:
                yield end, value.replace("\n", ", "), 0.02, False
            elif asked and end == start + 1 and terms[0].weight == PLAIN:
                yield end, value, 0.3 if terms[0].sense in self.corpus.senses else 0.15, True

    def is_name(self, position: int) -> bool:
        token = self.said.tokens[position]
        word = self.words[position].removesuffix("'s")
        if token.key in FUNCTION_WORDS or len(word) < 2:
            return False
        opens = not self.said.text[: token.start].strip() or not set(".!?").isdisjoint(token.gap)
        if token.raw[0].isupper() and not opens:
            return True
        if word in map(str.lower, self.said.expectation.known_names):
            return True
        (term, *_) = terms_of([word])
        unlisted = term.sense not in self.corpus.senses and term.weight == PLAIN
        return unlisted and entry_for(word).kind != EVERYDAY

    def _is_plain_rhyme(self, term: Term) -> bool:
        return term.weight == PLAIN and self._rhymes(self.words[term.token])

    def _rhymes(self, word: str) -> bool:
        return word != self.said.expectation.card and bool(self.said.rhyme(word))


def _has_word(terms: tuple[Term, ...]) -> bool:
    return any(term.sense[0] != "{" for term in terms)


query_for = lru_cache(maxsize=32)(Query)  # one line is asked about in several ways

_TILES = {"?": "blank", "*": "steal"}
