"""Over a long speech, "stop" is the likeliest thing to be said, and the cheapest to get wrong.

At any other time it is one command among dozens, and a bare "stop" is seldom believed.
"""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from voicehost import phonetics
from voicehost.events import Event, Say
from voicehost.language.expectation import Expectation, phrasing
from voicehost.language.heard import Heard, Reading, intent

LONG_SPEECH = 80  # characters, or about five seconds

_PHRASINGS = (phrasing("pause", "stop", "(hang|hold) on"), phrasing("hush", "skip"))
_SECONDS_A_WORD, _RINGING = 0.5, 0.4
_STOP = Reading(intent("pause"), "stop")
_ITS_SOUNDS = ("S", "T", "AA", "P")
_BACK_VOWELS = frozenset(("AA", "AO", "OW"))
_OPEN_VOWELS = _BACK_VOWELS | {"AE", "AH", "EH"}


def is_long(events: Sequence[Event]) -> bool:
    return sum(len(event.text) for event in events if isinstance(event, Say)) > LONG_SPEECH


def favouring_stop(expectation: Expectation) -> Expectation:
    return replace(expectation, wanted=expectation.wanted + _PHRASINGS)


def as_stop_if_near(heard: Heard, seconds: float) -> Heard:
    """Stopping loses nothing, so it needs no certainty. But a laugh, which is no word at all, is
    as like "stop" as anything, and differs chiefly in going on for longer."""
    if heard.action == "accept":
        return heard
    if seconds > _RINGING + _SECONDS_A_WORD * len(heard.text.split()):
        return heard
    meant = heard.readings[0].intent.name if heard.readings else None
    if meant in ("pause", "hush") or (meant is None and _sounds_like_stop(heard.text)):
        return replace(heard, text=_STOP.text, readings=(_STOP,), action="accept")
    return heard


def _sounds_like_stop(text: str) -> bool:
    words = text.removeprefix("the ").split()  # noise before a word is often taken for "the"
    if len(words) != 1 or words == ["the"]:
        return False
    if phones := next(iter(phonetics.pronunciations(words[0])), None):
        sounds = tuple(phone.rstrip("012") for phone in phones)
        if _OPEN_VOWELS.isdisjoint(sounds):
            return False
        # Where noise drowns the S, what is left sounds like "that", "though" or "dock".
        softened = sounds[0] == "DH" or (sounds[0] == "D" and sounds[1] in _BACK_VOWELS)
        if softened and len(sounds) <= 3:
            return True
        return Levenshtein.distance(sounds, _ITS_SOUNDS) <= 1 + (sounds[:2] == _ITS_SOUNDS[:2])
    return False
