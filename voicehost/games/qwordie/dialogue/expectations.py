"""What each Qwordie prompt listens for. Built from face-up tiles alone, never from the card."""

from dataclasses import replace

from voicehost.dialogue.phrasings import NO
from voicehost.games.qwordie.dialogue import phrasings
from voicehost.language.expectation import Expectation, Phrasing

_MENDS = (*phrasings.CORRECTIONS, phrasings.MORE_LETTERS, phrasings.ONE_MORE, phrasings.RESPELL)


def standing(virtual: bool) -> tuple[Phrasing, ...]:
    return phrasings.ANY_TILES + (phrasings.VIRTUAL_TILES if virtual else phrasings.PHYSICAL_TILES)


def turn(speaker: str | None, hand: str, on_offer: str) -> Expectation:
    commands = (phrasings.MISHEARD, phrasings.TILE_ALONE, phrasings.OBJECTION)
    return Expectation(
        "turn", phrasings.TURN, commands, speaker=speaker, hand=hand, on_offer=on_offer
    )


def victim(speaker: str, hand: str, on_offer: str) -> Expectation:
    wanted = (phrasings.VICTIM, phrasings.CANCEL)
    return Expectation(
        "turn", wanted, phrasings.TURN, speaker=speaker, hand=hand, on_offer=on_offer
    )


def loot(speaker: str, hand: str, on_offer: str) -> Expectation:
    return replace(victim(speaker, hand, on_offer), wanted=(phrasings.LOOT, phrasings.CANCEL))


def declaration() -> Expectation:
    return Expectation("declaration", phrasings.DECLARATION, amid_chatter=True)


def speller() -> Expectation:
    return Expectation("player", (phrasings.SPELLER, phrasings.CANCEL), phrasings.DECLARATION)


def spelling(speaker: str | None, hand: str, *, begun: bool, virtual: bool) -> Expectation:
    wanted = (phrasings.LETTERS, phrasings.CANCEL, *((phrasings.FINISHED,) if begun else ()))
    commands = (*(_MENDS if begun else (phrasings.WHOLE_WORD,)), *_moves(virtual))
    return Expectation("spelling", wanted, commands, speaker=speaker, hand=hand)


def mending(speaker: str, hand: str, virtual: bool, typed: bool) -> Expectation:
    """After a no, a script finds itself back at its turn. A voice is about to say letters."""
    kind = "spelling" if not typed else "turn" if virtual else "declaration"
    wanted = (*_MENDS, phrasings.CANCEL, phrasings.LETTERS)
    stray = (phrasings.PLAIN_YES, NO) if typed else ()  # which would otherwise be whole words
    commands = (*_moves(virtual), phrasings.WHOLE_WORD, *stray)
    awaited = None if kind == "declaration" else speaker
    return Expectation(kind, wanted, commands, speaker=awaited, hand=hand)


def read_back(speaker: str, hand: str, virtual: bool, typed: bool) -> Expectation:
    # Aloud, the other moves would only compete with the yes.
    afresh = phrasings.SPELL if virtual and not typed else _moves(virtual)
    # A speller who had only paused is as likely to go on as to say no.
    going_on = (phrasings.LETTERS, phrasings.MORE_LETTERS, phrasings.ONE_MORE)
    wanted = (phrasings.PLAIN_YES, NO, *going_on)
    commands = (*phrasings.CORRECTIONS, phrasings.RESPELL, phrasings.CANCEL, *afresh)
    return Expectation("yes-no", wanted, commands, speaker=speaker, hand=hand)


def confirmation(virtual: bool, on_offer: str) -> Expectation:
    commands = (phrasings.CANCEL, *_moves(virtual), *((phrasings.RETAKE,) if virtual else ()))
    return Expectation("yes-no", (phrasings.PLAIN_YES, NO), commands, on_offer=on_offer)


def _moves(virtual: bool) -> tuple[Phrasing, ...]:
    """A player may drop a spelling or a question just by making another move."""
    return phrasings.TURN if virtual else phrasings.DECLARATION


def for_kind(kind: str, tiles: str = "") -> Expectation:
    """The expectation of a prompt with no game history, for a player who holds these tiles."""
    hand = tiles.upper()
    own = {
        "turn": turn(None, hand, ""),
        "declaration": declaration(),
        "spelling": spelling(None, hand, begun=False, virtual=True),
    }[kind]
    return replace(own, commands=own.commands + standing(virtual=kind != "declaration"))
