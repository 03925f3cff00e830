"""Answers to the host's questions about one seat's word."""

from dataclasses import replace

from voicehost.games.duck.dialogue import doubts, guesses, reveals, rounds
from voicehost.games.duck.dialogue.state import Aside, Evidence, Play
from voicehost.language.heard import Heard, Intent

WORTH_A_SECOND_GUESS = 0.6  # the chance that it is among the others; below it, ask for the word


def respond(play: Play, heard: Heard) -> None:
    aside, intent = play.state.aside, heard.readings[0].intent
    assert aside, "these phrasings are expected only during an aside"
    if intent.name in ("no", "neither"):
        _refused(play, aside)
    elif (word := _picked(aside.offered, intent)) is None or heard.action != "accept":
        play.reply.not_caught()
    elif not aside.scored and (given := play.game.round.answers[aside.seat]) and given.word == word:
        play.reply.say("Thanks.")
        dismiss(play)
    else:
        reveals.settle(play, aside.seat, aside.scored, word)


def dismiss(play: Play) -> None:
    """Leave the word as it stands, and don't ask about it again."""
    if aside := play.state.aside:
        if not aside.scored:
            play.note(aside.seat, replace(play.state.evidence[aside.seat], guesses=()))
        play.update(aside=None)
        rounds.move_on(play)


def _refused(play: Play, aside: Aside) -> None:
    if aside.is_name:
        play.update(aside=Aside(aside.seat, True) if aside.scored else None)
        rounds.move_on(play)
        return
    known = play.state.evidence[aside.seat]
    others = () if aside.scored else guesses.without(known.guesses, aside.offered)
    if sum(guess.probability for guess in others) < WORTH_A_SECOND_GUESS:
        reveals.reopen(play, aside.seat, aside.scored, aside.offered)
    else:
        evidence = Evidence(guesses=others, rejected=(*known.rejected, *aside.offered))
        word = doubts.best_guess(play.game, aside.seat, others)
        reveals.reveal(play, aside.seat, word, evidence, spell=True)


def _picked(offered: tuple[str, ...], intent: Intent) -> str | None:
    if intent.name == "yes":
        return offered[0] if len(offered) == 1 else None
    if intent.name == "pick_letter":
        named = [word for word in offered if word[:1].upper() == intent["letter"]]
        return named[0] if len(named) == 1 else None
    by_number = {str(number): word for number, word in enumerate(offered, 1)}
    return {**by_number, "last": offered[-1]}.get(intent["number"])
