"""The host's sentences about cards, words, rounds and standings."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from voicehost.games.duck.rules import scoring
from voicehost.games.duck.rules.card import DuckCard
from voicehost.games.duck.rules.state import (
    PENALTY_WORD,
    WINNING_SCORE,
    Answer,
    Duck,
    Round,
    Standings,
)
from voicehost.phonetics import Phones, spellings
from voicehost.speech import Letter, Line, Part, Pronounced, counted, joined, line, listing, spelled

QUACK = Pronounced(PENALTY_WORD, ("K", "W", "AE1", "K"))
NEAR_WINNING = WINNING_SCORE - 5  # a pair with Chuck is worth five
_BREACHES = {
    "syllables": "it needs as many syllables as {card}",
    "deletion": "it only takes letters out of {card}",
    "same": "it sounds the same as the card",
}
Key = TypeVar("Key", bound=Hashable)


def pronounced(word: str, phones: Phones) -> Part:
    return Pronounced(word, phones) if phones else word


def said(answer: Answer) -> Part:
    return pronounced(answer.word, answer.phones) if answer.word else "no answer"


def card_line(card: DuckCard, *, brief: bool = False) -> Line:
    word, letters = pronounced(card.word, card.phones), spelled(card.word)
    if brief and spellings(card.phones, "us") == (card.word,):
        return line("The word is {w}.", w=word)
    if card.hint and not brief:
        example = card.hint.rstrip(".")
        return line("The word is {w}: {s}, as in {h}.", w=word, s=letters, h=example)
    return line("The word is {w}: {s}.", w=word, s=letters)


def breach_line(game: Duck, round_: Round, answer: Answer) -> Line:
    if answer.breach is None:
        return ()
    why = line(_BREACHES[answer.breach], card=pronounced(round_.card.word, round_.card.phones))
    if scoring.is_void(game, round_, answer):
        return line("That's void: {why}.", why=why)
    return line("Strictly, {why}, but it stands.", why=why) if game.relaxed else ()


def results(game: Duck, names: Sequence[str], *, brief: bool) -> list[Line]:
    """The scored round's matches with their points, and then its new letters."""
    round_ = game.scored
    if round_ is None:
        return []
    groups = scoring.groups(game, round_)
    gained = scoring.tally(groups, round_.chuck)
    lines = [_match(round_, group, gained, names, brief) for group in groups if len(group) > 1]
    if not lines:
        lines.append(line("Nobody matched."))
    old, new = game.before_scored.letters, game.standings.letters
    taken = _alike(
        (PENALTY_WORD[old[seat] : new[seat]], names[seat]) for seat, *rest in groups if not rest
    )
    if taken and brief:
        takers = [name for who in taken.values() for name in who]
        everybody = "everyone" if len(takers) == len(names) else listing(takers)
        lines.append(line("Letters for {who}.", who=everybody))
    elif taken:
        parts = [_takes(letters, who) for letters, who in taken.items()]
        lead = "Letters" if round_.number > 1 else line("Letters towards {q}", q=QUACK)
        lines.append(line("{lead}: {parts}.", lead=lead, parts=joined(parts, "; ")))
    return lines


def _match(
    round_: Round, group: scoring.Group, gained: scoring.Tally, names: Sequence[str], brief: bool
) -> Line:
    word = said(round_.answers[group[0]] or Answer(""))
    everybody = listing(names[seat] for seat in group)
    shares = _alike((gained.points[seat], names[seat]) for seat in group)
    if brief:
        parts = [line("{who} {n}", who=listing(who), n=points) for points, who in shares.items()]
        return line("On {word}, {parts}.", word=word, parts=joined(parts))
    if len(shares) == 1:
        each = counted(gained.points[group[0]], "point")
        return line("{who} match on {word}: {each} each.", who=everybody, word=word, each=each)
    other, *more = (seat for seat in group if seat != round_.chuck)
    return line(
        "{who} match on {word}: {points} {whose}, and {own} for {chuck} as Chuck.",
        who=everybody,
        word=word,
        points=counted(gained.points[other], "point"),
        whose="each" if more else line("for {name}", name=names[other]),
        own=gained.points[round_.chuck],
        chuck=names[round_.chuck],
    )


