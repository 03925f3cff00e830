"""Reading letters out of an utterance: names, NATO words, examples and doubles, mixed freely."""

from collections.abc import Iterator

from rapidfuzz.distance import OSA

from voicehost.language.fillers import CORRECTIONS, FILLERS, FUNCTION_WORDS, HESITATIONS
from voicehost.language.letters import (
    BY_NAME,
    BY_NATO,
    BY_TWO_WORDS,
    EXAMPLE_LINKS,
    REPEATS,
    SPECIAL_TILES,
)
from voicehost.language.sentence import Fill, Sentence
from voicehost.language.sounds import has_homophone_starting, is_everyday


def letter_at(said: Sentence, start: int) -> Iterator[Fill]:
    """Each reading of one letter. "B, sorry, D" is D."""
    for letter in _plain_letter_at(said, start):
        yield letter
        if position := _after_correction(said, letter.end):
            yield from _plain_letter_at(said, position)


def _plain_letter_at(said: Sentence, start: int) -> Iterator[Fill]:
    if said.key(start) in ("letter", "capital"):
        start += 1
    key, following = said.key(start), said.key(start + 1)
    if (key, following) == ("double", "u"):
        yield from _with_example(said, Fill(start + 2, "W"))
    if (letter := BY_NAME.get(key) or BY_NATO.get(key)) and not _is_plural(said, start):
        yield from _with_example(said, Fill(start + 1, letter))
    if letter := BY_TWO_WORDS.get((key, following)):
        yield from _with_example(said, Fill(start + 2, letter))


def tile_at(said: Sentence, start: int) -> Iterator[Fill]:
    if special := SPECIAL_TILES.get(said.key(start)):
        yield Fill(start + 1, special)
    yield from letter_at(said, start)
    key = said.key(start)  # "any bees?", "any E's?"
    plural = key.endswith("s") and key not in BY_NAME and key not in FUNCTION_WORDS
    if (plural or _is_plural(said, start)) and key[:-1] in BY_NAME:
        yield Fill(start + 1, BY_NAME[key[:-1]], doubt=1)


def letters_at(said: Sentence, start: int) -> Iterator[Fill]:
    """Each run of letters, shortest first."""
    letters, position = "", start
    while step := _next_letters(said, position):
        letters += step.value.lower()
        if not (said.typed and _is_one_word(said.keys[start : step.end])):
            yield Fill(step.end, letters)
        position = _after_pause(said, step.end)
        if corrected := _after_correction(said, position):
            # "R, E, B, sorry, D" mends one letter; "R, E, B, sorry, R, E, D" starts again.
            first = _next_letters(said, corrected)
            again = first and first.value.lower() == letters[0] and _next_letters(said, first.end)
            letters, position = "" if again else letters[:-1], corrected


def _is_one_word(keys: tuple[str, ...]) -> bool:
    """Nobody types "tea" for a lone T, or "x-ray" for an X."""
    return len(keys[0]) > 1 if len(keys) == 1 else len(keys) == 2 and "".join(keys) in BY_NATO


def announces(said: Sentence, word: str, letters: str) -> bool:
    """Whether `word` is the word that `letters` spell, though it might be a letter itself."""
    if len(word) >= 4 and word in BY_NATO:
        # In "Lima, India, Mike, Alpha" it is the first of its own letters.
        apart = OSA.distance(word, letters)
        return apart <= min(len(word) // 3, OSA.distance(word, word[0] + letters))
    if len(letters) < 2:
        return False
    if said.typed or word not in BY_NAME:
        return word == letters
    # The recogniser may write the word "sea" as "c" or "see"; but R, A, R, E is "rare".
    letter = BY_NAME[word]
    return (
        BY_NAME.get(letters) == letter
        and (word == letters or len(letters) > 2 or letters == "be")
        and not is_everyday(letter.lower() + letters)
    )


def _is_plural(said: Sentence, position: int) -> bool:
    return said.tokens[position].raw.lower().endswith("'s")


def _next_letters(said: Sentence, start: int) -> Fill | None:
    """The longest reading of one letter, or of a doubled one."""
    times = REPEATS.get(said.key(start))
    repeated = _longest(said, start + 1) if times else None
    if times and repeated and not _means_w(said, start, repeated):
        return Fill(repeated.end, repeated.value * times)
    return _longest(said, start)


def _means_w(said: Sentence, start: int, repeated: Fill) -> bool:
    if said.key(start) != "double" or said.key(start + 1) not in ("you", "u"):
        return False
    if repeated.end > start + 2:  # an example settles it
        return repeated.value != "U"
    if said.key(start + 1) == "you":
        return True
    # Aloud the two sound alike, so the speller's tiles decide.
    hand = said.expectation.hand.upper()
    return not said.typed and bool(hand) and hand.count("U") < 2 and "W" in hand


def _longest(said: Sentence, start: int) -> Fill | None:
    return max(_plain_letter_at(said, start), default=None)


def _after_pause(said: Sentence, position: int) -> int:
    while True:
        key = said.key(position)
        # Aloud, "and" among letters is more often a misheard N than a word.
        joins = key == "and" and (said.typed or said.key(position + 1) == "then")
        if not (joins or key == "then" or key in HESITATIONS):
            return position
        position += 1


def _after_correction(said: Sentence, start: int) -> int | None:
    """Where the speaker goes on after "no", "sorry" or "I mean", if they said any."""
    position = start
    while said.key(position) in CORRECTIONS or said.key(position + 1) in ("mean", "meant"):
        position = _after_pause(said, position + 1)
    return position if position > start else None


def _with_example(said: Sentence, letter: Fill) -> Iterator[Fill]:
    yield letter
    for link in EXAMPLE_LINKS:
        position = letter.end + len(link)
        if said.keys[letter.end : position] != link:
            continue
        if pair := BY_TWO_WORDS.get((said.key(position), said.key(position + 1))):
            yield Fill(position + 2, pair)
            continue
        example = said.key(position)
        small = example in FUNCTION_WORDS or example in FILLERS  # "take B for now"
        if small and example[0].upper() != letter.value:
            continue
        if len(example) > 1 and example.isascii() and example.isalpha():
            end = position + 1
            while end < len(said.tokens) and said.tokens[end].hyphenated and len(said.key(end)) > 1:
                end += 1
            yield Fill(end, _letter_meant(said, letter.value, example))


def _letter_meant(said: Sentence, letter: str, example: str) -> str:
    """A whole word is heard better than a letter, so its initial wins unless both can be right."""
    initial = example[0].upper()
    if initial == letter or (letter == "X" and "x" in example):
        return letter
    if not said.typed and has_homophone_starting(example, letter, said.expectation.accent):
        return letter
    return initial
