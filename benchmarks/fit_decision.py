"""Fit how far sound is believed and which words people choose, and report on other talkers.

python -m benchmarks.fit_decision --cache FOLDER [--tunings A.npz B.npz] [--lists ...] [--write]

Each clip is heard once, and its transcripts are cached. The weights are fitted on one half of the
talkers and the host's own judge is run with them on the other, and then the other way about. For
that to be fair, `--tunings` names networks tuned without the first and without the second half.
`--write` fits on everybody, into voicehost/hearing/data.
"""

import argparse
import json
import pickle
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from benchmarks.bench import RECORDINGS, vosk_model
from benchmarks.marking import LISTS, Outcome, Row, Tally, half_of, is_right, read_rows
from voicehost.audio.files import read_audio
from voicehost.cli.hear import describe
from voicehost.games.lone_prompts import for_kind
from voicehost.hearing import Listener, hear_clip
from voicehost.hearing.acoustics import scorer
from voicehost.hearing.judging import Judge
from voicehost.hearing.slots import words
from voicehost.hearing.stand_ins import StandIns
from voicehost.hearing.vocabulary import Vocabulary
from voicehost.hearing.vosk_engine import VoskEngine
from voicehost.language.sentence import Fill

# How much each list's clips count. Few real answers fail to rhyme, and the children's are few.
FITTED_ON = {"answers-table": 1, "british-room": 1, "children-room": 2, "non-rhymes-table": 0.5}
# What was believed before any fitting. A trait that the lists don't show keeps this weight.
TRUST = {"always": 1.0, "pitch": 0.0, "length": 0.0}
TRAITS = {
    "frequency": 0.6,
    "frequency of others": 0.6,
    "very common": 0.0,
    "function word": -1.4,
    "rare": -1.4,
    "name": -1.4,
    "inflected": -0.7,
    "contraction": -0.7,
    "no rhyme": 0.0,
    "void": -3.0,
    "longer": 0.0,
    "no last consonant": 0.0,
    "several last consonants": 0.0,
    "the card": -2.3,
    "rhymes for some": -0.7,
    "other accent": -1.5,
}
# A script chose the lists' cards, so they say nothing of how often people break the rules.
HELD = ("void", "the card", "other accent")
PULL = 2.0  # towards those beliefs
RIVALS = 30


class Hearing(NamedTuple):
    row: Row
    outcome: Outcome
    transcripts: list  # of a lone stretch of speech; else none, and the outcome stands
    aside: float = 0.0
    trust: float = 1.0
    conditions: dict | None = None


def heard(listener, row):
    """The clip through the whole host, noting what the judge was last given."""
    judged, scorings = [], []
    judge, score = Judge.judge, scorer.Scorer.score

    def noting_judge(*given):
        judged.append(given[1:])
        return judge(*given)

    def noting_score(*given, **named):
        scorings.append(score(*given, **named))
        return scorings[-1]

    expectation = for_kind(row.expect, row.card, row.tiles)
    with (
        patch.object(Judge, "judge", noting_judge),
        patch.object(scorer.Scorer, "score", noting_score),
    ):
        result = hear_clip(listener, read_audio(RECORDINGS / row.file), expectation)
    outcome = Outcome(describe(result)["heard"], result.action)
    if not scorings or len(judged) != len(scorings) or row.expect != "answer":
        return Hearing(row, outcome, [])
    return Hearing(row, outcome, *judged[-1], scorings[-1].trust, scorings[-1].conditions)


def hearings(name, cache, listeners):
    path = cache / f"{name}.pickle"
    if not path.exists():
        rows = sorted(read_rows(RECORDINGS, name), key=lambda row: (row.card, half_of(row)))
        path.write_bytes(pickle.dumps([heard(listeners[half_of(row)], row) for row in rows]))
    return pickle.loads(path.read_bytes())


