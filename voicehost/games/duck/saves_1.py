"""The upgrade from schema 1 to 2, as plain data. Seat numbers become the players' ids."""

from typing import Any

import msgspec

from voicehost.dialogue.options import SavedTable

Plain = dict[str, Any]

_GOAL, _ALL_LETTERS = 20, 5  # as they were then


def upgraded(deck: list[Any], saved: Plain) -> tuple[list[Any], Plain]:
    if not deck:
        raise ValueError("the saved deck is empty")
    table = msgspec.to_builtins(SavedTable.from_schema_1(saved["table"], ("relaxed",)))
    *history, state = (
        _state(old, table["roster"], len(deck)) for old in (*saved["history"], saved["state"])
    )
    return [_card(card) for card in deck], {"table": table, "state": state, "history": history}


def _card(old: Plain) -> Plain:
    return {**old, "level": ""}


def _answer(old: Plain) -> Plain:
    return {**old, "private": False}


def _state(old: Plain, roster: Plain, cards: int) -> Plain:
    game = old["game"]
    return {
        "roster": roster,
        "relaxed": game["relaxed"],
        "goal": _GOAL,
        "round": _round(game["round"]),
        "scored": game["scored"] and _round(game["scored"]),
        "standings": _standings(game["standings"]),
        "before_scored": _standings(game["before_scored"]),
        "winners": _winners(**game["standings"]),
        "drawn": [count % cards for count in range(old["drawn"])],
        "evidence": [_evidence(seat, known) for seat, known in enumerate(old["evidence"])],
        "phase": old["step"],
        "check": old["aside"] and _check(old["aside"]),
        **{name: old[name] for name in ("latest", "latest_scored", "questions", "own_cards")},
        "passing": False,
        "typing": None,
        "exposed": False,
    }


def _round(old: Plain) -> Plain:
    answers, seats = old["answers"], len(old["answers"])
    given = old.get("given", [])  # early saves lack the order of giving
    in_turn = [(old["chuck"] + step) % seats for step in range(1, seats + 1)]
    order = [seat for seat in in_turn if seat not in given] + list(given)
    return {
        "number": old["number"],
        "card": _card(old["card"]),
        "chuck": old["chuck"],
        "players": list(range(seats)),
        "answers": [[seat, _answer(answers[seat])] for seat in order if answers[seat]],
        "allowed": [_answer(each) for each in old["allowed"]],
        "excused": [],
    }


def _standings(old: Plain) -> list[Plain]:
    return [
        {"player": seat, "points": points, "letters": letters, "streak": 0, "deficit": 0}
        for seat, (points, letters) in enumerate(zip(old["scores"], old["letters"], strict=True))
    ]


def _winners(scores: list[int], letters: list[int]) -> list[int] | None:
    if max(scores) < _GOAL and max(letters) < _ALL_LETTERS:
        return None
    eligible = {seat: score for seat, score in enumerate(scores) if letters[seat] < _ALL_LETTERS}
    return [seat for seat, score in eligible.items() if score == max(eligible.values())]


def _evidence(seat: int, old: Plain) -> Plain:
    guesses = [[guess["word"], guess["probability"]] for guess in old["guesses"]]
    new = {"sent": int(old["planned"] is not None), "by_phone": False, "aloud": False}
    return {**old, **new, "player": seat, "guesses": guesses}


def _check(old: Plain) -> Plain:
    return {
        "kind": "offer" if old["is_name"] else "doubt" if old["offered"] else "again",
        "player": old["seat"],
        **{name: old[name] for name in ("scored", "offered", "rejected", "rivals")},
    }
