"""Small expectations for the parser's tests, and a compact way to write what was understood."""

import re
from functools import cache

from tests.hearing.sounds import Scripted
from voicehost.hearing.judging import Judge
from voicehost.hearing.stand_ins import StandIns
from voicehost.hearing.transcribing import Transcript
from voicehost.hearing.vocabulary import Vocabulary
from voicehost.language.expectation import Expectation, phrasing
from voicehost.language.parser import parse
from voicehost.phonetics import pronunciation_for

PLAYERS = ("Ann", "Ben", "Cy", "Di")

_ENGINE = Scripted()
_STAND_INS = StandIns(_ENGINE)

COMMANDS = (
    phrasing("repeat", "repeat [that]"),
    phrasing("card", "what's the card"),
    phrasing("score", "(my|{player}'s) score"),
    phrasing("table", "table"),
    phrasing("pause", "(pause|stop)"),
    phrasing("quit", "goodbye"),
    phrasing("no", "no [thanks]", "that's wrong"),
    phrasing("correction", "{player} said {word}", costly=True),
    phrasing("same", "same as {player}"),
    phrasing("secret", "secret {text}"),
    phrasing("undo", "undo", costly=True),
)


def expecting(*templates, **details):
    """A prompt that wants these templates, as the intent `it`."""
    details = {"players": PLAYERS, "commands": COMMANDS} | details
    return Expectation("test", (phrasing("it", *templates),), **details)


def answering(card, **details):
    templates = ("{word}", "my word is {word}", "(i wrote|i've got|it's) {word} [too]")
    phones = pronunciation_for(card, (), "us")
    return expecting(*templates, card=card, card_phones=phones, **details)


def typed(line, expectation):
    return _in_short(parse(line, expectation, typed=True))


def spoken(words, expectation):
    """What the parser makes of a transcript. Hearing must agree, or accept nothing either."""
    meant = parse(words, expectation, typed=False)
    heard = through_hearing(words, expectation)
    first = heard.readings[0].intent if heard.readings else None
    if meant and meant.name != "remark":
        assert first == meant, "hearing and the parser disagree"
    else:
        assert heard.action != "accept", f"hearing takes it for {first}"
    return _in_short(meant)


def through_hearing(words, expectation):
    """What is made of a recogniser that is sure of these words."""
    said = tuple(word for word in re.split(r"[\s,.-]+", words.lower()) if word)
    return _judge(expectation).judge([Transcript(said, 0.0, 0.0)], aside=0.0).heard


@cache
def _judge(expectation):
    return Judge(Vocabulary(expectation, _ENGINE, _STAND_INS), sharpness=1.0)


def _in_short(intent):
    """The intent's name, then its slots' values in the alphabetical order of the slots."""
    return intent and " ".join([intent.name, *(value for _, value in intent.slots)])
