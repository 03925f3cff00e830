"""No card of the built-in Qwordie deck lacks an answer that reference data gives.

A card may list more than its reference: variant spellings and everyday names.
"""

import calendar
import csv
import re
import unicodedata
from importlib.resources import files

import periodictable
import pycountry
import pytest

from voicehost.games.qwordie.rules.tiles import tile_spelling
from voicehost.phonetics import everyday_rhymes, pronunciations


def unicode_names(first, last, prefix=""):
    return [unicodedata.name(chr(code)).removeprefix(prefix) for code in range(first, last + 1)]


def subdivisions(country, *kinds):
    places = pycountry.subdivisions.get(country_code=country)
    return [place.name for place in places if place.type in kinds]


def languages(codes):
    return [pycountry.languages.get(alpha_2=code).name for code in codes.split()]


def starting(names, letters):
    return [name for name in names if tile_spelling(name)[0] in letters]


def ending(names, letters):
    return [name for name in names if tile_spelling(name).endswith(letters)]


def of_length(names, *lengths):
    return [name for name in names if len(tile_spelling(name)) in lengths]


def numbers(values):
    return [NUMBERS[value] for value in values]


def elements(atomic_numbers):
    return [periodictable.elements[number].name for number in atomic_numbers]


def months(wanted):
    return [calendar.month_name[month] for month in range(1, 13) if wanted(month)]


def days_in(month):
    return calendar.monthrange(2001, month)[1]


# ISO 3166 lists dependent territories beside countries and doesn't tell them apart.
TERRITORIES = """
    AI AQ AS AW AX BL BM BQ BV CC CW CX EH FK FO GF GG GI GL GP GS GU HK HM IM IO JE KY MF MO MP MQ
    MS NC NF PF PM PN PR RE SH SJ SX TC TF TK UM VG VI WF YT
"""
EVERYDAY_NAMES = {"BN": "Brunei", "RU": "Russia", "VA": "Vatican City"}
COUNTRIES = [
    EVERYDAY_NAMES.get(country.alpha_2)
    or getattr(country, "common_name", country.name).split(",")[0]
    for country in pycountry.countries
    if country.alpha_2 not in TERRITORIES.split()
]
STATES = subdivisions("US", "State")
ELEMENTS = [element for element in periodictable.elements if element.number > 0]
ELEMENT_NAMES = [element.name for element in ELEMENTS]
GREEK = [
    name for name in unicode_names(0x3B1, 0x3C9, "GREEK SMALL LETTER ") if name != "FINAL SIGMA"
]
# Unicode names its circled numbers to thirty-five, and the Ethiopic tens to ninety, in English.
NUMBERS = {
    int(unicodedata.numeric(chr(code))): unicodedata.name(chr(code)).split(maxsplit=2)[2]
    for code in (*range(0x2460, 0x2474), *range(0x3251, 0x3260), *range(0x1373, 0x137B))
}
PLANETS = ["MERCURY", "EARTH", *unicode_names(0x2643, 0x2646)]

