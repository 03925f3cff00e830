"""PortAudio: finding a device by name, keeping a stream on it, and noticing when it has gone."""

import atexit
import ctypes
import functools
import logging
import os
import platform
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from voicehost.audio.server import Kind, Route, RouteWatch

BLOCK_SECONDS = 0.02
KEPT_SECONDS = 10.0  # unread sound older than this is dropped
RING_SECONDS = 2.0  # Python may stand still for nearly this long, and no sound is lost
STALL_SECONDS = 3.0  # a stream that moves no sound for this long is lost
BUFFER_SECONDS = 0.06  # the device's own; with more, blocks arrive late and in pairs
CLOSE_SECONDS = 1.0
SERVER_NAMES = ("default", "pulse", "pipewire")  # ALSA's names for whatever the server chooses
UNSUPPORTED_FORMAT = -9994  # paSampleFormatNotSupported

log = logging.getLogger(__name__)


class AudioFault(Exception):
    """A device is absent or lost. The message is one sentence, fit to be spoken."""

    def __init__(self, message: str, cure: str = "Check that it is plugged in") -> None:
        super().__init__(message)
        self.cure = cure


@dataclass(frozen=True)
class ListedDevice:
    index: int
    name: str
    channels: int
    rate: int
    default: bool


_lock = threading.RLock()  # PortAudio's own bookkeeping is not thread-safe
_open_streams: set["DeviceStream"] = set()
_stuck_closes: list[threading.Thread] = []


@functools.cache
def _silence_c_libraries() -> None:
    """ALSA, JACK and PortAudio print to C's `stderr` at every scan and fault. Python doesn't."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.fopen.restype = ctypes.c_void_p
        if nowhere := libc.fopen(os.devnull.encode(), b"we"):
            ctypes.c_void_p.in_dll(libc, "stderr").value = nowhere


def _close(stream: Any) -> None:
    """Closing waits on the sound server, for ever if that has frozen."""
    closing = threading.Thread(target=stream.close, name="close stream", daemon=True)
    closing.start()
    closing.join(CLOSE_SECONDS)
    if closing.is_alive():
        _stuck_closes.append(closing)
        atexit.unregister(sys.modules["sounddevice"]._exit_handler)  # which would wait too


def _frozen() -> bool:
    _stuck_closes[:] = [closing for closing in _stuck_closes if closing.is_alive()]
    return bool(_stuck_closes)


def _portaudio() -> Any:
    if _frozen():
        raise AudioFault("The sound system has stopped responding.", "Restart the computer")
    _silence_c_libraries()
    try:
        import sounddevice
    except OSError:
        cure = "Install the package libportaudio2"
        raise AudioFault("The PortAudio sound library isn't installed.", cure) from None
    except Exception as error:  # its PortAudioError, which can't be named until it imports
        raise AudioFault("The sound system won't start.", "Restart the computer") from error
    return sounddevice


def list_devices(kind: Kind) -> list[ListedDevice]:
    """The devices of one kind, as they stood at the last scan."""
    direction = 0 if kind == "microphone" else 1
    channels = ("max_input_channels", "max_output_channels")[direction]
    with _lock:
        portaudio = _portaudio()
        try:
            default, found = portaudio.default.device[direction], portaudio.query_devices()
        except portaudio.PortAudioError:
            return []
    return [
        ListedDevice(
            index, each["name"], each[channels], round(each["default_samplerate"]), index == default
        )
        for index, each in enumerate(found)
        if each[channels] > 0
    ]


def choose_device(devices: list[ListedDevice], kind: Kind, name: str) -> ListedDevice:
    """The device with this name, else the first whose name contains it. No name is the default."""
    if not devices:
        raise AudioFault(f"I can't find a {kind}.", "Plug one in")
    wanted = name.strip().casefold()
    if not wanted:
        return max(devices, key=lambda device: device.default)
    matches = [device for device in devices if wanted in device.name.casefold()]
    if not matches:
        raise AudioFault(f"I can't find the {kind} called {name.strip()}.")
    return max(matches, key=lambda device: device.name.casefold() == wanted)


def rescan() -> None:
    """Look again for devices, since PortAudio's list is frozen. Working streams carry on."""
    with _lock, suppress(AudioFault):  # the next `open` says what is wrong
        working = [stream for stream in _open_streams if stream.working]
        for stream in list(_open_streams):
            stream._release()
        portaudio = _portaudio()
        with suppress(portaudio.PortAudioError):
            portaudio._terminate()
        with suppress(portaudio.PortAudioError):
            portaudio._initialize()
        for stream in working:
            with suppress(AudioFault):  # its owner learns of it at the next read or play
                stream.open()


