"""The public view of a Duck game. Words that are not yet revealed stay out of it."""

from voicehost.games.duck.dialogue.state import Play
from voicehost.games.duck.dialogue.thinking import may_keep_secret
from voicehost.games.duck.rules import scoring
from voicehost.games.duck.rules.state import PENALTY_WORD, WINNING_SCORE
from voicehost.view import GroupView, SeatView, View

TITLE = "Rhymes with Duck"


def view_of(play: Play, turn: str | None) -> View:
    game = play.game
    won = scoring.winners(game.standings)
    over = won is not None
    card = play.round(over).card
    waiting = play.state.step == "card" and not over
    return View(
        game="duck",
        title=TITLE,
        card="" if waiting else card.word,
        hint="" if waiting else card.hint,
        turn=None if over else turn,
        seats=tuple(_seat(play, seat, over) for seat in range(len(play.table.players))),
        goal=WINNING_SCORE,
        groups=_groups(play),
        groups_card=game.scored.card.word if game.scored else "",
        winners=None if won is None else tuple(map(play.name, won)),
        secret_for=() if over else may_keep_secret(play),
    )


def _seat(play: Play, seat: int, over: bool) -> SeatView:
    game, name, round_ = play.game, play.name(seat), play.round(over)
    answer, computer = round_.answers[seat], name in play.table.computers
    note = ""
    if answer is None and not computer and play.state.evidence[seat].planned is not None:
        note = "secret word in"
    elif answer and not answer.word:
        note = "no answer"
    elif answer and scoring.is_void(game, round_, answer):
        note = "void"
    return SeatView(
        name,
        computer,
        game.standings.scores[seat],
        PENALTY_WORD[: game.standings.letters[seat]],
        chuck=seat == round_.chuck,
        answer=answer.word if answer else "",
        note=note,
    )


def _groups(play: Play) -> tuple[GroupView, ...]:
    round_ = play.game.scored
    if round_ is None:
        return ()
    return tuple(
        GroupView(answer.word or "no answer", tuple(map(play.name, group)))
        for group in sorted(scoring.groups(play.game, round_), key=len, reverse=True)
        if (answer := round_.answers[group[0]])
    )
