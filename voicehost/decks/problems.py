"""Until cli/hear.py uses table.rows_of."""

from voicehost.decks.format import Unreadable

__all__ = ["Unreadable"]
