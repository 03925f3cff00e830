"""What the host says, kept in parts so that names and deck text are never read as markup."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from string import Formatter
from typing import TypeAlias


@dataclass(frozen=True)
class Pronounced:
    """A word with a pinned ARPAbet pronunciation."""

    text: str
    phones: tuple[str, ...]


@dataclass(frozen=True)
class Letter:
    """One capital, said by its name: this "A" is never the article."""

    text: str


Part: TypeAlias = str | Pronounced | Letter
Line: TypeAlias = tuple[Part, ...]
Sayable: TypeAlias = Part | Line | int


def as_line(value: Sayable) -> Line:
    if isinstance(value, tuple):
        return value
    return (str(value),) if isinstance(value, int) else (value,)


def line(template: str, **values: Sayable) -> Line:
    """Fill one of our own templates. The values are inserted whole, never parsed."""
    parts: list[Part] = []
    for literal, field, _, _ in Formatter().parse(template):
        if literal:
            parts.append(literal)
        if field is not None:
            parts.extend(as_line(values[field]))
    return tuple(parts)


def joined(items: Iterable[Sayable], separator: str = ", ") -> Line:
    parts: list[Part] = []
    for item in items:
        if parts:
            parts.append(separator)
        parts.extend(as_line(item))
    return tuple(parts)


def listing(items: Iterable[Sayable], conjunction: str = "and") -> Line:
    """A spoken list: "Ann, Ben and Cy"."""
    every = list(items)
    if len(every) < 2:
        return joined(every)
    return joined([joined(every[:-1]), every[-1]], f" {conjunction} ")


def spelled(word: str) -> Line:
    """A word letter by letter: "D, U, C, K"."""
    unaccented = unicodedata.normalize("NFKD", word.upper())
    return joined(Letter(character) for character in unaccented if character.isalpha())


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def plain(parts: Line) -> str:
    """The line as it is printed."""
    return "".join(part if isinstance(part, str) else part.text for part in parts)


def can_be_read(text: str) -> bool:
    """Whether an English voice can say this: it has letters or digits, all of the Latin script."""
    kept = [each for each in unicodedata.normalize("NFKC", text) if each.isalnum()]
    return bool(kept) and all(
        each.isascii() or unicodedata.name(each, "").startswith(("LATIN", "MODIFIER"))
        for each in kept
    )
