"""What a table can say in Rhymes with Duck."""

from voicehost.language.expectation import phrasing

READY = phrasing(
    "ready",
    "[we're|we are|i'm|everyone's|everybody's|everyone is] [all] ready [now|to go]",
    "(i think we're ready|[we're] all set)",
)
ANSWER = phrasing(
    "answer",
    "{word}",
    "(my (word|answer) (is|was)|the word is|mine (is|was)|mine's|it's) {word}",
    "(i'm going with|i'll (say|go with)|i've written|i wrote down|i picked) {word}",
    "(i (wrote|said|put|have|had|got|chose)|i've got|i went (with|for)) {word} [too|as well]",
    "{word} (too|as well)",
)
SPELLED = phrasing(
    "answer_spelled",
    "[it's|my word is] (spelled|spelt|spell) {letters}",
    "{word} (spelled|spelt) {letters}",
)
LETTERS = phrasing("answer_spelled", "{letters}")
SAME_AS = phrasing(
    "same_as",
    "[the|i've got the|i have the] same as {player}",
    "([the] same|same here|me too|ditto)",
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
PARDON = phrasing("repeat", "(sorry|what|again)")  # only at a seat: elsewhere it's table talk
NAME_ALONE = phrasing("name_alone", "{player}")
MISHEARD = phrasing(
    "misheard",
    "no",
    "[no] [that's] (wrong|not right|not my word|not what i said)",
    "[no] you misheard [me]",
)
MISHEARD_AS = phrasing("misheard", "no [i said|it's|it was] {word}", "no spelled {letters}")
OBJECTION = phrasing("misheard", "[no] i said {word}")

PICK = phrasing("pick", "[number|option|the] {number}", "the {number} one")
PICK_LETTER = phrasing("pick_letter", "[with|the one with|it starts with] {letter}")
NEITHER = phrasing("neither", "(neither|none) [one|of (them|those)]", "(no|something else)")

OWN_CARD = phrasing(
    "own_card",
    "(the|our) (word|card) is {word}",
    "(the|our) (word|card) is (spelled|spelt) {letters}",
    costly=True,
)
BARE_CARD = phrasing("own_card", "{word}", "(spelled|spelt) {letters}", costly=True)
CARD_CHOICES = (
    phrasing("skip_card", "skip [the|this] card", "(another|new|different) card", costly=True),
    phrasing("use_box", "(use our|we'll read our) [own] cards", costly=True),
    phrasing("use_deck", "use your cards", costly=True),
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
    phrasing(
        "spell_card", "[can you] spell (the (card|word)|it|that)", "how do you spell (it|that)"
    ),
    phrasing("hint", "[what's the|give us the|say the] hint", "use it in a sentence"),
    phrasing("so_far", "[the] (words|answers) so far", "what did {player} say"),
)
