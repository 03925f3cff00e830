"""The canceller alone, in made-up rooms."""

import numpy as np
import pytest

from tests.app.acoustics import EchoPath, made_up_room
from tests.app.fakes import WORD, babble
from tests.e2e.tapes import find
from voicehost.app.audio.spoken import BATCH_SECONDS
from voicehost.audio.echo import Canceller, cancelled, check_echo, speex
from voicehost.audio.echo.residue import BANDS, Moment, is_leak, speaker_has_changed
from voicehost.audio.files import read_audio
from voicehost.audio.samples import HEARING_RATE as RATE
from voicehost.audio.samples import to_samples
from voicehost.games.lone_prompts import for_kind, heard_as
from voicehost.hearing import open_listener
from voicehost.hearing.over_host import hear_over_host

PLAYED = np.concatenate([np.pad(babble(f"line {n}", 1.2) // 3, (RATE // 4, 0)) for n in range(4)])
PLAYED = np.pad(PLAYED, (0, 2 * RATE))


def caught(played=PLAYED, **path):
    echo = EchoPath(made_up_room(), **path).whole(played)
    return echo + np.random.default_rng(0).normal(0, 8, len(echo))


@pytest.mark.parametrize(("delay", "ppm"), [(0.0, 0), (0.4, 60), (1.5, -150)])
def test_delay_and_drift_are_found_and_a_word_over_the_host_is_kept(delay, ppm):
    sound, at = caught(gain=1.0, delay=delay, ppm=ppm), round((5.2 + delay) * RATE)
    sound[at : at + len(WORD)] += WORD // 6
    canceller = Canceller()
    cleaned = np.concatenate(list(cancelled(canceller, [to_samples(sound)], [PLAYED])))
    assert canceller.trusted
    assert canceller.alignment.drift * 1e6 == pytest.approx(-ppm, abs=5)
    assert find(WORD, sound)[1] < 0.6
    assert find(WORD, cleaned) == pytest.approx((at, 1.0), abs=0.1)
    assert np.abs(cleaned[at - 2 * RATE : at - RATE // 2]).max() < np.abs(WORD // 6).max() / 10


def test_a_word_over_the_host_is_kept_when_sound_comes_in_long_batches():
    sound, at, canceller = caught(gain=1.0, delay=0.3, ppm=60), round(5.5 * RATE), Canceller()
    sound[at : at + len(WORD)] += WORD // 6
    cuts = range(0, len(sound), round(BATCH_SECONDS * RATE) + 50)
    batches = np.split(to_samples(sound), cuts), np.split(PLAYED, cuts)
    cleaned = np.concatenate(list(map(canceller.feed, *batches)))
    assert canceller.trusted
    assert find(WORD, cleaned) == pytest.approx((at, 1.0), abs=0.1)
    assert np.abs(cleaned[at - 2 * RATE : at - RATE // 2]).max() < np.abs(WORD // 6).max() / 10


def test_a_few_samples_dropped_while_it_learns_are_not_taken_for_drift():
    sound = to_samples(np.delete(caught(gain=1.0), range(RATE, RATE + 5)))
    canceller = Canceller()
    list(cancelled(canceller, [sound], [PLAYED]))
    assert canceller.trusted
    assert canceller.alignment.drift * 1e6 == pytest.approx(0, abs=5)


def test_a_badly_distorting_speaker_is_cancelled_too():
    canceller = Canceller()
    list(cancelled(canceller, [to_samples(caught(gain=2, drive=12))], [PLAYED]))
    assert canceller.trusted and canceller.residue.removed > 20


def test_the_host_is_not_counted_as_noise_before_its_delay_is_known():
    played = PLAYED[RATE // 4 - 640 : 3 * RATE]
    sound = to_samples(caught(played, gain=1.0))
    cleaned = np.concatenate(list(cancelled(Canceller(), [sound], [played])))
    assert cleaned[RATE // 2 : RATE].std() < 3 * sound[:320].std()


def test_a_speaker_that_moves_in_mid_word_is_told_from_a_player():
    echo, player = 10 ** np.random.default_rng(0).uniform(3, 5, (2, 20))
    echo[0] = 1e8  # the loudest frame is still cancelled
    assert speaker_has_changed(np.r_[0, 2 * echo[1:]], echo)
    assert not speaker_has_changed(player, echo + player)


@pytest.mark.parametrize(("decibels_under", "leak"), [(15, False), (30, True)])
def test_the_ringing_after_a_loud_speaker_is_no_word(decibels_under, leak):
    host, nothing = np.full(BANDS, 1e7), np.zeros(BANDS)
    after = host / 10 ** (decibels_under / 10)
    speech = Moment(nothing, host, nothing, nothing, nothing, True, False)
    ringing = Moment(nothing, after, after, nothing, nothing, False, False)
    ringing.voiced = True
    assert is_leak([speech] * 5 + [ringing] * 12) == leak


@pytest.mark.parametrize(
    ("muted", "frames", "leak"), [(True, 6, True), (True, 12, False), (False, 6, False)]
)
def test_a_late_syllable_of_a_host_that_is_taking_turns_is_no_word(muted, frames, leak):
    loud, nothing = np.full(BANDS, 1e7), np.zeros(BANDS)
    speech = Moment(nothing, loud, nothing, nothing, nothing, True, muted)
    gap = Moment(nothing, nothing, nothing, nothing, nothing, False, False)
    sound = Moment(nothing, loud, loud, nothing, nothing, False, False, voiced=True)
    assert is_leak([speech] * 5 + [gap] * 10 + [sound] * frames) == leak


def test_what_is_not_cancelled_is_filtered_just_as_speex_filters_it():
    echo_filter = speex.EchoFilter(speex.library())
    frames = to_samples(np.resize(WORD, 20 * speex.FRAME) + 500).reshape(20, -1)
    theirs = np.concatenate([echo_filter.cancel(each, 0 * each) for each in frames])
    ours = np.concatenate([echo_filter.uncancelled(it.ravel()) for it in np.split(frames, [3, 4])])
    assert np.abs(ours - theirs).max() <= 2


def test_with_nothing_played_the_sound_is_untouched():
    sound = np.tile(WORD, 3)[: 20 * 640]
    assert np.array_equal(np.concatenate(list(cancelled(Canceller(), [sound], []))), sound)


def jittery(sound):
    """As from a wireless link that keeps slipping."""
    slips = np.repeat(np.random.default_rng(1).integers(0, 200, len(sound)), 300)[: len(sound)]
    return sound[np.maximum(0, np.arange(len(sound)) - slips)]


@pytest.mark.parametrize(
    ("sound", "trusted", "reason"),
    [
        (lambda: caught(delay=0.3), True, "take my own voice out"),
        (lambda: caught(gain=0), True, "doesn't pick up my voice"),
        (lambda: caught(gain=40), False, "overloads the microphone"),
        (lambda: caught(gain=4, drive=150), False, "too distorted"),
        (lambda: jittery(caught(delay=0.3)), False, "wait until I've finished"),
        (lambda: caught()[: RATE // 4], False, "too little"),
    ],
)
def test_the_check_says_whether_players_may_interrupt_and_why_not(sound, trusted, reason):
    report = check_echo(to_samples(sound()), PLAYED)
    assert report.trusted == trusted
    assert reason in report.summary
    assert bool(report.cure) != trusted


def test_the_check_names_a_missing_library_and_still_finds_the_delay(monkeypatch):
    monkeypatch.setattr("voicehost.audio.echo.speex.library", lambda: None)
    report = check_echo(to_samples(caught(delay=0.7)), PLAYED)
    assert not report.trusted and "libspeexdsp1" in report.cure
    assert report.delay == pytest.approx(0.7, abs=0.01)


def test_a_real_word_is_heard_in_a_short_drifting_clip_and_the_host_alone_is_not(
    speech, vosk_model
):
    listener, expectation = open_listener(vosk_model), for_kind("answer", "spent")
    sound, played = (
        read_audio(speech / "echo" / f"{name}.flac") for name in ("echo-drift-room-00", "played0")
    )

    def hear(start, end):
        clip = slice(start * RATE, end * RATE)
        return hear_over_host(listener, [sound[clip]], [played[clip]], expectation)

    assert heard_as(hear(21, 25).readings[0].intent) == "went"
    assert hear(10, 14).action == "ignore"
