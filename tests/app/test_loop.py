"""The spoken loop, in a recorded room whose microphone hears the host."""

import threading
from contextlib import closing

import numpy as np
import pytest

from tests.app import fakes
from voicehost.app.audience import Follower
from voicehost.app.audio.device_watch import DeviceWatch
from voicehost.app.audio.ears import Ears
from voicehost.app.audio.mouth import Mouth
from voicehost.app.audio.spoken import Spoken
from voicehost.app.audio.talk_key import TalkKey
from voicehost.app.inbox import Inbox, Key, Typed
from voicehost.app.loop import Loop
from voicehost.app.sessions import LONGEST_ABSENCE, SHORTEST_ABSENCE, serve_one_table
from voicehost.app.simulation.room import Room
from voicehost.audio import HEARING_RATE, AudioFault
from voicehost.dialogue.host import Host
from voicehost.dialogue.options import Options
from voicehost.dialogue.scene import Resources
from voicehost.events import InputHeard, Listen, RoundScored, Say
from voicehost.games import all_games
from voicehost.games.duck.rules.card import DuckCard
from voicehost.preferences import Preferences

DECK = [DuckCard("duck", ("D", "AH1", "K")), DuckCard("cat", ("K", "AE1", "T"))]
OPTIONS = Options("duck", ("Ann", "Ben", "Cy", "Di"), "Ann", shuffle=False, seed=1)
ROUND = ("ready", "luck", "luck", "truck", "stuck")
WORD = fakes.babble("a player's word", 0.3)


class FaultyRoom(Room):
    """Its sound can fail, and can reach the microphone late."""

    broken = False
    delay = 0.0
    _delayed = np.zeros(0, np.int16)

    def open(self):
        if self.broken:
            raise AudioFault("The sound has gone.")

    check = open

    def read(self, timeout):
        block = super().read(timeout)
        if block is None or not self.delay:
            return block
        late = self._delayed if len(self._delayed) else np.zeros(int(self.delay * HEARING_RATE))
        block, self._delayed = np.split(np.concatenate([late, block]), [len(block)])
        return block.astype(np.int16)


class Table(Follower):
    """Says `lines` aloud, one at each prompt, and notes all that happens."""

    def __init__(self, lines=(), *, gap=0.35, keeper=None, broken=False, **preferences):
        self.events, self.statuses, self.times = [], [], []
        self.to_say, self.outage = len(lines), 0
        self.inbox, self.voice, self.listener = Inbox(), fakes.Voice(), fakes.Listener(lines)
        self.room = room = FaultyRoom(self._speak, gap=gap)
        room.broken = broken
        self.host = Host(
            OPTIONS,
            Resources(all_games(), lambda _: DECK, lambda _: (), 1),
            Preferences(**preferences),
        )
        self.mouth = Mouth(self.voice, room, room.clock)
        watch = DeviceWatch(self.inbox, lambda: None, lambda: room.clock() + self.outage)
        self.troubles = [watch.open("speaker", room), watch.open("microphone", room)]
        ears = Ears(room, fakes.loaded(self.listener))
        sound = Spoken(self.mouth, ears, watch, TalkKey(room.clock))
        self.loop = Loop(self.inbox, sound, [self], keeper, clock=room.clock)
        self.on_event = lambda event: None

    def _speak(self):
        self.to_say -= 1
        return WORD if self.to_say >= 0 else None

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

    def play(self, until=lambda: False, seconds=60):
        with closing(self.mouth):
            self.loop.run(
                self.host, self.host.play(), lambda: until() or self.room.clock() > seconds
            )
        return self

    def play_a_round(self):
        return self.play(lambda: self.of(RoundScored))


def test_a_spoken_round_is_scored_and_everything_said_is_played():
    table = Table(ROUND).play_a_round()
    assert table.of(RoundScored)[0].scores == {"Ann": 0, "Ben": 3, "Cy": 3, "Di": 0}
    assert table.voice.rendered == table.said
    assert [state for state in table.statuses if state != "waiting"][:2] == [
        "speaking",
        "listening",
    ]


@pytest.mark.parametrize("delay", [0, 0.09, 0.3])
@pytest.mark.parametrize("earcons", [True, False])
def test_none_of_its_own_voice_is_heard_and_all_of_an_answer_150_ms_later(delay, earcons):
    cue = 900 / HEARING_RATE if earcons else 0
    table = Table(ROUND, gap=0.15 - cue, earcons=earcons)
    table.room.delay = delay
    table.play_a_round()
    assert table.listener.lengths == pytest.approx([len(WORD)] * len(ROUND), abs=20)
    assert ("listening" in table.voice.earcons) == earcons


