"""Obscenities match, and are not repeated."""

import json
import re
from dataclasses import asdict
from types import SimpleNamespace

import pytest

from tests.dialogue.transcript import duck
from voicehost.dialogue.bleeping import Bleeper
from voicehost.events import Say
from voicehost.speech import Letter, listing


def test_a_rude_word_scores_but_is_never_said_spelled_or_shown():
    table = duck()
    for line in ("ready", "fuck", "what did Ben say", "what did you hear", "fuck", "muck", "tuck"):
        table.type(line)
        assert "fuck" not in json.dumps(asdict(table.host.view()))
    table.resume()
    table.type("last round")
    told = " ".join(event.record().get("text", "") for event in table.events)
    assert "Ben, bleep." in told
    assert "fuck" not in re.sub(", ", "", told).lower()
    assert table.last("round")["scores"] == {"Ann": 0, "Ben": 3, "Cy": 3, "Di": 0}


def test_a_name_and_the_decks_own_word_are_spared():
    table = duck("cock", players=("Ann", "Dick", "Cy", "Di"))
    assert "The word is cock: C, O, C, K." in " ".join(table.unread)
    assert table.type("ready", "lock").startswith("Dick, lock.")


@pytest.mark.parametrize(("word", "bleeped"), [("SPICE", False), ("COCKY", False), ("FUCK", True)])
def test_a_list_of_tiles_is_judged_whole(word, bleeped):
    said = listing([(Letter(letter),) for letter in word])
    scene = SimpleNamespace(roster=SimpleNamespace(players=()))
    assert ("bleep" in Bleeper(scene).event(Say(said)).text) == bleeped
