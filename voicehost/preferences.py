"""What a table can change by voice, and the host remembers."""

from dataclasses import dataclass, field
from typing import Literal

SLOWEST, FASTEST = 0.6, 2.5
QUIETEST, LOUDEST = 0.1, 1.0


@dataclass(frozen=True)
class Preferences:
    voice: str = ""  # empty means the default voice
    speed: float = 1.0
    volume: float = 0.7
    brief: bool = False
    phonetic_letters: bool = False
    earcons: bool = True
    push_to_talk: bool = False
    interruptions: bool = True  # speech may cut the host off
    accent: Literal["us", "gb"] = "us"
    players: tuple[str, ...] = ()  # the last table, in seat order
    name_sounds: dict[str, str] = field(default_factory=dict)  # name -> words it sounds like
