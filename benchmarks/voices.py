"""How clear each voice's read-backs are, and what it costs: `python -m benchmarks.voices [VOICE…]`.

Stock Vosk stands in for the players' ears, choosing the word among the card's everyday rhymes.
"""

import json
import random
import re
import sys
from pathlib import Path

import numpy as np
import psutil
import vosk

from benchmarks import bench
from voicehost import phonetics
from voicehost.audio.samples import HEARING_RATE, resample, to_samples
from voicehost.games import load_deck
from voicehost.preferences import Preferences
from voicehost.speaking import open_speech
from voicehost.speaking.voices import installed_voices

READ_BACKS = 100
NAMES = ("Ann", "Ben", "Maria", "Tom")
LONG_LINE = ("Think of a rhyme, and say ready when everyone has one.",)


def read_backs(model):
    """A name, the word read back, and the words that it might be taken for."""
    chance = random.Random(0)
    for card in chance.sample(load_deck("duck", None), READ_BACKS):
        rhymes = phonetics.everyday_rhymes(card.phones, "us")
        known = [word for word in rhymes if model.vosk_model_find_word(word) >= 0][:40]
        yield chance.choice(NAMES), chance.choice(known[:15]), known


def heard_right(model, speech, name, word, rhymes):
    sound = np.pad(resample(speech.whole((f"{name}, {word}.",)), speech.rate, HEARING_RATE), 4_000)
    hiss = np.random.default_rng(0).normal(0, 30, len(sound))
    phrases = [f"{name.lower()} {rhyme}" for rhyme in rhymes]
    recogniser = vosk.KaldiRecognizer(model, HEARING_RATE, json.dumps(phrases))
    recogniser.AcceptWaveform(to_samples(sound + hiss).tobytes())
    heard = json.loads(recogniser.FinalResult())["text"].rpartition(" ")[2]
    return bool(sounds_of(heard) & sounds_of(word))


def sounds_of(word):
    return {phonetics.sound_key(phones, "us") for phones in phonetics.pronunciations(word)}


def measure(model, voice):
    with open_speech(Preferences(voice=voice), print, download=False) as speech:
        speech.whole(LONG_LINE)
        (engine,) = psutil.Process().children()
        cpu, cached = sum(engine.cpu_times()[:2]), speech.cache.bytes
        right = sum(heard_right(model, speech, *each) for each in read_backs(model))
        seconds = (speech.cache.bytes - cached) / 2 / speech.rate
        cost = (sum(engine.cpu_times()[:2]) - cpu) / seconds
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{engine.pid}/status").read_text())
    print(
        f"| {voice} | {right} of {READ_BACKS} | {cost:.2f} | {int(peak[1]) * 1024 / 1e6:.0f} MB |"
    )


def main(voices):
    vosk.SetLogLevel(-1)
    model = vosk.Model(str(bench.vosk_model()))
    print(bench.machine())
    print("| Voice | Read-backs recognised | CPU seconds per second of speech | Peak memory |")
    for voice in installed_voices():
        if voice in voices or not voices:
            measure(model, voice)


if __name__ == "__main__":
    main(sys.argv[1:])
