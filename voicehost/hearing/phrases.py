"""Weighing a transcript's walk through a prompt's templates, and the words around it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from math import inf, log
from typing import NamedTuple

from rapidfuzz.distance import OSA

from voicehost.caching import cached_method
from voicehost.hearing.bigram import Words
from voicehost.hearing.talk import PADDING, log_chance_in_talk
from voicehost.hearing.vocabulary import Vocabulary
from voicehost.language.fillers import HESITATIONS, OPENINGS
from voicehost.language.grammar import Form, Node, is_slot
from voicehost.language.matching import Path, walk
from voicehost.language.parser import WAKE_WORD
from voicehost.language.sentence import Fill, Sentence
from voicehost.language.slots import in_plain_words

_BREAKING_OFF = 0.03  # a pause in mid-phrase
_ANOTHER_NAME = 0.5  # after a pause in a list
_ADDRESSED = 3.0  # a command after "host", against the bare command
_ADDRESSED_REPLY = 0.01  # hardly anybody says "host" before a reply
_COURTEOUS = 0.03  # "could you" before a command
_NAME_ALONE = 0.002  # "host", and then a pause
_HESITATING = 0.01
_HOMOPHONE = 0.3  # of a template's word
_INEXACT = 0.1  # a slot's value, read from a word that only sounds like it
_TWO_WORDS = 2.0  # a rhyme in two words, against the same words in talk
_REPEATED = 0.02
_REPEATED_PADDING = 0.3  # "ha ha ha"
# Log odds for the letters that follow a word.
_SPELLING_THE_WORD, _SPELLING_IT_BADLY, _SPELLING_ANOTHER = 7.5, -1.0, -2.5

# Stray words around a phrase cost this much each, on top of their chance as talk. They are forgiven
# around a harmless reply, but "are you ready" is not "ready", nor "don't take B" a move.
_STRAY_FORGIVEN = log(0.1)
_STRAY = log(0.002)
_MOST_STRAYS = 4
_LONGEST_PADDING = max(map(len, PADDING))

_OPEN = ("word", "name")

Gist = tuple[str, int]  # an intent, and how many slots are filled


class Phrase(NamedTuple):
    """A template that the words fit, or with no text, one that they only begin."""

    log_chance: float
    text: str  # for the parser, without padding or stand-ins
    wanted: bool = False
    going_on: float = 1.0
    listing: bool = False
    loose: bool = False  # the text leaves out words that may matter
    fixed: bool = False  # it is a template with no slot, word for word
    open_ended: bool = False  # nearly anything would have fitted


class _Edge(NamedTuple):
    """The words on one side of a phrase."""

    log_chance: float
    strays: int = 0
    worded: bool = False  # there is more than "um"

    def cost(self, per_stray: float) -> float:
        return self.log_chance + self.strays * per_stray


class _Start(NamedTuple):
    """Where a phrase may begin, and what came before it."""

    at: int
    lead: _Edge
    addressed: bool = False
    courteous: bool = False


class _Weights:
    """How likely each step through the grammar is at one prompt."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._slots = {token[1:].partition("}")[0]: it for token, it in vocabulary.slots.items()}

    def of_literal(self, fill: Fill) -> float:
        return fill.doubt * log(_HOMOPHONE)

    def of_fill(self, slot: str, fill: Fill, before: Path) -> float:
        if slot == "word" and " " in fill.value:
            return log(_TWO_WORDS) + sum(map(log_chance_in_talk, fill.value.split()))
        log_chance = self._slots[slot].log_chance(fill) + fill.doubt * log(_INEXACT)
        if slot == "letters" and before.slots and before.slots[-1][0] == "word":
            return log_chance + _agreement(before.slots[-1][1], fill.value)
        return log_chance

    def of_filler(self, key: str, node: Node) -> float:
        if not node.depth or node.slot == "letters":
            return -inf  # it is padding
        return log(_HESITATING if key in HESITATIONS else _HESITATING * _INEXACT)


