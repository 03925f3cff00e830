"""The host's reply to one input, gathered as the dialogue works it out."""

from voicehost.events import Earcon, EarconName, Event, Say
from voicehost.speech import Line, Sayable, line


class Reply:
    def __init__(
        self, *, brief: bool = False, phonetic: bool = False, poor_hearing: bool = False
    ) -> None:
        self.brief = brief
        self.phonetic = phonetic  # the voice says every Letter as its NATO word
        self.poor_hearing = poor_hearing
        self.events: list[Event] = []
        self.paused = False  # the table is on a break, so nothing should start by itself
        self.ignored = False
        self.uncaught = False
        self.private = False  # the input stays out of captions and logs
        self.quiet = False  # the table wants silence, so not even the prompt is put

    def say(self, template: str, /, **values: Sayable) -> None:
        self.add(line(template, **values))

    def add(self, said: Line, *, essential: bool = False) -> None:
        """An `essential` line, such as a penalty or a verdict, is told again if it is cut off."""
        if said:
            self.events.append(Say(said, essential))

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def earcon(self, sound: EarconName) -> None:
        self.events.append(Earcon(sound))

    def ignore(self) -> None:
        """That was table talk: say nothing, not even the prompt."""
        self.ignored = True

    def not_caught(self) -> None:
        """That was meant for the host but made no sense: apologise, and reword the prompt."""
        self.uncaught = True

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(event.line for event in self.events if isinstance(event, Say))


def varied(turn: int, *wordings: str) -> str:
    """Take the wordings in turn, so that a prompt doesn't grate and a replay says the same."""
    return wordings[turn % len(wordings)]
