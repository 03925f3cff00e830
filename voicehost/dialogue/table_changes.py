"""People who come, go and change seats, at set-up or in any game."""

from collections.abc import Callable
from dataclasses import dataclass

from voicehost.dialogue.seating import computer_names, objection
from voicehost.errors import IllegalMove
from voicehost.language.expectation import phrasing
from voicehost.language.heard import Intent
from voicehost.phonetics import Accent, normalise
from voicehost.players import TEAM_JOIN, Player, Roster
from voicehost.speech import Line, line, listing, spelled
from voicehost.view import Button

FEWEST_PLAYING = 2  # a game can limp on below its usual fewest, but not alone

_COMPUTER = "[a|the] (computer|robot) [player]"
PHRASINGS = (
    phrasing("add_computer", f"add {_COMPUTER}", costly=True),
    phrasing(
        "join",
        "add {name} [after {player}]",
        "{name} (is joining [us]|wants to (play|join))",
        costly=True,
    ),
    phrasing("join_before", "add {name} before {player}", costly=True),
    phrasing(
        "team", "{name} (plays|is playing) with {player}", "add {name} with {player}", costly=True
    ),
    phrasing("leave", "{player} (is leaving|has left)", costly=True),
    phrasing("leave", "remove {player}"),  # not costly, so that a mistyped name is mended
    phrasing("sit_out", "{player} (is sitting|sits) out", costly=True),
    phrasing("come_back", "{player} is back", costly=True),
    phrasing("join", "{name} is back", costly=True),  # a leaver, who is no longer a {player}
    phrasing("swap_seats", "swap {player} (and|with) {other_player}", costly=True),
    phrasing("rename", "rename {player} (to|as) {name}", costly=True),
    phrasing("hand_over", f"{_COMPUTER} (plays|play|takes over) for {{player}}", costly=True),
)


@dataclass(frozen=True)
class Change:
    roster: Roster
    told: Line  # once it is made
    question: Line  # to check that it was heard right


@dataclass(frozen=True)
class Seating:
    """The table that a change is asked of."""

    roster: Roster
    most: int
    accent: Accent
    allows_computers: bool
    in_play: bool


class Offer(Exception):
    """The change can't be made as it was asked, but the table may like this instead."""

    def __init__(self, question: Line, instead: Intent) -> None:
        self.question, self.instead = question, instead


def changed(seats: Seating, intent: Intent) -> Change:
    """Raises IllegalMove or Offer."""
    return CHANGES[intent.name](seats, intent)


def who_is_playing(roster: Roster) -> Line:
    if not roster.playing:
        return line("Nobody has sat down yet.")
    said = line("Going left: {names}.", names=listing(player.name for player in roster.playing))
    if computers := [player.name for player in roster.playing if player.computer]:
        said += line(" I play for {names}.", names=listing(computers))
    if out := [player.name for player in roster.seated if not player.plays]:
        said += line(" Sitting out: {names}.", names=listing(out))
    return said


def menu(roster: Roster) -> tuple[Button, ...]:
    def changes(player: Player) -> Button:
        name = player.name
        others = [other for other in roster.names if other != name]
        swaps = tuple(Button(other, f"host, swap {name} and {other}") for other in others)
        if player.plays and not player.computer:
            presence = [
                Button("Sit out", f"host, {name} is sitting out"),
                Button("Computer plays", f"host, the computer plays for {name}"),
            ]
        else:
            presence = [Button("Take the seat back", f"host, {name} is back")]
        return Button(
            name,
            "",
            (
                *presence,
                Button("Leave", f"host, {name} is leaving"),
                Button("Rename", f"host, rename {name} to "),
                *([Button("Swap seats", "", swaps)] if swaps else []),
            ),
        )

    arrivals = (
        Button("Add a player", "host, add "),
        Button("Add a computer", "host, add a computer"),
    )
    return (*arrivals, *map(changes, roster.seated))


