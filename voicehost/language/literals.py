"""Which of the templates' own words a token can stand for."""

from collections.abc import Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voicehost.language.grammar import Grammar
from voicehost.language.sentence import Fill, Sentence
from voicehost.language.sounds import is_everyday
from voicehost.language.tokens import spelling

_SAME_WORD = {"ok": "okay", "okay": "ok", "spelt": "spelled", "spelled": "spelt"}
_CONTRACTS_TO = {"is": "s", "us": "s", "am": "m", "are": "re", "have": "ve", "will": "ll"}
_KEYBOARD_REPLIES = {"y": "yes", "n": "no", "?": "help"}


def literals_at(said: Sentence, grammar: Grammar, position: int) -> Iterator[Fill]:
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
