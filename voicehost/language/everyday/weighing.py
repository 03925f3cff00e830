"""One meaning for a line, from the nearest labelled lines and the classifier's opinion."""

from collections import defaultdict
from dataclasses import replace
from math import exp

from voicehost.language.everyday.classifier import Opinion, opinion_of
from voicehost.language.everyday.clauses import meaning_despite, meaning_of
from voicehost.language.everyday.corpus import TALK
from voicehost.language.everyday.filling import filled_in
from voicehost.language.everyday.meaning import (
    LIKELY,
    LONGEST,
    NOTHING,
    RELATED,
    SAME,
    SURE,
    SURE_IF_COSTLY,
    Meaning,
    Purpose,
    nearest,
)
from voicehost.language.everyday.query import Query, query_for
from voicehost.language.expectation import Expectation
from voicehost.language.matching import Match
from voicehost.language.sentence import Sentence

# These were chosen on the development lines.
_PER_LIKENESS, _NO_EVIDENCE = 5.0, 0.55  # log odds for the nearest line's intent, by its score
_ACT, _ACT_ON_MOVE, _OFFER = 0.78, 0.85, 0.45  # chances
_ACT_ALONE = 0.85  # where no labelled line agrees
_ACT_DESPITE, _OFFER_DESPITE = 0.95, 0.6  # where one is sure of something else
_LEAST_TALK = 0.3  # below which a line never meets silence
_SURE_OF_VALUES = 0.75
_RULED_OUT = 0.05  # for a template that would take almost any words
_MANY_FOREIGN = 2  # words that no request has
_CERTAIN, _NEARLY_SAME = 0.98, 0.92  # a chance, and the likeness that hearing is to count it as
_VERBATIM = 0.975  # likeness


def weighed(said: Sentence) -> Meaning:
    """For a line that no template fits."""
    if len(said.tokens) > LONGEST:
        return NOTHING
    query = query_for(said)
    whole = nearest(query)
    compared = meaning_of(query, whole)
    if _is_settled(query, whole, compared):
        return compared
    if _is_garbled(query, whole, compared):
        return compared if compared.score >= LIKELY else NOTHING
    opinion = opinion_of(query)
    if not opinion or (compared.name or TALK) not in opinion.chances:
        return compared
    chances = chances_of(opinion, compared, said.expectation)
    talk = chances.pop(TALK)
    kin = max(chances, key=chances.__getitem__)
    disowned = _is_disowned(compared)
    if chances[kin] >= (_OFFER_DESPITE if disowned else _OFFER):
        return _as_request(said, opinion, kin, chances[kin], compared)
    if talk < _LEAST_TALK and not disowned:  # some request, but which is anybody's guess
        return _not_understood(said, compared)
    score = max(SURE if talk >= _ACT else LIKELY, 0.0 if compared.match else compared.score)
    return Meaning(Purpose.REMARK if compared.purpose is Purpose.REMARK else Purpose.TALK, score)


def weighed_despite(said: Sentence, match: Match) -> Meaning | None:
    """For a line that a template fits, where that may be chance. None if the template stands."""
    found = meaning_despite(said, match)
    taken = match.intent["name"] or match.intent["names"] or match.intent["text"]
    # With more words of its own, as in "this is Tea", a template is no accident.
    if not taken or match.path.literals > 1 or not 1 < len(said.tokens) <= LONGEST:
        return found
    in_doubt = not found.sure if found else _is_ruled_out(said, match)
    # Never talk, which is what any odd name or answer looks like.
    other = weighed(said) if in_doubt else NOTHING
    return other if other.match and other.sure else found


def _is_ruled_out(said: Sentence, match: Match) -> bool:
    opinion = opinion_of(query_for(said))
    return bool(opinion and opinion.chances.get(match.intent.name, 1.0) < _RULED_OUT)


def chance_of_talk(said: Sentence) -> float:
    """By the classifier alone, which is quick."""
    query = query_for(said)
    opinion = opinion_of(query) if len(query.foreign) < _MANY_FOREIGN else None
    return opinion.chances[TALK] if opinion else 1.0


