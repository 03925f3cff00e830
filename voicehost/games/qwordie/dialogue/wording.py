"""Tiles, stacks and answers in words."""

from itertools import groupby

from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.state import Game
from voicehost.games.qwordie.rules.tiles import in_order, tile_name
from voicehost.games.qwordie.rules.variants import distinct_answers
from voicehost.language.letters import NATO
from voicehost.speech import Line, joined, line, listing, spelled


def a_tile(tile: str) -> Line:
    return line("{tile}" if tile.isalpha() else "a {tile}", tile=tile_name(tile))


def row(tiles: str) -> Line:
    """Tiles in the order given."""
    return listing(map(a_tile, tiles))


def heap(tiles: str) -> Line:
    """Tiles in alphabetical order, with doubles grouped."""
    groups = [several(tile, len(list(same))) for tile, same in groupby(in_order(tiles))]
    return joined(groups) or line("no tiles")


def unmistakable_tile(tile: str, phonetic: bool) -> Line:
    if phonetic or not tile.isalpha():
        return a_tile(tile)
    return line("{tile} for {word}", tile=tile_name(tile), word=NATO[tile].capitalize())


def several(tile: str, count: int) -> Line:
    if count == 1:
        return a_tile(tile)
    if not tile.isalpha():
        return line("{count} {tile}s", count=count, tile=tile_name(tile))
    # "Double U" would be a W, and "two Is" is a trap for a speech engine.
    return line(
        "{tile} twice" if count == 2 else "{tile} {count} times", tile=tile_name(tile), count=count
    )


def hand_of(game: Game, seat: int) -> Line:
    return line(
        "{name} has {tiles}.", name=game.seats[seat].name, tiles=heap(game.board.hands[seat])
    )


def turn_and_hand(game: Game) -> Line:
    return line(
        "{name}, it's your turn. You have {tiles}.", name=game.player.name, tiles=heap(game.hand)
    )


def table_of(game: Game) -> Line:
    if not game.board.table:
        return line("The table is empty.")
    return line("On the table: {tiles}.", tiles=heap(game.board.table))


def how_to_declare(game: Game) -> Line:
    return line(
        "To give an answer, start with your name, as in: {name} spells. Then say the letters.",
        name=game.player.name,
    )


def stacks_of(game: Game) -> Line:
    """Tallest first, and the empty ones together."""
    stacks = game.board.stacks
    if not any(stacks):
        return line("Every stack is empty.")
    seats = sorted(range(len(stacks)), key=lambda seat: -stacks[seat])
    grouped = stacks.count(0) > 1
    counts = [
        line("{name} {stack}", name=game.seats[seat].name, stack=stacks[seat])
        for seat in seats
        if stacks[seat] or not grouped
    ]
    return line("Stacks: {counts}.", counts=joined([*counts, "the rest 0"] if grouped else counts))


def names(game: Game, seats: list[int] | tuple[int, ...], conjunction: str = "and") -> Line:
    return listing((game.seats[seat].name for seat in seats), conjunction)


def unmistakably(letters: str, phonetic: bool) -> Line:
    """The letters by name, then in the phonetic alphabet, unless the voice uses that already."""
    if phonetic:
        return spelled(letters)
    words = ", ".join(NATO[letter].capitalize() for letter in letters)
    return line("{letters}. {words}", letters=spelled(letters), words=words)


def question_of(card: QwordieCard) -> Line:
    question = card.question.strip()
    return (
        question
        if question.rstrip("\"'\u201d\u2019)").endswith((".", "?", "!"))
        else question + ".",
    )


def answers_of(card: QwordieCard, most: int | None = None) -> Line:
    answers = distinct_answers(card)
    if len(answers) == 1:
        return line("The answer was {answer}.", answer=answers[0])
    if most is None or len(answers) <= most + 2:
        return line("The answers were {answers}.", answers=listing(answers))
    return line(
        "The answers were {answers} and {more} more. Say answers to hear them all.",
        answers=joined(answers[:most]),
        more=len(answers) - most,
    )
