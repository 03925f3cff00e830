"""What one clause means, by the labelled lines that are nearest to it."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from voicehost.language.everyday.corpus import (
    OPEN_SLOTS,
    REMARK,
    SLOT,
    TALK,
    documented,
    with_samples,
)
from voicehost.language.everyday.nearest import Likeness, Query, query_for
from voicehost.language.everyday.terms import PLAIN
from voicehost.language.expectation import Expectation
from voicehost.language.fillers import FILLERS, FUNCTION_WORDS
from voicehost.language.matching import Match
from voicehost.language.sentence import Sentence
from voicehost.language.sounds import is_everyday

# Likeness enough to...
SAME = 0.93  # stand for the very words
SURE_IF_COSTLY = 0.84
SURE = 0.8  # act on
LIKELY = 0.62  # offer as a guess, or pass over as table talk
RELATED = 0.5  # suggest in a hint

LONGEST = 32  # words; anything longer is conversation
_CLOSE = 0.025  # two meanings that are no further apart can't be told


class Purpose(Enum):
    REQUEST = auto()
    REMARK = auto()
    TALK = auto()
    INCOMPLETE = auto()  # a request that leaves out what it is about: "can I take one?"
    UNTIMELY = auto()  # a request that this prompt doesn't take
    UNKNOWN = auto()


@dataclass(frozen=True)
class Meaning:
    purpose: Purpose
    score: float = 0.0
    line: str = ""  # the documented line, or the label if it couldn't be filled in
    match: Match | None = None  # how the prompt reads that line; only a request has one
    rest: str = ""
    literals: int = 0  # how many words were recognised, rather than taken for a slot
    mass: float = 0.0  # the weight of those words and of the slots
    foreign: bool = False  # it has words that no request has

    @property
    def name(self) -> str:
        return self.match.phrasing.intent if self.match else ""

    @property
    def costly(self) -> bool:
        return bool(self.match and self.match.phrasing.costly)

    @property
    def has_slots(self) -> bool:
        return bool(self.match and self.match.path.slots)

    @property
    def sure(self) -> bool:
        return self.score >= (SURE_IF_COSTLY if self.costly else SURE)

    @property
    def doubted(self) -> "Meaning":
        return replace(self, score=min(self.score, SURE - 0.01))

    def is_wanted(self, expectation: Expectation) -> bool:
        return bool(self.match and self.match.phrasing in expectation.wanted)

    def is_move(self, expectation: Expectation) -> bool:
        """Whether it changes the game, where a question or a setting would do no harm."""
        return self.costly or self.is_wanted(expectation)


NOTHING = Meaning(Purpose.UNKNOWN)


def nearest(query: Query) -> Meaning:
    ranked, expectation = query.ranked, query.said.expectation
    if not ranked:
        return replace(NOTHING, foreign=bool(query.foreign))
    close = [_labelled(query, each) for each in ranked if each.score >= ranked[0].score - _CLOSE]
    best = next((each for each in close if each.purpose is not Purpose.UNTIMELY), close[0])
    if best.purpose is Purpose.REMARK:  # "lovely" is a yes, where a yes is wanted
        best = next((it for it in close if it.is_wanted(expectation) and not it.has_slots), best)
    purposes = {each.purpose for each in close}
    if best.costly and Purpose.REMARK in purposes and not query.said.typed:
        # Aloud, a passing "okay" mustn't put anything at stake.
        return best if best.mass > 1.1 or query.terms[0].sense == "yes" else best.doubted
    if not best.match or best.score >= SAME:
        return best
    if Purpose.TALK in purposes:
        return Meaning(Purpose.TALK, best.score) if expectation.amid_chatter else best.doubted
    rivals = any(each.match and each.match.intent != best.match.intent for each in close)
    return best.doubted if rivals and best.is_move(expectation) else best


def _labelled(query: Query, likeness: Likeness) -> Meaning:
    score, example, values, literals, mass, denied = likeness
    expectation, line, match = query.said.expectation, example.meant, None
    if not example.for_host:
        purpose = Purpose.REMARK if line == REMARK else Purpose.TALK
    elif denied:
        # "I'm not sure" is no yes, but it is hardly a no. A cue is too loose to be denied.
        purpose = Purpose.UNKNOWN if example.cue else Purpose.TALK
        score, line = min(score, SURE), ""
    elif found := documented(line, values, expectation):
        purpose, (line, match) = Purpose.REQUEST, found
    elif set(SLOT.findall(line)) - set(values) and with_samples(line, expectation):
        purpose = Purpose.INCOMPLETE
    else:
        purpose = Purpose.UNTIMELY
    return Meaning(purpose, score, line, match, "", literals, mass, bool(query.foreign))


def overruling(said: Sentence, match: Match) -> Meaning | None:
    """What is really meant where a template fits only by chance: "blimey" as somebody's word."""
    is_open = any(slot in OPEN_SLOTS for slot, _ in match.path.slots)
    if len(said.tokens) > LONGEST:
        return None
    if not is_open and (reply := _reply_to_this_question(said, match)):
        return reply
    word, letters = match.intent["word"], match.intent["letters"]
    is_answer = bool(word and (said.rhyme(word) or word in said.expectation.likely_words))
    queried = said.text.endswith("?") and match.phrasing in said.expectation.wanted and not is_open
    plain = not is_open or is_answer or (len(letters) > 2 and not word)
    if plain and not (match.path.skipped or queried):
        return None
    query = query_for(said)
    found = nearest(query)
    meant = found.match.intent if found.match else None
    if meant == match.intent:
        return None
    if not (is_open or meant):  # "oh no" objects to nothing, and "ready?" asks the table
        overheard = said.expectation.amid_chatter or match.phrasing not in said.expectation.wanted
        return found if found.score > 0.999 and found.line in (REMARK, TALK) and overheard else None
    if is_answer and not (meant and meant["word"] == word):
        return None
    if len(said.tokens) == 1:
        if not (_is_listed(query) and found.literals):
            return None
        # With no rhyme to go by, "cool" and "sweet" may well be the word that was asked for.
        everyday = word not in FILLERS and query.terms[-1].weight == PLAIN and is_everyday(word)
        if word and everyday and not meant and not said.expectation.card_phones:
            asked_for = match.phrasing in said.expectation.wanted
            return Meaning(Purpose.REQUEST, LIKELY, word, match) if asked_for else None
        return found
    enough = SURE if match.intent["name"] or match.intent["names"] else SAME
    slight = word in FUNCTION_WORDS or word in ("now", "then", "please")
    explains_more = found.literals + slight > match.path.literals - bool(match.intent["player"])
    return found if found.score >= enough and explains_more else None


def _reply_to_this_question(said: Sentence, match: Match) -> Meaning | None:
    """After "Do you want to stop playing?", the standing command "carry on" is a no."""
    expectation = said.expectation
    question = "paused" if expectation.kind == "paused" else expectation.about
    if not question or match.phrasing in expectation.wanted:
        return None
    query = query_for(said)
    for each in query.ranked:
        if each.score >= SAME and question in each.example.at:
            found = _labelled(query, each)
            fits = found.is_wanted(expectation) and (said.typed or not found.costly)
            return found if fits else None
    return None


def _is_listed(query: Query) -> bool:
    """Whether a lone word is itself in the corpus: "rats" is an outcry, but "rat" a word."""
    word = query.words[0]
    return any(
        each.score > 0.999
        and all(each.example.words[-1].endswith(end) == word.endswith(end) for end in ("s", "ing"))
        for each in query.ranked
    )
