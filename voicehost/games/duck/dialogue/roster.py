"""Changes that the table makes by hand: who is playing, their scores, and the winning score."""

from dataclasses import replace

from voicehost.errors import IllegalMove
from voicehost.games.duck.dialogue import rounds, secrets, wording
from voicehost.games.duck.dialogue.state import Evidence, Play
from voicehost.games.duck.rules import moves
from voicehost.games.duck.rules.state import Duck
from voicehost.language.heard import Heard
from voicehost.players import PlayerId, Roster
from voicehost.speech import counted, line

MOST_BY_HAND = 200


def playing(roster: Roster) -> tuple[tuple[PlayerId, ...], tuple[PlayerId, ...]]:
    """Those who play, in seat order, and the computers among them."""
    everybody = tuple(each.id for each in roster.playing)
    return everybody, tuple(each for each in everybody if roster[each].computer)


def reseat(play: Play, roster: Roster) -> None:
    before = play.game
    game = moves.reseat(before, *playing(roster), begun=play.state.begun)
    play.update(roster=roster, game=game)
    for player in before.seating:
        left_or_returned = player not in game.seating or (
            player in before.computers and player not in game.computers
        )
        if left_or_returned:
            play.note(player, Evidence())
        elif player in game.computers:  # a word that they had handed in still stands
            play.note(player, replace(play.state.known(player), guesses=()))
    _stop_asking_the_absent(play)
    rounds.let_computers_choose(play)
    if game.over:
        return
    if game.round.chuck != before.round.chuck:
        rounds.announce_chuck(play)
    for player in game.seating:
        if player not in before.seating:
            _brief_arrival(play, player)
    rounds.move_on(play)
    secrets.start_if_all_in(play)


def _stop_asking_the_absent(play: Play) -> None:
    state, game = play.state, play.game
    people = set(game.seating) - set(game.computers)
    play.update(
        check=state.check if state.check and state.check.player in people else None,
        latest=None,
        typing=state.typing if state.typing in people else None,
    )


def _brief_arrival(play: Play, player: PlayerId) -> None:
    """They weren't here for the card, and can't see their letters."""
    standing, round_ = play.game.standings[player], play.game.round
    if standing.points or standing.letters:
        play.reply.add(wording.own_score(play, player))
    if player not in round_.players:
        verb = play.verb([player], "plays", "play")
        play.reply.say("{name} {plays} from the next round.", name=play.name(player), plays=verb)
    elif not (
        play.state.phase == "card" or player in play.game.computers or play.prompt_gives_card
    ):
        play.reply.add(wording.card_line(round_.card, brief=play.reply.brief))


def mend(play: Play, heard: Heard) -> None:
    intent, before = heard.readings[0].intent, play.game
    player, number = play.id_of(intent["player"]), _number(heard)
    if player not in before.standings:
        raise IllegalMove(f"{intent['player']} hasn't played in this game yet.")
    points, letters = {
        "give_points": (number, 0),
        "take_points": (-number, 0),
        "set_points": (number - before.standings[player].points, 0),
        "give_letters": (0, number),
        "take_letters": (0, -number),
    }[intent.name]
    play.update(game=moves.mend(before, player, points=points, letters=letters))
    if play.game.standings == before.standings:
        play.reply.say("That changes nothing.")
    rounds.emit_standings(play)
    play.reply.add(wording.own_score(play, player), essential=True)
    _announce_outcome(play, before)


def play_to(play: Play, heard: Heard) -> None:
    before = play.game
    play.update(game=moves.play_to(before, _number(heard)))
    goal = counted(play.game.goal, "point")
    play.reply.add(line("We're playing to {goal}.", goal=goal), essential=True)
    _announce_outcome(play, before)


def _number(heard: Heard) -> int:
    if heard.sender is not None:
        raise IllegalMove("Scores are the table's to change, so say that aloud.")
    number = heard.readings[0].intent["number"] or "1"
    if not number.isdecimal() or int(number) > MOST_BY_HAND:
        raise IllegalMove(f"I need a number up to {MOST_BY_HAND}.")
    return int(number)


def _announce_outcome(play: Play, before: Duck) -> None:
    if play.game != before:  # a "no" now is about this, and not about the last word
        play.update(latest=None)
    if play.game.winners == before.winners:
        return
    play.update(check=None, typing=None)
    if play.game.over:
        play.reply.add(wording.scores_line(play))
        rounds.announce_winners(play)
    else:
        rounds.announce_reopened(play)
        rounds.move_on(play)
