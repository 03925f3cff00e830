"""Scoring any words against a sound, with the network of Vosk's own model."""
