"""The one place where bytes become text: decks, settings, lists of recordings and piped input."""

from charset_normalizer import from_bytes

_SELF_EVIDENT = ["utf_8", "utf_16", "utf_32", "cp1252"]  # the wide ones by their byte order mark
_UNMARKED = ["utf_16_le", "utf_16_be"]


def decoded(data: bytes, *, whole_file: bool = True) -> str:
    """Raises ValueError for bytes that are text in none of our encodings.

    A lone line is too short to tell unmarked UTF-16 from anything else.
    """
    best = from_bytes(
        data,
        cp_isolation=_SELF_EVIDENT + _UNMARKED if whole_file else _SELF_EVIDENT,
        threshold=float("inf"),  # odd text is for its reader to judge
        preemptive_behaviour=False,
    ).best()
    if best is None:
        raise ValueError("it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(best)
