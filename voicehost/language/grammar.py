"""Phrasings as a tree of words and slots, so that one walk tries every template."""

from collections import defaultdict
from functools import cached_property, lru_cache
from typing import NamedTuple

from voicehost.language.expectation import Phrasing
from voicehost.language.sounds import sounds_of
from voicehost.language.templates import Expansion, expand, slot_of
from voicehost.language.tokens import keys_of, tokenise
from voicehost.phonetics import Accent


class Form(NamedTuple):
    """One sequence of words and slots that a phrasing allows."""

    phrasing: Phrasing
    template: int  # which of the phrasing's templates it is from
    expansion: Expansion
    steps: tuple[str, ...]  # each word's key, and each slot as it is written


class Node:
    """The forms that begin alike. It branches when first reached, as most nodes never are."""

    def __init__(self, forms: list[Form], depth: int = 0, slot: str = "") -> None:
        self.forms = forms
        self.depth = depth
        self.slot = slot  # the slot that leads here, if no word does
        self.endings = [form for form in forms if len(form.steps) == depth]

    @cached_property
    def words(self) -> dict[str, "Node"]:
        return self._branches(slots=False)

    @cached_property
    def slots(self) -> dict[str, "Node"]:
        return self._branches(slots=True)

    def _branches(self, *, slots: bool) -> dict[str, "Node"]:
        groups = defaultdict(list)
        for form in self.forms:
            if len(form.steps) > self.depth and is_slot(step := form.steps[self.depth]) == slots:
                groups[step].append(form)
        return {
            step: Node(forms, self.depth + 1, slot_of(step) or "") for step, forms in groups.items()
        }


class Grammar:
    def __init__(self, phrasings: tuple[Phrasing, ...]) -> None:
        self.phrasings = phrasings
        self.root = Node([form for phrasing in phrasings for form in forms_of(phrasing)])
        self._by_sound: dict[Accent, dict[str, tuple[str, ...]]] = {}

    @property
    def bare_word(self) -> Phrasing | None:
        """The phrasing that takes any one word by itself."""
        node = self.root.slots.get("{word}")
        return node.endings[0].phrasing if node and node.endings else None

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Each literal word's key, and the word as it is first written."""
        tokens = dict.fromkeys(token for form in self.root.forms for token in form.expansion)
        return dict(reversed([word for token in tokens for word in _words_in(token)]))

    def order(self, form: Form) -> tuple[int, int]:
        return self.phrasings.index(form.phrasing), form.template

    def homophones(self, word: str, accent: Accent) -> set[str]:
        """The keys of the literal words that sound like `word`."""
        if accent not in self._by_sound:
            index = self._by_sound[accent] = {}
            for key, written in self.spellings.items():
                for sound in sounds_of(written, accent):
                    index[sound] = (*index.get(sound, ()), key)
        by_sound = self._by_sound[accent]
        return {key for sound in sounds_of(word, accent) for key in by_sound.get(sound, ())}


compiled = lru_cache(maxsize=24)(Grammar)


@lru_cache(maxsize=512)
def forms_of(phrasing: Phrasing) -> tuple[Form, ...]:
    """Shared by every grammar that has the phrasing, so a standing command is expanded once."""
    forms: dict[Expansion, Form] = {}
    for number, template in enumerate(phrasing.templates):
        for expansion in expand(template):
            steps = tuple(step for token in expansion for step in _steps_in(token))
            steps = expansion if steps == expansion else steps
            forms.setdefault(expansion, Form(phrasing, number, expansion, steps))
    return tuple(forms.values())


def is_slot(token: str) -> bool:
    return token.startswith("{")


def _steps_in(token: str) -> list[str]:
    return [token] if is_slot(token) else [key for key, _ in _words_in(token)]


@lru_cache(maxsize=2048)
def _words_in(token: str) -> tuple[tuple[str, str], ...]:
    parts = () if is_slot(token) else tokenise(token)
    return tuple(zip(keys_of(parts), (part.raw for part in parts), strict=True))
