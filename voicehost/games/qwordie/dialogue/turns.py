"""What a line that is no question does to the game, and which question it leaves open."""

from dataclasses import replace

from voicehost.dialogue.reply import Reply
from voicehost.games.qwordie.dialogue import queries, requests, spelling, targets, wording
from voicehost.games.qwordie.dialogue.referee import Referee
from voicehost.games.qwordie.dialogue.state import MoveRequest, QwordieState, Stealing, WordDraft
from voicehost.games.qwordie.rules import moves
from voicehost.games.qwordie.rules.state import QwordieGame, Refused
from voicehost.games.qwordie.rules.undo import last_step
from voicehost.language.heard import Heard
from voicehost.language.sounds import is_everyday
from voicehost.players import PlayerId

_MORE_LETTERS = ("letters", "add_letters", "respell", "whole_word", "spell_again")
_DECLARING = ("spell", "spell_word", "begin_spelling", "letters_alone")
OF_LETTERS = _MORE_LETTERS + _DECLARING
_OF_A_DRAFT = (*_MORE_LETTERS, *spelling.EDITS, "yes", "no", "finished", "speller")
_IN_TURN = ("take", "draw", "steal", "pass")


def is_table_talk(state: QwordieState, heard: Heard) -> bool:
    """Aloud, "oh" and "oh, I see" are letters only if they make a word or a playable move."""
    intent, game = heard.readings[0].intent, state.game
    if intent.name == "letters_alone":
        letters = intent["letters"].upper()
        plausible = spelling.makeable(game, letters) or is_everyday(letters.lower())
        playable = len(letters) >= spelling.SHORTEST_WHOLE and plausible
        return not heard.typed and not (playable and heard.action == "accept")
    if intent.name == "target":
        return not (heard.typed or game.virtual)
    if intent.name == "tile_alone" and not heard.typed:
        try:
            requests.requested(state, heard)
        except Refused:
            return True
    return False


def after(state: QwordieState, heard: Heard, referee: Referee, reply: Reply) -> QwordieState:
    """Raises Refused."""
    intent, game, question = heard.readings[0].intent, state.game, state.question
    name, draft = intent.name, question if isinstance(question, WordDraft) else None
    if name in ("carry_on", "go_on"):
        return state
    if name in ("decline", "objection"):
        return _objecting(state, heard, referee, reply)
    if question and (name in ("cancel", "undo") or (name == "no" and not draft)):
        _check_sender(game, heard, _awaited(state))
        reply.say("All right.")
        return state.asking(None)
    if name == "yes" and isinstance(question, MoveRequest):
        _check_sender(game, heard, _awaited(state))
        return referee.grant(question)
    if name == "undo":
        step = last_step(game)
        if heard.sender is not None and step.player not in (None, heard.sender):
            raise Refused("A phone can only undo its own player's move.")
        undo = MoveRequest("undo")
        return state.asking(undo) if step.tin_drawn else referee.grant(undo)
    if name == "allow":
        return referee.allow()
    if name in ("own_cards", "host_cards"):
        return referee.choose_cards(own=name == "own_cards")
    if ruling := requests.of_the_table(game, intent):
        ask = requests.needs_the_tables_yes(game, ruling)
        return state.asking(ruling) if ask else referee.grant(ruling)
    moves.check_in_play(game)
    if name in ("target", "no_target"):
        return targets.set_aloud(state, heard, reply)
    if name == "begin_take":
        _check_sender(game, heard, game.board.turn)
        moves.check_take(game)
        reply.say("Which letter? {table}", table=wording.table_of(game))
        return state
    if name == "begin_change":
        reply.say("Which letter? {how}", how=spelling.HOW_TO_MEND)
        return state
    if name in _DECLARING:
        return _declaring(state, heard, reply)
    if draft and name in _OF_A_DRAFT:
        _check_sender(game, heard, _awaited(state))
        return _spelling(state, draft, heard, referee, reply)
    if name in requests.TURN_INTENTS:
        _check_sender(game, heard, game.board.turn)
        request = requests.requested(state, heard)
        if isinstance(request, Stealing) or requests.in_doubt(state, heard, reply.poor_hearing):
            return state.asking(request)
        return referee.grant(request)
    reply.not_caught()
    return state


