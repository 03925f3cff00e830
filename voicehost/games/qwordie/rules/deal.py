"""The former way to deal, until its last caller uses `dealing`."""

from collections.abc import Sequence
from typing import Any

from voicehost.games.qwordie.rules import dealing
from voicehost.games.qwordie.rules.state import QwordieGame
from voicehost.players import Roster


def new_game(seats: Sequence[tuple[str, None]], **settings: Any) -> QwordieGame:
    return dealing.new_game(Roster.of([name for name, _ in seats]), **settings)
