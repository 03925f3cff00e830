"""Qwordie tables for transcripts: freshly dealt, or resumed at a position set out by hand."""

import msgspec

from tests.dialogue.transcript import Table
from tests.games.qwordie.positions import COMPASS, NAMES, RAINBOW, SEASONS, physical, position
from voicehost.dialogue import options
from voicehost.games.qwordie.dialogue.progress import Progress
from voicehost.games.qwordie.dialogue.scene import QwordieScene
from voicehost.players import Player, Roster
from voicehost.saved import SavedGame

DECK = (RAINBOW, SEASONS, COMPASS)


def dealt(seats=2, cards=DECK, **options):
    options = {"game": "qwordie", "players": NAMES[:seats], "first": "Ann", **options}
    return Table(cards, **options).play()


def resumed(game, preferences=None):
    table = Table(DECK, preferences=preferences, game="qwordie")
    players = (Player(at, seat.name, bool(seat.strength)) for at, seat in enumerate(game.seats))
    roster = Roster(tuple(players), tuple(range(len(game.seats))))
    scene = QwordieScene(Progress(options.Table(roster, 0, 1, table.options), game), DECK)
    deck, state = msgspec.to_builtins([game.card, *DECK[1:]]), scene.saved_state()
    table.take(table.host.resume(SavedGame(0, "qwordie", False, deck, state)))
    return table


def holding(*hands, preferences=None, **settings):
    """Ann's turn on the rainbow card, with A, E, K and T on the table, and XYZQJ in the tin."""
    return resumed(position(*hands, **settings), preferences)


def real_tiles(seats, **settings):
    return resumed(physical(seats, **settings))
