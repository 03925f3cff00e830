"""The table as a page is given it. It holds no hidden answer, and nobody else's secret."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Button:
    label: str
    says: str  # pressing it is the same as typing this; one that ends in a space wants more
    menu: tuple["Button", ...] = ()  # if there are any, pressing it offers these instead


@dataclass(frozen=True)
class SeatView:
    name: str
    computer: bool = False
    score: int = 0  # points, or the height of a stack
    penalty: str = ""  # the penalty letters so far, such as "QU"
    chuck: bool = False
    answer: str = ""  # this round's revealed word
    note: str = ""  # such as "void", "no answer" or "secret word in"
    tiles: str | None = None  # the working pile, where the host keeps it: A-Z, ? BLANK, * STEAL
    id: int = 0
    presence: str = "playing"  # or "out"; a leaver has no seat
    ready: bool = False  # a word has been handed in
    mend: str = ""  # the start of a line that corrects this seat's word, if it can be corrected


@dataclass(frozen=True)
class GroupView:
    word: str
    players: tuple[str, ...]


@dataclass(frozen=True)
class OwnView:
    """What only this player may see."""

    name: str
    word: str = ""  # handed in, and not yet revealed
    target: str = ""  # the word that they are collecting tiles for
    needs: str = ""  # the letters of it that they lack


@dataclass(frozen=True)
class View:
    game: str = ""  # empty before one is chosen
    title: str = ""
    prompt: str = ""  # what the host is waiting for, in words
    card: str = ""
    hint: str = ""
    turn: str | None = None
    seats: tuple[SeatView, ...] = ()
    goal: int = 0  # the winning score or stack; 0 during set-up
    groups: tuple[GroupView, ...] = ()  # of the round last scored; singletons too
    groups_card: str = ""  # the card that those groups answered
    table: str | None = None  # the face-up tiles, sorted, where the host keeps them
    tin: int | None = None
    winners: tuple[str, ...] | None = None  # None until the game ends
    paused: bool = False
    buttons: tuple[Button, ...] = ()  # replies to this prompt
    secret_for: tuple[str, ...] = ()  # who may now send "secret <name> <word>"
    menu: tuple[Button, ...] = ()  # changes to the table and the scores
    ended: bool = False  # the host has said goodbye
    speed: float = 1.0
    volume: float = 0.7
    own: OwnView | None = None  # None in the public view
