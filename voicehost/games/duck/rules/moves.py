"""The moves of Rhymes with Duck. Each returns a new game, or raises IllegalMove."""

from dataclasses import replace
from functools import lru_cache

from voicehost.errors import IllegalMove
from voicehost.games.duck.rules import scoring
from voicehost.games.duck.rules.card import DuckCard
from voicehost.games.duck.rules.legality import breach
from voicehost.games.duck.rules.state import (
    FEWEST_SEATS,
    MOST_SEATS,
    Answer,
    Duck,
    Round,
    Standings,
)
from voicehost.phonetics import Accent, pronunciation_for


def new_game(
    seats: int, chuck: int, card: DuckCard, accent: Accent = "us", relaxed: bool = False
) -> Duck:
    if not FEWEST_SEATS <= seats <= MOST_SEATS:
        raise IllegalMove(f"The game seats {FEWEST_SEATS} to {MOST_SEATS}.")
    zeros = Standings((0,) * seats, (0,) * seats)
    return Duck(accent, relaxed, Round(1, card, chuck, (None,) * seats), zeros, None, zeros)


@lru_cache(maxsize=512)
def judged(word: str, card: DuckCard, accent: Accent) -> Answer:
    if not word:
        return Answer("")
    return Answer(word, pronunciation_for(word, card.phones, accent), breach(word, card, accent))


def is_over(game: Duck) -> bool:
    return scoring.winners(game.standings) is not None


def change_card(game: Duck, card: DuckCard) -> Duck:
    """Start the round again on another card."""
    blank = (None,) * len(game.round.answers)
    return replace(game, round=Round(game.round.number, card, game.round.chuck, blank))


def reveal(game: Duck, seat: int, word: str | None) -> Duck:
    """Give or change a seat's word in the round in play. None takes it back."""
    if is_over(game):
        raise IllegalMove("The game is over.")
    return replace(game, round=_with_word(game, game.round, seat, word))


def score_round(game: Duck, next_card: DuckCard) -> Duck:
    done = game.round
    if done.next_seat is not None:
        raise IllegalMove("Not everybody has revealed yet.")
    seats = len(done.answers)
    following = Round(done.number + 1, next_card, (done.chuck + 1) % seats, (None,) * seats)
    return _rescored(replace(game, round=following, before_scored=game.standings), done)


def correct_scored(game: Duck, seat: int, word: str) -> Duck:
    if game.scored is None:
        raise IllegalMove("No round has been scored yet.")
    return _rescored(game, _with_word(game, game.scored, seat, word))


def last_void(game: Duck, round_: Round) -> Answer | None:
    seats = (*round_.reveal_order, *round_.given)  # a save may lack the order of giving
    revealed = (round_.answers[seat] for seat in reversed(seats))
    return next((each for each in revealed if each and scoring.is_void(game, round_, each)), None)


def allow(game: Duck, answer: Answer, *, scored: bool) -> Duck:
    """Let a void word stand for everybody who gave it, in this round or the scored one."""
    round_ = game.scored if scored else game.round
    if round_ is None or not scoring.is_void(game, round_, answer):
        raise IllegalMove("There's no void word to allow.")
    round_ = replace(round_, allowed=(*round_.allowed, answer))
    return _rescored(game, round_) if scored else replace(game, round=round_)


def _with_word(game: Duck, round_: Round, seat: int, word: str | None) -> Round:
    answer = None if word is None else judged(word, round_.card, game.accent)
    answers = (*round_.answers[:seat], answer, *round_.answers[seat + 1 :])
    given = (*(other for other in round_.given if other != seat), seat)
    return replace(round_, answers=answers, given=given)


def _rescored(game: Duck, round_: Round) -> Duck:
    gained = scoring.tally(scoring.groups(game, round_), round_.chuck)
    return replace(game, scored=round_, standings=scoring.after(game.before_scored, gained))
