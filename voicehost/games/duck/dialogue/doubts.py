"""Weighing a whole round's doubts together, to ask only where one could change the result.

Players try to match, so a word that somebody else gave is likelier than its sound alone suggests.
That prior picks what to read back and what to ask about. It never changes a word unasked.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest

from voicehost.games.duck.dialogue.guesses import LEAST_UNKNOWN
from voicehost.games.duck.dialogue.state import Aside, Evidence, Guess
from voicehost.games.duck.rules import scoring
from voicehost.games.duck.rules.moves import judged
from voicehost.games.duck.rules.state import Duck

MATCH_PULL = 4.0  # each other player who gave a word adds this much to its odds
OVERLOOKED = 0.0005  # the chance of a word that another player gave and hearing didn't list
WORTH_ASKING = 0.07  # the chance that one seat's mishearing has changed the result
RIVAL_SHARE = 0.15  # of that chance, what a word needs to be offered by name
WORTH_A_LIST = 0.1  # the chance that it was neither the word read back nor its nearest rival
MOST_RIVALS = 2
BEAM = 250


@dataclass(frozen=True)
class _Option:
    word: str | None  # None is "something else"
    sound: str | None  # None matches nobody
    probability: float


_World = tuple[float, tuple[_Option, ...]]  # a weight, and every seat's word


def best_guess(game: Duck, seat: int, guesses: Sequence[Guess]) -> str:
    """The word to read back, given the words revealed so far."""
    round_ = game.round
    others = [
        scoring.matching_sound(game, round_, answer)
        for other, answer in enumerate(round_.answers)
        if other != seat
    ]
    return max(guesses, key=lambda g: g.probability * _pull(_sound(game, g.word), others)).word


def question(
    game: Duck, evidence: Sequence[Evidence], *, poor_hearing: bool = False
) -> Aside | None:
    """The one question most likely to mend this fully revealed round, if any is worth putting."""
    if not any(each.guesses for each in evidence):
        return None
    chuck = game.round.chuck
    words = [answer.word if answer else "" for answer in game.round.answers]
    as_heard = scoring.tally(scoring.groups(game, game.round), chuck)
    worlds = _worlds(game, evidence, words)
    total = sum(weight for weight, _ in worlds)
    risks: defaultdict[int, defaultdict[str | None, float]] = defaultdict(
        lambda: defaultdict(float)
    )
    for weight, options in worlds:
        if scoring.tally(scoring.grouped([each.sound for each in options]), chuck) != as_heard:
            for seat, option in enumerate(options):
                if option.word != words[seat] and evidence[seat].guesses:
                    risks[seat][option.word] += weight / total
    if not risks:
        return None
    seat = max(risks, key=lambda each: sum(risks[each].values()))
    risk = sum(risks[seat].values())
    if risk < (WORTH_ASKING / 2 if poor_hearing else WORTH_ASKING):
        return None
    likeliest = sorted(risks[seat].items(), key=lambda item: -item[1])
    rivals = tuple(word for word, chance in likeliest if word and chance >= RIVAL_SHARE * risk)
    # A yes or no is the quickest question, and "no" settles it too if there is only one rival.
    if risk - likeliest[0][1] < WORTH_A_LIST or not rivals:
        return Aside(seat, scored=False, offered=(words[seat],), rivals=rivals)
    return Aside(seat, scored=False, offered=(words[seat], *rivals[:MOST_RIVALS]))


def _worlds(game: Duck, evidence: Sequence[Evidence], words: Sequence[str]) -> list[_World]:
    """The likeliest accounts of what was really said."""
    seats = range(len(words))
    leaders = [seat for seat in seats if evidence[seat].follows is None]
    worlds: list[_World] = [(1.0, ())]
    for seat in leaders:
        options = _options(game, evidence[seat], words[seat], words)
        extended = (
            (weight * option.probability * _pull(option.sound, sounds), (*chosen, option))
            for weight, chosen in worlds
            for sounds in [[each.sound for each in chosen]]
            for option in options
        )
        worlds = nlargest(BEAM, extended, key=lambda world: world[0])
    source = [seat if (leader := evidence[seat].follows) is None else leader for seat in seats]
    places = [leaders.index(seat) for seat in source]
    return [(weight, tuple(chosen[place] for place in places)) for weight, chosen in worlds]


def _options(game: Duck, evidence: Evidence, word: str, table: Sequence[str]) -> list[_Option]:
    if not evidence.guesses:
        return [_Option(word, _sound(game, word), 1.0)]
    options = [_Option(g.word, _sound(game, g.word), g.probability) for g in evidence.guesses]
    unknown = max(1 - sum(option.probability for option in options), LEAST_UNKNOWN)
    covered = {None, *(o.sound for o in options), *(_sound(game, w) for w in evidence.rejected)}
    for other in table:
        if (sound := _sound(game, other)) not in covered:
            covered.add(sound)
            options.append(_Option(other, sound, OVERLOOKED))
    return [*options, _Option(None, None, unknown)]


def _sound(game: Duck, word: str) -> str | None:
    return scoring.matching_sound(game, game.round, judged(word, game.round.card, game.accent))


def _pull(sound: str | None, others: Sequence[str | None]) -> float:
    return 1.0 if sound is None else 1 + MATCH_PULL * others.count(sound)