# Each key is a phrase found in exactly one question.
CALENDAR_AND_SYMBOLS = {
    "month that has thirty-one days": months(lambda month: days_in(month) == 31),
    "month with fewer than thirty-one": months(lambda month: days_in(month) < 31),
    "month in the first half": months(lambda month: month <= 6),
    "month whose name does not end": months(lambda month: calendar.month_name[month][-1] != "y"),
    "day of the week.": list(calendar.day_name),
    "four seasons": unicode_names(0x1F026, 0x1F029, "MAHJONG TILE "),
    "Spell a star sign": unicode_names(0x2648, 0x2653),
    "Spell a planet of our solar system": PLANETS,
    "chess piece.": unicode_names(0x2654, 0x2659, "WHITE CHESS "),
    "suit in an ordinary pack": [name.split()[1] for name in unicode_names(0x2660, 0x2663)],
    "first five Greek letters": GREEK[:5],
    "Greek letter whose English name has exactly three": of_length(GREEK, 3),
    "Greek letter whose English name has exactly five": of_length(GREEK, 5),
    "Greek letter whose English name ends in the letter A": ending(GREEK, "A"),
}
ARITHMETIC = {
    "odd number between": numbers(range(1, 20, 2)),
    "even number between": numbers(range(2, 19, 2)),
    "prime number below": numbers(n for n in range(2, 20) if all(n % d for d in range(2, n))),
    "ordinary dice": numbers(range(1, 7)),
    "two-digit number that ends in zero": numbers(range(10, 100, 10)),
    "divides exactly into a hundred": numbers(n for n in range(1, 20) if 100 % n == 0),
    "divides exactly into a dozen": numbers(n for n in range(1, 13) if 12 % n == 0),
    "hundred whose name has exactly five": of_length(NUMBERS.values(), 5),
    "clock face": starting(numbers(range(1, 13)), "T"),
    "square number": numbers(n * n for n in range(1, 6)),
    "Fibonacci": numbers(round(((1 + 5**0.5) / 2) ** n / 5**0.5) for n in range(2, 8)),
    "Roman numeral": numbers(int(unicodedata.numeric(chr(0x2160 + at))) for at in (0, 4, 9, 12)),
}
CHEMISTRY = {
    "noble gas": elements([2, 10, 18, 36, 54, 86, 118]),
    "halogen": elements([9, 17, 35, 53, 85, 117]),
    "alkali metal": elements([3, 11, 19, 37, 55, 87]),
    "first ten elements": elements(range(1, 11)),
    "symbol is a single letter": [each.name for each in ELEMENTS if len(each.symbol) == 1],
    "symbol starts with a different": [
        each.name for each in ELEMENTS if each.symbol[0] != each.name[0].upper()
    ],
    "element whose name has three or four": of_length(ELEMENT_NAMES, 3, 4),
    "element whose name has exactly five": of_length(ELEMENT_NAMES, 5),
    "element whose name ends with O and then N": ending(ELEMENT_NAMES, "ON"),
    "element whose name begins with C": starting(ELEMENT_NAMES, "C"),
    "element whose name begins with S": starting(ELEMENT_NAMES, "S"),
}
GEOGRAPHY = {
    **{
        f"country whose name begins with {letter}, as in": starting(COUNTRIES, letter)
        for letter in "BCEGILMNPT"
    },
    "country whose name begins with F for": starting(COUNTRIES, "FH"),
    "country whose name begins with J for": starting(COUNTRIES, "JK"),
    "country whose name has exactly four": of_length(COUNTRIES, 4),
    "country whose name ends in Y": ending(COUNTRIES, "Y"),
    "country whose name ends in the word land": ending(COUNTRIES, "LAND"),
    "state whose name has four or five": of_length(STATES, 4, 5),
    "state whose name begins with M": starting(STATES, "M"),
    "state whose name begins with the letter I": starting(STATES, "IO"),
    "state whose name ends in the letter O": ending(STATES, "O"),
    "state whose name ends in S": ending(STATES, "S"),
    "territory of Canada": subdivisions("CA", "Province", "Territory"),
    "provinces of Ireland": subdivisions("IE", "Province"),
    "countries of the United Kingdom": [
        name.split(" [")[0] for name in subdivisions("GB", "Country", "Province")
    ],
    "languages of the United Nations": languages("ar zh en fr ru es"),
    "languages of Switzerland": languages("de fr it rm"),
    "Celtic languages": languages("ga gd cy br kw gv"),
}
REFERENCES = CALENDAR_AND_SYMBOLS | ARITHMETIC | CHEMISTRY | GEOGRAPHY


@pytest.fixture(scope="module")
def deck():
    text = (files("voicehost.games.qwordie") / "cards.csv").read_text(encoding="utf-8")
    return {
        row["question"]: set(map(tile_spelling, f"{row['answers']}|{row['lenient']}".split("|")))
        - {""}
        for row in csv.DictReader(text.splitlines())
    }


@pytest.mark.parametrize("phrase", REFERENCES)
def test_the_card_lists_every_reference_answer(deck, phrase):
    [answers] = [answers for question, answers in deck.items() if phrase in question]
    expected = {tile_spelling(name) for name in REFERENCES[phrase]}
    assert len(expected) >= 3
    assert expected - answers == set()


def test_anagram_cards_list_only_anagrams(deck):
    anagram_cards = [question for question in deck if "the same letters as" in question]
    assert anagram_cards
    for question in anagram_cards:
        letters = sorted(tile_spelling(question.split(",")[0].split()[-1]))
        assert all(sorted(answer) == letters for answer in deck[question]), question


def test_rhyme_cards_list_every_everyday_rhyme_of_their_length(deck):
    lengths = {"two": 2, "three": 3, "four": 4}
    asked = (re.search(r"of (\w+) letters that rhymes with (\w+)", question) for question in deck)
    cards = list(filter(None, asked))
    assert len(cards) >= 30
    for card in cards:
        word, listed = card[2], deck[card.string]
        rhymes = everyday_rhymes(pronunciations(word)[0], "us")
        wanted = {each.upper() for each in rhymes if len(each) == lengths[card[1]] and each != word}
        assert wanted - listed == set(), card.string
        assert {len(answer) for answer in listed} == {lengths[card[1]]}, card.string
