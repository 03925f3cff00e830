"""Telling the table what a move did: every tile that moves is named."""

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voicehost.dialogue.reply import Reply, varied
from voicehost.events import CardDrawn, GameOver, TilesChanged, Verdict
from voicehost.games.qwordie.dialogue import wording
from voicehost.games.qwordie.dialogue.wording import a_tile, heap, names, row
from voicehost.games.qwordie.rules.card import QwordieCard
from voicehost.games.qwordie.rules.happenings import Allowed, Drew, Happening, Passed, Stole, Took
from voicehost.games.qwordie.rules.state import Closed, Declaration, Game, MoveKind
from voicehost.games.qwordie.rules.tiles import tile_spelling, without
from voicehost.speech import Line, counted, line, listing, spelled

ANSWERS_READ = 24  # more than any built-in card has
ANSWERS_READ_BRIEFLY = 5

_UNDONE: dict[MoveKind, str] = {
    "take": "{name}'s take",
    "draw": "{name}'s draw",
    "steal": "{name}'s steal",
    "pass": "{name}'s pass",
    "word": "the last verdict",
    "allowance": "allowing the word",
    "recount": "the recount",
    "ending": "the end of the game",
}


def tiles_event(game: Game) -> TilesChanged:
    board, players = game.board, [seat.name for seat in game.seats]
    return TilesChanged(
        board.table,
        dict(zip(players, board.hands, strict=True)),
        dict(zip(players, board.stacks, strict=True)),
        len(board.tin),
    )


def new_card(game: Game, reply: Reply) -> None:
    assert game.card
    reply.emit(CardDrawn(game.card.question))
    if game.cards_drawn == 1:
        lead = "First card."
    else:
        lead = varied(game.cards_drawn, "Next card.", "New card.", "Here's another.")
    reply.say("{lead} {question}", lead=lead, question=wording.question_of(game.card))


def deal(game: Game, reply: Reply) -> None:
    """The starter's tiles come last, to be fresh in mind at the prompt."""
    reply.add(wording.table_of(game))
    for seat in game.opponents(game.board.turn):
        reply.add(wording.hand_of(game, seat))
    computer = game.player.strength
    reply.add(wording.hand_of(game, game.board.turn) if computer else wording.turn_and_hand(game))


def happening(game: Game, happened: Happening, reply: Reply) -> None:
    """Announce what led to this game."""
    if isinstance(happened, Closed):
        _closed(game, happened, reply)
    elif isinstance(happened, Allowed):
        _allowed(game, happened.declaration, reply)
    elif isinstance(happened, Passed):
        # Otherwise the next player's name says it all.
        if game.board.dry_passes:
            reply.say("{name} passes.", name=game.seats[happened.seat].name)
    else:
        reply.emit(tiles_event(game))
        reply.add(_tile_moved(game, happened, reply.brief))
        if not (game.board.table or game.board.tin or isinstance(happened, Stole)):
            reply.say("That was the last tile. If everyone passes now, the tallest stack wins.")
        elif isinstance(happened, Drew) and not game.board.tin:
            reply.say("The tin is empty now.")


def _tile_moved(game: Game, moved: Took | Drew | Stole, brief: bool) -> Line:
    name = game.seats[moved.seat].name
    if isinstance(moved, Took):
        return line("{name} takes {tile}.", name=name, tile=a_tile(moved.tile))
    if isinstance(moved, Stole):
        victim = game.seats[moved.victim].name
        return line("{name} steals {tile} from {v}.", name=name, tile=a_tile(moved.tile), v=victim)
    if not moved.to_table:
        return line("{name} draws {kept}.", name=name, kept=a_tile(moved.kept))
    return line(
        "{name} draws {kept}; table, {other}."
        if brief
        else "{name} draws {kept}, and the table gets {other}.",
        name=name,
        kept=a_tile(moved.kept),
        other=a_tile(moved.to_table),
    )


def _closed(game: Game, closed: Closed, reply: Reply) -> None:
    answers = wording.answers_of(closed.card, ANSWERS_READ_BRIEFLY if reply.brief else ANSWERS_READ)
    declared = closed.declaration
    if declared is None:
        reply.say("Card skipped. {answers}", answers=answers)
        return
    speller = game.seats[declared.seat]
    if speller.strength:
        reply.say("{name} spells {letters}.", name=speller.name, letters=spelled(declared.word))
    reply.emit(Verdict(speller.name, declared.word.lower(), declared.correct))
    reply.emit(tiles_event(game))
    reply.earcon("match" if declared.correct else "letter")
    if declared.correct:
        praise = varied(game.cards_drawn, "Correct!", "That's right!", "Yes, that's on the card!")
        reply.say("{praise} {won}", praise=praise, won=_won(game, declared))
        reply.add(answers)
    else:
        reply.say("Sorry, that's not on the card.")
        reply.add(answers)
        reply.add(_near_miss(declared.word, closed.card))
        reply.add(_shared(game, declared))
    reply.add(wording.stacks_of(game))
    if not (declared.correct or speller.strength or reply.brief):
        reply.say("If the table thinks that it should count, say allow it.")


