"""What a recogniser makes of the host. It stands in for the players' ears."""

from string import ascii_uppercase

import numpy as np
import pytest

from voicehost import phonetics
from voicehost.language.letters import NATO
from voicehost.models import VOICES
from voicehost.speaking.shaping import at_speed
from voicehost.speech import Letter, Pronounced, line, spelled

# "Zed" and "ah" are how Z and R sound in Britain.
LETTER_CALLED = {letter.lower(): letter for letter in ascii_uppercase} | {"zed": "Z", "ah": "R"}


@pytest.mark.parametrize("voice", [*VOICES, "system"])
def test_all_26_letters_are_distinct(speaking, recognise, voice):
    speech = speaking(voice)

    def heard(letter):
        sound = speech.whole((Letter(letter),))
        takes = [recognise(sound, LETTER_CALLED)]
        if LETTER_CALLED.get(takes[0]) != letter:  # best of three, since eSpeak wavers
            takes += [recognise(sound, LETTER_CALLED, take) for take in (1, 2)]
        return LETTER_CALLED.get(max(takes, key=takes.count), "?")

    assert "".join(map(heard, ascii_uppercase)) == ascii_uppercase
    assert speech.voice == voice


def test_a_letter_sounds_the_same_wherever_it_stands(speaking):
    speech = speaking()
    alone = speech.whole((Letter("V"),))
    for template in ("Ann takes {v}.", "{v}, then more", "Is it {v}? Say yes."):
        pieces = speech.render(line(template, v=Letter("V")))
        assert any(np.array_equal(piece[: len(alone)], alone) for piece in pieces)


def test_phonetic_letters_are_said_as_words(speaking, recognise):
    sound = speaking(phonetic_letters=True).whole(spelled("bed"))
    assert recognise(sound, [*NATO.values(), *LETTER_CALLED]) == "bravo echo delta"


def test_short_read_backs_are_told_from_their_rhymes(speaking, recognise):
    speech = speaking()
    families = ["luck duck buck tuck suck", "toe doe go know low mow", "pear bear fair care dare"]
    misheard = {}
    for words in map(str.split, families):
        for word in words:
            heard = recognise(speech.whole((f"Ben, {word}.",)), [f"ben {each}" for each in words])
            if heard != f"ben {word}":
                misheard[word] = heard
    assert len(misheard) <= 1, misheard


def test_a_read_back_keeps_the_faint_start_of_its_word(speaking, recognise):
    for word, cropped in (("ahead", "head"), ("asleep", "sleep"), ("ago", "go"), ("hold", "old")):
        sound = speaking().whole((f"Tom, {word}.",))
        assert recognise(sound, [f"tom {word}", f"tom {cropped}"]) == f"tom {word}"


@pytest.mark.parametrize("voice", ["linda", "system"])
@pytest.mark.parametrize(
    ("text", "sounds_like"), [("lead", "led"), ("lead", "leed"), ("Siobhan", "cat")]
)
def test_a_pinned_word_follows_its_phones_not_its_spelling(
    speaking, recognise, voice, text, sounds_like
):
    phones = {"led": "L EH1 D", "leed": "L IY1 D", "cat": "K AE1 T"}[sounds_like]
    said = line("The word is {word}.", word=Pronounced(text, tuple(phones.split())))
    phrases = [f"the word is {word}" for word in ("led", "leed", "cat", "siobhan")]
    assert recognise(speaking(voice).whole(said), phrases) == f"the word is {sounds_like}"


@pytest.mark.parametrize("voice", ["linda", "system"])
@pytest.mark.parametrize("marked_up", ["[[ hello ]]", "<hello>", "\x01hello\x00"])
def test_markup_in_a_name_is_read_as_its_words(speaking, recognise, voice, marked_up):
    sound = speaking(voice).whole(line("The word is {name}.", name=marked_up))
    assert recognise(sound, ["the word is hello", "the word is"]) == "the word is hello"


@pytest.mark.parametrize("speed", [0.6, 1.5, 2.5])
def test_every_speed_is_reached_and_keeps_the_words(speaking, recognise, speed):
    text = "the first player gets three points"
    usual = speaking().whole((f"{text}.",))
    sound = speaking(speed=speed).whole((f"{text}.",))
    assert len(usual) / len(sound) == pytest.approx(speed, rel=0.01)
    if speed > 2:  # the recogniser has never met such a pace, so slow the same sound down
        sound = at_speed(sound, 1 / speed)
    heard = recognise(sound, phonetics.common_words(1_000))
    assert len(set(text.split()) - set(heard.split())) <= 1, heard


@pytest.mark.parametrize("voice", ["linda", "system"])
def test_numerals_and_money_are_said_properly(speaking, recognise, voice):
    cases = {
        "World War II.": ("world war two", "world war roman two"),
        "Henry VIII.": ("henry the eighth", "henry roman"),
        "It costs $5.": ("it costs five dollars", "it costs dollar five"),
    }
    for written, (right, wrong) in cases.items():
        assert recognise(speaking(voice).whole((written,)), [right, wrong]) == right
