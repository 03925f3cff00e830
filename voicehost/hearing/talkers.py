"""What is known of each player's voice, learnt from words that stood. No sound is kept."""

from collections import deque
from dataclasses import dataclass, field
from math import exp, log

from voicehost.hearing.acoustics.features import VoiceTotals
from voicehost.phonetics import Accent, normalise

_BRITISH = {"us": 0.25, "gb": 0.75}  # the chance of that accent in a stranger, at each table
_MOST_FOR_ONE_WORD = 1.5  # log odds, so that one misheard word can't change an accent
_MOST_FOR_ACCENT = 2.0
_MEMORY = 0.9  # what is left of the earlier words after each new one, as people move about
_MOST_PLAYERS = 256


@dataclass(frozen=True)
class Impression:
    """What one utterance would teach, if it stands."""

    peak: float
    totals: VoiceTotals | None = None
    # Each likely word, best first, with the log odds that it was said the British way.
    accents: dict[str, float] = field(default_factory=dict)


@dataclass
class Talker:
    totals: VoiceTotals | None = None
    peaks: deque[float] = field(default_factory=lambda: deque(maxlen=9))
    latest: Impression | None = None
    _british: float = 0.0  # log odds

    def british(self, table: Accent) -> float:
        odds = log(_BRITISH[table] / (1 - _BRITISH[table])) + self._british
        return 1 / (1 + exp(-odds))

    def learn(self, word: str | None) -> None:
        """The latest utterance stood, as this word or else as it was heard."""
        latest, self.latest = self.latest, None
        if latest is None:
            return
        stood = next(iter(latest.accents), "") if word is None else normalise(word)
        if latest.accents and stood not in latest.accents:
            return  # it may have been somebody else
        self.peaks.append(latest.peak)
        if latest.totals:
            self.totals = latest.totals.plus(self.totals, _MEMORY) if self.totals else latest.totals
        evidence = _within(latest.accents.get(stood, 0.0), _MOST_FOR_ONE_WORD)
        self._british = _within(self._british + evidence, _MOST_FOR_ACCENT)


class Talkers:
    def __init__(self) -> None:
        self._by_name: dict[str, Talker] = {}

    def of(self, speaker: str | None) -> Talker:
        """Nothing is remembered of a speaker with no name."""
        if not speaker:
            return Talker()
        talker = self._by_name[speaker] = self._by_name.pop(speaker, Talker())
        if len(self._by_name) > _MOST_PLAYERS:
            del self._by_name[next(iter(self._by_name))]
        return talker


def _within(value: float, limit: float) -> float:
    return max(-limit, min(value, limit))
