"""Listening to one prompt after another."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import Literal

import numpy as np

from voicehost.audio.samples import FULL_SCALE, HEARING_RATE, Samples
from voicehost.errors import UserError
from voicehost.hearing.acoustics.features import is_narrow
from voicehost.hearing.acoustics.scorer import Scorer, open_scorer
from voicehost.hearing.asides import Asides
from voicehost.hearing.endpointing import Endpointer, Stretch
from voicehost.hearing.engine import Engine
from voicehost.hearing.judging import Judge
from voicehost.hearing.levels import FRAME_SECONDS, frames, measure
from voicehost.hearing.stand_ins import StandIns
from voicehost.hearing.talkers import Talker, Talkers
from voicehost.hearing.transcribing import MARGIN, Transcriber
from voicehost.hearing.utterance import LONGEST_WORD, PendingUtterance
from voicehost.hearing.vocabulary import Vocabulary
from voicehost.language.expectation import Expectation
from voicehost.language.heard import Heard
from voicehost.phonetics import normalise

# A lone word gets a first verdict while the room still rings with it: this far into the pause, and
# this long after its last strong sound, which leaves time for the release of a final T.
_EARLY, _EARLY_AFTER_STRONG = frames(0.06), frames(0.2)
_LONGEST_STRETCH = frames(12)
_LONGEST_REQUEST = frames(6)  # in one breath, but for letters and names; the rest isn't decoded
_END_OF_TALK = frames(0.3)

_WORDS_NOTED = 3  # of an utterance, in case one of them stands

_TOO_QUIET = 30.0  # 60 dB below full scale
_CLIPPED_SHARE = 0.01

_CLIP_BLOCK = HEARING_RATE // 2
_ROOM_SAMPLE = 30 * HEARING_RATE


class Listener:
    def __init__(self, engine: Engine, scorer: Scorer | None = None) -> None:
        self.engine = engine.name
        self._engine = engine
        self._stand_ins = StandIns(engine)
        self._judge_for = lru_cache(maxsize=1)(self._new_judge)
        self._endpointer = Endpointer()
        self._transcriber = Transcriber(engine, self._endpointer, scorer)
        self._talkers, self._talker = Talkers(), Talker()
        self._asides = Asides()
        self._judge: Judge | None = None
        self._utterance: PendingUtterance | None = None
        self._listing = False  # the prompt asks for letters or names
        self._started: int | None = None  # the frame at which the latest utterance began
        self._ended = 0
        self.narrow_band = False

    def knows(self, word: str) -> bool:
        return self._engine.knows(normalise(word))

    def expect(self, expectation: Expectation) -> None:
        """Begin a turn. Call it while the host is still talking, as it takes a moment."""
        before, self._judge = self._judge, self._judge_for(replace(expectation, speaker=None))
        vocabulary = self._judge.vocabulary
        if before and before.vocabulary.covers(vocabulary):
            self._transcriber.clear()  # a new search would take 70 ms to build
        else:
            self._transcriber.load(vocabulary.bigram)
        replies = " ".join(it for each in expectation.wanted for it in each.templates)
        self._listing = "{letters}" in replies or "{names}" in replies
        self._talker = self._talkers.of(expectation.speaker)
        self._transcriber.expect(self._talker, expectation.accent)
        self._asides.own_peaks = self._talker.peaks
        self._endpointer.restart()
        self._utterance = self._started = None

    def learn(self, speaker: str, word: str | None = None) -> None:
        """This speaker's last utterance stood: as `word`, or else as it was first heard."""
        self._talkers.of(speaker).learn(word)

    def enter_room(self, sound: Samples) -> None:
        """Forget the table's level, and learn the room from this sound's quiet parts."""
        self._asides = Asides()
        self._endpointer.room.reset_to(measure(sound))

    @property
    def in_speech(self) -> bool:
        return self._utterance is not None

    @property
    def utterance_age(self) -> int | None:
        """Samples fed since the start of the utterance in progress, or of the one just returned."""
        return None if self._started is None else self._endpointer.samples_since(self._started)

    @property
    def utterance_seconds(self) -> float:
        """How long that utterance lasts, without the pause after it."""
        return 0.0 if self._started is None else (self._ended - self._started) * FRAME_SECONDS

    @property
    def tentative(self) -> Heard | None:
        """What is likely to be heard if the talker says no more."""
        stretch = self._endpointer.stretch
        return self._heard_so_far() if stretch and stretch.sealed else None

    @property
    def seconds_to_spare(self) -> float:
        """However the sound goes on, nothing will be decided about the next so much of it."""
        stretch, pause = self._endpointer.stretch, self._endpointer.pause
        due = (ahead for ahead in range(MARGIN) if stretch and self._is_due(stretch, pause + ahead))
        return next(due, MARGIN) * FRAME_SECONDS

    def feed(self, samples: Samples) -> Heard | None:
        """Take in sound, of any length. Returns what was heard if an utterance ended in it."""
        heard = None
        if self._utterance is None:
            self._started = None
        if self._judge:
            for _ in self._endpointer.advance(samples):
                heard = self._step(self._judge) or heard
                if heard and heard.action != "ignore":
                    break
        return heard

    def finish(self) -> Heard | None:
        """No more sound is coming: what was heard of any utterance in progress."""
        heard = self.feed(np.zeros(0, np.int16))
        return heard if heard and heard.action != "ignore" else self._end_now() or heard

    def _new_judge(self, expectation: Expectation) -> Judge:
        vocabulary = Vocabulary(expectation, self._engine, self._stand_ins)
        return Judge(vocabulary, self._engine.sharpness)

    def _step(self, judge: Judge) -> Heard | None:
        stretch, pause = self._endpointer.stretch, self._endpointer.pause
        if stretch is None:
            return self._close() if self._utterance else None
        if self._utterance is None:
            if not stretch.stands_out:
                return self._close() if pause >= MARGIN else None
            self._utterance = PendingUtterance(self._engine, self._transcriber, judge, self._asides)
        utterance = self._utterance
        self._started = next(iter(self._transcriber.stretches), stretch).start
        self._ended = stretch.end
        if stretch.length >= _LONGEST_REQUEST and not self._listing:
            over = pause >= _END_OF_TALK or stretch.length >= _LONGEST_STRETCH
            utterance.dismiss()
            return self._close() if over else None
        if not stretch.sealed:
            if utterance.in_doubt and (earlier := self._transcriber.stretches[-1]) is not stretch:
                between = (earlier.end + stretch.start) // 2
                utterance.reconsider(until=max(between, stretch.start - MARGIN))
            if stretch.length >= _LONGEST_STRETCH:
                return self._end_now()
            if pause < MARGIN and not self._has_died_away(stretch, pause):
                utterance.in_doubt = False  # a reopened stretch is heard afresh anyway
                self._transcriber.follow(stretch)
                return None
            utterance.recognise(stretch, early=pause < MARGIN)
        if utterance.is_due_another_look(pause):
            utterance.reconsider(until=self._endpointer.now)
        return self._close() if utterance.is_over(pause) else None

    def _is_due(self, stretch: Stretch, pause: int) -> bool:
        if self._utterance is None or not stretch.sealed:
            return pause >= MARGIN or self._has_died_away(stretch, pause)
        return self._utterance.is_due_another_look(pause) or self._utterance.is_over(pause)

    def _has_died_away(self, stretch: Stretch, pause: int) -> bool:
        lone = stretch.length <= LONGEST_WORD and len(self._transcriber.stretches) <= 1
        quiet_for = stretch.end + pause - stretch.last_strong
        early = pause >= _EARLY and quiet_for >= _EARLY_AFTER_STRONG
        return early and lone and self._transcriber.can_rescore

    def _end_now(self) -> Heard | None:
        stretch, utterance = self._endpointer.stretch, self._utterance
        if stretch and utterance and not utterance.dismissed:
            if not stretch.sealed:
                utterance.recognise(stretch)
            if utterance.in_doubt:
                utterance.reconsider(until=self._endpointer.now)
        return self._close()

    def _heard_so_far(self) -> Heard | None:
        return (
            self._utterance.verdict.heard if self._utterance and self._utterance.verdict else None
        )

    def _close(self) -> Heard | None:
        heard, stretches = self._heard_so_far(), self._transcriber.stretches
        ignored = heard is None or heard.action == "ignore"
        if heard:
            self._asides.learn(stretches, heard.action)
            heard = heard if ignored else replace(heard, trouble=self._trouble(stretches[-1]))
        if heard and (words := [it.intent["word"] for it in heard.readings if it.intent["word"]]):
            self._talker.latest = self._transcriber.impression(words[:_WORDS_NOTED])
        self._endpointer.release(as_noise=ignored)
        self._transcriber.clear()
        self._utterance = None
        return heard

    def _trouble(self, stretch: Stretch) -> Literal["quiet", "clipping", "narrow"] | None:
        sound = self._endpointer.sound(stretch.start, stretch.end)
        self.narrow_band = is_narrow(sound)
        if np.count_nonzero(
            np.abs(sound, dtype=np.int32) >= 0.98 * FULL_SCALE
        ) > _CLIPPED_SHARE * len(sound):
            return "clipping"
        if stretch.peak < _TOO_QUIET:
            return "quiet"
        return "narrow" if self.narrow_band else None


