"""The course of a round: its card, the reveals that need no asking, and its result."""

from dataclasses import replace
from random import Random

from voicehost.events import CardDrawn, GameOver, RoundScored
from voicehost.games.duck.dialogue import commentary, doubts, wording
from voicehost.games.duck.dialogue.state import LEARNING_ROUNDS, Evidence, Play
from voicehost.games.duck.rules import moves, scoring
from voicehost.games.duck.rules.card import DuckCard, next_place, sounded
from voicehost.games.duck.rules.computer import chosen_word
from voicehost.games.duck.rules.state import PENALTY_WORD, Duck
from voicehost.players import PlayerId
from voicehost.speech import joined, line, spelled

MOST_QUESTIONS = 4  # in one round; after that the table would rather correct the host itself


def next_card(play: Play) -> DuckCard:
    drawn = play.state.drawn
    place = next_place(play.deck, drawn, len(play.game.seating), kids=play.kids)
    play.update(drawn=(*drawn, place))
    return sounded(play.deck[place])


def open_round(play: Play, *, await_card: bool = False) -> None:
    """Clear what was known of the last words. The computers choose now, before anyone speaks."""
    phase = "card" if await_card else "thinking"
    play.update(evidence={}, phase=phase, check=None, questions=0, typing=None, exposed=False)
    let_computers_choose(play)


def let_computers_choose(play: Play) -> None:
    round_ = play.game.round
    for player in play.game.computers:
        if player not in round_.answers and play.state.known(player).planned is None:
            chance = Random(f"{play.table.seed}:{round_.number}:{player}")
            taste = commentary.character(play.name(player)).taste
            word = chosen_word(round_.card, play.game.accent, chance, taste, kids=play.kids)
            play.note(player, Evidence(planned=word))


def change_card(play: Play, card: DuckCard) -> None:
    play.update(game=moves.change_card(play.game, card), latest=None)
    open_round(play)
    announce_card(play, chuck=False)


def begin_reveals(play: Play) -> None:
    play.reply.earcon("accepted")
    play.update(phase="reveal", check=None, latest=None)
    move_on(play)


def give(play: Play, player: PlayerId, word: str, evidence: Evidence) -> None:
    """Set a player's word in the round in play, and the words of those who said "same"."""
    leader = player if evidence.follows is None else evidence.follows
    for follower, known in play.state.evidence.items():
        if known.follows == player:
            play.update(game=moves.reveal(play.game, follower, word))
            play.note(follower, replace(known, follows=None if follower == leader else leader))
    play.update(game=moves.reveal(play.game, player, word), check=None)
    play.note(player, evidence)


def read_back(
    play: Play, player: PlayerId, *, scored: bool = False, spell: bool = False, named: bool = True
) -> None:
    round_ = play.round(scored)
    answer = round_.answers[player]
    word = line("{word}", word=wording.said(answer) if named else wording.opening(answer))
    if spell and answer.word:
        word = line("{word}: {letters}", word=word, letters=spelled(answer.word))
    said = line("{name}, {word}." if named else "{word}.", name=play.name(player), word=word)
    parts = [said, wording.breach_line(play.game, round_, answer)]
    void = scoring.is_void(play.game, round_, answer)
    if void and not play.reply.brief:
        parts.append(line("If that should count, say allow it."))
    play.reply.add(joined(filter(None, parts), " "), essential=void)


def move_on(play: Play) -> None:
    """Reveal the words that the host holds, up to the next person. Then check, or score."""
    if play.state.phase != "reveal" or play.state.check or play.game.over:
        return
    while (player := play.game.next_player) is not None and player not in play.game.computers:
        if play.state.known(player).planned is None:
            return
        _reveal_planned(play, player)
    # Doubts come before the computers' words, which a second try could otherwise copy.
    state = play.state
    if state.questions < MOST_QUESTIONS and (
        check := doubts.question(state, poor_hearing=play.reply.poor_hearing)
    ):
        play.update(check=check, questions=state.questions + 1)
        return
    while (player := play.game.next_player) is not None:
        _reveal_planned(play, player)
    # While the table reads its own cards, the old one stands in until Chuck gives the next.
    card = play.game.round.card if state.own_cards else next_card(play)
    play.update(game=moves.score_round(play.game, card), latest_scored=True)
    open_round(play, await_card=state.own_cards)
    _announce_result(play, fresh=True)
    if not play.game.over:
        announce_card(play)


def _reveal_planned(play: Play, player: PlayerId) -> None:
    word, private = play.state.known(player).planned or "", player not in play.game.computers
    play.update(game=moves.reveal(play.game, player, word, private=private))
    play.note(player, Evidence())
    read_back(play, player)


def announce_chuck(play: Play) -> None:
    chuck = play.game.round.chuck
    at_risk = play.game.standings[chuck].letters == len(PENALTY_WORD) - 2 and not play.reply.brief
    told = "{name} {be} Chuck, and must match or spell {q}." if at_risk else "{name} {be} Chuck."
    be = play.verb([chuck], "is", "are")
    play.reply.add(line(told, name=play.name(chuck), be=be, q=wording.QUACK), essential=True)


def announce_card(play: Play, *, chuck: bool = True) -> None:
    if chuck:
        announce_chuck(play)
    if play.state.phase != "card":
        card = play.game.round.card
        play.reply.emit(CardDrawn(card.word))
        # The spelling settles which word it is, so a practised table asks if it wants the hint.
        if chuck and play.game.round.number > LEARNING_ROUNDS and not play.kids:
            card = replace(card, hint="")
        if not play.prompt_gives_card:
            play.reply.add(wording.card_line(card, brief=play.reply.brief))


def announce_rescored(play: Play, before: Duck) -> None:
    play.update(check=None)
    if play.game.standings == before.standings and not before.over:
        emit_standings(play)
        play.reply.say("That changes no scores.")
        return
    play.reply.say("Scoring that round again.")
    _announce_result(play, fresh=False)
    if before.over and not play.game.over:
        announce_reopened(play)
    elif not (play.game.over or play.state.phase == "card" or play.prompt_gives_card):
        card = play.game.round.card
        play.reply.say("The new word is still {w}.", w=wording.pronounced(card.word, card.phones))


def announce_reopened(play: Play) -> None:
    play.reply.add(line("So the game goes on."), essential=True)
    announce_card(play)


def _announce_result(play: Play, *, fresh: bool) -> None:
    """A rescoring gives everybody's total, as somebody may have lost points by it."""
    reply, result = play.reply, wording.RoundResult(play)
    emit_standings(play)
    reply.earcon("match" if result.matches else "letter")
    if fresh and reply.brief:
        told = result.in_brief()
    else:
        told = result.in_short() if fresh and play.round(True).number > 1 else result.in_full()
    for said in told:
        reply.add(said, essential=True)
    if fresh and not reply.brief:
        reply.add(commentary.on_the_round(play))
    if not fresh or (play.game.over and not reply.brief):
        reply.add(wording.scores_line(play), essential=True)
    if play.game.over:
        announce_winners(play)
    elif not reply.brief:
        reply.add(result.warning())


def announce_winners(play: Play) -> None:
    play.reply.earcon("win")
    for said in wording.ending(play):
        play.reply.add(said, essential=True)
    play.reply.emit(GameOver([play.name(player) for player in play.game.winners or ()]))


def emit_standings(play: Play) -> None:
    standings = play.game.standings
    seated = {
        each.name: standings[each.id] for each in play.state.roster.seated if each.id in standings
    }
    scores = {name: standing.points for name, standing in seated.items()}
    play.reply.emit(RoundScored(scores, {name: each.letters for name, each in seated.items()}))
