"""What one clause means, by the labelled lines that are nearest to it."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from voicehost.language.everyday.corpus import (
    REMARK,
    SLOT,
    TALK,
    documented,
    with_samples,
)
from voicehost.language.everyday.nearest import Likeness, ranked
from voicehost.language.everyday.query import Query, query_for
from voicehost.language.everyday.terms import PADDING, PLAIN
from voicehost.language.expectation import Expectation
from voicehost.language.fillers import FILLERS, FUNCTION_WORDS, STILL_WORDS
from voicehost.language.letters import BY_NAME
from voicehost.language.matching import Match
from voicehost.language.sentence import Sentence
from voicehost.language.sounds import is_everyday
from voicehost.phonetics import in_dictionary
from voicehost.phonetics.lexicon import FIRST_NAME, entry_for

# Likeness enough to...
SAME = 0.93  # stand for the very words
SURE_IF_COSTLY = 0.84
SURE = 0.8  # act on
LIKELY = 0.62  # offer as a guess, or pass over as table talk
RELATED = 0.5  # suggest in a hint

LONGEST = 32  # words; anything longer is conversation
_NO_ANSWERS = FUNCTION_WORDS - STILL_WORDS
_NO_WORDS = frozenset({"it", "that", "this", "a", "my", "now", "then", "yet", "please", "again"})
_EMPHATIC = frozenset({"absolutely", "certainly", "definitely", "indeed"})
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
    for_host: bool = False  # the classifier takes it for a request, whatever words it has

    @property
    def name(self) -> str:
        return self.match.phrasing.intent if self.match else ""

    @property
    def values(self) -> dict[str, str]:
        return dict(self.match.intent.slots) if self.match else {}

    @property
    def costly(self) -> bool:
        return bool(self.match and self.match.phrasing.costly)

    @property
    def has_slots(self) -> bool:
        return bool(self.match and self.match.path.slots)

    @property
    def enough(self) -> float:
        return SURE_IF_COSTLY if self.costly else SURE

    @property
    def sure(self) -> bool:
        return self.score >= self.enough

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
    likest, expectation = ranked(query), query.said.expectation
    if not likest:
        return replace(NOTHING, foreign=bool(query.foreign))
    close = [_labelled(query, each) for each in likest if each.score >= likest[0].score - _CLOSE]
    best = next((each for each in close if each.purpose is not Purpose.UNTIMELY), close[0])
    if best.purpose is Purpose.REMARK:  # "lovely" is a yes, where a yes is wanted
        best = next((it for it in close if it.is_wanted(expectation) and not it.has_slots), best)
    purposes = {each.purpose for each in close}
    if best.costly and Purpose.REMARK in purposes and not query.said.typed:
        # Aloud, a passing "okay" mustn't put anything at stake.
        plain = query.terms[0].sense == "yes" or query.words[0] in _EMPHATIC
        return best if len(query.words) > 1 or plain else best.doubted
    if best.score >= SAME or best.score < RELATED or not best.match:
        return best
    if Purpose.TALK in purposes:
        return Meaning(Purpose.TALK, best.score) if expectation.amid_chatter else best.doubted
    if best.costly and best.foreign and not best.has_slots:  # "I've finished my soup"
        return best.doubted
    torn = any(it.name == best.name and _differ(it, best) for it in close)
    return best.doubted if torn and best.is_move(expectation) else best


def _differ(one: Meaning, other: Meaning) -> bool:
    return bool(one.match and other.match and one.match.intent != other.match.intent)


def _labelled(query: Query, likeness: Likeness) -> Meaning:
    score, example, values, literals, mass, denied, queried, stray = likeness
    expectation, line, match = query.said.expectation, example.meant, None
    if not example.for_host:
        purpose = Purpose.REMARK if line == REMARK else Purpose.TALK
    elif denied:
        # "I'm not sure" is no yes, but it is hardly a no. A cue is too loose to be denied.
        purpose = Purpose.UNKNOWN if example.cue else Purpose.TALK
        score, line = min(score, SURE), ""
    elif found := documented(line, values, expectation):
        purpose, (line, match) = Purpose.REQUEST, found
        moves = match.phrasing.costly or match.phrasing in expectation.wanted
        if queried and not match.path.slots and (moves or line in ("pause", "carry on", "quit")):
            purpose, line, match = Purpose.TALK, "", None  # "is it paused?"
    elif set(SLOT.findall(line)) - set(values) and with_samples(line, expectation):
        purpose = Purpose.INCOMPLETE
    else:
        purpose = Purpose.UNTIMELY
    return Meaning(purpose, score, line, match, "", literals, mass, stray)


def overruling(said: Sentence, match: Match) -> Meaning | None:
    """What is really meant where a template fits only by chance: "blimey" as somebody's word."""
    if len(said.tokens) > LONGEST:
        return None
    word = match.intent["word"]
    is_answer = bool(word and (said.rhyme(word) or word in said.expectation.likely_words))
    is_open = _took_any_words(said, match)
    if not is_open and (reply := _reply_to_this_question(said, match)):
        return reply
    queried = said.text.endswith("?") and match.phrasing in said.expectation.wanted
    if (not is_open or is_answer) and not (match.path.skipped or queried):
        return None
    is_bare = not match.path.literals and len(match.path.slots) == 1
    if is_open and not is_answer and is_bare and (lone := _lone(said, match)):
        if not lone.match and len(said.tokens) > 1 and _is_verbatim(query := query_for(said)):
            whole = nearest(query)  # "us" is a remark, but "just us" ends the list of names
            return whole if whole.is_wanted(said.expectation) and not whole.has_slots else lone
        return lone if lone.match != match or not lone.sure else None
    found = nearest(query_for(said))
    meant = found.match.intent if found.match else None
    if meant == match.intent:
        return None
    if is_answer and meant and meant["word"] != word:
        return None
    if not meant and (is_answer or not is_open):  # "oh no" is no objection; "ready?" asks the table
        overheard = said.expectation.amid_chatter or match.phrasing not in said.expectation.wanted
        return found if found.score > 0.999 and found.line in (REMARK, TALK) and overheard else None
    # "Can I spell now?" and "can I spell it again?" name no word.
    opening = (word or match.intent["text"]).lower().replace("?", " ").split()[:1]
    framed = match.path.literals and not said.expectation.card_phones
    if framed and found.match and found.sure and _NO_WORDS.intersection(opening):
        return found
    if word and not said.expectation.card_phones and not _is_verbatim(query_for(said)):
        return None  # any word at all may follow "spell"
    enough = SURE if match.intent["name"] or match.intent["names"] else SAME
    slight = word in FUNCTION_WORDS or word in ("now", "then", "please")
    explains_more = found.literals + slight > match.path.literals - bool(match.intent["player"])
    return found if found.score >= enough and explains_more and len(said.tokens) > 1 else None


