import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicehost.speaking.phonemes import transcribe
from voicehost.speaking.pieces import LONGEST_PIECE, pieces_of, script_of
from voicehost.speech import Letter, Pronounced, line, plain, spelled


def texts(said, **options):
    return [plain(piece.parts) for piece in pieces_of(said, **options)]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (("Ben, tow. Cy?",), ["Ben,", "tow.", "Cy?"]),
        (("Dr. Who gets 2.5 points!",), ["Dr. Who gets 2.5 points!"]),
        (
            line("It is ace: {s}, as in the ace of spades.", s=spelled("ace")),
            ["It is ace:", *"ACE", "as in the ace of spades."],
        ),
        (
            ("Name a country in South America that has a coast on the Pacific Ocean.",),
            ["Name a country in South America", "that has a coast on the Pacific Ocean."],
        ),
        (("... ?",), []),
    ],
)
def test_a_line_is_cut_where_a_reader_would_breathe(said, expected):
    assert texts(said) == expected


def test_the_article_before_a_letter_is_not_read_as_a_letter():
    first, letter = pieces_of(line("Is there a {b}?", b=Letter("B")))
    assert script_of(first.parts)[-1] == ("a", ("AH0",))
    assert letter.parts == (Letter("B"),)


def test_phonetic_letters_become_words():
    assert texts(spelled("ox"), phonetic_letters=True) == ["oscar,", "x-ray"]


@pytest.mark.parametrize(
    ("phones", "ending"), [("K AE1 T", "T S"), ("R AA1 S", "S IH0 Z"), ("JH OW1", "OW1 Z")]
)
def test_a_pinned_name_takes_its_possessive(phones, ending):
    (piece,) = pieces_of(line("{name}'s turn", name=Pronounced("X", tuple(phones.split()))))
    (_, said), rest = script_of(piece.parts)
    assert " ".join(said).endswith(ending)
    assert rest == (" turn", ())


def test_phones_that_are_not_arpabet_leave_the_text_to_be_read():
    assert script_of((Pronounced("duck", ("D", "]]")), Letter("É"))) == [("duck", ()), ("É", ())]


@pytest.mark.parametrize(
    ("word", "phones", "symbols"),
    [
        ("cot", "K AA1 T", "k|'0|t"),
        ("spa", "S P AA1", "s|p|'A:"),
        ("dog", "D AO1 G", "d|'0|g"),
        ("walk", "W AO1 K", "w|'O:|k"),
        ("also", "AO1 L S OW0", "'O:|l|s|oU"),
        ("card", "K AA1 R D", "k|'A@|d"),
        ("story", "S T AO1 R IY0", "s|t|'O:|r|i"),
        ("hurry", "HH ER1 IY0", "h|'3:|r|i"),
    ],
)
def test_american_phones_become_the_british_symbols_that_the_voices_know(word, phones, symbols):
    assert transcribe(tuple(phones.split()), word, "espeak") == symbols


@given(
    st.lists(
        st.text(max_size=200) | st.sampled_from(["[[", "]]", "<a>", "x" * 500, "9" * 80]),
        max_size=5,
    )
)
def test_any_text_becomes_short_pieces_with_no_markup(parts):
    for text in texts(tuple(parts)):
        assert len(text) <= 2 * LONGEST_PIECE
        assert text.isprintable()
        assert not set(text) & set("[]<>")


@given(st.text("abc ,.?;", max_size=300))
def test_no_word_is_lost(text):
    assert [c for c in "".join(texts((text,))) if c.isalpha()] == [c for c in text if c.isalpha()]
