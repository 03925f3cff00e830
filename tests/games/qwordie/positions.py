"""Games set out by hand, for tests of the rules and of the dialogue."""

from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.deal import draw_card
from voicehost.games.qwordie.rules.state import Board, Game, Seat
from voicehost.games.qwordie.rules.tiles import in_order

NAMES = ("Ann", "Ben", "Cy", "Di", "Eve", "Flo")
RAINBOW = QwordieCard(
    "Spell a colour of the rainbow.",
    ("red", "orange", "yellow", "green", "blue", "indigo", "violet"),
)
SEASONS = QwordieCard("Spell a season.", ("spring", "summer", "autumn", "fall", "winter"))
COMPASS = QwordieCard("Spell a main point of the compass.", ("north", "south", "east", "west"))


def position(
    *hands, table="AEKT", tin="XYZQJ", stacks=None, goal=11, virtual=True, bots=None, card=RAINBOW
):
    """Ann's turn, on the rainbow card. `bots` maps names to strengths."""
    seats = tuple(Seat(name, (bots or {}).get(name)) for name in NAMES[: len(hands)])
    board = Board(
        hands=tuple(map(in_order, hands)),
        stacks=stacks or (0,) * len(hands),
        turn=0,
        table=in_order(table) if virtual else "",
        tin=tin if virtual else "",
    )
    return draw_card(Game(seats, goal, virtual, seed=1, board=board), card)


def physical(seats, **settings):
    return position(*[""] * seats, virtual=False, **settings)
