"""Drives the keyboard and the terminal for the loop."""
