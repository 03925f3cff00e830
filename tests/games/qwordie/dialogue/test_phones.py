"""A phone acts only for its own player, and keeps its target to itself."""

import pytest

from tests.games.qwordie.dialogue.tables import holding, real_tiles

ANN, BEN = 0, 1


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ((), "take K"),
        ((), "K"),
        ((), "tin and pass"),
        ((), "steal C from Ben"),
        ((), "spell red"),
        ((), "R E D"),
        (("take K",), "pass"),
        (("take K",), "no"),
        (("take K",), "undo"),
        (("steal from Ben",), "C"),
        (("steal from Ben",), "cancel"),
        (("spell red",), "yes"),
        (("spell red",), "no"),
        (("spell red",), "take K"),
        (("spell red",), "remove the D"),
    ],
)
def test_only_the_player_in_turn_can_move(before, line):
    table = holding("RED*", "CRED")
    table.type(*before)
    saved = table.stored()
    table.type(line, sender=BEN)
    assert table.stored() == saved
    table.type(line, sender=ANN)
    assert table.stored() != saved


def test_my_means_the_sender():
    table = holding("A", "B", stacks=(1, 2))
    assert table.type("my tiles", sender=BEN).startswith("Ben has B.")
    assert table.type("my stack", sender=BEN).startswith("Ben has stacked 2")


def test_with_real_tiles_a_phone_spells_for_its_own_player():
    table = real_tiles(2)
    assert table.type("Ann spells red", sender=BEN).startswith("Only Ann can give")
    assert table.type("spell red", sender=BEN).startswith("Ben spells R, E, D.")


@pytest.mark.parametrize("before", [(), ("spell red",), ("spell red", "yes")])
def test_a_target_from_a_phone_reaches_nobody_else(before):
    def seen(word):
        table = holding("RED", "KI", "C")
        table.type(*before)
        table.type(f"I'm going for {word}", sender=BEN)
        assert table.unread == []
        own = table.host.view(BEN).own
        table.type(
            "what did you hear", "what does Ben need", "what am I going for", "take K and pass"
        )
        return own, (table.events, table.host.view(), table.host.view(ANN), table.host.expectation)

    (king, one), (_, other) = seen("king"), seen("autumn")
    assert (king.target, king.needs) == ("king", "NG")
    assert one == other


def test_a_private_target_outlasts_the_tables_undo_and_a_resume():
    table = holding("B", "C")
    table.type("take K")
    table.type("I'm going for king", sender=BEN)
    table.type("undo")
    table.resume()
    assert (table.last("tiles")["hands"]["Ann"], table.host.view(BEN).own.target) == ("B", "king")


@pytest.mark.parametrize(
    ("settings", "lines", "offered"),
    [
        ({}, (), False),
        ({}, ("spell red", "yes"), False),
        ({}, ("spell der", "yes"), True),
        ({}, ("spell der", "yes", "take K"), False),
        ({}, ("spell der", "yes", "allow it"), False),
        ({"goal": 3}, ("spell red", "yes"), False),
        ({"goal": 3}, ("spell der", "yes"), True),
        ({"kids": True}, ("spell der", "yes"), True),
    ],
)
def test_allow_it_is_offered_exactly_when_it_would_work(settings, lines, offered):
    table = holding("RED", "C", **settings)
    table.type(*lines)
    assert ("allow it" in [button.says for button in table.host.view().buttons]) == offered
    assert ("no wrong answer" not in table.type("allow it")) == offered
