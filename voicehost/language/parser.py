"""From a typed line or a recogniser's words to what the player meant."""

from dataclasses import dataclass, replace
from itertools import groupby

from voicehost.language.answers import (
    buried_answer,
    is_hedged,
    is_mentioned,
    is_verb,
    may_be_remark,
    two_word_answer,
)
from voicehost.language.everyday import hints
from voicehost.language.everyday.corpus import OPEN_SLOTS
from voicehost.language.everyday.meaning import LIKELY, SURE, SURE_IF_COSTLY, Meaning, Purpose
from voicehost.language.everyday.terms import terms_of
from voicehost.language.everyday.weighing import weighed, weighed_despite
from voicehost.language.expectation import Expectation
from voicehost.language.fillers import FILLERS, FUNCTION_WORDS, HESITATIONS
from voicehost.language.grammar import Grammar, compiled
from voicehost.language.heard import Action, Heard, Intent, Reading, intent
from voicehost.language.matching import Match
from voicehost.language.ranking import best_match, ranked_matches
from voicehost.language.rewording import mended, restated, slips, unlinked
from voicehost.language.sentence import Sentence
from voicehost.language.tokens import tokenise

WAKE_WORD = "host"
REMARK = intent("remark")  # agreement, a reaction or table talk, which calls for nothing

_MOST_CHARACTERS = 1000
_MOST_TOKENS = 100  # twenty letters, each with an example
_FEWEST_LETTERS = 3  # in a row, to be taken for a spelling


@dataclass(frozen=True)
class Parse:
    intent: Intent
    costly: bool = False
    loose: bool = False  # no template fitted: the answer was picked out of other words
    confidence: float = 1.0  # below 1, the likeness to the nearest labelled line
    line: str = ""  # the documented line that means the same, unless a template fitted
    guessed: bool = False  # too unsure to act on
    rest: str = ""  # a second request, as a line for the next prompt


def parse(text: str, expectation: Expectation, *, typed: bool) -> Intent | None:
    """The request that a line surely makes."""
    found = understand(text, expectation, typed=typed)
    return found.intent if found and found.intent != REMARK and not found.guessed else None


def read_typed(line: str, expectation: Expectation) -> Heard:
    found = understand(line, expectation, typed=True)
    said = _utterance(line, expectation, typed=True)
    if found and found.intent == REMARK:
        attempt = found.confidence < SURE and expectation.amid_chatter and _is_attempt(said)
        return Heard(line, (), "ask" if attempt else "ignore", typed=True)
    if found:
        text = found.line if found.guessed else line
        reading = Reading(found.intent, text, guessed=found.guessed, rest=found.rest)
        return Heard(line, (reading,), "ask" if found.guessed else "accept", typed=True)
    hint = hint_for(line, expectation, typed=True)
    for_the_host = hint or not expectation.amid_chatter or _to_the_host(said) or _is_attempt(said)
    action: Action = "ask" if line.strip() and for_the_host else "ignore"
    return Heard(line, (), action, typed=True, hint=hint)


def hint_for(text: str, expectation: Expectation, *, typed: bool = False) -> str:
    """What to say to a line that wasn't understood, if it was plainly meant for the host."""
    said = _utterance(text, expectation, typed=typed)
    said = _to_the_host(said) or said
    return hints.hint(weighed(said), said.expectation) if said.tokens else ""


def insisted_on(heard: Heard, before: str, expectation: Expectation) -> Heard | None:
    """Where a word is due, "neat" is a remark, but said twice it may be the answer."""
    answer = compiled(expectation.wanted).bare_word
    now, earlier = ([token.key for token in tokenise(it)] for it in (heard.text, before))
    words = set(now) - FILLERS
    if not answer or len(words) != 1 or words != set(earlier) - FILLERS:
        return None
    word = words.pop()
    found = understand(word, expectation, typed=heard.typed)
    agrees = terms_of([word])[-1].sense in ("yes", "no")
    if agrees or word in FUNCTION_WORDS or not found or found.intent != REMARK:
        return None
    reading = Reading(intent(answer.intent, word=word), f"my word is {word}", guessed=True)
    return replace(heard, readings=(reading,), action="ask")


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
        return Parse(match.intent, match.phrasing.costly)
    match = best_match(said, wanted, commands)
    # After the wake word, all that remains is a player called Host or a template with the word.
    if match and (match.path.literals or not request):
        return _matched(said, match)
    before = replace(said, tokens=said.tokens[:-1])
    if said.keys[-1] == WAKE_WORD and (match := _command(before, commands, wanted)):
        return Parse(match.intent, match.phrasing.costly)
    if not (request := _to_the_host(said)):
        return _second_try(said, wanted, commands)
    meaning = weighed(request)
    if meaning.purpose is Purpose.REMARK and meaning.sure and len(request.tokens) < 4:
        return Parse(REMARK)  # "thank you, host"
    return _meant(meaning, request) if meaning.match and not _is_open(meaning.match) else None


