import time
from itertools import combinations
from typing import get_args

import numpy as np
import pytest

from tests.soundcard import wait_until
from voicehost.audio.samples import frame_levels
from voicehost.events import EarconName
from voicehost.speaking.earcons import earcon
from voicehost.speaking.renderer import SoundCache
from voicehost.speaking.shaping import RATE, at_speed


@pytest.mark.parametrize("voice", ["linda", "system"])
def test_a_line_has_no_silence_at_either_end(speaking, voice):
    first, last = speaking(voice).render(("Ben said tow. Cy?",))
    levels = frame_levels(np.concatenate([first, last]), RATE // 50)
    assert min(levels[0], levels[-1]) > levels.max() - 50
    assert not first[-RATE // 10 :].any()  # the pause between its sentences


def test_volume_goes_from_faint_to_full_without_clipping(speaking):
    faint, usual, full = (speaking(volume=v).whole(("Ben, tow.",)) for v in (0.1, 0.7, 1.0))
    assert 100 < faint.std() < usual.std() / 4 < full.std() / 8
    assert np.abs(full).max() < 32_500


def test_the_voice_changes_in_mid_game_and_back(speaking):
    linda, system, again = (speaking(v).whole(("Hello.",)) for v in ("linda", "system", "linda"))
    assert np.array_equal(linda, again)
    assert not np.array_equal(linda, system)


def test_a_prepared_line_needs_no_engine(speaking, monkeypatch):
    speech = speaking()
    before = speech.cache.bytes
    speech.prepare([("Prepared ahead.",)])
    wait_until(lambda: speech.cache.bytes > before)
    monkeypatch.setattr(speech._voices, "render", None)
    assert len(speech.whole(("Prepared ahead.",))) > RATE / 2


def test_a_read_back_starts_from_its_prepared_name_before_its_word_is_rendered(
    speaking, monkeypatch
):
    speech = speaking()
    before = speech.cache.bytes
    speech.prepare([("Maria", ",")])
    wait_until(lambda: speech.cache.bytes > before)
    monkeypatch.setattr(speech._voices, "render", None)
    assert len(next(speech.render(("Maria", ", ", "luck", ".")))) > RATE / 4


def test_a_new_list_to_prepare_does_not_waste_the_piece_in_hand(speaking):
    speech, parts = speaking(), ("This one is nearly ready.",)
    with speech._engine_turn:
        speech.prepare([parts])
        wait_until(lambda: speech._preparing)
    time.sleep(0.02)
    speech.prepare([])
    wait_until(lambda: not speech._preparing)
    assert speech.cache.get((speech.voice, parts)) is not None


def test_a_line_wanted_now_goes_before_those_being_prepared(speaking):
    speech = speaking()
    before = speech.cache.bytes
    speech.prepare([(f"This long sentence is number {number} of many.",) for number in range(40)])
    wait_until(lambda: speech.cache.bytes > before)
    assert len(speech.whole(("Urgent news.",))) > RATE / 2
    speech.prepare([])
    assert speech.cache.bytes - before < 20 * 2 * 2 * RATE  # not twenty lines of two seconds


@pytest.mark.parametrize("voice", ["linda", "system"])
def test_odd_text_stops_no_engine(speaking, voice):
    speech = speaking(voice)
    for text in ("", "?!", "Zoë 李明 🦆", "zorbik", "%s {0} \\n &amp;"):
        speech.whole((text,))
    assert speech.voice == voice


def test_the_cache_drops_the_least_lately_used():
    cache = SoundCache(largest_bytes=50_000)
    for key in "ab":
        cache.put(key, np.zeros(10_000, np.int16))
    cache.get("a")
    cache.put("c", np.zeros(10_000, np.int16))
    assert [key for key in "abc" if cache.get(key) is not None] == ["a", "c"]
    assert cache.bytes <= 50_000


@pytest.mark.parametrize("speed", [0.6, 1.3, 2.5])
def test_a_change_of_speed_keeps_the_pitch(speed):
    hum = (8_000 * np.sin(2 * np.pi * 120 * np.arange(RATE) / RATE)).astype(np.int16)
    paced = at_speed(hum, speed)
    assert np.abs(np.fft.rfft(paced, RATE * 2)).argmax() / 2 == pytest.approx(120, abs=2)
    assert paced.std() == pytest.approx(hum.std(), rel=0.05)


def test_earcons_are_short_and_unlike_each_other():
    sounds = {name: earcon(name) for name in get_args(EarconName)}
    assert max(map(len, sounds.values())) < RATE
    assert max(len(sounds["listening"]), len(sounds["accepted"])) <= 0.09 * RATE
    for pair in combinations(sounds.values(), 2):
        spectra = [np.abs(np.fft.rfft(sound, RATE)) for sound in pair]
        assert np.corrcoef(spectra)[0, 1] < 0.6
