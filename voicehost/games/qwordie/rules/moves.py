"""The moves of a turn with virtual tiles. Each returns the new game and what happened."""

from dataclasses import replace

from voicehost.games.qwordie.rules.state import (
    Moved,
    Passed,
    Position,
    QwordieGame,
    Refused,
    Target,
    TileGain,
    with_value,
)
from voicehost.games.qwordie.rules.tiles import STEAL, in_order, tile_name, without
from voicehost.players import PlayerId


def take(game: QwordieGame, tile: str) -> Moved:
    board = check_take(game)
    if not _among(tile, board.table):
        raise Refused("There is no {tile} on the table.", tile=tile_name(tile))
    game = game.changed(table=without(board.table, tile), taken=True)
    return _gained(game, TileGain(board.turn, tile, "take"))


def draw(game: QwordieGame) -> Moved:
    """Two from the tin: the first to the player, the second to the table."""
    board = check_take(game)
    if not board.tin:
        raise Refused("The tin is empty.")
    kept, to_table = board.tin[0], board.tin[1:2]
    game = game.changed(table=in_order(board.table + to_table), tin=board.tin[2:], taken=True)
    history = game.history[:-1] + tuple(replace(step, tin_drawn=True) for step in game.history[-1:])
    return _gained(replace(game, history=history), TileGain(board.turn, kept, "draw", to_table))


def steal(game: QwordieGame, tile: str, victim: PlayerId) -> Moved:
    check_steal(game)
    board, name = game.board, game.roster[victim].name
    if victim == board.turn:
        raise Refused("You can only steal from another player.")
    if victim not in game.opponents(board.turn):
        raise Refused("Nobody can steal from {name}, who isn't playing just now.", name=name)
    if not _among(tile, board.hands[victim]):
        raise Refused("{name} has no {tile}.", name=name, tile=tile_name(tile))
    hands = with_value(board.hands, board.turn, without(game.hand, STEAL))
    hands = with_value(hands, victim, without(hands[victim], tile))
    game = game.changed(hands=hands, steals_used=board.steals_used + 1, dry_passes=0)
    return _gained(game, TileGain(board.turn, tile, "steal", victim=victim))


def pass_turn(game: QwordieGame) -> Moved:
    board = _virtual_board(game)
    if can_take(board):
        raise Refused("You must take a tile before you pass.")
    dry_passes = 0 if board.table or board.tin else board.dry_passes + 1
    winners = tallest(board) if dry_passes >= len(game.roster.playing) else ()
    game = _moved_on(game.changed(dry_passes=dry_passes, winners=winners))
    return turn_after(game, board.turn), Passed(board.turn)


def aim(game: QwordieGame, player: PlayerId, target: Target | None) -> QwordieGame:
    """Set or drop a target. It is no move: it spends nothing, and may come out of turn."""
    targets = {who: each for who, each in _virtual_board(game).targets.items() if who != player}
    return game.changed(targets=targets | {player: target} if target else targets)


def can_take(board: Position) -> bool:
    return not board.taken and bool(board.table or board.tin)


def can_steal(game: QwordieGame) -> bool:
    return STEAL in game.hand and bool(victims(game))


def victims(game: QwordieGame, tile: str = "") -> list[PlayerId]:
    """The opponents who hold this tile, or any at all."""
    hands = game.board.hands
    return [who for who in game.opponents(game.board.turn) if hands[who] and tile in hands[who]]


def check_steal(game: QwordieGame) -> None:
    _virtual_board(game)
    if STEAL not in game.hand:
        raise Refused("{name} has no steal to use.", name=game.player.name)


def check_in_play(game: QwordieGame) -> None:
    if game.over:
        raise Refused("The game is over.")
    if not game.card_open:
        raise Refused("No card has been drawn.")


def turn_after(game: QwordieGame, player: PlayerId) -> QwordieGame:
    game = game.changed(turn=game.roster.left_of(player)[0], taken=False)
    return replace(game, turns_played=game.turns_played + 1)


def tallest(board: Position) -> tuple[PlayerId, ...]:
    """Of those who are playing: nobody else can win."""
    playing = [player.id for player in board.roster.playing]
    most = max(board.stacks[who] for who in playing)
    return tuple(who for who in playing if board.stacks[who] == most)


def against_the_line(game: QwordieGame) -> QwordieGame:
    """With the winners worked out afresh, after a stack or the line has changed."""
    leaders = tallest(game.board)
    won = game.board.stacks[leaders[0]] >= game.board.goal
    return game.changed(winners=leaders if won else (), dry_passes=0)


def _gained(game: QwordieGame, gain: TileGain) -> Moved:
    board = game.board
    hands = with_value(board.hands, gain.player, in_order(game.hand + gain.tile))
    gains = (*(each for each in board.gains if each.player != gain.player), gain)
    return _moved_on(game.changed(hands=hands, gains=gains)), gain


def _moved_on(game: QwordieGame) -> QwordieGame:
    """A person's move ends the time for "allow it". A computer's comes before anyone can speak."""
    return game if game.player.computer else game.changed(appeal=None)


def _among(tile: str, tiles: str) -> bool:
    return len(tile) == 1 and tile in tiles


def _virtual_board(game: QwordieGame) -> Position:
    check_in_play(game)
    if not game.virtual:
        raise Refused("You move the tiles yourselves in this game.")
    return game.board


def check_take(game: QwordieGame) -> Position:
    board = _virtual_board(game)
    if board.taken:
        raise Refused("{name} has already taken a tile this turn.", name=game.player.name)
    return board
