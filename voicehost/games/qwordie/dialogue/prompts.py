"""What the host asks at each point of a Qwordie game."""

from voicehost.dialogue.reply import varied
from voicehost.dialogue.scene import YES_NO_BUTTONS, Prompt
from voicehost.games.qwordie.dialogue import phrasings, wording
from voicehost.games.qwordie.dialogue.spelling import HOW_TO_MEND, makeable
from voicehost.games.qwordie.dialogue.state import MoveRequest, QwordieState, Stealing, WordDraft
from voicehost.games.qwordie.dialogue.wording import about
from voicehost.games.qwordie.rules.moves import can_steal, can_take, victims
from voicehost.games.qwordie.rules.state import QwordieGame
from voicehost.games.qwordie.rules.tiles import BLANK, in_order, lacking, tile_name
from voicehost.games.qwordie.rules.undo import last_step
from voicehost.games.qwordie.rules.verdicts import leaves_too_much_open
from voicehost.speech import Line, counted, joined, line, listing, plain
from voicehost.view import Button

THINKING = 45.0  # seconds
PLAYING_BY_HAND = 240.0  # the table has no need of the host until somebody declares
BETWEEN_LETTERS = 2.0  # of silence, beyond the pause that hearing allows, that end a word

_SKIP = Button("Skip card", "skip card")
_CANCEL = Button("Cancel", "cancel")
_QUERIES_HELP = (
    "You can ask for my tiles, the table, what vowels are there, or what's the card. Say, I'm "
    "going for, and a word, to hear what you need for it. If you're stuck, say skip card."
)
_SPELLING_HELP = (
    "Say the letters by name, or as in the phonetic alphabet, and take your time. "
    "Say done when you've finished, or cancel."
)
_MENDING_HELP = line(
    "{how} You can also add or remove a letter, spell it again, or cancel.", how=HOW_TO_MEND
)
_QUESTIONS = {
    "take": "Did you say take {tile}{ending}?",
    "draw": "Did you say tin{ending}?",
    "steal": "Did you say steal {tile} from {name}?",
    "pass": "Did you say pass?",
    "skip": "Skip this card, and hear its answers?",
    "undo": "That puts tiles back in the tin, and I'll shake it. Does everyone agree?",
    "run_out": "End the game, with the tallest stack winning?",
    "recount": "Make {name}'s stack {tiles}?",
    "goal": "A stack has {tiles} already, so that ends the game. Is that what you want?",
}


def prompt(state: QwordieState, *, brief: bool, phonetic: bool, just_named: bool) -> Prompt:
    game = state.game
    match state.question:
        case MoveRequest() as request:
            return _confirming(game, request, phonetic)
        case WordDraft() as draft:
            return _spelling(game, draft, brief, phonetic)
        case Stealing() as stealing:
            return _stealing(game, stealing)
    if not game.virtual:
        return _declaration(game, brief)
    return (_before_take if can_take(game.board) else _after_take)(game, brief, just_named)


def allow_button(game: QwordieGame) -> tuple[Button, ...]:
    return (Button("Allow it", "allow it"),) if game.board.appeal else ()


def _in_rotation(game: QwordieGame, wordings: tuple[str, ...]) -> str:
    """The next wording, skipping one each round where a player would always get the same."""
    seats = len(game.roster.playing)
    skipped = game.turns_played // seats if seats % len(wordings) == 0 else 0
    return varied(game.turns_played + skipped, *wordings)


def _before_take(game: QwordieGame, brief: bool, just_named: bool) -> Prompt:
    board, name = game.board, game.player.name
    sources = (("take and a letter from the table", board.table), ("tin", board.tin))
    ways = ", or say ".join(way for way, tiles in sources if tiles)
    nudge = line("{name}, say {ways}.", name=name, ways=ways)
    wordings: tuple[str, ...]
    if brief:
        wordings = ("Go ahead." if just_named else "{name}?",)
    elif game.turns_played < len(game.roster.playing):
        wordings = ("Say {ways}." if just_named else "{name}, say {ways}.",)
    elif just_named:
        wordings = ("What will you take?", "Take a letter, or tin?", "Go ahead.")
    else:
        wordings = (
            "{name}?",
            "Your turn, {name}.",
            "{name}'s go.",
            "{name} to play.",
            "Your move, {name}.",
        )
    asked = line(_in_rotation(game, wordings), name=name, ways=ways)
    tin = (Button("Tin", "tin"), Button("Tin and pass", "tin and pass")) if board.tin else ()
    tiles = tuple(_tile_button("take {tile}", tile) for tile in dict.fromkeys(board.table))
    return Prompt(
        asked,
        nudge,
        line("{nudge} Then say pass. {rest}", nudge=nudge, rest=_turn_help(game)),
        phrasings.turn(name, game.hand, _on_offer(game)),
        tin + _turn_buttons(game) + tiles,
        rescue=line("{nudge} The phonetic alphabet helps, as in: take Tango.", nudge=nudge),
        patience=THINKING,
    )


