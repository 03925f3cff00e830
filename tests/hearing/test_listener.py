"""When the listener stops listening, and what it makes of the sound's level."""

import numpy as np
import pytest

from tests.hearing.sounds import Scripted, hiss, listen, scene, scripted, voice
from voicehost.app.audio.stop_words import favouring_stop
from voicehost.games.lone_prompts import for_kind
from voicehost.hearing import Listener, hear_clip
from voicehost.language.heard import intent

ANSWER = for_kind("answer", "duck")
TURN = for_kind("turn", tiles="BLUE")
SPELLING = for_kind("spelling", tiles="BLUEK")
LUCK = intent("answer", word="luck")
TALK = "we should get some more of those before they come back"
WORD = voice(0.5)  # ends at 1.0 when it starts at 0.5


def test_a_sure_answer_ends_as_soon_as_it_is_known():
    listener = scripted(ANSWER, "luck")
    [(when, heard)] = listen(listener, scene(2, (0.5, WORD)))
    assert when == pytest.approx(1.16, abs=0.03)
    assert (heard.action, heard.readings[0].intent) == ("accept", LUCK)


def test_a_move_is_known_early_and_closed_only_when_no_more_can_follow():
    listener = scripted(TURN, "take b")
    sound = scene(2, (0.5, WORD))
    assert listen(listener, sound[:19200]) == []
    assert listener.in_speech
    assert listener.utterance_age == pytest.approx(19200 - 8000, abs=640)
    assert listener.tentative.readings[0].intent == intent("take", tile="B")
    [(when, heard)] = listen(listener, sound[19200:])
    assert 1.2 + when == pytest.approx(1.6, abs=0.03)
    assert heard.action == "accept"
    assert not listener.in_speech and listener.tentative is None


@pytest.mark.parametrize(
    ("expectation", "first", "pause", "second", "meant"),
    [
        (ANSWER, "um", 1.0, "luck", LUCK),
        (ANSWER, "my word is", 1.0, "luck", LUCK),
        (TURN, "take", 1.0, "b", intent("take", tile="B")),
        (TURN, "take b", 0.45, "and pass", intent("take_and_pass", tile="B")),
        (SPELLING, "b l", 1.4, "u e", intent("letters", letters="blue")),
    ],
)
def test_an_unfinished_phrase_is_waited_for(expectation, first, pause, second, meant):
    listener = scripted(expectation, first, second)
    [(_, heard)] = listen(listener, scene(7, (0.5, WORD), (1 + pause, WORD)))
    assert heard.readings[0].intent == meant


@pytest.mark.parametrize(("expectation", "said"), [(ANSWER, "luck"), (TURN, "take b")])
def test_waiting_for_as_long_as_can_be_spared_delays_no_verdict(expectation, said):
    sound = scene(2, (0.5, WORD))
    [(when, _)] = listen(scripted(expectation, said), sound, block=320)
    listener, cuts = scripted(expectation, said), [0, 0]
    while listener.feed(sound[cuts[-2] : cuts[-1]]) is None:
        cuts.append(cuts[-1] + round(listener.seconds_to_spare * 16_000))
    assert cuts[-1] / 16_000 == when
    assert len(cuts) < 15


@pytest.mark.parametrize(("expectation", "kept"), [(for_kind("ready"), True), (ANSWER, False)])
def test_the_search_outlasts_a_long_speech_unless_any_word_is_awaited(expectation, kept):
    engine = Scripted()
    listener = Listener(engine)
    listener.expect(favouring_stop(expectation))
    during = engine.bigram
    listener.expect(expectation)
    assert (engine.bigram is during) == kept


def test_a_slow_speller_is_given_longer_still():
    listener = scripted(SPELLING, *"blue")
    letters = [(start, WORD) for start in (0.5, 2.4, 5.2, 8.2)]
    [(_, heard)] = listen(listener, scene(13, *letters))
    assert heard.readings[0].intent["letters"] == "blue"


def test_a_phrase_left_unfinished_is_asked_about_and_a_lone_um_is_not():
    sound = scene(3, (0.5, WORD))
    assert hear_clip(scripted(ANSWER, "my word is"), sound, ANSWER).action == "ask"
    assert hear_clip(scripted(ANSWER, "um"), sound, ANSWER).action == "ignore"


