"""Every way out of a mishearing, and the questions that the host puts by itself."""

import pytest

from tests.dialogue.transcript import duck


def revealing(words="duck cat"):
    table = duck(words)
    table.type("ready")
    return table


def test_no_asks_again_and_then_for_the_spelling():
    revealing().follow("""
        Ben:  ~ muck .6 | buck .3 | luck .05
        host: Ben, muck. Cy?
        Ben:  no
        host: Sorry. Ben, your word again?
        Ben:  ~ muck .6 | buck .3 | luck .05
        host: Ben, buck: B, U, C, K. Cy?
        Ben:  no
        host: Sorry. Ben, please spell your word.
        Ben:  ~ l u c a .5 | l u c k .3
        host: Ben, luck: L, U, C, K. Cy?
    """)


@pytest.mark.parametrize("heard", ["yuck .15 | muck .14 | luck .13 | buck .1", "yuck .3 | muck .1"])
def test_a_word_that_may_be_a_misheard_remark_is_asked_about_before_it_counts(heard):
    revealing().follow(f"""
        Ben:  ~ {heard}
        host: Ben, is yuck your word?
        Ben:  ~ luck 1
        host: Ben, luck. Cy?
    """)


@pytest.mark.parametrize("said", ["I said luck", "it was luck"])
def test_what_may_be_a_correction_is_not_taken_for_the_next_word(said):
    revealing().follow(f"""
        Ben:  muck
        Ben:  {said}
        host: Ben, did you just say luck?
    """)


def test_no_can_bring_the_right_word_with_it():
    revealing().follow("""
        Ben:  lock
        Ben:  no, I said luck
        host: Ben, luck. Cy?
    """)


def test_no_straight_after_the_result_reopens_the_last_word():
    table = revealing()
    table.type("luck", "muck", "tuck", "lock")
    table.follow("""
        Ann:  no
        host: Sorry. Ann, what was your word for duck?
        Ann:  luck
        host: Ann, luck.
        host: Scoring that round again.
        host: ...
        host: The new word is still cat. ...
    """)
    assert table.last("round")["scores"] == {"Ann": 4, "Ben": 5, "Cy": 0, "Di": 0}


def test_a_stray_no_after_the_result_does_no_harm():
    table = revealing()
    assert table.type("luck", "muck", "tuck", "luck", "no", "ready") == "Cy?"
    assert table.count("round") == 1


def test_a_reopened_round_closes_again_if_nobody_answers():
    table = revealing()
    table.type("luck", "muck", "tuck", "luck", "no")
    assert table.silence().startswith("I'll leave that round as it was.")
    assert table.type("muck") == ""


def test_a_later_no_is_table_talk():
    assert revealing().type("luck", "muck", "tuck", "luck", "more tea?", "no") == ""


def test_a_correction_goes_to_the_round_that_it_fits():
    table = revealing()
    table.type("lock", "luck", "tuck", "muck", "ready", "hat", "Ben said luck")
    assert table.last("round")["scores"] == {"Ann": 0, "Ben": 3, "Cy": 3, "Di": 0}
    assert table.type("Cy said mat") == "Cy, mat. Di?"
    assert table.type("Ann said bat") == "Ann hasn't revealed a word yet. Di?"


def test_a_correction_can_reopen_a_finished_game():
    table = duck()
    for _ in range(3):
        table.type("ready", "one", "two", "three", "four")
    table.type("ready", "fish", "fish", "moon", "noon")
    assert table.last("game_over")["winners"] == ["Ann", "Ben"]
    assert "the game goes on" in table.type("Di said moon")
    assert table.events[-1].expects == "ready"
    assert not table.host.saved.finished


def test_a_disputed_word_is_settled_before_another_game_is_offered():
    table = duck()
    for _ in range(4):
        table.type("ready", "one", "two", "three", "four")
    assert table.type("you misheard Ben") == "Sorry. Ben, what was your word for duck?"
    assert table.type("never mind") == "Would you like another game?"


def test_a_doubtful_correction_of_a_scored_round_is_confirmed_by_spelling():
    table = revealing()
    table.type("lock", "luck", "tuck", "muck")
    table.follow("""
        Ben:  ~ ben said lock .5 | ben said luck .3 | ben said buck .1
        host: Ben, was yours luck, L, U, C, K?
        Ben:  yes
    """)
    assert table.last("round")["scores"]["Ben"] == 3


def test_undo_steps_back_through_the_scoring():
    table = revealing()
    table.type("luck", "luck", "tuck", "muck")
    table.follow("""
        Ann:  undo
        host: Undone: Ann's word.
        host: We're back in round 1.
        host: The word is duck: D, U, C, K. Ann?
        Ann:  undo
        host: Undone: Di's word. Di?
    """)
    assert set(table.last("round")["scores"].values()) == {0}
    assert "nothing to undo" in table.type("undo", "undo", "undo", "undo")


def test_a_doubt_that_changes_nothing_is_not_asked_about():
    table = revealing()
    table.speak("muck .5 | buck .49")
    table.type("luck", "luck", "truck")
    assert table.count("round") == 1


def test_a_possible_false_match_is_asked_by_letter_and_no_settles_it():
    table = revealing().follow("""
        Ben:  luck
        Cy:   ~ luck .5 | muck .49
        Di:   tuck
        Ann:  truck
        host: Ann, truck. Cy, was yours luck, L as in Lima?
        Cy:   no
        host: Cy, muck: M, U, C, K.
        host: Nobody matched.
    """)
    assert table.count("round") == 1


