"""The stored shapes that every game shares. Changing one needs a new schema and an upgrade."""

import msgspec
import pytest

from voicehost.dialogue.options import SavedTable
from voicehost.saved import SCHEMA, Records

PINNED = {
    SavedTable: {
        "roster": {
            "players": [
                {"name": "Ann", "computer": False, "presence": "left"},
                {"name": "Pixel", "computer": True, "presence": "playing"},
                {"name": "Cy", "computer": False, "presence": "out"},
            ],
            "seating": [2, 0, 1],
        },
        "first": 1,
        "seed": 8,
        "given_seed": 7,
        "shuffle": False,
        "accent": "gb",
        "level": "kids",
        "own": {"relaxed": True},
    },
    Records: {
        "tonight": [{"game": "duck", "scores": {"Ann": 21}, "winners": ["Ann"]}],
        "bests": {"duck": {"Ann": 23}},
        "names": ["Ann"],
        "accent_asked": True,
    },
}


@pytest.mark.parametrize("shape", PINNED)
def test_schema_2_is_read_and_written_field_for_field(shape):
    stored = msgspec.convert(PINNED[shape], shape)
    assert (SCHEMA, msgspec.json.decode(msgspec.json.encode(stored))) == (2, PINNED[shape])


@pytest.mark.parametrize(("shape", "field"), [(s, field) for s in PINNED for field in PINNED[s]])
def test_a_missing_field_is_an_error_and_not_a_default(shape, field):
    with pytest.raises(msgspec.ValidationError, match=field):
        msgspec.convert({key: value for key, value in PINNED[shape].items() if key != field}, shape)


def test_a_table_comes_back_as_it_was():
    saved = msgspec.convert(PINNED[SavedTable], SavedTable)
    assert SavedTable.of(saved.restored("duck")) == saved
