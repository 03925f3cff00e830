"""The speech that the network is tuned on, and the made-up rooms in which it hears it."""

import pickle
from dataclasses import dataclass
from string import ascii_lowercase

import numpy as np
import soxr
from piper import PiperVoice, SynthesisConfig

from benchmarks import rooms
from benchmarks.bench import RECORDINGS
from benchmarks.marking import half_of, read_rows
from voicehost import phonetics
from voicehost.audio.files import read_audio
from voicehost.audio.samples import HEARING_RATE, frame_levels
from voicehost.hearing.acoustics import features, network
from voicehost.hearing.acoustics.scorer import GAIN, LEAD_IN
from voicehost.hearing.levels import FRAME, measure
from voicehost.hearing.transcribing import MARGIN, PEAK

DRY_LISTS = ("answers-quiet", "british-quiet", "children-quiet")
LINES_PER_VOICE = 700
RESPONSES = 500


@dataclass
class Example:
    words: tuple[str, ...]
    sound: np.ndarray
    speeds: tuple[float, float] = (0.9, 1.12)  # faster is also higher, like a smaller talker
    dry: bool = True

    @property
    def spelled(self):
        return all(len(word) == 1 for word in self.words)


def recorded(without_half):
    """Real people's words, and their spellings, which exist only in the table's room."""
    examples = []
    for name in (*DRY_LISTS, "spelling-table"):
        for row in read_rows(RECORDINGS, name):
            if half_of(row) != without_half:
                sound, dry = read_audio(RECORDINGS / row.file), name in DRY_LISTS
                words = (row.said,) if dry else tuple(row.said)
                sound = _trimmed(sound) if dry else _trimmed(sound, decibels=14, margin=22)
                examples.append(Example(words, sound, dry=dry))
    return examples


def synthesised(voice, cache):
    """Random words and letters by a Piper voice, as the recordings have too few different ones."""
    path = cache / f"{voice.stem}.pickle"
    if not path.exists():
        path.write_bytes(pickle.dumps(list(_spoken(PiperVoice.load(voice)))))
    lines = pickle.loads(path.read_bytes())
    return [Example(tuple(words), _trimmed(sound), (0.88, 1.25)) for words, sound in lines]


def _spoken(voice):
    rng = np.random.default_rng()
    words = [it for it in phonetics.common_words(25000) if it.isalpha() and len(it) > 1]
    short = [it for it in words if 1 in phonetics.syllable_counts(phonetics.pronunciations(it)[0])]
    for kind in rng.choice(["letters", "word", "words"], LINES_PER_VOICE, p=[0.2, 0.3, 0.5]):
        if kind == "letters":
            said = rng.choice(list(ascii_lowercase), rng.integers(3, 7)).tolist()
            names = ("[[ˈeɪ]]" if it == "a" else it.upper() for it in said)  # noqa: RUF001
            text = (", " if rng.random() < 0.4 else " ").join(names) + "."
        else:
            pools = [short if rng.random() < 0.85 else words[:8000] for _ in range(3)]
            said = [str(rng.choice(pool)) for pool in pools[: 1 if kind == "word" else 3]]
            text = ", ".join(said).capitalize() + rng.choice(list("..!?"))
        manner = SynthesisConfig(
            length_scale=rng.uniform(0.9, 1.35), noise_scale=rng.uniform(0.4, 0.8)
        )
        sound = np.concatenate([it.audio_int16_array for it in voice.synthesize(text, manner)])
        yield said, soxr.resample(sound, voice.config.sample_rate, HEARING_RATE)


def _trimmed(sound, decibels=38, margin=2):
    levels = frame_levels(sound, FRAME)
    loud = np.flatnonzero(levels > levels.max() - decibels)
    return sound[max(loud[0] - margin, 0) * FRAME : (loud[-1] + margin) * FRAME].astype(np.float32)