def _join(seats: Seating, intent: Intent) -> Change:
    name, roster = intent["name"], seats.roster
    known = next((each for each in roster.players if normalise(each.name) == normalise(name)), None)
    if known and known.plays and not known.computer:
        raise IllegalMove(f"{known.name} is playing already. Another {name} needs a nickname.")
    if known:
        roster, name = _returned(seats, known).roster, known.name
    else:
        _check_name(seats, name, roster)
        if len(roster.playing) >= seats.most:
            raise _team_offer(seats, name, intent["player"])
        roster = roster.joined(name)
    newcomer = _named(roster, name)
    if intent["player"] not in ("", name):
        neighbour = _named(roster, intent["player"])
        roster = roster.moved(newcomer.id, neighbour.id, after=intent.name == "join")
    before = roster[roster.left_of(newcomer.id)[-2:][0]].name
    told = "Welcome, {name}. You sit after {before}." if seats.in_play else "Welcome, {name}."
    question = line("Add {name}: {letters}?", name=name, letters=spelled(name))
    return Change(roster, line(told, name=name, before=before), question)


def _team_offer(seats: Seating, name: str, asked_for: str) -> Exception:
    full = f"This game seats {seats.most}."
    free = [each.name for each in seats.roster.playing if not (each.computer or each.is_team)]
    if not free:
        return IllegalMove(f"{full} Somebody must leave first.")
    partner = asked_for if asked_for in free else free[-1]
    question = "{full} Shall {name} share a seat with {partner}, as a team?"
    instead = Intent("team", (("name", name), ("player", partner)))
    return Offer(line(question, full=full, name=name, partner=partner), instead)


def _team(seats: Seating, intent: Intent) -> Change:
    name, roster = intent["name"], seats.roster
    partner = _named(roster, intent["player"])
    if partner.computer or partner.is_team:
        raise IllegalMove(f"A seat holds two people at most, so {name} can't join {partner.name}.")
    # Somebody who has a seat already gives it up.
    mover = next((each for each in roster.seated if normalise(each.name) == normalise(name)), None)
    if mover and mover != partner:
        roster, name = _gone(seats, mover, "left"), mover.name
    else:
        _check_name(seats, name, roster)
    team = partner.name + TEAM_JOIN + name
    if problem := objection(team, [], seats.accent):
        raise IllegalMove(problem)
    return Change(
        roster.changed(partner.id, name=team),
        line("{team} are a team now.", team=team),
        line("Make {team} a team?", team=team),
    )


def _add_computer(seats: Seating, intent: Intent) -> Change:
    _check_computers(seats)
    roster = seats.roster
    if max(len(roster.playing), sum(each.computer for each in roster.playing) + 1) >= seats.most:
        raise IllegalMove(f"This game seats {seats.most}, so there's no seat left for one.")
    added = computer_names([each.name for each in roster.players], 1, seats.accent)
    if not added:
        raise IllegalMove("I've run out of computer players.")
    roster = roster.joined(added[0], computer=True)
    told = line("Say hello to {name}.", name=added[0])
    if intent["player"]:  # who could not go while that would have left somebody alone
        goer = _named(roster, intent["player"])
        roster = roster.changed(goer.id, presence=intent["presence"])
        told = line("Bye for now, {name}. {told}", name=goer.name, told=told)
    return Change(roster, told, line("Add a computer player?"))


def _leave(seats: Seating, intent: Intent) -> Change:
    player = _named(seats.roster, intent["player"])
    told = "Goodbye, {name}." if seats.in_play else "I've taken {name} off."
    return Change(
        _gone(seats, player, "left"),
        line(told, name=player.name),
        line("Take {name} out of the game?", name=player.name),
    )


def _sit_out(seats: Seating, intent: Intent) -> Change:
    player = _named(seats.roster, intent["player"])
    if not seats.in_play:
        return _leave(seats, intent)
    if not player.plays:
        raise IllegalMove(f"{player.name} is sitting out already.")
    return Change(
        _gone(seats, player, "out"),
        line("I'll skip {name} until you say, {name} is back.", name=player.name),
        line("Shall I skip {name} for now?", name=player.name),
    )


