"""The deck format: from a row to a card, and what would make one play badly."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from voicehost.decks.format import Checks, DeckFormat, Unreadable, choice_in, text_in, tidy
from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.tiles import TIN, can_spell, tile_spelling

LEVELS = ("easy", "hard", "kids")
LONGEST_QUESTION = MOST_ANSWERS = 500
LONGEST_ANSWER = 100

# "AC/DC" is one answer, and "grey/gray" is two.
_BETWEEN_ALTERNATIVES = re.compile(r"[,;]|\s+or\s+|\s+/\s+|(?<=\w{3})/(?=\w{3})")
_NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_PROGRAMS_LIST = re.compile(r"""\s*\[\s*(["'])(.*)["']\s*\]\s*""")  # ['red', 'blue']

_OTHER_NAMES = {
    "question": "questiontext prompt clue q front definition",
    "answers": "correctanswer rightanswer acceptedanswer answertext correct correctoption solution "
    "a back term",
    "lenient": "alternative alternativeanswer alternateanswer altanswer otheranswer alsoaccept",
}


def _entries(cell: str) -> tuple[str, ...]:
    if listed := _PROGRAMS_LIST.fullmatch(cell):
        cell = re.sub(r"""["']\s*,\s*["']""", "|", listed[2]) + "|"
    # A spreadsheet's user may put each answer on its own line in the cell.
    entries = tuple(filter(None, map(tidy, re.split(r"[|\n]", cell))))
    if len(entries) == 1 and "|" not in cell and re.search(r"[,;]| / ", _NOTE.sub("", entries[0])):
        raise Unreadable("separate the answers with |, or end a single answer with one")
    if max(map(len, entries), default=0) > LONGEST_ANSWER:
        raise Unreadable(f"an answer is over the limit of {LONGEST_ANSWER} characters")
    return entries


def _alternatives(entry: str) -> tuple[str, ...]:
    """The answers in an entry such as "seahorse or pipefish", without any note in brackets."""
    parts = map(tidy, _BETWEEN_ALTERNATIVES.split(_NOTE.sub("", entry)))
    return tuple(filter(None, parts)) or (entry,)


def _answers(cell: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The answers, and the entries that were taken apart, which still count as they stand."""
    entries = _entries(cell)
    if len(entries) == 1 and "|" in cell:
        return entries, ()
    answers = tuple(answer for entry in entries for answer in _alternatives(entry))
    return answers, tuple(entry for entry in entries if _alternatives(entry) != (entry,))


def qwordie_card(cells: dict[str, str]) -> QwordieCard:
    question = text_in(cells, "question", LONGEST_QUESTION)
    if not question:
        raise Unreadable("the question is missing")
    if "|" in question:  # the host would read these answers aloud
        raise Unreadable("the question has a |, which belongs only between answers")
    answers, taken_apart = _answers(cells["answers"])
    lenient = (*chain(*_answers(cells.get("lenient", ""))), *taken_apart)
    if not answers:
        raise Unreadable("the answers are missing")
    if len(answers) + len(lenient) > MOST_ANSWERS:
        raise Unreadable(f"it has more than the limit of {MOST_ANSWERS} answers")
    if not any(map(tile_spelling, answers)):
        raise Unreadable("no answer has a letter from A to Z; write numbers as words")
    level = choice_in(cells, "level", LEVELS)
    with suppress(Unreadable):  # a quiz has its own scale, and "medium" serves for both
        level = level or choice_in(cells, "difficulty", LEVELS)
    return QwordieCard(question, answers, level, lenient)


def _advice(card: QwordieCard, checks: Checks) -> Iterator[str]:
    show_answers = checks.show_answers
    taken_apart = [entry for entry in card.lenient if _alternatives(entry) != (entry,)]
    answers = [answer for answer in card.accepted if answer not in taken_apart]
    for entry in taken_apart:
        read = f" ('{entry}' as {', '.join(_alternatives(entry))})" if show_answers else ""
        yield f"an answer was split at a comma, slash or 'or', or lost a note in brackets{read}"

    def named(at: int) -> str:
        return f"answer {at + 1}" + (f" ('{answers[at]}')" if show_answers else "")

    unspellable = [at for at, answer in enumerate(answers) if not can_spell(answer, TIN)]
    if len(unspellable) == len(answers):
        shown = f" ({', '.join(answers)})" if show_answers else ""
        yield f"the tin can't spell any of this card's answers{shown}"
    else:
        yield from (f"the tin can't spell {named(at)}" for at in unspellable)
    first_with: dict[str, int] = {}
    for at, answer in enumerate(answers):
        if any(map(str.isdigit, answer)):
            yield f"{named(at)} has digits, which no tile can spell; write numbers as words"
        elif (first := first_with.setdefault(tile_spelling(answer), at)) != at:
            yield f"{named(at)} is a duplicate of {named(first)}"


FORMAT = DeckFormat(
    title="Qwordie",
    columns=("question", "answers", "level", "difficulty", "lenient"),
    required=("question", "answers"),
    free_text=("question", "answers"),
    card=qwordie_card,
    advice=_advice,
    identities=lambda card: [card.question.rstrip(".?! ")],
    aliases={name: column for column, names in _OTHER_NAMES.items() for name in names.split()},
    listed="answers",
)
