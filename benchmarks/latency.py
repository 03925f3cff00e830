"""From the end of a real person's word to the first sound of the reply, beside a stock loop.

python -m benchmarks.latency [--room table|quiet|party] [--rounds 4] [--share 0.25]
"""

import argparse
import math
import os
import random
import sys
import threading
import time
from contextlib import contextmanager, suppress

import numpy as np
import psutil

from benchmarks.bench import RECORDINGS, default_voice, machine, private_home, vosk_model
from tests.e2e.people import BABBLE_BELOW, RINGING, People, Phrase
from tests.e2e.process import is_input, named
from tests.e2e.table import Table
from tests.e2e.tapes import find, first_speech
from tests.soundcard import RATE, SoundCard

NAMES = ("Alice", "Ben", "Maria", "Oscar", "Priya", "Tom")
STOCK_LOOP = (sys.executable, "-m", "benchmarks.stock_loop")
BEFORE_ANSWERING = 0.3  # seconds
MOVING_ON = {"ready": "ready", "choice": "one", "paused": "carry on"}
TIME_SLICE = 0.016  # seconds; well inside the sound card's buffers
TARGETS = "0.30 at the median, 0.45 at the 95th percentile"
GIVE_UP = 4.0  # seconds after the word


class Stopwatch:
    """Tapes the room and the speaker, and puts both tapes on one clock."""

    def __init__(self, card):
        self._room, self._speaker = card.record("room"), card.record("speaker")
        self._origins = {self._room: math.inf, self._speaker: math.inf}

    def time(self, table, phrase):
        """Seconds to the reply; infinite if none comes; None if the host was already talking."""
        word = table.people.say(phrase)
        self._wait(BEFORE_ANSWERING)
        marks = {tape: round(tape.seconds * RATE) for tape in self._origins}
        mark = len(table.events)
        table.note(f"says: {phrase.text}")
        table.card.play(word, wait=False)
        if not self._wait(
            len(word) / RATE + GIVE_UP, lambda: any(map(is_input, table.events[mark:]))
        ):
            return math.inf
        self._wait(1.0)
        said, replied = (tape.samples[start:] for tape, start in marks.items())
        word_end = find(word[:-RINGING], said)[0] + len(word) - RINGING
        reply_start = first_speech(replied)
        if reply_start is None:
            return math.inf
        room, speaker = (self._origins[tape] + start / RATE for tape, start in marks.items())
        seconds = (speaker + reply_start / RATE) - (room + word_end / RATE)
        return seconds if seconds > 0 else None

    def _wait(self, seconds, until=lambda: False):
        """Sound can only reach us late, so its earliest arrival shows when a tape began."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and not until():
            for tape, origin in self._origins.items():
                length = tape.seconds
                self._origins[tape] = min(origin, time.monotonic() - length)
            time.sleep(0.004)
        return until()


@contextmanager
def held_to(share, table):
    """Keep a program and its children on one core, and running for only this share of the time."""
    done, core = threading.Event(), max(os.sched_getaffinity(0))

    def throttle(processes):
        with suppress(psutil.NoSuchProcess):
            while not done.wait(share * TIME_SLICE):
                for process in processes:
                    process.suspend()
                time.sleep((1 - share) * TIME_SLICE)
                for process in processes:
                    process.resume()

    if share >= 1:
        yield
        return
    table.prompt()  # by when the voice's process has started
    processes = [psutil.Process(table.process.pid), *table.children]
    for thread in (thread for process in processes for thread in process.threads()):
        os.sched_setaffinity(thread.id, {core})
    throttling = threading.Thread(target=throttle, args=[processes])
    throttling.start()
    try:
        yield
    finally:
        done.set()
        throttling.join()


def planned_rounds(people, count):
    """Card -> six phrases. Each word is said twice, by different talkers, so that games last."""
    chance = random.Random(0)
    cards = [card for card, words in people.rhymes.items() if len(words) >= 3]
    return {
        card: [
            Phrase(word, seat)
            for seat, word in enumerate(chance.sample(people.rhymes[card], 3) * 2)
        ]
        for card in chance.sample(cards, count)
    }


def reach_a_reveal(table):
    """Type whatever brings on the next reveal. A result that was cut short would be said again,
    from the cache, in place of the read-back that is to be timed, so the host is heard out."""
    while (expects := table.prompt()["expects"]) != "answer":
        table.type(MOVING_ON.get(expects, "yes"), hear_out=False)


def time_the_host(people, rounds, room, home, share):
    deck = home / "deck.csv"
    deck.write_text("\n".join(["word", *rounds]))
    flags = ("--players", ",".join(NAMES), "--first", NAMES[0], "--deck", deck, "--no-shuffle")
    timed = []
    with (
        SoundCard(loop=True) as card,
        Table(card, people, "play", "duck", *flags, room=room) as table,
        held_to(share, table),
    ):
        watch = Stopwatch(card)
        table.prompt()
        while len(timed) < len(NAMES) * len(rounds):
            reach_a_reveal(table)
            card_word = named(table.events, "card")[-1]["text"]
            phrase = rounds[card_word][NAMES.index(table.prompt()["player"])]
            timed.append((phrase, watch.time(table, phrase)))
            if timed[-1][1] == math.inf:
                table.type(f"my word is {phrase.text}")
    return timed, table.transcript


def time_the_stock_loop(people, phrases, room, share):
    models = (vosk_model(), default_voice())
    with (
        SoundCard(loop=True) as card,
        Table(card, people, *models, room=room, program=STOCK_LOOP) as table,
        held_to(share, table),
    ):
        watch, seconds = Stopwatch(card), []
        for phrase in phrases:
            table.prompt()
            seconds.append(watch.time(table, phrase))
    return seconds


def summary(name, seconds):
    answered = [each for each in seconds if each not in (None, math.inf)]
    figures = np.percentile(answered, [50, 95, 100])
    print(f"{name:11}", *(f"{1000 * each:5.0f} ms" for each in figures), end="")
    print(f"  {len(answered):5}  {seconds.count(math.inf):8}  {seconds.count(None):11}")
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--room", choices=BABBLE_BELOW, default="table")
    parser.add_argument("--rounds", type=int, default=4, help="of six words each")
    parser.add_argument("--share", type=float, default=1, help="of one core; 0.25 is like a Pi 4")
    parser.add_argument("--verbose", action="store_true", help="show the game and every timing")
    args = parser.parse_args()
    print(f"{machine()}; room: {args.room}")
    with private_home() as home:
        vosk_model()
        people = People(RECORDINGS)
        timed, transcript = time_the_host(
            people, planned_rounds(people, args.rounds), args.room, home, args.share
        )
        phrases, ours = zip(*timed, strict=True)
        stock = time_the_stock_loop(people, phrases, args.room, args.share)
    if args.verbose:
        print(transcript)
        for phrase, *pair in zip(phrases, ours, stock, strict=True):
            print(f"{phrase.text:8}", *(f"{each or 0:6.3f}" for each in pair))
    print(f"{'':11}   median     95th  longest  timed  no reply  talked over")
    median, tail, _ = summary("voicehost", ours) / summary("stock loop", stock)
    print(f"Ratio: median {median:.2f}, 95th percentile {tail:.2f}. Targets: {TARGETS}.")


if __name__ == "__main__":
    main()
