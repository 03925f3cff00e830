"""What was heard or typed: the whole of what hearing tells dialogue."""

from dataclasses import dataclass
from typing import Literal

Action = Literal["accept", "ask", "ignore"]


@dataclass(frozen=True)
class Intent:
    name: str
    slots: tuple[tuple[str, str], ...] = ()

    def __getitem__(self, slot: str) -> str:
        """The slot's value, or an empty string where the phrase had none."""
        return dict(self.slots).get(slot, "")


def intent(name: str, /, **slots: str) -> Intent:
    return Intent(name, tuple(sorted(slots.items())))


@dataclass(frozen=True)
class Reading:
    """One thing that the speaker may have meant. Readings that sound the same are merged."""

    intent: Intent
    text: str
    probability: float = 1.0  # calibrated; what the readings leave over is "something else"
    guessed: bool = False  # too unsure to act on: the host asks "Did you mean {text}?"
    rest: str = ""  # a second request in the same breath, as a line to read at the next prompt


@dataclass(frozen=True)
class Heard:
    text: str  # the best transcript, or the typed line as it was typed
    readings: tuple[Reading, ...]  # likeliest first; empty where nothing made sense
    action: Action  # "ask" with no readings: probably meant for the host, but not caught
    typed: bool = False
    trouble: Literal["quiet", "clipping", "narrow"] | None = None  # what ails the microphone
    sender: int | None = None  # the id of the player whose phone sent it
    # What the host was saying when it began: its closing prompt, or something before that.
    over: Literal["", "prompt", "speech"] = ""
    hint: str = ""  # what to say when it was meant for the host but not understood
