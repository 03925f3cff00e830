from types import SimpleNamespace

import pytest

from voicehost.app.audio.recogniser import FALLBACK_NOTICE, Recogniser


def test_a_model_that_will_not_load_is_named_and_pocketsphinx_takes_over(tmp_path):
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
    monkeypatch.setattr("voicehost.hearing.open_listener", lambda _: SimpleNamespace())
    early, late = [], []
    recogniser = Recogniser(late.append)
    if told_early:
        recogniser.tell_of_fallback(early.append)
    recogniser.wait()
    assert early + late == [FALLBACK_NOTICE]
    assert bool(early) == told_early
