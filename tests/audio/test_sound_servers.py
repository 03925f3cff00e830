"""What PipeWire and PulseAudio put behind "default", on private servers."""

import numpy as np
import pytest

from tests.audio.test_devices import hears
from tests.soundcard import PipeWireCard, SoundCard, wait_until
from voicehost.audio import AudioFault, Microphone, Speaker, microphone, rescan
from voicehost.audio.levels import holds_tone, tone
from voicehost.cli.doctor import Checkup
from voicehost.preferences import Preferences
from voicehost.speaking.announcer import Announcer
from voicehost.storage.settings import Settings

pytestmark = pytest.mark.soundcard


@pytest.fixture(params=[PipeWireCard, SoundCard])
def card(request, monkeypatch):
    with request.param() as card:
        card.attach(monkeypatch)
        yield card


def assert_lost_until_plugged_in(card, stream, *sinks):
    for sink in sinks:
        card.unplug(sink)
    wait_until(lambda: not stream.working, "the loss to be noticed")
    with pytest.raises(AudioFault, match=f"lost the {stream.kind}"):
        stream.check()
    rescan()
    with pytest.raises(AudioFault, match=f"can't find a {stream.kind}"):
        stream.open()
    for sink in sinks:
        card.plug(sink)
    rescan()
    stream.open()


def test_the_speakers_monitor_is_no_microphone(card):
    with Speaker() as speaker, Microphone() as opened:
        assert_lost_until_plugged_in(card, opened, "room")
        card.noise(tone(1_000, 2))
        assert hears(opened, 1_000)
        assert speaker.working


def test_the_dummy_output_is_no_speaker(card):
    with Speaker() as speaker:
        assert_lost_until_plugged_in(card, speaker, "room", "speaker")
        tape = card.record()
        speaker.play(tone(600, 5), 16_000)
        wait_until(lambda: tape.seconds > 0.3 and holds_tone(tape.samples, 600), "the tone")


def test_the_server_is_reached_when_alsas_default_goes_past_it(card):
    card.configure_alsa('pcm.default { type null }\npcm.pulse { type pulse server "{server}" }')
    rescan()
    with Speaker() as speaker, Microphone() as opened:
        assert (speaker.device.name, opened.device.name) == ("pulse", "pulse")
        card.noise(tone(1_000, 2))
        assert hears(opened, 1_000)


def next_advice(opened):
    return wait_until(lambda: (opened.read(0.05), opened.advice(waiting=True))[1], "advice")


def test_muting_is_told_once_and_so_is_unmuting(card):
    with Microphone() as opened:
        assert opened.advice(waiting=True) is None
        card.pactl("set-source-mute", "room.monitor", "1")
        assert "is muted, so it gives only silence" in next_advice(opened)
        card.pactl("set-source-mute", "room.monitor", "0")
        assert "working again" in next_advice(opened)


@pytest.mark.parametrize("card", [SoundCard], indirect=True)
def test_pure_silence_is_told_once_and_a_quiet_room_never(card, monkeypatch):
    def advice_over(seconds, waiting):
        told, left = [opened.advice(waiting)], seconds * 16_000
        while left > 0:
            left -= len(opened.read(10))
            told.append(opened.advice(waiting))
        return list(filter(None, told))

    monkeypatch.setattr(microphone, "SILENT_SECONDS", 0.2)
    with Microphone() as opened:
        assert advice_over(0.3, waiting=False) == []
        assert advice_over(0.6, waiting=True) == [microphone.ONLY_SILENCE]
        hiss = card.noise(np.random.default_rng(0).normal(0, 4, 16_000))
        wait_until(lambda: opened.read(10).any(), "the hiss")
        assert advice_over(0.5, waiting=True) == []
        hiss.kill()
        assert next_advice(opened) == microphone.ONLY_SILENCE


@pytest.mark.parametrize("card", [PipeWireCard], indirect=True)
def test_the_doctor_says_that_there_is_no_microphone_and_that_the_speaker_is_muted(card, capsys):
    card.unplug("room")
    card.pactl("set-sink-mute", "speaker", "1")
    settings = Settings(preferences=Preferences(voice="system"))
    with Announcer(settings.preferences, aloud=False) as announcer:
        assert not Checkup(announcer, settings).run([])
    printed = capsys.readouterr().out
    assert "Problem: I can't find a microphone. Plug one in" in printed
    assert "Problem: The speaker is muted." in printed
    assert "heard" not in printed
