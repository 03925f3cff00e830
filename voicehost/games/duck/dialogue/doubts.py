"""From what was heard to ranked words, and to a question where a doubt could change the result.

Players try to match, so a word that somebody else gave is likelier than its sound alone suggests.
That prior picks what to read back and what to ask about. It never changes a word unasked.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest

from voicehost.games.duck.dialogue.state import Check, DuckState, Evidence, Guess
from voicehost.games.duck.rules import scoring
from voicehost.games.duck.rules.card import DuckCard
from voicehost.games.duck.rules.moves import judged, rhymes
from voicehost.games.duck.rules.state import Duck
from voicehost.language.heard import Reading
from voicehost.phonetics import Accent, frequency, in_dictionary, spellings
from voicehost.players import PlayerId

MOST_GUESSES = 8
LEAST_UNKNOWN = 0.002  # no spoken word is ever quite certain
VOID_ODDS = 0.25  # players mostly keep to the rules
REJECTED_ODDS = 0.002  # not zero, as the "no" may itself have been a slip
REJECTED_SPELLING_ODDS = 0.2  # letters are fresh evidence; a word tends to be misheard alike
NON_WORD_ODDS, NON_RHYME_ODDS = 0.02, 0.1  # for letters, which hearing takes one at a time
VOID_SPELLING_SHARE = 0.3
COMMON_SPELLING = 3.0  # Zipf: once in a million words

MATCH_PULL = 2.0  # each other player who gave a word adds this much to its odds
OVERLOOKED = 0.0005  # the chance of a word that another player gave and hearing didn't list
WORTH_ASKING = 0.07  # the chance that one player's mishearing has changed the result
RIVAL_SHARE = 0.15  # of that chance, what a word needs to be offered by name
WORTH_A_LIST = 0.05  # the chance that it was neither the word read back nor its nearest rival
MOST_RIVALS = 2
BEAM = 250


@dataclass(frozen=True)
class _Possibility:
    word: str | None  # None is "something else"
    sound: str | None  # None matches nobody
    probability: float


_Account = tuple[float, dict[PlayerId, _Possibility]]  # a weight, and everybody's word


def ranked(
    readings: Sequence[Reading], card: DuckCard, accent: Accent, rejected: Iterable[str] = ()
) -> tuple[Guess, ...]:
    """The words in these spoken readings, likeliest first. The rest is "something else"."""
    refused = {scoring.sound_of(judged(word, card, accent), accent) for word in rejected}
    weights: defaultdict[str, float] = defaultdict(float)
    for reading in readings:
        for word, share in _spellings(reading, card, accent):
            answer = judged(word, card, accent)
            is_refused = scoring.sound_of(answer, accent) in refused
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
    odds = 1.0 if rhymes(letters, card, accent) else NON_RHYME_ODDS
    return odds * (1.0 if in_dictionary(letters) else NON_WORD_ODDS)


def best_guess(game: Duck, player: PlayerId, guesses: Sequence[Guess]) -> str:
    """The word to read back, given the words revealed so far."""
    others = [
        scoring.matching_sound(game, game.round, answer)
        for other, answer in game.round.answers.items()
        if other != player
    ]
    return max(guesses, key=lambda g: g.probability * _pull(_sound(game, g.word), others)).word


def question(state: DuckState, *, poor_hearing: bool = False) -> Check | None:
    """Once every person has revealed, the question most likely to mend the round, if any."""
    round_ = state.game.round
    if not any(each.guesses for each in state.evidence.values()):
        return None
    words = {
        each: given.word if (given := round_.answers.get(each)) else state.known(each).planned or ""
        for each in round_.players
    }
    risks = _risks(state, words)
    if not risks:
        return None
    player = max(risks, key=lambda each: sum(risks[each].values()))
    risk, word = sum(risks[player].values()), words[player]
    if risk < (WORTH_ASKING / 2 if poor_hearing else WORTH_ASKING):
        return None
    if len(round_.answers) < len(words):
        # Naming the rivals that matter would give the computers' words away.
        own = tuple(guess.word for guess in state.known(player).guesses if guess.word != word)
        return Check("doubt", player, offered=(word,), rivals=own[:MOST_RIVALS])
    likeliest = sorted(risks[player].items(), key=lambda item: -item[1])
    rivals = tuple(rival for rival, chance in likeliest if rival and chance >= RIVAL_SHARE * risk)
    # A yes or no is the quickest question, and "no" settles it too if there is only one rival.
    if risk - likeliest[0][1] < WORTH_A_LIST or not rivals:
        return Check("doubt", player, offered=(word,), rivals=rivals)
    return Check("doubt", player, offered=(word, *rivals[:MOST_RIVALS]))


def _risks(
    state: DuckState, words: Mapping[PlayerId, str]
) -> dict[PlayerId, dict[str | None, float]]:
    """For each player, the chance of each other word that would change the result."""
    game = state.game

    def result(sounds: Mapping[PlayerId, str | None]) -> dict[PlayerId, scoring.Gain]:
        return scoring.gains(scoring.grouped(sounds), game.round)

    as_heard = result({player: _sound(game, word) for player, word in words.items()})
    accounts = _accounts(state, words)
    total = sum(weight for weight, _ in accounts)
    risks: dict[PlayerId, dict[str | None, float]] = defaultdict(lambda: defaultdict(float))
    for weight, said in accounts:
        if result({player: each.sound for player, each in said.items()}) != as_heard:
            for player, each in said.items():
                if each.word != words[player] and state.known(player).guesses:
                    risks[player][each.word] += weight / total
    return risks


def _accounts(state: DuckState, words: Mapping[PlayerId, str]) -> list[_Account]:
    """The likeliest accounts of what was really said."""
    sources = {player: player for player in words} | {
        player: known.follows
        for player, known in state.evidence.items()
        if player in words and known.follows is not None and known.follows in words
    }
    accounts: list[_Account] = [(1.0, {})]
    for player in (each for each in words if each in sources.values()):
        candidates = _candidates(state.game, state.known(player), words[player], words.values())
        extended = (
            (weight * each.probability * _pull(each.sound, sounds), {**said, player: each})
            for weight, said in accounts
            for sounds in [[earlier.sound for earlier in said.values()]]
            for each in candidates
        )
        accounts = nlargest(BEAM, extended, key=lambda account: account[0])
    return [(weight, {each: said[sources[each]] for each in words}) for weight, said in accounts]


def _candidates(
    game: Duck, evidence: Evidence, word: str, table: Iterable[str]
) -> list[_Possibility]:
    if not evidence.guesses:
        return [_Possibility(word, _sound(game, word), 1.0)]
    listed = [_Possibility(g.word, _sound(game, g.word), g.probability) for g in evidence.guesses]
    unknown = max(1 - sum(each.probability for each in listed), LEAST_UNKNOWN)
    covered = {None, *(c.sound for c in listed), *(_sound(game, w) for w in evidence.rejected)}
    for other in table:
        if (sound := _sound(game, other)) not in covered:
            covered.add(sound)
            listed.append(_Possibility(other, sound, OVERLOOKED))
    return [*listed, _Possibility(None, None, unknown)]


def _sound(game: Duck, word: str) -> str | None:
    return scoring.matching_sound(game, game.round, judged(word, game.round.card, game.accent))


def _pull(sound: str | None, others: Sequence[str | None]) -> float:
    return 1.0 if sound is None else 1 + MATCH_PULL * others.count(sound)
