"""When two pronunciations are the same sound, when they rhyme, and their syllables.

Everything here compares phones after rewriting away the differences that listeners don't hear, and
that CMUdict records for some words but not for their homophones.
"""

import re
from functools import lru_cache

import pronouncing

from voicehost.phonetics.phones import Accent, Phones, with_main_stress

_NO_VOWEL_NEXT = r"(?![AEIOU])"

# Each is a pattern over phones that all end in a space, and its replacement. Order matters.
_BOTH_ACCENTS = [
    (r"\bHH W ", "W "),  # which, witch
    (r"\bN T (?=S |TH )", "N "),  # prints, prince
    (r"\bM P (?=S |T |F |SH )", "M "),  # tempt, dreamt
    (r"\bNG K (?=TH )", "NG "),  # strength, length
    (r"(AY|AW|OY)([12]) R " + _NO_VOWEL_NEXT, r"\1\2 ER0 "),  # flour, flower
    (r"(AY|AW|OY|EY|IY|UW|ER)([12]) W? ?AH0 L " + _NO_VOWEL_NEXT, r"\1\2 L "),  # vial, vile
    (r"ER1 R " + _NO_VOWEL_NEXT, "ER1 "),  # sirs, furs
    (r"IY([12]) R ", r"IH\1 R "),  # peer, pier
    (r"OW([12]) R ", r"AO\1 R "),
    (r"UW([12]) R ", r"UH\1 R "),
    (r"AO(\d) (?=G |NG |F |TH )", r"AA\1 "),  # dog, frog
    (r"(?<= )(?:IH|EH|UH)0 (?!NG |$)", "AH0 "),  # prophet, profit
    (r"^EH0 ", "IH0 "),  # ensure, insure; but not unsure
    (r"IH0 $", "IY0 "),
    (r"AH0 R |ER0 R ", "ER0 "),
]
_MARRY_MERRY = (r"(?:AE|EY)([12]) R ", r"EH\1 R ")
_ONE_ACCENT = {
    "us": [
        _MARRY_MERRY,
        (r"\b([TDN]) Y (?=UW[12])", r"\1 "),  # due, do
        (r"AO(\d) S ", r"AA\1 S "),  # sauce, boss
    ],
    "gb": [
        (r"(?<!Y )UH([12]) R " + _NO_VOWEL_NEXT, r"AO\1 R "),  # poor, pour
        (r"AO(\d) R " + _NO_VOWEL_NEXT, r"AO\1 "),  # sore, saw
        (r"AA([12]) L M ", r"AA\1 R M "),  # calmer, karma
        (r"AA([12]) $", r"AA\1 R "),  # spa, spar
        (r"ER0 " + _NO_VOWEL_NEXT, "AH0 "),  # tuner, tuna
    ],
}
_REWRITES = {
    accent: [(re.compile(pattern), to) for pattern, to in _BOTH_ACCENTS + own]
    for accent, own in _ONE_ACCENT.items()
}

# Where one speaker has a syllable that another lacks.
_MAY_GAIN = re.compile(r"(?:AY|AW|OY)[12] R ")  # fire
_MAY_LOSE = re.compile(
    r"(?:AY|AW|OY|EY)[12] ER0 "  # flower
    r"|(?:AY|AW|OY|EY|IY|UW|ER)[12] W? ?AH0 L "  # towel
    r"|(?<=[12] )(?:[^AEIOU ]+ )+(?:ER0|IY0|[AI]H0 [LNR]) (?=..0)"  # memory, easier, family
)


@lru_cache(maxsize=4096)
def _as_heard(phones: Phones, accent: Accent) -> str:
    text = "".join(f"{phone} " for phone in with_main_stress(phones))
    for pattern, replacement in _REWRITES[accent]:
        text = pattern.sub(replacement, text)
    return text


def _without_stress(text: str) -> str:
    return text.replace("0", "").replace("1", "").replace("2", "")


def sound_key(phones: Phones, accent: Accent) -> str:
    """Equal exactly when two answers are the same sound. Only the main stress counts."""
    before, main, after = _as_heard(phones, accent).rpartition("1")
    return (_without_stress(before) + main + _without_stress(after)).strip()


@lru_cache(maxsize=4096)
def endings(phones: Phones, accent: Accent) -> frozenset[str]:
    """The parts that a rhyme may share: from the main stress on, and from the last stress on."""
    heard = re.sub(*_MARRY_MERRY, _as_heard(phones, accent))
    if "1" not in heard:
        return frozenset()
    from_main = heard[heard.rindex("1") - 2 :]
    parts = (from_main, pronouncing.rhyming_part(from_main))
    found = frozenset(".".join(_without_stress(part).split()) for part in parts)
    if accent == "gb" and "AA1 L M" in (text := " ".join(phones)):  # "calm", as cards pin it
        return found | endings(tuple(text.replace("AA1 L M", "AA1 M").split()), accent)
    return found


def rhymes_with(phones: Phones, card_phones: Phones, accent: Accent) -> bool:
    return not endings(phones, accent).isdisjoint(endings(card_phones, accent))


def syllable_counts(phones: Phones) -> frozenset[int]:
    """Every number of syllables that this pronunciation can be said with."""
    text = "".join(f"{phone} " for phone in phones)
    written = max(1, pronouncing.syllable_count(text))
    fewest = max(1, written - len(_MAY_LOSE.findall(text)))
    return frozenset(range(fewest, written + len(_MAY_GAIN.findall(text)) + 1))
