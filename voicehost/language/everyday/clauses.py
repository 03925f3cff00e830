"""What a line means: taken whole, or clause by clause where it says more than one thing."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from voicehost.language.answers import is_describing
from voicehost.language.everyday.corpus import documented, outline
from voicehost.language.everyday.meaning import (
    LIKELY,
    LONGEST,
    NOTHING,
    RELATED,
    SAME,
    SURE,
    Meaning,
    Purpose,
    nearest,
    overruling,
)
from voicehost.language.everyday.query import Query, query_for
from voicehost.language.everyday.terms import ASKING, DECISIVE, PADDING, PLAIN, is_person, terms_of
from voicehost.language.expectation import Expectation
from voicehost.language.fillers import FUNCTION_WORDS
from voicehost.language.grammar import compiled
from voicehost.language.matching import Match
from voicehost.language.ranking import best_match
from voicehost.language.sentence import Sentence

_MOST_CLAUSES = 5
_MOSTLY_UNKNOWN = 9  # words, beside which any request is chance
_SHORTEST_STATEMENT = 3  # words
_WHOLE_WITH_SLOTS = 0.88  # enough not to try the parts, which would lose what ties the slots
_EXACT = 0.96
_IN_PARTS = 0.94  # short clauses are like something more often by chance
_BESIDE_UNKNOWN = 0.9  # a clause counts for less when its neighbour is a mystery
_SLIGHT = 1.45  # the mass of "stop", "go on" or "no"

_JOINERS = frozenset({"and", "then", "also", "plus"})
_CONNECTIVES = _JOINERS | {"but", "so", "because", "cos"}
_WITHDRAWALS = frozenset({"no", "nah", "actually", "wait", "mean", "rather", "scratch"})
_CONDITIONS = frozenset({"but", "if", "when", "unless", "or"})
_TIED = FUNCTION_WORDS - {"yes", "no", "nope"}  # never a clause alone
_LEANING = frozenset({"for", "to", "of", "with", "on", "in", "at", "from", "again"})
_SUBJECTS = frozenset({"its", "hes", "shes", "im", "were", "ive", "weve", "theres", "i", "we"})
_GOVERNING = frozenset(
    {"i", "you", "he", "him", "can", "will", "do", "say", "ask", "think", "know"}
)
_YES_OR_NO = frozenset({"yes", "yeah", "yep", "no", "nope"})
# Said before a request, these only get the host's attention: "no, hang on, what's the score?"
_PRELUDES = frozenset({"yes", "no", "pause", "wait", "hang on", "carry on", "repeat", "whose turn"})
_WAITS = frozenset({"pause", "wait", "hang_on"})
_ADDRESS = "a name"  # the line of a clause that only calls somebody


class _Clause(NamedTuple):
    start: int
    end: int
    meaning: Meaning


def meaning_of(query: Query, whole: Meaning) -> Meaning:
    """`whole` is the line's meaning if it is taken as one clause."""
    if whole.score < _EXACT and _calls_somebody(query):
        return Meaning(Purpose.TALK, SURE)
    if whole.score >= (_WHOLE_WITH_SLOTS if whole.has_slots else SAME):
        return whole
    parts = _combined(query.said, _clauses(query, marked_only=whole.sure))
    best = parts if parts.score * _IN_PARTS > whole.score else whole
    return Meaning(Purpose.TALK, LIKELY) if _is_conversation(query, best) else best


def meaning_despite(said: Sentence, match: Match) -> Meaning | None:
    """For a line that a template fits, where that may be chance. None if the template stands."""
    names = match.intent["names"] or match.intent["name"]
    if not names or len(said.tokens) == 1 or len(said.tokens) > LONGEST:
        return overruling(said, match)
    query = query_for(said)
    firsts = [name.split()[0].lower() for name in names.split("\n")]
    if sum(is_person(word) or _is_unlisted(query, word) for word in firsts) > 1:
        return None
    found = overruling(said, match)
    if not found and (len(names.split()) > 1 or not match.path.literals):
        parts = _combined(said, _clauses(query))  # "Hello, Priya here"
        found = parts if parts.literals > match.path.literals else None
    if not found:
        return _unlikely_name(query, match)
    if match.path.literals >= 2 and not found.match:
        # "This is Bear" names somebody, whatever the word, unless it is just "this is fun".
        return found if found.score > 0.999 and said.tokens[-1].raw.islower() else None
    return found if found.sure else None


