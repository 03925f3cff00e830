import shutil
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr

from tests.command import run
from tests.conftest import needs_pocketsphinx
from voicehost.audio.files import read_audio
from voicehost.cli.hear import Clip, read_list
from voicehost.hearing import Listener

FIXTURES = Path(__file__).parents[2] / "audio_fixtures"
TRUCK = str(FIXTURES / "answer" / "truck.flac")


@pytest.fixture
def with_vosk(vosk_model, monkeypatch):
    monkeypatch.setenv("VOICEHOST_VOSK_MODEL", str(vosk_model))


def test_each_file_gets_a_line_at_any_rate(with_vosk, tmp_path):
    sound, rate = soundfile.read(TRUCK)
    stereo = soxr.resample(sound, rate, 44100)[:, None].repeat(2, axis=1)
    soundfile.write(wav := tmp_path / "stereo.wav", stereo, 44100)
    outcome = run("hear", "--card", "Duck", TRUCK, str(wav))
    assert outcome.status == 0
    assert [(line["file"], line["heard"], line["action"]) for line in outcome.events] == [
        (TRUCK, "truck", "accept"),
        (str(wav), "truck", "accept"),
    ]
    assert all(isinstance(line["alternatives"], list) for line in outcome.events)


def test_a_list_as_a_spreadsheet_saves_it(with_vosk, tmp_path):
    shutil.copytree(FIXTURES, tmp_path / "clips")
    rows = [
        "Said; File ;EXPECT;card;tiles",
        "blue;clips/spelling/b_l_u_e.flac;spelling;;bluekm",
        "",
        "no;clips/yes-no/no.flac;yes-no",
        ";clips/answer/my_word_is_luck.flac;ready;;",
    ]
    (tmp_path / "list.csv").write_text("\r\n".join(rows), encoding="utf-16")
    lines = run("hear", "--batch", str(tmp_path / "list.csv")).events
    assert lines[0]["file"] == "clips/spelling/b_l_u_e.flac"
    assert [line["heard"] for line in lines] == ["blue", "no", ""]
    assert lines[2]["action"] == "ignore"


def test_without_a_vosk_model_it_says_so_and_still_hears(monkeypatch, tmp_path):
    needs_pocketsphinx()
    monkeypatch.setenv("VOICEHOST_VOSK_MODEL", str(tmp_path / "nowhere"))
    monkeypatch.setenv("VOICEHOST_MODELS", str(tmp_path))
    outcome = run("hear", "--card", "duck", TRUCK)
    assert "PocketSphinx" in outcome.err
    assert outcome.events[0]["heard"] == "truck"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "either recordings or --batch"),
        (("absent.wav",), "no file absent.wav"),
        (("--played", "unplayed.wav", TRUCK), "no file unplayed.wav"),
        (("--expect", "song", TRUCK), "never expects 'song'"),
        (("--tiles", "B1", TRUCK), "Tiles are A to Z"),
        (("--batch", "absent.csv"), "absent.csv"),
        (("--batch", TRUCK), "truck.flac"),
    ],
)
def test_bad_usage_is_one_sentence(arguments, cause):
    outcome = run("hear", *arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err


def test_a_row_with_no_file_is_named(tmp_path):
    (tmp_path / "list.csv").write_text(f"file,expect\n{TRUCK},answer\n,ready\n")
    assert "Row 3" in run("hear", "--batch", str(tmp_path / "list.csv")).err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("above", ["", "sep=;\r\n", "Zoë's clips, by file;;\r\n;;\r\n", "File\r\n"])
def test_a_list_is_read_as_a_deck_would_be(tmp_path, above, encoding):
    text = f'{above}FILE; Talker ;played;notes\r\n"a;é.wav";Zoë;p.wav;"x\r\ny"\r\n;;\r\nb.wav\r\n'
    (tmp_path / "list.csv").write_bytes(text.encode(encoding))
    assert read_list(tmp_path / "list.csv", Clip("", Path(), "ready", "", "", None)) == [
        Clip("a;é.wav", tmp_path / "a;é.wav", "ready", "", "", tmp_path / "p.wav", "Zoë"),
        Clip("b.wav", tmp_path / "b.wav", "ready", "", "", None),
    ]


def test_only_rows_with_a_talker_are_learnt_from(with_vosk, tmp_path, monkeypatch):
    learnt = []
    monkeypatch.setattr(Listener, "learn", lambda _, talker: learnt.append(talker))
    (tmp_path / "list.csv").write_text(f"file,talker\n{TRUCK},F1\n{TRUCK},\n{TRUCK},M2\n")
    lines = run("hear", "--card", "duck", "--batch", tmp_path / "list.csv").events
    assert ([line["heard"] for line in lines], learnt) == (["truck"] * 3, ["F1", "M2"])


def test_what_the_speaker_played_is_not_taken_for_a_player(with_vosk, tmp_path):
    played = np.tile(read_audio(FIXTURES / "answer" / "my_word_is_luck.flac"), 4)
    caught = np.concatenate([np.zeros(1_600), 0.5 * played, np.zeros(8_000), read_audio(TRUCK)])
    caught += np.random.default_rng(0).normal(0, 10, len(caught))
    soundfile.write(tmp_path / "played.wav", played, 16_000)
    soundfile.write(clip := tmp_path / "clip.wav", caught / 32_768, 16_000)
    (tmp_path / "list.csv").write_text("file,played\nclip.wav,played.wav\nclip.wav,\n")
    flagged = run("hear", "--card", "duck", "--played", tmp_path / "played.wav", clip).events
    listed = run("hear", "--card", "duck", "--batch", tmp_path / "list.csv").events
    assert [line["heard"] for line in flagged + listed] == ["truck", "truck", "luck"]
