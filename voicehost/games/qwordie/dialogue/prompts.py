"""What the host asks at each point of a Qwordie game."""

from voicehost.dialogue.reply import varied
from voicehost.dialogue.scene import YES_NO_BUTTONS, Prompt
from voicehost.games.qwordie.dialogue import expectations, wording
from voicehost.games.qwordie.dialogue.progress import Progress, Request, Stealing
from voicehost.games.qwordie.dialogue.spelling_prompts import CANCEL_BUTTON, spelling_prompt
from voicehost.games.qwordie.rules.state import Game
from voicehost.games.qwordie.rules.tiles import STEAL, in_order, tile_name
from voicehost.games.qwordie.rules.turns import can_take, victims
from voicehost.speech import Line, counted, line, listing, plain
from voicehost.view import Button

THINKING = 45.0  # seconds
PLAYING_BY_HAND = 240.0  # the table has no need of the host until somebody declares

_SKIP = Button("Skip card", "skip card")
_QUERIES_HELP = (
    "You can ask for my tiles, the table, is there a letter, can I make a word, or what's the "
    "card. If you're stuck, say skip card."
)


def prompt(progress: Progress, *, brief: bool, phonetic: bool, just_named: bool) -> Prompt:
    game = progress.game
    if progress.confirming:
        return _confirming(game, progress.confirming, phonetic)
    if progress.spelling:
        return spelling_prompt(game, progress.spelling, brief, phonetic)
    if progress.stealing:
        return _stealing(game, progress.stealing)
    if not game.virtual:
        return _declaration(game, brief)
    return (_before_take if can_take(game.board) else _after_take)(game, brief, just_named)


def _in_rotation(game: Game, wordings: tuple[str, ...]) -> str:
    """The next wording, skipping one each round where a player would always get the same."""
    skipped = game.turns_played // len(game.seats) if len(game.seats) % len(wordings) == 0 else 0
    return varied(game.turns_played + skipped, *wordings)


def _before_take(game: Game, brief: bool, just_named: bool) -> Prompt:
    board, name = game.board, game.player.name
    sources = (("take and a letter from the table", board.table), ("tin", board.tin))
    ways = ", or say ".join(way for way, tiles in sources if tiles)
    nudge = line("{name}, say {ways}.", name=name, ways=ways)
    wordings: tuple[str, ...]
    if brief:
        wordings = ("Go ahead." if just_named else "{name}?",)
    elif game.turns_played < len(game.seats):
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
        expectations.turn(name, game.hand, _on_offer(game)),
        tin + _turn_buttons(game) + tiles,
        rescue=line("{nudge} The phonetic alphabet helps, as in: take Tango.", nudge=nudge),
        patience=THINKING,
    )


def _after_take(game: Game, brief: bool, just_named: bool) -> Prompt:
    name = game.player.name
    ways = listing(["steal", "spell", "pass"] if _can_steal(game) else ["spell", "pass"], "or")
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
        expectations.turn(name, game.hand, _on_offer(game)),
        (Button("Pass", "pass"), *_turn_buttons(game)),
        patience=THINKING,
    )


def _turn_help(game: Game) -> str:
    stealing = (
        "To use your steal, say steal, the letter, and from whom. " if _can_steal(game) else ""
    )
    return f"To give an answer, say spell and then its letters. {stealing}{_QUERIES_HELP}"


def _turn_buttons(game: Game) -> tuple[Button, ...]:
    steal = (Button("Steal", "steal"),) if _can_steal(game) else ()
    return (Button("Spell", "spell "), *steal, *_allow_button(game), _SKIP)


def _allow_button(game: Game) -> tuple[Button, ...]:
    return (Button("Allow it", "allow it"),) if game.board.appeal else ()


def _tile_button(says: str, tile: str, **values: str) -> Button:
    name = tile_name(tile)
    return Button(plain((name,)).capitalize(), plain(line(says, tile=name, **values)))


def _can_steal(game: Game) -> bool:
    return STEAL in game.hand and bool(victims(game))


def _on_offer(game: Game) -> str:
    loot = "".join(game.board.hands[seat] for seat in victims(game)) if _can_steal(game) else ""
    return in_order((game.board.table if can_take(game.board) else "") + loot)


def _stealing(game: Game, stealing: Stealing) -> Prompt:
    thief = game.player.name
    if stealing.victim is None:
        seats = victims(game, stealing.tile)
        asked = line("Steal from {names}?", names=wording.names(game, seats, "or"))
        nudge = line("{thief}, whose tile will you steal?", thief=thief)
        expected = expectations.victim(thief, game.hand, _on_offer(game))
        buttons = [Button(game.seats[at].name, f"from {game.seats[at].name}") for at in seats]
    else:
        loot, victim = game.board.hands[stealing.victim], game.seats[stealing.victim].name
        asked = line("{hand} Which one?", hand=wording.hand_of(game, stealing.victim))
        nudge = line(
            "{thief}, which of {victim}'s tiles will you steal?", thief=thief, victim=victim
        )
        expected = expectations.loot(thief, game.hand, loot)
        buttons = [
            _tile_button("steal {tile} from {victim}", tile, victim=victim)
            for tile in dict.fromkeys(loot)
        ]
    ways = line("{asked} Or say cancel to keep your steal.", asked=asked)
    return Prompt(asked, nudge, ways, expected, (*buttons, CANCEL_BUTTON), patience=THINKING)


def _declaration(game: Game, brief: bool) -> Prompt:
    wordings = ("Play on.", "Tell me when you have a word.", "I'm listening.")
    players = tuple(Button(f"{seat.name} spells", f"{seat.name} spells ") for seat in game.seats)
    return Prompt(
        line("Play on." if brief else varied(game.cards_drawn, *wordings)),
        line("To declare, say your name, spells, and the letters."),
        line(
            "{how} You can also say what's the card, the stacks, skip card, or "
            "we're out of tiles. To put my count right, say: {name}'s stack is, and the number.",
            how=wording.how_to_declare(game),
            name=game.player.name,
        ),
        expectations.declaration(),
        (*players, *_allow_button(game), _SKIP, Button("Out of tiles", "we're out of tiles")),
        patience=PLAYING_BY_HAND,
    )


def _confirming(game: Game, request: Request, phonetic: bool) -> Prompt:
    asked = _question(game, request, phonetic)
    return Prompt(
        asked,
        line("{asked} Say yes or no.", asked=asked),
        line("Say yes to go ahead, or no to play on."),
        expectations.confirmation(game.virtual, _on_offer(game)),
        YES_NO_BUTTONS,
    )


def _question(game: Game, request: Request, phonetic: bool) -> Line:
    questions = {
        "take": "Did you say take {tile}{ending}?",
        "draw": "Did you say tin{ending}?",
        "steal": "Did you say steal {tile} from {name}?",
        "pass": "Did you say pass?",
        "skip": "Skip this card, and hear its answers?",
        "undo": "That puts tiles back in the tin, and I'll shake it. Does everyone agree?",
        "run_out": "End the game, with the tallest stack winning?",
        "recount": "Make {name}'s stack {tiles}?",
    }
    return line(
        questions[request.move],
        tile=wording.unmistakable_tile(request.tile, phonetic) if request.tile else (),
        ending=", and pass" if request.then_pass else "",
        name=game.seats[request.seat].name,
        tiles=counted(request.stack, "tile"),
    )
