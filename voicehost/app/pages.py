"""Opens the table display and the phones' page, and joins them to the loop."""

import sys
from contextlib import ExitStack
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from voicehost import games, paths, typed_secrets
from voicehost.app.audience import Audience
from voicehost.app.inbox import Inbox, Key, Typed
from voicehost.display import Display
from voicehost.display.board import Invitation
from voicehost.display.server import Content
from voicehost.events import Event, PhonesOpened
from voicehost.speech import Line, line

if TYPE_CHECKING:
    from voicehost.display.phones import Phones

NO_NETWORK = "This computer isn't on a network, so no phone can reach it."


def content() -> Content:
    return Content({name: games.folder(name) for name in games.names()}, typed_secrets.OPENING)


class Pages:
    """Each port is None where that page is off."""

    def __init__(
        self, display: int | None, phones: int | None, inbox: Inbox, cleanup: ExitStack
    ) -> None:
        self.audience: list[Audience] = []
        self.opening: list[Event] = []  # written before the host's first words
        self._display: Display | None = None
        self._phones: Phones | None = None
        put = inbox.put
        if display is not None:
            self._display = Display(
                display,
                lambda typed: put(Typed(typed)),
                lambda: put(Key.HUSH),
                lambda: put(Key.TALK),
                content(),
            )
            self._open(self._display, cleanup)
            _tell(f"The table display is at {self._display.url}")
        if phones is not None:
            from voicehost.display import phones as serving  # only now, for a quicker start

            self._phones = serving.Phones(
                phones,
                paths.home(),
                lambda typed, sender: put(Typed(typed, sender)),
                self._invite,
                content(),
            )
            self._open(self._phones, cleanup)
            invitation = self._phones.invitation
            self.opening.append(PhonesOpened(invitation.url, invitation.code))
            _tell(f"Phones can join at {invitation.url} with the code {invitation.code}")
            if not invitation.reachable:
                _tell(NO_NETWORK)

    def how_to_join(self) -> Line:
        """As the host says it. Empty where phones are off."""
        if self._phones is None:
            return ()
        invitation = self._phones.invitation
        if not invitation.reachable:
            return (NO_NETWORK,)
        address, _, port = urlsplit(invitation.url).netloc.partition(":")
        return line(
            "On a phone on the same Wi-Fi, open {address}, colon {port}. The code is {code}.",
            address=" dot ".join(address.split(".")),
            port=" ".join(port),
            code=", ".join(invitation.code),
        )

    def _open(self, page: "Display | Phones", cleanup: ExitStack) -> None:
        page.start()
        cleanup.callback(page.stop)
        self.audience.append(page)

    def _invite(self, invitation: Invitation) -> None:
        if self._display:
            self._display.invite(invitation)


def _tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
