"""What each Duck prompt listens for."""

from voicehost.dialogue.phrasings import YES, YES_OR_NO
from voicehost.games.duck.dialogue import phrasings as duck
from voicehost.games.duck.rules.card import DuckCard
from voicehost.language.expectation import Expectation


def ready(correctable: DuckCard | None, *, just_scored: bool = False) -> Expectation:
    """While the table thinks, the only word that it may give the host corrects the last round."""
    objection = (duck.MISHEARD, duck.OBJECTION) if just_scored else ()
    return Expectation(
        "ready",
        (duck.READY,),
        (*objection, duck.OWN_CARD, *duck.CARD_CHOICES),
        card=correctable.word if correctable else "",
        card_phones=correctable.phones if correctable else (),
        amid_chatter=True,
    )


def answer(
    card: DuckCard, speaker: str | None, likely: tuple[str, ...] = (), *, spelling: bool = False
) -> Expectation:
    # Bare letters sound like short words, so they are wanted only once spelling has been offered.
    ways = (duck.ANSWER, duck.SPELLED, duck.LETTERS) if spelling else (duck.ANSWER,)
    others = (duck.SAME_AS, duck.NO_ANSWER, duck.WAIT, duck.READY, duck.NAME_ALONE, duck.PARDON)
    return Expectation(
        "answer",
        ways,
        (duck.MISHEARD, duck.MISHEARD_AS, duck.SPELLED, *others),
        speaker=speaker,
        card=card.word,
        card_phones=card.phones,
        likely_words=likely,
    )


def secret(card: DuckCard) -> Expectation:
    others = (duck.SPELLED, duck.NO_ANSWER)
    return Expectation("answer", (duck.ANSWER,), others, card=card.word, card_phones=card.phones)


def name_check(card: DuckCard, speaker: str) -> Expectation:
    """Where the name was only a nudge, its owner is likely to come straight out with their word."""
    others = (duck.ANSWER, duck.SPELLED, duck.NO_ANSWER, duck.WAIT, duck.READY)
    return Expectation(
        "yes-no", YES_OR_NO, others, speaker=speaker, card=card.word, card_phones=card.phones
    )


def choice(card: DuckCard, speaker: str | None, offered: tuple[str, ...]) -> Expectation:
    return Expectation(
        "choice",
        (duck.PICK, duck.NEITHER, duck.PICK_LETTER),
        (YES, duck.SPELLED, duck.ANSWER),
        speaker=speaker,
        card=card.word,
        card_phones=card.phones,
        likely_words=offered,
    )


def own_card(speaker: str | None, *, just_scored: bool = False) -> Expectation:
    # Any bare word is the card, but "ready" is habit, and "no" objects to the last reveal.
    commands = (*duck.CARD_CHOICES, duck.READY, *((duck.MISHEARD,) if just_scored else ()))
    return Expectation("card", (duck.OWN_CARD, duck.BARE_CARD), commands, speaker=speaker)
