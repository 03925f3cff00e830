"""A Duck round from the card to the result."""

from dataclasses import replace

import pytest

from tests.dialogue.transcript import FOUR, Table, duck, duck_cards
from voicehost.games.duck.dialogue.phrasings import SENSES, at_two_sounds
from voicehost.games.duck.rules.card import TWO_SOUNDS
from voicehost.language.parser import parse
from voicehost.phonetics import rhymes_with
from voicehost.preferences import Preferences

NOBODY_MATCHES = ("ready", "one", "two", "three", "four")


def test_a_round():
    table = duck("go cat").follow("""
        host: Hello! Let's play Rhymes with Duck.
        host: Ann is Chuck.
        host: The word is go: G, O. Think of a rhyme, and say ready when everyone has one.
        Ann:  we're ready
        host: Say no if I mishear. Ben, what's your word?
        Ben:  tow
        host: Ben, tow. Cy?
        Cy:   um, I wrote show
        host: Cy, show. Di?
        Di:   no
        host: Di, no. Ann?
        Ann:  toe
        host: Ann, toe.
        host: Ann and Ben match on toe: 5 points for Ben, and 4 for Ann as Chuck.
        host: Letters towards QUACK: Cy and Di get Q.
        host: Ben is Chuck.
        host: The word is cat: C, A, T. ...
    """)
    assert table.last("round")["scores"] == {"Ann": 4, "Ben": 5, "Cy": 0, "Di": 0}
    assert table.last("round")["letters"] == {"Ann": 0, "Ben": 0, "Cy": 1, "Di": 1}


@pytest.mark.parametrize("chat", ["Ben", "luck", "no", "are you ready yet Ben", "pass the crisps"])
def test_talk_before_ready_gets_no_reply(chat):
    table = duck()
    assert table.type(chat) == ""
    assert table.events[-1].expects == "ready"


def test_wait_takes_ready_back_and_keeps_the_reveals():
    duck().follow("""
        Ann:  ready
        Ben:  luck
        Cy:   wait
        host: Take your time. Say ready to go on.
        Cy:   ready
        host: Cy?
    """)


def test_a_bare_rhyme_is_the_answer_and_host_makes_it_a_command():
    duck("door").follow("""
        Ann:  ready
        Ben:  score
        host: Ben, score. Cy?
        Cy:   host, score
        host: Everyone has 0 points.
        Cy:   my word is pause
        host: Cy, pause. Di?
    """)


def test_a_name_alone_is_confirmed():
    duck("pen").follow("""
        Ann:  ready
        Di:   Ben
        host: Ben, is Ben your word?
        Ben:  no
        host: ...Ben, what's your word?
        Ben:  Ben
        Ben:  yes
        host: Ben, ben. Cy?
        Cy:   my word is Ben
        host: Cy, ben. Di?
    """)


def test_same_as_follows_a_later_correction():
    table = duck().follow("""
        Ann:  ready
        Ben:  lock
        Cy:   same as Ben
        host: Cy, lock. Di?
        Di:   same as Ann
        host: I have no word from Ann to copy. Di?
        Ben:  Ben said luck
    """)
    assert [seat.answer for seat in table.host.view().seats] == ["", "luck", "luck", ""]


def test_a_void_word_is_explained_and_can_be_allowed_until_the_next_reveals():
    table = duck("pant cat").follow("""
        Ann:  ready
        Ben:  ant
        host: Ben, ant. That's void: it only takes letters out of pant. ...allow it. Cy?
    """)
    table.type("ant", "no answer", "rant", "ready")
    assert table.last("round")["scores"]["Cy"] == 0
    assert "I'll allow ant" in table.type("allow it")
    assert table.last("round")["scores"] == {"Ann": 0, "Ben": 3, "Cy": 3, "Di": 0}
    assert "no void word" in table.type("hat", "allow it")


def test_a_relaxed_table_hears_of_the_breach():
    duck(relaxed=True).follow("""
        Ann:  ready
        Ben:  nunchuck
        host: Ben, nunchuck. Strictly, it needs as many syllables as duck, but it stands. Cy?
    """)


def test_totals_the_winner_and_another_game():
    table = duck("duck cat bed top go")
    table.type(*["ready", "fish", "fish", "fish", "fish"] * 3)
    assert "On fish, Ann and Ben go to 13. On moon, Cy goes to 15 and Di to 13." in (
        table.type("ready", "fish", "fish", "moon", "moon")
    )
    table.type(*["ready", "fish", "fish", "moon", "moon"] * 2)
    table.follow("""
        host: ...
        host: Ann wins with 22 points. Congratulations!
        host: Would you like another game?
        Ann:  yes
        host: Ben is Chuck.
    """)
    assert table.last("game_over")["winners"]
    assert table.host.view().seats[0].score == 0