def test_a_possible_missed_match_is_asked_and_never_assumed():
    revealing().follow("""
        Ben:  ~ muck .7 | luck .29
        host: Ben, muck. Cy?
        Cy:   luck
        Di:   tuck
        Ann:  truck
        host: Ann, truck. Ben, was yours muck, M as in Mike?
        Ben:  yes
        host: Thanks.
        host: Nobody matched.
    """)


def asked_whether_luck():
    table = revealing()
    table.speak("luck .5 | muck .49")
    assert table.type("luck", "tuck", "truck").endswith("Ben, was yours luck, L as in Lima?")
    return table


@pytest.mark.parametrize(
    ("reply", "read_back"),
    [
        ("buck", "Ben, buck."),
        ("luck", "Ben, luck."),
        ("no, buck", "Ben, buck."),
        ("not luck, buck", "Ben, buck."),
        ("no, B U C K", "Ben, buck."),
        ("no, my word is brave", "Ben, brave."),
        ("yes, luck", "Thanks."),
        ("not luck", "Ben, muck: M, U, C, K."),
        ("no, you misheard", "Ben, muck: M, U, C, K."),
    ],
)
def test_a_question_about_a_word_can_be_answered_with_a_word(reply, read_back):
    table = asked_whether_luck()
    assert table.type(reply).startswith(read_back)
    assert table.count("round") == 1


def test_no_and_a_word_rules_out_the_word_in_question():
    assert asked_whether_luck().speak("no luck .6 | no buck .35").startswith("Ben, buck")


@pytest.mark.parametrize("said", ["banana", "no idea", "wait"])
def test_a_stray_word_in_reply_to_a_question_scores_nothing(said):
    table = asked_whether_luck()
    table.type(said)
    assert table.count("round") == 0


def test_a_remark_that_is_said_twice_may_be_the_word():
    table = revealing()
    assert table.type("neat") == ""
    assert table.type("Um, neat!") == "Ben, is neat your word?"
    assert table.type("neat") == "Ben, neat. Cy?"


@pytest.mark.parametrize("said", [("yep", "yep"), ("ha", "ha"), ("neat", "wow")])
def test_other_remarks_in_a_row_are_passed_over(said):
    assert revealing().type(*said) == ""


def three_way_doubt():
    table = revealing()
    table.speak("luck .4 | tuck .3 | truck .29")
    assert "which was yours? One: luck, L as in Lima. Two: tuck, T, U, C, K. Three: truck" in (
        table.type("luck", "tuck", "truck")
    )
    return table


@pytest.mark.parametrize(
    ("reply", "partner"),
    [("two", "Di"), ("the last one", "Ann"), ("L for Lima", "Cy"), ("tuck", "Di")],
)
def test_several_rivals_are_offered_by_number(reply, partner):
    table = three_way_doubt()
    table.type(reply)
    assert set(table.host.view().groups[0].players) == {"Ben", partner}


def test_neither_asks_for_the_spelling():
    table = three_way_doubt()
    assert table.type("neither") == "Ben, please spell your word."
    table.type("B U C K")
    assert set(table.last("round")["scores"].values()) == {0}


def test_a_sound_with_a_legal_and_a_void_spelling_is_asked_about():
    table = revealing("skate cat").follow("""
        Ben:  ~ ate .999
        host: Ben, eight. Cy?
        Cy:   eight
        Di:   late
        Ann:  gate
        host: ...Ben, was yours eight, E as in Echo?
        Ben:  no
        host: Ben, ate: A, T, E. That's void: ...
    """)
    assert table.last("round")["scores"]["Cy"] == 0


def test_a_doubtful_no_answer_is_confirmed():
    revealing().follow("""
        Ben:  ~ no answer .6
        host: Did you say, no answer?
        Ben:  no
        host: All right. ...Ben, what's your word?
    """)


def test_speech_that_is_not_caught_brings_an_offer_to_spell_and_then_quiet():
    table = revealing()
    replies = [table.speak("um .5") for _ in range(5)]
    assert replies[0] == "Sorry, I didn't catch that. Ben, tell me your rhyme for duck."
    assert "try spelling it" in replies[1]
    assert replies[3:] == ["", ""]


def test_a_question_survives_a_restart():
    table = revealing()
    table.speak("luck .5 | muck .49")
    table.type("luck", "tuck", "truck")
    assert "So far: Ben, luck. Cy, luck. Di, tuck. Ann, truck. Ben, was yours" in table.resume()
    table.type("yes")
    assert table.last("round")["scores"]["Ben"] == 3


def test_a_refused_word_is_not_followed_by_a_string_of_guesses():
    table = revealing()
    others = ("muck", "buck", "yuck", "puck", "suck", "stuck", "pluck")
    table.speak(" | ".join(["luck .45", *(f"{word} .07" for word in others)]))
    table.type("luck", "tuck", "truck")
    assert "Ben, was yours luck" in table.unread[-1]
    table.follow("""
        Ben:  no
        host: Ben, your word again?
    """)


@pytest.mark.parametrize(
    ("reply", "word"), [("seem 1", "seem"), ("yes 1", "beam"), ("same .7 | seem .25", "beam")]
)
def test_same_that_may_be_a_word_is_asked_about(reply, word):
    revealing("team cat").follow(f"""
        Ben:  beam
        Cy:   ~ same .7 | seem .25
        host: Cy, is beam your word?
        Cy:   ~ {reply}
        host: Cy, {word}. Di?
    """)


def test_a_no_that_may_be_the_next_word_does_not_rule_out_the_last():
    revealing("run cat").follow("""
        Ben:  ~ done .9 | ton .05
        Cy:   ~ no .75 | none .22
        host: Sorry. ...Ben, what's your word?
        Ben:  ~ done .75 | ton .2
        host: Ben, done. Cy?
    """)
