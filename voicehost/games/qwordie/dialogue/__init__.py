"""Qwordie, from the deal to the winner's bow."""
