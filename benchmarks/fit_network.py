"""Tune Vosk's network to rooms, into voicehost/hearing/data/tuning.npz.

python -m benchmarks.fit_network --without-half 0 --out A.npz
python -m benchmarks.fit_network --without-half 1 --out B.npz
python -m benchmarks.fit_network --merge A.npz B.npz

It needs the `fit` extra. Each dry recording is put in a fresh made-up room each time, never in a
room of the lists, and the network learns to make of it what it made of the dry sound. It is not
told the words: with so few, it would learn them and hear all others worse.
"""

import argparse
import struct
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from benchmarks import rooms
from benchmarks.bench import RECORDINGS, vosk_model
from benchmarks.marking import half_of, read_rows
from voicehost.audio.files import read_audio
from voicehost.hearing.acoustics import features, network
from voicehost.hearing.acoustics.scorer import LEAD_IN, TUNING, Scorer
from voicehost.hearing.levels import FRAME, measure
from voicehost.hearing.transcribing import PEAK

LISTS = ("answers-quiet", "british-quiet", "children-quiet")
RANK, BATCH, EPOCHS = 8, 12, 6
LEARNING_RATE = 1e-3
TEMPERATURE = 1.5
PHONES = 167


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


@dataclass
class Example:
    sound: np.ndarray
    start: int  # samples
    end: int
    lesson: np.ndarray  # the untuned network's scores for the dry sound


def levelled(sound, start, end, rng):
    """The sound with the network's left context, at the level that the host brings it to."""
    levels = [level.voice for level in measure(sound[start:end])]
    peak = max(map(min, levels, levels[1:], levels[2:]))
    first = start - LEAD_IN
    part = np.pad(sound[max(first, 0) : end], (max(-first, 0), 0), "reflect")
    return part * 10 ** ((PEAK + rng.uniform(-3, 3) - peak) / 20) + rng.normal(0, 1.5, len(part))


class Examples:
    def __init__(self, scorer, rng):
        self._scorer, self._rng = scorer, rng
        made_up = rooms.other_room(seed=1).noise
        hiss = np.convolve(rng.normal(size=len(made_up)), np.ones(4), "same")
        self._noises = (made_up, made_up[::-1], rooms.shared_room().noise, hiss)

    def of(self, row):
        sound = read_audio(RECORDINGS / row.file)
        levels = np.array([level.voice for level in measure(sound)])
        loud = np.flatnonzero(levels > levels.max() - 28)
        start, end = max(0, loud[0] - 8) * FRAME, min((loud[-1] + 16) * FRAME, len(sound))
        inputs = self._inputs(levelled(sound, start, end, self._rng))
        lesson = network.run(self._scorer.weights, inputs).astype(np.float16)
        return Example(sound, start, end, lesson)

    def heard(self, example):
        """The network's inputs for the example, from a new room, seat and talker's size."""
        rng = self._rng
        direct = rng.uniform(-5, 8) if rng.random() < 0.85 else 30.0
        response = rooms.response(rng.uniform(0.2, 0.8), direct, rng)
        room = rooms.Room((response,), self._noises[rng.integers(len(self._noises))])
        sound = room.mix(example.sound[: example.end], 0, rng, rng.uniform(9, 32))
        sound = levelled(sound, example.start, example.end - rng.integers(8) * FRAME, rng)
        sound[1:] += rng.uniform(-0.5, 0.5) * sound[:-1]  # a brighter or a duller microphone
        return self._inputs(sound, warp=round(rng.uniform(0.9, 1.1), 2))

    def _inputs(self, sound, warp=1.0):
        frames, voices = features.cepstra(features.spectra(sound), warp), self._scorer.summariser
        return network.inputs(frames, voices.summary(voices.totals(frames[network.BEFORE :])))


