"""What is made of the recogniser's transcripts. The numbers are log likelihoods of the sound."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.hearing.sounds import Scripted
from voicehost.dialogue.lobby.draft import Draft
from voicehost.dialogue.lobby.roster import roster_question
from voicehost.dialogue.options import Options
from voicehost.games.lone_prompts import KINDS, for_kind, heard_as
from voicehost.hearing.judging import Judge
from voicehost.hearing.stand_ins import StandIns
from voicehost.hearing.transcribing import Transcript
from voicehost.hearing.vocabulary import Vocabulary
from voicehost.language.expectation import Expectation, phrasing

ANSWER = replace(for_kind("answer", "duck"), players=("Ann", "Ben"))


def judge_for(expectation, unknown=()):
    engine = Scripted(unknown=unknown)
    return Judge(Vocabulary(expectation, engine, StandIns(engine)), sharpness=1.0)


def hear(expectation, said):
    judge = expectation if isinstance(expectation, Judge) else judge_for(expectation)
    fits = {said: 0.0} if isinstance(said, str) else said
    transcripts = [Transcript(tuple(text.split()), fit, fit) for text, fit in fits.items()]
    return judge.judge(transcripts, aside=0.0).heard


def meanings(heard):
    return [heard_as(reading.intent) for reading in heard.readings]


@pytest.mark.parametrize(
    "said",
    ["um luck", "i wrote luck", "i've got luck too", "ha ha ha luck", "luck i think", "luck luck"],
)
def test_an_answer_may_be_wrapped_in_other_words(said):
    heard = hear(ANSWER, said)
    assert (heard.action, meanings(heard)[0]) == ("accept", "luck")


def test_two_rhymes_that_fit_alike_are_asked_about():
    heard = hear(ANSWER, {"luck": 0.0, "truck": -0.5})
    assert (heard.action, meanings(heard)) == ("ask", ["luck", "truck"])


def test_a_rhyme_wins_a_close_call_but_a_clear_non_rhyme_is_heard():
    assert meanings(hear(ANSWER, {"lock": 0.0, "luck": -3.0}))[0] == "luck"
    assert meanings(hear(ANSWER, {"lock": 0.0, "luck": -12.0}))[0] == "lock"


def test_spellings_of_one_sound_are_one_reading():
    heard = hear(for_kind("answer", "snow"), {"toe": 0.0, "tow": 0.0})
    assert (heard.action, len(heard.readings)) == ("accept", 1)


def test_a_word_already_revealed_counts_as_an_ordinary_rhyme_and_no_more():
    fits = {"luck": 0.0, "truck": 0.0, "zock": 0.0}
    heard = hear(replace(ANSWER, likely_words=("zock", "truck")), fits)
    assert meanings(heard) == ["luck", "truck", "zock"]
    assert heard.readings[2].probability > 0.1


@pytest.mark.parametrize(
    ("fits", "letters"),
    [
        ({"d l u e": 0.0, "b l u e": -2.0}, "blue"),  # the hand has no D
        ({"d l u e": 0.0, "b l u e": -12.0}, "dlue"),
        ({"b l e u": 0.0, "b l u e": -6.0}, "bleu"),
        ({"blue b l e w": 0.0, "blue b l u e": -14.0}, "blew"),
        ({"bravo u double l": 0.0}, "bull"),
        ({"d as in bravo you k": 0.0}, "buk"),
        ({"b um l k sorry u e": 0.0}, "blue"),
    ],
)
def test_the_hand_settles_a_doubtful_letter_but_a_misspelling_stands(fits, letters):
    assert meanings(hear(for_kind("spelling", tiles="BLLUEK"), fits))[0] == letters


@pytest.mark.parametrize(
    ("kind", "said"),
    [
        ("ready", "are you ready"),
        ("ready", "i'm nearly ready to give up on this one"),
        ("wake", "hello there"),
        ("turn", "don't you dare take b or i'll never forgive you"),
        ("answer", "good luck with that one over there"),
        ("yes-no", "there is no more coffee in the pot"),
        ("yes-no", "massive [unk] sugar"),
    ],
)
def test_table_talk_is_ignored(kind, said):
    heard = hear(for_kind(kind, "duck"), said)
    assert (heard.action, heard.readings) == ("ignore", ())


@pytest.mark.parametrize("kind", ["ready", "answer", "turn", "yes-no", "spelling"])
@pytest.mark.parametrize(
    ("said", "meant"),
    [("help", "help"), ("host say that again", "repeat"), ("can we pause", "pause")],
)
def test_commands_work_at_every_prompt(kind, said, meant):
    assert meanings(hear(for_kind(kind, "duck"), said))[0] == meant


def test_a_noise_before_a_spelling_does_not_cancel_it():
    spelling = for_kind("spelling", tiles="BLUEK")
    assert hear(spelling, {"": 0.0, "cancel": -1.5}).readings == ()
    assert hear(spelling, {"": -12.0, "cancel": 0.0}).action == "accept"


def test_a_costly_reply_must_be_heard_more_surely():
    def action(costly):
        wanted = (phrasing("left", "left", costly=costly), phrasing("right", "lift"))
        return hear(Expectation("test", wanted), {"left": 0.0, "lift": -2.7}).action

    assert (action(costly=False), action(costly=True)) == ("accept", "ask")


def test_a_name_that_the_recogniser_lacks_is_heard_by_its_sound():
    judge = judge_for(replace(ANSWER, players=("Ann", "Tamsin")), unknown=("tamsin", "tamsin's"))
    ways = judge.vocabulary.slots["{player}"].phrases()
    said = next(way for way in ways if way[0] not in ("ann", "seat", "player"))
    assert "tamsin" not in judge.vocabulary.bigram.sentences()
    assert said[0].startswith("t")
    assert meanings(hear(judge, f"same as {' '.join(said)}")) == ["same as Tamsin"]


def test_a_taught_pronunciation_is_listened_for():
    table = replace(ANSWER, players=("Ann", "Niamh"), name_sounds=(("Niamh", "neeve"),))
    assert meanings(hear(table, "same as neeve")) == ["same as Niamh"]


@pytest.mark.parametrize("name", ["李雷", "🦆", "O'Brien-Smith 3rd", '"]', "x" * 40])
def test_any_name_can_sit_at_the_table(name):
    judge = judge_for(replace(ANSWER, players=("Ann", name)))
    assert meanings(hear(judge, "same as player two")) == [f"same as {name}"]


def test_a_list_of_names_keeps_its_first_and_is_waited_for():
    asking = roster_question(Draft(Options("duck"))).prompt.expectation
    heard = hear(asking, {"ben and sarah": 0.0, "then and sarah": -2.5})
    assert heard.readings[0].intent["names"] == "Ben\nSarah"
    assert judge_for(asking).judge([Transcript(("lucy",), 0.0, 0.0)], aside=0.0).going_on > 0.05


def test_a_run_of_ordinary_words_seats_nobody():
    asking = roster_question(Draft(Options("duck"))).prompt.expectation
    assert hear(asking, "magazine double smell round sugar").readings == ()


def test_names_are_heard_at_set_up():
    asking = Expectation("name", (phrasing("name", "{names}"),))
    heard = hear(asking, "mum ben and uncle tom")
    assert heard.readings[0].intent["names"] == "Mum\nBen\nUncle Tom"


JUDGES = {}
WORDS = "luck um b l double as in for take no host spell ann two the [unk] sorry and yes"


@given(
    st.sampled_from(KINDS),
    st.dictionaries(
        st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join),
        st.floats(-20, 20),
        min_size=1,
        max_size=5,
    ),
)
def test_any_transcripts_give_ordered_probabilities(kind, fits):
    if kind not in JUDGES:
        JUDGES[kind] = judge_for(replace(for_kind(kind, "duck", "BL?"), players=("Ann", "Ben")))
    heard = hear(JUDGES[kind], fits)
    chances = [reading.probability for reading in heard.readings]
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) <= 1 and len(chances) <= 8
    assert heard.action != "accept" or chances[0] >= 0.9
    assert heard.action != "ignore" or not chances
