"""The canceller on whole recordings, for `hear --played` and `doctor`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np

from voicehost.audio.echo import speex
from voicehost.audio.echo.canceller import Canceller
from voicehost.audio.echo.learning import Echo
from voicehost.audio.samples import FULL_SCALE, HEARING_RATE, Samples

_BLOCK = HEARING_RATE // 25
_AHEAD = 3 * _BLOCK  # as a sound card is handed sound before it plays it
_TAKING_TURNS = "so please wait until I've finished before you speak."


@dataclass(frozen=True)
class EchoReport:
    trusted: bool  # players may talk over the host
    summary: str
    cure: str = ""
    delay: float | None = None  # seconds


def cancelled(
    canceller: Canceller, caught: Iterable[Samples], played: Iterable[Samples]
) -> Iterator[Samples]:
    """Feed two recordings that start together, in blocks of any size, as live sound is fed."""
    sent = chain(_reblocked(played), repeat(np.zeros(_BLOCK, np.int16)))
    for _ in range(_AHEAD // _BLOCK):
        canceller.feed(np.zeros(0, np.int16), next(sent))
    for block in _reblocked(caught):
        yield canceller.feed(block, next(sent))
    yield canceller.flush()


def check_echo(caught: Samples, played: Samples) -> EchoReport:
    """Whether the host could listen while talking, from some seconds of its speech."""
    canceller = Canceller()
    for _ in cancelled(canceller, [caught], [played]):
        pass
    delay = max(0.0, canceller.delay - _AHEAD / HEARING_RATE)
    if canceller.learner.echo is Echo.UNHEARD:
        return EchoReport(True, "The microphone doesn't pick up my voice, so you can talk over me.")
    if canceller.trusted:
        summary = "I can take my own voice out of what I hear, so you can talk over me."
        return EchoReport(True, summary, delay=delay)
    reason, cure = _obstacle(canceller, caught)
    known = canceller.learner.echo is not Echo.UNKNOWN
    return EchoReport(False, f"{reason}, {_TAKING_TURNS}", cure, delay if known else None)


def _obstacle(canceller: Canceller, caught: Samples) -> tuple[str, str]:
    if speex.library() is None:
        return "The echo cancelling library isn't installed", "Install the package libspeexdsp1."
    if np.count_nonzero(np.abs(caught / FULL_SCALE) > 0.98) > len(caught) // 2000:
        return "My voice overloads the microphone", "Turn the speaker down, or move it further off."
    if canceller.learner.changes > 1:
        return "The speaker's delay or volume keeps changing", "Try a speaker with a cable."
    if canceller.learner.echo is Echo.UNKNOWN:
        return "I heard too little of my own voice to learn the room", "Try again in a quiet room."
    cure = "Turn the speaker down, and turn off any sound effects on it or on the microphone."
    return "My voice comes back too distorted to take out", cure


def _reblocked(blocks: Iterable[Samples]) -> Iterator[Samples]:
    rest: Samples = np.zeros(0, np.int16)
    for block in blocks:
        rest = np.concatenate([rest, block])
        while len(rest) >= _BLOCK:
            yield rest[:_BLOCK]
            rest = rest[_BLOCK:]
    if len(rest):
        yield np.pad(rest, (0, _BLOCK - len(rest)), "reflect")
