"""A game that exists only to show that a folder is all that a new one needs."""
