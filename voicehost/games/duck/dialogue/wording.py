"""The host's sentences about cards, words, rounds and standings."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

from voicehost.games.duck.dialogue.state import Play
from voicehost.games.duck.rules import scoring
from voicehost.games.duck.rules.card import DuckCard
from voicehost.games.duck.rules.state import PENALTY_WORD, Answer, Duck, Round, Standing
from voicehost.phonetics import Phones, spellings
from voicehost.players import PlayerId
from voicehost.speech import Letter, Line, Part, Pronounced, counted, joined, line, listing, spelled

QUACK = Pronounced(PENALTY_WORD, ("K", "W", "AE1", "K"))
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


def opening(answer: Answer) -> Part:
    """The word at the start of a sentence."""
    return pronounced(answer.word.capitalize(), answer.phones) if answer.word else "No answer"


def card_line(card: DuckCard, *, brief: bool = False, lead: str = "The word is") -> Line:
    word, letters = pronounced(card.word, card.phones), spelled(card.word)
    if brief and spellings(card.phones, "us") == (card.word,):
        return line("{lead} {w}.", lead=lead, w=word)
    if card.hint and not brief:
        example = card.hint.rstrip(".")
        return line("{lead} {w}: {s}, as in {h}.", lead=lead, w=word, s=letters, h=example)
    return line("{lead} {w}: {s}.", lead=lead, w=word, s=letters)


def breach_reason(round_: Round, answer: Answer) -> Line:
    card = pronounced(round_.card.word, round_.card.phones)
    return line(_BREACHES[answer.breach], card=card) if answer.breach else ()


def breach_line(game: Duck, round_: Round, answer: Answer) -> Line:
    why = breach_reason(round_, answer)
    if scoring.is_void(game, round_, answer):
        return line("That's void: {why}.", why=why)
    return line("Strictly, {why}, but it stands.", why=why) if why and game.relaxed else ()


class RoundResult:
    """The scored round, told at length or in few words."""

    def __init__(self, play: Play) -> None:
        self._play, self._game, self._round = play, play.game, play.round(True)
        groups = scoring.groups(self._game, self._round)
        self.matches = [group for group in groups if len(group) > 1]
        self.gains = scoring.gains(groups, self._round)

    def in_full(self) -> list[Line]:
        """Each match with what it was worth, and then the new letters."""
        matches = [self.match(group) for group in self.matches] or [line("Nobody matched.")]
        if not (letters := self._letters()):
            return matches
        lead = "Letters" if self._round.number > 1 else line("Letters towards {q}", q=QUACK)
        return [*matches, line("{lead}: {letters}.", lead=lead, letters=letters)]

    def in_short(self) -> list[Line]:
        """The new totals of those who matched, so that nobody has to add up, and the letters."""
        # At the end, everybody's score is about to be read.
        told = "{who} match on {word}." if self._game.over else "On {word}, {totals}."
        matches = [
            line(told, who=self._play.names(g), word=said(self._word(g)), totals=self._totals(g))
            for g in self.matches
        ] or [line("Nobody matched.")]
        letters = self._letters()
        return [*matches, line("{letters}.", letters=letters)] if letters else matches

    def in_brief(self) -> list[Line]:
        names, near = self._play.names, self._near_the_end()
        others = [each for each, gain in self.gains.items() if gain.letters and each not in near]
        who = "everyone" if len(others) == len(self.gains) else names(others)
        told = [line("{totals}.", totals=self._totals(group)) for group in self.matches]
        if others and near:
            told.append(line("Letters for {who}; a fourth for {near}.", who=who, near=names(near)))
        elif near:
            told.append(line("A fourth letter for {near}.", near=names(near)))
        elif others:
            told.append(line("Letters for {who}.", who=who))
        return [joined(told, " ")]

    def match(self, group: scoring.Group) -> Line:
        play, chuck = self._play, self._round.chuck
        everybody, word = play.names(group), said(self._word(group))
        other, *more = (player for player in group if player != chuck)
        points = counted(self.gains[other].points, "point")
        if len({self.gains[player] for player in group}) == 1:
            return line("{who} match on {word}: {n} each.", who=everybody, word=word, n=points)
        return line(
            "{who} match on {word}: {points} {whose}, and {own} for {chuck} as Chuck.",
            who=everybody,
            word=word,
            points=points,
            whose="each" if more else line("for {name}", name=play.name(other)),
            own=self.gains[chuck].points,
            chuck=play.name(chuck),
        )

    def warning(self) -> Line:
        if not (near := self._near_the_end()):
            return ()
        who, be = self._play.names(near), self._play.verb(near, "is", "are")
        return line("{who} {be} one letter from {q}.", who=who, be=be, q=QUACK)

    def _near_the_end(self) -> list[PlayerId]:
        """Who has just come within a letter of the penalty word."""
        standings, last = self._game.standings, len(PENALTY_WORD) - 1
        takers = () if self._game.over else (p for p, gain in self.gains.items() if gain.letters)
        return [player for player in takers if standings[player].letters == last]

    def _word(self, group: scoring.Group) -> Answer:
        return self._round.answers[group[0]]

    def _totals(self, group: scoring.Group) -> Line:
        play = self._play
        totals = _alike((self._game.standings[player].points, player) for player in group)
        parts: list[Line] = []
        for total, who in sorted(totals.items(), reverse=True):
            verb = " to" if parts else play.verb(who, " goes to", " go to")
            verb = "" if play.reply.brief else verb
            parts.append(line("{who}{verb} {n}", who=play.names(who), verb=verb, n=total))
        return joined(parts) if play.reply.brief or len(group) > 2 else listing(parts)

    def _letters(self) -> Line:
        play, before = self._play, self._game.before_scored
        taken = _alike(
            (PENALTY_WORD[before[player].letters :][: gain.letters], player)
            for player, gain in self.gains.items()
        )
        parts = [
            line(
                "{who} {get} {new}",
                who=play.names(who),
                get=play.verb(who, "gets", "get"),
                new=listing(map(Letter, letters)),
            )
            for letters, who in taken.items()
            if letters
        ]
        return joined(parts, "; ")


def _seated(play: Play) -> dict[PlayerId, Standing]:
    standings = play.game.standings
    return {
        each.id: standings[each.id] for each in play.state.roster.seated if each.id in standings
    }


def scores_line(play: Play) -> Line:
    by_score = _alike((standing.points, player) for player, standing in _seated(play).items())
    ranks = sorted(by_score.items(), reverse=True)
    if len(ranks) == 1:
        return line("Everyone has {points}.", points=counted(ranks[0][0], "point"))
    parts = [line("{who} {n}", who=play.names(who), n=score) for score, who in ranks]
    return line("Scores: {parts}.", parts=joined(parts, "; "))


def letters_line(play: Play) -> Line:
    holders = _alike((standing.letters, player) for player, standing in _seated(play).items())
    parts = [
        line(
            "{who} {has} {letters}",
            who=play.names(who),
            has=play.verb(who, "has", "have"),
            letters=spelled(PENALTY_WORD[:count]),
        )
        for count, who in sorted(holders.items(), reverse=True)
        if count
    ]
    return line("{parts}.", parts=joined(parts, "; ")) if parts else line("Nobody has a letter.")


def own_score(play: Play, player: PlayerId) -> Line:
    standing = play.game.standings.get(player, Standing())
    held = PENALTY_WORD[: standing.letters]
    letters = line("{n}: {s}", n=counted(len(held), "letter"), s=spelled(held))
    return line(
        "{who} {has} {points} and {letters}.",
        who=play.name(player),
        has=play.verb([player], "has", "have"),
        points=counted(standing.points, "point"),
        letters=letters if held else "no letters",
    )


def ending(play: Play) -> list[Line]:
    game, won = play.game, play.game.winners
    if not won:
        return [line("Everybody has spelled {q}, so nobody wins!", q=QUACK)]
    verdict = line(
        "{who} {win} with {points}{cheer}",
        cheer="!" if play.reply.brief else ". Congratulations!",
        who=play.names(won),
        win=play.verb(won, "wins", "win") if len(won) == 1 else "share the win",
        points=counted(game.standings[won[0]].points, "point"),
    )
    out = [each for each in game.seating if game.standings[each].letters == len(PENALTY_WORD)]
    if not out:
        return [verdict]
    has = play.verb(out, "has", "have")
    return [line("{who} {has} spelled {q}!", who=play.names(out), has=has, q=QUACK), verdict]


def _alike(pairs: Iterable[tuple[Key, PlayerId]]) -> dict[Key, list[PlayerId]]:
    """Players gathered by what is to be said of them, so that it is said once."""
    gathered: dict[Key, list[PlayerId]] = {}
    for key, player in pairs:
        gathered.setdefault(key, []).append(player)
    return gathered
