"""What the host and its child processes cost on one core, in real time through the sound card.

python -m benchmarks.cost listening|duck|qwordie [--display]
"""

import argparse
import threading
import time
from contextlib import closing, suppress

import numpy as np
import psutil

from benchmarks.bench import ONE_CORE, RECORDINGS, machine, private_home, vosk_model
from tests.e2e.duck_players import DuckPlayers
from tests.e2e.people import People
from tests.e2e.process import VOICEHOST, is_input
from tests.e2e.qwordie_players import QwordiePlayers
from tests.e2e.table import Table
from tests.e2e.test_duck import GAME, NAMES
from tests.e2e.test_qwordie import seed_that_leaves_ann_one_take_from
from tests.soundcard import RATE, SoundCard
from voicehost.audio.files import read_audio

LISTENING_SECONDS = 35


class Meter:
    """Processor time and memory, summed over a process and its children."""

    def __init__(self, pid):
        self._host = psutil.Process(pid)
        self._cpu = {}  # by process, so that one that has ended still counts
        self._peak = [0]  # bytes in each process, the host first, when their sum was greatest
        self._stopped = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()
        self.restart()

    def restart(self):
        self._sample()
        self._since = time.monotonic(), sum(self._cpu.values())

    def report(self, name, target):
        self._sample()
        seconds = time.monotonic() - self._since[0]
        share = (sum(self._cpu.values()) - self._since[1]) / seconds
        print(
            f"{name:34} {seconds:4.0f} s  {share:.3f} of a core (target {target})"
            f"  peak {sum(self._peak) / 1e6:.0f} MB, {self._peak[0] / 1e6:.0f} in the host"
        )

    def close(self):
        self._stopped.set()

    def _watch(self):
        while not self._stopped.wait(0.05):
            self._sample()

    def _sample(self):
        with suppress(psutil.NoSuchProcess):
            processes = [self._host, *self._host.children(recursive=True)]
            self._cpu.update({each.pid: sum(each.cpu_times()[:2]) for each in processes})
            self._peak = max(self._peak, [each.memory_info().rss for each in processes], key=sum)


def listening(table, meter):
    talk = np.concatenate([read_audio(path) for path in table.people.chatter])
    talk = talk[: LISTENING_SECONDS * RATE]
    for name in ("ready", "answer"):
        table.prompt()
        meter.restart()
        time.sleep(LISTENING_SECONDS / 2)
        meter.report(f"at the {name} prompt, babble", 0.1)
        meter.restart()
        mark = len(table.events)
        table.card.play(talk)
        meter.report(f"at the {name} prompt, close talk", 0.1)
        if replies := sum(map(is_input, table.events[mark:])):
            print(f"  which includes {replies} replies to it")
        table.type("ready")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=("listening", "duck", "qwordie"))
    parser.add_argument("--display", action="store_true", help="serve the table display too")
    args = parser.parse_args()
    print(machine())
    with (
        private_home() as home,
        SoundCard(loop=True) as card,
        closing(People(RECORDINGS)) as people,
    ):
        vosk_model()
        deck = home / "deck.csv"
        if args.part == "qwordie":
            deck.write_text("question,answers\nName a gospel.,Matthew|Mark|Luke|John\n")
            seed = seed_that_leaves_ann_one_take_from("MARK")
            game = ("qwordie", "--players", "Ann,Ben", "--win-at", 4, "--seed", seed)
            players = QwordiePlayers("Ann", "mark")
        else:
            deck.write_text("\n".join(["word", *GAME]))
            game = ("duck", "--players", ",".join(NAMES))
            players = DuckPlayers(NAMES, GAME.values())
        flags = ("--first", "Ann", "--deck", deck, "--no-shuffle", *("--display", 0) * args.display)
        with (
            Table(card, people, "play", *game, *flags, program=ONE_CORE + VOICEHOST) as table,
            closing(Meter(table.process.pid)) as meter,
        ):
            if args.part == "listening":
                listening(table, meter)
            else:
                table.play(players)
                table.prompt()
                meter.report(f"a game of {args.part}, with start-up", 0.15)


if __name__ == "__main__":
    main()
