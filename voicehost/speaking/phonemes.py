"""ARPAbet in eSpeak's British symbols, which are what all of our voices were trained on."""
# ruff: noqa: RUF001

import re
from typing import Literal

from voicehost.speech import Letter, Pronounced

Notation = Literal["ipa", "espeak"]

LETTER_PHONES = {
    "A": "EY1", "B": "B IY1", "C": "S IY1", "D": "D IY1", "E": "IY1", "F": "EH1 F",
    "G": "JH IY1", "H": "EY1 CH", "I": "AY1", "J": "JH EY1", "K": "K EY1", "L": "EH1 L",
    "M": "EH1 M", "N": "EH1 N", "O": "OW1", "P": "P IY1", "Q": "K Y UW1", "R": "AA1 R",
    "S": "EH1 S", "T": "T IY1", "U": "Y UW1", "V": "V IY1", "W": "D AH1 B AH0 L Y UW2",
    "X": "EH1 K S", "Y": "W AY1",
    "Z": "Z EH1 D",  # "zee" is too like C and V across a room
}  # fmt: skip

_SYMBOLS = {  # name: (IPA, eSpeak's ASCII)
    "AA": ("ɑː", "A:"), "AE": ("a", "a"), "AH": ("ʌ", "V"), "AO": ("ɔː", "O:"),
    "AW": ("aʊ", "aU"), "AY": ("aɪ", "aI"), "EH": ("ɛ", "E"), "ER": ("ɜː", "3:"),
    "EY": ("eɪ", "eI"), "IH": ("ɪ", "I"), "IY": ("iː", "i:"), "OW": ("əʊ", "oU"),
    "OY": ("ɔɪ", "OI"), "UH": ("ʊ", "U"), "UW": ("uː", "u:"),
    "AH0": ("ə", "@"), "ER0": ("ə", "3"), "IY0": ("i", "i"), "LOT": ("ɒ", "0"),
    "AA R": ("ɑː", "A@"), "AO R": ("ɔː", "O@"), "EH R": ("eə", "e@"),
    "IH R": ("iə", "i@3"), "IY R": ("iə", "i@3"), "UH R": ("ʊə", "U@"), "UW R": ("ʊə", "U@"),
    "AY R": ("aɪə", "aI3"), "AW R": ("aʊə", "aU3"),
    "CH": ("tʃ", "tS"), "DH": ("ð", "D"), "G": ("ɡ", "g"), "HH": ("h", "h"),
    "JH": ("dʒ", "dZ"), "NG": ("ŋ", "N"), "R": ("ɹ", "r"), "SH": ("ʃ", "S"),
    "TH": ("θ", "T"), "Y": ("j", "j"), "ZH": ("ʒ", "Z"),
    "1": ("ˈ", "'"), "2": ("ˌ", ","),
    **{consonant: (consonant.lower(), consonant.lower()) for consonant in "BDFKLMNPSTVWZ"},
}  # fmt: skip

# ARPAbet has no vowel for "cot" apart from "calm" and "caught", but spelling tells them apart.
_SPELLED_LIKE_COT = {
    "AA": re.compile(r"o|wh?a|qua|ach"),
    "AO": re.compile(r"^(?!.*a[luw]).*(o(?![aouw])|ough$|wa[nst](?!er))"),
}


def phones_of(part: Pronounced | Letter) -> tuple[str, ...]:
    """Empty where nothing usable is pinned, and the text should be read as it stands."""
    phones = (
        part.phones if isinstance(part, Pronounced) else LETTER_PHONES.get(part.text, "").split()
    )
    return tuple(phones) if all(phone.rstrip("012") in _SYMBOLS for phone in phones) else ()


def possessive(phones: tuple[str, ...]) -> tuple[str, ...]:
    if phones[-1] in ("S", "Z", "SH", "ZH", "CH", "JH"):
        return (*phones, "IH0", "Z")
    return (*phones, "S" if phones[-1] in ("P", "T", "K", "F", "TH") else "Z")


def transcribe(phones: tuple[str, ...], spelling: str, notation: Notation) -> str:
    names: list[str] = []
    bare = [phone.rstrip("012") for phone in phones] + ["", ""]
    for index, phone in enumerate(phones):
        name, following = bare[index], bare[index + 1]
        if name == "R" and names and names[-1].endswith(" R"):
            continue
        if phone[-1] in "12":
            names.append(phone[-1])
        cot = _SPELLED_LIKE_COT.get(name)
        if following == "R" and f"{name} R" in _SYMBOLS and not _is_vowel(bare[index + 2]):
            names.append(f"{name} R")
        elif cot and following not in ("", "R") and cot.search(spelling.lower()):
            names.append("LOT")
        else:
            names.append(phone if phone in _SYMBOLS else name)
        if name == "ER" and _is_vowel(following):
            names.append("R")
    if notation == "ipa":
        return "".join(_SYMBOLS[name][0] for name in names)
    # The bar keeps neighbours such as t and S from being read as one symbol.
    return "".join(_SYMBOLS[name][1] + ("" if name in "12" else "|") for name in names).rstrip("|")


def _is_vowel(name: str) -> bool:
    return name.startswith(tuple("AEIOU"))
