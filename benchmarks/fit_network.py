"""Tune Vosk's network to rooms and to spellings, into voicehost/hearing/data/tuning.npz.

python -m benchmarks.fit_network --without-half 0 --out A.npz --cache FOLDER --voices X.onnx ...
python -m benchmarks.fit_network --without-half 1 --out B.npz --cache FOLDER --voices X.onnx ...
python -m benchmarks.fit_network --merge A.npz B.npz

It needs the `fit` extra. For words, the network learns to find in a made-up room the phones that it
found in the dry sound. It is not told the words: with so few, it would learn them and hear all
others worse. There are only 26 letters, so for spellings it is told them.
"""

import argparse
import time
from functools import partial
from pathlib import Path
from string import ascii_lowercase

import numpy as np
import torch

from benchmarks import training_speech
from benchmarks.bench import vosk_model
from benchmarks.training_graphs import AnyWords, fit_of_own_words, outputs_of_phones
from voicehost import phonetics
from voicehost.hearing.acoustics import alignment, network
from voicehost.hearing.acoustics.scorer import TUNING, Scorer, ways_to_say

RANK = 16
SHARPNESS = 0.8  # below 1, the runners-up in the dry sound are learnt too
SMALL_SCORES = 2.5e-5  # the pull that the network was first trained with
BATCHES_SORTED = 20  # together, so that each holds sounds of one length

_ways = partial(ways_to_say, british=0.05, weak=0.0)


class Lessons:
    def __init__(self, scorer, outputs, rng):
        self._rooms, self._outputs = training_speech.MadeUpRooms(scorer.summariser, rng), outputs
        self.weights = {name: torch.from_numpy(it) for name, it in scorer.read_weights().items()}
        known = filter(phonetics.in_dictionary, phonetics.common_words(12000))
        ways = [way for word in known for way in _ways(word) if len(way[0]) <= 7]
        self._words = AnyWords([(it, n * (4 if len(it) < 5 else 1)) for it, n in ways], outputs)
        self._letters = AnyWords([way for it in ascii_lowercase for way in _ways(it)], outputs)

    def loss(self, weights, examples, spelled):
        sounds = self._rooms.placed(examples)
        scores = _run(weights, map(self._rooms.in_a_room, sounds, (it.dry for it in examples)))
        if spelled:
            graphs = [alignment.graph_of([it.words], _ways, self._outputs) for it in examples]
            loss = self._letters.fit(scores) - fit_of_own_words(scores, graphs)
        else:
            dry = _run(self.weights, map(self._rooms.as_recorded, sounds)).requires_grad_()
            (found,) = torch.autograd.grad(self._words.fit(dry * SHARPNESS) / SHARPNESS, dry)
            loss = self._words.fit(scores * SHARPNESS) / SHARPNESS
            loss -= (found * (scores - scores.detach().amax(-1, keepdim=True))).sum()
        return (loss + SMALL_SCORES * scores.square().sum()) / len(examples)


def _run(weights, inputs):
    """In half precision, which is twice as quick."""
    halved = {name: it.bfloat16() for name, it in weights.items()}
    return network.run(halved, torch.from_numpy(np.array(list(inputs))).bfloat16()).float()


def batches(real, synthetic, size, real_share, rng):
    while True:
        pools = [real if it < real_share else synthetic for it in rng.random(size * BATCHES_SORTED)]
        chosen = sorted((it[rng.integers(len(it))] for it in pools), key=lambda it: len(it.sound))
        yield from (chosen[at * size :][:size] for at in rng.permutation(BATCHES_SORTED))


def fit(lessons, some_batches, spelled, steps, rate):
    """The change to each weight. It is learnt in a unit that suits the weights of its layer."""
    units = {
        name: float(it.std() if it.ndim == 3 else it.abs().mean())
        for name, it in lessons.weights.items()
        if not name.startswith(("delta", "output")) and not name.endswith(".shift")
    }
    changes = {name: torch.zeros_like(lessons.weights[name], requires_grad=True) for name in units}
    optimiser = torch.optim.Adam(changes.values(), betas=(0.9, 0.98))
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, steps, pct_start=0.08, cycle_momentum=False
    )
    losses = []
    for step in range(1, steps + 1):
        tuning = {name: it * units[name] for name, it in changes.items()}
        loss = lessons.loss(network.tuned(lessons.weights, tuning), next(some_batches), spelled)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(changes.values(), 1.0)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 40 == 0:
            print(
                f"{step}: loss {np.mean(losses[-40:]):.2f}, {time.process_time():.0f} s", flush=True
            )
    return {name: (it.detach() * units[name]).numpy() for name, it in changes.items()}


def thinned(changes):
    """Each matrix as its best two thin factors."""
    arrays = {name: it for name, it in changes.items() if it.ndim == 1}
    for name, change in changes.items():
        if change.ndim == 3:
            left, sizes, right = np.linalg.svd(np.concatenate(change), full_matrices=False)
            arrays[f"{name}.left"] = (left * sizes)[:, :RANK].reshape(*change.shape[:2], RANK)
            arrays[f"{name}.right"] = right[:RANK]
    return {name: it.astype(np.float16) for name, it in arrays.items()}


def mean_of(paths):
    """The mean of several tunings, which is steadier than any one."""
    changes = {}
    for path in paths:
        arrays = {name: it.astype(np.float32) for name, it in np.load(path).items()}
        for name, it in arrays.items():
            if name != "outputs" and not name.endswith(".right"):
                whole = name.removesuffix(".left")
                change = it if whole == name else it @ arrays[f"{whole}.right"]
                changes[whole] = changes.get(whole, 0) + change / len(paths)
    return changes


def tuned_without(half, voices, cache, outputs):
    torch.set_flush_denormal(True)
    rng = np.random.default_rng(half)
    lessons = Lessons(Scorer(vosk_model(), {"outputs": outputs}, {}), outputs, rng)
    real = training_speech.recorded(half)
    synthetic = [it for voice in voices for it in training_speech.synthesised(voice, cache)]
    some = batches([it for it in real if it.dry], synthetic, 24, 0.7, rng)
    words = fit(lessons, some, spelled=False, steps=360, rate=2.5e-3)
    some = batches(*([it for it in each if it.spelled] for each in (real, synthetic)), 10, 0.6, rng)
    letters = fit(lessons, some, spelled=True, steps=120, rate=2e-3)
    return {f"words/{name}": it for name, it in words.items()} | {
        f"letters/{name}": it for name, it in letters.items()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--without-half", type=int, choices=(0, 1), help="of the talkers")
    parser.add_argument("--voices", type=Path, nargs="+", metavar="ONNX", help="Piper voices")
    parser.add_argument("--cache", type=Path, help="a folder for what they say")
    parser.add_argument("--merge", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--out", type=Path, default=TUNING)
    args = parser.parse_args()
    outputs = outputs_of_phones(vosk_model())
    if args.merge:
        changes = mean_of(args.merge)
    elif args.voices and args.cache:
        args.cache.mkdir(parents=True, exist_ok=True)
        changes = tuned_without(args.without_half, args.voices, args.cache, outputs.astype(np.intp))
    else:
        parser.error("give --voices and --cache, or --merge")
    np.savez_compressed(args.out, outputs=outputs, **thinned(changes))


if __name__ == "__main__":
    main()
