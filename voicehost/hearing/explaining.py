"""The ways in which some words might have come to be said at a prompt, and the chance of each."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import lru_cache, partial
from itertools import chain, groupby
from math import inf, log
from typing import NamedTuple

from rapidfuzz.distance import OSA

from voicehost.hearing.bigram import Words
from voicehost.hearing.talk import PADDING, log_chance_in_talk
from voicehost.hearing.vocabulary import Ending, Node, Vocabulary
from voicehost.language.fillers import HESITATIONS, OPENINGS
from voicehost.language.parser import WAKE_WORD, understand

_TALK = 0.02  # the chance of table talk of any one length, when a reply is due
_TALK_AMID_CHATTER = 1.0
_LONE_WORD = 0.5  # high, as taking "nine" for "no" costs more than asking again
# Where one of these is the reply, one word is most unlikely to be anything else.
_LONE_WORD_BESIDE = {"{word}": 0.0003, "{name}": 0.05, "{names}": 0.05, "{letters}": 0.02}
_COMMONEST_ALONE = 0.0005  # "the" fills sentences, but is seldom said by itself
_UNLISTED_WORD = 1e-6  # one that the recogniser had to make out of two others
_COINCIDENCE = 0.1  # talk that is a command, word for word, when the table is attending
_NOISE = 0.05
_WORDLESS = 0.01  # low, as the recogniser often takes a muffled word for silence
_BREAKING_OFF = 0.03  # a pause in mid-phrase
_ANOTHER_NAME = 0.5  # after a pause in a list
_ADDRESSED = 3.0  # a command after "host", against the bare command
_ADDRESSED_REPLY = 0.01  # hardly anybody says "host" before a reply
_COURTEOUS = 0.03  # "could you" before a command
_NAME_ALONE = 0.002  # "host", and then a pause
_HESITATING = 0.01
_REPEATED = 0.02
_REPEATED_PADDING = 0.3  # "ha ha ha"
_SPELLING_THE_WORD, _SPELLING_ANOTHER = 6.0, -2.5  # log odds for the letters that follow a word

# Stray words around a phrase cost this much each, on top of their chance as talk. They are forgiven
# around a harmless reply, but "are you ready" is not "ready", nor "don't take B" a move.
_STRAY_FORGIVEN = log(0.1)
_STRAY = log(0.002)
_MOST_STRAYS = 4
_LONGEST_PADDING = max(map(len, PADDING))


class Kind(Enum):
    PHRASE = auto()  # said to the host
    OPENING = auto()  # the start of a phrase
    NOISE = auto()  # no words, or only "um"
    TALK = auto()  # said to somebody else


class Explanation(NamedTuple):
    kind: Kind
    log_chance: float
    text: str = ""  # of a phrase: for the parser, without padding or stand-ins
    ending: Ending | None = None
    going_on: float = 0.0  # the chance that more follows which would change the meaning
    listing: bool = False  # it ends in letters, which people give slowly

    @property
    def wanted(self) -> bool:
        return self.ending is not None and self.ending.wanted


class _Edge(NamedTuple):
    """The words on one side of a phrase."""

    log_chance: float
    strays: int

    def cost(self, per_stray: float) -> float:
        return self.log_chance + self.strays * per_stray


class _Place(NamedTuple):
    """How far some words have led through the templates."""

    node: Node
    at: int
    log_chance: float = 0.0
    fills: Words = ()
    listing: bool = False
    addressed: bool = False
    courteous: bool = False


class Explainer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._explain = lru_cache(maxsize=256)(partial(explain, vocabulary=vocabulary))
        self.understand = lru_cache(maxsize=256)(
            partial(understand, expectation=vocabulary.expectation, typed=False)
        )

    def explain(self, fits: Mapping[Words, float]) -> dict[Words, list[Explanation]]:
        return {words: self._explain(words) for words in fits}


def explain(words: Words, vocabulary: Vocabulary) -> list[Explanation]:
    found = list(_for_the_host(words, vocabulary))
    talk = _as_talk(words, vocabulary)
    word_for_word = any(each.text == " ".join(words) and _is_fixed(each) for each in found)
    if word_for_word and not vocabulary.expectation.amid_chatter:
        talk = talk._replace(log_chance=talk.log_chance + log(_COINCIDENCE))
    found.append(talk)
    once = tuple(word for word, _ in groupby(words))
    if len(once) < len(words):  # "no, no, no"
        found += [
            each._replace(log_chance=each.log_chance + log(_REPEATED))
            for each in _for_the_host(once, vocabulary)
            if not each.listing
        ]
    return found


def _as_talk(words: Words, vocabulary: Vocabulary) -> Explanation:
    if HESITATIONS.issuperset(words):
        hesitating = any(word.isalpha() for word in words)
        log_chance = log(_NOISE if words else _WORDLESS) + _edges(words)[-1].cost(_STRAY_FORGIVEN)
        return Explanation(Kind.NOISE, log_chance, going_on=float(hesitating))
    amid_chatter = vocabulary.expectation.amid_chatter
    log_chance = sum(map(log_chance_in_talk, words))
    chance = _TALK_AMID_CHATTER if amid_chatter else _TALK
    if len(words) == 1:
        log_chance = min(log_chance, log(_COMMONEST_ALONE))
        chance = min(_LONE_WORD_BESIDE.get(slot, _LONE_WORD) for slot in ("", *vocabulary.bare))
    elif len(words) == 2 and not vocabulary.open_ended:
        log_chance = max(log_chance, log(_UNLISTED_WORD / chance))
    return Explanation(Kind.TALK, log(chance) + log_chance)


def _is_fixed(explanation: Explanation) -> bool:
    return explanation.ending is not None and not explanation.ending.gist[1]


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
        edges.append(max(options, key=lambda edge: edge.cost(_STRAY_FORGIVEN)))
    return edges


def _for_the_host(words: Words, vocabulary: Vocabulary) -> Iterator[Explanation]:
    before, after = _edges(words), _edges(words, backwards=True)[::-1]
    for start, lead in enumerate(before[:-1]):
        if lead.strays > _MOST_STRAYS:
            break
        beginnings = [_Place(vocabulary.root, start)]
        if words[start] == WAKE_WORD:
            beginnings.append(_Place(vocabulary.root, start + 1, log(_ADDRESSED), addressed=True))
        beginnings += [
            _Place(vocabulary.root, start + len(courtesy), log(_COURTEOUS), courteous=True)
            for courtesy in OPENINGS
            if words[start : start + len(courtesy)] == courtesy
        ]
        for place in chain.from_iterable(_walk(words, each, vocabulary) for each in beginnings):
            node, trail = place.node, after[place.at]
            if place.courteous and (node.ending is None or node.ending.wanted):
                continue  # "give me tea" is no way to give an answer
            if node.ending and trail.strays <= _MOST_STRAYS:
                yield _as_phrase(place, node.ending, (lead, trail), vocabulary)
            elif node.beyond and not node.ending and place.at == len(words):
                onward = _NAME_ALONE if node is vocabulary.root else sum(node.beyond.values())
                log_chance = place.log_chance + lead.cost(_STRAY) + log(_BREAKING_OFF * onward)
                yield Explanation(Kind.OPENING, log_chance, going_on=1.0, listing=place.listing)


def _as_phrase(
    place: _Place, ending: Ending, edges: tuple[_Edge, _Edge], vocabulary: Vocabulary
) -> Explanation:
    names = "{names}" in ending.expansion
    strict = ending.phrasing.costly or vocabulary.expectation.amid_chatter or place.listing or names
    per_stray = _STRAY_FORGIVEN if ending.wanted and not strict else _STRAY
    log_chance = place.log_chance + log(ending.chance) + sum(it.cost(per_stray) for it in edges)
    fills = iter(place.fills)
    text = " ".join(next(fills) if "{" in token else token for token in ending.expansion)
    if place.addressed:
        text = f"{WAKE_WORD} {text}"
        log_chance += log(_ADDRESSED_REPLY) if ending.wanted else 0.0
    beyond = place.node.beyond
    other = sum(beyond.values()) - beyond.get(ending.gist, 0.0)
    going_on = _ANOTHER_NAME if names else other / (other + ending.chance)
    return Explanation(Kind.PHRASE, log_chance, text, ending, going_on, place.listing)


def _walk(words: Words, place: _Place, vocabulary: Vocabulary) -> Iterator[_Place]:
    """This place in the tree of templates, and every other that the words lead on to."""
    yield place
    node, at = place.node, place.at
    if at == len(words):
        return
    if onward := node.words.get(words[at]):
        yield from _walk(words, place._replace(node=onward, at=at + 1, listing=False), vocabulary)
    elif words[at] in HESITATIONS and node is not vocabulary.root and not place.listing:
        hesitant = place._replace(at=at + 1, log_chance=place.log_chance + log(_HESITATING))
        yield from _walk(words, hesitant, vocabulary)
    for token, onward in node.slots.items():
        for fill in vocabulary.slots[token].fills(words, at):
            total = place.log_chance + fill.log_chance
            if token == "{letters}" and place.fills:
                total += _agreement(place.fills[-1], fill.text.replace(" ", ""))
            fills, listing = (*place.fills, fill.text), token == "{letters}"
            filled = place._replace(
                node=onward, at=fill.end, log_chance=total, fills=fills, listing=listing
            )
            yield from _walk(words, filled, vocabulary)


def _agreement(word: str, letters: str) -> float:
    """Nearly the same for a misspelling as for the word, which must not put the spelling right."""
    if not word.islower():  # a player's name
        return 0.0
    distance = OSA.distance(word, letters) if len(word) > 2 else inf
    return _SPELLING_THE_WORD - distance if distance <= 1 + len(word) // 5 else _SPELLING_ANOTHER
