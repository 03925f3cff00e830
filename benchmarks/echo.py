"""Listening while talking, in simulated time: real people's words over the host, in measured rooms.

python -m benchmarks.echo [words] [stop] [own-voice] [--sample 240] [--minutes 30] [--seed 1]
"""

import argparse
import csv
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path
from unittest import mock

import numpy as np

from benchmarks.bench import RECORDINGS, default_voice, machine, private_home, vosk_model
from benchmarks.marking import Outcome, Row, Tally
from tests.app.acoustics import EchoPath
from voicehost import games
from voicehost.app.audience import Follower
from voicehost.app.audio.recogniser import Recogniser
from voicehost.app.inbox import Inbox, Key, Typed
from voicehost.app.simulation.room import Room, loop_in
from voicehost.audio.echo import Canceller, speex
from voicehost.audio.files import read_audio
from voicehost.audio.samples import HEARING_RATE as RATE
from voicehost.audio.samples import frame_levels, resample, to_samples
from voicehost.cli.hear import describe
from voicehost.dialogue.host import Host
from voicehost.dialogue.options import Options
from voicehost.dialogue.scene import Resources
from voicehost.events import InputHeard
from voicehost.games.lone_prompts import for_kind
from voicehost.hearing import open_listener
from voicehost.hearing.over_host import vetted
from voicehost.preferences import Preferences
from voicehost.speaking import open_speech
from voicehost.speech import plain

PLAYER_LEVEL = 900  # RMS at the microphone
BLOCK = RATE // 25
WORDS_A_SITTING = 12
TUNED_ON = 144  # the first words of seed 0, which other seeds leave out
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
    drive: float = 1.0  # the loudest peaks are flattened by 8%; with 4, by half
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
        self._rng, self._elapsed = rng, 0
        seats = [read_audio(path) for path in sorted(RECORDINGS.glob("measured-rooms/seat*.flac"))]
        speaker, *self._seats = (seats[at] / 32768 for at in rng.permutation(len(seats)))
        noise = read_audio(RECORDINGS / "measured-rooms" / "noise.flac").astype(float)
        noise *= PLAYER_LEVEL / noise.std() / 10 ** (setting.noise / 20)
        self.noise = np.roll(noise, rng.integers(len(noise)))
        trial = level(EchoPath(speaker, 1, drive=setting.drive).whole(host_voice))
        gain = 0 if setting.louder is None else PLAYER_LEVEL * 10 ** (setting.louder / 20) / trial
        self.echo = EchoPath(speaker, gain, delay, setting.ppm, setting.drive)

    def caught(self, played):
        """What the microphone gets of the next block played, with the room's noise."""
        start, self._elapsed = self._elapsed, self._elapsed + len(played)
        return self.echo(played) + self.noise.take(range(start, self._elapsed), mode="wrap")

    def move_speaker(self):
        old, new = self.echo.response, self._seats[self._rng.integers(len(self._seats))]
        self.echo.response = new * np.linalg.norm(old) / np.linalg.norm(new)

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


def rendered(texts, voice):
    return [resample(voice.whole((text,)), voice.rate, RATE) for text in texts]


