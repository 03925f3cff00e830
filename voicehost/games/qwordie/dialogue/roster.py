"""What a change of the table means for the tiles, and for the question that was open."""

from voicehost.dialogue.reply import Reply
from voicehost.games.qwordie.dialogue.announcements import tiles_event
from voicehost.games.qwordie.dialogue.state import QwordieState, WordDraft
from voicehost.games.qwordie.dialogue.wording import about, handful
from voicehost.games.qwordie.rules.state import QwordieGame


def reseated(before: QwordieGame, game: QwordieGame, reply: Reply) -> None:
    """The host has said who came or went. This says what that does to the tiles."""
    reply.emit(tiles_event(game))
    was, now = ({player.id for player in each.roster.seated} for each in (before, game))
    for who in () if game.over else sorted(was ^ now):
        tiles = game.board.hands[who] if who in now else before.board.hands[who]
        if not game.virtual:
            said = (
                "{name}, draw five tiles." if who in now else "Put {name}'s hand back in the tin."
            )
        elif who in now:
            said = (
                "{name} draw{s} {tiles}."
                if tiles
                else "The tin is empty, so {name} {has} no tiles."
            )
        else:
            said = "The tin gets {tiles} back." if tiles else ""
        reply.add(about(game.roster[who], said, tiles=handful(tiles)), essential=True)


def with_draft_kept(before: QwordieState, state: QwordieState) -> QwordieState:
    """A word that was being spelled stays, as long as its speller does."""
    draft = before.question
    if not isinstance(draft, WordDraft) or state.game.over:
        return state
    speller = state.game.roster[draft.player]
    return state.asking(draft if speller.plays and not speller.computer else None)
