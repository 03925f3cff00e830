"""The real recognisers on synthetic speech, which shows plumbing and not accuracy."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.conftest import needs_pocketsphinx
from voicehost.audio.files import read_audio
from voicehost.errors import UserError
from voicehost.games.lone_prompts import for_kind
from voicehost.hearing import hear_clip, open_listener
from voicehost.hearing.bigram import Bigram
from voicehost.language.parser import parse

FIXTURES = Path(__file__).parents[2] / "audio_fixtures"
CLIPS = sorted(FIXTURES.glob("*/*.flac"))
TRUCK = FIXTURES / "answer" / "truck.flac"


@pytest.fixture(scope="module", params=["vosk", "pocketsphinx"])
def listener(request):
    if request.param == "pocketsphinx":
        needs_pocketsphinx()
    model = request.getfixturevalue("vosk_model") if request.param == "vosk" else None
    opened = open_listener(model)
    assert opened.engine == request.param
    return opened


@pytest.mark.parametrize("clip", CLIPS, ids=lambda clip: clip.stem)
def test_each_clip_is_heard_as_its_name_says(listener, clip):
    expectation = for_kind(clip.parent.name, "duck", "BLUEKM")
    heard = hear_clip(listener, read_audio(clip), expectation)
    said = parse(clip.stem.replace("_", " "), expectation, typed=False)
    if listener.engine == "pocketsphinx" and said["letters"]:  # it is poor at letter names
        assert heard.action == "ask" or heard.readings[0].intent == said
    else:
        assert heard.readings[0].intent == said


def test_a_recording_is_heard_the_same_whatever_came_before(listener):
    expectation = for_kind("answer", "duck")
    first = hear_clip(listener, read_audio(TRUCK), expectation)
    hear_clip(listener, read_audio(FIXTURES / "ready" / "ready.flac"), expectation)
    assert hear_clip(listener, read_audio(TRUCK), expectation).readings == first.readings


@pytest.mark.parametrize("gain", [0.01, 8.0])
def test_a_quiet_or_clipping_microphone_is_still_understood(listener, gain):
    sound = np.clip(read_audio(TRUCK) * gain, -32768, 32767).astype(np.int16)
    assert hear_clip(listener, sound, for_kind("answer", "duck")).text == "truck"


def test_a_new_prompt_in_mid_word_is_harmless(listener):
    sound = read_audio(TRUCK)
    listener.expect(for_kind("yes-no"))
    assert listener.feed(sound[:13000]) is None
    assert hear_clip(listener, sound, for_kind("answer", "duck")).text == "truck"


def test_it_says_which_words_it_knows(listener):
    assert listener.knows("Truck")
    assert not any(map(listener.knows, ["", "two words", "李", "a\0b", "<eps>"]))


def test_the_bigram_is_the_one_that_vosk_builds(vosk_model):
    """With the bigram's share taken out, the score of the sound doesn't depend on the bigram."""
    from voicehost.hearing.vosk_engine import VoskEngine

    engine, sound = VoskEngine(vosk_model), read_audio(FIXTURES / "answer" / "my_word_is_luck.flac")
    words, fits = ("my", "word", "is", "luck"), []
    for phrases in ({words: 1}, {words[:3]: 7, ("luck",): 2, ("is", "truck"): 40}):
        bigram = Bigram(phrases, frozenset({"word", "zebra"}))
        engine.load(bigram)
        engine.feed(sound + np.random.default_rng(0).integers(-9, 9, len(sound), np.int16))
        fits.append(engine.conclude()[words] - bigram.log_probability(words))
    assert fits[0] == pytest.approx(fits[1], abs=0.5)


def test_the_model_folder_is_left_alone_and_damage_is_named(vosk_model, tmp_path):
    folder = shutil.copytree(vosk_model / "conf", tmp_path / "model" / "conf").parent
    (folder / "am").mkdir()
    (folder / "am" / "final.mdl").write_text("not a model")
    before = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    with pytest.raises(UserError, match="damaged"):
        open_listener(folder)
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*")} == before


def test_with_no_model_and_no_fallback_it_says_what_to_do(monkeypatch):
    monkeypatch.setattr("voicehost.hearing.listener.find_spec", lambda name: None)
    with pytest.raises(UserError, match="models download"):
        open_listener(None)


def test_vosk_is_given_a_plain_path_where_the_users_own_is_not(vosk_model, tmp_path, monkeypatch):
    from voicehost.hearing.vosk_folder import load_model

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "Zoë"))
    monkeypatch.setenv("PUBLIC", str(tmp_path))
    monkeypatch.setattr("vosk.Model", Path)
    assert load_model(vosk_model).parent == tmp_path
