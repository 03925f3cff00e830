"""Walking an utterance through a grammar, keeping the best way to reach each point."""

from collections.abc import Iterator
from typing import NamedTuple

from voicehost.language.expectation import Phrasing
from voicehost.language.fillers import FILLERS, MID_SENTENCE
from voicehost.language.grammar import Grammar, Node
from voicehost.language.heard import Intent, intent
from voicehost.language.literals import literals_at
from voicehost.language.sentence import Fill, Sentence
from voicehost.language.slots import fills_at
from voicehost.language.spelling import announces


class Path(NamedTuple):
    """How the tokens so far were read."""

    fillers: int = 0  # filler words that fill a slot
    skipped: int = 0  # filler words passed over
    literals: int = 0
    typos: int = 0
    doubt: int = 0
    real_words_mended: int = 0
    slots: tuple[tuple[str, str], ...] = ()

    @property
    def cost(self) -> tuple[int, ...]:
        return self.fillers, self.skipped, -self.literals, self.typos, self.doubt


class Match(NamedTuple):
    phrasing: Phrasing
    order: int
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
    """The templates that fit the utterance or an opening part of it, shortest first."""
    count = len(said.tokens)
    reached: list[dict[Node, Path]] = [{} for _ in range(count + 1)]
    reached[0][grammar.root] = Path()
    for position, paths in enumerate(reached):
        for node, path in paths.items():
            if node.phrasing:
                yield Match(node.phrasing, node.order, path, position)
        if position == count or not paths:
            continue
        for end, node, path in _steps(said, grammar, position, paths):
            known = reached[end].get(node)
            if known is None or path.cost < known.cost:
                reached[end][node] = path


def _steps(
    said: Sentence, grammar: Grammar, position: int, paths: dict[Node, Path]
) -> Iterator[tuple[int, Node, Path]]:
    token = said.tokens[position]
    words = list(literals_at(said, grammar, position))
    for node, path in paths.items():
        for word in words:
            if child := node.words.get(word.value):
                yield word.end, child, _after(path, word, literals=1)
        for (slot, written), child in node.slots.items():
            for fill in fills_at(said, written, position):
                if fill.unspaced and not path.literals:  # or any stray word would be a spelling
                    continue
                step = _after(path, fill, literals=int(slot == "player"))
                if path.literals and _ends_typed_phrase(said, position):
                    step = step._replace(fillers=path.fillers)
                step = step._replace(slots=(*path.slots, (slot, fill.value)))
                if (node.slot, slot) != ("word", "letters"):
                    yield fill.end, child, step
                elif spelled := _word_then_letters(said, step):
                    yield fill.end, child, spelled
        at_edge = node is grammar.root or node.phrasing is not None
        if token.key in (FILLERS if at_edge else MID_SENTENCE) or token.is_symbol:
            yield position + 1, node, path._replace(skipped=path.skipped + 1)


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


def _after(path: Path, fill: Fill, *, literals: int) -> Path:
    return path._replace(
        fillers=path.fillers + fill.fillers,
        literals=path.literals + literals,
        typos=path.typos + fill.typos,
        doubt=path.doubt + fill.doubt,
        real_words_mended=path.real_words_mended + fill.real_word,
    )
