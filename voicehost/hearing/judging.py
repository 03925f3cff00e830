"""Weighing a recogniser's transcripts, and deciding whether to accept, ask or ignore."""

from collections.abc import Hashable
from dataclasses import dataclass
from math import exp, inf
from typing import NamedTuple

from voicehost.hearing.bigram import Words
from voicehost.hearing.explaining import Explainer, Explanation, Kind
from voicehost.hearing.slots.words import sound_of
from voicehost.hearing.transcribing import Transcript
from voicehost.hearing.vocabulary import Vocabulary
from voicehost.language.everyday.meaning import SAME
from voicehost.language.fillers import HESITATIONS
from voicehost.language.heard import Heard, Intent, Reading
from voicehost.language.parser import REMARK, WAKE_WORD, Parse, hint_for
from voicehost.language.tokens import UNKNOWN

_SURE = 0.9
_SURE_OF_WORD = 0.94  # which has more rivals than are ever listed
_SURE_IF_COSTLY = 0.96
_MEANT = 0.5
_MEANT_IN_OTHER_WORDS = 0.7  # "fine" for yes, as any stray word is near one of so many
_MEANT_YES_OR_NO = 0.7  # a doubtful one is asked for again anyway
_WORTH_READING_BACK = 0.25
_WORTH_NAMING = 0.1
_WORTH_OBEYING = 0.6
_WORTH_OBEYING_IN_FULL, _SENTENCE = 0.35, 5  # so many words are seldom a request by chance
_UNLISTED = 0.004  # what the recogniser never considered
_LEFT_UNFINISHED = 0.02  # the verdict stands only if no more is said
_LEAST_READING = 0.002
_MOST_READINGS = 8
_NEGLIGIBLE = 10.0  # log odds
_LONGEST_MUMBLE = 2  # words
_LONGEST_HINTED_AT = 6
_LONGEST_ATTEMPT = 8


@dataclass(frozen=True)
class Judgement:
    heard: Heard
    doubt: float  # the chance that the likeliest account is wrong
    replying: bool  # the likeliest reading is a reply to the prompt
    costly: bool
    going_on: float  # the chance that the talker has more to say
    listing: bool
    words: Words  # the likeliest transcript


class _Candidate(NamedTuple):
    chance: float
    text: str
    parse: Parse
    wanted: bool


class _Account(NamedTuple):
    weight: float
    explanation: Explanation
    shortfall: float  # how much better some lone word fits the sound


