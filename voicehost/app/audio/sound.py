"""What the loop asks of sound. This class has none, which is text mode; `spoken.py` has it all."""

from collections.abc import Iterable, Sequence
from typing import Literal

from voicehost.events import Event, Say
from voicehost.language.expectation import Expectation
from voicehost.language.heard import Heard
from voicehost.preferences import Preferences

State = Literal["speaking", "listening", "gated", "waiting", "fault"]


class Sound:
    @property
    def aloud(self) -> bool:
        """The host has a voice."""
        return False

    @property
    def hears(self) -> bool:
        """There is a microphone, or there was one and it may return."""
        return False

    @property
    def talking(self) -> bool:
        return False

    @property
    def nearly_done(self) -> bool:
        """A reply that waited for the host to finish would still make sense."""
        return True

    @property
    def ready(self) -> bool:
        """The host has had its say, and whatever a player says now is heard."""
        return True

    @property
    def poll_interval(self) -> float:
        """How many seconds the loop may wait for a typed line before the next `poll`."""
        return 0.2  # a wait without end would shut Ctrl-C out on Windows

    @property
    def may_nudge(self) -> bool:
        """A lack of input just now is the table's silence."""
        return False

    @property
    def poor_hearing(self) -> bool:
        """The recogniser is the poor one."""
        return False

    @property
    def voices(self) -> tuple[str, ...]:
        return ()

    @property
    def tentative(self) -> Heard | None:
        """What the player has said, if the present pause proves to be the end."""
        return None

    @property
    def status(self) -> tuple[State, str]:
        return "waiting", ""

    def configure(self, preferences: Preferences) -> None:
        """Apply these from the next thing said."""

    def say(self, events: Sequence[Event], expectation: Expectation | None) -> None:
        """Start on the speech and earcons among the events, then listen for the expectation."""

    def rehearse(self, events: Sequence[Event]) -> None:
        """Render a reply that is likely to be wanted."""

    def hush(self) -> list[Say]:
        """Stop talking. Returns what was left unsaid."""
        return []

    def give_way(self) -> None:
        """Stop for the player who is talking, and carry on afterwards unless hushed."""

    def press_talk(self) -> bool:
        """The push-to-talk key went down, or repeated. True for a new press."""
        return False

    def learn(self, words: Iterable[tuple[str, str]]) -> None:
        """These players' words were read back and stood, so hearing may learn their voices."""

    def poll(self) -> Heard | None:
        """Attend to the devices for a moment. Returns an utterance that has just ended."""
        return None
