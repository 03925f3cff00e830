"""The template syntax: lower-case words, `[optional]`, `(this|that)` and `{slot}`, nested freely.

`[this|that]` is an optional choice, and `{player}'s` is one token. `slots.py` fills the slots.
"""

import re
from functools import lru_cache

SLOTS = frozenset(
    {
        "word",
        "player",
        "other_player",
        "tile",
        "letter",
        "new_letter",
        "letters",
        "number",
        "name",
        "names",
        "text",
    }
)

Expansion = tuple[str, ...]

_PIECE = re.compile(r"[\[\]()|]|[^\s\[\]()|]+")
_SLOT = re.compile(r"\{(\w+)\}(?:'s)?")
_CLOSER = {"[": "]", "(": ")"}


def slot_of(token: str) -> str | None:
    """The slot that a token of an expansion stands for, or None for a literal word."""
    found = _SLOT.fullmatch(token)
    return found[1] if found else None


@lru_cache(maxsize=2048)
def expand(template: str) -> tuple[Expansion, ...]:
    """Every non-empty token sequence that the template allows. ValueError if it is malformed."""
    pieces = _PIECE.findall(template)
    for piece in pieces:
        if ("{" in piece or "}" in piece) and slot_of(piece) not in SLOTS:
            raise ValueError(f"unknown slot {piece} in the template {template!r}")
    expansions = _choices(pieces[::-1], None, template)
    return tuple(dict.fromkeys(expansion for expansion in expansions if expansion))


def _choices(unread: list[str], closer: str | None, template: str) -> list[Expansion]:
    """Expand the pieces up to `closer`, popping them from the end of `unread`."""
    finished: list[Expansion] = []
    current: list[Expansion] = [()]
    while (piece := unread.pop() if unread else None) != closer:
        if piece is None or piece in _CLOSER.values():
            raise ValueError(f"unbalanced brackets in the template {template!r}")
        if piece == "|":
            finished += current
            current = [()]
        elif piece in _CLOSER:
            tails = _choices(unread, _CLOSER[piece], template)
            if piece == "[":
                tails.insert(0, ())
            current = [head + tail for head in current for tail in tails]
        else:
            current = [(*head, piece) for head in current]
    return finished + current
