"""Reading recordings, and writing one as it grows."""

import wave
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

import numpy as np
import soxr

from voicehost.audio.channels import ChannelMixer
from voicehost.audio.samples import FULL_SCALE, HEARING_RATE, Samples, resample, to_samples
from voicehost.errors import UserError

LONGEST_MINUTES = 60
LOWEST_RATE = 4_000
MOST_CHANNELS = 64
BLOCK_VALUES = 2**20  # read at once: 11 s of 48 kHz stereo
READABLE = ("wav", "flac")


def read_audio(path: Path | str, rate: int = HEARING_RATE) -> Samples:
    """A whole recording, as mono at `rate`."""
    return np.concatenate([np.zeros(0, np.int16), *read_blocks(path, rate)])


def read_blocks(path: Path | str, rate: int = HEARING_RATE) -> Iterator[Samples]:
    """A WAV or FLAC file of any rate, depth and number of channels, as mono at `rate`."""
    import soundfile

    try:
        with (
            Path(path).open("rb") as stream,
            soundfile.SoundFile(stream.fileno(), closefd=False) as sound,
        ):
            if sound.samplerate < LOWEST_RATE:
                raise UserError(f"{path} is sampled at {sound.samplerate} Hz, too low for speech.")
            if sound.channels > MOST_CHANNELS:
                raise UserError(f"{path} has more than {MOST_CHANNELS} channels.")
            if sound.frames > LONGEST_MINUTES * 60 * sound.samplerate:
                raise UserError(f"{path} is longer than {LONGEST_MINUTES} minutes.")
            yield from _mono_blocks(sound, rate)
    except OSError as error:
        raise UserError(f"Can't read {path}: {(error.strerror or str(error)).lower()}.") from None
    except (soundfile.SoundFileError, ValueError):
        raise UserError(_why_unreadable(path)) from None


def _mono_blocks(sound: Any, rate: int) -> Iterator[Samples]:
    mixer = ChannelMixer(sound.samplerate, sound.channels)
    resampler = soxr.ResampleStream(sound.samplerate, rate, 1)
    frames, last = BLOCK_VALUES // sound.channels, False
    while not last:
        block = sound.read(frames, dtype="float32", always_2d=True)
        last = len(block) < frames
        mono = mixer.mix(np.nan_to_num(block, copy=False).clip(-1, 1) * FULL_SCALE)
        if rate != sound.samplerate:
            mono = resampler.resample_chunk(np.ascontiguousarray(mono), last)
        yield to_samples(mono)


def _why_unreadable(path: Path | str) -> str:
    import filetype

    kind = filetype.guess(str(path)) if Path(path).is_file() else None
    if kind and kind.mime.startswith(("audio", "video")) and kind.extension not in READABLE:
        # Android's recorder marks its M4A files as plain MP4.
        name = "M4A" if str(path).lower().endswith(".m4a") else kind.extension.upper()
        return (
            f"{path} is in the {name} format, which I can't read: convert it to "
            "WAV or FLAC, for example with ffmpeg."
        )
    return f"{path} is not a WAV or FLAC recording, or is damaged."


class Recording:
    """A mono WAV file that holds nothing in memory and is playable after every write."""

    def __init__(self, path: Path | str, rate: int) -> None:
        self.path, self.rate = Path(path), rate
        try:
            self._stream = self.path.open("wb")
        except OSError as error:
            raise self._unwritable(error) from None
        self._wave = wave.Wave_write(self._stream)
        self._wave.setparams((1, 2, rate, 0, "NONE", ""))

    @property
    def seconds(self) -> float:
        return self._wave.tell() / self.rate

    def write(self, samples: Samples, rate: int | None = None) -> None:
        """Append sound, resampled if it comes at another `rate`."""
        fitted = resample(samples, rate, self.rate) if rate else to_samples(samples)
        try:
            self._wave.writeframes(fitted.tobytes())
            self._stream.flush()
        except OSError as error:
            raise self._unwritable(error) from None

    def close(self) -> None:
        try:
            with self._stream:
                self._wave.close()
        except OSError as error:
            raise self._unwritable(error) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _unwritable(self, error: OSError) -> UserError:
        return UserError(f"Can't write {self.path}: {(error.strerror or str(error)).lower()}.")