def _unlikely_name(query: Query, match: Match) -> Meaning | None:
    """Asks before seating "salt" in mid-game, or "watching" at all."""
    said, word = query.said, (match.intent["names"] or match.intent["name"]).split()[-1].lower()
    at = query.words.index(word) if word in query.words else None
    if at is None or at in query.players or query.is_name(at) or is_person(word):
        return None
    # Aloud, the host confirms a newcomer anyway.
    unasked = said.typed and said.expectation.amid_chatter and said.tokens[at].raw.islower()
    # Whoever types "Anyone else?" would give a name its capital.
    plain = said.text.endswith("?") or (said.text[0].isupper() and said.tokens[at].raw.islower())
    if not (unasked or (plain and match.path.literals < 2) or is_describing(word, framed=True)):
        return None
    line = said.written(0, len(said.tokens))
    return Meaning(Purpose.REQUEST, LIKELY, line, match, mass=len(said.tokens))


def _calls_somebody(query: Query) -> bool:
    """Whether a name is set off as in "take the K, Ann" or "speak up, Di, I can't hear"."""
    said, last = query.said, len(query.words) - 1
    if said.expectation.kind in ("name", "player"):
        return False
    return any(
        at == last or (said.tokens[at + 1].after_comma and name != said.expectation.speaker)
        for at, word in enumerate(query.words)
        if said.tokens[at].after_comma and (name := query.players.get(at) or is_person(word))
    )


def _is_conversation(query: Query, meaning: Meaning) -> bool:
    """Whether a line that is like nothing known is a statement about something else."""
    if len(query.words) < _SHORTEST_STATEMENT or meaning.score >= LIKELY:
        return False
    if query.said.expectation.kind == "name":  # any words may be an attempt at one
        return False
    polite = "please" in query.words or any(term.sense == "can" for term in query.terms[:2])
    attempt = meaning.match and meaning.score >= RELATED and not meaning.match.intent["word"]
    attempt = attempt or sum(len(word) == 1 for word in query.words) > 1  # at a spelling
    return not (polite or attempt or query.terms[0].sense == ASKING.sense)


def _clauses(query: Query, *, marked_only: bool = False) -> list[_Clause]:
    """The division of the line that leaves least of it unexplained."""
    said, count = query.said, len(query.words)
    marked = set(_marked_breaks(said))
    breaks = sorted(marked) + ([] if marked_only else sorted(set(_unmarked_breaks(query)) - marked))
    edges = [0, *sorted(breaks[: _MOST_CLAUSES - 1]), count]
    best: dict[int, tuple[float, list[_Clause]]] = {0: (0.0, [])}
    for index, end in enumerate(edges[1:], start=1):
        for start in edges[:index]:
            if start not in best or end - start == count:
                continue
            meaning = _clause_meaning(replace(said, tokens=said.tokens[start:end]))
            # Only the words part "I don't want to" from "stop", so both sides must be known.
            unmarked = not {start, end} <= {0, count, *marked}
            if unmarked and not (_stands_alone(meaning) or _is_aside(query, start, end)):
                continue
            if unmarked and meaning.line == _ADDRESS and "," in said.text:  # "Ben took it, so…"
                continue
            buried = end - start == 1 and {0, count, *marked}.isdisjoint((start, end))
            if buried and meaning.has_slots:  # "good luck everyone" holds no answer
                continue
            weight = sum(term.weight for term in query.terms if start <= term.token < end)
            worth = best[start][0] + weight * meaning.score**2 - 0.2
            if end not in best or worth > best[end][0]:
                best[end] = worth, [*best[start][1], _Clause(start, end, meaning)]
    return best.get(count, (0.0, []))[1]


