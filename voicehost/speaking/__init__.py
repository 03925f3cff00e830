"""Turning the host's lines into sound. Nothing here plays it, except `announcer`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from voicehost.speaking.renderer import Speech, open_speech

__all__ = ["Speech", "open_speech"]


def __getattr__(name: str) -> object:
    """The voice's process imports this package too, and has no use for the renderer's 6 MB."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.renderer"), name)