class DeviceStream:
    """One stream at the device's own rate, since many refuse any other.

    Its callback is rtmixer's, in C, and works on a ring buffer. One in Python would wait for the
    interpreter, which a garbage collection holds for half a second on a slow computer, and every
    such gap changes the echo's delay.
    """

    kind: ClassVar[Kind]
    _stream_class: ClassVar[str]

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.device: ListedDevice | None = None
        self._stream: Any = None
        self._watch: RouteWatch | None = None
        self._rate = 0
        self._ring_lock = threading.RLock()
        self._ring: Any = None
        self._action: Any = None  # rtmixer's count of the frames that have gone through the ring
        self._frames = np.zeros((0, 1), np.float32)  # the ring's memory
        self._last_count, self._last_block = 0, 0.0
        self._stalled_since: float | None = None

    def open(self) -> None:
        """Start the stream, or start it again after a fault."""
        with _lock:
            self._release()
            devices = list_devices(self.kind)
            chosen = choose_device(devices, self.kind, self.name)
            server = next((device for device in devices if device.name == "pulse"), None)
            if self.name.strip() or server in (None, chosen):
                self._start(chosen)
            else:
                # Raspberry Pi OS 13 leaves ALSA's default on a raw card, past the desktop's choice.
                with suppress(AudioFault):
                    self._start(chosen)
                if server and self.route is None:
                    self._start(server)
            if self._on_stand_in():
                self._release()
                raise AudioFault(f"I can't find a {self.kind}.", "Plug one in")

    @property
    def route(self) -> Route | None:
        """None unless the stream goes through PipeWire or PulseAudio."""
        return watch.route if (watch := self._watch) else None

    @property
    def device_name(self) -> str:
        """The name of the open device, as the desktop shows it if the desktop chose it."""
        assert self.device
        route = self.route
        return route.description if route and self.device.name in SERVER_NAMES else self.device.name

    @property
    def working(self) -> bool:
        with _lock:
            moving = self._stream is not None and self._stream.active and not self._stalled()
            return moving and not self._on_stand_in()

    def check(self) -> None:
        """Raise AudioFault unless sound is moving."""
        if not self.working:
            raise AudioFault(f"I've lost the {self.kind}.")

    def close(self) -> None:
        with _lock:
            self._release()

    def __enter__(self) -> Self:
        self.open()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self, device: ListedDevice) -> None:
        self._release()
        portaudio = _portaudio()
        import rtmixer  # it imports sounddevice, whose failures `_portaudio` explains

        with self._ring_lock:
            self._begin(device.rate)
            self.device, self._rate = device, device.rate
        refusals: list[object] = []
        for channels in dict.fromkeys([min(2, device.channels), 1, device.channels]):
            try:
                self._stream = getattr(rtmixer, self._stream_class)(
                    device=device.index,
                    samplerate=device.rate,
                    channels=channels,
                    blocksize=round(BLOCK_SECONDS * device.rate),
                    latency=BUFFER_SECONDS,
                    dither_off=True,
                )
                self._new_ring(self._stream)
                self._stream.start()
            except portaudio.PortAudioError as error:
                log.info("%s won't open with %d channels: %s", device.name, channels, error)
                refusals += error.args
                self._release()
            else:
                self._last_block, self._stalled_since = time.monotonic(), None
                threading.Thread(target=self._tend, args=[self._stream], daemon=True).start()
                self._watch = RouteWatch(self.kind)
                _open_streams.add(self)
                return
        if UNSUPPORTED_FORMAT in refusals:  # as a Raspberry Pi's HDMI sockets do
            raise AudioFault(
                f"That {self.kind} can't be used directly, as it takes no ordinary sound format.",
                f"Make it the system's default and leave {self.kind} empty in the settings file",
            )
        raise AudioFault(
            f"I can't open the {self.kind}.",
            "Check that it is plugged in, and that no other program is using it",
        )

    def _on_stand_in(self) -> bool:
        """A monitor that the settings ask for by an ALSA name of its own is meant."""
        route = self.route
        by_own_name = self.name.strip() and self.device and self.device.name not in SERVER_NAMES
        return bool(route and route.stand_in and not (by_own_name and self.kind == "microphone"))

    def _stalled(self) -> bool:
        now = time.monotonic()
        if (count := self._action.done_frames) != self._last_count:
            self._last_count, self._last_block = count, now
        if now - self._last_block < STALL_SECONDS:
            self._stalled_since = None
            return False
        # It may be this process that stood still (Ctrl-Z, a long load), so look twice.
        if self._stalled_since is None:
            self._stalled_since = now
        return now - self._stalled_since > 0.5

    def _release(self) -> None:
        stream, self._stream = self._stream, None
        _open_streams.discard(self)
        if self._watch:
            self._watch.close()
            self._watch = None
        if stream is not None:
            _close(stream)

    def _new_ring(self, stream: Any) -> None:
        import rtmixer

        size = 1 << round(RING_SECONDS * self._rate).bit_length()
        with self._ring_lock:
            self._frames = np.zeros((size, stream.channels), np.float32)
            self._ring = rtmixer.RingBuffer(self._frames[0].nbytes, buffer=self._frames)
            self._action = self._attach(stream)

    def _tend(self, stream: Any) -> None:
        """Keep the ring going, whether or not anybody reads or plays."""
        while True:
            time.sleep(RING_SECONDS / 8)
            with self._ring_lock:
                if self._stream is not stream:
                    return
                self._move()
                if self._action not in stream.actions:  # the ring did run out
                    self._new_ring(stream)

    def _begin(self, rate: int) -> None:
        """Get ready for a stream at this rate."""
        raise NotImplementedError

    def _attach(self, stream: Any) -> Any:
        """Set the stream to work on a new ring. Returns rtmixer's action."""
        raise NotImplementedError

    def _move(self) -> None:
        """Empty or fill the ring. The caller holds its lock."""
        raise NotImplementedError
