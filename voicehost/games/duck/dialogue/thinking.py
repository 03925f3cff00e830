"""What can happen before the reveals: ready and wait, other cards, and secret words."""

from dataclasses import replace

from voicehost.errors import IllegalMove
from voicehost.games.duck.dialogue import asides, expectations, rounds
from voicehost.games.duck.dialogue.reveals import LONGEST_WORD
from voicehost.games.duck.dialogue.state import Play
from voicehost.games.duck.rules.card import DuckCard
from voicehost.language.heard import Heard
from voicehost.language.parser import parse
from voicehost.phonetics import normalise, pronunciation_for

_PUNCTUATION = ".,!?:;\"'"


def ready(play: Play, heard: Heard) -> None:
    if play.state.step == "thinking":
        play.reply.earcon("accepted")
        play.update(step="reveal", aside=None, latest=None)
        rounds.move_on(play)
    else:
        asides.dismiss(play)


def wait(play: Play, heard: Heard) -> None:
    if play.state.aside:
        asides.dismiss(play)
    else:
        play.update(step="thinking", latest=None)
        play.reply.say("Take your time.")


def own_card(play: Play, heard: Heard) -> None:
    intent, game = heard.readings[0].intent, play.game
    word = intent["letters"] or intent["word"]
    phones = pronunciation_for(word, (), "us") if len(word) <= LONGEST_WORD else ()
    if not phones:
        raise IllegalMove("I can't pronounce that word, so it can't be the card.")
    if word == game.round.card.word and play.state.step != "card":
        play.reply.ignore()  # one player is reminding another
        return
    known = next((card for card in play.deck if card.word == word), None)
    rounds.change_card(play, known or DuckCard(word, phones))


def skip_card(play: Play, heard: Heard) -> None:
    rounds.change_card(play, rounds.next_card(play))


def use_box(play: Play, heard: Heard) -> None:
    play.update(own_cards=True, step="card", latest=None)
    play.reply.say("We'll use your cards.")


def use_deck(play: Play, heard: Heard) -> None:
    play.update(own_cards=False)
    play.reply.say("We'll use my cards.")
    if play.state.step == "card":
        skip_card(play, heard)


def secret_keeper(play: Play, text: str) -> tuple[int, str]:
    """The seat named at the start of a typed secret, and the word after it, if any."""
    typed = _words(text)
    named = [(_words(name), seat) for seat, name in enumerate(play.table.players)]
    fitting = [(len(name), seat) for name, seat in named if typed[: len(name)] == name]
    if not fitting:
        raise IllegalMove("Type secret, then a player's name, then the word.")
    length, seat = max(fitting)
    if play.name(seat) not in may_keep_secret(play):
        raise IllegalMove(f"{play.name(seat)} can't give a secret word now.")
    return seat, " ".join(typed[length:])


def _words(text: str) -> list[str]:
    words = (word.strip(_PUNCTUATION) for word in normalise(text).replace(",", " ").split())
    return list(filter(None, words))


def may_keep_secret(play: Play) -> tuple[str, ...]:
    if play.state.step == "card":
        return ()
    answers = zip(play.table.players, play.game.round.answers, strict=True)
    return tuple(name for name, given in answers if not given and name not in play.table.computers)


def keep_secret(play: Play, seat: int, text: str) -> None:
    """The host can't read a secret back, so it must take every way of giving a word."""
    meant = parse(text, expectations.secret(play.game.round.card), typed=True)
    word = meant["letters"] or meant["word"] if meant else text
    if len(word) > LONGEST_WORD:
        raise IllegalMove(f"A word can have at most {LONGEST_WORD} letters.")
    play.note(seat, replace(play.state.evidence[seat], planned=word))
    play.reply.say("I have {name}'s word.", name=play.name(seat))
    if not play.state.aside:
        rounds.move_on(play)
