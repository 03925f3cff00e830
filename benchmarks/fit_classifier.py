"""Train the classifier of lines, into voicehost/language/everyday/classifier.npz.

    python -m benchmarks.fit_classifier [--steps N]

It needs the `fit` extra, and downloads all-MiniLM-L6-v2 for the words' first vectors, so that a
word that no lesson has is still near its synonyms.
"""

import argparse
import random
from collections import defaultdict

import numpy as np
import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer

from benchmarks.training_lines import Lesson, lessons
from voicehost import phonetics
from voicehost.hearing.slots.people import first_names
from voicehost.language.everyday import classifier
from voicehost.language.everyday.classifier import (
    LETTER,
    PLAYER,
    PLAYERS_OWN,
    SLOTS,
    UNLISTED,
    Marks,
    intents_at,
    settings,
)
from voicehost.language.everyday.corpus import TALK
from voicehost.language.fillers import FUNCTION_WORDS
from voicehost.phonetics.lexicon import FIRST_NAME, entry_for

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
COMMON_WORDS = 7000
WIDTH, STATE = 128, 128
BATCH, RATE, DROPOUT = 64, 4e-3, 0.25
SHARES = {"line": 0.6, "row": 0.2, "remark": 0.02, "template": 0.04, "garbled": 0.14}


def word_vectors(words):
    tokenizer, model = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    vectors = []
    with torch.no_grad():
        for start in range(0, len(words), 256):
            batch = tokenizer(words[start : start + 256], padding=True, return_tensors="pt")
            vectors.append((model(**batch)[0] * batch["attention_mask"][..., None]).sum(1))
    vectors = nn.functional.normalize(torch.cat(vectors))
    vectors -= vectors.mean(0)
    return vectors / vectors.std()


class Network(nn.Module):
    def __init__(self, vectors, setting_count, intent_count):
        super().__init__()
        self.vectors = vectors
        self.from_vectors = nn.Linear(vectors.shape[1], WIDTH, bias=False)
        self.own = nn.Embedding(len(vectors), WIDTH, _weight=torch.zeros(len(vectors), WIDTH))
        self.marks = nn.Linear(len(Marks._fields), WIDTH, bias=False)
        self.settings = nn.Linear(setting_count, WIDTH, bias=False)
        self.gru = nn.GRU(WIDTH, STATE, batch_first=True, bidirectional=True)
        self.intents = nn.Linear(4 * STATE, intent_count)
        self.slots = nn.Linear(2 * STATE, len(SLOTS))
        self.dropout = nn.Dropout(DROPOUT)

    def words(self, rows):
        return self.from_vectors(self.dropout(self.vectors[rows])) + self.own(rows)

    def forward(self, rows, marks, prompt):
        inputs = self.dropout(self.words(rows)) + 3 * self.marks(marks)
        states, _ = self.gru(inputs + self.settings(prompt)[:, None])
        pooled = self.dropout(torch.cat([states.amax(1), states.mean(1)], 1))
        return self.intents(pooled), nn.functional.pad(self.slots(states), (0, 0, 1, 0))


