"""The operating system's voice through pyttsx3, as it runs in its own process."""

import queue
from pathlib import Path
from typing import Any

import pyttsx3

from voicehost.audio.files import read_audio
from voicehost.audio.samples import Samples
from voicehost.speaking.phonemes import transcribe
from voicehost.speaking.pieces import Script, lone_letter
from voicehost.speaking.shaping import RATE

WORDS_A_MINUTE = 165
# eSpeak's consonants are so faint that C passes for Z, D for B, P for V, T for D, and R is lost.
CLEARER_LETTERS = {"C": "s|s|'i:", "D": "d#|'i:", "P": "p|C|'i:", "R": "'A@|r", "T": "t|C|'i:"}


class SystemEngine:
    def __init__(self, scratch: Path) -> None:
        self._file = scratch / "speech.wav"
        self._engine = pyttsx3.init()
        self._outcomes: queue.SimpleQueue[Exception | None] = queue.SimpleQueue()
        self._engine.connect("finished-utterance", lambda **_: self._outcomes.put(None))
        self._engine.connect("error", lambda exception, **_: self._outcomes.put(exception))
        self._engine.setProperty("rate", WORDS_A_MINUTE)
        self._takes_phonemes = self._engine.driver_name == "espeak"
        if self._takes_phonemes:
            _let_espeak_read_phonemes()
            self._engine.setProperty("voice", "en-us")

    def render(self, script: Script) -> Samples | None:
        text = _for_espeak(script) if self._takes_phonemes else _for_others(script)
        self._outcomes = queue.SimpleQueue()
        # Left idle by the last call, pyttsx3 would end its loop before starting it, and hang.
        self._engine.proxy.setBusy(True)
        self._engine.save_to_file(text, str(self._file))
        self._engine.runAndWait()
        if self._engine.driver_name == "sapi5":
            self._outcomes.put(None)  # Windows has written the file by now, and sends no event
        if error := self._outcomes.get():  # the others can return before it is written
            raise error
        samples = read_audio(self._file, RATE)
        self._file.unlink()
        return samples

    def interrupt(self) -> None:
        """Too quick to be worth stopping."""


def _for_espeak(script: Script) -> str:
    if (letter := lone_letter(script)) in CLEARER_LETTERS:
        return f"[[{CLEARER_LETTERS[letter]}]]"
    return "".join(
        f"[[{transcribe(phones, text, 'espeak')}]]" if phones else text for text, phones in script
    )


def _for_others(script: Script) -> str:
    """The voices of macOS and Windows take no phonemes from pyttsx3."""
    if letter := lone_letter(script):
        return f"{letter}."  # with a full stop, "A" is the letter
    return "".join(text for text, _ in script)


def _let_espeak_read_phonemes() -> None:
    """pyttsx3 has no switch for eSpeak's `[[phonemes]]`. No other text reaches it with brackets."""
    from pyttsx3.drivers import _espeak

    synthesise = _espeak.Synth

    def with_phonemes(text: bytes, flags: int = 0, **others: Any) -> Any:
        return synthesise(text, flags=flags | _espeak.PHONEMES, **others)

    _espeak.Synth = with_phonemes
