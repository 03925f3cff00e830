"""A Duck game as a page sees it. A word not yet revealed is only in its own player's view."""

from voicehost.games.duck.dialogue import secrets
from voicehost.games.duck.dialogue.state import Play
from voicehost.games.duck.options import TITLE
from voicehost.games.duck.rules import scoring
from voicehost.games.duck.rules.state import PENALTY_WORD, Standing
from voicehost.players import Player, PlayerId
from voicehost.view import Button, GroupView, OwnView, SeatView, View

GOALS = (10, 15, 20, 30)


def view_of(play: Play, turn: str | None, player: PlayerId | None) -> View:
    game, seated = play.game, play.state.roster.seated
    card = play.round(game.over).card
    waiting = play.state.phase == "card" and not game.over
    return View(
        game="duck",
        title=TITLE,
        card="" if waiting else card.word,
        hint="" if waiting else card.hint,
        turn=None if game.over else turn,
        seats=tuple(_seat(play, each) for each in seated),
        goal=game.goal,
        groups=_groups(play),
        groups_card=game.scored.card.word if game.scored else "",
        winners=None if game.winners is None else tuple(map(play.name, game.winners)),
        secret_for=tuple(each.name for each in seated if secrets.may_hand_in(play.state, each.id)),
        menu=_menu(play),
        own=next((_own(play, each) for each in seated if each.id == player), None),
    )


def _secret(play: Play, player: Player) -> str | None:
    hidden = player.computer or play.game.over or play.state.phase == "card"
    return None if hidden else play.state.known(player.id).planned


def _own(play: Play, player: Player) -> OwnView:
    word = _secret(play, player)
    return OwnView(player.name, "" if word is None else word or "no answer")


def _seat(play: Play, player: Player) -> SeatView:
    game, round_ = play.game, play.round(play.game.over)
    answer, standing = round_.answers.get(player.id), game.standings.get(player.id, Standing())
    handed_in = _secret(play, player) is not None
    note = ""
    if handed_in:
        note = "secret word in"
    elif answer and not answer.word:
        note = "no answer"
    elif answer and scoring.is_void(game, round_, answer):
        note = "void"
    elif player.plays and player.id not in round_.players and not game.over:
        note = "from the next round"
    has_word = bool(answer) or player.id in play.round(True).answers
    mendable = has_word and not player.computer and secrets.typist(play.state) is None
    return SeatView(
        player.name,
        player.computer,
        standing.points,
        PENALTY_WORD[: standing.letters],
        chuck=player.id == round_.chuck,
        answer=answer.word if answer else "",
        note=note,
        id=player.id,
        presence=player.presence,
        ready=handed_in,
        mend=f"{player.name} said " if mendable else "",
    )


def _groups(play: Play) -> tuple[GroupView, ...]:
    round_ = play.game.scored
    if round_ is None:
        return ()
    return tuple(
        GroupView(round_.answers[group[0]].word or "no answer", tuple(map(play.name, group)))
        for group in sorted(scoring.groups(play.game, round_), key=len, reverse=True)
    )


def _menu(play: Play) -> tuple[Button, ...]:
    state = play.state
    scorers = [each for each in state.roster.seated if each.id in play.game.standings]
    goals = [Button(str(goal), f"host, play to {goal}") for goal in GOALS]
    menu = [
        Button("Mend a score", "", tuple(_mends(play, each) for each in scorers)),
        Button("Play to", "", (*goals, Button("Another score", "host, play to "))),
    ]
    if state.phase != "reveal" and not (state.check or play.game.over):
        menu += [
            Button("Use the host's cards", "host, use your cards")
            if state.own_cards
            else Button("Use our own cards", "host, use our cards"),
            Button("Say our words", "host, private words off")
            if state.passing
            else Button("Type our words privately", "host, private words on"),
        ]
    return tuple(menu)


def _mends(play: Play, player: Player) -> Button:
    name, standing = player.name, play.game.standings[player.id]
    offered = (
        ("Add a point", f"give {name} a point", True),
        ("Take a point off", f"take a point off {name}", standing.points),
        ("Set the score", f"set {name}'s score to ", True),
        ("Add a letter", f"give {name} a letter", standing.letters < len(PENALTY_WORD)),
        ("Take a letter off", f"take a letter off {name}", standing.letters),
    )
    return Button(
        name, "", tuple(Button(label, f"host, {says}") for label, says, fits in offered if fits)
    )
