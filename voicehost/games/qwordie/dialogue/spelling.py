"""Taking a word down letter by letter, and mending it, until it is ready to be judged.

Only the speller's tiles guide this. The card is never consulted, and no spelling is improved.
"""

from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from voicehost.games.qwordie.dialogue.progress import Spelling
from voicehost.games.qwordie.rules.refusal import Refused
from voicehost.games.qwordie.rules.state import Game
from voicehost.games.qwordie.rules.tiles import can_spell, tile_spelling
from voicehost.language.heard import Heard, Intent
from voicehost.speech import Letter, counted

LONGEST_WORD = 45
SHORTEST_WHOLE = 3  # fewer letters in one breath are taken for the start of a slow spelling
SOUND_ALIKES = ("BCDEGPTVZ", "MN", "FSX", "AJK", "IY", "QU")
LEAST_RIVAL_ODDS = 0.05  # of a reading that the tiles can make, against a likelier that they can't

EDITS = ("swap_at", "swap", "remove_at", "remove", "insert", "insert_before", "append")


def makeable(game: Game, letters: str) -> bool:
    return not game.virtual or can_spell(letters, game.hand)


def with_letters(game: Game, draft: Spelling, heard: Heard) -> Spelling:
    """The draft after more letters, or a fresh spelling of the whole word."""
    intent = heard.readings[0].intent
    if not intent["letters"]:
        return _with_word(game, draft, intent["word"] or intent["text"], typed=heard.typed)
    start = draft.letters if _continues(game, draft, intent) else ""
    letters = _within_limit(start + _settled_by_tiles(game, start, heard))
    announced = tile_spelling(intent["word"]) or draft.announced
    draft = replace(draft, letters=letters, typed=heard.typed, announced=announced)
    if not heard.typed and _may_go_on(draft, start):
        return replace(draft, stage="letters")
    return finished(game, draft)


def finished(game: Game, draft: Spelling) -> Spelling:
    return replace(draft, stage="read_back" if makeable(game, draft.letters) else "mending")


def edited(game: Game, draft: Spelling, intent: Intent) -> Spelling:
    letters, new = draft.letters, intent["new_letter"]
    if intent.name == "append":
        at = len(letters)
    else:
        at = _numbered(letters, intent["number"]) if intent["number"] else _found(letters, intent)
    start, end = {"insert": (at + 1, at + 1), "insert_before": (at, at)}.get(
        intent.name, (at, at + 1)
    )
    letters = letters[:start] + new + letters[end:]
    draft = replace(draft, letters=_within_limit(letters))
    return finished(game, draft) if letters else replace(draft, stage="letters")


def _with_word(game: Game, draft: Spelling, word: str, *, typed: bool) -> Spelling:
    """A typed word is its own spelling. A spoken one has only the recogniser's."""
    letters = _within_limit(tile_spelling(word))
    if typed and letters:
        return finished(game, Spelling("letters", draft.seat, letters, typed=True))
    return Spelling("letters", draft.seat, typed=typed, announced=letters)


def _within_limit(letters: str) -> str:
    if len(letters) > LONGEST_WORD:
        raise Refused("A word can have at most {most} letters.", most=LONGEST_WORD)
    return letters


def _continues(game: Game, draft: Spelling, intent: Intent) -> bool:
    """Whether these letters go on the end of the draft, rather than in its place."""
    if intent.name == "add_letters":
        return True
    if intent.name != "letters" or intent["word"] or draft.stage == "mending":
        return False
    old, new = draft.letters, intent["letters"].upper()
    if len(new) < SHORTEST_WHOLE:
        return True
    alike = Levenshtein.distance(old, new) <= max(len(old), len(new)) // 3
    restarted = alike or (len(old) > 1 and new.startswith(old))
    return not restarted and (makeable(game, old + new) or not makeable(game, new))


def _may_go_on(draft: Spelling, start: str) -> bool:
    """Whether to wait for more, as a read-back now would talk over a slow speller."""
    if draft.letters == draft.announced:
        return False
    pausing = draft.stage == "letters" and bool(start)
    unfinished = draft.announced.startswith(draft.letters) or len(draft.letters) < SHORTEST_WHOLE
    return pausing or unfinished


def _settled_by_tiles(game: Game, start: str, heard: Heard) -> str:
    """The likeliest letters, unless the tiles can only make a rival that sounds the same."""
    best = heard.readings[0]
    likeliest = best.intent["letters"].upper()
    for reading in heard.readings:
        letters = reading.intent["letters"].upper()
        if (
            reading.probability >= best.probability * LEAST_RIVAL_ODDS
            and _sound_alike(letters, likeliest)
            and makeable(game, start + letters)
        ):
            return letters
    return likeliest


def _sound_alike(some: str, others: str) -> bool:
    return len(some) == len(others) and all(
        one == other or any(one in alike and other in alike for alike in SOUND_ALIKES)
        for one, other in zip(some, others, strict=True)
    )


def _numbered(letters: str, number: str) -> int:
    position = len(letters) if number == "last" else int(number)
    if not 1 <= position <= len(letters):
        raise Refused("I only have {count}.", count=counted(len(letters), "letter"))
    return position - 1


def _found(letters: str, intent: Intent) -> int:
    letter = intent["letter"]
    if letter not in letters:
        raise Refused("I have no {letter} in the word.", letter=Letter(letter))
    first, last = letters.index(letter), letters.rindex(letter)
    # Within a double, taking one out or adding beside it comes to the same whichever is meant.
    if first == last or (intent.name != "swap" and set(letters[first:last]) == {letter}):
        return last if intent.name == "insert" else first
    raise Refused(
        "There is more than one {letter}. Use its place, as in: letter {place}.",
        letter=Letter(letter),
        place=last + 1,
    )
