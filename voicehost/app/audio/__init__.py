"""Drives the speaker, the microphone and the recogniser for the loop."""
