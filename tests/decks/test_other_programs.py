"""Workbooks, quiz files and flash cards are read as meant, or stopped or warned of by row."""

import datetime
import io
import zipfile

import openpyxl
import pytest

from voicehost import phonetics
from voicehost.decks.format import Unreadable
from voicehost.decks.reader import parse_deck, playable_cards
from voicehost.decks.table import rows_of
from voicehost.games import deck_formats


def read(content):
    return parse_deck(content.encode() if isinstance(content, str) else content, deck_formats())


def cards(content):
    deck = read(content)
    assert deck.errors == []
    return [getattr(card, "word", 0) or (card.question, *card.answers) for _, card in deck.cards]


def said(problems):
    return " ".join(problem.sentence("deck") for problem in problems)


def xlsx(*sheets, stray=None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for place, rows in enumerate(sheets):
        sheet = book.create_sheet() if place else book.active
        for row in rows:
            sheet.append(row)
    if stray:
        book.active[stray] = "x"
    book.save(file)
    return file.getvalue()


def ods(rows):
    def cell(text):
        lines = "".join(f"<text:p>{line}</text:p>" for line in text.split("\n"))
        return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<x><table:table table:name="a">{body}</table:table></x>')
    return file.getvalue()


PETS = [("Spell a pet, any pet.", "cat", "dog"), ("Spell a nut.", "pecan")]
PET_ROWS = [["Spell a pet, any pet.", "cat\ndog"], ["Spell a nut.", "pecan"]]


@pytest.mark.parametrize(
    "content",
    [
        xlsx([["Our quiz"], [], ["Question", "Answers"], *PET_ROWS]),
        xlsx([["Read me first"]], [[None, "question", "answer"], *([None, *r] for r in PET_ROWS)]),
        xlsx(PET_ROWS),
        ods([["question", "answers"], *PET_ROWS]),
        "Question;Answer;Answer 2;Answer 3\nSpell a pet, any pet.;cat;;dog\nSpell a nut.;pecan",
        "question;answer;answer\nSpell a pet, any pet.;cat;dog\nSpell a nut.;pecan",
        "difficulty;question;correct_answer;incorrect_answers\n"
        "medium;Spell a pet, any pet.;cat|dog;yak\neasy;Spell a nut.;pecan;pear",
        "question;answers\nSpell a pet, any pet.;['cat', 'dog']\nSpell a nut.;['pecan']",
        "Question;A;B;C;Answer\nSpell a pet, any pet.;cat;yak;dog;A, C\nSpell a nut.;a;pecan;c;b",
        "Question - max 120;Answer 1;Answer 2;Answer 3;Correct answer(s)\n"
        "Spell a pet, any pet.;cat;dog;yak;1,2\nSpell a nut.;pear;fig;pecan;pecan",
        "question;answer_1;answer_2;answer_3;correct_index\n"
        "Spell a pet, any pet.;cat;dog;yak;1 2\nSpell a nut.;pear;fig;pecan;3",
        "#separator:Colon\nSpell a pet, any pet.:cat|dog\nSpell a nut.:pecan",
        "Term\tDefinition\ncat|dog\tSpell a pet, any pet.\npecan\tSpell a nut.",
        "cat|dog\tSpell a pet, any pet.\npecan\tSpell a nut.",
        "Spell a pet, any pet.\tcat|dog\nSpell a nut.\tpecan\n",
        'Frage,Antwort\n"Spell a pet, any pet.",cat|dog\nSpell a nut.,pecan\n',
        "Pets and nuts\n1;Spell a pet, any pet.;cat|dog\n2;Spell a nut.;pecan\n",
        "#separator:tab\n#html:true\n#notetype column:1\n#tags column:4\n"
        "Basic\tSpell a <b>pet</b>,&nbsp;any pet.\t<div>cat</div><div>dog</div>\tpets\n"
        'Basic\t"<span style=""color: red"">Spell</span> a nut&#46;"\tpecan<br />[sound:a.mp3]\t\n',
    ],
    ids=lambda content: repr(content[:25]) if isinstance(content, str) else "workbook",
)
def test_quizzes(content):
    assert cards(content) == PETS


@pytest.mark.parametrize(
    "question", ["Is a<b and c>d?", "What does <b> mean?", "Who owns AT&T; or R&D?", "1 plus 1"]
)
def test_what_only_looks_like_markup_or_numbering_is_kept(question):
    assert cards(f"question,answers\n{question},two\n2 plus 2,four")[0] == (question, "two")


@pytest.mark.parametrize(
    "content",
    [
        "1 bun\n2 hat\n3 toe",
        "1,bun\n2,hat\n3,toe",
        "1.\tbun\n2.\that\n3.\ttoe",
        "(1) bun\n(2) hat\n(3) toe",
        "#1 - bun\n#2 - hat\n#3 - toe",
        "Our words\n1.bun\n2.hat\n3.toe",
        "word\n1 bun\n2 hat\n3 toe",
        "bun hat toe",
        "1. bun 2. hat 3. toe",
        "Cards\nbun\nhat\ntoe",
        "Cards\nBun\nHat\nToe",
        "start_word\nbun\nhat\ntoe",
        "Card,Hint\nbun,\nhat,\ntoe,",
        "card,word\n1,bun\n2,hat\n3,toe",
        "word,clue,term\nbun,,\nhat,,\ntoe,,",
        xlsx([["bun"], ["hat"], ["toe"]]),
    ],
    # A workbook's bytes hold the time, and every worker must find the same names.
    ids=lambda content: repr(content[:25]) if isinstance(content, str) else "workbook",
)
def test_lists(content):
    assert cards(content) == ["bun", "hat", "toe"]


def test_a_word_with_a_number_or_like_a_header_stays_a_card():
    assert cards("card\n7 up\nterm\nback") == ["card", "7 up", "term", "back"]
    assert cards("front,back,cake") == ["front", "back", "cake"]


def test_numbers_and_dates_in_a_workbook_are_as_shown():
    rows = [["question", "answers"], [1984, "Orwell"], [datetime.date(2001, 5, 4), "Friday"]]
    assert cards(xlsx(rows)) == [("1984", "Orwell"), ("4 May 2001", "Friday")]


def test_rows_in_two_encodings_both_come_out_right():
    mixed = "question,answers\nA name,Zoë\n".encode() + "A cake,éclair\n".encode("cp1252")
    assert cards(mixed) == [("A name", "Zoë"), ("A cake", "éclair")]
    assert read(mixed).notes == []
    assert cards(mixed + "\u201cA\u201d,Ána".encode())[1:] == [("A cake", "éclair"), ('"A"', "Ána")]


def test_a_mac_roman_letter_that_windows_lacks_stops_at_its_row():
    with pytest.raises(Unreadable) as error:
        read("question,answers\nA,b\nA topping,crème\n".encode("mac_roman"))
    assert error.value.problem.row == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("question,answers,notes\nA bird, not a hen.,owl|emu", "row 2: the question runs on"),
        ("question,answers,notes\nA bird, not a hen,owl|emu", "row 2: the question runs on"),
        ("question,answer,answer 2\nOf 1,000 birds which hoots?,owl", "row 2: the question runs"),
        ("question, answers, notes\nIn Peru, what hoots?, owl", "row 2: the question runs on"),
        ("A big bird,emu\nIn Peru, what hoots?,owl\nA wise bird,owl", "row 2: it has more than"),
        (xlsx([[], ["word", "side"], ["a\nb", "red"], ["bun", "blue"]]), "row 4: the side must"),
    ],
    ids=lambda content: repr(content[:40]) if isinstance(content, str) else "a workbook",
)
def test_stops(content, message):
    assert message in said(read(content).errors)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        *(
            (f"question,answers\nA,b\nA word,{word}".encode("mac_roman"), "row 3: a letter here")
            for word in ("café", "piñata", "Zoë", "jamón", "Zürich", "Martín", "it\u2019s")
        ),
        ("question,answers,notes\nA colour,red, blue", "row 2: the answers may run on"),
        ("Animals\ncat\ndog", "row 1: this is taken as a card"),
        ("chat\tcat\nchien\tdog", "column 1 as the question and column 2 as the answers"),
        ('Who is this? <img src="a.png">\tBo', "row 1: its picture or sound is left out"),
        (xlsx([["word"], ["bun"]], [["word"], ["hat"]]), "only sheet 1 is read"),
    ],
    ids=lambda content: repr(content[-12:]),
)
def test_warnings(content, message):
    assert message in said(read(content).notes)


