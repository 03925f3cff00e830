"""Numbers written in digits, as they are said."""

import re

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NAMES = dict(enumerate(_UNITS.split())) | dict(zip(range(20, 99, 10), _TENS.split(), strict=True))
_LARGE = {10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}
_MOST_DIGITS = 12
_ORDINAL_ENDINGS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "ve": "fth",
    "ht": "hth",
    "ne": "nth",
    "y": "ieth",
    "": "th",
}
_NUMERAL = re.compile(r"([0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)((?:st|nd|rd|th)\b)?")


def in_words(text: str) -> str:
    """Lower-case text with "30" as "thirty" and "21st" as "twenty first"."""
    return _NUMERAL.sub(lambda match: f" {_said(match[1].replace(',', ''), match[2])} ", text)


def _said(digits: str, suffix: str | None) -> str:
    if digits.startswith("0") or len(digits) > _MOST_DIGITS:
        words = " ".join(_NAMES[int(digit)] for digit in digits)
    else:
        words = _cardinal(int(digits))
    if not suffix:
        return words
    ending = next(filter(words.endswith, _ORDINAL_ENDINGS))
    return words.removesuffix(ending) + _ORDINAL_ENDINGS[ending]


def _cardinal(number: int) -> str:
    if number in _NAMES:
        return _NAMES[number]
    unit = next((unit for unit in _LARGE if unit <= number), 10)
    count, rest = divmod(number, unit)
    head = f"{_cardinal(count)} {_LARGE[unit]}" if unit in _LARGE else _NAMES[count * unit]
    return f"{head} {_cardinal(rest)}" if rest else head
