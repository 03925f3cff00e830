"""Opens what a real table needs (saves, outputs, keyboard, sound) and closes it all again."""

import logging
import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from voicehost import games, paths
from voicehost.app.audience import Audience, open_writers
from voicehost.app.audio.sound import Sound
from voicehost.app.inbox import Inbox
from voicehost.app.loop import Loop
from voicehost.app.pages import Pages
from voicehost.app.terminal.keyboard import Keyboard
from voicehost.dialogue.host import Host
from voicehost.dialogue.options import Options
from voicehost.dialogue.scene import Resources
from voicehost.errors import UserError
from voicehost.saved import SavedGame
from voicehost.speech import Line
from voicehost.storage.store import Store

if TYPE_CHECKING:
    from voicehost.app.audio.voice import HostVoice


@dataclass(frozen=True)
class Channels:
    """The ways in and out that the flags ask for."""

    voice: "HostVoice | None"  # None in text mode
    events: str | None  # a file, or "-" for standard output
    display: int | None  # a port
    phones: int | None

    @property
    def text(self) -> bool:
        return self.voice is None

    @property
    def has_pages(self) -> bool:
        return self.display is not None or self.phones is not None


class Wiring:
    def __init__(self, channels: Channels, *, kiosk: bool = False) -> None:
        self._channels = channels
        self._kiosk = kiosk
        self._cleanup = ExitStack()
        self._inbox = Inbox()
        self._loop: Loop | None = None
        self._decks: dict[str, Sequence[Any]] = {}
        self._deck_file: Path | None = None
        self._how_to_join: Callable[[], Line] = tuple
        self._early_warnings: list[str] = []
        self._store = Store(self._warn)
        self._settings_warnings = len(self._early_warnings)

    def __enter__(self) -> Self:
        self._cleanup.enter_context(self._store)
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    @property
    def save_trouble(self) -> str:
        """The latest thing found wrong with the saves, if anything was."""
        return "".join(self._early_warnings[self._settings_warnings :][-1:])

    def use_deck(self, game: str, path: Path | None) -> None:
        """Read a user's deck now, so that a bad one is refused before anything starts."""
        if path is not None:
            self._deck_file = path
            self._decks[game] = games.load_deck(game, path, self._warn)

    def readable_game(self, *, behind_finished: bool) -> SavedGame | None:
        """The unfinished game, unless the dialogue can't read it, when it is set aside."""
        saved = self._store.unfinished(behind_finished=behind_finished)
        try:
            if saved is not None:
                self.new_host().resume(saved)
        except UserError:
            self._store.set_aside_unfinished()
            return None
        return saved

    def new_host(self, options: Options | None = None) -> Host:
        """Where the options leave the accent open, it is the one in the settings."""
        store, options = self._store, options or Options(ask_accent=True)
        preferences, records = store.settings.preferences, store.records()
        if options.ask_accent:
            known = records.accent_asked or preferences.accent != Options.accent
            options = replace(options, accent=preferences.accent, ask_accent=not known)
        sound = self._loop.sound if self._loop else Sound()
        own_decks = cache(partial(games.decks_in, paths.home() / "decks"))
        resources = Resources(
            games.all_games(),
            self._deck,
            store.played,
            secrets.randbits(32),
            sound.voices,
            records=records,
            is_saved=store.is_saved,
            how_to_join=self._how_to_join,
            own_decks=lambda game: tuple(own_decks(game)),
            own_deck=lambda game, name: games.load_deck(game, own_decks(game)[name], self._warn),
        )
        return Host(options, resources, preferences)

    def open_loop(self) -> Loop:
        channels = self._channels
        audience = self._open_audience()
        keyboard = self._cleanup.enter_context(Keyboard(self._inbox, keys=not channels.text))
        loop = self._loop = Loop(
            self._inbox,
            Sound(),
            audience,
            self._store,
            hide_typing=keyboard.hide,
            ends_with_input=channels.text or not (self._kiosk or channels.has_pages),
        )
        for warning in self._early_warnings:
            loop.warn(warning)
        if voice := channels.voice:
            from voicehost.app.audio.sound_card import attach_sound_card

            can_press = keyboard.has_keys or channels.display is not None
            self._cleanup.enter_context(
                attach_sound_card(loop, self._inbox, voice, self._store.settings, can_press)
            )
            if self._kiosk:
                self._fetch_models_meanwhile()
        return loop

    def _fetch_models_meanwhile(self) -> None:
        """A kiosk may be up before its network is."""
        from voicehost.models.finding import keep_trying

        stop = threading.Event()
        self._cleanup.callback(stop.set)
        wanted = (self._store.settings.preferences.voice, logging.getLogger(__name__).info, stop)
        threading.Thread(target=keep_trying, args=wanted, name="fetch models", daemon=True).start()

    def _deck(self, game: str) -> Sequence[Any]:
        if game not in self._decks:
            self._decks[game] = games.load_deck(game, None)
        return self._decks[game]

    def _warn(self, text: str) -> None:
        if self._loop:
            self._loop.warn(text)
        else:
            self._early_warnings.append(text)

    def _open_audience(self) -> list[Audience]:
        channels, events = self._channels, self._channels.events
        precious = [*self._store.files, *filter(None, [self._deck_file])]
        if events and any(Path(events).resolve() == each.resolve() for each in precious):
            raise UserError(f"Writing the events to {events} would destroy that file.")
        pages = Pages(channels.display, channels.phones, self._inbox, self._cleanup)
        self._how_to_join = pages.how_to_join
        writers = open_writers(events, "text" if channels.text else "spoken")
        audience = [*pages.audience, *self._cleanup.enter_context(writers)]
        for event in pages.opening:
            for member in audience:
                member.event(event)
        return audience