class Teacher:
    """Deals lessons, varied as speech varies them."""

    def __init__(self, prompts, given, rng):
        self._prompts, self._rng = prompts, rng
        self._by_source = defaultdict(list)
        for lesson in given:
            self._by_source[lesson.source].append(lesson)
        used = {key for lesson in given for key in lesson.keys}
        common = (word.replace("'", "") for word in phonetics.common_words(COMMON_WORDS))
        self.words = _numbered([UNLISTED, *sorted(used.union(common))])
        self._rare_words = [*self.words, *[UNLISTED] * len(self.words)]
        self.settings = _numbered(name for at in prompts for name in settings(at))
        self.intents = _numbered(name for at in prompts for name in intents_at(at))
        self._taken = {id(at): set(intents_at(at)) for at in (it.at for it in given)}
        self._taken |= {id(at): set(intents_at(at)) for at in prompts}
        self._requests = [it for it in self._by_source["line"] if it.intent != TALK]
        heard = [*phonetics.common_words(3000), *map(str.lower, first_names())]
        self._ordinary = [
            (word, _UNMARKED._replace(is_name=entry_for(word).kind == FIRST_NAME)) for word in heard
        ]
        self._asides = [it for it in self._by_source["line"] if _is_unrelated(it)]

    def batches(self):
        """Each is of one length, so that nothing needs padding."""
        waiting = defaultdict(list)
        while True:
            (source,) = self._rng.choices(list(SHARES), list(SHARES.values()))
            given = self._by_source.get(source)
            lesson = self._varied(self._rng.choice(given)) if given else self._garbled()
            waiting[len(lesson.keys)].append(lesson)
            if len(waiting[len(lesson.keys)]) == BATCH:
                yield self._tensors(waiting.pop(len(lesson.keys)))

    def _varied(self, lesson):
        rng = self._rng
        standing = lesson.intent not in {it.intent for it in lesson.at.wanted}
        if lesson.at.kind == "ready" and standing and rng.random() < 0.4:
            at = rng.choice(self._prompts)
            lesson = lesson._replace(at=at) if lesson.intent in self._taken[id(at)] else lesson
        if lesson.intent != TALK and rng.random() < 0.1:
            lesson = _denied(lesson, rng)
        if rng.random() < 0.3 and len(lesson.keys) < 10:
            short = len(lesson.keys) < 2 or rng.random() < 0.35
            aside = rng.choice(self._by_source["remark"] if short else self._asides)
            lesson = _joined(lesson, aside, rng.random() < 0.5) if _is_plain(aside) else lesson
        keys, marks = list(lesson.keys), lesson.marks
        if rng.random() < 0.55:
            marks = [it._replace(**_UNWRITTEN) for it in marks]
        for at, (key, mark) in enumerate(zip(keys, marks, strict=True)):
            if key[0] != "{" and rng.random() < (0.3 if mark.is_name else 0.05) * (len(keys) > 3):
                others = _SMALL_WORDS if key in FUNCTION_WORDS else self._rare_words
                keys[at] = rng.choice(others)
        if lesson.intent == TALK and len(keys) > 3 and rng.random() < 0.25:
            # The recogniser listens for the words of requests, and so finds them in talk.
            keys[rng.randrange(len(keys))] = rng.choice(
                rng.choice(self._by_source["template"]).keys
            )
        return lesson._replace(keys=keys, marks=marks)

    def _garbled(self):
        """Talk as a recogniser gives it: scraps of requests, among ordinary words."""
        rng, words = self._rng, []
        lines, at = self._by_source["line"], rng.choice(self._prompts)
        if rng.random() < 0.6:  # much talk opens as a request does
            opening = rng.choice(self._requests)
            at, length = opening.at, min(rng.randint(1, 3), len(opening.keys) - 1)
            words += zip(opening.keys[:length], opening.marks, strict=False)
        ordinary, length = rng.choice((0.2, 0.45, 0.6)), len(words) + rng.randint(3, 11)
        while len(words) < length:
            if rng.random() < ordinary:
                words.append(rng.choice(self._ordinary))
            elif rng.random() < 0.4:
                words.append((rng.choice(_SMALL_WORDS), _UNMARKED))
            else:
                lesson = rng.choice(lines)
                start = rng.randrange(len(lesson.keys))
                scrap = slice(start, start + rng.randint(1, 2))
                words += zip(lesson.keys[scrap], lesson.marks[scrap], strict=True)
        marks = [mark._replace(**_UNWRITTEN) for _, mark in words]
        return Lesson([key for key, _ in words], marks, at, TALK, {}, "garbled")

    def _tensors(self, batch):
        prompt = np.zeros((len(batch), len(self.settings)), np.float32)
        taken = np.zeros((len(batch), len(self.intents)), bool)
        places = np.zeros((len(batch), len(batch[0].keys) + 1, len(SLOTS)), bool)
        for row, lesson in enumerate(batch):
            names = settings(lesson.at)
            kept = names if self._rng.random() < 0.9 else (names[0], *names[2:])
            prompt[row, [self.settings[name] for name in kept]] = 1
            taken[row, [self.intents[name] for name in self._taken[id(lesson.at)]]] = True
            for column, slot in enumerate(SLOTS):
                places[row, [at + 1 for at in lesson.places.get(slot, [-1])], column] = True
        rows = [[self.words.get(key, 0) for key in lesson.keys] for lesson in batch]
        marks = np.array([lesson.marks for lesson in batch], np.float32)
        meant = [self.intents[lesson.intent] for lesson in batch]
        return map(torch.tensor, (rows, marks, prompt, taken, meant, places))


_UNWRITTEN = dict.fromkeys(Marks._fields[-4:], False)
_UNMARKED = Marks(*[False] * len(Marks._fields))
_SMALL_WORDS = ("the", "a", "that", "to", "of", "in", "and", "it", "um", "is", "on", "with", "for")


def _numbered(names):
    return {name: at for at, name in enumerate(dict.fromkeys(names))}


def _is_plain(aside):
    values = any(it.rhymes or it.is_card for it in aside.marks)
    return not values and _TURNING.isdisjoint(aside.keys)


_TURNING = frozenset({"no", "yes", "yeah", "yep", "nope", "you", "youre", "your", PLAYER, LETTER})
_SUBJECTS = frozenset(
    {
        "the",
        "my",
        "its",
        "im",
        "ive",
        "i",
        "theres",
        "thats",
        "this",
        "we",
        "were",
        "he",
        "hes",
        "she",
        "shes",
        "theyre",
        PLAYERS_OWN,
    }
)


