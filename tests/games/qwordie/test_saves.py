"""The save schema is pinned, and every save that the first release wrote resumes whole."""

import json
from pathlib import Path

import msgspec
import pytest

from tests.dialogue.transcript import Table
from tests.games.qwordie.dialogue.tables import dealt
from voicehost.errors import UserError
from voicehost.games.qwordie.saves import SavedQwordie, SavedQwordieCard
from voicehost.saved import SavedGame

FIXTURES = Path(__file__).parents[2] / "fixtures"
SCHEMA_1 = sorted((FIXTURES / "saves-1" / "qwordie").glob("*.json"))
RECORDED = ("card", "tiles", "verdict", "game_over")


def resumed(old):
    table = Table(())
    saved = SavedGame(0, "qwordie", old["finished"], old["deck"], old["state"], schema=1)
    return table, table.take(table.host.resume(saved))


def fixture(name):
    return json.loads((FIXTURES / "saves-1" / "qwordie" / f"{name}.json").read_text("utf-8"))


def observed(table, events):
    view = table.host.view()
    seats = [[s.name, s.computer, s.score, s.answer, s.tiles] for s in view.seats]
    shown = {name: getattr(view, name) for name in ("card", "turn", "goal", "table", "tin")}
    return {
        "expects": events[-1].expects,
        "player": events[-1].player,
        "prompt": view.prompt,
        "view": {**shown, "winners": view.winners and list(view.winners), "seats": seats},
        "events": [event.record() for event in events if event.name in RECORDED],
    }


@pytest.mark.parametrize("upgraded_first", [False, True])
@pytest.mark.parametrize("name", [path.stem for path in SCHEMA_1])
def test_a_schema_1_save_plays_on_as_it_did_in_its_release(name, upgraded_first):
    old = fixture(name)
    table, events = resumed(old)
    if upgraded_first:
        table.resume()
    for step in old["next"]:
        if line := step.pop("line"):
            events = table.take(table.host.hear(table.host.read(line)))
        assert observed(table, events) == step, line


def test_every_option_comes_through_the_upgrade():
    table, _ = resumed(fixture("every-option"))
    saved = table.stored().state["table"]
    assert saved["own"] == {"tiles": "virtual", "length": "epic", "win_at": 7, "bot_level": "hard"}
    shared = [saved[name] for name in ("first", "given_seed", "shuffle", "accent", "level")]
    assert shared == [2, 42, True, "gb", "hard"]


def test_the_schema_is_pinned():
    """If this fails, old saves would too: add a schema and an upgrade, and leave this one be."""
    pinned = json.loads((FIXTURES / "saves-2" / "qwordie.schema.json").read_text())
    _, shapes = msgspec.json.schema_components([SavedQwordie, SavedQwordieCard])
    assert {name: shape["properties"] for name, shape in shapes.items()} == pinned
    for shape in shapes.values():
        assert set(shape["required"]) == set(shape["properties"])
        assert shape["additionalProperties"] is False


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: state["board"].update(turn=5),
        lambda state: state["board"].update(hands=["A"]),
        lambda state: state["board"].update(stacks="tall"),
        lambda state: state["board"].update(tin="abc"),
        lambda state: state["board"].pop("own_cards"),
        lambda state: state.update(card=None),
        lambda state: state.update(unheard_of=True),
    ],
)
def test_a_damaged_save_is_refused_in_plain_words(damage):
    table = dealt()
    saved = table.stored()
    damage(saved.state)
    with pytest.raises(UserError, match="damaged"):
        table.host.resume(saved)


def test_a_schema_1_save_that_lacks_a_field_is_refused_and_not_reset():
    old = fixture("after-the-take")
    del old["state"]["game"]["board"]["taken"]
    with pytest.raises(UserError, match="damaged"):
        resumed(old)
