"""Written text as a person would say it, with nothing left that an engine could take for markup.

Every engine reads plain numbers and ordinals well, so these stay as digits.
"""

import re
import unicodedata
from collections.abc import Callable

_MARKUP = re.compile(r"[\[\]<>{}\\|^~*_`\"“”]")
_TYPOGRAPHY = str.maketrans(
    {"\u2018": "'", "\u2019": "'", "\u2014": ", ", "…": "... ", "(": ", ", ")": ", "}
)

# Whose numerals are said "the eighth", and which words are followed by a plain number.
_RULERS = (
    "Albert|Alexander|Alfonso|Amenhotep|Baldwin|Benedict|Boniface|Carlos|Catherine|Charles|"
    "Christian|Clement|Cleopatra|Constantine|Darius|David|Edward|Elizabeth|Felipe|Ferdinand|"
    "Francis|Frederick|George|Gregory|Gustav|Harald|Harold|Henri|Henry|Innocent|Isabella|Ivan|"
    "James|John|Joseph|Leo|Leopold|Louis|Ludwig|Malcolm(?! X)|Margrethe|Mary|Mehmed|Napoleon|"
    "Nicholas|Otto|Paul|Peter|Philip|Pius|Ptolemy|Rameses|Ramesses|Ramses|Richard|Robert|"
    "Thutmose|Urban|Wilhelm|William|Xerxes"
)
_TITLES = "King|Queen|Pope|Emperor|Empress|Tsar|Czar|Pharaoh|Sultan|Kaiser|Prince"
_COUNTED = "War|Part|Act|Scene|Chapter|Book|Volume|Episode|Phase|Stage|Grade|Type|Bowl|Saturn|Rocky"
_NUMERAL = r"(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?![\w-]|'(?!s\b))"
_NUMERAL_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50}

_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_MONEY = {  # one, several, one hundredth, several hundredths
    "$": ("dollar", "dollars", "cent", "cents"),
    "£": ("pound", "pounds", "penny", "pence"),
    "€": ("euro", "euros", "cent", "cents"),
    "¥": ("yen", "yen", "sen", "sen"),
    "₹": ("rupee", "rupees", "paisa", "paise"),
}
_MULTIPLES = {"k": "thousand", "m": "million", "bn": "billion"}
_UNITS = {
    "mm": "millimetre", "cm": "centimetre", "km": "kilometre", "mg": "milligram",
    "kg": "kilogram", "ml": "millilitre", "oz": "ounce", "lb": "pound", "lbs": "pound",
    "¢": "cent", "ft": "foot", "mph": "mile an hour", "km/h": "kilometre an hour",
    "°C": "degree Celsius", "°F": "degree Fahrenheit",
}  # fmt: skip
_FRACTIONS = {2: "half", 3: "third", 4: "quarter", 5: "fifth", 8: "eighth", 10: "tenth"}
_POWERS = {"²": " squared", "³": " cubed"}
_IRREGULAR_PLURALS = {"half": "halves", "foot": "feet"}
_YEAR = r"(?<![\d.,])(1\d|20(?=[1-9]))(\d\d)(?![.,]?\d)"
_BEFORE_A_YEAR = (
    "in|of|by|since|from|until|till|before|after|during|between|around|year|the|early|late|AD|"
    "January|February|March|April|May|June|July|August|September|October|November|December"
)


def spoken_form(text: str) -> str:
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " and ", text)  # else 1½ would become 11/2
    text = re.sub(r"(?<=\w)[²³]", lambda raised: _POWERS[raised[0]], text)
    text = unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))
    text = "".join(map(_readable, text))
    for pattern, said in _RULES:
        text = pattern.sub(said, text)
    return _MARKUP.sub(" ", text)


def _readable(character: str) -> str:
    """eSpeak spells out a whole word for one accent that it doesn't know, such as Vietnamese's."""
    if not character.isprintable():
        return " "
    bare = unicodedata.normalize("NFD", character)[0]
    return bare if character > "\u017f" and bare.isascii() else character


def _value(numeral: str) -> int:
    values = [_NUMERAL_VALUES[letter] for letter in numeral.upper()]
    pairs = zip(values, [*values[1:], 0], strict=True)
    return sum(-value if value < following else value for value, following in pairs)


def _ruler(match: re.Match[str]) -> str:
    number = _value(match[2])
    ending = "th" if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{match[1]} the {number}{ending}"


