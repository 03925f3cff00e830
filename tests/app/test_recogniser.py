from types import SimpleNamespace

import pytest

from tests.app.table import ROUND, Table
from tests.conftest import needs_pocketsphinx
from voicehost.app.audio.recogniser import FALLBACK_NOTICE, Recogniser
from voicehost.app.inbox import Key, Typed
from voicehost.errors import UserError
from voicehost.events import RoundScored


def test_a_model_that_will_not_load_is_named_and_pocketsphinx_takes_over(tmp_path):
    needs_pocketsphinx()
    reports = []
    recogniser = Recogniser(reports.append, tmp_path)
    assert recogniser.listener is None
    recogniser.wait()
    assert (recogniser.listener.engine, recogniser.poor_hearing) == ("pocketsphinx", True)
    assert len(reports) == 1
    assert str(tmp_path) in reports[0]
    assert FALLBACK_NOTICE in reports[0]


@pytest.mark.parametrize("told_early", [True, False])
def test_the_table_is_told_of_the_fallback_once(monkeypatch, told_early):
    needs_pocketsphinx()
    monkeypatch.setattr("voicehost.hearing.open_listener", lambda _: SimpleNamespace())
    early, late = [], []
    recogniser = Recogniser(late.append)
    if told_early:
        recogniser.tell_of_fallback(early.append)
    recogniser.wait()
    assert early + late == [FALLBACK_NOTICE]
    assert bool(early) == told_early


def test_with_no_recogniser_at_all_the_table_is_told_once_and_can_type(monkeypatch):
    def refuse(_):
        raise UserError("I can't hear without the hearing model.")

    monkeypatch.setattr("voicehost.hearing.open_listener", refuse)
    table, told = Table(), []
    table.capture.recogniser = recogniser = Recogniser(told.append)
    with pytest.raises(UserError):
        recogniser.wait()
    table.room.play = lambda *_: None  # simulated time passes only while the host listens
    for message in (*map(Typed, ROUND), Key.END_OF_INPUT):
        table.inbox.put(message)
    assert table.play().of(RoundScored)
    assert told == ["I can't hear without the hearing model. Please type your replies."]
