"""The built-in Qwordie deck is big enough, speakable and playable."""

import csv
import re
from collections import Counter
from importlib.resources import files

import pytest

from tests.games.qwordie.dialogue.tables import dealt
from voicehost.decks.format import Checks
from voicehost.games import load_deck
from voicehost.games.qwordie.cards import FORMAT
from voicehost.games.qwordie.rules.card import answer_spelled
from voicehost.games.qwordie.rules.tiles import BLANK, TIN, can_spell, tile_spelling


@pytest.fixture(scope="module")
def rows():
    """Read as plain CSV, because the deck reader would tidy away the slips that we look for."""
    text = (files("voicehost.games.qwordie") / "cards.csv").read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))


@pytest.fixture(scope="module")
def cards(rows):
    return [(row["question"], accepted(row)) for row in rows]


def accepted(row):
    return "|".join(filter(None, (row["answers"], row["lenient"]))).split("|")


def repeated(items):
    return [item for item, count in Counter(items).items() if count > 1]


def test_there_are_enough_cards_of_each_level(rows):
    levels = Counter(row["level"] for row in rows)
    assert set(levels) == {"easy", "hard", "kids"}
    assert levels["easy"] >= 150
    assert levels["hard"] >= 100
    assert levels["kids"] >= 120


def test_every_row_has_just_the_four_columns(rows):
    assert {tuple(row) for row in rows} == {("question", "answers", "level", "lenient")}


def test_no_question_is_repeated(cards):
    assert repeated(tile_spelling(question) for question, _ in cards) == []


def test_no_card_lists_the_same_tiles_twice(cards):
    assert [question for question, answers in cards if repeated(map(tile_spelling, answers))] == []


def test_questions_are_one_short_sentence_without_digits_symbols_or_abbreviations(cards):
    for question, _ in cards:
        assert re.fullmatch(r"Spell [A-Za-z ,'-]+\.", question), question
        assert not re.search(r"[A-Z]{2}", question), question
        assert len(question.split()) <= 20, question


def test_answers_are_plain_words(cards):
    for _, answers in cards:
        for answer in answers:
            assert re.fullmatch(r"[^\W\d_]+([ '-][^\W\d_]+)*", answer), answer


def test_no_question_contains_one_of_its_answers_even_inside_a_word(rows):
    """A child's answers are so short that only a whole word gives one away: "that" holds "hat"."""
    given_away = [
        (row["question"], answer)
        for row in rows
        for answer in accepted(row)
        if re.search(rf"\b{answer}\b" if row["level"] == "kids" else answer, row["question"], re.I)
    ]
    assert given_away == []


def test_every_card_offers_a_choice(rows):
    assert [row["question"] for row in rows if len(row["answers"].split("|")) < 3] == []


def test_every_childs_card_has_a_real_answer_of_at_most_five_letters(rows):
    for row in rows:
        if row["level"] == "kids" and "day" not in row["question"]:
            assert min(map(len, row["answers"].split("|"))) <= 5, row["question"]


def test_every_card_has_a_short_answer_that_needs_no_blank(cards):
    letters = TIN.replace(BLANK, "")
    for question, answers in cards:
        short = [answer for answer in answers if len(tile_spelling(answer)) <= 7]
        assert any(can_spell(answer, letters) for answer in short), question


def test_the_tin_can_spell_every_answer(cards):
    assert [
        answer for _, answers in cards for answer in answers if not can_spell(answer, TIN)
    ] == []


@pytest.mark.parametrize(
    ("cell", "answers"),
    [
        ("otter or beaver", ("otter", "beaver")),
        ("Bern (city)|Zurich", ("Bern", "Zurich")),
        ("Lima (Peru, in the west)", ("Lima",)),
        ("mum/mom", ("mum", "mom")),
        ("cat|dog, fox; hen", ("cat", "dog", "fox", "hen")),
        ("cat|dog\nfox|hen", ("cat", "dog", "fox", "hen")),
        ("AC/DC|Queen", ("AC/DC", "Queen")),
        ("trick or treat|", ("trick or treat",)),
        ("Washington, D.C.|", ("Washington, D.C.",)),
    ],
)
def test_a_cell_is_read_as_its_writer_meant_it(cell, answers):
    assert FORMAT.card({"question": "Spell it.", "answers": cell}).answers == answers


@pytest.mark.parametrize("entry", ["Washington, D.C.", "trick or treat", "colo(u)r"])
def test_an_entry_that_is_taken_apart_still_counts_whole_and_is_warned_of(entry):
    card = FORMAT.card({"question": "Spell it.", "answers": f"{entry}|other"})
    assert answer_spelled(entry, card)
    [warning] = FORMAT.advice(card, Checks(knows=bool))
    assert "split" in warning
    assert entry not in warning


def test_childrens_cards_stay_out_of_what_a_seed_deals():
    def order(deck, **options):
        table = dealt(cards=deck, shuffle=True, **options)
        return [(card["question"], card["level"]) for card in table.stored().deck]

    deck = load_deck("qwordie", None)
    assert order(deck) == order([card for card in deck if card.level != "kids"])
    assert order(deck)[0][0] == "Spell a playing card that is known by a name instead of a number."
    assert {level for _, level in order(deck, level="kids")} == {"kids"}
