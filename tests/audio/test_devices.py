import ctypes
import signal
import subprocess
import sys

import numpy as np
import pytest

from tests.soundcard import SoundCard, wait_until
from voicehost.audio import AudioFault, Microphone, Speaker, devices, microphone, rescan
from voicehost.audio.devices import ListedDevice, choose_device
from voicehost.audio.levels import holds_tone, tone

LISTED = [
    ListedDevice(0, "USB PnP Sound Device: Audio (hw:2,0)", 1, 48_000, False),
    ListedDevice(1, "sysdefault", 2, 48_000, False),
    ListedDevice(2, "default", 32, 44_100, True),
]


@pytest.mark.parametrize(("name", "index"), [("", 2), (" usb pnp ", 0), ("Default", 2), ("sys", 1)])
def test_a_device_is_chosen_by_its_name_or_part_of_it(name, index):
    assert choose_device(LISTED, "microphone", name).index == index


def test_a_named_device_is_never_swapped_for_another():
    with pytest.raises(AudioFault, match="can't find the microphone called Jabra"):
        choose_device(LISTED, "microphone", "Jabra")


@pytest.fixture
def card(request, monkeypatch):
    with SoundCard(**getattr(request, "param", {})) as card:
        card.attach(monkeypatch)
        yield card


def hears(microphone, hertz):
    heard = [np.zeros(1_600, np.int16)]

    def tone_has_come():
        if (block := microphone.read(0.1)) is not None:
            heard.append(block)
        return holds_tone(np.concatenate(heard), hertz)

    return wait_until(tone_has_come, "the tone")


def read_until_lost(microphone):
    with pytest.raises(AudioFault, match="lost the microphone"):
        wait_until(lambda: microphone.read(0.1) is False, "the fault")


@pytest.mark.soundcard
@pytest.mark.parametrize("card", [{"rate": 44_100}, {"rate": 48_000}], indirect=True)
def test_a_stereo_microphone_is_opened_at_its_own_rate_and_heard_at_16_khz(card):
    with Microphone("table_mic") as opened:
        assert f"2ch {opened.device.rate}Hz" in card.pactl("list", "short", "source-outputs")
        assert opened.device.rate >= 44_100
        card.noise(tone(1_000, 2))
        assert hears(opened, 1_000)


@pytest.mark.soundcard
def test_unread_sound_is_bounded(card, monkeypatch):
    monkeypatch.setattr(microphone, "KEPT_SECONDS", 0.1)
    with Microphone() as opened:
        card.play(np.concatenate([tone(1_000, 0.5), np.zeros(4_000)]))
        assert len(opened.read(10)) <= 1_600


@pytest.mark.soundcard
def test_the_speaker_plays_all_that_is_queued_and_is_busy_until_it_has(card):
    tape = card.record()
    with Speaker() as speaker:
        speaker.play(tone(600, 0.5), 16_000)
        speaker.play(tone(600, 0.5), 8_000)  # twice as long, and an octave down
        assert speaker.busy
        speaker.wait()
        played = speaker.played()
    sound = tape.stop()  # closing would have cut off whatever was still to come
    assert holds_tone(sound, 600)
    assert holds_tone(sound, 300)
    energy = np.square(sound, dtype=float).sum() / np.square(tone(600, 0.5), dtype=float).sum()
    assert energy == pytest.approx(3, rel=0.1)
    assert np.square(played, dtype=float).sum() == pytest.approx(
        3 * np.square(tone(600, 0.5), dtype=float).sum(), rel=0.01
    )
    assert len(played) > 1.5 * 16_000  # with the silence round it


@pytest.mark.soundcard
@pytest.mark.parametrize("card", [{"loop": True}], indirect=True)
def test_sound_goes_on_while_python_stands_still(card):
    with Microphone() as opened, Speaker() as speaker:
        speaker.play(tone(600, 5), 16_000)
        assert hears(opened, 600)
        speaker.played()
        ctypes.PyDLL(None).usleep(500_000)  # keeps the interpreter's lock, as a collection does
        assert len(speaker.played()) > 0.3 * 16_000
        assert holds_tone(opened.read(0)[-4_800:], 600)


@pytest.mark.soundcard
def test_stop_drops_the_queue_and_a_rescan_keeps_it(card):
    with Speaker() as speaker:
        speaker.play(tone(600, 60), 16_000)
        rescan()
        assert speaker.busy
        speaker.stop()
        wait_until(lambda: not speaker.busy, "silence", seconds=20)
        assert speaker.working


@pytest.mark.soundcard
@pytest.mark.parametrize("card", [{"loop": True}], indirect=True)
def test_both_devices_come_back_after_the_sound_server_dies(card):
    with Microphone() as opened, Speaker() as speaker:
        speaker.play(tone(600, 60), 16_000)
        card.stop()
        read_until_lost(opened)
        wait_until(lambda: not speaker.busy, "the speaker to give up")
        with pytest.raises(AudioFault, match="lost the speaker"):
            speaker.play(tone(600, 1), 16_000)
        rescan()
        with pytest.raises(AudioFault, match="can't find a microphone"):
            opened.open()

        card.start()
        rescan()
        opened.open()
        speaker.open()
        assert not speaker.busy
        speaker.play(tone(900, 5), 16_000)
        assert hears(opened, 900)


@pytest.mark.soundcard
def test_a_frozen_sound_server_is_a_fault_and_hangs_nothing(card, monkeypatch):
    monkeypatch.setattr(devices, "STALL_SECONDS", 0.2)
    with Microphone() as opened:
        card.server.send_signal(signal.SIGSTOP)
        read_until_lost(opened)
        rescan()
        with pytest.raises(AudioFault, match="stopped responding"):
            opened.open()
        monkeypatch.setattr(devices, "STALL_SECONDS", 3)
        card.restart()
        wait_until(lambda: rescan() or not devices._frozen(), "PortAudio to let go")
        rescan()
        opened.open()
        assert wait_until(lambda: opened.read(1) is not None)


@pytest.mark.soundcard
def test_alsa_prints_nothing_when_there_is_no_sound_server(card):
    card.stop()
    program = """
from voicehost.audio import AudioFault, Speaker
try:
    Speaker().open()
except AudioFault as fault:
    raise SystemExit(str(fault))
"""
    done = subprocess.run([sys.executable, "-c", program], env=card.env, capture_output=True)
    assert (done.stdout, done.stderr) == (b"", b"I can't find a speaker.\n")


@pytest.mark.soundcard
def test_an_hdmi_socket_that_takes_no_ordinary_format_is_not_called_unplugged(card, monkeypatch):
    portaudio = devices._portaudio()

    def refuse(**_):
        raise portaudio.PortAudioError("Sample format not supported", -9994)

    hdmi = ListedDevice(0, "vc4-hdmi-0: MAI PCM i2s-hifi-0 (hw:1,0)", 2, 44_100, False)
    monkeypatch.setattr(devices, "list_devices", lambda _: [hdmi])
    monkeypatch.setattr("rtmixer.Mixer", refuse)
    with pytest.raises(AudioFault, match="can't be used directly") as raised:
        Speaker("hdmi").open()
    assert raised.value.cure.startswith("Make it the system's default")
