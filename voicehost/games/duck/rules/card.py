"""A card of Rhymes with Duck."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DuckCard:
    word: str  # lower case
    phones: tuple[str, ...]  # the pinned ARPAbet pronunciation, with stress
    side: str = ""  # "red", "green", or empty for both
    hint: str = ""
