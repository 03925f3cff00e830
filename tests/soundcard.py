"""A private PulseAudio server that stands in for a table's speaker, room and microphone.

    with SoundCard(loop=True) as card:
        host = subprocess.Popen(["voicehost", "play", "duck"], env=card.env)
        card.noise(babble)
        card.play(luck)

The default speaker is the sink `speaker`, and the default microphone hears the sink `room`. Each
card has its own socket and ALSA configuration, so it meets no other card and no real device.
Give `card.env` to a new process, or call `card.attach(monkeypatch)` to use the card in this one.
`PipeWireCard` is the same table on PipeWire and WirePlumber.
"""

import os
import re
import shutil
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import numpy as np

from tests.conftest import absent
from voicehost import audio
from voicehost.audio.files import read_audio

RATE = 16_000
RAW = ("--raw", "--format=s16le", "--channels=1")

ALSA_CONFIGURATION = """
pcm.default {{ type pulse server "{server}" }}
ctl.default {{ type pulse server "{server}" }}
pcm.table_microphone {{ type pulse server "{server}" device "room.monitor" }}
pcm.table_speaker {{ type pulse server "{server}" device "speaker" }}
"""


def wait_until(condition, what="the condition", seconds=30):
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return value


class SoundCard:
    programs = ("pulseaudio", "pactl", "pacat")

    def __init__(self, rate=48_000, channels=2, loop=False):
        """With `loop`, the microphone hears the speaker."""
        for program in self.programs:
            if not shutil.which(program):
                absent(f"{program} isn't installed")
        self.rate, self.channels, self.loop = rate, channels, loop
        self._folder = Path(tempfile.mkdtemp(prefix="card-"))  # a socket's path must be short
        server = f"unix:{self._folder}/native"
        (self._folder / "alsa.conf").write_text(ALSA_CONFIGURATION.format(server=server))
        (self._folder / "client.conf").write_text("autospawn = no\n")
        self._variables = {
            "ALSA_CONFIG_PATH": str(self._folder / "alsa.conf"),
            "PULSE_CLIENTCONFIG": str(self._folder / "client.conf"),
            "PULSE_COOKIE": str(self._folder / "cookie"),
            "PULSE_RUNTIME_PATH": str(self._folder),
            "PULSE_SERVER": server,
            "PULSE_STATE_PATH": str(self._folder),
        }
        self.server = None
        self._clients = []

    @property
    def env(self):
        """The present environment, pointed at this card."""
        return {**os.environ, **self._variables}

    def attach(self, monkeypatch):
        """Make this the sound card of the test's own process."""
        for name, value in self._variables.items():
            monkeypatch.setenv(name, value)
        audio.rescan()

    def start(self):
        sink = f"module-null-sink rate={self.rate} channels={self.channels} norewinds=1 sink_name="
        script = [
            f"load-module {sink}speaker",
            f"load-module {sink}room",
            "set-default-sink speaker",
            "set-default-source room.monitor",
            "load-module module-always-sink",
        ]
        if self.loop:
            loop = "source=speaker.monitor sink=room latency_msec=30 adjust_time=0"
            script.append(f"load-module module-loopback {loop}")
        # Last, so that a client that connects finds everything ready.
        script.append("load-module module-native-protocol-unix auth-anonymous=1")
        (self._folder / "start.pa").write_text("\n".join(script) + "\n")
        self.server = subprocess.Popen(
            [
                *("pulseaudio", "-n", "-F", self._folder / "start.pa", "--daemonize=no"),
                *("--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes", "--realtime=no"),
            ],
            env={**self.env, "HOME": str(self._folder), "DBUS_SESSION_BUS_ADDRESS": "disabled:"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        wait_until(lambda: self.pactl("info"), "PulseAudio to start")
        return self

    def stop(self):
        """Kill the server, as a crash would. Noise and recordings end with it."""
        for process in filter(None, [self.server, *self._clients]):
            process.kill()
            process.wait()
        self.server, self._clients = None, []

    def restart(self):
        self.stop()
        self.start()

    def pactl(self, *arguments):
        """What the command prints: nothing if it fails."""
        done = subprocess.run(["pactl", *arguments], env=self.env, capture_output=True, text=True)
        return done.stdout if done.returncode == 0 else ""

    def configure_alsa(self, text):
        """Replace the ALSA configuration. `{server}` stands for this card's address."""
        server = self._variables["PULSE_SERVER"]
        (self._folder / "alsa.conf").write_text(text.replace("{server}", server))

    def unplug(self, sink):
        """Remove the `speaker`, or the `room` and with it the microphone."""
        for module in self.pactl("list", "short", "modules").splitlines():
            if f"sink_name={sink}" in module:
                self.pactl("unload-module", module.split()[0])

    def plug(self, sink):
        form = f"rate={self.rate}", f"channels={self.channels}", "norewinds=1"
        self.pactl("load-module", "module-null-sink", f"sink_name={sink}", *form)
        kind, name = ("sink", sink) if sink == "speaker" else ("source", f"{sink}.monitor")
        wait_until(
            lambda: (
                self.pactl(f"set-default-{kind}", name)
                or self.pactl(f"get-default-{kind}").strip() == name
            ),
            f"{name} to be the default",
        )

    def play(self, clip, rate=RATE, wait=True):
        """Play a file, or 16-bit samples, into the room. Returns the playing process."""
        with tempfile.TemporaryFile() as sound:
            sound.write(_bytes_of(clip, rate))
            sound.seek(0)
            player = self._pacat("--device=room", rate, 60, stdin=sound)
        if wait:
            player.wait()
        return player

    def noise(self, clip, rate=RATE):
        """Play a clip into the room over and over, until the returned process is killed."""
        sound = _bytes_of(clip, rate)
        player = self._pacat("--device=room", rate, 200, stdin=subprocess.PIPE)

        def repeat():
            with suppress(OSError), player.stdin:
                while True:
                    player.stdin.write(sound)

        threading.Thread(target=repeat, daemon=True).start()
        return player

    def record(self, sink="speaker", rate=RATE):
        """Start taping the `speaker` or the `room`, and return once sound is arriving."""
        recorder = self._pacat(f"--device={sink}.monitor", rate, 10, "-r", stdout=subprocess.PIPE)
        tape = Tape(recorder, rate)
        wait_until(lambda: tape.seconds, "the recording to start")
        return tape

    def _pacat(self, device, rate, latency, mode="-p", **streams):
        command = ["pacat", mode, device, *RAW, f"--rate={rate}", f"--latency-msec={latency}"]
        client = subprocess.Popen(command, env=self.env, stderr=subprocess.DEVNULL, **streams)
        self._clients = [each for each in self._clients if each.poll() is None] + [client]
        return client

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder, ignore_errors=True)


class PipeWireCard(SoundCard):
    """WirePlumber runs its stock policy, and none of the monitors that would find real devices."""

    programs = ("pipewire", "pipewire-pulse", "wireplumber", "pactl", "pacat")

    def start(self):
        self._variables["PIPEWIRE_RUNTIME_DIR"] = str(self._folder)
        settings = self._folder / "wireplumber"
        if not settings.exists():
            shutil.copytree("/usr/share/wireplumber", settings)
            (settings / "bluetooth.lua.d/90-enable-all.lua").write_text("")
            (settings / "main.lua.d/60-no-bus.lua").write_text("default_access.properties = {}")
            enabled = settings / "main.lua.d/90-enable-all.lua"
            enabled.write_text(re.sub(r".*_monitor.enable.*", "", enabled.read_text()))
        self.server = self._daemon("pipewire")
        wait_until((self._folder / "pipewire-0").exists, "PipeWire to start")
        self._clients += [self._daemon("wireplumber"), self._daemon("pipewire-pulse")]
        wait_until(lambda: self.pactl("info"), "PipeWire's PulseAudio server to start")
        self.plug("speaker")
        self.plug("room")
        if self.loop:
            loop = "source=speaker.monitor", "sink=room", "latency_msec=30"
            self.pactl("load-module", "module-loopback", *loop)
        return self

    def _daemon(self, program):
        folders = ("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_STATE_HOME")
        buses = ("DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS")
        private = dict.fromkeys(folders, str(self._folder)) | dict.fromkeys(buses, "disabled:")
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen([program], env=self.env | private, **quiet)


class Tape:
    """A recording in progress."""

    def __init__(self, recorder, rate):
        self.rate, self._recorder, self._sound = rate, recorder, bytearray()
        threading.Thread(target=self._collect, daemon=True).start()

    @property
    def seconds(self):
        return len(self._sound) // 2 / self.rate

    @property
    def samples(self):
        """Everything so far."""
        return np.frombuffer(self._sound[: len(self._sound) // 2 * 2], np.int16)

    def stop(self):
        """Let the last moment arrive, then end the recording and return it."""
        enough = self.seconds + 0.2
        wait_until(lambda: self.seconds >= enough or self._recorder.poll() is not None)
        self._recorder.kill()
        self._recorder.wait()
        return self.samples

    def _collect(self):
        with self._recorder.stdout as output:
            while chunk := output.read1():
                self._sound += chunk


def _bytes_of(clip, rate):
    samples = read_audio(clip, rate) if isinstance(clip, str | Path) else clip
    return np.asarray(samples, np.int16).tobytes()
