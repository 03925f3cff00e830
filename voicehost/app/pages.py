"""Opens the table display and the phones' page, and joins them to the loop."""

import sys
from contextlib import ExitStack

from voicehost.app.audience import Audience
from voicehost.app.inbox import Inbox, Key, Typed
from voicehost.events import Event
from voicehost.speech import Line


class Pages:
    def __init__(
        self, display: int | None, phones: int | None, inbox: Inbox, cleanup: ExitStack
    ) -> None:
        self.audience: list[Audience] = []
        self.opening: list[Event] = []  # written before the host's first words
        self.phone_address: Line = ()  # how to join, as the host says it
        if display is not None:
            from voicehost.display import Display

            put = inbox.put
            page = Display(
                display, lambda line: put(Typed(line)), lambda: put(Key.HUSH), lambda: put(Key.TALK)
            )
            page.start()
            cleanup.callback(page.stop)
            print(f"The table display is at {page.url}", file=sys.stderr, flush=True)
            self.audience.append(page)
