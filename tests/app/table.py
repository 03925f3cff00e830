"""The spoken loop at a simulated table, with a voice and a recogniser that cost nothing."""

from contextlib import closing

from tests.app import fakes
from tests.app.acoustics import EchoPath, made_up_room
from voicehost.app.audience import Follower
from voicehost.app.audio.capture import Capture, TalkKey
from voicehost.app.audio.device_watch import DeviceWatch
from voicehost.app.audio.playback import Playback
from voicehost.app.audio.spoken import Spoken
from voicehost.app.inbox import Inbox
from voicehost.app.loop import Loop
from voicehost.app.simulation.room import Room
from voicehost.audio import AudioFault
from voicehost.dialogue.host import Host
from voicehost.dialogue.options import Options
from voicehost.dialogue.scene import Resources
from voicehost.events import InputHeard, RoundScored, Say
from voicehost.games import all_games
from voicehost.games.duck.rules.card import DuckCard
from voicehost.preferences import Preferences

DECK = [DuckCard("duck", ("D", "AH1", "K")), DuckCard("cat", ("K", "AE1", "T"))]
OPTIONS = Options("duck", ("Ann", "Ben", "Cy", "Di"), "Ann", shuffle=False, seed=1)
ROUND = ("ready", "luck", "luck", "truck", "stuck")
WORD = fakes.WORD


class FaultyRoom(Room):
    broken = False
    to_advise = None

    def open(self):
        if self.broken:
            raise AudioFault("The sound has gone.")

    check = open

    def advice(self, waiting):
        advice, self.to_advise = self.to_advise, None
        return advice


class Table(Follower):
    """Says `lines` aloud, one `gap` after each prompt, and notes all that happens."""

    def __init__(self, lines=(), *, gap=0.35, delay=0.0, keeper=None, broken=False, **preferences):
        self.events, self.statuses, self.times = [], [], []
        self.to_say, self.outage, self.planned = len(lines), 0, []
        self.inbox, self.voice, self.listener = Inbox(), fakes.Voice(), fakes.Listener(lines)
        self.echo = EchoPath(made_up_room(rt60=0.1), delay=delay)
        self.room = room = FaultyRoom(self._speak, gap=gap + delay, echo=self.echo)
        room.broken = broken
        resources = Resources(all_games(), lambda _: DECK, lambda _: (), 1)
        self.host = Host(OPTIONS, resources, Preferences(**preferences))
        self.playback = Playback(self.voice, room, room.clock)
        room.wait_for_voice = self.playback.wait_until_rendered
        watch = DeviceWatch(self.inbox, lambda: None, lambda: room.clock() + self.outage)
        self.troubles = [watch.open("speaker", room), watch.open("microphone", room)]
        self.capture = Capture(room, room, fakes.loaded(self.listener))
        sound = Spoken(self.playback, self.capture, watch, room.clock, TalkKey(room.clock))
        self.loop = Loop(self.inbox, sound, [self], keeper, clock=room.clock)
        self.on_event = lambda event: None

    def _speak(self):
        self.to_say -= 1
        return WORD if self.to_say >= 0 else None

    def after(self, seconds, action):
        self.planned.append((self.room.clock() + seconds, action))

    def cut_in(self, seconds, line):
        """Say this in so many seconds, whatever the host is doing."""

        def speak():
            self.listener.lines.insert(0, line)
            self.room.speak(WORD)

        self.after(seconds, speak)

    def event(self, event):
        self.events.append(event)
        self.times.append(self.room.clock())
        self.on_event(event)

    def status(self, state, detail="", aloud=True):
        self.statuses.append(state)

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def said(self):
        return [event.text for event in self.of(Say)]

    @property
    def heard(self):
        return [event.text for event in self.of(InputHeard)]

    def play(self, until=lambda: False, seconds=90):
        read = self.room.read

        def read_after_what_is_due(timeout):
            for plan in [each for each in self.planned if each[0] <= self.room.clock()]:
                self.planned.remove(plan)
                plan[1]()
            return read(timeout)

        self.room.read = read_after_what_is_due
        with closing(self.playback):
            self.loop.run(
                self.host, self.host.play(), lambda: until() or self.room.clock() > seconds
            )
        return self

    def play_a_round(self):
        return self.play(lambda: self.of(RoundScored))
