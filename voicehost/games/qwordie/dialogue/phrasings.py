"""What a table can say in Qwordie."""

from voicehost.language.expectation import phrasing

_TAKE = "([i'll|i] take|i'll have|can i have|i'd like|give me|pick up) [a|an|the] [letter] {tile}"
_FROM_TABLE = "(from|off) the table"
_TIN = "([[i'll] (take|have)] [the] tin|[[i'll] (take|draw|pick)] [two|one] from the tin)"
_PASS = "[and|then|and then] pass"
_STEAL = "[i'll|i] steal"
_SPELL = "([i'll|i|i can|let me] spell|i'd like to spell|i want to spell|[i] declare)"
_HAVE_A_WORD = "(i have|i've got) (a word|an answer)"
_SPELLS = "(spells|spell|spelled|declares|is spelling|will spell)"

SPELL = (
    phrasing("spell", f"({_SPELL}|my (word|answer) is) [{{word}} [spelled]] {{letters}}"),
    phrasing("spell_word", f"({_SPELL}|my (word|answer) is) {{word}}", "spell {text}"),
    phrasing("begin_spelling", f"{_SPELL} [a word|it|an answer]", _HAVE_A_WORD),
)
TURN = (
    phrasing("take", f"{_TAKE} [{_FROM_TABLE}]", f"[the] {{tile}} {_FROM_TABLE}", costly=True),
    phrasing("take_and_pass", f"{_TAKE} {_PASS}", costly=True),
    phrasing("tin", _TIN, "draw [two|a tile]", costly=True),
    phrasing("tin_and_pass", f"{_TIN} {_PASS}", costly=True),
    phrasing(
        "pass",
        "[i|i'll] pass",
        "(i'm done|end [my] (turn|go)|next player|that's my (turn|go))",
        costly=True,
    ),
    phrasing(
        "steal",
        f"{_STEAL} [a|an|the] {{tile}} [(from|off) {{player}}]",
        f"({_STEAL}|take) {{player}}'s {{tile}}",
        "take [a|an|the] {tile} from {player}",
        costly=True,
    ),
    phrasing("begin_steal", f"{_STEAL} [from {{player}}]", "use (my|a|the) steal"),
    *SPELL,
)

DECLARATION = (
    phrasing("spell", f"{{player}} {_SPELLS} [{{word}}] {{letters}}", "spell [{word}] {letters}"),
    phrasing("spell_word", f"{{player}} {_SPELLS} ({{word}}|{{text}})", "spell ({word}|{text})"),
    phrasing(
        "begin_spelling",
        f"{{player}} ({_SPELLS}|(wants|would like) to spell|has (a word|an answer))",
        "(i'd like to|i want to|i can|let me) spell",
        _HAVE_A_WORD,
    ),
)

MISHEARD = phrasing("undo", "[no] you misheard [me]", "[no] wrong (tile|letter)", costly=True)
# A bare "no" is too common at a table to move a tile, so it only earns a hint.
OBJECTION = phrasing("objection", "no", "[no] that's (wrong|not right)", "no i said [take] {tile}")
TILE_ALONE = phrasing("tile_alone", "[the] {tile}")
RETAKE = phrasing("take", "no [i said] [take] {tile}", costly=True)
VICTIM = phrasing("steal", "[from] {player}", costly=True)
LOOT = phrasing("steal", "[steal] [a|an|the] {tile}", costly=True)
SPELLER = phrasing("speller", "[it's|it is] {player}")
# "Okay", "right" and "sure" are too common in table talk to put tiles at stake.
PLAIN_YES = phrasing(
    "yes",
    "(yes|yeah|yep) [please|it is|it was|that's right|that's it]",
    "(that's right|[that's] correct)",
    costly=True,
)

LETTERS = phrasing("letters", "[{word}] {letters}")
MORE_LETTERS = phrasing("add_letters", "(add|and then|then|plus) {letters}")
ONE_MORE = phrasing("append", "(add|and) (a|an) {new_letter} [(at|on) the end]")
RESPELL = phrasing("respell", "(no|it's|no it's|i said) {letters}")
WHOLE_WORD = phrasing("whole_word", "{word}")
FINISHED = phrasing("finished", "[i'm] (done|finished)", "that's (it|all)")

_POSITION = "(letter {number}|[the] {number} (letter|one))"
CORRECTIONS = (
    phrasing(
        "swap_at",
        f"[no] {_POSITION} (is|should be) [a|an] {{new_letter}}",
        f"[no] change {_POSITION} to [a|an] {{new_letter}}",
    ),
    phrasing(
        "swap",
        "[no] not {letter} [but|it's] {new_letter}",
        "[no] [it's] {new_letter} (not|instead of) {letter}",
        "[no] change [the] {letter} to [a|an] {new_letter}",
    ),
    phrasing("remove_at", f"(remove|delete) {_POSITION}"),
    phrasing("remove", "(remove|delete) [the] {letter}"),
    phrasing("insert", "(add|put|insert) [a|an] {new_letter} after [the] {letter}"),
    phrasing("insert_before", "(add|put|insert) [a|an] {new_letter} before [the] {letter}"),
    phrasing("spell_again", "(spell [it] again|start (again|over))"),
)
CANCEL = phrasing("cancel", "(cancel|never mind|forget it|not yet)")

# The rest work at every prompt.
ANY_TILES = (
    phrasing(
        "skip",
        "skip [the|this] (card|question)",
        "(skip (it|this one)|(new|next|another) (card|question)|we give up)",
    ),
    phrasing("scores", "[what are the|read the|the] stacks"),
    phrasing(
        "score",
        "[what's|what is|how (big|tall) is] (my|{player}'s) stack",
    ),
    phrasing("answers", "[what were|read] the answers", "answers"),
)

VIRTUAL_TILES = (
    phrasing(
        "tiles",
        "[what are|read] (my|{player}'s) (tiles|letters)",
        "(my|{player}'s) (hand|pile)",
        "what [tiles|letters] (do i have|have i got|does {player} have|has {player} got)",
        "what's {player} got",
        "tiles",
    ),
    phrasing("all_tiles", "(everyone's|everybody's|all [the]) tiles"),
    phrasing(
        "table",
        "[read] [the] table",
        "(what's|what (tiles|letters) are) on the table",
        "table tiles",
    ),
    phrasing(
        "is_there",
        "(is there|are there) [a|an|any|another] {tile} [left|on the table]",
    ),
    phrasing("who_has", "(who has|who's got|does anyone have|has anyone got) [a|an|the] {tile}"),
    phrasing(
        "can_make",
        "(can i|can {player}|do my tiles) (make|spell) ({word}|{letters}|{text})",
        "what do i need for ({word}|{letters}|{text})",
    ),
    phrasing("tin_count", "how many [tiles] [are] [left] in the tin", "what's [left] in the tin"),
)

PHYSICAL_TILES = (
    phrasing(
        "recount",
        "{player}'s stack is {number}",
        "{player} has {number} tiles",
        "{player}'s stack is (empty|zero)",
    ),
    phrasing("run_out", "[we're|we are] out of tiles", "no tiles left"),
)
