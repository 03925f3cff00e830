"""The parser against the phrasings that the games really use."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.language.prompts import PLAYERS
from voicehost.games.lone_prompts import KINDS, for_kind
from voicehost.language import matching
from voicehost.language.expectation import Expectation, phrasing
from voicehost.language.parser import parse, read_typed
from voicehost.language.templates import SLOTS, expand, slot_of

PROMPTS = {kind: replace(for_kind(kind, "duck"), players=PLAYERS) for kind in KINDS}
EVERY_SLOT = Expectation(
    "test",
    tuple(phrasing(slot, f"[it's] {{{slot}}} [now]") for slot in sorted(SLOTS)),
    (phrasing("spell", "{player} [{word}] {letters} {names}"),),
    players=("Ann", "O'Brien", "<b>", "李明", "?"),
)

# What is said for each slot, and the value that it should give.
SAMPLES = {
    "word": ("truck", "truck"),
    "player": ("Ben", "Ben"),
    "other_player": ("Cy", "Cy"),
    "tile": ("k", "K"),
    "letter": ("m", "M"),
    "new_letter": ("n", "N"),
    "letters": ("t r u c k", "truck"),
    "number": ("seven", "7"),
    "name": ("Sally", "Sally"),
    "names": ("Sally and Tom", "Sally\nTom"),
    "text": ("route 66", "route 66"),
}

ANYWHERE = {
    "repeat": "repeat",
    "what's the card": "card",
    "scores": "scores",
    "whose turn": "whose_turn",
    "help": "help",
    "undo": "undo",
    "allow it": "allow",
    "pause": "pause",
    "carry on": "carry_on",
    "quit": "quit",
}


@pytest.mark.parametrize(
    ("kind", "line", "name", "slots"),
    [
        ("ready", "ready", "ready", {}),
        ("answer", "luck", "answer", {"word": "luck"}),
        ("answer", "my word is luck", "answer", {"word": "luck"}),
        ("answer", "spelled L U C K", "answer_spelled", {"letters": "luck"}),
        ("answer", "no answer", "no_answer", {}),
        ("answer", "wait", "wait", {}),
        ("turn", "take B", "take", {"tile": "B"}),
        ("turn", "take blank", "take", {"tile": "?"}),
        ("turn", "take steal", "take", {"tile": "*"}),
        ("turn", "tin", "tin", {}),
        ("turn", "steal B from Ann", "steal", {"tile": "B", "player": "Ann"}),
        ("turn", "spell B L U E", "spell", {"letters": "blue"}),
        ("turn", "spell blue", "spell_word", {"word": "blue"}),
        ("turn", "pass", "pass", {}),
        ("turn", "take B and pass", "take_and_pass", {"tile": "B"}),
        ("turn", "skip card", "skip", {}),
        ("declaration", "Ann spells B L U E", "spell", {"player": "Ann", "letters": "blue"}),
        ("declaration", "skip card", "skip", {}),
        ("yes-no", "yes", "yes", {}),
        ("yes-no", "no", "no", {}),
        *(
            (kind, *row)
            for kind in ("ready", "answer", "choice")
            for row in [
                ("Ben said tow", "correction", {"player": "Ben", "word": "tow"}),
                ("spell the card", "spell_card", {}),
            ]
        ),
        *(
            (kind, *row)
            for kind in ("turn", "spelling")
            for row in [
                ("my tiles", "tiles", {}),
                ("Ben's tiles", "tiles", {"player": "Ben"}),
                ("table", "table", {}),
                ("is there a B", "is_there", {"tile": "B"}),
            ]
        ),
    ],
)
def test_the_lines_that_scripts_rely_on(kind, line, name, slots):
    for text, typed in ((line, True), (line.lower(), False)):
        meant = parse(text, PROMPTS[kind], typed=typed)
        assert (meant.name, dict(meant.slots)) == (name, slots)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "wake"])
@pytest.mark.parametrize("prefix", ["", "host ", "Host, "])
@pytest.mark.parametrize("typed", [True, False])
def test_the_commands_that_work_at_any_prompt(kind, prefix, typed):
    meant = {line: parse(prefix + line, PROMPTS[kind], typed=typed).name for line in ANYWHERE}
    assert meant == ANYWHERE


@pytest.mark.parametrize("kind", KINDS)
def test_every_expansion_parses_back_to_its_intent(kind):
    """Or to an earlier phrasing's, where two phrasings of one prompt share the very words."""
    prompt = PROMPTS[kind]
    owners = {}
    for each in prompt.wanted + prompt.commands:
        for template in each.templates:
            for tokens in expand(template):
                owners.setdefault(tokens, each.intent)
    wrong = []
    for tokens, name in owners.items():
        slots = {slot: SAMPLES[slot][1] for slot in map(slot_of, tokens) if slot}
        line = " ".join(tokens).format(**{slot: SAMPLES[slot][0] for slot in slots})
        for typed in (True,) if "text" in slots else (True, False):
            meant = parse(line if typed else line.lower(), prompt, typed=typed)
            if not meant or (meant.name, dict(meant.slots)) != (name, slots):
                wrong.append((line, typed, meant))
    assert wrong == []


PIECES = (
    "host um oh no sorry double as in for a b you and Ann 's luck take spell seat 2 ? * - , . [unk]"
)
# Built from code points, which starts faster than st.text and includes lone surrogates.
CHARACTER = (st.integers(0, 0x7F) | st.integers(0, 0x3FF) | st.integers(0, 0x1FFFF)).map(chr)
TEXT = st.lists(CHARACTER, max_size=12).map("".join)
PROMPT = st.sampled_from([*PROMPTS.values(), EVERY_SLOT, EVERY_SLOT])
LINES = st.lists(st.sampled_from(PIECES.split()) | TEXT).map(" ".join)


@given(LINES, PROMPT, st.booleans())
def test_any_text_gives_a_known_intent_with_no_empty_slot_or_nothing(text, prompt, typed):
    meant = parse(text, prompt, typed=typed)
    if meant:
        assert meant.name in {each.intent for each in prompt.wanted + prompt.commands}
        assert all(slot in SLOTS and value for slot, value in meant.slots)


@given(TEXT.filter(lambda name: any(map(str.isalnum, name))))
def test_any_player_can_be_named(name):
    prompt = Expectation("test", (phrasing("it", "same as {player}"),), players=(name,))
    assert parse(f"same as {name}", prompt, typed=True)["player"] == name


@pytest.mark.parametrize("piece", ["oh ", "a ", "um ", "b no ", "x-", "'", "luck "])
@pytest.mark.parametrize("repeats", [45, 100_000])
def test_the_work_on_a_long_line_is_bounded(monkeypatch, piece, repeats):
    steps = []
    take_step = matching._after
    monkeypatch.setattr(matching, "_after", lambda *a, **k: steps.append(1) or take_step(*a, **k))
    heard = read_typed(piece * repeats + "7x", PROMPTS["spelling"])
    assert heard.action == "ask"
    assert len(steps) < 20_000
