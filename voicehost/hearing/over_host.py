"""Hearing a player in sound that held the host's own voice too."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from voicehost.audio.echo import Canceller, cancelled
from voicehost.audio.samples import HEARING_RATE, Samples
from voicehost.hearing.listener import Listener
from voicehost.language.expectation import Expectation
from voicehost.language.heard import Heard

COVERED = Heard("", (), "ask", hint="Sorry, I was still talking.")

_LEARNT_FROM = 30 * HEARING_RATE
_SHORT_CLIP, _SHORT_CLIP_PASSES = 8 * HEARING_RATE, 3


def vetted(heard: Heard | None, listener: Listener, canceller: Canceller) -> Heard | None:
    """Nothing if it was the host's own voice, and no guess at a word that the voice covered."""
    if heard is None:
        return None
    origin = canceller.origin(canceller.age(listener.utterance_age or 0))
    if origin == "host":
        return None
    if origin == "player" or heard.action == "ignore" or not heard.readings:
        return heard
    return replace(heard, action="ask") if canceller.trusted else COVERED


def hear_over_host(
    listener: Listener,
    caught: Iterable[Samples],
    played: Iterable[Samples],
    expectation: Expectation,
) -> Heard:
    """As `hear_clip`, given what the speaker was sent from the same moment on. A clip has no
    greeting to learn the room from, so its opening is gone through beforehand for that."""
    canceller, caught, played = Canceller(), iter(caught), iter(played)
    opening, sent = _opening(caught), _opening(played)
    for _ in range(_SHORT_CLIP_PASSES if sum(map(len, opening)) < _SHORT_CLIP else 1):
        room = np.concatenate(list(cancelled(canceller, opening, sent)))
        canceller.rewind()
    listener.expect(expectation)
    listener.enter_room(room)
    best = Heard("", (), "ignore")
    for block in cancelled(canceller, chain(opening, caught), chain(sent, played)):
        heard = vetted(listener.feed(block), listener, canceller)
        if heard is None or heard.action == "ignore":
            continue
        # The host doesn't stop talking to ask about a sound that it can't make out.
        if heard.action == "accept" or not canceller.overlapped(0.3):
            return heard if heard.readings or not best.readings else best
        best = max(best, heard, key=_likelihood)
    last = vetted(listener.finish(), listener, canceller)
    return max(best, last or best, key=_likelihood)


def _likelihood(heard: Heard) -> float:
    if heard.action == "ignore":
        return -1.0
    return (heard.action == "accept") + (heard.readings[0].probability if heard.readings else 0.0)


def _opening(blocks: Iterator[Samples]) -> list[Samples]:
    opening: list[Samples] = []
    while sum(map(len, opening)) < _LEARNT_FROM and (block := next(blocks, None)) is not None:
        opening.append(block)
    return opening
