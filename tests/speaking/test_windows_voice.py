"""pyttsx3's own SAPI5 driver, over a stand-in for the COM voice."""

import sys
from unittest.mock import MagicMock

import pytest
import pyttsx3
import soundfile

from voicehost.audio.levels import tone
from voicehost.speaking.shaping import RATE
from voicehost.speaking.system_engine import SystemEngine

pytestmark = pytest.mark.timeout(30)


@pytest.fixture
def voice(monkeypatch):
    """As on Windows, speaking to a file returns when the file is written."""
    voice, stream, comtypes = MagicMock(), MagicMock(), MagicMock()
    voice.GetVoices.return_value = [voice.Voice]
    voice.Speak.side_effect = lambda _: soundfile.write(
        stream.Open.call_args.args[0], tone(440, 0.5), 16_000
    )
    comtypes.client.CreateObject = {"SAPI.SPVoice": voice, "SAPI.SPFileStream": stream}.get
    modules = {"comtypes": comtypes, "comtypes.client": comtypes.client, "comtypes.gen": comtypes}
    for name, module in (modules | {"pythoncom": MagicMock()}).items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.setattr(pyttsx3, "init", lambda: pyttsx3.Engine("sapi5"))
    yield voice
    del sys.modules["pyttsx3.drivers.sapi5"]


def test_it_speaks_line_after_line_though_no_event_comes(voice, tmp_path):
    engine = SystemEngine(tmp_path)
    for text in ("Hello.", "Ben, tow.", "Goodbye."):
        assert len(engine.render([(text, ())])) == RATE / 2
        voice.Speak.assert_called_with(text)


def test_its_error_is_raised_and_not_waited_out(voice, tmp_path):
    voice.Speak.side_effect = OSError("no voice is installed")
    with pytest.raises(OSError, match="no voice is installed"):
        SystemEngine(tmp_path).render([("Hello.", ())])