def has_fallback() -> bool:
    """PocketSphinx has no wheel for some systems."""
    return find_spec("pocketsphinx") is not None


def open_listener(vosk_model: Path | None) -> Listener:
    """A listener on this Vosk model, or on PocketSphinx if there is none."""
    if vosk_model is None:
        if not has_fallback():
            raise UserError(
                "I can't hear without the hearing model. To mend that, run: "
                "voicehost models download."
            )
        from voicehost.hearing.sphinx_engine import SphinxEngine

        return Listener(SphinxEngine())
    from voicehost.hearing.vosk_engine import VoskEngine

    return Listener(VoskEngine(vosk_model), open_scorer(vosk_model))


def hear_clip(
    listener: Listener, sound: Samples | Iterable[Samples], expectation: Expectation
) -> Heard:
    """The first thing that the host would respond to in a recording, whole or in blocks."""
    blocks = _in_short_blocks([sound] if isinstance(sound, np.ndarray) else sound)
    opening, length = [np.zeros(0, np.int16)], 0
    while length < _ROOM_SAMPLE and (block := next(blocks, None)) is not None:
        opening.append(block)
        length += len(block)
    listener.expect(expectation)
    listener.enter_room(np.concatenate(opening))
    ignored = Heard("", (), "ignore")
    for block in chain(opening, blocks):
        if heard := listener.feed(block):
            if heard.action != "ignore":
                return heard
            ignored = heard
    return listener.finish() or ignored


def _in_short_blocks(blocks: Iterable[Samples]) -> Iterator[Samples]:
    for block in blocks:
        for start in range(0, len(block), _CLIP_BLOCK):
            yield block[start : start + _CLIP_BLOCK]
