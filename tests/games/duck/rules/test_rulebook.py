"""The rulebook's scoring, examples and clarifications, and our rulings."""

from dataclasses import replace

import pytest

from tests.dialogue.transcript import duck_cards
from voicehost.errors import IllegalMove
from voicehost.games.duck.rules import moves, scoring
from voicehost.games.duck.rules.state import Standing


def scored(card, words, **settings):
    """One round, in which seat 0 is Chuck. A dash is "no answer"."""
    (card,) = duck_cards(card)
    game = moves.new_game(tuple(range(len(words.split()))), 0, card, **settings)
    for seat, word in enumerate(words.split()):
        game = moves.reveal(game, seat, word.strip("-"))
    return moves.score_round(game, card)


def totals(game):
    standings = game.standings.values()
    return tuple(each.points for each in standings), tuple(each.letters for each in standings)


def match(card, first, second, **settings):
    return scored(card, f"- {first} {second} -", **settings).standings[1].points == 3


@pytest.mark.parametrize(
    ("words", "points", "letters"),
    [
        ("buck luck luck muck", (0, 3, 3, 0), (2, 0, 0, 1)),
        ("buck luck luck luck", (0, 1, 1, 1), (2, 0, 0, 0)),
        ("luck luck muck tuck", (4, 5, 0, 0), (0, 0, 1, 1)),
        ("luck luck luck tuck", (3, 3, 3, 0), (0, 0, 0, 1)),
        ("luck luck luck luck", (4, 3, 3, 3), (0, 0, 0, 0)),
        ("luck " * 8, (8, 3, 3, 3, 3, 3, 3, 3), (0,) * 8),
        ("- - - luck", (0, 0, 0, 0), (2, 1, 1, 1)),
    ],
)
def test_points_and_letters(words, points, letters):
    assert totals(scored("duck", words)) == (points, letters)


@pytest.mark.parametrize(
    ("card", "first", "second"),
    [
        ("go", "toe", "tow"),
        ("dance", "chance", "chance"),
        ("dance", "pants", "pants"),
        ("rich", "which", "witch"),
        ("sour", "flour", "flower"),
        ("since", "prince", "prints"),
        ("bed", "read", "red"),
        ("duck", "fish", "fish"),
        ("duck", "zuck", "zuck"),
        ("pant", "plant", "plant"),
        ("pant", "rant", "rant"),
        ("cape", "crepe", "crepe"),
        ("cape", "shape", "shape"),
        ("wire", "fire", "fire"),
    ],
)
def test_these_match(card, first, second):
    assert match(card, first, second)


@pytest.mark.parametrize(
    ("card", "first", "second"),
    [
        ("tin", "pin", "pen"),
        ("duck", "luck", "lock"),
        ("hat", "cat", "cats"),
        ("bed", "read", "reed"),
        ("dance", "chance", "pants"),
        ("skate", "eight", "ate"),
    ],
)
def test_these_do_not_match(card, first, second):
    assert not match(card, first, second)


@pytest.mark.parametrize(
    ("card", "first", "second"), [("door", "saw", "sore"), ("port", "caught", "court")]
)
def test_only_a_british_table_matches_these(card, first, second):
    assert match(card, first, second, accent="gb")
    assert not match(card, first, second, accent="us")


@pytest.mark.parametrize(
    ("card", "word"),
    [("duck", "nunchuck"), ("pant", "ant"), ("cape", "ape"), ("plant", "pant"), ("toe", "tow")],
)
def test_void_words_match_nobody_unless_relaxed_or_allowed(card, word):
    assert not match(card, word, word)
    assert match(card, word, word, relaxed=True)
    game = scored(card, f"- {word} {word} -")
    allowed = moves.allow(game, moves.last_void(game, game.scored), scored=True)
    assert totals(allowed) == ((0, 3, 3, 0), (2, 0, 0, 1))


def test_reveals_end_with_chuck_who_then_moves_on():
    game = scored("duck", "luck luck muck tuck")
    assert game.reveal_order(game.scored) == (1, 2, 3, 0)
    assert game.reveal_order(game.round) == (2, 3, 0, 1)


@pytest.mark.parametrize(
    ("scores", "letters", "winners"),
    [
        ((19, 19, 0, 0), (4, 4, 0, 0), None),
        ((20, 19, 0, 0), (0, 0, 0, 0), (0,)),
        ((20, 22, 0, 0), (0, 0, 0, 0), (1,)),
        ((21, 21, 0, 0), (0, 0, 0, 0), (0, 1)),
        ((18, 3, 2, 0), (5, 0, 0, 0), (1,)),
        ((9, 3, 2, 0), (5, 5, 5, 5), ()),
    ],
)
def test_the_end(scores, letters, winners):
    standings = dict(enumerate(map(Standing, scores, letters)))
    assert scoring.winners(replace(scored("duck", "- - - -"), standings=standings)) == winners


def test_computers_reveal_after_every_person():
    game = moves.new_game((0, 1, 2, 3, 4), 2, *duck_cards("duck"), computers=(1, 3))
    assert game.reveal_order(game.round) == (4, 0, 2, 3, 1)


def test_a_mend_by_hand_outlasts_a_correction():
    game = moves.mend(scored("duck", "buck luck luck muck"), 1, points=2, letters=1)
    assert totals(moves.correct_scored(game, 2, "muck")) == ((0, 2, 3, 3), (2, 2, 0, 0))


def test_a_new_winning_score_waits_for_a_round_that_has_begun():
    game = scored("duck", "buck luck luck muck")
    assert moves.play_to(game, 3).winners == (1, 2)
    assert not moves.play_to(moves.reveal(game, 2, "luck"), 3).over
    with pytest.raises(IllegalMove, match="from 1 to"):
        moves.play_to(game, 0)