def as_numbers(hearing, slot):
    """For each likely word: what each weight multiplies, the rest of its score, and its truth."""
    lone = [(it.words[0], it.fit) for it in hearing.transcripts if len(it.words) == 1]
    priors = {word: slot.log_chance(Fill(1, word)) for word, _ in lone}
    best = {}  # the judge takes each sound's likeliest spelling
    for word, fit in sorted(lone, key=lambda it: -it[1] - priors[it[0]]):
        if priors[word] > -np.inf and len(best) < RIVALS:
            best.setdefault(words.sound_of(word, slot.card, "us"), (word, fit))
    rows = []
    for word, fit in best.values():
        traits, fit = slot.traits(word), (fit - hearing.transcripts[0].fit) / hearing.trust
        rest = priors[word] - sum(words.weights()[name] * it for name, it in traits.items())
        by_weight = [fit * hearing.conditions[name] for name in TRUST]
        by_weight += [traits.get(name, 0) for name in TRAITS]
        rows.append([*by_weight, rest, is_right(hearing.row, Outcome(word, "accept"))])
    return np.array(rows, float).reshape(-1, len(TRUST) + len(TRAITS) + 2)


def fitted(examples):
    """The weights under which the right words are likeliest, by Newton's method."""
    start = np.array([*TRUST.values(), *TRAITS.values()])
    pull = np.diag([1e6 if name in HELD else PULL for name in (*TRUST, *TRAITS)])
    weights = start.copy()
    for _ in range(8):
        slope, curve = pull @ (weights - start), pull.copy()
        for count, numbers in examples:
            values, right = numbers[:, :-2], numbers[:, -1]
            scores = values @ weights + numbers[:, -2]
            odds = np.exp(scores - scores.max())
            chances, wanted = odds / odds.sum(), odds * right / (odds @ right)
            centred = values - chances @ values
            slope += count * (chances - wanted) @ values
            curve += count * (centred.T * chances) @ centred
        weights -= np.linalg.solve(curve, slope)
    rounded = weights.round(2).tolist()
    return dict(zip(TRUST, rounded, strict=False)), dict(
        zip(TRAITS, rounded[len(TRUST) :], strict=True)
    )


def judged_again(hearing, judge, trust):
    if not hearing.transcripts:
        return hearing.outcome
    scale = scorer.trust_in(hearing.conditions, trust) / hearing.trust
    transcripts = [it._replace(fit=it.fit * scale) for it in hearing.transcripts]
    result = judge(hearing.row.card).judge(transcripts, hearing.aside).heard
    return Outcome(describe(result)["heard"], result.action)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--tunings", type=Path, nargs=2, default=[scorer.TUNING] * 2)
    parser.add_argument("--lists", nargs="+", choices=LISTS, default=LISTS, help="to report on")
    parser.add_argument("--write", action="store_true")
    args = parser.parse_args()
    args.cache.mkdir(parents=True, exist_ok=True)
    engine = VoskEngine(vosk_model())
    listeners = [Listener(engine, scorer.open_scorer(vosk_model(), it)) for it in args.tunings]
    lists = {name: hearings(name, args.cache, listeners) for name in {*FITTED_ON, *args.lists}}
    clips = [(it.row.card, name, it) for name, some in lists.items() for it in some]
    clips.sort(key=lambda clip: clip[0])

    examples = ([], [])
    for card, some in groupby(clips, key=lambda clip: clip[0]):
        slot = words.WordSlot(for_kind("answer", card), engine, awaited=True)
        for _, name, it in some:
            if name in FITTED_ON and (numbers := as_numbers(it, slot))[:, -1].any():
                examples[half_of(it.row)].append((FITTED_ON[name], numbers))
    if args.write:
        for path, weights in zip(
            (scorer.TRUST, words.WEIGHTS), fitted(examples[0] + examples[1]), strict=True
        ):
            path.write_text(json.dumps(weights, indent=2) + "\n")

    tallies, stand_ins = {name: Tally() for name in args.lists}, StandIns(engine)

    @lru_cache(maxsize=1)
    def judge(card):
        return Judge(Vocabulary(for_kind("answer", card), engine, stand_ins), engine.sharpness)

    for half in (0, 1):
        trust, traits = fitted(examples[1 - half])
        judge.cache_clear()
        with patch.object(words, "weights", lambda traits=traits: traits):
            for _, name, it in clips:
                if name in tallies and half_of(it.row) == half:
                    tallies[name].add(it.row, judged_again(it, judge, trust))
    print("| List | Right | Asks | Wrong, unasked |\n| --- | --- | --- | --- |")
    for name, tally in tallies.items():
        print(f"| {name} | {tally.right:.1%} | {tally.asks:.1%} | {tally.wrong:.1%} |")


if __name__ == "__main__":
    main()
