"""The game's own flags for `play`."""

from voicehost.games import Flag

TITLE = "Qwordie"
FLAGS = (
    Flag("tiles", "who keeps the tiles (virtual: the host)", ("virtual", "physical")),
    Flag("length", "won at 11, 15 or 19 tiles (short)", ("short", "longer", "epic")),
    Flag("win_at", "won at N tiles", most=9999),
    Flag("bot_level", "how well the computer plays (easy)", ("easy", "hard")),
)
