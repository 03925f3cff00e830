from voicehost.speaking.renderer import SoundCache

__all__ = ["SoundCache"]
