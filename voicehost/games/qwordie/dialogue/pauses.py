"""The pause after a new card is read, in which a listener can think of answers.

Only speech waits. The game has played on to a person's turn and every other event has gone out,
so a script or a sighted player simply makes their move. A resume recaps in place of what waited.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from voicehost.dialogue.reply import Reply, varied
from voicehost.dialogue.scene import Prompt
from voicehost.events import Earcon, Event, Say
from voicehost.games.qwordie.dialogue import phrasings, targets, wording
from voicehost.games.qwordie.rules.state import QwordieGame
from voicehost.speech import line
from voicehost.view import Button

TO_THINK = 15.0  # seconds, after which the host goes on by itself
TO_READ_A_CARD = 45.0
ASKED_FOR = 120.0


@dataclass(frozen=True)
class CardPause:
    untold: tuple[tuple[Event, ...], ...] = (
        (),
    )  # the computers' play, cut after each further card
    prolonged: bool = False


def begin(reply: Reply, breaks: Sequence[int]) -> CardPause | None:
    """Hold back what the reply says after its first break."""
    if not breaks:
        return None
    events = reply.events
    parts = (events[start:end] for start, end in pairwise([*breaks, len(events)]))
    untold = tuple(tuple(filter(_is_heard, part)) for part in parts)
    events[breaks[0] :] = [event for event in events[breaks[0] :] if not _is_heard(event)]
    return _unless_pointless(untold, reply)


def go_on(pause: CardPause, game: QwordieGame, reply: Reply) -> CardPause | None:
    told, *rest = pause.untold
    reply.events += told
    if rest:
        return _unless_pointless(tuple(rest), reply)
    if not reply.brief:
        reply.add(wording.table_of(game))
        reply.add(targets.reminder(game, game.board.turn) or wording.turn_and_hand(game))
    return None


def catch_up(pause: CardPause, reply: Reply) -> CardPause:
    """Tell all that has happened, before a reply that would make no sense without it."""
    reply.events += [event for part in pause.untold for event in part]
    return replace(pause, untold=((),))


def prompt(pause: CardPause, game: QwordieGame, of_the_turn: Prompt) -> Prompt:
    if any(pause.untold):
        wordings = ("Say go on when you're ready.", "Ready?", "Shall I go on?")
    else:
        wordings = (
            "{name} start{s}. Say go on for the tiles.",
            "{name} start{s}. Ready?",
            "Ready, {name}?",
        )
    reading = TO_READ_A_CARD if game.board.own_cards else TO_THINK
    return replace(
        of_the_turn,
        # The second card has the first pause, so it gets the wording that explains.
        line=wording.about(game.player, varied(max(0, game.cards_drawn - 2), *wordings)),
        help=line(
            "Say go on to hear the tiles. You can also move straight away. {rest}",
            rest=of_the_turn.help,
        ),
        expectation=phrasings.after_a_pause(of_the_turn.expectation),
        buttons=(Button("Go on", "go on"), *of_the_turn.buttons),
        patience=ASKED_FOR if pause.prolonged else reading,
    )


def _unless_pointless(untold: tuple[tuple[Event, ...], ...], reply: Reply) -> CardPause | None:
    """Brief mode reads no tiles, so it pauses only before the computers play."""
    return CardPause(untold) if any(untold) or not reply.brief else None


def _is_heard(event: Event) -> bool:
    return isinstance(event, Say | Earcon)
