"""Listening while talking, in simulated time: real people's words over the host, in measured rooms.

python -m benchmarks.echo [words] [stop] [own-voice] [--sample 240] [--minutes 30] [--seed 1]
"""

import argparse
import csv
import time
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import cycle

import numpy as np

from benchmarks.bench import RECORDINGS, default_voice, machine, private_home, vosk_model
from benchmarks.marking import Outcome, Row, Tally
from tests.app.acoustics import EchoPath
from voicehost.audio.echo import Canceller
from voicehost.audio.files import read_audio
from voicehost.audio.samples import HEARING_RATE as RATE
from voicehost.audio.samples import frame_levels, resample, to_samples
from voicehost.cli.hear import describe
from voicehost.games.lone_prompts import for_kind
from voicehost.hearing import open_listener
from voicehost.hearing.over_host import vetted
from voicehost.preferences import Preferences
from voicehost.speaking import open_speech

PLAYER_LEVEL = 900  # RMS at the microphone
BLOCK = RATE // 25
WORDS_A_SITTING = 12
GREETING = "Hello! I'm your host. Shall we play Rhymes with Duck, or Qwordie? Who is playing?"
PROMPTS = (
    "Maria, gold. That matches Ben. Oscar?",
    "Nobody else said that one. Priya, what is your word?",
    "Three points each to Alice and Tom. Ben?",
    "Think of a rhyme, and keep it to yourself. Alice?",
    "Oscar, best. That makes three of you. Tom?",
    "Ben takes a letter, and now has two. Maria?",
    "Here is the next card. Say your word when I call you. Priya?",
)


@dataclass(frozen=True)
class Setting:
    louder: float | None = 6.0  # dB, the host over the player at the microphone; None for no echo
    ppm: float = 0.0
    drive: float = 1.0  # about 3% of distortion on the loudest vowels
    noise: float = 20.0  # dB under the player


SETTINGS = {
    "no echo": Setting(louder=None),
    "host 6 dB louder": Setting(),
    "and 60 ppm of drift": Setting(ppm=60),
    "and a badly distorting speaker": Setting(ppm=60, drive=4),
    "host 15 dB louder, 60 ppm": Setting(louder=15, ppm=60),
}


