"""Expectations with no game history, for hearing recordings as the table would."""

from dataclasses import replace

from voicehost import games
from voicehost.dialogue import phrasings
from voicehost.dialogue.router import completed
from voicehost.errors import UserError
from voicehost.language.expectation import Expectation
from voicehost.language.heard import Intent
from voicehost.phonetics import Accent

_OF_GAMES = {kind: game for game in games.all_games().values() for kind in game.lone_prompts}
KINDS = (*_OF_GAMES, "yes-no", "wake")


def for_kind(kind: str, card: str = "", tiles: str = "", accent: Accent = "us") -> Expectation:
    if kind not in KINDS:
        raise UserError(f"The host never expects {kind!r}; the kinds are {', '.join(KINDS)}.")
    if kind == "wake":
        return Expectation("wake", (phrasings.WAKE,), amid_chatter=True)
    if kind == "yes-no":
        return completed(Expectation("yes-no", phrasings.YES_OR_NO, accent=accent), ())
    game = _OF_GAMES[kind]
    own = game.lone_prompts[kind](card, tiles, accent)
    return completed(replace(own, accent=accent), (game.lines,))


def heard_as(intent: Intent) -> str:
    """A reading in a word or two: the answer, the letters joined, or else the command."""
    if intent.name in ("answer", "answer_spelled", "letters"):
        return intent["letters"] or intent["word"]
    return " ".join([intent.name.replace("_", " "), *(value for _, value in intent.slots)])
