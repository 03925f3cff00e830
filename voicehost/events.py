"""Everything the dialogue tells the outside. docs/interface.md describes the JSON form."""

from dataclasses import asdict, dataclass, field
from typing import Any, ClassVar, Literal

from voicehost.speech import Line, plain

EarconName = Literal["listening", "accepted", "match", "letter", "win"]


@dataclass(frozen=True)
class Event:
    name: ClassVar[str]

    def record(self) -> dict[str, Any]:
        return {"event": self.name, **asdict(self)}


@dataclass(frozen=True)
class Say(Event):
    name = "say"
    line: Line
    essential: bool = field(default=False, compare=False)  # told again if it was cut off
    prompt_at: int | None = field(default=None, compare=False)  # the part that opens the prompt

    @property
    def text(self) -> str:
        return plain(self.line)

    def record(self) -> dict[str, Any]:
        return {"event": self.name, "text": self.text}


@dataclass(frozen=True)
class Listen(Event):
    name = "listen"
    expects: str
    player: str | None = None
    hidden: bool = False  # the next typed line is a secret, so don't echo it


@dataclass(frozen=True)
class InputHeard(Event):
    name = "heard"
    text: str  # a secret answer is masked
    ignored: bool = False  # table talk that the host let pass


@dataclass(frozen=True)
class Earcon(Event):
    name = "earcon"
    sound: EarconName


@dataclass(frozen=True)
class CardDrawn(Event):
    name = "card"
    text: str


@dataclass(frozen=True)
class RoundScored(Event):
    name = "round"
    scores: dict[str, int]
    letters: dict[str, int]


@dataclass(frozen=True)
class TilesChanged(Event):
    name = "tiles"
    table: str
    hands: dict[str, str]
    stacks: dict[str, int]
    tin: int


@dataclass(frozen=True)
class Verdict(Event):
    name = "verdict"
    player: str
    word: str
    correct: bool


@dataclass(frozen=True)
class GameOver(Event):
    name = "game_over"
    winners: list[str]


@dataclass(frozen=True)
class PlayersChanged(Event):
    name = "players"
    names: list[str]  # those who are playing, in seat order
    sitting_out: list[str]
    renamed: dict[str, str]  # old name -> new


@dataclass(frozen=True)
class PhonesOpened(Event):
    name = "phones"
    url: str
    code: str


@dataclass(frozen=True)
class PhoneFreed(Event):
    name = "phone_freed"
    player: str
