import numpy as np
import pytest

from tests.app.fakes import babble
from voicehost.app.audio.own_voice import own_voice_end
from voicehost.audio.files import read_audio
from voicehost.audio.samples import to_samples

SECOND = 16_000


@pytest.mark.parametrize("still_to_come", [-3000, 0, 3000])
def test_the_end_is_found_through_a_rooms_echo_and_babble(speech, still_to_come):
    sentence = read_audio(sorted((speech / "chatter").rglob("*.flac"))[0])
    loudest = int(np.abs(sentence).argmax())
    played = sentence[max(0, loudest - SECOND) : loudest + SECOND // 4]
    room = read_audio(speech / "room" / "seat1.flac").astype(float)
    room = room[np.abs(room).argmax() :][: SECOND // 4]
    echo = np.pad(np.convolve(played, room), (SECOND, 0))
    end = SECOND + len(played)
    noise = read_audio(speech / "babble.flac")[: end - still_to_come]
    caught = to_samples(echo[: len(noise)] * 2000 / echo.std() + noise * (200 / noise.std()))
    found = own_voice_end(caught, played, len(caught) - 6000, len(caught) + 6000)
    assert found == pytest.approx(end, abs=SECOND // 50)


@pytest.mark.parametrize(
    "caught", [babble("others", 2), np.zeros(SECOND, np.int16), babble("")[:9]]
)
def test_nothing_is_found_where_the_microphone_did_not_hear_the_host(caught):
    assert own_voice_end(caught, babble("the host", 2), 0, len(caught) + 6000) is None
