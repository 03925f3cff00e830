"""The deck format: from a row to a card, and what would make one play badly."""

import re
from collections.abc import Iterator

from voicehost import phonetics
from voicehost.decks.format import Checks, DeckFormat, Unreadable, choice_in, text_in, tidy
from voicehost.games.duck.rules.card import DuckCard, sounded
from voicehost.games.duck.rules.legality import legal_rhymes

LONGEST_WORD = MOST_PHONES = 40
LONGEST_HINT = 200
ENOUGH_RHYMES = 3
_WORD = re.compile(r"(?=.*[a-z])[a-z0-9 '.-]+")


def _phones(word: str, cells: dict[str, str]) -> phonetics.Phones:
    given = tidy(cells.get("phones", "")).strip("/[] ").split()
    if not given:
        return ()  # sounded out when the card is drawn
    if len(given) > MOST_PHONES:
        raise Unreadable(f"it has more than the limit of {MOST_PHONES} phones")
    if phones := phonetics.pinned(word, given):
        return phones
    raise Unreadable("the phones must be ARPAbet with a vowel, such as D AH1 K, or empty")


def duck_card(cells: dict[str, str]) -> DuckCard:
    word = text_in(cells, "word", LONGEST_WORD).lower().strip("\"'.!? ")
    if not word:
        raise Unreadable("the word is missing")
    if not _WORD.fullmatch(phonetics.normalise(word)):
        raise Unreadable("the word must be in Latin letters, without commas, brackets or symbols")
    side = choice_in(cells, "side", ("red", "green"))
    hint = text_in(cells, "hint", LONGEST_HINT)
    # Any other level is the deck's own business, as this column once went unread.
    level = "kids" if tidy(cells.get("level", "")).lower() == "kids" else ""
    return DuckCard(word, _phones(word, cells), side, hint, level)


def _advice(card: DuckCard, checks: Checks) -> Iterator[str]:
    knows, accent, card = checks.knows, checks.accent, sounded(card)
    parts = phonetics.normalise(card.word).replace("-", " ").split()
    if len(parts) > 2:
        yield f"'{card.word}' is dealt as one card; give each word a row, or a hint its own column"
    if not all(map(knows, parts)):
        yield f"the recogniser doesn't know '{card.word}'"
    listed = all(map(phonetics.in_dictionary, parts))
    if not listed and card.phones == phonetics.pronunciations(card.word)[0]:
        phones = " ".join(card.phones)
        yield f"'{card.word}' is not in the dictionary, so check its phones: {phones}"
    rhymes = [rhyme for rhyme in legal_rhymes(card, accent) if knows(rhyme)]
    if len(rhymes) < ENOUGH_RHYMES:
        found = f"only {' and '.join(rhymes)}" if rhymes else "none"
        yield f"'{card.word}' has too few everyday rhymes that the recogniser knows ({found})"


def _identities(card: DuckCard) -> list[str]:
    """A word may be on each side, or twice with different sounds: bow and bow."""
    sides = [card.side] if card.side else ["red", "green"]
    return [f"{card.word} {sounded(card).phones} {side}" for side in sides]


FORMAT = DeckFormat(
    title="Rhymes with Duck",
    columns=("word", "side", "hint", "phones", "level"),
    required=("word",),
    free_text=("word", "hint"),
    card=duck_card,
    advice=_advice,
    identities=_identities,
    aliases=dict.fromkeys(("startword", "rhymeword", "cardword", "card", "term"), "word"),
    advised_before_play=30,  # finding a card's rhymes takes a fiftieth of a second
)
