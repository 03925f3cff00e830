"""Choosing among the templates that fit a whole utterance."""

from voicehost.language.fillers import (
    HESITATIONS,
    NEVER_ALONE,
    STAND_INS,
)
from voicehost.language.grammar import Grammar, compiled
from voicehost.language.letters import BY_NAME
from voicehost.language.matching import Match, matches
from voicehost.language.sentence import Sentence


def ranked_matches(said: Sentence, *grammars: Grammar) -> list[Match]:
    """The matches of the whole utterance, best first."""
    found = [
        ((match.path.cost, rank, match.order), match)
        for rank, grammar in enumerate(grammars)
        for match in matches(said, grammar)
        if match.end == len(said.tokens) and not _is_only_talk(said, match)
    ]
    ranked = [match for _, match in sorted(found, key=lambda pair: pair[0])]
    # {text} would swallow the fillers that a more exact template has to pass over.
    exact = max((match.path.literals for match in ranked if not match.intent["text"]), default=0)
    return [m for m in ranked if not (m.intent["text"] and exact >= max(1, m.path.literals))]


def _is_only_talk(said: Sentence, match: Match) -> bool:
    """Whether what fills an answer's place is a hesitation or a turn of phrase."""
    word = match.intent["word"]
    if not word or (said.typed and len(said.tokens) == 1):
        return False
    if not match.bare_word:
        answering = match.phrasing is compiled(said.expectation.wanted).bare_word
        return answering and match.path.literals < 3 and word in STAND_INS and not said.rhyme(word)
    if word in HESITATIONS:
        return True
    return bool(match.path.fillers) and (word in NEVER_ALONE or not _all_but_noises(said, word))


def _all_but_noises(said: Sentence, word: str) -> bool:
    return all(key == word or key in HESITATIONS for key in said.keys)


def best_match(said: Sentence, wanted: Grammar, commands: Grammar) -> Match | None:
    ranked = ranked_matches(said, wanted, commands)
    if not ranked:
        return None
    best = ranked[0]
    polite = "please" in said.keys and len(said.keys) > 1  # nobody says please with an answer
    for match in ranked:
        word = match.bare_word
        answers = word and match.phrasing is wanted.bare_word and not polite
        if answers and match.path.skipped <= best.path.skipped and said.rhyme(word):
            return match
    return _as_lone_letter(said, best, ranked) or best


def _as_lone_letter(said: Sentence, best: Match, ranked: list[Match]) -> Match | None:
    """Where one token is a word or a letter equally well, the reading as a letter."""
    word = best.intent["word"]
    if word not in BY_NAME or best.intent["letters"]:
        return None
    if not said.typed and said.expectation.card_phones:  # "why" is an answer, however spelt
        return None
    rivals = (match for match in ranked if match.path.cost[1:] == best.path.cost[1:])
    return next((match for match in rivals if match.intent["letters"]), None)
