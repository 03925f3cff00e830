"""Putting a clean recording at a seat in a simulated room, over babble."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voicehost.audio.files import read_audio
from voicehost.audio.samples import HEARING_RATE, frame_levels, to_samples

SPEECH = Path(__file__).resolve().parents[2] / "shared" / "speech"
TABLE_DB, PARTY_DB = 20.0, 10.0  # how far the babble is below the talker
SEATS = 6

_FRAME = HEARING_RATE // 50


@dataclass(frozen=True)
class Room:
    responses: tuple[np.ndarray, ...]  # from each seat to the microphone
    noise: np.ndarray

    def mix(self, clean, seat, rng, noise_db=TABLE_DB):
        """The clip as the microphone hears it from this seat, over a random stretch of noise."""
        dry = clean.astype(np.float64)
        wet = _convolve(dry, self.responses[seat % len(self.responses)])
        wet *= speech_level(dry) / speech_level(wet)
        noise = self.noise.take(rng.integers(len(self.noise)) + np.arange(len(wet)), mode="wrap")
        return to_samples(wet + noise * speech_level(wet) / _rms(noise) / 10 ** (noise_db / 20))


def shared_room(speech=SPEECH):
    """The room and the babble that the recordings' own table and party lists were made with."""
    seats = sorted((speech / "room").glob("seat*.flac"))
    responses = tuple(read_audio(path).astype(np.float64) for path in seats)
    return Room(responses, read_audio(speech / "babble.flac").astype(np.float64))


def measured_room(speech=SPEECH):
    """The real office and meeting room of the lists that end in -room."""
    *seats, noise = sorted(
        (speech / "measured-rooms").glob("*.flac"), key=lambda p: p.stem == "noise"
    )
    responses = tuple(read_audio(path).astype(np.float64) for path in sorted(seats))
    return Room(responses, read_audio(noise).astype(np.float64))


def other_room(rt60=0.6, direct_db=0.0, seed=0, speech=SPEECH):
    """A room of our own, with babble made afresh from the chatter recordings.

    Each response is the direct sound, a reflection off the table top, and a tail of decaying noise
    that is `direct_db` below the direct sound.
    """
    rng = np.random.default_rng(seed)
    responses = tuple(response(rt60, direct_db, rng) for _ in range(SEATS))
    talk = [read_audio(path) for path in sorted((speech / "chatter").glob("*.flac"))]
    noise = np.zeros(60 * HEARING_RATE)
    for _ in range(8):
        talker = np.concatenate([talk[at] for at in rng.permutation(len(talk))[:12]])
        noise += np.resize(talker / _rms(talker), len(noise))
    return Room(responses, _convolve(noise, response(rt60, -10.0, rng)))


def response(rt60, direct_db, rng):
    time = np.arange(round(rt60 * HEARING_RATE)) / HEARING_RATE
    tail = rng.normal(size=len(time)) * 10 ** (-3 * time / rt60) * (time > 0.005)
    tail = np.convolve(tail, [1.0, 0.4], "same")  # walls and air absorb the treble
    echoes = tail / np.linalg.norm(tail) / 10 ** (direct_db / 20)
    echoes[0] = 1.0
    echoes[rng.integers(5, 20)] = 0.5
    return echoes


def _convolve(sound, response):
    size = 1 << (len(sound) + len(response)).bit_length()
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))[: len(sound)]


def _rms(sound):
    return max(float(np.sqrt(np.mean(np.square(sound, dtype=np.float64)))), 1e-9)


def speech_level(sound):
    """The level of the frames within 25 dB of the loudest."""
    levels = frame_levels(sound, _FRAME)
    framed = sound[: len(levels) * _FRAME].reshape(-1, _FRAME)
    return _rms(framed[levels > levels.max() - 25])
