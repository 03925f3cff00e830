"""Push-to-talk from a terminal, which reports a key going down and repeating, but not coming up."""

from collections.abc import Callable

FIRST_REPEAT = 0.75  # seconds; a second press this soon is the key repeating
BETWEEN_REPEATS = 0.3


class TalkKey:
    """Hold it while you talk; or tap it, talk, and let the pause or a second tap end the turn."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._pressed_at = float("-inf")
        self._on = self._held = False

    @property
    def on(self) -> bool:
        return self._on and not (self._held and self._since_press > BETWEEN_REPEATS)

    def press(self) -> bool:
        """True for a new press, false for a repeat."""
        repeat = self._since_press < FIRST_REPEAT
        if not repeat:
            self._on = not self.on
        self._held, self._pressed_at = repeat, self._clock()
        return not repeat

    def reset(self) -> None:
        self._on = False

    @property
    def _since_press(self) -> float:
        return self._clock() - self._pressed_at
