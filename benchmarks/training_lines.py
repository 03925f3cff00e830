"""Labelled lines as lessons for the classifier: the corpus, the templates and lines/training."""

import random
import re
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from benchmarks.understanding import Case, cases, host_for
from voicehost import phonetics
from voicehost.hearing.slots.people import first_names
from voicehost.language.everyday import corpus
from voicehost.language.everyday.classifier import SLOTS, Marks, described, fills_for
from voicehost.language.everyday.query import Query
from voicehost.language.expectation import Expectation
from voicehost.language.grammar import forms_of
from voicehost.language.sentence import Sentence
from voicehost.language.tokens import tokenise

SET_UP = "new game|yes|duck"
# Prompts that only the corpus has lines for.
OTHER_PROMPTS = (
    *(("duck", setup) for setup in (SET_UP, "new game", "ready|wave|no")),
    *(("duck", f"ready|wave|{line}") for line in ("No dawdling", "I said brave")),
    ("duck", f"{SET_UP}|no|Ann|that's everyone"),
    *(("qwordie", setup) for setup in ("skip card", "take K and pass|steal", "quit", "pause")),
    ("qwordie", "take K and pass|steal from Di"),
    ("qwordie", "take A|spell A C E|no"),
)
# A label names whose word it is, or which word, where the line often doesn't.
WITHOUT_A_VALUE = {
    "correction": ("no, I said {word}", "you misheard {player}", "no"),
    "answer": ("same",),
    "same_as": ("same",),
    "spell": ("spell {letters}", "{player} spells {word}", "spell {word}"),
}
PER_ROW, PER_PHRASING, PER_LINE = 6, 8, 2  # lessons


class Lesson(NamedTuple):
    keys: tuple[str, ...]
    marks: tuple[Marks, ...]
    at: Expectation
    intent: str
    places: dict[str, list[int]]  # the words at which each slot's value is found
    source: str  # "line" for one written in full; else "template", "remark" or "row"


def lessons(rng: random.Random, lines=None):
    lines = cases("training") if lines is None else lines
    setups = [(game, tuple(setup.split("|"))) for game, setup in OTHER_PROMPTS]
    setups += sorted({(each.game, each.setup) for each in lines})
    prompts = [host_for(Case(game, "", setup, "", "")).expectation for game, setup in setups]
    found = [*_of_corpus(prompts, rng), *_of_templates(prompts, rng), *_of_lines(lines, rng)]
    return prompts, [each for each in found if each]


def _of_lines(lines, rng):
    for case in lines:
        at = host_for(case).expectation
        yield _labelled(case.said, case.meant, at, "line")
        for _ in range(PER_LINE - 1):
            moved, swap = _with_another_card(at, f"{case.said} {case.meant}", rng)
            yield _labelled(swap(case.said), swap(case.meant), moved, "line")


def _labelled(text, meant, at, source):
    if meant == "ignore":
        return _lesson(text, corpus.TALK, {}, at, source)
    slots = 3  # a label's values are already written into it
    if not (match := corpus.read_line(meant, slots, at)):
        return None
    values = dict(match.intent.slots)
    if lesson := _lesson(text, match.intent.name, values, at, source):
        return lesson
    values.setdefault("word", values.get("letters", ""))
    for label in WITHOUT_A_VALUE.get(match.intent.name, ()):
        if (found := corpus.documented(label, values, at)) and values["word"] != "?":
            other = found[1].intent
            if lesson := _lesson(text, other.name, dict(other.slots), at, source):
                return lesson
    return None


def _lesson(text, intent, values, at, source):
    """None where a value isn't among the words."""
    said = Sentence(text, tokenise(text), at, typed=True)
    if not said.tokens or not values.keys() <= set(SLOTS):
        return None
    if "\n" not in values.get("names", "\n"):  # a list of one
        values = {slot.replace("names", "name"): value for slot, value in values.items()}
    places = {
        slot: [
            start
            for start in range(len(said.tokens))
            if any(_plain(it.value) == _plain(value) for it in fills_for(said, slot, start))
        ]
        for slot, value in values.items()
    }
    if not all(places.values()):
        return None
    return Lesson(*zip(*described(Query(said)), strict=True), at, intent, places, source)


