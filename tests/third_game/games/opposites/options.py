from voicehost.games import Flag

TITLE = "Opposites"
FLAGS = (Flag("turns", "how many turns the game lasts (4)", most=99),)
