"""Compares the two ways of labelling a line, alone and together.

    python -m benchmarks.understanding_methods

Only the development lines that no template fits are used. Each method names a kin of intents, or
table talk, with no slots or thresholds, so this compares the labelling alone.
"""

from collections import Counter

from benchmarks.understanding import cases, host_for
from voicehost.language.everyday.classifier import opinion_of
from voicehost.language.everyday.clauses import meaning_of
from voicehost.language.everyday.corpus import TALK
from voicehost.language.everyday.meaning import NOTHING, nearest
from voicehost.language.everyday.query import query_for
from voicehost.language.everyday.weighing import chances_of
from voicehost.language.ranking import best_match
from voicehost.language.sentence import Sentence
from voicehost.language.tokens import tokenise


def labels(said):
    query, at = query_for(said), said.expectation
    compared = meaning_of(query, nearest(query))
    alone, both = (chances_of(opinion_of(query), each, at) for each in (NOTHING, compared))
    return {
        "nearest lines": at.kin_of(compared.name or TALK),
        "classifier": max(alone, key=alone.get),
        "both": max(both, key=both.get),
    }


def main():
    right, totals = Counter(), Counter()
    for case in cases("development"):
        host = host_for(case)
        said = Sentence(case.said, tokenise(case.said), host.expectation, typed=True)
        if best_match(said, *said.grammars):
            continue
        is_talk = case.meant == "ignore"
        meant = TALK if is_talk else host.read(case.meant).readings[0].intent.name
        totals[is_talk] += 1
        for method, found in labels(said).items():
            explained = found.startswith("explain:") and meant in ("rules", "last_round")
            right[method, is_talk] += found == host.expectation.kin_of(meant) or explained
    for method in dict.fromkeys(method for method, _ in right):
        requests, talk = (f"{right[method, it] / totals[it]:.1%} of {totals[it]}" for it in (0, 1))
        print(f"{method}: requests {requests}, talk {talk}")


if __name__ == "__main__":
    main()
