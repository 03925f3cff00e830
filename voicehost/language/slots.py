"""What can fill each `{slot}` of a template."""

from collections.abc import Callable, Iterator
from functools import partial

from voicehost.language.fillers import CORRECTIONS, FILLERS, FUNCTION_WORDS
from voicehost.language.names import name_at, names_at
from voicehost.language.numbers import in_words, numbers_at
from voicehost.language.players import player_at
from voicehost.language.sentence import Fill, Sentence
from voicehost.language.sounds import rhymes_in_full
from voicehost.language.spelling import blank_note_at, letter_at, letters_at, tile_at
from voicehost.language.tokens import UNKNOWN, spelling

LONGEST_WORD = 45

_TILE_WORDS = {"?": "blank", "*": "steal"}


def word_at(said: Sentence, start: int) -> Iterator[Fill]:
    if said.tokens[start].hyphenated:
        return
    end = start + 1
    while end < len(said.tokens) and said.tokens[end].hyphenated:
        end += 1
    key = "".join(said.keys[start:end])
    spelled_out = end - start == len(key) > 1  # B-L-U-E
    if spelled_out or UNKNOWN in key or len(key) > LONGEST_WORD:
        return
    word = spelling(said.tokens[start:end])
    if word[:1].isdigit() and (number := in_words(said.tokens[start].raw.lower())):
        if end == start + 1:
            yield Fill(end, number, doubt=1)  # where a {number} fits as well, it is that
    elif word[:1].isalpha() and not any(map(str.isdigit, key)):
        yield Fill(end, word, fillers=int(word in FILLERS and not said.rhyme(word)))


def _two_words_at(said: Sentence, first: Fill) -> Iterator[Fill]:
    """A rhyme in two words: "know it" for POET, or "my word is ice cream" for DREAM."""
    card, accent = said.expectation.card_phones, said.expectation.accent
    if not card or first.end == len(said.tokens) or said.tokens[first.end].after_comma:
        return
    keys = said.keys[first.end - 1 : first.end + 1]
    if not (FILLERS | CORRECTIONS).isdisjoint(keys) or said.rhyme(first.value):
        return
    for second in word_at(said, first.end):
        both = f"{first.value} {second.value}"
        if rhymes_in_full(both, card, accent):
            yield Fill(second.end, both)
        elif FUNCTION_WORDS.isdisjoint(keys) and said.rhyme(second.value):
            yield Fill(second.end, both, opening=3)  # by itself, "good luck" is only talk


def _word_or_its_letters_at(said: Sentence, start: int) -> Iterator[Fill]:
    for word in word_at(said, start):
        yield word
        if note := blank_note_at(said, word.end):
            yield word._replace(end=note.end, ways=note.ways)
        yield from _two_words_at(said, word)
    if said.mending:
        for end, letters, *_ in letters_at(said, start):
            if end - start == len(letters) > 2 and letters == "".join(said.keys[start:end]):
                yield Fill(end, letters, doubt=1)


def _letters_at(said: Sentence, start: int) -> Iterator[Fill]:
    yield from letters_at(said, start)
    if said.mending:
        # A typist may leave out the spaces, but not so that any stray word is a spelling.
        for word in word_at(said, start):
            letters = "".join(said.keys[start : word.end])
            if letters.isascii():
                yield Fill(word.end, letters, fillers=word.fillers, opening=1)


def _number_at(said: Sentence, start: int) -> Iterator[Fill]:
    return numbers_at(said.keys, start, typed=said.typed)


def _text_at(said: Sentence, start: int) -> Iterator[Fill]:
    if not said.typed:
        return
    last = len(said.tokens)
    for end in range(start + 1, last):
        yield Fill(end, said.written(start, end), doubt=1)
    yield Fill(last, said.text[said.tokens[start].start :].strip())


_READERS: dict[str, Callable[[Sentence, int], Iterator[Fill]]] = {
    "{word}": _word_or_its_letters_at,
    "{player}": player_at,
    "{player}'s": partial(player_at, possessive=True),
    "{other_player}": player_at,
    "{other_player}'s": partial(player_at, possessive=True),
    "{tile}": tile_at,
    "{letter}": letter_at,
    "{new_letter}": letter_at,
    "{letters}": _letters_at,
    "{number}": _number_at,
    "{name}": name_at,
    "{names}": names_at,
    "{text}": _text_at,
}


def fills_at(said: Sentence, slot: str, start: int) -> list[Fill]:
    """Every way to fill a slot, written as in its template, from `start` on."""
    if (slot, start) not in said.fills:
        said.fills[slot, start] = list(_READERS[slot](said, start))
    return said.fills[slot, start]


def in_plain_words(slot: str, value: str) -> str:
    """The plainest way to say a slot's value, which its reader gives back unchanged."""
    if slot in ("{letters}", "{tile}", "{letter}", "{new_letter}"):
        return " ".join(_TILE_WORDS.get(tile, tile) for tile in value.lower())
    if slot == "{number}":
        return (in_words(value) or value).replace("-", " ")
    return value.replace("\n", " and ") + slot.partition("}")[2]
