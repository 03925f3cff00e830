"""Reading and checking decks, in whichever format a game describes."""
