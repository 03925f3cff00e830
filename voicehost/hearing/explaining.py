"""The ways in which some words might have come to be said at a prompt, and the chance of each.

Words may be a template (`phrases`), a line like the labelled ones (`sayings`), or any other talk.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import lru_cache, partial
from heapq import nlargest
from math import exp, inf, log
from typing import NamedTuple

from voicehost import phonetics
from voicehost.caching import cached_method
from voicehost.hearing.bigram import Words
from voicehost.hearing.phrases import Phrase, Phrases, log_chance_as_padding
from voicehost.hearing.sayings import NOTHING_YET, Readings
from voicehost.hearing.slots.letters import looks_spelled
from voicehost.hearing.slots.people import first_names
from voicehost.hearing.talk import log_chance_in_talk, stands_apart
from voicehost.hearing.vocabulary import Vocabulary
from voicehost.language.everyday.meaning import SAME
from voicehost.language.everyday.weighing import chance_of_talk
from voicehost.language.fillers import FILLERS, HESITATIONS
from voicehost.language.heard import Intent
from voicehost.language.parser import REMARK, Parse, understand
from voicehost.language.sentence import Sentence
from voicehost.language.sounds import is_everyday

_TALK = 0.02  # the chance of table talk of any one length, when a reply is due
_TALK_AMID_CHATTER = 1.0
_LONE_WORD = 0.5  # high, as taking "nine" for "no" costs more than asking again
# Where one of these is the reply, one word is most unlikely to be anything else.
_LONE_WORD_BESIDE = {"{word}": 0.0003, "{name}": 0.05, "{names}": 0.05, "{letters}": 0.02}
_COMMONEST_ALONE = 0.0005  # "the" fills sentences, but is seldom said by itself
_UNLISTED_WORD = 1e-6  # one that the recogniser had to make out of two others
_COINCIDENCE = 0.1  # talk that is a command, word for word, when the table is attending
_NOISE = 0.05
_WORDLESS = 0.01  # low, as the recogniser often takes a muffled word for silence

_EVERYDAY = 0.15  # the chance of a line like the labelled ones
# Log odds for words that the parser understands, against words that are as likely but mean nothing.
_UNDERSTOOD = 5.0
_AMID_CHATTER = 1.0  # taken off that for a command, when most speech is talk
_PER_UNLIKENESS = 12.0  # and this, by how unlike the nearest labelled line the words are
_A_REQUEST = 0.8  # added for a request, against a remark: most of what is said so clearly is one
_OVER_TALK = 6.0  # the least that understood words have over the same words as any talk
_ANOTHER_CLAUSE = 0.1  # after a pause in an everyday request
_DISTINCT = 6  # letters; any stray word is near some shorter one, as "five" is near "fine"
_LEAD_INS = ("go on", "hang on", "hold on", "wait")  # requests that as often only open one
_UNDERSTOOD_ALONE = 0.5  # one word, against the same word as talk
_ANY_WORD = ("{word}", "{name}", "{names}")
_ALONE = 0.002  # where one of those is due, the chance of a very common remark in its place
_SHORT_REMARK = 3.0  # and the log odds for one of two or three words, lest it be scored
_ALONE_ZIPF, _ALONE_BY_FREQUENCY = 5.5, 0.4
_DOUBTED = 3.0  # at most, against talk, for a reading that is worth a question and no more
_BURIED = 0.1  # and for a word in the midst of others
_OWNING = frozenset({"i", "i'll", "i'm", "i've", "my", "mine", "mine's"})

# The parser reads whole transcripts too, but it is slow, so only those that could win.
_MOST_READ_WHOLE = 5
_MOST_CLASSIFIED, _SHORTEST_CLASSIFIED, _LEAST_TALK = 12, 3, 0.03  # transcripts, words, a chance
_MOST_WALKED = 8  # sentences that are put through the templates
_SPELLED = 0.6  # the share of words that are letters
_IN_REACH = 4.0  # log odds
_LONG, _UNLIKE = 6, 4.0  # words, and log odds
_MOST_FRUITLESS = 2  # long lines read whole, while none has held a request
_LONGEST_SAYING = 24  # words


class Kind(Enum):
    PHRASE = auto()  # said to the host
    OPENING = auto()  # the start of a phrase
    NOISE = auto()  # no words, or only "um"
    TALK = auto()  # said to somebody else


class Explanation(NamedTuple):
    kind: Kind
    log_chance: float
    text: str = ""  # for the parser. Talk has it only where it is known to be a remark
    wanted: bool = False  # it replies to the prompt
    going_on: float = 0.0  # the chance that more follows which would change the meaning
    listing: bool = False  # it ends in letters, which people give slowly


class _Line(NamedTuple):
    """A transcript as an everyday line."""

    words: Words  # in their likeliest spelling
    log_chance: float
    if_understood: float


class Explainer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._expectation = vocabulary, vocabulary.expectation
        self._any_word = not vocabulary.bare.isdisjoint(_ANY_WORD)
        replies = " ".join(it for each in self._expectation.wanted for it in each.templates)
        self._takes_lists = "{names}" in replies or "{letters}" in vocabulary.bare
        self._phrases = lru_cache(maxsize=256)(Phrases(vocabulary).within)
        self._so_far = cached_method(self._readings_so_far, 512)
        self._line = cached_method(self._as_line, 256)
        self.understand = lru_cache(maxsize=256)(
            partial(understand, expectation=vocabulary.with_stand_ins, typed=False)
        )

    def explain(self, fits: Mapping[Words, float]) -> dict[Words, list[Explanation]]:
        """Each transcript's explanations. Its fit to the sound says how much work it is worth."""
        walked = self._worth_walking(fits)
        found = {words: list(self._as_they_stand(words, words in walked)) for words in fits}
        best: dict[str, float] = defaultdict(lambda: -inf)  # the score of each text so far
        for words, explanations in found.items():
            for it in explanations:
                best[it.text] = max(best[it.text], fits[words] + it.log_chance)
        read: set[Words] = set()
        sayings: dict[Intent, list[tuple[float, Words, Explanation]]] = defaultdict(list)
        for score, words, account in self._to_read_whole({it: fits[it] for it in walked}):
            if score < max(best.values()) - _IN_REACH:
                break
            outdone = isinstance(account, Phrase) and score < best[account.text]
            if outdone or (words not in read and len(read) == _MOST_READ_WHOLE):
                continue
            if len(read) >= _MOST_FRUITLESS and self._is_long(words) and not sayings:
                continue
            read.add(words)
            if isinstance(account, Phrase):
                found[words].append(kept := self._checked(words, account))
            elif not (saying := self._as_saying(words, account)):
                continue
            elif (kept := saying).kind is Kind.PHRASE and (parse := self.understand(kept.text)):
                sayings[parse.intent].append((fits[words] + kept.log_chance, words, kept))
            else:
                found[words].append(kept)
            best[kept.text] = max(best[kept.text], fits[words] + kept.log_chance)
        # Different lines that mean the same are more evidence for it than the best of them.
        for alike in sayings.values():
            score, words, kept = max(alike, key=lambda each: each[0])
            more = log(sum(exp(other - score) for other, *_ in alike))
            found[words].append(kept._replace(log_chance=kept.log_chance + more))
        if sayings:
            self._discount_talk(found, fits, max(best.values()))
        return found

    def _discount_talk(
        self, found: dict[Words, list[Explanation]], fits: Mapping[Words, float], best: float
    ) -> None:
        """A transcript isn't talk for having gone unread: most are the request, a word amiss."""
        scores = {words: fits[words] + found[words][0].log_chance for words in found}
        for words in nlargest(_MOST_CLASSIFIED, scores, key=scores.__getitem__):
            if len(words) >= _SHORTEST_CLASSIFIED and scores[words] > best - _IN_REACH:
                chance = chance_of_talk(Sentence.heard(words, self._vocabulary.with_stand_ins))
                talk, log_chance = found[words][0], log(max(chance, _LEAST_TALK))
                found[words][0] = talk._replace(log_chance=talk.log_chance + log_chance)

    def _worth_walking(self, fits: Mapping[Words, float]) -> list[Words]:
        """All short transcripts and spellings, but only the likeliest of the sentences."""
        spelling = "{letters}" in self._vocabulary.slots
        plain = [it for it in fits if len(it) < 3 or (spelling and looks_spelled(it, _SPELLED))]
        lines = [(words, self._line(words)) for words in fits if words not in plain]
        scores = {words: fits[words] + line.if_understood for words, line in lines if line}
        likeliest = nlargest(_MOST_WALKED, scores, key=scores.__getitem__)
        if likeliest and self._is_long(words := likeliest[0]):
            # A long line that is nothing like the labelled ones is hardly worth a second try.
            as_talk = fits[words] + self._as_talk(words).log_chance
            return plain + (likeliest[:1] if scores[words] < as_talk - _UNLIKE else likeliest)
        return plain + likeliest

    def _is_long(self, words: Words) -> bool:
        return len(words) >= _LONG and not self._takes_lists

    def _as_they_stand(self, words: Words, walked: bool) -> Iterator[Explanation]:
        talk, phrases = self._as_talk(words), self._phrases(words) if walked else []
        if not self._expectation.amid_chatter and (
            any(it.fixed for it in phrases) or self._is_lone_reply(words)
        ):
            talk = talk._replace(log_chance=talk.log_chance + log(_COINCIDENCE))
        yield talk
        yield from (_explanation(it) for it in phrases if not (it.loose and it.text))

    def _is_lone_reply(self, words: Words) -> bool:
        """Whether it is one long word that answers the question in its own way: "definitely"."""
        if len(words) != 1 or self._any_word or words[0] not in self._vocabulary.sayings.alone:
            return False
        parse = self.understand(words[0]) if len(words[0]) >= _DISTINCT else None
        return bool(parse and not parse.guessed and self._is_wanted(parse))

    def _is_wanted(self, parse: Parse) -> bool:
        return any(parse.intent.name == it.intent for it in self._expectation.wanted)

    def _to_read_whole(
        self, fits: Mapping[Words, float]
    ) -> list[tuple[float, Words, Phrase | _Line]]:
        """The phrases that leave words out, and each different line, by the most it could score."""
        unread: list[tuple[float, Words, Phrase | _Line]] = []
        lines: dict[Words, tuple[float, Words, _Line]] = {}
        for words, fit in fits.items():
            loose = (it for it in self._phrases(words) if it.loose and it.text)
            unread += [(fit + it.log_chance, words, it) for it in loose]
            if line := self._line(words):
                scored = fit + line.if_understood, words, line
                lines[line.words] = max(scored, lines.get(line.words, scored))
        # The chance of talk is generous, to keep it off the templates. So that it doesn't outweigh
        # understood words, all lines are raised together until the best is clear of it.
        sentences = [each for each in lines.values() if len(each[1]) > 1]
        _, words, line = max(sentences, default=(0.0, (), None))
        clear = self._as_talk(words).log_chance + _OVER_TALK * _evidence(words)
        lift = max(clear - line.if_understood, 0.0) if line else 0.0
        for score, words, line in lines.values():
            more = lift if len(words) > 1 else 0.0
            raised = line._replace(if_understood=line.if_understood + more)
            unread.append((score + more, words, raised))
        return sorted(unread, key=lambda each: -each[0])

    def _as_line(self, words: Words) -> _Line | None:
        if HESITATIONS.issuperset(words) or len(words) > _LONGEST_SAYING:
            return None
        sayings = self._vocabulary.sayings
        if len(words) > 1:
            log_chance, spelled = sayings.ended(self._so_far(words))
            log_chance += log(_EVERYDAY)
            return _Line(spelled, log_chance, log_chance + _UNDERSTOOD * _evidence(words))
        if words[0] not in sayings.alone:
            return None
        if not self._any_word:
            return _Line(words, -inf, self._as_talk(words).log_chance + _UNDERSTOOD_ALONE)
        rarity = max(_ALONE_ZIPF - phonetics.frequency(words[0]), 0.0)
        return _Line(words, -inf, log(_ALONE) - _ALONE_BY_FREQUENCY * rarity * log(10))

    def _readings_so_far(self, words: Words) -> Readings:
        if not words:
            return NOTHING_YET
        slots = self._vocabulary.slots_of(words[-1])
        return self._vocabulary.sayings.step(self._so_far(words[:-1]), words[-1], slots)

    def _checked(self, words: Words, phrase: Phrase) -> Explanation:
        """A phrase stands only as far as the parser finds the same in all of the words."""
        text, explanation = " ".join(words), _explanation(phrase)
        whole, part = self.understand(text), self.understand(phrase.text)
        if not whole:
            doubted = self._picked_out(words, part)
            return explanation._replace(log_chance=min(phrase.log_chance, doubted))
        if part and part.intent == whole.intent and not (whole.loose and _is_buried(whole, words)):
            return explanation
        return self._as_parsed(words, whole, phrase.log_chance)

    def _as_saying(self, words: Words, line: _Line) -> Explanation | None:
        whole, log_chance = self.understand(" ".join(line.words)), line.if_understood
        begun = any(not (it.text or it.loose) for it in self._phrases(words))
        vague = not whole or whole.guessed or (whole.intent == REMARK and whole.confidence < SAME)
        if begun and len(words) > 1 and vague:
            return _explanation(Phrase(line.log_chance, ""))  # "my word is"
        if not whole or _is_turn_of_phrase(whole, line.words) or _is_plain_talk(whole):
            likelier = line.log_chance > self._as_talk(words).log_chance
            return Explanation(Kind.TALK, line.log_chance) if likelier else None
        if whole.intent == REMARK and len(words) == 1 and not self._any_word:
            return None
        if whole.intent == REMARK and len(words) > 1 and self._any_word:
            log_chance += _SHORT_REMARK * (1 - _evidence(words))
        if whole.intent != REMARK and self._expectation.amid_chatter:
            log_chance -= _AMID_CHATTER * (not self._is_wanted(whole))
        short_reply = self._expectation.kind == "yes-no" and len(" ".join(words)) < _DISTINCT
        if whole.intent != REMARK and not (whole.guessed or short_reply):
            log_chance += _A_REQUEST * (1 + _evidence(words))
        exact = [it for it in self._phrases(words) if it.text and not it.loose]
        if exact and not whole.line and whole.intent != REMARK:
            # The templates' own chances are too low for their longer forms.
            phrase = max(exact)
            longer = len(words) > 1 and not phrase.open_ended and log_chance > phrase.log_chance
            return _explanation(phrase._replace(log_chance=log_chance)) if longer else None
        return self._as_parsed(line.words, whole, log_chance)

    def _as_parsed(self, words: Words, parse: Parse, log_chance: float) -> Explanation:
        text = " ".join(words)
        log_chance -= _PER_UNLIKENESS * (1 - parse.confidence)
        if parse.intent == REMARK:
            return Explanation(Kind.TALK, log_chance, text)
        if parse.loose:
            log_chance = min(log_chance, self._picked_out(words, parse))
        going_on = _ANOTHER_CLAUSE if len(words) > 1 else 0.0
        listing = bool(parse.intent["letters"]) and looks_spelled(words[-2:], 1.0)
        return Explanation(Kind.PHRASE, log_chance, text, self._is_wanted(parse), going_on, listing)

    def _picked_out(self, words: Words, parse: Parse | None) -> float:
        """The most that a reading can have which leaves the other words unexplained."""
        odds = _BURIED if parse and _is_buried(parse, words) else _DOUBTED
        return self._as_talk(words).log_chance + log(odds)

    def _as_talk(self, words: Words) -> Explanation:
        if HESITATIONS.issuperset(words):
            hesitating = any(word.isalpha() for word in words)
            log_chance = log(_NOISE if words else _WORDLESS) + log_chance_as_padding(words)
            return Explanation(Kind.NOISE, log_chance, going_on=float(hesitating))
        vocabulary, amid_chatter = self._vocabulary, self._expectation.amid_chatter
        log_chance = sum(map(log_chance_in_talk, words))
        chance = _TALK_AMID_CHATTER if amid_chatter else _TALK
        if len(words) == 1:
            log_chance = min(log_chance, log(_COMMONEST_ALONE))
            chance = min(_LONE_WORD_BESIDE.get(slot, _LONE_WORD) for slot in ("", *vocabulary.bare))
        elif len(words) == 2 and not vocabulary.open_ended:
            log_chance = max(log_chance, log(_UNLISTED_WORD / chance))
        return Explanation(Kind.TALK, log(chance) + log_chance)