def _stands_alone(meaning: Meaning) -> bool:
    fragment = meaning.match and meaning.score < 1 and meaning.mass < _SLIGHT
    return meaning.score >= (SURE if meaning.has_slots else SAME) and not fragment


def _is_aside(query: Query, start: int, end: int) -> bool:
    """Whether these words may be a reason, given before or after a request of several words."""
    words = query.words
    if min(end - start, len(words) - end + start) < _SHORTEST_STATEMENT or query.said.typed:
        return False
    if start:  # "keep it short it's a school night"
        return end == len(words) and query.said.keys[start] in _SUBJECTS
    last = [term for term in query.terms if term.token < end][-3:]
    governs = last[-1].sense in _GOVERNING or any(term.weight == DECISIVE for term in last)
    return not governs  # "the kettle was on what was that"


def _marked_breaks(said: Sentence) -> Iterator[int]:
    for at, (before, token) in enumerate(pairwise(said.tokens), start=1):
        pronoun = token.key == "i" and len(said.key(at + 1)) > 1
        spelling = len(before.key) == len(token.key) == 1 and not pronoun
        punctuated = token.gap.strip() and not token.attached and not spelling
        degree = token.key == "so" and said.key(at + 1) not in FUNCTION_WORDS  # "not so hard"
        if punctuated or (token.key in _CONNECTIVES | {"actually", "sorry"} and not degree):
            yield at


def _unmarked_breaks(query: Query) -> Iterator[int]:
    """Speech has no commas, but it may begin or end with a line that is known."""
    words, knows = query.words, query.corpus.knows
    barred = {at + 1 for at in query.denials}
    barred |= {at for at, key in ((1, words[0]), (len(words) - 1, words[-1])) if key in _TIED}
    barred |= {at + 1 for at, word in enumerate(words) if word in _LEANING - {"on", "in", "again"}}
    places = [at for at in range(1, len(words)) if at not in barred and words[at] not in _LEANING]
    yield from [at for at in places if knows(outline(terms_of(words[:at])))][-2:]
    yield from [at for at in places if knows(outline(terms_of(words[at:])))][:2]


def _clause_meaning(said: Sentence) -> Meaning:
    while len(said.tokens) > 1 and said.keys[0] in _CONNECTIVES:
        said = replace(said, tokens=said.tokens[1:])
    expectation, query = said.expectation, query_for(said)
    calls = len(query.players) == len(said.tokens) or all(map(is_person, query.words))
    if calls and expectation.kind not in ("player", "name"):
        is_speaker = set(query.players.values()) == {expectation.speaker}
        return Meaning(Purpose.REMARK if is_speaker else Purpose.TALK, 1.0, _ADDRESS)
    if said.keys[0] == "sorry" and len(query.players) == len(said.tokens) - 1:
        return Meaning(Purpose.REMARK, 1.0, literals=1)
    match = best_match(said, compiled(expectation.wanted), compiled(expectation.commands))
    rhymes = match and match.bare_word and said.rhyme(match.bare_word)
    if all(term.weight == PADDING for term in query.terms) and not rhymes:
        return Meaning(Purpose.REMARK, 1.0, literals=len(said.tokens))
    if match and (overruled := overruling(said, match)):
        return overruled
    if not match or not (score := _trust_in(query, match)):
        return replace(nearest(query), foreign=bool(query.foreign))
    line, mass = said.written(0, len(said.tokens)), sum(term.weight for term in query.terms)
    return Meaning(Purpose.REQUEST, score, line, match, literals=match.path.literals, mass=mass)


def _trust_in(query: Query, match: Match) -> float:
    """How far to believe a template that fits only a part of the line."""
    said, intent = query.said, match.intent
    if intent["text"]:
        return 0.0
    if names := (intent["name"] or intent["names"]).lower().split():
        places = (at for at, word in enumerate(query.words) if word in names)
        return 0.95 if all(map(query.is_name, places)) else 0.0
    if intent["letters"]:
        return 1.0 if match.path.literals or len(intent["letters"]) > 2 else 0.0
    if not (word := intent["word"]):
        return 1.0
    if said.rhyme(word) and word != said.expectation.card:
        return 1.0 if terms_of([word])[-1].weight == PLAIN else 0.9
    if match.path.literals and said.keys[0] not in ("its", "it"):
        return 0.9
    return 0.7 if _is_unlisted(query, word) else 0.0


