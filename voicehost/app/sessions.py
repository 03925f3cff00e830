"""The four ways to host a table: welcome, play, resume and kiosk."""

import sys
from pathlib import Path

from voicehost import games
from voicehost.app.loop import Loop
from voicehost.app.wiring import Channels, Wiring
from voicehost.dialogue.host import Host
from voicehost.dialogue.options import Options
from voicehost.dialogue.seating import check_options
from voicehost.errors import UserError
from voicehost.saved import SavedGame

WAITING = 'The kiosk is waiting for "hello host", a key or a touch. Ctrl-C stops it.'
SILENCES_BEFORE_LEAVING = 3
SHORTEST_ABSENCE = 180.0  # seconds; however short the prompts' patience, nobody is hurried
LONGEST_ABSENCE = 1200.0  # for a table that paused, or that the host has stopped prompting


def welcome(channels: Channels) -> None:
    with Wiring(channels) as wiring:
        unfinished = wiring.readable_game(behind_finished=False)
        loop = wiring.open_loop()
        host = wiring.new_host()
        loop.run(host, host.welcome(unfinished))


def play(channels: Channels, options: Options, deck: Path | None) -> None:
    assert options.game is not None
    check_options(games.all_games()[options.game], options)
    wiring = Wiring(channels)
    wiring.use_deck(options.game, deck)
    with wiring:
        loop = wiring.open_loop()
        host = wiring.new_host(options)
        loop.run(host, host.play())


def resume(channels: Channels) -> None:
    with Wiring(channels) as wiring:
        unfinished = wiring.readable_game(behind_finished=True)
        if unfinished is None:
            raise UserError(wiring.save_trouble or "There is no unfinished game to resume.")
        loop = wiring.open_loop()
        host = wiring.new_host()
        loop.run(host, host.resume(unfinished))


def kiosk(channels: Channels) -> None:
    with Wiring(channels, kiosk=True) as wiring:
        loop = wiring.open_loop()
        print(WAITING, file=sys.stderr, flush=True)
        while not loop.out_of_input:
            unfinished = wiring.readable_game(behind_finished=False)
            serve_one_table(loop, wiring.new_host(), unfinished)


def serve_one_table(loop: Loop, host: Host, unfinished: SavedGame | None) -> None:
    """Wait to be woken, then host until the table quits or has left."""

    def table_has_left() -> bool:
        silent = host.unanswered >= SILENCES_BEFORE_LEAVING
        absence = SHORTEST_ABSENCE if silent else LONGEST_ABSENCE
        return not host.asleep and loop.unattended >= absence

    loop.run(host, host.sleep(unfinished), until=table_has_left)