def level(sound):
    """RMS of the frames within 25 dB of the loudest."""
    levels = frame_levels(sound, RATE // 50)
    return 32768 * np.sqrt(np.mean(10 ** (levels[levels > levels.max() - 25] / 10)))


class MeasuredRoom:
    """The speaker at one of the measured seats, and the players at the others."""

    def __init__(self, setting, delay, rng, host_voice):
        self._rng = rng
        seats = [read_audio(path) for path in sorted(RECORDINGS.glob("measured-rooms/seat*.flac"))]
        speaker, *self._seats = (seats[at] / 32768 for at in rng.permutation(len(seats)))
        noise = read_audio(RECORDINGS / "measured-rooms" / "noise.flac").astype(float)
        noise *= PLAYER_LEVEL / noise.std() / 10 ** (setting.noise / 20)
        self.noise = np.roll(noise, rng.integers(len(noise)))
        trial = level(EchoPath(speaker, 1, drive=setting.drive).whole(host_voice))
        gain = 0 if setting.louder is None else PLAYER_LEVEL * 10 ** (setting.louder / 20) / trial
        self.echo = EchoPath(speaker, gain, delay, setting.ppm, setting.drive)

    def seated(self, file):
        """The recording from its first sound, and how many samples the word lasts."""
        dry = read_audio(RECORDINGS / file)
        levels = frame_levels(dry, RATE // 100)
        audible = np.flatnonzero(levels > levels.max() - 30) * (RATE // 100)
        dry = dry[max(0, audible[0] - RATE // 20) :]
        seat = self._seats[self._rng.integers(len(self._seats))]
        wet = EchoPath(seat, 1).whole(np.pad(dry, (0, RATE // 2)))
        return wet * PLAYER_LEVEL / level(wet), audible[-1] - audible[0] + RATE // 20


def rows_of(name):
    with (RECORDINGS / f"{name}.csv").open(newline="") as stream:
        return [
            Row(*(row[field] for field in ("file", "expect", "card", "said")))
            for row in csv.DictReader(stream)
        ]


def rendered(texts):
    with closing(open_speech(Preferences(), print, download=False)) as voice:
        return [resample(voice.whole((text,)), voice.rate, RATE) for text in texts]


def sitting(listener, rows, setting, rng, greeting, prompts):
    """A greeting, then a word over each prompt: in mid-sentence, or over its end, by turns.
    Yields each row's outcome, and the canceller's seconds of CPU for each second of sound."""
    delay = rng.uniform(0, 1.5)
    room, canceller = MeasuredRoom(setting, delay, rng, greeting), Canceller()
    canceller.feed(greeting[:0], np.zeros(BLOCK, np.int16))
    listener.enter_room(to_samples(room.noise[: 5 * RATE]))
    offset = 0
    for turn, (row, prompt) in enumerate(zip([None, *rows], cycle(prompts), strict=False)):
        prompt = prompt if row else np.pad(greeting, (RATE, 0))
        played = np.pad(prompt, (0, (round((delay + 2) * RATE) + len(prompt)) // BLOCK * BLOCK))
        played = played[: -len(prompt)]
        caught = room.echo.whole(played)
        caught += room.noise.take(np.arange(len(caught)) + offset, mode="wrap")
        offset += len(caught)
        start = len(caught)
        if row:
            word, _ = room.seated(row.file)
            early = rng.uniform(0.1, 0.4) if turn % 2 else rng.uniform(0.8, 1.8)
            start = len(prompt) + round((delay - early) * RATE)
            word = word[: len(caught) - start]
            caught[start : start + len(word)] += word
            listener.expect(for_kind("answer", row.card, "", "gb" if "british" in row.file else "us"))
        outcome, cost = Outcome("", "ignore"), 0.0
        for at in range(0, len(played), BLOCK):
            block, began = to_samples(caught[at : at + BLOCK]), time.process_time()
            cleaned = canceller.feed(block, played[at : at + BLOCK])
            cost += time.process_time() - began
            if at > start - RATE // 2 and outcome.action == "ignore":
                heard = listener.feed(cleaned if setting.louder is not None else block)
                heard = heard if setting.louder is None else vetted(heard, listener, canceller)
                if heard and at > start:
                    outcome = Outcome(describe(heard)["heard"], heard.action)
        yield row, outcome, cost * RATE / len(played)


def words(args, settings=SETTINGS):
    listener = open_listener(vosk_model())
    rows = rows_of("answers-quiet") + rows_of("british-quiet")
    rows = [rows[at] for at in np.random.default_rng(args.seed).permutation(len(rows))]
    greeting, *prompts = rendered([GREETING, *PROMPTS])
    print("| Words | Right | Asks | Wrong, unasked | Canceller's share of a core |")
    print("| --- | --- | --- | --- | --- |")
    for name, setting in settings.items():
        tally, costs = Tally(), []
        setting = replace(setting, noise=args.noise)
        for first in range(0, args.sample, WORDS_A_SITTING):
            rng = np.random.default_rng([args.seed, first])
            some = rows[first : min(args.sample, first + WORDS_A_SITTING)]
            for row, outcome, cost in sitting(listener, some, setting, rng, greeting, prompts):
                costs.append(cost)
                if row and not tally.add(row, outcome) and args.errors:
                    print(f"    {first} {row.file}: {row.said}, {outcome.action} {outcome.heard!r}")
        shares = f"{tally.right:.1%} | {tally.asks:.1%} | {tally.wrong:.1%}"
        print(f"| {name} | {shares} | {np.mean(costs):.3f} |", flush=True)
