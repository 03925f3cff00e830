"""The same bytes are the same text in a deck, in the settings and on standard input."""

import subprocess

import pytest

from tests.command import VOICEHOST
from voicehost.games import load_deck
from voicehost.storage.settings import load_settings, settings_path
from voicehost.text_files import decoded

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


@pytest.mark.parametrize("encoding", [*ENCODINGS, "utf-16-le", "utf-16-be"])
def test_files(home, encoding):
    home.mkdir()
    (home / "deck.csv").write_bytes("word,hint\r\ncake,Zoë\u2019s £5 cake\r\n".encode(encoding))
    settings_path().write_bytes('version = 1\r\nplayers = ["Zoë"]\r\n'.encode(encoding))
    assert load_deck("duck", home / "deck.csv")[0].hint == "Zoë's £5 cake"
    assert load_settings(pytest.fail).preferences.players == ("Zoë",)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("# 改攻撼措\nZoë\n", "utf-8"),
        ("José €9\n", "utf-8"),
        ("Zoë\nfruit\n", "cp1252"),
        ("…", "cp1252"),
    ],
)
def test_a_few_bytes_are_enough(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "typed",
    [*("Zoë\r\nRené\r\n".encode(encoding) for encoding in ENCODINGS), b"Zo\xc3\xab\nRen\xe9\n"],
)
def test_standard_input(typed):
    done = subprocess.run([*VOICEHOST, "play", "duck", "--text"], input=typed, capture_output=True)
    assert [line.split(".")[0] for line in done.stdout.decode().splitlines()[1:]] == ["Zoë", "René"]
