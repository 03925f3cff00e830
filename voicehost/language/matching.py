"""Walking a sentence through a grammar, keeping the best way to reach each point."""

from collections import defaultdict
from collections.abc import Iterator
from math import inf
from typing import NamedTuple, Protocol

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voicehost.language.expectation import Phrasing
from voicehost.language.fillers import FILLERS, FUNCTION_WORDS, MID_SENTENCE
from voicehost.language.grammar import Grammar, Node
from voicehost.language.heard import Intent, intent
from voicehost.language.sentence import Fill, Sentence
from voicehost.language.slots import fills_at
from voicehost.language.sounds import is_everyday
from voicehost.language.spelling import announces
from voicehost.language.tokens import spelling

_SAME_WORD = {"ok": "okay", "okay": "ok", "spelt": "spelled", "spelled": "spelt"}
_CONTRACTS_TO = {"is": "s", "us": "s", "am": "m", "are": "re", "have": "ve", "will": "ll"}
_KEYBOARD_REPLIES = {"y": "yes", "n": "no", "?": "help"}


class Path(NamedTuple):
    """How the tokens so far were read."""

    fillers: int = 0  # filler words that fill a slot
    skipped: int = 0  # filler words passed over
    literals: int = 0
    typos: int = 0
    doubt: int = 0
    real_words_mended: int = 0
    slots: tuple[tuple[str, str], ...] = ()
    log_chance: float = 0.0  # where the walk is weighed

    @property
    def cost(self) -> tuple[int, ...]:
        return self.fillers, self.skipped, -self.literals, self.typos, self.doubt


class Weights(Protocol):
    """The log chance of each step of a walk. A step at -inf is not taken."""

    def of_literal(self, fill: Fill) -> float: ...

    def of_fill(self, slot: str, fill: Fill, before: Path) -> float: ...

    def of_filler(self, key: str, node: Node) -> float: ...


class Match(NamedTuple):
    phrasing: Phrasing
    order: tuple[int, int]
    path: Path
    end: int

    @property
    def intent(self) -> Intent:
        return intent(self.phrasing.intent, **dict(self.path.slots))

    @property
    def bare_word(self) -> str:
        """The word, if the template is a `{word}` and nothing else."""
        if self.path.literals == 0 and [slot for slot, _ in self.path.slots] == ["word"]:
            return self.path.slots[0][1]
        return ""


def matches(said: Sentence, grammar: Grammar) -> Iterator[Match]:
    """The templates that fit the sentence or an opening part of it, shortest first."""
    for end, node, path in walk(said, grammar):
        if node.endings:
            form = node.endings[0]
            yield Match(form.phrasing, grammar.order(form), path, end)


def walk(
    said: Sentence, grammar: Grammar, start: int = 0, weights: Weights | None = None
) -> Iterator[tuple[int, Node, Path]]:
    """Each position and node that the tokens from `start` on lead to, and the best path there."""
    reached: dict[int, dict[Node, Path]] = defaultdict(dict, {start: {grammar.root: Path()}})
    while reached:
        paths = reached.pop(position := min(reached))
        for node, path in paths.items():
            yield position, node, path
        if position == len(said.tokens):
            return
        for end, node, path in _steps(said, grammar, position, paths, weights):
            known = reached[end].get(node)
            if known is None or (-path.log_chance, path.cost) < (-known.log_chance, known.cost):
                reached[end][node] = path


