"""What a table can say in Qwordie, and what each prompt listens for.

That is built from the face-up tiles alone, never from the card.
"""

from dataclasses import replace

from voicehost.dialogue.phrasings import NO, YES
from voicehost.games.qwordie.dialogue import explanations
from voicehost.language.expectation import Expectation, Phrasing, phrasing

_TAKE = "([i'll|i] take|i'll have|can i have|i'd like|give me|pick up) [a|an|the] [letter] {tile}"
_FROM_TABLE = "(from|off) the table"
_TIN = "([[i'll] (take|have)] [the] tin|[[i'll] (take|draw|pick)] [two|one] from the tin)"
_PASS = "[and|then|and then] pass"
_STEAL = "[i'll|i] steal"
_SPELL = "([i'll|i|i can|let me] spell|i'd like to spell|i want to spell|[i] declare)"
_HAVE_A_WORD = "(i have|i've got) (a word|an answer)"
_A_WORD = "({word}|{letters}|{text})"
_TILES = "(tiles|tile|points|point)"
_SPELLS = "(spells|spell|spelled|declares|is spelling|will spell)"

SPELL = (
    phrasing("spell", f"({_SPELL}|my (word|answer) is) [{{word}} [spelled]] {{letters}}"),
    phrasing(
        "spell_word",
        f"({_SPELL}|my (word|answer) is) {{word}}",
        "spell {text}",
        "{word} (using|with) (my|a|the) blank [(for|as) [the|a|an] {letter}]",
    ),
    phrasing(
        "begin_spelling",
        f"{_SPELL} [a word|it|an answer]",
        "(i'd like to|i want to|let me|i can) spell (now|then)",
        _HAVE_A_WORD,
    ),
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
        "use (my|a|the) steal on {player}'s {tile}",
        f"({_STEAL}|take) {{player}}'s {{tile}}",
        "take [a|an|the] {tile} from {player}",
        costly=True,
    ),
    phrasing("begin_steal", f"{_STEAL} [from {{player}}]", "use (my|a|the) steal"),
    *SPELL,
)

DECLARATION = (
    phrasing("spell", f"{{player}} {_SPELLS} [{{word}}] {{letters}}", "spell [{word}] {letters}"),
    phrasing(
        "spell_word",
        f"{{player}} {_SPELLS} ({{word}}|{{text}})",
        "spell ({word}|{text})",
        kin="spell",
    ),
    phrasing(
        "begin_spelling",
        f"{{player}} ({_SPELLS}|(wants|would like) to spell|has (a word|an answer))",
        "(i'd like to|i want to|i can|let me) spell",
        _HAVE_A_WORD,
    ),
)

MISHEARD = phrasing("undo", "[no] you misheard [me]", "[no] wrong (tile|letter)", costly=True)
# A bare "no" is too common at a table to move a tile unasked.
BARE_NO = phrasing("decline", "no")
OBJECTION = phrasing("objection", "[no] that's (wrong|not right)", "no i said [take] {tile}")
TAKE_ALONE = phrasing("begin_take", "take [a (letter|tile)]", "a letter")
LETTERS_ALONE = phrasing("letters_alone", "{letters}", kin="spell")
GO_ON = phrasing("go_on", "go on", "[i'm|we're] ready", "(yes|yeah|okay|go ahead)")
NOT_READY = phrasing("decline", "not (yet|ready)")
TILE_ALONE = phrasing("tile_alone", "[the] {tile}", kin="take")
RETAKE = phrasing("take", "no [i said] [take] {tile}", costly=True)
VICTIM = phrasing("steal", "[from] {player}", costly=True)
LOOT = phrasing("steal", "[steal] [a|an|the] {tile}", costly=True)
SPELLER = phrasing("speller", "[it's|it is] {player}")
# "Okay", "right" and "sure" are too common in table talk to put tiles at stake.
PLAIN_YES = phrasing(
    "yes",
    "(yes|yeah|yep) [please|it is|it was|that's right|that's it]",
    "(that's right|[that's] correct|it is|that's my word)",
    costly=True,
)
WAS_RIGHT = replace(
    YES,
    templates=(*PLAIN_YES.templates, "[it's|it was] right", "it was", "it's on the card"),
    costly=True,
)
WAS_WRONG = replace(
    NO,
    templates=(*NO.templates, "(it's|it was) wrong", "it wasn't", "it's not on the card"),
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
    phrasing("begin_change", "(change|mend|add|remove) a letter"),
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
    phrasing("allow", "(that|it) should count", costly=True),
    phrasing("recount", "{player}'s stack is {number}", "{player}'s stack is (empty|zero)"),
    phrasing(
        "add_to_stack", f"give {{player}} {{number}} {_TILES}", "add {number} to {player}'s stack"
    ),
    phrasing(
        "take_off_stack",
        f"take {{number}} [{_TILES}] off {{player}}'s stack",
        f"take {{number}} {_TILES} off {{player}}",
    ),
    phrasing("goal", "(play|first) to {number}", costly=True),
    phrasing("own_cards", "use our [own] cards", costly=True),
    phrasing("host_cards", "use your [own] cards", costly=True),
    *explanations.PHRASINGS,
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
        f"(can i|can {{player}}|do my tiles) (make|spell) {_A_WORD}",
        f"what do i need for {_A_WORD}",
    ),
    phrasing("target", f"(i'm|i am|{{player}} is) going for {_A_WORD}", f"my target is {_A_WORD}"),
    phrasing("no_target", "(forget|drop) (my|{player}'s) target"),
    phrasing(
        "needs",
        "what (do i|does {player}) [still] need",
        "what's (my|{player}'s) target",
        "what am i going for",
    ),
    phrasing("last_gain", "what did (i|{player}) [just] (take|draw|get|steal)"),
    phrasing("vowels", "what vowels are (there|on the table)", "[are there] any vowels", "vowels"),
    phrasing("consonants", "what consonants are (there|on the table)", "consonants"),
    phrasing("own_vowels", "what vowels (do i have|have i got|does {player} have)"),
    phrasing("own_consonants", "what consonants (do i have|have i got|does {player} have)"),
    phrasing("holds", "(do i have|have i got|does {player} have) [a|an|any] {tile}"),
    phrasing("where_is", "(where's|where is) [there] (a|an|the) {tile}"),
    phrasing("newest", "what's new on the table"),
    phrasing("hand_count", "how many tiles (do i have|have i got|does {player} have)"),
    phrasing("table_count", "how many [tiles] [are] on the table"),
    phrasing("tin_count", "how many [tiles] [are] [left] in the tin", "what's [left] in the tin"),
)

