"""Computer players. They see the face-up tiles and their own memory, never the card or the tin."""

from collections import Counter

from voicehost.games.qwordie.rules import moves, verdicts
from voicehost.games.qwordie.rules.state import Moved, QwordieGame, chance
from voicehost.games.qwordie.rules.tiles import BLANK, STEAL, can_spell, lacking, without
from voicehost.players import PlayerId

WAIT_FOR_THE_TIN = 6  # turns that a letter which is nowhere in reach is reckoned to cost
EASY_OVERLOOKS = 0.25  # the chance of missing a useful tile on the table


def computer_move(game: QwordieGame) -> Moved:
    """One move by the computer player whose turn it is."""
    board, hand = game.board, game.hand
    memory = game.memories[board.turn]
    if ready := [word for word in memory if can_spell(word, hand)]:
        return verdicts.declare(game, board.turn, max(ready, key=len))
    target = min(memory, key=lambda word: (_turns_away(game, word), -len(word)), default="")
    needed = lacking(target, hand)
    if moves.can_take(board):
        tile = _table_choice(game, needed)
        return moves.take(game, tile) if tile else moves.draw(game)
    # STEALs are kept until they finish the word, as a stolen tile can be stolen back.
    loot = _loot(game, needed)
    if loot and len(needed) - hand.count(BLANK) <= min(hand.count(STEAL), len(loot)):
        return moves.steal(game, *loot[0])
    return moves.pass_turn(game)


def _turns_away(game: QwordieGame, word: str) -> int:
    hand = game.hand
    needed = lacking(word, hand)
    absent = without(needed, game.board.table)
    blanks = hand.count(BLANK)
    steals = min(hand.count(STEAL), len(_loot(game, absent or needed)))
    out_of_reach = max(0, len(absent) - blanks - steals - game.board.table.count(BLANK))
    return len(needed) - blanks - steals + out_of_reach * WAIT_FOR_THE_TIN


def _table_choice(game: QwordieGame, needed: str) -> str:
    """The tile to take from the table, or nothing for the tin."""
    table, sharp = game.board.table, game.board.strengths[game.board.turn] == "hard"
    supply = Counter(table)
    useful = sorted((letter for letter in needed if letter in table), key=supply.__getitem__)
    if BLANK in table:
        useful.insert(0, BLANK)
    if STEAL in table and _loot(game, needed):
        useful.insert(0 if sharp and BLANK not in table else len(useful), STEAL)
    if not game.board.tin:
        return useful[0] if useful else table[0]
    if not sharp and chance(game.seed, "overlook", game.turns_played).random() < EASY_OVERLOOKS:
        return ""
    return useful[0] if useful else ""


def _loot(game: QwordieGame, needed: str) -> list[tuple[str, PlayerId]]:
    """A tile and its owner for each needed letter that a STEAL could supply, leaders first."""
    victims = sorted(game.opponents(game.board.turn), key=lambda who: -game.board.stacks[who])
    hands = list(game.board.hands)
    loot = []
    for letter in needed:
        held = ((tile, who) for tile in (letter, BLANK) for who in victims if tile in hands[who])
        if found := next(held, None):
            tile, who = found
            hands[who] = without(hands[who], tile)
            loot.append(found)
    return loot