def _won(game: Game, declared: Declaration) -> Line:
    name, count = game.seats[declared.seat].name, counted(len(declared.tiles), "tile")
    if not game.virtual:
        return line("{name}, put those {count} on your stack.", name=name, count=count)
    return line("{name} stacks {count}: {row}.", name=name, count=count, row=row(declared.tiles))


def _near_miss(word: str, card: QwordieCard) -> Line:
    """By ear alone, a misspelling would seem to be among the answers that were just read."""
    spellings = {answer: tile_spelling(answer) for answer in card.answers}
    slips = max(1, len(word) // 3)
    nearest = process.extractOne(word, spellings, scorer=OSA.distance, score_cutoff=slips)
    if nearest is None:
        return ()
    letters, _, answer = nearest
    return line("The spelling of {answer} is {letters}.", answer=answer, letters=spelled(letters))


def _shared(game: Game, declared: Declaration) -> Line:
    shares = _shares(game, declared)
    if game.virtual:
        return line(
            "{name} loses {tiles}, and the tin adds {extra}. That's {shares}."
            if declared.top_up
            else "{name} loses {tiles}. That's {shares}.",
            name=game.seats[declared.seat].name,
            tiles=row(declared.tiles),
            extra=row(declared.top_up),
            shares=shares,
        )
    extra = sum(declared.shares) - len(declared.tiles)
    return line(
        "{name}, add {extra} from the tin to your {count}, and share them out: {shares}."
        if extra
        else "{name}, hand over your {count}: {shares}.",
        name=game.seats[declared.seat].name,
        count=counted(len(declared.tiles), "tile"),
        extra=extra,
        shares=shares,
    )


def _shares(game: Game, declared: Declaration) -> Line:
    seats = [seat for seat in game.opponents(declared.seat) if declared.shares[seat]]
    sizes = {declared.shares[seat] for seat in seats}
    if len(seats) > 1 and len(sizes) == 1:
        return line("{size} each for {names}", size=sizes.pop(), names=names(game, seats))
    return listing(
        line("{size} for {name}", size=declared.shares[seat], name=game.seats[seat].name)
        for seat in seats
    )


def _allowed(game: Game, declared: Declaration, reply: Reply) -> None:
    reply.emit(Verdict(game.seats[declared.seat].name, declared.word.lower(), True))
    reply.emit(tiles_event(game))
    reply.earcon("match")
    extra = sum(declared.shares) - len(declared.tiles)
    if not extra:
        returned = "The shares come back." if game.virtual else "Give the shares back."
    elif game.virtual:
        returned = "The shares come back, and the tin gets {tiles} again."
    else:
        returned = "Give the shares back, and return the extra {extra} to the tin."
    back = line(returned, tiles=row(declared.top_up), extra=extra)
    reply.say("Allowed. {back} {won}", back=back, won=_won(game, declared))
    reply.add(wording.stacks_of(game))


def undone(before: Game, game: Game, reply: Reply) -> None:
    step = before.history[-1]
    was, board = before.board, game.board
    reply.emit(tiles_event(game))
    reply.say("Undone: {move}.", move=line(_UNDONE[step.move], name=game.player.name))
    holders = [(seat.name, was.hands[at], board.hands[at]) for at, seat in enumerate(game.seats)]
    changes = []
    for holder, old, new in (*holders, ("The table", was.table, board.table)):
        if lost := without(old, new):
            changes.append(line("{holder} gives up {tiles}.", holder=holder, tiles=heap(lost)))
        if gained := without(new, old):
            changes.append(line("{holder} gets {tiles} back.", holder=holder, tiles=heap(gained)))
    if game.shakes != before.shakes:
        changes.append(line("I've shaken the tin."))
    if was.stacks != board.stacks and not game.virtual and step.move != "recount":
        changes.append(line("Put the tiles back as they were."))
    for change in changes:
        reply.add(change)
    if was.stacks != board.stacks:
        reply.add(wording.stacks_of(game))
    if step.move == "word" and game.card and game.card == before.card:
        reply.say(
            "The old card's answers are out, so we keep this one. {question}",
            question=wording.question_of(game.card),
        )


def result(game: Game) -> Line:
    winners = game.board.winners
    stack = game.board.stacks[winners[0]]
    return line(
        "{names} wins with {tiles}!"
        if len(winners) == 1
        else "{names} share the win, with {tiles} each!",
        names=names(game, winners),
        tiles=counted(stack, "tile"),
    )


def game_over(game: Game, reply: Reply) -> None:
    winners = game.board.winners
    reply.emit(GameOver([game.seats[seat].name for seat in winners]))
    reply.earcon("win")
    if max(game.board.stacks) < game.goal:
        reply.say("The tiles have run out, so the tallest stack takes it.")
    everybody = len(winners) == len(game.seats)
    reply.say(
        "{result} Bow to each other."
        if everybody
        else "{result} Everyone, bow to the mighty {names}!",
        result=result(game),
        names=names(game, winners),
    )