def test_a_remark_straight_after_an_answer_does_not_lose_it():
    listener = scripted(ANSWER, "luck", TALK)
    heard = listen(listener, scene(4, (0.5, WORD), (1.16, voice(1.5))))
    assert [each.action for _, each in heard] == ["accept", "ignore"]
    assert heard[0][1].readings[0].intent == LUCK


def test_it_goes_on_listening_after_table_talk():
    listener = scripted(ANSWER, TALK, "luck")
    heard = listen(listener, scene(6, (0.5, voice(2)), (4, WORD)))
    assert [each.action for _, each in heard] == ["ignore", "accept"]


def test_a_word_that_follows_hard_on_table_talk_is_part_of_it():
    listener = scripted(for_kind("ready"), TALK, {"ready": 0.0, "already": 4.0})
    heard = listen(listener, scene(5, (0.5, voice(2)), (3.1, WORD)))
    assert [each.action for _, each in heard] == ["ignore", "ignore"]


def test_background_talk_cannot_hold_the_microphone_open():
    listener = scripted(ANSWER, "luck", *[TALK] * 5)
    when, heard = listen(listener, scene(8, (0.5, WORD), (0.7, voice(7, 47))))[0]
    assert heard.readings[0].intent == LUCK
    assert when < 1.7


def test_a_player_can_speak_over_background_talk():
    listener = scripted(ANSWER, "luck", *[TALK] * 5)
    when, heard = listen(listener, scene(8, (0.5, voice(7, 47)), (3, WORD)))[0]
    assert heard.readings[0].intent == LUCK
    assert 3.5 < when < 4.2


def test_a_room_that_grows_louder_is_not_speech():
    listener = scripted(ANSWER, "luck")
    [(when, heard)] = listen(listener, scene(6, (0.5, hiss(5.5, 50, seed=1)), (4, voice(0.5, 72))))
    assert heard.action == "accept"
    assert when < 4.9


def test_speech_that_starts_at_once_loses_nothing():
    listener = scripted(ANSWER, "luck")
    listen(listener, scene(1))
    listener.expect(ANSWER)
    [(_, heard)] = listen(listener, scene(1, (0, WORD)))
    assert heard.action == "accept"
    assert sum(map(len, listener._engine.sound)) > len(WORD)


@pytest.mark.parametrize("block", [1, 100, 4096, 10**6])
def test_blocks_may_be_any_size(block):
    [(_, heard)] = listen(scripted(ANSWER, "luck"), scene(1.4, (0.5, WORD)), block)
    assert heard.action == "accept"


def test_a_second_utterance_in_one_block_is_kept():
    listener = scripted(ANSWER, "luck", "truck")
    assert listener.feed(scene(3, (0.5, WORD), (2, WORD))).text == "luck"
    assert listener.finish().text == "truck"
    assert listener.finish() is None


@pytest.mark.parametrize("samples", [0, 5, 16000])
def test_silence_is_ignored_without_troubling_the_recogniser(samples):
    heard = hear_clip(scripted(ANSWER), np.zeros(samples, np.int16), ANSWER)
    assert (heard.action, heard.readings) == ("ignore", ())


def test_a_click_is_not_speech():
    assert listen(scripted(ANSWER), scene(2, (0.5, hiss(0.015, 75)))) == []


@pytest.mark.parametrize(("level", "trouble"), [(28, "quiet"), (65, None), (98, "clipping")])
def test_a_bad_microphone_level_is_named(level, trouble):
    sound = scene(2, (0.5, voice(0.5, level)), room=level - 35)
    heard = hear_clip(scripted(ANSWER, "luck"), sound, ANSWER)
    assert (heard.readings[0].intent, heard.trouble) == (LUCK, trouble)


def test_a_voice_far_fainter_than_the_players_is_not_trusted():
    doubtful = {"yes": 0.0, "guess": 1.0}
    listener = scripted(for_kind("yes-no"), doubtful, doubtful)
    heard = listen(listener, scene(5, (0.5, voice(0.5, 75)), (3, voice(0.5, 52))))
    assert [each.action for _, each in heard] == ["accept", "ignore"]
