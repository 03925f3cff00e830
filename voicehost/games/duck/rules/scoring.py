"""Who matches whom, what that is worth, and who wins."""

from collections.abc import Sequence
from dataclasses import dataclass

from voicehost.games.duck.rules.state import (
    PENALTY_WORD,
    WINNING_SCORE,
    Answer,
    Duck,
    Round,
    Standings,
)
from voicehost.phonetics import Accent, sound_key

Group = tuple[int, ...]


@dataclass(frozen=True)
class Tally:
    """What one round adds, by seat."""

    points: tuple[int, ...]
    letters: tuple[int, ...]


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


def grouped(sounds: Sequence[str | None]) -> tuple[Group, ...]:
    by_sound: dict[str | int, Group] = {}
    for seat, sound in enumerate(sounds):
        key = seat if sound is None else sound
        by_sound[key] = (*by_sound.get(key, ()), seat)
    return tuple(by_sound.values())


def groups(game: Duck, round_: Round) -> tuple[Group, ...]:
    return grouped([matching_sound(game, round_, answer) for answer in round_.answers])


def tally(round_groups: Sequence[Group], chuck: int) -> Tally:
    seats = sum(map(len, round_groups))
    points, letters = [0] * seats, [0] * seats
    for group in round_groups:
        for seat in group:
            if len(group) == 1:
                letters[seat] = 2 if seat == chuck else 1
                continue
            points[seat] = 3 if len(group) == 2 else 1
            if chuck in group:
                points[seat] += len(group) - 1 if seat == chuck else 2
    return Tally(tuple(points), tuple(letters))


def after(standings: Standings, gained: Tally) -> Standings:
    scores = zip(standings.scores, gained.points, strict=True)
    letters = zip(standings.letters, gained.letters, strict=True)
    return Standings(
        tuple(old + new for old, new in scores),
        tuple(min(old + new, len(PENALTY_WORD)) for old, new in letters),
    )


def winners(standings: Standings) -> Group | None:
    """None while the game goes on; empty where everybody has spelled the penalty word."""
    eligible = [seat for seat, count in enumerate(standings.letters) if count < len(PENALTY_WORD)]
    if len(eligible) == len(standings.letters) and max(standings.scores) < WINNING_SCORE:
        return None
    best = max((standings.scores[seat] for seat in eligible), default=0)
    return tuple(seat for seat in eligible if standings.scores[seat] == best)
