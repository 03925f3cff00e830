"""Asking PipeWire or PulseAudio where a stream really goes.

PortAudio sees only "default". When a device is missing the server quietly puts a stand-in behind
that name: a sink that drops everything, or the speaker's own output for a microphone.
"""

import logging
import os
import sys
import threading
from dataclasses import dataclass
from typing import Any, Literal

Kind = Literal["microphone", "speaker"]

ANSWER_SECONDS = 2.0
CLOSE_SECONDS = 2.0  # that a watch may outlive its stream
DUMMY_SINK = "auto_null"
HARDWARE = 0x4  # PA_SINK_HARDWARE

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Route:
    """The server's device at the far end of one of our streams."""

    description: str
    muted: bool
    stand_in: bool


class RouteWatch:
    """Follows one stream on a thread of its own, because a frozen server never answers."""

    def __init__(self, kind: Kind) -> None:
        self.route: Route | None = None  # None if the stream goes through no server
        self._kind = kind
        self._closed = False
        self._answered = threading.Event()
        if sys.platform == "linux":
            threading.Thread(target=self._watch, name=f"{kind} route", daemon=True).start()
            self._answered.wait(ANSWER_SECONDS)

    def close(self) -> None:
        self._closed = True

    def _watch(self) -> None:
        try:
            self._follow()
        except Exception as error:  # no libpulse, no server, or one that has gone
            log.debug("No sound server tells of the %s: %r", self._kind, error)
        self.route = None
        self._answered.set()

    def _follow(self) -> None:
        import pulsectl

        changed = True

        def wake(_event: object) -> None:
            nonlocal changed
            changed = True  # even in the middle of a look
            raise pulsectl.PulseLoopStop

        with pulsectl.Pulse("voicehost", connect=False) as server:
            server.connect(autospawn=False)
            server.event_mask_set("sink", "source", "sink_input", "source_output")
            server.event_callback_set(wake)
            while not self._closed:
                if not changed:
                    server.event_listen(CLOSE_SECONDS)
                    continue
                changed = False
                if (route := _route(server, self._kind)) != self.route:
                    log.info("The %s is now %s", self._kind, route)
                    self.route = route
                self._answered.set()


def _route(server: Any, kind: Kind) -> Route | None:
    ours = {
        client.index
        for client in server.client_list()
        if client.proplist.get("application.process.id") == str(os.getpid())
    }
    played_to = {stream.sink for stream in server.sink_input_list() if stream.client in ours}
    sinks = server.sink_list()
    if kind == "speaker":
        sink = next((sink for sink in sinks if sink.index in played_to), None)
        return sink and _described(sink, stand_in=sink.name == DUMMY_SINK)

    heard_from = {stream.source for stream in server.source_output_list() if stream.client in ours}
    source = next((source for source in server.source_list() if source.index in heard_from), None)
    # The monitor of some other virtual sink is how a network or filtered microphone is patched in.
    default = server.server_info().default_sink_name
    speakers = {
        sink.index
        for sink in sinks
        if sink.flags & HARDWARE or (sink.index in played_to if played_to else sink.name == default)
    }
    return source and _described(source, stand_in=source.monitor_of_sink in speakers)


def _described(device: Any, stand_in: bool) -> Route:
    muted = bool(device.mute) or not any(device.volume.values)
    return Route(device.description, muted, stand_in)
