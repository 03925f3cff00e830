"""Taking a step back, and saying what it was and what stands now."""

from dataclasses import replace

from voicehost.errors import IllegalMove
from voicehost.games.duck.dialogue import queries, rounds, wording
from voicehost.games.duck.dialogue.state import DuckState, Evidence, Play
from voicehost.games.duck.rules.state import Round
from voicehost.players import PlayerId, Roster
from voicehost.speech import Line, line

_PRESENCE = {"playing": "{name}'s return", "out": "{name} sitting out", "left": "{name} leaving"}


def step_back(play: Play, earlier: DuckState, sender: PlayerId | None) -> None:
    undone = play.state
    if sender is not None and (whose := _whose_word(earlier, undone)) not in (None, sender):
        assert whose is not None
        raise IllegalMove(f"That would undo {play.name(whose)}'s word, so say it aloud.")
    what = _described(earlier, undone)
    # Words that were heard can't be unheard, so the secrets stay locked.
    round_ = _same_round(earlier.game.round, undone)
    heard = bool(round_ and round_.card == earlier.game.round.card and round_.answers)
    exposed = earlier.exposed or heard or (undone.exposed and round_ is undone.game.round)
    play.state = replace(earlier, latest=None, typing=None, exposed=exposed)
    play.reply.add(line("Undone: {what}.", what=what), essential=True)
    _announce(play, undone)


def _same_round(round_: Round, state: DuckState) -> Round | None:
    held = (state.game.round, state.game.scored)
    return next((each for each in held if each and each.number == round_.number), None)


def _whose_word(earlier: DuckState, undone: DuckState) -> PlayerId | None:
    """The person who gave or changed a word in this step, if anybody did."""
    if earlier.roster != undone.roster:
        return None
    for old in filter(None, (earlier.game.round, earlier.game.scored)):
        new = _same_round(old, undone)
        if new is None or new.card != old.card:
            continue
        in_play = old is earlier.game.round
        for player in earlier.game.reveal_order(old):
            was, now = old.answers.get(player), new.answers.get(player)
            known = earlier.known(player) if in_play else Evidence()
            if now is None:
                changed = bool(was) or known.sent != undone.known(player).sent
            else:
                changed = now.word != (was.word if was else known.planned)
            if changed:
                return player
    return None


def _described(earlier: DuckState, undone: DuckState) -> Line:
    old, new = earlier.game, undone.game
    if earlier.roster != undone.roster:
        return _table_change(earlier.roster, undone.roster)
    if (player := _whose_word(earlier, undone)) is not None:
        return line("{name}'s word", name=earlier.roster[player].name)
    for round_ in filter(None, (old.round, old.scored)):
        if (later := _same_round(round_, undone)) and len(later.allowed) > len(round_.allowed):
            return line("allowing {word}", word=wording.said(later.allowed[-1]))
    if old.goal != new.goal:
        return line("playing to {goal}", goal=new.goal)
    same_round = old.round.number == new.round.number
    for player, standing in old.standings.items():
        if same_round and standing != new.standings[player]:
            return line("the change to {name}'s score", name=earlier.roster[player].name)
    changes = {
        "the change of cards": earlier.own_cards != undone.own_cards,
        "the change to private words": earlier.passing != undone.passing,
        "the new card": same_round
        and (old.round.card != new.round.card or earlier.phase == "card"),
        "the start of the reveals": earlier.phase == "thinking"
        and (undone.begun or not same_round),
        "the wait": same_round and earlier.phase == "reveal" and undone.phase == "thinking",
        "your reply to my question": bool(earlier.check),
        "my question": bool(undone.check),
    }
    return line(next((what for what, changed in changes.items() if changed), "the last step"))


def _table_change(old: Roster, new: Roster) -> Line:
    if len(new.players) > len(old.players):
        return line("{name} joining", name=new.players[-1].name)
    for was, now in zip(old.players, new.players, strict=True):
        if was.name != now.name:
            return line("calling {old} {new}", old=was.name, new=now.name)
        if was.computer != now.computer:
            template = "the computer playing for {name}" if now.computer else _PRESENCE["playing"]
            return line(template, name=was.name)
        if was.presence != now.presence:
            return line(_PRESENCE[now.presence], name=was.name)
    return line("the change of seats")


def _announce(play: Play, undone: DuckState) -> None:
    """What stands again, where the prompt alone wouldn't tell."""
    game, was = play.game, undone.game
    rescored = game.scored != was.scored
    mended = any(each != was.standings[player] for player, each in game.standings.items())
    if rescored or mended:
        rounds.emit_standings(play)
    if game.goal != was.goal:
        play.reply.say("We're playing to {goal}.", goal=game.goal)
    if game.over:
        if rescored or game.winners != was.winners:
            rounds.announce_winners(play)
    elif game.round.number != was.round.number:
        play.reply.say("We're back in round {number}.", number=game.round.number)
        rounds.announce_card(play, chuck=False)
    elif (
        game.round.card != was.round.card or was.over or undone.phase == "card" != play.state.phase
    ):
        rounds.announce_card(play, chuck=False)
    else:
        if game.round.chuck != was.round.chuck:
            rounds.announce_chuck(play)
        _read_restored_words(play, undone)
        if mended:
            queries.scores(play)


def _read_restored_words(play: Play, undone: DuckState) -> None:
    for scored, was in ((True, undone.game.scored), (False, undone.game.round)):
        if was is None:
            continue
        round_ = play.round(scored)
        for player, answer in round_.answers.items():
            if answer != was.answers.get(player):
                rounds.read_back(play, player, scored=scored)
        if len(was.allowed) > len(round_.allowed):
            play.reply.say("It's void again.")
