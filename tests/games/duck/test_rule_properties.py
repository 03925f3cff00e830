from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.dialogue.transcript import duck_cards
from voicehost.errors import IllegalMove
from voicehost.games.duck.rules import moves, scoring
from voicehost.games.duck.rules.computer import chosen_word
from voicehost.games.duck.rules.legality import breach, legal_rhymes

(CARD,) = duck_cards("go")
WORDS = st.sampled_from(["toe", "tow", "no", "know", "show", "ago", "go", "fish", "zow", ""])
TABLES = st.lists(WORDS, min_size=4, max_size=8)


def played(game, words):
    for seat, word in enumerate(words):
        game = moves.reveal(game, seat, word)
    return moves.score_round(game, CARD)


def one_round(words, chuck=0):
    return played(moves.new_game(len(words), chuck, CARD), words)


@given(TABLES)
def test_every_seat_is_in_one_group_and_gets_points_or_letters(words):
    game = one_round(words)
    seats = [seat for group in scoring.groups(game, game.scored) for seat in group]
    assert sorted(seats) == list(range(len(words)))
    for points, letters in zip(game.standings.scores, game.standings.letters, strict=True):
        assert (points > 0) != (letters > 0)


@given(TABLES, st.integers(1, 3))
def test_moving_everybody_round_the_table_moves_their_results(words, step):
    before, after = one_round(words), one_round(words[-step:] + words[:-step], chuck=step)
    scores = before.standings.scores
    assert after.standings.scores == scores[-step:] + scores[:-step]


@given(TABLES, st.integers(0, 3), WORDS)
def test_a_correction_gives_what_hearing_it_right_would_have(words, seat, word):
    corrected = moves.correct_scored(one_round(words), seat, word)
    assert corrected == one_round([*words[:seat], word, *words[seat + 1 :]])


@given(st.integers(4, 8), st.data())
def test_every_game_ends_and_no_winner_has_spelled_quack(seats, data):
    game = moves.new_game(seats, 0, CARD)
    while not moves.is_over(game):
        game = played(game, data.draw(st.lists(WORDS, min_size=seats, max_size=seats)))
        assert game.round.number <= 25
    assert all(game.standings.letters[seat] < 5 for seat in scoring.winners(game.standings))
    with pytest.raises(IllegalMove):
        moves.reveal(game, 0, "toe")


@given(st.sampled_from(duck_cards("cat moon pant orange")), st.integers())
def test_a_computer_gives_a_legal_word_and_a_rhyme_where_there_is_one(card, seed):
    word = chosen_word(card, "us", Random(seed))
    assert word
    assert breach(word, card, "us") is None
    assert word in (legal_rhymes(card, "us") or [word])
