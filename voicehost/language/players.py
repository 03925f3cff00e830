"""Finding a player at the table in an utterance, by spelling, by sound or by seat."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache

from rapidfuzz.distance import OSA

from voicehost import phonetics
from voicehost.language.fillers import FUNCTION_WORDS
from voicehost.language.numbers import numbers_at
from voicehost.language.sentence import Fill, Sentence, Way
from voicehost.language.sounds import sounds_of
from voicehost.language.tokens import keys_of, spelling, tokenise, tokens_of
from voicehost.phonetics import Accent

_POSSESSIVE_ENDINGS = (("Z",), ("S",), ("IH0", "Z"))
_TEAM_JOINER = re.compile(r" (?:and|&|\+) ", re.IGNORECASE)

Index = Mapping[str, set[str]]


class NameIndex:
    """The players, indexed by each way of referring to them."""

    def __init__(
        self, players: tuple[str, ...], taught: tuple[tuple[str, str], ...], accent: Accent
    ) -> None:
        self._accent = accent
        seats = {person: name for name in players for person in members(name)}
        seats |= {name: name for name in players}
        self._said_as = [(name, person) for person, name in seats.items()]
        self._said_as += [(seats[person], words) for person, words in taught if person in seats]
        self._said_as += [
            (name, " and ".join(order)) for name in players for order in _orders(members(name))
        ]
        parts = [(name, keys_of(tokenise(words))) for name, words in self._said_as]
        # Generous, because a name's sound may come as more or longer words: "sigh" for Cy.
        self.most_tokens = max(len(keys) for _, keys in parts) + 2
        self.most_letters = max(len("".join(keys)) for _, keys in parts) + 5
        self.could_begin = lru_cache(maxsize=1024)(self._could_begin)
        self.by_writing = _index((name.casefold(), name) for name in players)
        self.by_key = _index(("".join(keys), name) for name, keys in parts)
        self.by_part = _index(
            (key, name)
            for name in players
            for key in keys_of(tokenise(name))
            if len(key) > 1 and key not in FUNCTION_WORDS
        )

    @cached_property
    def by_sound(self) -> Index:
        return self._sounds(((),))

    @cached_property
    def by_possessive_sound(self) -> Index:
        return self._sounds(_POSSESSIVE_ENDINGS)

    def _could_begin(self, word: str) -> bool:
        """A quick test of a recogniser's word, which nearly all fail."""
        (token, *_) = tokens_of([word])
        stem = token.key.removesuffix("s")
        if {stem, token.key} & self.by_part.keys() or any(
            known.startswith(stem) for known in self.by_key
        ):
            return True
        openings = tuple(map(_unstressed, sounds_of(word, self._accent)))
        names = (*self.by_sound, *self.by_possessive_sound)
        return any(_unstressed(sound).startswith(openings) for sound in names)

    def _sounds(self, endings: tuple[tuple[str, ...], ...]) -> Index:
        return _index(
            (phonetics.sound_key(phones + ending, self._accent), name)
            for name, words in self._said_as
            for phones in phonetics.pronunciations(words)
            for ending in endings
            if phones
        )


def members(name: str) -> list[str]:
    """The people who share a team's seat, as in "Ann and Tom". None for anybody else's."""
    people = _TEAM_JOINER.split(name)
    return people if len(people) > 1 and all(people) else []


def _orders(people: list[str]) -> list[list[str]]:
    return [people, people[::-1]] if people else []


_index_of = lru_cache(maxsize=8)(NameIndex)


def player_at(said: Sentence, start: int, *, possessive: bool = False) -> Iterator[Fill]:
    """Each player who may be named from `start` on. Words that fit two players name neither."""
    yield from named_at(said, start, said.expectation.players, possessive=possessive)
    yield from _seat_at(said, start)


