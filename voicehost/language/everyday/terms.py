"""Words as they are compared: contractions opened, endings dropped, and each given a weight."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from voicehost.language.fillers import HESITATIONS

PADDING, SMALL, PLAIN, DECISIVE = 0.06, 0.3, 1.0, 1.6
_WEIGHTS = {
    "padding": PADDING,
    "small": SMALL,
    "middling": 0.55,
    "telling": 1.5,
    "decisive": DECISIVE,
}

_DRAWN_OUT = re.compile(r"(.)\1{2,}")
_NOISE = re.compile(r"a?(h+[aeo]+){2,}h*|h+m+|m+|u+[hm]+|e+r+m*|a+h+|a+r+g+h*|u+r*g+h+")
_ENDING = re.compile(r"(?<=...)(ing|ed|(?<![su])s)$")
_DOUBLED_OR_E = re.compile(r"(?<=....)e$|(?<=..([bdgmnprt]))\1$")  # "Ann" is not "an"
_LOST_AN_E = re.compile(r"[^aeiou][aeiou][^aeiouwxy]")


class Term(NamedTuple):
    stem: str
    sense: str  # shared by words that can stand for one another
    weight: float  # what it costs when the other line lacks it
    token: int = -1  # the position of the word that it came from


# These mark a question, as word order alone weighs too little: by its first word, or by a "?".
ASKING, WONDERING = Term("?", "?", 0.95), Term("?", "?", 0.5)


class _Lexicon:
    """The tables of `words.txt`."""

    def __init__(self) -> None:
        rows: dict[str, list[str]] = {}
        for row in Path(__file__).with_name("words.txt").read_text("utf-8").splitlines():
            if row.startswith("["):
                section = rows.setdefault(row.strip("[]"), [])
            elif row and not row.startswith("#"):
                section.append(row)
        pairs = (pair.split("=") for row in rows["short"] for pair in row.split(","))
        self.short = {short.strip(): full.split() for short, full in pairs}
        self.weights = {
            _stem(word): weight
            for name, weight in _WEIGHTS.items()
            for word in " ".join(rows[name]).split()
        }
        alike = [list(map(_stem, row.split())) for row in rows["alike"]]
        self.senses = {stem: stems[0] for stems in alike for stem in stems}
        self.asking = frozenset(map(_stem, " ".join(rows["asking"]).split()))
        self.people = frozenset(" ".join(rows["people"]).split())
        self.phrases: dict[tuple[str, str], list[list[str]]] = {}
        for phrase in ",".join(rows["phrases"]).split(","):
            stems = [_stem(part) for word in phrase.split() for part in self.opened(word)]
            self.phrases.setdefault((stems[0], stems[1]), []).append(stems)

    def opened(self, word: str) -> list[str]:
        if word != "huh" and (word in HESITATIONS or _NOISE.fullmatch(word)):
            return ["um"]
        key = word.replace("'", "")
        if _DRAWN_OUT.search(key):
            once = _DRAWN_OUT.sub(r"\1", key)
            key = (
                once
                if once in ("no", "so") or _stem(once) in self.weights
                else _DRAWN_OUT.sub(r"\1\1", key)
            )
        return self.short.get(word) or self.short.get(key) or [key]


_lexicon = lru_cache(maxsize=1)(_Lexicon)


def is_person(word: str) -> bool:
    """Whether it is a way to address somebody at the table: "Mum", "sweetheart"."""
    return word in _lexicon().people


def _stem(word: str) -> str:
    """The same for take, takes and taking, but not for win and wine."""
    stem = word if word in ("evening", "news", "nothing") else _ENDING.sub("", word)
    if len(word) - len(stem) > 1 and _LOST_AN_E.fullmatch(stem):
        return stem + "e"
    return _DOUBLED_OR_E.sub("", stem)


def _parts(word: str) -> tuple[tuple[str, str, float], ...]:
    if word.startswith("{"):
        return ((word, word, PLAIN),)
    lexicon = _lexicon()
    senses = [(stem, lexicon.senses.get(stem, stem)) for stem in map(_stem, lexicon.opened(word))]
    return tuple(
        (stem, sense, lexicon.weights.get(stem) or lexicon.weights.get(sense, PLAIN))
        for stem, sense in senses
    )


@lru_cache(maxsize=4096)
def _placed(word: str, position: int) -> tuple[Term, ...]:
    """Cached, as thousands of examples are read at a time."""
    return tuple(Term(*part, position) for part in _parts(word))


@lru_cache(maxsize=4096)
def _as_padding(term: Term) -> Term:
    return term._replace(weight=PADDING)


def terms_of(words: Sequence[str], *, asked: bool = False) -> tuple[Term, ...]:
    """The terms of lower-case words and `{slot}`s. `asked`: they end in a question mark."""
    lexicon = _lexicon()
    terms = [term for at, word in enumerate(words) for term in _placed(word, at)]
    stems = [term.stem for term in terms]
    for start, pair in enumerate(pairwise(stems)):
        for phrase in lexicon.phrases.get(pair, ()):
            if stems[start : start + len(phrase)] == phrase:
                for at in range(start, start + len(phrase)):
                    terms[at] = _as_padding(terms[at])
    if len(terms) > 2 and stems[0] == "right":
        terms[0] = _as_padding(terms[0])
    first = next((term for term in terms if term.weight > PADDING), None)
    polite = asked and any(term.sense == "can" and term.weight == PADDING for term in terms)
    courteous = any(term.sense == "can" for term in terms[: terms.index(first) if first else 0])
    if first and courteous and first.stem in _ORDERS:  # "can I have", "could you do"
        return tuple(terms)
    if first and (first.stem in lexicon.asking or (asked and not polite)):
        following = stems[terms.index(first) + 1 :][:1]
        if asked or following not in (["not"], ["it"], ["a"], []) or first.stem not in _ORDERS:
            terms.insert(0, ASKING if first.stem in lexicon.asking else WONDERING)
    return tuple(terms)


_ORDERS = frozenset(
    map(_stem, ("do", "did", "have", "can", "could", "will"))
)  # "do it", "have a go", "can't"
