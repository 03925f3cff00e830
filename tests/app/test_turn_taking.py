"""Players who don't wait for the host to finish."""

from dataclasses import replace

import pytest

from tests.app.table import ROUND, Table
from voicehost.app.audio.stop_words import as_stop_if_near
from voicehost.app.inbox import Key, Typed
from voicehost.events import InputHeard, Listen, RoundScored, Say
from voicehost.language.heard import Heard
from voicehost.speech import plain


@pytest.fixture
def no_library(monkeypatch):
    monkeypatch.setattr("voicehost.audio.echo.speex.library", lambda: None)


def slow_table(lines=(), **how):
    """Its host takes two seconds over each sentence."""
    table = Table(lines, **how)
    table.voice.seconds = 2.0
    return table


def once(table, opening, action):
    """Do this when the host first starts on a line that opens so."""

    def watch(event):
        if isinstance(event, Say) and event.text.startswith(opening):
            table.on_event = lambda _: None
            action()

    table.on_event = watch


@pytest.mark.parametrize("delay", [0, 1.0])
def test_answers_that_overlap_the_end_of_their_prompts_count(delay):
    table = Table(ROUND, gap=-0.25, delay=delay).play_a_round()
    assert table.heard == list(ROUND)
    assert table.of(RoundScored)[0].scores == {"Ann": 0, "Ben": 3, "Cy": 3, "Di": 0}
    kinds = [type(event) for event in table.events]
    assert all(kinds[at - 1] is Listen for at, kind in enumerate(kinds) if kind is InputHeard)


def test_stop_silences_it_within_half_a_second_and_repeat_gives_the_rest():
    table, sounding = slow_table(), []
    table.cut_in(4.7, "stop")
    table.after(4.6, lambda: sounding.append(table.room.busy))
    table.after(5.3, lambda: sounding.append(table.room.busy))  # the word lasts 0.3 s
    table.after(6.4, lambda: sounding.append(table.room.busy))
    table.cut_in(6.5, "repeat")
    table.play(lambda: "repeat" in table.heard)
    assert sounding == [True, False, False]
    opening = table.voice.rendered[: table.voice.rendered.index(table.voice.rendered[-1]) + 1]
    repeated = table.events[table.events.index(InputHeard("repeat")) :]
    rest = " ".join(event.text for event in repeated if isinstance(event, Say))
    assert rest.split() == " ".join(opening[2:]).split()


@pytest.mark.parametrize(
    ("text", "stops"),
    [
        ("staff", True),
        ("the top", True),
        ("steal", False),
        ("the", False),
        ("that", True),
        ("dock", True),
        ("duck", False),
        ("ha", False),
        ("stop it Ben", False),
    ],
)
def test_over_a_long_speech_a_lone_word_that_is_nearly_stop_will_do(text, stops):
    assert (as_stop_if_near(Heard(text, (), "ignore"), 0.5).action == "accept") == stops


def test_a_laugh_that_is_nearly_stop_goes_on_for_too_long():
    assert as_stop_if_near(Heard("stop", (), "ignore"), 1.3).action == "ignore"


def test_stop_is_favoured_only_until_a_long_speech_is_nearly_done():
    table = Table().play(seconds=1)
    during, after = ({each.intent for each in it.wanted} for it in table.listener.expected)
    assert "pause" in during - after


def test_ready_over_the_card_starts_the_reveals():
    table = slow_table()
    table.cut_in(4.7, "ready")
    table.play(lambda: table.heard)
    assert table.times[table.events.index(InputHeard("ready"))] < 5.5
    assert table.of(Listen)[-1].player == "Ben"


@pytest.mark.parametrize(("line", "allowed"), [("lovely weather", True), ("stop", False)])
def test_table_talk_does_not_cut_it_off_nor_anything_with_interruptions_off(line, allowed):
    table = slow_table(interruptions=allowed)
    table.cut_in(4.7, line)
    table.play(lambda: table.of(Listen))
    assert table.listener.lengths and not table.heard
    assert table.room.clock() > 2 * len(table.voice.rendered)


def test_having_given_way_to_what_proves_to_be_talk_it_carries_on_from_that_sentence():
    table = slow_table()
    table.cut_in(4.7, "stop")
    table.after(5.25, lambda: table.listener.lines.insert(0, "stop kicking me under the table"))
    table.play(lambda: table.of(Listen))
    rendered = table.voice.rendered
    half = (len(rendered) + 2) // 2
    assert not table.heard
    assert rendered[half:] == rendered[2:half]


def test_a_word_over_the_read_back_is_marked_as_such():
    table, overs = slow_table(["ready", "luck"]), []
    interrupts = table.host.interrupts
    table.host.interrupts = lambda heard: overs.append(heard.over) or interrupts(heard)
    once(table, "Ben, luck", lambda: table.cut_in(0.5, "truck"))
    table.play(lambda: len(table.heard) == 3)
    assert set(overs) == {"speech"}
    assert table.heard[-1] == "truck"


@pytest.mark.parametrize("action", ["accept", "ask"])
def test_no_over_a_read_back_corrects_it(action):
    table = Table(["ready", "luck"])
    table.voice.seconds, read = 1.0, table.listener._read
    table.listener._read = lambda line: replace(
        read(line), action=action if line == "no" else "accept"
    )
    once(table, "Ben, luck", lambda: table.cut_in(0.3, "no"))
    table.play(lambda: "no" in table.heard, seconds=30)
    assert table.heard == ["ready", "luck", "no"]
    assert "Cy?" not in table.said[-1]


@pytest.mark.parametrize("message", [Key.HUSH, Typed("scores")])
def test_the_host_is_told_what_a_key_or_a_typed_line_cut_off(message):
    table, unsaid = slow_table(), []
    table.host.cut_off = unsaid.extend
    table.after(2.5, lambda: table.inbox.put(message))
    table.play(lambda: unsaid)
    whole = " ".join(event.text for event in Table().host.play() if isinstance(event, Say))
    assert " ".join(each.text for each in unsaid) == whole.partition("! ")[2]
    assert "say ready" in plain(unsaid[-1].line[unsaid[-1].prompt_at :])


def test_taking_turns_it_asks_again_for_a_word_whose_start_it_covered(no_library):
    table = Table(["ready"])
    once(table, "Ben", lambda: table.after(0.1, cut_in_at_the_end))

    def cut_in_at_the_end():
        table.cut_in(table.room.queued_seconds - 0.1, "luck")

    table.play(lambda: len(table.heard) == 2)
    assert "still talking" in table.said[-1]
    assert table.of(Listen)[-1].player == "Ben"


@pytest.mark.parametrize("cancelling", [True, False])
@pytest.mark.parametrize("pressed", [0.5, 3.0])
def test_after_escape_it_does_not_hear_a_late_speaker(pressed, cancelling, request):
    if not cancelling:
        request.getfixturevalue("no_library")
    table = Table(delay=1.5)
    table.after(pressed, lambda: table.inbox.put(Key.HUSH))
    table.play(seconds=pressed + 3)
    assert table.of(Listen) and not table.heard


@pytest.mark.parametrize("change", [{"gain": 1.0}, {"delay": 0.9}, {"delay": 0.1}, {"gain": 0.0}])
def test_it_does_not_hear_itself_when_the_speaker_changes_and_soon_listens_again(change):
    table = slow_table(delay=0.5)
    table.after(4.0, lambda: vars(table.echo).update(change))
    table.play(lambda: table.of(Listen))
    assert not table.heard
    assert table.capture.canceller.trusted