def _is_unlisted(query: Query, word: str) -> bool:
    term = terms_of([word])[-1]
    return term.weight == PLAIN and term.sense not in query.corpus.senses


def _combined(said: Sentence, clauses: list[_Clause]) -> Meaning:
    """One meaning from the clauses' own, with a second request as its rest."""
    meanings = [each.meaning for each in clauses]
    literals = sum(each.literals for each in meanings)
    requests = [each for each in clauses if each.meaning.match and each.meaning.score >= LIKELY]
    if not requests:
        known = [each for each in meanings if each.score >= LIKELY and each.line]
        chief = max(known, key=lambda it: (it.purpose is not Purpose.REMARK, it.mass), default=None)
        share = 1 if all(each.score >= LIKELY for each in meanings) else 0.6
        foreign = any(each.foreign for each in meanings)
        chief = chief or NOTHING
        return replace(chief, score=chief.score * share, literals=literals, foreign=foreign)
    unknown = [each for each in clauses if not each.meaning.sure and each not in requests]
    if sum(each.end - each.start for each in unknown) >= _MOSTLY_UNKNOWN:
        return replace(NOTHING, foreign=True)
    chosen, second = _chosen(said, requests)
    found = replace(chosen.meaning, literals=literals)
    if second:
        found = _both(found, second.meaning, said.expectation)
    # "Say it again, the dog was barking": a harmless request in full, and its reason.
    in_full = chosen.end - chosen.start >= _SHORTEST_STATEMENT and found.score >= _EXACT
    if in_full and found.name in ("repeat", "pause"):
        found = replace(found, mass=max(found.mass, _SLIGHT))
    for other in clauses:
        if other not in requests and found.match:
            keys = said.keys[other.start : other.end]
            found = _beside(
                found, other.meaning, keys, other.start > chosen.start, said.expectation
            )
    return found


def _chosen(said: Sentence, requests: list[_Clause]) -> tuple[_Clause, _Clause | None]:
    """The request that stands, and any that is joined on to it."""
    first, second = requests[0], None
    for later in requests[1:]:
        one, other = first.meaning, later.meaning
        assert one.match and other.match
        between = set(said.keys[first.end : later.start + 1])
        withdrawn = between & _WITHDRAWALS or {one.name, other.name} == {"yes", "no"}
        if one.match.intent == other.match.intent:
            first = first if one.score >= other.score else later
            first = first._replace(meaning=replace(first.meaning, mass=one.mass + other.mass))
        elif {one.name, other.name} == {"yes", "no"} and _outright(said, first, later):
            first = first._replace(meaning=one.doubted)  # "no, let's finish"
        elif objection := _objection(one, other, said.expectation):
            first = later._replace(meaning=objection)
        elif other.name in ("restart", "quit") and other.sure and one.name != "yes":
            first, second = later, None  # "scrap this and start a new game"
        elif (between & _JOINERS or _as_one(one, other, said.expectation)) and not withdrawn:
            second = later
        elif not (withdrawn or _is_prelude(one) or said.tokens[later.start].gap.strip()):
            stronger = max(first, later, key=lambda it: _strength(it.meaning, said.expectation))
            replies = [it for it in (one, other) if it.has_slots and it.is_wanted(said.expectation)]
            clear = len(replies) == 1
            first = stronger if clear else stronger._replace(meaning=stronger.meaning.doubted)
        elif withdrawn or _gives_way(one, other, said.expectation):
            first, second = later, None
    return first, second


def _outright(said: Sentence, first: _Clause, later: _Clause) -> bool:
    """Whether the first says yes or no in so many words, and the later only implies the other."""
    one, other = (set(said.keys[each.start : each.end]) for each in (first, later))
    return bool(one & _YES_OR_NO) and other.isdisjoint(_YES_OR_NO | _WITHDRAWALS | {"not", "dont"})


