"""The moves of Rhymes with Duck. Each returns a new game, or raises IllegalMove."""

from dataclasses import replace
from functools import lru_cache

from voicehost.errors import IllegalMove
from voicehost.games.duck.rules import scoring
from voicehost.games.duck.rules.card import DuckCard
from voicehost.games.duck.rules.legality import breach
from voicehost.games.duck.rules.state import (
    PENALTY_WORD,
    WINNING_SCORE,
    Answer,
    Duck,
    Round,
    Standing,
    ring_from,
)
from voicehost.phonetics import Accent, pronunciation_for, rhymes_with

HIGHEST_GOAL = 200


def new_game(
    seating: tuple[int, ...],
    chuck: int,
    card: DuckCard,
    *,
    computers: tuple[int, ...] = (),
    accent: Accent = "us",
    relaxed: bool = False,
    goal: int = WINNING_SCORE,
) -> Duck:
    """Set-up holds a table to the game's size. A rematch may have shrunk below it."""
    zeros = dict.fromkeys(seating, Standing())
    first = Round(1, card, chuck, seating)
    return Duck(accent, relaxed, goal, seating, computers, first, zeros, None, zeros)


@lru_cache(maxsize=512)
def judged(word: str, card: DuckCard, accent: Accent) -> Answer:
    if not word:
        return Answer("")
    return Answer(word, pronunciation_for(word, card.phones, accent), breach(word, card, accent))


def rhymes(word: str, card: DuckCard, accent: Accent) -> bool:
    return rhymes_with(judged(word, card, accent).phones, card.phones, accent)


def change_card(game: Duck, card: DuckCard) -> Duck:
    """Start the round again on another card, with everybody who is now at the table."""
    return replace(game, round=Round(game.round.number, card, game.round.chuck, game.seating))


def reveal(game: Duck, player: int, word: str, *, private: bool = False) -> Duck:
    """Give or change a player's word in the round in play."""
    if game.over:
        raise IllegalMove("The game is over.")
    return replace(game, round=_with_word(game, game.round, player, word, private))


def take_back(game: Duck, player: int) -> Duck:
    """Forget the word of somebody who is playing, to ask for it again."""
    answers = {each: answer for each, answer in game.round.answers.items() if each != player}
    return replace(game, round=replace(game.round, answers=answers))


def score_round(game: Duck, next_card: DuckCard) -> Duck:
    done = game.round
    if game.next_player is not None:
        raise IllegalMove("Not everybody has revealed yet.")
    following = Round(
        done.number + 1, next_card, ring_from(game.seating, done.chuck)[0], game.seating
    )
    game = replace(game, round=following, scored=done, before_scored=game.standings)
    return _decided(replace(game, standings={**game.standings, **scoring.earned(game, done)}))


def correct_scored(game: Duck, player: int, word: str, *, private: bool = False) -> Duck:
    if game.scored is None:
        raise IllegalMove("No round has been scored yet.")
    return _rescored(game, game.scored, _with_word(game, game.scored, player, word, private))


def last_void(game: Duck, round_: Round) -> Answer | None:
    latest_first = reversed(list(round_.answers.values()))
    return next((each for each in latest_first if scoring.is_void(game, round_, each)), None)


def allow(game: Duck, answer: Answer, *, scored: bool) -> Duck:
    """Let a void word stand for everybody who gave it, in this round or the scored one."""
    round_ = game.scored if scored else game.round
    if round_ is None or not scoring.is_void(game, round_, answer):
        raise IllegalMove("There's no void word to allow.")
    lenient = replace(round_, allowed=(*round_.allowed, answer))
    return _rescored(game, round_, lenient) if scored else replace(game, round=lenient)


def mend(game: Duck, player: int, *, points: int = 0, letters: int = 0) -> Duck:
    """Add points or letters by hand, or take them away."""
    mended = _moved(game.standings[player], points, letters)
    return _decided_between_rounds(replace(game, standings={**game.standings, player: mended}))


def play_to(game: Duck, goal: int) -> Duck:
    if not 1 <= goal <= HIGHEST_GOAL:
        raise IllegalMove(f"The winning score can be from 1 to {HIGHEST_GOAL}.")
    return _decided_between_rounds(replace(game, goal=goal))


def reseat(
    game: Duck, seating: tuple[int, ...], computers: tuple[int, ...], *, begun: bool
) -> Duck:
    """Play on with these players. Once the reveals have `begun`, an arrival waits a round."""
    if not seating:
        raise IllegalMove("Somebody has to stay at the table.")
    round_ = game.round
    fewest = min(game.standings[each].letters for each in game.seating)
    newcomer = Standing(letters=min(fewest, len(PENALTY_WORD) - 1))
    standings = {**dict.fromkeys(seating, newcomer), **game.standings}
    playing = tuple(each for each in seating if each in round_.players or not begun)
    # A word that is out stays in the round, or its match would take an unearned letter.
    excused = tuple(each for each in round_.answers if each not in seating)
    if not playing:
        round_, playing, excused = replace(round_, answers={}, allowed=()), seating, ()
    heirs = (round_.chuck, *ring_from(game.seating, round_.chuck), *playing)
    chuck = next(each for each in heirs if each in playing)
    round_ = replace(round_, chuck=chuck, players=playing + excused, excused=excused)
    return replace(game, seating=seating, computers=computers, round=round_, standings=standings)


def _with_word(game: Duck, round_: Round, player: int, word: str, private: bool) -> Round:
    if player not in round_.players:
        raise IllegalMove("That player isn't in this round.")
    others = {each: answer for each, answer in round_.answers.items() if each != player}
    answer = replace(judged(word, round_.card, game.accent), private=private)
    return replace(round_, answers={**others, player: answer})


def _rescored(game: Duck, old: Round, new: Round) -> Duck:
    """Apply only the difference, so that what was mended by hand since stays mended."""
    was, standings = scoring.earned(game, old), dict(game.standings)
    for player, now in scoring.earned(game, new).items():
        by_hand = standings[player]
        points, letters = by_hand.points - was[player].points, by_hand.letters - was[player].letters
        standings[player] = _moved(now, points, letters)
    return _decided(replace(game, scored=new, standings=standings))


def _moved(standing: Standing, points: int, letters: int) -> Standing:
    held = min(max(standing.letters + letters, 0), len(PENALTY_WORD))
    return replace(standing, points=max(standing.points + points, 0), letters=held)


def _decided(game: Duck) -> Duck:
    return replace(game, winners=scoring.winners(game))


def _decided_between_rounds(game: Duck) -> Duck:
    """A round that has a word out is played to its end first."""
    return game if game.round.answers and not game.over else _decided(game)
