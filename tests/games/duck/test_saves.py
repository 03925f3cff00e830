"""The save schema, and the games that the first release saved.

Each fixture holds a save, with what that release did on resuming it and at some further lines.
"""

import json
from pathlib import Path

import msgspec
import pytest

from tests.dialogue.transcript import Table, duck
from voicehost.errors import UserError
from voicehost.games.duck.saves import SavedDuck, SavedDuckCard
from voicehost.saved import SavedGame

FIXTURES = Path(__file__).parents[2] / "fixtures"
OLD = sorted((FIXTURES / "saves-1" / "duck").glob("*.json"))

# From these lines on, the rules have changed: when computers reveal, and what they pick.
DIVERGES_AT = {"computers": 1, "computers-thinking": 0, "every-option": 0}


def resumed(deck, state, schema):
    table = Table([])
    table.take(table.host.resume(SavedGame(0, "duck", False, deck, state, schema=schema)))
    return table


def assert_as_released(table, events, then):
    kinds = ("card", "round", "game_over", "listen")
    assert [each.record() for each in events if each.name in kinds] == then["events"]
    view, old = msgspec.json.decode(msgspec.json.encode(table.host.view())), dict(then["view"])
    fields = ("name", "computer", "score", "penalty", "chuck", "answer", "note")
    assert [[seat[name] for name in fields] for seat in view["seats"]] == old.pop("seats")
    assert set(view["secret_for"]) <= set(old.pop("secret_for"))
    assert {name: view[name] for name in old} == old


@pytest.mark.parametrize("path", OLD, ids=lambda path: path.stem)
def test_an_old_save_resumes_whole_and_plays_on(path):
    old = json.loads(path.read_text())
    table = resumed(old["deck"], old["state"], 1)
    assert_as_released(table, table.events, old["resumed"])
    assert (table.host.saved.finished, list(table.host.saved.played)) == (
        old["finished"],
        old["played"],
    )
    for then in old["then"][: DIVERGES_AT.get(path.stem)]:
        table.resume()  # so that each step goes through the present schema too
        events = table.take(table.host.hear(table.host.read(then["typed"])))
        assert_as_released(table, events, then)


def test_old_computers_keep_the_words_that_they_had_chosen():
    old = json.loads((FIXTURES / "saves-1" / "duck" / "computers-thinking.json").read_text())
    said = resumed(old["deck"], old["state"], 1).type("ready", "luck", "muck")
    assert "Pixel, truck. Turbo, suck. Widget, pluck." in said


def test_old_options_score_the_round_as_they_did_and_are_kept():
    old = json.loads((FIXTURES / "saves-1" / "duck" / "every-option.json").read_text())
    game = resumed(old["deck"], old["state"], 1)
    game.type(*(then["typed"] for then in old["then"][:4]))
    assert game.last("round") == old["then"][3]["events"][0]
    table = game.host.saved.state["table"]
    assert (table["accent"], table["level"], table["shuffle"]) == ("gb", "kids", True)
    assert (table["given_seed"], table["first"], table["own"]["relaxed"]) == (9, 2, True)


def test_the_schema_is_pinned():
    """If this fails, saves have changed shape: give them a new schema number and an upgrade."""
    _, shapes = msgspec.json.schema_components([SavedDuck, SavedDuckCard])
    for shape in shapes.values():
        shape.pop("description", None)
        assert shape["required"] == list(shape["properties"])
        assert shape["additionalProperties"] is False
    assert shapes == json.loads((FIXTURES / "saves-2" / "duck.schema.json").read_text())


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: state.pop("own_cards"),
        lambda state: state.update(box=True),
        lambda state: state.update(drawn=[99]),
        lambda state: state.update(latest=9),
        lambda state: state["round"].update(chuck=9),
        lambda state: state["scored"]["answers"].pop(),
        lambda state: state["standings"].pop(),
    ],
)
@pytest.mark.parametrize("in_history", [False, True])
def test_a_damaged_save_is_refused(damage, in_history):
    table = duck()
    table.type("ready", "luck", "luck", "muck", "muck", "ready")
    saved = table.stored()
    damage(saved.state["history"][-1] if in_history else saved.state["state"])
    with pytest.raises(UserError, match="damaged"):
        resumed(saved.deck, saved.state, saved.schema)
