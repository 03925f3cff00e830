"""Letters and tiles, said every way."""

from string import ascii_uppercase

import pytest

from tests.language.prompts import expecting, spoken, typed
from voicehost.language.letters import LETTER_NAMES, NATO
from voicehost.language.parser import parse

SPELLING = expecting("[{word}] {letters}")
TAKING = expecting("take [a|the] {tile}")


@pytest.mark.parametrize("letter", ascii_uppercase)
def test_every_name_of_every_letter(letter):
    for name in (*LETTER_NAMES[letter], NATO[letter], f"{letter} as in {NATO[letter]}"):
        assert spoken(f"take {name}", TAKING) == f"it {letter}"


@pytest.mark.parametrize(
    ("words", "letters"),
    [
        ("bee el you e", "blue"),
        ("bravo l uniform e for egg", "blue"),
        ("b um l then u [unk] e", "blue"),
        ("zed oh owe", "zoo"),
        ("haitch i double l", "hill"),
        ("double l a m a", "llama"),
        ("double you a x ray", "wax"),
        ("v a c double u m", "vacuum"),
        ("double u as in whiskey e", "we"),
        ("d as in bravo e for banana", "bb"),
        ("k as in night", "k"),
        ("x as in fox", "x"),
        ("l l", "ll"),
        ("oh a k", "oak"),
        ("um r e d", "red"),
        ("tea e a", "tea"),
        ("are a are e", "rare"),
        ("r e b sorry d", "red"),
        ("r e b no r e d", "red"),
        ("r e b sorry r e d", "red"),
        ("r e b oops d", "red"),
        ("r e b i mean d", "red"),
        ("h i l twice", "hill"),
        ("o x oscar x ray", "ox"),
        ("m a m a", "mama"),
    ],
)
def test_spoken_letters(words, letters):
    assert spoken(words, SPELLING) == f"it {letters}"


@pytest.mark.parametrize("line", ["B L U E", "B-L-U-E", "b,l,u,e", "B.L.U.E.", "B, L, U and E"])
def test_typed_letters(line):
    assert typed(line, SPELLING) == "it blue"


@pytest.mark.parametrize("word", ["lima", "november", "india", "golfer"])
def test_a_word_of_the_phonetic_alphabet_can_itself_be_spelled(word):
    assert typed(" ".join(word.upper()), SPELLING) == f"it {word}"
    assert spoken(" ".join(NATO[letter] for letter in word.upper()), SPELLING) == f"it {word}"


@pytest.mark.parametrize(
    ("words", "letters", "word"),
    [
        ("blue b l u e", "blue", "blue"),
        ("blue b l o o", "bloo", "blue"),
        ("bee b e e", "bee", "bee"),
        ("tea t e a", "tea", "tea"),
        ("see s e a", "sea", "see"),
        ("well w e double l", "well", "well"),
        ("india i n d e a", "indea", "india"),
    ],
)
def test_a_word_said_first_is_not_part_of_its_spelling(words, letters, word):
    assert spoken(words, SPELLING) == f"it {letters} {word}"


@pytest.mark.parametrize("words", ["thank you", "how are you", "l i and e"])
def test_talk_is_not_a_spelling(words):
    assert spoken(words, SPELLING) is None


@pytest.mark.parametrize(("hand", "letters"), [("WET", "we"), ("UUWE", "uue")])
def test_the_tiles_tell_a_spoken_w_from_two_us(hand, letters):
    assert spoken("double u e", expecting("{letters}", hand=hand)) == f"it {letters}"


@pytest.mark.parametrize("templates", [("{word}", "{letters}"), ("{letters}", "{word}")])
def test_one_typed_token_is_a_word_unless_it_is_one_letter(templates):
    def slots(line):
        return dict(parse(line, expecting(*templates), typed=True).slots)

    assert slots("blue") == {"word": "blue"}
    assert slots("tea") == {"word": "tea"}
    assert slots("B") == {"letters": "b"}


def test_typed_letters_need_no_spaces_where_nothing_else_fits():
    assert typed("spelled Sea", expecting("spelled {letters}")) == "it sea"


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("take a", "it A"),
        ("take a b", "it B"),
        ("take the blank", "it ?"),
        ("take ?", "it ?"),
        ("take a steal", "it *"),
        ("take *", "it *"),
        ("take double u", "it W"),
        ("take b sorry d", "it D"),
        ("take b as in a boat", "it B"),
        ("take the E's", "it E"),
        ("take the bees", "it B"),
        ("take b for now", "it B"),
        ("take b d", None),
    ],
)
def test_tiles(words, meant):
    assert typed(words, TAKING) == meant


@pytest.mark.parametrize(
    ("line", "letters"),
    [
        ("A blank E", "a?e"),
        ("A, blank, E", "a?e"),
        ("A, a blank and E", "a?e"),
        ("B, a blank and G", "b?g"),
        ("B A blank E", "ba?e"),
        ("a blank, C and E", "?ce"),
        ("C, A and a blank", "ca?"),
        ("A, the blank for C, E", "ace"),
        ("A, blank as a C, E", "ace"),
        ("C, A and a blank for T", "cat"),
        ("A C E, using my blank for the C", "ace"),
        ("A blank E, with the blank as C", "ace"),
    ],
)
def test_a_blank_can_be_said_among_the_letters(line, letters):
    assert typed(line, SPELLING) == f"it {letters}"
    assert spoken(line.lower().replace(",", ""), SPELLING) == f"it {letters}"


def test_a_speller_without_an_a_says_a_blank():
    assert spoken("b a blank g", expecting("{letters}", hand="BG?")) == "it b?g"


def test_a_word_may_come_with_a_note_about_its_blank():
    assert typed("spell ace, using my blank for the C", expecting("spell {word}")) == "it ace"


def test_a_player_is_no_example_of_another_letter():
    assert spoken("a c e for di", expecting("{letters} for {player}")) == "it ace Di"
    assert spoken("e for di", expecting("{letters}")) != "it d"
