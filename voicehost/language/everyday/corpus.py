"""The labelled lines, and which of them apply at a prompt.

A row has `at` (the kinds of prompt, or what they are `about`; empty for all), `meant` and `said`.
`said` is a template. `meant` is a documented line, so the prompt's own grammar says what it means.
"""

import csv
import re
from array import array
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from voicehost.language.everyday.terms import PADDING, Term, terms_of
from voicehost.language.expectation import Expectation, Phrasing
from voicehost.language.grammar import compiled
from voicehost.language.matching import Match
from voicehost.language.ranking import ranked_matches
from voicehost.language.sentence import Sentence
from voicehost.language.templates import expand
from voicehost.language.tokens import tokenise

SHARED = Path(__file__).with_name("lines.csv")
REMARK = "remark"  # a reaction, which may come with a request
TALK = "talk"  # said to somebody else, or a request denied
OPEN_SLOTS = frozenset({"word", "name", "names", "letters", "text"})
SLOT = re.compile(r"\{(\w+)\}")

_ANYWHERE: frozenset[str] = frozenset()
_CUE = "... "  # begins a row whose words say what is meant, whatever is around them
_NARROWED = {"speaker": "player", "revealed": "word", "rhyme": "word"}
_SLOT_MARKS = {
    **dict.fromkeys(("word", "name", "names"), 1),
    **dict.fromkeys(("player", "other_player"), 2),
    **dict.fromkeys(("tile", "letter", "new_letter"), 3),
    "letters": 4,
    "number": 5,
}
_SAMPLES = {"word": "truck", "name": "Sally", "names": "Sally", "letters": "T R Y", "number": "2"}


@dataclass(frozen=True, slots=True)
class Example:
    words: tuple[str, ...]
    terms: tuple[Term, ...]
    meant: str  # documented lines, parted by " | ": the first that the prompt takes
    at: frozenset[str]
    cue: bool

    @property
    def slots(self) -> tuple[str, ...]:
        return tuple(word for word in self.words if word[0] == "{")

    @property
    def for_host(self) -> bool:
        return self.meant not in (REMARK, TALK)


class _Entry(NamedTuple):
    at: frozenset[str]
    meant: str
    said: str


class Saying(NamedTuple):
    """A line that may be said at a prompt, for the recogniser to listen for."""

    words: tuple[str, ...]
    phrasing: Phrasing | None  # None for table talk
    wanted: bool


class _Section:
    """Examples that always apply together, so that prompts can share their index."""

    def __init__(self, examples: Iterable[Example]) -> None:
        self.examples = tuple(examples)
        self.cues = [(senses(each.terms), each) for each in self.examples if each.cue]
        self.by_outline: dict[str, list[Example]] = {}
        for each in self.examples:
            if not each.cue:
                self.by_outline.setdefault(outline(each.terms), []).append(each)
        self.open = {key: it for key, it in self.by_outline.items() if _mark("{word}") in key}
        self.senses = {term.sense for each in self.examples for term in each.terms}
        self.host_senses = {t.sense for each in self.examples if each.for_host for t in each.terms}


class Index:
    def __init__(self, parts: list[dict[str, list[Example]]]) -> None:
        self.outlines = list(chain(*parts))
        self.examples = list(chain(*(each.values() for each in parts)))  # those of each outline
        self._holding: dict[str, array[int]] = {}

    def sharing(self, marks: str) -> list[int]:
        """The places of the outlines that have any of these characters."""
        for mark in set(marks).difference(self._holding):
            places = [at for at, each in enumerate(self.outlines) if mark in each]
            self._holding[mark] = array("I", places)
        return sorted(set[int]().union(*(self._holding[mark] for mark in set(marks))))


class Corpus:
    """The examples of one prompt, indexed for `nearest.py`."""

    def __init__(
        self, paths: tuple[Path, ...], tags: frozenset[str], phrasings: tuple[Phrasing, ...]
    ) -> None:
        places = dict.fromkeys((path, at) for path in paths for at in _places(path))
        self.labelled = [_section(path, at) for path, at in places if not at or at & tags]
        sections = self.labelled + [_listed(each) for each in phrasings]
        self.every = Index([each.by_outline for each in sections])
        self.open = Index([each.open for each in sections])  # those that take any word
        self.cues = [cue for each in sections for cue in each.cues]
        self.senses = set[str]().union(*(each.senses for each in sections))
        self.host_senses = set[str]().union(*(each.host_senses for each in sections))

    @cached_property
    def known(self) -> frozenset[str]:
        return frozenset(self.every.outlines)


_corpus = lru_cache(maxsize=8)(Corpus)


def corpus_at(expectation: Expectation) -> Corpus:
    mood = "chatter" if expectation.amid_chatter else "attentive"
    tags = frozenset({expectation.kind, expectation.about, mood})
    return _corpus((*expectation.corpora, SHARED), tags, expectation.wanted + expectation.commands)