def _awaited(state: QwordieState) -> PlayerId | None:
    """Whose question is open. None where anybody may answer for the table."""
    match state.question:
        case WordDraft(stage=stage, player=player):
            return None if stage in ("who", "checking") else player
        case MoveRequest(move=move) if move not in _IN_TURN:
            return None
    return state.game.board.turn


def _check_sender(game: QwordieGame, heard: Heard, player: PlayerId | None) -> None:
    if player is not None and heard.sender not in (None, player):
        whose = "It's {name}'s turn." if game.virtual else "Only {name} can give {name}'s word."
        raise Refused(whose, name=game.roster[player].name)


def _objecting(state: QwordieState, heard: Heard, referee: Referee, reply: Reply) -> QwordieState:
    """A no may be a protest at the move just told, or the answer to "Spell or pass?"."""
    game = state.game
    if heard.over == "speech" and game.history and game.history[-1].move in _IN_TURN:
        return state.asking(MoveRequest("undo"))
    if heard.readings[0].intent.name == "decline" and not moves.can_take(game.board):
        _check_sender(game, heard, game.board.turn)
        return (
            referee.grant(MoveRequest("pass")) if heard.typed else state.asking(MoveRequest("pass"))
        )
    reply.say("If I misheard a move, say undo.")
    return state


def _declaring(state: QwordieState, heard: Heard, reply: Reply) -> QwordieState:
    game, earlier = state.game, state.question
    player = game.board.turn if game.virtual else queries.subject(game, heard)
    if player is None and isinstance(earlier, WordDraft) and earlier.stage != "who":
        player = earlier.player
    _check_speller(game, heard, player)
    draft = spelling.with_letters(game, WordDraft("letters", player or 0), heard)
    if player is None:
        return state.asking(replace(draft, stage="who"))
    return _taken_down(state, draft, reply)


def _check_speller(game: QwordieGame, heard: Heard, player: PlayerId | None) -> None:
    _check_sender(game, heard, player)
    if player is not None and not game.roster[player].plays:
        raise Refused("{name} isn't playing just now.", name=game.roster[player].name)


def _spelling(
    state: QwordieState, draft: WordDraft, heard: Heard, referee: Referee, reply: Reply
) -> QwordieState:
    game, intent = state.game, heard.readings[0].intent
    match intent.name:
        case "yes" | "no" if draft.stage == "checking":
            return referee.declare(draft, ruling=intent.name == "yes")
        case "yes" if draft.stage == "read_back":
            if game.board.own_cards:
                return state.asking(replace(draft, stage="checking"))
            return referee.declare(draft)
        case "no":
            return state.asking(replace(draft, stage="mending"))
        case "yes" | "finished":
            return spelling.stop_waiting(state)
        case "speller":
            player = queries.subject(game, heard)
            _check_speller(game, heard, player)
            draft = replace(draft, stage="letters", player=player or 0)
            return state.asking(spelling.finished(game, draft) if draft.letters else draft)
        case name if name in spelling.EDITS:
            return state.asking(spelling.edited(game, draft, intent))
    if intent.name == "whole_word" and not heard.typed:
        reply.say("I need it letter by letter.")
    return _taken_down(state, spelling.with_letters(game, draft, heard), reply)


def _taken_down(state: QwordieState, draft: WordDraft, reply: Reply) -> QwordieState:
    if draft.typed and not spelling.makeable(state.game, draft.letters):
        # Typing can't be misheard, so there is nothing to mend.
        reply.say("Your tiles can't make that, and it costs you nothing.")
        reply.add(wording.hand_of(state.game, draft.player))
        return state.asking(None)
    return state.asking(draft)
