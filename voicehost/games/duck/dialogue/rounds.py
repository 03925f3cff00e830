"""The course of a round: its card, the reveals that need no asking, and its result."""

from dataclasses import replace
from random import Random

from voicehost.events import CardDrawn, GameOver, RoundScored
from voicehost.games.duck.dialogue import doubts, wording
from voicehost.games.duck.dialogue.state import Evidence, Play
from voicehost.games.duck.rules import moves, scoring
from voicehost.games.duck.rules.card import DuckCard
from voicehost.games.duck.rules.computer import chosen_word
from voicehost.games.duck.rules.state import Answer, Duck
from voicehost.speech import joined, line, spelled

MOST_QUESTIONS = 4  # in one round; after that the table would rather correct the host itself


def next_card(play: Play) -> DuckCard:
    """Take the deck's next card, starting again where it has run out."""
    drawn = play.state.drawn
    play.update(drawn=drawn + 1)
    return play.deck[drawn % len(play.deck)]


def open_round(play: Play, *, await_card: bool = False) -> None:
    """Clear what was known of the last words. The computers choose now, before anyone speaks."""
    round_, table = play.game.round, play.table
    evidence = tuple(
        Evidence(
            chosen_word(round_.card, play.game.accent, Random(f"{table.seed}:{round_.number}:{at}"))
            if name in table.computers
            else None
        )
        for at, name in enumerate(table.players)
    )
    step = "card" if await_card else "thinking"
    play.update(evidence=evidence, step=step, aside=None, questions=0)


def change_card(play: Play, card: DuckCard) -> None:
    play.update(game=moves.change_card(play.game, card), latest=None)
    open_round(play)
    announce_card(play, chuck=False)


def announce_card(play: Play, *, chuck: bool = True) -> None:
    round_ = play.game.round
    if chuck:
        play.reply.say("{name} is Chuck.", name=play.name(round_.chuck))
    if play.state.step != "card":
        play.reply.emit(CardDrawn(round_.card.word))
        play.reply.add(wording.card_line(round_.card, brief=play.reply.brief))


def give(play: Play, seat: int, word: str, evidence: Evidence, *, spell: bool = False) -> None:
    """Set a seat's word in the round in play, and read it back."""
    leader = seat if evidence.follows is None else evidence.follows
    play.update(game=moves.reveal(play.game, seat, word), aside=None)
    play.note(seat, evidence)
    for follower, known in enumerate(play.state.evidence):
        if known.follows == seat:
            play.update(game=moves.reveal(play.game, follower, word))
            play.note(follower, replace(known, follows=None if follower == leader else leader))
    read_back(play, seat, scored=False, spell=spell)


def read_back(play: Play, seat: int, *, scored: bool, spell: bool) -> None:
    round_ = play.round(scored)
    answer = round_.answers[seat] or Answer("")
    word = wording.said(answer)
    said = line("{name}, {word}.", name=play.name(seat), word=word)
    if spell and answer.word:
        said = line("{name}, {word}: {s}.", name=play.name(seat), word=word, s=spelled(answer.word))
    parts = [said, wording.breach_line(play.game, round_, answer)]
    if scoring.is_void(play.game, round_, answer) and not play.reply.brief:
        parts.append(line("The table can say, allow it."))
    play.reply.add(joined(filter(None, parts), " "))


def move_on(play: Play) -> None:
    """Reveal the words that the host holds, up to the next person. Then check, or score."""
    if play.state.step != "reveal":
        return
    while (seat := play.game.round.next_seat) is not None:
        planned = play.state.evidence[seat].planned
        if planned is None:
            return
        give(play, seat, planned, Evidence())
    state = play.state
    if state.questions < MOST_QUESTIONS and (
        aside := doubts.question(play.game, state.evidence, poor_hearing=play.reply.poor_hearing)
    ):
        play.update(aside=aside, questions=state.questions + 1)
        return
    # While the table reads its own cards, the old one stands in until Chuck gives the next.
    card = play.game.round.card if state.own_cards else next_card(play)
    play.update(game=moves.score_round(play.game, card), latest_scored=True)
    open_round(play, await_card=state.own_cards)
    announce_result(play)
    if not moves.is_over(play.game):
        announce_card(play)


def announce_restored(play: Play, undone: Duck) -> None:
    """After an undo, the words that stand again: the prompt alone wouldn't tell."""
    for scored, was in ((True, undone.scored), (False, undone.round)):
        if was is None:
            continue
        round_ = play.round(scored)
        for seat in round_.reveal_order:
            if round_.answers[seat] not in (None, was.answers[seat]):
                read_back(play, seat, scored=scored, spell=False)
        for word in was.allowed[len(round_.allowed) :]:
            play.reply.say("That makes {word} void again.", word=wording.said(word))


def announce_rescored(play: Play, before: Duck) -> None:
    play.update(aside=None)
    was_over = moves.is_over(before)
    if play.game.standings == before.standings and not was_over:
        emit_standings(play)
        play.reply.say("That changes no scores.")
        return
    play.reply.say("Scoring that round again.")
    announce_result(play)
    if was_over and not moves.is_over(play.game):
        play.reply.say("So the game goes on.")
        announce_card(play)
    elif not moves.is_over(play.game) and play.state.step != "card":
        card = play.game.round.card
        play.reply.say("The new word is still {w}.", w=wording.pronounced(card.word, card.phones))


def announce_result(play: Play) -> None:
    game, names, reply = play.game, play.table.players, play.reply
    emit_standings(play)
    matched = game.standings.scores != game.before_scored.scores
    reply.earcon("match" if matched else "letter")
    *matches, last = wording.results(game, names, brief=reply.brief)
    for said in matches:
        reply.add(said)
    if matched and game.standings.letters != game.before_scored.letters:
        reply.earcon("letter")
    reply.add(last)
    if moves.is_over(game):
        reply.add(wording.scores_line(game.standings, names))
        announce_winners(play)
        return
    if reply.brief:
        reply.add(wording.new_leader(game, names))
    elif matched:
        reply.add(wording.scores_line(game.standings, names))
    for said in wording.warnings(game, names, brief=reply.brief):
        reply.add(said)


def announce_winners(play: Play) -> None:
    standings = play.game.standings
    play.reply.earcon("win")
    for said in wording.ending(standings, play.table.players):
        play.reply.add(said)
    play.reply.emit(GameOver([play.name(seat) for seat in scoring.winners(standings) or ()]))


def emit_standings(play: Play) -> None:
    names, standings = play.table.players, play.game.standings
    scores = dict(zip(names, standings.scores, strict=True))
    play.reply.emit(RoundScored(scores, dict(zip(names, standings.letters, strict=True))))