def _takes(letters: str, who: Sequence[str]) -> Line:
    verb = "gets" if len(who) == 1 else "get"
    return line("{who} {v} {new}", who=listing(who), v=verb, new=listing(map(Letter, letters)))


def scores_line(standings: Standings, names: Sequence[str]) -> Line:
    ranks = sorted(_alike(zip(standings.scores, names, strict=True)).items(), reverse=True)
    if len(ranks) == 1:
        return line("Everyone has {points}.", points=counted(ranks[0][0], "point"))
    parts = [line("{who} {n}", who=listing(who), n=score) for score, who in ranks]
    return line("Scores: {parts}.", parts=joined(parts, "; "))


def new_leader(game: Duck, names: Sequence[str]) -> Line:
    """The standings in brief: nothing, unless one player has just gone ahead."""
    scores, before = game.standings.scores, game.before_scored.scores
    best = max(scores)
    seat = scores.index(best)
    if scores.count(best) > 1 or (before[seat] == max(before) and before.count(before[seat]) == 1):
        return ()
    return line("{who} leads on {best}.", who=names[seat], best=best)


def letters_line(standings: Standings, names: Sequence[str]) -> Line:
    holders = _alike(zip(standings.letters, names, strict=True))
    parts = [
        line("{who} {has} {s}", who=listing(who), has=_has(who), s=spelled(PENALTY_WORD[:count]))
        for count, who in sorted(holders.items(), reverse=True)
        if count
    ]
    return line("{parts}.", parts=joined(parts, "; ")) if parts else line("Nobody has a letter.")


def own_score(standings: Standings, seat: int, name: str) -> Line:
    held = PENALTY_WORD[: standings.letters[seat]]
    letters = line("{n}: {s}", n=counted(len(held), "letter"), s=spelled(held))
    points = counted(standings.scores[seat], "point")
    return line("{who} has {p} and {l}.", who=name, p=points, l=letters if held else "no letters")


def warnings(game: Duck, names: Sequence[str], *, brief: bool) -> list[Line]:
    """Who could end the game next round. In brief, each is mentioned only on getting there."""
    now, before = game.standings, game.before_scored
    last_letter = len(PENALTY_WORD) - 1
    near_win = [
        name
        for seat, name in enumerate(names)
        if now.scores[seat] >= NEAR_WINNING and not (brief and before.scores[seat] >= NEAR_WINNING)
    ]
    near_out = [
        name
        for seat, name in enumerate(names)
        if now.letters[seat] == last_letter and not (brief and before.letters[seat] == last_letter)
    ]
    lines = []
    if near_win:
        who = listing(near_win)
        lines.append(line("{who} {be} close to {n}.", who=who, be=_be(near_win), n=WINNING_SCORE))
    if near_out:
        who = listing(near_out)
        lines.append(line("{who} {be} one letter from {q}.", who=who, be=_be(near_out), q=QUACK))
    if now.letters[chuck := game.round.chuck] == last_letter - 1:
        lines.append(line("As Chuck, {who} must match or spell {q}.", who=names[chuck], q=QUACK))
    return lines


def ending(standings: Standings, names: Sequence[str]) -> list[Line]:
    won = scoring.winners(standings)
    if not won:
        return [line("Everybody has spelled {q}, so nobody wins!", q=QUACK)]
    out = [name for name, n in zip(names, standings.letters, strict=True) if n == len(PENALTY_WORD)]
    quacked = line("{who} {has} spelled {q}!", who=listing(out), has=_has(out), q=QUACK)
    verdict = line(
        "{who} {win} with {points}. Congratulations!",
        who=listing(names[seat] for seat in won),
        win="wins" if len(won) == 1 else "share the win",
        points=counted(standings.scores[won[0]], "point"),
    )
    return [quacked, verdict] if out else [verdict]


def _alike(pairs: Iterable[tuple[Key, str]]) -> dict[Key, list[str]]:
    """Names gathered by what is to be said of them, so that it is said once."""
    gathered: dict[Key, list[str]] = {}
    for key, name in pairs:
        gathered.setdefault(key, []).append(name)
    return gathered


def _be(who: Sequence[str]) -> str:
    return "is" if len(who) == 1 else "are"


def _has(who: Sequence[str]) -> str:
    return "has" if len(who) == 1 else "have"
