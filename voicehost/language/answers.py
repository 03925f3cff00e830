"""Finding the answer in a longer utterance that no template fits."""

import re
from itertools import pairwise

from voicehost.language.fillers import (
    AFTERTHOUGHTS,
    CORRECTIONS,
    FILLERS,
    FUNCTION_WORDS,
    HESITATIONS,
    MENDING,
    MENTIONING,
    NEVER_ALONE,
)
from voicehost.language.grammar import Grammar
from voicehost.language.matching import Match, matches
from voicehost.language.sentence import Sentence
from voicehost.language.slots import fills_at, word_at
from voicehost.language.sounds import rhymes_in_full
from voicehost.phonetics import in_dictionary

_LONGEST = 16  # words; anything longer is conversation
_MOST_TOPICS = 5  # as is anything with more words than these that aren't small
_REPORTING = frozenset({"said", "says", "has", "had", "got", "wrote", "put"})
_COMPANY = frozenset({"everyone", "everybody", "guys", "folks", "all"})
_OWN = frozenset({"i", "ill", "im", "ive", "id", "my", "mine", "mines", "me", "too", "also"})
_AFTER_AN_ANSWER = FILLERS | CORRECTIONS | {"too", "as", "this", "i", "not", "because", "but"}
_AFTER_A_VERB = frozenset({"me", "us", "you", "it", "the", "a", "of", "is", "was"})
_OBJECTS = frozenset({"us", "some", "the", "him", "her", "them", "your", "yourself"})
_DESCRIBING = re.compile(r"(?<=...)(ous|ful|[ai]ble|tic|ive|less|[^i]ly|cky|aky)$")
_PARTICIPLE = re.compile(r"(?<=...)(ing|[^e]ed)$")
_DENIALS = frozenset({"not", "isnt", "wasnt", "didnt", "never"})


def buried_answer(said: Sentence, wanted: Grammar) -> str | None:
    """The one word offered as the answer. Of two, the second counts only as a correction."""
    topics = [key for key in said.keys if key not in FUNCTION_WORDS and key not in FILLERS]
    if len(said.tokens) > _LONGEST or len(topics) > _MOST_TOPICS or _reports_another_player(said):
        return None
    offered = _rhymes(said)
    if opening := _opening_answer(said, wanted, any_rhyme=bool(offered)):
        offered = dict([opening]) | {at: word for at, word in offered.items() if at > opening[0]}
    answer, last = None, 0
    for position, word in offered.items():
        before, last = said.keys[last:position], position + 1
        if not _DENIALS.isdisjoint(before[-2:]):
            continue
        if answer is None or not CORRECTIONS.isdisjoint(before):
            answer = word
        elif (said.rhyme(word) or word) != (said.rhyme(answer) or answer):
            return None
    # "Luck, no, cat" withdraws the rhyme, and "luck, no doubt" is too like it to tell.
    rest = [key for key in said.keys[last:] if key not in NEVER_ALONE]
    withdrawn = len(rest) in (2, 3, 4) and rest[-2] in CORRECTIONS and rest[-1] not in _COMPANY
    if withdrawn or answer is None:
        return None
    both = f"{said.key(last - 2)} {answer}"  # "hot dog" for BULLFROG
    expectation = said.expectation
    in_full = last > 1 and rhymes_in_full(both, expectation.card_phones, expectation.accent)
    return both if in_full and said.key(last - 2) not in FILLERS | FUNCTION_WORDS else answer


def is_mentioned(said: Sentence, word: str) -> bool:
    """Whether a rhyme is only one word of a sentence about something else: "save me a biscuit"."""
    if word not in said.keys or not said.rhyme(word):
        return False
    at = len(said.keys) - 1 - said.keys[::-1].index(word)
    if said.key(at - 1) in _REPORTING and not _OWN.isdisjoint(said.keys[:at]):
        return False
    following = said.tokens[at + 1 :]
    if not following or following[0].gap.strip() or following[0].key in _AFTER_AN_ANSWER:
        return said.key(at - 1) in ("a", "an", "be") and at > 1
    return said.typed or following[0].key in _AFTER_A_VERB or said.key(at - 1) in ("i", "you")


def is_verb(said: Sentence, word: str) -> bool:
    """Whether an object follows the word's first use, as in "save some for me"."""
    after = [token for before, token in pairwise(said.tokens) if before.key == word]
    return bool(after) and after[0].key in _OBJECTS and not after[0].gap.strip()


