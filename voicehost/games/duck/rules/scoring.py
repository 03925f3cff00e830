"""Who matches whom, what that is worth, and who wins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from voicehost.games.duck.rules.state import PENALTY_WORD, Answer, Duck, Round, Standing, Standings
from voicehost.phonetics import Accent, sound_key

Group = tuple[int, ...]


@dataclass(frozen=True)
class Gain:
    """What one round adds for one player."""

    points: int = 0
    letters: int = 0


def sound_of(answer: Answer, accent: Accent) -> str:
    """Equal for answers that match. A word that we can't pronounce matches its own spelling."""
    return sound_key(answer.phones, accent) or answer.word


def is_void(game: Duck, round_: Round, answer: Answer) -> bool:
    if answer.breach is None or game.relaxed:
        return False
    allowed = {sound_of(each, game.accent) for each in round_.allowed}
    return sound_of(answer, game.accent) not in allowed


def matching_sound(game: Duck, round_: Round, answer: Answer | None) -> str | None:
    """None for an answer that matches nobody, whatever the others say."""
    if answer is None or not answer.word or is_void(game, round_, answer):
        return None
    return sound_of(answer, game.accent)


def grouped(sounds: Mapping[int, str | None]) -> tuple[Group, ...]:
    by_sound: dict[str | int, Group] = {}
    for player, sound in sounds.items():
        key = player if sound is None else sound
        by_sound[key] = (*by_sound.get(key, ()), player)
    return tuple(by_sound.values())


def groups(game: Duck, round_: Round) -> tuple[Group, ...]:
    answers = round_.answers
    return grouped(
        {each: matching_sound(game, round_, answers.get(each)) for each in round_.players}
    )


def gains(round_groups: Sequence[Group], round_: Round) -> dict[int, Gain]:
    return {player: _gain(player, group, round_) for group in round_groups for player in group}


def _gain(player: int, group: Group, round_: Round) -> Gain:
    if len(group) == 1:
        return Gain(letters=0 if player in round_.excused else 2 if player == round_.chuck else 1)
    points = 3 if len(group) == 2 else 1
    if round_.chuck in group:
        points += len(group) - 1 if player == round_.chuck else 2
    return Gain(points)


def earned(game: Duck, round_: Round) -> Standings:
    """The standings that the scored round gives, before any mending by hand."""
    before, gained = game.before_scored, gains(groups(game, round_), round_)
    points = {player: before[player].points + gain.points for player, gain in gained.items()}
    best = max(points.values())
    return {
        player: Standing(
            points[player],
            min(before[player].letters + gain.letters, len(PENALTY_WORD)),
            before[player].streak + 1 if gain.points else 0,
            max(before[player].deficit, best - points[player]) if points[player] < best else 0,
        )
        for player, gain in gained.items()
    }


def winners(game: Duck) -> Group | None:
    """Who wins if these standings end the game. Whoever is away neither ends nor wins it."""
    standings = game.standings
    eligible = [each for each in game.seating if standings[each].letters < len(PENALTY_WORD)]
    best = max((standings[each].points for each in eligible), default=0)
    if len(eligible) == len(game.seating) and best < game.goal:
        return None
    return tuple(each for each in eligible if standings[each].points == best)