def _is_unrelated(lesson):
    """Talk that could be a reason given with a request, and leave its meaning alone."""
    statement = not any(it.in_question or it.after_break for it in lesson.marks)
    subject = lesson.keys[0] in _SUBJECTS or (lesson.marks[0].is_name and len(lesson.keys) > 2)
    return lesson.intent == TALK and statement and subject and len(lesson.keys) < 8


def _denied(lesson, rng):
    """A short request with a "not" or a "might" put in, which leaves it no request."""
    at, first = lesson.at, lesson.keys[0]
    moves = {it.intent for it in at.wanted + at.commands if it.costly or it in at.wanted}
    plain = len(lesson.keys) < 8 and not any(it.denies or it.after_break for it in lesson.marks)
    if not plain or at.kind == "yes-no" or at.kin_of(lesson.intent) not in moves | _STOPPING:
        return lesson
    if first in _DENIED_BY:
        place, word = 1, rng.choice(_DENIED_BY[first])
    elif lesson.source == "template" and first[0] != "{":
        place, word = 0, "dont"
    else:
        return lesson
    mark = _UNMARKED._replace(denies=True, in_writing=lesson.marks[0].in_writing)
    keys = (*lesson.keys[:place], word, *lesson.keys[place:])
    marks = (*lesson.marks[:place], mark, *lesson.marks[place:])
    return Lesson(keys, marks, at, TALK, {}, lesson.source)


_STOPPING = {"pause", "quit", "restart"}
_DENIED_BY = {
    **dict.fromkeys(("i", "we"), ("dont", "didnt", "might", "nearly", "wont", "wouldnt")),
    **dict.fromkeys(("im", "were", "ive", "weve", "everyones", "everybodys"), ("not", "nearly")),
    **dict.fromkeys(("ill", "lets", "thats", "its", "id"), ("not",)),
}


def _joined(lesson, aside, before):
    first, second = (aside, lesson) if before else (lesson, aside)
    marks = [*first.marks, second.marks[0]._replace(after_break=True), *second.marks[1:]]
    asked = second.marks[0].in_question
    shift = len(aside.keys) * before
    return lesson._replace(
        keys=(*first.keys, *second.keys),
        marks=[it._replace(in_question=asked, in_writing=True) for it in marks],
        places={slot: [at + shift for at in found] for slot, found in lesson.places.items()},
    )


def trained(teacher, vectors, steps):
    network = Network(vectors, len(teacher.settings), len(teacher.intents))
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, steps, pct_start=0.1)
    for _, batch in zip(range(steps), teacher.batches(), strict=False):
        rows, marks, prompt, taken, meant, places = batch
        scores, pointed = network(rows, marks, prompt)
        loss = nn.functional.cross_entropy(scores.masked_fill(~taken, -1e4), meant)
        astray = -pointed.log_softmax(1).masked_fill(~places, -1e4).logsumexp(1).sum(1)
        # Talk has no slots, but what it would point to shows when it is taken for a request.
        loss += 0.5 * (astray * (meant != teacher.intents[TALK])).mean()
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        schedule.step()
    return network.eval()


@torch.no_grad()
def save(network, teacher, path):
    def both(name):
        return torch.stack([getattr(network.gru, f"{name}_l0{way}") for way in ("", "_reverse")])

    words = network.words(torch.arange(len(teacher.words)))
    scales = words.abs().amax(1) / 127
    weights = {
        "word_scales": scales,
        "marks": 3 * network.marks.weight.T,
        "settings": network.settings.weight.T,
        "input": both("weight_ih").mT,
        "input_bias": both("bias_ih")[:, None],
        "state": both("weight_hh").mT,
        "state_bias": both("bias_hh")[:, None],
        "intents": network.intents.weight.T,
        "intents_bias": network.intents.bias,
        "slots": network.slots.weight.T,
        "slots_bias": network.slots.bias,
    }
    names = {"word": teacher.words, "setting": teacher.settings, "intent": teacher.intents}
    np.savez_compressed(
        path,
        words=(words / scales[:, None]).round().to(torch.int8).numpy(),
        **{name: each.half().contiguous().numpy() for name, each in weights.items()},
        **{f"{name}_names": "\n".join(each).encode() for name, each in names.items()},
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=22000)
    args = parser.parse_args()
    torch.manual_seed(0)
    rng = random.Random(0)
    teacher = Teacher(*lessons(rng), rng)
    network = trained(teacher, word_vectors(list(teacher.words)), args.steps)
    save(network, teacher, classifier.WEIGHTS)


if __name__ == "__main__":
    main()
