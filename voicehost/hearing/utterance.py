"""One utterance in progress: what it seems to be so far, and how long to wait for more of it."""

from dataclasses import replace
from itertools import pairwise
from string import ascii_lowercase

from voicehost.hearing.asides import Asides
from voicehost.hearing.bigram import Words
from voicehost.hearing.endpointing import Stretch
from voicehost.hearing.engine import Engine
from voicehost.hearing.judging import Judge, Judgement
from voicehost.hearing.levels import frames
from voicehost.hearing.slots.letters import looks_spelled
from voicehost.hearing.slots.words import WordSlot
from voicehost.hearing.transcribing import Transcriber
from voicehost.language.grammar import forms_of, is_slot
from voicehost.language.heard import Heard

# How long a pause must be to end the utterance, after anything but a sure and harmless reply...
_AFTER_REPLY = frames(0.2)
_AFTER_COSTLY = frames(0.26)  # ...a move, or a word amid chatter, which may yet become a sentence
_AFTER_DOUBT = frames(0.44)  # ...something that may be the start of table talk
_AFTER_OPEN_PHRASE = frames(0.6)  # ..."take B", which "and pass" may follow
_AFTER_OPENING = frames(1.3)  # ..."um", "my word is"
_AFTER_LETTER = frames(1.6)
_AFTER_SLOW_LETTER = frames(3.0)
_OPEN, _UNFINISHED = 0.02, 0.8  # chances of going on

# How far into a pause there may still be something to hear. A spelling often trails off.
_FAINT_ENDING, _SOFT_LAST_LETTERS = frames(0.18), frames(0.7)
_SETTLED = 0.05  # with less doubt than this, the word's faint ending would change nothing
LONGEST_WORD = frames(1.3)
# A longer stretch is rescored only if the recogniser has already found a request in it.
_LONGEST_RESCORED, _LONGEST_RESCORED_AMID_CHATTER = frames(3.5), frames(2.0)
_LONGEST_REMARK = frames(3.0)
_MOST_STRETCHES = 40
_MOST_STRETCHES_UNREAD = 4
_TRANSCRIPTS_SEARCHED = 6
_LETTERS, _LETTERS_IF_WANTED = 0.45, 0.25  # shares of the words
_LONGEST_LETTER = frames(0.9)
_LONGEST_MENDED = 24  # words
_MOST_MENDINGS = 4
_COMMONEST_REMARKS = ("yes", "yeah", "no", "okay", "thanks", "oops", "sorry", "right")