class Phrases:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._expectation = vocabulary, vocabulary.expectation
        self._weights = _Weights(vocabulary)
        self._onward = cached_method(self._chances_onward, 256)

    def within(self, words: Words) -> list[Phrase]:
        found = list(self._walked(words))
        once = tuple(word for word, _ in groupby(words))
        if len(once) < len(words):  # "no, no, no"
            found += [
                each._replace(log_chance=each.log_chance + log(_REPEATED), loose=True, fixed=False)
                for each in self._walked(once)
                if each.text and not each.listing
            ]
        return found

    def _walked(self, words: Words) -> Iterator[Phrase]:
        said = Sentence.heard(words, self._vocabulary.with_stand_ins)
        after = _edges(words, backwards=True)[::-1]
        for start in _starts(words):
            for end, node, path in walk(said, self._vocabulary.grammar, start.at, self._weights):
                if node.endings:
                    if after[end].strays <= _MOST_STRAYS:
                        yield from self._as_phrase(start, node, path, after[end])
                elif end == len(words) and not start.courteous:
                    onward = sum(self._onward(node).values()) if node.depth else _NAME_ALONE
                    log_chance = path.log_chance + start.lead.cost(_STRAY)
                    if onward:
                        log_chance += log(_BREAKING_OFF * onward)
                        listing = node.slot == "letters"
                        yield Phrase(log_chance, "", listing=listing, loose=bool(start.lead.strays))

    def _as_phrase(self, start: _Start, node: Node, path: Path, trail: _Edge) -> Iterator[Phrase]:
        form = max(node.endings, key=self._vocabulary.chance_of)
        chance, wanted = self._vocabulary.chance_of(form), form.phrasing in self._expectation.wanted
        if start.courteous and wanted:
            return  # "give me tea" is no way to give an answer
        names, listing = "{names}" in form.steps, node.slot == "letters"
        strict = form.phrasing.costly or self._expectation.amid_chatter or listing or names
        per_stray = _STRAY_FORGIVEN if wanted and not strict else _STRAY
        log_chance = (
            path.log_chance + log(chance) + start.lead.cost(per_stray) + trail.cost(per_stray)
        )
        values = (value for _, value in path.slots)
        text = " ".join(
            in_plain_words(token, next(values)) if is_slot(token) else token
            for token in form.expansion
        )
        if start.addressed:
            text = f"{WAKE_WORD} {text}"
            log_chance += log(_ADDRESSED_REPLY) if wanted else 0.0
        other = sum(it for gist, it in self._onward(node).items() if gist != _gist(form))
        going_on = _ANOTHER_NAME if names else other / (other + chance)
        # Strays beside a spelling are misheard letters, and must stay as its rivals.
        loose = (start.courteous or start.lead.worded or trail.worded) and not listing
        fixed = not (path.slots or path.doubt or path.skipped or start.at or trail.log_chance)
        open_ended = (
            listing or names or (path.literals < 2 and any(slot in _OPEN for slot, _ in path.slots))
        )
        yield Phrase(log_chance, text, wanted, going_on, listing, loose, fixed, open_ended)

    def _chances_onward(self, node: Node) -> dict[Gist, float]:
        chances: dict[Gist, float] = defaultdict(float)
        for form in node.forms:
            if len(form.steps) > node.depth:
                chances[_gist(form)] += self._vocabulary.chance_of(form)
        return chances


def _gist(form: Form) -> Gist:
    """Equal for "luck" and "luck too", but not for "steal B" and "steal B from Ann"."""
    return form.phrasing.intent, sum(map(is_slot, form.steps))


def _starts(words: Words) -> Iterator[_Start]:
    for at, lead in enumerate(_edges(words)[:-1]):
        if lead.strays > _MOST_STRAYS:
            return
        yield _Start(at, lead)
        if words[at] == WAKE_WORD:
            addressed = lead._replace(log_chance=lead.log_chance + log(_ADDRESSED))
            yield _Start(at + 1, addressed, addressed=True)
        for courtesy in OPENINGS:
            if courtesy[0] == words[at] and words[at : at + len(courtesy)] == courtesy:
                polite = lead._replace(log_chance=lead.log_chance + log(_COURTEOUS))
                yield _Start(at + len(courtesy), polite, courteous=True)


def log_chance_as_padding(words: Words) -> float:
    return _edges(words)[-1].cost(_STRAY_FORGIVEN)


def _edges(words: Words, *, backwards: bool = False) -> list[_Edge]:
    """The likeliest account of the first (or last) n words as padding and strays, for each n."""
    order = -1 if backwards else 1
    words = words[::order]
    edges = [_Edge(0.0, 0)]
    for end, word in enumerate(words, start=1):
        options = [_Edge(edges[-1].log_chance + log_chance_in_talk(word), edges[-1].strays + 1)]
        for start in range(max(0, end - _LONGEST_PADDING), end):
            if chance := PADDING.get(words[start:end][::order]):
                laughing = start and words[start - 1] == word
                before = edges[start]
                options.append(
                    _Edge(before[0] + log(_REPEATED_PADDING if laughing else chance), before.strays)
                )
        likeliest = max(options, key=lambda edge: edge.cost(_STRAY_FORGIVEN))
        edges.append(likeliest._replace(worded=edges[-1].worded or word not in HESITATIONS))
    return edges


def _agreement(word: str, letters: str) -> float:
    """Nearly the same for a misspelling as for the word, which must not put the spelling right."""
    distance = OSA.distance(word, letters) if len(word) > 2 else inf
    if distance <= 1 + len(word) // 5:
        return _SPELLING_THE_WORD - distance
    return _SPELLING_IT_BADLY if distance == 2 and word[0] == letters[0] else _SPELLING_ANOTHER