def sitting(listener, rows, setting, rng, greeting, prompts):
    """A greeting, then a word over each prompt: in mid-sentence, or over its end, by turns.
    Yields each row's outcome, and the canceller's seconds of CPU for each second of sound."""
    delay = rng.uniform(0, 1.5)
    room, canceller = MeasuredRoom(setting, delay, rng, greeting), Canceller()
    canceller.feed(greeting[:0], np.zeros(BLOCK, np.int16))
    listener.enter_room(to_samples(room.noise[: 5 * RATE]))
    for turn, (row, prompt) in enumerate(zip([None, *rows], cycle(prompts), strict=False)):
        prompt = prompt if row else np.pad(greeting, (RATE, 0))
        played = np.pad(prompt, (0, (round((delay + 2) * RATE) + len(prompt)) // BLOCK * BLOCK))
        played = played[: -len(prompt)]
        caught = np.concatenate([room.caught(part) for part in np.array_split(played, 10)])
        start = len(caught)
        if row:
            word, _ = room.seated(row.file)
            early = rng.uniform(0.1, 0.4) if turn % 2 else rng.uniform(0.8, 1.8)
            start = len(prompt) + round((delay - early) * RATE)
            word = word[: len(caught) - start]
            caught[start : start + len(word)] += word
            listener.expect(
                for_kind("answer", row.card, "", "gb" if "british" in row.file else "us")
            )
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
    order = np.random.default_rng(0).permutation(len(rows))
    if args.seed:
        order = np.random.default_rng(args.seed).permutation(order[TUNED_ON:])
    rows = [rows[at] for at in order]
    with closing(open_speech(Preferences(), print, download=False)) as voice:
        greeting, *prompts = rendered([GREETING, *PROMPTS], voice)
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


class Inputs(Follower):
    def __init__(self):
        self.heeded = []

    def event(self, event):
        if isinstance(event, InputHeard) and not event.ignored:
            self.heeded.append(event.text)


def new_host(game, seed):
    deck, names = games.load_deck(game, None), games.demo_names(game)
    resources = Resources(games.all_games(), lambda _: deck, lambda _: (), seed)
    host = Host(Options(game, names, names[0], seed=seed, level="easy"), resources, Preferences())
    return host, games.synthetic_players(game, deck, seed)


@contextmanager
def hosting(voice, recogniser, measured, audience, next_speech=lambda: None):
    inbox, room = Inbox(), Room(next_speech, echo=measured.caught, gap=measured.echo.delay + 1.5)
    with loop_in(room, voice, recogniser, audience, inbox=inbox) as loop:
        yield loop, room, inbox


def talk_over_the_rules(voice, recogniser, files, setting, rng):
    """For each recording, the seconds from its end to the host's silence, or None."""
    measured = MeasuredRoom(setting, rng.uniform(0, 0.3), rng, rendered([GREETING], voice)[0])
    host, inputs = new_host("duck", 1)[0], Inputs()
    with hosting(voice, recogniser, measured, [inputs]) as (loop, room, inbox):
        outcomes = []

        def wait(seconds, unless=lambda: False):
            end = room.clock() + seconds
            while room.clock() < end and not unless():
                yield

        def script():
            yield from wait(60, lambda: not loop.sound.talking)
            for file in files:
                inbox.put(Typed("rules"))
                yield from wait(rng.uniform(1, 5))
                sound, length = measured.seated(file)
                room.speak(to_samples(sound))
                ends = room.clock() + length / RATE
                yield from wait(length / RATE + 1.5, lambda: not room.busy)
                outcomes.append(None if room.busy else room.clock() - ends)
                yield from wait(1.0)
                inbox.put(Key.HUSH)
                yield from wait(1.0)

        steps = script()
        loop.run(host, host.play(), lambda: next(steps, True) is True)
    return outcomes


def stop(args):
    recogniser = Recogniser(print, vosk_model())
    stops = [row.file for row in rows_of("stop-quiet")]
    chatter = [row.file for row in rows_of("chatter-table")][: len(stops)]
    others = [row.file for row in rows_of("british-quiet")][:: 357 // len(stops)][: len(stops)]
    trials = [
        ("stop", stops, 0),
        ("stop", stops, 60),
        ("talk", chatter, 60),
        ("a word", others, 60),
    ]
    if args.sounds:
        trials = [(args.sounds.name, sorted(args.sounds.resolve().iterdir()), 60)]
    print("| Over the rules | Silenced it | Within 0.5 s of its end | Median |")
    print("| --- | --- | --- | --- |")
    with closing(open_speech(Preferences(), print, download=False)) as voice:
        for name, files, ppm in trials:
            outcomes = []
            for part in range(3):
                rng = np.random.default_rng([args.seed, ppm, part])
                setting = Setting(ppm=ppm, noise=args.noise)
                outcomes += talk_over_the_rules(voice, recogniser, files[part::3], setting, rng)
            times = [each for each in outcomes if each is not None]
            if args.errors:
                print("   ", *(each and f"{each:.2f}" for each in outcomes))
            median = f"{np.median(times):.2f} s" if times else ""
            shares = f"{len(times)} of {len(outcomes)} | {sum(each <= 0.5 for each in times)}"
            print(f"| {name}, {ppm} ppm | {shares} | {median} |", flush=True)


def host_alone(voice, recogniser, game, setting, delay, seconds, seed, still):
    """The players type, so whatever else the host heeds is its own voice. Unless `still`, every
    half minute the speaker is moved, turned up or down, or its delay jumps."""
    rng = np.random.default_rng([seed, round(1000 * delay)])
    measured = MeasuredRoom(setting, delay, rng, rendered([GREETING], voice)[0])
    (host, players), inputs, typed = new_host(game, seed), Inputs(), []
    echo, changes = measured.echo, [rng.uniform(10, 30)]

    def type_a_line():
        typed.append(plain(players.next_remark(host.expectation).line))
        inbox.put(Typed(typed[-1]))

    def finished():
        if room.clock() > changes[-1] and not still:
            changes.append(room.clock() + rng.uniform(20, 40))
            if len(changes) % 3 == 0:
                measured.move_speaker()
            elif len(changes) % 3 == 1:
                echo.gain *= 2 if len(changes) % 2 else 0.5
            else:
                echo.delay = np.clip(delay + rng.uniform(-0.3, 0.3), 0, 1.5)
        return room.clock() > seconds and not len(inbox)

    with hosting(voice, recogniser, measured, [players, inputs], type_a_line) as (
        loop,
        room,
        inbox,
    ):
        loop.run(host, host.play(), finished)
    for line in typed:
        if line in inputs.heeded:
            inputs.heeded.remove(line)
    return room.clock(), inputs.heeded


def own_voice(args):
    recogniser, quiet = Recogniser(print, vosk_model()), Setting(noise=50)
    sessions = [  # game, delay, the speaker, and whether the library is there
        ("duck", 0.0, quiet, True),
        ("duck", 0.25, replace(quiet, ppm=60, drive=4), True),
        ("duck", 0.5, replace(quiet, louder=15, ppm=-60), True),
        ("duck", 1.5, quiet, False),
        ("qwordie", 0.1, replace(quiet, ppm=60), False),
        ("qwordie", 0.75, replace(quiet, drive=12), True),
        ("qwordie", 1.0, replace(quiet, ppm=60), True),
        ("qwordie", 1.5, replace(quiet, ppm=60, drive=2), True),
    ]
    print("| Delay | Speaker | Cancelling | Minutes | Acted on its own voice |")
    print("| --- | --- | --- | --- | --- |")
    with closing(open_speech(Preferences(), print, download=False)) as voice:
        for game, delay, setting, cancels in sessions:
            left, heeded = args.minutes * 60 / len(sessions), []
            minutes = left / 60
            with mock.patch.object(speex, "library", speex.library if cancels else lambda: None):
                while left > 1:  # a game may end sooner
                    seconds, some = host_alone(
                        voice, recogniser, game, setting, delay, left, args.seed, args.still
                    )
                    left, heeded = left - seconds, heeded + some
            speaker = f"+{setting.louder:.0f} dB, {setting.ppm} ppm, drive {setting.drive:.0f}"
            figures = f"{minutes - left / 60:.1f} | {len(heeded)} {heeded or ''}"
            print(f"| {delay} s | {speaker} | {cancels} | {figures} |", flush=True)


PARTS = {"words": words, "stop": stop, "own-voice": own_voice}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    add("--sample", type=int, default=240, help="words in each setting")
    add("--minutes", type=float, default=30, help="of the host alone")
    add("--still", action="store_true", help="leave the speaker alone meanwhile")
    add("--noise", type=float, default=20, metavar="DB", help="under the player")
    add("--seed", type=int, default=1, help="of the words, seats and delays; 0 was for tuning")
    add("--sounds", type=Path, metavar="FOLDER", help="for stop to play instead, such as laughs")
    add("--errors", action="store_true", help="print each word that was not right")
    args = parser.parse_args()
    if not PARTS.keys() >= set(args.parts):
        parser.error(f"the parts are: {', '.join(PARTS)}")
    print(machine())
    with private_home():
        default_voice()
        for part in args.parts or PARTS:
            PARTS[part](args)


if __name__ == "__main__":
    main()
