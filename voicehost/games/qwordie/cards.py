"""The deck format: from a row to a card, and what would make one play badly."""

import re
from collections.abc import Iterator

from voicehost.decks import limits
from voicehost.decks.format import Checks, DeckFormat, choice_in, text_in
from voicehost.decks.problems import Unreadable
from voicehost.decks.text import tidy
from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.tiles import TIN, can_spell, tile_spelling


def _answers(cell: str) -> tuple[str, ...]:
    # A spreadsheet's user may put each answer on its own line in the cell.
    pieces = re.split(r"[|]" if "|" in cell else r"\n", cell)
    answers = tuple(filter(None, map(tidy, pieces)))
    if not answers:
        raise Unreadable("the answers are missing")
    if len(answers) == 1 and "|" not in cell and re.search(r"[,;]| / ", answers[0]):
        raise Unreadable("separate the answers with |, or end a single answer with one")
    if len(answers) > limits.ANSWERS:
        raise Unreadable(f"it has more than the limit of {limits.ANSWERS} answers")
    if max(map(len, answers)) > limits.ANSWER_LENGTH:
        raise Unreadable(f"an answer is over the limit of {limits.ANSWER_LENGTH} characters")
    if not any(map(tile_spelling, answers)):
        raise Unreadable("no answer has a letter from A to Z; write numbers as words")
    return answers


def qwordie_card(cells: dict[str, str]) -> QwordieCard:
    question = text_in(cells, "question", limits.QUESTION_LENGTH)
    if not question:
        raise Unreadable("the question is missing")
    if "|" in question:  # the host would read these answers aloud
        raise Unreadable("the question has a |, which belongs only between answers")
    answers = _answers(cells["answers"])
    lenient = _answers(cells["lenient"]) if tidy(cells.get("lenient", "")) else ()
    level = choice_in(cells, "level", ("easy", "hard", "kids"))
    return QwordieCard(question, answers, level, lenient)


def _advice(card: QwordieCard, checks: Checks) -> Iterator[str]:
    show_answers = checks.show_answers

    def named(at: int) -> str:
        return f"answer {at + 1}" + (f" ('{card.accepted[at]}')" if show_answers else "")

    unspellable = [at for at, answer in enumerate(card.accepted) if not can_spell(answer, TIN)]
    if len(unspellable) == len(card.accepted):
        shown = f" ({', '.join(card.accepted)})" if show_answers else ""
        yield f"the tin can't spell any of this card's answers{shown}"
    else:
        yield from (f"the tin can't spell {named(at)}" for at in unspellable)
    first_with: dict[str, int] = {}
    for at, answer in enumerate(card.accepted):
        if any(map(str.isdigit, answer)):
            yield f"{named(at)} has digits, which no tile can spell; write numbers as words"
        elif (first := first_with.setdefault(tile_spelling(answer), at)) != at:
            yield f"{named(at)} is a duplicate of {named(first)}"


FORMAT = DeckFormat(
    title="Qwordie",
    columns=("question", "answers", "level", "lenient"),
    required=("question", "answers"),
    free_text=("question", "answers"),
    card=qwordie_card,
    advice=_advice,
    identities=lambda card: [card.question.rstrip(".?! ")],
    aliases={"difficulty": "level"},
)
