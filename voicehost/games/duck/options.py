"""The game's own flags for `play`."""

from voicehost.games import Flag

TITLE = "Rhymes with Duck"
FLAGS = (
    Flag("relaxed", "mention a breach, but void nothing"),
    Flag("play_to", "the winning score (20)", most=200),
)
