"""The one place where bytes become text: decks, settings, lists of recordings and piped input."""

from json import detect_encoding

from charset_normalizer import from_bytes


def decoded(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252. Anything else is Latin-1, for its reader to refuse."""
    encodings = ["utf_8", detect_encoding(data), "cp1252", "latin_1"]
    readings = from_bytes(data, cp_isolation=encodings, threshold=1e9, preemptive_behaviour=False)
    # Not the library's favourite, which is tuned to prose: bytes never form UTF-8 by accident.
    return str(min(readings, key=lambda each: (len(str(each)), each.encoding == "latin_1")))
