"""Lines into sound: a piece at a time, from the cache if possible, ahead of time if asked."""

import threading
from collections import OrderedDict, deque
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from typing import Self

import numpy as np

from voicehost import models
from voicehost.audio.samples import Samples, silence
from voicehost.events import EarconName
from voicehost.preferences import FASTEST, LOUDEST, QUIETEST, SLOWEST, Preferences
from voicehost.speaking import earcons, shaping
from voicehost.speaking.pieces import SENTENCE_PAUSE, Piece, pieces_of, script_of
from voicehost.speaking.voices import SYSTEM, Voices, piper_installed, short_name
from voicehost.speech import Line

MOST_PREPARED = 64  # pieces waiting to be rendered ahead
LARGEST_BYTES = 6_000_000  # two and a quarter minutes of speech
ENTRY_BYTES = 1_000  # allowed for the key, so that even silent pieces are bounded


def open_speech(preferences: Preferences, report: models.Report, download: bool = True) -> "Speech":
    """The chosen voice, else the default, else the system's. It loads in the background."""
    if download and short_name(preferences.voice) != SYSTEM and piper_installed():
        models.find_voice(preferences.voice, report)
    return Speech(preferences, report)


class SoundCache:
    """Rendered pieces, kept until they are the least lately used and room is needed."""

    def __init__(self, largest_bytes: int = LARGEST_BYTES) -> None:
        self.bytes = 0
        self._largest_bytes = largest_bytes
        self._sounds: OrderedDict[Hashable, Samples] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Samples | None:
        with self._lock:
            if key in self._sounds:
                self._sounds.move_to_end(key)
            return self._sounds.get(key)

    def put(self, key: Hashable, samples: Samples) -> None:
        with self._lock:
            if key not in self._sounds:
                self._sounds[key] = samples
                self.bytes += samples.nbytes + ENTRY_BYTES
            while self.bytes > self._largest_bytes:
                self.bytes -= self._sounds.popitem(last=False)[1].nbytes + ENTRY_BYTES


class Speech:
    """Safe to call from any thread. `report` is only ever called from `render`."""

    rate = shaping.RATE

    def __init__(self, preferences: Preferences, report: models.Report) -> None:
        self.cache = SoundCache()
        self._preferences, self._report = preferences, report
        self._voices = Voices(preferences.voice)
        self._engine_turn = threading.Lock()
        self._state = threading.Condition()
        self._to_prepare: deque[Line] = deque()
        self._preparing: Line | None = None
        self._waiting_listeners = 0
        self._closed = False
        threading.Thread(target=self._prepare_forever, name="prepare speech", daemon=True).start()

    @property
    def voices(self) -> tuple[str, ...]:
        """The names that can be chosen now, the default first."""
        return tuple(self._voices.usable)

    @property
    def voice(self) -> str | None:
        """The one in use, or None if none works and `render` gives nothing."""
        return self._voices.current

    @property
    def failure(self) -> str:
        """Why a voice last failed, for the doctor to print."""
        return self._voices.failure

    def configure(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._voices.choose(preferences.voice)

    def render(self, line: Line) -> Iterator[Samples]:
        """The line's sound, with no silence before or after it. Put `pause()` between lines."""
        pieces = self._pieces(line)
        for count, piece in enumerate(pieces, 1):
            sound = self._needed_now(piece.parts)
            self._pass_on_notices()
            if len(sound):
                paced = shaping.at_speed(sound, self._speed)
                pause = self.pause(piece.pause if count < len(pieces) else 0)
                yield np.concatenate([shaping.at_volume(paced, self._volume), pause])

    def whole(self, line: Line) -> Samples:
        return np.concatenate([self.pause(0), *self.render(line)])

    def pause(self, seconds: float = SENTENCE_PAUSE) -> Samples:
        return silence(seconds / self._speed, self.rate)

    def earcon(self, name: EarconName) -> Samples:
        return shaping.at_volume(earcons.earcon(name), self._volume)

    def prepare(self, lines: Iterable[Line]) -> None:
        """Render these in order while nothing else is wanted, in place of the last such list.

        The piece in hand is finished, since it is usually part of the reply that has just begun.
        """
        every = (piece.parts for line in lines for piece in self._pieces(line))
        wanted = deque(islice(every, MOST_PREPARED))
        with self._state:
            self._to_prepare = wanted
            self._state.notify_all()

    def close(self) -> None:
        with self._state:
            self._closed = True
            self._state.notify_all()
        self._voices.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def _speed(self) -> float:
        return min(FASTEST, max(SLOWEST, self._preferences.speed))

    @property
    def _volume(self) -> float:
        return min(LOUDEST, max(QUIETEST, self._preferences.volume))

    def _pieces(self, line: Line) -> list[Piece]:
        return pieces_of(line, self._preferences.phonetic_letters)

    def _pass_on_notices(self) -> None:
        with self._state:
            notices = [self._voices.notices.popleft() for _ in range(len(self._voices.notices))]
        for notice in notices:
            self._report(notice)

    def _needed_now(self, parts: Line) -> Samples:
        if (sound := self.cache.get((self.voice, parts))) is not None:
            return sound
        with self._state:
            self._waiting_listeners += 1
            if self._preparing not in (None, parts):
                self._voices.interrupt()
        try:
            while (sound := self._rendered(parts)) is None:
                pass
            return sound
        finally:
            with self._state:
                self._waiting_listeners -= 1
                self._state.notify_all()

    def _rendered(self, parts: Line) -> Samples | None:
        """None if it must be asked for again."""
        with self._engine_turn:
            voice = self.voice
            if voice is None:
                return self.pause(0)
            if (sound := self.cache.get((voice, parts))) is not None:
                return sound
            if (sound := self._voices.render(voice, script_of(parts))) is not None:
                sound = shaping.tidied(sound)
                self.cache.put((voice, parts), sound)
            return sound

    def _prepare_forever(self) -> None:
        while True:
            with self._state:
                self._state.wait_for(
                    lambda: self._closed or (self._to_prepare and not self._waiting_listeners)
                )
                if self._closed:
                    return
                batch = self._to_prepare
                self._preparing = parts = batch[0]
            done = self._rendered(parts) is not None
            with self._state:
                self._preparing = None
                if done:
                    batch.popleft()
