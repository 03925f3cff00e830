"""What can happen before the reveals: ready and wait, and other cards."""

from voicehost.errors import IllegalMove
from voicehost.games.duck.dialogue import checks, rounds
from voicehost.games.duck.dialogue.reveals import LONGEST_WORD
from voicehost.games.duck.dialogue.state import Check, Play
from voicehost.games.duck.rules.card import TWO_SOUNDS, DuckCard, sounded
from voicehost.language.heard import Heard
from voicehost.phonetics import family_safe, pronunciation_for


def ready(play: Play, heard: Heard) -> None:
    if play.state.phase == "thinking":
        rounds.begin_reveals(play)
    else:
        checks.dismiss(play)


def wait(play: Play, heard: Heard) -> None:
    if play.state.check:
        checks.dismiss(play)
    elif play.state.phase == "reveal":
        play.update(phase="thinking", latest=None)
        play.reply.say("Take your time.")


def hang_on(play: Play, heard: Heard) -> None:
    """The seat stays open, so the word that follows isn't lost."""
    if not heard.over:
        play.reply.say("Take your time.")
    play.reply.quiet = True


def own_card(play: Play, heard: Heard) -> None:
    intent, round_ = heard.readings[0].intent, play.game.round
    word, awaited = intent["letters"] or intent["word"], play.state.phase == "card"
    is_reader = heard.sender == round_.chuck or round_.chuck in play.game.computers
    if heard.sender is not None and not (awaited and is_reader):
        raise IllegalMove("A phone can give the card only when I ask its player for one.")
    phones = pronunciation_for(word, (), "us") if len(word) <= LONGEST_WORD else ()
    known = next((sounded(card) for card in play.deck if card.word == word), None)
    if not phones:
        raise IllegalMove("I can't pronounce that word, so it can't be the card.")
    if not (known or family_safe(word)):
        raise IllegalMove("I won't read that one out. Try another card.")
    if word == round_.card.word and not awaited:
        play.reply.ignore()  # one player is reminding another
    elif word in TWO_SOUNDS:
        play.update(check=Check("sound", round_.chuck, offered=(word, word)), latest=None)
    else:
        rounds.change_card(play, known or DuckCard(word, phones))


def skip_card(play: Play, heard: Heard) -> None:
    rounds.change_card(play, rounds.next_card(play))


def use_box(play: Play, heard: Heard) -> None:
    play.reply.say("We'll use your cards.")
    if play.game.round.answers:
        play.reply.say("First we'll finish this round.")
        play.update(own_cards=True)
    else:
        play.update(own_cards=True, phase="card", check=None, latest=None, typing=None)


def use_deck(play: Play, heard: Heard) -> None:
    play.update(own_cards=False)
    play.reply.say("We'll use my cards.")
    if play.state.phase == "card":
        skip_card(play, heard)
