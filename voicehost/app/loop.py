"""The one loop, whether input comes from a microphone, a keyboard, a page or a test."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from voicehost.app.audience import Audience
from voicehost.app.audio.sound import Sound
from voicehost.app.inbox import Inbox, Key, Message, Notice, Typed
from voicehost.dialogue.host import Host
from voicehost.events import Event, InputHeard, Listen, Say
from voicehost.language.heard import Heard
from voicehost.preferences import Preferences
from voicehost.saved import Records, SavedGame

log = logging.getLogger(__name__)


class Keeper(Protocol):
    def save(self, saved: SavedGame | None) -> None: ...

    def keep(self, preferences: Preferences) -> None: ...

    def keep_records(self, records: Records) -> None: ...


class Loop:
    """With `ends_with_input`, the end of typed input ends a run, unless there is a microphone."""

    def __init__(
        self,
        inbox: Inbox,
        sound: Sound,
        audience: Sequence[Audience],
        keeper: Keeper | None = None,
        *,
        clock: Callable[[], float] = time.monotonic,
        hide_typing: Callable[[bool], None] = lambda _: None,
        ends_with_input: bool = True,
    ) -> None:
        self.sound = sound
        self._inbox = inbox
        self._audience = audience
        self._keeper = keeper
        self._clock = clock
        self._hide_typing = hide_typing
        self._ends_with_input = ends_with_input
        self._input_ended = False
        self._warnings: list[str] = []
        self._listen: Listen | None = None
        self._listen_owed = False
        self._restart_timer = True
        self._patience: float | None = None
        self._rehearsed: Heard | None = None
        self._status: object = None
        self._quiet_since = self._last_input = clock()

    @property
    def out_of_input(self) -> bool:
        return self._input_ended and self._ends_with_input and not self.sound.hears

    @property
    def unattended(self) -> float:
        """Seconds since anybody said or typed something that was meant for the host."""
        return self._clock() - self._last_input

    def warn(self, text: str) -> None:
        """Say this at the start of the next reply. Other threads put a Notice in the inbox."""
        self._warnings.append(text)

    def tell(self, text: str) -> None:
        """Say something outside any game, such as how a download is going."""
        said = Say((text,))
        self.sound.say([said], None)
        self._publish(said)

    def run(
        self, host: Host, opening: list[Event], until: Callable[[], bool] = lambda: False
    ) -> None:
        """Host until the dialogue is done, input runs out or `until` holds, and all is said."""
        self._host = host
        self._last_input = self._clock()
        self._reply(opening)
        while True:
            if self._listen_owed and self.sound.ready:
                self._announce_listening()
            self._report_status()
            over = host.done or self.out_of_input or until()
            if over and not self.sound.talking:
                self._pay_listen()
                return
            message = self._inbox.take(self.sound.poll_interval)
            if message is not None:
                self._handle(message)
            elif (heard := self.sound.poll()) is not None:
                self._consider(heard)
            elif not over:
                self._look_ahead()
                self._nudge_if_due()

    def _handle(self, message: Message) -> None:
        match message:
            case Typed(line, sender):
                self._read(line, sender)
            case Notice(text, reprompt):
                self.warn(text)
                again = self._host.again() if reprompt and not self._host.done else None
                self._reply(again or ([self._listen] if self._listen else []))
            case Key.END_OF_INPUT:
                self._input_ended = True
            case _ if self._host.asleep:
                self._read("")
            case Key.HUSH:
                self._hush()
            case Key.TALK if self.sound.press_talk():
                self._hush()
        if not isinstance(message, Notice):
            self._quiet_since = self._last_input = self._clock()

    def _read(self, line: str, sender: int | None = None) -> None:
        if self._host.done:
            return
        heard = self._host.read(line, sender)
        # A secret is typed while the card is being read, and the others still need to hear that.
        secret = any(reading.intent.name.startswith("secret") for reading in heard.readings)
        if heard.readings and not secret and (sender is None or self._would_speak(heard)):
            self._hush()
        self._hear(heard)

    def _would_speak(self, heard: Heard) -> bool:
        """A phone's private business is no reason to cut the rest of the table off."""
        return self.sound.talking and any(isinstance(it, Say) for it in self._host.preview(heard))

    def _consider(self, heard: Heard) -> None:
        """While the host talks, whatever neither interrupts nor needs a reply goes unremarked."""
        if self._host.done:
            return
        if not self.sound.talking:
            self._hear(heard)
        elif self._host.interrupts(heard):
            self._hush()
            self._hear(heard)
        elif self._is_worth_a_reply_afterwards(heard):
            self._hear(heard)
        else:
            log.debug("talked on through %s", _described(heard))

    def _is_worth_a_reply_afterwards(self, heard: Heard) -> bool:
        """An unsure try at the prompt, or an unsure command such as "no" over a read-back."""
        if heard.action == "ignore" or not heard.readings:
            return False
        replies = {each.intent for each in self._host.expectation.wanted}
        command = heard.readings[0].intent.name not in {*replies, "remark"}
        return heard.over != "speech" or (command and self.sound.nearly_done)

    def _hush(self) -> None:
        if unsaid := self.sound.hush():
            self._host.cut_off(unsaid)

    def _hear(self, heard: Heard) -> None:
        began = self._clock()
        self._pay_listen()
        self._update_resources()
        events = self._host.hear(heard)
        ignored = any(isinstance(event, InputHeard) and event.ignored for event in events)
        if not ignored:
            self._last_input = self._clock()
        self._reply(events, fresh=not ignored)
        log.debug("replied to %s in %.0f ms", _described(heard), 1000 * (self._clock() - began))
        if self.sound.hears and not ignored:
            self.sound.learn(self._host.standing_words)

    def _look_ahead(self) -> None:
        """Act on what a player has probably said, in ways that can be taken back."""
        tentative = self.sound.tentative
        if tentative is None or tentative is self._rehearsed:
            return
        self._rehearsed = tentative
        if self.sound.talking:
            if not self._host.interrupts(tentative):
                return
            self.sound.give_way()
        self.sound.rehearse(self._host.preview(tentative))

    def _nudge_if_due(self) -> None:
        patience = self._patience
        if self._listen_owed or patience is None or not self.sound.may_nudge:
            return
        if self._clock() - self._quiet_since >= patience:
            self._reply(self._host.silence())

    def _reply(self, events: list[Event], *, fresh: bool = True) -> None:
        """Save, then show, then say. A reply that isn't `fresh` leaves the idle timer running."""
        host = self._host
        if self._keeper:
            self._keeper.save(host.saved)
            self._keeper.keep(host.preferences)
            self._keeper.keep_records(host.records)
        self._listen = next((event for event in events if isinstance(event, Listen)), None)
        self._listen_owed = self._listen is not None
        self._restart_timer = fresh
        self._patience = host.patience  # too costly to ask for at every block of sound
        told = self._with_warnings([event for event in events if not isinstance(event, Listen)])

        self.sound.configure(host.preferences)
        self.sound.say(told, host.expectation if self._listen else None)
        view = host.view()
        for member in self._audience:
            member.show(view)
            member.show_players(host.view)
        self._hide_typing(self._listen is not None and self._listen.hidden)
        for event in told:
            self._publish(event)

    def _with_warnings(self, events: list[Event]) -> list[Event]:
        speech = (index for index, event in enumerate(events) if isinstance(event, Say))
        first = next(speech, len(events))
        warnings, self._warnings = self._warnings, []
        return [*events[:first], *(Say((text,)) for text in warnings), *events[first:]]

    def _announce_listening(self) -> None:
        if self._restart_timer:
            self._quiet_since = self._clock()
        self._pay_listen()

    def _pay_listen(self) -> None:
        """Every reply ends with its `listen`, even one that was cut short."""
        if self._listen_owed and self._listen:
            self._listen_owed = False
            self._publish(self._listen)

    def _update_resources(self) -> None:
        """The recogniser and further voices arrive after the host has begun."""
        self._host.resources = replace(
            self._host.resources, poor_hearing=self.sound.poor_hearing, voices=self.sound.voices
        )

    def _report_status(self) -> None:
        status = (*self.sound.status, self.sound.aloud)
        if status != self._status:
            self._status = status
            for member in self._audience:
                member.status(*status)

    def _publish(self, event: Event) -> None:
        for member in self._audience:
            member.event(event)


def _described(heard: Heard) -> str:
    """For the log, so with no words in it: they may be a secret or an answer."""
    meant = heard.readings[0].intent.name if heard.readings else "nothing known"
    way = "typed" if heard.typed else f"said over {heard.over or 'silence'}"
    return f"{meant} ({heard.action}, {way})"
