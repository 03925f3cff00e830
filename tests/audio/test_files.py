import numpy as np
import pytest
import soundfile

from voicehost.audio import files
from voicehost.audio.files import Recording, read_audio
from voicehost.audio.levels import tone
from voicehost.errors import UserError


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * 16_000 / len(samples)


@pytest.mark.parametrize(
    ("name", "rate", "channels", "subtype"),
    [
        ("a.wav", 8_000, 1, "PCM_U8"),
        ("a.wav", 16_000, 1, "PCM_16"),
        ("a.wav", 44_100, 2, "FLOAT"),
        ("café 1.flac", 48_000, 2, "PCM_24"),
        ("a.wav", 96_000, 6, "PCM_32"),
    ],
)
def test_any_common_format_becomes_16_khz_mono(tmp_path, name, rate, channels, subtype):
    wave = 0.5 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)
    soundfile.write(tmp_path / name, np.tile(wave[:, None], channels), rate, subtype)
    samples = read_audio(tmp_path / name)
    assert (samples.dtype, samples.shape) == (np.int16, (16_000,))
    assert pitch(samples) == 440
    assert samples.std() == pytest.approx(0.5 * 32_768 / 2**0.5, rel=0.02)


def test_wild_floats_are_clipped_not_wrapped(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.array([3.0, -3.0, np.nan]), 16_000, "FLOAT")
    assert read_audio(tmp_path / "a.wav").tolist() == [32_767, -32_768, 0]


def test_an_empty_recording_is_no_samples(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.zeros(0), 44_100)
    assert len(read_audio(tmp_path / "a.wav")) == 0


@pytest.mark.parametrize("content", [b"", b"word,hint\n", b"RIFF\x24\0\0\0WAVEfmt "])
def test_a_file_that_is_not_sound_is_named(tmp_path, content):
    (tmp_path / "a.wav").write_bytes(content)
    with pytest.raises(UserError, match=r"a\.wav is not a WAV or FLAC"):
        read_audio(tmp_path / "a.wav")


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    with pytest.raises(UserError, match=r"gone\.wav: no such file"):
        read_audio(tmp_path / "gone.wav")
    with pytest.raises(UserError, match="is a directory"):
        read_audio(tmp_path)


def test_a_recording_is_playable_before_it_is_closed(tmp_path):
    with Recording(tmp_path / "game.wav", 22_050) as recording:
        recording.write(tone(440, 0.5), rate=16_000)
        recording.write(tone(440, 0.5), rate=16_000)
        assert recording.seconds == 1
        assert pitch(read_audio(tmp_path / "game.wav")) == pytest.approx(440, abs=3)
    assert soundfile.info(tmp_path / "game.wav").frames == 22_050


def test_a_recording_names_a_missing_folder_and_a_full_disk(tmp_path):
    with pytest.raises(UserError, match=r"Can't write .*no such file"):
        Recording(tmp_path / "gone" / "game.wav", 16_000)
    with pytest.raises(UserError, match="no space left"), Recording("/dev/full", 16_000) as full:
        full.write(tone(440, 1))


@pytest.mark.parametrize(
    ("name", "start", "named"),
    [
        ("memo.m4a", b"\0\0\0\x1cftypM4A \0\0\0\0M4A isommp42", "M4A"),
        ("android.m4a", b"\0\0\0\x18ftypmp42\0\0\0\0isommp42", "M4A"),
        ("renamed.wav", b"\0\0\0\x1cftypM4A \0\0\0\0M4A isommp42", "M4A"),
        ("note.amr", b"#!AMR\n", "AMR"),
    ],
)
def test_a_phones_format_is_named_with_what_to_do(tmp_path, name, start, named):
    (tmp_path / name).write_bytes(start + bytes(300))
    with pytest.raises(UserError, match=f"{name} is in the {named} format.*convert it to WAV"):
        read_audio(tmp_path / name)


def test_a_long_recording_comes_in_blocks_that_join_without_a_seam(tmp_path, monkeypatch):
    wave = 0.5 * np.sin(2 * np.pi * 440 * np.arange(88_200) / 44_100)
    soundfile.write(tmp_path / "a.wav", np.column_stack([wave, wave / 2]), 44_100)
    whole = read_audio(tmp_path / "a.wav")
    monkeypatch.setattr(files, "BLOCK_VALUES", 17_640)
    blocks = list(files.read_blocks(tmp_path / "a.wav"))
    assert max(map(len, blocks)) < len(whole) / 5
    assert np.abs(np.concatenate(blocks) - whole).max() <= 1
