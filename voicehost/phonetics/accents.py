"""Distinctions that CMUdict blurs or records unevenly, recovered from a word's spelling."""

import re

from voicehost.phonetics.phones import Phones, is_vowel, vowel_positions

_VOWEL_LETTERS = re.compile(r"(?:(?<!q)u|[aeio]|y(?![aeiou])|(?<=[^aeiou])y)[aeiouy]*")
_CAUGHT = re.compile(r"aw|au|ought|al(?:ls?$|k)")
_COT = re.compile(r"o(?![aiouwr])|ough(?!t)")
_BATH = re.compile(r"a(?:ss|s[kpt]|ft|ff|th|l[fv]|ugh|nce|nch)")
_WEAK_ENDING = re.compile(r"(?:[^aeiouf]y|(?:ll|rr)ow)$")


def _spelled_vowels(word: str, phones: Phones) -> list[tuple[int, str, str]]:
    """Each vowel's place in the phones, the letters before it, and the letters from it on."""
    places = vowel_positions(phones)
    starts = [match.start() for match in _VOWEL_LETTERS.finditer(word)]
    while len(starts) > len(places):
        silent = [start for start in starts[1:] if re.match(r"u?e(?![aeiouy])", word[start:])]
        if not silent:
            break
        starts.remove(silent[-1])
    if len(starts) != len(places):
        return []
    return [(at, word[:start], word[start:]) for at, start in zip(places, starts, strict=True)]


def regular_vowels(word: str, phones: Phones) -> Phones:
    """Give "cot" words one vowel and "caught" words the other; CMUdict mixes them at random."""
    mended = list(phones)
    for at, _, letters in _spelled_vowels(word, phones):
        if phones[at][:2] in ("AA", "AO") and phones[at + 1 : at + 2] != ("R",):
            if _CAUGHT.match(letters):
                mended[at] = "AO" + phones[at][2:]
            elif _COT.match(letters):
                mended[at] = "AA" + phones[at][2:]
    if phones and phones[-1] in ("IY2", "OW2") and _WEAK_ENDING.search(word):
        mended[-1] = phones[-1][:2] + "0"
    return tuple(mended)


def regular_ending(phones: Phones) -> Phones:
    """A final S is voiced as the sound before it is. CMUdict slips on a few, such as "tramps"."""
    match phones[-2:]:
        case ("P" | "T" | "K" | "F" | "TH", "Z"):
            return (*phones[:-1], "S")
        case ("B" | "D" | "G" | "V" | "DH", "S"):
            return (*phones[:-1], "Z")
    return phones


def cot_caught_swapped(phones: Phones) -> Phones:
    """The word as it may sound to the many Americans who have one vowel in "cot" and "caught"."""
    other = {"AA1": "AO1", "AO1": "AA1", "AA2": "AO2", "AO2": "AA2"}
    return tuple(
        phone if phones[at + 1 : at + 2] == ("R",) else other.get(phone, phone)
        for at, phone in enumerate(phones)
    )


def british_forms(word: str, phones: Phones) -> tuple[Phones, ...]:
    """An American pronunciation as Britain has it, the usual form first.

    The long vowel of "father" is written AA R, as in "farther". Only the south has it in "bath", so
    that form comes last and is used only where it makes the rhyme. In "calm" it is written AA L,
    which is the same sound but also rhymes with a card that has its American phones.
    """
    usual = list(phones)
    father, bath = [], []
    for at, before, letters in _spelled_vowels(word, phones):
        vowel, stress, rest = phones[at][:2], phones[at][2:], phones[at + 1 :]
        if stress == "0":
            continue
        if vowel in ("UW", "UH") and at and phones[at - 1] in ("T", "D", "N"):
            if re.match(r"ew|eu|u[ei]|u[^aeiou][aeiouy]|ua", letters) and not (
                vowel == "UH" and rest[:1] != ("R",)
            ):
                usual[at] = f"Y {phones[at]}"  # dew is not do
        elif vowel == "EH" and len(rest) > 1 and rest[0] == "R" and is_vowel(rest[1]):
            if re.match(r"arr|ar[ao]", letters):
                usual[at] = "AE" + stress  # marry is not merry
            elif re.match(r"a|ear", letters):
                usual[at] = "EY" + stress  # nor is fairy ferry
        elif vowel == "AA" and rest[:1] == ("M",) and letters.startswith("alm"):
            usual[at] += " L"  # balm is not bomb
        elif vowel == "AA" and rest[:1] not in ((), ("R",)) and letters.startswith("a"):
            if not before.endswith(("w", "wh", "qu", "y")):
                father.append(at)
        elif vowel == "AE" and _BATH.match(letters):
            bath.append(at)

    def lengthened(places: list[int]) -> Phones:
        parts = (f"AA{phone[2:]} R" if at in places else phone for at, phone in enumerate(usual))
        return tuple(" ".join(parts).split())

    return tuple(dict.fromkeys([lengthened(father), lengthened([]), lengthened(father + bath)]))


def without_final_r(phones: Phones) -> Phones:
    """As most of England says it, with an R only before a vowel."""
    said: list[str] = []
    phones = tuple(" ".join(phones).replace("AA1 L M", "AA1 M").split())
    for at, phone in enumerate(phones):
        if any(map(is_vowel, phones[at + 1 : at + 2])) or phone not in ("R", "ER0"):
            said.append(phone)
        elif phone == "ER0" or (said and said[-1][:2] not in ("AA", "AO", "EH")):
            said.append("AH0")
    return tuple(said)
