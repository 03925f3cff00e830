"""What the host asks while a word is spelled, read back and mended."""

from voicehost.dialogue.scene import YES_NO_BUTTONS, Prompt
from voicehost.games.qwordie.dialogue import expectations, wording
from voicehost.games.qwordie.dialogue.progress import Spelling
from voicehost.games.qwordie.dialogue.spelling import makeable
from voicehost.games.qwordie.rules.state import Game
from voicehost.games.qwordie.rules.tiles import lacking, tile_name
from voicehost.speech import joined, line, spelled
from voicehost.view import Button

BETWEEN_LETTERS = 2.0  # seconds of silence, beyond the pause that hearing allows, that end a word
CANCEL_BUTTON = Button("Cancel", "cancel")

_SPELLING_HELP = (
    "Say the letters by name, or as in the phonetic alphabet, and take your time. "
    "Say done when you've finished, or cancel."
)
_MENDING_HELP = line(
    "To mend a letter, say: not {old}, {new}. Or say: letter two is {new}. You can also add or "
    "remove a letter, spell it all again, or cancel.",
    old=tile_name("P"),
    new=tile_name("T"),
)


def spelling_prompt(game: Game, draft: Spelling, brief: bool, phonetic: bool) -> Prompt:
    name, hand = game.seats[draft.seat].name, game.hand
    if draft.stage == "who":
        asked = line("Who is spelling?")
        ways = line("Say the speller's name, or cancel.")
        players = (Button(seat.name, f"it's {seat.name}") for seat in game.seats)
        return Prompt(asked, ways, ways, expectations.speller(), (*players, CANCEL_BUTTON))
    if draft.stage == "read_back":
        letters = wording.unmistakably(draft.letters, phonetic)
        asked = line("{name} spells {letters}. Is that your word?", name=name, letters=letters)
        return Prompt(
            line("{letters}. Yes?", letters=letters) if brief else asked,
            asked,
            line(
                "Say yes to have it judged, or repeat to hear it again. {mend}", mend=_MENDING_HELP
            ),
            expectations.read_back(name, hand, game.virtual, draft.typed),
            (*YES_NO_BUTTONS, CANCEL_BUTTON),
            rescue=line("{asked} Just say yes or no.", asked=asked),
        )
    if draft.stage == "mending":
        return _mending(game, draft, phonetic)
    expected = expectations.spelling(name, hand, begun=bool(draft.letters), virtual=game.virtual)
    buttons = (Button("Spell", "spell "), CANCEL_BUTTON)
    if draft.letters:
        so_far = line(
            "So far I have {letters}. Go on, or say done.", letters=spelled(draft.letters)
        )
        ways = line("{so_far} {help}", so_far=so_far, help=_SPELLING_HELP)
        buttons = (Button("Done", "done"), CANCEL_BUTTON)
        return Prompt((), so_far, ways, expected, buttons, patience=BETWEEN_LETTERS)
    asked = line("Spell it out, {name}.", name=name)
    nudge = line("{name}, say it letter by letter, or say cancel.", name=name)
    return Prompt(asked, nudge, (_SPELLING_HELP,), expected, buttons)


def _mending(game: Game, draft: Spelling, phonetic: bool) -> Prompt:
    name = game.seats[draft.seat].name
    asked = line("Change a letter, spell it again, or say cancel.")
    nudge = line("{name}, change a letter, spell it again, or cancel.", name=name)
    if not makeable(game, draft.letters):
        asked = nudge = line(
            "I heard {letters}. Your tiles can't make that: you lack {missing}. {asked}",
            letters=spelled(draft.letters),
            missing=wording.heap(lacking(draft.letters, game.hand)),
            asked=asked,
        )
    so_far = line("I have {letters}.", letters=wording.unmistakably(draft.letters, phonetic))
    return Prompt(
        asked,
        nudge,
        joined([so_far, _MENDING_HELP], " "),
        expectations.mending(name, game.hand, game.virtual, draft.typed),
        (Button("Spell again", "spell " if game.virtual else f"{name} spells "), CANCEL_BUTTON),
    )
