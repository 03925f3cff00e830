"""Tonight's tally, personal bests and the names met, and what the host says of them."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from voicehost.dialogue.scene import Game
from voicehost.saved import Records, Result
from voicehost.speech import Line, counted, joined, line, listing

NAMES_KEPT = 60


def with_result(records: Records, result: Result, people: Iterable[str]) -> Records:
    bests = dict(records.bests.get(result.game, {}))
    bests |= {name: max(result.scores[name], bests.get(name, 0)) for name in people}
    tonight = (*records.tonight, result)
    return replace(records, tonight=tonight, bests={**records.bests, result.game: bests})


def with_names(records: Records, names: Iterable[str]) -> Records:
    latest = tuple(names)
    earlier = (name for name in records.names if name not in latest)
    return replace(records, names=(*earlier, *latest)[-NAMES_KEPT:])


def renamed(records: Records, old: str, new: str) -> Records:
    """Tonight's games follow the seat. A best stays with the name, which may be somebody's."""

    def now(name: str) -> str:
        return new if name == old else name

    tonight = tuple(
        Result(
            each.game,
            {now(name): score for name, score in each.scores.items()},
            tuple(map(now, each.winners)),
        )
        for each in records.tonight
    )
    return replace(records, tonight=tonight)


def without_bests(records: Records, name: str) -> Records:
    """Forget one player's bests, or with no name everybody's, and the names met with them."""
    if not name:
        return replace(records, bests={}, names=())
    bests = {
        game: {other: score for other, score in scores.items() if other != name}
        for game, scores in records.bests.items()
    }
    return replace(records, bests=bests, names=tuple(n for n in records.names if n != name))


def beaten_bests(records: Records, result: Result) -> Line:
    bests = records.bests.get(result.game, {})
    who = [name for name, score in result.scores.items() if score > bests.get(name, score)]
    return line("A personal best for {who}!", who=listing(who)) if who else ()


def tally(records: Records) -> list[Line]:
    if not records.tonight:
        return [line("No game has been finished yet tonight.")]
    wins = Counter(name for result in records.tonight for name in result.winners)
    points: Counter[str] = Counter()
    for result in records.tonight:
        points.update(result.scores)
    played = counted(len(records.tonight), "game")
    won = line("Wins: {wins}.", wins=_ranked(wins)) if wins else line("Nobody has won.")
    return [
        line("{played} tonight. {won}", played=played, won=won),
        line("Total scores: {points}.", points=_ranked(points)),
    ]


def bests(records: Records, games: Mapping[str, Game], names: Iterable[str]) -> list[Line]:
    """Of these players, or of everybody where nobody is seated."""
    wanted = set(names)
    lines = [
        line("Bests at {title}: {scores}.", title=games[game].title, scores=_ranked(theirs))
        for game, scores in records.bests.items()
        if game in games
        and (theirs := {name: best for name, best in scores.items() if name in (wanted or scores)})
    ]
    return lines or [line("I have no personal bests yet.")]


def _ranked(numbers: Mapping[str, int]) -> Line:
    parts = [
        line("{who} {n}", who=listing(name for name in numbers if numbers[name] == n), n=n)
        for n in sorted(set(numbers.values()), reverse=True)
    ]
    return joined(parts, "; ")