class PendingUtterance:
    def __init__(
        self, engine: Engine, transcriber: Transcriber, judge: Judge, asides: Asides
    ) -> None:
        self._engine, self._transcriber = engine, transcriber
        self._judge, self._asides = judge, asides
        self._vocabulary = judge.vocabulary
        self.verdict: Judgement | None = None
        self.in_doubt = False  # the last stretch is worth another look, once its ending is in
        self.dismissed = False
        self._before_remark: Heard | None = None

    def recognise(self, stretch: Stretch, *, early: bool = False) -> None:
        """Give a first verdict, on a stretch that has just paused."""
        stretch.sealed = True
        self._transcriber.conclude(stretch)
        amid_chatter = self._vocabulary.expectation.amid_chatter
        longest = _LONGEST_RESCORED_AMID_CHATTER if amid_chatter else _LONGEST_RESCORED
        verdict = self._weigh() if stretch.length > longest else None
        if verdict is None or (verdict.heard.readings and not verdict.listing):
            self._transcriber.rescore([*self._one_word_replies(), *self._likely_words(stretch)])
            verdict = self._weigh()
        self.verdict = verdict
        self.in_doubt = (early and verdict.doubt > _SETTLED) or self._may_be_spelling(verdict)

    def is_due_another_look(self, pause: int) -> bool:
        spelling = self.verdict and self.verdict.listing and self._transcriber.can_rescore
        return self.in_doubt and pause >= (_SOFT_LAST_LETTERS if spelling else _FAINT_ENDING)

    def reconsider(self, until: int) -> None:
        if self.verdict and self._may_be_spelling(self.verdict):
            self._hear_letters(self.verdict.heard, until)
        else:
            self._transcriber.rescore(until=until)
        self.verdict, self.in_doubt = self._weigh(), False

    def dismiss(self) -> None:
        """It has gone on too long to be for the host."""
        self.verdict = Judgement(Heard("", (), "ignore"), 0.0, False, False, 0.0, False, ())
        self.dismissed, self.in_doubt = True, False

    def is_over(self, pause: int) -> bool:
        return bool(self.verdict and not self.in_doubt and pause >= self._patience(self.verdict))

    def _one_word_replies(self) -> list[Words]:
        forms = (form for it in self._vocabulary.expectation.wanted for form in forms_of(it))
        return [it.expansion for it in forms if len(it.steps) == 1 and not is_slot(it.steps[0])]

    def _likely_words(self, stretch: Stretch) -> list[Words]:
        """Every rhyme, alone or ending the best transcript, and remarks: the search misses some."""
        slot = self._vocabulary.slots.get("{word}")
        if "{word}" not in self._vocabulary.bare or not isinstance(slot, WordSlot):
            return []
        openings = {self._transcriber.transcripts(-1)[0].words[:-1]}
        if stretch.length <= LONGEST_WORD:
            openings.add(())
        rhymes = [(*words, rhyme) for words in sorted(openings) for rhyme in slot.rhymes]
        return [*rhymes, *((word,) for word in _COMMONEST_REMARKS)]

    def _hear_letters(self, heard: Heard, until: int) -> None:
        """The search runs letters together, so the scorer tries each one more, less or changed."""
        transcriber = self._transcriber
        first = [transcript.words for transcript in transcriber.transcripts(-1)]
        if transcriber.stretches[-1].length > _LONGEST_LETTER or not transcriber.can_rescore:
            # The scorer gets the first transcripts back, so plain letters can be sought alone.
            plain = transcriber.can_rescore and "{letters}" in self._vocabulary.bare
            likeliest = [tuple(it.text.split()) for it in heard.readings[:1]]
            suspects = [] if plain else [*first[: self._engine.suspects], *likeliest]
            suspected = [word for words in suspects for word in words]
            transcriber.hear_again_for(self._vocabulary.for_spelling(suspected), until)
        if not transcriber.can_rescore:
            return
        # Ordinary words may fit better until these letters are mended, so they go first.
        mended = [transcriber.transcripts(-1)[0].words]
        more = [*first[:_TRANSCRIPTS_SEARCHED], *_one_letter_away(()), *_one_letter_away(*mended)]
        transcriber.rescore(more, until, spelled=True)
        while len(mended) < _MOST_MENDINGS and (words := self._next_to_mend(mended)) is not None:
            transcriber.rescore(_one_letter_away(words), spelled=True)
            mended.append(words)

    def _next_to_mend(self, mended: list[Words]) -> Words | None:
        """The last stretch's best letters by their sound, and then by their sense too."""
        if (searched := self._transcriber.transcripts(-1)[0].words) not in mended:
            return searched
        whole = len(self._transcriber.stretches) == 1
        return judged if whole and (judged := self._verdict_from(0).words) not in mended else None

    def _patience(self, verdict: Judgement) -> int:
        stretches = self._transcriber.stretches
        if len(stretches) >= _MOST_STRETCHES:
            return 0
        if verdict.listing:
            gaps = (later.start - earlier.end for earlier, later in pairwise(stretches))
            return min(max(_AFTER_LETTER, 2 * max(gaps, default=0)), _AFTER_SLOW_LETTER)
        if verdict.going_on > _UNFINISHED:
            return _AFTER_OPENING
        if verdict.going_on > _OPEN and verdict.heard.action != "ignore":
            return _AFTER_OPEN_PHRASE
        if not verdict.heard.readings:
            return _AFTER_DOUBT
        if verdict.costly or self._vocabulary.expectation.amid_chatter:
            return _AFTER_COSTLY
        # If the player does go on, the host gives way.
        return 0 if verdict.heard.action == "accept" else _AFTER_REPLY

    def _weigh(self) -> Judgement:
        stretches = self._transcriber.stretches
        verdict = self._verdict_from(0)
        if not verdict.heard.readings and len(stretches) > 1:
            # What came before the last pause may have been somebody else.
            alone = self._verdict_from(-1)
            verdict = alone if alone.heard.action == "accept" else verdict
        if verdict.heard.readings:
            harmless = verdict.replying and not verdict.costly
            attending = not self._vocabulary.expectation.amid_chatter
            if verdict.heard.action == "accept" and harmless and attending:
                self._before_remark = replace(verdict.heard, action="ask")
        elif self._before_remark and stretches[-1].end - stretches[0].start <= _LONGEST_REMARK:
            return replace(verdict, heard=self._before_remark)
        elif len(stretches) <= _MOST_STRETCHES_UNREAD and self._may_be_spelling(verdict):
            # A speller who isn't understood yet mustn't be hurried: the next letters may settle it.
            return replace(verdict, listing=True)
        return verdict

    def _verdict_from(self, first: int) -> Judgement:
        aside = self._asides.log_odds(self._transcriber.stretches[first:])
        return self._judge.judge(self._transcriber.transcripts(first), aside)

    def _may_be_spelling(self, verdict: Judgement) -> bool:
        heard, wanted = verdict.heard, "{letters}" in self._vocabulary.bare
        if "{letters}" not in self._vocabulary.slots:
            return False
        if heard.readings and heard.readings[0].intent["letters"]:
            return True
        if heard.action == "accept" or (len(heard.text.split()) < 2 and not wanted):
            return False
        best = self._transcriber.transcripts()[:_TRANSCRIPTS_SEARCHED]
        cued = not self._vocabulary.letter_cues.isdisjoint(best[0].words[:-1])
        share = _LETTERS_IF_WANTED if wanted else _LETTERS
        return cued or any(looks_spelled(transcript.words, share) for transcript in best)


def _one_letter_away(words: Words) -> list[Words]:
    if len(words) > _LONGEST_MENDED:
        return []
    others = [(), *((letter,) for letter in ascii_lowercase)]
    places = [(words[:at], words[at + gone :]) for at in range(len(words) + 1) for gone in (0, 1)]
    return [before + other + after for before, after in places for other in others]