def _steps(
    said: Sentence,
    grammar: Grammar,
    position: int,
    paths: dict[Node, Path],
    weights: Weights | None,
) -> Iterator[tuple[int, Node, Path]]:
    token = said.tokens[position]
    words = list(_literals_at(said, grammar, position))
    for node, path in paths.items():
        for word in words:
            if child := node.words.get(word.value):
                weight = weights.of_literal(word) if weights else 0.0
                yield word.end, child, _after(path, word, weight)
        for written, child in node.slots.items():
            for fill in fills_at(said, written, position):
                weight = weights.of_fill(child.slot, fill, path) if weights else 0.0
                if weight == -inf or path.literals < fill.opening:
                    continue
                step = _after(path, fill, weight, child.slot)
                if path.literals and _ends_typed_phrase(said, position):
                    step = step._replace(fillers=path.fillers)
                if (node.slot, child.slot) != ("word", "letters"):
                    yield fill.end, child, step
                elif spelled := _word_then_letters(said, step):
                    yield fill.end, child, spelled
        at_edge = node is grammar.root or bool(node.endings)
        if token.key in (FILLERS if at_edge else MID_SENTENCE) or token.is_symbol:
            total = path.log_chance + (weights.of_filler(token.key, node) if weights else 0.0)
            if total > -inf:
                yield position + 1, node, path._replace(skipped=path.skipped + 1, log_chance=total)


def _ends_typed_phrase(said: Sentence, position: int) -> bool:
    """Nobody types padding where the word should be: "spell well" means it."""
    last = position == len(said.tokens) - 1
    return said.typed and last and not said.tokens[position].after_comma


def _word_then_letters(said: Sentence, path: Path) -> Path | None:
    """Weigh "bee, B, E, E", which names its word first, against a reading as letters alone."""
    (_, word), (_, letters) = path.slots[-2:]
    if announces(said, word, letters):
        return path._replace(fillers=0, doubt=path.doubt - 1)
    if len(letters) <= 2 and letters[0] != word[0]:  # "thank you", "how are you"
        return None
    return path._replace(doubt=path.doubt + 1)


def _after(path: Path, fill: Fill, log_chance: float, slot: str = "") -> Path:
    return Path(
        path.fillers + fill.fillers,
        path.skipped,
        path.literals + (slot in ("", "player", "other_player")),
        path.typos + fill.typos,
        path.doubt + fill.doubt,
        path.real_words_mended + fill.real_word,
        (*path.slots, (slot, fill.value)) if slot else path.slots,
        path.log_chance + log_chance,
    )


def _literals_at(said: Sentence, grammar: Grammar, position: int) -> Iterator[Fill]:
    """Which of the templates' own words the token can stand for."""
    key, end = said.key(position), position + 1
    yield Fill(end, key)
    if key in _SAME_WORD:
        yield Fill(end, _SAME_WORD[key])
    following = said.key(end)
    if following in _CONTRACTS_TO and "'" in grammar.spellings.get(
        short := key + _CONTRACTS_TO[following], ""
    ):
        yield Fill(end + 1, short)
    if len(key) > 1 and len(following) > 1:  # "good bye", "score board"
        yield Fill(end + 1, key + following, doubt=1)
    if not said.typed:
        word = spelling(said.tokens[position:end])
        for homophone in sorted(grammar.homophones(word, said.expectation.accent) - {key}):
            yield Fill(end, homophone, doubt=1)
    elif said.mending:
        yield from _mended(said, grammar, position)


def _mended(said: Sentence, grammar: Grammar, position: int) -> Iterator[Fill]:
    if reply := _KEYBOARD_REPLIES.get(" ".join(said.keys)):
        yield Fill(position + 1, reply)
    typed = said.key(position)
    if typed in FUNCTION_WORDS and len(typed) > 3:  # "there's" is no slip for "where's"
        return
    known = list(grammar.spellings)
    near = process.extract(typed, known, scorer=OSA.distance, score_cutoff=2, limit=None)
    for word, slips, _ in near:
        if slips and _is_slip(typed, word, slips):
            yield Fill(position + 1, word, typos=1, real_word=is_everyday(typed))


def _is_slip(typed: str, word: str, slips: float) -> bool:
    """The shorter the word, the less may differ."""
    if slips == 2:
        return len(word) >= 8
    if len(word) >= 4:
        return True
    return len(typed) >= 3 and set(typed) == set(word)  # swapped or doubled: "yse", "noo"
