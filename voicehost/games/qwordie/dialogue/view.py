"""The game as a page shows it, to the table or to one player."""

from voicehost.games.qwordie.dialogue.state import QwordieState, WordDraft
from voicehost.games.qwordie.rules.state import GOALS, QwordieGame
from voicehost.games.qwordie.rules.tiles import lacking
from voicehost.players import Player, PlayerId
from voicehost.view import Button, OwnView, SeatView, View


def view_of(state: QwordieState, player: PlayerId | None) -> View:
    game, board = state.game, state.game.board
    card = game.card or (game.last and game.last.card)
    draft = state.question if isinstance(state.question, WordDraft) else None
    speller = draft.player if draft and draft.stage != "who" else None
    in_turn = board.turn if game.virtual and not game.over else speller
    seats = tuple(
        SeatView(
            each.name,
            id=each.id,
            presence=each.presence,
            computer=each.computer,
            score=board.stacks[each.id],
            answer=draft.letters if draft and each.id == speller else "",
            note=_note(game, each.id),
            tiles=board.hands[each.id] if game.virtual else None,
        )
        for each in game.roster.seated
    )
    return View(
        game="qwordie",
        title="Qwordie",
        card="Your own card" if board.own_cards else card.question if card else "",
        turn=None if in_turn is None else game.roster[in_turn].name,
        seats=seats,
        goal=board.goal,
        table=board.table if game.virtual else None,
        tin=len(board.tin) if game.virtual else None,
        winners=tuple(game.roster[who].name for who in board.winners) or None,
        menu=_menu(game),
        own=_own(game, player),
    )


def _note(game: QwordieGame, player: PlayerId) -> str:
    target = game.board.targets.get(player)
    return f"going for {target.word}" if target and not target.private else ""


def _own(game: QwordieGame, player: PlayerId | None) -> OwnView | None:
    if player is None or not (target := game.board.targets.get(player)):
        return None
    needs = lacking(target.word, game.board.hands[player])
    return OwnView(game.roster[player].name, target=target.word, needs=needs)


def _menu(game: QwordieGame) -> tuple[Button, ...]:
    board, menu = game.board, []
    if game.virtual and not game.over:
        menu.append(Button("Go for a word", "host, I'm going for "))
        if _note(game, board.turn):
            menu.append(Button("Drop the target", "host, forget my target"))
    menu.append(Button("Mend a stack", "", tuple(map(_stack_menu, game.roster.seated))))
    lines = [Button(str(goal), f"host, play to {goal}") for goal in (7, *GOALS.values())]
    menu.append(Button("Play to", "", (*lines, Button("Another number", "host, play to "))))
    if board.own_cards and not game.over:
        menu.append(Button("Use the host's cards", "host, use your cards"))
    elif not (game.over or any(player.computer for player in game.roster.playing)):
        menu.append(Button("Use our cards", "host, use our cards"))
    return tuple(menu)


def _stack_menu(player: Player) -> Button:
    name = player.name
    changes = (
        Button("One more", f"host, give {name} 1 tile"),
        Button("One fewer", f"host, take 1 off {name}'s stack"),
        Button("Set the number", f"host, {name}'s stack is "),
    )
    return Button(name, "", changes)
