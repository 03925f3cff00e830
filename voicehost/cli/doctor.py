"""`voicehost doctor`: check the sound devices and the models, aloud and in print."""

import argparse
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import closing

import numpy as np

from voicehost import models, paths
from voicehost.audio import HEARING_RATE, AudioFault, Microphone, Samples, levels
from voicehost.audio.devices import DeviceStream, list_devices
from voicehost.audio.echo import check_echo
from voicehost.audio.microphone import ONLY_SILENCE
from voicehost.audio.samples import silence
from voicehost.errors import UserError
from voicehost.games.lone_prompts import for_kind, heard_as
from voicehost.hearing import Listener, has_fallback, open_listener
from voicehost.models import inventory
from voicehost.models.catalogue import HEARING
from voicehost.models.finding import named_vosk
from voicehost.speaking import open_speech
from voicehost.speaking.announcer import Announcer
from voicehost.speaking.shaping import at_speed
from voicehost.speaking.voices import SYSTEM, piper_installed, short_name
from voicehost.speech import counted
from voicehost.storage.settings import Settings, load_settings, settings_path

TONE_HERTZ = 880
CARD, WORD = "luck", "truck"
WORD_SECONDS = 8.0
RING_SECONDS = 0.2
ECHO_SPEECH = (
    "Now I'll find out whether I can listen while I talk. Please keep quiet until I finish, "
    "while I learn how my own voice sounds in this room."
)
ECHO_SPEECH_SECONDS = 6.0
LATEST_ECHO_SECONDS = 2.0
NARROW_BAND = (
    "The microphone has telephone quality, as Bluetooth headsets do, so I'll mishear more and ask "
    "more. A USB microphone would hear better."
)
# In decibels.
DEAD_BELOW, QUIET_BELOW, LEAST_ABOVE_NOISE = -80, -45, 12


def configure(parser: argparse.ArgumentParser) -> None:
    """It takes no flags: it checks what the settings choose."""


def run(args: argparse.Namespace) -> int:
    complaints: list[str] = []
    settings = load_settings(complaints.append)
    with Announcer(settings.preferences, settings.speaker) as announcer:
        return 0 if Checkup(announcer, settings).run(complaints) else 1