def test_spelling_quack_ends_the_game():
    table = duck()
    assert "must match or spell QUACK" not in table.type(*NOBODY_MATCHES)
    table.type(*NOBODY_MATCHES)
    assert "one letter from QUACK" in table.type(*NOBODY_MATCHES)
    assert "nobody wins" in table.type(*NOBODY_MATCHES)
    assert table.last("game_over")["winners"] == []
    assert table.type("no") == "Goodbye!"
    assert table.host.done


def test_brief_announcements():
    table = duck(preferences=Preferences(brief=True))
    assert table.type("ready", "luck", "tuck", "muck", "luck") == (
        "Luck. Ben 5, Ann 4. Letters for Cy and Di. Ben is Chuck. Rhyme with cat."
    )


def test_brief_announcements_still_warn_and_still_give_the_card_after_an_undo():
    table = duck(preferences=Preferences(brief=True))
    assert "Letters for Ben, Cy and Di; a fourth for Ann." in (
        table.type("give Ann 2 letters", *NOBODY_MATCHES)
    )
    assert "The word is cat" in table.type("ready", "hat", "hat", "mat", "mat", "undo")


def test_the_host_says_less_after_the_first_round():
    table = duck()
    table.type("ready", "luck", "luck", "muck", "truck")
    table.follow("""
        Ann:  ready
        host: Cy?
        Cy:   hat
        host: Hat. Di?
        Di:   mat
        Ann:  rat
        Ben:  hat
        host: Hat.
        host: On hat, Cy goes to 8 and Ben to 7.
        host: Ann gets A; Di gets U.
        host: Cy is Chuck.
        host: The word is bed: B, E, D. Say ready.
    """)


@pytest.mark.parametrize(("level", "hints"), [(None, 1), ("kids", 3)])
def test_the_hint_is_soon_left_for_the_asking_except_for_children(level, hints):
    cards = [replace(card, hint="a black cat") for card in duck_cards("cat")]
    table = Table(cards, game="duck", players=FOUR, first="Ann", level=level).play()
    told = [table.type("ready", "hat", "hat", "mat", "mat") for _ in range(3)]
    assert all("The word is cat: C, A, T" in each for each in told)
    assert sum("a black cat" in each for each in told) == hints
    assert "a black cat" in table.type("what's the card")


def test_silence_is_met_gently_and_then_left_alone():
    table = duck()
    table.type("ready", "luck")
    saved = table.stored()
    assert table.silence() == "Cy, tell me your rhyme for duck."
    assert table.silence().startswith("No hurry.")
    assert [table.silence() for _ in range(50)] == [""] * 50
    assert table.stored() == saved


def test_computers_choose_before_hearing_anyone():
    words = []
    for mine in ("hat", "fish"):
        table = duck("cat", players=("Ann", "Ben"), bots=2)
        assert all(not seat.answer for seat in table.host.view().seats)
        table.type("ready", mine, mine)
        groups = table.host.view().groups
        words.append([g.word for name in ("Pixel", "Turbo") for g in groups if name in g.players])
    assert words[0] == words[1]
    assert all(word.endswith("at") for word in words[0])


def test_a_table_can_read_its_own_cards():
    table = duck().follow("""
        Ann:  the word is moon
        host: The word is moon: M, O, O, N. ...
        Ann:  use our own cards
        host: We'll use your cards. Ann, what's the card?
        Ann:  spelled S T A R
        host: The word is star: ...
    """)
    assert table.type("ready", "car", "car", "far", "far").endswith("Ben, what's the card?")
    assert "The word is cat" in table.type("use your cards")


def test_a_secret_word_stays_unseen_until_its_seat():
    table = duck().follow("""
        Cy:   secret Cy truck
        host: I have Cy's word. ...
        Di:   secret Di
        host: Di, type your word and press Enter. It won't be shown.
    """)
    assert table.events[-1].hidden
    table.type("pluck", "what did you hear", "what did Cy say", "secret Nobody truck", "ready")
    shown = repr(table.events) + repr(table.host.view()) + repr(table.host.expectation)
    assert "truck" not in shown
    assert "pluck" not in shown
    assert table.type("luck") == "Ben, luck. Cy, truck. Di, pluck. Ann?"


@pytest.mark.parametrize(
    "lines",
    [
        ["secret Ben: luck!"],
        ["host, secret Ben luck"],
        ["secret Ben,my word is luck"],
        ["secret Ben", "spelled L U C K"],
        ["secret Ben", "host, help", "luck"],
    ],
)
def test_a_secret_is_understood_and_hidden_however_it_is_put(lines):
    table = duck()
    table.type(*lines)
    assert "luck" not in str([event.record() for event in table.events]).lower()
    assert table.type("ready") == "Ben, luck. Cy?"