@cache
def _read(path: Path) -> tuple[_Entry, ...]:
    place = cache(lambda at: frozenset(at.split()))
    with path.open(encoding="utf-8", newline="") as file:
        return tuple(
            _Entry(place(it["at"]), it["meant"], it["said"]) for it in csv.DictReader(file)
        )


@cache
def _places(path: Path) -> tuple[frozenset[str], ...]:
    return tuple(dict.fromkeys(row.at for row in _read(path)))


@cache
def _section(path: Path, at: frozenset[str]) -> _Section:
    return _Section(each for row in _read(path) if row.at == at for each in _examples(*row))


def _examples(at: frozenset[str], meant: str, said: str) -> Iterator[Example]:
    # A row may use a slot twice, as {word2}, which no phrasing can.
    template = SLOT.sub(r"<\1>", said.removeprefix(_CUE).removesuffix("?"))
    for expansion in expand.__wrapped__(template):
        words = tuple(map(_braced, expansion))
        terms = terms_of(words, asked=said.endswith("?"))
        yield Example(words, terms, meant, at, said.startswith(_CUE))


@cache
def _braced(word: str) -> str:
    return word.replace("<", "{").replace(">", "}")


@lru_cache(maxsize=512)
def _listed(phrasing: Phrasing) -> _Section:
    """A phrasing's own lines are examples too, each of itself."""
    return _Section(
        Example(words, terms_of(words), " ".join(words), _ANYWHERE, cue=False)
        for template in phrasing.templates
        for words in expand(template)
        if "{text}" not in words and not all(word[0] == "{" for word in words)
    )


def slot_name(word: str) -> str:
    """`player2` for `{player2}'s`."""
    return word[1 : word.index("}")]


@lru_cache(maxsize=128)
def template_slot(word: str) -> str:
    """The slot that a phrasing would have in its place: `{player}'s` for `{player2}'s`."""
    name = slot_name(word).rstrip("23")
    return f"{{{_NARROWED.get(name, name)}}}{word[word.index('}') + 1 :]}"


def senses(terms: tuple[Term, ...]) -> frozenset[str]:
    return frozenset(t.sense for t in terms if t.weight > PADDING and t.sense[0] != "{")


def outline(terms: tuple[Term, ...]) -> str:
    """A character for each sense, repeated by its weight, so that strings compare as lines do."""
    weighty = [term for term in terms if term.weight > PADDING] or terms
    return "".join([_mark(term.sense) * (round(term.weight * 3) or 1) for term in weighty])


@lru_cache(maxsize=4096)
def _mark(sense: str) -> str:
    if sense[0] == "{":
        slot = slot_name(template_slot(sense))
        return chr(_SLOT_MARKS[slot])
    # One byte compares fastest. Senses that share one are told apart by the alignment.
    return chr(8 + crc32(sense.encode(errors="replace")) % 248)


def documented(meant: str, values: Mapping[str, str], at: Expectation) -> tuple[str, Match] | None:
    """The first of a label's lines that this prompt takes, filled in, and how it reads it."""
    for label in meant.split(" | "):
        needed = SLOT.findall(label)
        if all(name in values for name in needed):
            line = label.format_map(values)
            if match := _read_line(line, len(needed), at):
                return line, match
    return None


@lru_cache(maxsize=1024)
def _read_line(line: str, slots: int, expectation: Expectation) -> Match | None:
    said = Sentence(line, tokenise(line), expectation, typed=True)
    for match in ranked_matches(said, compiled(expectation.wanted), compiled(expectation.commands)):
        # Any word fits {word}, but "pass" as a label is never somebody's answer.
        is_open = any(slot in OPEN_SLOTS for slot, _ in match.path.slots)
        if not match.path.skipped and (not is_open or len(match.path.slots) <= slots):
            return match
    return None


def with_samples(meant: str, expectation: Expectation) -> tuple[str, Match] | None:
    """As `documented`, for any values."""
    players = expectation.players or ("",)
    values = {}
    for name in SLOT.findall(meant):
        slot = slot_name(template_slot(f"{{{name}}}"))
        player = players[0] if name == "player" else players[-1]
        values[name] = player if slot.endswith("player") else _SAMPLES.get(slot, "K")
    return documented(meant, values, expectation)


def sentences(expectation: Expectation) -> tuple[Saying, ...]:
    """Every line of the corpus that means something at this prompt, and the table talk."""
    examples = [each for section in corpus_at(expectation).labelled for each in section.examples]
    labels = {each.meant for each in examples if each.for_host}
    meanings: dict[str, tuple[Phrasing | None, bool]] = {REMARK: (None, False), TALK: (None, False)}
    for label in labels:
        if found := with_samples(label, expectation):
            meanings[label] = found[1].phrasing, found[1].phrasing in expectation.wanted
    return tuple(
        Saying(
            tuple(template_slot(word) if word[0] == "{" else word for word in each.words),
            *meanings[each.meant],
        )
        for each in examples
        if each.meant in meanings
    )
