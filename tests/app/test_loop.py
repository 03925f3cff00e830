"""The spoken loop, in a simulated room whose microphone hears the host."""

from contextlib import closing

import pytest

from tests.app.table import ROUND, WORD, Table
from voicehost.app.inbox import Key, Typed
from voicehost.app.sessions import LONGEST_ABSENCE, SHORTEST_ABSENCE, serve_one_table
from voicehost.audio import HEARING_RATE
from voicehost.events import InputHeard, Listen, RoundScored, Say


def test_a_spoken_round_is_scored_and_everything_said_is_played():
    table = Table(ROUND).play_a_round()
    assert any(text.startswith("Cy, luck") for text in table.voice.prepared), "rendered ahead"
    assert table.of(RoundScored)[0].scores == {"Ann": 0, "Ben": 3, "Cy": 3, "Di": 0}
    assert " ".join(table.voice.rendered) == " ".join(table.said)
    assert [state for state in table.statuses if state != "waiting"][:2] == [
        "speaking",
        "listening",
    ]


@pytest.mark.parametrize("cancelling", [True, False])
@pytest.mark.parametrize(("delay", "earcons"), [(0, True), (0.3, False), (1.5, True)])
def test_none_of_its_own_voice_is_heard_and_all_of_an_answer_150_ms_later(
    delay, earcons, cancelling, monkeypatch
):
    if not cancelling:
        monkeypatch.setattr("voicehost.audio.echo.speex.library", lambda: None)
    cue = 900 / HEARING_RATE if earcons else 0
    table = Table(ROUND[:3], gap=0.15 - cue, delay=delay, earcons=earcons)
    table.play(lambda: len(table.heard) == 3)
    assert table.heard == list(ROUND[:3])
    assert table.listener.lengths == pytest.approx([len(WORD)] * 3, abs=40)
    assert table.capture.canceller.trusted == cancelling
    assert ("listening" in table.voice.earcons) == earcons


def test_the_vocabulary_is_built_before_listen_is_announced():
    table = Table(ROUND)
    ready = []

    def note(event):
        if isinstance(event, Listen):
            ready.append(table.listener.expected[-1].speaker == event.player)
            assert not table.playback.busy

    table.on_event = note
    table.play(lambda: len(ready) >= 3)
    assert ready[:3] == [True] * 3


def test_a_move_is_saved_before_it_is_announced():
    order = []

    class Keeper:
        def save(self, saved):
            order.append((" ".join(table.voice.rendered), " ".join(table.said)))

        def keep_records(self, records):
            pass

        def keep(self, preferences):
            kept.append(preferences.speed)

    kept, table = [], Table(["ready", "faster"], keeper=Keeper())
    table.play(lambda: len(table.of(Listen)) == 3)
    assert order[0] == ("", "")
    assert all(rendered == said < " ".join(table.said) for rendered, said in order)
    assert kept[-1] == table.voice.preferences.speed > 1


def test_the_idle_timer_starts_when_the_host_stops_and_chatter_does_not_restart_it():
    table = Table(["lovely weather"] * 4)
    patience = (table.host.play(), table.host.patience)[1]
    table.play(lambda: table.host.unanswered, seconds=200)
    listened = table.times[table.events.index(table.of(Listen)[0])]
    nudged = table.times[table.events.index(table.of(Say)[-1])]
    assert patience <= nudged - listened < patience + 2
    assert [event.ignored for event in table.of(InputHeard)] == [True] * 4
    # The long opening has two vocabularies, and the reminder one.
    assert len(table.listener.expected) <= 3, "chatter must not restart the recogniser"


@pytest.mark.parametrize(
    ("message", "cuts_in"),
    [
        (Key.HUSH, True),
        (Typed("ready"), True),
        (Typed("secret Di luck"), False),
        (Typed("ready", sender=1), True),
        (Typed("okay", sender=1), False),
    ],
)
def test_escape_or_a_typed_line_stops_the_host_but_a_secret_does_not(message, cuts_in):
    table = Table()
    table.after(0.3, lambda: table.inbox.put(message))
    table.play(lambda: table.of(Listen))
    assert (table.room.clock() < 0.6 * len(table.voice.rendered)) == cuts_in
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


def test_a_muted_microphone_is_mentioned():
    table = Table()
    table.room.to_advise = "The microphone is muted."
    assert "The microphone is muted." in table.play(seconds=1).said


def test_the_end_of_typed_input_does_not_end_a_spoken_game():
    table = Table(ROUND)
    table.inbox.put(Key.END_OF_INPUT)
    assert table.play(lambda: table.heard).heard == ["ready"]


@pytest.mark.parametrize("waker", [Key.OTHER, Key.HUSH, Typed("hello host")])
def test_a_key_or_touch_wakes_the_kiosk_and_it_leaves_an_empty_table(waker):
    table = Table()
    table.inbox.put(waker)
    with closing(table.playback):
        serve_one_table(table.loop, table.host, None)
    assert [event.expects for event in table.of(Listen)][:2] == ["wake", "game"]
    assert SHORTEST_ABSENCE <= table.room.clock() < LONGEST_ABSENCE
