"""The rulings on what is the same sound, what rhymes, and how many syllables a word has."""

import pytest

from voicehost import phonetics

BOTH = ("us", "gb")


def phones(word):
    return phonetics.pronunciations(word)[0]


def match(first, second, accent="us", card=None):
    card_phones = phones(card) if card else ()
    said = (phonetics.pronunciation_for(word, card_phones, accent) for word in (first, second))
    return len({phonetics.sound_key(each, accent) for each in said}) == 1


def rhymes(word, card, accent="us"):
    said = phonetics.pronunciation_for(word, phones(card), accent)
    return phonetics.rhymes_with(said, phones(card), accent)


def pairs(text):
    return [tuple(pair.split("/")) for pair in text.split()]


@pytest.mark.parametrize("accent", BOTH)
@pytest.mark.parametrize(
    ("first", "second"),
    pairs(
        "toe/tow which/witch flour/flower prince/prints chance/chants hire/higher our/hour "
        "vial/vile peer/pier prophet/profit ensure/insure key/quay whine/wine eight/8 "
        "flavour/flavor pyjamas/pajamas litre/liter analyse/analyze café/cafe Toe/TOW nite/night"
    ),
)
def test_the_same_sound(first, second, accent):
    assert match(first, second, accent)


@pytest.mark.parametrize("accent", BOTH)
@pytest.mark.parametrize(
    ("first", "second"),
    pairs(
        "pin/pen luck/lock cat/cats cot/cart tot/taught full/fool winter/winner fines/finds "
        "enable/unable bird/bud insight/incite"
    ),
)
def test_near_is_not_same(first, second, accent):
    assert not match(first, second, accent)


@pytest.mark.parametrize(
    ("first", "second"),
    pairs(
        "saw/sore caught/court paw/poor sauce/source father/farther tuna/tuner spa/spar aunt/aren't"
    ),
)
def test_the_same_only_in_britain(first, second):
    assert match(first, second, "gb")
    assert not match(first, second, "us")


@pytest.mark.parametrize(("first", "second"), pairs("do/dew marry/merry fairy/ferry balm/bomb"))
def test_the_same_only_in_america(first, second):
    assert match(first, second, "us")
    assert not match(first, second, "gb")


@pytest.mark.parametrize("card", ["hot", "fort", "bought", "duck"])
def test_britain_tells_caught_from_cot_and_not_from_court_on_any_card(card):
    assert match("caught", "court", "gb", card)
    assert not match("caught", "cot", "gb", card)


def test_an_american_who_rhymes_caught_with_hot_says_cot():
    assert match("caught", "cot", card="hot")
    assert match("taught", "tot", card="hot")
    assert not match("caught", "cot", card="duck")


def test_a_word_takes_the_pronunciation_that_rhymes_with_the_card():
    assert match("read", "red", card="bed")
    assert not match("read", "reed", card="bed")
    assert match("read", "reed", card="seed")
    assert not match("read", "red", card="seed")
    assert match("zead", "zed", card="bed")
    assert match("zead", "zeed", card="seed")


def test_a_hurried_form_is_not_used_to_force_a_rhyme():
    assert not match("when", "win", card="pin")
    assert not match("printer", "prinner", card="dinner")
    assert not match("most", "mose", card="gross")


@pytest.mark.parametrize("accent", BOTH)
@pytest.mark.parametrize(
    ("word", "card"),
    pairs(
        "pants/chance dance/chance potluck/duck dog/frog frog/dog caught/taught cute/boot "
        "sour/flower towel/owl marry/carry borrow/sorrow palm/calm cost/frost"
    ),
)
def test_rhymes(word, card, accent):
    assert rhymes(word, card, accent)


@pytest.mark.parametrize("accent", BOTH)
@pytest.mark.parametrize(
    ("word", "card"), pairs("lock/duck cart/hot happy/tree borrow/toe hmm/gym")
)
def test_not_rhymes(word, card, accent):
    assert not rhymes(word, card, accent)


def test_rhymes_that_depend_on_the_accent():
    assert rhymes("door", "paw", "gb") and not rhymes("door", "paw", "us")
    assert rhymes("laugh", "scarf", "gb") and not rhymes("laugh", "scarf", "us")
    assert rhymes("sauce", "boss", "us") and not rhymes("sauce", "boss", "gb")


@pytest.mark.parametrize(
    ("word", "counts"),
    [
        ("duck", {1}),
        ("nunchuck", {2}),
        ("fire", {1, 2}),
        ("flower", {1, 2}),
        ("flour", {1, 2}),
        ("towel", {1, 2}),
        ("memory", {2, 3}),
        ("table", {2}),
        ("banana", {3}),
        ("ice cream", {2}),
    ],
)
def test_syllable_counts(word, counts):
    assert phonetics.syllable_counts(phones(word)) == counts


@pytest.mark.parametrize(
    ("accent", "card", "first", "second", "same"),
    [
        ("us", "lime", "time", "thyme", True),
        ("us", "fern", "tern", "turn", True),
        ("us", "bike", "mic", "mike", True),
        ("us", "toe", "faux", "foe", True),
        ("us", "adds", "cads", "kadz", True),
        ("us", "dove", "luv", "love", True),
        ("us", "plenty", "20", "twenty", True),
        ("us", "naughty", "40", "forty", True),
        ("us", "bird", "3rd", "third", True),
        ("us", "fun", "101", "one hundred one", True),
        ("us", "shelf", "12th", "twelfth", True),
        ("us", "thirst", "21st", "twenty first", True),
        ("us", "mean", "14", "40", False),
        ("gb", "plant", "aunt", "aren't", True),
        ("gb", "plant", "aunt", "ant", False),
        ("gb", "calm", "balm", "bomb", False),
        ("gb", "farmer", "calmer", "karma", True),
        ("gb", "bake", "shake", "sheik", True),
    ],
)
def test_answers_on_a_card_with_american_phones(accent, card, first, second, same):
    phones = phonetics.pronunciations(card)[0]
    said = [phonetics.pronunciation_for(word, phones, accent) for word in (first, second)]
    assert (len({phonetics.sound_key(way, accent) for way in said}) == 1) == same


def test_calm_rhymes_in_britain_however_its_card_is_pinned():
    for accent in BOTH:
        assert "palm" in phonetics.everyday_rhymes(
            phonetics.pronunciations("calm", accent)[0], "gb"
        )


@pytest.mark.parametrize(("word", "card"), [("tech", "deck"), ("bro", "toe"), ("vlog", "frog")])
def test_newer_words_are_everyday_rhymes(word, card):
    assert word in phonetics.everyday_rhymes(phonetics.pronunciations(card)[0], "us")
