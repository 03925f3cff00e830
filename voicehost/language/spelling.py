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
from voicehost.language.sentence import Fill, Sentence, Way
from voicehost.language.sounds import has_homophone_starting, is_everyday
from voicehost.language.tokens import Token

BLANK = "?"  # in a spelling, where the speller hasn't said which letter it is

_NAME, _NATO, _DOUBLE, _BLANK = (Way("name"),), (Way("nato"),), (Way("double"),), (Way("blank"),)
_PAUSE, _WITHDRAWN, _NOTE = (Way("pause"),), (Way("withdrawn"),), (Way("note"),)
_ARTICLES = frozenset({"a", "an", "the", "my"})
_BEFORE_ARTICLE = (("a",), ("and",), ("then",))
_NOTE_OPENINGS = frozenset({"using", "with", "use", "and"})
_LINK_OPENINGS = frozenset(link[0] for link in EXAMPLE_LINKS)
_STANDS_FOR = frozenset({"for", "as", "is"})
_HEDGES = frozenset({"think", "hope", "guess", "reckon", "believe", "suppose"})  # after "I"


def letter_at(said: Sentence, start: int) -> Iterator[Fill]:
    """Each reading of one letter. "B, sorry, D" is D."""
    for letter in _plain_letter_at(said, start):
        yield letter
        if position := _after_correction(said, letter.end):
            for better in _plain_letter_at(said, position):
                yield better._replace(ways=letter.ways + _WITHDRAWN + better.ways)


def _plain_letter_at(said: Sentence, start: int) -> Iterator[Fill]:
    if said.key(start) in ("letter", "capital"):
        start += 1
    key, following = said.key(start), said.key(start + 1)
    if (key, following) == ("double", "u"):
        yield from _with_example(said, Fill(start + 2, "W", ways=_NAME))
    if (letter := BY_NAME.get(key) or BY_NATO.get(key)) and not _is_plural(said, start):
        ways = _NAME if key in BY_NAME else _NATO
        yield from _with_example(said, Fill(start + 1, letter, ways=ways))
    if letter := BY_TWO_WORDS.get((key, following)):
        ways = _NAME if letter == "W" else _NATO
        yield from _with_example(said, Fill(start + 2, letter, ways=ways))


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
    ways: tuple[Way, ...] = ()
    while step := _next_letters(said, position):
        letters, ways = letters + step.value.lower(), ways + step.ways
        if letters.strip(BLANK) and not (said.typed and _is_one_word(said.keys[start : step.end])):
            once = _said_once(letters, ways)
            yield Fill(step.end, once, ways=ways)
            if note := blank_note_at(said, step.end):
                named = once.replace(BLANK, note.value.lower(), 1)
                yield Fill(note.end, named, ways=ways + note.ways)
        position = _after_pause(said, step.end)
        if position == step.end and BLANK in letters and said.key(position) == "and":
            position += 1  # as the host lists tiles: "A, a blank and E"
        elif said.key(position) == "and" and _blank_at(said, position + 1):
            position += 1
        ways += _PAUSE * (position - step.end)
        if corrected := _after_correction(said, position):
            # "R, E, B, sorry, D" mends one letter; "R, E, B, sorry, R, E, D" starts again.
            first = _next_letters(said, corrected)
            again = first and first.value.lower() == letters[0] and _next_letters(said, first.end)
            ways += _WITHDRAWN + (Way("restarted"),) * (len(letters) - 1) * bool(again)
            letters, position = "" if again else letters[:-1], corrected


def blank_note_at(said: Sentence, start: int) -> Fill | None:
    """What may follow a word or its spelling: "using my blank for the C"."""
    if said.key(start) not in _NOTE_OPENINGS:
        return None
    position = start + 1 + (said.key(start + 1) in _ARTICLES)
    if said.key(position) != "blank":
        return None
    blank = _standing_for(said, position + 1)
    if said.key(start) == "and" and (said.key(position + 1) != "is" or blank.value == BLANK):
        return None  # "C, A and a blank for T" is still the spelling
    return blank._replace(ways=blank.ways + _NOTE)


