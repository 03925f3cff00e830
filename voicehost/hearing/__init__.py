"""From sound to what a player meant. 16 kHz mono in; no devices, and time is counted in samples."""

from voicehost.hearing.listener import Listener, has_fallback, hear_clip, open_listener

__all__ = ["Listener", "has_fallback", "hear_clip", "open_listener"]
