"""Games set out by hand, for tests of the rules and of the dialogue."""

from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.dealing import open_card
from voicehost.games.qwordie.rules.state import Position, QwordieGame
from voicehost.games.qwordie.rules.tiles import in_order
from voicehost.players import Roster

NAMES = ("Ann", "Ben", "Cy", "Di", "Eve", "Flo")
RAINBOW = QwordieCard(
    "Spell a colour of the rainbow.",
    ("red", "orange", "yellow", "green", "blue", "indigo", "violet"),
)
SEASONS = QwordieCard("Spell a season.", ("spring", "summer", "autumn", "fall", "winter"))
COMPASS = QwordieCard("Spell a main point of the compass.", ("north", "south", "east", "west"))


def position(
    *hands,
    table="AEKT",
    tin="XYZQJ",
    stacks=None,
    goal=11,
    virtual=True,
    bots=None,
    card=RAINBOW,
    kids=False,
):
    """Ann's turn, on the rainbow card. `bots` maps names to strengths."""
    roster, bots = Roster.of(NAMES[: len(hands)]), bots or {}
    for name in bots:
        roster = roster.changed(roster.named(name).id, computer=True)
    board = Position(
        roster=roster,
        hands=tuple(map(in_order, hands)),
        stacks=stacks or (0,) * len(hands),
        strengths=tuple(bots.get(name, "easy") for name in roster.names),
        turn=0,
        goal=goal,
        table=in_order(table) if virtual else "",
        tin=tin if virtual else "",
    )
    return open_card(QwordieGame(board, virtual, seed=1, second_tries=kids), card)


def physical(seats, **settings):
    return position(*[""] * seats, virtual=False, **settings)
