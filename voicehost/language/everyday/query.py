"""A line made ready to be compared: its terms, what each costs to leave out, and its slots."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from voicehost.language.everyday.corpus import (
    corpus_at,
    slot_name,
    template_slot,
)
from voicehost.language.everyday.terms import (
    DECISIVE,
    PADDING,
    PLAIN,
    SMALL,
    Term,
    is_person,
    terms_of,
)
from voicehost.language.fillers import FILLERS, FUNCTION_WORDS
from voicehost.language.letters import BY_NAME
from voicehost.language.sentence import Fill, Sentence
from voicehost.language.slots import fills_at
from voicehost.language.tokens import spelling
from voicehost.phonetics.lexicon import EVERYDAY, entry_for

_SETTLED = 0.9
SOMEBODY, YOU = 1.2, 0.7  # a stray name or pronoun suggests that the line is for a neighbour
FOREIGN = 1.5  # a word that no request has: "kettle", "knitting"
_TILES = {"?": "blank", "*": "steal"}


class Filling(NamedTuple):
    end: int  # a position among the terms
    value: str
    doubt: float
    loose: bool  # almost any word would have done


class Query:
    """A line, or a clause of one, ready to be compared."""

    def __init__(self, said: Sentence) -> None:
        self.said = said
        self.corpus = corpus_at(said.expectation)
        self.words = [spelling([token]) or token.key for token in said.tokens]
        self.words = [w if w[:1].isalnum() else "um" for w in self.words]
        if self.words in (["mm", "hmm"], ["mm", "hm"]):  # two noises that make a word
            self.words = ["mhm", "um"]
        after = said.text[said.tokens[-1].end :].lstrip("! ")
        self.terms = terms_of(self.words, asked=after.startswith("?"))
        self._fillings: dict[tuple[str, int], list[Filling]] = {}
        self.players = {
            at: fill.value
            for start in range(len(said.tokens))
            for fill in fills_at(said, "{player}", start)
            if said.keys[start] not in FUNCTION_WORDS and not _is_letter(said, start, fill)
            for at in range(start, fill.end)
        }

    @cached_property
    def denials(self) -> set[int]:
        """The positions of words such as "not", "won't" and "might"."""
        return {term.token for term in self.terms if term.weight == DECISIVE}

    @cached_property
    def foreign(self) -> list[Term]:
        """The words that have no part in any request."""
        return [
            term
            for term in self.terms
            if term.weight == PLAIN
            and term.sense not in self.corpus.host_senses
            and self._placeholder(term) in ("", "{word}")
            and not self._rhymes(self.words[term.token])
        ]

    def delexicalised(self) -> tuple[Term, ...]:
        terms: list[Term] = []
        for term in self.terms:
            slot = self._placeholder(term)
            if slot == "{tile}" and terms and terms[-1].sense in ("{tile}", "{letters}"):
                terms[-1] = Term("{letters}", "{letters}", PLAIN)
            else:
                terms.append(Term(slot, slot, PLAIN) if slot else term)
        return tuple(terms)

    def _placeholder(self, term: Term) -> str:
        """The slot that a word most probably belongs in, if any."""
        if term.token < 0:
            return ""
        said, at = self.said, term.token
        key = said.keys[at]
        if at in self.players or (is_person(key) and said.expectation.kind != "name"):
            return "{player}"
        if self._is_article(at):
            return ""
        if len(key) == 1 and key.isalpha():
            is_word = key in "ai" and len(said.key(at + 1)) > 1 and said.key(at + 1) != "please"
            named = at > 0 and (said.keys[at - 1] in ("the", "an") or said.tokens[at].raw == "A")
            return "" if is_word and not named else "{tile}"
        if key.isdigit() and len(self.words) > 1 and term.sense not in self.corpus.senses:
            return "{number}"
        if self._is_plain_rhyme(term) and len(self.words) > 1:
            return "{word}"
        if term.sense in self.corpus.senses:
            return ""
        if fills_at(said, "{number}", at):
            return "{number}"
        return "{tile}" if key in BY_NAME or key.removesuffix("s") in BY_NAME else "{word}"

    @cached_property
    def costs(self) -> list[float]:
        """What it costs to leave each term out."""
        return list(map(self._cost_without, self.terms))

    def _cost_without(self, term: Term) -> float:
        if term.token in self.players:
            is_speaker = self.players[term.token] == self.said.expectation.speaker
            return SMALL if is_speaker else SOMEBODY
        if term.sense == "he" or (term.sense == "i" and term.token - 1 in self.players):
            return SOMEBODY
        if term.sense == "yes" and self.said.expectation.kind == "yes-no":
            return PLAIN
        if term.sense in ("you", "your") and term.weight > PADDING:
            return YOU
        return FOREIGN if term in self.foreign or self._is_plain_rhyme(term) else term.weight

    def fillings_at(self, slot: str, at: int) -> list[Filling]:
        if (slot, at) not in self._fillings:
            token = self.terms[at].token
            begins_word = token >= 0 and (at == 0 or self.terms[at - 1].token != token)
            self._fillings[slot, at] = [
                Filling(sum(term.token < end for term in self.terms), value, doubt, loose)
                for end, value, doubt, loose in (self._filled(slot, at) if begins_word else ())
            ]
        return self._fillings[slot, at]

    def _filled(self, slot: str, at: int) -> Iterator[tuple[int, str, float, bool]]:
        """As the grammar's own slots, but wary of the small words that any sentence has."""
        said, term = self.said, self.terms[at]
        start, expectation = term.token, said.expectation
        narrow, kind = slot_name(slot).rstrip("23"), slot_name(template_slot(slot))
        small = said.keys[start] in FUNCTION_WORDS or said.keys[start] in FILLERS
        if kind in ("name", "names"):
            yield from self._names(slot, at)
            return
        if narrow == "player" and is_person(said.keys[start]) and start not in self.players:
            yield start + 1, self.words[start], 0.1, False
        for fill in fills_at(said, template_slot(slot), start):
            end, value = fill.end, fill.value
            if fill.opening:
                continue
            if kind == "word":
                rhymes, revealed = self._rhymes(value), value in expectation.likely_words
                if (narrow == "revealed" and not revealed) or (narrow == "rhyme" and not rhymes):
                    continue
                if rhymes or revealed:
                    yield end, value, 1.0 if small else 0.1 * (narrow != "revealed"), small
                elif self._could_be_any_word(term) and " " not in value:
                    doubt = 0.08 + 0.12 * (term.sense in self.corpus.senses)
                    yield end, value, doubt + 0.6 * (said.key(start - 1) in ("a", "an")), True
            elif kind.endswith("player"):
                if narrow != "speaker" or value == expectation.speaker:
                    yield end, value, (0.8 if small else 0.0) + 0.02 * (narrow == kind), False
            elif kind == "letters":
                wordy = sum(len(key) > 1 and key in FUNCTION_WORDS for key in said.keys[start:end])
                if len(value) > 1 + self._is_article(start):
                    letters = " ".join(_TILES.get(letter, letter) for letter in value.upper())
                    yield end, letters, 0.5 * wordy + 0.4 * (len(value) == 2), False
            elif kind == "number":
                yield end, value, 0.3 * small, False
            else:
                is_word = self._placeholder(term) != "{tile}" and end == start + 1
                doubt = (
                    1.0 if small or (said.typed and said.keys[start] in BY_NAME) else 0.1
                ) * is_word
                yield end, _TILES.get(value, value), doubt, is_word and small

    def _is_article(self, position: int) -> bool:
        """The "a" of "a K", which begins no spelling."""
        said = self.said
        lone = len(said.key(position + 1)) == 1 and len(said.key(position + 2)) != 1
        return said.tokens[position].raw == "a" and lone and len(said.key(position - 1)) != 1

    def _could_be_any_word(self, term: Term) -> bool:
        key = self.said.keys[term.token]
        if term.weight != PLAIN or key in FUNCTION_WORDS or key in FILLERS or len(key) == 1:
            return False
        if key.endswith("thing") or key in ("none", "loads", "lots"):
            return False
        return term.token not in self.players and key != self.said.expectation.card

    def _names(self, slot: str, at: int) -> Iterator[tuple[int, str, float, bool]]:
        said, start = self.said, self.terms[at].token
        asked = said.expectation.kind == "name"
        owning = slot.endswith("'s")
        for end, value, *_ in fills_at(said, template_slot(slot).removesuffix("'s"), start):
            if value.endswith("'s") != owning:
                continue
            value = value.removesuffix("'s")
            terms = [term for term in self.terms if start <= term.token < end]
            evident = all(self.is_name(term.token) for term in terms if term.stem != "and")
            if evident:
                yield end, value.replace("\n", ", "), 0.02, False
            elif asked and end == start + 1 and terms[0].weight == PLAIN and said.text.islower():
                yield end, value, 0.3 if terms[0].sense in self.corpus.senses else 0.15, True

    def is_name(self, position: int) -> bool:
        token = self.said.tokens[position]
        word = self.words[position].removesuffix("'s")
        if token.key in FUNCTION_WORDS or len(word) < 2:
            return False
        if is_person(word) and word not in ("kids", "boys", "girls"):
            return True
        opens = not self.said.text[: token.start].strip() or not set(".!?").isdisjoint(token.gap)
        if token.raw[0].isupper() and not opens:
            return True
        if word in map(str.lower, self.said.expectation.known_names):
            return True
        (term, *_) = terms_of([word])
        unlisted = term.sense not in self.corpus.senses and term.weight == PLAIN
        return unlisted and entry_for(word).kind != EVERYDAY

    def _is_plain_rhyme(self, term: Term) -> bool:
        return term.weight == PLAIN and self._rhymes(self.words[term.token])

    def _rhymes(self, word: str) -> bool:
        return word != self.said.expectation.card and bool(self.said.rhyme(word))


def _is_letter(said: Sentence, start: int, player: Fill) -> bool:
    """The D of "take a D", which only sounds like somebody's name."""
    return player.end == start + 1 and len(said.keys[start]) == 1 and len(player.value) > 1


query_for = lru_cache(maxsize=32)(Query)  # one line is asked about in several ways
