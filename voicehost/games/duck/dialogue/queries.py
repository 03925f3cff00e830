"""Questions from the table, which change nothing."""

from voicehost.games.duck.dialogue import wording
from voicehost.games.duck.dialogue.state import Play
from voicehost.games.duck.rules.moves import is_over
from voicehost.games.duck.rules.state import Round
from voicehost.language.heard import Heard
from voicehost.speech import Line, joined, line, spelled


def card(play: Play, heard: Heard) -> None:
    if play.state.step == "card" and not is_over(play.game):
        play.reply.say("There's no card yet.")
    else:
        play.reply.add(wording.card_line(play.round(is_over(play.game)).card))


def whose_turn(play: Play, heard: Heard) -> None:
    round_, aside = play.game.round, play.state.aside
    seat = aside.seat if aside else round_.next_seat
    if is_over(play.game) or seat is None:
        play.reply.say("The game is over.")
        return
    revealing = aside or play.state.step == "reveal"
    play.reply.say(
        "It's {name}'s turn. {chuck} is Chuck."
        if revealing
        else "Everyone is thinking. {chuck} is Chuck, and {name} reveals first.",
        name=play.name(seat),
        chuck=play.name(round_.chuck),
    )


def scores(play: Play, heard: Heard | None = None) -> None:
    standings, names = play.game.standings, play.table.players
    play.reply.add(wording.scores_line(standings, names))
    play.reply.add(wording.letters_line(standings, names))


def score(play: Play, heard: Heard) -> None:
    """The host can't tell voices apart, so "my score" gets everybody's unless one is named."""
    table = play.table
    people = [name for name in table.players if name not in table.computers]
    name = heard.readings[0].intent["player"] or (people[0] if len(people) == 1 else "")
    if name:
        play.reply.add(wording.own_score(play.game.standings, table.players.index(name), name))
    else:
        scores(play)


def last_round(play: Play, heard: Heard) -> None:
    round_ = play.game.scored
    if round_ is None:
        play.reply.say("This is the first round.")
        return
    word = wording.pronounced(round_.card.word, round_.card.phones)
    play.reply.say("The word was {word}. {words}", word=word, words=revealed(play, round_))
    for said in wording.results(play.game, play.table.players, brief=False):
        play.reply.add(said)


def so_far(play: Play, heard: Heard) -> None:
    game, name = play.game, heard.readings[0].intent["player"]
    round_ = play.round(is_over(game) or not any(game.round.answers))
    if not name:
        play.reply.add(revealed(play, round_) or line("Nobody has revealed a word yet."))
    elif (answer := round_.answers[play.table.players.index(name)]) is None:
        play.reply.say("{name} hasn't revealed a word yet.", name=name)
    else:
        letters = line(": {letters}", letters=spelled(answer.word)) if answer.word else ""
        play.reply.say("{name} said {w}{s}.", name=name, w=wording.said(answer), s=letters)


def revealed(play: Play, round_: Round) -> Line:
    return joined(
        (
            line("{name}, {word}.", name=play.name(seat), word=wording.said(answer))
            for seat in round_.reveal_order
            if (answer := round_.answers[seat])
        ),
        " ",
    )
