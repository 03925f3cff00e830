"""A card of Qwordie."""

from dataclasses import dataclass


@dataclass(frozen=True)
class QwordieCard:
    question: str
    answers: tuple[str, ...]  # as the deck writes them, variant spellings included
    level: str = ""  # "easy", "hard", or empty for both
