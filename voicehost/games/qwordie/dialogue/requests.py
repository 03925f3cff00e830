"""From what was said to the move that it asks for, and whether to check before making it."""

from contextlib import suppress
from functools import partial

from voicehost.games.qwordie.dialogue.state import MoveRequest, QwordieState, Stealing
from voicehost.games.qwordie.rules import moves, verdicts
from voicehost.games.qwordie.rules.state import Move, MoveKind, QwordieGame, Refused
from voicehost.games.qwordie.rules.tiles import tile_name
from voicehost.language.heard import Heard, Intent

TURN_INTENTS = (
    "take",
    "take_and_pass",
    "tin",
    "tin_and_pass",
    "pass",
    "steal",
    "begin_steal",
    "tile_alone",
)
LIKELY, SURE_ENOUGH, SURE_ENOUGH_WITH_POOR_HEARING = 0.75, 0.96, 0.97
WORTH_ASKING = 0.1  # the least probability of a runner-up that is put to the player


def requested(state: QwordieState, heard: Heard) -> MoveRequest | Stealing:
    """The likeliest reading that is legal. If none is, the first one's refusal is raised."""
    best, *rivals = heard.readings
    try:
        return _legal(state, best.intent)
    except Refused:
        for rival in rivals if heard.action == "ask" else ():
            if rival.intent.name in TURN_INTENTS and rival.probability >= WORTH_ASKING:
                with suppress(Refused):
                    return _legal(state, rival.intent)
        raise


def of_the_table(game: QwordieGame, intent: Intent) -> MoveRequest | None:
    """A request that is no player's move."""
    name, player = intent.name, game.roster.named(intent["player"])
    if name in ("skip", "run_out"):
        moves.check_in_play(game)
        return MoveRequest("skip" if name == "skip" else "run_out")
    if intent["number"] == "last":
        return None
    number = int(intent["number"] or 0)
    if name == "goal":
        return MoveRequest("goal", number=number)
    if player is None or name not in ("recount", "add_to_stack", "take_off_stack"):
        return None
    stack = game.board.stacks[player.id]
    mended = {"add_to_stack": stack + number, "take_off_stack": max(0, stack - number)}
    return MoveRequest("recount", player=player.id, number=mended.get(name, number))


def needs_the_tables_yes(game: QwordieGame, request: MoveRequest) -> bool:
    return request.move != "goal" or verdicts.move_the_line(game, request.number).over


def in_doubt(state: QwordieState, heard: Heard, poor_hearing: bool) -> bool:
    best = heard.readings[0]
    # Nobody asks for a tile that isn't there, so such a rival is only the same move misheard.
    alike = (it for it in heard.readings if it.intent.name == best.intent.name)
    refused = [it for it in alike if _is_refused(state, it.intent)]
    chance = best.probability + sum(it.probability for it in refused)
    settled = best not in refused and best.probability >= LIKELY and chance >= SURE_ENOUGH
    shaky = poor_hearing and best.probability < SURE_ENOUGH_WITH_POOR_HEARING
    # However clearly heard, "oh", "you" and "why" are more often remarks than tiles.
    remark = best.intent.name == "tile_alone"
    return not heard.typed and ((heard.action == "ask" and not settled) or shaky or remark)


def _is_refused(state: QwordieState, intent: Intent) -> bool:
    with suppress(Refused):
        _legal(state, intent)
        return False
    return True


def moves_of(request: MoveRequest) -> tuple[MoveKind, list[Move]]:
    """What a request of a turn is called in an undo, and the moves that make it up."""
    ending: list[Move] = [moves.pass_turn] if request.then_pass else []
    match request.move:
        case "take":
            return "take", [partial(moves.take, tile=request.tile), *ending]
        case "draw":
            return "draw", [moves.draw, *ending]
        case "steal":
            return "steal", [partial(moves.steal, tile=request.tile, victim=request.player)]
        case _:
            return "pass", [moves.pass_turn]


def _legal(state: QwordieState, intent: Intent) -> MoveRequest | Stealing:
    then_pass = intent.name.endswith("_and_pass")
    request: MoveRequest | Stealing
    if intent.name in ("steal", "begin_steal"):
        so_far = state.question if isinstance(state.question, Stealing) else Stealing()
        request = _steal(state.game, so_far, intent)
    elif intent.name == "pass":
        request = MoveRequest("pass")
    else:
        request = MoveRequest("take" if intent["tile"] else "draw", intent["tile"], then_pass)
    if isinstance(request, MoveRequest):
        _, [first, *_] = moves_of(request)
        first(state.game)
    return request


def _steal(game: QwordieGame, so_far: Stealing, intent: Intent) -> MoveRequest | Stealing:
    moves.check_steal(game)
    tile, named = intent["tile"] or so_far.tile, game.roster.named(intent["player"])
    victim = named.id if named else so_far.victim
    holders = moves.victims(game, tile)
    if victim is None and len(holders) == 1:
        victim = holders[0]
    if tile and victim is not None:
        return MoveRequest("steal", tile, player=victim)
    if tile and not holders:
        raise Refused("There is no {tile} in anyone else's hand.", tile=tile_name(tile))
    if not holders or (victim is not None and victim not in holders):
        raise Refused("You need an opponent with a tile to steal.")
    return Stealing(tile, victim)