def _gone(seats: Seating, player: Player, presence: str) -> Roster:
    roster = seats.roster.changed(player.id, presence=presence)
    if not seats.in_play:
        return roster
    if all(each.computer for each in roster.playing):
        raise IllegalMove("That would leave no person playing. Say pause, or quit.")
    if len(roster.playing) < FEWEST_PLAYING:
        alone = f"That would leave {roster.playing[0].name} alone."
        if not seats.allows_computers:
            raise IllegalMove(f"{alone} Add another player first, or say quit.")
        instead = Intent("add_computer", (("player", player.name), ("presence", presence)))
        raise Offer(line("{alone} Shall I add a computer player?", alone=alone), instead)
    return roster


def _come_back(seats: Seating, intent: Intent) -> Change:
    return _returned(seats, _named(seats.roster, intent["player"]))


def _returned(seats: Seating, player: Player) -> Change:
    if player.plays and not player.computer:
        raise IllegalMove(f"{player.name} is playing already.")
    if not player.plays and len(seats.roster.playing) >= seats.most:
        raise IllegalMove(f"This game seats {seats.most}, so somebody must leave first.")
    return Change(
        seats.roster.changed(
            player.id, presence="playing", computer=player.computer and not player.plays
        ),
        line("Welcome back, {name}.", name=player.name),
        line("Is {name} back in the game?", name=player.name),
    )


def _swap(seats: Seating, intent: Intent) -> Change:
    named = (_named(seats.roster, intent[slot]) for slot in ("player", "other_player"))
    one, other = sorted(named, key=lambda player: player.id)
    if one == other:
        raise IllegalMove("Name two different players to swap.")
    return Change(
        seats.roster.swapped(one.id, other.id),
        line("{one} and {other} swap seats.", one=one.name, other=other.name),
        line("Swap {one} and {other}?", one=one.name, other=other.name),
    )


def _rename(seats: Seating, intent: Intent) -> Change:
    player, name = _named(seats.roster, intent["player"]), intent["name"]
    others = [each.name for each in seats.roster.players if each != player]
    if problem := objection(name, others, seats.accent):
        raise IllegalMove(problem)
    return Change(
        seats.roster.changed(player.id, name=name),
        line("I'll call {old} {new} from now on.", old=player.name, new=name),
        line("Rename {old} to {new}: {s}?", old=player.name, new=name, s=spelled(name)),
    )


def _hand_over(seats: Seating, intent: Intent) -> Change:
    _check_computers(seats)
    player = _named(seats.roster, intent["player"])
    if not seats.in_play:
        raise IllegalMove(f"Before a game, say remove {player.name}, and add a computer.")
    if player.computer:
        raise IllegalMove(f"I play for {player.name} already.")
    roster = seats.roster if player.plays else _returned(seats, player).roster
    roster = roster.changed(player.id, computer=True)
    if all(each.computer for each in roster.playing):
        raise IllegalMove("That would leave no person playing. Say pause, or quit.")
    return Change(
        roster,
        line("I'll play for {name} until you say, {name} is back.", name=player.name),
        line("Shall I play for {name}?", name=player.name),
    )


def _named(roster: Roster, name: str) -> Player:
    if (player := roster.named(name)) is None:
        raise IllegalMove(f"{name} isn't at the table.")
    return player


def _check_name(seats: Seating, name: str, roster: Roster) -> None:
    if problem := objection(name, [each.name for each in roster.players], seats.accent):
        raise IllegalMove(problem)


def _check_computers(seats: Seating) -> None:
    if not seats.allows_computers:
        raise IllegalMove("Computer players can't join this game.")


CHANGES: dict[str, Callable[[Seating, Intent], Change]] = {
    "join": _join,
    "join_before": _join,
    "team": _team,
    "add_computer": _add_computer,
    "leave": _leave,
    "sit_out": _sit_out,
    "come_back": _come_back,
    "swap_seats": _swap,
    "rename": _rename,
    "hand_over": _hand_over,
}
