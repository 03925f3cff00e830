"""The host with a voice and a microphone. It listens as it talks, if its echo can be cancelled."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from voicehost.app.audio import stop_words
from voicehost.app.audio.capture import Capture, TalkKey
from voicehost.app.audio.device_watch import DeviceWatch
from voicehost.app.audio.playback import Playback
from voicehost.app.audio.sound import Sound, State
from voicehost.events import Earcon, Event, Say
from voicehost.language.expectation import Expectation
from voicehost.language.heard import Heard
from voicehost.preferences import Preferences
from voicehost.speech import Line, plain

POLL_SECONDS = 0.03
BATCH_SECONDS = 0.24  # less than the shortest word and the pause that shows it to be over
DECODING_SECONDS = 0.04  # allowed for catching up with a word, before its verdict is due
NEARLY_DONE = 1.2  # seconds; from here on, a word is likelier to be a reply than to be "stop"
LONGEST_GIVING_WAY = 2.0  # seconds; whoever goes on for longer wasn't talking to the host


class Spoken(Sound):
    """Push-to-talk applies only with a `talk_key`, so that it can't lock a keyless table out.

    A `live` microphone is left to fill for as long as that delays no reply, since every wake-up
    costs about as much as the work that it brings.
    """

    def __init__(
        self,
        playback: Playback,
        capture: Capture,
        watch: DeviceWatch,
        clock: Callable[[], float],
        talk_key: TalkKey | None = None,
        *,
        live: bool = False,
    ) -> None:
        self._playback = playback
        self._capture = capture
        self._watch = watch
        self._clock = clock
        self._talk_key = talk_key
        self._live = live
        self._push_to_talk = self._interruptible = False
        self._after_speech: Expectation | None = None  # set while "stop" is favoured
        self._was_open = False
        self._talking = False  # until the last word has reached the microphone, however late
        self._withheld: list[Say] = []  # while giving way
        self._gave_way_at = 0.0
        self._last_tentative: Heard | None = None
        self._tentative: Heard | None = None

    @property
    def aloud(self) -> bool:
        return self._watch.works("speaker") and self._playback.speech.voice is not None

    @property
    def hears(self) -> bool:
        return "microphone" in self._watch.seen and not self._capture.recogniser.lack

    @property
    def talking(self) -> bool:
        return self._talking

    @property
    def nearly_done(self) -> bool:
        return self._playback.seconds_left < 2 * NEARLY_DONE and not self._withheld

    @property
    def ready(self) -> bool:
        return not self._talking and (self._deaf or self._capture.listener is not None)

    @property
    def poll_interval(self) -> float:
        if self._deaf:
            return POLL_SECONDS if self._talking else super().poll_interval
        if not self._live or (listener := self._capture.listener) is None:
            return 0.0
        if listener.in_speech:
            return max(0.0, listener.seconds_to_spare - DECODING_SECONDS)
        # The canceller looks for its echo between batches, and the turn passes between them.
        settled = self._capture.canceller.trusted and self._playback.seconds_left > BATCH_SECONDS
        return BATCH_SECONDS if settled or not self._talking else BATCH_SECONDS / 3

    @property
    def may_nudge(self) -> bool:
        return bool(self._watch.seen) and not (self._watch.lost or self._capture.in_speech)

    @property
    def poor_hearing(self) -> bool:
        return self._capture.recogniser.poor_hearing

    @property
    def voices(self) -> tuple[str, ...]:
        return tuple(self._playback.speech.voices)

    @property
    def tentative(self) -> Heard | None:
        listener = self._capture.listener
        latest = listener.tentative if listener and self.aloud else None
        if latest is not self._last_tentative:
            self._last_tentative = latest
            self._tentative = self._placed(self._capture.vetted(latest))
        return self._tentative

    @property
    def status(self) -> tuple[State, str]:
        if self._watch.lost:
            return "fault", " ".join(self._watch.faults.values())
        if self._talking:
            return "speaking", ""
        if self._deaf:
            lack = self._capture.recogniser.lack
            return "waiting", f"No {'hearing model' if lack else 'microphone'}: type or touch"
        if not self.ready:
            return "waiting", "Getting ready"
        return ("listening", "") if self._gate_open else ("gated", "")

    def configure(self, preferences: Preferences) -> None:
        self._push_to_talk = preferences.push_to_talk
        self._interruptible = preferences.interruptions
        self._playback.configure(preferences)

    def say(self, events: Sequence[Event], expectation: Expectation | None) -> None:
        events, self._withheld = [*self._withheld, *events], []
        speaks = any(isinstance(event, Say) for event in events)
        sounds = self.aloud and (speaks or any(isinstance(event, Earcon) for event in events))
        if sounds:
            self._play(events, cued=speaks and expectation is not None)
        if expectation is not None:
            goes_on = self._after_speech and self._playback.seconds_left > NEARLY_DONE
            long = self._interruptible and (stop_words.is_long(events) if sounds else goes_on)
            self._after_speech = expectation if long else None
            for_now = stop_words.favouring_stop(expectation) if long else expectation
            self._capture.expect(for_now, afresh=sounds)
            self._playback.speech.prepare([_name_as_said(expectation.speaker, events)])

    def rehearse(self, events: Sequence[Event]) -> None:
        lines = [event.line for event in events if isinstance(event, Say)]
        self._playback.speech.prepare(lines[:1])

    def hush(self) -> list[Say]:
        unsaid, self._withheld = [*self._withheld, *self._playback.hush()], []
        return unsaid

    def give_way(self) -> None:
        self._withheld, self._gave_way_at = self.hush(), self._clock()

    def press_talk(self) -> bool:
        return bool(self._talk_key and self._push_to_talk and self._talk_key.press())

    def learn(self, words: Iterable[tuple[str, str]]) -> None:
        if listener := self._capture.recogniser.listener:
            for name, word in words:
                listener.learn(name, word)

    def poll(self) -> Heard | None:
        self._watch.check()
        if not self._talking and (self._deaf or not self._capture.in_speech):
            self._watch.retry()
        self._stop_giving_way()
        self._stop_favouring_stop()
        # Any sooner would hold the first words up.
        if self.hears and (self._playback.begun.is_set() or not self._talking):
            self._capture.prime()
        was_busy = self._playback.busy or bool(self._withheld)
        heard = None if self._deaf else self._listen()
        self._talking &= was_busy or (not self._deaf and self._capture.canceller.echoing)
        return self._placed(heard)

    @property
    def _deaf(self) -> bool:
        return not self._watch.works("microphone") or bool(self._capture.recogniser.lack)

    @property
    def _gate_open(self) -> bool:
        return self._talk_key.on if self._talk_key and self._push_to_talk else True

    def _play(self, events: Sequence[Event], *, cued: bool) -> None:
        self._playback.say([*events, Earcon("listening")] if cued and not self._deaf else events)
        self._talking = True

    def _stop_giving_way(self) -> None:
        overdue = self._clock() - self._gave_way_at > LONGEST_GIVING_WAY
        if self._withheld and (overdue or self._deaf or not self._capture.in_speech):
            rest, self._withheld = self._withheld, []
            self._play(rest, cued=True)

    def _stop_favouring_stop(self) -> None:
        ending = self._playback.seconds_left < NEARLY_DONE
        if self._after_speech and ending and not self._capture.in_speech:
            self._capture.expect(self._after_speech, afresh=False)
            self._after_speech = None

    def _listen(self) -> Heard | None:
        capture = self._capture
        self._watch.pass_on(capture.microphone.advice(waiting=self.ready))
        timeout = POLL_SECONDS if capture.in_speech else 3 * POLL_SECONDS
        capture.gather(timeout, speaker_works=self._watch.works("speaker"))
        was_open, self._was_open = self._was_open, self._gate_open
        if self._was_open:
            heard = capture.hear()
        else:
            capture.forget()
            listener = capture.listener
            heard = capture.vetted(listener.finish()) if listener and was_open else None
        if self._talk_key and was_open and (not self._was_open or _is_input(heard)):
            self._talk_key.reset()
        return heard

    def _placed(self, heard: Heard | None) -> Heard | None:
        """With what it was said over. A host that is taking turns heeds nothing as it talks."""
        if heard is None or (self._talking and not self._capture.canceller.trusted):
            return None
        began = self._clock() - self._capture.seconds_since_start
        heard = replace(heard, over=self._playback.over(began))
        if self._after_speech and heard.over and (listener := self._capture.listener):
            return stop_words.as_stop_if_near(heard, listener.utterance_seconds)
        return heard


def _name_as_said(name: str | None, events: Sequence[Event]) -> Line:
    """How a reply to this player would open. The prompt shows any pronunciation taught for it."""
    parts = (part for event in events if isinstance(event, Say) for part in event.line)
    return (next((part for part in parts if plain((part,)) == name), name), ",") if name else ()


def _is_input(heard: Heard | None) -> bool:
    return heard is not None and heard.action != "ignore"
