"""The upgrade from schema 1, as plain data. A seat's number becomes its player's id."""

from typing import Any, TypeAlias

import msgspec

from voicehost.dialogue.options import SavedTable

_Document: TypeAlias = dict[str, Any]

_OWN_OPTIONS = ("tiles", "length", "win_at", "bot_level")
_SAME_ON_THE_BOARD = (
    "hands", "stacks", "turn", "table", "tin", "stacked", "steals_used", "taken", "dry_passes",
    "winners",
)  # fmt: skip
_SAME_IN_THE_GAME = ("virtual", "seed", "cards_drawn", "turns_played", "shakes")
_MOVES_IN_TURN = ("take", "draw", "steal", "pass")


def upgraded(deck: list[Any], state: _Document) -> tuple[list[Any], _Document]:
    game, last = state["game"], state["game"]["last"]
    table = msgspec.to_builtins(SavedTable.from_schema_1(state["table"], _OWN_OPTIONS))
    level = table["own"]["bot_level"] or "easy"
    fixed = {
        "roster": table["roster"],
        "strengths": [seat["strength"] or level for seat in game["seats"]],
        "goal": game["goal"],
    }
    return [_card(card) for card in deck], {
        **{name: game[name] for name in _SAME_IN_THE_GAME},
        "table": table,
        "board": _board(game["board"], fixed),
        "second_tries": False,
        "card": game["card"] and _card(game["card"]),
        "memories": [[seat, words] for seat, words in enumerate(game["memories"]) if words],
        "card_open": game["card"] is not None,
        "last": last
        and {"card": _card(last["card"]), "declaration": _declaration(last["declaration"])},
        "history": [_step(step, fixed) for step in game["history"]],
        "card_opened_at": state["card_opened_at"],
        "question": _question(state),
        "paused": False,
    }


def _card(card: _Document) -> _Document:
    return {**card, "lenient": []}


def _board(board: _Document, fixed: _Document) -> _Document:
    return {
        **{name: board[name] for name in _SAME_ON_THE_BOARD},
        **fixed,
        "appeal": _declaration(board["appeal"]),
        "own_cards": False,
        **{name: [] for name in ("gains", "streak", "targets", "spared")},
    }


def _step(step: _Document, fixed: _Document) -> _Document:
    player = step["board"]["turn"] if step["move"] in _MOVES_IN_TURN else None
    return {**step, "board": _board(step["board"], fixed), "player": player}


def _declaration(old: _Document | None) -> _Document | None:
    if old is None:
        return None
    shares = [[seat, share] for seat, share in enumerate(old["shares"]) if share]
    shares.sort(key=lambda each: each[0] < old["seat"])
    return {**_renamed(old, seat="player"), "shares": shares, "spared": False}


def _question(state: _Document) -> _Document | None:
    for kind in ("confirming", "spelling", "stealing"):
        if state[kind] is not None:
            return {"type": kind, **_renamed(state[kind], seat="player", stack="number")}
    return None


def _renamed(old: _Document, **new_names: str) -> _Document:
    return {new_names.get(name, name): value for name, value in old.items()}