def _objection(one: Meaning, other: Meaning, expectation: Expectation) -> Meaning | None:
    """A word and "you misheard", in either order, are a correction to that word."""
    bare, worded = sorted((one, other), key=lambda each: each.has_slots)
    word = worded.match.intent["word"] if worded.match else ""
    if not word or bare.has_slots or not expectation.likely_words:
        return None
    found = documented("no i said {word}", {"word": word}, expectation)
    if not found or found[1].phrasing.intent != bare.name:
        return None
    return replace(worded, score=min(one.score, other.score), line=found[0], match=found[1])


def _gives_way(one: Meaning, later: Meaning, expectation: Expectation) -> bool:
    if one.name in _WAITS and later.score >= SURE - 0.1:  # "wait, read the question first"
        return True
    return _strength(later, expectation) >= _strength(one, expectation)


def _strength(meaning: Meaning, expectation: Expectation) -> tuple[bool, int]:
    """Of two requests with nothing to join them, one is usually the reason for the other."""
    if meaning.has_slots and meaning.is_move(expectation):
        return meaning.sure, 3 + meaning.is_wanted(expectation)
    if (expectation.kind, meaning.name) in (("yes-no", "yes"), ("paused", "carry_on")):
        return meaning.sure, 2
    return meaning.sure, not _is_prelude(meaning)


def _is_prelude(meaning: Meaning) -> bool:
    return meaning.name.replace("_", " ") in _PRELUDES or meaning.line.lower() in _PRELUDES


def _as_one(first: Meaning, second: Meaning, expectation: Expectation) -> tuple[str, Match] | None:
    """The documented line that makes both requests, as "take K and pass" does."""
    joined = " | ".join(f"{first.line} and {ending}" for ending in (second.line, second.name))
    return documented(joined, {}, expectation) if {"{", "}"}.isdisjoint(joined) else None


def _both(first: Meaning, second: Meaning, expectation: Expectation) -> Meaning:
    score = min(first.score, second.score)
    if found := _as_one(first, second, expectation):
        return replace(first, score=score, line=found[0], match=found[1])
    return replace(first, score=score, rest=second.line)


def _beside(
    request: Meaning, other: Meaning, keys: tuple[str, ...], follows: bool, expectation: Expectation
) -> Meaning:
    """A request, in the light of a clause that is none, whose words are `keys`."""
    talk, is_move = Meaning(Purpose.TALK, request.score), request.is_move(expectation)
    if request.name == "carry_on" and not is_move and other.line:  # "go on, tell it"
        return other
    # With no question to answer, a yes or no belongs to whatever is said with it.
    bare = request.line.lower().removeprefix("oh ") in _YES_OR_NO and expectation.kind != "yes-no"
    if bare and other.line and keys != ("sorry",):
        return talk if other.score >= LIKELY else request.doubted
    if (
        other.purpose is Purpose.REMARK
        and other.score >= (SAME if other.foreign else LIKELY)
        and keys[0] != "me"
    ):
        return request
    if other.line == _ADDRESS:
        return talk
    if keys[0] in _CONDITIONS or (follows and is_move and _WITHDRAWALS & set(keys[:3])):
        return talk if expectation.amid_chatter else request.doubted
    is_talk = other.purpose is Purpose.TALK and other.score >= SURE
    denies = is_talk and any(term.weight == DECISIVE for term in terms_of(keys))
    slight = request.mass < _SLIGHT and not request.has_slots
    if expectation.amid_chatter:
        overheard = (slight and (is_talk or other.foreign)) or (denies and is_move)
    else:
        overheard = slight and denies and not is_move  # "no, don't skip it"
    if overheard:
        return talk
    naming = request.match and (request.match.intent["name"] or request.match.intent["names"])
    if is_talk and naming and not follows:  # "tell it your name, sweetheart"
        return talk
    if (is_talk and request.costly) or naming:
        return request.doubted
    return replace(request, score=request.score * (1 if other.sure else _BESIDE_UNKNOWN))
