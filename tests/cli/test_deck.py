"""`voicehost deck check`."""

import argparse
import os
import subprocess

import pytest

from tests.command import VOICEHOST
from voicehost.cli import deck
from voicehost.errors import UserError

TOO_MANY_ZEDS = "z" * 30
QWORDIE = f"""question,answers
A pet,cat|Cat|{TOO_MANY_ZEDS}|R2D2
A pet?,{TOO_MANY_ZEDS}
"""


@pytest.fixture
def check(tmp_path, capsys):
    def check(text, *flags):
        path = tmp_path / "deck.csv"
        path.write_text(text)
        parser = argparse.ArgumentParser()
        deck.configure(parser)
        assert deck.run(parser.parse_args(["check", str(path), *flags])) == 0
        return capsys.readouterr().out.replace(str(path), "deck.csv").splitlines()

    return check


def test_duck_warnings(check, vosk_model, monkeypatch):
    monkeypatch.setenv("VOICEHOST_VOSK_MODEL", str(vosk_model))
    text = "word,side,notes\ncat,red\ncat,green\nCat\norange\nblape\n"
    assert check(text) == [
        "Row 1, warning: column 3 is not used; the columns are word, side, hint, phones, level.",
        "Row 4, warning: this card is a duplicate of the one in row 2.",
        "Row 4, warning: this card is a duplicate of the one in row 3.",
        "Row 5, warning: 'orange' has too few everyday rhymes that the recogniser knows (none).",
        "Row 6, warning: the recogniser doesn't know 'blape'.",
        "Row 6, warning: 'blape' is not in the dictionary, so check its phones: B L EY1 P.",
        "deck.csv can be played: 5 Rhymes with Duck cards, 6 warnings.",
    ]


def test_qwordie_warnings_keep_the_answers_hidden(check):
    assert check(QWORDIE) == [
        "Row 2, warning: the tin can't spell answer 3.",
        "Row 2, warning: answer 2 is a duplicate of answer 1.",
        "Row 2, warning: answer 4 has digits, which no tile can spell; write numbers as words.",
        "Row 3, warning: this card is a duplicate of the one in row 2.",
        "Row 3, warning: the tin can't spell any of this card's answers.",
        "deck.csv can be played: 2 Qwordie cards, 5 warnings.",
    ]


def test_answers_are_shown_when_asked_for(check):
    assert f"can't spell answer 3 ('{TOO_MANY_ZEDS}')" in check(QWORDIE, "--show-answers")[0]


def test_every_error_is_listed_and_the_deck_is_refused(check, capsys):
    with pytest.raises(UserError, match="can't be played: it has 2 errors, from row 2"):
        check("question,answers,level\nA pet,,\nA bird,owl,\nA fish,cod,medium\n")
    assert capsys.readouterr().out.splitlines() == [
        "Row 2, error: the answers are missing.",
        "Row 4, error: the level must be easy, hard, kids or empty.",
    ]


def test_too_little_address_space_for_vosk_still_gives_a_result(tmp_path, vosk_model):
    (tmp_path / "deck.csv").write_text("cake\nmoon\n")
    limited = ["sh", "-c", 'ulimit -v 1000000; exec "$@"', "sh", *VOICEHOST]
    done = subprocess.run(
        [*limited, "deck", "check", tmp_path / "deck.csv"],
        env=os.environ | {"VOICEHOST_VOSK_MODEL": str(vosk_model), "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "ulimit -v" in done.stdout and "can be played: 2" in done.stdout


def test_play_gives_the_same_warning(check, tmp_path):
    cause = check("question,answers\nA pet,zebra or yak\n")[0].partition("warning: ")[2]
    play = ["play", "qwordie", "--text", "--players", "Ann,Ben", "--deck", tmp_path / "deck.csv"]
    done = subprocess.run([*VOICEHOST, *play], input="", capture_output=True, text=True)
    assert f"deck.csv, row 2: {cause}" in done.stdout + done.stderr
