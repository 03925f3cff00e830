"""Putting an utterance through the recogniser, a stretch at a time, while it is being spoken."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import accumulate, zip_longest
from typing import NamedTuple

import numpy as np

from voicehost.audio.samples import HEARING_RATE, Samples, to_samples
from voicehost.hearing.acoustics.scorer import LEAD_IN, Scorer, Scoring
from voicehost.hearing.bigram import Bigram, Words
from voicehost.hearing.endpointing import Endpointer, Stretch
from voicehost.hearing.engine import Engine
from voicehost.hearing.levels import FRAME, frames
from voicehost.hearing.talkers import Impression, Talker
from voicehost.language.parser import WAKE_WORD
from voicehost.phonetics import Accent

MARGIN = frames(0.16)  # of sound either side of a stretch, where its softest consonants are
PEAK = 62.0  # every talker is brought to this level, so a quiet microphone costs nothing

_GAUGE = frames(0.24)  # how much of a stretch shows how loud it will be
_BATCH = frames(0.1)
# Recognisers were never trained on digital silence.
_DITHER = np.random.default_rng(1).normal(0, 1.5, HEARING_RATE)
_KEPT = 80
# Words, in all the transcripts passed on. Explaining them costs more than recognising them.
_MOST_WORDS, _MOST_WORDS_OF_TALK = 260, 120
_OUT_OF_REACH = 22.0  # a fit this far below the best is beyond any prior's help
_FAR_BEHIND = 13.0  # the same for the score of several words, which has a prior in it
_MOST_FITS = 120
_PASSED_OVER = 4.0  # log odds against a whole stretch, as loud as the others, holding no word
_OUTSHONE = 16.0  # decibels: what is this much weaker than a later stretch was somebody else
# The parser passes over these words, which would lose the letter.
_MISHEARD_LETTERS = {"as": "s", "hey": "a", "hi": "i"}
_BROUGHT_IN = ("in", WAKE_WORD)  # "as in", "hey host"


class Transcript(NamedTuple):
    words: Words
    fit: float  # log likelihood of the sound, give or take a constant
    score: float  # with the search's own bigram, for pruning


_NOTHING = Transcript((), 0.0, 0.0)


@dataclass
class _Part:
    stretch: Stretch
    start: int
    gain: float
    first: int  # the frames fed so far
    fed: int
    bigram: Bigram
    fits: dict[Words, float] = field(default_factory=dict)
    scoring: Scoring | None = None  # once the scorer has taken the recogniser's place


class Transcriber:
    def __init__(self, engine: Engine, endpointer: Endpointer, scorer: Scorer | None) -> None:
        self._engine, self._endpointer, self._scorer = engine, endpointer, scorer
        self._bigram = Bigram({})
        self._talker, self._british = Talker(), 0.0
        self._parts: list[_Part] = []

    @property
    def stretches(self) -> list[Stretch]:
        return [part.stretch for part in self._parts]

    @property
    def can_rescore(self) -> bool:
        return self._scorer is not None

    def load(self, bigram: Bigram) -> None:
        self._parts.clear()
        self._bigram = bigram
        self._engine.load(bigram)

    def expect(self, talker: Talker, table: Accent) -> None:
        self._talker, self._british = talker, talker.british(table)

    def clear(self) -> None:
        self._parts.clear()
        self._engine.forget()

    def follow(self, stretch: Stretch) -> None:
        """Keep up with a stretch that is still being spoken."""
        if self._endpointer.now - stretch.start >= _GAUGE:
            part = self._part_for(stretch)
            if self._endpointer.now - part.fed >= _BATCH:
                self._catch_up(part)

    def conclude(self, stretch: Stretch) -> None:
        part = self._part_for(stretch)
        self._parts = [it for it in self._parts if it.stretch.peak > stretch.peak - _OUTSHONE]
        self._catch_up(part)
        part.fits = self._proposals(part.bigram)

    def hear_again_for(self, bigram: Bigram, until: int) -> None:
        """Hear the last stretch with other words in mind."""
        part = self._parts[-1]
        self._engine.load(bigram)
        self._engine.feed(_levelled(self._endpointer.sound(part.first, until), part.gain))
        part.bigram, part.fed, part.scoring = bigram, until, None
        part.fits = self._proposals(bigram)
        self._engine.load(self._bigram)

    def rescore(
        self, more: Iterable[Words] = (), until: int | None = None, *, spelled: bool = False
    ) -> None:
        """Score the last stretch's transcripts afresh, and `more` that weren't proposed."""
        part = self._parts[-1]
        if self._scorer is None:
            return
        if (
            part.scoring is None
            or part.scoring.spelled != spelled
            or (until or part.fed) != part.fed
        ):
            part.fed = until or part.fed
            lead_in = -(-LEAD_IN // FRAME)
            sound = self._endpointer.sound(part.first - lead_in, part.fed)
            missing = (part.fed - part.first + lead_in) * FRAME - len(sound)
            sound = _levelled(np.pad(sound, (missing, 0), "reflect"), part.gain)
            part.scoring = self._scorer.score(sound, self._talker.totals, spelled=spelled)
        sequences = [*dict.fromkeys([(), *part.fits, *more])]
        if spelled:
            sequences = [*dict.fromkeys(map(_as_letters, sequences))]
        fits = part.scoring.fits(sequences, self._british)
        least = max(fits.values()) - _OUT_OF_REACH
        best = nlargest(_MOST_FITS, fits, key=fits.__getitem__)
        part.fits = {words: fits[words] for words in best if fits[words] > least}

    def transcripts(self, first_stretch: int = 0) -> list[Transcript]:
        joined, parts = [_NOTHING], self._parts[first_stretch:]
        for part in parts:
            latest = []
            for words, fit in part.fits.items():
                fit -= _PASSED_OVER if not words and len(self._parts) > 1 else 0.0
                latest.append(Transcript(words, fit, fit + part.bigram.log_probability(words)))
            pairs = (
                Transcript(a.words + b.words, a.fit + b.fit, a.score + b.score)
                for a in joined
                for b in latest
            )
            joined = nlargest(_KEPT, pairs, key=lambda transcript: transcript.score)
        talk = self._scorer and all(
            it.scoring is None and it.bigram is self._bigram for it in parts
        )
        most = _MOST_WORDS_OF_TALK if talk else _MOST_WORDS
        so_far = accumulate((len(it.words) for it in joined), initial=0)
        least = joined[0].score - (_OUT_OF_REACH if len(joined[0].words) < 2 else _FAR_BEHIND)
        within = (it for it, before in zip(joined, so_far, strict=False) if before < most)
        return [it for it in within if it.score > least]

    def impression(self, likely: Iterable[str]) -> Impression:
        """Of the voice in the utterance, which probably ends in one of these words."""
        part = self._parts[-1]
        if part.scoring is None:
            return Impression(part.stretch.peak)
        said = {}
        for word in likely:
            if endings := [words for words in part.fits if words[-1:] == (word,)]:
                said[word] = max(endings, key=part.fits.__getitem__)
        american, british = (part.scoring.fits([*said.values()], chance) for chance in (0, 1))
        accents = {word: british[words] - american[words] for word, words in said.items()}
        return Impression(part.stretch.peak, part.scoring.totals, accents)

    def _proposals(self, bigram: Bigram) -> dict[Words, float]:
        scores = self._engine.conclude() or {(): 0.0}
        return {words: score - bigram.log_probability(words) for words, score in scores.items()}

    def _part_for(self, stretch: Stretch) -> _Part:
        """The part that is being fed, begun afresh if the stretch has been trimmed or reopened."""
        if self._parts and (last := self._parts[-1]).stretch is stretch:
            if last.start == stretch.start and not last.fits:
                return last
            self._parts.pop()
            if last.start != stretch.start:
                self._engine.forget()
        gain = 10 ** ((PEAK - stretch.peak) / 20)
        start = stretch.start
        first = start - MARGIN
        if self._parts:
            first = max(first, self._parts[-1].fed)
        self._parts.append(_Part(stretch, start, gain, first, first, self._bigram))
        return self._parts[-1]

    def _catch_up(self, part: _Part) -> None:
        now = self._endpointer.now
        self._engine.feed(_levelled(self._endpointer.sound(part.fed, now), part.gain))
        part.fed = now


def _as_letters(words: Words) -> Words:
    """Among letters, "as" is an S and "hey" an A, unless they bring in something else."""
    if "blank" in words:
        return words
    return tuple(
        word if after in _BROUGHT_IN else _MISHEARD_LETTERS.get(word, word)
        for word, after in zip_longest(words, words[1:])
    )


def _levelled(sound: Samples, gain: float) -> Samples:
    return to_samples(sound * gain + np.resize(_DITHER, len(sound)))