def is_hedged(said: Sentence, word: str) -> bool:
    """Whether a rhyme in this line may be somebody else's, a mended one, or only talked about."""
    revealed = said.expectation.likely_words
    if "?" in said.text or not MENTIONING.isdisjoint(said.keys):
        return True
    if revealed and not MENDING.isdisjoint(said.keys):
        return True
    if any(key in revealed and key != word for key in said.keys):
        return True
    others = [key for key in said.keys if key != word and key not in FILLERS]
    own = not _OWN.isdisjoint(others)
    opens = next(key for key in (*said.keys, word) if key not in FILLERS) in (
        word,
        said.expectation.card,
    )
    corrected = not (CORRECTIONS | _DENIALS).isdisjoint(said.keys)
    return bool(others) and not own and (word in revealed or not (opens or corrected))


def may_be_remark(said: Sentence, word: str, *, framed: bool) -> bool:
    """Whether a word is as likely a reaction as an answer: "Fiddlesticks!", "it's freezing"."""
    if word in said.expectation.likely_words:
        return not framed and "?" in said.text  # an echo of the last player's
    if framed and word in map(str.lower, said.expectation.players) and said.keys[0] == "its":
        return True
    if said.rhyme(word) or not {"word", "answer", "mine", "wrote"}.isdisjoint(said.keys):
        return False
    padded = any(key != word and key in FILLERS - HESITATIONS | {"huh"} for key in said.keys)
    doubled = said.keys.count(word) > 1 and not in_dictionary(word)
    sounded = said.text.endswith(("!", "?")) or padded or doubled
    return is_describing(word, framed=framed) or (sounded and not framed)


def is_describing(word: str, *, framed: bool) -> bool:
    """Whether a word looks like an adjective or an adverb, or after "it's" a participle."""
    return bool(
        _DESCRIBING.search(word) or (framed and _PARTICIPLE.search(word))
    ) and in_dictionary(word)


def two_word_answer(said: Sentence, wanted: Grammar) -> str | None:
    """The typed "my word is ice cream", whose opening leaves no doubt that it is an answer."""
    last = len(said.tokens) - 1
    if not said.typed or last < 0 or said.tokens[last].after_comma:
        return None
    for match in matches(said, wanted):
        if match.phrasing is wanted.bare_word and match.end == last and match.path.literals >= 3:
            words = [match.intent["word"], *(word.value for word in word_at(said, last))]
            if len(words) == 2 and (FUNCTION_WORDS | FILLERS).isdisjoint(said.keys[-2:]):
                return " ".join(words)
    return None


def _rhymes(said: Sentence) -> dict[int, str]:
    """The rhymes by position, but not the card, nor words like "you" that any sentence has."""
    return {
        position: word.value
        for position, key in enumerate(said.keys)
        if key not in FUNCTION_WORDS and key not in FILLERS
        for word in word_at(said, position)
        if word.value != said.expectation.card and said.rhyme(word.value)
    }


def _opening_answer(said: Sentence, wanted: Grammar, *, any_rhyme: bool) -> tuple[int, str] | None:
    """The answer of a template that the utterance begins with, if the rest is only a remark."""
    openings = [
        match
        for match in matches(said, wanted)
        if match.phrasing is wanted.bare_word and _stands(said, match, any_rhyme)
    ]
    if not openings:
        return None
    best = min(openings, key=lambda match: (-match.path.literals, match.path.cost))
    word = best.intent["word"]
    starts = (at for at in range(best.end) for fill in word_at(said, at) if fill.value == word)
    return max(starts), word


def _stands(said: Sentence, match: Match, any_rhyme: bool) -> bool:
    word = match.intent["word"]
    if not word or match.path.fillers or word in NEVER_ALONE:
        return False
    small = word.replace("'", "") in FUNCTION_WORDS
    plausible = bool(said.rhyme(word)) or not (small or any_rhyme)
    remark = tuple(key for key in said.keys[match.end :] if key not in NEVER_ALONE)
    if remark in AFTERTHOUGHTS:
        return plausible
    if match.end == len(said.tokens) or not match.path.literals:
        return False
    # "I've got no idea" begins as an answer does, so the word must be marked off from the rest.
    following = said.tokens[match.end]
    if following.after_comma or following.key in HESITATIONS:
        return plausible
    return match.path.literals >= 3 and following.key in FUNCTION_WORDS and not (small or any_rhyme)


def _reports_another_player(said: Sentence) -> bool:
    return any(
        player.value != said.expectation.speaker and said.key(player.end) in _REPORTING
        for position in range(min(2, len(said.tokens)))
        for player in fills_at(said, "{player}", position)
    )