def _after_take(game: QwordieGame, brief: bool, just_named: bool) -> Prompt:
    name = game.player.name
    ways = listing(["steal", "spell", "pass"] if can_steal(game) else ["spell", "pass"], "or")
    wordings: tuple[str, ...]
    if just_named:
        wordings = ("{Ways}?", "Will you {ways}?", "Now {ways}.")
    else:
        wordings = ("{name}, {ways}?",)
    asked = wordings[0] if brief else _in_rotation(game, wordings)
    return Prompt(
        line(asked, name=name, ways=ways, Ways=plain(ways).capitalize()),
        line("{name}, say spell and your letters, or say pass.", name=name),
        line("{name}, say pass to end your turn. {rest}", name=name, rest=_turn_help(game)),
        phrasings.turn(name, game.hand, _on_offer(game), taken=True),
        (Button("Pass", "pass"), *_turn_buttons(game)),
        patience=THINKING,
    )


def _turn_help(game: QwordieGame) -> str:
    stealing = (
        "To use your steal, say steal, the letter, and from whom. " if can_steal(game) else ""
    )
    return f"To give an answer, say spell and then its letters. {stealing}{_QUERIES_HELP}"


def _turn_buttons(game: QwordieGame) -> tuple[Button, ...]:
    steal = (Button("Steal", "steal"),) if can_steal(game) else ()
    return (Button("Spell", "spell "), *steal, *allow_button(game), _SKIP)


def _tile_button(says: str, tile: str, **values: str) -> Button:
    name = tile_name(tile)
    return Button(plain((name,)).capitalize(), plain(line(says, tile=name, **values)))


def _on_offer(game: QwordieGame) -> str:
    loot = "".join(game.board.hands[seat] for seat in victims(game)) if can_steal(game) else ""
    return in_order((game.board.table if can_take(game.board) else "") + loot)


def _stealing(game: QwordieGame, stealing: Stealing) -> Prompt:
    thief = game.player.name
    if stealing.victim is None:
        seats = victims(game, stealing.tile)
        asked = line("Steal from {names}?", names=wording.names(game, seats, "or"))
        nudge = line("{thief}, whose tile will you steal?", thief=thief)
        expected = phrasings.victim(thief, game.hand, _on_offer(game))
        buttons = [Button(game.roster[at].name, f"from {game.roster[at].name}") for at in seats]
    else:
        loot, victim = game.board.hands[stealing.victim], game.roster[stealing.victim].name
        asked = line("{hand} Which one?", hand=wording.hand_of(game, stealing.victim))
        nudge = line(
            "{thief}, which of {victim}'s tiles will you steal?", thief=thief, victim=victim
        )
        expected = phrasings.loot(thief, game.hand, loot)
        buttons = [
            _tile_button("steal {tile} from {victim}", tile, victim=victim)
            for tile in dict.fromkeys(loot)
        ]
    ways = line("{asked} Or say cancel to keep your steal.", asked=asked)
    return Prompt(asked, nudge, ways, expected, (*buttons, _CANCEL), patience=THINKING)


def _declaration(game: QwordieGame, brief: bool) -> Prompt:
    wordings = ("Play on.", "Tell me when you have a word.", "I'm listening.")
    players = tuple(
        Button(f"{seat.name} spells", f"{seat.name} spells ") for seat in game.roster.playing
    )
    return Prompt(
        line("Play on." if brief else varied(game.cards_drawn, *wordings)),
        line("To declare, say your name, spells, and the letters."),
        line(
            "{how} You can also say what's the card, the stacks, skip card, or "
            "we're out of tiles. To put my count right, say: {name}'s stack is, and the number.",
            how=wording.how_to_declare(game),
            name=game.player.name,
        ),
        phrasings.declaration(),
        (*players, *allow_button(game), _SKIP, Button("Out of tiles", "we're out of tiles")),
        patience=PLAYING_BY_HAND,
    )


