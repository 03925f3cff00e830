"""Accuracy on a fixed sample of real people's recordings. `benchmarks.accuracy` runs them all.

Each bound is a clip or two looser than the result, as arithmetic differs between processors.
"""

import pytest

from benchmarks.listeners import Ours
from benchmarks.marking import Tally, read_rows
from tests.conftest import needs_pocketsphinx
from voicehost.audio.files import read_audio


@pytest.fixture(scope="module")
def host(vosk_model):
    return Ours(vosk_model)


def marked(system, speech, rows):
    tally = Tally()
    for row in rows:
        tally.add(row, system.hear(read_audio(speech / row.file), row))
    return tally


@pytest.mark.parametrize(
    ("name", "clips", "least_right", "most_asks", "most_wrong"),
    [
        ("answers-table", 60, 0.95, 0.2, 0.02),
        ("answers-party", 30, 0.8, 0.5, 0.07),
        ("british-room", 24, 0.87, 0.45, 0.05),
        ("children-room", 24, 0.75, 0.7, 0.09),
        ("non-rhymes-table", 30, 0.46, 0.85, 0.1),
        ("spelling-tiles-table", 15, 0.8, 0.45, 0.14),
        ("yes-no-table", 45, 0.95, 0.45, 0.025),
    ],
)
def test_real_people_are_heard(host, speech, name, clips, least_right, most_asks, most_wrong):
    tally = marked(host, speech, read_rows(speech, name, clips))
    assert tally.right >= least_right
    assert tally.asks <= most_asks
    assert tally.wrong <= most_wrong


@pytest.mark.parametrize("kind", ["ready", "answer", "turn", "yes-no", "wake"])
def test_chatter_is_ignored_at_any_prompt(host, speech, kind):
    rows = [row._replace(expect=kind, card="day") for row in read_rows(speech, "chatter-table", 4)]
    assert marked(host, speech, rows).right == 1


def test_the_fallback_hears_most_answers_in_a_quiet_room(speech):
    needs_pocketsphinx()
    assert marked(Ours(None), speech, read_rows(speech, "answers-quiet", 15)).right >= 0.6
