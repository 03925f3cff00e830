"""Half-duplex sound: the host talks, and then it listens."""

from collections.abc import Sequence

from voicehost.app.audio.device_watch import DeviceWatch
from voicehost.app.audio.ears import Ears
from voicehost.app.audio.mouth import Mouth
from voicehost.app.audio.sound import Sound, State
from voicehost.app.audio.talk_key import TalkKey
from voicehost.events import Earcon, Event, Say
from voicehost.language.expectation import Expectation
from voicehost.language.heard import Heard
from voicehost.preferences import Preferences

POLL_SECONDS = 0.03


class Spoken(Sound):
    """Push-to-talk applies only with a `talk_key`, so that it can't lock a keyless table out.

    While nobody talks, sound is taken `batch` seconds at a time, which costs less than block by
    block and delays no reply.
    """

    def __init__(
        self,
        mouth: Mouth,
        ears: Ears,
        watch: DeviceWatch,
        talk_key: TalkKey | None = None,
        batch: float = 0.0,
    ) -> None:
        self._mouth = mouth
        self._ears = ears
        self._watch = watch
        self._talk_key = talk_key
        self._batch = batch
        self._push_to_talk = False
        self._was_open = False
        self._has_floor = False  # from starting to talk until the ears have been told

    @property
    def aloud(self) -> bool:
        return self._watch.works("speaker") and self._mouth.speech.voice is not None

    @property
    def hears(self) -> bool:
        return "microphone" in self._watch.seen

    @property
    def talking(self) -> bool:
        return self._has_floor

    @property
    def ready(self) -> bool:
        deaf = not self._watch.works("microphone")
        return not self._has_floor and (deaf or self._ears.attentive is not None)

    @property
    def leisure(self) -> float:
        if self._has_floor:
            return 0.0
        if not self._watch.works("microphone"):
            return super().leisure
        listener = self._ears.attentive
        return self._batch if listener and not listener.in_speech else 0.0

    @property
    def may_nudge(self) -> bool:
        listener = self._ears.attentive
        mid_word = listener is not None and listener.in_speech
        return bool(self._watch.seen) and not (self._watch.lost or mid_word)

    @property
    def poor_hearing(self) -> bool:
        return self._ears.recogniser.poor_hearing

    @property
    def voices(self) -> tuple[str, ...]:
        return tuple(self._mouth.speech.voices)

    @property
    def tentative(self) -> Heard | None:
        listener = self._ears.attentive
        return listener.tentative if listener and self.aloud and not self._has_floor else None

    @property
    def status(self) -> tuple[State, str]:
        if self._watch.lost:
            return "fault", " ".join(self._watch.faults.values())
        if self._has_floor:
            return "speaking", ""
        if not self._watch.works("microphone"):
            return "waiting", "No microphone: type or touch"
        if not self.ready:
            return "waiting", "Getting ready"
        return ("listening", "") if self._gate_open else ("gated", "")

    def configure(self, preferences: Preferences) -> None:
        self._push_to_talk = preferences.push_to_talk
        self._mouth.configure(preferences)

    def say(self, events: Sequence[Event], expectation: Expectation | None) -> None:
        speaks = any(isinstance(event, Say) for event in events)
        sounds = self.aloud and (speaks or any(isinstance(event, Earcon) for event in events))
        if sounds:
            cued = speaks and expectation is not None and self._watch.works("microphone")
            self._mouth.say([*events, Earcon("listening")] if cued else events)
            self._has_floor = True
        if expectation is not None:
            self._ears.expect(expectation, afresh=sounds)

    def rehearse(self, events: Sequence[Event]) -> None:
        self._mouth.speech.prepare([event.line for event in events if isinstance(event, Say)][:1])

    def hush(self) -> None:
        self._mouth.hush()

    def press_talk(self) -> None:
        if self._talk_key and self._push_to_talk and self._talk_key.press():
            self.hush()

    def poll(self) -> Heard | None:
        self._watch.check()
        if self._has_floor:
            self._talk()
            return None
        listener = self._ears.attentive
        if not (listener and listener.in_speech and self._watch.works("microphone")):
            self._watch.retry()
        return self._listen() if self._watch.works("microphone") else None

    @property
    def _gate_open(self) -> bool:
        return self._talk_key.on if self._talk_key and self._push_to_talk else True

    def _talk(self) -> None:
        if self._mouth.begun.is_set() and self.hears:  # any sooner would hold the first words up
            self._ears.prime()
        self._mouth.wait(POLL_SECONDS)
        if self._watch.works("microphone"):
            self._ears.gather(0)
        if not self._mouth.busy:
            self._ears.pass_over(self._mouth.last_utterance())
            self._has_floor = False

    def _listen(self) -> Heard | None:
        self._ears.gather(POLL_SECONDS)
        was_open, self._was_open = self._was_open, self._gate_open
        if self._was_open:
            heard = self._ears.hear()
        else:
            self._ears.prime()
            self._ears.forget()
            listener = self._ears.attentive
            heard = listener.finish() if listener and was_open else None
        if self._talk_key and was_open and (not self._was_open or _is_input(heard)):
            self._talk_key.reset()
        return heard


def _is_input(heard: Heard | None) -> bool:
    return heard is not None and heard.action != "ignore"
