"""Questions about where the game stands, which change nothing."""

from voicehost.games.duck.dialogue import secrets, wording
from voicehost.games.duck.dialogue.state import Play
from voicehost.games.duck.rules.state import Round
from voicehost.language.heard import Heard
from voicehost.players import PlayerId
from voicehost.speech import Line, joined, line, spelled


def card(play: Play, heard: Heard) -> None:
    if play.state.phase == "card" and not play.game.over:
        play.reply.say("There's no card yet.")
    else:
        play.reply.add(wording.card_line(play.round(play.game.over).card))


def whose_turn(play: Play, heard: Heard) -> None:
    game, check = play.game, play.state.check
    player = check.player if check else game.next_player
    if game.over or player is None:
        play.reply.say("The game is over." if game.over else "I have everybody's word.")
        return
    revealing = check or play.state.phase == "reveal"
    play.reply.say(
        "It's {name}'s turn. {chuck} {be} Chuck."
        if revealing
        else "Everyone is thinking. {chuck} {be} Chuck, and I'll ask {name} first.",
        name=play.name(player),
        chuck=play.name(game.round.chuck),
        be=play.verb([game.round.chuck], "is", "are"),
    )


def still_thinking(play: Play, heard: Heard) -> None:
    if play.game.over:
        play.reply.say("The game is over.")
    elif waiting := secrets.still_thinking(play.state):
        play.reply.say("I have no word yet from {names}.", names=play.names(waiting))
    else:
        play.reply.say("I have everybody's word.")


def scores(play: Play, heard: Heard | None = None) -> None:
    play.reply.add(wording.scores_line(play))
    play.reply.add(wording.letters_line(play))


def asked_about(play: Play, heard: Heard) -> PlayerId | None:
    """The host can't tell voices apart, so "I" is known only from a phone, or with one person."""
    if name := heard.readings[0].intent["player"]:
        return play.id_of(name)
    people = [each.id for each in play.state.roster.seated if not each.computer]
    return people[0] if len(people) == 1 else heard.sender


def score(play: Play, heard: Heard) -> None:
    if (player := asked_about(play, heard)) is None:
        scores(play)
    else:
        play.reply.add(wording.own_score(play, player))


def last_round(play: Play, heard: Heard) -> None:
    round_ = play.game.scored
    if round_ is None:
        play.reply.say("This is the first round.")
        return
    word = wording.pronounced(round_.card.word, round_.card.phones)
    play.reply.say("The word was {word}. {words}", word=word, words=revealed(play, round_))
    for said in wording.RoundResult(play).in_full():
        play.reply.add(said)


def so_far(play: Play, heard: Heard) -> None:
    game, name = play.game, heard.readings[0].intent["player"]
    round_ = play.round(game.over or not game.round.answers)
    if not name:
        play.reply.add(revealed(play, round_) or line("Nobody has revealed a word yet."))
    elif (answer := round_.answers.get(play.id_of(name))) is None:
        play.reply.say("{name} hasn't revealed a word yet.", name=name)
    else:
        letters = line(": {letters}", letters=spelled(answer.word)) if answer.word else ""
        play.reply.say("{name} said {w}{s}.", name=name, w=wording.said(answer), s=letters)


def revealed(play: Play, round_: Round) -> Line:
    return joined(
        (
            line("{name}, {word}.", name=play.name(player), word=wording.said(answer))
            for player in play.game.reveal_order(round_)
            if (answer := round_.answers.get(player))
        ),
        " ",
    )
