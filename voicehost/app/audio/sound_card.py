"""Gives the loop this computer's microphone and speaker."""

import gc
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from voicehost import audio, models
from voicehost.app.audio.capture import Capture, TalkKey
from voicehost.app.audio.device_watch import DeviceWatch
from voicehost.app.audio.playback import Playback
from voicehost.app.audio.recogniser import Recogniser
from voicehost.app.audio.spoken import Spoken
from voicehost.app.audio.voice import HostVoice
from voicehost.app.inbox import Inbox, Notice
from voicehost.app.loop import Loop
from voicehost.storage.settings import Settings

OBJECTS_BETWEEN_COLLECTIONS = 10_000  # a vocabulary makes thousands, and none of them is garbage


@contextmanager
def attach_sound_card(
    loop: Loop, inbox: Inbox, voice: HostVoice, settings: Settings, has_talk_key: bool
) -> Iterator[None]:
    """Give the loop sound, having fetched any model that is missing."""
    voice.report = lambda text: inbox.put(Notice(text))
    with ExitStack() as cleanup:
        speaker = cleanup.enter_context(closing(audio.Speaker(settings.speaker)))
        microphone = cleanup.enter_context(closing(audio.Microphone(settings.microphone)))
        playback = cleanup.enter_context(closing(Playback(voice.speech, speaker)))

        watch = DeviceWatch(inbox, audio.rescan, time.monotonic)
        troubles = [watch.open("speaker", speaker), watch.open("microphone", microphone)]
        recogniser = Recogniser(lambda text: inbox.put(Notice(text, reprompt=True)))
        # Collecting garbage among all that is loaded would stall the sound card's callbacks.
        recogniser.when_loaded = gc.freeze
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        cleanup.callback(recogniser.close)
        talk_key = TalkKey(time.monotonic) if has_talk_key else None
        capture = Capture(microphone, speaker, recogniser)
        loop.sound = Spoken(playback, capture, watch, time.monotonic, talk_key, live=True)

        for trouble in filter(None, troubles):
            loop.tell(trouble)
        if voice.missing and watch.works("speaker"):
            models.find_voice(settings.preferences.voice, loop.tell)
        recogniser.vosk_model = models.find_vosk(loop.tell, download=watch.works("microphone"))
        if watch.works("microphone"):
            recogniser.tell_of_fallback(loop.tell)
        yield