def test_the_vocabulary_is_built_before_listen_is_announced():
    table = Table(ROUND)
    ready = []

    def note(event):
        if isinstance(event, Listen):
            ready.append(table.listener.expected[-1].speaker == event.player)
            assert not table.mouth.busy

    table.on_event = note
    table.play_a_round()
    assert ready[:5] == [True] * 5


def test_the_reply_is_rendered_ahead_in_the_pause_after_a_word():
    table = Table(ROUND).play_a_round()
    assert any(text.startswith("Cy, luck") for text in table.voice.prepared)


def test_a_move_is_saved_before_it_is_announced():
    order = []

    class Keeper:
        def save(self, saved):
            order.append((len(table.voice.rendered), len(table.said)))

        def keep_records(self, records):
            pass

        def keep(self, preferences):
            kept.append(preferences.speed)

    kept, table = [], Table(["ready", "faster"], keeper=Keeper())
    table.play(lambda: len(table.of(Listen)) == 3)
    assert order[0] == (0, 0)
    assert all(rendered == said < len(table.said) for rendered, said in order)
    assert kept[-1] == table.voice.preferences.speed > 1


def test_the_idle_timer_starts_when_the_host_stops_and_chatter_does_not_restart_it():
    table = Table(["lovely weather"] * 4)
    patience = (table.host.play(), table.host.patience)[1]
    table.play(lambda: table.host.unanswered, seconds=200)
    listened = table.times[table.events.index(table.of(Listen)[0])]
    nudged = table.times[table.events.index(table.of(Say)[-1])]
    assert patience <= nudged - listened < patience + 2
    assert [event.ignored for event in table.of(InputHeard)] == [True] * 4
    assert len(table.listener.expected) <= 2, "chatter must not restart the recogniser"


@pytest.mark.parametrize(
    ("message", "cuts_in"),
    [(Key.HUSH, True), (Typed("ready"), True), (Typed("secret Di luck"), False)],
)
def test_escape_or_a_typed_line_stops_the_host_but_a_secret_does_not(message, cuts_in):
    table, handled = Table(), threading.Event()
    render = table.voice.render

    def slowly(line):
        handled.wait(30)
        return render(line)

    def until():
        if not len(table.inbox):
            handled.set()
        return handled.is_set()

    table.voice.render = slowly
    table.inbox.put(message)
    table.play(until)
    card = next(text for text in table.said if "D, U, C, K" in text)
    assert (card not in table.voice.rendered) == cuts_in
    assert len(table.of(Listen)) >= len(table.of(InputHeard))


def test_with_push_to_talk_only_speech_after_the_key_is_heard():
    table = Table(["ready", "luck", "luck"], push_to_talk=True)
    speak = table.room._next_speech

    def press_before_the_second():
        if table.to_say == 2:
            table.inbox.put(Key.TALK)
        return speak()

    table.room._next_speech = press_before_the_second
    table.play(seconds=18)
    assert [event.text for event in table.of(InputHeard)] == ["ready"]


def test_a_lost_sound_card_pauses_the_game_says_why_and_carries_on():
    table = Table(ROUND)

    def fail_and_mend(event):
        if isinstance(event, Listen) and event.player == "Cy" and "fault" not in table.statuses:
            table.room.broken = True
        elif isinstance(event, Say) and "paused" in event.text:
            table.room.broken = False
            table.outage += 5

    table.on_event = fail_and_mend
    table.play_a_round()
    told = " ".join(table.said)
    assert "The sound has gone. The game is paused" in told
    assert "are back. Cy" in told
    assert table.of(RoundScored)[0].scores["Cy"] == 3


def test_with_no_sound_card_it_plays_by_keyboard_until_input_ends():
    table = Table(broken=True)
    for message in (*map(Typed, ROUND), Key.END_OF_INPUT):
        table.inbox.put(message)
    table.play(seconds=1e9)
    assert table.troubles == [
        "The sound has gone. I'll print what I say.",
        "The sound has gone. Please type your replies.",
    ]
    assert table.of(RoundScored)
    assert table.voice.rendered == []


def test_the_end_of_typed_input_does_not_end_a_spoken_game():
    table = Table(ROUND)
    table.inbox.put(Key.END_OF_INPUT)
    assert table.play_a_round().of(RoundScored)


@pytest.mark.parametrize("waker", [Key.OTHER, Key.HUSH, Typed("hello host")])
def test_a_key_or_touch_wakes_the_kiosk_and_it_leaves_an_empty_table(waker):
    table = Table()
    table.inbox.put(waker)
    with closing(table.mouth):
        serve_one_table(table.loop, table.host, None)
    assert [event.expects for event in table.of(Listen)][:2] == ["wake", "game"]
    assert SHORTEST_ABSENCE <= table.room.clock() < LONGEST_ABSENCE
