"""The hearing model and the voices: found on disk, downloaded once, or imported."""

from voicehost.models.catalogue import DEFAULT_VOICE, VOICES, Report
from voicehost.models.finding import find_voice, find_vosk, keep_trying

__all__ = ["DEFAULT_VOICE", "VOICES", "Report", "find_voice", "find_vosk", "keep_trying"]