@pytest.mark.parametrize("way_out", ["", "host, cancel"])
def test_a_secret_can_be_left_untyped(way_out):
    table = duck()
    table.type("secret Ben", way_out)
    assert table.type("ready").endswith("Ben, what's your word?")


def test_allow_it_means_the_word_voided_last_and_not_the_last_seat():
    table = duck()
    table.type("ready", "luck", "duck", "Ben said nunchuck")
    table.resume()
    assert table.type("allow it") == "I'll allow nunchuck. Di?"


def test_a_word_answers_the_question_about_a_name():
    duck().follow("""
        Ann:  ready
        Ann:  Ben
        host: Ben, is Ben your word?
        Ben:  luck
        host: Ben, luck. Cy?
    """)


def test_undo_says_which_word_stands_again():
    duck().follow("""
        Ann:  ready
        Ben:  nunchuck
        Ann:  allow it
        Ben:  Ben said luck
        Ann:  undo
        host: Undone: Ben's word.
        host: Ben, nunchuck. Cy?
        Ann:  undo
        host: Undone: allowing nunchuck.
        host: It's void again. Cy?
    """)


def test_a_correction_that_changes_no_score_is_not_followed_by_the_whole_result():
    table = duck()
    table.type("ready", "luck", "luck", "muck", "truck")
    assert table.type("Di said stuck").startswith("Di, stuck. That changes no scores. Say")
    assert table.count("round") == 2


def test_an_answer_may_be_two_words():
    table = duck("daydream")
    assert table.type("ready", "ice cream") == "Ben, ice cream. Cy?"
    table = duck("daydream")
    assert table.type("ready", "my word is hot dog") == "Ben, hot dog. Cy?"


def test_a_typed_slip_gets_a_reply_while_chat_gets_none():
    table = duck()
    assert table.type("undoo").startswith("Sorry")
    assert table.type("host, flibber").startswith("Sorry")
    assert table.type("who wants tea") == ""


def test_another_game_after_a_resume_keeps_the_saved_deck():
    table = duck("duck cat bed toe pie")
    table.resources = duck("shop").resources
    table.resume()
    while not table.count("game_over"):
        table.type("ready", *["no answer"] * 4)
    table.type("yes")
    assert table.last("card")["text"] == "pie"


def test_ready_and_no_are_not_taken_for_the_tables_own_card():
    table = duck()
    assert table.type("use our cards", "ready") == "Ann, what's the card?"
    table.type("shop", "ready", "stop", "stop", "top", "mop")
    assert table.type("no") == "Sorry. Ann, what was your word for shop?"


def test_a_computer_is_not_awaited_to_read_a_card():
    table = duck(players=("Ann",), bots=3, first="Pixel")
    assert table.type("use our cards").endswith("What's the card?")
    assert table.last("listen")["player"] is None


def test_a_late_correction_goes_to_the_round_whose_card_it_rhymes_with():
    table = duck()
    table.type("ready", "luck", "muck", "truck", "stuck", "ready", "hat", "Cy said luck")
    assert table.last("round")["scores"] == {"Ann": 0, "Ben": 3, "Cy": 3, "Di": 0}
    assert table.type("what did Cy say").startswith("Cy said hat")


def test_an_own_card_with_two_sounds_is_asked_about():
    table = duck().follow("""
        Ann:  use our cards
        Ann:  it's bow
        host: Which is it? One: bow, as in a bow and arrow. Two: bow, as in take a bow. ...
    """)
    table.resume()
    assert table.type("two").startswith("The word is bow: B, O, W, as in take a bow.")
    assert "void" in table.type("ready", "bough")
    assert "void" not in table.type("beau")


def test_either_example_of_any_such_word_picks_its_sound():
    for cards in TWO_SOUNDS.values():
        expected = at_two_sounds(None, [card.hint for card in cards])
        assert tuple(parse(card.hint, expected, typed=True).name for card in cards) == SENSES
    assert "as in take a bow." in duck().type("the word is bow", "take a bow")


def test_an_obscene_word_matches_but_is_not_repeated():
    table = duck("duck bit")
    table.type("ready", "luck", "luck", "muck", "muck", "ready", "shit", "snap", "hit", "hit")
    table.type("last round", "what did Cy say")
    assert table.last("round")["scores"]["Cy"] == 6
    assert "shit" not in (repr(table.events) + repr(table.host.view())).lower()


def test_the_two_sounds_of_a_word_do_not_rhyme():
    for one, other in TWO_SOUNDS.values():
        assert not rhymes_with(one.phones, other.phones, "us"), one.word
        assert all(card.word in card.hint for card in (one, other))


def test_an_obscene_card_is_refused():
    assert duck().type("the word is shit").startswith("I won't read that one out.")