def _counted(match: re.Match[str]) -> str:
    return f"{match[1]} {_value(match[2])}"


def _amount(number: str, unit: str) -> str:
    noun, space, rest = unit.partition(" ")
    if number != "1":
        noun = _IRREGULAR_PLURALS.get(noun, f"{noun}s")
    return f"{number} {noun}{space}{rest}"


def _money(match: re.Match[str]) -> str:
    one, several, hundredth, hundredths = _MONEY[match["sign"]]
    number = match["number"]
    if multiple := (match.groupdict().get("multiple") or "").strip().lower():
        return f"{number} {_MULTIPLES.get(multiple, multiple)} {several}"
    whole, _, change = number.partition(".")
    if len(change) != 2:
        whole, change = number, ""
    change = change.lstrip("0")
    said = [f"{whole} {one if whole == '1' else several}"] if whole != "0" or not change else []
    if change:
        said.append(f"{change} {hundredth if change == '1' else hundredths}")
    return " and ".join(said)


def _fraction(match: re.Match[str]) -> str:
    top, name = match[1], _FRACTIONS.get(int(match[2]))
    if name is None or int(top) >= int(match[2]):
        return match[0].replace("\u2044", " over ")
    return "a half" if name == "half" else _amount(top, name)


def _year(match: re.Match[str]) -> str:
    century, rest = match[1], match[2]
    if rest == "00":
        return match[0] if century == "10" else f"{century} hundred"
    return f"{century} oh {rest[1]}" if rest[0] == "0" else f"{century} {rest}"


def _years(match: re.Match[str]) -> str:
    return re.sub(_YEAR, _year, match[0])


def _decade(match: re.Match[str]) -> str:
    tens = ("hundreds", "tens", "twenties", "thirties", "forties", "fifties", "sixties")
    name = (*tens, "seventies", "eighties", "nineties")[int(match[2])]
    return "two thousands" if match[0].startswith("2000") else f"{match[1] or ''} {name}".strip()


_SIGN = f"(?P<sign>[{''.join(_MONEY)}])"
_REWRITINGS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\bWW ?(II?|[12])\b", r"World War \1"),
    (rf"\b((?:{_TITLES}) [A-Z]\w+|{_RULERS}) ({_NUMERAL})", _ruler),
    (rf"(?i)\b({_RULERS}) (?=\w\w)({_NUMERAL})", _ruler),
    (rf"\b({_COUNTED}|(?i:world war)) ({_NUMERAL})", _counted),
    (rf"(?i)\b({_COUNTED}) (?=\w\w)({_NUMERAL})", _counted),
    # After any other word, two letters or more. XL is a size, and LI a name.
    (rf"\b(\w*[a-z]\d*) (?=\w\w)(?!XL\b|LI\b)({_NUMERAL})", _counted),
    (
        rf"{_SIGN} ?(?P<number>{_NUMBER})"
        r"(?P<multiple>(?i: (?:thousand|[mb]illion|trillion)|k|m|bn)\b)?",
        _money,
    ),
    (rf"(?<![\d.,])(?P<number>{_NUMBER}) ?{_SIGN}", _money),
    (
        rf"(?<![\w.,])({_NUMBER}) ?({'|'.join(sorted(_UNITS, key=len, reverse=True))})(?!\w)",
        lambda match: _amount(match[1], _UNITS[match[2]]),
    ),
    (r"(?<![\d/])(\d{1,3})[/\u2044](\d{1,3})(?![\d/])", _fraction),
    (r"(?:\bNo\. ?|#)(?=\d)", "number "),
    (r"(?<=\d) [x*] (?=\d)", " times "),
    (r"(?<![\d-])(\d+)[-\u2013](\d+)(?![\d-])", r"\1 to \2"),
    (r"'?\b(1\d|20)?(?<!\b(?=[01]0))(\d)0'?s\b", _decade),
    (rf"(?i)\b(?:{_BEFORE_A_YEAR}) \d{{4}}\b(?![.,]\d)(?: (?:to|and|or) \d{{4}}\b)?", _years),
    (r"\b\d{4} to \d{2,4}\b|\b\d{4}(?= (?:AD|BC|BCE|CE)\b)", _years),
    (r"(?<!\w)_{2,}(?!\w)", "blank"),
]
_RULES = [(re.compile(pattern), said) for pattern, said in _REWRITINGS]
