"""What a table can say in Rhymes with Duck, and which of it each prompt listens for."""

from collections.abc import Sequence
from dataclasses import replace

from voicehost.dialogue.phrasings import YES, YES_OR_NO
from voicehost.games.duck.rules.card import DuckCard
from voicehost.language.expectation import Expectation, Phrasing, phrasing

READY = phrasing(
    "ready",
    "[yes] [we're|we are|i'm|everyone's|everybody's|everyone is] [all] ready [now|to go]",
    "(i think we're ready|[we're] all set)",
)
AGREED = phrasing("agreed", "(yes|yeah|yep) [we are]", kin="ready")
ANSWER = phrasing(
    "answer",
    "{word}",
    "(my (word|answer) (is|was)|the word is|mine (is|was)|mine's|it's) {word}",
    "(i'm going with|i'll (say|go with)|i've written|i wrote down|i picked) {word}",
    "(i (wrote|said|put|have|had|got|chose)|i've got|i went (with|for)) {word} [too|as well]",
    "{word} (too|as well)",
)
ANSWER_AFTER_WAIT = phrasing("answer", "my (word|answer) is {word}")
SPELLED = phrasing(
    "answer_spelled",
    "[it's|my word is] (spelled|spelt|spell) {letters}",
    "{word} (spelled|spelt) {letters}",
)
LETTERS = phrasing("answer_spelled", "{letters}")
SAME_AS = phrasing(
    "same_as",
    "[the|i've got the|i have the] same as {player}",
    "([the] same|same here|me too|ditto|snap)",
    kin="answer",
)
NO_ANSWER = phrasing(
    "no_answer",
    "no (answer|word|idea)",
    "nothing",
    "(i've got|i have) (nothing|no answer)",
    "i (pass|don't have one|haven't got one|couldn't think of one)",
    "pass",
    costly=True,
)
WAIT = phrasing(
    "wait", "[no] wait [a (minute|moment|second)]", "[we're|i'm] not ready [yet]", "not yet"
)
HANG_ON = phrasing("hang_on", "(hang|hold) on [a (minute|second|moment|sec)]", kin="wait")
PARDON = phrasing("repeat", "(what|again)")  # only at a seat: elsewhere it's table talk
NAME_ALONE = phrasing("name_alone", "{player}")
MISHEARD = phrasing(
    "misheard",
    "no",
    "[no] [that's] (wrong|not right|not my word|not what i said)",
    "[no] you misheard [me]",
    kin="correction",
)
MISHEARD_AS = phrasing(
    "misheard",
    "no [i said|it's|it was] {word}",
    "(i meant|no (he|she) said) {word}",
    "no spelled {letters}",
    kin="correction",
)
INSTEAD = phrasing(
    "misheard",
    "no [i said|it's|it was] {word}",
    "no (mine's|(mine|my word) (is|was)) {word}",
    "i meant {word}",
    "no spelled {letters}",
    kin="correction",
)
OBJECTION = phrasing("misheard", "[no] i said {word}", "i meant {word}", kin="correction")

PICK = phrasing("pick", "[number|option|the] {number}", "the {number} one")
PICK_LETTER = phrasing("pick_letter", "[with|the one with|it starts with] {letter}")
SENSES = ("first_sense", "second_sense")
NEITHER = phrasing("neither", "(neither|none) [one|of (them|those)]", "(no|something else)")

OWN_CARD = phrasing(
    "own_card",
    "(the|our) (word|card) is {word}",
    "(the|our) (word|card) is (spelled|spelt) {letters}",
    costly=True,
)
BARE_CARD = phrasing(
    "own_card",
    "[it's|it is|it says] {word}",
    "[it's] (spelled|spelt) {letters}",
    "{word} [spelled|spelt] {letters}",
    costly=True,
)
BETWEEN_ROUNDS = (
    phrasing("skip_card", "skip [the|this] card", "(another|new|different) card", costly=True),
    phrasing("use_box", "(use our|we'll read our) [own] cards", costly=True),
    phrasing("use_deck", "use your cards", costly=True),
    phrasing("private_words_on", "private words [on]", "we'll type our words", costly=True),
    phrasing("private_words_off", "private words off", "we'll say our words", costly=True),
)

_POINTS = "({number} (points|point)|a point)"
_LETTERS = "({number} (letters|letter)|a letter)"
MENDS = (
    phrasing("give_points", f"give {{player}} {_POINTS}", costly=True),
    phrasing("take_points", f"take {_POINTS} (off|from) {{player}}", costly=True),
    phrasing("give_letters", f"give {{player}} {_LETTERS}", costly=True),
    phrasing("take_letters", f"take {_LETTERS} (off|from) {{player}}", costly=True),
    phrasing("set_points", "(set|change) {player}'s score to {number}", costly=True),
    phrasing("play_to", "[let's] play to {number} [points]", costly=True),
)

