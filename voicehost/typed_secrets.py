"""The one rule for which typed text is a secret, used by the host, the terminal and the pages."""

import re

MASK = "(a secret)"


def _with_one_slip(word: str) -> str:
    """A mistyped keyword must not put the word after it on the screen."""
    cuts = [(word[:at], word[at], word[at + 1 :]) for at in range(1, len(word))]
    changed = (f"{head}[a-z]?{letter}?{tail}" for head, letter, tail in cuts)
    swapped = (head + tail[0] + letter + tail[1:] for head, letter, tail in cuts if tail)
    return "|".join([*changed, *swapped, f"{word}[a-z]"])


# All that follows a match at the start of a line is secret. It is valid in JavaScript too, and is
# matched without regard to case.
OPENING = rf"^\W*(?:host\W+)?(?:my\s+)?(?:{_with_one_slip('secret')})(?:\s+word\b)?(?:\s+is\b)?\W"
_OPENING = re.compile(OPENING, re.IGNORECASE)


def has_begun(typed: str) -> bool:
    """Whether whatever is typed next on this line is secret."""
    return _OPENING.match(typed) is not None


def secret_in(line: str) -> str | None:
    """What follows the keyword. None for any other line, such as the bare answer "secret"."""
    opening = _OPENING.match(line)
    rest = line[opening.end() :].lstrip(" ,:;-") if opening else ""
    return rest if any(map(str.isalnum, rest)) else None
