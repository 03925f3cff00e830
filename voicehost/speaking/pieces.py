"""Cutting a line into pieces that are quick to render and likely to be said again."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import TypeAlias

from voicehost.language.letters import NATO
from voicehost.speaking.phonemes import phones_of, possessive
from voicehost.speaking.spoken_form import spoken_form
from voicehost.speech import Letter, Line, Part, Pronounced, plain

LONGEST_PIECE = 56  # characters; nothing of a piece is heard until all of it is rendered
SENTENCE_PAUSE, CLAUSE_PAUSE, BREATH_PAUSE = 0.26, 0.11, 0.06  # seconds
PAUSES = dict.fromkeys(".!?", SENTENCE_PAUSE) | dict.fromkeys(",;:", CLAUSE_PAUSE)

_ABBREVIATIONS = {"mr.", "mrs.", "ms.", "dr.", "st.", "mt."}
_JOINING_WORDS = {"and", "or", "but", "that", "which", "when", "with", "from", "for", "in", "to"}

# A piece as an engine receives it: text to be read, and words with their phones.
Script: TypeAlias = list[tuple[str, tuple[str, ...]]]


@dataclass(frozen=True)
class Piece:
    parts: Line
    pause: float  # the silence that follows, unless the line ends here


def pieces_of(line: Line, phonetic_letters: bool = False) -> list[Piece]:
    words = _words(tuple(_phonetic(part) if phonetic_letters else part for part in line))
    pieces = []
    for sentence in _split_after(words, ".!?;"):
        for is_letter, stretch in groupby(_weak_articles(sentence), key=_is_letter):
            alike = list(stretch)
            for run in [[word] for word in alike] if is_letter else _runs(alike):
                parts = _merged(tuple(part for word in run for part in (" ", *word))[1:])
                if any(character.isalnum() for character in plain(parts)):
                    pause = PAUSES.get(plain(parts)[-1], BREATH_PAUSE)
                    pieces.append(Piece(parts[:1] if is_letter else parts, pause))
    return pieces


def script_of(parts: Line) -> Script:
    script: Script = []
    for part in parts:
        if not isinstance(part, str):
            script.append((spoken_form(part.text), phones_of(part)))
        elif script and script[-1][1] and re.match(r"'s\b", part):
            text, phones = script.pop()
            script += [(f"{text}'s", possessive(phones)), (part[2:], ())]
        else:
            script.append((part, ()))
    return script


def lone_letter(script: Script) -> str | None:
    (text, phones), *rest = script
    return text if not rest and phones and phones == phones_of(Letter(text)) else None


def _is_letter(word: Line) -> bool:
    """A letter is a piece of its own, so it sounds the same, and as clear, wherever it stands."""
    return isinstance(word[0], Letter) and not any(map(str.isalnum, plain(word[1:])))


def _weak_articles(sentence: list[Line]) -> list[Line]:
    """Cut off from the letter that follows it, "a" would be read as another letter."""
    return [
        (Pronounced("a", ("AH0",)),)
        if word == ("a",) and following and _is_letter(following)
        else word
        for word, following in zip(sentence, [*sentence[1:], ()], strict=True)
    ]


def _phonetic(part: Part) -> Part:
    return NATO.get(part.text, part) if isinstance(part, Letter) else part


def _merged(parts: Line) -> Line:
    merged: list[Part] = []
    for is_text, run in groupby(parts, key=lambda part: isinstance(part, str)):
        alike = tuple(run)
        merged.extend([plain(alike)] if is_text else alike)
    return tuple(merged)


def _words(line: Line) -> list[Line]:
    """What stands between spaces: a word or a pinned part, with its punctuation."""
    words: list[Line] = [()]
    for part in _merged(line):
        if not isinstance(part, str):
            words[-1] += (part,)
            continue
        for token in re.findall(rf"\s+|\S{{1,{LONGEST_PIECE}}}", spoken_form(part)):
            if token.isspace() or len(plain(words[-1])) >= LONGEST_PIECE:
                words.append(())
            if not token.isspace():
                words[-1] += (token,)
    return [word for word in words if plain(word)]


def _split_after(words: list[Line], marks: str) -> list[list[Line]]:
    runs: list[list[Line]] = [[]]
    for word in words:
        runs[-1].append(word)
        text = plain(word).lower()
        if text[-1] in marks and text not in _ABBREVIATIONS:
            runs.append([])
    return [run for run in runs if run]


def _length(words: list[Line]) -> int:
    """In characters, with a digit counted as the word that it stands for."""
    text = " ".join(map(plain, words))
    return len(text) + 5 * sum(map(str.isdigit, text))


def _runs(sentence: list[Line]) -> list[list[Line]]:
    """Clause by clause, since clauses come again far more often than whole sentences."""
    return [run for clause in _split_after(sentence, ",:") for run in _shortened(clause)]


def _shortened(clause: list[Line]) -> list[list[Line]]:
    """Cut a long clause near its middle, if possible before a word such as "and"."""
    if _length(clause) <= LONGEST_PIECE or len(clause) == 1:
        return [clause]

    def awkwardness(cut: int) -> float:
        natural = plain(clause[cut]).lower() in _JOINING_WORDS
        return abs(cut / len(clause) - 0.5) - (0.25 if natural else 0)

    cut = min(range(1, len(clause)), key=awkwardness)
    return _shortened(clause[:cut]) + _shortened(clause[cut:])
