"""From what was said to the move that it asks for, and whether to check before making it."""

from contextlib import suppress
from functools import partial

from voicehost.games.qwordie.dialogue.progress import Progress, Request, Stealing
from voicehost.games.qwordie.dialogue.queries import seat_named
from voicehost.games.qwordie.rules import turns
from voicehost.games.qwordie.rules.happenings import Move
from voicehost.games.qwordie.rules.refusal import Refused
from voicehost.games.qwordie.rules.state import Game, MoveKind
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
SURE_ENOUGH_WITH_POOR_HEARING = 0.97
WORTH_ASKING = 0.1  # the least probability of a runner-up that is put to the player


def requested(progress: Progress, heard: Heard) -> Request | Stealing:
    """The likeliest reading that is legal. If none is, the first one's refusal is raised."""
    best, *rivals = heard.readings
    try:
        return _legal(progress, best.intent)
    except Refused:
        for rival in rivals if heard.action == "ask" else ():
            if rival.intent.name in TURN_INTENTS and rival.probability >= WORTH_ASKING:
                with suppress(Refused):
                    return _legal(progress, rival.intent)
        raise


def always_confirmed(game: Game, intent: Intent) -> Request | None:
    match intent.name:
        case "skip":
            return Request("skip")
        case "run_out":
            return Request("run_out")
        case "recount" if intent["number"] != "last":
            seat = seat_named(game, intent) or 0
            return Request("recount", seat=seat, stack=int(intent["number"] or 0))
    return None


def in_doubt(heard: Heard, poor_hearing: bool) -> bool:
    best = heard.readings[0]
    shaky = poor_hearing and best.probability < SURE_ENOUGH_WITH_POOR_HEARING
    # However clearly heard, "oh", "you" and "why" are more often remarks than tiles.
    remark = best.intent.name == "tile_alone"
    return not heard.typed and (heard.action == "ask" or shaky or remark)


def moves_of(request: Request) -> tuple[MoveKind, list[Move]]:
    """What a request of a turn is called in an undo, and the moves that make it up."""
    ending: list[Move] = [turns.pass_turn] if request.then_pass else []
    match request.move:
        case "take":
            return "take", [partial(turns.take, tile=request.tile), *ending]
        case "draw":
            return "draw", [turns.draw, *ending]
        case "steal":
            return "steal", [partial(turns.steal, tile=request.tile, victim=request.seat)]
        case _:
            return "pass", [turns.pass_turn]


def _legal(progress: Progress, intent: Intent) -> Request | Stealing:
    then_pass = intent.name.endswith("_and_pass")
    request: Request | Stealing
    if intent.name in ("steal", "begin_steal"):
        request = _steal(progress.game, progress.stealing or Stealing(), intent)
    elif intent.name == "pass":
        request = Request("pass")
    else:
        request = Request("take" if intent["tile"] else "draw", intent["tile"], then_pass)
    if isinstance(request, Request):
        _, [first, *_] = moves_of(request)
        first(progress.game)
    return request


def _steal(game: Game, so_far: Stealing, intent: Intent) -> Request | Stealing:
    turns.check_steal(game)
    tile, victim = intent["tile"] or so_far.tile, seat_named(game, intent)
    victim = so_far.victim if victim is None else victim
    holders = turns.victims(game, tile)
    if victim is None and len(holders) == 1:
        victim = holders[0]
    if tile and victim is not None:
        return Request("steal", tile, seat=victim)
    if tile and not holders:
        raise Refused("There is no {tile} in anyone else's hand.", tile=tile_name(tile))
    if not holders or (victim is not None and victim not in holders):
        raise Refused("You need an opponent with a tile to steal.")
    return Stealing(tile, victim)
