"""The devices that the spoken loop needs, real or simulated, and the watch kept on them."""

from collections.abc import Callable
from typing import Protocol

from voicehost.app.inbox import Inbox, Notice
from voicehost.audio import AudioFault, Samples

RETRY_SECONDS = 1.5
# Looking for devices restarts the working one, so do it seldom for one that was never there.
SEARCH_SECONDS = 15.0

_WITHOUT = {
    "microphone": "Please type your replies.",
    "speaker": "I'll print what I say.",
}
_UNTIL_BACK = {
    "microphone": "The game is paused until it's back, but you can still type.",
    "speaker": "I'll print what I say until it's back.",
}


class Device(Protocol):
    """`open` and `check` raise AudioFault."""

    def open(self) -> None: ...

    def check(self) -> None: ...


class Input(Device, Protocol):
    def read(self, timeout: float) -> Samples | None: ...

    def advice(self, waiting: bool) -> str | None: ...


class Output(Device, Protocol):
    def play(self, samples: Samples, rate: int) -> None: ...

    def played(self) -> Samples: ...

    def stop(self) -> None: ...

    @property
    def queued_seconds(self) -> float: ...

    @property
    def busy(self) -> bool: ...


class DeviceWatch:
    """Says when a device is missing or lost, keeps trying it, and says when it is back."""

    def __init__(
        self, inbox: Inbox, rescan: Callable[[], None], clock: Callable[[], float]
    ) -> None:
        self.faults: dict[str, str] = {}  # kind -> why
        self.seen: set[str] = set()  # the kinds that have ever worked
        self._devices: dict[str, Device] = {}
        self._inbox = inbox
        self._rescan = rescan
        self._clock = clock
        self._tried_at = clock()

    def open(self, kind: str, device: Device) -> str | None:
        """Start a device. Returns what to tell the table if it won't."""
        self._devices[kind] = device
        return None if self._opened(kind) else f"{self.faults[kind]} {_WITHOUT[kind]}"

    def works(self, kind: str) -> bool:
        return kind in self.seen and kind not in self.faults

    @property
    def lost(self) -> bool:
        return not self.seen.isdisjoint(self.faults)

    def check(self) -> None:
        for kind in filter(self.works, self._devices):
            try:
                self._devices[kind].check()
            except AudioFault as fault:
                self.faults[kind], self._tried_at = str(fault), self._clock()
                self._inbox.put(Notice(f"{fault} {_UNTIL_BACK[kind]}"))

    def pass_on(self, advice: str | None) -> None:
        """Tell the table of something that isn't a fault, such as a muted microphone."""
        if advice:
            self._inbox.put(Notice(advice))

    def retry(self) -> bool:
        """Try the faulty devices, if it is time to. True if one came back."""
        wait = RETRY_SECONDS if self.lost or not self.seen else SEARCH_SECONDS
        if not self.faults or self._clock() - self._tried_at < wait:
            return False
        was_lost = self.lost
        try:
            self._rescan()
        except AudioFault:
            found = []
        else:
            found = [kind for kind in list(self.faults) if self._opened(kind)]
        self._tried_at = self._clock()
        if found:
            names = " and the ".join(found)
            back = f"The {names} {'are' if len(found) > 1 else 'is'} back."
            self._inbox.put(Notice(back if was_lost else f"I've found the {names}.", reprompt=True))
        return bool(found)

    def _opened(self, kind: str) -> bool:
        try:
            self._devices[kind].open()
        except AudioFault as fault:
            self.faults.setdefault(kind, str(fault))
            return False
        self.faults.pop(kind, None)
        self.seen.add(kind)
        return True
