"""The standing commands that are about the table and its records, whatever the game."""

from dataclasses import dataclass

from msgspec.structs import replace

from voicehost.dialogue import records, table_changes
from voicehost.dialogue.reply import Reply
from voicehost.dialogue.scene import Resources
from voicehost.dialogue.scenes import Scenes
from voicehost.errors import IllegalMove
from voicehost.events import PhoneFreed, PlayersChanged
from voicehost.language.heard import Intent
from voicehost.players import Roster
from voicehost.speech import Line, counted, line

# Each of these waits for a yes, however surely it was heard.
CONFIRMED_FIRST = {
    "quit": "Do you want to stop playing?",
    "restart": "Do you want to leave this game and start a new one?",
    "forget_bests": "Forget {whose} personal bests, for good?",
    "forget_tally": "Start tonight's tally afresh?",
}
_OWN_SEAT_ONLY = ("leave", "sit_out", "come_back", "rename", "hand_over", "team", "free_phone")
_EXPLANATIONS = {
    "explain:host": "I'm your host. I read the cards, listen, and keep the score.",
    "explain:hearing": "Yes, I can hear you.",
}


@dataclass(frozen=True)
class Proposal:
    """A request that the host puts to the table, and acts on after a yes."""

    question: Line
    intent: Intent
    about: str = "guess"


def phone_may(intent: Intent, own: str) -> bool:
    """Whether a phone may ask this. `own` is its player's name, or empty if it has no seat yet."""
    if not own:
        return intent.name == "join" and not intent["player"]
    if intent.name == "swap_seats":
        return own in (intent["player"], intent["other_player"])
    return intent.name not in _OWN_SEAT_ONLY or intent["player"] == own


def question_before(intent: Intent, *, unsaved: bool) -> Line:
    whose = f"{intent['player']}'s" if intent["player"] else "everybody's"
    question = line(CONFIRMED_FIRST[intent.name], whose=whose)
    if unsaved and intent.name in ("quit", "restart"):
        return line("I can't save this game. {question}", question=question)
    return question


def answer_to(intent: Intent, scenes: Scenes, resources: Resources) -> list[Line] | None:
    """The reply to a question that needs no game. None if this is something else."""
    roster = scenes.scene.roster
    match intent.name:
        case "who_is_playing":
            return [table_changes.who_is_playing(roster)]
        case "tally":
            return records.tally(scenes.records)
        case "bests":
            names = [intent["player"]] if intent["player"] else roster.names
            return records.bests(scenes.records, resources.games, names)
        case "phone_code":
            off = line("Phones are off. To use them, start me with the phones option.")
            return [resources.how_to_join() or off]
        case topic if topic in _EXPLANATIONS:
            return [line(_EXPLANATIONS[topic])]
    return None


def carried_out(intent: Intent, scenes: Scenes, reply: Reply) -> bool:
    """Act on a command about the records or a phone. False if this is something else."""
    if intent.name == "forget_bests":
        scenes.keep_records(records.without_bests(scenes.records, intent["player"]))
        reply.say("Forgotten.")
    elif intent.name == "forget_tally":
        scenes.keep_records(replace(scenes.records, tonight=()))
        reply.say("The tally starts afresh.")
    elif intent.name == "free_phone":
        reply.emit(PhoneFreed(intent["player"]))
        reply.say("Another phone can now take {name}'s seat.", name=intent["player"])
    else:
        return False
    return True


def change_table(intent: Intent, scenes: Scenes, reply: Reply, *, sure: bool) -> Proposal | None:
    """Make the change if it is `sure`. Returns anything that the table must be asked."""
    game, games, options = scenes.game, scenes.games, scenes.options
    most = max(each.most for each in ([game] if game else games.values()))
    allowed = game is None or game.allows_computers(options)
    seats = table_changes.Seating(
        scenes.scene.roster, most, options.accent, allowed, scenes.in_play is not None
    )
    so_far = len(reply.events)
    try:
        change = table_changes.changed(seats, intent)
        if not sure:
            return Proposal(change.question, intent)
        reply.add(change.told, essential=True)
        scenes.scene.reseat(change.roster, reply)
    except table_changes.Offer as offer:
        return Proposal(offer.question, offer.instead, "add-computers")
    except IllegalMove as refusal:
        del reply.events[so_far:]
        reply.add((str(refusal),))
        return None
    if intent.name == "rename" and not seats.in_play:
        scenes.rename(intent["player"], intent["name"])
    playing = len(change.roster.playing)
    shrunk_or_filling = playing < len(seats.roster.playing) or intent.name == "add_computer"
    if game and seats.in_play and allowed and shrunk_or_filling and playing < game.fewest:
        question = "That makes {players}, and the game is for {n} or more. Shall I add a computer?"
        asked = line(question, players=counted(playing, "player"), n=game.fewest)
        return Proposal(asked, Intent("add_computer"), "add-computers")
    return None


def players_event(before: Roster, now: Roster) -> PlayersChanged:
    had, has = ({each.name for each in roster.players} for roster in (before, now))
    renamed = {
        old.name: new.name
        for old, new in zip(before.players, now.players, strict=False)
        if old.name not in has and new.name not in had and len(had) == len(has)
    }
    out = [player.name for player in now.seated if not player.plays]
    return PlayersChanged([player.name for player in now.playing], out, renamed)
