"""Decks as people and spreadsheets save them give the same cards; doubtful ones name the row."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicehost.decks.format import Unreadable
from voicehost.decks.reader import parse_deck
from voicehost.errors import UserError
from voicehost.games import deck_formats, load_deck
from voicehost.games.duck.rules.card import DuckCard, sounded
from voicehost.games.qwordie.rules.card import QwordieCard

DUCK = "word,side,hint,phones\ncafé,red,a café's terrace,\nbow,,take a bow,B AW1\n"
DUCK_CARDS = (
    DuckCard("café", ("K", "AH0", "F", "EY1"), "red", "a café's terrace"),
    DuckCard("bow", ("B", "AW1"), "", "take a bow"),
)
QWORDIE = 'question,answers,level\n"A colour, any primary one",Red|Yellow|Blue,easy\n'
QWORDIE_CARDS = (QwordieCard("A colour, any primary one", ("Red", "Yellow", "Blue"), "easy"),)


@pytest.fixture
def load(tmp_path):
    def load(content, game="duck"):
        path = tmp_path / "deck.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        cards = load_deck(game, path)
        return tuple(map(sounded, cards)) if game == "duck" else cards

    return load


@pytest.mark.parametrize("separator", [",", ";", "\t", " , "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings_line_ends_and_separators(load, encoding, line_end, separator):
    text = DUCK.replace(",", separator).replace("\n", line_end)
    assert load(text.encode(encoding)) == DUCK_CARDS


@pytest.mark.parametrize(
    "text",
    [
        "Our deck,,,\nWords\n,,,\n" + DUCK + ",,,\n\n",
        "sep=,\n" + DUCK.rstrip(),
        DUCK.replace("word,side,hint", " WORD , Side,Hint (optional)"),
        DUCK.replace("café,red", "  CAFE\u0301\u00a0, RED ").replace("'", "\u2019"),
        DUCK.replace("B AW1", "b aw"),
        DUCK.replace("red", "Red.").replace("\nbow", "\n\uff42\uff4f\uff57"),
        f"```csv\n{DUCK}```\n",
        DUCK.replace("take a bow", '"take a\nbow"'),
        DUCK.replace("\nbow", "\nword,side,hint,phones\nbow"),
        ",hint,word,notes,phones,side\n1,a café's terrace,café,x,,red\n2,take a bow,bow,,B AW1\n",
    ],
)
def test_untidy_duck_decks(load, text):
    assert load(text) == DUCK_CARDS


@pytest.mark.parametrize(
    "text",
    [
        QWORDIE,
        "Questions\n\nQuestion;Answer;Level\nA colour, any primary one; Red | Yellow|Blue| ;EASY",
        QWORDIE.replace("Red|Yellow|Blue", '"Red\nYellow\nBlue"'),
    ],
)
def test_qwordie_decks(load, text):
    assert load(text, "qwordie") == QWORDIE_CARDS


@pytest.mark.parametrize(
    "text",
    [
        "cat\nbed\ntoe",
        "Cat\r\n\r\n BED \r\ntoe\r\n",
        "cat, bed, toe\n",
        "cat,,\nbed,,\ntoe,,\n",
        "1. cat\n2. bed\n3. toe\n",
        "Our words, March\n\n- cat\n- bed\n- toe\n",
        "Our words\ncat\nbed\ntoe\n",
        "Words for Sunday's game\n\nWord\ncat\nbed\ntoe\n",
        "Animals\nword\ncat\nbed\ntoe\n",
    ],
)
def test_bare_lists(load, text):
    assert [card.word for card in load(text)] == ["cat", "bed", "toe"]


@pytest.mark.parametrize(
    "words", [["bird", "word", "cat"], ["cat", "question", "side"], ["ice cream", "hot dog"]]
)
def test_a_bare_list_loses_no_word_to_a_header_or_a_title(load, words):
    assert [card.word for card in load("\n".join(words))] == words


def test_a_word_that_the_dictionary_lacks_is_sounded_out(load):
    assert load("blape") == (DuckCard("blape", ("B", "L", "EY1", "P")),)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no cards"),
        ("word,side\n,\n", "no cards"),
        ("word,side\ncat,red\n\nbed,blue\n", "row 4: the side must be red, green or empty"),
        ("word,side\n,red\n", "row 2: the word is missing"),
        ("word\ncat\ncat/hat\n", "row 3: the word must be in Latin letters"),
        ("word,phones\ncat,K A T\n", "row 2: the phones must be ARPAbet"),
        ("word,hint\ncat,a cat, purring\n", "row 2: it has more cells than the header"),
        ('word,hint\ncat,"a cat\nbed,a bed\n', "row 2: a quotation mark opens"),
        ('word,hint\ncat,"a cat\nbed,"a bed"\n', "row 2: a quotation mark opens"),
        ('word,hint,side\ncat,"a\ncat",red\nbed,,blue\n', "row 3: the side"),
        ("word,Word\ncat,bed\n", "row 1: the header has two columns named word"),
        ("cat,red\nbed,green\n", "row 1: there are several columns, but no header"),
        ("cat - a pet\nbed - for sleep\n", "row 1: there are several columns, but no header"),
        ("word,side\na,x\nb,x\nc,x\n", "row 2: .* lists 2 more"),
        (QWORDIE, "not a Rhymes with Duck deck"),
        (b"PK\x03\x04...", "is no .xlsx, .xls or .ods file; save it as CSV"),
        (b"%PDF-1.7\x81", "it is PDF"),
        ('[{"word": "cat"}]', "it is JSON"),
        (b"word\ncat\n\x01\x02\nbed", "row 3: it holds control characters"),
        ("x" * 41, "row 1: the word is over the limit"),
        ("cat\n" + "x" * 10_001, "row 2: it is over the limit"),
        ("word\n" + "cat\n" * 20_001, "limit of 20,000 cards"),
        ("cat\n" * 20_001, "limit of 20,000 cards"),
        ("\n" * 200_001, "limit of 200,000 rows"),
        ("x" * (5 * 2**20 + 1), "limit of 5 MB"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_errors_name_the_row_and_the_cause(load, content, message):
    with pytest.raises(UserError, match=message):
        load(content)


@pytest.mark.parametrize("game", ["duck", "qwordie"])
@pytest.mark.parametrize(
    "text",
    [
        "question,answers,level\nA pet, any pet,zebra|yak\n",
        "question,answers\nA pet,zebra,yak\n",
        "question,answers,,\nA pet,zebra,yak,\n",
        'question,answers\nA pet,"zebra, yak"\n',
        "question,answers\nzebra|yak,A pet\n",
        "question,answers\n,zebra|yak\n",
        'question,answers\n"A pet,zebra|yak\n"A bird",owl\n',
        "question,beasts\nA pet,zebra|yak\n",
        "A pet,zebra,yak\nA bird,owl\n",
        "question,answers\nA {{c1::zebra}} has stripes,yak\n",
        "question,answers\nA pet,zebra" + "a" * 100,
    ],
)
def test_no_error_quotes_an_answer(load, text, game):
    with pytest.raises(UserError) as error:
        load(text, game)
    assert "zebra" not in str(error.value) and "yak" not in str(error.value)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(UserError, match="no such file"):
        load_deck("duck", tmp_path / "absent.csv")
    with pytest.raises(UserError, match="folder"):
        load_deck("duck", tmp_path)


PIECES = [*',;\t\n\r"|\0 é-', "word", "side", "phones", "question", "answers", "red", "cat", "AH1"]
HEADERS = ["", "word,side,hint,phones\n", "question;answers;level\n"]
DECK_LIKE = st.builds(
    lambda header, pieces, encoding: (header + "".join(pieces)).encode(encoding, "replace"),
    st.sampled_from(HEADERS),
    st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=25),
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
)


@settings(max_examples=300)
@given(st.binary() | DECK_LIKE)
def test_any_bytes_give_playable_cards_or_a_message(data):
    try:
        deck = parse_deck(data, deck_formats())
    except Unreadable as error:
        assert error.problem.sentence("deck").isprintable()
        return
    assert deck.cards or deck.errors
    for _, card in deck.cards:
        is_duck = isinstance(card, DuckCard)
        assert sounded(card).phones if is_duck else card.question and all(card.answers)
