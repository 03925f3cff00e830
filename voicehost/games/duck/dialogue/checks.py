"""The table's replies to the host's questions about one word."""

from dataclasses import replace

from voicehost.errors import IllegalMove
from voicehost.games.duck.dialogue import doubts, reveals, rounds
from voicehost.games.duck.dialogue.phrasings import SENSES
from voicehost.games.duck.dialogue.state import Check, Evidence, Play
from voicehost.games.duck.rules.card import TWO_SOUNDS
from voicehost.language.heard import Heard, Intent

WORTH_A_SECOND_GUESS = 0.6  # the chance of the next likeliest word; below it, ask for the word


def respond(play: Play, heard: Heard) -> None:
    check, intent = play.state.check, heard.readings[0].intent
    if check is None:  # it lapsed while the host was confirming this reply
        return
    refused = intent.name in ("no", "neither")
    if check.kind == "unlock":
        if heard.sender == check.player and not refused:
            raise IllegalMove("Somebody else has to agree to that.")
        _keep_locked(play) if refused else _unlock(play, check)
    elif heard.sender not in (None, check.player) and check.player not in play.game.computers:
        raise IllegalMove(reveals.OWN_SEAT_ONLY)
    elif refused:
        _refused(play, check)
    elif (place := _picked(check.offered, intent)) is None or heard.action != "accept":
        play.reply.not_caught()
    elif check.kind == "sound":
        rounds.change_card(play, TWO_SOUNDS[check.offered[0]][place])
    else:
        _agreed(play, check, check.offered[place])


def dismiss(play: Play) -> None:
    """Leave the word as it stands, and don't ask about it again."""
    if check := play.state.check:
        if check.kind == "doubt" and not check.scored:
            play.note(check.player, replace(play.state.known(check.player), guesses=()))
        play.update(check=None)
        rounds.move_on(play)


def _agreed(play: Play, check: Check, word: str) -> None:
    given = play.game.round.answers.get(check.player)
    if not check.scored and given and given.word == word:
        play.reply.say("Thanks.")
        dismiss(play)
    else:
        reveals.settle(play, check.player, check.scored, word)


def _refused(play: Play, check: Check) -> None:
    if check.kind == "offer" and check.scored:
        play.update(check=Check("again", check.player, True))
    elif check.kind != "doubt":
        dismiss(play)
    else:
        known = play.state.known(check.player)
        others = () if check.scored else doubts.without(known.guesses, check.offered)
        # One wrong guess after another is worse than being asked to say it again.
        if known.rejected or not others or others[0].probability < WORTH_A_SECOND_GUESS:
            reveals.reopen(play, check.player, check.scored, check.offered)
            return
        evidence = Evidence(guesses=others, rejected=(*known.rejected, *check.offered))
        word = doubts.best_guess(play.game, check.player, others)
        reveals.reveal(play, check.player, word, evidence, spell=True)


def _keep_locked(play: Play) -> None:
    play.reply.say("It stays as it was.")
    dismiss(play)


def _unlock(play: Play, check: Check) -> None:
    player = check.player
    if not check.offered:
        reveals.reopen(play, player, check.scored, ())
    elif player in play.round(check.scored).answers:
        reveals.settle(play, player, check.scored, check.offered[0])
    else:
        play.note_secret(player, check.offered[0])
        play.reply.say("I have {name}'s new word.", name=play.name(player))
        dismiss(play)


def _picked(offered: tuple[str, ...], intent: Intent) -> int | None:
    if intent.name == "yes":
        return 0 if len(offered) == 1 else None
    if intent.name in SENSES:
        return SENSES.index(intent.name)
    if intent.name == "pick_letter":
        named = [at for at, word in enumerate(offered) if word[:1].upper() == intent["letter"]]
        return named[0] if len(named) == 1 else None
    by_number = {str(at + 1): at for at in range(len(offered))}
    return {**by_number, "last": len(offered) - 1}.get(intent["number"])