def _plain(value):
    return value.lower().removesuffix("'s")


def _with_another_card(at, text, rng):
    """The same prompt for another card, and a function that puts its rhymes into a line."""
    if not at.card:
        return at, str
    rhymes = ()
    while len(rhymes) < 8:
        card = rng.choice(phonetics.common_words(3000)[100:])
        if phonetics.in_dictionary(card):
            phones = phonetics.pronunciations(card)[0]
            rhymes = [it for it in phonetics.everyday_rhymes(phones, at.accent)[:40] if it != card]
    old = Sentence("", (), at, typed=True)
    words = sorted({*re.findall(r"[a-z]+", text.lower()), *at.likely_words} - {at.card})
    swaps = dict(zip(filter(old.rhyme, words), rng.sample(rhymes, 8), strict=False))
    swaps[at.card] = card
    revealed = tuple(swaps.get(word, word) for word in at.likely_words)
    moved = replace(at, card=card, card_phones=phones, likely_words=revealed)
    return moved, lambda line: re.sub(r"\w+", lambda it: swaps.get(it[0].lower(), it[0]), line)


def _of_corpus(prompts, rng):
    where = defaultdict(list)
    for at in prompts:
        for section in corpus.corpus_at(at).labelled:
            where[section].append(at)
    for section, places in where.items():
        taking = {
            label: [at for at in places if corpus.with_samples(label, at)] for label in section.uses
        }
        for examples in section.by_row():
            for example in rng.choices(examples, k=min(2 + len(examples) // 2, PER_ROW)):
                if not example.for_host:
                    at, source = rng.choice(places), example.meant.replace(corpus.TALK, "row")
                    yield _lesson(_filled(example, at, rng)[0], corpus.TALK, {}, at, source)
                elif taking[example.meant]:
                    at = rng.choice(taking[example.meant])
                    text, values = _filled(example, at, rng)
                    if found := corpus.documented(example.meant, values, at):
                        meant = found[1].intent
                        yield _lesson(text, meant.name, dict(meant.slots), at, "row")


def _of_templates(prompts, rng):
    where = defaultdict(list)
    for at in prompts:
        for phrasing in at.wanted + at.commands:
            where[phrasing].append(at)
    for phrasing, places in where.items():
        forms = [it.expansion for it in forms_of(phrasing) if "{text}" not in it.expansion]
        for words in rng.choices(forms, k=PER_PHRASING * bool(forms)):
            at = rng.choice(places)
            text, values = _filled(corpus.Example(words, "", frozenset(), False, False), at, rng)
            values = {slot: values[slot] for slot in values if f"{{{slot}}}" in " ".join(words)}
            yield _lesson(text, phrasing.intent, values, at, "template")


def _filled(example, at, rng):
    """An example's text with random values in its slots, and those values as a label has them."""
    players = rng.sample(at.players, len(at.players)) or ["Ann"]
    values, words = {}, []
    for word in example.words:
        if word[0] == "{":
            name = corpus.slot_name(word)
            value = _value(name.rstrip("23"), at, players[0 if name == "player" else -1], rng)
            values[name.replace("rhyme", "word")] = value
            word = value + word.partition("}")[2]
        words.append(word)
    return " ".join(words) + "?" * example.asked, values


def _value(slot, at, player, rng):
    common = rng.choice(phonetics.common_words(4000)[300:])
    rhymes = phonetics.everyday_rhymes(at.card_phones, at.accent) if at.card_phones else ()
    match slot:
        case "player" | "other_player" | "speaker":
            return at.speaker if slot == "speaker" and at.speaker else player
        case "revealed" if at.likely_words:
            return rng.choice(at.likely_words)
        case "rhyme" | "word" | "revealed":
            rhyming = rhymes and (slot != "word" or rng.random() < 0.8)
            return rng.choice(rhymes) if rhyming else common
        case "name" | "names":
            count = rng.randint(1, 4) if slot == "names" else 1
            *others, last = rng.sample(list(first_names()), count)
            return f"{', '.join(others)} and {last}" if others else last
        case "letters":
            return " ".join(common[:6].upper())
        case "number":
            return rng.choice(("2", "3", "10", "two", "three", "five", "twenty"))
        case _:
            return rng.choice("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
