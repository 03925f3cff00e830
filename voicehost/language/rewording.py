"""Second tries at an utterance that no template fits as it stands."""

from dataclasses import replace
from itertools import groupby

from voicehost.language.grammar import Grammar, compiled
from voicehost.language.matching import Match, matches
from voicehost.language.ranking import best_match, ranked_matches
from voicehost.language.sentence import Sentence

_LONGEST_RESTATEMENT = 8
_LINKS = frozenset({"and", "then", "an", "next", "finally", "lastly", "followed", "by"})


def restated(said: Sentence, wanted: Grammar, commands: Grammar) -> Match | None:
    """One thing said twice or more: "no, no, no", "yes, that's right"."""
    if len(said.tokens) > _LONGEST_RESTATEMENT:
        return None
    once = tuple(next(same) for _, same in groupby(said.tokens, key=lambda token: token.key))
    if len(once) < len(said.tokens) and (
        match := best_match(replace(said, tokens=once), wanted, commands)
    ):
        return None if match.intent["letters"] else match
    ends = {match.end for grammar in (wanted, commands) for match in matches(said, grammar)}
    for middle in sorted(ends - {len(said.tokens)}):
        first = best_match(replace(said, tokens=said.tokens[:middle]), wanted, commands)
        second = first and best_match(replace(said, tokens=said.tokens[middle:]), wanted, commands)
        if first and second and first.intent == second.intent:
            return first
    return None


def unlinked(said: Sentence, wanted: Grammar, commands: Grammar) -> Match | None:
    """A spelling with words between its letters: "T, then an O, followed by P"."""
    letters = [at for at, key in enumerate(said.keys) if len(key) == 1 and key.isalpha()]
    if len(letters) < 3:
        return None
    kept = tuple(
        token
        for at, token in enumerate(said.tokens)
        if not (letters[0] < at < letters[-1] and _is_link(said, at))
    )
    if len(kept) == len(said.tokens):
        return None
    match = best_match(replace(said, tokens=kept), wanted, commands)
    return match if match and len(match.intent["letters"]) > 2 else None


def _is_link(said: Sentence, at: int) -> bool:
    # Only the letter after it, with no comma between, shows that "a" is no letter itself.
    before_letter = len(said.key(at + 1)) == 1 and not said.tokens[at + 1].gap.strip()
    article = said.tokens[at].raw == "a" and said.keys[at - 1] in _LINKS and before_letter
    if not said.typed and said.keys[at] in ("and", "an"):  # alone, it may be an N
        return "then" in (said.keys[at - 1], said.key(at + 1))
    return said.keys[at] in _LINKS or (article and not (said.typed and said.text.islower()))


def mended(said: Sentence, *grammars: Grammar) -> Match | None:
    """The reading of a typed line with slips in it, if there is just one and it risks nothing."""
    ranked = slips(said, *grammars)
    if not ranked:
        return None
    best = ranked[0]
    if best.path.typos and (
        best.phrasing.costly
        or any(rival.path.cost == best.path.cost and _differ(rival, best) for rival in ranked)
    ):
        return None
    return best


def slips(said: Sentence, *grammars: Grammar) -> list[Match]:
    """What a typed line may have been meant for, best first."""
    if not said.typed:
        return []
    ranked = ranked_matches(replace(said, mending=True), *grammars)
    return [match for match in ranked if _is_slip(said, match)]


def _differ(one: Match, other: Match) -> bool:
    """A word and its own letters are one reading."""
    values, others = ([value for _, value in match.path.slots] for match in (one, other))
    spelling = one.intent["letters"] or other.intent["letters"]
    return one.intent != other.intent and not (spelling and values == others)


def _is_slip(said: Sentence, match: Match) -> bool:
    """A real word is taken for a slip only beside words that are right: "read" isn't "ready"."""
    path = match.path
    if path.typos > 2:
        return False
    if not path.real_words_mended:
        return True
    if match.intent["text"]:  # "can I take that S" is no slip for "can I make …"
        return False
    expectation = said.expectation
    answering = compiled(expectation.wanted).bare_word is not None
    return path.literals > path.typos == 1 and not (expectation.amid_chatter or answering)
