"""Qwordie tables for transcripts: freshly dealt, or resumed at a position set out by hand."""

from tests.dialogue.transcript import Table
from tests.games.qwordie.positions import COMPASS, NAMES, RAINBOW, SEASONS, physical, position
from voicehost.dialogue import options
from voicehost.games.qwordie import saves
from voicehost.games.qwordie.dialogue.state import QwordieState
from voicehost.saved import SavedGame

DECK = (RAINBOW, SEASONS, COMPASS)


def dealt(seats=2, cards=DECK, **options):
    options = {"game": "qwordie", "players": NAMES[:seats], "first": "Ann", **options}
    return Table(cards, **options).play()


def resumed(game, preferences=None):
    tiles = "virtual" if game.virtual else "physical"
    table = Table(DECK, preferences=preferences, game="qwordie", tiles=tiles)
    state = saves.saved_state(QwordieState(options.Table(game.roster, 0, 1, table.options), game))
    deck = saves.saved_deck([game.card, *DECK[1:]])
    table.take(table.host.resume(SavedGame(0, "qwordie", False, deck, state)))
    return table


def holding(*hands, preferences=None, **settings):
    """Ann's turn on the rainbow card, with A, E, K and T on the table, and XYZQJ in the tin."""
    return resumed(position(*hands, **settings), preferences)


def real_tiles(seats, **settings):
    return resumed(physical(seats, **settings))
