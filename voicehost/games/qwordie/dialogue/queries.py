"""Questions about the game. They change nothing, and never look at the open card's answers."""

from collections.abc import Callable

from voicehost.games.qwordie.dialogue import announcements, wording
from voicehost.games.qwordie.dialogue.wording import a_tile, heap, several
from voicehost.games.qwordie.rules.state import Game
from voicehost.games.qwordie.rules.tiles import BLANK, lacking, tile_name, tile_spelling, without
from voicehost.language.heard import Intent
from voicehost.speech import Line, counted, joined, line, spelled


def seat_named(game: Game, intent: Intent) -> int | None:
    players = [seat.name for seat in game.seats]
    return players.index(intent["player"]) if intent["player"] in players else None


def _subject(game: Game, intent: Intent) -> int:
    """The host can't tell voices apart, so "my" means the player whose turn it is."""
    named = seat_named(game, intent)
    return game.board.turn if named is None else named


def _card(game: Game, _: Intent) -> Line:
    card = game.card or (game.last and game.last.card)
    return wording.question_of(card) if card else ()


def _whose_turn(game: Game, _: Intent) -> Line:
    if game.over:
        return line("The game is over. {result}", result=announcements.result(game))
    name = game.player.name
    if not game.virtual:
        return line("{name} opened this card, and you keep the turns yourselves.", name=name)
    following = game.seats[game.opponents(game.board.turn)[0]].name
    return line("It's {name}'s turn, and then {following}'s.", name=name, following=following)


def _scores(game: Game, _: Intent) -> Line:
    return line("{stacks} It takes {goal} to win.", stacks=wording.stacks_of(game), goal=game.goal)


def _score(game: Game, intent: Intent) -> Line:
    if not intent["player"] and (game.over or not game.virtual):
        return _scores(game, intent)
    seat = _subject(game, intent)
    stack = game.board.stacks[seat]
    return line(
        "{name} has stacked {tiles}."
        if game.over
        else "{name} has stacked {tiles}, and needs {more} more.",
        name=game.seats[seat].name,
        tiles=counted(stack, "tile"),
        more=game.goal - stack,
    )


def _last_card(game: Game, _: Intent) -> Line:
    if game.last is None:
        return line("We're still on the first card.")
    declared = game.last.declaration
    outcome = line("It was skipped.")
    if declared:
        outcome = line(
            "{name} spelled {letters}, which was {verdict}.",
            name=game.seats[declared.seat].name,
            letters=spelled(declared.word),
            verdict="right" if declared.correct else "wrong",
        )
    return line(
        "The last card was: {question} {outcome} {answers}",
        question=wording.question_of(game.last.card),
        outcome=outcome,
        answers=wording.answers_of(game.last.card, announcements.ANSWERS_READ),
    )


def _answers(game: Game, _: Intent) -> Line:
    if game.last is None:
        return line("The answers stay hidden until a word is judged or the card is skipped.")
    return line("From the last card. {answers}", answers=wording.answers_of(game.last.card))


def _all_tiles(game: Game, _: Intent) -> Line:
    return joined((wording.hand_of(game, seat) for seat in range(len(game.seats))), " ")


def _is_there(game: Game, intent: Intent) -> Line:
    tile = intent["tile"]
    if count := game.board.table.count(tile):
        return line("Yes, the table has {tiles}.", tiles=several(tile, count))
    return line("No, the table has no {tile}.", tile=tile_name(tile))


def _who_has(game: Game, intent: Intent) -> Line:
    tile = intent["tile"]
    seats = [seat for seat, hand in enumerate(game.board.hands) if tile in hand]
    return line(
        "{names} each have {tile}." if len(seats) > 1 else "{names} has {tile}.",
        names=wording.names(game, seats) or "Nobody",
        tile=a_tile(tile),
    )


def _can_make(game: Game, intent: Intent) -> Line:
    named = intent["word"] or intent["text"]
    word, seat = tile_spelling(named or intent["letters"]), _subject(game, intent)
    if not word:
        return line("That has no letters that a tile could stand for.")
    hand, table = game.board.hands[seat], game.board.table
    missing, blanks = lacking(word, hand), hand.count(BLANK)
    if not missing:
        reply = "Yes, {name}'s tiles make {word}."
    elif len(missing) <= blanks:
        reply = "Yes, {name}'s tiles make {word}, with a blank for {missing}."
    else:
        reply = "Not yet. For {word}, {name} needs {missing}"
        reply += ", and has {blanks} to cover some." if blanks else "."
        reply += " The table has {offered}." if without(missing, table) != missing else ""
    return line(
        reply,
        name=game.seats[seat].name,
        word=named or spelled(word),
        missing=heap(missing),
        blanks=several(BLANK, blanks),
        offered=heap(without(missing, without(missing, table))),
    )


QUERIES: dict[str, Callable[[Game, Intent], Line]] = {
    "card": _card,
    "whose_turn": _whose_turn,
    "scores": _scores,
    "score": _score,
    "last_round": _last_card,
    "answers": _answers,
    "tiles": lambda game, intent: wording.hand_of(game, _subject(game, intent)),
    "all_tiles": _all_tiles,
    "table": lambda game, _: wording.table_of(game),
    "is_there": _is_there,
    "who_has": _who_has,
    "can_make": _can_make,
    "tin_count": lambda game, _: line(
        "The tin holds {tiles}.", tiles=counted(len(game.board.tin), "tile")
    ),
}
