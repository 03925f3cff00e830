"""PocketSphinx, whose wheel holds a model, for when no Vosk model can be had."""

import tempfile
from functools import lru_cache
from itertools import islice
from math import log, log10
from pathlib import Path
from typing import Any

import numpy as np
import pocketsphinx

from voicehost.audio.samples import HEARING_RATE, Samples
from voicehost.hearing.bigram import DISCOUNT, END, START, Bigram
from voicehost.hearing.engine import RECENT_BIGRAMS, Scores
from voicehost.phonetics import pronunciations

_LANGUAGE_WEIGHT = 6.5
_SCORE_SHIFT = 1024  # PocketSphinx divides its log scores by this
_PATHS = 300  # many differ only in their silences


class SphinxEngine:
    name = "pocketsphinx"
    sharpness = 0.55
    breadth = 800
    suspects = 0

    def __init__(self) -> None:
        self._decoder_for = lru_cache(maxsize=RECENT_BIGRAMS)(_new_decoder)
        self._decoder: Any = None
        self._sound: list[Samples] = []

    def knows(self, word: str) -> bool:
        """It takes any word that we can pronounce."""
        return word.isascii() and word.replace("'", "").isalpha()

    def load(self, bigram: Bigram) -> None:
        self.forget()
        self._decoder = self._decoder_for(bigram)

    def feed(self, samples: Samples) -> None:
        # It hears far better when it can normalise a whole stretch at once.
        self._sound.append(samples)

    def conclude(self) -> Scores:
        sound = np.concatenate(self._sound)
        self.forget()
        self._decoder.reinit_feat()  # or its noise estimate would outlive the talker
        self._decoder.start_utt()
        self._decoder.process_raw(sound.tobytes(), full_utt=True)
        self._decoder.end_utt()
        scores: Scores = {}
        if self._decoder.hyp() is not None:
            for path in islice(self._decoder.nbest(), _PATHS):
                if path is not None and path.score > 0:
                    score = log(path.score) * _SCORE_SHIFT / _LANGUAGE_WEIGHT
                    scores.setdefault(tuple(path.hypstr.split()), score)
        return scores

    def forget(self) -> None:
        self._sound.clear()


def _new_decoder(bigram: Bigram) -> Any:
    decoder = pocketsphinx.Decoder(
        lm=None,
        dict=None,
        samprate=HEARING_RATE,
        loglevel="FATAL",
        lw=_LANGUAGE_WEIGHT,
        fwdflatlw=_LANGUAGE_WEIGHT,
        bestpathlw=_LANGUAGE_WEIGHT,
        wip=1.0,
        maxhmmpf=3000,
    )
    for word, _ in bigram.unigrams():
        for number, phones in enumerate(_ways_to_say(word), start=1):
            decoder.add_word(word if number == 1 else f"{word}({number})", phones, False)
    with tempfile.TemporaryDirectory(prefix="voicehost-") as folder:
        path = Path(folder, "prompt.arpa")
        path.write_text(_as_arpa(bigram), encoding="ascii")
        decoder.add_lm_file("prompt", str(path))
    decoder.activate_search("prompt")
    return decoder


def _ways_to_say(word: str) -> list[str]:
    ways = () if word == END else pronunciations(word)
    unstressed = (" ".join(phone.rstrip("012") for phone in way) for way in ways)
    return list(dict.fromkeys(unstressed))


def _as_arpa(bigram: Bigram) -> str:
    back_off = f"{log10(DISCOUNT):.4f}"
    singles = [f"-99 {START} 0"]
    singles += [f"{log10(chance):.4f} {word} {back_off}" for word, chance in bigram.unigrams()]
    pairs = [f"{log10(chance):.4f} {first} {second}" for first, second, chance in bigram.bigrams()]
    header = ["\\data\\", f"ngram 1={len(singles)}", f"ngram 2={len(pairs)}"]
    return "\n".join([*header, "\n\\1-grams:", *singles, "\n\\2-grams:", *pairs, "\n\\end\\\n"])
