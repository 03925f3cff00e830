"""Whatever the host's own words invite must work, and a question gets its own short answer."""

import pytest

from tests.games.qwordie.dialogue.tables import holding, real_tiles
from voicehost.games.qwordie.dialogue import explanations
from voicehost.language.templates import expand

READ_BACK = "Is that your word?"


@pytest.mark.parametrize(
    ("before", "invitation", "reply", "outcome"),
    [
        (("take K",), "spell or pass?", "R E D", READ_BACK),
        (("take K",), "spell or pass?", "spell", "Spell it out, Ann."),
        (("take K",), "spell or pass?", "steal", "Steal from Ben or Cy?"),
        (("take K", "pass"), "as in: tin and pass", "tin and pass", "Ben draws"),
        (("steal",), "Ben or Cy?", "Cy", "Which one?"),
        (("steal from Ben",), "Which one?", "the C", "Ann steals C from Ben."),
        (("spell",), "Spell it out", "R, a blank and D", READ_BACK),
        (("spell red",), READ_BACK, "it is", "That's right!"),
        (("spell red", "no"), "spell it again", "spell it again", "Spell it out"),
        (("spell red", "no"), "Change a letter", "change a letter", "Which letter?"),
        (("spell red", "no"), "say cancel", "cancel", "All right."),
        (("spell der", "yes"), "it should count", "that should count", "Allowed."),
        (("spell der", "yes"), "it should count", "it should count", "Allowed."),
        (("spell red", "yes"), "go on for the tiles", "go on", "On the table"),
        (("skip card",), "Skip this card", "skip it", "Card skipped."),
        (("tin", "undo"), "Does everyone agree?", "we agree", "Undone"),
        (("help",), "what vowels are there", "what vowels are there", "The table has A, E."),
        (("help",), "the table", "the table", "On the table"),
        (("table",), "say take and a letter", "take a letter", "Which letter?"),
        (("table",), "say take", "take", "Which letter?"),
        (("use our cards", "spell red", "yes"), "Was it right?", "it was", "Ann stacks 3"),
        (("use our cards", "spell red", "yes"), "Was it right?", "it wasn't", "Ann loses"),
    ],
)
@pytest.mark.parametrize("aloud", [False, True])
def test_the_reply_that_a_prompt_invites_works(before, invitation, reply, outcome, aloud):
    table = holding("RED?*", "CF", "CG")
    assert invitation.lower() in table.type(*before).lower()
    assert outcome in (
        table.speak(f"{reply.lower().replace(',', '')} 1") if aloud else table.type(reply)
    )


def test_no_to_spell_or_pass_is_a_pass_which_aloud_is_checked():
    assert "Ben, it's your turn." in holding("B", "C").type("take K", "no")
    table = holding("B", "C")
    table.type("take K")
    assert table.speak("no 1") == "Did you say pass?"
    assert table.type("no", "take K and pass", "pass", "no").startswith("If I misheard a move")


def test_with_real_tiles_bare_letters_and_a_bare_claim_ask_who_is_spelling():
    for line in ("K I N G", "I have a word"):
        assert real_tiles(2).type(line) == "Who is spelling?"


def test_a_wish_to_spell_now_is_not_the_word_now():
    assert holding("NOW", "C").type("I'd like to spell now") == "Spell it out, Ann."
    assert holding("NOW", "C").type("spell N O W").startswith("Ann spells N, O, W.")


def test_aloud_letters_that_the_tiles_cannot_make_are_table_talk():
    assert holding("RED", "C").speak("oh i see 1") == ""


def test_one_unnamed_blank_is_whichever_letter_fits():
    table = holding("RD?", "C")
    assert table.type("R blank D").startswith("Ann spells R, blank, D. Romeo, Blank, Delta.")
    table.type("yes")
    assert (table.last("verdict")["word"], table.last("verdict")["correct"]) == ("red", True)
    assert "R, a blank and D" in holding("RD?", "C").type("D blank R", "no", "R blank D", "yes")


def test_a_blank_is_the_letter_of_the_word_that_was_said():
    table = holding("RD?", "C")
    assert "R, O, D." in table.type("I'm going for rod", "R blank D")
    table.type("yes")
    assert not table.last("verdict")["correct"]


@pytest.mark.parametrize("letters", ["R blank blank", "R blank"])
def test_blanks_that_would_fit_almost_anything_must_be_named(letters):
    table = holding("R??", "C")
    assert "the letter that each blank stands for" in table.type(f"spell {letters}")
    table.type("yes")
    assert table.count("verdict") == 0


def test_a_blank_that_the_player_lacks_is_refused():
    assert "can't make that" in holding("RED", "C").type("spell R blank D")


@pytest.mark.parametrize("topic", explanations.PHRASINGS, ids=lambda topic: topic.intent)
@pytest.mark.parametrize("table", [lambda: holding("PINK", "C"), lambda: real_tiles(2)])
def test_each_question_about_the_game_gets_a_short_answer_and_changes_nothing(topic, table):
    table = table()
    saved = table.stored()
    asked = " ".join(expand(topic.templates[0])[0])
    assert table.host.read(asked).readings[0].intent.name == topic.intent
    assert 4 <= len(table.type(asked).split()) <= 45
    assert table.stored() == saved


def test_why_was_that_wrong_names_the_card_and_the_way_out():
    assert (
        holding("PINK", "C")
        .type("spell pink", "yes", "why was that wrong")
        .startswith(
            "The card was: Spell a colour of the rainbow. "
            "P, I, N, K isn't among that card's answers. "
            "If it should be, say allow it."
        )
    )
