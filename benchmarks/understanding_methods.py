"""Compares three ways of labelling a line from the same corpus.

    pip install scikit-learn "tokenizers<0.23"
    python -m benchmarks.understanding_methods FOLDER

FOLDER holds onnx/model_quantized.onnx and tokenizer.json from Xenova/all-MiniLM-L6-v2. Only the
lines that no template fits are used. Each method names an intent or table talk for the whole line,
with no slots, clauses or thresholds, so this compares the classifiers alone.
"""

import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import onnxruntime
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import SGDClassifier
from sklearn.pipeline import make_pipeline
from tokenizers import Tokenizer

from benchmarks.understanding import cases, host_for
from voicehost.language.everyday import corpus
from voicehost.language.everyday.meaning import nearest
from voicehost.language.everyday.query import Query
from voicehost.language.grammar import compiled
from voicehost.language.ranking import best_match
from voicehost.language.sentence import Sentence
from voicehost.language.tokens import tokenise

TALK = "talk"
FILLS = {"{word}": "brave", "{player}": "ben", "{player}'s": "ben's", "{letters}": "a c e"}
FILLS |= {"{name}": "priya", "{name}'s": "priya's", "{names}": "priya and tom", "{number}": "two"}


def examples(expectation):
    intents = {}
    for section in corpus.corpus_at(expectation).labelled:
        found = {label: corpus.with_samples(label, expectation) for label in section.uses}
        for each in section:
            if not each.for_host or found[each.meant]:
                text = " ".join(map(_filled, each.words))
                intents[text] = found[each.meant][1].phrasing.intent if each.for_host else TALK
    return intents


def _filled(word):
    return FILLS.get(corpus.template_slot(word), "k") if word[0] == "{" else word


def alignment(expectation):
    def label(text):
        said = Sentence(text, tokenise(text), expectation, typed=True)
        return nearest(Query(said)).name or TALK

    return label


def linear(expectation):
    words = TfidfVectorizer(ngram_range=(1, 2), token_pattern=r"[\w']+")
    model = make_pipeline(words, SGDClassifier(alpha=1e-5, max_iter=8, tol=None, random_state=0))
    known = examples(expectation)
    model.fit(list(known), list(known.values()))
    return lambda text: model.predict([text])[0]


class MiniLM:
    def __init__(self, folder):
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._model = onnxruntime.InferenceSession(folder / "onnx/model_quantized.onnx", options)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_padding()
        self._vectors = {}

    def embed(self, texts):
        batch = self._tokenizer.encode_batch(texts)
        ids = np.array([each.ids for each in batch])
        mask = np.array([each.attention_mask for each in batch])
        feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
        summed = (self._model.run(None, feed)[0] * mask[..., None]).sum(1)
        return summed / np.linalg.norm(summed, axis=1, keepdims=True)

    def __call__(self, expectation):
        known = examples(expectation)
        new = sorted(known.keys() - self._vectors.keys(), key=len)
        for start in range(0, len(new), 128):
            texts = new[start : start + 128]
            self._vectors.update(zip(texts, self.embed(texts), strict=True))
        matrix, labels = np.array([self._vectors[text] for text in known]), list(known.values())
        return lambda text: labels[int((matrix @ self.embed([text])[0]).argmax())]


def unlisted_lines():
    """(text, intent) by prompt."""
    prompts, lines = {}, defaultdict(list)
    for case in cases("held-back"):
        host = host_for(case)
        at = host.expectation
        said = Sentence(case.said, tokenise(case.said), at, typed=True)
        if best_match(said, compiled(at.wanted), compiled(at.commands)):
            continue
        meant = () if case.meant == "ignore" else host.read(case.meant).readings
        prompt = prompts.setdefault((at.corpora, at.kind, at.about, at.wanted, at.commands), at)
        lines[prompt].append((case.said, meant[0].intent.name if meant else TALK))
    return lines


def main():
    lines = unlisted_lines()
    methods = {"alignment": alignment, "linear": linear, "MiniLM": MiniLM(Path(sys.argv[1]))}
    for name, method in methods.items():
        counts, cost = Counter(), 0.0
        for expectation, pairs in lines.items():
            label = method(expectation)
            label("a line to warm up")
            started = time.process_time()
            for text, meant in pairs:
                found = label(text)
                explained = found.startswith("explain:") and meant in ("rules", "last_round")
                counts[meant == TALK, found == meant or explained] += 1
            cost += time.process_time() - started
        requests = counts[False, True] + counts[False, False]
        print(
            f"{name}: requests {counts[False, True]} of {requests}"
            f", talk {counts[True, True]} of {counts[True, True] + counts[True, False]}"
            f", {1000 * cost / counts.total():.1f} ms a line",
            flush=True,
        )


if __name__ == "__main__":
    main()