def new_parameters(weights):
    """Each starts at no change, and has a unit that suits the weights that it changes."""
    parameters, units = {}, {}
    for name, values in weights.items():
        size = float(values.std())
        if values.ndim == 3 and not name.startswith("output"):
            taps, inputs, outputs = values.shape
            parameters[f"{name}.left"] = torch.randn(taps, inputs, RANK)
            parameters[f"{name}.right"] = torch.zeros(RANK, outputs)
            units |= {f"{name}.left": 1.0, f"{name}.right": size}
        elif name.endswith((".bias", ".scale")) and not name.startswith(("delta", "output")):
            parameters[name] = torch.zeros(values.shape)
            units[name] = 2 * float(np.abs(values).mean())
    return {name: it.requires_grad_() for name, it in parameters.items()}, units


def fit(scorer, maker, examples, rng):
    base = {name: torch.from_numpy(values) for name, values in scorer.weights.items()}
    parameters, units = new_parameters(scorer.weights)
    left = [it for name, it in parameters.items() if name.endswith(".left")]
    rest = [it for name, it in parameters.items() if not name.endswith(".left")]
    optimiser = torch.optim.Adam([{"params": left}, {"params": rest}])
    steps = EPOCHS * -(-len(examples) // BATCH)
    rates = [10 * LEARNING_RATE, LEARNING_RATE]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rates, steps, pct_start=0.1)
    for epoch in range(EPOCHS):
        ordered = sorted(examples, key=lambda it: len(it.lesson) * rng.uniform(0.85, 1.15))
        losses = []
        for first in rng.permutation(range(0, len(ordered), BATCH)):
            tuning = {name: it * units[name] for name, it in parameters.items()}
            weights = network.tuned(base, tuning)
            optimiser.zero_grad()
            losses += learn_from(ordered[first : first + BATCH], maker, weights)
            torch.nn.utils.clip_grad_norm_(parameters.values(), 1.0)
            optimiser.step()
            schedule.step()
        print(f"Epoch {epoch + 1}: loss {np.mean(losses):.3f}, {time.process_time():.0f} s of CPU")
    return {name: (it.detach() * units[name]).half().numpy() for name, it in parameters.items()}


def learn_from(batch, maker, weights):
    inputs = [maker.heard(example) for example in batch]
    longest = max(map(len, inputs))
    padded = np.array([np.pad(it, ((0, longest - len(it)), (0, 0)), "edge") for it in inputs])
    scores = network.run(weights, torch.from_numpy(padded))
    slopes, losses = torch.zeros_like(scores), []
    for example, frames, own, slope in zip(batch, inputs, scores.detach(), slopes, strict=True):
        count = -(-(len(frames) + 4 - network.BEFORE - network.AFTER) // network.STRIDE)
        lesson = (torch.from_numpy(example.lesson[:count]).float() / TEMPERATURE).softmax(-1)
        mine = (own[:count] / TEMPERATURE).log_softmax(-1)
        slope[:count] = mine.exp() - lesson
        losses.append(float((lesson * ((lesson + 1e-9).log() - mine)).sum(-1).mean()))
    scores.backward(slopes / BATCH)
    return losses


def merged(paths):
    """The mean of several tunings, which is steadier than any one."""
    tunings, arrays = [dict(np.load(path)) for path in paths], {}
    for name in tunings[0]:
        each = [tuning[name] for tuning in tunings]
        if name.endswith(".left"):
            arrays[name] = np.concatenate(each, axis=-1)
        elif name.endswith(".right"):
            arrays[name] = np.concatenate(each) / len(each)
        else:
            arrays[name] = np.mean(each, axis=0).astype(each[0].dtype)
    return arrays


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--without-half", type=int, choices=(0, 1), help="of the talkers")
    parser.add_argument("--merge", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--out", type=Path, default=TUNING)
    args = parser.parse_args()
    if args.merge:
        np.savez_compressed(args.out, **merged(args.merge))
        return
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    rng, outputs = np.random.default_rng(0), outputs_of_phones(vosk_model())
    scorer = Scorer(vosk_model(), {"outputs": outputs}, {})
    maker = Examples(scorer, rng)
    rows = [row for name in LISTS for row in read_rows(RECORDINGS, name)]
    examples = [maker.of(row) for row in rows if half_of(row) != args.without_half]
    np.savez_compressed(args.out, outputs=outputs, **fit(scorer, maker, examples, rng))


if __name__ == "__main__":
    main()
