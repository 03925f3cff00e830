"""Helping a player towards a word of their own choosing. The card plays no part in it."""

from contextlib import suppress
from dataclasses import replace

from voicehost.dialogue.reply import Reply
from voicehost.games.qwordie.dialogue.state import QwordieState
from voicehost.games.qwordie.dialogue.wording import about, handful
from voicehost.games.qwordie.rules.moves import aim
from voicehost.games.qwordie.rules.state import QwordieGame, Refused, Target
from voicehost.games.qwordie.rules.tiles import (
    BLANK,
    LONGEST_WORD,
    can_spell,
    lacking,
    tile_name,
    tile_spelling,
    without,
)
from voicehost.games.qwordie.rules.undo import checkpoint
from voicehost.language.heard import Heard, Intent
from voicehost.players import PlayerId
from voicehost.speech import Line, Sayable, joined, line, listing


def set_aloud(state: QwordieState, heard: Heard, reply: Reply) -> QwordieState:
    """Set or drop the target of the player named, or whose turn it is."""
    game, intent = state.game, heard.readings[0].intent
    player = game.roster.named(intent["player"]) or game.player
    if not game.virtual:
        raise Refused("I can't see real tiles, so I can't follow a target.")
    if player.computer:
        raise Refused("A computer player picks its own words.")
    game = aim(checkpoint(game, "target", player.id), player.id, _target(intent, private=False))
    reply.add(reminder(game, player.id) or about(player, "{name} {has} no target now."))
    return replace(state, game=game)


def set_privately(state: QwordieState, heard: Heard, reply: Reply) -> QwordieState:
    """From a phone. Nothing is said, and only that phone's view shows what came of it."""
    assert heard.sender is not None
    reply.private = True
    game, intent = state.game, heard.readings[0].intent
    if intent["player"] in ("", game.roster[heard.sender].name):
        with suppress(Refused):
            game = aim(game, heard.sender, _target(intent, private=True))
    return replace(state, game=game)


def _target(intent: Intent, *, private: bool) -> Target | None:
    if intent.name == "no_target":
        return None
    word = intent["word"] or intent["text"] or intent["letters"]
    if word.lower() == "the tin":
        raise Refused("To draw from the tin, say tin.")
    if not (len(tile_spelling(word)) > 1 and len(word) <= LONGEST_WORD):
        raise Refused("A target must be a word, of 2 to {most} letters.", most=LONGEST_WORD)
    return Target(word, private)


def spoken_target(game: QwordieGame, player: PlayerId) -> str:
    target = game.board.targets.get(player)
    return target.word if target and not target.private else ""


def reminder(game: QwordieGame, player: PlayerId, *, with_places: bool = True) -> Line:
    """How a player stands with their target, if the table has heard it."""
    if not (word := spoken_target(game, player)):
        return ()
    hand = game.board.hands[player]
    if can_spell(word, hand):
        return about(game.roster[player], "{name}, you can spell {word}.", word=word)
    needs = "{name}, for {word} you need {letters}."
    said = about(game.roster[player], needs, word=word, letters=_shortfall(word, hand))
    return joined([said, places(game, player, lacking(word, hand))], " ") if with_places else said


def progress(before: QwordieGame, game: QwordieGame) -> Line:
    """Where the player stands after a tile in mid-turn, if it was any help."""
    word = spoken_target(game, game.board.turn)
    helped = _shortfall(word, game.hand) != _shortfall(word, before.hand)
    return reminder(game, game.board.turn, with_places=False) if helped else ()


def _shortfall(word: str, hand: str) -> Line:
    missing, blanks = lacking(word, hand), hand.count(BLANK)
    if not blanks:
        return handful(missing)
    count, either = len(missing) - blanks, listing(map(tile_name, sorted(set(missing))), "or")
    letters = either if count == 1 else line("any {n} of {t}", n=count, t=handful(missing))
    return line("{letters}, with your blank{s}", letters=letters, s="s" * (blanks > 1))


def places(game: QwordieGame, player: PlayerId, letters: str) -> Line:
    """Where these letters are: on the table, or else in whose hand, or else out of sight."""
    table = game.board.table
    unfound = without(letters, table)
    offered = without(letters, unfound) + BLANK * table.count(BLANK)
    found: list[Sayable] = [line("The table has {t}.", t=handful(offered))] if offered else []
    for who in game.opponents(player):
        rest = without(unfound, game.board.hands[who])
        if held := without(unfound, rest):
            found.append(about(game.roster[who], "{name} {has} {held}.", held=handful(held)))
        unfound = rest
    if unfound and not found:
        return line("It isn't in sight." if len(unfound) == 1 else "They aren't in sight.")
    if unfound:
        unseen = listing(map(tile_name, sorted(set(unfound))), "or")
        other = "" if set(unfound).isdisjoint(without(letters, unfound)) else "other "
        found.append(line("There's no {other}{tiles} in sight.", other=other, tiles=unseen))
    return joined(found, " ")
