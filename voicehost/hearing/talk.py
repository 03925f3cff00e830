"""What people say when they are not talking to the host, and around what they say to it."""

from functools import lru_cache
from math import log

from voicehost import phonetics
from voicehost.hearing.bigram import Words
from voicehost.language.fillers import (
    AFTERTHOUGHTS,
    CORRECTIONS,
    FILLERS,
    FUNCTION_WORDS,
    HESITATIONS,
)
from voicehost.language.tokens import UNKNOWN

# In a real sentence each word makes the next likelier than its frequency alone would.
_FLUENCY = 0.8
_RAREST_ZIPF = 2.5

_BETWEEN_PHRASES = FUNCTION_WORDS | FILLERS | CORRECTIONS
_NOISES = ("um", "uh", "er", "hmm", "ah", "ha", UNKNOWN)
_REMARKS = [tuple("i'm" if word == "im" else word for word in remark) for remark in AFTERTHOUGHTS]

# What may come before or after a phrase without changing it, and how often each does.
PADDING: dict[Words, float] = {
    **dict.fromkeys(sorted(_REMARKS), 0.002),
    **{(word,): 0.003 for word in sorted(FILLERS - HESITATIONS)},
    **{(word,): 0.01 for word in _NOISES},
    ("please",): 0.01,
    ("okay",): 0.01,
}


@lru_cache(maxsize=8192)
def log_chance_in_talk(word: str) -> float:
    zipf = 6.5 if word in HESITATIONS else max(phonetics.frequency(word), _RAREST_ZIPF)
    return _FLUENCY * (zipf - 9) * log(10)


def stands_apart(word: str, words: Words) -> bool:
    """Whether a word isn't just part of a turn of phrase, as in "good luck with that"."""
    before = [words[at - 1] if at else "" for at, each in enumerate(words) if each == word]
    return any(not it or it.replace("'", "") in _BETWEEN_PHRASES for it in before)
