"""Starting a game, opening a card, shaking the tin, and seating players who come and go."""

from dataclasses import replace

from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.memory import with_memories
from voicehost.games.qwordie.rules.moves import against_the_line, check_in_play, turn_after
from voicehost.games.qwordie.rules.state import (
    FEWEST_SEATS,
    MOST_SEATS,
    Position,
    QwordieGame,
    Refused,
    Strength,
    chance,
    with_value,
)
from voicehost.games.qwordie.rules.tiles import TIN, in_order, without
from voicehost.players import PlayerId, Roster

TABLE_TILES = 15
HAND_TILES = 5


def new_game(
    roster: Roster,
    *,
    first: PlayerId,
    goal: int,
    virtual: bool,
    seed: int,
    strength: Strength = "easy",
    tin: str = TIN,
) -> QwordieGame:
    """A game that is dealt, and waits for its first card."""
    count = len(roster.players)
    board = Position(roster, ("",) * count, (0,) * count, (strength,) * count, first, goal)
    game = QwordieGame(board, virtual, seed)
    _check_seats(game)
    if not virtual:
        return game
    letters = [tile for tile in _shuffled(tin, seed, "deal", 0) if tile.isalpha()]
    table = "".join(letters[:TABLE_TILES])
    game = game.changed(table=in_order(table), tin=_shuffled(without(tin, table), seed, "deal", 1))
    for player in roster.seated:
        game = _dealt_in(game, player.id)
    return game


def open_card(game: QwordieGame, next_in_deck: QwordieCard) -> QwordieGame:
    """Play on with a new card: the deck's next, unless the host holds one that is still unread."""
    if game.over or game.card_open:
        raise Refused("It isn't time for a new card.")
    if not (game.card or game.board.own_cards):
        game = replace(game, card=next_in_deck, cards_drawn=game.cards_drawn + 1)
    return with_memories(replace(game, card_open=True))


def choose_cards(game: QwordieGame, *, own: bool) -> QwordieGame:
    """Change between the host's cards and the table's. The tiles and the turn stay."""
    check_in_play(game)
    if own == game.board.own_cards:
        raise Refused(f"We're using {'your' if own else 'my'} cards already.")
    game = replace(game, board=game.board.between_cards()).changed(own_cards=own)
    _check_seats(game)
    return replace(game, card_open=False)


def reseat(game: QwordieGame, roster: Roster, strength: Strength = "easy") -> QwordieGame:
    """A leaver's tiles go back in the tin, and whoever arrives draws a hand."""
    before, board = game.roster, game.board
    added = len(roster.players) - len(before.players)
    game = game.changed(
        roster=roster,
        hands=board.hands + ("",) * added,
        stacks=board.stacks + (0,) * added,
        strengths=board.strengths + (strength,) * added,
    )
    _check_seats(game)
    was, now = ({player.id for player in each.seated} for each in (before, roster))
    for leaver in sorted(was - now):
        game = _dealt_out(game, leaver)
    for newcomer in sorted(now - was):
        game = _dealt_in(game, newcomer)
    if board.appeal:
        speller = roster[board.appeal.player]
        taken_over = speller.computer and board.appeal.spared
        game = game.changed(appeal=board.appeal if speller.plays and not taken_over else None)
    if not game.player.plays:
        game = turn_after(game, board.turn)
    return game if game.over else with_memories(against_the_line(game))


def shake(game: QwordieGame) -> QwordieGame:
    tin = _shuffled(game.board.tin, game.seed, "shake", game.shakes)
    return replace(game.changed(tin=tin), shakes=game.shakes + 1)


def _check_seats(game: QwordieGame) -> None:
    if not FEWEST_SEATS <= len(game.roster.playing) <= MOST_SEATS:
        raise Refused(f"Qwordie takes {FEWEST_SEATS} to {MOST_SEATS} players.")
    if any(player.computer for player in game.roster.playing):
        if not game.virtual:
            raise Refused("Computer players can't move real tiles.")
        if game.board.own_cards:
            raise Refused("Computer players can't read your cards, so they can only play mine.")


def _dealt_in(game: QwordieGame, player: PlayerId) -> QwordieGame:
    board = game.board
    hand, rest = board.tin[:HAND_TILES], board.tin[HAND_TILES:]
    return game.changed(hands=with_value(board.hands, player, in_order(hand)), tin=rest)


def _dealt_out(game: QwordieGame, player: PlayerId) -> QwordieGame:
    board = game.board
    game = game.changed(
        hands=with_value(board.hands, player, ""),
        tin=board.tin + board.hands[player],
        targets={who: target for who, target in board.targets.items() if who != player},
    )
    return shake(game) if board.hands[player] else game


def _shuffled(tiles: str, seed: int, purpose: str, counter: int) -> str:
    return "".join(chance(seed, purpose, counter).sample(tiles, len(tiles)))
