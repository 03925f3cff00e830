"""Numbers as people say and type them."""

import re
from collections.abc import Iterator, Sequence

from voicehost.language.sentence import Fill

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""

TENS = {word: 10 * value for value, word in enumerate(_TENS.split(), start=2)}
CARDINALS = {word: value for value, word in enumerate(_SMALL.split())} | TENS
ORDINALS = {word: value for value, word in enumerate(_ORDINALS.split(), start=1)}

_TYPED = CARDINALS | ORDINALS
_SPOKEN = _TYPED | {"won": 1, "to": 2, "too": 2, "for": 4, "fore": 4, "forth": 4, "ate": 8}
_CARDINAL_WORDS = {value: word for word, value in CARDINALS.items()}
_ORDINAL_WORDS = {value: word for word, value in ORDINALS.items()}
_ROUND = {100: "hundred", 1000: "thousand"}
_DIGITS = re.compile(r"([0-9]{1,4})(st|nd|rd|th)?")


def numbers_at(keys: Sequence[str], start: int, *, typed: bool) -> Iterator[Fill]:
    """Each number that begins at `start`, as digits or "last". In words, up to ninety-nine."""
    if start >= len(keys):
        return
    values = _TYPED if typed else _SPOKEN
    key = keys[start]
    if key == "last":
        yield Fill(start + 1, key)
    elif digits := _DIGITS.fullmatch(key):
        yield Fill(start + 1, str(int(digits[1])))
    elif key in values:
        yield Fill(start + 1, str(values[key]), doubt=int(key not in _TYPED))
        following = keys[start + 1] if start + 1 < len(keys) else ""
        if key in TENS and 1 <= (units := values.get(following, 0)) <= 9:
            yield Fill(start + 2, str(TENS[key] + units), doubt=int(following not in _TYPED))


def in_words(key: str) -> str | None:
    """Digits as they are said, where that is one word: "2", "30", "3rd", "21", "100"."""
    if not (digits := _DIGITS.fullmatch(key)):
        return None
    value, last_words = int(digits[1]), _ORDINAL_WORDS if digits[2] else _CARDINAL_WORDS
    tens, units = divmod(value, 10)
    if 2 <= tens <= 9 and units:
        return f"{_CARDINAL_WORDS[10 * tens]}-{last_words[units]}"
    return last_words.get(value) or (None if digits[2] else _ROUND.get(value))
