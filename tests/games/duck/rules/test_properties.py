"""What holds in every game, however the table changes."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.dialogue.transcript import duck_cards
from voicehost.errors import IllegalMove
from voicehost.games.duck.rules import moves, scoring

(CARD,) = duck_cards("go")
WORDS = st.sampled_from(["toe", "tow", "no", "know", "show", "ago", "go", "fish", "zow", ""])
TABLES = st.lists(WORDS, min_size=4, max_size=8)
SEATINGS = st.lists(st.integers(0, 9), min_size=2, max_size=8, unique=True).map(tuple)
STEPS = st.lists(st.one_of(WORDS, WORDS, WORDS, SEATINGS), min_size=20, max_size=60)
quickly = settings(max_examples=40, derandomize=True, deadline=None)


def played(game, words):
    for player, word in enumerate(words):
        game = moves.reveal(game, player, word)
    return moves.score_round(game, CARD)


def one_round(words):
    return played(moves.new_game(tuple(range(len(words))), 0, CARD), words)


def changing_game(steps):
    """Yield each game before and after a word, a new seating, or the scoring of a round."""
    game = moves.new_game((0, 1, 2, 3), 0, CARD)
    for step in steps:
        if game.over:
            return
        if isinstance(step, str):
            after = moves.reveal(game, game.next_player, step)
        else:
            computers = tuple(each for each in step if each > 7)
            after = moves.reseat(game, step, computers, begun=bool(game.round.answers))
        yield game, after
        game = after
        if game.next_player is None:
            game = moves.score_round(after, CARD)
            yield after, game


@quickly
@given(TABLES)
def test_every_player_is_in_one_group_and_gets_points_or_letters(words):
    game = one_round(words)
    grouped = [player for group in scoring.groups(game, game.scored) for player in group]
    assert sorted(grouped) == list(range(len(words)))
    assert all((each.points > 0) != (each.letters > 0) for each in game.standings.values())


@quickly
@given(TABLES, st.data())
def test_where_people_sit_changes_no_result(words, data):
    seating = tuple(data.draw(st.permutations(range(len(words)))))
    assert played(moves.new_game(seating, 0, CARD), words).standings == one_round(words).standings


@quickly
@given(TABLES, st.integers(0, 3), WORDS)
def test_a_correction_gives_what_hearing_it_right_would_have(words, player, word):
    corrected = moves.correct_scored(one_round(words), player, word)
    assert corrected == one_round([*words[:player], word, *words[player + 1 :]])


@quickly
@given(st.integers(4, 8), st.data())
def test_every_game_ends_and_no_winner_has_spelled_quack(seats, data):
    game = moves.new_game(tuple(range(seats)), 0, CARD)
    while not game.over:
        game = played(game, data.draw(st.lists(WORDS, min_size=seats, max_size=seats)))
        assert game.round.number <= 25
    assert all(game.standings[player].letters < 5 for player in game.winners)
    with pytest.raises(IllegalMove):
        moves.reveal(game, 0, "toe")


@quickly
@given(STEPS)
def test_whoever_is_away_takes_no_letter_loses_no_point_and_never_wins(steps):
    for before, after in changing_game(steps):
        for player in before.standings.keys() - set(before.seating):
            assert after.standings[player].letters == before.standings[player].letters
            assert after.standings[player].points >= before.standings[player].points
        assert set(after.winners or ()) <= set(after.seating)


@quickly
@given(STEPS)
def test_chuck_and_the_turn_are_always_with_somebody_who_plays(steps):
    for _, game in changing_game(steps):
        assert game.round.chuck in set(game.seating) & set(game.round.players)
        assert game.next_player in (*game.seating, None)
        if game.next_player in game.computers:
            assert set(game.round.players) <= {*game.computers, *game.round.answers}


@quickly
@given(STEPS)
def test_a_change_of_seats_keeps_every_score_and_starts_a_newcomer_level(steps):
    for before, after in changing_game(steps):
        if before.seating == after.seating:
            continue
        fewest = min(before.standings[player].letters for player in before.seating)
        for player, standing in after.standings.items():
            if player in before.standings:
                assert standing == before.standings[player]
            else:
                assert (standing.points, standing.letters) == (0, fewest)
                assert (player in after.round.players) == (not after.round.answers)