@pytest.mark.parametrize(
    "content",
    [
        "question,answers,notes\nA maker,Škoda,Czech\n",
        "question,answers\nWho\u2019s \u201cRené\u201d \u2013 O\u2019Neil?,Zoë\n".encode("cp1252"),
        "question, answers, notes\nA pet, guinea pig, small\nA city, Washington D.C., large\n",
    ],
)
def test_no_false_alarms(content):
    deck = read(content)
    assert not deck.errors and [note for note in deck.notes if note.row != 1] == []


@pytest.mark.parametrize("stray", ["XFD1048576", "Z100000"])
def test_a_stray_cell_in_a_far_corner_is_refused(stray):
    with pytest.raises(Unreadable, match="limit of 2,000,000 cells"):
        read(xlsx([["word"], ["bun"]], stray=stray))


def before_play(tmp_path, text):
    warned = []
    (tmp_path / "ours.csv").write_text(text)
    playable_cards(tmp_path / "ours.csv", read(text).format, deck_formats(), warned.append)
    return warned


def test_play_warns_briefly_and_of_guesses_first(tmp_path):
    rows = "".join(f"Pet {number},zebra or yak\n" for number in range(5))
    warned = before_play(tmp_path, rows)
    assert warned[0].startswith("ours.csv: it has no header")
    assert warned[1].startswith("ours.csv, row 1: an answer was split")
    assert warned[3:] == ["ours.csv has 3 more to warn of: run voicehost deck check."]
    assert "zebra" not in "".join(warned)
    assert "row 2: 'orange' has too few" in before_play(tmp_path, "cake\norange")[0]


def test_a_long_list_is_not_sounded_out_before_play(tmp_path, monkeypatch):
    asked, real = set(), phonetics.in_dictionary
    monkeypatch.setattr(phonetics, "in_dictionary", lambda word: asked.add(word) or real(word))
    text = "cake\n" * 40 + "blape\n"
    before_play(tmp_path, text)
    assert "blape" not in asked and read(text).cards[-1][1].phones == ()


def test_a_list_that_is_no_deck(tmp_path):
    (tmp_path / "list.csv").write_text(
        "sep=;\nOur clips\nFile;Card;notes\na&amp.wav;;x\n;;\nb;duck"
    )
    assert list(rows_of(tmp_path / "list.csv", ("file", "card"))) == [
        (4, {"file": "a&amp.wav"}),
        (6, {"file": "b", "card": "duck"}),
    ]
