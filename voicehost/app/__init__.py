"""The loop that joins dialogue, sound, keyboard, page and saves."""