def named_at(
    said: Sentence, start: int, people: tuple[str, ...], *, possessive: bool = False
) -> Iterator[Fill]:
    if not people:
        return
    index = _index_of(people, said.expectation.name_sounds, said.expectation.accent)
    if not (said.typed or index.could_begin(said.tokens[start].raw)):
        return
    for end in range(start + 1, min(start + index.most_tokens, len(said.tokens)) + 1):
        if sum(map(len, said.keys[start:end])) > index.most_letters:
            break
        for doubt, names in enumerate(_candidates(said, index, start, end, possessive)):
            if len(names) == 1:
                yield Fill(end, min(names), doubt=int(doubt > 1 + possessive))
            if names:
                break
        else:
            if names := _by_part(said, index, start, end, possessive):
                if len(names) == 1:
                    yield Fill(end, min(names), doubt=1, ways=(Way("part"),))
            elif said.mending and len(names := _misspelt(said, index, start, end)) == 1:
                yield Fill(end, min(names), typos=1)


def _candidates(
    said: Sentence, index: NameIndex, start: int, end: int, possessive: bool
) -> Iterator[set[str]]:
    """The players that the tokens could name, by each test in turn from the surest."""
    nobody: set[str] = set()
    keys = said.keys[start:end]
    key = "".join(keys)
    yield index.by_writing.get(said.written(start, end).casefold(), nobody)
    spelled_out = len(keys) > 1 and len(key) == len(keys)
    names = index.by_key.get(key, nobody)
    # D, I is a spelling and not Di, but D, J is DJ.
    yield {name for name in names if not (spelled_out and name.isalpha() and name[1:].islower())}
    if spelled_out:
        return
    yield index.by_key.get(_stem(said, key, end, possessive), nobody)
    if not said.typed:
        words = " ".join(spelling([token]) for token in said.tokens[start:end])
        sounds = sounds_of(words, said.expectation.accent)
        # "And" and "an" can sound like Ann, and nearly always are what they seem.
        if key != "and":
            yield _look_up(index.by_sound, sounds)
        if possessive:
            yield _look_up(index.by_possessive_sound, sounds)


def _stem(said: Sentence, key: str, end: int, possessive: bool) -> str:
    """Without its apostrophe, a bare "bens" or "dis" is more likely some other word."""
    owning = possessive or len(said.tokens) > 1 or said.tokens[end - 1].raw.lower().endswith("'s")
    return key.removesuffix("s") if owning else key


def _by_part(said: Sentence, index: NameIndex, start: int, end: int, possessive: bool) -> set[str]:
    if end > start + 1:
        return set()
    key = said.key(start)
    return index.by_part.get(key) or index.by_part.get(_stem(said, key, end, possessive), set())


def _misspelt(said: Sentence, index: NameIndex, start: int, end: int) -> set[str]:
    key = "".join(said.keys[start:end])
    if len(key) < 3 or key in FUNCTION_WORDS or min(map(len, said.keys[start:end])) < 2:
        return set()
    near = [
        known
        for known in index.by_key
        for form in (key, key.removesuffix("s"))
        # With another initial a short name is somebody else: Ken is no slip for Ben.
        if (len(known) > 4 or form[:1] == known[:1] or sorted(form) == sorted(known))
        and OSA.distance(form, known) <= (2 if len(known) >= 8 else 1)
    ]
    return _look_up(index.by_key, near)


def _seat_at(said: Sentence, start: int) -> Iterator[Fill]:
    if said.key(start) not in ("seat", "player"):
        return
    players = said.expectation.players
    position = start + 2 if said.key(start + 1) == "number" else start + 1
    number = said.key(position)
    for form in {number, number.removesuffix("s")}:
        for _, seat, *_ in numbers_at([form], 0, typed=said.typed):
            if seat.isdigit() and 1 <= int(seat) <= len(players):
                yield Fill(position + 1, players[int(seat) - 1], doubt=1, ways=(Way("seat"),))


def _unstressed(sound: str) -> str:
    return sound.replace("1", "")


def _index(pairs: Iterable[tuple[str, str]]) -> Index:
    index = defaultdict(set)
    for form, name in pairs:
        index[form].add(name)
    return dict(index)


def _look_up(index: Index, forms: Iterable[str]) -> set[str]:
    return {name for form in forms for name in index.get(form, ())}
