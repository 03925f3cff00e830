"""Questions about the game. They change nothing, and never look at the open card's answers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from voicehost.games.qwordie.dialogue import announcements, targets, wording
from voicehost.games.qwordie.dialogue.explanations import explanation
from voicehost.games.qwordie.dialogue.wording import a_tile, about, heap, several
from voicehost.games.qwordie.rules.state import QwordieGame
from voicehost.games.qwordie.rules.tiles import (
    BLANK,
    VOWELS,
    lacking,
    tile_name,
    tile_spelling,
    without,
)
from voicehost.language.heard import Heard, Intent
from voicehost.players import Player, PlayerId
from voicehost.speech import Line, counted, joined, line, spelled

_GAINS = {
    "take": "{name} took {tile} from the table.",
    "draw": "{name} drew {tile} from the tin, and the table got {other}.",
    "last": "{name} drew {tile} from the tin.",
    "steal": "{name} stole {tile} from {victim}.",
}


@dataclass(frozen=True)
class TileQuery:
    game: QwordieGame
    intent: Intent
    whose: PlayerId | None  # the player named, or the sender

    @property
    def player(self) -> Player:
        """The host can't tell voices apart, so aloud "my" means the player whose turn it is."""
        return self.game.player if self.whose is None else self.game.roster[self.whose]

    @property
    def hand(self) -> str:
        return self.game.board.hands[self.player.id]


def subject(game: QwordieGame, heard: Heard) -> PlayerId | None:
    named = game.roster.named(heard.readings[0].intent["player"])
    return named.id if named else heard.sender


def answer(game: QwordieGame, heard: Heard) -> Line | None:
    """None if this is no question."""
    query = TileQuery(game, heard.readings[0].intent, subject(game, heard))
    kind, _, topic = query.intent.name.partition(":")
    if kind == "explain":
        return explanation(game, topic, query.player.id)
    return _ANSWERS[kind](query) if kind in _ANSWERS else None


def _card(query: TileQuery) -> Line:
    game = query.game
    if game.board.own_cards:
        return line("It's one of your own cards, so ask somebody to read it again.")
    card = game.card or (game.last and game.last.card)
    return wording.question_of(card) if card else ()


def _whose_turn(query: TileQuery) -> Line:
    game = query.game
    if game.over:
        return line("The game is over. {result}", result=announcements.result(game))
    if not game.virtual:
        return about(game.player, "{name} opened this card, and you keep the turns yourselves.")
    following = game.roster[game.opponents(game.board.turn)[0]].name
    return about(game.player, "It's {name}'s turn, and then {following}'s.", following=following)


def _score(query: TileQuery) -> Line:
    game = query.game
    if query.whose is None and (game.over or not game.virtual):
        return wording.standings(game)
    stack = game.board.stacks[query.player.id]
    more = game.board.goal - stack
    return about(
        query.player,
        "{name} {has} stacked {tiles}."
        if game.over or more < 1
        else "{name} {has} stacked {tiles}, and need{s} {more} more.",
        tiles=counted(stack, "tile"),
        more=more,
    )


def _last_card(query: TileQuery) -> Line:
    game, last = query.game, query.game.last
    if last is None:
        return line("We're still on the first card.")
    outcome = line("It was skipped.")
    if declared := last.declaration:
        outcome = about(
            game.roster[declared.player],
            "{name} spelled {letters}, which was {verdict}.",
            letters=wording.letters_of(declared.word),
            verdict="right" if declared.correct else "wrong",
        )
    if last.card is None:
        return line("The last card was one of your own. {outcome}", outcome=outcome)
    return line(
        "The last card was: {question} {outcome} {answers}",
        question=wording.question_of(last.card),
        outcome=outcome,
        answers=wording.answers_of(last.card, announcements.ANSWERS_READ),
    )


def _answers(query: TileQuery) -> Line:
    last = query.game.last
    if last is None:
        return line("The answers stay hidden until a word is judged or the card is skipped.")
    if last.card is None:
        return line("The last card was one of your own, so you have its answers.")
    return line("From the last card. {answers}", answers=wording.answers_of(last.card))


def _all_tiles(query: TileQuery) -> Line:
    game = query.game
    return joined((wording.hand_of(game, player.id) for player in game.roster.seated), " ")


def _is_there(query: TileQuery) -> Line:
    tile = query.intent["tile"]
    if count := query.game.board.table.count(tile):
        return line("Yes, the table has {tiles}.", tiles=several(tile, count))
    return line("No, the table has no {tile}.", tile=tile_name(tile))


def _holds(query: TileQuery) -> Line:
    tile = query.intent["tile"]
    if count := query.hand.count(tile):
        return about(query.player, "Yes, {name} {has} {tiles}.", tiles=several(tile, count))
    return about(query.player, "No, {name} {has} no {tile}.", tile=tile_name(tile))


