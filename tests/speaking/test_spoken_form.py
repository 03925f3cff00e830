import pytest

from voicehost.speaking.spoken_form import spoken_form

SAID = {
    "World War II, World War I and WWII": "World War 2, World War 1 and World War 2",
    "a wife of Henry VIII.": "a wife of Henry the 8th.",
    "Elizabeth I's father": "Elizabeth the 1st's father",
    "Pope John XXIII and louis xiv": "Pope John the 23rd and louis the 14th",
    "King Olav V or Pius XII": "King Olav the 5th or Pius the 12th",
    "Henry Ⅷ": "Henry the 8th",
    "Jaws II, Act V, Super Bowl XLIX": "Jaws 2, Act 5, Super Bowl 49",
    "$5, $1 or $1,000.": "5 dollars, 1 dollar or 1,000 dollars.",
    "£1.50 or £0.01 or €2.00": "1 pound and 50 pence or 1 penny or 2 euros",
    "$2.5 million, £3m, 20 €": "2.5 million dollars, 3 million pounds, 20 euros",
    "in 1908, in 1066 or in 1900": "in 19 oh 8, in 10 66 or in 19 hundred",
    "between 1815 and 2012": "between 18 15 and 20 12",
    "1914\u20131918": "19 14 to 19 18",
    "the 1960s, the '80s, the 1800s": "the 19 sixties, the eighties, the 18 hundreds",
    "1½ cups, ¾ or 2/3": "1 and a half cups, 3 quarters or 2 thirds",
    "1 km, 6ft, 60 mph, 20°C": "1 kilometre, 6 feet, 60 miles an hour, 20 degrees Celsius",
    "No. 10, #1, 6 x 7, 5²": "number 10, number 1, 6 times 7, 5 squared",
    "a ___ day": "a blank day",
    "Nguyễn and Zoë": "Nguyen and Zoë",
}


@pytest.mark.parametrize("written", SAID)
def test_written_forms_are_said_as_a_person_would(written):
    assert spoken_form(written) == SAID[written]


@pytest.mark.parametrize(
    "text",
    [
        "Shall I go on? The part I missed. Ann I know. Henry I'm sure of.",
        "Malcolm X, vitamin C, an X-ray, a CD, Washington DC, size XL",
        "Di, Vi, Liv and Xi mix. Ben gets X.",
        "Scores: Ann 1200; Ben 3. Say no. 3 points each.",
        "in 2005, 24/7, 1,500 miles, 3.1415, 10s",
    ],
)
def test_what_only_looks_like_one_is_left_alone(text):
    assert spoken_form(text) == text
