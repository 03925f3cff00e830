"""However a secret word is typed, it reaches no event, view, log or terminal before its seat."""

import json
from dataclasses import asdict

import pytest

from tests.command import DUCK, SCRIPTED, run
from tests.dialogue.transcript import duck
from voicehost.app.terminal.line_editor import LineEditor

ONE_LINE = [
    "secret Ben luck",
    "secret, Ben, luck",
    "secret: Ben luck",
    "  SECRET Ben: luck.",
    "host, secret Ben luck",
    "secret word Ben luck",
    "secert Ben luck",
    "secrt Ben luck",
]
WAYS = [
    *([line] for line in ONE_LINE),
    ["secret Ben", "luck"],
    ["pause", "secret Ben luck", "carry on"],
    ["pause", "secret Ben", "luck", "carry on"],
    ["secret Ben", "host, pause", "luck", "carry on"],
    ["secret Ben", "host, quit", "no", "luck"],
    ["secret Ben", "luck" * 20, "luck"],
    ["secret Ben " + "luck" * 20, "luck"],
    ["secret Ben luck", "what did you hear"],
]


@pytest.mark.parametrize("lines", WAYS, ids=lambda lines: "|".join(lines)[:40])
def test_a_secret_is_kept_until_its_seat(lines):
    table = duck()
    for line in lines:
        table.type(line)
        assert "luck" not in json.dumps(asdict(table.host.view()))
    assert "luck" not in json.dumps([event.record() for event in table.events])
    table.type("ready")
    if table.host.view().turn == "Cy":
        table.type("muck", "tuck", "buck")
    assert any("Ben, luck." in event.record().get("text", "") for event in table.events)


@pytest.mark.parametrize("line", ONE_LINE)
def test_the_terminal_echoes_none_of_it(line):
    echoed = []
    LineEditor(echoed.append, keys=True).feed(line + "\n")
    assert "luck" not in "".join(echoed)


def test_the_keyboard_stays_hidden_through_a_pause():
    table = duck()
    table.type("secret Ben", "host, pause")
    assert table.last("listen") == {
        "event": "listen", "expects": "paused", "player": None, "hidden": True,
    }  # fmt: skip


def test_the_word_secret_is_an_answer_like_any_other():
    assert duck().type("ready", "my word is secret").startswith("Ben, secret.")


def test_the_verbose_log_tells_what_happened_but_not_the_word():
    played = run(*DUCK, *SCRIPTED, "--verbose", lines=["secret Ben shave", "scores"])
    assert "scores" in played.err
    assert "shave" not in played.err + played.out
    assert run(*DUCK, *SCRIPTED, lines=["scores"]).err == ""