def _is_verbatim(query: Query) -> bool:
    """Whether a labelled line has these very words, but for its slots."""
    return any(
        each.score >= SAME
        and len(each.example.words) == len(query.words)
        and all(word in query.words or word[0] == "{" for word in each.example.words)
        for each in ranked(query)
    )


def _took_any_words(said: Sentence, match: Match) -> bool:
    intent = match.intent
    if intent["word"] or intent["name"] or intent["names"] or intent["text"]:
        return True
    if len(intent["letters"]) > 1 and intent["letters"].lower() in said.keys:  # "no, wait"
        return said.typed and not intent["word"]
    # Letters are hardly typed as "oh, I see" or "a tea", but speech can't tell.
    wordy = any(len(key) > 1 and key in BY_NAME and is_everyday(key) for key in said.keys)
    return len(intent["letters"]) in (1, 2) or (said.typed and wordy and bool(intent.slots))


def _lone(said: Sentence, match: Match) -> Meaning | None:
    """What a word means that has only padding with it, if the corpus lists it by itself."""
    word = (match.intent["word"] or match.intent["name"] or match.intent["names"]).lower()
    token = next((it for it in said.tokens if word in ("", it.raw.lower(), it.key)), None)
    if not token or (not word and len(said.tokens) > 1):
        return None
    query = query_for(replace(said, tokens=(token,)))
    found, is_small = nearest(query), query.terms[-1].weight < PLAIN
    # "Rats" is an outcry, but "rat" a word. A drawn-out "yesss" is no word at all.
    is_word = in_dictionary(token.key)
    listed = any(
        each.score > 0.999
        and each.literals
        and (each.example.words == (query.words[0],) or not is_word)
        for each in ranked(query)
    )
    if said.expectation.kind == "name" and _is_a_name(token.key, said.expectation):
        return None
    if not listed:
        padding = query.terms[-1].weight == PADDING and not token.key.endswith(("ed", "ing"))
        slight = padding or token.key in _NO_ANSWERS
        return Meaning(Purpose.REMARK, 1.0, REMARK) if slight and match.intent["word"] else None
    # With no rhyme to go by, "cool" and "sweet" may well be the word that was asked for.
    everyday = not is_small and word not in FILLERS and is_everyday(word)
    if match.intent["word"] and everyday and not (found.match or said.expectation.card_phones):
        asked_for = match.phrasing in said.expectation.wanted
        return Meaning(Purpose.REQUEST, LIKELY if asked_for else 1.0, word, match)
    return found


def _is_a_name(word: str, expectation: Expectation) -> bool:
    known = word in map(str.lower, expectation.known_names)
    return known or (entry_for(word).kind == FIRST_NAME and word not in FILLERS)


def _reply_to_this_question(said: Sentence, match: Match) -> Meaning | None:
    """After "Do you want to stop playing?", the standing command "carry on" is a no."""
    expectation = said.expectation
    question = "paused" if expectation.kind == "paused" else expectation.about
    if not question or match.phrasing in expectation.wanted:
        return None
    query = query_for(said)
    for each in ranked(query):
        if each.score >= SAME and question in each.example.at:
            found = _labelled(query, each)
            fits = found.is_wanted(expectation) and (said.typed or not found.costly)
            return found if fits else None
    return None
