"""How well each of many word sequences fits the network's scores, over all ways to line them up."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voicehost.hearing.acoustics.kaldi import Floats
from voicehost.phonetics.phones import CONSONANTS, VOWELS, Phones

Words = tuple[str, ...]
Pronunciation = tuple[
    tuple[int, ...], float
]  # a pronunciation as the model's phones, and its chance
Indices = NDArray[np.intp]

SILENCE, NOISE = 1, 10
# After ten kinds of silence and noise, each phone has four numbers: for the start of a word, its
# end, its middle, and the whole of it.
_NUMBERS = {phone: 11 + 4 * at for at, phone in enumerate(sorted(VOWELS | CONSONANTS))}
_FLOOR = 1e-300
_FOCUS = 1.5  # above 1, the best way to line words up counts for more than the sum of the rest


def numbered(phones: Phones) -> tuple[int, ...]:
    places = [3] if len(phones) == 1 else [0, *[2] * (len(phones) - 2), 1]
    return tuple(_NUMBERS[p.rstrip("012")] + at for p, at in zip(phones, places, strict=True))


class Graph(NamedTuple):
    """States of one phone each. State 0 is the silence before the first word."""

    entering: Indices  # for each state, the network's output for its first frame
    staying: Indices  # and for its later frames
    source: Indices  # for each arc
    target: Indices
    chance: NDArray[np.float64]
    ends: Indices  # for each word sequence, the silence that follows it


def graph_of(
    sequences: Iterable[Words],
    ways_to_say: Callable[[str], Sequence[Pronunciation]],
    outputs: Indices,
) -> Graph:
    """`outputs` holds the two outputs of each phone after each other phone."""
    states = [(SILENCE, SILENCE)]
    arcs: list[tuple[int, int, float]] = []
    after: dict[Words, list[int]] = {(): [0]}  # the states that end some words; last, a silence

    def add(before: int, phone: int, sources: Iterable[int], chance: float = 1.0) -> int:
        arcs.extend((source, len(states), chance) for source in sources)
        states.append((before, phone))
        return len(states) - 1

    ends = []
    for whole in sequences:
        for length in range(1, len(whole) + 1):
            if (words := whole[:length]) in after:
                continue
            earlier, exits = after[words[:-1]], []
            for phones, chance in ways_to_say(words[-1]):
                last = [add(states[each][1], phones[0], [each], chance) for each in earlier]
                for at in range(1, len(phones)):
                    last = [add(phones[at - 1], phones[at], last)]
                exits += last
            after[words] = [*exits, add(states[exits[0]][1], SILENCE, exits)]
        ends.append(after[whole][-1])
    entering, staying = outputs[tuple(np.array(states).T)].T
    source, target, chance = np.array(arcs).reshape(-1, 3).T
    return Graph(
        entering, staying, source.astype(np.intp), target.astype(np.intp), chance, np.array(ends)
    )


def fits(graph: Graph, scores: Floats) -> NDArray[np.float64]:
    """The log likelihood of each word sequence, by the forward algorithm."""
    reached = np.zeros(len(graph.entering))
    reached[0], scale = 1.0, 0.0
    chance = graph.chance**_FOCUS
    for frame in np.exp(_FOCUS * scores, dtype=np.float64):
        arriving = np.bincount(graph.target, reached[graph.source] * chance, len(reached))
        reached = arriving * frame[graph.entering] + reached * frame[graph.staying]
        scale += np.log(most := reached.max())
        reached /= most
    return np.asarray(np.log(reached[graph.ends] + _FLOOR) + scale) / _FOCUS