class Judge:
    def __init__(self, vocabulary: Vocabulary, sharpness: float) -> None:
        self.vocabulary = vocabulary
        self._expectation = vocabulary.expectation
        self._sharpness = sharpness
        self._explainer = Explainer(vocabulary)

    def judge(self, transcripts: list[Transcript], aside: float) -> Judgement:
        """`aside` is the log odds, from all but the words, that this wasn't said to the host."""
        fits = {transcript.words: transcript.fit * self._sharpness for transcript in transcripts}
        explanations = self._explainer.explain(fits)
        scored = [
            (
                transcript.fit * self._sharpness
                + explanation.log_chance
                + (aside if explanation.kind in (Kind.TALK, Kind.NOISE) else 0),
                explanation,
                transcript,
            )
            for transcript in transcripts
            for explanation in explanations[transcript.words]
        ]
        best, _, (words, *_) = max(scored, key=lambda each: each[0])
        # Faint or distant speech gets no benefit of the doubt.
        lone = (fit for said, fit in fits.items() if len(said) == 1 and not aside)
        clearest = max(lone, default=-inf)
        accounts = [
            _Account(exp(score - best), it, max(clearest - fits[transcript.words], 0.0))
            for score, it, transcript in scored
            if score >= best - _NEGLIGIBLE
        ]
        weighted = [(weight, it) for weight, it, _ in accounts]
        everything = sum(weight for weight, _ in weighted)
        going_on = sum(weight * it.going_on for weight, it in weighted) / everything
        listing = sum(weight * it.listing for weight, it in weighted) > everything / 2
        ranked, shares = self._tally(weighted)
        if ranked and not self._is_enough(ranked, shares, accounts):
            ranked = self._answers_behind_command(ranked)
        if ranked:
            top = ranked[0]
            enough = _SURE_OF_WORD if top.parse.intent["word"] else _SURE
            sure = top.chance >= (_SURE_IF_COSTLY if top.parse.costly else enough)
            readings = tuple(map(_as_reading, ranked))
            heard = Heard(top.text, readings, "accept" if sure and not top.parse.guessed else "ask")
            costly = top.parse.costly
            return Judgement(heard, 1 - top.chance, top.wanted, costly, going_on, listing, words)
        heard = self._without_reading(shares, words, aside)
        doubt = 1 - shares[Kind.TALK] - shares[Kind.NOISE]
        return Judgement(heard, doubt, False, False, going_on, listing, words)

    def _tally(
        self, weighted: list[tuple[float, Explanation]]
    ) -> tuple[list[_Candidate], dict[Kind, float]]:
        """The meanings worth passing on, likeliest first, and the chance of each kind of speech."""
        weights = dict.fromkeys(Kind, 0.0)
        meanings: dict[Hashable, _Candidate] = {}
        for weight, it in weighted:
            if it.kind is not Kind.PHRASE:
                weights[it.kind] += weight * (_LEFT_UNFINISHED if it.kind is Kind.OPENING else 1)
            elif parse := self._explainer.understand(it.text):
                if parse.intent == REMARK:
                    continue  # it has been counted as talk
                # Not a sum: transcripts that mean the same mostly spell one sound in two ways.
                meaning = self._meaning(parse.intent)
                if meaning not in meanings or meanings[meaning].chance < weight:
                    meanings[meaning] = _Candidate(weight, it.text, parse, it.wanted)
            else:
                weights[Kind.TALK] += weight
        weights[Kind.PHRASE] = sum(each.chance for each in meanings.values())
        total = sum(weights.values()) / (1 - _UNLISTED)
        ranked = sorted(meanings.values(), key=lambda each: -each.chance)[:_MOST_READINGS]
        scaled = (each._replace(chance=each.chance / total) for each in ranked)
        shares = {kind: weight / total for kind, weight in weights.items()}
        return [each for each in scaled if each.chance >= _LEAST_READING], shares

    def _is_enough(
        self, ranked: list[_Candidate], shares: dict[Kind, float], accounts: list[_Account]
    ) -> bool:
        """Whether the readings are likely enough to be acted on or asked about."""
        if ranked[0].wanted and not self._expectation.amid_chatter:
            if (intent := ranked[0].parse.intent).name in ("yes", "no"):
                return self._in_any_wording(intent, accounts) >= _MEANT_YES_OR_NO
            if not self.vocabulary.open_ended and ranked[0].text != ranked[0].parse.intent.name:
                return shares[Kind.PHRASE] >= _MEANT_IN_OTHER_WORDS
            if "{word}" not in self.vocabulary.bare:
                return shares[Kind.PHRASE] >= _MEANT
            # A word is read back, and a guess is easier to put right than silence.
            least = _WORTH_READING_BACK * (1 - _unclear_remarks(accounts))
            own = (it.shortfall for it in accounts if it.explanation.text == ranked[0].text)
            faint = ranked[0].chance < _WORTH_NAMING and all(own)
            return shares[Kind.PHRASE] >= (_MEANT if faint else least)
        kin = [self._expectation.kin_of(it.parse.intent.name) for it in ranked]
        chance = sum(it.chance for it, own in zip(ranked, kin, strict=True) if own == kin[0])
        parse, length = ranked[0].parse, len(ranked[0].text.split())
        in_full = length >= _SENTENCE and parse.confidence >= SAME and not parse.costly
        return chance >= (_WORTH_OBEYING_IN_FULL if in_full else _WORTH_OBEYING)

    def _in_any_wording(self, intent: Intent, accounts: list[_Account]) -> float:
        """The chance of a meaning, with "yes", "yeah" and "yep" all counting towards it."""
        meant = 0.0
        for weight, it, _ in accounts:
            parse = self._explainer.understand(it.text) if it.kind is Kind.PHRASE else None
            meant += weight if parse and parse.intent == intent else 0.0
        return meant / sum(each.weight for each in accounts)

    def _answers_behind_command(self, ranked: list[_Candidate]) -> list[_Candidate]:
        """A command that is too doubtful to obey mustn't hide a word that is about as likely."""
        if "{word}" not in self.vocabulary.bare or self._expectation.amid_chatter:
            return []
        answers = [it for it in ranked if it.wanted]
        return answers if sum(it.chance for it in answers) >= _MEANT else []

    def _without_reading(self, shares: dict[Kind, float], words: Words, aside: float) -> Heard:
        """Whether to give a hint, say "I didn't catch that", or say nothing."""
        text = " ".join(word for word in words if word not in HESITATIONS)
        if shares[Kind.NOISE] > 0.5:
            return Heard(text, (), "ignore")
        length = len(text.split())
        meant = shares[Kind.PHRASE] + shares[Kind.OPENING] >= _MEANT and length <= _LONGEST_ATTEMPT
        heeded = not self._expectation.amid_chatter or text.startswith(WAKE_WORD)
        if heeded and aside == 0 and 0 < length <= _LONGEST_HINTED_AT and not self._is_remark(text):
            if length + words[1:-1].count(UNKNOWN) <= _LONGEST_MUMBLE:
                meant = True
            elif hint := hint_for(text, self._expectation):
                return Heard(text, (), "ask", hint=hint)
        return Heard(text, (), "ask" if meant and not self._expectation.amid_chatter else "ignore")

    def _is_remark(self, text: str) -> bool:
        parse = self._explainer.understand(text)
        return parse is not None and parse.intent == REMARK

    def _meaning(self, intent: Intent) -> Hashable:
        """Equal for readings that the table would take for the same."""
        slots = dict(intent.slots)
        if "letters" in slots:
            slots.pop("word", None)
        for slot in slots.keys() & {"word", "name", "names"}:
            card, accent = self._expectation.card_phones, self._expectation.accent
            slots[slot] = sound_of(slots[slot], card, accent)
        return intent.name, tuple(slots.items())


def _unclear_remarks(accounts: list[_Account]) -> float:
    """The share that is too weak a reason for silence: most words are near some remark."""
    unclear = sum(
        weight * (1 - exp(-shortfall))
        for weight, it, shortfall in accounts
        if it.kind is Kind.TALK and it.text
    )
    return unclear / sum(each.weight for each in accounts)


def _as_reading(candidate: _Candidate) -> Reading:
    parse = candidate.parse
    text = parse.line if parse.guessed and parse.line else candidate.text
    return Reading(parse.intent, text, candidate.chance, parse.guessed, parse.rest)