PHYSICAL_TILES = (
    phrasing("recount", "{player} has {number} tiles"),
    phrasing("target", f"(i'm|i am) going for {_A_WORD}"),
    phrasing("run_out", "[we're|we are] out of tiles", "no tiles left"),
)

# A yes in the question's own words.
_ECHOES = {
    "undo": (phrasing("yes", "(we|i) [all] agree", "agreed", costly=True),),
    "skip": (phrasing("yes", "[yes] skip it", costly=True),),
    "run_out": (phrasing("yes", "[yes] end it", costly=True),),
}
_MENDS = (*CORRECTIONS, MORE_LETTERS, ONE_MORE, RESPELL)


def standing(virtual: bool) -> tuple[Phrasing, ...]:
    return ANY_TILES + (VIRTUAL_TILES if virtual else PHYSICAL_TILES)


def turn(speaker: str | None, hand: str, on_offer: str, *, taken: bool = False) -> Expectation:
    commands = (MISHEARD, TAKE_ALONE, TILE_ALONE, BARE_NO, OBJECTION, LETTERS_ALONE)
    about = "taken" if taken else ""
    return Expectation(
        "turn", TURN, commands, speaker=speaker, hand=hand, on_offer=on_offer, about=about
    )


def after_a_pause(of_the_turn: Expectation) -> Expectation:
    """Whatever works at the turn works in the pause before it too."""
    return replace(of_the_turn, wanted=(GO_ON, NOT_READY, *of_the_turn.wanted), about="go-on")


def victim(speaker: str, hand: str, on_offer: str) -> Expectation:
    wanted = (VICTIM, CANCEL)
    asked = Expectation("turn", wanted, TURN, speaker=speaker, hand=hand, on_offer=on_offer)
    return replace(asked, about="victim")


def loot(speaker: str, hand: str, on_offer: str) -> Expectation:
    return replace(victim(speaker, hand, on_offer), wanted=(LOOT, CANCEL), about="loot")


def declaration() -> Expectation:
    return Expectation("declaration", DECLARATION, (LETTERS_ALONE,), amid_chatter=True)


def speller() -> Expectation:
    return Expectation("player", (SPELLER, CANCEL), DECLARATION)


def spelling(speaker: str | None, hand: str, *, begun: bool, virtual: bool) -> Expectation:
    wanted = (LETTERS, CANCEL, *((FINISHED,) if begun else ()))
    commands = (*(_MENDS if begun else (WHOLE_WORD,)), *_moves(virtual))
    return Expectation("spelling", wanted, commands, speaker=speaker, hand=hand)


def mending(speaker: str, hand: str, virtual: bool, typed: bool) -> Expectation:
    """After a no, a script finds itself back at its turn. A voice is about to say letters."""
    kind = "spelling" if not typed else "turn" if virtual else "declaration"
    wanted = (*_MENDS, CANCEL, LETTERS)
    stray = (PLAIN_YES, NO) if typed else ()  # which would otherwise be whole words
    commands = (*_moves(virtual), WHOLE_WORD, *stray)
    awaited = None if kind == "declaration" else speaker
    return Expectation(kind, wanted, commands, speaker=awaited, hand=hand, about="mending")


def read_back(speaker: str, hand: str, virtual: bool, typed: bool) -> Expectation:
    # Aloud, the other moves would only compete with the yes.
    afresh = SPELL if virtual and not typed else _moves(virtual)
    # A speller who had only paused is as likely to go on as to say no.
    going_on = (LETTERS, MORE_LETTERS, ONE_MORE)
    wanted = (PLAIN_YES, NO, *going_on)
    commands = (*CORRECTIONS, RESPELL, CANCEL, *afresh)
    return Expectation("yes-no", wanted, commands, speaker=speaker, hand=hand, about="read-back")


def checking() -> Expectation:
    return Expectation("yes-no", (WAS_RIGHT, WAS_WRONG), (CANCEL,), about="own-card")


def confirmation(virtual: bool, on_offer: str, about: str) -> Expectation:
    commands = (CANCEL, *_moves(virtual), *((RETAKE,) if virtual else ()))
    wanted = (PLAIN_YES, NO, *_ECHOES.get(about, ()))
    return Expectation("yes-no", wanted, commands, on_offer=on_offer, about=about)


def _moves(virtual: bool) -> tuple[Phrasing, ...]:
    """A player may drop a spelling or a question just by making another move."""
    return TURN if virtual else DECLARATION


def for_kind(kind: str, tiles: str = "") -> Expectation:
    """The expectation of a prompt with no game history, for a player who holds these tiles."""
    hand = tiles.upper()
    own = {
        "turn": turn(None, hand, ""),
        "declaration": declaration(),
        "spelling": spelling(None, hand, begun=False, virtual=True),
    }[kind]
    return replace(own, commands=own.commands + standing(virtual=kind != "declaration"))
