"""The table's own cards, and the children's second try."""

from tests.games.qwordie.dialogue.tables import dealt, holding, real_tiles
from tests.games.qwordie.positions import RAINBOW


def test_with_its_own_cards_the_table_judges_and_the_host_keeps_the_stacks():
    table = real_tiles(3).follow("""
        Ann:  use our cards
        host: Your cards, then. You check each word, and I'll keep the stacks.
        host: Take a card from your box, and read out its question.
        host: Ann moves first. ...
        Ben:  Ben spells king
        Ben:  yes
        host: Check the card. Was it right?
        Cy:   it was right
        host: ... Ben, put those 4 tiles on your stack.
        host: Stacks: Ben 4, the rest 0.
        host: Take a card from your box, and read out its question.
        Cy:   Cy spells red
        Cy:   yes
    """)
    table.resume()
    assert "answers" not in table.type("no")
    assert table.last("tiles")["stacks"] == {"Ann": 2, "Ben": 6, "Cy": 0}
    assert table.last("verdict") == {
        "event": "verdict",
        "player": "Cy",
        "word": "red",
        "correct": False,
    }
    assert (table.count("card"), table.host.view().card) == (1, "Your own card")
    table.type("allow it")
    assert table.last("tiles")["stacks"] == {"Ann": 0, "Ben": 4, "Cy": 3}


def test_the_hosts_card_waits_unread_and_comes_back():
    for way_back in (["use your cards"], ["undo", "undo"]):
        table = holding("KING", "C")
        table.type("use our cards", "spell king", "yes", "yes")
        assert table.last("tiles")["stacks"]["Ann"] == 4
        assert RAINBOW.question in table.type(*way_back)
        assert table.host.view().card == RAINBOW.question


def test_own_cards_and_computers_do_not_mix():
    assert "can't read your cards" in dealt(1, bots=1).type("use our cards")
    assert "can't join" in dealt().type("use our cards", "add a computer")


def test_a_rematch_keeps_to_the_tables_cards():
    table = holding("KING", "C", goal=4)
    assert "from your box" in table.type("use our cards", "spell king", "yes", "yes", "yes")
    assert table.host.view().winners is None


def test_a_child_gets_a_second_try_with_the_answers_still_hidden():
    table = holding("REDD", "C", kids=True).follow("""
        Ann:  spell redd
        Ann:  yes
        host: Not quite, Ann. You keep your tiles, and you get another try. ...
    """)
    assert not table.last("verdict")["correct"]
    assert "stay hidden" in table.type("answers")
    table.type("spell red", "yes")
    assert table.last("tiles")["stacks"] == {"Ann": 3, "Ben": 0}


def test_the_second_wrong_word_on_a_card_costs_its_tiles_and_the_next_card_starts_afresh():
    table = holding("REDD", "C", kids=True)
    table.type("spell redd", "yes")
    table.resume()
    table.type("spell der", "yes")
    assert table.last("tiles")["stacks"] == {"Ann": 0, "Ben": 3}
    assert "another try" in table.type("take K and pass", "spell d", "yes")


def test_a_first_try_can_be_allowed_or_undone():
    table = holding("PINK", "C", kids=True)
    assert "another try" in table.type("spell pink", "yes", "undo", "spell pink", "yes")
    table.type("allow it")
    assert table.last("tiles")["stacks"] == {"Ann": 4, "Ben": 0}
    assert table.host.view().card == "Spell a season."


def test_the_kids_level_brings_the_second_try():
    assert "another try" in dealt(level="kids").type("spell mole", "yes")
    assert "another try" not in dealt().type("spell mole", "yes")