class Checkup:
    def __init__(self, announcer: Announcer, settings: Settings) -> None:
        self._announcer, self._settings = announcer, settings
        self._say = announcer.say
        self._problems = 0
        self._speaker_delay = 0.0

    def run(self, complaints_about_settings: list[str]) -> bool:
        """True if nothing needs mending."""
        for complaint in complaints_about_settings:
            self._problem(complaint)
        self._check_home()
        with closing(Microphone(self._settings.microphone)) as microphone:
            can_speak = self._check_device(self._announcer.speaker)
            can_hear = self._check_device(microphone)
            self._check_voice()
            listener = self._check_hearing_model()
            try:
                if can_speak and can_hear:
                    self._check_echo(microphone)
                if can_speak:
                    self._check_tone(microphone if can_hear else None)
                if can_hear and listener:
                    self._check_listening(microphone, listener)
            except AudioFault as fault:
                self._problem(f"{fault} {fault.cure}.")
        found = f"I found {counted(self._problems, 'problem')}."
        self._say(found if self._problems else "Everything works. Enjoy the game.")
        return not self._problems

    def _problem(self, text: str) -> None:
        self._problems += 1
        self._say(f"Problem: {text}")

    def _check_home(self) -> None:
        try:
            paths.home().mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryFile(dir=paths.home(), buffering=0) as trial:
                trial.write(bytes(65_536))
        except OSError as error:
            self._problem(
                f"Games can't be saved in {paths.home()}: {(error.strerror or '').lower()}. "
                "Free some space, or set VOICEHOST_HOME to another folder."
            )
        else:
            self._say(
                f"Games can be saved. The settings file is {settings_path()}.",
                "Games can be saved.",
            )

    def _check_device(self, stream: DeviceStream) -> bool:
        names: list[str] = []
        try:
            names = [device.name for device in list_devices(stream.kind)]
            if names:
                self._say(f"{stream.kind.capitalize()}s: {'; '.join(names)}.")
            if not stream.working:
                stream.open()
        except AudioFault as fault:
            choose = f", or give one of the names above as {stream.kind} in the settings file"
            self._problem(f"{fault} {fault.cure}{choose if names else ''}.")
            return False
        self._say(f"I'm using the {stream.kind} called {stream.device_name}.")
        if stream.route and stream.route.muted:
            self._problem(f"The {stream.kind} is muted. Unmute it in the sound settings.")
            return False
        return True

    def _check_voice(self) -> None:
        name = short_name(self._settings.preferences.voice)
        if name != SYSTEM and name not in models.VOICES:
            self._problem(f"There is no voice called {name}. Run voicehost models for the list.")
        elif name != SYSTEM and not piper_installed():
            self._say("Piper isn't available on this computer, so I use the system voice.")
        elif name != SYSTEM:
            models.find_voice(name, self._say)
            self._check_model(name)
        with open_speech(self._settings.preferences, self._problem, download=False) as speech:
            speech.whole(("Testing.",))
            if speech.failure:
                print(speech.failure, flush=True)

    def _check_hearing_model(self) -> Listener | None:
        folder = named_vosk() or models.find_vosk(self._say)
        if self._check_model(HEARING):
            try:
                return open_listener(folder)
            except UserError as error:
                self._problem(f"{error} Import or download it again with voicehost models.")
        if not has_fallback():
            self._say("Until that is mended I can't hear, so you will have to type.")
            return None
        self._say("Until that is mended I use PocketSphinx, and hear less well.")
        return open_listener(None)

    def _check_model(self, name: str) -> bool:
        status = inventory.status(name, thorough=True)
        (self._say if status.state == "ready" else self._problem)(status.sentence)
        return status.state == "ready"

    def _check_tone(self, microphone: Microphone | None) -> None:
        self._say("Here is a tone.")
        self._announcer.finish()
        if microphone:
            microphone.discard()
        self._announcer.speaker.play(levels.tone(TONE_HERTZ, 0.8), HEARING_RATE)
        self._announcer.speaker.wait()
        seconds = 0.8 + self._speaker_delay + RING_SECONDS
        if microphone and levels.holds_tone(_joined(_blocks(microphone, seconds)), TONE_HERTZ):
            self._say("The microphone heard it.")
        else:
            self._say("If you didn't hear it, turn the speaker up or choose another one.")

    def _check_echo(self, microphone: Microphone) -> None:
        """Poor cancelling is no problem to count: the host then takes turns."""
        speaker, speech = self._announcer.speaker, self._announcer.speech
        if speech is None or not len(sound := speech.whole((ECHO_SPEECH,))):
            return
        self._announcer.finish()
        print(ECHO_SPEECH, flush=True)
        # At the usual pace, so that there is enough of it to learn from.
        sound = at_speed(sound, min(1.0, len(sound) / speech.rate / ECHO_SPEECH_SECONDS))
        microphone.discard()
        speaker.played()
        speaker.play(sound, speech.rate)
        caught, played = [], []
        for block in _blocks(microphone, len(sound) / speech.rate + LATEST_ECHO_SECONDS):
            caught.append(block)
            played.append(speaker.played())
        report = check_echo(_joined(caught), _joined(played))
        self._speaker_delay = report.delay or 0.0
        self._say(f"{report.summary} {report.cure}".strip())
        if self._speaker_delay > 0.3:
            self._say(f"The speaker is {self._speaker_delay:.1f} seconds late. I allow for that.")

    def _check_listening(self, microphone: Microphone, listener: Listener) -> None:
        self._prompt(microphone, "Please be quiet for two seconds.")
        room = _joined(_blocks(microphone, 2.0))
        self._say(f"The room's noise is {_decibels(levels.noise_level(room))}.")
        sound, heard = self._hear(microphone, listener, f"From your seat, say the word {WORD}.")
        if heard != WORD:
            sound, heard = self._hear(microphone, listener, f"Once more, please: say {WORD}.")
        problem = level_problem(sound, room)
        if heard:
            self._say(f"I heard {heard}, {_decibels(levels.speech_level(sound))}.")
        if listener.narrow_band:
            self._problem(NARROW_BAND)
        if problem:
            self._problem(problem)
        elif heard != WORD:
            self._problem(
                f"I didn't catch {WORD}. Put the microphone in the middle of the table, and speak "
                "once I have finished."
            )

    def _prompt(self, microphone: Microphone, text: str) -> None:
        self._say(text)
        self._announcer.finish()
        time.sleep(self._speaker_delay + RING_SECONDS)
        microphone.discard()

    def _hear(self, microphone: Microphone, listener: Listener, prompt: str) -> tuple[Samples, str]:
        """The sound, and the word in it if any."""
        listener.expect(for_kind("answer", CARD))
        self._prompt(microphone, prompt)
        print("Listening.", flush=True)
        blocks = []
        for block in _blocks(microphone, WORD_SECONDS):
            blocks.append(block)
            heard = listener.feed(block)
            if heard and heard.action != "ignore":
                break
        else:
            heard = listener.finish()
        word = heard_as(heard.readings[0].intent) if heard and heard.readings else ""
        return _joined(blocks), word


def level_problem(speech: Samples, room: Samples) -> str | None:
    """What is wrong with the microphone, from somebody speaking and from the quiet room."""
    voice, noise = levels.speech_level(speech), levels.noise_level(room)
    if voice < DEAD_BELOW:
        return ONLY_SILENCE
    if levels.clips(speech):
        return "The microphone is clipping. Turn its input level down."
    if voice - noise < LEAST_ABOVE_NOISE / 3:
        return "I heard nobody speak. Move the microphone nearer, or choose another one."
    if voice - noise < LEAST_ABOVE_NOISE:
        return (
            "Your voice is hardly louder than the room. Move the microphone nearer, away from "
            "fans and music, or turn on push to talk."
        )
    if voice < QUIET_BELOW:
        return "The microphone is very quiet. Turn its input level up, or move it nearer."
    return None


def _blocks(microphone: Microphone, seconds: float) -> Iterator[Samples]:
    wanted = seconds * HEARING_RATE
    while wanted > 0:
        if (block := microphone.read(0.2)) is not None:
            wanted -= len(block)
            yield block


def _joined(blocks: Iterable[Samples]) -> Samples:
    return np.concatenate([silence(0, HEARING_RATE), *blocks])


def _decibels(level: float) -> str:
    return f"{round(-level)} decibels below the maximum"
