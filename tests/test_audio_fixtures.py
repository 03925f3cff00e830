"""Every clip in audio_fixtures/ is heard as its name says."""

import pytest

from tests.conftest import PROJECT
from voicehost.audio.files import read_audio
from voicehost.games.lone_prompts import for_kind
from voicehost.hearing import hear_clip, open_listener
from voicehost.language.parser import read_typed

CLIPS = sorted((PROJECT / "audio_fixtures").glob("*/*.flac"))


@pytest.fixture(scope="module")
def listener(vosk_model):
    return open_listener(vosk_model)


@pytest.mark.parametrize("clip", CLIPS, ids=lambda clip: clip.stem)
def test_a_clip_means_what_its_name_means_when_typed(listener, clip):
    expectation = for_kind(clip.parent.name, card="duck")
    heard = hear_clip(listener, read_audio(clip), expectation)
    assert heard.action != "ignore"
    assert (
        heard.readings[0].intent
        == read_typed(clip.stem.replace("_", " "), expectation).readings[0].intent
    )
