"""Telling the table what a move did: every tile that moves is named.

Verdicts, penalties and tile moves are `essential`, so they are still told if they are cut off.
"""

from dataclasses import replace

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voicehost.dialogue.reply import Reply, varied
from voicehost.events import CardDrawn, GameOver, TilesChanged, Verdict
from voicehost.games.qwordie.dialogue import commentary, wording
from voicehost.games.qwordie.dialogue.wording import about, names, row
from voicehost.games.qwordie.rules.card import QwordieCard, spellings_of
from voicehost.games.qwordie.rules.state import (
    Closed,
    Declaration,
    Happening,
    Overruled,
    Passed,
    QwordieGame,
    Spared,
    TileGain,
)
from voicehost.games.qwordie.rules.tiles import tile_spelling
from voicehost.phonetics import family_safe
from voicehost.speech import Line, Sayable, counted, joined, line, listing, spelled

ANSWERS_READ = 5
ANSWERS_READ_BRIEFLY = 3

_GAINS = {
    "take": "{name} take{s} {tile}.",
    "draw": "{name} draw{s} {tile}, and the table gets {other}.",
    "last": "{name} draw{s} {tile}.",
    "steal": "{name} steal{s} {tile} from {victim}.",
}
_BRIEF_GAINS = _GAINS | {"draw": "{name} draw{s} {tile}; table, {other}."}


def tiles_event(game: QwordieGame) -> TilesChanged:
    board, seated = game.board, game.roster.seated
    hands = {player.name: board.hands[player.id] for player in seated}
    stacks = {player.name: board.stacks[player.id] for player in seated}
    return TilesChanged(board.table, hands, stacks, len(board.tin))


def new_card(game: QwordieGame, reply: Reply) -> None:
    if game.board.own_cards:
        reply.add(line("Take a card from your box, and read out its question."), essential=True)
        return
    assert game.card
    reply.emit(CardDrawn(game.card.question))
    lead = varied(game.cards_drawn, "Next card.", "New card.", "Here's another.")
    lead = lead if game.last else "First card."
    reply.add(joined([lead, wording.question_of(game.card)], " "), essential=True)


def happening(game: QwordieGame, happened: Happening, reply: Reply) -> None:
    """Announce what led to this game."""
    match happened:
        case TileGain():
            _gained(game, happened, reply)
        case Closed():
            _closed(game, happened, reply)
        case Spared(declared):
            _verdict(game, declared, reply)
            again = "Not quite, {name}. You keep your tiles, and you get another try."
            reply.add(about(game.roster[declared.player], again), essential=True)
        case Overruled(declared):
            _allowed(game, declared, reply)
        case Passed(player) if game.board.dry_passes:  # else the next player's name says it all
            reply.add(about(game.roster[player], "{name} pass{es}."))


def _comment(game: QwordieGame, happened: Happening, reply: Reply) -> None:
    if not reply.brief:
        reply.add(commentary.comment(game, happened))


def _gained(game: QwordieGame, gain: TileGain, reply: Reply) -> None:
    reply.emit(tiles_event(game))
    reply.add(wording.gain_of(game, gain, _BRIEF_GAINS if reply.brief else _GAINS), essential=True)
    if not (game.board.table or game.board.tin or gain.how == "steal"):
        reply.say("That was the last tile. If everyone passes now, the tallest stack wins.")
    elif gain.how == "draw" and not game.board.tin:
        reply.say("The tin is empty now.")
    _comment(game, gain, reply)


def _verdict(game: QwordieGame, declared: Declaration, reply: Reply) -> None:
    reply.emit(Verdict(game.roster[declared.player].name, declared.word.lower(), declared.correct))
    if not declared.spared:
        reply.emit(tiles_event(game))
        reply.earcon("match" if declared.correct else "letter")


