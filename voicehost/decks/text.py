"""Until cli/hear.py uses table.rows_of."""

from voicehost.decks.files import read_bytes, sheets_in

__all__ = ["lines_of", "read_bytes"]


def lines_of(data: bytes) -> list[str]:
    return sheets_in(data)[0][0]
