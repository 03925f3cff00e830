"""Reading the names of people who are not at the table yet."""

import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from voicehost.language.fillers import FILLERS, FUNCTION_WORDS, HESITATIONS
from voicehost.language.players import named_at
from voicehost.language.sentence import Fill, Sentence
from voicehost.language.tokens import Token

_MOST_WORDS = 3
_JOINERS = frozenset({"and", "then", "plus", "&", "+"})
# These belong with the name that follows. Grandma and Dad don't: they are names by themselves.
TITLES = frozenset(
    {"uncle", "aunt", "auntie", "aunty", "cousin", "mr", "mrs", "ms", "miss", "dr", "big", "little"}
)
_UNLIKELY = FUNCTION_WORDS | FILLERS
_NEVER = frozenset({"yes", "no", "me"})
_INSIDE_NAMES = frozenset({"the", "of"})  # Bob the Builder
_PEOPLE = frozenset({"{player}", "{name}", "{names}"})
_HEARD_AS_LETTERS = {"b": "Bea", "d": "Dee", "j": "Jay", "k": "Kay", "l": "Elle", "m": "Em"}

Span = tuple[int, int]


def name_at(said: Sentence, start: int) -> Iterator[Fill]:
    if known := _known_at(said, start):
        yield known
        return
    if (not said.typed and said.key(start) in _UNLIKELY) or _opens_request(said, start):
        return
    words = _words_from(said, start)
    most = _MOST_WORDS if said.typed else 1 + (said.key(start) in TITLES)
    for count, (first, _) in enumerate(words[:most], start=1):
        if count > 1 and (said.tokens[first].after_comma or said.key(first) in _JOINERS):
            return
        if _could_be_name(said, words[:count]):
            yield _fill(said, [words[:count]])


def names_at(said: Sentence, start: int) -> Iterator[Fill]:
    """Lists of names. Only in a list typed with commas can a space be part of any name."""
    words = _words_from(said, start)
    with_commas = said.typed and any(said.tokens[first].after_comma for first, _ in words[1:])
    names: list[list[Span]] = []
    name_is_open = False
    for first, end in () if _opens_request(said, start) else words:
        key = said.key(first)
        if names and first < names[-1][-1][1]:
            continue
        if not name_is_open and (known := _known_at(said, first)):
            names.append([(first, known.end)])
            yield _fill(said, names)
            continue
        if end == first + 1 and (key in _JOINERS or (key in HESITATIONS and not said.typed)):
            if not names:
                return
            name_is_open = False
            continue
        if name_is_open and not said.tokens[first].after_comma:
            names[-1].append((first, end))
        else:
            names.append([(first, end)])
        name_is_open = with_commas or key in TITLES
        if _could_be_name(said, names[-1], set_apart=with_commas or len(words) == 1):
            yield _fill(said, names)
        elif not (with_commas and len(names[-1]) > 1 and key in _INSIDE_NAMES):
            return


def _known_at(said: Sentence, start: int) -> Fill | None:
    """Somebody whom the host has met. Aloud, their name may come as other words, or several."""
    if said.typed or not said.expectation.known_names:
        return None
    # Not those at the table: "rename Di to Dee" gives a new name.
    players = said.expectation.players
    absent = tuple(name for name in said.expectation.known_names if name not in players)
    fills = named_at(said, start, absent)
    small = said.key(start) in _UNLIKELY
    return max(
        # "Mary" is only part of "Mary Jane", and may be somebody else.
        (fill for fill in fills if not fill.ways and not (small and fill.end == start + 1)),
        default=None,
    )


def _opens_request(said: Sentence, start: int) -> bool:
    """Whether the word goes before a name in some template: "remove Prya" is not two people."""
    if start + 1 == len(said.tokens) or said.tokens[start + 1].after_comma:
        return False
    nodes = (grammar.root.words.get(said.key(start)) for grammar in said.grammars)
    return any(node and not _PEOPLE.isdisjoint(node.slots) for node in nodes)


def _words_from(said: Sentence, start: int) -> list[Span]:
    """The tokens grouped into written words, so that Mary-Jane is one."""
    count = len(said.tokens)
    starts = [at for at in range(start, count) if at == start or not said.tokens[at].attached]
    return list(pairwise([*starts, count]))


def _could_be_name(said: Sentence, words: list[Span], *, set_apart: bool = True) -> bool:
    """A typed word by itself or between commas can be nearly anything; other words are sifted."""
    whole = [(first, said.key(first)) for first, end in words if end == first + 1]
    if len(words) > _MOST_WORDS or any(key in _NEVER for _, key in whole):
        return False
    if not said.typed:
        return not any(
            key in _UNLIKELY or (len(key) == 1 and key not in _HEARD_AS_LETTERS) for _, key in whole
        )
    if set_apart and len(words) == 1:
        return True
    return all(
        key not in _UNLIKELY
        or _has_name_capital(said.tokens[first])
        or (key in _INSIDE_NAMES and words[0][0] < first < words[-1][0])
        for first, key in whole
    )


def _fill(said: Sentence, names: list[list[Span]]) -> Fill:
    whole = [said.tokens[first] for name in names for first, end in name if end == first + 1]
    spelled_out = len(whole) > 1 and all(len(token.key) == 1 for token in whole)  # B, E, N
    return Fill(
        end=names[-1][-1][1],
        value="\n".join(_written(said, name[0][0], name[-1][1]) for name in names),
        doubt=int(spelled_out),
        fillers=sum(map(_is_filler, whole)),
    )


def _is_filler(token: Token) -> bool:
    if token.key in FILLERS:
        return not _has_name_capital(token)
    return unicodedata.category(token.key[0])[0] == "P"


def _has_name_capital(token: Token) -> bool:
    """Past the start of a line, a capital says that "So" or "An" is meant as a name."""
    return token.start > 0 and token.raw.istitle() and token.key != "i"


def _written(said: Sentence, start: int, end: int) -> str:
    if (known := _known_at(said, start)) and known.end == end:
        return known.value
    name = said.written(start, end).replace("\u2019", "'")
    if not said.typed and name in _HEARD_AS_LETTERS:
        return _HEARD_AS_LETTERS[name]
    last = said.tokens[end - 1]
    following = said.text[last.end : last.end + 1]
    if (following == ")" and "(" in name) or (following == "." == last.gap and end > start + 1):
        name += following
    if not name.islower() or not name[0].isalpha():
        return name
    # str.title() would also capitalise after every apostrophe and separate accent.
    return "".join(
        letter.upper() if before in " -." or name[:at] in ("o'", "d'") else letter
        for at, (before, letter) in enumerate(pairwise(" " + name))
    )
