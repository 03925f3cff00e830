"""Everyday wording by voice. The numbers are log likelihoods of the sound."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from tests.hearing.test_judging import hear, judge_for, meanings
from voicehost.dialogue.phrasings import NO, YES
from voicehost.games.lone_prompts import for_kind
from voicehost.language.expectation import Expectation


@cache
def at(kind):
    return judge_for(replace(for_kind(kind, "cave"), players=("Ann", "Ben")))


@pytest.mark.parametrize(
    ("remark", "rhyme"), [("thanks", "shave"), ("yes", "gave"), ("that's right", "crave")]
)
def test_a_remark_at_a_seat_is_not_taken_for_a_rhyme_that_fits_worse(remark, rhyme):
    heard = hear(at("answer"), {remark: 0.0, rhyme: -6.0})
    assert (heard.action, heard.readings) == ("ignore", ())


def test_a_rhyme_that_fits_better_than_a_remark_is_the_answer():
    heard = hear(at("answer"), {"brave": 0.0, "great": -3.0})
    assert (heard.action, meanings(heard)[0]) == ("accept", "brave")


def test_a_correction_in_other_words_is_no_answer():
    assert hear(at("answer"), "sorry i meant brave").readings[0].intent.name != "answer"


def test_the_transcript_that_people_would_say_wins_a_close_call():
    heard = hear(at("ready"), {"ready one you or": 0.0, "ready when you are": -2.0})
    assert (heard.action, meanings(heard)[0]) == ("accept", "ready")


def test_a_word_is_read_in_the_spelling_that_suits_its_line():
    assert meanings(hear(at("ready"), "ready when u r"))[0] == "ready"


def test_the_recogniser_is_given_everyday_pairs_of_words():
    sentences = at("ready").vocabulary.bigram.sentences()
    assert ("when", "you") in {pair for each in sentences for pair in pairwise(each.split())}


def test_a_word_that_fits_better_than_a_remark_is_asked_about_though_it_is_no_rhyme():
    heard = hear(at("answer"), {"dim": 0.0, "damn": -2.0})
    assert (heard.action, meanings(heard)[0]) == ("ask", "dim")


@pytest.mark.parametrize(
    ("remark", "word"), [("yes", "guess"), ("thanks", "tanks"), ("oops", "hoops")]
)
@pytest.mark.parametrize("lead", [-1.0, 0.3])
def test_a_clear_remark_is_not_taken_for_a_word_that_sounds_much_the_same(remark, word, lead):
    assert hear(at("answer"), {remark: 0.0, word: lead}).action == "ignore"


def test_a_command_too_doubtful_to_obey_does_not_hide_the_answer():
    heard = hear(at("answer"), {"run": 0.0, "rung": -0.3, "wrong": -3.7})
    assert (heard.action, meanings(heard)[0]) == ("ask", "run")


def test_a_yes_or_no_is_passed_on_only_if_its_wordings_together_are_likely():
    assert hear(at("yes-no"), {"dog": 0.0, "no": -6.8}).readings == ()
    heard = hear(at("yes-no"), {"block": 0.0, "yup": -5.0, "yeah": -5.0, "yep": -5.0})
    assert meanings(heard) == ["yes"]


def test_a_faint_rhyme_that_fits_worse_than_a_remark_is_passed_over():
    assert hear(at("answer"), {"yeah": 0.0, "gave": -7.5, "gale": -2.0}).action == "ignore"


@pytest.mark.parametrize(
    ("kind", "said", "meant"),
    [
        ("ready", "were good to go", "ready"),
        ("ready", "how many letters has been got", "score Ben"),
    ],
)
def test_a_weak_form_is_read_as_the_contraction_or_name_that_suits(kind, said, meant):
    assert meanings(hear(at(kind), said))[0] == meant


def test_a_possessive_name_beats_a_word_that_sounds_like_it():
    heard = hear(at("answer"), {"no fence was shave": 0.0, "no ben's was shave": -1.0})
    assert meanings(heard)[0] == "correction Ben shave"


def test_talk_that_ends_as_a_request_begins_gets_no_reply():
    assert hear(at("turn"), "don't take the k").action == "ignore"


def test_a_rhyme_in_the_midst_of_other_talk_is_no_answer():
    assert hear(at("answer"), "bring that brave puppy").action == "ignore"


def test_a_clear_yes_in_another_word_is_enough_where_something_is_at_stake():
    asking = Expectation("yes-no", (replace(YES, costly=True), NO))
    assert hear(asking, "definitely").action == "accept"
    assert hear(asking, {"five": 0.0, "fine": -1.0}).readings == ()
