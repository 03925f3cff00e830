"""Kills a typed game at random moments, and checks each time what is left on the disk.

A twin of the host, which is never killed, says what the events and the saved game should be after
each line. Whatever the real one has begun to announce must have been saved.
"""

import functools
import json
import random
import shutil
import signal
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.e2e.process import HostProcess, named
from voicehost import paths
from voicehost.dialogue.host import Host
from voicehost.dialogue.options import Options
from voicehost.dialogue.scene import Resources
from voicehost.games import all_games, load_deck
from voicehost.games.duck.demo import DuckPlayers
from voicehost.games.qwordie.demo import QwordiePlayers
from voicehost.preferences import Preferences
from voicehost.saved import NO_RECORDS
from voicehost.speech import plain
from voicehost.storage.saves import SaveFile
from voicehost.storage.store import SAVES_NAME

NAMES = ("Ann", "Ben", "Cy", "Di")
LINES_AHEAD = 10
LONGEST_DELAY = 0.01  # seconds after an event; several moves' worth

built_in = functools.cache(lambda game: load_deck(game, None))


def typed_game(host, opening, game, seed):
    """Yield each line that the demo's players would type, with the events that answer it."""
    deck = built_in(game)
    players = DuckPlayers(deck, seed) if game == "duck" else QwordiePlayers(deck)
    events = opening
    while host.view().winners is None:
        players.show(host.view())
        for event in events:
            players.event(event)
        line = plain(players.next_remark(host.expectation).line)
        events = host.hear(host.read(line))
        yield line, events


def new_host(preferences=None, records=NO_RECORDS, **options):
    return Host(
        Options().choosing(**options),
        Resources(all_games(), built_in, lambda _: (), 0, records=records),
        preferences or Preferences(),
    )


def kill_repeatedly(count, seed=0):
    """Raises AssertionError at the first loss. Returns a tally of where the kills fell."""
    chance, tally, saved, records = random.Random(seed), Counter(), None, NO_RECORDS
    for _ in range(count):
        if saved is None:
            game, dealt = ("duck", "qwordie")[tally["games"] % 2], seed + tally["games"]
            tally["games"] += 1
            twin = new_host(records=records, game=game, players=NAMES, first="Ann", seed=dealt)
            opening = twin.play()
            table = ("--players", ",".join(NAMES), "--first", "Ann")
            arguments = ("play", game, *table, "--seed", dealt)
        else:
            twin = new_host(records=records)
            opening, arguments = twin.resume(saved), ("resume",)
        saved, records = _kill_once(arguments, twin, opening, game, chance, tally)
    return tally


def _kill_once(arguments, twin, opening, game, chance, tally):
    lines, expected, states = [], list(opening), [_state(twin.saved)]
    for line, events in typed_game(twin, opening, game, chance.random()):
        lines.append(line)
        expected += events
        states.append(_state(twin.saved))
        if len(lines) == LINES_AHEAD:
            break

    with HostProcess(*arguments, "--text") as host:
        host.send(*lines)
        events_first = chance.randint(1, len(expected))
        host.wait_for(lambda: len(host.events) >= events_first, "the moment to kill")
        time.sleep(chance.uniform(0, LONGEST_DELAY))
        host.stop(signal.SIGKILL)

        seen = [{k: v for k, v in event.items() if k != "time"} for event in host.events]
        assert seen == _as_json([event.record() for event in expected[: len(seen)]])
        announced = len(named(seen, "heard"))
        saved, records, mid_write = _left_on_disk()
        assert _state(saved) in states[announced : announced + 2], "an announced move was lost"
        assert host.errors == ""

    tally["moves announced"] += announced
    tally["kills in the middle of a write"] += mid_write
    tally["kills between saving and announcing"] += _state(saved) != states[announced]
    return saved, records


def _left_on_disk():
    """Read from a copy, so that rolling a torn write back is left to the host that resumes."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(paths.home(), Path(folder, "home")))
        journal = copy / f"{SAVES_NAME}-journal"
        mid_write = journal.exists() and journal.stat().st_size > 0
        file = SaveFile(copy / SAVES_NAME)
        file.check()
        found = file.unfinished(behind_finished=False)
        records = file.records()
    return found and found[1], records, mid_write


def _state(saved):
    return None if saved is None or saved.finished else _as_json(saved.state)


def _as_json(document):
    return json.loads(json.dumps(document))
