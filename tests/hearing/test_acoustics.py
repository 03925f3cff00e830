"""The scorer and what it learns of a voice. Synthetic speech shows plumbing and not accuracy."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.hearing.sounds import listen, scene, scripted, voice
from voicehost.audio.files import read_audio
from voicehost.audio.samples import HEARING_RATE, resample, to_samples
from voicehost.errors import UserError
from voicehost.games.lone_prompts import for_kind
from voicehost.hearing import hear_clip, open_listener
from voicehost.hearing.acoustics import features
from voicehost.hearing.acoustics.scorer import open_scorer
from voicehost.hearing.talkers import Impression, Talker

FIXTURES = Path(__file__).parents[2] / "audio_fixtures"
TRUCK = read_audio(FIXTURES / "answer" / "truck.flac")
ANSWER = for_kind("answer", "duck")


@pytest.fixture(scope="module")
def listener(vosk_model):
    return open_listener(vosk_model)


def linked_copy(model, folder, without):
    for file in model.rglob("*"):
        copy = folder / file.relative_to(model)
        if file.is_file() and not copy.match(without):
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.symlink_to(file)
    return folder


def test_any_words_can_be_scored_and_those_said_fit_best(vosk_model):
    sound = read_audio(FIXTURES / "answer" / "my_word_is_luck.flac")
    sound = to_samples(sound * 0.3 + np.random.default_rng(0).normal(0, 5, len(sound)))
    said = ("my", "word", "is", "luck")
    others = [(), ("luck",), (*said[:3], "zwuck"), (*said, "too"), ("[unk]",), ("李",)]
    fits = open_scorer(vosk_model).score(sound, None).fits([said, *others], british=0.25)
    assert all(fits[said] > fits[other] + 3 for other in others)


def test_a_rhyme_that_the_recogniser_lacks_is_heard(listener, monkeypatch):
    knows = listener._engine.knows
    monkeypatch.setattr(listener._engine, "knows", lambda word: word != "truck" and knows(word))
    monkeypatch.setattr(listener._engine, "conclude", lambda: {("chuck",): 0.0})
    assert hear_clip(listener, TRUCK, for_kind("answer", "stuck")).text == "truck"


def test_a_voice_is_learnt_only_from_a_word_that_stood_and_only_for_its_owner(listener):
    def chance(speaker):
        sound = to_samples(TRUCK + np.random.default_rng(0).normal(0, 250, len(TRUCK)))
        return hear_clip(listener, sound, replace(ANSWER, speaker=speaker)).readings

    stranger = chance(None)
    hear_clip(listener, TRUCK, replace(ANSWER, speaker="Ann"))
    listener.learn("Ann", "moon")
    assert chance("Ann") == stranger
    hear_clip(listener, TRUCK, replace(ANSWER, speaker="Ann"))
    listener.learn("Ann", "truck")
    assert chance("Ann") != stranger == chance("Ben")


def test_an_accent_is_learnt_from_a_few_words_and_not_from_one():
    player, chances = Talker(), []
    for _ in range(2):
        player.latest = Impression(60.0, None, {"car": 9.0})
        player.learn(None)
        player.learn(None)
        chances.append(player.british("us"))
    assert Talker().british("us") < chances[0] < 0.65 < chances[1]


def test_a_quiet_player_is_not_taken_for_a_bystander_once_known():
    def last_action(speaker):
        doubtful = {"yes": 0.0, "guess": 1.0}
        listener = scripted(replace(ANSWER, speaker="Cy"), "luck", "truck", "truck", doubtful)
        listen(listener, scene(2, (0.5, voice(0.5, 55))))
        listener.learn("Cy", "luck")
        listener.expect(ANSWER)
        listen(listener, scene(4, (0.5, voice(0.5, 78)), (2.5, voice(0.5, 78))))
        listener.expect(replace(for_kind("yes-no"), speaker=speaker))
        return listen(listener, scene(2, (0.5, voice(0.5, 55))))[0][1].action

    assert (last_action("Cy"), last_action("Di")) == ("accept", "ignore")


def test_talk_too_long_for_a_request_is_not_decoded_to_its_end():
    listener = scripted(for_kind("ready"), "ready")
    heard = listen(listener, scene(14, (0.5, voice(10)), (12.5, voice(0.5))))
    assert [each.action for _, each in heard] == ["ignore", "accept"]
    assert sum(map(len, listener._engine.sound)) < 7.5 * HEARING_RATE


def test_a_telephone_band_is_named(listener):
    narrow = resample(resample(TRUCK, HEARING_RATE, 8000), 8000, HEARING_RATE)
    assert (hear_clip(listener, narrow, ANSWER).trouble, listener.narrow_band) == ("narrow", True)
    assert (hear_clip(listener, TRUCK, ANSWER).trouble, listener.narrow_band) == (None, False)


@pytest.mark.parametrize("hertz", [110, 210, 300])
def test_pitch(hertz):
    time = np.arange(8000) / HEARING_RATE
    buzz = sum(np.sin(2 * np.pi * hertz * n * time) * 3000 / n for n in range(1, 12))
    assert features.pitch(to_samples(buzz)) == pytest.approx(hertz, rel=0.03)


@pytest.mark.parametrize(
    ("name", "share"),
    [("graph/HCLr.fst", 0.4), ("graph/HCLr.fst", 0.999), ("graph/Gr.fst", 0.05), ("ivector/*", 0)],
)
def test_a_damaged_model_is_named_and_never_crashes(vosk_model, tmp_path, name, share):
    folder = linked_copy(vosk_model, tmp_path, without=name)
    if share:
        whole = (vosk_model / name).read_bytes()
        (folder / name).write_bytes(whole[: int(share * len(whole))])
    with pytest.raises(UserError, match="damaged"):
        open_listener(folder)


def test_another_model_hears_without_the_scorer(vosk_model, tmp_path):
    folder = linked_copy(vosk_model, tmp_path, without="am/final.mdl")
    (folder / "am").mkdir()
    (folder / "am" / "final.mdl").write_bytes((vosk_model / "am/final.mdl").read_bytes() + b" ")
    assert open_scorer(folder) is None
    assert hear_clip(open_listener(folder), TRUCK, ANSWER).text == "truck"


def test_a_remark_that_the_recogniser_missed_is_not_taken_for_a_rhyme(listener, monkeypatch):
    monkeypatch.setattr(listener._engine, "conclude", lambda: {("guess",): 0.0})
    heard = hear_clip(
        listener, read_audio(FIXTURES / "yes-no" / "yes.flac"), for_kind("answer", "dress")
    )
    assert not any(it.intent["word"] == "guess" and it.probability > 0.5 for it in heard.readings)
