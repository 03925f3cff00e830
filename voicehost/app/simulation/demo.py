"""Puts the synthetic players in a recorded room with the host, and lets them play."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from voicehost import games
from voicehost.app.audience import Audience
from voicehost.app.audio.recogniser import Recogniser
from voicehost.app.inbox import Inbox, Typed
from voicehost.app.simulation.room import Room, loop_in
from voicehost.audio import HEARING_RATE, Samples
from voicehost.audio.samples import resample
from voicehost.dialogue.host import Host
from voicehost.dialogue.options import Options
from voicehost.dialogue.scene import Resources
from voicehost.games.demo_players import Remark
from voicehost.preferences import Preferences
from voicehost.speaking import Speech
from voicehost.speech import plain

PITCHES = (1.06, 0.94, 1.12, 1.0)  # one voice played at these speeds makes four
TRIES_BEFORE_TYPING = 8
MOST_REMARKS = 1500


class Demo:
    """`on_remark` is told who says what, and whether they had to type it."""

    def __init__(
        self,
        options: Options,
        deck: Sequence[Any],
        preferences: Preferences,
        on_remark: Callable[[Remark, bool], None],
    ) -> None:
        assert options.game is not None and options.seed is not None
        self.tally: Counter[str] = Counter()  # spoken, corrections, typed
        self._names = options.players
        self._on_remark = on_remark
        self._host = Host(
            options,
            Resources(games.all_games(), lambda _: deck, lambda _: (), options.seed),
            preferences,
        )
        self._inbox = Inbox()
        self._players = games.synthetic_players(options.game, deck, options.seed)

    @property
    def finished(self) -> bool:
        return self._players.view.winners is not None

    def run(
        self,
        host_voice: Speech,
        players_voice: Speech,
        recogniser: Recogniser,
        audience: Sequence[Audience],
        record: Callable[[Samples], None],
    ) -> float:
        """Play the game out. Returns how many seconds it would have taken at a table."""
        room = Room(lambda: self._speak(players_voice), record)
        everyone = [self._players, *audience]
        with loop_in(room, host_voice, recogniser, everyone, inbox=self._inbox) as loop:
            loop.run(self._host, self._host.play(), lambda: self.tally.total() > MOST_REMARKS)
        return room.clock()

    def _speak(self, voice: Speech) -> Samples | None:
        remark = self._players.next_remark(self._host.expectation)
        typed = self._players.tries >= TRIES_BEFORE_TYPING
        self._on_remark(remark, typed)
        self.tally["typed" if typed else "spoken"] += 1
        self.tally["corrections"] += remark.corrects
        if typed:
            self._inbox.put(Typed(plain(remark.line)))
            return None
        # Nobody says a thing twice in just the same way.
        pitch = PITCHES[(self._names.index(remark.player) + self._players.tries) % len(PITCHES)]
        return resample(voice.whole(remark.line), round(voice.rate * pitch), HEARING_RATE)
