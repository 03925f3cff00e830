"""Short answers to questions about the rules, and about why a round came out as it did."""

from voicehost.games.duck.dialogue import queries, reveals, wording
from voicehost.games.duck.dialogue.state import Play
from voicehost.games.duck.rules import moves, scoring
from voicehost.language.heard import Heard
from voicehost.players import PlayerId
from voicehost.speech import Line, counted, line

_RULES = {
    "winning": (
        "The game ends when somebody reaches {goal} or spells {quack}. "
        "The highest score wins, unless that player has spelled it."
    ),
    "scoring": (
        "A pair gets 3 points each, and a bigger group 1 each. "
        "Matching Chuck adds 2, and Chuck gets 1 more for each match."
    ),
    "letters": (
        "You get a letter when you match nobody, or two as Chuck. "
        "Spell {quack} and the game ends, and you can't win."
    ),
    "chuck": (
        "Matching Chuck is worth 2 more points, and Chuck gets 1 more for each match. "
        "If nobody matches, Chuck takes two letters. This round it's {chuck}."
    ),
    "words": (
        "Any word with as many syllables as the card, even a name or a made-up one. "
        "It can't sound the same as the card, or just drop letters from it."
    ),
    "no_word": "Say no answer at your turn. It matches nobody, so you take a letter.",
}


def explain(play: Play, heard: Heard) -> None:
    topic, game = heard.readings[0].intent.name.removeprefix("explain:"), play.game
    if topic == "words" and game.relaxed:
        play.reply.say(
            "Any word at all, even a name or a made-up one. A rhyme is likelier to match."
        )
    elif topic in _RULES:
        goal, chuck = counted(game.goal, "point"), play.name(game.round.chuck)
        play.reply.say(_RULES[topic], goal=goal, quack=wording.QUACK, chuck=chuck)
    elif topic == "void":
        play.reply.add(_why_void(play))
    elif game.scored is None:
        play.reply.say("No round has been scored yet.")
    else:
        for said in _why_scored(play, queries.asked_about(play, heard), letters=topic == "penalty"):
            play.reply.add(said)


def _why_void(play: Play) -> Line:
    for round_ in (play.game.round, play.round(True)):
        if void := moves.last_void(play.game, round_):
            why = wording.breach_reason(round_, void)
            told = line("{word} is void because {why}.", word=wording.opening(void), why=why)
            offer = line(" If that should count, say allow it.")
            return told + offer if reveals.allowable(play) else told
    return line("No word is void just now.")


def _why_scored(play: Play, player: PlayerId | None, *, letters: bool) -> list[Line]:
    """For one player; or, not knowing who asks, for everybody whom the question fits."""
    result = wording.RoundResult(play)
    if player is not None and player not in result.gains:
        return [line("{name} didn't play in the last round.", name=play.name(player))]
    if player is not None:
        matches = [result.match(group) for group in result.matches if player in group]
        return matches or [_why_letter(play, player)]
    if not letters:
        return [result.match(group) for group in result.matches] or [line("Nobody matched.")]
    takers = [each for each, gain in result.gains.items() if gain.letters]
    if len(takers) <= 2:
        return [_why_letter(play, each) for each in takers] or [line("Nobody got a letter.")]
    told = [line("{names} matched nobody, which costs a letter.", names=play.names(takers))]
    if (chuck := play.round(True).chuck) in takers:
        told.append(line("It cost {name} two, as Chuck.", name=play.name(chuck)))
    return told


def _why_letter(play: Play, player: PlayerId) -> Line:
    round_ = play.round(True)
    answer = round_.answers[player]
    if not answer.word:
        cause = "{name} had no answer"
    elif scoring.is_void(play.game, round_, answer):
        cause = "{name}'s {word} was void"
    else:
        cause = "Nobody matched {name}'s {word}"
    cost = "two letters as Chuck" if player == round_.chuck else "a letter"
    why = line(cause, name=play.name(player), word=wording.said(answer))
    return line("{why}, which costs {cost}.", why=why, cost=cost)