def _is_turn_of_phrase(parse: Parse, words: Words) -> bool:
    """Whether the parser has only picked a word out of some talk."""
    word = parse.intent["word"]
    picked_out = parse.loose or (parse.guessed and word in words[:-1])
    return picked_out and not stands_apart(word, words)


def _is_plain_talk(parse: Parse) -> bool:
    """Whether a list of names is only ordinary words, as any run of talk can be read."""
    names = parse.intent["names"].lower().splitlines()
    return sum(is_everyday(name) and name not in first_names() for name in names) > 1


def _is_buried(parse: Parse, words: Words) -> bool:
    """Whether its word has others on both sides and no owner, as in "make me a drift coffee"."""
    word = parse.intent["word"]
    inner = [it for it in words if it == word or it not in FILLERS][1:-1]
    return word in inner and _OWNING.isdisjoint(words[: words.index(word)])


def _evidence(words: Words) -> float:
    """The share of the odds that understood words earn: any noise can sound like two of them."""
    return min((len(words) - 1) / 3, 1.0)


def _explanation(phrase: Phrase) -> Explanation:
    kind = Kind.PHRASE if phrase.text else Kind.OPENING
    going_on = max(phrase.going_on, _ANOTHER_CLAUSE * (phrase.text in _LEAD_INS))
    return Explanation(
        kind, phrase.log_chance, phrase.text, phrase.wanted, going_on, phrase.listing
    )
