"""A hundred spoken games in one process: do memory, threads, open files or the disk grow?

python -m benchmarks.soak [--games 100]

One loop, recogniser, voice, save file and display serve every game, as at a kiosk. The demo's
players speak in a recorded room, so it runs faster than real time. The games are short ones.
"""

import argparse
import functools
import time
from collections import Counter
from dataclasses import replace

import numpy as np
import psutil

from benchmarks.bench import machine, private_home, vosk_model
from voicehost.app.audience import Follower
from voicehost.app.audio.recogniser import Recogniser
from voicehost.app.inbox import Inbox, Typed
from voicehost.app.simulation.demo import PITCHES, TRIES_BEFORE_TYPING
from voicehost.app.simulation.room import Room, loop_in
from voicehost.audio.samples import HEARING_RATE, resample
from voicehost.dialogue.host import Host
from voicehost.dialogue.options import Options
from voicehost.dialogue.scene import Resources
from voicehost.display import Display
from voicehost.games import all_games, load_deck
from voicehost.games.duck.demo import DuckPlayers
from voicehost.games.qwordie.demo import QwordiePlayers
from voicehost.preferences import Preferences
from voicehost.speaking import open_speech
from voicehost.speaking.renderer import SoundCache
from voicehost.speech import plain
from voicehost.storage.store import Store

NAMES = ("Alice", "Ben", "Maria", "Oscar", "Priya", "Tom", "Grace", "Henry")
LONGEST_GAME = 3600  # seconds at the table
PLAYERS_CACHE = 2_000_000  # bytes; it is in this process, though no part of the host

built_in = functools.cache(lambda game: load_deck(game, None))


class Visitors(Follower):
    """One table after another."""

    def __init__(self, voice, inbox):
        self.tally = Counter()
        self._voice, self._inbox = voice, inbox

    def sit_down(self, host, game, seed):
        deck = built_in(game)
        self._host = host
        self._players = DuckPlayers(deck, seed) if game == "duck" else QwordiePlayers(deck)

    def event(self, event):
        self._players.event(event)

    def show(self, view):
        """Without the computer players, whose words the demo's players would take for their own."""
        seats = tuple(seat for seat in view.seats if not seat.computer)
        names = {seat.name for seat in seats}
        groups = [replace(each, players=tuple(names & set(each.players))) for each in view.groups]
        self._players.show(replace(view, seats=seats, groups=tuple(groups)))

    def speak(self):
        line = self._players.next_remark(self._host.expectation).line
        tries = self._players.tries
        self.tally["typed" if tries >= TRIES_BEFORE_TYPING else "spoken"] += 1
        if tries >= TRIES_BEFORE_TYPING:
            self._inbox.put(Typed(plain(line)))
            return None
        rate = round(self._voice.rate * PITCHES[tries % len(PITCHES)])
        return resample(self._voice.whole(line), rate, HEARING_RATE)


def options_for(number):
    names = tuple(NAMES[(number + seat * 3) % len(NAMES)] for seat in range(2))
    if number % 2:
        return Options("duck", names[:1], names[0], bots=3)
    return Options("qwordie", names, names[0], level="easy", own={"win_at": 3})


def play(loop, visitors, store, room, number):
    """Returns whether the game reached its end."""
    options, deadline = options_for(number), room.clock() + LONGEST_GAME
    store.unfinished()  # as a kiosk does before each table
    host = Host(
        options, Resources(all_games(), built_in, store.played, number), Preferences(brief=True)
    )
    visitors.sit_down(host, options.game, number)
    loop.run(host, host.play(), lambda: room.clock() > deadline)
    return host.saved is not None and host.saved.finished


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    print(machine())
    me, inbox, began = psutil.Process(), Inbox(), time.monotonic()
    with (
        private_home() as home,
        Store(print) as store,
        open_speech(Preferences(), print, download=False) as voice,
    ):
        (engine,) = me.children()
        display = Display(0, print, print)
        display.start()
        with open_speech(Preferences(voice="john"), print, download=False) as players_voice:
            players_voice.cache = SoundCache(PLAYERS_CACHE)
            visitors = Visitors(players_voice, inbox)
            room, recogniser = Room(visitors.speak), Recogniser(print, vosk_model())
            print("games  host MB  voice MB  cache MB  disk kB  threads  open files")
            finished, memory = 0, []
            with loop_in(room, voice, recogniser, [visitors, display], store, inbox) as loop:
                for number in range(1, games + 1):
                    finished += play(loop, visitors, store, room, number)
                    own, voiced = (each.memory_info().rss / 1e6 for each in (me, engine))
                    memory.append(own + voiced)
                    if number == 1 or number % max(1, games // 10) == 0:
                        disk = sum(path.stat().st_size for path in home.rglob("*")) / 1e3
                        print(
                            f"{number:5}  {own:7.0f}  {voiced:8.0f}  {voice.cache.bytes / 1e6:8.1f}"
                            f"  {disk:7.0f}  {me.num_threads():7}  {me.num_fds():10}",
                            flush=True,
                        )
        display.stop()
    later = memory[(games - 1) // 2 :]
    growth = np.polyfit(range(len(later)), later, 1)[0]
    print(f"{finished} of {games} games finished: {dict(visitors.tally)}")
    print(
        f"{room.clock() / 3600:.1f} hours of play in {(time.monotonic() - began) / 60:.0f} minutes"
    )
    print(f"Most memory {max(memory):.0f} MB; in the second half, {growth:+.2f} MB a game")


if __name__ == "__main__":
    main()