EXPLAINED = (
    phrasing("explain:winning", "how do you win", "how many points to win"),
    phrasing("explain:scoring", "how does scoring work"),
    phrasing("explain:letters", "what are the letters for"),
    phrasing("explain:chuck", "what does chuck do"),
    phrasing("explain:words", "what words are allowed"),
    phrasing("explain:no_word", "what if i have no word"),
    phrasing("explain:void", "why was that void"),
    phrasing(
        "explain:penalty",
        "why did i get a letter",
        "why did {player} get a letter",
        "why did (i|{player}) get two letters",
    ),
    phrasing("explain:points", "why did i get those points", "why did {player} get those points"),
)

STANDING = (
    phrasing(
        "correction",
        "[no] {player} (said|wrote|had|put) {word}",
        "{player}'s word (is|was) {word}",
        "{player} (spelled|spelt|said spelled) {letters}",
        costly=True,
    ),
    phrasing("correction", "you misheard {player}", "change {player}'s word", costly=True),
    phrasing("gave_none", "{player} (said|had|gave) no answer", costly=True),
    phrasing("allow", "(that|it) should count", costly=True),
    phrasing(
        "spell_card", "[can you] spell (the (card|word)|it|that)", "how do you spell (it|that)"
    ),
    phrasing("hint", "[what's the|give us the|say the] hint", "use it in a sentence"),
    phrasing("so_far", "[the] (words|answers) so far", "what did {player} say"),
    phrasing("still_thinking", "(who's|who is) still thinking"),
    *MENDS,
    *EXPLAINED,
)


def _on(
    card: DuckCard | None, kind: str, wanted: tuple[Phrasing, ...], commands: tuple[Phrasing, ...]
) -> Expectation:
    word, phones = (card.word, card.phones) if card else ("", ())
    return Expectation(kind, wanted, commands, card=word, card_phones=phones)


def at_ready(
    card: DuckCard | None, *, just_scored: bool = False, waiting: bool = False
) -> Expectation:
    """While the table thinks, a word for the host is a correction, unless a seat was `waiting`."""
    words = (MISHEARD, OBJECTION) if just_scored else (ANSWER_AFTER_WAIT,) if waiting else ()
    commands = (*words, AGREED, OWN_CARD, *BETWEEN_ROUNDS)
    return replace(_on(card, "ready", (READY,), commands), amid_chatter=True)


def at_seat(
    card: DuckCard, speaker: str | None, likely: tuple[str, ...] = (), *, spelling: bool = False
) -> Expectation:
    # Bare letters sound like short words, so they are wanted only once spelling has been offered.
    ways = (ANSWER, SPELLED, LETTERS) if spelling else (ANSWER,)
    others = (SAME_AS, NO_ANSWER, WAIT, HANG_ON, READY, NAME_ALONE, PARDON)
    expected = _on(card, "answer", ways, (MISHEARD, MISHEARD_AS, SPELLED, *others))
    return replace(expected, speaker=speaker, likely_words=likely)


def in_secret(card: DuckCard) -> Expectation:
    return _on(card, "answer", (ANSWER,), (SPELLED, NO_ANSWER))


def at_check(card: DuckCard, speaker: str, offered: tuple[str, ...], kind: str) -> Expectation:
    """Whoever is asked about a word is likely to come straight out with their own.

    In a doubt the word has been given, so "no idea" and "wait" aren't about the turn.
    """
    of_the_turn = () if kind == "doubt" else (NO_ANSWER, WAIT, HANG_ON)
    same = (SAME_AS,) if kind == "offer" else ()
    others = (INSTEAD, ANSWER, SPELLED, READY, *of_the_turn, *same)
    expected = _on(card, "yes-no", YES_OR_NO, others)
    return replace(expected, speaker=speaker, likely_words=offered, about="word-check")


def at_choice(card: DuckCard, speaker: str | None, offered: tuple[str, ...]) -> Expectation:
    expected = _on(card, "choice", (PICK, NEITHER, PICK_LETTER), (YES, SPELLED, ANSWER))
    return replace(expected, speaker=speaker, likely_words=offered)


def at_own_card(speaker: str | None, *, just_scored: bool = False) -> Expectation:
    # Any bare word is the card, but "ready" is habit, and "no" objects to the last reveal.
    commands = (*BETWEEN_ROUNDS, READY, *((MISHEARD,) if just_scored else ()))
    return Expectation("card", (OWN_CARD, BARE_CARD), commands, speaker=speaker)


def at_two_sounds(speaker: str | None, hints: Sequence[str]) -> Expectation:
    """The question gives an example of each, and an example will do for a reply."""
    examples = (hint.lower().replace(",", "").removeprefix("a ") for hint in hints)
    senses = (phrasing(name, f"[as in] [a] {e}") for name, e in zip(SENSES, examples, strict=True))
    return Expectation(
        "choice", (PICK, *senses), (NEITHER, OWN_CARD, *BETWEEN_ROUNDS), speaker=speaker
    )
