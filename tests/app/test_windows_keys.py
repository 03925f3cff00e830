"""Console events laid out as Windows documents them; no Windows console is run."""

import struct

import pytest

from voicehost.app.terminal.modes import windows_key


@pytest.mark.parametrize(
    ("kind", "down", "key", "character", "typed"),
    [
        (1, True, 0x41, "a", b"a"),
        (1, True, 0x30, "à", "à".encode()),
        (1, True, 0x26, "\0", b"\0"),  # the up arrow
        (1, True, 0x10, "\0", b""),  # Shift
        (1, False, 0x41, "a", b""),
        (2, True, 0x41, "a", b""),  # the mouse
    ],
)
def test_keys(kind, down, key, character, typed):
    assert windows_key(struct.pack("<HxxiHHHHI", kind, down, 1, key, 0, ord(character), 0)) == typed
