"""From a typed line or a recogniser's words to what the player meant."""

from dataclasses import dataclass, replace
from itertools import groupby

from voicehost.language.answers import buried_answer, two_word_answer
from voicehost.language.expectation import Expectation
from voicehost.language.fillers import (
    FILLERS,
    HESITATIONS,
)
from voicehost.language.grammar import Grammar, compiled
from voicehost.language.heard import Heard, Intent, Reading, intent
from voicehost.language.matching import Match
from voicehost.language.ranking import best_match, ranked_matches
from voicehost.language.rewording import courteous, mended, restated, slips
from voicehost.language.sentence import Sentence
from voicehost.language.tokens import tokenise

WAKE_WORD = "host"

_MOST_CHARACTERS = 1000
_MOST_TOKENS = 100  # twenty letters, each with an example
_FEWEST_LETTERS = 3  # in a row, to be taken for a spelling
_OPEN_SLOTS = frozenset({"word", "name", "names", "letters", "text"})


@dataclass(frozen=True)
class Parse:
    intent: Intent
    costly: bool = False
    addressed: bool = False  # said to the host by name
    loose: bool = False  # no template fitted: the answer was picked out of other words


def parse(text: str, expectation: Expectation, *, typed: bool) -> Intent | None:
    found = understand(text, expectation, typed=typed)
    return found.intent if found else None


def read_typed(line: str, expectation: Expectation) -> Heard:
    if meant := parse(line, expectation, typed=True):
        return Heard(line, (Reading(meant, line),), "accept", typed=True)
    said = _utterance(line, expectation, typed=True)
    for_the_host = not expectation.amid_chatter or is_addressed(line) or _is_attempt(said)
    return Heard(line, (), "ask" if line.strip() and for_the_host else "ignore", typed=True)


def is_addressed(line: str) -> bool:
    """Whether a typed line begins "host, …"."""
    return _after_wake_word(_utterance(line, Expectation("", ()), typed=True)) is not None


def _is_attempt(said: Sentence) -> bool:
    """Whether a typed line that nothing fits is too like input to be passed over as chat."""
    expectation = said.expectation
    wanted = compiled(expectation.wanted)
    if not said.tokens:
        return False
    if any(match.path.typos for match in slips(said, wanted, compiled(expectation.commands))):
        return True
    if any("{letters}" in template for each in expectation.wanted for template in each.templates):
        lone = (len(key) == 1 and key.isalpha() for key in said.keys)
        if any(letters and len(list(run)) >= _FEWEST_LETTERS for letters, run in groupby(lone)):
            return True
    # All but the name may be right.
    named = " ".join((*expectation.players[:1], said.text[said.tokens[0].end :]))
    match = best_match(_utterance(named, expectation, typed=True), wanted, compiled(()))
    return bool(match and match.intent["player"])


def understand(text: str, expectation: Expectation, *, typed: bool) -> Parse | None:
    """As `parse`, with what hearing needs to judge how far to trust the reading."""
    said = _utterance(text, expectation, typed=typed)
    if not said.tokens:
        return None
    wanted, commands = compiled(expectation.wanted), compiled(expectation.commands)
    request = _after_wake_word(said)
    if request and (match := _command(request, commands, wanted)):
        return Parse(match.intent, match.phrasing.costly, addressed=True)
    match = best_match(said, wanted, commands)
    # After the wake word, all that remains is a player called Host or a template with the word.
    if match and (match.path.literals or not request):
        return Parse(match.intent, match.phrasing.costly)
    return None if request else _second_try(said, wanted, commands)


def _second_try(said: Sentence, wanted: Grammar, commands: Grammar) -> Parse | None:
    before = replace(said, tokens=said.tokens[:-1])
    if said.keys[-1] == WAKE_WORD and (match := _command(before, commands, wanted)):
        return Parse(match.intent, match.phrasing.costly, addressed=True)
    attentive = not said.expectation.amid_chatter  # otherwise "can you stop" is for a neighbour
    if match := (
        restated(said, wanted, commands)
        or (attentive and courteous(said, wanted, commands))
        or mended(said, wanted, commands)
    ):
        return Parse(match.intent, match.phrasing.costly)
    answer = wanted.bare_word if attentive and said.expectation.card_phones else None
    if answer and (word := buried_answer(said, wanted) or two_word_answer(said, wanted)):
        return Parse(intent(answer.intent, word=word), answer.costly, loose=True)
    return None


def _utterance(text: str, expectation: Expectation, *, typed: bool) -> Sentence:
    tokens = tokenise(text) if len(text := text.strip()) <= _MOST_CHARACTERS else ()
    return Sentence(text, tokens if len(tokens) <= _MOST_TOKENS else (), expectation, typed)


def _after_wake_word(said: Sentence) -> Sentence | None:
    """What follows "host", where there is anything: by itself the word may be an answer."""
    if WAKE_WORD not in said.keys:
        return None
    position = said.keys.index(WAKE_WORD)
    if FILLERS.issuperset(said.keys[:position]) and not HESITATIONS.issuperset(
        said.keys[position + 1 :]
    ):
        return replace(said, tokens=said.tokens[position + 1 :])
    return None


def _command(said: Sentence, commands: Grammar, wanted: Grammar) -> Match | None:
    for grammar in (commands, wanted):
        if closed := [match for match in ranked_matches(said, grammar) if not _is_open(match)]:
            return closed[0]
    match = courteous(said, wanted, commands) or mended(said, commands, wanted)
    return match if match and not _is_open(match) else None


def _is_open(match: Match) -> bool:
    """Whether the template would have fitted almost anything."""
    return not match.path.literals and all(slot in _OPEN_SLOTS for slot, _ in match.path.slots)