def _is_settled(query: Query, whole: Meaning, compared: Meaning) -> bool:
    """Whether the nearest lines know best."""
    # So a new row holds without retraining. And one word gives the classifier nothing to go on.
    if whole.score >= _VERBATIM or len(query.words) == 1:
        return True
    if compared.purpose is Purpose.TALK:
        return bool(query.denials) and whole.purpose is Purpose.TALK and whole.score >= LIKELY
    if compared.purpose in (Purpose.INCOMPLETE, Purpose.UNTIMELY):
        return compared.score >= SAME
    twofold = bool(compared.rest) or " and " in compared.line  # the classifier names only one
    return twofold and compared.sure and query.said.expectation.kind != "name"


def _is_garbled(query: Query, whole: Meaning, compared: Meaning) -> bool:
    """Whether a transcript is like no known line. The classifier finds requests in nonsense."""
    if query.said.typed or (compared.match and compared.sure):
        return False
    likeness = max(whole.score, compared.score if compared.match else 0.0)
    return len(query.foreign) >= (_MANY_FOREIGN if likeness >= RELATED else 1)


def chances_of(opinion: Opinion, compared: Meaning, expectation: Expectation) -> dict[str, float]:
    """Of talk, and of each kin of requests."""
    odds = defaultdict[str, float](float)
    for intent, chance in opinion.chances.items():
        odds[expectation.kin_of(intent)] += chance
    if compared.purpose in (Purpose.REQUEST, Purpose.REMARK, Purpose.TALK):
        evidence = max(compared.score - _NO_EVIDENCE, 0.0)
        odds[expectation.kin_of(compared.name or TALK)] *= exp(_PER_LIKENESS * evidence)
    total = sum(odds.values())
    return {name: each / total for name, each in odds.items()}


def _as_request(
    said: Sentence, opinion: Opinion, kin: str, chance: float, compared: Meaning
) -> Meaning:
    kin_of, compared = said.expectation.kin_of, replace(compared, rest="")
    members = {it: each for it, each in opinion.chances.items() if kin_of(it) == kin}
    intent = max(members, key=members.__getitem__)
    replies = any(it.intent == kin for it in said.expectation.wanted)
    found, of_values = filled_in(said, opinion, intent)
    sure = of_values * members[intent] >= _SURE_OF_VALUES * sum(members.values())
    if compared.match and kin_of(compared.name) == kin:
        found, sure = _reconciled(said, found, sure, compared)
    elif not found.match:
        return _not_understood(said, compared)
    else:
        barred = (_is_disowned(compared) and found.costly) or (replies and query_for(said).denials)
        sure &= chance >= (_ACT_DESPITE if compared.sure else _ACT_ALONE)
        sure &= not barred and "letters" not in found.values
    if (
        not sure
        or chance < (_ACT_ON_MOVE if found.costly or replies else _ACT)
        or _is_rash(said, found)
    ):
        return replace(found, score=max(found.score, LIKELY), for_host=True).doubted
    score = _NEARLY_SAME if chance > _CERTAIN and "word" not in found.values else SURE_IF_COSTLY
    return replace(found, score=max(found.score, score), for_host=True)


def _reconciled(
    said: Sentence, found: Meaning, sure: bool, compared: Meaning
) -> tuple[Meaning, bool]:
    """Of two readings of one request, the one to keep, and whether its values are sure."""
    ours, theirs = found.values, compared.values
    if (found.name, ours) == (compared.name, theirs):
        return compared, True
    if ours.get("names", "").count("\n") > theirs.get("names", "").count("\n"):
        query, names = query_for(said), ours["names"].lower().split()
        return found, all(query.is_name(at) for at, it in enumerate(query.words) if it in names)
    if not sure or ours.get("letters") != theirs.get("letters"):
        return compared, compared.sure
    # The classifier may add to sure values, but not change them.
    kept = all(theirs[slot] in ours[slot] for slot in ours.keys() & theirs.keys())
    return found, kept or not compared.sure


def _not_understood(said: Sentence, compared: Meaning) -> Meaning:
    """It gets a hint, unless it may be talk that was misheard."""
    for_host = said.typed or not query_for(said).foreign
    return replace(compared, score=min(compared.score, RELATED), for_host=for_host)


def _is_disowned(compared: Meaning) -> bool:
    """Whether the line plainly denies a request, or puts it to somebody else."""
    return compared.purpose is Purpose.TALK and compared.sure


def _is_rash(said: Sentence, found: Meaning) -> bool:
    """Whether it would score a word that doesn't rhyme, with no labelled line to go by."""
    word, at = found.values.get("word"), said.expectation
    scores = word and at.card_phones and found.is_wanted(at)
    return bool(word and scores and not said.rhyme(word) and not found.sure)
