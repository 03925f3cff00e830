"""What hearing needs from a speech recogniser."""

from collections.abc import Hashable
from typing import Protocol

from voicehost.audio.samples import Samples
from voicehost.hearing.bigram import Bigram, Words

# Word sequences and their log scores: the fit to the sound plus the bigram's log probability.
Scores = dict[Words, float]

RECENT_BIGRAMS = 2  # that an engine keeps ready, as prompts tend to come round again


class Engine(Hashable, Protocol):
    name: str
    sharpness: float  # turns differences of fit into log odds
    breadth: int  # how many everyday words it can afford to listen for
    suspects: int  # how many transcripts of a spelling it can be trusted to tell from letters

    def knows(self, word: str) -> bool: ...

    def load(self, bigram: Bigram) -> None:
        """Listen for these words from now on."""

    def feed(self, samples: Samples) -> None: ...

    def conclude(self) -> Scores:
        """The best readings of the sound fed since the last conclusion."""

    def forget(self) -> None:
        """Drop any sound fed, and what was learnt of the talker."""
