"""Players, tiles, stacks and answers in words."""

from collections.abc import Iterable
from itertools import groupby

from voicehost.games.qwordie.rules.card import QwordieCard, distinct_answers
from voicehost.games.qwordie.rules.state import QwordieGame, TileGain
from voicehost.games.qwordie.rules.tiles import in_order, tile_name
from voicehost.language.letters import NATO
from voicehost.phonetics import family_safe
from voicehost.players import Player, PlayerId
from voicehost.speech import Line, Sayable, joined, line, listing


def about(player: Player, template: str, /, **values: Sayable) -> Line:
    """Fills in {name}, and makes {has} and a verb's {s} or {es} agree with it: a team is plural."""
    s, es, has = ("", "", "have") if player.is_team else ("s", "es", "has")
    return line(template, name=player.name, s=s, es=es, has=has, **values)


def names(game: QwordieGame, players: Iterable[PlayerId], conjunction: str = "and") -> Line:
    return listing((game.roster[who].name for who in players), conjunction)


def a_tile(tile: str) -> Line:
    return line("{tile}" if tile.isalpha() else "a {tile}", tile=tile_name(tile))


def row(tiles: str) -> Line:
    """Tiles in the order given, unless that would spell out an obscenity."""
    return listing(map(a_tile, tiles if family_safe(tiles) else in_order(tiles)))


def letters_of(word: str) -> Line:
    return joined(map(tile_name, word))


def heap(tiles: str) -> Line:
    """Tiles in alphabetical order, with doubles grouped."""
    return joined(_groups(tiles)) or line("no tiles")


def handful(tiles: str) -> Line:
    """A heap that is small enough to be a list with an "and"."""
    return listing(_groups(tiles))


def _groups(tiles: str) -> list[Line]:
    return [several(tile, len(list(same))) for tile, same in groupby(in_order(tiles))]


def several(tile: str, count: int) -> Line:
    if count == 1:
        return a_tile(tile)
    if not tile.isalpha():
        return line("{count} {tile}s", count=count, tile=tile_name(tile))
    # "Double U" would be a W, and "two Is" is a trap for a speech engine.
    return line(
        "{tile} twice" if count == 2 else "{tile} {count} times", tile=tile_name(tile), count=count
    )


def unmistakable_tile(tile: str, phonetic: bool) -> Line:
    if phonetic or not tile.isalpha():
        return a_tile(tile)
    return line("{tile} for {word}", tile=tile_name(tile), word=NATO[tile].capitalize())


def unmistakably(letters: str, phonetic: bool) -> Line:
    """The letters by name, then in the phonetic alphabet, unless the voice uses that already."""
    if phonetic or not family_safe(letters):  # which the host bleeps, unless it is in code
        return letters_of(letters)
    words = ", ".join(NATO.get(letter, "blank").capitalize() for letter in letters)
    return line("{letters}. {words}", letters=letters_of(letters), words=words)


def gain_of(game: QwordieGame, gain: TileGain, wordings: dict[str, str]) -> Line:
    """`wordings` has a template for a take, a draw, a steal, and a draw of the "last" tile."""
    return about(
        game.roster[gain.player],
        wordings["last" if gain.how == "draw" and not gain.to_table else gain.how],
        tile=a_tile(gain.tile),
        other=row(gain.to_table),
        victim="" if gain.victim is None else game.roster[gain.victim].name,
    )


def hand_of(game: QwordieGame, player: PlayerId) -> Line:
    return about(game.roster[player], "{name} {has} {tiles}.", tiles=heap(game.board.hands[player]))


def turn_and_hand(game: QwordieGame) -> Line:
    return about(game.player, "{name}, it's your turn. You have {tiles}.", tiles=heap(game.hand))


def table_of(game: QwordieGame) -> Line:
    if not game.board.table:
        return line("The table is empty.")
    return line("On the table: {tiles}.", tiles=heap(game.board.table))


def how_to_declare(game: QwordieGame) -> Line:
    how = "To give an answer, start with your name, as in: {name} spell{s}. Then say the letters."
    return about(game.player, how)


def stacks_of(game: QwordieGame) -> Line:
    """Tallest first, and the empty ones together."""
    stacks = {player.name: game.board.stacks[player.id] for player in game.roster.seated}
    if not any(stacks.values()):
        return line("Every stack is empty.")
    grouped = list(stacks.values()).count(0) > 1
    counts = [
        line("{name} {stack}", name=name, stack=stack)
        for name, stack in sorted(stacks.items(), key=lambda each: -each[1])
        if stack or not grouped
    ]
    return line("Stacks: {counts}.", counts=joined([*counts, "the rest 0"] if grouped else counts))


def standings(game: QwordieGame) -> Line:
    return line("{stacks} It takes {goal} to win.", stacks=stacks_of(game), goal=game.board.goal)


def question_of(card: QwordieCard) -> Line:
    question = card.question.strip()
    ended = question.rstrip("\"'\u201d\u2019)").endswith((".", "?", "!"))
    return (question if ended else question + ".",)


def answers_of(card: QwordieCard, most: int | None = None) -> Line:
    answers = distinct_answers(card)
    if len(answers) == 1:
        return line("The answer was {answer}.", answer=answers[0])
    # Naming two more is quicker than saying that there are two more.
    if most is None or len(answers) <= most + 2:
        return line("The answers were {answers}.", answers=listing(answers))
    return line(
        "The answers were {answers} and {more} more.",
        answers=joined(answers[:most]),
        more=len(answers) - most,
    )
