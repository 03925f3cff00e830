"""The players' page, served to phones on the local network. docs/phones.md describes it."""

import ipaddress
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import ifaddr

from voicehost.display.board import Board, Invitation
from voicehost.display.phones.seats import Seats
from voicehost.display.server import LOOPBACK, NO_CONTENT, Content, Server
from voicehost.errors import UserError
from voicehost.events import Event, PhoneFreed, PlayersChanged
from voicehost.view import View

if TYPE_CHECKING:
    from starlette.types import ASGIApp

SEATS_FILE = "phones.json"
ADDRESS_VARIABLE = "VOICEHOST_PHONES_ADDRESS"
EVERY_ADDRESS = "0.0.0.0"
ADDRESS_SECONDS = 5.0
CAPTIONS_KEPT = 40  # every message carries them all, over Wi-Fi

# Networks that exist only inside this computer, or that lead away from the room.
VIRTUAL = ("docker", "br-", "virbr", "veth", "lxc", "lxd", "vbox", "virtualbox", "vmnet", "vmware")
TUNNELS = ("tun", "utun", "tap", "wg", "wireguard", "tailscale", "zt", "hyper-v")


class Phones(Server):
    """Any thread may call these methods. The callbacks run on any thread, and must not block.

    `on_line` is given a line and its sender's id, which is NEWCOMER for one who has no seat.
    """

    def __init__(
        self,
        port: int,
        home: Path,
        on_line: Callable[[str, int], None],
        on_invitation: Callable[[Invitation], None] = lambda _: None,
        content: Content = NO_CONTENT,
    ) -> None:
        board = Board(content.secret_pattern, CAPTIONS_KEPT)
        super().__init__("--phones", _chosen_address(), port, board)
        self._on_line = on_line
        self._on_invitation = on_invitation
        self._content = content
        self._public = View()
        self._reached_at: str | None = self._address
        self._look_again = 0.0
        self._seats = Seats(home / SEATS_FILE, self._changed)

    @property
    def invitation(self) -> Invitation:
        """The address is kept only briefly, because a kiosk may start before its Wi-Fi does."""
        if self._address == EVERY_ADDRESS and time.monotonic() >= self._look_again:
            self._reached_at = lan_address()
            self._look_again = time.monotonic() + ADDRESS_SECONDS
        address = self._reached_at
        url = f"http://{address or LOOPBACK}:{self.port}/"
        return Invitation(url, self._seats.code, self._seats.held, reachable=address is not None)

    def show(self, view: View) -> None:
        self._public = view

    def show_players(self, view_for: Callable[[int], View]) -> None:
        public = self._public
        self._seats.follow(public, {seat.id: view_for(seat.id) for seat in public.seats})

    def event(self, event: Event) -> None:
        if isinstance(event, PhoneFreed):
            self._seats.free(event.player)
        elif isinstance(event, PlayersChanged):
            for old, new in event.renamed.items():
                self._seats.rename(old, new)
        else:
            super().event(event)

    def _changed(self) -> None:
        self._board.notify()
        self._on_invitation(self.invitation)

    def _application(self) -> "ASGIApp":
        from voicehost.display.phones.routes import PhoneRoutes

        return PhoneRoutes(self._board, self._seats, self._on_line).application(self._content)


def _chosen_address() -> str:
    named = os.environ.get(ADDRESS_VARIABLE) or EVERY_ADDRESS
    try:
        return str(ipaddress.IPv4Address(named))
    except ValueError:
        raise UserError(
            f"{ADDRESS_VARIABLE} must be an address such as 192.168.1.20, not {named!r}."
        ) from None


def lan_address() -> str | None:
    """The likeliest address for a phone in the same room. Listing them sends no packet."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        unlikely = adapter.nice_name.lower().startswith(VIRTUAL + TUNNELS)
        for found in adapter.ips:
            if (
                isinstance(found.ip, str)
                and not (ip := ipaddress.IPv4Address(found.ip)).is_loopback
            ):
                at_home = found.ip.startswith("192.168.")
                ranked.append(
                    (ip.is_link_local, unlikely, not ip.is_private, not at_home, found.ip)
                )
    return min(ranked)[-1] if ranked else None