def _closed(game: QwordieGame, closed: Closed, reply: Reply) -> None:
    card, declared = closed.card, closed.declaration
    most = ANSWERS_READ_BRIEFLY if reply.brief else ANSWERS_READ
    answers = wording.answers_of(card, most) if card else ()
    # Whoever is stuck, or has lost their tiles, may want the rest.
    curious = not (declared and (declared.correct or game.roster[declared.player].computer))
    if card and curious and not reply.brief and answers != wording.answers_of(card):
        answers += line(" Say answers to hear them all.")
    if declared is None:
        reply.add(joined(filter(None, ["Card skipped.", answers]), " "), essential=True)
        return
    speller = game.roster[declared.player]
    if speller.computer:
        written = (
            (each for each in card.accepted if declared.word in spellings_of(each)) if card else ()
        )
        word: Sayable = next(iter(written), "") or wording.letters_of(declared.word)
        reply.add(about(speller, "{name} spell{s} {word}.", word=word), essential=True)
    _verdict(game, declared, reply)
    if declared.correct:
        praise = varied(game.cards_drawn, "Correct!", "That's right!", "Yes, that's on the card!")
        reply.add(joined([praise, _won(game, declared)], " "), essential=True)
        _comment(game, closed, reply)
        reply.add(answers)
    else:
        sorry = "That's not on the card." if speller.computer else "Sorry, that's not on the card."
        reply.add((sorry,), essential=True)
        _comment(game, closed, reply)
        reply.add(answers)
        reply.add(_near_miss(declared.word, card) if card else ())
        reply.add(_shared(game, declared), essential=True)
    reply.add(wording.stacks_of(game))
    if card and not (declared.correct or speller.computer or reply.brief):
        reply.say("If the table thinks that it should count, say allow it.")


def _won(game: QwordieGame, declared: Declaration) -> Line:
    return about(
        game.roster[declared.player],
        "{name} stack{s} {count}: {row}."
        if game.virtual
        else "{name}, put those {count} on your stack.",
        count=counted(len(declared.tiles), "tile"),
        row=row(declared.tiles),
    )


def _near_miss(word: str, card: QwordieCard) -> Line:
    """By ear alone, a misspelling would seem to be among the answers that were just read."""
    spellings = {answer: tile_spelling(answer) for answer in card.answers if family_safe(answer)}
    slips = max(1, len(word) // 3)
    nearest = process.extractOne(word, spellings, scorer=OSA.distance, score_cutoff=slips)
    if nearest is None:
        return ()
    letters, _, answer = nearest
    return line("The spelling of {answer} is {letters}.", answer=answer, letters=spelled(letters))


def _shared(game: QwordieGame, declared: Declaration) -> Line:
    extra = sum(declared.shares.values()) - len(declared.tiles)
    if not game.virtual:
        said = (
            "{name}, add {extra} from the tin to your {count}, and share them out: {shares}."
            if extra
            else "{name}, hand over your {count}: {shares}."
        )
    elif extra:
        said = "{name} lose{s} {tiles}, and the tin adds {top_up}. That's {shares}."
    else:
        said = "{name} lose{s} {tiles}. That's {shares}."
    return about(
        game.roster[declared.player],
        said,
        tiles=row(declared.tiles),
        count=counted(len(declared.tiles), "tile"),
        extra=extra,
        top_up=row(declared.top_up),
        shares=_shares(game, declared),
    )


def _shares(game: QwordieGame, declared: Declaration) -> Line:
    shares = declared.shares
    if len(shares) > 1 and len(sizes := set(shares.values())) == 1:
        return line("{size} each for {names}", size=sizes.pop(), names=names(game, shares))
    return listing(about(game.roster[who], "{n} for {name}", n=n) for who, n in shares.items())


def _allowed(game: QwordieGame, declared: Declaration, reply: Reply) -> None:
    _verdict(game, replace(declared, correct=True), reply)
    extra = sum(declared.shares.values()) - len(declared.tiles)
    if not extra:
        returned = "The shares come back." if game.virtual else "Give the shares back."
    elif game.virtual:
        returned = "The shares come back, and the tin gets {tiles} again."
    else:
        returned = "Give the shares back, and return the extra {extra} to the tin."
    back = line(returned, tiles=row(declared.top_up), extra=extra)
    reply.add(line("Allowed. {back} {won}", back=back, won=_won(game, declared)), essential=True)
    reply.add(wording.stacks_of(game))


def result(game: QwordieGame) -> Line:
    winners = game.board.winners
    tiles = counted(game.board.stacks[winners[0]], "tile")
    if len(winners) == 1:
        return about(game.roster[winners[0]], "{name} win{s} with {tiles}!", tiles=tiles)
    return line(
        "{names} share the win, with {tiles} each!", names=names(game, winners), tiles=tiles
    )


def game_over(game: QwordieGame, reply: Reply) -> None:
    board = game.board
    reply.emit(GameOver([game.roster[who].name for who in board.winners]))
    reply.earcon("win")
    if board.stacks[board.winners[0]] < board.goal:
        reply.say("The tiles have run out, so the tallest stack takes it.")
    everybody = len(board.winners) == len(game.roster.playing)
    bow = (
        "{result} Bow to each other."
        if everybody
        else "{result} Everyone, bow to the mighty {names}!"
    )
    reply.add(line(bow, result=result(game), names=names(game, board.winners)), essential=True)