def _said_once(letters: str, ways: tuple[Way, ...]) -> str:
    """The host reads back "O, X. Oscar, X-ray", and so may a player."""
    half = len(letters) // 2
    echoed = half > 1 and letters == letters[:half] * 2 and ways == _NAME * half + _NATO * half
    return letters[:half] if echoed else letters


def _blank_at(said: Sentence, start: int) -> Fill | None:
    key = said.key(start)
    if key in _ARTICLES and said.key(start + 1) == "blank":
        return None if key == "a" and _is_letter_a(said, start) else _blank_at(said, start + 1)
    if key == "blank" or (key == BLANK and start + 1 < len(said.tokens)):
        return _standing_for(said, start + 1)
    return None


def _is_letter_a(said: Sentence, position: int) -> bool:
    """Before "blank": it is a letter in "A blank E", and not in "B, a blank and E"."""
    token, blank = said.tokens[position : position + 2]
    if blank.after_comma:
        return True
    if said.typed and position and any(map(_is_capital_letter, said.tokens)):
        return _is_capital_letter(token)
    hand = said.expectation.hand.upper()
    listed = "and" in said.keys[position:] or said.keys[position - 1 : position] in _BEFORE_ARTICLE
    return not listed and (not hand or "A" in hand)


def _is_capital_letter(token: Token) -> bool:
    return len(token.raw) == 1 and token.raw.isupper()


def _standing_for(said: Sentence, start: int) -> Fill:
    """The letter that a blank is said to be, from just after the word "blank"."""
    if said.key(start) in _STANDS_FOR:
        after_article = said.key(start + 1) in _ARTICLES and _longest(said, start + 2)
        # "Blank for A, C, E" has no article.
        if after_article and said.key(start + 1) == "a" and said.tokens[start + 2].after_comma:
            after_article = None
        if letter := after_article or _longest(said, start + 1):
            return letter._replace(ways=letter.ways + _BLANK)
    return Fill(start, BLANK, ways=_BLANK)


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
    if blank := _blank_at(said, start):
        return blank
    if said.key(start) == "i" and said.key(start + 1) in _HEDGES:
        return None
    times = REPEATS.get(said.key(start))
    repeated = _longest(said, start + 1) if times else None
    if times and repeated and not _means_w(said, start, repeated):
        return Fill(repeated.end, repeated.value * times, ways=repeated.ways + _DOUBLE)
    letter = _longest(said, start)
    if letter and said.key(letter.end) == "twice":
        return Fill(letter.end + 1, letter.value * 2, ways=(*letter.ways, Way("twice")))
    return letter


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
    for link in EXAMPLE_LINKS if said.key(letter.end) in _LINK_OPENINGS else ():
        position = letter.end + len(link)
        if said.keys[letter.end : position] != link:
            continue
        if pair := BY_TWO_WORDS.get((said.key(position), said.key(position + 1))):
            yield _by_example(letter, position + 2, pair, "".join(said.keys[position:][:2]))
            continue
        example = said.key(position)
        small = example in FUNCTION_WORDS or example in FILLERS  # "take B for now"
        named = example in map(str.lower, said.expectation.players)  # "A, C, E for Di"
        if (small or named) and example[0].upper() != letter.value:
            continue
        if len(example) > 1 and example.isascii() and example.isalpha():
            end = position + 1
            while end < len(said.tokens) and said.tokens[end].hyphenated and len(said.key(end)) > 1:
                end += 1
            yield _by_example(letter, end, _letter_meant(said, letter.value, example), example)


def _by_example(letter: Fill, end: int, meant: str, example: str) -> Fill:
    way = Way("example" if meant == letter.value else "overruled", example)
    return Fill(end, meant, ways=(way,))


def _letter_meant(said: Sentence, letter: str, example: str) -> str:
    """A whole word is heard better than a letter, so its initial wins unless both can be right."""
    initial = example[0].upper()
    if initial == letter or (letter == "X" and "x" in example):
        return letter
    if not said.typed and has_homophone_starting(example, letter, said.expectation.accent):
        return letter
    return initial
