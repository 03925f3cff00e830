"""From the yes to the next card, with either kind of tiles."""

from tests.games.qwordie.dialogue.tables import dealt, holding, real_tiles
from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.preferences import Preferences


def test_a_right_word_is_stacked_and_the_next_seat_opens_a_card():
    table = holding("BLE?X", "C", "D").follow("""
        Ann:  spell B L U E
        Ann:  yes
        host: That's right! Ann stacks 4 tiles: B, L, a blank and E.
        host: The answers were red, orange, yellow, green, blue, indigo and violet.
        host: Stacks: Ann 4, the rest 0.
        host: Here's another. Spell a season. Ben starts. ...
        Ben:  last round
        host: The last card was: ... rainbow. Ann spelled B, L, U, E, which was right...
    """)
    verdict = {"event": "verdict", "player": "Ann", "word": "blue", "correct": True}
    assert table.last("verdict") == verdict
    assert table.last("tiles")["hands"]["Ann"] == "X"


def test_a_near_miss_is_wrong_and_the_table_may_allow_it():
    table = holding("GREN", "A", "B", "C").follow("""
        Ann:  spell gren
        Ann:  yes
        host: Sorry, that's not on the card.
        host: The answers were red, orange, yellow, green, blue, indigo and violet.
        host: The spelling of green is G, R, E, E, N.
        host: Ann loses G, R, E and N, and the tin adds X and Y. That's 2 each for Ben, Cy and Di.
        host: Stacks: Ben 2, Cy 2, Di 2, Ann 0.
        host: If the table thinks that it should count, say allow it.
        Cy:   allow it
        host: Allowed. The shares come back, and the tin gets X and Y again. Ann stacks 4 tiles: ...
        host: Stacks: Ann 4, the rest 0. Ben, say take ...
        Cy:   allow it
        host: There is no wrong answer to allow just now. ...
    """)
    assert table.last("verdict")["correct"]
    assert table.last("tiles")["tin"] == 5


def test_it_is_too_late_to_allow_after_the_next_move():
    table = holding("PINK", "A")
    table.type("spell pink", "yes", "take K", "allow it")
    assert table.last("tiles")["stacks"] == {"Ann": 0, "Ben": 4}


def test_a_computers_move_does_not_take_away_the_chance_to_allow():
    table = holding("PINK", "A", bots={"Ben": "hard"})
    table.type("spell pink", "yes", "allow it")
    assert table.last("tiles")["stacks"] == {"Ann": 4, "Ben": 0}


def test_allow_it_reopens_a_game_that_the_verdict_ended():
    table = holding("PINK", "A", stacks=(0, 8)).follow("""
        Ann:  spell pink
        Ann:  yes
        host: ...
        host: Ben wins with 12 tiles! Everyone, bow to the mighty Ben! Would you like another game?
        Ann:  allow it
        host: Allowed. ...
        host: Stacks: Ben 8, Ann 4.
        host: Here's another. Spell a season. ...
    """)
    assert not table.host.saved.finished
    assert table.last("listen")["player"] == "Ben"


def test_allow_it_can_change_the_winner_and_undo_changes_it_back():
    table = holding("PINK", "A", stacks=(7, 8))
    table.type("spell pink", "yes", "allow it")
    assert table.last("game_over")["winners"] == ["Ann"]
    table.type("undo")
    assert table.last("game_over")["winners"] == ["Ben"]
    assert "which was wrong" in table.type("last round")


def test_undoing_a_verdict_does_not_bring_its_card_back():
    table = holding("RED", "A").follow("""
        Ann:  spell red
        Ann:  yes
        Ann:  undo
        host: Undone: the last verdict.
        host: Ann gets D, E, R back.
        host: Every stack is empty.
        host: The old card's answers are out, so we keep this one. Spell a season. Ann, say take ...
    """)
    assert table.host.view().card == "Spell a season."


def test_a_yes_to_undoing_the_last_move_is_not_a_yes_to_another_game():
    table = holding("B", "C", table="", tin="X", stacks=(1, 2), bots={"Ben": "easy"})
    table.type("tin and pass")
    assert table.host.saved.finished
    table.type("undo", "yes")
    assert table.last("tiles")["stacks"] == {"Ann": 1, "Ben": 2}
    assert table.last("tiles")["tin"] == 1


def test_brief_mode_shortens_a_long_list_of_answers():
    numbers = ("one", "two", "three", "four", "five", "six", "seven", "eight")
    card = QwordieCard("Spell a number.", numbers)
    table = holding("ONE", "A", card=card, preferences=Preferences(brief=True))
    assert "one, two, three and 5 more." in table.type("spell one", "yes")
    assert "six, seven and eight." in table.type("answers")


def test_a_game_with_real_tiles():
    table = dealt(4, tiles="physical", win_at=6).follow("""
        host: ...
        host: First card. Spell a colour of the rainbow.
        host: Ann moves first.
        host: To give an answer, start with your name, as in: Ann spells. Then say the letters. ...
        Cy:   Cy spells P I N K
        host: Cy spells P, I, N, K. Papa, India, November, Kilo. Is that your word?
        Cy:   yes
        host: Sorry, that's not on the card.
        host: The answers were red, orange, yellow, green, blue, indigo and violet.
        host: Cy, add 2 from the tin to your 4 tiles, and share ...: 2 each for Di, Ann and Ben.
        host: Stacks: Ann 2, Ben 2, Di 2, Cy 0.
        host: ...
        host: Di moves first. I'm listening.
        Ben:  spell fall
        host: Who is spelling?
        Ben:  Ben
        host: Ben spells F, A, L, L. Foxtrot, Alpha, Lima, Lima. Is that your word?
        Ben:  yes
        host: Yes, that's on the card! Ben, put those 4 tiles on your stack.
        host: ...
        host: Ben wins with 6 tiles! Everyone, bow to the mighty Ben! Would you like another game?
    """)
    assert table.last("tiles")["stacks"] == {"Ann": 2, "Ben": 6, "Cy": 0, "Di": 2}
    assert table.last("game_over")["winners"] == ["Ben"]


def test_with_real_tiles_the_host_lets_table_talk_pass():
    table = real_tiles(2)
    assert table.type("take B") == table.type("is there a B") == ""
    assert (table.last("listen")["expects"], table.last("listen")["player"]) == (
        "declaration",
        None,
    )


def test_with_real_tiles_the_table_can_correct_the_count_and_run_out():
    real_tiles(3).follow("""
        Ann:  Ben's stack is 5
        host: Make Ben's stack 5 tiles?
        Ann:  yes
        host: Stacks: Ben 5, the rest 0. ...
        Ann:  we're out of tiles
        host: End the game, with the tallest stack winning?
        Ann:  yes
        host: The tiles have run out, so the tallest stack takes it.
        host: Ben wins with 5 tiles! ...
    """)


def test_with_real_tiles_allow_it_says_what_to_hand_back():
    table = real_tiles(4)
    assert table.type("Ben spells pink", "yes", "allow it").startswith(
        "Allowed. Give the shares back, and return the extra 2 to the tin. "
        "Ben, put those 4 tiles on your stack."
    )
