"""The host's voice, opened before anything else because it is the slowest thing to load."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from voicehost import audio
from voicehost.speaking import open_speech
from voicehost.speaking.voices import SYSTEM, installed_voices, piper_installed, short_name
from voicehost.storage.settings import load_settings


class HostVoice:
    """Where the chosen voice is `missing`, the system's stands in and can tell of the download."""

    def __init__(self) -> None:
        self.report: Callable[[str], None] = lambda _: None
        self._settings = load_settings(lambda _: None)  # the store names what is wrong in them
        chosen = self._settings.preferences
        self.missing = piper_installed() and short_name(chosen.voice) not in installed_voices()
        first = replace(chosen, voice=SYSTEM) if self.missing else chosen
        self.speech = open_speech(first, lambda text: self.report(text), download=False)

    def say_error(self, text: str) -> None:
        """Speak what has already been printed, if there is a speaker."""
        with suppress(audio.AudioFault), audio.Speaker(self._settings.speaker) as speaker:
            for piece in self.speech.render((text,)):
                speaker.play(piece, self.speech.rate)
            speaker.wait()

    def close(self) -> None:
        self.speech.close()
