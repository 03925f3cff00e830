"""The canceller on whole recordings, for `hear --played` and `doctor`."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voicehost.audio.echo import speex
from voicehost.audio.echo.canceller import AUDIBLE, Canceller, Path
from voicehost.audio.samples import FULL_SCALE, HEARING_RATE, Samples

_BLOCK = HEARING_RATE // 10
_AHEAD = HEARING_RATE // 10  # as a sound card is handed sound before it plays it
_RUN_OUT = 6 * _BLOCK
_TAKING_TURNS = "so please wait until I've finished before you speak."


@dataclass(frozen=True)
class CleanedClip:
    samples: Samples
    covered: bool  # the host's voice may have hidden part of a word


@dataclass(frozen=True)
class EchoReport:
    trusted: bool  # players may talk over the host
    summary: str
    cure: str = ""
    delay: float | None = None  # seconds


def without_echo(caught: Samples, played: Samples) -> CleanedClip:
    """Both start at the same moment. A clip has no greeting to learn the room from, so it is gone
    through once for that."""
    if not len(caught) or not (np.abs(played.astype(int)) > AUDIBLE).any():
        return CleanedClip(caught, covered=False)
    canceller = Canceller()
    for _ in _fed(canceller, caught, played):
        pass
    canceller.rewind()
    return CleanedClip(np.concatenate(list(_fed(canceller, caught, played)))[: len(caught)], False)


def check_echo(caught: Samples, played: Samples) -> EchoReport:
    """Whether the host could listen while talking, from some seconds of its speech."""
    canceller = Canceller()
    for _ in _fed(canceller, caught, played):
        pass
    delay = max(0.0, canceller.delay - _AHEAD / HEARING_RATE)
    if canceller.path is Path.UNHEARD:
        return EchoReport(True, "The microphone doesn't pick up my voice, so you can talk over me.")
    if canceller.trusted:
        summary = "I can take my own voice out of what I hear, so you can talk over me."
        return EchoReport(True, summary, delay=delay)
    reason, cure = _obstacle(canceller, caught)
    known = canceller.path is not Path.UNKNOWN
    return EchoReport(False, f"{reason}, {_TAKING_TURNS}", cure, delay if known else None)


def _obstacle(canceller: Canceller, caught: Samples) -> tuple[str, str]:
    if speex.library() is None:
        return "The echo cancelling library isn't installed", "Install the package libspeexdsp1."
    if np.count_nonzero(np.abs(caught / FULL_SCALE) > 0.98) > len(caught) // 2000:
        return "My voice overloads the microphone", "Turn the speaker down, or move it further off."
    if canceller.changes > 1:
        return "The speaker's delay or volume keeps changing", "Try a speaker with a cable."
    if canceller.path is Path.UNKNOWN:
        return "I heard too little of my own voice to learn the room", "Try again in a quiet room."
    cure = "Turn the speaker down, and turn off any sound effects on it or on the microphone."
    return "My voice comes back too distorted to take out", cure


def _fed(canceller: Canceller, caught: Samples, played: Samples) -> Iterator[Samples]:
    caught = np.pad(caught, (0, _RUN_OUT))
    played = np.pad(played[: len(caught)], (0, max(0, len(caught) - len(played)) + _AHEAD + _BLOCK))
    canceller.feed(caught[:0], played[:_AHEAD])
    for at in range(0, len(caught) - _RUN_OUT, _BLOCK):
        yield canceller.feed(caught[at : at + _BLOCK], played[at + _AHEAD : at + _AHEAD + _BLOCK])
