"""Rhymes with Duck."""