def _matched(said: Sentence, match: Match) -> Parse | None:
    if meaning := weighed_despite(said, match):
        return _meant(meaning, said)
    word = match.intent["word"]
    answers = word and match.phrasing is compiled(said.expectation.wanted).bare_word
    framed = bool(match.path.literals)
    if answers and said.expectation.card_phones and may_be_remark(said, word, framed=framed):
        return Parse(match.intent, line=f"my word is {word}", guessed=True)
    # "No peeking" is shaped like a correction.
    denial = word and said.keys == ("no", word) and not (said.rhyme(word) or "," in said.text)
    if denial and said.expectation.card_phones:
        return Parse(match.intent, line=f"no, I said {word}", guessed=True)
    return Parse(match.intent, match.phrasing.costly)


def _second_try(said: Sentence, wanted: Grammar, commands: Grammar) -> Parse | None:
    for reworded in (restated, unlinked, mended):
        if match := reworded(said, wanted, commands):
            return _matched(said, match)
    meaning = weighed(said)
    # What may be a correction isn't searched for an answer.
    other = meaning.for_host and meaning.has_slots and not meaning.is_wanted(said.expectation)
    settled = meaning.sure or (other and meaning.score >= LIKELY)
    return (not settled and _picked_out(said, wanted, meaning)) or _meant(meaning, said)


def _picked_out(said: Sentence, wanted: Grammar, nearest: Meaning) -> Parse | None:
    """An answer among words that the corpus doesn't know."""
    expectation, answer = said.expectation, wanted.bare_word
    if not answer or expectation.amid_chatter or not expectation.card_phones:
        return None
    word = buried_answer(said, wanted) or two_word_answer(said, wanted)
    if not word:
        return None
    if is_mentioned(said, word):
        other = nearest.match and nearest.match.phrasing is not answer
        return None if other else Parse(REMARK, confidence=LIKELY)
    hedged = is_hedged(said, word) if said.rhyme(word) else False
    if hedged and nearest.score >= LIKELY:
        return None
    unsure = hedged or (nearest.purpose is Purpose.TALK and nearest.score >= SURE - 0.1)
    line = f"my word is {word}" if unsure else ""
    meant = intent(answer.intent, word=word)
    return Parse(meant, answer.costly, loose=True, line=line, guessed=unsure)


def _meant(meaning: Meaning, said: Sentence) -> Parse | None:
    if meaning.score < LIKELY:
        return None
    if meaning.purpose in (Purpose.REMARK, Purpose.TALK):
        return Parse(REMARK, confidence=meaning.score)
    match = meaning.match
    # Amid chatter a question from the host is itself an interruption, so it needs more to go on.
    polite = not {"can", "could", "please"}.isdisjoint(said.keys)
    stray = not meaning.sure and (meaning.mass < 1.2 or (meaning.foreign and not polite))
    wild = meaning.foreign and not meaning.sure and meaning.mass < 1.8 and not meaning.has_slots
    if not match or (not meaning.for_host and (wild or (said.expectation.amid_chatter and stray))):
        return None
    answers = match.phrasing is compiled(said.expectation.wanted).bare_word
    if answers and is_verb(said, match.intent["word"]):
        return Parse(REMARK, confidence=LIKELY)
    unlike_any = meaning.for_host and meaning.score <= SURE_IF_COSTLY
    return Parse(
        match.intent,
        match.phrasing.costly,
        loose=answers and unlike_any and match.intent["word"] != said.keys[-1],
        confidence=meaning.score,
        line=meaning.line,
        guessed=not meaning.sure or _drops_a_letter(said, match),
        rest=meaning.rest,
    )


def _drops_a_letter(said: Sentence, match: Match) -> bool:
    """Whether a spelling leaves out a letter that the line has. "A" and "I" may be words."""
    spelling = match.intent["letters"].lower()
    lone = (key for key in said.keys if len(key) == 1 and key.isalpha() and key not in "ai")
    return bool(spelling) and any(letter not in spelling for letter in lone)


def _to_the_host(said: Sentence) -> Sentence | None:
    """A line that begins or ends with "host", without it, and no longer among chatter."""
    request = _after_wake_word(said)
    called = said.keys[-1:] == (WAKE_WORD,) and said.keys[-2:-1] not in ((), ("the",), ("a",))
    if called and not request:
        request = replace(said, tokens=said.tokens[:-1])
    return request and replace(request, expectation=replace(said.expectation, amid_chatter=False))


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
    match = mended(said, commands, wanted)
    return match if match and not _is_open(match) else None


def _is_open(match: Match) -> bool:
    """Whether the template would have fitted almost anything."""
    return not match.path.literals and all(slot in OPEN_SLOTS for slot, _ in match.path.slots)
