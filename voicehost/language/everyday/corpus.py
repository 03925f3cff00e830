"""The labelled lines, and which of them apply at a prompt.

A row has `at` (the kinds of prompt, or what they are `about`; empty for all), `meant` and `said`.
`said` is a template. `meant` is a documented line, so the prompt's own grammar says what it means.
"""

import csv
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from sys import intern
from typing import NamedTuple
from zlib import crc32

from voicehost.language.everyday.terms import PADDING, Term, terms_of
from voicehost.language.expectation import Expectation, Phrasing
from voicehost.language.grammar import compiled
from voicehost.language.matching import Match
from voicehost.language.ranking import ranked_matches
from voicehost.language.sentence import Sentence
from voicehost.language.templates import Expansion, expand
from voicehost.language.tokens import tokenise

SHARED = Path(__file__).with_name("lines.csv")
REMARK = "remark"  # a reaction, which may come with a request
TALK = "talk"  # said to somebody else, or a request denied
OPEN_SLOTS = frozenset({"word", "name", "names", "letters", "text"})
SLOT = re.compile(r"\{(\w+)\}")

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


class _Row(NamedTuple):
    meant: str  # documented lines, parted by " | ": the first that the prompt takes
    at: frozenset[str] = frozenset()
    cue: bool = False
    asked: bool = False


class Example(NamedTuple):
    words: tuple[str, ...]
    meant: str
    at: frozenset[str]
    cue: bool
    asked: bool

    @property
    def terms(self) -> tuple[Term, ...]:
        return _terms(self.words, asked=self.asked)

    @property
    def slots(self) -> tuple[str, ...]:
        return tuple(word for word in self.words if word[0] == "{")

    @property
    def for_host(self) -> bool:
        return self.meant not in (REMARK, TALK)


_terms = lru_cache(maxsize=1024)(terms_of)


class _Section:
    """Examples that always apply together, so that prompts can share them.

    Few are ever looked at, so they are kept as text: a line of a row's number and the words.
    """

    def __init__(self, rows: Iterable[tuple[_Row, Iterable[Expansion]]]) -> None:
        self._rows: list[_Row] = []
        self.cues: list[tuple[frozenset[str], Example]] = []
        self.by_outline: dict[str, str] = {}
        self.uses: dict[str, Counter[str]] = defaultdict(Counter)  # each label's rows, by sense
        for number, (row, expansions) in enumerate(rows):
            self._rows.append(row)
            used = set[str]()
            for words in expansions:
                terms = terms_of(words, asked=row.asked)
                used.update(term.sense for term in terms)
                if row.cue:
                    self.cues.append((senses(terms), Example(words, *row)))
                else:
                    earlier = self.by_outline.get(key := outline(terms), "")
                    self.by_outline[key] = f"{earlier}{number} {' '.join(words)}\n"
            self.uses[row.meant].update(used)

    def with_outline(self, key: str) -> Iterator[Example]:
        return (example for _, example in self._numbered(key))

    def _numbered(self, key: str) -> Iterator[tuple[str, Example]]:
        for line in self.by_outline[key].splitlines():
            number, *words = line.split()
            yield number, Example(tuple(words), *self._rows[int(number)])

    def __iter__(self) -> Iterator[Example]:
        yield from (example for _, example in self.cues)
        yield from chain.from_iterable(map(self.with_outline, self.by_outline))

    def by_row(self) -> Iterator[list[Example]]:
        """Each row's examples. A cue is a row by itself."""
        rows = defaultdict(list)
        for number, example in chain.from_iterable(map(self._numbered, self.by_outline)):
            rows[number].append(example)
        return chain(rows.values(), ([example] for _, example in self.cues))


class _Index:
    """The outlines of some sections, or only those that have a given character."""

    def __init__(self, sections: tuple[_Section, ...], having: str) -> None:
        self._outlines = [key for each in sections for key in each.by_outline if having in key]
        self._holding: dict[str, array[int]] = {}

    def sharing(self, marks: set[str]) -> list[str]:
        for mark in marks.difference(self._holding):
            places = [at for at, each in enumerate(self._outlines) if mark in each]
            self._holding[mark] = array("I", places)
        places = sorted(set[int]().union(*(self._holding[mark] for mark in marks)))
        return [self._outlines[at] for at in places]


_shared_index = cache(_Index)


class Corpus:
    """The examples of one prompt, indexed for `nearest.py`."""

    def __init__(
        self, paths: tuple[Path, ...], tags: frozenset[str], phrasings: tuple[Phrasing, ...]
    ) -> None:
        places = dict.fromkeys((path, at) for path in paths for at in _places(path))
        self.labelled = [_section(path, at) for path, at in places if not at or at & tags]
        self.listed = {each: _listed(each) for each in phrasings}
        self._sections = [*self.labelled, *self.listed.values()]
        self._indexes = {
            any_word: [
                *(_shared_index((each,), having) for each in self.labelled),
                _Index(tuple(self.listed.values()), having),
            ]
            for any_word, having in ((False, ""), (True, _mark("{word}")))
        }
        self.cues = [cue for each in self._sections for cue in each.cues]
        uses = [use for each in self._sections for use in each.uses.items()]
        self.senses = set[str]().union(*(used for _, used in uses))
        self.host_senses = set[str]().union(*(it for by, it in uses if by not in (REMARK, TALK)))

    def sharing(self, marks: str, *, any_word: bool) -> list[str]:
        """The outlines that have any of these characters, or only those with a `{word}` too."""
        found = (index.sharing(set(marks)) for index in self._indexes[any_word])
        return list(dict.fromkeys(chain.from_iterable(found)))

    def with_outline(self, key: str) -> list[Example]:
        holding = (each for each in self._sections if key in each.by_outline)
        return [example for each in holding for example in each.with_outline(key)]

    def knows(self, key: str) -> bool:
        """Whether any example has this outline."""
        return any(key in each.by_outline for each in self._sections)


_corpus = lru_cache(maxsize=8)(Corpus)


def corpus_at(expectation: Expectation) -> Corpus:
    mood = "chatter" if expectation.amid_chatter else "attentive"
    tags = frozenset({expectation.kind, expectation.about, mood})
    return _corpus((*expectation.corpora, SHARED), tags, expectation.wanted + expectation.commands)


def _read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@cache
def _places(path: Path) -> tuple[frozenset[str], ...]:
    return tuple(dict.fromkeys(frozenset(row["at"].split()) for row in _read(path)))


@cache
def _section(path: Path, at: frozenset[str]) -> _Section:
    rows = ((it["meant"], it["said"]) for it in _read(path) if set(it["at"].split()) == at)
    return _Section(
        (_Row(intern(meant), at, said.startswith(_CUE), said.endswith("?")), _expanded(said))
        for meant, said in rows
    )


def _expanded(said: str) -> Iterator[Expansion]:
    # A row may use a slot twice, as {word2}, which no phrasing can.
    template = SLOT.sub(r"<\1>", said.removeprefix(_CUE).removesuffix("?"))
    return (tuple(map(_braced, expansion)) for expansion in expand.__wrapped__(template))


@cache
def _braced(word: str) -> str:
    return word.replace("<", "{").replace(">", "}")


@lru_cache(maxsize=512)
def _listed(phrasing: Phrasing) -> _Section:
    """A phrasing's own lines are examples too, each of itself."""
    return _Section(
        (_Row(" ".join(words)), [words])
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
            if match := read_line(line, len(needed), at):
                return line, match
    return None


@lru_cache(maxsize=1024)
def read_line(line: str, slots: int, expectation: Expectation) -> Match | None:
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
