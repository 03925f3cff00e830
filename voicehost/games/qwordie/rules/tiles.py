"""Tiles and what they can spell. A heap of tiles is a string: A-Z, ? BLANK and * STEAL."""

import unicodedata
from collections import Counter
from string import ascii_uppercase

from voicehost.speech import Letter, Part

BLANK = "?"
STEAL = "*"
VOWELS = "AEIOU"
LONGEST_WORD = 45

# docs/tin.md says how these were chosen. A save holds its own tin, so these counts may change.
TIN_COUNTS = {
    "A": 15, "B": 5, "C": 6, "D": 6, "E": 15, "F": 3, "G": 5, "H": 6, "I": 12, "J": 2, "K": 3,
    "L": 9, "M": 6, "N": 12, "O": 11, "P": 5, "Q": 1, "R": 11, "S": 9, "T": 9, "U": 7, "V": 2,
    "W": 3, "X": 1, "Y": 5, "Z": 1, BLANK: 10, STEAL: 6,
}  # fmt: skip
TIN = "".join(tile * count for tile, count in TIN_COUNTS.items())

# Unicode has no decomposition for these, so stripping accents would drop them altogether.
_WRITTEN_OUT = str.maketrans(
    {"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Þ": "TH"}
)


def tile_spelling(answer: str) -> str:
    """The answer as tiles: capitals, without spaces, punctuation or accents."""
    bare = unicodedata.normalize("NFKD", answer).upper().translate(_WRITTEN_OUT)
    return "".join(character for character in bare if character in ascii_uppercase)


def tile_row(word: str) -> str:
    """As `tile_spelling`, but keeping each BLANK whose letter wasn't named."""
    return BLANK.join(map(tile_spelling, word.split(BLANK)))


def lacking(word: str, tiles: str) -> str:
    """The letters of the word that are not among the tiles, before any BLANK is spent."""
    return without(tile_spelling(word), tiles)


def can_spell(word: str, tiles: str) -> bool:
    return bool(tile_spelling(word)) and len(lacking(word, tiles)) <= tiles.count(BLANK)


def can_lay(row: str, tiles: str) -> bool:
    """Whether the tiles make a row of letters and unnamed BLANKs."""
    return len(lacking(row, tiles)) + row.count(BLANK) <= tiles.count(BLANK)


def laid_out(letters: str, tiles: str) -> str:
    """The tiles that make a row they can lay, with a BLANK only where the letter is lacking."""
    left = Counter(tiles)
    row = ""
    for letter in tile_row(letters):
        row += letter if left[letter] > 0 else BLANK
        left[letter] -= 1
    return row


def fits(row: str, word: str) -> bool:
    """Whether the row spells the word, with a BLANK for any letter."""
    return len(row) == len(word) and all(
        tile in (letter, BLANK) for tile, letter in zip(row, word, strict=True)
    )


def without(tiles: str, removed: str) -> str:
    for tile in removed:
        tiles = tiles.replace(tile, "", 1)
    return tiles


def in_order(tiles: str) -> str:
    """Alphabetical, then BLANKs, then STEALs."""
    return "".join(sorted(tiles, key=(ascii_uppercase + BLANK + STEAL).index))


def tile_name(tile: str) -> Part:
    return {BLANK: "blank", STEAL: "steal"}.get(tile) or Letter(tile)
