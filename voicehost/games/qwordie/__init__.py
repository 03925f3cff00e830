"""Qwordie."""
