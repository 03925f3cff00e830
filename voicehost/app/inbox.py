"""What other threads tell the loop."""

import enum
import queue
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Typed:
    line: str
    sender: int | None = None  # a phone's player; None for the table's keyboard or display


@dataclass(frozen=True)
class Notice:
    """Something to say that is no part of the game, such as a fault."""

    text: str
    reprompt: bool = False  # the table may have missed the prompt, so put it again


class Key(enum.Enum):
    HUSH = enum.auto()
    TALK = enum.auto()
    OTHER = enum.auto()
    END_OF_INPUT = enum.auto()


Message: TypeAlias = Typed | Notice | Key


class Inbox:
    def __init__(self) -> None:
        self._messages: queue.SimpleQueue[Message] = queue.SimpleQueue()

    def __len__(self) -> int:
        return self._messages.qsize()

    def put(self, message: Message) -> None:
        self._messages.put(message)

    def take(self, timeout: float) -> Message | None:
        try:
            return self._messages.get(timeout > 0, timeout)
        except queue.Empty:
            return None
