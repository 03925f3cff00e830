"""A second opinion on a line: naive Bayes on its words, whatever their order.

The nearest example is one row. This asks every row, so it notices a word that points elsewhere.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import log

from voicehost.language.everyday.corpus import REMARK, TALK, Corpus, corpus_at, with_samples
from voicehost.language.expectation import Expectation

_GENERAL = 0.1  # the share of an intent's words that are drawn from the whole corpus
_PRIOR_WORDS = 10  # and so many more, as an intent with few rows shows little of its wording
_UNSEEN = 0.3
_BY_SIZE = 0.5  # an intent with many rows is likelier, but not in proportion
_MOST = 5.0  # log odds; the words of a line are far from independent


class WordOdds:
    def __init__(self, corpus: Corpus, expectation: Expectation) -> None:
        self._uses: dict[str, Counter[str]] = defaultdict(Counter)
        for section in corpus.labelled:
            for label, used in section.uses.items():
                if label in (REMARK, TALK):
                    self._uses[TALK].update(used)
                elif found := with_samples(label, expectation):
                    self._uses[found[1].phrasing.intent].update(used)
        for phrasing, section in corpus.listed.items():
            self._uses[phrasing.intent].update(set[str]().union(*section.uses.values()))
        self._sizes = {intent: used.total() for intent, used in self._uses.items()}
        self._everywhere = sum(self._uses.values(), Counter[str]())
        self._total = self._everywhere.total()

    def of(self, intent: str, senses: Sequence[str]) -> float:
        """The log odds of an intent against its likeliest rival, which may be table talk."""
        general = [(self._everywhere[sense] + _UNSEEN) / self._total for sense in senses]
        fits = {}
        for name, used in self._uses.items():
            size = self._sizes[name] + _PRIOR_WORDS
            rest = _GENERAL + (1 - _GENERAL) * _PRIOR_WORDS / size
            fits[name] = _BY_SIZE * log(self._sizes[name] + 1) + sum(
                log((1 - _GENERAL) * used.get(sense, 0) / size + rest * chance)
                for sense, chance in zip(senses, general, strict=True)
            )
        own = fits.pop(intent)
        return max(-_MOST, min(own - max(fits.values()), _MOST))


def word_odds_at(expectation: Expectation) -> WordOdds:
    return _word_odds(corpus_at(expectation), expectation.in_general)


_word_odds = lru_cache(maxsize=4)(WordOdds)
