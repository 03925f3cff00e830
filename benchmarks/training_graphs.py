"""The likelihood of a sound, summed over paths through phones, in a form that can be derived."""

import struct
from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
import torch

from voicehost.hearing.acoustics.alignment import SILENCE

PHONES = 167
_RUN_ON = 0.3  # the chance that a word follows another with no silence between


def outputs_of_phones(model):
    """The network's two outputs for each phone after each other, read off the decoding graph."""
    data = (model / "am" / "final.mdl").read_bytes()
    at = data.index(b"<Tuples> ") + len("<Tuples> ")
    (count,) = struct.unpack_from("<xi", data, at)
    tuples = np.frombuffer(data, "u1,<i4", count * 4, at + 5)["f1"].reshape(count, 4).tolist()
    graph = (model / "graph" / "HCLr.fst").read_bytes()
    at = graph.index(b"const") + 41  # past the header, to the counts
    state_count, arc_count = struct.unpack_from("<qq", graph, at)
    states = np.frombuffer(graph, "<u4", state_count * 5, at + 16).reshape(-1, 5)
    arcs = np.frombuffer(graph, "<i4", arc_count * 4, at + 16 + states.nbytes).reshape(-1, 4)
    sources = np.repeat(np.arange(state_count), states[:, 2]).tolist()
    arcs = list(zip(sources, arcs[:, 0].tolist(), arcs[:, 3].tolist(), strict=True))
    silent = [(a, b) for a, label, b in arcs if not 0 < label <= 2 * count]
    spoken = [(a, tuples[n // 2 - 1], b) for a, n, b in arcs if 0 < n <= 2 * count and n % 2 == 0]
    before = defaultdict(set)
    for _, (phone, *_), target in spoken:
        before[target].add(phone)
    for source, target in silent * 4:
        before[target] |= before[source]
    seen = defaultdict(dict)
    for source, (phone, _, *pair), _ in spoken:
        seen[phone] |= dict.fromkeys(before[source], pair)
    table = np.zeros((PHONES, PHONES, 2), np.int16)
    for phone, pairs in seen.items():
        for left in range(PHONES):
            # No word of the model has every pair: take the same phone at another place in a word.
            nearest = min(
                pairs, key=lambda it: ((it - 11) // 4 != (left - 11) // 4, abs(it - left))
            )
            table[left, phone] = pairs[nearest]
    return table


class AnyWords:
    """Every run of phones that looks like these words, by the chance of each pair of phones."""

    def __init__(self, pronunciations, outputs):
        counts = Counter()
        for phones, count in pronunciations:
            counts.update(dict.fromkeys(pairwise((SILENCE, *phones, SILENCE)), count))
        firsts = {phone: n for (left, phone), n in counts.items() if left == SILENCE}
        lasts = {left: n for (left, phone), n in counts.items() if phone == SILENCE}
        share = _RUN_ON / sum(firsts.values())
        counts.update({(a, b): share * lasts[a] * firsts[b] for a in lasts for b in firsts})
        pairs = np.array([(SILENCE, SILENCE), *counts])
        chances = np.array([0.0, *counts.values()])
        chances /= np.bincount(pairs[:, 0], chances)[pairs[:, 0]]
        self._chances = torch.tensor(chances, dtype=torch.float32)[:, None]
        self._left, self._phone = torch.tensor(pairs.T)
        self._entering, self._staying = torch.tensor(outputs[tuple(pairs.T)].T)

    def fit(self, scores):
        """The log likelihood of a batch. Its slope is the chance of each output at each frame."""
        frames = _by_frame(scores)
        reached, scale = torch.zeros(len(self._left), len(scores)), 0.0
        reached[0] = 1.0
        for entering, staying in _emitted(frames, self._entering, self._staying):
            leaving = torch.zeros(PHONES, len(scores)).index_add(0, self._phone, reached)
            reached = (
                leaving.index_select(0, self._left) * self._chances * entering + reached * staying
            )
            total = reached.detach().sum(0)
            reached, scale = reached / total, scale + total.log()
        return (scale + reached[self._phone == SILENCE].sum(0).log()).sum()


def fit_of_own_words(scores, graphs):
    """The same, with each sound held to its own `alignment.Graph`."""
    starts = np.cumsum([0, *(len(it.entering) for it in graphs)])

    def joined(field):
        return torch.tensor(np.concatenate([field(it, at) for at, it in enumerate(graphs)]))

    source, target = (
        joined(lambda g, at: g.source + starts[at]),
        joined(lambda g, at: g.target + starts[at]),
    )
    chance, ends = joined(lambda g, _: g.chance), joined(lambda g, at: g.ends + starts[at])
    first = joined(lambda g, at: g.entering * len(graphs) + at)
    later = joined(lambda g, at: g.staying * len(graphs) + at)
    reached = torch.zeros(starts[-1], dtype=torch.float64)
    reached[starts[:-1]] = 1.0
    for entering, staying in _emitted(_by_frame(scores).flatten(1), first, later):
        arriving = torch.zeros_like(reached).index_add(0, target, reached[source] * chance)
        reached = arriving * entering + reached * staying
    return (reached[ends] + 1e-300).log().sum()


def _by_frame(scores):
    """Likelihoods against each frame's best, indexed by frame, output and sound."""
    relative = scores - scores.detach().amax(-1, keepdim=True)
    return relative.clamp(min=-30).exp().permute(1, 2, 0).contiguous()


def _emitted(frames, entering, staying):
    return zip(*(frames.index_select(1, it).unbind() for it in (entering, staying)), strict=True)
