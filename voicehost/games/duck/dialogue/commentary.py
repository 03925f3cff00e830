"""The few words that the host and its computer players add to a round. One remark at most."""

from dataclasses import dataclass
from random import Random

from voicehost.dialogue.seating import COMPUTER_NAMES
from voicehost.games.duck.dialogue.state import Play
from voicehost.games.duck.rules import scoring
from voicehost.games.duck.rules.computer import Taste
from voicehost.speech import Line, line

STREAKS = {3: "Three", 5: "Five"}
MOST_ON_A_STREAK = 2  # at a table where most have one, it is no news
COMEBACK = 6  # points behind: more than one good round
ROUNDS_A_LINE = 4  # a computer speaks about this seldom, and never twice running


@dataclass(frozen=True)
class DuckCharacter:
    taste: Taste
    on_a_match: str = ""
    on_a_letter: str = ""


_CHARACTERS = (
    DuckCharacter("plain", "Just as I calculated.", "Does not compute."),
    DuckCharacter("playful", "Full speed ahead!", "Whoops, wrong turn!"),
    DuckCharacter("bookish", "Great minds think alike.", "Mine was the better word."),
    DuckCharacter("plain", "Oh, lovely.", "Never mind, dears."),
    DuckCharacter("playful", "High five!", "Quack, quack!"),
    DuckCharacter("bookish", "It was written in the stars.", "How mysterious."),
    DuckCharacter("plain", "We have lift-off!", "Back to the launch pad."),
)


def character(name: str) -> DuckCharacter:
    """A computer that stands in for a person plays plainly, and puts no words in their mouth."""
    if name not in COMPUTER_NAMES:
        return DuckCharacter("plain")
    return _CHARACTERS[COMPUTER_NAMES.index(name) % len(_CHARACTERS)]


def on_the_round(play: Play) -> Line:
    groups = scoring.groups(play.game, play.round(True))
    if len(groups) == 1:
        return line("The whole table matched!")
    return _comeback(play) or (() if play.game.over else _streak(play) or _quip(play))


def _comeback(play: Play) -> Line:
    game = play.game
    leader, second, *_ = sorted(game.seating, key=lambda each: -game.standings[each].points)
    ahead = game.standings[leader].points > game.standings[second].points
    if (
        ahead
        and game.before_scored[leader].deficit >= COMEBACK
        and game.winners in (None, (leader,))
    ):
        return line("What a comeback, {name}!", name=play.name(leader))
    return ()


def _streak(play: Play) -> Line:
    standings = play.game.standings
    for length, told in sorted(STREAKS.items(), reverse=True):
        who = [each for each in play.round(True).players if standings[each].streak == length]
        if 0 < len(who) <= MOST_ON_A_STREAK:
            return line("{n} in a row for {who}!", n=told, who=play.names(who))
    return ()


def _quip(play: Play) -> Line:
    round_, seed = play.round(True), play.table.seed
    talkers = [each for each in play.game.computers if each in round_.players]
    if not talkers or (round_.number + seed) % ROUNDS_A_LINE:
        return ()
    player = Random(f"{seed}:{round_.number}:line").choice(talkers)
    own = character(play.name(player))
    words = own.on_a_match if play.game.standings[player].streak else own.on_a_letter
    return line("{name} says: {words}", name=play.name(player), words=words) if words else ()
