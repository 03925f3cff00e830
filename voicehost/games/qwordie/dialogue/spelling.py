"""Taking a word down letter by letter, and mending it, until it is ready to be judged.

Only the speller's tiles guide this. The card is never consulted, and no spelling is improved.
"""

from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from voicehost.games.qwordie.dialogue.state import QwordieState, WordDraft
from voicehost.games.qwordie.dialogue.targets import spoken_target
from voicehost.games.qwordie.rules.state import QwordieGame, Refused
from voicehost.games.qwordie.rules.tiles import LONGEST_WORD, can_lay, fits, tile_spelling
from voicehost.games.qwordie.rules.verdicts import leaves_too_much_open
from voicehost.language.heard import Heard, Intent
from voicehost.speech import Letter, counted, line

SHORTEST_WHOLE = 3  # fewer letters in one breath are taken for the start of a slow spelling
SOUND_ALIKES = ("BCDEGPTVZ", "MN", "FSX", "AJK", "IY", "QU")
LEAST_RIVAL_ODDS = 0.05  # of a reading that the tiles can make, against a likelier that they can't

HOW_TO_MEND = line(
    "To mend a letter, say: not {old}, {new}. Or say: letter two is {new}.",
    old=Letter("P"),
    new=Letter("T"),
)
EDITS = ("swap_at", "swap", "remove_at", "remove", "insert", "insert_before", "append")


def makeable(game: QwordieGame, letters: str) -> bool:
    return not game.virtual or can_lay(letters, game.hand)


def with_letters(game: QwordieGame, draft: WordDraft, heard: Heard) -> WordDraft:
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


def finished(game: QwordieGame, draft: WordDraft) -> WordDraft:
    letters = _with_blanks_named(game, draft)
    playable = makeable(game, letters) and not leaves_too_much_open(letters)
    return replace(draft, letters=letters, stage="read_back" if playable else "mending")


def stop_waiting(state: QwordieState) -> QwordieState:
    """Take a word that was still coming in as finished."""
    draft = state.question
    if isinstance(draft, WordDraft) and draft.stage == "letters" and draft.letters:
        return state.asking(finished(state.game, draft))
    return state


def edited(game: QwordieGame, draft: WordDraft, intent: Intent) -> WordDraft:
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


def _with_blanks_named(game: QwordieGame, draft: WordDraft) -> str:
    """An unnamed BLANK is the letter in the word that the speller said aloud, if they said one."""
    said = (draft.announced, tile_spelling(spoken_target(game, draft.player)))
    return next((word for word in said if fits(draft.letters, word)), draft.letters)


def _with_word(game: QwordieGame, draft: WordDraft, word: str, *, typed: bool) -> WordDraft:
    """A typed word is its own spelling. A spoken one has only the recogniser's."""
    letters = _within_limit(tile_spelling(word))
    if typed and letters:
        return finished(game, WordDraft("letters", draft.player, letters, typed=True))
    return WordDraft("letters", draft.player, typed=typed, announced=letters)


def _within_limit(letters: str) -> str:
    if len(letters) > LONGEST_WORD:
        raise Refused("A word can have at most {most} letters.", most=LONGEST_WORD)
    return letters


def _continues(game: QwordieGame, draft: WordDraft, intent: Intent) -> bool:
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


def _may_go_on(draft: WordDraft, start: str) -> bool:
    """Whether to wait for more, as a read-back now would talk over a slow speller."""
    if fits(draft.letters, draft.announced):
        return False
    pausing = draft.stage == "letters" and bool(start)
    unfinished = draft.announced.startswith(draft.letters) or len(draft.letters) < SHORTEST_WHOLE
    return pausing or unfinished


def _settled_by_tiles(game: QwordieGame, start: str, heard: Heard) -> str:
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