class MadeUpRooms:
    """None is a room of the lists, and the measured rooms' noise is never used."""

    def __init__(self, summariser, rng):
        self._summariser, self._rng = summariser, rng
        self._responses = [self._response() for _ in range(RESPONSES)]
        talk, babble = rooms.other_room(seed=1).noise, rooms.shared_room().noise
        hiss = np.convolve(rng.normal(size=len(talk)), np.ones(4), "same")
        self._noises = [
            it.astype(np.float32) for it in (talk, talk[::-1], babble, babble[::-1], hiss)
        ]

    def placed(self, examples):
        """Each at a new speed, in a recording of one length that ends soon after it."""
        rng = self._rng
        speeds = [rng.uniform(*it.speeds) for it in examples]
        sounds = [
            soxr.resample(it.sound, HEARING_RATE * speed, HEARING_RATE, "LQ")
            for it, speed in zip(examples, speeds, strict=True)
        ]
        longest = max(map(len, sounds))
        length = LEAD_IN + longest + (MARGIN + 4) * FRAME
        tails = [min(longest - len(it) + 6 * FRAME, rng.integers(3, 14) * FRAME) for it in sounds]
        return [
            np.pad(sound, (length - len(sound) - tail, tail))
            for sound, tail in zip(sounds, tails, strict=True)
        ]

    def as_recorded(self, sound):
        """The network's inputs for the sound with no room."""
        return self._inputs(_levelled(sound + 1e-3) + self._rng.normal(0, 3, len(sound)))

    def in_a_room(self, sound, dry):
        """Its inputs from a new room, seat and microphone."""
        rng, rfft = self._rng, np.fft.rfft
        response = self._responses[rng.integers(RESPONSES)]
        if not dry:
            response = np.r_[1, response[1:] * rng.uniform(0, 0.4)].astype(np.float32)
        size = -(-(len(sound) + len(response)) // 4096) * 4096
        noise = self._noises[rng.integers(len(self._noises))]
        noise = noise[rng.integers(len(noise) - size) :][:size]
        sound, noise = (
            np.fft.irfft(spectrum * self._colouring(len(spectrum)))[: len(sound)]
            for spectrum in (rfft(sound, size) * rfft(response, size), rfft(noise))
        )
        below = rng.uniform(10, 30) if dry else rng.uniform(17, 27)
        sound += noise * (rooms.speech_level(sound) / noise.std() / 10 ** (below / 20))
        sound = _levelled(sound) * 10 ** (rng.uniform(-5, 5) / 20) + rng.normal(0, 1.5, len(sound))
        return self._inputs(sound, told_the_voice=rng.random() < 0.8)

    def _inputs(self, sound, told_the_voice=True):
        frames, voices = features.cepstra(features.spectra(sound * GAIN)), self._summariser
        voice = voices.summary(voices.totals(features.louder(frames[network.BEFORE :])))
        return network.inputs(frames, voice * told_the_voice)

    def _colouring(self, bins):
        decibels = np.interp(np.linspace(0, 36, bins) ** 0.5, range(7), self._rng.normal(0, 3, 7))
        return (10 ** (decibels / 20)).astype(np.float32)

    def _response(self):
        """The direct sound, a few reflections, and a tail whose treble dies sooner."""
        rng = self._rng
        rt60, damping = rng.uniform(0.2, 0.8), rng.uniform(0, 0.6)
        time = np.arange(round(rt60 * HEARING_RATE)) / HEARING_RATE
        noise = np.fft.rfft(rng.normal(size=len(time)))
        hertz = np.fft.rfftfreq(len(time), 1 / HEARING_RATE)
        tail = sum(
            np.fft.irfft(noise * np.interp(hertz, [0, 1000, 3000, 8000], band), len(time))
            * 10 ** (-3 * time / (rt60 * (1 - damping * at / 3)))
            for at, band in enumerate(np.eye(4))
        ) * (time > rng.uniform(0.002, 0.012))
        direct = rng.uniform(-6, 8) if rng.random() < 0.9 else 25.0
        response = tail / np.linalg.norm(tail) / 10 ** (direct / 20)
        response[0] = 1.0
        for _ in range(rng.integers(1, 5)):
            response[rng.integers(5, 250)] += rng.uniform(-0.5, 0.5)
        return response.astype(np.float32)


def _levelled(sound):
    """As the host does it."""
    levels = [level.voice for level in measure(sound[LEAD_IN:])]
    return sound * 10 ** ((PEAK - max(map(min, levels, levels[1:], levels[2:]))) / 20)
