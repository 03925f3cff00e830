"""A card of Rhymes with Duck, and which one comes next."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicehost.phonetics import pronunciations

MOST_SEATS_FOR_RED = 5


@dataclass(frozen=True)
class DuckCard:
    word: str  # lower case
    phones: tuple[str, ...]  # the pinned ARPAbet pronunciation, with stress; see `sounded`
    side: str = ""  # "red", "green", or empty for both
    hint: str = ""
    level: str = ""  # "kids" if a seven-year-old knows it and several of its rhymes


def sounded(card: DuckCard) -> DuckCard:
    """A deck may leave the phones until a card is drawn, so that a long list starts at once."""
    return card if card.phones else replace(card, phones=pronunciations(card.word)[0])


def suits(card: DuckCard, seats: int, *, kids: bool) -> bool:
    side = "red" if seats <= MOST_SEATS_FOR_RED else "green"
    return card.side in ("", side) and (card.level == "kids" or not kids)


def next_place(deck: Sequence[DuckCard], drawn: Sequence[int], seats: int, *, kids: bool) -> int:
    """The first card for a table of this size that is least used, so a deck starts again."""
    places = [at for at, card in enumerate(deck) if suits(card, seats, kids=kids)]
    return min(places or range(len(deck)), key=Counter(drawn).__getitem__)


# Words that are two words. The dictionary's other variants (get, catch) are only accents.
_TWO_SOUNDS = (
    ("bass", "B EY1 S", "a bass guitar", "B AE1 S", "fishing for bass"),
    ("bow", "B OW1", "a bow and arrow", "B AW1", "take a bow"),
    ("close", "K L OW1 Z", "close the door", "K L OW1 S", "a close call"),
    ("content", "K AA1 N T EH0 N T", "a book's content", "K AH0 N T EH1 N T", "feeling content"),
    ("desert", "D EH1 Z ER0 T", "a sandy desert", "D IH0 Z ER1 T", "desert the ship"),
    ("does", "D AH1 Z", "that does it", "D OW1 Z", "bucks and does"),
    ("dove", "D AH1 V", "a white dove", "D OW1 V", "she dove in"),
    ("excuse", "IH0 K S K Y UW1 Z", "excuse me", "IH0 K S K Y UW1 S", "a poor excuse"),
    ("lead", "L IY1 D", "lead the way", "L EH1 D", "a lead pipe"),
    ("live", "L IH1 V", "where you live", "L AY1 V", "live music"),
    ("lives", "L IH1 V Z", "where she lives", "L AY1 V Z", "a cat's lives"),
    ("minute", "M IH1 N AH0 T", "wait a minute", "M AY0 N UW1 T", "a minute speck"),
    ("object", "AA1 B JH EH0 K T", "a small object", "AH0 B JH EH1 K T", "I object"),
    (
        "present",
        "P R EH1 Z AH0 N T",
        "a birthday present",
        "P R IH0 Z EH1 N T",
        "to present a prize",
    ),
    ("read", "R IY1 D", "read a book", "R EH1 D", "I have read it"),
    ("record", "R EH1 K ER0 D", "a world record", "R IH0 K AO1 R D", "to record a song"),
    ("route", "R UW1 T", "route, like root", "R AW1 T", "route, like rout"),
    ("row", "R OW1", "row a boat", "R AW1", "a blazing row"),
    ("sow", "S OW1", "sow the seeds", "S AW1", "piglets and their sow"),
    ("tear", "T IH1 R", "shed a tear", "T EH1 R", "tear the paper"),
    ("tears", "T IH1 R Z", "in floods of tears", "T EH1 R Z", "it tears easily"),
    ("use", "Y UW1 Z", "use a pencil", "Y UW1 S", "it's no use"),
    ("wind", "W IH1 N D", "a cold wind", "W AY1 N D", "wind the clock"),
    ("winds", "W IH1 N D Z", "strong winds", "W AY1 N D Z", "the road winds"),
    ("wound", "W UW1 N D", "bandage a wound", "W AW1 N D", "all wound up"),
)
TWO_SOUNDS = {
    word: (
        DuckCard(word, tuple(one.split()), hint=hint),
        DuckCard(word, tuple(other.split()), hint=other_hint),
    )
    for word, one, hint, other, other_hint in _TWO_SOUNDS
}
