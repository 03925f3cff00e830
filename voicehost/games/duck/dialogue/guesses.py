"""Turning what was heard into ranked words, with what the host knows of the game."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from voicehost.games.duck.dialogue.state import Guess
from voicehost.games.duck.rules.card import DuckCard
from voicehost.games.duck.rules.moves import judged
from voicehost.games.duck.rules.scoring import sound_of
from voicehost.language.heard import Reading
from voicehost.phonetics import Accent, frequency, in_dictionary, rhymes_with, spellings

MOST_GUESSES = 8
LEAST_UNKNOWN = 0.002  # no spoken word is ever quite certain
VOID_ODDS = 0.25  # players mostly keep to the rules
REJECTED_ODDS = 0.002  # not zero, as the "no" may itself have been a slip
REJECTED_SPELLING_ODDS = 0.2  # letters are fresh evidence; a word tends to be misheard alike
NON_WORD_ODDS, NON_RHYME_ODDS = 0.02, 0.1  # for letters, which hearing takes one at a time
VOID_SPELLING_SHARE = 0.3
COMMON_SPELLING = 3.0  # Zipf: once in a million words


def ranked(
    readings: Sequence[Reading], card: DuckCard, accent: Accent, rejected: Iterable[str] = ()
) -> tuple[Guess, ...]:
    """The words in these spoken readings, likeliest first. The rest is "something else"."""
    refused = {sound_of(judged(word, card, accent), accent) for word in rejected}
    weights: defaultdict[str, float] = defaultdict(float)
    for reading in readings:
        for word, share in _spellings(reading, card, accent):
            answer = judged(word, card, accent)
            is_refused = sound_of(answer, accent) in refused
            if reading.intent["letters"]:
                odds = _spelled_odds(word, reading.intent["word"], card, accent)
                odds *= REJECTED_SPELLING_ODDS if is_refused else 1.0
            else:
                odds = VOID_ODDS if answer.breach and share == 1 else 1.0
                odds *= REJECTED_ODDS if is_refused else 1.0
            weights[word] += reading.probability * share * odds
    unknown = max(1 - sum(reading.probability for reading in readings), LEAST_UNKNOWN)
    total = sum(weights.values()) + unknown
    best = sorted(weights.items(), key=lambda item: -item[1])[:MOST_GUESSES]
    return tuple(Guess(word, round(weight / total, 5)) for word, weight in best)


def without(guesses: Sequence[Guess], words: Sequence[str]) -> tuple[Guess, ...]:
    """The other guesses, now that these words are ruled out."""
    left = 1 - sum(guess.probability for guess in guesses if guess.word in words)
    return tuple(
        Guess(guess.word, round(guess.probability / max(left, LEAST_UNKNOWN), 5))
        for guess in guesses
        if guess.word not in words
    )


def _spellings(reading: Reading, card: DuckCard, accent: Accent) -> list[tuple[str, float]]:
    """On SKATE, one sound is both the legal "eight" and the void "ate"."""
    if letters := reading.intent["letters"]:
        return [(letters, 1.0)]
    word = reading.intent["word"]
    heard = judged(word, card, accent)
    alike = [each for each in spellings(heard.phones, accent) if frequency(each) >= COMMON_SPELLING]
    breaches = {each: judged(each, card, accent).breach for each in alike or [word]}
    legal = next((each for each, breach in breaches.items() if not breach), None)
    void = next((each for each, breach in breaches.items() if breach == "deletion"), None)
    if legal and void:
        return [(legal, 1 - VOID_SPELLING_SHARE), (void, VOID_SPELLING_SHARE)]
    if legal and heard.breach == "deletion":
        return [(legal, 1.0)]
    return [(word, 1.0)]


def _spelled_odds(letters: str, said_first: str, card: DuckCard, accent: Accent) -> float:
    if letters == said_first:
        return 1.0
    rhymes = rhymes_with(judged(letters, card, accent).phones, card.phones, accent)
    return (1.0 if rhymes else NON_RHYME_ODDS) * (1.0 if in_dictionary(letters) else NON_WORD_ODDS)