def _who_has(query: TileQuery) -> Line:
    game, tile = query.game, query.intent["tile"]
    holders = [each.id for each in game.roster.playing if tile in game.board.hands[each.id]]
    if len(holders) == 1:
        return about(game.roster[holders[0]], "{name} {has} {tile}.", tile=a_tile(tile))
    return line(
        "{names} each have {tile}." if holders else "Nobody has {tile}.",
        names=wording.names(game, holders),
        tile=a_tile(tile),
    )


def _where_is(query: TileQuery) -> Line:
    tile = query.intent["tile"]
    if count := query.game.board.table.count(tile):
        return line("The table has {tiles}.", tiles=several(tile, count))
    return line("Not on the table. {holders}", holders=_who_has(query))


def _of_a_kind(query: TileQuery, *, kind: str, in_hand: bool) -> Line:
    tiles = query.hand if in_hand else query.game.board.table
    found = "".join(t for t in tiles if t.isalpha() and (t in VOWELS) == (kind == "vowels"))
    said = "{name} {has} {found}." if in_hand else "The table has {found}."
    return about(query.player, said, found=heap(found) if found else f"no {kind}")


def _last_gain(query: TileQuery) -> Line:
    """After "take K and pass" the turn has moved on, so "I" is the last person to get a tile."""
    game = query.game
    gains = [
        gain
        for gain in game.board.gains
        if gain.player == query.whose
        or (query.whose is None and not game.roster[gain.player].computer)
    ]
    if not gains:
        return about(query.player, "{name} {has}n't taken a tile yet.")
    return wording.gain_of(game, gains[-1], _GAINS)


def _newest(query: TileQuery) -> Line:
    board = query.game.board
    arrived = "".join(gain.to_table for gain in board.gains)
    if still_there := without(arrived, without(arrived, board.table)):
        return line("New on the table: {tiles}.", tiles=wording.handful(still_there))
    return line("The last round of turns left nothing new on the table.")


def _can_make(query: TileQuery) -> Line:
    named = query.intent["word"] or query.intent["text"]
    word, player = tile_spelling(named or query.intent["letters"]), query.player
    if not word:
        return line("That has no letters that a tile could stand for.")
    missing, blanks = lacking(word, query.hand), query.hand.count(BLANK)
    if not missing:
        said = "Yes, {name}'s tiles make {word}."
    elif len(missing) <= blanks:
        said = "Yes, {name}'s tiles make {word}, with {spent} for {missing}."
    else:
        said = "Not yet. For {word}, {name} need{s} {missing}"
        said += ", and {has} {blanks} to cover some. {places}" if blanks else ". {places}"
    return about(
        player,
        said,
        word=named or spelled(word),
        missing=wording.handful(missing),
        spent=several(BLANK, len(missing)),
        blanks=several(BLANK, blanks),
        places=targets.places(query.game, player.id, missing),
    )


def _needs(query: TileQuery) -> Line:
    game, player = query.game, query.player
    if player.id not in game.board.targets:
        return about(player, "{name} {has} no target. Say, I'm going for, and a word.")
    private = about(player, "{name}'s target is private, so only their phone shows it.")
    return targets.reminder(game, player.id) or private


def _count(holder: str, tiles: str) -> Line:
    return line("{holder} holds {tiles}.", holder=holder, tiles=counted(len(tiles), "tile"))


_ANSWERS: dict[str, Callable[[TileQuery], Line]] = {
    "card": _card,
    "whose_turn": _whose_turn,
    "scores": lambda query: wording.standings(query.game),
    "score": _score,
    "last_round": _last_card,
    "answers": _answers,
    "tiles": lambda query: wording.hand_of(query.game, query.player.id),
    "all_tiles": _all_tiles,
    "table": lambda query: wording.table_of(query.game),
    "is_there": _is_there,
    "holds": _holds,
    "who_has": _who_has,
    "where_is": _where_is,
    "vowels": partial(_of_a_kind, kind="vowels", in_hand=False),
    "consonants": partial(_of_a_kind, kind="consonants", in_hand=False),
    "own_vowels": partial(_of_a_kind, kind="vowels", in_hand=True),
    "own_consonants": partial(_of_a_kind, kind="consonants", in_hand=True),
    "last_gain": _last_gain,
    "newest": _newest,
    "can_make": _can_make,
    "needs": _needs,
    "tin_count": lambda query: _count("The tin", query.game.board.tin),
    "table_count": lambda query: _count("The table", query.game.board.table),
    "hand_count": lambda query: _count(f"{query.player.name}'s hand", query.hand),
}