def _confirming(game: QwordieGame, request: MoveRequest, phonetic: bool) -> Prompt:
    asked = _question(game, request, phonetic)
    return Prompt(
        asked,
        line("{asked} Say yes or no.", asked=asked),
        line("Say yes to go ahead, or no to play on."),
        phrasings.confirmation(game.virtual, _on_offer(game), request.move),
        YES_NO_BUTTONS,
    )


def _question(game: QwordieGame, request: MoveRequest, phonetic: bool) -> Line:
    if request.move == "skip" and game.board.own_cards:
        return line("Skip this card?")
    if request.move == "undo" and not last_step(game).tin_drawn:
        return line("Did I mishear? Shall I take that move back?")
    return about(
        game.roster[request.player],
        _QUESTIONS[request.move],
        tile=wording.unmistakable_tile(request.tile, phonetic) if request.tile else (),
        ending=", and pass" if request.then_pass else "",
        tiles=counted(request.number, "tile"),
    )


def _spelling(game: QwordieGame, draft: WordDraft, brief: bool, phonetic: bool) -> Prompt:
    name, hand = game.roster[draft.player].name, game.hand
    buttons: tuple[Button, ...]
    if draft.stage == "who":
        asked = line("Who is spelling?")
        ways = line("Say the speller's name, or cancel.")
        players = (Button(seat.name, f"it's {seat.name}") for seat in game.roster.playing)
        return Prompt(asked, ways, ways, phrasings.speller(), (*players, _CANCEL))
    if draft.stage == "read_back":
        letters = wording.unmistakably(draft.letters, phonetic)
        asked = about(
            game.roster[draft.player],
            "{name} spell{s} {letters}. Is that your word?",
            letters=letters,
        )
        return Prompt(
            line("{letters}. Yes?", letters=letters) if brief else asked,
            asked,
            line(
                "Say yes to have it judged, or repeat to hear it again. {mend}", mend=_MENDING_HELP
            ),
            phrasings.read_back(name, hand, game.virtual, draft.typed),
            (*YES_NO_BUTTONS, _CANCEL),
            rescue=line("{asked} Just say yes or no.", asked=asked),
        )
    if draft.stage == "checking":
        asked = line("Check the card. Was it right?")
        nudge = line(
            "Is {letters} on your card? Say yes or no.", letters=wording.letters_of(draft.letters)
        )
        ways = line("Say yes if it's right, no if it's wrong, or cancel to take the word back.")
        buttons = (Button("Right", "yes"), Button("Wrong", "no"), _CANCEL)
        return Prompt(asked, nudge, ways, phrasings.checking(), buttons, patience=THINKING)
    if draft.stage == "mending":
        return _mending(game, draft, phonetic)
    expected = phrasings.spelling(name, hand, begun=bool(draft.letters), virtual=game.virtual)
    buttons = (Button("Spell", "spell "), _CANCEL)
    if draft.letters:
        so_far = line(
            "So far I have {letters}. Go on, or say done.",
            letters=wording.letters_of(draft.letters),
        )
        ways = line("{so_far} {help}", so_far=so_far, help=_SPELLING_HELP)
        buttons = (Button("Done", "done"), _CANCEL)
        return Prompt((), so_far, ways, expected, buttons, patience=BETWEEN_LETTERS)
    asked = line("Spell it out, {name}.", name=name)
    nudge = line("{name}, say it letter by letter, or say cancel.", name=name)
    return Prompt(asked, nudge, (_SPELLING_HELP,), expected, buttons)


def _mending(game: QwordieGame, draft: WordDraft, phonetic: bool) -> Prompt:
    name = game.roster[draft.player].name
    asked = line("Change a letter, spell it again, or say cancel.")
    nudge = line("{name}, change a letter, spell it again, or cancel.", name=name)
    if leaves_too_much_open(draft.letters):
        asked = nudge = line("Spell it again, saying the letter that each blank stands for.")
    elif not makeable(game, draft.letters):
        unheld = BLANK if BLANK in draft.letters and BLANK not in game.hand else ""
        asked = nudge = line(
            "I heard {letters}. Your tiles can't make that: you lack {missing}. {asked}",
            letters=wording.letters_of(draft.letters),
            missing=wording.heap(lacking(draft.letters, game.hand) + unheld),
            asked=asked,
        )
    so_far = line("I have {letters}.", letters=wording.unmistakably(draft.letters, phonetic))
    return Prompt(
        asked,
        nudge,
        joined([so_far, _MENDING_HELP], " "),
        phrasings.mending(name, game.hand, game.virtual, draft.typed),
        (Button("Spell again", "spell " if game.virtual else f"{name} spells "), _CANCEL),
    )
